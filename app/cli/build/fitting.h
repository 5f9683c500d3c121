// The options and the report of `nodeline build --fit-limits`.
#ifndef CLI_BUILD_FITTING_H
#define CLI_BUILD_FITTING_H

#include "cli/build/rebuild.h"
#include "cli/cli.h"
#include "nodeline/patches.h"

typedef struct cli_fitting {
    bool is_wanted;
    ndl_fit_options options;
    ndl_stack *stack;
    ndl_assets *assets;
    ndl_defs *defs;
} cli_fitting;

// Reads --fit-limits and the options that go with it, and loads the textures that the counts depend
// on. False after a message. Close `fitting` in any case.
bool cli_open_fitting(const cli_args *args, cli_fitting *fitting);
void cli_close_fitting(cli_fitting *fitting);

bool cli_still_overflows(const cli_rebuild *result);

void cli_print_fitting(const cli_rebuild *result);

// Adds the member "fit".
void cli_json_fitting(ndl_json *json, const ndl_fitted_map *fitted);

#endif
