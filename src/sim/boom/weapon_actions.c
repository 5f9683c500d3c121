// MBF's and MBF21's actions for weapons.
#include "defs/doom/names.h"
#include "sim/actors/combat.h"
#include "sim/actors/players.h"
#include "sim/boom/boom.h"
#include "sim/core/events.h"
#include "sim/doom/doom.h"
#include "sim/physics/senses.h"

// MBF: A_FireOldBFG
static void fire_old_bfg(ndl_world *world, ndl_player *player, ndl_object *body)
{
    enum {
        TURN_STEP = NDL_ANGLE_90 / 768,
        PITCH_STEP = NDL_ANGLE_90 / 640,
        SPEED = 25,
        RECOIL = 512 * 20
    };
    if (ndl_is_on(world, NDL_OPTION_WEAPON_RECOIL) && !(body->flags & NDL_FLAG_NO_CLIP))
        ndl_push(body, RECOIL, body->angle + NDL_ANGLE_180);
    ndl_spend_ammo(world, player, 1);
    player->extra_light = 2;
    for (uint32_t type = NDL_THING_GREEN_PLASMA; type <= NDL_THING_RED_PLASMA; type++) {
        ndl_angle angle =
            body->angle + (ndl_angle)(((ndl_random(world, NDL_PR_BFG) & 127) - 64) * TURN_STEP);
        ndl_angle pitch =
            NDL_ANGLE_90 + (ndl_angle)(((ndl_random(world, NDL_PR_BFG) & 127) - 64) * PITCH_STEP);
        ndl_object *ball =
            ndl_spawn(world, type, body->x, body->y, body->z + UNITS(62) - player->weapon_y);
        ball->target = player->body;
        ball->angle = angle;
        ball->mom_x = SPEED * ndl_cosine(angle);
        ball->mom_y = SPEED * ndl_sine(angle);
        ball->mom_z = SPEED * ndl_tangent_table[pitch >> NDL_FINE_SHIFT];
        ndl_release_missile(world, ball);
    }
}

// MBF21: A_WeaponProjectile
static void fire_projectile(ndl_world *world, ndl_object *body, const int32_t *args)
{
    ndl_object *missile =
        ndl_is_thing(world, args[0]) ? ndl_launch_ahead(world, body, (uint32_t)args[0]) : NULL;
    if (!missile)
        return;
    ndl_adjust_projectile(world, body, missile, args);
    missile->tracer = world->last_aimed_at;
}

// MBF21: A_WeaponMeleeAttack
static void strike(ndl_world *world, const ndl_player *player, ndl_object *body,
                   const int32_t *args)
{
    enum { BASE, SIDES, BERSERK_FACTOR, SOUND, RANGE, SCATTER_BITS = 18 };
    int32_t damage = ndl_roll(world, args[SIDES], NDL_PR_MBF21) * args[BASE];
    if (player->powers[NDL_POWER_BERSERK])
        damage = ndl_to_units(damage * args[BERSERK_FACTOR]);
    ndl_angle angle = body->angle + ndl_scatter(world, SCATTER_BITS, NDL_PR_MBF21);
    const ndl_object *victim =
        ndl_swing(world, body, angle,
                  args[RANGE] ? args[RANGE] : ndl_def_of(world, body)->melee_range, damage);
    if (victim) {
        ndl_sound_from(world, body, ndl_sound_or_none(world, args[SOUND]));
        body->angle = ndl_bearing(body, victim);
    }
}

// MBF21: A_WeaponJump, A_CheckAmmo, A_RefireTo
static bool takes_jump(ndl_world *world, ndl_player *player, ndl_action action, int32_t argument)
{
    const ndl_weapon_def *weapon = &world->defs->weapons[player->weapon];
    if (action == NDL_ACTION_WEAPON_JUMP)
        return ndl_random(world, NDL_PR_MBF21) < argument;
    if (action == NDL_ACTION_JUMP_IF_NO_AMMO)
        return weapon->ammo != NDL_AMMO_NONE &&
               *ndl_ammo_in_use(world, player) < (argument ? argument : weapon->ammo_per_shot);
    return action == NDL_ACTION_REFIRE_TO && (argument || ndl_has_ammo_for_shot(world, player)) &&
           ndl_may_refire(world, player);
}

static void run_mbf21_action(ndl_world *world, ndl_player *player, ndl_psprite *psprite,
                             ndl_action action, const int32_t *args)
{
    ndl_object *body = ndl_body_of(world, player);
    const ndl_weapon_def *weapon = &world->defs->weapons[player->weapon];
    int32_t *ammo = ndl_ammo_in_use(world, player);
    switch (action) {
    case NDL_ACTION_WEAPON_PROJECTILE:
        fire_projectile(world, body, args);
        break;
    case NDL_ACTION_WEAPON_BULLET_ATTACK:
        ndl_fire_bullets(world, body, ndl_autoaim(world, body, true).slope, args);
        break;
    case NDL_ACTION_WEAPON_MELEE_ATTACK:
        strike(world, player, body, args);
        break;
    case NDL_ACTION_WEAPON_SOUND:
        ndl_sound_from(world, args[1] ? NULL : body, ndl_sound_or_none(world, args[0]));
        break;
    case NDL_ACTION_WEAPON_ALERT:
        ndl_noise_alert(world, body, body->sector);
        break;
    case NDL_ACTION_CONSUME_AMMO:
        if (weapon->ammo != NDL_AMMO_NONE)
            *ammo = NDL_MAX(*ammo - (args[0] ? args[0] : weapon->ammo_per_shot), 0);
        break;
    case NDL_ACTION_GUN_FLASH_TO:
        if (!args[1])
            ndl_enter_frame(world, body, FRAME_PLAYER_ATTACK_2);
        ndl_set_psprite(world, player, &player->flash, ndl_frame_or_none(world, args[0]));
        break;
    default:
        if (takes_jump(world, player, action, args[1]))
            ndl_set_psprite(world, player, psprite, ndl_frame_or_none(world, args[0]));
    }
}

void ndl_run_mbf_weapon_action(ndl_world *world, ndl_player *player, ndl_psprite *psprite,
                               const ndl_frame_def *frame)
{
    if (frame->action < NDL_ACTION_COUNT)
        ndl_run_doom_weapon_action(world, player, psprite, frame);
    else if (frame->action == NDL_ACTION_FIRE_OLD_BFG)
        fire_old_bfg(world, player, ndl_body_of(world, player));
    else if (world->quirks.mbf21_actions)
        run_mbf21_action(world, player, psprite, frame->action, frame->args);
}
