// Specials, tags, and finishing the map.
#include "check/rule_cases.h"
#include "support/random_map.h"

CASE(unknown_line_special)
{
    trial_special(t, WEST_WALL, broken ? 85 : SCROLL, 0);
}

CASE(one_sided_door)
{
    trial_special(t, broken ? WEST_WALL : OPENING, MANUAL_DOOR, 0);
}

CASE(missing_tag)
{
    trial_sector(t, EAST)->tag = 1;
    trial_special(t, WEST_WALL, LOWER_FLOOR, !broken);
}

CASE(unmatched_tag)
{
    trial_sector(t, EAST)->tag = 1;
    trial_special(t, WEST_WALL, LOWER_FLOOR, 1 + broken);
}

CASE(boss_tag)
{
    enum { MANCUBUS = 67 };
    t->s.map.name = ndl_name_of(broken ? "MAP08" : "MAP07");
    trial_sector(t, EAST)->tag = 666;
    trial_thing(t, 400, 128, MANCUBUS);
}

CASE(teleport_destination)
{
    trial_sector(t, EAST)->tag = 1;
    trial_special(t, OPENING, TELEPORT, 1);
    trial_thing(t, broken ? 200 : 400, 128, DESTINATION);
}

CASE(teleport_backwards)
{
    trial_sector(t, EAST)->tag = 1;
    trial_thing(t, 400, 128, DESTINATION);
    trial_island(t, (point){128, 128}, 64, 0, 128, WEST);
    for (uint32_t line = 7; line < 11; line++) {
        trial_special(t, (int)line, TELEPORT, 1);
        if (broken)
            flip_line(&t->s.map, line);
    }
}

CASE(bad_donut)
{
    enum { DONUT = 9 };
    int ring = broken ? WEST : sketch_sector(&t->s, -8, 128);
    if (!broken)
        sketch_box(&t->s, (point){100, 100}, (point){200, 200}, ring, WEST);
    trial_sector(t, trial_island(t, (point){130, 130}, 32, 64, 128, ring))->tag = 1;
    trial_special(t, WEST_WALL, DONUT, 1);
}

CASE(no_exit)
{
    trial_line(t, EXIT_WALL)->special = broken ? 0 : EXIT_SWITCH;
}

CASE(exit_unreachable)
{
    trial_sector(t, EAST)->floor = UNITS(24 + broken);
}

static void lock_east_room(trial *t)
{
    trial_sector(t, EAST)->ceiling = trial_sector(t, EAST)->floor;
    trial_special(t, OPENING, BLUE_DOOR, 0);
}

CASE(missing_key)
{
    lock_east_room(t);
    trial_thing(t, 100, 200, BLUE_KEY)->flags &= broken ? ~(uint32_t)NDL_SPAWN_HARD : ~0U;
}

CASE(key_unreachable)
{
    lock_east_room(t);
    trial_thing(t, broken ? 400 : 100, 128, BLUE_KEY);
}

CASE(secret_unreachable)
{
    enum { SECRET = 9 };
    trial_sector(t, trial_island(t, (point){100, 180}, 48, 0, 56 - broken, WEST))->special = SECRET;
}

const rule_case special_cases[] = {
    {"unknown-line-special", unknown_line_special, ON(LINEDEF, WEST_WALL)},
    {"one-sided-door", one_sided_door, ON(LINEDEF, WEST_WALL)},
    {"missing-tag", missing_tag, ON(LINEDEF, WEST_WALL)},
    {"unmatched-tag", unmatched_tag, ON(LINEDEF, WEST_WALL)},
    {"unused-tag", unmatched_tag, ON(SECTOR, EAST)},
    {"boss-tag", boss_tag, ON(SECTOR, EAST)},
    {"teleport-destination", teleport_destination, ON(LINEDEF, OPENING)},
    {"teleport-backwards", teleport_backwards, ON(LINEDEF, 7)},
    {"bad-donut", bad_donut, ON(SECTOR, 2)},
    {"no-exit", no_exit, ON_MAP},
    {"exit-unreachable", exit_unreachable, ON(LINEDEF, EXIT_WALL)},
    {"missing-key", missing_key, ON(LINEDEF, OPENING)},
    {"key-unreachable", key_unreachable, ON(THING, 1)},
    {"secret-unreachable", secret_unreachable, ON(SECTOR, 2)},
    {0},
};
