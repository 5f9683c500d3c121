// The scene of a map as it starts, and the view from its player's start.
#include "assets/textures.h"
#include "base/error.h"
#include "base/fixed.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "map/tree.h"
#include "nodeline/defs.h"
#include "nodeline/render.h"

enum { LAST_MAP_OF_SKY1 = 11, LAST_MAP_OF_SKY2 = 20, HEADROOM = 4 * NDL_UNIT };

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

static bool set_flats(ndl_scene *scene, const ndl_assets *assets)
{
    const ndl_map *map = scene->map;
    ndl_arena arena = {0};
    flat_names names = {.assets = assets, .slots = 3 * map->sector_count + 2};
    names.unknown = NDL_NEW(&arena, const char *, names.slots);
    if (!names.unknown)
        return false;
    scene->sky_flat = flat_number(&names, sky_flat_name(map));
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

static uint32_t sky_texture(const ndl_assets *assets, const char *map)
{
    char name[] = "SKY1";
    if (map[0] == 'E' && ndl_is_digit(map[1])) {
        name[3] = map[1];
    } else if (strncmp(map, "MAP", 3) == 0 && ndl_is_digit(map[3]) && ndl_is_digit(map[4])) {
        int number = (map[3] - '0') * 10 + map[4] - '0';
        name[3] = (char)('1' + (number > LAST_MAP_OF_SKY1) + (number > LAST_MAP_OF_SKY2));
    }
    uint32_t texture = texture_number(assets, name);
    return texture == UNKNOWN ? texture_number(assets, "SKY1") : texture;
}

static ndl_angle facing_of(const ndl_thing *thing)
{
    return (ndl_angle)(thing->angle / 45) * NDL_ANGLE_45;
}

static ndl_status add_thing(ndl_scene *scene, const ndl_assets *assets, const ndl_defs *defs,
                            const ndl_thing *thing, ndl_error *err)
{
    if (!(thing->flags & NDL_SPAWN_HARD) || thing->flags & NDL_SPAWN_NOT_SINGLE || thing->type <= 0)
        return NDL_OK;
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
        .look = {.sprite = ndl_assets_find_sprite(assets, defs->sprites[frame->sprite].text),
                 .frame = (uint8_t)frame->letter,
                 .style = def->flags & NDL_FLAG_SHADOW ? NDL_STYLE_FUZZ : NDL_STYLE_NORMAL,
                 .full_bright = frame->bright}};
    return ndl_scene_add_thing(scene, sector, &shown, err);
}

static ndl_status add_things(ndl_scene *scene, const ndl_assets *assets, const ndl_defs *defs,
                             ndl_error *err)
{
    ndl_defs *own = NULL;
    ndl_status status = defs ? NDL_OK : ndl_defs_create(&own, err);
    for (uint32_t i = 0; !status && i < scene->map->thing_count; i++)
        status = add_thing(scene, assets, defs ? defs : own, &scene->map->things[i], err);
    ndl_defs_free(own);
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
    scene->sky_texture = sky_texture(assets, map->name.text);
    for (uint32_t i = 0; i < map->side_count; i++) {
        scene->sides[i].upper = texture_number(assets, map->sides[i].upper);
        scene->sides[i].middle = texture_number(assets, map->sides[i].middle);
        scene->sides[i].lower = texture_number(assets, map->sides[i].lower);
    }
    if (!set_flats(scene, assets))
        status = ndl_out_of_memory(err);
    if (!status && assets)
        status = add_things(scene, assets, chosen.defs, err);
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
    return (ndl_view){at->x, at->y, ndl_eye_level(scene, at->x, at->y), facing_of(at), true};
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
