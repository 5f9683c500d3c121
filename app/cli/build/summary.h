// What `nodeline build` prints.
#ifndef CLI_BUILD_SUMMARY_H
#define CLI_BUILD_SUMMARY_H

#include "cli/build/rebuild.h"

void cli_print_build_table(const cli_rebuild *result, const char *out);

// `warnings` are those that were printed.
void cli_print_build_json(const cli_rebuild *result, const char *out, const ndl_error *warnings,
                          size_t warning_count);

#endif
