// Heretic's own monsters, weapons and items.
#ifndef NDL_SIM_HERETIC_HERETIC_H
#define NDL_SIM_HERETIC_HERETIC_H

#include "defs/doom/effects.h"
#include "defs/heretic/names.h"
#include "sim/actors/combat.h"
#include "sim/actors/players.h"
#include "sim/core/events.h"
#include "sim/core/hooks.h"
#include "sim/core/objects.h"
#include "sim/core/random.h"
#include "sim/physics/movement.h"

// What happens on entering a frame. Each part is optional, and they happen in this order.
typedef struct ndl_heretic_action {
    bool needs_target, faces;
    bool cries;   // Its kind's attack sound.
    bool is_loud; // Sounds are from everywhere.
    uint32_t sound;
    struct {
        int32_t least, sides, factor; // The second and third are of a die that counts from 0.
        uint32_t sound;
    } blow; // If the target is in reach. That ends the action.
    uint32_t missile;
    void (*run)(ndl_world *world, ndl_object *self);
} ndl_heretic_action;

#define DICE(count) count, 8, count
#define H_ACTIONS (H_ACTION_END - NDL_EXTENDED_ACTION_COUNT)
#define ON(action) [H_DO_##action - NDL_EXTENDED_ACTION_COUNT]

enum { H_MARKED = 666, H_POWER_WARNING = 128 }; // The first is the original's flag in `a` or `b`.

// Heretic has one sequence of random numbers.
static inline int32_t h_random(ndl_world *world)
{
    return ndl_random(world, NDL_PR_ALL);
}

// A spread, in steps of 2^`step_bits`.
static inline int32_t h_spread(ndl_world *world, int step_bits)
{
    return ndl_spread(world, NDL_PR_ALL) * (1 << step_bits);
}

static inline int32_t h_dice(ndl_world *world, int32_t factor)
{
    return ndl_roll(world, 8, NDL_PR_ALL) * factor;
}

static inline ndl_object *h_spawn_at(ndl_world *world, uint32_t type, const ndl_object *at,
                                     ndl_fixed rise)
{
    return ndl_spawn(world, type, at->x, at->y, at->z + rise);
}

// Gives it a random momentum across the map, in steps of 2^`step_bits`.
static inline ndl_object *h_scatter(ndl_world *world, ndl_object *object, int step_bits)
{
    object->mom_x = h_spread(world, step_bits);
    object->mom_y = h_spread(world, step_bits);
    return object;
}

static inline ndl_object *h_target_of(const ndl_world *world, const ndl_object *self)
{
    return ndl_object_or_null(world, self->target);
}

static inline ndl_fixed h_look_slope(const ndl_raven_player *player)
{
    return UNITS(player->look) / NDL_LOOK_PER_SLOPE;
}

static inline ndl_fixed h_depth_of(const ndl_world *world, const ndl_object *object)
{
    return ndl_has(world, object, NDL_RAVEN_SUNK) ? NDL_WADING_DEPTH : 0;
}

// ---- actions.c ----

extern const ndl_hooks ndl_heretic_hooks;

// These are in the files of those names.
extern const ndl_heretic_action ndl_heretic_monsters[H_ACTIONS], ndl_heretic_bosses[H_ACTIONS],
    ndl_heretic_projectiles[H_ACTIONS], ndl_heretic_scenery[H_ACTIONS];

// ---- monsters.c ----

void ndl_heretic_chase(ndl_world *world, ndl_object *self);
void ndl_heretic_growl(ndl_world *world, const ndl_object *monster);

// Whether it is clear of walls and things, and between its floor and ceiling.
bool ndl_heretic_fits(ndl_world *world, ndl_object *object);

void ndl_turn_into_chicken(ndl_world *world, ndl_object *monster);

// ---- bosses.c ----

void ndl_teleport_sorcerer(ndl_world *world, ndl_object *self);
void ndl_massacre(ndl_world *world);

// ---- projectiles.c ----

