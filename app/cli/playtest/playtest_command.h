// The parts of `nodeline playtest`.
#ifndef CLI_PLAYTEST_COMMAND_H
#define CLI_PLAYTEST_COMMAND_H

#include "cli/cli.h"
#include "nodeline/playtest.h"

// The folder that demos and pictures go to.
typedef struct cli_demo_folder {
    const char *path;
    const ndl_playtest_options *options;
    const ndl_stack *stack;
} cli_demo_folder;

typedef enum cli_demo_kind {
    CLI_DEMO_EXIT,
    CLI_DEMO_SECRET_EXIT,
    CLI_DEMO_FURTHEST,
    CLI_DEMO_TOWARDS_SECRET_EXIT,
    CLI_DEMO_SECRETS, // These are numbered.
    CLI_DEMO_KILLS,
    CLI_DEMO_TRAP,
    CLI_DEMO_OVERFLOW,
    CLI_DEMO_KIND_COUNT,
} cli_demo_kind;

typedef struct cli_demo_path {
    char text[4096];
    size_t name; // Where the file's own name starts.
} cli_demo_path;

// ---- files.c ----

// `nth` counts from 0.
cli_demo_path cli_demo_path_of(const cli_demo_folder *folder, ndl_name map, cli_demo_kind kind,
                               uint32_t nth);
cli_demo_path cli_picture_path(const cli_demo_folder *folder, ndl_name map);
cli_demo_path cli_page_path(const cli_demo_folder *folder);

static inline cli_demo_kind cli_kind_of_exit(const ndl_exit_result *exit, bool is_secret)
{
    return (cli_demo_kind)((exit->is_finished ? CLI_DEMO_EXIT : CLI_DEMO_FURTHEST) + is_secret);
}

// Reads what an earlier run left for a map. Free each of `old_demos`, and then the array.
void cli_read_old_demos(const cli_demo_folder *folder, ndl_playtest_map *map);
void cli_free_old_demos(ndl_playtest_map *map);

// Writes a map's demos and its picture. Returns false after a message.
bool cli_write_proofs(const cli_demo_folder *folder, const ndl_playtest_result *result);

// ---- words.c ----

// Receives one sentence about a map, and the demo that shows it or NULL. Depth 0 is the verdict.
typedef void cli_sentence_writer(void *context, int depth, const char *text,
                                 const cli_demo_path *demo);

void cli_describe_playtest(const cli_demo_folder *folder, const ndl_playtest_result *result,
                           cli_sentence_writer *write, void *context);

// What a playtest does and does not prove.
extern const char cli_playtest_caveat[];

// ---- page.c ----

// Returns false after a message.
bool cli_write_playtest_page(const cli_demo_folder *folder, const ndl_playtest *playtest);

// ---- json.c ----

void cli_print_playtest_json(const cli_demo_folder *folder, const ndl_playtest *playtest);

#endif
