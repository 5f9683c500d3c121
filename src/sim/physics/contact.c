// One object running into another.
#include "sim/actors/combat.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/physics/movement.h"

enum { IMPACT_DIE = 8 };

static int32_t damage_of(const ndl_world *world, const ndl_object *object)
{
    return world->quirks.raven_state ? ndl_raven_of(world, object)->damage
                                     : ndl_def_of(world, object)->damage;
}

static int32_t impact_damage(ndl_world *world, const ndl_object *object, ndl_random_class use)
{
    return ndl_roll(world, IMPACT_DIE, use) * damage_of(world, object);
}

static void shove(const ndl_world *world, ndl_object *other)
{
    const ndl_object *mover = world->probe.object;
    if (ndl_has(world, other, NDL_RAVEN_PUSHABLE) &&
        !ndl_has(world, mover, NDL_RAVEN_CANNOT_PUSH)) {
        other->mom_x += mover->mom_x >> 2;
        other->mom_y += mover->mom_y >> 2;
    }
}

static void ram(ndl_world *world, ndl_object *victim)
{
    ndl_object *charger = world->probe.object;
    ndl_damage(world, victim, charger, charger, impact_damage(world, charger, NDL_PR_SKULL_FLY));
    // If the victim woke and took a step, or dropped something under Boom's rules, the probe is now
    // that object's, and it is the one to be stopped.
    ndl_end_charge(world, world->probe.object);
}

static bool is_same_species(const ndl_world *world, const ndl_object *victim,
                            const ndl_object *shooter)
{
    int32_t group = ndl_def_of(world, victim)->projectile_group;
    return group == NDL_NO_GROUP ? victim->type == shooter->type
                                 : group != NDL_GROUP_OF_ITS_OWN &&
                                       group == ndl_def_of(world, shooter)->projectile_group;
}

static void rebound(ndl_object *bouncer)
{
    int loss = bouncer->flags & NDL_FLAG_NO_GRAVITY ? 0 : 2;
    bouncer->mom_x = -bouncer->mom_x >> loss;
    bouncer->mom_y = -bouncer->mom_y >> loss;
}

// The blood can take the probe over, and it then gets the blame too.
static void rip(ndl_world *world, const ndl_object *missile, ndl_object *victim)
{
    if (world->hooks->draw_blood)
        world->hooks->draw_blood(world, missile, victim);
    int32_t damage = ((ndl_random(world, NDL_PR_MBF21) & 3) + 2) * damage_of(world, missile);
    if (!(victim->flags & NDL_FLAG_NO_BLOOD) && !world->hooks->draw_blood)
        ndl_spawn_blood(world, (ndl_vertex){missile->x, missile->y}, missile->z, damage);
    ndl_sound_from(world, missile, ndl_def_of(world, missile)->rip_sound);
    const ndl_object *impact = world->probe.object;
    ndl_damage(world, victim, impact, ndl_object_or_null(world, impact->target), damage);
    shove(world, victim);
    world->probe.special_line_count = 0;
}

// For a missile, or a bouncer that is not solid. Returns whether it flies on.
static bool strike(ndl_world *world, ndl_object *missile, ndl_object *victim)
{
    ndl_object *shooter = ndl_object_or_null(world, missile->target);
    if (!ndl_heights_meet(missile, victim) || victim == shooter ||
        (victim->flags & NDL_FLAG_SHADOW && ndl_has(world, missile, NDL_RAVEN_PASSES_GHOSTS)))
        return true;
    if (shooter && is_same_species(world, victim, shooter) &&
        victim->type != world->roles->player && !world->defs->misc.species_infight)
        return false;
    if (!(missile->flags & NDL_FLAG_MISSILE) && victim->flags & NDL_FLAG_SOLID)
        rebound(missile);
    if (!(missile->flags & NDL_FLAG_MISSILE) || !(victim->flags & NDL_FLAG_SHOOTABLE))
        return !(victim->flags & NDL_FLAG_SOLID);
    if (ndl_flags2_of(world, missile) & NDL_FLAG2_RIPS || ndl_has(world, missile, NDL_RAVEN_RIPS)) {
        rip(world, missile, victim);
        return true;
    }
    int32_t damage = impact_damage(world, missile, NDL_PR_MISSILE_DAMAGE);
    if (world->hooks->draw_blood && !damage) // Such as a drop of water.
        return false;
    if (world->hooks->draw_blood)
        world->hooks->draw_blood(world, missile, victim);
    ndl_damage(world, victim, missile, shooter, damage);
    return false;
}

static bool is_parent_of(const ndl_object *parent, const ndl_object *child)
{
    return parent->type == NDL_THING_PAIN_ELEMENTAL && child->type == NDL_THING_LOST_SOUL;
}

static bool sets_off(ndl_world *world, const ndl_object *mover, const ndl_object *touchy)
{
    return mover->flags & NDL_FLAG_SOLID && touchy->health > 0 &&
           (ndl_extra_of(world, touchy)->marks & NDL_MARK_ARMED ||
            ndl_is_sentient(world, touchy)) &&
           (touchy->type != mover->type || touchy->type == NDL_THING_PLAYER) &&
           ndl_heights_meet(mover, touchy) && !is_parent_of(mover, touchy) &&
           !is_parent_of(touchy, mover);
}

// Vanilla: PIT_CheckThing
bool ndl_meet_object(ndl_world *world, ndl_object *other)
{
    ndl_object *mover = world->probe.object;
    if (other->flags & NDL_FLAG_TOUCHY && sets_off(world, mover, other)) {
        ndl_damage(world, other, NULL, NULL, other->health);
        return true;
    }
    if (ndl_has(world, mover, NDL_RAVEN_OVER_UNDER)) {
        if (ndl_has(world, mover, NDL_RAVEN_FLOCKS) && ndl_has(world, other, NDL_RAVEN_FLOCKS))
            return false;
        if (!(other->flags & NDL_FLAG_SPECIAL) && !ndl_heights_meet(mover, other))
            return true;
    }
    if (mover->flags & NDL_FLAG_SKULL_FLY) {
        ram(world, other);
        return false;
    }
    if (mover->flags & NDL_FLAG_MISSILE ||
        (mover->flags & (NDL_FLAG_BOUNCES | NDL_FLAG_SOLID)) == NDL_FLAG_BOUNCES)
        return strike(world, mover, other);
    shove(world, other);
    if (other->flags & NDL_FLAG_SPECIAL) {
        if (mover->flags & NDL_FLAG_PICKS_UP)
            world->hooks->touch_item(world, mover, other);
    } else if (world->quirks.only_solids_block &&
               (other->flags & NDL_FLAG_NO_CLIP || !(mover->flags & NDL_FLAG_SOLID))) {
        return true;
    }
    return !(other->flags & NDL_FLAG_SOLID);
}
