// Turning a game into a scene and a view for the renderer.
#include <stdlib.h>

#include "base/error.h"
#include "game/game.h"
#include "sim/actors/players.h"
#include "sim/core/objects.h"

// The numbers to draw in place of each flat, or of each texture.
typedef struct reel {
    uint32_t *frames;
    uint32_t count;
} reel;

typedef struct animation {
    uint32_t *frames; // Its part of a reel.
    uint32_t first, length, tics;
    uint32_t phase; // The original's number for its first picture.
} animation;

struct ndl_camera {
    const ndl_content *content;
    ndl_render_options options;
    ndl_arena arena;
    uint32_t *sprites; // The assets' number for each of the definitions'.
    reel flats, textures;
    animation *animations;
    uint32_t animation_count;

    ndl_level *level; // A share of the one that these are for:
    ndl_scene *scene;
    ndl_renderer *renderer;
    ndl_weapon_sprite weapons[2];
};

// Two moments of a world, and how far between them to look.
typedef struct moment {
    const ndl_world *then, *now;
    ndl_fixed fraction;
} moment;

static reel still_reel(ndl_arena *arena, uint32_t count)
{
    reel r = {NDL_NEW(arena, uint32_t, count), count};
    for (uint32_t i = 0; r.frames && i < count; i++)
        r.frames[i] = i;
    return r;
}

// The original counts every lump after F_START, inner markers too.
static uint32_t original_flat_number(const ndl_stack *stack, const char *name, uint32_t own)
{
    const ndl_lump *flat = ndl_stack_find(stack, NDL_NAMESPACE_FLATS, name);
    const ndl_lump *start = flat ? ndl_wad_find(flat->wad, "F_START") : NULL;
    return start && start->index < flat->index ? flat->index - start->index - 1 : own;
}

static void find_pictures(ndl_camera *camera)
{
    const ndl_defs *defs = camera->content->defs;
    const ndl_assets *assets = camera->content->assets;
    for (uint32_t i = 0; i < defs->sprite_count; i++)
        camera->sprites[i] = ndl_assets_find_sprite(assets, defs->sprites[i].text);
    for (const ndl_animation_def *def = defs->animations;
         def < defs->animations + defs->animation_count; def++) {
        uint32_t (*find)(const ndl_assets *, const char *) =
            def->is_flat ? ndl_assets_find_flat : ndl_assets_find_texture;
        const reel *r = def->is_flat ? &camera->flats : &camera->textures;
        uint32_t first = find(assets, def->first.text), last = find(assets, def->last.text);
        uint32_t phase = def->is_flat
                             ? original_flat_number(camera->content->stack, def->first.text, first)
                             : first;
        if (first < last && last < r->count)
            camera->animations[camera->animation_count++] =
                (animation){r->frames + first, first, last - first + 1, (uint32_t)def->tics, phase};
    }
}

ndl_status ndl_camera_create(const ndl_content *content, const ndl_render_options *options,
                             ndl_camera **out, ndl_error *err)
{
    ndl_camera *camera = *out = calloc(1, sizeof *camera);
    if (!camera)
        return ndl_out_of_memory(err);
    camera->content = content;
    camera->options = options ? *options : (ndl_render_options){0};
    camera->sprites = NDL_NEW(&camera->arena, uint32_t, content->defs->sprite_count);
    camera->animations = NDL_NEW(&camera->arena, animation, content->defs->animation_count);
    camera->flats = still_reel(&camera->arena, ndl_assets_flat_count(content->assets));
    camera->textures = still_reel(&camera->arena, ndl_assets_texture_count(content->assets));
    if (camera->arena.failed) {
        ndl_camera_free(camera);
        *out = NULL;
        return ndl_out_of_memory(err);
    }
    find_pictures(camera);
    return NDL_OK;
}

static void leave_level(ndl_camera *camera)
{
    ndl_renderer_free(camera->renderer);
    ndl_scene_free(camera->scene);
    ndl_level_release(camera->level);
    camera->renderer = NULL;
    camera->scene = NULL;
    camera->level = NULL;
}

void ndl_camera_free(ndl_camera *camera)
{
    if (!camera)
        return;
    leave_level(camera);
    ndl_arena_free(&camera->arena);
    free(camera);
}

static ndl_status enter_level(ndl_camera *camera, ndl_level *level, ndl_error *err)
{
    leave_level(camera);
    ndl_status status =
        ndl_scene_of_map(level->map, level->tree, camera->content->assets, &camera->scene, err);
    if (status)
        return status;
    camera->level = ndl_level_share(level);
    camera->scene->flat_frames = camera->flats.frames;
    camera->scene->texture_frames = camera->textures.frames;
    return NDL_OK;
}

static int32_t blend(const moment *m, int32_t then, int32_t now)
{
    return then == now ? now : then + ndl_mul(now - then, m->fraction);
}

// The original's place in a cycle also depends on the picture's own number.
static void animate(ndl_camera *camera, uint32_t time)
{
    for (const animation *a = camera->animations; a < camera->animations + camera->animation_count;
         a++) {
        for (uint32_t i = 0; i < a->length; i++)
            a->frames[i] = a->first + ((time ? time - 1 : 0) / a->tics + a->phase + i) % a->length;
    }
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
}

