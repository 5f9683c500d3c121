// The original's limits, in play and in drawing.
#include "check/rule_cases.h"
#include "nodeline/limits.h"

// Short linedefs that stand free in the west room, two units apart.
static void add_specials(trial *t, int count, int special, int tag)
{
    for (int i = 0; i < count; i++) {
        int line =
            sketch_line(&t->s, (point){100 + 2 * i, 200}, (point){100 + 2 * i, 210}, WEST, WEST);
        trial_special(t, line, special, tag);
    }
}

static void add_things(trial *t, int count, int type)
{
    for (int i = 0; i < count; i++)
        trial_thing(t, 300 + i % 16 * 12, 40 + i / 16 % 16 * 12, type);
}

static void add_tagged_closets(trial *t, int count, int special)
{
    for (int i = 0; i < count; i++)
        trial_sector(t, trial_closet(t, i))->tag = 1;
    trial_special(t, WEST_WALL, special, 1);
}

CASE(scroller_limit)
{
    add_specials(t, 64 + broken, SCROLL, 0);
}

CASE(lift_limit)
{
    add_tagged_closets(t, 30 + broken, LIFT);
}

CASE(ceiling_limit)
{
    enum { CRUSHER = 49 };
    add_tagged_closets(t, 30 + broken, CRUSHER);
}

CASE(button_limit)
{
    enum { GUN_DOOR = 46 };
    add_specials(t, 16 + broken, GUN_DOOR, 1);
    for (uint32_t i = 8; i < t->s.map.side_count; i++)
        trial_side(t, (int)i)->middle = "SW1BRCOM";
}

CASE(spechit_limit)
{
    add_specials(t, 8 + broken, TELEPORT, 1);
}

// The opening and the east wall make two more.
CASE(intercept_limit)
{
    for (int i = 0; i < 126 + broken; i++)
        sketch_line(&t->s, (point){100 + i, 100}, (point){100 + i, 150}, WEST, WEST);
}

// The east room is higher too, which makes one more.
CASE(adjoining_limit)
{
    for (int i = 0; i < 4 + 2 * broken; i++)
        trial_island(t, (point){20 + 30 * i, 200}, 16, 8, 128, WEST);
    if (broken) // Only a floor above the 22nd is listed after it.
        trial_island(t, (point){20, 160}, 16, 9, 128, WEST);
    trial_sector(t, WEST)->tag = 1;
    trial_special(t, WEST_WALL, RAISE_TO_NEXT, 1);
}

CASE(deep_floor)
{
    enum { LOWER_TO_HIGHEST = 102 };
    trial_sector(t, WEST)->floor = UNITS(-500 - broken);
    trial_sector(t, EAST)->tag = 1;
    trial_special(t, WEST_WALL, LOWER_TO_HIGHEST, 1);
}

enum { BOSS_SHOOTER = 89, BOSS_TARGET = 87 };

CASE(no_boss_target)
{
    add_things(t, 1, BOSS_SHOOTER);
    add_things(t, !broken, BOSS_TARGET);
}

CASE(too_many_boss_targets)
{
    add_things(t, 1, BOSS_SHOOTER);
    add_things(t, 32 + broken, BOSS_TARGET);
}

CASE(lost_soul_limit)
{
    enum { PAIN_ELEMENTAL = 71, LOST_SOUL = 3006 };
    add_things(t, 1, PAIN_ELEMENTAL);
    add_things(t, 20 + broken, LOST_SOUL);
}

// The bare map and its player take 641 bytes, and each thing 156.
CASE(savegame_size)
{
    add_things(t, 1151 + broken, CANDLE);
}

CASE(heretic_spots)
{
    enum { MACE = 2002 };
    t->options.target = NDL_TARGET_HERETIC;
    add_things(t, 8 + broken, MACE);
}

CASE(boss_spot_hang)
{
    enum { SERPENT = 7, BOSS_SPOT = 56 };
    t->options.target = NDL_TARGET_HERETIC;
    trial_thing(t, 300, 128, BOSS_SPOT);
    trial_thing(t, 428 - broken, 128, BOSS_SPOT);
    trial_thing(t, 160, 128, SERPENT);
}

