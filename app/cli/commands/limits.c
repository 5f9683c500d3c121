// nodeline limits: each map's worst views.
#include <stdlib.h>

#include "cli/limits/printing.h"
#include "cli/scenes.h"
#include "nodeline/map_info.h"
#include "nodeline/patches.h"

typedef struct job {
    const cli_args *args;
    ndl_limits_options options;
    const ndl_assets *assets;
    const ndl_campaign *campaign;
    ndl_json *json; // NULL for text.
    char *walk;     // How each peak's command starts.
    bool estimates;
    uint32_t estimated;
    cli_limits_totals totals;
} job;

static void begin_entry(ndl_json *json, const ndl_map *map)
{
    ndl_json_object(json, NULL);
    ndl_json_string(json, "file", map->path);
    ndl_json_string(json, "map", map->name.text);
}

static bool search_level(job *j, const cli_level *level)
{
    ndl_limits *limits;
    ndl_error err;
    cli_safe_text label = cli_safe(level->map->name.text);
    j->options.map_info = ndl_campaign_find(j->campaign, level->map->name.text);
    j->options.progress = cli_progress_begin(label.text);
    ndl_status status =
        ndl_limits_search(level->map, level->tree, j->assets, &j->options, &limits, &err);
    cli_progress_end();
    cli_pass_on_interrupt();
    if (status)
        return !cli_report(&err);
    j->totals.maps[limits->rating]++;
    j->totals.views += limits->views;
    if (j->json) {
        begin_entry(j->json, level->map);
        cli_json_peaks(j->json, limits, j->walk);
        ndl_json_end_object(j->json);
    } else {
        cli_print_peaks(level->map, limits, &j->options, j->walk, cli_has(j->args, "details"));
    }
    ndl_limits_free(limits);
    return true;
}

static bool search_map(job *j, const ndl_map_entry *entry)
{
    cli_level level;
    bool done =
        cli_load_level(entry, j->assets, j->options.threads, &level) && search_level(j, &level);
    cli_free_level(&level);
    return done;
}

static bool estimate_map(job *j, const ndl_map_entry *entry)
{
    ndl_map *map = cli_load_map(entry);
    ndl_estimate *estimate = NULL;
    ndl_error err;
    bool done = map && (!ndl_estimate_map(map, &estimate, &err) || !cli_report(&err));
    if (done && j->json) {
        begin_entry(j->json, map);
        cli_json_estimate(j->json, estimate, j->options.target);
        ndl_json_end_object(j->json);
    } else if (done) {
        cli_print_estimate(map, estimate, j->options.target, j->estimated++ == 0);
    }
    ndl_estimate_free(estimate);
    ndl_map_free(map);
    return done;
}

// A map that cannot be loaded does not stop the others.
static int measure_maps(job *j, const ndl_map_entry **maps, size_t count)
{
    ndl_json json;
    if (cli_has(j->args, "json")) {
        json = cli_json_begin();
        j->json = &json;
        ndl_json_string(&json, "limits", ndl_target_limits_name(j->options.target));
        ndl_json_bool(&json, "status_bar", j->options.status_bar);
        ndl_json_array(&json, "maps");
    }
    size_t failed = 0;
    for (size_t i = 0; i < count; i++)
        if (!(j->estimates ? estimate_map : search_map)(j, maps[i]))
            maps[failed++] = maps[i];
    if (j->json) {
        ndl_json_end_array(&json);
        ndl_json_array(&json, "failed");
        for (size_t i = 0; i < failed; i++)
            ndl_json_string(&json, NULL, maps[i]->marker->name.text);
        ndl_json_end_array(&json);
        cli_json_end(&json);
    } else if (j->estimated) {
        cli_print_estimate_caveat(j->options.target);
    } else if (failed < count) {
        cli_print_limits_totals(&j->totals, &j->options);
    }
    j->json = NULL;
    return failed ? CLI_UNUSABLE : j->totals.maps[NDL_RATING_DANGER] ? CLI_NO : CLI_OK;
}

