// Rules on how many things, ids and bytes of a saved game the original games have room for.
#include "check/inspection.h"
#include "sim/core/geometry.h"

#define FAMILY "Limits on counts"

enum {
    MOST_LOST_SOULS = 20,
    MOST_SPOTS_COMPARED = 8,
    MOST_THING_IDS = 200,
    MOST_LINE_IDS = 64,
};

// The most that are in a single-player game together, on any one of `skills`.
static uint32_t count_things(const ndl_inspection *in, int32_t first, int32_t last, uint32_t skills)
{
    uint32_t most = 0;
    for (uint32_t skill = NDL_SPAWN_EASY; skill <= NDL_SPAWN_HARD; skill *= 2) {
        uint32_t count = 0;
        for (const ndl_thing *t = in->map->things; t < in->map->things + in->map->thing_count; t++)
            count += t->type >= first && t->type <= last &&
                     skill & skills &
                         (in->options->multiplayer
                              ? ndl_skills_in_any_mode(in->dialect, t)
                              : ndl_skills_of_thing(in->dialect, t, NDL_SPAWN_FOR_SINGLE));
        most = NDL_MAX(most, count);
    }
    return most;
}

static uint32_t count_type(const ndl_inspection *in, ndl_thing_type type, uint32_t skills)
{
    int32_t number = in->defs->things[type].map_number;
    return in->foreign_actors ? 0 : count_things(in, number, number, skills);
}

// A patch may give the shooter's code pointer to any thing, or take it away.
static uint32_t count_shooters(const ndl_inspection *in, uint32_t skill)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < in->map->thing_count && !in->foreign_actors; i++)
        count += in->things[i].powers & NDL_POWER_SHOOT_CUBES && ndl_single_skills(in, i) & skill;
    return count;
}

static void boss_targets(ndl_inspection *in)
{
    uint32_t lacking = 0, most = 0;
    for (uint32_t skill = NDL_SPAWN_EASY; skill <= NDL_SPAWN_HARD; skill *= 2) {
        if (!count_shooters(in, skill))
            continue;
        uint32_t count = count_type(in, NDL_THING_BOSS_TARGET, skill);
        lacking |= count ? 0 : skill;
        most = NDL_MAX(most, count);
    }
    if (lacking)
        ndl_flag(in, "the boss shooter has no target %s", ndl_skills_text(lacking));
    else if (most > ndl_original_tables()->boss_targets && ndl_is_original(in))
        ndl_flag(in, "there are %u boss targets; the limit is %u", most,
                 ndl_original_tables()->boss_targets);
}

static void lost_soul_limit(ndl_inspection *in)
{
    uint32_t skills = 0;
    for (uint32_t skill = NDL_SPAWN_EASY; skill <= NDL_SPAWN_HARD; skill *= 2)
        if (count_type(in, NDL_THING_PAIN_ELEMENTAL, skill) &&
            count_type(in, NDL_THING_LOST_SOUL, skill) > MOST_LOST_SOULS)
            skills |= skill;
    if (skills)
        ndl_flag(in, "pain elementals share the map with over %d lost souls %s", MOST_LOST_SOULS,
                 ndl_skills_text(skills));
}

static uint32_t count_role(const ndl_inspection *in, ndl_thing_role role)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < in->map->thing_count; i++)
        count += in->things[i].role == role;
    return count;
}

// Heretic takes these from the map whatever their flags, but for the maces.
static void heretic_spots(ndl_inspection *in)
{
    const ndl_game_def *game = ndl_game_of_dialect(in->dialect);
    const struct {
        uint32_t count;
        const char *what;
    } tables[] = {{count_role(in, NDL_IS_BOSS_SPOT), "boss teleport spots"},
                  {count_type(in, game->lone_weapon, NDL_ANY_SKILL), "mace spots"},
                  {count_role(in, NDL_IS_AMBIENCE), "ambient sounds"}};
    for (size_t t = 0; t < NDL_COUNT(tables) && game->most_spots; t++)
        if (tables[t].count > game->most_spots)
            ndl_flag(in, "there are %u %s; the limit is %u", tables[t].count, tables[t].what,
                     game->most_spots);
}

// He looks for one that is 128 units away until he finds it. Heretic: P_DSparilTeleport
static void boss_spot_hang(ndl_inspection *in)
{
    enum { NEAREST = 128 * NDL_UNIT };
    const ndl_thing *things = in->map->things;
    uint32_t spots[MOST_SPOTS_COMPARED], count = 0;
    bool has_sorcerer = false;
    for (uint32_t i = 0; i < in->map->thing_count; i++) {
        has_sorcerer |= in->things[i].powers & NDL_POWER_MASSACRE && ndl_thing_skills(in, i);
        if (in->things[i].role == NDL_IS_BOSS_SPOT && count < NDL_COUNT(spots))
            spots[count++] = i;
    }
    for (uint32_t i = 0; i < count && has_sorcerer; i++) {
        uint32_t near = 0;
        for (uint32_t k = 0; k < count; k++)
            near += ndl_rough_length(ndl_sub(things[spots[i]].x, things[spots[k]].x),
                                     ndl_sub(things[spots[i]].y, things[spots[k]].y)) < NEAREST;
        if (near == count) {
            ndl_flag_on(in, ndl_on(NDL_OBJECT_THING, spots[i]),
                        "is a boss teleport spot, and no other is 128 units from it");
            return;
        }
    }
}

