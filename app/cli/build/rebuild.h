// Building the maps of a WAD or zip into a new file, for the build and zdbsp commands.
#ifndef CLI_BUILD_REBUILD_H
#define CLI_BUILD_REBUILD_H

#include "nodeline/fit.h"
#include "nodeline/zip.h"

typedef struct cli_rebuild {
    ndl_build **builds; // One for each WAD that had maps to build.
    ndl_fit **fits;     // Likewise, but each is NULL unless the maps were fitted.
    uint32_t build_count;
    const ndl_fit_options *fitting;
    double seconds;
    ndl_package *package;
    ndl_wad *merged;
} cli_rebuild;

// Shows progress, and lets an interrupt cancel. An archive stays one if `out` is named like one,
// and otherwise becomes one WAD. Returns an exit status, after a message if that is not CLI_OK.
// `fitting` is NULL for a plain build. Free `result` in any case.
int cli_rebuild_file(const char *in, const char *out, ndl_build_options options,
                     const ndl_fit_options *fitting, cli_rebuild *result);

void cli_rebuild_free(cli_rebuild *result);

// NULL unless the map, which is one of that build's, was fitted.
const ndl_fitted_map *cli_fitted_map(const cli_rebuild *result, uint32_t build,
                                     const ndl_built_map *map);

// Such as "vanilla+gl2", or "kept".
typedef struct cli_formats_text {
    char text[24];
} cli_formats_text;
cli_formats_text cli_node_formats(const ndl_built_map *map);

// The ordinary tree, or else the GL one.
const ndl_tree_summary *cli_main_tree(const ndl_built_map *map);

#endif
