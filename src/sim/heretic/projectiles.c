// Launching Heretic's missiles, and what they do in flight and on landing.
#include "sim/heretic/heretic.h"

enum { MUZZLE_HEIGHT = UNITS(32), DART_STEP_BITS = 3, HAS_BOUNCED = 1234, STORM_EBB = 16 };

// Taking a wader's depth from NDL_ON_FLOOR wraps round, and demos rest on that.
static ndl_object *spawn_missile(ndl_world *world, const ndl_object *shooter, uint32_t type,
                                 ndl_fixed rise)
{
    ndl_fixed height = type == H_MAULOTAUR_SHOT                   ? UNITS(40)
                       : type == H_SERPENT_SHOT                   ? UNITS(48)
                       : type == H_GREEN_AXE || type == H_RED_AXE ? UNITS(36)
                                                                  : MUZZLE_HEIGHT;
    ndl_fixed z = type == H_FLOOR_FIRE ? NDL_ON_FLOOR : shooter->z + height + rise;
    ndl_object *missile =
        ndl_spawn(world, type, shooter->x, shooter->y, ndl_sub(z, h_depth_of(world, shooter)));
    missile->target = ndl_slot_of(world, shooter);
    ndl_sound_from(world, missile, ndl_def_of(world, missile)->see_sound);
    return missile;
}

static ndl_object *send(ndl_world *world, ndl_object *missile, ndl_angle angle, ndl_fixed climb)
{
    ndl_steer(world, missile, angle);
    missile->mom_z = climb;
    return ndl_release_missile(world, missile) ? missile : NULL;
}

// Heretic: P_SpawnMissile
ndl_object *ndl_heretic_shoot(ndl_world *world, const ndl_object *shooter, uint32_t type)
{
    const ndl_object *target = ndl_object_in(world, shooter->target);
    ndl_object *missile = spawn_missile(world, shooter, type, 0);
    ndl_angle error = target->flags & NDL_FLAG_SHADOW ? (ndl_angle)h_spread(world, 21) : 0;
    return send(
        world, missile, ndl_bearing(shooter, target) + error,
        ndl_climb_rate(shooter, target, target->z - shooter->z, ndl_def_of(world, missile)->speed));
}

// Heretic: P_SpawnMissileAngle
ndl_object *ndl_heretic_shoot_along(ndl_world *world, const ndl_object *shooter, uint32_t type,
                                    ndl_angle angle, ndl_fixed climb)
{
    return send(world, spawn_missile(world, shooter, type, 0), angle, climb);
}

void ndl_shoot_fan(ndl_world *world, const ndl_object *shooter, uint32_t type,
                   const ndl_angle *widths)
{
    const ndl_object *first = ndl_heretic_shoot(world, shooter, type);
    for (; first && *widths; widths++) {
        ndl_heretic_shoot_along(world, shooter, type, first->angle - *widths, first->mom_z);
        ndl_heretic_shoot_along(world, shooter, type, first->angle + *widths, first->mom_z);
    }
}

// Heretic: P_SPMAngle
ndl_object *ndl_heretic_fire(ndl_world *world, ndl_object *body, uint32_t type, ndl_angle turn,
                             bool *flies)
{
    ndl_fixed look = h_look_slope(&world->raven.players[body->player % NDL_MAX_PLAYERS]);
    body->angle += turn;
    ndl_aim aim = ndl_autoaim(world, body, false);
    body->angle -= turn;
    ndl_object *missile = spawn_missile(world, body, type, look);
    ndl_steer(world, missile, aim.angle);
    missile->mom_z = ndl_mul(ndl_def_of(world, missile)->speed, aim.target ? aim.slope : look);
    if (type == H_CLAW_BALL) { // Its first step is one of its own short ones, not half a tic's.
        missile->x += (missile->mom_x >> DART_STEP_BITS) - (missile->mom_x >> 1);
        missile->y += (missile->mom_y >> DART_STEP_BITS) - (missile->mom_y >> 1);
        missile->z += (missile->mom_z >> DART_STEP_BITS) - (missile->mom_z >> 1);
    }
    bool fits = ndl_release_missile(world, missile);
    if (flies)
        *flies = fits;
    return missile;
}

