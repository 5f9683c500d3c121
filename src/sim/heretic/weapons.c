// Handling and firing Heretic's weapons. Raising and lowering them is as in Doom.
#include "sim/heretic/heretic.h"
#include "sim/physics/senses.h"

typedef struct shooter {
    ndl_world *world;
    ndl_player *player;
    ndl_raven_player *raven;
    ndl_object *body;
    bool is_powered; // The action's, whatever the Tome has done since the shot began.
} shooter;

// Deathmatch has no dearer shots.
static int32_t cost_of(const ndl_world *world, uint32_t weapon, bool is_powered)
{
    bool is_dear = is_powered && world->rules.mode == NDL_MODE_COOPERATIVE;
    return (is_dear ? world->defs->powered_weapons : world->defs->weapons)[weapon].ammo_per_shot;
}

// How much would be left after a shot.
static int32_t spare_for(const shooter *s, uint32_t weapon)
{
    uint32_t ammo = s->world->defs->weapons[weapon].ammo;
    return ammo == NDL_NONE ? 1 : s->raven->ammo[ammo] - cost_of(s->world, weapon, s->raven->tome);
}

static void pay(const shooter *s, uint32_t weapon)
{
    s->raven->ammo[weapon - 1] -= cost_of(s->world, weapon, s->is_powered);
}

// Heretic: P_CheckAmmo
static bool check_ammo(const shooter *s)
{
    static const uint8_t order[] = {H_WEAPON_HELLSTAFF,   H_WEAPON_CLAW, H_WEAPON_CROSSBOW,
                                    H_WEAPON_MACE,        H_WEAPON_WAND, H_WEAPON_GAUNTLETS,
                                    H_WEAPON_PHOENIX_ROD, H_WEAPON_STAFF};
    if (spare_for(s, s->player->weapon) >= 0)
        return true;
    const uint8_t *next = order;
    while (*next != H_WEAPON_STAFF &&
           !(ndl_has_weapon(s->player, *next) && spare_for(s, *next) > 0))
        next++;
    s->player->next_weapon = *next;
    ndl_lower_weapon(s->world, s->player);
    return false;
}

// Heretic: P_FireWeapon
static void pull_trigger(const shooter *s)
{
    if (!check_ammo(s))
        return;
    const ndl_weapon_def *weapon = ndl_ready_weapon(s->world, s->player);
    ndl_enter_frame(s->world, s->body, H_FRAME_PLAYER_ATTACK_2);
    h_set_weapon_frame(s->world, s->player,
                       s->player->refires ? weapon->hold_frame : weapon->fire_frame);
    ndl_noise_alert(s->world, s->body, s->body->sector);
    if (s->player->weapon == H_WEAPON_GAUNTLETS && !s->player->refires)
        ndl_sound_from(s->world, s->body, H_SOUND_GNTUSE);
}

static bool presses_fire(const shooter *s)
{
    return ndl_command_of(s->world, s->player)->buttons & NDL_BUTTON_FIRE;
}

void ndl_take_beak(ndl_world *world, ndl_player *player)
{
    player->next_weapon = NDL_NONE;
    player->weapon = H_WEAPON_BEAK;
    player->weapon_y = NDL_HELD_Y;
    h_set_weapon_frame(world, player, H_FRAME_BEAK_READY);
}

static void raise_beak(const shooter *s)
{
    s->player->weapon_y = NDL_HELD_Y;
    h_set_weapon_frame(s->world, s->player, H_FRAME_BEAK_READY);
}

// Heretic: A_WeaponReady
static void stand_ready(const shooter *s)
{
    ndl_player *player = s->player;
    if (s->raven->chicken) {
        ndl_take_beak(s->world, player);
        return;
    }
    if (s->body->frame == H_FRAME_PLAYER_ATTACK_1 || s->body->frame == H_FRAME_PLAYER_ATTACK_2)
        ndl_enter_frame(s->world, s->body, H_FRAME_PLAYER_STAND);
    if (player->weapon == H_WEAPON_STAFF &&
        player->weapon_sprite.frame == H_FRAME_POWERED_STAFF_READY_1 && h_random(s->world) < 128)
        ndl_sound_from(s->world, s->body, H_SOUND_STFCRK);
    if (player->next_weapon != NDL_NONE || !player->health) {
        ndl_lower_weapon(s->world, player);
        return;
    }
    bool is_fresh = ndl_note_button(player, NDL_PLAYER_HOLDS_FIRE, presses_fire(s));
    if (player->weapon == H_WEAPON_PHOENIX_ROD ? is_fresh : presses_fire(s))
        pull_trigger(s);
    else
        ndl_sway_weapon(s->world, player);
}

