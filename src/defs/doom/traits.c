// What the original decides by a thing's type, as the fields that MBF21 gave it.
#include "defs/doom/tables.h"

#define HUGE_BOSS (NDL_FLAG2_NO_RADIUS_DAMAGE | NDL_FLAG2_RANGE_HALF | NDL_FLAG2_FULL_VOLUME)

static const struct traits {
    uint32_t flags2;
    uint8_t dropped_item, projectile_group;
    bool has_fast_speed, crosses_unnoticed;
} traits[NDL_THING_TYPE_COUNT] = {
    [NDL_THING_ZOMBIEMAN] = {.dropped_item = NDL_THING_CLIP},
    [NDL_THING_SS] = {.dropped_item = NDL_THING_CLIP},
    [NDL_THING_SHOTGUN_GUY] = {.dropped_item = NDL_THING_SHOTGUN},
    [NDL_THING_CHAINGUNNER] = {.dropped_item = NDL_THING_CHAINGUN},
    [NDL_THING_ARCH_VILE] = {.flags2 = NDL_FLAG2_SHORT_MISSILE_RANGE | NDL_FLAG2_DAMAGE_IGNORED |
                                       NDL_FLAG2_NO_THRESHOLD},
    [NDL_THING_REVENANT] = {.flags2 = NDL_FLAG2_RANGE_HALF | NDL_FLAG2_LONG_MELEE},
    [NDL_THING_LOST_SOUL] = {.flags2 = NDL_FLAG2_RANGE_HALF},
    [NDL_THING_MANCUBUS] = {.flags2 = NDL_FLAG2_MAP07_BOSS_1},
    [NDL_THING_ARACHNOTRON] = {.flags2 = NDL_FLAG2_MAP07_BOSS_2},
    [NDL_THING_BARON] = {.flags2 = NDL_FLAG2_E1M8_BOSS, .projectile_group = NDL_GROUP_BARONS},
    [NDL_THING_HELL_KNIGHT] = {.projectile_group = NDL_GROUP_BARONS},
    [NDL_THING_MASTERMIND] = {.flags2 = HUGE_BOSS | NDL_FLAG2_E3M8_BOSS | NDL_FLAG2_E4M8_BOSS},
    [NDL_THING_CYBERDEMON] = {.flags2 = HUGE_BOSS | NDL_FLAG2_HIGHER_MISSILE_CHANCE |
                                        NDL_FLAG2_E2M8_BOSS | NDL_FLAG2_E4M6_BOSS},
    [NDL_THING_IMP_FIREBALL] = {.has_fast_speed = true, .crosses_unnoticed = true},
    [NDL_THING_CACODEMON_FIREBALL] = {.has_fast_speed = true, .crosses_unnoticed = true},
    [NDL_THING_BARON_FIREBALL] = {.has_fast_speed = true, .crosses_unnoticed = true},
    [NDL_THING_ROCKET] = {.crosses_unnoticed = true},
    [NDL_THING_PLASMA_BALL] = {.crosses_unnoticed = true},
    [NDL_THING_BFG_BALL] = {.crosses_unnoticed = true},
};

ndl_thing_def ndl_original_thing(uint32_t type)
{
    ndl_thing_def thing = ndl_original_things[type];
    thing.flags2 = traits[type].flags2;
    thing.dropped_item = traits[type].dropped_item;
    thing.projectile_group = traits[type].projectile_group;
    thing.fast_speed = traits[type].has_fast_speed ? 20 * NDL_UNIT : -1;
    thing.crosses_unnoticed = traits[type].crosses_unnoticed;
    thing.melee_range = 64 * NDL_UNIT;
    return thing;
}
