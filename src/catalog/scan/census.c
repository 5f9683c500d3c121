#include "catalog/scan/census.h"

#include "map/target.h"

static ndl_census_row count_type(const ndl_map *map, ndl_keyed_run things)
{
    static const uint32_t skills[NDL_SKILL_GROUPS] = {NDL_SPAWN_EASY, NDL_SPAWN_MEDIUM,
                                                      NDL_SPAWN_HARD};
    ndl_census_row row = {.type = map->things[things.at->index].type};
    for (uint32_t i = 0; i < things.count; i++) {
        uint32_t flags = map->things[things.at[i].index].flags;
        for (int s = 0; s < NDL_SKILL_GROUPS; s++)
            row.counts[s] += flags & skills[s] && !(flags & NDL_SPAWN_NOT_SINGLE);
    }
    return row;
}

ndl_census ndl_take_census(ndl_arena *arena, const ndl_map *map, ndl_target target)
{
    ndl_dialect dialect = ndl_dialect_of(target, map);
    ndl_dialect of_things = dialect == NDL_DIALECT_ZDOOM ? NDL_DIALECT_BOOM : dialect;
    ndl_keyed *by_type = NDL_NEW(arena, ndl_keyed, map->thing_count);
    ndl_census_row *rows = NDL_NEW(arena, ndl_census_row, map->thing_count);
    ndl_census census = {.knows_monsters = dialect != NDL_DIALECT_STRIFE,
                         .knows_items = ndl_dialect_is_played(of_things),
                         .rows = rows};
    if (!by_type || !rows)
        return census;
    for (uint32_t i = 0; i < map->sector_count; i++)
        census.secrets += ndl_sector_meaning_of(dialect, map->sectors[i].special).secret;
    for (uint32_t i = 0; i < map->thing_count; i++)
        by_type[i] = (ndl_keyed){(uint32_t)map->things[i].type, i};
    ndl_sort_keyed(by_type, map->thing_count);

    ndl_keyed_run all = {by_type, map->thing_count}, same;
    for (uint32_t i = 0; i < all.count; i += same.count) {
        same = ndl_keyed_find(all, by_type[i].key);
        ndl_census_row row = count_type(map, same);
        ndl_thing_meaning meaning = ndl_thing_meaning_of(of_things, NULL, row.type);
        row.is_monster = meaning.role == NDL_IS_MONSTER || meaning.flags & NDL_FLAG_COUNTS_AS_KILL;
        row.name = meaning.type != NDL_THING_NONE && census.knows_items
                       ? ndl_game_of_dialect(of_things)->things[meaning.type].name
                       : NULL;
        if (!row.is_monster && !(meaning.flags & NDL_FLAG_SPECIAL))
            continue;
        for (int s = 0; s < NDL_SKILL_GROUPS; s++)
            (row.is_monster ? census.monsters : census.items)[s] += row.counts[s];
        if (row.counts[0] || row.counts[1] || row.counts[2])
            rows[census.row_count++] = row;
    }
    return census;
}
