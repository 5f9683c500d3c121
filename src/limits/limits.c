// The search from start to end, and ratings.
#include <stdlib.h>

#include "base/error.h"
#include "limits/search.h"

enum { SEARCH_STEPS = 2, ALL_COUNTERS = (1 << NDL_COUNTER_COUNT) - 1 };

typedef struct owned_limits {
    ndl_limits limits;
    ndl_arena arena;
} owned_limits;

ndl_rating ndl_rate(uint32_t count, uint32_t limit)
{
    enum { SAFE_PERCENT = 75, WARNING_PERCENT = 90 };
    uint64_t scaled = (uint64_t)count * 100;
    if (count > limit)
        return NDL_RATING_DANGER;
    if (scaled > (uint64_t)limit * WARNING_PERCENT)
        return NDL_RATING_CRITICAL;
    return scaled > (uint64_t)limit * SAFE_PERCENT ? NDL_RATING_WARNING : NDL_RATING_SAFE;
}

const char *ndl_rating_name(ndl_rating rating)
{
    static const char *const names[] = {"Safe", "Warning", "Critical", "Danger"};
    return (unsigned)rating < NDL_COUNT(names) ? names[rating] : "?";
}

const char *ndl_overflow_symptom(ndl_counter counter)
{
    static const char *const symptoms[NDL_COUNTER_COUNT] = {
        [NDL_VISPLANES] = "the game quits",
        [NDL_DRAWSEGS] = "distant walls become a hall of mirrors",
        [NDL_OPENINGS] = "the game quits or crashes",
        [NDL_VISSPRITES] = "distant things vanish",
        [NDL_SOLIDSEGS] = "the game may crash",
    };
    return (unsigned)counter < NDL_COUNTER_COUNT ? symptoms[counter] : "?";
}

const char *ndl_needs_text(uint32_t needs)
{
    static const char *const texts[] = {
        "",
        "only at full screen",
        "only with several doors or lifts open at once",
        "only at full screen, with several doors or lifts open at once",
        "only in a multiplayer game",
        "only in a multiplayer game, at full screen",
        "only in a multiplayer game, with several doors or lifts open at once",
        "only in a multiplayer game, at full screen, with several doors or lifts open at once",
        "only in flight",
        "only in flight, at full screen",
        "only in flight, with several doors or lifts open at once",
        "only in flight, at full screen, with several doors or lifts open at once",
        "only in flight in a multiplayer game",
        "only in flight in a multiplayer game, at full screen",
        "only in flight in a multiplayer game, with several doors or lifts open at once",
        ("only in flight in a multiplayer game, at full screen, "
         "with several doors or lifts open at once")};
    return needs < NDL_COUNT(texts) ? texts[needs] : "?";
}

ndl_reach_options ndl_search_reach_options(const ndl_search *s)
{
    // Doom's limits are the default for any map, so they say nothing about its specials.
    ndl_target target = s->options.target;
    return (ndl_reach_options){.target =
                                   target <= NDL_TARGET_LIMIT_REMOVING ? NDL_TARGET_AUTO : target,
                               .survey = &s->survey,
                               .defs = s->options.defs,
                               .map_info = s->options.map_info,
                               .earlier = s->reach};
}

static ndl_status prepare(ndl_search *s, const ndl_assets *assets, ndl_error *err)
{
    s->survey = ndl_survey_map(&s->arena, s->map);
    if (s->arena.failed)
        return ndl_out_of_memory(err);
    s->looks = ndl_target_looks(s->options.target);
    s->body = ndl_player_size_of(s->options.target);
    ndl_reach_options reaching = ndl_search_reach_options(s);
    ndl_status status = ndl_reach_find(s->map, s->tree, &reaching, &s->reach, err);
    if (status)
        return status;
    ndl_find_movers(s);
    return s->arena.failed ? ndl_out_of_memory(err) : ndl_create_workers(s, assets, err);
}