static void hexen_ids(ndl_inspection *in)
{
    enum { SET_LINE_ID = 121 };
    uint32_t things = 0, lines = 0;
    for (uint32_t skill = NDL_SPAWN_EASY; skill <= NDL_SPAWN_HARD; skill *= 2) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < in->survey.thing_ids.count; i++)
            count += (ndl_single_skills(in, in->survey.thing_ids.at[i].index) & skill) != 0;
        things = NDL_MAX(things, count);
    }
    for (uint32_t i = 0; i < in->map->line_count; i++)
        lines += in->map->lines[i].special == SET_LINE_ID && in->map->lines[i].args[0];
    if (things > MOST_THING_IDS)
        ndl_flag(in, "%u things have an id; the limit is %d", things, MOST_THING_IDS);
    if (lines > MOST_LINE_IDS)
        ndl_flag(in, "%u linedefs have an id; the limit is %d", lines, MOST_LINE_IDS);
}

// ---- Saved games ----

// The bytes that each part takes. Things, lights and doors come on top as the map is played.
typedef struct save_layout {
    uint32_t most, fixed, sector, line, side, thing, light;
} save_layout;

static void savegame_size(ndl_inspection *in)
{
    static const save_layout doom = {180224, 335, 14, 6, 10, 156, 32};
    static const save_layout others[NDL_TARGET_COUNT] = {
        [NDL_TARGET_HERETIC] = {196608, 335, 14, 6, 10, 167, 29},
        [NDL_TARGET_STRIFE] = {180224, 335, 10, 4, 6, 156, 32}};
    static const ndl_number_range lights[] = {{1, 4}, {8, 8}, {12, 13}};
    const save_layout *layout = others[in->target].most ? &others[in->target] : &doom;
    const ndl_map *map = in->map;
    uint64_t base = layout->fixed + (uint64_t)map->sector_count * layout->sector +
                    (uint64_t)map->line_count * layout->line +
                    (uint64_t)in->survey.sector_faces.starts[map->sector_count] * layout->side;
    for (uint32_t i = 0; i < map->sector_count; i++)
        base += NDL_IN_RANGES(lights, map->sectors[i].special) ? layout->light : 0;
    uint64_t largest = 0;
    uint32_t skills = 0;
    for (uint32_t skill = NDL_SPAWN_EASY; skill <= NDL_SPAWN_HARD; skill *= 2) {
        uint64_t size = base;
        for (uint32_t i = 0; i < map->thing_count; i++) {
            const ndl_thing_meaning *thing = &in->things[i];
            bool is_start =
                thing->role == NDL_IS_PLAYER_START || thing->role == NDL_IS_DEATHMATCH_START;
            bool spawns = is_start ? thing->number == 1
                                   : map->things[i].type > 0 && !thing->is_spot &&
                                         ndl_single_skills(in, i) & skill;
            size += spawns ? layout->thing : 0;
        }
        skills |= size > layout->most ? skill : 0;
        largest = NDL_MAX(largest, size);
    }
    if (skills)
        ndl_flag(in,
                 "a game saved at the start is too large %s: up to %llu bytes, and the limit is %u",
                 ndl_skills_text(skills), (unsigned long long)largest, layout->most);
}

const ndl_rule_row ndl_count_limit_rules[] = {
    {RULE("boss-targets", ERROR, DOOMS, "A boss shooter has no target, or over 32.",
          "The game crashes at the first shot, or overwrites memory.",
          "Have 1 to 32 things of type 87."),
     ONCE(boss_targets)},
    {RULE("lost-soul-limit", NOTE, FOR(VANILLA) | FOR(LIMIT_REMOVING),
          "Pain elementals are on a map with over 20 lost souls.",
          "They spit nothing until enough of those are dead.", "Use fewer lost souls."),
     ONCE(lost_soul_limit)},
    {RULE("savegame-size", WARNING, ORIGINALS & ~FOR(HEXEN),
          "A saved game would pass 180,224 bytes, or 196,608 in Heretic.",
          "The game stops with \"Savegame buffer overrun\" when a player saves.",
          "Use fewer things and linedefs, or tell players not to save."),
     ONCE(savegame_size)},
    {RULE("heretic-spots", ERROR, FOR(HERETIC),
          "There are over 8 boss teleport spots, mace spots or ambient sounds.",
          "The game stops as it loads the map.", "Remove some."),
     ONCE(heretic_spots)},
    {RULE("boss-spot-hang", WARNING, FOR(HERETIC),
          "D'Sparil's teleport spots are all within 128 units of one of them.",
          "The game freezes when he tries to teleport from there.",
          "Have spots that are over 256 units apart, or none."),
     ONCE(boss_spot_hang)},
    {RULE("id-limit", ERROR, FOR(HEXEN), "Over 200 things, or 64 linedefs, have an id.",
          "The game stops as it loads the map.", "Clear the ids that nothing uses."),
     ONCE(hexen_ids)},
    END_OF_RULES,
};
