// A player's weapon: raising, lowering, choosing it and pulling its trigger.
#include "defs/doom/names.h"
#include "sim/actors/players.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/physics/senses.h"

enum { RAISE_SPEED = UNITS(6), SWAY_PERIOD = 64 };

// When a weapon runs dry, the first of these that is usable takes its place.
static const struct fallback {
    ndl_weapon weapon;
    ndl_ammo ammo;
    int32_t least;
} fallbacks[] = {
    {NDL_WEAPON_PLASMA, NDL_AMMO_CELLS, 1},     {NDL_WEAPON_SUPER_SHOTGUN, NDL_AMMO_SHELLS, 3},
    {NDL_WEAPON_CHAINGUN, NDL_AMMO_BULLETS, 1}, {NDL_WEAPON_SHOTGUN, NDL_AMMO_SHELLS, 1},
    {NDL_WEAPON_PISTOL, NDL_AMMO_BULLETS, 1},   {NDL_WEAPON_CHAINSAW, NDL_AMMO_NONE, 0},
    {NDL_WEAPON_LAUNCHER, NDL_AMMO_ROCKETS, 1}, {NDL_WEAPON_BFG, NDL_AMMO_CELLS, 41},
};

const ndl_weapon_def *ndl_ready_weapon(const ndl_world *world, const ndl_player *player)
{
    bool is_powered = world->raven.players[ndl_player_number(world, player)].tome;
    return &(is_powered ? world->defs->powered_weapons : world->defs->weapons)[player->weapon];
}

static bool can_select(const ndl_world *world, const ndl_player *player, uint32_t weapon)
{
    return ndl_has_weapon(player, weapon) && ndl_profile_has_weapon(world->profile, weapon);
}

uint32_t ndl_weapon_for_key(const ndl_world *world, const ndl_player *player, uint32_t number)
{
    bool wants_bare_fist =
        player->weapon == NDL_WEAPON_CHAINSAW && player->powers[NDL_POWER_BERSERK];
    if (number == NDL_WEAPON_FIST && ndl_has_weapon(player, NDL_WEAPON_CHAINSAW) &&
        !wants_bare_fist)
        return NDL_WEAPON_CHAINSAW;
    if (number == NDL_WEAPON_SHOTGUN && player->weapon != NDL_WEAPON_SUPER_SHOTGUN &&
        can_select(world, player, NDL_WEAPON_SUPER_SHOTGUN))
        return NDL_WEAPON_SUPER_SHOTGUN;
    return number;
}

// Named outright, the super shotgun comes up in any edition.
void ndl_request_weapon(const ndl_world *world, ndl_player *player, uint32_t number)
{
    uint32_t wanted =
        world->quirks.literal_weapons ? number & 15 : ndl_weapon_for_key(world, player, number & 7);
    if (wanted != player->weapon && wanted < NDL_WEAPON_COUNT &&
        (wanted == NDL_WEAPON_SUPER_SHOTGUN ? ndl_has_weapon(player, wanted)
                                            : can_select(world, player, wanted)))
        player->next_weapon = wanted;
}

// A patched weapon that fires with no kind of ammunition runs on into the list of maximums.
int32_t *ndl_ammo_in_use(const ndl_world *world, ndl_player *player)
{
    uint32_t ammo = ndl_ready_weapon(world, player)->ammo;
    return ammo < NDL_AMMO_COUNT ? &player->ammo[ammo] : &player->most_ammo[ammo - NDL_AMMO_COUNT];
}

// MBF21: P_SubtractAmmo
void ndl_spend_ammo(const ndl_world *world, ndl_player *player, int32_t usual)
{
    const ndl_weapon_def *weapon = ndl_ready_weapon(world, player);
    int32_t *ammo = ndl_ammo_in_use(world, player);
    if (!world->quirks.mbf21_actions)
        *ammo -= usual;
    else if (weapon->ammo != NDL_AMMO_NONE)
        *ammo = NDL_MAX(*ammo - (weapon->is_cost_patched ? weapon->ammo_per_shot : usual), 0);
}

static bool can_fire(const ndl_world *world, const ndl_player *player, uint32_t weapon)
{
    const ndl_weapon_def *def = &world->defs->weapons[weapon];
    int32_t needed = world->quirks.mbf21_actions          ? def->ammo_per_shot
                     : weapon == NDL_WEAPON_BFG           ? world->defs->misc.bfg_cells
                     : weapon == NDL_WEAPON_SUPER_SHOTGUN ? 2
                                                          : 1;
    return def->ammo == NDL_AMMO_NONE ||
           (def->ammo < NDL_AMMO_COUNT ? player->ammo[def->ammo] : player->most_ammo[0]) >= needed;
}

