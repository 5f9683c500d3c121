// The five counters, and each game's limits on them.
#include "render/counters.h"

#include "nodeline/profile.h"

typedef struct game_limits {
    const char *name;
    ndl_counts limits; // In the order of ndl_counter.
    ndl_plane_rules planes;
    uint32_t window_height; // 0: Doom's.
    bool looks;
} game_limits;

static const game_limits doom = {"Doom", .limits = {{128, 256, 20480, 128, 32}}};
static const game_limits heretic = {"Heretic",
                                    {{128, 256, 20480, 128, 32}},
                                    {true, .least_special = INT32_MIN},
                                    .window_height = 158,
                                    .looks = true};
static const game_limits hexen = {"Hexen",
                                  {{160, 256, 20480, 192, 32}},
                                  {true, 150, .marks_by_special = true},
                                  .window_height = 161};
static const game_limits strife = {"Strife", .limits = {{200, 256, 20480, 128, 32}}};
static const game_limits doom_plus = {"Doom-plus", .limits = {{1024, 2048, 65536, 1024, 32}}};

static const game_limits *limits_of(ndl_target target)
{
    static const game_limits *const originals[NDL_TARGET_COUNT] = {[NDL_TARGET_AUTO] = &doom,
                                                                   [NDL_TARGET_VANILLA] = &doom,
                                                                   [NDL_TARGET_HERETIC] = &heretic,
                                                                   [NDL_TARGET_HEXEN] = &hexen,
                                                                   [NDL_TARGET_STRIFE] = &strife};
    return (unsigned)target < NDL_TARGET_COUNT && originals[target] ? originals[target]
                                                                    : &doom_plus;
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
    ndl_plane_rules rules = limits_of(target)->planes;
    const ndl_profile *profile = ndl_profile_for_target(target, NDL_EDITION_ULTIMATE);
    for (int32_t number = 1; number < 32 && profile && rules.splits_by_special; number++) {
        ndl_sector_special special = ndl_profile_sector_special(profile, number);
        if ((special.lighting && !special.damage) || special.door_delay)
            rules.spent_specials |= 1U << number;
    }
    return rules;
}

uint32_t ndl_target_window_height(ndl_target target)
{
    uint32_t own = limits_of(target)->window_height;
    return own ? own : NDL_HEIGHT_OVER_STATUS_BAR;
}

bool ndl_target_looks(ndl_target target)
{
    return limits_of(target)->looks;
}

const char *ndl_counter_name(ndl_counter counter)
{
    static const char *const names[NDL_COUNTER_COUNT] = {"visplanes", "drawsegs", "openings",
                                                         "vissprites", "solidsegs"};
    return (unsigned)counter < NDL_COUNTER_COUNT ? names[counter] : "?";
}