static void refire(const shooter *s)
{
    if ((s->player->refires = ndl_may_refire(s->world, s->player) ? s->player->refires + 1 : 0))
        pull_trigger(s);
    else
        check_ammo(s);
}

static void ready_beak(const shooter *s)
{
    ndl_note_button(s->player, NDL_PLAYER_HOLDS_FIRE, presses_fire(s));
    if (presses_fire(s)) {
        ndl_enter_frame(s->world, s->body, H_FRAME_CHICKEN_PLAYER_ATTACK);
        h_set_weapon_frame(s->world, s->player,
                           s->raven->tome ? H_FRAME_POWERED_BEAK_FIRE : H_FRAME_BEAK_FIRE);
        ndl_noise_alert(s->world, s->body, s->body->sector);
    } else if (s->body->frame == H_FRAME_CHICKEN_PLAYER_ATTACK) {
        ndl_enter_frame(s->world, s->body, H_FRAME_CHICKEN_PLAYER_STAND);
    }
}

// ---- Hand to hand ----

static void hitscan(const shooter *s, ndl_bullet bullet, uint32_t puff)
{
    ndl_shoot_with(s->world, s->body, bullet, puff, s->player->weapon == H_WEAPON_STAFF);
}

// Returns what was aimed at, or NULL.
static const ndl_object *strike(const shooter *s, int32_t turn, ndl_fixed range, int32_t damage,
                                uint32_t puff)
{
    ndl_aim aim = ndl_take_aim(s->world, s->body, s->body->angle + (ndl_angle)turn, range);
    hitscan(s, (ndl_bullet){aim.angle, aim.slope, range, damage}, puff);
    return aim.target;
}

static void face(const shooter *s, const ndl_object *victim)
{
    s->body->angle = victim ? ndl_bearing(s->body, victim) : s->body->angle;
}

static void swing_staff(const shooter *s)
{
    int32_t damage = s->is_powered ? 18 + h_random(s->world) % 64 : 5 + h_random(s->world) % 16;
    face(s, strike(s, h_spread(s->world, 18), NDL_MELEE_RANGE, damage,
                   s->is_powered ? H_POWERED_STAFF_PUFF : H_STAFF_PUFF));
}

static void peck(const shooter *s)
{
    int32_t damage = s->is_powered ? h_dice(s->world, 4) : 1 + h_random(s->world) % 4;
    face(s, strike(s, 0, NDL_MELEE_RANGE, damage, H_BEAK_PUFF));
    ndl_sound_from(s->world, s->body, H_SOUND_CHICPK1 + (uint32_t)h_random(s->world) % 3);
    s->raven->peck = 12;
    s->player->weapon_sprite.tics -= h_random(s->world) % (s->is_powered ? 4 : 8);
}

static void shake(const shooter *s)
{
    s->player->weapon_x = UNITS(h_random(s->world) % 4 - 2);
    s->player->weapon_y = NDL_HELD_Y + UNITS(h_random(s->world) % 4);
}

static void grasp(const shooter *s)
{
    bool drains = s->raven->tome;
    shake(s);
    int32_t damage = h_dice(s->world, 2);
    const ndl_object *victim =
        strike(s, h_spread(s->world, drains ? 17 : 18), drains ? UNITS(256) : NDL_MELEE_RANGE + 1,
               damage, drains ? H_POWERED_GAUNTLET_PUFF : H_GAUNTLET_PUFF);
    int32_t number = h_random(s->world), *light = &s->player->extra_light;
    *light = victim ? (number >= 64) + (number >= 160) : number > 64 ? !*light : *light;
    ndl_sound_from(s->world, s->body,
                   !victim  ? H_SOUND_GNTFUL
                   : drains ? H_SOUND_GNTPOW
                            : H_SOUND_GNTHIT);
    if (victim && drains)
        ndl_heretic_heal(s->world, s->player, damage >> 1);
    if (victim)
        ndl_drag_towards(s->body, victim);
}

// ---- Ranged weapons ----

static ndl_fixed aim_slope(const shooter *s)
{
    ndl_aim aim = ndl_autoaim(s->world, s->body, true);
    return aim.target ? aim.slope : h_look_slope(s->raven);
}

// The wand's or the claw's, without the Tome.
static void fire_hitscan(const shooter *s, uint32_t weapon)
{
    bool is_wand = weapon == H_WEAPON_WAND;
    pay(s, weapon);
    ndl_bullet bullet = {s->body->angle, aim_slope(s), NDL_BULLET_RANGE, 0};
    bullet.damage = is_wand ? 6 + h_dice(s->world, 1) : h_dice(s->world, 4);
    bullet.angle += s->player->refires ? (ndl_angle)h_spread(s->world, 18) : 0;
    hitscan(s, bullet, is_wand ? H_WAND_PUFF : H_CLAW_WALL_PUFF);
    ndl_sound_from(s->world, s->body, is_wand ? H_SOUND_GLDHIT : H_SOUND_BLSSHT);
}

