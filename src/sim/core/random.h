// The game's random sequence. C leaves the order of calls in an expression open, so never take two
// numbers in one.
#ifndef NDL_SIM_CORE_RANDOM_H
#define NDL_SIM_CORE_RANDOM_H

#include "sim/core/state.h"

enum { NDL_RANDOM_COUNT = 256 };

// What a number is for. With demo insurance, each of Boom's classes has a sequence of its own, so
// these values are part of the rules.
// clang-format off
typedef enum ndl_random_class {
    NDL_PR_SKULL_FLY, NDL_PR_MISSILE_DAMAGE, NDL_PR_CRUSH, NDL_PR_GENERALIZED_LIFT,
    NDL_PR_KILL_TICS, NDL_PR_FALL_FORWARDS, NDL_PR_PAIN, NDL_PR_LIGHTS, NDL_PR_EXPLODE,
    NDL_PR_RESPAWN, NDL_PR_LAST_LOOK, NDL_PR_SPAWN_THING, NDL_PR_PUFF, NDL_PR_BLOOD,
    NDL_PR_MISSILE, NDL_PR_SHADOW, NDL_PR_LIFT, NDL_PR_PUNCH, NDL_PR_PUNCH_ANGLE, NDL_PR_SAW,
    NDL_PR_PLASMA, NDL_PR_GUNSHOT, NDL_PR_MISFIRE, NDL_PR_SUPER_SHOTGUN, NDL_PR_BFG, NDL_PR_SLIME,
    NDL_PR_DEATHMATCH_SPAWN, NDL_PR_MISSILE_RANGE, NDL_PR_TRY_WALK, NDL_PR_NEW_CHASE,
    NDL_PR_NEW_CHASE_DIR, NDL_PR_SEE, NDL_PR_FACE_TARGET, NDL_PR_RIFLE, NDL_PR_SHOTGUN_GUY,
    NDL_PR_CHAINGUNNER, NDL_PR_SPIDER_REFIRE, NDL_PR_IMP, NDL_PR_DEMON, NDL_PR_CACODEMON,
    NDL_PR_BARON, NDL_PR_TRACER, NDL_PR_REVENANT, NDL_PR_SCREAM, NDL_PR_BRAIN_SCREAM,
    NDL_PR_CHAINGUNNER_REFIRE, NDL_PR_BRAIN_BLAST, NDL_PR_CUBE,
    NDL_PR_ALL = 49, // Stands for every class without demo insurance.
    NDL_PR_OPEN_DOOR, NDL_PR_FRIENDS = 52, NDL_PR_SKIP_TARGET = 54, NDL_PR_STRAFE,
    NDL_PR_AVOID_CRUSH, NDL_PR_STAY_ON_LIFT, NDL_PR_HELP_FRIEND, NDL_PR_DROP_OFF,
    NDL_PR_RANDOM_JUMP, NDL_PR_DEFECT, NDL_PR_MBF21,
} ndl_random_class;
// clang-format on

extern const uint8_t ndl_random_table[NDL_RANDOM_COUNT];

// Boom: M_ClearRandom
void ndl_seed_random(ndl_world *world);

int32_t ndl_boom_random(ndl_world *world, ndl_random_class use);

// 0 to 255. The position counts the numbers taken under Boom's rules too, for traces.
// Vanilla: P_Random
static inline int32_t ndl_random(ndl_world *world, ndl_random_class use)
{
    uint32_t *position = &world->state.carried.random;
    *position = (*position + 1) % NDL_RANDOM_COUNT;
    return world->quirks.boom_random ? ndl_boom_random(world, use) : ndl_random_table[*position];
}

// 1 to `sides`. A patch can ask for a die with none, and that gives 1.
static inline int32_t ndl_roll(ndl_world *world, int32_t sides, ndl_random_class use)
{
    int32_t number = ndl_random(world, use);
    return (sides ? number % sides : 0) + 1;
}

// -255 to 255, and most often near 0.
// Vanilla: P_SubRandom
static inline int32_t ndl_spread(ndl_world *world, ndl_random_class use)
{
    int32_t first = ndl_random(world, use);
    return first - ndl_random(world, use);
}

// A spread as an angle, in steps of 2^`step_bits`.
static inline ndl_angle ndl_scatter(ndl_world *world, int step_bits, ndl_random_class use)
{
    return (ndl_angle)ndl_spread(world, use) << step_bits;
}

#endif
