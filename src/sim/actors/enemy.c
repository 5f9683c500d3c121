// Noticing players, chasing a target, and deciding when to attack it.
#include "sim/actors/combat.h"
#include "sim/actors/monsters.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/core/random.h"
#include "sim/physics/senses.h"

enum {
    PLAYERS_PER_LOOK = 2,
    ARMS_LENGTH = NDL_MELEE_RANGE - UNITS(20),
    SHADOW_SCATTER_BITS = 21,
    GROWL_CHANCE = 3,
    USUAL_RELUCTANCE = 200,
};

// How distance, in whole units, puts some monsters off shooting. Zeroes are the usual.
static const struct temper {
    int32_t nearest, farthest;
    bool is_eager; // Distance counts half.
    int32_t most_reluctance;
} tempers[NDL_THING_TYPE_COUNT] = {
    [NDL_THING_ARCH_VILE] = {.farthest = 896},
    [NDL_THING_REVENANT] = {.nearest = 196, .is_eager = true},
    [NDL_THING_LOST_SOUL] = {.is_eager = true},
    [NDL_THING_MASTERMIND] = {.is_eager = true},
    [NDL_THING_CYBERDEMON] = {.is_eager = true, .most_reluctance = 160},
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
    const ndl_thing_def *def = ndl_def_of(world, self);
    uint32_t sound = cry == NDL_WAKING_CRY ? def->see_sound : def->death_sound;
    for (size_t i = 0; i < NDL_COUNT(variants); i++) {
        if (variants[i].cry == cry && sound - variants[i].first < variants[i].count)
            sound = variants[i].first + (uint32_t)ndl_random(world) % variants[i].count;
    }
    bool is_huge = self->type == NDL_THING_MASTERMIND || self->type == NDL_THING_CYBERDEMON;
    ndl_sound_from(world, is_huge ? NULL : self, sound);
}

void ndl_face(ndl_world *world, ndl_object *self, const ndl_object *target)
{
    ndl_clear_flags(self, NDL_FLAG_AMBUSH);
    self->angle = ndl_bearing(self, target);
    if (target->flags & NDL_FLAG_SHADOW)
        self->angle += ndl_scatter(world, SHADOW_SCATTER_BITS);
}

static bool is_at_back(const ndl_object *self, const ndl_object *other)
{
    ndl_angle off = ndl_bearing(self, other) - self->angle;
    return off > NDL_ANGLE_90 && off < NDL_ANGLE_270 &&
           ndl_rough_distance(self, other) > NDL_MELEE_RANGE;
}

static bool notices(ndl_world *world, const ndl_object *self, const ndl_player *player,
                    bool all_round)
{
    const ndl_object *body = ndl_body_of(world, player);
    return player->health > 0 && (all_round || !is_at_back(self, body)) &&
           ndl_check_sight(world, self, body);
}

// Goes round the players from where it left off. It gives up after two, and also on coming to the
// one before its first, unlooked at.
static bool look_for_players(ndl_world *world, ndl_object *self, bool all_round)
{
    uint32_t last = (self->last_look + NDL_MAX_PLAYERS - 1) % NDL_MAX_PLAYERS, missed = NDL_NONE;
    for (int looks = 0;; self->last_look = (self->last_look + 1) % NDL_MAX_PLAYERS) {
        const ndl_player *player = ndl_player_at(world, self->last_look);
        if (!(player->flags & NDL_PLAYER_PRESENT))
            continue;
        if (looks++ == PLAYERS_PER_LOOK || self->last_look == last)
            return false;
        if (self->last_look != missed && notices(world, self, player, all_round)) {
            self->target = player->body;
            return true;
        }
        missed = self->last_look;
    }
}

