// Noticing players, chasing a target, and deciding when to attack it.
#include "sim/actors/combat.h"
#include "sim/actors/monsters.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/core/random.h"
#include "sim/physics/senses.h"

enum {
    ASSUMED_VICTIM_RADIUS = UNITS(20), // That a melee range includes.
    SHADOW_SCATTER_BITS = 21,
    GROWL_CHANCE = 3,
    REVENGE_ABOVE = 128, // For a random number.
    SHORT_RANGE = 896,   // This and the rest are whole units.
    LONG_MELEE = 196,
    USUAL_RELUCTANCE = 200,
    LOW_RELUCTANCE = 160,
};

static const struct variants {
    ndl_cry cry;
    uint32_t first, count;
} variants[] = {
    {NDL_WAKING_CRY, NDL_SOUND_POSIT1, 3},
    {NDL_WAKING_CRY, NDL_SOUND_BGSIT1, 2},
    {NDL_DEATH_CRY, NDL_SOUND_PODTH1, 3},
    {NDL_DEATH_CRY, NDL_SOUND_BGDTH1, 2},
};

void ndl_cry_out(ndl_world *world, const ndl_object *self, ndl_cry cry)
{
    ndl_random_class use = cry == NDL_WAKING_CRY ? NDL_PR_SEE : NDL_PR_SCREAM;
    const ndl_thing_def *def = ndl_def_of(world, self);
    uint32_t sound = cry == NDL_WAKING_CRY ? def->see_sound : def->death_sound;
    for (size_t i = 0; i < NDL_COUNT(variants) && !world->quirks.one_cry; i++) {
        if (variants[i].cry == cry && sound - variants[i].first < variants[i].count)
            sound = variants[i].first + (uint32_t)ndl_random(world, use) % variants[i].count;
    }
    bool is_huge = ndl_flags2_of(world, self) & (NDL_FLAG2_BOSS | NDL_FLAG2_FULL_VOLUME);
    ndl_sound_from(world, is_huge ? NULL : self, sound);
}

// Vanilla: A_FaceTarget
void ndl_face(ndl_world *world, ndl_object *self, const ndl_object *target)
{
    ndl_clear_flags(self, NDL_FLAG_AMBUSH);
    self->angle = ndl_bearing(self, target);
    if (target->flags & NDL_FLAG_SHADOW)
        self->angle += ndl_scatter(world, SHADOW_SCATTER_BITS, NDL_PR_FACE_TARGET);
}

// One in ambush remembers what it heard, but wakes only if it can also see it.
static bool wakes_to_noise(ndl_world *world, ndl_object *self)
{
    uint32_t noise = ndl_sector_of(world, self)->sound_target;
    if (!noise || !(ndl_object_in(world, noise)->flags & NDL_FLAG_SHOOTABLE))
        return false;
    self->target = noise;
    return !(self->flags & NDL_FLAG_AMBUSH) ||
           ndl_check_sight(world, self, ndl_object_in(world, noise));
}

// Vanilla: A_Look
void ndl_do_look(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    self->threshold = 0;
    ndl_extra_of(world, self)->pursue_count = 0;
    // A friend heeds a noise, which is usually a player's, only if it sees nothing to fight.
    if (self->flags & NDL_FLAG_FRIEND
            ? ndl_look_for_targets(world, self, false) || wakes_to_noise(world, self)
            : wakes_to_noise(world, self) || ndl_look_for_targets(world, self, false)) {
        ndl_cry_out(world, self, NDL_WAKING_CRY);
        ndl_enter_frame(world, self, ndl_def_of(world, self)->see_frame);
    }
}

bool ndl_target_is_within(ndl_world *world, const ndl_object *self, ndl_fixed range)
{
    const ndl_object *target = ndl_object_or_null(world, self->target);
    if (world->quirks.true_melee_range)
        return target && ndl_rough_distance(self, target) < range &&
               ndl_check_sight(world, self, target) && ndl_heights_meet(self, target);
    return target && !ndl_are_friends(self, target) &&
           ndl_rough_distance(self, target) <
               range - ASSUMED_VICTIM_RADIUS + ndl_def_of(world, target)->radius &&
           ndl_check_sight(world, self, target);
}

// Vanilla: P_CheckMeleeRange
bool ndl_target_is_in_reach(ndl_world *world, const ndl_object *self)
{
    return ndl_target_is_within(world, self, ndl_def_of(world, self)->melee_range);
}

