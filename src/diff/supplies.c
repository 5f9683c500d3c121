// What a map holds in all: its monsters, health and ammunition, and its textures and flats.
#include <stdlib.h>
#include <string.h>

#include "diff/comparison.h"
#include "nodeline/profile.h"

// The game knows an item by its sprite, whatever a patch does to its thing.
typedef struct gift {
    const char *sprite;
    int32_t health, armor;
    ndl_ammo ammo;
    int32_t clips;
} gift;

// clang-format off
static const gift gifts[] = {
    {"BON1", .health = 1}, {"STIM", .health = 10}, {"MEDI", .health = 25}, {"SOUL", .health = 100},
    {"PSTR", .health = 100}, {"MEGA", .health = 200, .armor = 200}, {"BON2", .armor = 1},
    {"ARM1", .armor = 100}, {"ARM2", .armor = 200},
    {"CLIP", 0, 0, NDL_AMMO_BULLETS, 1}, {"AMMO", 0, 0, NDL_AMMO_BULLETS, 5},
    {"MGUN", 0, 0, NDL_AMMO_BULLETS, 2}, {"SHEL", 0, 0, NDL_AMMO_SHELLS, 1},
    {"SBOX", 0, 0, NDL_AMMO_SHELLS, 5}, {"SHOT", 0, 0, NDL_AMMO_SHELLS, 2},
    {"SGN2", 0, 0, NDL_AMMO_SHELLS, 2}, {"CELL", 0, 0, NDL_AMMO_CELLS, 1},
    {"CELP", 0, 0, NDL_AMMO_CELLS, 5}, {"PLAS", 0, 0, NDL_AMMO_CELLS, 2},
    {"BFUG", 0, 0, NDL_AMMO_CELLS, 2}, {"ROCK", 0, 0, NDL_AMMO_ROCKETS, 1},
    {"BROK", 0, 0, NDL_AMMO_ROCKETS, 5}, {"LAUN", 0, 0, NDL_AMMO_ROCKETS, 2},
    {"BPAK", 0, 0, NDL_AMMO_COUNT, 1}, // A clip of each.
};
// clang-format on

static void weigh_thing(const ndl_defs *defs, ndl_thing_type type,
                        int64_t amounts[NDL_SUPPLY_COUNT])
{
    const ndl_thing_def *def = &defs->things[type];
    if (def->flags & NDL_FLAG_COUNTS_AS_KILL || type == NDL_THING_LOST_SOUL) {
        amounts[NDL_SUPPLY_MONSTERS] = 1;
        amounts[NDL_SUPPLY_MONSTER_HEALTH] = def->health;
    }
    const char *sprite = defs->sprites[defs->frames[def->spawn_frame].sprite].text;
    for (const gift *g = gifts; g < gifts + NDL_COUNT(gifts) && def->flags & NDL_FLAG_SPECIAL;
         g++) {
        if (strcmp(g->sprite, sprite) != 0)
            continue;
        amounts[NDL_SUPPLY_HEALTH] = g->health;
        amounts[NDL_SUPPLY_ARMOR] = g->armor;
        for (ndl_ammo ammo = 0; ammo < NDL_AMMO_COUNT; ammo++)
            if (g->ammo == ammo || g->ammo == NDL_AMMO_COUNT)
                amounts[NDL_SUPPLY_BULLETS + ammo] = (int64_t)g->clips * defs->ammo[ammo].per_clip;
    }
}

void ndl_count_supplies(const ndl_defs *defs, ndl_map_version *version)
{
    const ndl_map *map = version->map;
    version->has_supplies = true;
    for (const ndl_thing *thing = map->things; thing < map->things + map->thing_count; thing++) {
        int64_t amounts[NDL_SUPPLY_COUNT] = {0};
        ndl_thing_type type = ndl_defs_find_thing(defs, thing->type);
        if (type)
            weigh_thing(defs, type, amounts);
        for (int skill = 0; skill < NDL_SUPPLY_SKILLS; skill++)
            for (int s = 0; s < NDL_SUPPLY_COUNT &&
                            ndl_thing_appears(NULL, thing, skill + 2, NDL_SPAWN_FOR_SINGLE);
                 s++)
                version->supplies[s][skill] += amounts[s];
    }
}

static int by_surface(const void *first, const void *second)
{
    const ndl_surface_edit *a = first, *b = second;
    return a->is_flat != b->is_flat ? a->is_flat - b->is_flat : strcmp(a->name, b->name);
}

static size_t list_surfaces(const ndl_map *map, ndl_edit edit, ndl_surface_edit *out)
{
    size_t count = 0;
    for (uint32_t i = 0; i < 2 * map->line_count; i++) {
        uint32_t number = map->lines[i / 2].side[i % 2];
        if (number == NDL_NONE)
            continue;
        const ndl_side *side = &map->sides[number];
        const char *const names[] = {side->upper, side->middle, side->lower};
        for (size_t k = 0; k < NDL_COUNT(names); k++)
            if (*names[k] && *names[k] != '-')
                out[count++] = (ndl_surface_edit){edit, false, names[k]};
    }
    for (uint32_t i = 0; i < map->sector_count; i++) {
        out[count++] = (ndl_surface_edit){edit, true, map->sectors[i].floor_flat};
        out[count++] = (ndl_surface_edit){edit, true, map->sectors[i].ceiling_flat};
    }
    return count;
}

void ndl_compare_surfaces(ndl_arena *arena, ndl_map_diff *diff)
{
    const ndl_map *before = diff->versions[NDL_BEFORE].map, *after = diff->versions[NDL_AFTER].map;
    size_t most = 6 * ((size_t)before->line_count + after->line_count) +
                  2 * ((size_t)before->sector_count + after->sector_count);
    ndl_surface_edit *all = NDL_NEW(arena, ndl_surface_edit, most);
    if (!all)
        return;
    size_t count = list_surfaces(before, NDL_EDIT_REMOVED, all);
    count += list_surfaces(after, NDL_EDIT_ADDED, all + count);
    qsort(all, count, sizeof *all, by_surface);
    for (size_t i = 0, end = 0; i < count; i = end) {
        bool is_in_both = false;
        for (; end < count && !by_surface(&all[i], &all[end]); end++)
            is_in_both |= all[end].edit != all[i].edit;
        if (!is_in_both)
            all[diff->surface_count++] = all[i];
    }
    diff->surfaces = all;
}
