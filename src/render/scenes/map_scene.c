// The scene of a map as it starts, and the view from its player's start.
#include <string.h>

#include "assets/assets.h"
#include "assets/textures.h"
#include "base/error.h"
#include "base/fixed.h"
#include "base/hash.h"
#include "base/memory.h"
#include "map/tree.h"
#include "nodeline/campaign.h"
#include "nodeline/patches.h"
#include "render/scenes/scenes.h"

enum { SKILL = 4, HEADROOM = 4 * NDL_UNIT };

// Set in the number of every texture and flat that the assets lack.
#define UNKNOWN 0x80000000U

// The flats that the assets lack, in a hash table. Their names may be longer than a lump's.
typedef struct flat_names {
    const ndl_assets *assets;
    const char **unknown;
    uint32_t slots;
} flat_names;

static uint32_t flat_number(flat_names *names, const char *name)
{
    uint32_t number = names->assets ? ndl_assets_find_flat(names->assets, name) : NDL_NONE;
    if (number != NDL_NONE)
        return number;
    uint64_t hash = 0;
    for (const char *c = name; *c; c++)
        hash = ndl_mix(hash + (uint8_t)*c);
    uint32_t slot = (uint32_t)(hash % names->slots);
    while (names->unknown[slot] && strcmp(names->unknown[slot], name) != 0)
        slot = (slot + 1) % names->slots;
    names->unknown[slot] = name;
    return UNKNOWN | slot;
}

static const char *sky_flat_name(const ndl_map *map)
{
    static const char *const names[] = {"F_SKY1", "F_SKY", "F_SKY001"}; // Doom, Hexen, Strife.
    for (size_t n = 0; n < NDL_COUNT(names); n++)
        for (uint32_t i = 0; i < map->sector_count; i++)
            if (strcmp(map->sectors[i].ceiling_flat, names[n]) == 0 ||
                strcmp(map->sectors[i].floor_flat, names[n]) == 0)
                return names[n];
    return names[0];
}

static bool set_flats(ndl_scene *scene, const ndl_assets *assets, const char *patched_sky)
{
    const ndl_map *map = scene->map;
    ndl_arena arena = {0};
    flat_names names = {.assets = assets, .slots = 3 * map->sector_count + 2};
    names.unknown = NDL_NEW(&arena, const char *, names.slots);
    if (!names.unknown)
        return false;
    scene->sky_flat =
        flat_number(&names, strcmp(patched_sky, "F_SKY1") ? patched_sky : sky_flat_name(map));
    for (uint32_t i = 0; i < map->sector_count; i++) {
        scene->sectors[i].floor_flat = flat_number(&names, map->sectors[i].floor_flat);
        scene->sectors[i].ceiling_flat = flat_number(&names, map->sectors[i].ceiling_flat);
    }
    ndl_arena_free(&arena);
    return true;
}

static uint32_t texture_number(const ndl_assets *assets, const char *name)
{
    if (ndl_names_no_texture(name))
        return 0;
    uint32_t number = assets ? ndl_assets_find_texture(assets, name) : NDL_NONE;
    return number == NDL_NONE ? UNKNOWN : number;
}

// The map's name says which game's table to read, since it may be shown with another's IWAD.
// Vanilla: G_InitNew
static ndl_name usual_sky(const char *map, const ndl_profile *profile)
{
    enum { LAST_EPISODE = 4, LAST_DIGIT = 9 };
    ndl_edition edition = map[0] == 'E' ? NDL_EDITION_ULTIMATE : NDL_EDITION_DOOM2;
    int32_t episode, number;
    if (!ndl_map_number_of(edition, map, &episode, &number))
        return ndl_name_of("SKY1");
    if (profile && profile->quirks->tall_sky)
        return ndl_profile_campaign_map(profile, episode, number).sky;
    // Added episodes, such as SIGIL's, bring a sky of their own number.
    if (episode > LAST_EPISODE && episode <= LAST_DIGIT)
        return ndl_name_of((char[]){'S', 'K', 'Y', (char)('0' + episode), 0});
    const ndl_profile *doom = ndl_profile_of(NDL_GAME_DOOM, edition, NDL_COMPLEVEL_VANILLA);
    return ndl_profile_campaign_map(doom, episode, number).sky;
}