// A sidedef that several scrolling linedefs share moves once for each.
static void show_walls(ndl_scene *scene, const moment *m)
{
    const ndl_level *level = m->now->level;
    for (const ndl_switch_side *shown = m->now->switch_sides.items;
         shown < m->now->switch_sides.items + m->now->switch_sides.count; shown++) {
        scene->sides[shown->side].upper = shown->textures[0];
        scene->sides[shown->side].middle = shown->textures[1];
        scene->sides[shown->side].lower = shown->textures[2];
    }
    for (uint32_t i = 0; i < level->scroller_count; i++)
        scene->sides[level->scrollers[i].side].x_offset =
            level->map->sides[level->scrollers[i].side].x_offset;
    for (const ndl_scroller *s = level->scrollers; s < level->scrollers + level->scroller_count;
         s++)
        scene->sides[s->side].x_offset += blend(m, s->speed * (int32_t)m->then->state.status.time,
                                                s->speed * (int32_t)m->now->state.status.time);
}

static ndl_look look_of(const ndl_camera *camera, uint32_t frame, ndl_sprite_style style)
{
    const ndl_frame_def *def = &camera->content->defs->frames[frame];
    return (ndl_look){.sprite = camera->sprites[def->sprite],
                      .frame = (uint8_t)NDL_MIN(def->letter, UINT8_MAX),
                      .style = (uint8_t)style,
                      .full_bright = def->bright};
}

// The same object a tic earlier, or itself if it has only just appeared or teleported.
static const ndl_object *earlier(const moment *m, uint32_t slot)
{
    const ndl_object *now = ndl_object_in(m->now, slot);
    bool was_there = slot < m->then->objects.count && now->placed_at < m->then->state.status.time;
    return was_there ? ndl_object_in(m->then, slot) : now;
}

static ndl_scene_thing place_of(const moment *m, uint32_t slot)
{
    const ndl_object *then = earlier(m, slot), *now = ndl_object_in(m->now, slot);
    return (ndl_scene_thing){.x = blend(m, then->x, now->x),
                             .y = blend(m, then->y, now->y),
                             .z = blend(m, then->z, now->z),
                             .angle =
                                 (ndl_angle)blend(m, (int32_t)then->angle, (int32_t)now->angle)};
}

static ndl_status show_objects(ndl_camera *camera, const moment *m, ndl_error *err)
{
    static const ndl_sprite_style colours[] = {NDL_STYLE_NORMAL, NDL_STYLE_INDIGO, NDL_STYLE_BROWN,
                                               NDL_STYLE_RED};
    ndl_scene_clear_things(camera->scene);
    ndl_status status = NDL_OK;
    for (uint32_t i = 0; i < m->now->thinkers.count && !status; i++) {
        uint32_t slot = m->now->thinkers.items[i];
        const ndl_object *object = ndl_object_in(m->now, slot);
        if (object->slot_use != NDL_SLOT_LIVE || object->flags & NDL_FLAG_NO_SECTOR)
            continue;
        ndl_scene_thing thing = place_of(m, slot);
        thing.look =
            look_of(camera, object->frame,
                    object->flags & NDL_FLAG_SHADOW
                        ? NDL_STYLE_FUZZ
                        : colours[(object->flags & NDL_FLAG_COLOUR) >> NDL_FLAG_COLOUR_SHIFT]);
        status = ndl_scene_add_thing(camera->scene, object->sector, &thing, err);
    }
    return status;
}

static void look_through(ndl_camera *camera, const moment *m, uint32_t number, ndl_shot *shot)
{
    const ndl_player *now = ndl_world_player(m->now, number),
                     *then = ndl_world_player(m->then, number);
    if (earlier(m, now->body) == ndl_body_of(m->now, now))
        then = now;
    ndl_scene_thing body = place_of(m, now->body);
    shot->view = (ndl_view){body.x, body.y, blend(m, then->eye, now->eye), body.angle, true};
    shot->options = (ndl_draw_options){.extra_light = now->extra_light,
                                       .fixed_colormap = ndl_player_colormap(now),
                                       .weapons = camera->weapons,
                                       .fuzz_phase = m->now->state.status.time};
    ndl_sprite_style style =
        ndl_power_shows(now, NDL_POWER_INVISIBILITY) ? NDL_STYLE_FUZZ : NDL_STYLE_NORMAL;
    const uint32_t frames[] = {now->weapon_sprite.frame, now->flash.frame};
    for (size_t i = 0; i < NDL_COUNT(frames); i++) {
        if (frames[i])
            camera->weapons[shot->options.weapon_count++] = (ndl_weapon_sprite){
                look_of(camera, frames[i], style), blend(m, then->weapon_x, now->weapon_x),
                blend(m, then->weapon_y, now->weapon_y)};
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
        status = enter_level(camera, now->level, err);
    if (status)
        return status;
    bool follows_on = before && !before->world.fault && before->world.level == now->level &&
                      before->world.state.status.time + 1 == now->state.status.time;
    moment m = {follows_on && fraction != NDL_UNIT ? &before->world : now, now, fraction};
    out->scene = camera->scene;
    animate(camera, now->state.status.time);
    show_sectors(camera->scene, &m);
    show_walls(camera->scene, &m);
    look_through(camera, &m, player, out);
    return show_objects(camera, &m, err);
}

ndl_status ndl_camera_draw(ndl_camera *camera, const ndl_game *game, uint32_t player,
                           const ndl_image *image, ndl_error *err)
{
    ndl_shot shot;
    ndl_status status = ndl_camera_aim(camera, game, player, NULL, 0, &shot, err);
    if (!status && !camera->renderer)
        status = ndl_renderer_create(shot.scene, camera->content->assets, &camera->options,
                                     &camera->renderer, err);
    return status ? status
                  : ndl_render_draw(camera->renderer, &shot.view, &shot.options, image, NULL, err);
}