// The farther the target, the likelier it is to come closer first.
static bool likes_the_range(ndl_world *world, const ndl_object *self, const ndl_object *target)
{
    uint32_t flags2 = ndl_flags2_of(world, self);
    ndl_fixed point_blank = ndl_def_of(world, self)->melee_frame ? UNITS(64) : UNITS(192);
    int32_t distance = ndl_to_units(ndl_rough_distance(self, target) - point_blank);
    if ((flags2 & NDL_FLAG2_LONG_MELEE && distance < LONG_MELEE) ||
        (flags2 & NDL_FLAG2_SHORT_MISSILE_RANGE && distance > SHORT_RANGE))
        return false;
    int32_t most = flags2 & NDL_FLAG2_HIGHER_MISSILE_CHANCE ? LOW_RELUCTANCE : USUAL_RELUCTANCE;
    distance = flags2 & NDL_FLAG2_RANGE_HALF ? distance >> 1 : distance;
    return ndl_random(world, NDL_PR_MISSILE_RANGE) >= NDL_MIN(distance, most);
}

// MBF: P_HitFriend
static bool has_friend_in_the_way(ndl_world *world, const ndl_object *self)
{
    const ndl_object *target = ndl_object_or_null(world, self->target);
    if (!(self->flags & NDL_FLAG_FRIEND) || !target)
        return false;
    const ndl_object *first =
        ndl_take_aim(world, self, ndl_bearing(self, target), ndl_rough_distance(target, self))
            .target;
    return first && first != target && !ndl_are_opposed(self, first);
}

// A friend that another has hit shoots back only now and then, so that the quarrel dies down.
static bool takes_revenge(ndl_world *world, const ndl_object *self, const ndl_object *target)
{
    if (!(self->flags & NDL_FLAG_FRIEND) || target->health <= 0)
        return !(self->flags & NDL_FLAG_FRIEND);
    bool is_player = target->player != NDL_NONE;
    if (!(target->flags & NDL_FLAG_FRIEND) ||
        (is_player && ndl_is_on(world, NDL_OPTION_MONSTER_INFIGHTING)))
        return true;
    return (is_player || !(target->flags & NDL_FLAG_JUST_HIT)) &&
           ndl_random(world, NDL_PR_DEFECT) > REVENGE_ABOVE;
}

// Vanilla: P_CheckMissileRange
static bool decides_to_shoot(ndl_world *world, ndl_object *self, const ndl_object *target)
{
    bool is_provoked = self->flags & NDL_FLAG_JUST_HIT;
    if ((self->move_count && !ndl_monsters_are_fast(&world->rules)) ||
        (!is_provoked && (self->reaction || ndl_are_friends(self, target))) ||
        !ndl_check_sight(world, self, target))
        return false;
    ndl_clear_flags(self, NDL_FLAG_JUST_HIT);
    return is_provoked
               ? takes_revenge(world, self, target)
               : likes_the_range(world, self, target) && !has_friend_in_the_way(world, self);
}

static bool begin_attack(ndl_world *world, ndl_object *self, const ndl_object *target)
{
    const ndl_thing_def *def = ndl_def_of(world, self);
    if (def->melee_frame && ndl_target_is_in_reach(world, self)) {
        ndl_sound_from(world, self, def->attack_sound);
        ndl_enter_frame(world, self, def->melee_frame);
        if (!def->missile_frame && world->quirks.mbf_monsters) // So that a dog stays at it.
            self->flags |= NDL_FLAG_JUST_HIT;
        return true;
    }
    if (!def->missile_frame || !decides_to_shoot(world, self, target))
        return false;
    ndl_enter_frame(world, self, def->missile_frame);
    self->flags |= NDL_FLAG_JUST_ATTACKED;
    return true;
}

// An eighth of a turn at a time.
static void turn_to_move_dir(ndl_object *self)
{
    if (self->move_dir == NDL_NO_DIRECTION)
        return;
    self->angle -= self->angle % NDL_ANGLE_45;
    ndl_angle excess = self->angle - self->move_dir * NDL_ANGLE_45;
    if (excess)
        self->angle += excess < NDL_ANGLE_180 ? 0 - NDL_ANGLE_45 : NDL_ANGLE_45;
}