// These give NULL if the missile has burst at once.
ndl_object *ndl_heretic_shoot(ndl_world *world, const ndl_object *shooter, uint32_t type);
ndl_object *ndl_heretic_shoot_along(ndl_world *world, const ndl_object *shooter, uint32_t type,
                                    ndl_angle angle, ndl_fixed climb);

// A shot at the target, and then a pair for each of `widths`, which ends with 0.
void ndl_shoot_fan(ndl_world *world, const ndl_object *shooter, uint32_t type,
                   const ndl_angle *widths);

// A player's, turned from straight ahead. `flies` may be NULL.
ndl_object *ndl_heretic_fire(ndl_world *world, ndl_object *body, uint32_t type, ndl_angle turn,
                             bool *flies);

// Turns towards the missile's tracer. The angles are in 256ths of a turn.
void ndl_heretic_seek(ndl_world *world, ndl_object *missile, ndl_angle threshold, ndl_angle limit);

// Eight of a type fly out from a missile.
void ndl_burst_into(ndl_world *world, const ndl_object *missile, uint32_t type, ndl_fixed climb);

bool ndl_heretic_dart(ndl_world *world, ndl_object *ball);

// ---- scenery.c ----

ndl_terrain ndl_heretic_splash(ndl_world *world, const ndl_object *object);

// The map's things of a type, of which eight count. The mace's must be wanted by the rules.
typedef struct ndl_marks {
    const ndl_thing *things[8];
    uint32_t count;
} ndl_marks;

ndl_marks ndl_find_marks(const ndl_world *world, int32_t first_type, int32_t last_type);
void ndl_place_mace(ndl_world *world);
void ndl_start_ambience(ndl_world *world);
void ndl_run_ambience(ndl_world *world);

// ---- wounds.c ----

void ndl_heretic_damage(ndl_world *world, ndl_object *victim, const ndl_object *impact,
                        ndl_object *culprit, int32_t damage);
void ndl_burn_in_lava(ndl_world *world, ndl_object *body, int32_t damage);
void ndl_heretic_draw_blood(ndl_world *world, const ndl_object *missile, const ndl_object *victim);
void ndl_heretic_mark_hit(ndl_world *world, ndl_object *victim, ndl_vertex at, ndl_fixed z,
                          uint32_t puff);

// ---- items.c ----

void ndl_heretic_touch_item(ndl_world *world, ndl_object *toucher, ndl_object *item);
int32_t ndl_heretic_most_ammo(const ndl_player *player, uint32_t ammo);

// These return whether it was of any use.
bool ndl_heretic_heal(ndl_world *world, ndl_player *player, int32_t amount);
bool ndl_give_artifact(ndl_raven_player *player, uint32_t artifact);
bool ndl_give_tome(ndl_raven_player *player);
bool ndl_open_tome(ndl_world *world, ndl_player *player); // As using the artifact does.

// Does nothing unless the player has one.
void ndl_use_artifact(ndl_world *world, ndl_player *player, uint32_t artifact);
void ndl_spend_artifact(ndl_raven_player *player, uint32_t artifact);

// ---- players.c ----

void ndl_run_heretic_player(ndl_world *world, ndl_player *player);
void ndl_start_heretic_player(ndl_world *world, ndl_player *player, bool is_afresh);
void ndl_leave_heretic_level(ndl_world *world, ndl_player *player);
void ndl_set_flying(const ndl_world *world, ndl_object *body, bool is_flying);
void ndl_make_chicken_of(ndl_world *world, ndl_player *player);

// Returns false if there is no room for its own body.
bool ndl_end_chicken(ndl_world *world, ndl_player *player);

// ---- weapons.c ----

void ndl_run_heretic_weapon_action(ndl_world *world, ndl_player *player, ndl_psprite *psprite,
                                   const ndl_frame_def *frame);
void ndl_take_beak(ndl_world *world, ndl_player *player);

static inline void h_set_weapon_frame(ndl_world *world, ndl_player *player, uint32_t frame)
{
    ndl_set_psprite(world, player, &player->weapon_sprite, frame);
}

#endif
