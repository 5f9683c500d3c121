// Players: their movement, weapons and belongings.
#ifndef NDL_SIM_ACTORS_PLAYERS_H
#define NDL_SIM_ACTORS_PLAYERS_H

#include "sim/core/state.h"

enum { NDL_STANDING_EYE = UNITS(41), NDL_FULL_HEALTH = 100 };

static inline const ndl_command *ndl_command_of(const ndl_world *world, const ndl_player *player)
{
    return &world->commands[ndl_player_number(world, player)];
}

static inline bool ndl_wants_to_move(const ndl_world *world, const ndl_player *player)
{
    return ndl_command_of(world, player)->forward || ndl_command_of(world, player)->right;
}

static inline bool ndl_has_weapon(const ndl_player *player, uint32_t weapon)
{
    return player->weapons >> weapon & 1;
}

static inline void ndl_set_player_flag(ndl_player *player, uint32_t flag, bool is_set)
{
    player->flags = is_set ? player->flags | flag : player->flags & ~flag;
}

// Notes the state of a button. Returns whether it has just gone down.
static inline bool ndl_note_button(ndl_player *player, uint32_t held_flag, bool is_down)
{
    bool is_new = is_down && !(player->flags & held_flag);
    ndl_set_player_flag(player, held_flag, is_down);
    return is_new;
}

// ---- player.c ----

// One tic of a player who is present.
void ndl_run_player(ndl_world *world, ndl_player *player);

// ---- player_view.c ----

// Sets the height of the eyes, and the amount of bobbing.
void ndl_update_view(const ndl_world *world, ndl_player *player);

// The body has gone up a step at once; the eyes follow gradually.
void ndl_ease_step(ndl_player *player, ndl_fixed rise);

// Whether a power can be seen in this tic. It blinks as it runs out.
bool ndl_power_shows(const ndl_player *player, ndl_power power);

// ---- psprites.c: the weapon's frames, and changing weapons ----

void ndl_move_psprites(ndl_world *world, ndl_player *player);
void ndl_set_psprite(ndl_world *world, ndl_player *player, ndl_psprite *psprite, uint32_t frame);

// Brings up `next_weapon`, or else the present one.
void ndl_raise_weapon(ndl_world *world, ndl_player *player);
void ndl_lower_weapon(ndl_world *world, ndl_player *player);

// For the number in a command, which may stand for two weapons.
void ndl_request_weapon(const ndl_world *world, ndl_player *player, uint32_t number);

// The count that the weapon in hand uses up.
int32_t *ndl_ammo_in_use(const ndl_world *world, ndl_player *player);

// ---- firing.c ----

// Does nothing for an action that is not a weapon's attack, flash or sound.
void ndl_run_weapon_effect(ndl_world *world, ndl_player *player, const ndl_psprite *psprite,
                           ndl_action action);

// ---- pickups.c ----

void ndl_touch_item(ndl_world *world, ndl_object *toucher, ndl_object *item);

// Returns false if the player has no use for it.
bool ndl_give_power(ndl_world *world, ndl_player *player, ndl_power power);

#endif