// Heretic: P_SeekerMissile
void ndl_heretic_seek(ndl_world *world, ndl_object *missile, ndl_angle threshold, ndl_angle limit)
{
    const ndl_object *prey = ndl_object_in(world, missile->tracer);
    if (!(prey->flags & NDL_FLAG_SHOOTABLE)) {
        missile->tracer = NDL_NO_OBJECT;
        return;
    }
    ndl_angle bearing = ndl_bearing(missile, prey);
    ndl_angle turn = NDL_MAX(bearing, missile->angle) - NDL_MIN(bearing, missile->angle);
    bool is_left = (bearing > missile->angle) != (turn > NDL_ANGLE_180);
    turn = turn > NDL_ANGLE_180 ? ~turn : turn;
    turn = turn > threshold << 24 ? NDL_MIN(turn / 2, limit << 24) : turn;
    ndl_steer(world, missile, missile->angle + (is_left ? turn : 0 - turn));
    if (!ndl_heights_meet(missile, prey))
        missile->mom_z =
            ndl_climb_rate(missile, prey, prey->z - missile->z, ndl_def_of(world, missile)->speed);
}

void ndl_burst_into(ndl_world *world, const ndl_object *missile, uint32_t type, ndl_fixed climb)
{
    for (uint32_t eighth = 0; eighth < 8; eighth++) {
        ndl_object *piece = h_spawn_at(world, type, missile, 0);
        piece->target = missile->target;
        send(world, piece, eighth * NDL_ANGLE_45, climb);
    }
}

// Heretic: P_BlasterMobjThinker
bool ndl_heretic_dart(ndl_world *world, ndl_object *ball)
{
    ndl_fixed dx = ball->mom_x >> DART_STEP_BITS, dy = ball->mom_y >> DART_STEP_BITS,
              dz = ball->mom_z >> DART_STEP_BITS;
    if (!(ball->mom_x | ball->mom_y | ball->mom_z) && ball->z == ball->floor)
        return true;
    for (int step = 0; step < 1 << DART_STEP_BITS; step++) {
        bool is_stopped =
            dx | dy && !ndl_try_move(world, ball, ball->x + dx, ball->y + dy, NDL_MOVE_PUSH);
        if (!is_stopped && (ball->z += dz) <= ball->floor) {
            ball->z = ball->floor;
            ndl_heretic_splash(world, ball);
            is_stopped = true;
        } else if (!is_stopped && ball->z + ball->height > ball->ceiling) {
            ball->z = ball->ceiling - ball->height;
            is_stopped = true;
        }
        if (is_stopped) {
            ndl_detonate(world, ball);
            return false;
        }
        if (dx | dy && h_random(world) < 64)
            h_spawn_at(world, H_CLAW_SMOKE, ball, NDL_MAX(-UNITS(8), ball->floor - ball->z));
    }
    return true;
}

static void explode(ndl_world *world, ndl_object *self)
{
    int32_t damage = self->type == H_FLOOR_FIRE      ? 24
                     : self->type == H_SORCERER_BOLT ? 80 + h_random(world) % 32
                                                     : 128;
    if (self->type == H_ARMED_BOMB) {
        self->z += UNITS(32);
        ndl_clear_flags(self, NDL_FLAG_SHADOW);
    }
    ndl_radius_attack(world, self, h_target_of(world, self), damage, damage);
    ndl_heretic_splash(world, self);
}

// ---- Trails ----

static void hum(ndl_world *world, ndl_object *self)
{
    ndl_sound_from(world, self, self->type == H_GREEN_AXE ? H_SOUND_KGTATK : H_SOUND_MUMHED);
}

static void seek_as_skull(ndl_world *world, ndl_object *self)
{
    ndl_heretic_seek(world, self, 10, 20);
}

static void drip(ndl_world *world, ndl_object *self)
{
    ndl_fixed y = self->y + h_spread(world, 11), x = self->x + h_spread(world, 11);
    ndl_set_raven(world, h_scatter(world, ndl_spawn(world, H_BLOOD, x, y, self->z), 10),
                  NDL_RAVEN_LOW_GRAVITY, true);
}

static void smoulder(ndl_world *world, ndl_object *self)
{
    if (h_random(world) <= 64)
        return;
    ndl_fixed z = self->z + h_spread(world, 10), y = self->y + h_spread(world, 10);
    ndl_spawn(world, H_WEREDRAGON_PUFF, self->x + h_spread(world, 10), y, z);
}

static void sparkle(ndl_world *world, ndl_object *self)
{
    if (h_random(world) <= 50)
        return;
    ndl_object *spark = h_spawn_at(world, H_BOLT_SPARK, self, 0);
    spark->x += h_spread(world, 10);
    spark->y += h_spread(world, 10);
}

