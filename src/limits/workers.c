// Each thread's scene and renderer.
#include "base/error.h"
#include "defs/defs.h"
#include "limits/search.h"
#include "map/target.h"
#include "map/tree.h"
#include "nodeline/patches.h"

static bool is_drawn(ndl_dialect dialect, const ndl_defs *defs, const ndl_thing *thing)
{
    ndl_thing_meaning meaning = ndl_thing_meaning_of(dialect, defs, thing->type);
    bool is_marker = meaning.is_spot || meaning.role == NDL_IS_PLAYER_START ||
                     meaning.role == NDL_IS_DEATHMATCH_START ||
                     meaning.role == NDL_IS_DESTINATION || meaning.role == NDL_IS_ANCHOR ||
                     meaning.role == NDL_IS_POLYOBJECT_SPOT;
    return thing->type > 0 &&
           ndl_skills_of_thing(dialect, thing, NDL_SPAWN_FOR_SINGLE) & NDL_SPAWN_HARD &&
           !is_marker && !(meaning.flags & NDL_FLAG_NO_SECTOR);
}

static ndl_status add_stand_ins(const ndl_search *s, ndl_scene *scene, ndl_error *err)
{
    ndl_dialect dialect = ndl_dialect_of(s->options.target, s->map);
    ndl_scene_clear_things(scene);
    ndl_status status = NDL_OK;
    for (uint32_t i = 0; i < s->map->thing_count && !status; i++) {
        const ndl_thing *thing = &s->map->things[i];
        if (!is_drawn(dialect, s->options.defs, thing))
            continue;
        uint32_t sector = ndl_tree_sector_at(s->tree, thing->x, thing->y);
        ndl_scene_thing shown = {.x = thing->x, .y = thing->y, .look.sprite = NDL_STAND_IN_SPRITE};
        status = ndl_scene_add_thing(scene, sector, &shown, err);
    }
    return status;
}

static ndl_status create_renderer(const ndl_search *s, const ndl_scene *scene,
                                  const ndl_assets *assets, bool status_bar, ndl_renderer **out,
                                  ndl_error *err)
{
    ndl_render_options options = {.target = s->options.target};
    if (status_bar) {
        options.width = NDL_CLASSIC_WIDTH;
        options.height = ndl_target_window_height(options.target);
        options.precision = NDL_PRECISION_EXACT;
    }
    return ndl_renderer_create(scene, assets, &options, out, err);
}

ndl_status ndl_create_small_renderers(ndl_search *s, const ndl_assets *assets, ndl_error *err)
{
    ndl_status status = NDL_OK;
    for (uint32_t i = 0; i < ndl_pool_size(s->pool) && !status; i++)
        status = create_renderer(s, s->workers[i].scene, assets, true,
                                 &s->workers[i].small_renderer, err);
    return status;
}

ndl_status ndl_create_workers(ndl_search *s, const ndl_assets *assets, ndl_error *err)
{
    ndl_dialect dialect = ndl_dialect_of(s->options.target, s->map);
    const ndl_game_def *game = ndl_game_of_dialect(dialect);
    const ndl_defs *defs = s->options.defs;
    ndl_game_identity iwad = assets ? ndl_identify_stack(assets->stack) : (ndl_game_identity){0};
    bool has_tables =
        s->options.target != NDL_TARGET_HEXEN && s->options.target != NDL_TARGET_STRIFE;
    s->has_other_iwad = assets && iwad.game != game->target;
    s->stand_ins = !assets || !assets->sprite_count || !has_tables || s->has_other_iwad;
    ndl_scene_options look = {.defs = defs && ndl_game_of_defs(defs) == game ? defs : NULL,
                              .profile = ndl_profile_for_target(game->target, iwad.edition)};
    s->workers = NDL_NEW(&s->arena, ndl_worker, ndl_pool_size(s->pool));
    if (!s->workers)
        return ndl_out_of_memory(err);
    ndl_status status =
        ndl_scene_of_map_with(s->map, s->tree, assets, &look, &s->workers[0].scene, err);
    if (!status && s->stand_ins)
        status = add_stand_ins(s, s->workers[0].scene, err);
    for (uint32_t i = 0; i < ndl_pool_size(s->pool) && !status; i++) {
        ndl_worker *worker = &s->workers[i];
        worker->state = NDL_NEW(&s->arena, uint8_t, s->movers.count);
        if (i > 0)
            status = ndl_scene_copy(s->workers[0].scene, &worker->scene, err);
        if (!status)
            status = create_renderer(s, worker->scene, assets, s->options.status_bar,
                                     &worker->renderer, err);
    }
    return !status && s->arena.failed ? ndl_out_of_memory(err) : status;
}

void ndl_free_workers(ndl_search *s)
{
    for (uint32_t i = 0; s->workers && i < ndl_pool_size(s->pool); i++) {
        ndl_renderer_free(s->workers[i].renderer);
        ndl_renderer_free(s->workers[i].small_renderer);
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

static ndl_counts count(ndl_worker *worker, ndl_renderer *renderer, const ndl_view *view,
                        ndl_visibility_request request)
{
    worker->views++;
    if (worker->err.status || ndl_renderer_run(renderer, view, request, &worker->err))
        return (ndl_counts){0};
    return renderer->visibility.frame.counts;
}

ndl_counts ndl_worker_count(ndl_worker *worker, const ndl_view *view)
{
    return count(worker, worker->renderer, view, (ndl_visibility_request){.goal = NDL_COUNT_ALL});
}

static ndl_visibility_request request_for(ndl_counter counter)
{
    return (ndl_visibility_request){.goal = counter == NDL_VISPLANES ? NDL_COUNT_ALL
                                                                     : NDL_COUNT_ALL_BUT_VISPLANES};
}

uint32_t ndl_worker_count_one(ndl_worker *worker, const ndl_view *view, ndl_counter counter)
{
    return count(worker, worker->renderer, view, request_for(counter)).of[counter];
}

uint32_t ndl_worker_measure(const ndl_search *s, ndl_worker *worker, const ndl_climber *c,
                            ndl_view *view)
{
    const ndl_box *box = c->terms.within;
    const ndl_reach *reach = c->terms.forbidden & NDL_NEEDS_MULTIPLAYER ? s->lone_reach : s->reach;
    bool flies = reach && reach->flies && !(c->terms.forbidden & NDL_NEEDS_FLIGHT);
    if ((box && (view->x < box->left || view->x > box->right || view->y < box->bottom ||
                 view->y > box->top)) ||
        !reach || !ndl_place_eye(s, reach, worker->scene, flies, view))
        return 0;
    ndl_visibility_request request = request_for(c->counter);
    if (c->terms.as_original && c->counter != NDL_DRAWSEGS)
        request.max_drawsegs = ndl_target_limits(s->options.target).of[NDL_DRAWSEGS];
    bool is_small = c->terms.forbidden & NDL_NEEDS_FULL_SCREEN;
    return count(worker, is_small ? worker->small_renderer : worker->renderer, view, request)
        .of[c->counter];
}

const ndl_draw_list *ndl_worker_list_walls(ndl_worker *worker, ndl_view view)
{
    view.things = false;
    ndl_worker_count_one(worker, &view, NDL_DRAWSEGS);
    return worker->err.status ? NULL : &worker->renderer->visibility.frame;
}

const ndl_draw_list *ndl_worker_survey(ndl_worker *worker, const ndl_view *view)
{
    const ndl_draw_list *frame;
    if (worker->err.status || ndl_render_survey(worker->renderer, view, &frame, &worker->err))
        return NULL;
    return frame;
}
