// The lich, the maulotaur and the sorcerer.
#include "sim/actors/monsters.h"
#include "sim/heretic/heretic.h"
#include "sim/specials/specials.h"

enum { CHARGE_SPEED = UNITS(13) };

// Heretic: P_Massacre
void ndl_massacre(ndl_world *world)
{
    for (uint32_t i = 0; i < world->thinkers.count; i++) {
        ndl_object *object = ndl_object_in(world, world->thinkers.items[i]);
        if (object->slot_use == NDL_SLOT_LIVE && object->flags & NDL_FLAG_COUNTS_AS_KILL)
            ndl_damage(world, object, NULL, NULL, NDL_CERTAIN_DEATH);
    }
}

static void boss_death(ndl_world *world, ndl_object *self)
{
    const ndl_level_status *status = &world->state.status;
    const ndl_boss_trigger *trigger =
        ndl_profile_boss_trigger(world->profile, status->episode, status->map, self->type, 0);
    uint32_t place = 0;
    if (!trigger)
        return;
    for (const ndl_object *other; (other = ndl_next_of_type(world, self->type, &place));) {
        if (other != self && other->health > 0)
            return;
    }
    if (trigger->kills_all)
        ndl_massacre(world);
    ndl_apply_effect(world, &trigger->effect, ndl_aim_at_tag(trigger->tag, 0));
}

// ---- The lich ----

// Five harmless flames grow out of the first, each for as long as its health.
static void raise_pillar(ndl_world *world, ndl_object *self)
{
    ndl_object *base = ndl_heretic_shoot(world, self, H_LICH_FIRE);
    if (!base)
        return;
    ndl_enter_frame(world, base, H_FRAME_LICH_FIRE_GROWN_1);
    ndl_sound_from(world, self, H_SOUND_HEDAT1);
    for (int32_t health = 2; health <= 10; health += 2) {
        ndl_object *flame = h_spawn_at(world, H_LICH_FIRE, base, 0);
        flame->target = base->target;
        ndl_steer(world, flame, base->angle);
        flame->mom_z = base->mom_z;
        flame->health = health;
        ndl_raven_of(world, flame)->damage = 0;
        ndl_release_missile(world, flame);
    }
}

static void grow_flame(ndl_world *world, ndl_object *self)
{
    self->z += UNITS(9);
    if (--self->health)
        return;
    ndl_raven_of(world, self)->damage = ndl_def_of(world, self)->damage;
    ndl_enter_frame(world, self, H_FRAME_LICH_FIRE_GROWN_1);
}

static void raise_whirlwind(ndl_world *world, ndl_object *self)
{
    ndl_object *wind = ndl_heretic_shoot(world, self, H_WHIRLWIND);
    if (!wind)
        return;
    wind->z -= UNITS(32);
    wind->tracer = self->target;
    wind->health = SECONDS(20);
    ndl_raven_of(world, wind)->b = 50;
    ndl_sound_from(world, self, H_SOUND_HEDAT3);
}

static void lich_attack(ndl_world *world, ndl_object *self)
{
    bool is_far = ndl_rough_distance(self, h_target_of(world, self)) > UNITS(512);
    int32_t number = h_random(world);
    if (number < (is_far ? 150 : 50)) {
        ndl_heretic_shoot(world, self, H_ICE_BALL);
        ndl_sound_from(world, self, H_SOUND_HEDAT2);
    } else if (number < (is_far ? 200 : 150)) {
        raise_pillar(world, self);
    } else {
        raise_whirlwind(world, self);
    }
}

static void shatter_ice(ndl_world *world, ndl_object *self)
{
    ndl_burst_into(world, self, H_ICE_SHARD, -NDL_UNIT * 6 / 10);
}

static void fizzle(ndl_world *world, ndl_object *missile)
{
    ndl_halt(missile);
    ndl_enter_frame(world, missile, ndl_def_of(world, missile)->death_frame);
    ndl_clear_flags(missile, NDL_FLAG_MISSILE);
}

// The original times its howl with the counter of its collisions.
static void whirl(ndl_world *world, ndl_object *self)
{
    int32_t *counter = &ndl_raven_of(world, self)->b;
    if ((self->health -= 3) < 0) {
        fizzle(world, self);
        return;
    }
    if ((*counter -= 3) < 0) {
        *counter = 58 + h_random(world) % 32;
        ndl_sound_from(world, self, H_SOUND_HEDAT3);
    }
    if (!(ndl_object_in(world, self->tracer)->flags & NDL_FLAG_SHADOW))
        ndl_heretic_seek(world, self, 10, 30);
}

// ---- The maulotaur. Its `a` times a charge, and its `b` says that it has hammered twice. ----

static bool hammers(ndl_world *world, ndl_object *self, int32_t dice)
{
    ndl_object *target = h_target_of(world, self);
    if (!ndl_target_is_in_reach(world, self))
        return false;
    ndl_damage(world, target, self, self, h_dice(world, dice));
    if (target->player != NDL_NONE)
        ndl_player_of(world, target)->eye_speed = -UNITS(16);
    return true;
}

static void hammer(ndl_world *world, ndl_object *self)
{
    hammers(world, self, 4);
}