static void fire_wand(const shooter *s)
{
    const ndl_angle width = NDL_ANGLE_45 / 8;
    if (!s->is_powered) {
        fire_hitscan(s, H_WEAPON_WAND);
        return;
    }
    pay(s, H_WEAPON_WAND);
    ndl_fixed slope = aim_slope(s),
              climb = ndl_mul(s->world->defs->things[H_WAND_SHOT].speed, slope);
    ndl_heretic_shoot_along(s->world, s->body, H_WAND_SHOT, s->body->angle - width, climb);
    ndl_heretic_shoot_along(s->world, s->body, H_WAND_SHOT, s->body->angle + width, climb);
    for (uint32_t i = 0; i < 5; i++)
        hitscan(s,
                (ndl_bullet){s->body->angle - width + i * (width / 2), slope, NDL_BULLET_RANGE,
                             h_dice(s->world, 1)},
                H_POWERED_WAND_PUFF);
    ndl_sound_from(s->world, s->body, H_SOUND_GLDHIT);
}

static void fire_pair(const shooter *s, uint32_t type, ndl_angle width)
{
    ndl_heretic_fire(s->world, s->body, type, 0 - width, NULL);
    ndl_heretic_fire(s->world, s->body, type, width, NULL);
}

static void fire_crossbow(const shooter *s)
{
    pay(s, H_WEAPON_CROSSBOW);
    ndl_heretic_fire(s->world, s->body, s->is_powered ? H_POWERED_BOLT : H_BOLT, 0, NULL);
    if (s->is_powered)
        fire_pair(s, H_POWERED_BOLT, NDL_ANGLE_45 / 10);
    fire_pair(s, H_SIDE_BOLT, NDL_ANGLE_45 / (s->is_powered ? 5 : 10));
}

static void fire_claw(const shooter *s)
{
    if (!s->is_powered) {
        fire_hitscan(s, H_WEAPON_CLAW);
        return;
    }
    pay(s, H_WEAPON_CLAW);
    bool flies;
    const ndl_object *ball = ndl_heretic_fire(s->world, s->body, H_CLAW_BALL, 0, &flies);
    ndl_set_raven(s->world, ball, NDL_RAVEN_DARTS, flies);
    ndl_sound_from(s->world, s->body, H_SOUND_BLSSHT);
}

static void fire_hellstaff(const shooter *s)
{
    if (!s->is_powered && s->raven->ammo[H_WEAPON_HELLSTAFF - 1] < 1)
        return;
    pay(s, H_WEAPON_HELLSTAFF);
    bool flies;
    ndl_object *shot =
        ndl_heretic_fire(s->world, s->body, s->is_powered ? H_STORM : H_HELLSTAFF_SHOT, 0, &flies);
    if (s->is_powered) {
        ndl_raven_of(s->world, shot)->b =
            ndl_is_multiplayer(s->world) ? (int32_t)ndl_player_number(s->world, s->player) : 2;
        shot->tracer = s->world->last_aimed_at;
        ndl_sound_from(s->world, shot, H_SOUND_HRNPOW);
    } else if (flies && h_random(s->world) > 128) {
        ndl_enter_frame(s->world, shot, H_FRAME_HELLSTAFF_SHOT_2);
    }
}

static void fire_phoenix(const shooter *s)
{
    pay(s, H_WEAPON_PHOENIX_ROD);
    ndl_heretic_fire(s->world, s->body, H_PHOENIX_SHOT, 0, NULL);
    ndl_push(s->body, UNITS(4), s->body->angle + NDL_ANGLE_180);
}

static void light_flame(const shooter *s)
{
    s->raven->flame_count = SECONDS(10);
}

// It takes on the body's momentum, shifted down by `loss`.
static void throw_ahead(const shooter *s, ndl_object *missile, int loss, ndl_fixed climb)
{
    missile->target = s->player->body;
    ndl_steer(s->world, missile, s->body->angle);
    missile->mom_x += s->body->mom_x >> loss;
    missile->mom_y += s->body->mom_y >> loss;
    missile->mom_z = climb;
    ndl_release_missile(s->world, missile);
}

static void spray_flame(const shooter *s)
{
    if (!--s->raven->flame_count) {
        h_set_weapon_frame(s->world, s->player, H_FRAME_POWERED_PHOENIX_ROD_FIRE_4);
        s->player->refires = 0;
        return;
    }
    ndl_fixed x = s->body->x + h_spread(s->world, 9), y = s->body->y + h_spread(s->world, 9),
              slope = h_look_slope(s->raven);
    ndl_object *flame = ndl_spawn(s->world, H_FLAME, x, y,
                                  s->body->z + UNITS(26) + slope - h_depth_of(s->world, s->body));
    if (!s->player->refires || ndl_on_beat(s->world, 38))
        ndl_sound_from(s->world, s->body, H_SOUND_PHOPOW);
    throw_ahead(s, flame, 0, ndl_mul(ndl_def_of(s->world, flame)->speed, slope + NDL_UNIT / 10));
}