bool ndl_find_player(ndl_world *world, ndl_object *self)
{
    return look_for_players(world, self, true);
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

void ndl_do_look(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    self->threshold = 0;
    if (wakes_to_noise(world, self) || look_for_players(world, self, false)) {
        ndl_cry_out(world, self, NDL_WAKING_CRY);
        ndl_enter_frame(world, self, ndl_def_of(world, self)->see_frame);
    }
}

bool ndl_target_is_in_reach(ndl_world *world, const ndl_object *self)
{
    const ndl_object *target = ndl_object_or_null(world, self->target);
    return target &&
           ndl_rough_distance(self, target) < ARMS_LENGTH + ndl_def_of(world, target)->radius &&
           ndl_check_sight(world, self, target);
}

// The farther the target, the likelier it is to come closer first.
static bool likes_the_range(ndl_world *world, const ndl_object *self, const ndl_object *target)
{
    const struct temper *temper =
        &tempers[self->type < NDL_COUNT(tempers) ? self->type : NDL_THING_NONE];
    ndl_fixed point_blank = ndl_def_of(world, self)->melee_frame ? UNITS(64) : UNITS(192);
    int32_t distance = ndl_to_units(ndl_rough_distance(self, target) - point_blank);
    if ((temper->nearest && distance < temper->nearest) ||
        (temper->farthest && distance > temper->farthest))
        return false;
    int32_t most = temper->most_reluctance ? temper->most_reluctance : USUAL_RELUCTANCE;
    int32_t reluctance = NDL_MIN(distance >> temper->is_eager, most);
    return ndl_random(world) >= reluctance;
}

static bool decides_to_shoot(ndl_world *world, ndl_object *self, const ndl_object *target)
{
    bool is_provoked = self->flags & NDL_FLAG_JUST_HIT;
    if ((self->move_count && !ndl_monsters_are_fast(&world->rules)) ||
        (self->reaction && !is_provoked) || !ndl_check_sight(world, self, target))
        return false;
    ndl_clear_flags(self, NDL_FLAG_JUST_HIT);
    return is_provoked || likes_the_range(world, self, target);
}

static bool begin_attack(ndl_world *world, ndl_object *self, const ndl_object *target)
{
    const ndl_thing_def *def = ndl_def_of(world, self);
    if (def->melee_frame && ndl_target_is_in_reach(world, self)) {
        ndl_sound_from(world, self, def->attack_sound);
        ndl_enter_frame(world, self, def->melee_frame);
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

static bool finds_easier_prey(ndl_world *world, ndl_object *self, const ndl_object *target)
{
    return ndl_is_multiplayer(world) && !self->threshold && !ndl_check_sight(world, self, target) &&
           ndl_find_player(world, self);
}

static void pursue(ndl_world *world, ndl_object *self)
{
    if (--self->move_count < 0 || !ndl_take_step(world, self))
        ndl_new_chase_dir(world, self);
    uint32_t growl = ndl_def_of(world, self)->active_sound;
    if (growl && ndl_random(world) < GROWL_CHANCE)
        ndl_sound_from(world, self, growl);
}

void ndl_do_chase(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    const ndl_object *target = ndl_object_in(world, self->target);
    if (self->reaction)
        self->reaction--;
    self->threshold = self->threshold && target->health > 0 ? self->threshold - 1 : 0;
    turn_to_move_dir(self);

    if (!(target->flags & NDL_FLAG_SHOOTABLE)) {
        if (!ndl_find_player(world, self))
            ndl_enter_frame(world, self, ndl_def_of(world, self)->spawn_frame);
    } else if (self->flags & NDL_FLAG_JUST_ATTACKED) {
        ndl_clear_flags(self, NDL_FLAG_JUST_ATTACKED);
        if (!ndl_monsters_are_fast(&world->rules))
            ndl_new_chase_dir(world, self);
    } else if (!begin_attack(world, self, target) && !finds_easier_prey(world, self, target)) {
        pursue(world, self);
    }
}

// By `chance`, it does not even check that its target is still there.
void ndl_do_keep_firing(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    const ndl_object *target = ndl_object_in(world, self->target);
    if (ndl_random(world) >= row->chance &&
        (target->health <= 0 || !ndl_check_sight(world, self, target)))
        ndl_enter_frame(world, self, ndl_def_of(world, self)->see_frame);
}