static void warn_of_replaced_maps(const ndl_stack *stack, const ndl_map_entry **maps, size_t count)
{
    uint32_t wad_count;
    const ndl_wad *const *wads = ndl_stack_wads(stack, &wad_count);
    for (size_t i = 0; i < count; i++)
        for (uint32_t w = 0; w < wad_count; w++)
            if (wads[w] != ndl_stack_iwad(stack) && wads[w] != maps[i]->marker->wad &&
                ndl_wad_find_map(wads[w], maps[i]->marker->name.text))
                cli_warn("%s: %s is left out, because %s has one too", wads[w]->path,
                         maps[i]->marker->name.text, maps[i]->marker->wad->path);
}

static bool load_definitions(const ndl_stack *stack, ndl_defs **defs, ndl_campaign **campaign)
{
    ndl_error err;
    ndl_edition edition = ndl_identify_stack(stack).edition;
    bool failed = ndl_stack_defs(stack, cli_warnings(), defs, &err) ||
                  ndl_campaign_load(stack, edition, cli_warnings(), campaign, &err);
    return !failed || !cli_report(&err);
}

static int measure_stack(job *j, const ndl_stack *stack)
{
    size_t count;
    const ndl_map_entry **maps = cli_select_maps(j->args, stack, &count);
    if (!maps)
        return CLI_UNUSABLE;
    warn_of_replaced_maps(stack, maps, count);
    ndl_defs *defs = NULL;
    ndl_campaign *campaign = NULL;
    ndl_assets *assets =
        !j->estimates && load_definitions(stack, &defs, &campaign) ? cli_load_assets(stack) : NULL;
    j->assets = assets;
    j->options.defs = defs;
    j->campaign = campaign;
    int result = assets || j->estimates ? measure_maps(j, maps, count) : CLI_UNUSABLE;
    ndl_assets_free(assets);
    ndl_campaign_free(campaign);
    ndl_defs_free(defs);
    free(maps);
    return result;
}

static int run(const cli_args *args)
{
    job j = {.args = args, .estimates = cli_has(args, "estimate")};
    if (!cli_search_options(args, &j.options))
        return CLI_UNUSABLE;
    j.options.status_bar = cli_has(args, "status-bar");
    j.options.finds_hot_spots = true;
    j.walk = cli_walk_command(args);
    if (!j.walk)
        return cli_fail("out of memory");
    ndl_iwad_need need = !args->word_count ? NDL_IWAD_REQUIRED
                         : j.estimates     ? NDL_IWAD_UNWANTED
                                           : NDL_IWAD_OPTIONAL;
    ndl_stack *stack = cli_open_stack(args, args->words, args->word_count, need);
    j.options.target = cli_settle_target(j.options.target, stack);
    int result = stack ? measure_stack(&j, stack) : CLI_UNUSABLE;
    ndl_stack_close(stack);
    free(j.walk);
    return result;
}

static const cli_option options[] = {
    CLI_OPTION_MAPS,
    CLI_OPTION_LIMITS_TARGET,
    CLI_OPTIONS_SEARCH,
    {"status-bar", 0, NULL, "count the view above the status bar, not the full screen"},
    {"estimate", 0, NULL, "only guess, in milliseconds, with no nodes or IWAD"},
    {"details", 0, NULL, "say what contributes even to peaks that are safe"},
    CLI_OPTION_IWAD,
    CLI_OPTION_DEH,
    CLI_OPTION_THREADS,
    CLI_OPTION_JSON,
    {0},
};

const cli_command cli_command_limits = {
    .name = "limits",
    .summary = "find each map's worst views for the original's renderer",
    .usage = "[FILE...] [--map NAME] [--target GAME]",
    .description =
        "Searches where a player can get to, with doors, lifts and floors in the states\n"
        "that they can take, for the views that need the most visplanes, drawsegs,\n"
        "openings, vissprites and solidsegs. A peak is Safe up to 75% of its limit, a\n"
        "Warning up to 90%, Critical up to the limit, and in Danger beyond. It is the\n"
        "worst found, not a proof. Exits with 1 if any map is in Danger.\n",
    .examples = "nodeline limits mymap.wad\n"
                "nodeline limits --iwad freedoom2.wad --map MAP02 --effort 1000\n"
                "nodeline limits mymap.wad --target heretic --json\n"
                "nodeline limits mymap.wad --estimate\n",
    .options = options,
    .run = run,
};