static void choose_attack(ndl_world *world, ndl_object *self)
{
    const ndl_object *target = h_target_of(world, self);
    ndl_fixed distance = ndl_rough_distance(self, target), top = target->z + target->height;
    if (top > self->z && top < self->z + self->height && distance > UNITS(64) &&
        distance < UNITS(512) && h_random(world) < 150) {
        self->frame = H_FRAME_MAULOTAUR_CHARGE; // Without its action.
        self->tics = world->defs->frames[self->frame].tics;
        self->flags |= NDL_FLAG_SKULL_FLY;
        ndl_face(world, self, target);
        self->mom_x = self->mom_y = 0;
        ndl_push(self, CHARGE_SPEED, self->angle);
        ndl_raven_of(world, self)->a = 17;
    } else if (target->z == target->floor && distance < UNITS(576) && h_random(world) < 220) {
        ndl_enter_frame(world, self, H_FRAME_MAULOTAUR_HAMMER_1);
        ndl_raven_of(world, self)->b = 0;
    } else {
        ndl_face(world, self, target);
    }
}

static void charge(ndl_world *world, ndl_object *self)
{
    int32_t *left = &ndl_raven_of(world, self)->a;
    if (*left) {
        h_spawn_at(world, H_PHOENIX_PUFF, self, 0)->mom_z = UNITS(2);
        --*left;
    } else {
        ndl_clear_flags(self, NDL_FLAG_SKULL_FLY);
        ndl_enter_frame(world, self, ndl_def_of(world, self)->see_frame);
    }
}

static void swing_fire(ndl_world *world, ndl_object *self)
{
    ndl_shoot_fan(world, self, H_MAULOTAUR_SHOT,
                  (const ndl_angle[]){NDL_ANGLE_45 / 8, NDL_ANGLE_45 / 16, 0});
}

static void pound_floor(ndl_world *world, ndl_object *self)
{
    if (!hammers(world, self, 5) && ndl_heretic_shoot(world, self, H_FLOOR_FIRE))
        ndl_sound_from(world, self, H_SOUND_MINAT1);
    if (h_random(world) < 192 && !ndl_raven_of(world, self)->b) {
        ndl_enter_frame(world, self, H_FRAME_MAULOTAUR_HAMMER_AGAIN);
        ndl_raven_of(world, self)->b = 1;
    }
}

static void leave_flame(ndl_world *world, ndl_object *self)
{
    ndl_fixed y = self->y + h_spread(world, 10), x = self->x + h_spread(world, 10);
    self->z = self->floor;
    ndl_object *flame = ndl_spawn(world, H_FLOOR_FLAME, x, y, NDL_ON_FLOOR);
    flame->target = self->target;
    flame->mom_x = 1; // So that it goes on meeting things.
    ndl_release_missile(world, flame);
}

// ---- The sorcerer. On the serpent, one counter times both its rage and its second attack. ----

static void enrage(ndl_world *world, ndl_object *self)
{
    ndl_raven_of(world, self)->a = 20;
    ndl_sound_from(world, self, ndl_def_of(world, self)->pain_sound);
}

static void serpent_chase(ndl_world *world, ndl_object *self)
{
    int32_t *rage = &ndl_raven_of(world, self)->a;
    self->tics -= *rage ? 3 : 0;
    ndl_count_down(rage);
    ndl_heretic_chase(world, self);
}

static void breathe_fire(ndl_world *world, ndl_object *self)
{
    int32_t third = ndl_def_of(world, self)->health / 3, *again = &ndl_raven_of(world, self)->a;
    ndl_shoot_fan(world, self, H_SERPENT_SHOT,
                  (const ndl_angle[]){self->health > 2 * third ? 0 : 3 << 24, 0});
    if (self->health < third && (*again = !*again))
        ndl_enter_frame(world, self, H_FRAME_SERPENT_ATTACK_AGAIN_1);
}

static void dismount(ndl_world *world, ndl_object *self)
{
    ndl_clear_flags(self, NDL_FLAG_SOLID);
    ndl_object *sorcerer = h_spawn_at(world, H_SORCERER, self, 0);
    ndl_enter_frame(world, sorcerer, H_FRAME_SORCERER_RISE_1);
    sorcerer->angle = self->angle;
    sorcerer->target = self->target;
}

// If every spot is near, the original's search freezes the game. Here he stays where he is.
// Heretic: P_DSparilTeleport
void ndl_teleport_sorcerer(ndl_world *world, ndl_object *self)
{
    ndl_marks spots = ndl_find_marks(world, H_BOSS_SPOT, H_BOSS_SPOT);
    const ndl_thing *spot = NULL;
    for (uint32_t i = 1, first = spots.count ? (uint32_t)h_random(world) : 0;
         i <= spots.count && !spot; i++) {
        spot = spots.things[(first + i) % spots.count];
        spot = ndl_rough_length(self->x - spot->x, self->y - spot->y) < UNITS(128) ? NULL : spot;
    }
    const ndl_object departure = *self;
    if (!spot || !ndl_force_move(world, self, spot->x, spot->y, false))
        return;
    ndl_sound_from(world, h_spawn_at(world, H_SORCERER_FADE, &departure, 0), H_SOUND_TELEPT);
    ndl_enter_frame(world, self, H_FRAME_SORCERER_ARRIVE_1);
    ndl_sound_from(world, self, H_SOUND_TELEPT);
    self->z = self->floor;
    self->angle = ndl_facing_of(spot->angle);
    ndl_halt(self);
}

