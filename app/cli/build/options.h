// The options that the build and zdbsp commands read alike.
#ifndef CLI_BUILD_OPTIONS_H
#define CLI_BUILD_OPTIONS_H

#include "cli/cli.h"
#include "nodeline/build.h"

// clang-format off
#define CLI_OPTION_EFFORT {"effort", 0, "LEVEL", "fast, normal (default) or best (the smallest tree)"}
// clang-format on

// Reads --effort, --threads and --map. False after a message. The caller frees `map_names` in any
// case.
bool cli_shared_build_options(const cli_args *args, ndl_build_options *options);

#endif
