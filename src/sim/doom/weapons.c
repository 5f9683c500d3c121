// What the players' weapons do when they go off.
#include "defs/doom/names.h"
#include "sim/actors/combat.h"
#include "sim/actors/players.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/doom/doom.h"

enum {
    PELLET_DIE = 3,
    PELLET_DAMAGE = 5,
    BLOW_DIE = 10,
    BLOW_DAMAGE = 2,
    BERSERK_FACTOR = 10,
    NARROW_SCATTER = 18, // These three are the sizes of a step, in bits.
    WIDE_SCATTER = 19,
    SLOPE_SCATTER = 5,
    BFG_CELLS = -1, // As a cost: what the definitions say.
};

typedef enum flash_choice { NO_FLASH, FIRST_FLASH, RANDOM_FLASH, FLASH_BY_FRAME } flash_choice;

// Each part is optional, and they happen in this order.
typedef struct discharge {
    ndl_sound sound;
    bool needs_ammo; // Stops here without any.
    bool lights_body;
    bool is_first_true; // Of the pellets: the first shot of a burst does not scatter,
    bool is_wide;       // or they scatter twice as far, and up and down.
    int32_t cost;
    flash_choice flash;
    ndl_thing_type missile;
    int32_t pellets;
} discharge;

#define GUN(report, rounds, shot) \
    .sound = NDL_SOUND_##report, .lights_body = true, .cost = (rounds), .pellets = (shot)

static const discharge discharges[NDL_EXTENDED_ACTION_COUNT] = {
    [NDL_ACTION_FIRE_PISTOL] = {GUN(PISTOL, 1, 1), .flash = FIRST_FLASH, .is_first_true = true},
    [NDL_ACTION_FIRE_CHAINGUN] = {GUN(PISTOL, 1, 1), .flash = FLASH_BY_FRAME, .is_first_true = true,
                                  .needs_ammo = true},
    [NDL_ACTION_FIRE_SHOTGUN] = {GUN(SHOTGN, 1, 7), .flash = FIRST_FLASH},
    [NDL_ACTION_FIRE_SUPER_SHOTGUN] = {GUN(DSHTGN, 2, 20), .flash = FIRST_FLASH, .is_wide = true},
    [NDL_ACTION_FIRE_ROCKET] = {.cost = 1, .missile = NDL_THING_ROCKET},
    [NDL_ACTION_FIRE_PLASMA] = {.cost = 1, .flash = RANDOM_FLASH, .missile = NDL_THING_PLASMA_BALL},
    [NDL_ACTION_FIRE_BFG] = {.cost = BFG_CELLS, .missile = NDL_THING_BFG_BALL},
    [NDL_ACTION_MUZZLE_FLASH] = {.lights_body = true, .flash = FIRST_FLASH},
    [NDL_ACTION_CHARGE_BFG] = {.sound = NDL_SOUND_BFG},
    [NDL_ACTION_OPEN_BREECH] = {.sound = NDL_SOUND_DBOPN},
    [NDL_ACTION_LOAD_BREECH] = {.sound = NDL_SOUND_DBLOAD},
    [NDL_ACTION_CLOSE_BREECH] = {.sound = NDL_SOUND_DBCLS},
};

// Vanilla: A_GunFlash
static void show_flash(ndl_world *world, ndl_player *player, const ndl_psprite *psprite,
                       flash_choice choice)
{
    uint32_t frame = world->defs->weapons[player->weapon].flash_frame;
    if (choice == RANDOM_FLASH)
        frame += (uint32_t)ndl_random(world, NDL_PR_PLASMA) & 1;
    if (choice == FLASH_BY_FRAME)
        frame += psprite->frame - FRAME_CHAINGUN_FIRE_1;
    ndl_set_psprite(world, player, &player->flash,
                    frame < world->defs->frame_count ? frame : FRAME_NONE);
    ndl_object *body = ndl_body_of(world, player);
    if (ndl_is_on(world, NDL_OPTION_WEAPON_RECOIL) && !(body->flags & NDL_FLAG_NO_CLIP))
        ndl_push(body, world->defs->weapons[player->weapon].recoil * (NDL_UNIT / 32),
                 body->angle + NDL_ANGLE_180);
}