bool ndl_has_ammo_for_shot(const ndl_world *world, const ndl_player *player)
{
    return can_fire(world, player, player->weapon);
}

// Boom: P_SwitchWeapon
uint32_t ndl_choose_fallback(const ndl_world *world, const ndl_player *player)
{
    for (size_t i = 0; i < NDL_COUNT(fallbacks); i++) {
        const struct fallback *f = &fallbacks[i];
        // Where one round is enough, so is the debt that a patched weapon can run up.
        bool is_loaded = world->quirks.literal_weapons
                             ? can_fire(world, player, f->weapon)
                             : !f->least || (f->least == 1 ? player->ammo[f->ammo] != 0
                                                           : player->ammo[f->ammo] >= f->least);
        if (is_loaded && can_select(world, player, f->weapon))
            return f->weapon;
    }
    return NDL_WEAPON_FIST;
}

// Before Boom, this starts a change of weapon if there is not enough for a shot. Since then the
// change is the player's to ask for, so that demos do not depend on anyone's preferences.
// Vanilla: P_CheckAmmo
static bool check_ammo(ndl_world *world, ndl_player *player)
{
    bool has_enough = ndl_has_ammo_for_shot(world, player);
    if (!has_enough && !world->quirks.literal_weapons) {
        player->next_weapon = ndl_choose_fallback(world, player);
        ndl_lower_weapon(world, player);
    }
    return has_enough;
}

// Vanilla: A_CheckReload
static void check_reload(ndl_world *world, ndl_player *player)
{
    if (!check_ammo(world, player) && world->quirks.mbf21_actions)
        ndl_lower_weapon(world, player);
}

// Vanilla: P_BringUpWeapon
void ndl_raise_weapon(ndl_world *world, ndl_player *player)
{
    if (player->next_weapon != NDL_NONE)
        player->weapon = player->next_weapon;
    player->next_weapon = NDL_NONE;
    if (player->weapon == NDL_WEAPON_CHAINSAW)
        ndl_sound_from(world, ndl_body_of(world, player), world->roles->eighth_weapon_sound);
    player->weapon_y = NDL_STOWED_Y + (world->quirks.weapon_rises_late ? UNITS(2) : 0);
    ndl_set_psprite(world, player, &player->weapon_sprite,
                    ndl_ready_weapon(world, player)->raise_frame);
}

// Vanilla: P_DropWeapon
void ndl_lower_weapon(ndl_world *world, ndl_player *player)
{
    ndl_set_psprite(world, player, &player->weapon_sprite,
                    ndl_ready_weapon(world, player)->lower_frame);
}

// Vanilla: P_FireWeapon
static void pull_trigger(ndl_world *world, ndl_player *player)
{
    if (!check_ammo(world, player))
        return;
    ndl_enter_frame(world, ndl_body_of(world, player), FRAME_PLAYER_ATTACK_1);
    ndl_set_psprite(world, player, &player->weapon_sprite,
                    ndl_ready_weapon(world, player)->fire_frame);
    const ndl_object *body = ndl_body_of(world, player);
    if (!(ndl_ready_weapon(world, player)->flags & NDL_WEAPON_SILENT))
        ndl_noise_alert(world, body, body->sector);
}

static bool presses_fire(const ndl_world *world, const ndl_player *player)
{
    return ndl_command_of(world, player)->buttons & NDL_BUTTON_FIRE;
}

static bool may_keep_weapon_up(const ndl_player *player)
{
    return player->next_weapon == NDL_NONE && player->health;
}

bool ndl_may_refire(const ndl_world *world, const ndl_player *player)
{
    return presses_fire(world, player) && may_keep_weapon_up(player);
}

// A psprite, and the position that its actions move.
typedef struct psprite_place {
    const ndl_psprite *psprite;
    ndl_fixed *x, *y;
} psprite_place;

static void sway(const ndl_world *world, const ndl_player *player, psprite_place g)
{
    ndl_angle phase = NDL_FINE_ANGLES / SWAY_PERIOD * world->state.status.time << NDL_FINE_SHIFT;
    *g.x = UNITS(1) + ndl_mul(player->bob, ndl_cosine(phase));
    *g.y = NDL_HELD_Y + ndl_mul(player->bob, ndl_sine(phase % NDL_ANGLE_180));
}

void ndl_sway_weapon(const ndl_world *world, ndl_player *player)
{
    sway(world, player,
         (psprite_place){&player->weapon_sprite, &player->weapon_x, &player->weapon_y});
}

