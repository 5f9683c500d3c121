// The five counters, and each game's limits on them.
#include "render/counters.h"

typedef struct game_limits {
    const char *name;
    ndl_counts limits; // In the order of ndl_counter.
    ndl_plane_rules planes;
} game_limits;

static const game_limits doom = {"Doom", {{128, 256, 20480, 128, 32}}, {0}};
static const game_limits heretic = {
    "Heretic", {{128, 256, 20480, 128, 32}}, {true, INT32_MIN, false}};
static const game_limits hexen = {"Hexen", {{160, 256, 20480, 192, 32}}, {true, 150, true}};
static const game_limits strife = {"Strife", {{200, 256, 20480, 128, 32}}, {0}};
static const game_limits doom_plus = {"Doom-plus", {{1024, 2048, 65536, 1024, 32}}, {0}};

static const game_limits *limits_of(ndl_target target)
{
    switch (target) {
    case NDL_TARGET_AUTO:
    case NDL_TARGET_VANILLA:
        return &doom;
    case NDL_TARGET_HERETIC:
        return &heretic;
    case NDL_TARGET_HEXEN:
        return &hexen;
    case NDL_TARGET_STRIFE:
        return &strife;
    default:
        return &doom_plus;
    }
}

ndl_counts ndl_target_limits(ndl_target target)
{
    return limits_of(target)->limits;
}

const char *ndl_target_limits_name(ndl_target target)
{
    return limits_of(target)->name;
}

ndl_plane_rules ndl_target_plane_rules(ndl_target target)
{
    return limits_of(target)->planes;
}

const char *ndl_counter_name(ndl_counter counter)
{
    static const char *const names[NDL_COUNTER_COUNT] = {"visplanes", "drawsegs", "openings",
                                                         "vissprites", "solidsegs"};
    return (unsigned)counter < NDL_COUNTER_COUNT ? names[counter] : "?";
}
