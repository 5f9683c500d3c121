// The actions that MBF and MBF21 add to Doom's.
#ifndef NDL_SIM_BOOM_BOOM_H
#define NDL_SIM_BOOM_BOOM_H

#include "sim/core/objects.h"

// ---- mbf_actions.c ----

extern const ndl_hooks ndl_mbf_hooks;

// ---- mbf21_actions.c ----

void ndl_run_mbf21_action(ndl_world *world, ndl_object *self, const ndl_frame_def *frame);

// ---- mbf21_attacks.c ----

// `args` are the frame's, in the order of MBF21's specification.
void ndl_spawn_object(ndl_world *world, ndl_object *self, const int32_t *args);
void ndl_adjust_projectile(ndl_world *world, const ndl_object *shooter, ndl_object *missile,
                           const int32_t *args);
void ndl_fire_bullets(ndl_world *world, ndl_object *shooter, ndl_fixed slope, const int32_t *args);

// From degrees in 16.16, as MBF21 converts spreads, pitches and fields of view.
static inline ndl_angle ndl_coarse_angle(ndl_fixed degrees)
{
    return (ndl_angle)((uint64_t)(int64_t)degrees * (NDL_ANGLE_45 / 45) >> NDL_FRACTION_BITS);
}

// ---- weapon_actions.c ----

void ndl_run_mbf_weapon_action(ndl_world *world, ndl_player *player, ndl_psprite *psprite,
                               const ndl_frame_def *frame);

// ---- Arguments, which a patch may have set to anything ----

static inline bool ndl_is_thing(const ndl_world *world, int32_t number)
{
    return number > 0 && (uint32_t)number < world->defs->thing_count;
}

static inline uint32_t ndl_frame_or_none(const ndl_world *world, int32_t number)
{
    return (uint32_t)number < world->defs->frame_count ? (uint32_t)number : 0;
}

static inline uint32_t ndl_sound_or_none(const ndl_world *world, int32_t number)
{
    return (uint32_t)number < world->defs->sound_count ? (uint32_t)number : NDL_SOUND_NONE;
}

// Counts a pass of a loop whose length a patch sets. False once the tic has had too many.
static inline bool ndl_may_repeat(ndl_world *world, uint32_t passes)
{
    bool may = !world->fault && ndl_take_frame_permit(world, passes);
    if (may)
        ndl_return_frame_permit(world);
    return may;
}

#endif