// The slope is kept in the world, where an overrun by one pellet can change it for the next.
// Vanilla: P_GunShot, A_FireShotgun2
static void fire_pellets(ndl_world *world, const ndl_player *player, const discharge *d)
{
    ndl_object *body = ndl_body_of(world, player);
    world->bullet_slope = ndl_autoaim(world, body, true).slope;
    for (int32_t i = 0; i < d->pellets; i++) {
        ndl_bullet bullet = {
            body->angle, world->bullet_slope, NDL_BULLET_RANGE,
            ndl_roll(world, PELLET_DIE, d->is_wide ? NDL_PR_SUPER_SHOTGUN : NDL_PR_GUNSHOT) *
                PELLET_DAMAGE};
        if (!d->is_first_true || player->refires)
            bullet.angle += d->is_wide ? ndl_scatter(world, WIDE_SCATTER, NDL_PR_SUPER_SHOTGUN)
                                       : ndl_scatter(world, NARROW_SCATTER, NDL_PR_MISFIRE);
        if (d->is_wide)
            bullet.slope += ndl_spread(world, NDL_PR_SUPER_SHOTGUN) * (1 << SLOPE_SCATTER);
        ndl_shoot(world, body, bullet);
    }
}

// Vanilla: A_FirePistol, A_FireShotgun, A_FireCGun, A_FireMissile, A_FirePlasma, A_FireBFG
static void fire(ndl_world *world, ndl_player *player, const ndl_psprite *psprite,
                 const discharge *d)
{
    ndl_object *body = ndl_body_of(world, player);
    ndl_sound_from(world, body, d->sound);
    if (d->needs_ammo && !*ndl_ammo_in_use(world, player))
        return;
    if (d->lights_body)
        ndl_enter_frame(world, body, FRAME_PLAYER_ATTACK_2);
    if (d->cost)
        ndl_spend_ammo(world, player, d->cost == BFG_CELLS ? world->defs->misc.bfg_cells : d->cost);
    if (d->flash != NO_FLASH)
        show_flash(world, player, psprite, d->flash);
    if (d->missile)
        ndl_launch_ahead(world, body, d->missile);
    if (d->pellets)
        fire_pellets(world, player, d);
}

const ndl_object *ndl_swing(ndl_world *world, ndl_object *body, ndl_angle angle, ndl_fixed range,
                            int32_t damage)
{
    ndl_aim aim = ndl_aim_past_friends(world, body, angle, range);
    ndl_shoot(world, body, (ndl_bullet){aim.angle, aim.slope, range, damage});
    return aim.target;
}

static ndl_fixed reach_of(const ndl_world *world, const ndl_object *body)
{
    return world->quirks.mbf21_actions ? ndl_def_of(world, body)->melee_range : NDL_MELEE_RANGE;
}

// Vanilla: A_Punch
static void punch(ndl_world *world, const ndl_player *player)
{
    ndl_object *body = ndl_body_of(world, player);
    int32_t damage = ndl_roll(world, BLOW_DIE, NDL_PR_PUNCH) * BLOW_DAMAGE *
                     (player->powers[NDL_POWER_BERSERK] ? BERSERK_FACTOR : 1);
    ndl_angle angle = body->angle + ndl_scatter(world, NARROW_SCATTER, NDL_PR_PUNCH_ANGLE);
    const ndl_object *victim = ndl_swing(world, body, angle, reach_of(world, body), damage);
    if (victim) {
        ndl_sound_from(world, body, NDL_SOUND_PUNCH);
        body->angle = ndl_bearing(body, victim);
    }
}

// It reaches a hair further than a fist, which makes its puffs spark. It drags the player's view
// to and fro across the victim.
// Vanilla: A_Saw
static void saw(ndl_world *world, ndl_object *body)
{
    int32_t damage = ndl_roll(world, BLOW_DIE, NDL_PR_SAW) * BLOW_DAMAGE;
    ndl_angle angle = body->angle + ndl_scatter(world, NARROW_SCATTER, NDL_PR_SAW);
    const ndl_object *victim = ndl_swing(world, body, angle, reach_of(world, body) + 1, damage);
    ndl_sound_from(world, body, victim ? NDL_SOUND_SAWHIT : NDL_SOUND_SAWFUL);
    if (victim)
        ndl_drag_towards(body, victim);
}

void ndl_run_doom_weapon_action(ndl_world *world, ndl_player *player, ndl_psprite *psprite,
                                const ndl_frame_def *frame)
{
    ndl_action action = frame->action;
    if (action >= NDL_ACTION_LIGHT_0 && action <= NDL_ACTION_LIGHT_2)
        player->extra_light = (int32_t)(action - NDL_ACTION_LIGHT_0);
    else if (action == NDL_ACTION_PUNCH)
        punch(world, player);
    else if (action == NDL_ACTION_SAW)
        saw(world, ndl_body_of(world, player));
    else
        fire(world, player, psprite, &discharges[action]);
}