// Vanilla: A_WeaponReady
static void stand_ready(ndl_world *world, ndl_player *player, psprite_place g)
{
    ndl_object *body = ndl_body_of(world, player);
    if (body->frame == FRAME_PLAYER_ATTACK_1 || body->frame == FRAME_PLAYER_ATTACK_2)
        ndl_enter_frame(world, body, FRAME_PLAYER_STAND);
    if (player->weapon == NDL_WEAPON_CHAINSAW && g.psprite->frame == FRAME_CHAINSAW_READY_1)
        ndl_sound_from(world, body, NDL_SOUND_SAWIDL);
    if (!may_keep_weapon_up(player)) {
        ndl_lower_weapon(world, player);
        return;
    }
    bool is_pressed = presses_fire(world, player);
    bool is_fresh = ndl_note_button(player, NDL_PLAYER_HOLDS_FIRE, is_pressed);
    if (ndl_ready_weapon(world, player)->flags & NDL_WEAPON_NO_AUTOFIRE ? is_fresh : is_pressed)
        pull_trigger(world, player);
    else
        sway(world, player, g);
}

// Vanilla: A_ReFire
static void refire(ndl_world *world, ndl_player *player)
{
    bool goes_on = ndl_may_refire(world, player);
    player->refires = goes_on ? player->refires + 1 : 0;
    if (goes_on)
        pull_trigger(world, player);
    else
        check_ammo(world, player);
}

// Vanilla: A_Lower
static void sink(ndl_world *world, ndl_player *player, psprite_place g)
{
    *g.y += RAISE_SPEED;
    if (*g.y < NDL_STOWED_Y)
        return;
    if (player->flags & NDL_PLAYER_DEAD)
        *g.y = NDL_STOWED_Y;
    else if (player->health)
        ndl_raise_weapon(world, player);
    else
        player->weapon_sprite.frame = FRAME_NONE;
}

// Vanilla: A_Raise
static void rise(ndl_world *world, ndl_player *player, psprite_place g)
{
    *g.y = NDL_MAX(*g.y - RAISE_SPEED, NDL_HELD_Y);
    if (*g.y == NDL_HELD_Y)
        ndl_set_psprite(world, player, &player->weapon_sprite,
                        ndl_ready_weapon(world, player)->ready_frame);
}

static void run_psprite_action(ndl_world *world, ndl_player *player, psprite_place g,
                               ndl_action action)
{

    if (action == NDL_ACTION_WEAPON_READY)
        stand_ready(world, player, g);
    else if (action == NDL_ACTION_REFIRE || action == NDL_ACTION_CLOSE_BREECH)
        refire(world, player);
    else if (action == NDL_ACTION_CHECK_AMMO)
        check_reload(world, player);
    else if (action == NDL_ACTION_LOWER_WEAPON)
        sink(world, player, g);
    else if (action == NDL_ACTION_RAISE_WEAPON)
        rise(world, player, g);
}

// Unlike an object, a psprite whose action changes its frame goes on from the new one.
// Vanilla: P_SetPsprite
void ndl_set_psprite(ndl_world *world, ndl_player *player, ndl_psprite *psprite, uint32_t frame)
{
    // The flash is drawn where the weapon is, so whatever moves it comes to nothing.
    ndl_vertex spare = {player->weapon_x, player->weapon_y};
    psprite_place g = psprite == &player->weapon_sprite
                          ? (psprite_place){psprite, &player->weapon_x, &player->weapon_y}
                          : (psprite_place){psprite, &spare.x, &spare.y};
    for (uint32_t chain = 0; (psprite->frame = frame) && ndl_take_frame_permit(world, chain);
         chain++) {
        const ndl_frame_def *def = &world->defs->frames[frame];
        psprite->tics = def->tics;
        if (def->weapon_x) {
            *g.x = UNITS(def->weapon_x);
            *g.y = UNITS(def->weapon_y);
        }
        if (def->action != NDL_ACTION_NONE) {
            world->hooks->run_weapon_action(world, player, psprite, def);
            run_psprite_action(world, player, g, def->action);
        }
        ndl_return_frame_permit(world);
        if (psprite->tics || !psprite->frame)
            return;
        frame = world->defs->frames[psprite->frame].next;
    }
}

static void run_psprite(ndl_world *world, ndl_player *player, ndl_psprite *psprite)
{
    if (psprite->frame && psprite->tics != -1 && !--psprite->tics)
        ndl_set_psprite(world, player, psprite, world->defs->frames[psprite->frame].next);
}

// Vanilla: P_MovePsprites
void ndl_move_psprites(ndl_world *world, ndl_player *player)
{
    run_psprite(world, player, &player->weapon_sprite);
    run_psprite(world, player, &player->flash);
}
