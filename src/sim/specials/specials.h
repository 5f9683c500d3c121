// Linedef and sector specials: what sets them off, and the sector thinkers that they start.
#ifndef NDL_SIM_SPECIALS_SPECIALS_H
#define NDL_SIM_SPECIALS_SPECIALS_H

#include "sim/core/state.h"

static inline void ndl_exit_level(ndl_world *world, bool is_secret)
{
    world->exit = is_secret ? NDL_EXIT_SECRET : NDL_EXIT_NORMAL;
}

// ---- triggers.c ----

void ndl_cross_line(ndl_world *world, uint32_t line, ndl_object *object, bool from_behind);
void ndl_shoot_line(ndl_world *world, uint32_t line, ndl_object *shooter);

// From the front. Returns whether the line is one that this user can try, locked or not.
bool ndl_use_line(ndl_world *world, uint32_t line, ndl_object *user);

// ---- effects.c ----

// Acts on the sectors with a tag. Changes of flat copy the sector `model`. Returns whether it
// started anything.
bool ndl_apply_effect(ndl_world *world, const ndl_effect *effect, int32_t tag, uint32_t model);

// Starts the lights and timed doors, and counts the secrets.
void ndl_start_sector_specials(ndl_world *world);

// The thinker acts after everything that already does. Returns its number, or NDL_NONE on failure.
uint32_t ndl_add_sector_thinker(ndl_world *world, ndl_sector_thinker thinker);
void ndl_finish_sector_thinker(ndl_world *world, ndl_sector_thinker *thinker);
void ndl_run_sector_thinker(ndl_world *world, uint32_t number);

// Whether at least `count` sector thinkers of a kind have all of `traits`.
bool ndl_has_sector_thinkers(const ndl_world *world, ndl_thinker_kind kind, uint32_t traits,
                             uint32_t count);

// ---- lights.c ----

void ndl_start_lighting(ndl_world *world, uint32_t sector, const ndl_sector_special *special);
void ndl_run_lighting(ndl_world *world, ndl_sector_thinker *thinker);

// For the kinds of effect that change the light.
void ndl_change_lights(ndl_world *world, const ndl_effect *effect, int32_t tag);

// ---- switches.c ----

// Shows the line's switch the other way, for a second or for good.
void ndl_flip_switch(ndl_world *world, uint32_t line, bool springs_back);
void ndl_run_button(ndl_world *world, ndl_sector_thinker *thinker);

// ---- teleports.c ----

void ndl_teleport(ndl_world *world, ndl_object *object, int32_t tag);
void ndl_spawn_fog(ndl_world *world, ndl_fixed x, ndl_fixed y, ndl_fixed z);

#endif