static uint32_t sky_texture(const ndl_assets *assets, const char *map,
                            const ndl_scene_options *options)
{
    const ndl_campaign_map *entry = ndl_campaign_find(options->campaign, map);
    ndl_name name =
        entry && entry->sky.text[0]
            ? entry->sky
            : ndl_patched_lump_name(options->defs, usual_sky(map, options->profile).text);
    uint32_t texture = texture_number(assets, name.text);
    return texture == UNKNOWN ? texture_number(assets, "SKY1") : texture;
}

// The original reads such a texture from its patch, however low the texture says that it is.
static const ndl_lump *only_patch_of(const ndl_assets *assets, uint32_t number)
{
    const ndl_texture *texture = assets ? ndl_assets_texture(assets, number) : NULL;
    return texture && texture->patch_count == 1 ? texture->patches[0].lump : NULL;
}

static void follow_quirks(ndl_scene *scene, const ndl_assets *assets, const ndl_quirks *quirks)
{
    scene->sky_patch = quirks->tall_sky ? only_patch_of(assets, scene->sky_texture) : NULL;
    scene->has_tall_sky = quirks->tall_sky;
    scene->has_unpacked_flats = quirks->unpacked_flats;
    scene->has_ghosts = quirks->shadows_blend;
    scene->has_currents = quirks->currents_scroll;
    scene->current_phase = ndl_current_phase_at(0);
}

static ndl_angle facing_of(const ndl_thing *thing)
{
    return (ndl_angle)(thing->angle / 45) * NDL_ANGLE_45;
}

static ndl_status add_thing(ndl_scene *scene, const ndl_assets *assets, const ndl_defs *defs,
                            const ndl_thing *thing, ndl_error *err)
{
    ndl_thing_type type = ndl_defs_find_thing(defs, thing->type);
    const ndl_thing_def *def = &defs->things[type];
    if (type == NDL_THING_NONE || def->flags & NDL_FLAG_NO_SECTOR)
        return NDL_OK;
    uint32_t sector = ndl_tree_sector_at(scene->tree, thing->x, thing->y);
    const ndl_scene_sector *room = &scene->sectors[sector];
    const ndl_frame_def *frame = &defs->frames[def->spawn_frame];
    ndl_scene_thing shown = {
        .x = thing->x,
        .y = thing->y,
        .z = def->flags & NDL_FLAG_SPAWN_CEILING
                 ? ndl_sub(ndl_sub(room->ceiling, def->height), thing->z)
                 : ndl_add(room->floor, thing->z),
        .angle = facing_of(thing),
        .look =
            ndl_look_of(frame, ndl_assets_find_sprite(assets, defs->sprites[frame->sprite].text))};
    ndl_style_look(&shown.look, def->flags, scene);
    return ndl_scene_add_thing(scene, sector, &shown, err);
}

static ndl_status add_things(ndl_scene *scene, const ndl_assets *assets,
                             const ndl_scene_options *options, ndl_error *err)
{
    ndl_defs *own;
    const ndl_defs *defs;
    ndl_status status = ndl_scene_defs(options, &defs, &own, err);
    const ndl_map *map = scene->map;
    for (const ndl_thing *thing = map->things; !status && thing < map->things + map->thing_count;
         thing++)
        if (thing->type > 0 &&
            ndl_thing_appears(options->profile, thing, SKILL, NDL_SPAWN_FOR_SINGLE))
            status = add_thing(scene, assets, defs, thing, err);
    ndl_defs_free(own);
    return status;
}

ndl_status ndl_scene_defs(const ndl_scene_options *options, const ndl_defs **defs, ndl_defs **own,
                          ndl_error *err)
{
    *own = NULL;
    ndl_status status = options->defs      ? NDL_OK
                        : options->profile ? ndl_defs_create_for(options->profile, own, err)
                                           : ndl_defs_create(own, err);
    *defs = options->defs ? options->defs : *own;
    return status;
}

ndl_status ndl_scene_of_map(const ndl_map *map, const ndl_tree *tree, const ndl_assets *assets,
                            ndl_scene **out, ndl_error *err)
{
    return ndl_scene_of_map_with(map, tree, assets, NULL, out, err);
}

