// Monsters that no player can ever kill: those in a closet that they cannot leave, or never try to.
#include "reach/explorer.h"

// A closet is a set of areas that openings join, none of which a player can see into.
typedef struct closet {
    bool is_deadly;         // A crusher, a blast or a telefrag may kill there.
    bool has_teleporter[2]; // That a monster can cross: one that walks, and one that flies.
    bool has_conveyor;
} closet;

// How a player's noise gets to a sector. A second linedef that blocks sound stops it.
enum { UNHEARD, PAST_ONE_BLOCK, HEARD };

// `stack` has room for each sector twice. Vanilla: P_RecursiveSound
static void spread_noise(const ndl_explorer *e, uint8_t *heard, uint32_t *stack)
{
    const ndl_groups *faces = &e->survey->sector_faces;
    uint32_t count = 0;
    for (uint32_t i = 0; i < e->map->sector_count; i++)
        if (e->heights.sectors[i].reached)
            heard[stack[count++] = i] = HEARD;
    while (count) {
        uint32_t sector = stack[--count];
        for (uint32_t i = faces->starts[sector]; i < faces->starts[sector + 1]; i++) {
            uint32_t face = faces->items[i], next = ndl_face_neighbour(e->map, face);
            int loudness =
                heard[sector] - !!(e->map->lines[face / 2].flags & NDL_LINE_BLOCKS_SOUND);
            if (next != NDL_NONE && loudness > heard[next] &&
                ndl_face_opens(e->map, e->heights.sectors, face))
                heard[stack[count++] = next] = (uint8_t)loudness;
        }
    }
}

static bool teleports_monsters(const ndl_explorer *e, uint32_t face, bool flies)
{
    uint32_t number = e->line_triggers[face / 2];
    const ndl_line_meaning *line = number == NDL_NONE ? NULL : &e->triggers[number].meaning;
    if (!line || line->users == NDL_PLAYERS_ONLY)
        return false;
    if (line->trigger == NDL_TRIGGER_WALK &&
        (!ndl_face_opens(e->map, e->heights.sectors, face) ||
         ndl_flags_block(flies ? NDL_DIALECT_DOOM : e->walkers->dialect,
                         e->map->lines[face / 2].flags, false)))
        return false;
    uint64_t tag = ndl_tag_key(line->tag);
    if (line->role == NDL_ROLE_LINE_TELEPORT)
        return ndl_keyed_find(e->survey->line_tags, tag).count > 1;
    return line->role == NDL_ROLE_TELEPORT &&
           ndl_keyed_find((ndl_keyed_run){e->destinations, e->destination_count}, tag).count;
}

static void describe_closets(const ndl_explorer *e, uint32_t *sets, closet *closets)
{
    const ndl_survey *survey = e->survey;
    for (uint32_t face = 0; face < 2 * e->map->line_count; face++) {
        uint32_t area = survey->face_areas[face], sector = ndl_face_sector(e->map, face);
        if (area == NDL_NONE || sector == NDL_NONE || e->reach->exposed[area])
            continue;
        closet *c = &closets[ndl_set_of(sets, area)];
        const ndl_sector_reach *s = &e->heights.sectors[sector];
        c->is_deadly |=
            s->ceiling.low < s->poses[0].ceiling || s->floor.high > s->poses[0].floor ||
            survey->areas[area].mixed ||
            ndl_sector_meaning_of(e->dialect, e->map->sectors[sector].special).kills_monsters;
        for (int flies = 0; flies < 2; flies++)
            c->has_teleporter[flies] |= teleports_monsters(e, face, flies);
        c->has_conveyor |= e->carried[sector];
    }
    for (uint32_t i = 0; i < e->map->thing_count; i++) {
        const ndl_thing_meaning *thing = &e->meanings[i];
        bool kills = thing->role == NDL_IS_DESTINATION ||
                     (thing->powers & NDL_POWER_EXPLODE && thing->type != NDL_THING_ARCH_VILE) ||
                     thing->role == NDL_IS_BOSS_SPOT;
        if (kills && survey->thing_areas[i] != NDL_NONE)
            closets[ndl_set_of(sets, survey->thing_areas[i])].is_deadly = true;
    }
}

// Friends do not count as kills.
static bool is_friend(const ndl_explorer *e, uint32_t thing)
{
    return e->meanings[thing].flags & NDL_FLAG_FRIEND ||
           ndl_thing_is_friend(e->profile, &e->map->things[thing]);
}

void ndl_explorer_find_fates(const ndl_explorer *e, ndl_arena *scratch, ndl_monster_fate *fates)
{
    const ndl_survey *survey = e->survey;
    uint32_t *sets = NDL_NEW(scratch, uint32_t, survey->area_count);
    closet *closets = NDL_NEW(scratch, closet, survey->area_count);
    uint8_t *heard = NDL_NEW(scratch, uint8_t, e->map->sector_count);
    uint32_t *stack = NDL_NEW(scratch, uint32_t, 2 * (size_t)e->map->sector_count);
    if (scratch->failed || e->has_massacre)
        return;
    for (uint32_t i = 0; i < survey->area_count; i++)
        sets[i] = i;
    for (uint32_t face = 0; face < 2 * e->map->line_count; face += 2)
        if (survey->face_areas[face] != NDL_NONE && !e->reach->exposed[survey->face_areas[face]] &&
            ndl_face_opens(e->map, e->heights.sectors, face))
            ndl_merge_sets(sets, survey->face_areas[face], survey->face_areas[face + 1]);
    describe_closets(e, sets, closets);
    spread_noise(e, heard, stack);
    for (uint32_t i = 0; i < e->map->thing_count; i++) {
        uint32_t area = survey->thing_areas[i];
        if (!(e->meanings[i].flags & NDL_FLAG_COUNTS_AS_KILL) || is_friend(e, i) ||
            area == NDL_NONE || e->reach->exposed[area])
            continue;
        const closet *c = &closets[ndl_set_of(sets, area)];
        uint32_t sector = ndl_sector_of_thing(survey, e->tree, i);
        // A patched thing may die, or set out, of its own accord.
        if (c->is_deadly || sector == NDL_NONE || !e->meanings[i].waits)
            continue;
        bool wakes = heard[sector] && !(e->map->things[i].flags & NDL_SPAWN_AMBUSH);
        fates[i] = !c->has_teleporter[!!(e->meanings[i].flags & NDL_FLAG_FLOATS)] ? NDL_SEALED_IN
                   : wakes || c->has_conveyor                                     ? NDL_MAY_DIE
                                                                                  : NDL_NEVER_WAKES;
    }
}
