#include "playtest/counting.h"

#include "playtest/player.h"

ndl_view ndl_counter_look(ndl_view_counter *c, const ndl_game *game)
{
    ndl_shot shot = {0};
    if (c->error.status ||
        (!c->camera && ndl_camera_create(c->content, NULL, &c->camera, &c->error)) ||
        ndl_camera_aim(c->camera, game, 0, NULL, 0, &shot, &c->error))
        return shot.view;
    if (shot.is_new_scene) {
        ndl_renderer_free(c->renderer);
        ndl_render_options options = {.target = ndl_profile_target(ndl_bot_profile(game))};
        if (ndl_renderer_create(shot.scene, ndl_content_assets(c->content), &options, &c->renderer,
                                &c->error))
            c->renderer = NULL;
    }
    shot.view.things = false;
    shot.view.look = ndl_bot_raven(game)->look;
    return shot.view;
}

ndl_counts ndl_counter_count(ndl_view_counter *c, const ndl_view *view, bool is_capped)
{
    ndl_counts counts;
    uint32_t cap = is_capped ? ndl_target_limits(NDL_TARGET_VANILLA).of[NDL_DRAWSEGS] : 0;
    if (c->error.status || ndl_render_count_capped(c->renderer, view, cap, &counts, &c->error))
        return (ndl_counts){0};
    return counts;
}

void ndl_counter_end(ndl_view_counter *c)
{
    ndl_renderer_free(c->renderer);
    ndl_camera_free(c->camera);
}
