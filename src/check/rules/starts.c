// Rules on where players start.
#include <stdio.h>
#include <stdlib.h>

#include "check/inspection.h"

#define FAMILY "Starts"

enum {
    LEAST_DEATHMATCH_STARTS = 4,
    MOST_HEXEN_DEATHMATCH_STARTS = 16,
    HEXEN_ENTRY_POINTS = 8,
    LEAST_ANGLE = -44,
    MOST_ANGLE = 404,
};

// Deathmatch starts have the number 0.
static uint32_t count_starts(const ndl_inspection *in, int32_t player)
{
    ndl_thing_role role = player ? NDL_IS_PLAYER_START : NDL_IS_DEATHMATCH_START;
    uint32_t count = 0;
    for (uint32_t i = 0; i < in->map->thing_count; i++)
        count += in->things[i].role == role && in->things[i].number == player;
    return count;
}

static void no_player_start(ndl_inspection *in)
{
    if (count_starts(in, 1))
        return;
    bool is_arena = count_starts(in, 0) >= LEAST_DEATHMATCH_STARTS;
    ndl_flag_as(in, ndl_warning_if(is_arena), "there is no start for player 1%s",
                is_arena ? ", so the map is for deathmatch only" : "");
}

static void coop_starts(ndl_inspection *in)
{
    char missing[sizeof "2, 3, 4"] = "";
    for (int32_t player = 2, used = 0; player <= NDL_MAX_PLAYERS; player++)
        if (!count_starts(in, player))
            used += snprintf(missing + used, sizeof missing - (size_t)used, "%s%d",
                             used ? ", " : "", player);
    if (missing[0])
        ndl_flag_as(in, ndl_note_if(!in->options->multiplayer), "there is no start for player%s %s",
                    missing[1] ? "s" : "", missing);
}

static void deathmatch_starts(ndl_inspection *in)
{
    uint32_t count = count_starts(in, 0);
    uint32_t most = in->target == NDL_TARGET_HEXEN ? MOST_HEXEN_DEATHMATCH_STARTS
                                                   : ndl_original_tables()->deathmatch_starts;
    if (count < LEAST_DEATHMATCH_STARTS)
        ndl_flag_as(in, ndl_note_if(!in->options->multiplayer),
                    "deathmatch needs %d starts, and the map has %u", LEAST_DEATHMATCH_STARTS,
                    count);
    else if (count > most && ndl_is_original(in))
        ndl_flag_as(in, NDL_SEVERITY_NOTE,
                    "the map has %u deathmatch starts; only the first %u are used", count, most);
}

static void deathmatch_angle(ndl_inspection *in, uint32_t index)
{
    int32_t angle = in->map->things[index].angle;
    if (in->things[index].role == NDL_IS_DEATHMATCH_START &&
        (angle < LEAST_ANGLE || angle > MOST_ANGLE))
        ndl_flag_as(in, ndl_warning_if(!in->options->multiplayer),
                    "is a deathmatch start with the angle %d", angle);
}

// As a deathmatch begins, each start is tried with a body that belongs to no player and stands at
// height 0. Heretic: G_CheckSpot
static void check_for_item(ndl_inspection *in, uint32_t index)
{
    enum { LOWEST_REACH = -32 };
    const ndl_thing_meaning *start = &in->things[index];
    const ndl_thing *at = &in->map->things[index];
    for (uint32_t i = 0; i < in->map->thing_count; i++) {
        const ndl_thing *item = &in->map->things[i];
        const ndl_thing_meaning *meaning = &in->things[i];
        int64_t reach = ndl_from_units(start->radius + meaning->radius);
        if ((meaning->flags & (NDL_FLAG_SPECIAL | NDL_FLAG_NOT_IN_DEATHMATCH)) !=
                NDL_FLAG_SPECIAL ||
            llabs((int64_t)item->x - at->x) >= reach || llabs((int64_t)item->y - at->y) >= reach ||
            !ndl_skills_of_thing(in->dialect, item, NDL_SPAWN_FOR_DEATHMATCH))
            continue;
        uint32_t sector = ndl_thing_sector(in, i);
        int32_t floor =
            sector == NDL_NONE ? INT32_MAX : ndl_to_units(in->map->sectors[sector].floor);
        if (floor >= LOWEST_REACH && floor <= start->height) {
            ndl_flag_on(in,
                        ndl_at_most(ndl_note_if(!in->options->multiplayer),
                                    ndl_on(NDL_OBJECT_THING, index)),
                        "is a deathmatch start that touches the item %u (type %d) at height %d", i,
                        item->type, floor);
            return;
        }
    }
}

