// Going to the worst views, which are searched for when one is first asked for.
#include "walk/state.h"

static ndl_status search(void *context, ndl_progress progress, ndl_error *err)
{
    ndl_walk_level *level = context;
    ndl_limits_options options = level->options->search;
    options.target = level->target;
    options.defs = ndl_content_defs(level->content);
    options.progress = progress;
    return ndl_limits_search(level->map, level->tree, level->assets, &options, &level->worst, err);
}

static void jump(ndl_walk *walk)
{
    const ndl_peak *peak = &walk->level->worst->peaks[walk->peak];
    const char *name = ndl_counter_name(walk->peak);
    if (!peak->count) {
        ndl_walk_announce(walk, "No view has any %s", name);
        return;
    }
    ndl_walk_reset_sectors(walk->level->scene);
    for (uint32_t i = 0; i < peak->move_count; i++)
        ndl_scene_move_sector(walk->level->scene, peak->moves[i]);
    ndl_view view = peak->view;
    view.things = true;
    ndl_walk_go(walk, view);
    ndl_walk_announce(walk, "Most %s: %s%u of %u, at %s", name, peak->approximate ? "about " : "",
                      peak->count, peak->limit, peak->arguments);
}

void ndl_walk_ask_for_peak(ndl_walk *walk, ndl_counter counter)
{
    walk->peak = counter;
    walk->state.is_searching = walk->has_just_asked = true;
}

void ndl_walk_follow_search(ndl_walk *walk)
{
    ndl_walk_level *level = walk->level;
    if (!walk->state.is_searching)
        return;
    walk->state.has_changed = true;
    bool must_start = !level->search.is_running && !level->worst;
    // Without threads the search holds everything up, so a frame that says so goes first.
    bool waits = must_start && walk->has_just_asked;
    walk->has_just_asked = false;
    if (waits)
        return;
    if (must_start)
        ndl_background_job_start(&level->search, search, level);
    if (level->search.is_running && !ndl_background_job_is_done(&level->search))
        return;
    walk->state.is_searching = false;
    if (level->worst)
        jump(walk);
    else
        ndl_walk_announce(walk, "The search failed: %s", level->search.result.message);
}
