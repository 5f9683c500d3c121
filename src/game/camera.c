// Turning a game into a scene and a view for the renderer.
#include "game/camera.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"
#include "game/game.h"
#include "nodeline/patches.h"
#include "render/scenes/scenes.h"
#include "sim/actors/players.h"
#include "sim/core/objects.h"

enum { FOCUS = 160 }; // Of the original's screen, in pixels.
enum { FULL_SCREEN = 11, BRIGHTEST_TORCH = 1, DIMMEST_TORCH = 7 };

struct ndl_camera {
    const ndl_content *content;
    ndl_render_options options;

    ndl_level *level; // A share of the one that these are for:
    ndl_look *looks;  // For each of the definitions' frames, in a thing with no flags.
    ndl_animator *animator;
    ndl_scene *scene;
    ndl_renderer *renderer;
    int32_t *specials; // For the scene, if it has currents.
    ndl_weapon_sprite weapons[2];
    ndl_fixed weapon_drop; // How much lower they are than over a status bar.
};

// Two moments of a world, and how far between them to look.
typedef struct moment {
    const ndl_world *then, *now;
    ndl_fixed fraction;
} moment;

// An IWAD's own maps are drawn as its game draws them. Freedoom's have a few lines left over from
// when they were Boom's.
static bool is_a_guess(const ndl_content *content)
{
    uint32_t count;
    const ndl_map_entry *const *maps = ndl_stack_maps(content->stack, &count);
    return content->is_guessed && count && maps[0]->marker->wad != ndl_stack_iwad(content->stack);
}

ndl_scene_options ndl_content_scene_options(const ndl_content *content)
{
    bool is_playable = ndl_identify_stack(content->stack).game == content->profile->def->target;
    return (ndl_scene_options){.defs = ndl_content_defs(content),
                               .profile = is_playable ? ndl_content_profile(content) : NULL,
                               .campaign = ndl_content_campaign(content),
                               .profile_is_a_guess = is_a_guess(content)};
}

ndl_status ndl_camera_create(const ndl_content *content, const ndl_render_options *options,
                             ndl_camera **out, ndl_error *err)
{
    ndl_camera *camera = *out = calloc(1, sizeof *camera);
    if (!camera)
        return ndl_out_of_memory(err);
    camera->content = content;
    camera->options = options ? *options : (ndl_render_options){0};
    return NDL_OK;
}

static void leave_level(ndl_camera *camera)
{
    ndl_renderer_free(camera->renderer);
    ndl_animator_free(camera->animator);
    ndl_scene_free(camera->scene);
    free(camera->looks);
    free(camera->specials);
    ndl_level_release(camera->level);
    *camera = (ndl_camera){.content = camera->content, .options = camera->options};
}

void ndl_camera_free(ndl_camera *camera)
{
    if (!camera)
        return;
    leave_level(camera);
    free(camera);
}

static ndl_look *find_looks(const ndl_defs *defs, const ndl_assets *assets)
{
    ndl_look *looks = calloc(defs->frame_count, sizeof *looks);
    for (uint32_t i = 0; looks && i < defs->frame_count; i++) {
        const ndl_frame_def *frame = &defs->frames[i];
        bool is_alike = i && frame[-1].sprite == frame->sprite;
        looks[i] = ndl_look_of(
            frame, is_alike ? looks[i - 1].sprite
                            : ndl_assets_find_sprite(assets, defs->sprites[frame->sprite].text));
    }
    return looks;
}

static ndl_status enter_level(ndl_camera *camera, const ndl_game *game, ndl_error *err)
{
    const ndl_world *world = &game->world;
    leave_level(camera);
    const ndl_assets *assets = camera->content->assets;
    if (!(camera->looks = find_looks(ndl_world_defs(world), assets)))
        return ndl_out_of_memory(err);

    // Only the content's definitions have the patches' texts, which can rename pictures.
    ndl_scene_options options = {.defs = camera->content->defs,
                                 .profile = ndl_world_profile(world),
                                 .campaign = ndl_content_campaign(camera->content),
                                 .profile_is_a_guess = is_a_guess(camera->content)};
    ndl_status status = ndl_scene_of_map_with(world->level->map, world->level->tree, assets,
                                              &options, &camera->scene, err);
    if (!status)
        status = ndl_animator_create(camera->scene, assets, &options, &camera->animator, err);
    if (status)
        return status;
    if (camera->scene->has_currents &&
        !(camera->specials = calloc(world->sectors.count + 1, sizeof *camera->specials)))
        return ndl_out_of_memory(err);
    camera->scene->specials = camera->specials;
    camera->level = ndl_level_share(world->level);
    camera->scene->fixed_colormap_on_sky =
        !ndl_game_rules(game)->options.values[NDL_COMP_SKYMAP] && camera->scene->effects;
    return NDL_OK;
}

