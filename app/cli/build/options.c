#include "cli/build/options.h"

#include <stdlib.h>

bool cli_shared_build_options(const cli_args *args, ndl_build_options *options)
{
    static const char *const efforts[] = {
        [NDL_EFFORT_FAST] = "fast", [NDL_EFFORT_NORMAL] = "normal", [NDL_EFFORT_BEST] = "best"};
    int effort = (int)options->rules.effort;
    if (!cli_choice(args, "effort", efforts, CLI_COUNT(efforts), &effort) ||
        !cli_threads(args, &options->threads))
        return false;
    options->rules.effort = (ndl_effort)effort;

    const char **names = calloc(args->given_count + 1, sizeof *names);
    if (!names) {
        cli_fail("out of memory");
        return false;
    }
    options->map_names = names;
    while ((names[options->map_name_count] = cli_nth(args, "map", options->map_name_count)))
        options->map_name_count++;
    return true;
}
