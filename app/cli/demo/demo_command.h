// The parts of `nodeline demo`.
#ifndef CLI_DEMO_DEMO_COMMAND_H
#define CLI_DEMO_DEMO_COMMAND_H

#include "cli/cli.h"
#include "nodeline/demo.h"

// The demos that could be read, and what they are played with.
typedef struct demo_batch {
    const cli_args *args; // NULL for `nodeline play`.
    ndl_stack *stack;
    ndl_content *content;
    ndl_buffer *files; // One for each word of the arguments; empty for a lump.
    ndl_demo *demos;
    ndl_demo_verdict *verdicts;
    size_t count;
    bool has_refusals; // Some demo could not be read, and that has been said.
    uint32_t frames;   // How many pictures were drawn.
} demo_batch;

// ---- loading.c ----

// Returns false after a message, if nothing can be played. Free the batch whatever the result.
bool demo_load(const cli_args *args, demo_batch *batch);
void demo_free(demo_batch *batch);

// Whether writing to `path` would destroy a demo, WAD or patch. It says so if it would.
bool demo_would_replace_input(const demo_batch *batch, const char *path);

// Of a demo of the original, `asked` may choose among its versions. It warns if `asked` is
// overruled.
void demo_settle_complevel(const demo_batch *batch, ndl_demo *demo, ndl_complevel asked);

// ---- footers.c ----

enum { DEMO_MOST_FOOTER_FILES = 32, DEMO_PATH_SIZE = 1024 };

typedef struct demo_found_files {
    char paths[DEMO_MOST_FOOTER_FILES][DEMO_PATH_SIZE];
    const char *list[DEMO_MOST_FOOTER_FILES];
} demo_found_files;

// Those that the footer names after a flag, such as "-file", and that can be found. Returns how
// many.
size_t demo_find_footer_files(const ndl_demo *demo, const char *flag, demo_found_files *found);

void demo_warn_of_missing_files(const demo_batch *batch, const ndl_demo *demo);

// ---- verdicts.c ----

extern const char *const demo_edition_names[NDL_EDITION_FINAL + 1];

void demo_print_text(const demo_batch *batch);
void demo_print_json(const demo_batch *batch);

#endif
