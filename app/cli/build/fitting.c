#include "cli/build/fitting.h"

#include <stdio.h>

#include "cli/limits/printing.h"
#include "cli/scenes.h"

bool cli_open_fitting(const cli_args *args, cli_fitting *fitting)
{
    static const char *const own_options[] = {"budget", "anywhere", "static", "target"};
    *fitting = (cli_fitting){
        .is_wanted = cli_has(args, "fit-limits"),
        .options = {.anywhere = cli_has(args, "anywhere"), .is_static = cli_has(args, "static")}};
    for (size_t i = 0; i < CLI_COUNT(own_options) && !fitting->is_wanted; i++)
        if (cli_has(args, own_options[i]))
            return !cli_misuse(args, "--%s only goes with --fit-limits", own_options[i]);
    if (!fitting->is_wanted)
        return true;
    int64_t budget = 0;
    if (!cli_integer(args, "budget", 1, NDL_MAX_FIT_BUDGET, &budget) ||
        !cli_limits_target(args, &fitting->options.target))
        return false;
    fitting->options.budget = (uint32_t)budget;
    fitting->stack = cli_open_stack(args, args->words, args->word_count, NDL_IWAD_OPTIONAL);
    fitting->options.target = cli_settle_target(fitting->options.target, fitting->stack);
    fitting->options.assets = fitting->assets =
        fitting->stack ? cli_load_assets(fitting->stack) : NULL;
    ndl_error err;
    if (fitting->assets && ndl_stack_defs(fitting->stack, cli_warnings(), &fitting->defs, &err))
        cli_report(&err);
    fitting->options.defs = fitting->defs;
    return fitting->defs;
}

void cli_close_fitting(cli_fitting *fitting)
{
    ndl_defs_free(fitting->defs);
    ndl_assets_free(fitting->assets);
    ndl_stack_close(fitting->stack);
}

bool cli_still_overflows(const cli_rebuild *result)
{
    for (uint32_t b = 0; b < result->build_count; b++)
        for (uint32_t i = 0; result->fits[b] && i < result->fits[b]->map_count; i++)
            if (result->fits[b]->maps[i].after &&
                result->fits[b]->maps[i].after->rating == NDL_RATING_DANGER)
                return true;
    return false;
}

static void print_map(const char *name, const ndl_fitted_map *fitted)
{
    static const char *const outcomes[] = {[NDL_FIT_DEFAULT_TREE] = "the usual tree is written",
                                           [NDL_FIT_NEW_TREE] = "a fitted tree is written",
                                           [NDL_FIT_INPUT_TREE] = "its own nodes are kept"};
    printf("\n%s: %s; %s\n  %-10s %6s %6s %6s %6s\n", cli_safe(name).text,
           ndl_rating_name(fitted->after->rating), outcomes[fitted->outcome], "", "Input", "Before",
           "After", "Limit");
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++) {
        const ndl_peak *peak = &fitted->after->peaks[c];
        char input[16] = "-";
        if (fitted->input)
            snprintf(input, sizeof input, "%u", fitted->input->peaks[c].count);
        printf("  %-10s %6s %6u %6u %6u  %s\n", ndl_counter_name(c), input,
               fitted->before->peaks[c].count, peak->count, peak->limit,
               ndl_rating_name(peak->rating));
    }
    if (fitted->after->rating == NDL_RATING_DANGER)
        printf("Still over:\n");
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++)
        if (fitted->after->peaks[c].rating == NDL_RATING_DANGER)
            cli_print_peak(NULL, c, &fitted->after->peaks[c], "", false);
}

void cli_print_fitting(const cli_rebuild *result)
{
    for (uint32_t b = 0; b < result->build_count; b++) {
        const ndl_build *build = result->builds[b];
        for (const ndl_built_map *map = build->maps; map < build->maps + build->map_count; map++)
            if (cli_fitted_map(result, b, map))
                print_map(map->entry->marker->name.text, cli_fitted_map(result, b, map));
    }
    printf(
        "\nInput is the map's own tree, and Before our usual one. Each count is the worst found, "
        "not a proof.\n");
    if (cli_still_overflows(result))
        printf("Simplify the sectors named, or try a larger --budget. 'nodeline render' shows a "
               "view.\n");
}

static void json_peaks(ndl_json *json, const char *key, const ndl_limits *limits)
{
    if (!limits) {
        ndl_json_null(json, key);
        return;
    }
    ndl_json_object(json, key);
    cli_json_peaks(json, limits, "");
    ndl_json_end_object(json);
}

void cli_json_fitting(ndl_json *json, const ndl_fitted_map *fitted)
{
    static const char *const trees[] = {[NDL_FIT_DEFAULT_TREE] = "default",
                                        [NDL_FIT_NEW_TREE] = "fitted",
                                        [NDL_FIT_INPUT_TREE] = "input"};
    ndl_json_object(json, "fit");
    ndl_json_string(json, "tree", trees[fitted->outcome]);
    json_peaks(json, "input", fitted->input);
    json_peaks(json, "before", fitted->before);
    json_peaks(json, "after", fitted->after);
    ndl_json_end_object(json);
}