static void consider_flight(ndl_world *world, ndl_object *self)
{
    static const int32_t chances[] = {192, 120, 120, 120, 64, 64, 32, 16, 0};
    uint32_t eighths = (uint32_t)(self->health / (ndl_def_of(world, self)->health / 8));
    if (ndl_find_marks(world, H_BOSS_SPOT, H_BOSS_SPOT).count &&
        h_random(world) < chances[NDL_MIN(eighths, 8)])
        ndl_teleport_sorcerer(world, self);
}

static void conjure(ndl_world *world, ndl_object *self)
{
    if (h_random(world) >= (self->health < ndl_def_of(world, self)->health / 2 ? 96 : 48)) {
        ndl_heretic_shoot(world, self, H_SORCERER_BOLT);
        return;
    }
    ndl_heretic_shoot_along(world, self, H_SUMMONER, self->angle - NDL_ANGLE_45, NDL_UNIT / 2);
    ndl_heretic_shoot_along(world, self, H_SUMMONER, self->angle + NDL_ANGLE_45, NDL_UNIT / 2);
}

static void spark(ndl_world *world, ndl_object *self)
{
    for (int i = 0; i < 2; i++) {
        ndl_object *made = h_scatter(world, h_spawn_at(world, H_SORCERER_SPARK, self, 0), 9);
        made->mom_z = UNITS(1) + (h_random(world) << 8);
    }
}

static void summon(ndl_world *world, ndl_object *self)
{
    ndl_object *disciple =
        h_spawn_at(world, H_DISCIPLE, self, -world->defs->things[H_DISCIPLE].height / 2);
    if (!ndl_heretic_fits(world, disciple)) {
        ndl_remove(world, disciple);
        return;
    }
    fizzle(world, self);
    ndl_spawn_fog(world, self->x, self->y, self->z - world->roles->fog_height);
}

static void begin_to_writhe(ndl_world *world, ndl_object *self)
{
    ndl_raven_of(world, self)->a = 7;
    ndl_massacre(world);
}

static void writhe(ndl_world *world, ndl_object *self)
{
    if (--ndl_raven_of(world, self)->a)
        ndl_enter_frame(world, self, H_FRAME_SORCERER_WRITHE_1);
}

#define AIMED(name) .needs_target = true, .sound = H_SOUND_##name
#define LOUD(name) .is_loud = true, .sound = H_SOUND_##name

// clang-format off
const ndl_heretic_action ndl_heretic_bosses[H_ACTIONS] = {
    ON(BOSS_DEATH) = {.run = boss_death},
    ON(HEAD_ATTACK) = {AIMED(NONE), .faces = true, .blow = {DICE(6), 0}, .run = lich_attack},
    ON(HEAD_ICE_IMPACT) = {.run = shatter_ice},
    ON(HEAD_FIRE_GROW) = {.run = grow_flame},
    ON(WHIRLWIND_SEEK) = {.run = whirl},
    ON(MINOTAUR_ATK1) = {AIMED(STFPOW), .run = hammer},
    ON(MINOTAUR_DECIDE) = {AIMED(MINSIT), .run = choose_attack},
    ON(MINOTAUR_CHARGE) = {.run = charge},
    ON(MINOTAUR_ATK2) = {AIMED(MINAT2), .blow = {DICE(5), 0}, .run = swing_fire},
    ON(MINOTAUR_ATK3) = {AIMED(NONE), .run = pound_floor},
    ON(MNTR_FLOOR_FIRE) = {.run = leave_flame},
    ON(SOR1_PAIN) = {.run = enrage},
    ON(SOR1_CHASE) = {.run = serpent_chase},
    ON(SRCR1_ATTACK) = {AIMED(SBTATK), .blow = {DICE(8), 0}, .run = breathe_fire},
    ON(SORCERER_RISE) = {.run = dismount},
    ON(SRCR2_DECIDE) = {.run = consider_flight},
    ON(SRCR2_ATTACK) = {AIMED(SORATK), .is_loud = true, .blow = {DICE(20), 0}, .run = conjure},
    ON(BLUE_SPARK) = {.run = spark},
    ON(GEN_WIZARD) = {.run = summon},
    ON(SOR2_DTH_INIT) = {.run = begin_to_writhe},
    ON(SOR2_DTH_LOOP) = {.run = writhe},
    ON(SOR_ZAP) = {LOUD(SORZAP)},
    ON(SOR_RISE) = {LOUD(SORRISE)},
    ON(SOR_DSPH) = {LOUD(SORDSPH)},
    ON(SOR_DEXP) = {LOUD(SORDEXP)},
    ON(SOR_DBON) = {LOUD(SORDBON)},
    ON(SOR_SIGHT_SND) = {LOUD(SORSIT)},
};
// clang-format on
