// The parts of `nodeline wad`.
#ifndef CLI_WAD_WAD_COMMAND_H
#define CLI_WAD_WAD_COMMAND_H

#include "cli/cli.h"

// What the user asked about.
typedef struct wad_request {
    const cli_args *args;
    const ndl_stack *stack;
    const char **patterns; // From --lump, and the bare names that `which` takes.
    size_t pattern_count;
    const ndl_map_entry **maps; // From --map.
    size_t map_count;
} wad_request;

// ---- selection.c ----

// `*` stands for any characters and `?` for one. Case does not matter.
bool wad_matches(const char *pattern, const char *name);

// Whether a later lump or map of the same name and kind is used instead.
bool wad_is_overridden(const ndl_stack *stack, const ndl_lump *lump);

// Whether the request names the lump or its map, or names nothing at all.
bool wad_is_selected(const wad_request *request, const ndl_lump *lump);

// Says which patterns match nothing. Returns whether all match.
bool wad_patterns_match(const wad_request *request);

// ---- show.c, extract.c and merge.c: these return the exit status ----

int wad_list(const wad_request *request);
int wad_which(const wad_request *request);
int wad_extract(const wad_request *request);
int wad_merge(const cli_args *args);

#endif