static int32_t blend(const moment *m, int32_t then, int32_t now)
{
    return then == now ? now : then + ndl_mul(now - then, m->fraction);
}

static void show_sectors(ndl_scene *scene, const moment *m)
{
    for (uint32_t i = 0; i < m->now->sectors.count; i++) {
        const ndl_sector_state *then = &m->then->sectors.items[i], *now = &m->now->sectors.items[i];
        scene->sectors[i].floor = blend(m, then->floor, now->floor);
        scene->sectors[i].ceiling = blend(m, then->ceiling, now->ceiling);
        scene->sectors[i].floor_flat = now->floor_flat;
        scene->sectors[i].light = now->light;
    }
    for (uint32_t i = 0; scene->effects && i < m->now->sectors.count; i++)
        scene->sectors[i].ceiling_flat = ndl_world_ceiling_flat(m->now, i);
}

static void show_currents(ndl_camera *camera, const moment *m)
{
    for (uint32_t i = 0; i < m->now->sectors.count; i++)
        camera->specials[i] = m->now->sectors.items[i].special;
    camera->scene->current_phase = ndl_current_phase_at(
        m->then->state.status.time * NDL_UNIT + (m->then == m->now ? 0 : (uint32_t)m->fraction));
}

static void show_walls(ndl_scene *scene, const moment *m)
{
    for (const ndl_switch_side *shown = m->now->switch_sides.items;
         shown < m->now->switch_sides.items + m->now->switch_sides.count; shown++) {
        scene->sides[shown->side].upper = shown->textures[0];
        scene->sides[shown->side].middle = shown->textures[1];
        scene->sides[shown->side].lower = shown->textures[2];
    }
}

// Puts a surface where the map has it, or moves it on from where it is.
static void scroll_surface(ndl_scene *scene, ndl_scroll by, bool resets)
{
    if (by.surface == NDL_SCROLLED_SIDE) {
        ndl_scene_side *side = &scene->sides[by.index];
        side->x_offset = resets ? scene->map->sides[by.index].x_offset : side->x_offset + by.x;
        side->y_offset = resets ? scene->map->sides[by.index].y_offset : side->y_offset + by.y;
    } else if (scene->effects) {
        ndl_sector_effects *effects = &scene->effects[by.index];
        ndl_plane_effects *plane =
            by.surface == NDL_SCROLLED_FLOOR ? &effects->floor : &effects->ceiling;
        plane->x_offset = resets ? 0 : plane->x_offset + by.x;
        plane->y_offset = resets ? 0 : plane->y_offset + by.y;
    }
}

// A surface that several scrollers share moves once for each.
static void show_scrolling(ndl_scene *scene, const moment *m)
{
    uint32_t count = ndl_world_scroll_count(m->now);
    for (uint32_t i = 0; i < count; i++)
        scroll_surface(scene, ndl_world_scroll(m->now, i), true);
    for (uint32_t i = 0; i < count; i++) {
        ndl_scroll then = ndl_world_scroll(m->then, i), now = ndl_world_scroll(m->now, i);
        now.x = blend(m, then.x, now.x);
        now.y = blend(m, then.y, now.y);
        scroll_surface(scene, now, false);
    }
}

// The same object a tic earlier, or itself if it has only just appeared or teleported.
static const ndl_object *earlier(const moment *m, uint32_t slot)
{
    const ndl_object *now = ndl_object_in(m->now, slot);
    bool was_there = slot < m->then->objects.count && now->placed_at < m->then->state.status.time;
    return was_there ? ndl_object_in(m->then, slot) : now;
}

