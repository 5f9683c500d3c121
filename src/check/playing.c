// Playing the maps of a check, each by its target's rules.
#include "base/error.h"
#include "check/job.h"

// Maps that are played together, by one set of rules.
typedef struct batch {
    ndl_playtest_options options;
    ndl_playtest_map *maps;
    uint32_t *numbers; // In the check.
    size_t count;
} batch;

// Takes up a map's inspection where it ended.
static ndl_inspection reopen(ndl_check_job *j, uint32_t number)
{
    const ndl_map_check *map = &j->owned->maps[number];
    ndl_inspection in = {.options = &j->options,
                         .facts = &j->owned->facts,
                         .file = map->entry->marker->wad->path,
                         .target = map->target,
                         .used_waivers = j->files.used_waivers,
                         .entry = map->entry,
                         .map = map->map,
                         .arena = &j->owned->map_arenas[number],
                         .found = j->found[number],
                         .unchecked_count = map->unchecked_count};
    for (uint32_t i = 0; i < map->unchecked_count; i++)
        in.unchecked[i] = map->unchecked[i];
    return in;
}

static void close_again(ndl_check_job *j, uint32_t number, ndl_inspection *in)
{
    ndl_map_check *map = &j->owned->maps[number];
    map->unchecked = ndl_gather_unchecked(in, &map->unchecked_count);
    ndl_end_inspection(in);
    j->found[number] = in->found;
    j->owned->arena.failed |= in->arena->failed;
}

// NULL if it can be played.
static const char *why_unplayable(const ndl_check_job *j, const ndl_map_check *map)
{
    const ndl_stack_facts *facts = &j->owned->facts;
    if (!(1U << map->target & PLAYABLE))
        return "Nodeline does not play by this target's rules";
    if (facts->iwad_game != (1U << map->target & DOOMS ? NDL_TARGET_VANILLA : map->target))
        return "it needs an IWAD of its own game";
    if (ndl_stack_find_map(facts->stack, map->entry->marker->name.text) != map->entry)
        return "a later file replaces it";
    return map->map ? NULL : "it could not be read";
}

static ndl_complevel level_of(const ndl_stack_facts *facts, ndl_target target)
{
    if (target == NDL_TARGET_BOOM)
        return facts->complevel == NDL_COMPLEVEL_MBF ||
                       (!facts->complevel && ndl_target_of_patches(facts) > NDL_TARGET_VANILLA)
                   ? NDL_COMPLEVEL_MBF
                   : NDL_COMPLEVEL_BOOM;
    return target <= NDL_TARGET_LIMIT_REMOVING
               ? NDL_COMPLEVEL_VANILLA
               : ndl_latest_profile(target, facts->edition)->complevel;
}

static void gather_batch(const ndl_check_job *j, ndl_target target, batch *b)
{
    const uint32_t usual_goals = ((1U << NDL_GOAL_COUNT) - 1) & ~(1U << NDL_GOAL_SECRET_EXIT);
    b->options = *j->options.playtest;
    b->options.goals = b->options.goals ? b->options.goals : usual_goals;
    // Only the originals have tables to overflow.
    if (!(1U << target & ORIGINALS) || j->options.no_limits)
        b->options.goals &= ~(1U << NDL_GOAL_OVERFLOWS);
    b->options.complevel = level_of(&j->owned->facts, target);
    b->options.budget = b->options.budget ? b->options.budget : NDL_CHECK_PLAYTEST_BUDGET;
    b->options.threads = j->options.threads;
    b->options.progress = j->options.progress;
    b->count = 0;
    for (uint32_t i = 0; i < j->owned->check.map_count; i++) {
        const ndl_map_check *map = &j->owned->maps[i];
        if (map->target != target || why_unplayable(j, map))
            continue;
        b->maps[b->count] =
            (ndl_playtest_map){.name = map->entry->marker->name.text, .limits = map->limits};
        if (j->options.find_old_demos)
            j->options.find_old_demos(j->options.context, &b->maps[b->count]);
        b->numbers[b->count++] = i;
    }
}

static ndl_status play_batch(ndl_check_job *j, const batch *b, ndl_playtest **playtest,
                             ndl_error *err)
{
    ndl_owned_check *owned = j->owned;
    ndl_status status =
        owned->content ? NDL_OK : ndl_content_load(owned->facts.stack, NULL, &owned->content, err);
    if (!status)
        status = ndl_playtest_run(owned->content, b->maps, b->count, &b->options, playtest, err);
    for (size_t i = 0; i < b->count && !status; i++) {
        ndl_inspection in = reopen(j, b->numbers[i]);
        in.playtest = &b->options;
        ndl_flag_playtest(&in, owned->maps[b->numbers[i]].playtest = &(*playtest)->results[i]);
        close_again(j, b->numbers[i], &in);
    }
    return status;
}

ndl_status ndl_play_maps(ndl_check_job *j, ndl_error *err)
{
    uint32_t count = j->owned->check.map_count;
    batch b = {.maps = NDL_NEW(&j->owned->arena, ndl_playtest_map, count),
               .numbers = NDL_NEW(&j->owned->arena, uint32_t, count)};
    ndl_status status = j->owned->arena.failed ? ndl_out_of_memory(err) : NDL_OK;
    for (uint32_t i = 0; i < count && !status; i++) {
        const char *why_not = why_unplayable(j, &j->owned->maps[i]);
        if (!why_not)
            continue;
        ndl_inspection in = reopen(j, i);
        ndl_flag_on(&in, ndl_under("not-played", ndl_on(NDL_OBJECT_MAP, NDL_NONE)),
                    "it was not played, because %s", why_not);
        close_again(j, i, &in);
    }
    for (ndl_target target = NDL_TARGET_VANILLA; target < NDL_TARGET_COUNT && !status; target++) {
        gather_batch(j, target, &b);
        status = b.count ? play_batch(j, &b, &j->owned->playtests[target], err) : NDL_OK;
    }
    return status;
}
