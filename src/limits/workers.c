// Each thread's scene and renderer.
#include "base/error.h"
#include "limits/search.h"
#include "map/target.h"
#include "map/tree.h"

static bool is_drawn(ndl_dialect dialect, const ndl_thing *thing)
{
    ndl_thing_meaning meaning = ndl_thing_meaning_of(dialect, NULL, thing->type);
    bool is_marker = meaning.role == NDL_IS_PLAYER_START ||
                     meaning.role == NDL_IS_DEATHMATCH_START ||
                     meaning.role == NDL_IS_DESTINATION || meaning.role == NDL_IS_ANCHOR ||
                     meaning.role == NDL_IS_POLYOBJECT_SPOT;
    return thing->type > 0 && thing->flags & NDL_SPAWN_HARD &&
           !(thing->flags & NDL_SPAWN_NOT_SINGLE) && !is_marker &&
           !(meaning.flags & NDL_FLAG_NO_SECTOR);
}

static ndl_status add_stand_ins(const ndl_search *s, ndl_scene *scene, ndl_error *err)
{
    ndl_dialect dialect = ndl_dialect_of(s->options.target, s->map);
    ndl_scene_clear_things(scene);
    ndl_status status = NDL_OK;
    for (uint32_t i = 0; i < s->map->thing_count && !status; i++) {
        const ndl_thing *thing = &s->map->things[i];
        if (!is_drawn(dialect, thing))
            continue;
        uint32_t sector = ndl_tree_sector_at(s->tree, thing->x, thing->y);
        ndl_scene_thing shown = {.x = thing->x, .y = thing->y, .look.sprite = NDL_STAND_IN_SPRITE};
        status = ndl_scene_add_thing(scene, sector, &shown, err);
    }
    return status;
}

ndl_status ndl_create_workers(ndl_search *s, const ndl_assets *assets, ndl_error *err)
{
    ndl_target target = s->options.target;
    s->stand_ins = !assets || !assets->sprite_count || target == NDL_TARGET_HERETIC ||
                   target == NDL_TARGET_HEXEN || target == NDL_TARGET_STRIFE;
    s->workers = NDL_NEW(&s->arena, ndl_worker, ndl_pool_size(s->pool));
    if (!s->workers)
        return ndl_out_of_memory(err);
    ndl_status status = ndl_scene_of_map(s->map, s->tree, assets, &s->workers[0].scene, err);
    if (!status && s->stand_ins)
        status = add_stand_ins(s, s->workers[0].scene, err);
    for (uint32_t i = 0; i < ndl_pool_size(s->pool) && !status; i++) {
        ndl_worker *worker = &s->workers[i];
        worker->state = NDL_NEW(&s->arena, uint8_t, s->movers.count);
        if (i > 0)
            status = ndl_scene_copy(s->workers[0].scene, &worker->scene, err);
        if (!status)
            status =
                ndl_renderer_create(worker->scene, assets, &(ndl_render_options){.target = target},
                                    &worker->renderer, err);
    }
    return !status && s->arena.failed ? ndl_out_of_memory(err) : status;
}

void ndl_free_workers(ndl_search *s)
{
    for (uint32_t i = 0; s->workers && i < ndl_pool_size(s->pool); i++) {
        ndl_renderer_free(s->workers[i].renderer);
        ndl_scene_free(s->workers[i].scene);
    }
}

ndl_status ndl_search_status(ndl_search *s, ndl_error *err)
{
    for (uint32_t i = 0; i < ndl_pool_size(s->pool); i++)
        if (s->workers[i].err.status)
            return ndl_tolerate((ndl_listener){0}, &s->workers[i].err, err);
    if (s->arena.failed || s->kept->failed)
        return ndl_out_of_memory(err);
    return ndl_meter_advance(&s->meter, 0) ? NDL_OK : ndl_cancelled(err);
}

static ndl_counts count(ndl_worker *worker, const ndl_view *view, ndl_visibility_goal goal)
{
    ndl_visibility *v = &worker->renderer->visibility;
    worker->views++;
    if (worker->err.status ||
        ndl_visibility_run(v, view, (ndl_visibility_request){.goal = goal}, &worker->err))
        return (ndl_counts){0};
    return v->frame.counts;
}

ndl_counts ndl_worker_count(ndl_worker *worker, const ndl_view *view)
{
    return count(worker, view, NDL_COUNT_ALL);
}

uint32_t ndl_worker_count_one(ndl_worker *worker, const ndl_view *view, ndl_counter counter)
{
    return count(worker, view,
                 counter == NDL_VISPLANES ? NDL_COUNT_ALL : NDL_COUNT_ALL_BUT_VISPLANES)
        .of[counter];
}

const ndl_draw_list *ndl_worker_survey(ndl_worker *worker, const ndl_view *view)
{
    const ndl_draw_list *frame;
    if (worker->err.status || ndl_render_survey(worker->renderer, view, &frame, &worker->err))
        return NULL;
    return frame;
}