static inline void place(const moment *m, uint32_t slot, ndl_scene_thing *thing)
{
    const ndl_object *now = ndl_object_in(m->now, slot);
    thing->x = now->x;
    thing->y = now->y;
    thing->z = now->z;
    thing->angle = now->angle;
    if (m->then == m->now)
        return;
    const ndl_object *then = earlier(m, slot);
    thing->x = blend(m, then->x, now->x);
    thing->y = blend(m, then->y, now->y);
    thing->z = blend(m, then->z, now->z);
    thing->angle = (ndl_angle)blend(m, (int32_t)then->angle, (int32_t)now->angle);
}

static ndl_status show_objects(ndl_camera *camera, const moment *m, ndl_error *err)
{
    ndl_scene *scene = camera->scene;
    const ndl_world *now = m->now;
    ndl_scene_clear_things(scene);
    if (!NDL_RESERVE(scene->things, scene->thing_capacity, now->thinkers.count))
        return ndl_out_of_memory(err);
    // As ndl_scene_add_thing, whose copying took a twentieth of a small frame.
    uint32_t count = 0;
    for (uint32_t i = 0; i < now->thinkers.count; i++) {
        uint32_t slot = now->thinkers.items[i];
        const ndl_object *object = ndl_object_in(now, slot);
        if (object->slot_use != NDL_SLOT_LIVE || object->flags & NDL_FLAG_NO_SECTOR ||
            ndl_has(now, object, NDL_RAVEN_HIDDEN))
            continue;
        ndl_scene_thing *thing = &scene->things[count];
        place(m, slot, thing);
        thing->look = camera->looks[object->frame];
        ndl_style_look(&thing->look, object->flags, scene);
        thing->is_wading =
            ndl_has(now, object, NDL_RAVEN_SUNK) && object->z <= ndl_sector_of(now, object)->floor;
        thing->next = scene->sectors[object->sector].first_thing;
        scene->sectors[object->sector].first_thing = count++;
    }
    scene->thing_count = count;
    return NDL_OK;
}

// For half of every 32 tics the light wanders from one random goal to the next. The walk is made
// again from where the torch was lit, so that a rewind or a load finds the same light.
// Heretic: P_PlayerThink
static uint32_t torch_colormap(uint32_t time, int32_t tics_left)
{
    enum { TORCH_TICS = 120 * NDL_TICS_PER_SECOND, BLINKING_TICS = 128, RESTING = 16 };
    uint32_t shade = BRIGHTEST_TORCH, goal = 0;
    for (int32_t ago = TORCH_TICS - tics_left; tics_left > BLINKING_TICS && ago > 0; ago--) {
        uint32_t then = time - (uint32_t)ago;
        if (then & RESTING)
            continue;
        if (!goal)
            goal = BRIGHTEST_TORCH + (uint32_t)(ndl_mix(then) % 8);
        else if (goal == shade || (goal > shade && shade == DIMMEST_TORCH))
            goal = 0;
        else
            shade = goal > shade ? shade + 1 : shade - 1;
    }
    return shade;
}