CASE(deathmatch_item)
{
    enum { FLASK = 82 };
    t->options.target = NDL_TARGET_HERETIC;
    t->options.multiplayer = true;
    for (int i = 0; i < 4; i++)
        trial_thing(t, 40 + 48 * i, 40, NDL_DEATHMATCH_START);
    trial_thing(t, 40, 76 - broken, FLASK);
}

// ---- Views ----

// One long hall, with the player at its west end.
static int start_hall(trial *t, int length, int width)
{
    static const ndl_limits_options quick = {.effort = 10};
    sketch_free(&t->s);
    int hall = sketch_sector(&t->s, 0, 256);
    sketch_box(&t->s, (point){-64, 0}, (point){length, width}, hall, NO_SECTOR);
    trial_thing(t, 0, width / 2, 1);
    t->options.no_limits = false;
    t->options.limits = &quick;
    return hall;
}

// Squares that differ in their light, on the floor and the ceiling.
CASE(tiles)
{
    int rows = broken ? 14 : 3, hall = start_hall(t, 700, 600);
    for (int i = 0; i < rows * rows; i++) {
        int tile =
            trial_island(t, (point){100 + i % rows * 40, 20 + i / rows * 40}, 24, 0, 256, hall);
        trial_sector(t, tile)->light = 50 + i;
    }
}

// Gratings, one behind another.
CASE(gratings)
{
    int hall = start_hall(t, 400, 1600);
    for (int i = 0; i < (broken ? 100 : 8); i++) {
        const ndl_line *line = trial_line(
            t, sketch_line(&t->s, (point){100 + i, 1590}, (point){100 + i, 10}, hall, hall));
        trial_side(t, (int)line->side[0])->middle = trial_side(t, (int)line->side[1])->middle =
            "GRATE";
    }
}

CASE(thin_pillars)
{
    int hall = start_hall(t, 520, 900);
    for (int i = 0; i < (broken ? 44 : 10); i++)
        sketch_box(&t->s, (point){440, 10 + 20 * i}, (point){442, 16 + 20 * i}, NO_SECTOR, hall);
}

CASE(crowd)
{
    start_hall(t, 600, 256);
    add_things(t, broken ? 200 : 100, IMP);
}

const rule_case limit_cases[] = {
    {"scroller-limit", scroller_limit, ON(LINEDEF, 7 + 64)},
    {"lift-limit", lift_limit, ON(LINEDEF, WEST_WALL)},
    {"ceiling-limit", ceiling_limit, ON(LINEDEF, WEST_WALL)},
    {"button-limit", button_limit, ON(LINEDEF, 7)},
    {"spechit-limit", spechit_limit, ON(LINEDEF, 8)},
    {"intercept-limit", intercept_limit, ON(THING, 0)},
    {"adjoining-limit", adjoining_limit, ON(SECTOR, WEST)},
    {"deep-floor", deep_floor, ON(SECTOR, EAST)},
    {"boss-targets", no_boss_target, ON_MAP},
    {"boss-targets", too_many_boss_targets, ON_MAP},
    {"lost-soul-limit", lost_soul_limit, ON_MAP},
    {"savegame-size", savegame_size, ON_MAP},
    {"heretic-spots", heretic_spots, ON_MAP},
    {"boss-spot-hang", boss_spot_hang, ON(THING, 1)},
    {"deathmatch-item", deathmatch_item, ON(THING, 1)},
    {"visplane-limit", tiles, ON(SECTOR, ANY_INDEX)},
    {"drawseg-limit", tiles, ON(LINEDEF, ANY_INDEX)},
    {"opening-limit", gratings, ON(LINEDEF, ANY_INDEX)},
    {"solidseg-limit", thin_pillars, ON(LINEDEF, ANY_INDEX)},
    {"sprite-limit", crowd, ON(SECTOR, 0)},
    {0},
};