static void settle_for_the_start(ndl_search *s)
{
    ndl_set_state(s, s->workers, s->movers.swept[0]);
    ndl_view view = ndl_in_whole_units(ndl_view_from_start(s->workers->scene));
    ndl_counts counts = ndl_worker_count(s->workers, &view);
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++) {
        view.things = c == NDL_VISSPRITES;
        s->peaks[c] = (ndl_climber){
            .counter = c, .count = counts.of[c], .view = view, .state = s->workers->state};
    }
}

static ndl_status search(ndl_search *s, const ndl_assets *assets, ndl_limits *limits,
                         ndl_error *err)
{
    ndl_status status = prepare(s, assets, err);
    if (!status)
        status = ndl_sweep(s, err);
    if (!status && s->sample_count)
        status = ndl_climb(s, err);
    else if (!status)
        settle_for_the_start(s);
    if (!status)
        status = ndl_explain_peaks(s, limits->peaks, err);
    if (!status && s->options.finds_hot_spots)
        status = ndl_find_hot_spots(s, assets, limits, err);
    if (status)
        return status;

    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++)
        limits->rating = NDL_MAX(limits->rating, limits->peaks[c].rating);
    for (uint32_t i = 0; i < ndl_pool_size(s->pool); i++)
        limits->views += s->workers[i].views;
    limits->heat = s->heat;
    limits->reachable_only = !s->options.anywhere && s->reach->followed;
    limits->has_standing_room = s->sample_count;
    ndl_meter_advance(&s->meter, s->meter.total - s->meter.done);
    return NDL_OK;
}

ndl_status ndl_search_run(ndl_search *s, const ndl_map *map, const ndl_tree *tree,
                          const ndl_assets *assets, const ndl_limits_options *options,
                          ndl_pool *pool, ndl_limits **out, ndl_error *err)
{
    *out = NULL;
    ndl_limits_options chosen = options ? *options : (ndl_limits_options){0};
    chosen.effort = chosen.effort ? chosen.effort : NDL_USUAL_EFFORT;
    chosen.counters = chosen.counters ? chosen.counters : ALL_COUNTERS;
    chosen.target = chosen.target ? chosen.target : NDL_TARGET_VANILLA;
    *s = (ndl_search){
        .map = map,
        .tree = tree,
        .options = chosen,
        .pool = pool,
        .meter = {.progress = chosen.progress, .total = SEARCH_STEPS * NDL_PROGRESS_PER_STEP}};
    if (chosen.effort > NDL_MAX_SEARCH_EFFORT || chosen.counters > ALL_COUNTERS ||
        (unsigned)chosen.target >= NDL_TARGET_COUNT)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT,
                        "the search's effort, counters or target is out of range");
    owned_limits *owned = calloc(1, sizeof *owned);
    if (!owned)
        return ndl_out_of_memory(err);
    s->kept = &owned->arena;
    ndl_status status = search(s, assets, &owned->limits, err);
    s->kept = &s->arena;
    if (status)
        ndl_limits_free(&owned->limits);
    else
        *out = &owned->limits;
    return status;
}

void ndl_search_free(ndl_search *s)
{
    ndl_free_workers(s);
    ndl_reach_free(s->lone_reach);
    ndl_reach_free(s->reach);
    free(s->samples);
    ndl_arena_free(&s->arena);
    *s = (ndl_search){0};
}

ndl_status ndl_limits_search(const ndl_map *map, const ndl_tree *tree, const ndl_assets *assets,
                             const ndl_limits_options *options, ndl_limits **out, ndl_error *err)
{
    ndl_pool *pool = ndl_pool_create(options ? options->threads : 0);
    ndl_search s;
    ndl_status status = ndl_search_run(&s, map, tree, assets, options, pool, out, err);
    ndl_search_free(&s);
    ndl_pool_free(pool);
    return status;
}

void ndl_limits_free(ndl_limits *limits)
{
    owned_limits *owned = (owned_limits *)limits;
    if (owned)
        ndl_arena_free(&owned->arena);
    free(owned);
}