static void look_through(ndl_camera *camera, const moment *m, uint32_t number, ndl_shot *shot)
{
    const ndl_player *now = ndl_world_player(m->now, number),
                     *then = ndl_world_player(m->then, number);
    if (earlier(m, now->body) == ndl_body_of(m->now, now))
        then = now;
    ndl_scene_thing body;
    place(m, now->body, &body);
    shot->view = (ndl_view){body.x, body.y, blend(m, then->eye, now->eye), body.angle, true, 0};
    shot->options = (ndl_draw_options){.extra_light = now->extra_light,
                                       .fixed_colormap = ndl_player_colormap(now),
                                       .weapons = camera->weapons,
                                       .fuzz_phase = m->now->state.status.time};
    const ndl_raven_player *raven = &m->now->raven.players[number];
    shot->options.look_slope =
        blend(m, UNITS(m->then->raven.players[number].look), UNITS(raven->look)) / FOCUS;
    ndl_vertex peck = ndl_polar(UNITS(raven->chicken ? raven->peck % 16 : 0), body.angle);
    shot->view.x += peck.x;
    shot->view.y += peck.y;
    if (m->now->quirks.torch_flickers && shot->options.fixed_colormap == BRIGHTEST_TORCH)
        shot->options.fixed_colormap =
            torch_colormap(m->now->state.status.time, now->powers[NDL_POWER_VISOR]);
    camera->weapon_drop = ndl_weapon_drop(m->now, now);
    uint32_t flags = ndl_power_shows(now, NDL_POWER_INVISIBILITY) ? NDL_FLAG_SHADOW : 0;
    const uint32_t frames[] = {now->weapon_sprite.frame, now->flash.frame};
    for (size_t i = 0; i < NDL_COUNT(frames); i++) {
        if (!frames[i])
            continue;
        ndl_weapon_sprite *weapon = &camera->weapons[shot->options.weapon_count++];
        *weapon =
            (ndl_weapon_sprite){camera->looks[frames[i]], blend(m, then->weapon_x, now->weapon_x),
                                blend(m, then->weapon_y, now->weapon_y)};
        ndl_style_look(&weapon->look, flags, camera->scene);
        weapon->y += camera->weapon_drop;
    }
}

ndl_status ndl_camera_aim(ndl_camera *camera, const ndl_game *game, uint32_t player,
                          const ndl_game *before, ndl_fixed fraction, ndl_shot *out, ndl_error *err)
{
    const ndl_world *now = &game->world;
    if (player >= NDL_MAX_PLAYERS || !ndl_world_player(now, player)->body ||
        game->content != camera->content)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT,
                        "the camera needs a player of a game with its own content");
    *out = (ndl_shot){.is_new_scene = camera->level != now->level};
    ndl_status status = ndl_world_health(now, err);
    if (!status && out->is_new_scene)
        status = enter_level(camera, game, err);
    if (status)
        return status;
    bool follows_on = before && !before->world.fault && before->world.level == now->level &&
                      before->world.state.status.time + 1 == now->state.status.time;
    moment m = {follows_on && fraction != NDL_UNIT ? &before->world : now, now, fraction};
    out->scene = camera->scene;
    show_sectors(camera->scene, &m);
    show_walls(camera->scene, &m);
    if (camera->scene->effects && !ndl_world_profile(now)->quirks->boom_specials) {
        ndl_animator_show(camera->animator,
                          now->state.status.time); // The game lacks its scrollers.
    } else {
        ndl_animate_pictures(camera->animator, now->state.status.time);
        show_scrolling(camera->scene, &m);
    }
    if (camera->specials)
        show_currents(camera, &m);
    look_through(camera, &m, player, out);
    return show_objects(camera, &m, err);
}

// Heretic: R_SetupFrame, R_DrawPSprite
void ndl_camera_fit(ndl_camera *camera, int32_t screen_size, bool is_exact, ndl_shot *shot)
{
    screen_size = NDL_MIN(screen_size, FULL_SCREEN);
    for (uint32_t i = 0; screen_size < FULL_SCREEN && i < shot->options.weapon_count; i++)
        camera->weapons[i].y -= camera->weapon_drop;
    if (is_exact) {
        int32_t look = ndl_to_units(shot->options.look_slope * FOCUS + NDL_UNIT / 2);
        shot->options.look_rows = look * screen_size / (FULL_SCREEN - 1);
        shot->options.look_slope = 0;
    }
}

ndl_status ndl_camera_draw(ndl_camera *camera, const ndl_game *game, uint32_t player,
                           const ndl_image *image, ndl_error *err)
{
    ndl_shot shot;
    ndl_status status = ndl_camera_aim(camera, game, player, NULL, 0, &shot, err);
    if (!status && !camera->renderer)
        status = ndl_renderer_create(shot.scene, camera->content->assets, &camera->options,
                                     &camera->renderer, err);
    if (!status)
        ndl_camera_fit(camera, FULL_SCREEN,
                       image->width == NDL_CLASSIC_WIDTH && image->height == NDL_CLASSIC_HEIGHT,
                       &shot);
    return status ? status
                  : ndl_render_draw(camera->renderer, &shot.view, &shot.options, image, NULL, err);
}