static void douse_flame(const shooter *s)
{
    pay(s, H_WEAPON_PHOENIX_ROD);
}

static ndl_fixed lob_climb(const shooter *s)
{
    return UNITS(2) + s->raven->look * 2048;
}

static void fire_mace(const shooter *s)
{
    bool lobs = h_random(s->world) < 28, flies;
    if (s->raven->ammo[H_WEAPON_MACE - 1] < 1)
        return;
    pay(s, H_WEAPON_MACE);
    if (lobs) {
        ndl_object *ball =
            h_spawn_at(s->world, H_MACE_LOB, s->body, UNITS(28) + s->raven->look * 4096);
        ndl_sound_from(s->world, ball, H_SOUND_LOBSHT);
        throw_ahead(s, ball, 1, lob_climb(s));
        return;
    }
    shake(s);
    const ndl_object *ball = ndl_heretic_fire(
        s->world, s->body, H_MACE_BALL, (ndl_angle)(h_random(s->world) % 8 - 4) << 24, &flies);
    ndl_raven_of(s->world, ball)->a = flies ? 16 : 0;
}

static void fire_death_ball(const shooter *s)
{
    pay(s, H_WEAPON_MACE);
    bool flies;
    ndl_object *ball = ndl_heretic_fire(s->world, s->body, H_DEATH_BALL, 0, &flies);
    ndl_sound_from(s->world, s->body, H_SOUND_LOBSHT);
    if (!flies)
        return;
    ball->mom_x += s->body->mom_x;
    ball->mom_y += s->body->mom_y;
    ball->mom_z = lob_climb(s);
    ball->tracer = s->world->last_aimed_at;
}

// clang-format off
static const struct weapon_action {
    void (*run)(const shooter *s);
    bool is_powered;
} actions[H_ACTIONS] = {
    ON(WEAPON_READY) = {stand_ready, false},        ON(REFIRE) = {refire, false},
    ON(BEAK_READY) = {ready_beak, false},           ON(BEAK_RAISE) = {raise_beak, false},
    ON(STAFF_ATTACK_PL1) = {swing_staff, false},    ON(STAFF_ATTACK_PL2) = {swing_staff, true},
    ON(BEAK_ATTACK_PL1) = {peck, false},            ON(BEAK_ATTACK_PL2) = {peck, true},
    ON(FIRE_GOLD_WAND_PL1) = {fire_wand, false},    ON(FIRE_GOLD_WAND_PL2) = {fire_wand, true},
    ON(FIRE_CROSSBOW_PL1) = {fire_crossbow, false}, ON(FIRE_CROSSBOW_PL2) = {fire_crossbow, true},
    ON(FIRE_BLASTER_PL1) = {fire_claw, false},      ON(FIRE_BLASTER_PL2) = {fire_claw, true},
    ON(FIRE_SKULL_ROD_PL1) = {fire_hellstaff, false}, ON(FIRE_SKULL_ROD_PL2) = {fire_hellstaff, true},
    ON(FIRE_PHOENIX_PL1) = {fire_phoenix, false},   ON(FIRE_PHOENIX_PL2) = {spray_flame, true},
    ON(INIT_PHOENIX_PL2) = {light_flame, true},     ON(SHUTDOWN_PHOENIX_PL2) = {douse_flame, true},
    ON(FIRE_MACE_PL1) = {fire_mace, false},         ON(FIRE_MACE_PL2) = {fire_death_ball, true},
    ON(GAUNTLET_ATTACK) = {grasp, false},
};
// clang-format on

void ndl_run_heretic_weapon_action(ndl_world *world, ndl_player *player, ndl_psprite *psprite,
                                   const ndl_frame_def *frame)
{
    (void)psprite;
    ndl_raven_player *raven = ndl_raven_player_of(world, player);
    uint32_t nth = (uint32_t)frame->action - NDL_EXTENDED_ACTION_COUNT;
    if (frame->action == NDL_ACTION_LIGHT_0)
        player->extra_light = 0;
    else if (frame->action == NDL_ACTION_LOWER_WEAPON && raven->chicken)
        player->weapon_y = NDL_STOWED_Y;
    else if (nth < H_ACTIONS && actions[nth].run)
        actions[nth].run(
            &(shooter){world, player, raven, ndl_body_of(world, player), actions[nth].is_powered});
}