static void trail_smoke(ndl_world *world, ndl_object *self)
{
    ndl_push(h_spawn_at(world, H_PHOENIX_PUFF, self, 0), NDL_UNIT * 13 / 10,
             self->angle + NDL_ANGLE_90);
    ndl_push(h_spawn_at(world, H_PHOENIX_PUFF, self, 0), NDL_UNIT * 13 / 10,
             self->angle - NDL_ANGLE_90);
}

static void waft(ndl_world *world, ndl_object *self)
{
    bool is_dying = world->defs->frames[self->frame].action == (ndl_action)H_DO_FLOAT_PUFF;
    self->mom_z += NDL_UNIT * (is_dying ? 18 : 15) / 10;
}

static void spawn_rippers(ndl_world *world, ndl_object *self)
{
    ndl_burst_into(world, self, H_RIPPER, 0);
}

// ---- Storms. Their `b` is the rain's colour, which in a game of several is its player's. ----

static void seek_as_storm(ndl_world *world, ndl_object *self)
{
    ndl_heretic_seek(world, self, 10, 30);
}

static uint32_t colour_of(const ndl_world *world, const ndl_object *storm)
{
    return (uint32_t)ndl_raven_of(world, storm)->b % NDL_MAX_PLAYERS;
}

// NULL unless its player is there, and alive.
static uint32_t *storms_of_owner(ndl_world *world, const ndl_object *storm)
{
    uint32_t number = ndl_is_multiplayer(world) ? colour_of(world, storm) : 0;
    const ndl_player *player = ndl_player_at(world, number);
    return player->flags & NDL_PLAYER_PRESENT && player->health > 0
               ? world->raven.players[number].storms
               : NULL;
}

// A player keeps up two at most.
static void enlist_storm(ndl_world *world, ndl_object *self)
{
    uint32_t *storms = storms_of_owner(world, self);
    if (!storms)
        return;
    if (storms[0] && storms[1]) {
        bool weaker =
            ndl_object_in(world, storms[0])->health >= ndl_object_in(world, storms[1])->health;
        int32_t *health = &ndl_object_in(world, storms[weaker])->health;
        *health = NDL_MIN(*health, STORM_EBB);
        storms[weaker] = NDL_NO_OBJECT;
    }
    storms[storms[0] != NDL_NO_OBJECT] = ndl_slot_of(world, self);
}

static void hide_in_ceiling(ndl_world *world, ndl_object *self)
{
    (void)world;
    self->z = self->ceiling + UNITS(4);
}

static void rain(ndl_world *world, ndl_object *self)
{
    if (!self->health--) {
        uint32_t *storms = storms_of_owner(world, self), slot = ndl_slot_of(world, self);
        ndl_enter_frame(world, self, H_FRAME_NONE);
        if (storms && (storms[0] == slot || storms[1] == slot))
            storms[storms[0] != slot] = NDL_NO_OBJECT;
        return;
    }
    if (h_random(world) < 25)
        return;
    ndl_fixed x = self->x + UNITS(h_random(world) % 128 - 64),
              y = self->y + UNITS(h_random(world) % 128 - 64);
    ndl_object *drop = ndl_spawn(world, H_RAIN_1 + colour_of(world, self), x, y, NDL_ON_CEILING);
    drop->target = self->target;
    drop->mom_x = 1; // So that it goes on meeting things.
    drop->mom_z = -ndl_def_of(world, drop)->speed;
    ndl_raven_of(world, drop)->b = ndl_raven_of(world, self)->b;
    ndl_release_missile(world, drop);
    if (ndl_raven_of(world, self)->a++ % 32 == 0)
        ndl_sound_from(world, self, H_SOUND_RAMRAIN);
}

static void patter(ndl_world *world, ndl_object *self)
{
    if (self->z > self->floor)
        ndl_enter_frame(world, self, H_FRAME_RAIN_IN_AIR_1 + colour_of(world, self));
    else if (h_random(world) < 40)
        ndl_heretic_splash(world, self);
}

// ---- The mace's balls ----

// Its `a` is the time until it starts to drop.
static void tire(ndl_world *world, ndl_object *self)
{
    int32_t *left = &ndl_raven_of(world, self)->a;
    if (!*left || (*left = NDL_MAX(*left - 4, 0)))
        return;
    ndl_set_raven(world, self, NDL_RAVEN_LOW_GRAVITY, true);
    self->mom_x = self->mom_y = 0;
    ndl_push(self, UNITS(7), self->angle);
    self->mom_z -= self->mom_z >> 1;
}

static bool sinks(ndl_world *world, ndl_object *ball)
{
    bool is_lost = ball->z <= ball->floor && ndl_heretic_splash(world, ball);
    if (is_lost)
        ndl_remove(world, ball);
    return is_lost;
}