static bool keeps_target(ndl_world *world, const ndl_object *self, const ndl_object *target)
{
    bool is_fitting =
        ndl_are_opposed(self, target) ||
        (!(self->flags & NDL_FLAG_FRIEND) && ndl_is_on(world, NDL_OPTION_MONSTER_INFIGHTING));
    return target->health > 0 &&
           ((ndl_is_on(world, NDL_COMP_PURSUIT) && !ndl_is_multiplayer(world)) ||
            (is_fitting && ndl_check_sight(world, self, target)));
}

// MBF's monsters think again once in every hundred steps.
static bool reconsiders_target(ndl_world *world, ndl_object *self, const ndl_object *target)
{
    int32_t *pursue_count = &ndl_extra_of(world, self)->pursue_count;
    if (ndl_is_on(world, NDL_OPTION_HELP_FRIENDS) && ndl_help_friend(world, self))
        return true;
    if (*pursue_count) {
        --*pursue_count;
        return false;
    }
    *pursue_count = NDL_BASE_THRESHOLD;
    if (!keeps_target(world, self, target) && ndl_look_for_targets(world, self, true))
        return true;
    if (ndl_def_of(world, self)->missile_frame || !(self->flags & NDL_FLAG_FRIEND))
        return false;
    bool has_bitten = self->flags & NDL_FLAG_JUST_HIT;
    ndl_clear_flags(self, NDL_FLAG_JUST_HIT);
    return !has_bitten && ndl_look_for_players(world, self, true);
}

static bool changes_target(ndl_world *world, ndl_object *self, const ndl_object *target)
{
    if (self->threshold)
        return false;
    if (world->quirks.mbf_monsters)
        return reconsiders_target(world, self, target);
    return ndl_is_multiplayer(world) && !ndl_check_sight(world, self, target) &&
           ndl_look_for_players(world, self, true);
}

static void pursue(ndl_world *world, ndl_object *self)
{
    int32_t *strafe_count = &ndl_extra_of(world, self)->strafe_count;
    *strafe_count -= *strafe_count != 0;
    if (--self->move_count < 0 || !ndl_take_wary_step(world, self))
        ndl_new_chase_dir(world, self);
    uint32_t growl = ndl_def_of(world, self)->active_sound;
    if (!growl || ndl_random(world, NDL_PR_SEE) >= GROWL_CHANCE)
        return;
    if (world->hooks->growl)
        world->hooks->growl(world, self);
    else
        ndl_sound_from(world, self, growl);
}

// Vanilla: A_Chase
void ndl_do_chase(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    const ndl_object *target = ndl_object_in(world, self->target);
    if (self->reaction)
        self->reaction--;
    self->threshold = self->threshold && (target->health > 0 || world->quirks.grudges_outlive)
                          ? self->threshold - 1
                          : 0;
    if (!ndl_extra_of(world, self)->strafe_count)
        turn_to_move_dir(self);
    else if (self->target)
        ndl_face(world, self, target);

    if (!(target->flags & NDL_FLAG_SHOOTABLE)) {
        if (!ndl_look_for_targets(world, self, true))
            ndl_enter_frame(world, self, ndl_def_of(world, self)->spawn_frame);
    } else if (self->flags & NDL_FLAG_JUST_ATTACKED) {
        ndl_clear_flags(self, NDL_FLAG_JUST_ATTACKED);
        if (!ndl_monsters_are_fast(&world->rules))
            ndl_new_chase_dir(world, self);
    } else if (!begin_attack(world, self, target) && !changes_target(world, self, target)) {
        pursue(world, self);
    }
}

// By `chance`, it does not even check that its target is still there. MBF meant a friend to stop
// firing at a friend, but gave the chaingunner and the spider opposite odds.
// Vanilla: A_CPosRefire, A_SpidRefire
void ndl_do_keep_firing(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    const ndl_object *target = ndl_object_in(world, self->target);
    bool stops = has_friend_in_the_way(world, self);
    if (!stops) {
        bool checks = ndl_random(world, row->use) >= row->chance;
        stops = (ndl_are_friends(self, target) && checks == (row->use == NDL_PR_SPIDER_REFIRE)) ||
                (checks && (target->health <= 0 || !ndl_check_sight(world, self, target)));
    }
    if (stops)
        ndl_enter_frame(world, self, ndl_def_of(world, self)->see_frame);
}