ndl_status ndl_scene_of_map_with(const ndl_map *map, const ndl_tree *tree, const ndl_assets *assets,
                                 const ndl_scene_options *options, ndl_scene **out, ndl_error *err)
{
    ndl_scene_options chosen = options ? *options : (ndl_scene_options){0};
    ndl_status status = ndl_scene_create(map, tree, out, err);
    if (status)
        return status;
    ndl_scene *scene = *out;
    scene->sky_texture = sky_texture(assets, map->name.text, &chosen);
    if (chosen.profile)
        follow_quirks(scene, assets, chosen.profile->quirks);
    for (uint32_t i = 0; i < map->side_count; i++) {
        scene->sides[i].upper = texture_number(assets, map->sides[i].upper);
        scene->sides[i].middle = texture_number(assets, map->sides[i].middle);
        scene->sides[i].lower = texture_number(assets, map->sides[i].lower);
    }
    if (!set_flats(scene, assets, ndl_patched_lump_name(chosen.defs, "F_SKY1").text))
        status = ndl_out_of_memory(err);
    const ndl_profile *effects = assets ? ndl_effects_profile(map, &chosen) : NULL;
    if (!status && effects)
        status = ndl_find_effects(scene, assets, effects, err);
    if (!status && assets)
        status = add_things(scene, assets, &chosen, err);
    if (status) {
        ndl_scene_free(scene);
        *out = NULL;
    }
    return status;
}

ndl_fixed ndl_eye_level(const ndl_scene *scene, ndl_fixed x, ndl_fixed y)
{
    const ndl_scene_sector *sector = &scene->sectors[ndl_tree_sector_at(scene->tree, x, y)];
    return NDL_MIN(ndl_add(sector->floor, NDL_EYE_HEIGHT), ndl_sub(sector->ceiling, HEADROOM));
}

ndl_view ndl_view_from_thing(const ndl_scene *scene, uint32_t thing)
{
    const ndl_thing *at = &scene->map->things[thing];
    return (ndl_view){at->x, at->y, ndl_eye_level(scene, at->x, at->y), facing_of(at), true, 0};
}

// The lower, the better a place to start.
static int start_rank(const ndl_thing *thing)
{
    if (thing->type >= 1 && thing->type <= NDL_MAX_PLAYERS)
        return thing->type + (thing->args[0] ? NDL_MAX_PLAYERS : 0); // Hexen's other entry points.
    return thing->type == NDL_DEATHMATCH_START ? NDL_DEATHMATCH_START : NDL_DEATHMATCH_START + 1;
}

// Among the vertices of the first subsector, and a unit in from its first wall.
static ndl_view view_of_subsector(const ndl_tree *tree)
{
    const ndl_subsector *subsector = &tree->subsectors[0];
    const ndl_seg *segs = &tree->segs[subsector->first_seg];
    int64_t x = 0, y = 0, ends = 2 * (int64_t)subsector->seg_count;
    for (int64_t i = 0; i < ends; i++) {
        x += tree->vertices[segs[i / 2].vertex[i % 2]].x;
        y += tree->vertices[segs[i / 2].vertex[i % 2]].y;
    }
    ndl_angle inwards = segs->angle - NDL_ANGLE_90;
    return (ndl_view){.x = ndl_add((ndl_fixed)(x / NDL_MAX(ends, 1)), ndl_cosine(inwards)),
                      .y = ndl_add((ndl_fixed)(y / NDL_MAX(ends, 1)), ndl_sine(inwards)),
                      .angle = inwards};
}

ndl_view ndl_view_from_start(const ndl_scene *scene)
{
    const ndl_map *map = scene->map;
    const ndl_thing *best = NULL;
    // Of several starts for one player, the last is the real one.
    for (const ndl_thing *thing = map->things; thing < map->things + map->thing_count; thing++)
        if (!best || start_rank(thing) <= start_rank(best))
            best = thing;
    if (best)
        return ndl_view_from_thing(scene, (uint32_t)(best - map->things));
    ndl_view view = view_of_subsector(scene->tree);
    view.z = ndl_eye_level(scene, view.x, view.y);
    view.things = true;
    return view;
}