static void deathmatch_items(ndl_inspection *in)
{
    uint32_t left = count_starts(in, 0) < LEAST_DEATHMATCH_STARTS
                        ? 0
                        : ndl_original_tables()->deathmatch_starts;
    for (uint32_t i = 0; i < in->map->thing_count && left; i++) {
        if (in->things[i].role == NDL_IS_DEATHMATCH_START) {
            check_for_item(in, i);
            left--;
        }
    }
}

// With arguments, the first says which entrance of the map a start is for.
static void voodoo_dolls(ndl_inspection *in)
{
    bool later[NDL_MAX_PLAYERS + 1] = {0};
    for (uint32_t i = in->map->thing_count; i-- > 0;) {
        int32_t player = in->things[i].number;
        if (in->things[i].role != NDL_IS_PLAYER_START || player > NDL_MAX_PLAYERS ||
            in->map->things[i].args[0])
            continue;
        if (later[player])
            ndl_flag_on(in, ndl_on(NDL_OBJECT_THING, i),
                        "is a start for player %d, but not the last", player);
        later[player] = true;
    }
}

static void entry_point(ndl_inspection *in, uint32_t index)
{
    int32_t entry = in->map->things[index].args[0];
    if (in->things[index].role == NDL_IS_PLAYER_START && entry >= HEXEN_ENTRY_POINTS)
        ndl_flag(in, "is a start for entry point %d; the last is %d", entry,
                 HEXEN_ENTRY_POINTS - 1);
}

const ndl_rule_row ndl_start_rules[] = {
    {RULE("no-player-start", ERROR, ALL_TARGETS, "The map has no start for player 1.",
          "The game crashes, or refuses the map.", "Add a thing of type 1."),
     ONCE(no_player_start)},
    {RULE("coop-starts", ERROR, ALL_TARGETS,
          "A start for player 2, 3 or 4 is missing. A note, unless multiplayer is asked for.",
          "A co-operative game with that player crashes.", "Add things of types 2 to 4."),
     ONCE(coop_starts)},
    {RULE("deathmatch-starts", ERROR, ALL_TARGETS,
          "There are too few or too many deathmatch starts. A note, unless multiplayer is asked "
          "for.",
          "With under 4, deathmatch stops; those past 10, or 16 in Hexen, are ignored.",
          "Have 4 to 10 things of type 11."),
     ONCE(deathmatch_starts)},
    {RULE("deathmatch-angle", ERROR, ORIGINALS,
          "A deathmatch start's angle is not from -44 to 404.",
          "The game reads outside its tables when a player spawns there.",
          "Give it an angle from 0 to 359."),
     EACH(THING, deathmatch_angle)},
    {RULE("deathmatch-item", ERROR, FOR(HERETIC),
          "A deathmatch start touches an item on a floor from -32 to 56. A note, unless "
          "multiplayer is asked for.",
          "The game crashes if a player begins the match there.", "Move them 36 units apart."),
     ONCE(deathmatch_items)},
    {RULE("voodoo-doll", NOTE, ALL_TARGETS, "A player has more than one start.",
          "The earlier ones are dolls: whatever hurts them hurts the player.",
          "If that is not meant, delete it."),
     ONCE(voodoo_dolls)},
    {RULE("entry-point", ERROR, FOR(HEXEN), "A start's first argument is over 7.",
          "It overwrites memory as the map loads.", "Number the entry points from 0 to 7."),
     EACH(THING, entry_point)},
    END_OF_RULES,
};
