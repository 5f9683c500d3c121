// What only playing a map shows.
#include "check/rule_cases.h"
#include "nodeline/playtest.h"

static void play(trial *t)
{
    static const ndl_playtest_options options = {.budget = 1};
    t->options.playtest = &options;
}

CASE(finished)
{
    play(t);
    trial_sector(t, EAST)->floor = UNITS(broken ? 0 : 64);
}

// In the abstract, a rocket could throw a player across the pit.
CASE(unfinished)
{
    sketch_free(&t->s);
    *t = trial_corridor(64);
    play(t);
    for (ndl_vertex *v = t->s.map.vertices; v < t->s.map.vertices + t->s.map.vertex_count; v++)
        v->x -= v->x > UNITS(512) ? UNITS(100) : 0;
    trial_sector(t, CORRIDOR)->floor = UNITS(broken ? -200 : 0);
}

CASE(trap)
{
    play(t);
    trial_island(t, (point){100, 150}, 80, broken ? -64 : -24, 128, WEST);
}

// Its pen has a slit along the ceiling, through which nothing can be shot.
CASE(monster_left)
{
    play(t);
    int wall = trial_island(t, (point){110, 110}, 120, broken ? 124 : 0, 128, WEST);
    trial_island(t, (point){130, 130}, 80, 0, 128, wall);
    trial_thing(t, 170, 170, IMP);
}

// Only an arch-vile's blast could lift a player there.
CASE(secret_missed)
{
    play(t);
    trial_sector(t, trial_island(t, (point){100, 150}, 64, broken ? 64 : 16, 128, WEST))->special =
        SECRET_SECTOR;
    trial_closet(t, 0);
    trial_thing(t, closet_middle(0).x, closet_middle(0).y, ARCH_VILE);
}

CASE(not_played)
{
    play(t);
    t->options.target = broken ? NDL_TARGET_HERETIC : NDL_TARGET_VANILLA;
}

const rule_case playtest_cases[] = {
    {"finished", finished, ON_MAP},
    {"unfinished", unfinished, ON_MAP},
    {"trap", trap, ON(SECTOR, 2)},
    {"monster-left", monster_left, ON(THING, 1)},
    {"secret-missed", secret_missed, ON(SECTOR, 2)},
    {"not-played", not_played, ON_MAP},
    {0},
};
