// Linedef and sector specials: what sets them off, and the sector thinkers that they start.
#ifndef NDL_SIM_SPECIALS_SPECIALS_H
#define NDL_SIM_SPECIALS_SPECIALS_H

#include "sim/core/state.h"

static inline void ndl_exit_level(ndl_world *world, bool is_secret)
{
    world->exit = is_secret ? NDL_EXIT_SECRET : NDL_EXIT_NORMAL;
}

// The sectors that an effect acts on, and what it takes from its linedef.
typedef struct ndl_effect_target {
    int32_t tag;
    uint32_t front;  // The sector that changes of flat copy.
    uint32_t sector; // A manual special's only one. Otherwise NDL_NONE, and the tag says.
} ndl_effect_target;

static inline ndl_effect_target ndl_aim_at_tag(int32_t tag, uint32_t front)
{
    return (ndl_effect_target){tag, front, NDL_NONE};
}

// The first from `start` on, or NDL_NONE.
static inline uint32_t ndl_next_affected(const ndl_world *world, ndl_effect_target target,
                                         uint32_t start)
{
    if (target.sector == NDL_NONE)
        return ndl_level_find_tag(world->level, target.tag, start);
    return start ? NDL_NONE : target.sector;
}

#define FOR_EACH_AFFECTED(sector, world, target)                                      \
    for (uint32_t sector = ndl_next_affected(world, target, 0); (sector) != NDL_NONE; \
         (sector) = ndl_next_affected(world, target, (sector) + 1))

// The sector across one of a sector's linedefs, which may be itself; or NDL_NONE. The original goes
// by the two-sided flag, and Boom by whether there is a back.
static inline uint32_t ndl_sector_across(const ndl_world *world, uint32_t sector, uint32_t nth)
{
    if (ndl_is_on(world, NDL_COMP_MODEL))
        return ndl_level_neighbour(world->level, sector, nth);
    const ndl_level_line *line = ndl_level_sector_line(world->level, sector, nth);
    return line->front == sector ? line->back : line->front;
}

// The same, but for Boom no sector is its own neighbour.
// Vanilla: getNextSector
static inline uint32_t ndl_neighbour(const ndl_world *world, uint32_t sector, uint32_t nth)
{
    uint32_t other = ndl_sector_across(world, sector, nth);
    return other == sector && !ndl_is_on(world, NDL_COMP_MODEL) ? NDL_NONE : other;
}

// ---- triggers.c ----

void ndl_cross_line(ndl_world *world, uint32_t line, ndl_object *object, bool from_behind);
void ndl_shoot_line(ndl_world *world, uint32_t line, ndl_object *shooter);

// From the front. Returns whether the line is one that this user can try, locked or not.
bool ndl_use_line(ndl_world *world, uint32_t line, ndl_object *user);

// Lets an object set off a special that is on no linedef, with a player's rights but no keys. A
// boss's is UMAPINFO's, and another's is MBF's LineEffect. Returns whether it is used up.
bool ndl_run_stray_special(ndl_world *world, ndl_object *object, int32_t special, int32_t tag,
                           bool is_boss);

// ---- locks.c ----

// Whether the player, who may be NULL, can open the special's lock. If not, it is told why.
bool ndl_try_lock(ndl_world *world, const ndl_player *player, const ndl_line_special *special);

// ---- effects.c ----

// Returns whether it started anything.
bool ndl_apply_effect(ndl_world *world, const ndl_effect *effect, ndl_effect_target target);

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

// Sets the tagged sectors `fraction` of the way from their dimmest light to their brightest.
void ndl_light_partway(ndl_world *world, int32_t tag, ndl_fixed fraction);

// ---- forces.c ----

// Scrollers, friction and pushers.
void ndl_start_forces(ndl_world *world);
void ndl_run_forces(ndl_world *world);

// ---- switches.c ----

// Shows the line's switch the other way, for a second or for good.
void ndl_flip_switch(ndl_world *world, uint32_t line, bool springs_back);
void ndl_run_button(ndl_world *world, ndl_sector_thinker *thinker);

// ---- teleports.c ----

// For any kind of teleport, from a linedef. Returns whether the object went.
bool ndl_teleport(ndl_world *world, ndl_object *object, const ndl_effect *effect, uint32_t line,
                  int32_t tag);
// An ordinary teleport, with fog at both ends.
bool ndl_teleport_to(ndl_world *world, ndl_object *object, ndl_vertex at, ndl_angle angle);

// At the game's height above `z`.
void ndl_spawn_fog(ndl_world *world, ndl_fixed x, ndl_fixed y, ndl_fixed z);

#endif