static void hang(ndl_world *world, ndl_object *ball, uint32_t sound)
{
    ball->flags |= NDL_FLAG_NO_GRAVITY;
    ndl_set_raven(world, ball, NDL_RAVEN_LOW_GRAVITY, false);
    ndl_sound_from(world, ball, sound);
}

static void rebound(ndl_world *world, ndl_object *ball)
{
    ball->mom_z = ball->mom_z * 192 >> 8;
    ndl_enter_frame(world, ball, ndl_def_of(world, ball)->spawn_frame);
}

static void bounce_once(ndl_world *world, ndl_object *self)
{
    if (sinks(world, self))
        return;
    if (self->health == HAS_BOUNCED || self->z > self->floor || !self->mom_z) {
        hang(world, self, H_SOUND_LOBHIT);
        return;
    }
    self->health = HAS_BOUNCED;
    ndl_set_raven(world, self, NDL_RAVEN_BOUNCES, false);
    rebound(world, self);
    ndl_sound_from(world, self, H_SOUND_BOUNCE);
}

static void bounce_and_split(ndl_world *world, ndl_object *self)
{
    if (sinks(world, self))
        return;
    if (self->z != self->floor || self->mom_z < UNITS(2)) {
        ndl_halt(self);
        ndl_set_raven(world, self, NDL_RAVEN_BOUNCES, false);
        hang(world, self, H_SOUND_NONE);
        return;
    }
    rebound(world, self);
    for (int right = 0; right < 2; right++) {
        ndl_object *piece = h_spawn_at(world, H_MACE_FRAGMENT, self, 0);
        piece->target = self->target;
        piece->angle = self->angle + (right ? NDL_ANGLE_270 : NDL_ANGLE_90);
        piece->mom_x = self->mom_x >> 1;
        piece->mom_y = self->mom_y >> 1;
        piece->mom_z = self->mom_z;
        ndl_push(piece, self->mom_z - UNITS(1), piece->angle);
        ndl_release_missile(world, piece);
    }
}

static void bounce_after_prey(ndl_world *world, ndl_object *self)
{
    if (sinks(world, self))
        return;
    if (self->z > self->floor || !self->mom_z) {
        hang(world, self, H_SOUND_PHOHIT);
        return;
    }
    for (uint32_t way = 0; way < 16 && !self->tracer; way++) {
        uint32_t seen = ndl_slot_of(world, ndl_take_aim(world, self, way << 28, UNITS(640)).target);
        self->tracer = seen == self->target ? NDL_NO_OBJECT : seen;
    }
    const ndl_object *prey = ndl_object_in(world, self->tracer);
    if (prey->flags & NDL_FLAG_SHOOTABLE)
        ndl_steer(world, self, ndl_bearing(self, prey));
    else
        self->tracer = NDL_NO_OBJECT;
    ndl_enter_frame(world, self, ndl_def_of(world, self)->spawn_frame);
    ndl_sound_from(world, self, H_SOUND_PSTOP);
}

// clang-format off
const ndl_heretic_action ndl_heretic_projectiles[H_ACTIONS] = {
    ON(EXPLODE) = {.run = explode},
    ON(CONT_MOBJ_SOUND) = {.run = hum},
    ON(MUMMY_FX1_SEEK) = {.run = seek_as_skull},
    ON(DRIP_BLOOD) = {.run = drip},
    ON(BEAST_PUFF) = {.run = smoulder},
    ON(BOLT_SPARK) = {.run = sparkle},
    ON(PHOENIX_PUFF) = {.run = trail_smoke},
    ON(FLAME_END) = {.run = waft},
    ON(FLOAT_PUFF) = {.run = waft},
    ON(SPAWN_RIPPERS) = {.run = spawn_rippers},
    ON(SKULL_ROD_PL2_SEEK) = {.run = seek_as_storm},
    ON(ADD_PLAYER_RAIN) = {.run = enlist_storm},
    ON(HIDE_IN_CEILING) = {.run = hide_in_ceiling},
    ON(SKULL_ROD_STORM) = {.run = rain},
    ON(RAIN_IMPACT) = {.run = patter},
    ON(MACE_PL1_CHECK) = {.run = tire},
    ON(MACE_BALL_IMPACT) = {.run = bounce_once},
    ON(MACE_BALL_IMPACT2) = {.run = bounce_and_split},
    ON(DEATH_BALL_IMPACT) = {.run = bounce_after_prey},
};
// clang-format on
