// The arch-vile: raising the dead, and its fire.
#include "defs/doom/names.h"
#include "sim/actors/combat.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/doom/doom.h"
#include "sim/physics/grid.h"
#include "sim/physics/movement.h"
#include "sim/physics/senses.h"

enum { FIRE_DISTANCE = UNITS(24), SCORCH_DAMAGE = 20, BLAST_DAMAGE = 70, BLAST_LIFT = UNITS(1000) };

typedef struct corpse_search {
    ndl_vertex near;
    ndl_fixed radius; // The healer's.
    ndl_object *found;
} corpse_search;

// The original tests the corpse as it lies, so one that was crushed fits anywhere.
static bool has_room_to_rise(ndl_world *world, ndl_object *corpse)
{
    if (ndl_is_on(world, NDL_COMP_VILE))
        return ndl_check_position(world, corpse, corpse->x, corpse->y);
    ndl_fixed radius = corpse->radius;
    corpse->radius = ndl_def_of(world, corpse)->radius;
    corpse->flags |= NDL_FLAG_SOLID;
    bool fits = ndl_check_position(world, corpse, corpse->x, corpse->y);
    corpse->radius = radius;
    ndl_clear_flags(corpse, NDL_FLAG_SOLID);
    return fits;
}

// Vanilla: PIT_VileCheck
static bool pass_over(ndl_world *world, ndl_object *corpse, void *context)
{
    corpse_search *search = context;
    const ndl_thing_def *def = ndl_def_of(world, corpse);
    ndl_fixed reach = def->radius + search->radius;
    if (!(corpse->flags & NDL_FLAG_CORPSE) || corpse->tics != -1 || !def->raise_frame ||
        ndl_abs(corpse->x - search->near.x) > reach || ndl_abs(corpse->y - search->near.y) > reach)
        return true;
    corpse->mom_x = corpse->mom_y = 0;
    if (has_room_to_rise(world, corpse))
        search->found = corpse;
    return !search->found;
}

static ndl_object *find_corpse_ahead(ndl_world *world, const ndl_object *vile, ndl_fixed radius)
{
    if (vile->move_dir == NDL_NO_DIRECTION)
        return NULL;
    corpse_search search = {.near = ndl_next_step(world, vile), .radius = radius};
    ndl_box around = ndl_box_around(search.near.x, search.near.y, NDL_ASSUMED_RADIUS);
    ndl_visit_objects(world, ndl_blocks_under(world, around, NDL_ASSUMED_RADIUS), pass_over,
                      &search);
    return search.found;
}

// The original does not take the size from the definitions, so a crushed corpse comes back with
// none: a ghost.
static void revive(ndl_world *world, ndl_object *corpse, const ndl_object *healer)
{
    const ndl_thing_def *def = ndl_def_of(world, corpse);
    ndl_enter_frame(world, corpse, def->raise_frame);
    corpse->height = ndl_is_on(world, NDL_COMP_VILE) ? corpse->height * 4 : def->height;
    corpse->radius = ndl_is_on(world, NDL_COMP_VILE) ? corpse->radius : def->radius;
    corpse->flags = ndl_known_flags(world, def->flags);
    ndl_take_side(corpse, healer);
    corpse->health = def->health;
    corpse->target = NDL_NO_OBJECT;
    if (world->quirks.mbf_monsters)
        ndl_extra_of(world, corpse)->last_enemy = NDL_NO_OBJECT;
    ndl_file_object(world, corpse);
}

// MBF21: P_HealCorpse
bool ndl_heal_corpse(ndl_world *world, ndl_object *self, ndl_fixed radius, uint32_t frame,
                     uint32_t sound)
{
    ndl_object *corpse = find_corpse_ahead(world, self, radius);
    if (!corpse)
        return false;
    ndl_face(world, self, corpse);
    ndl_enter_frame(world, self, frame);
    ndl_sound_from(world, corpse, sound);
    revive(world, corpse, self);
    return true;
}

// Vanilla: A_VileChase
void ndl_do_chase_or_heal(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    if (!ndl_heal_corpse(world, self, world->defs->things[NDL_THING_ARCH_VILE].radius,
                         FRAME_ARCH_VILE_HEAL_1, NDL_SOUND_SLOP))
        ndl_do_chase(world, self, row);
}

// The fire's target is its maker, and its tracer is the victim.
// Vanilla: A_Fire
void ndl_do_follow_victim(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    const ndl_object *victim = ndl_object_or_null(world, self->tracer);
    if (!victim || !ndl_check_sight(world, ndl_object_in(world, self->target), victim))
        return;
    ndl_vertex ahead = ndl_polar(FIRE_DISTANCE, victim->angle);
    ndl_fixed x = victim->x + ahead.x, y = victim->y + ahead.y;
    ndl_place(world, self, x, y, ndl_level_subsector_at(world->level, x, y));
    self->z = victim->z;
}

// The original gives the victim's x as the fire's y too. The fire keeps the floor and ceiling of
// that far-off place.
// Vanilla: A_VileTarget
void ndl_do_ignite(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    const ndl_object *victim = ndl_object_in(world, self->target);
    ndl_object *fire = ndl_spawn(world, NDL_THING_VILE_FIRE, victim->x,
                                 world->quirks.true_vile_fire ? victim->y : victim->x, victim->z);
    self->tracer = ndl_slot_of(world, fire);
    fire->target = ndl_slot_of(world, self);
    fire->tracer = self->target;
    ndl_do_follow_victim(world, fire, row);
}

// Vanilla: A_VileAttack
void ndl_do_fire_blast(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    ndl_object *victim = ndl_object_in(world, self->target);
    if (!ndl_check_sight(world, self, victim))
        return;
    ndl_sound_from(world, self, NDL_SOUND_BAREXP);
    ndl_damage(world, victim, self, self, SCORCH_DAMAGE);
    victim->mom_z = ndl_quotient(BLAST_LIFT, ndl_def_of(world, victim)->mass);

    ndl_object *fire = ndl_object_or_null(world, self->tracer);
    if (!fire)
        return;
    ndl_vertex towards_victim = ndl_polar(FIRE_DISTANCE, self->angle);
    fire->x = victim->x - towards_victim.x; // It stays in the sector where it was.
    fire->y = victim->y - towards_victim.y;
    ndl_radius_attack(world, fire, self, BLAST_DAMAGE, BLAST_DAMAGE);
}
