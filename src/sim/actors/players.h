// Players: their movement, weapons and belongings.
#ifndef NDL_SIM_ACTORS_PLAYERS_H
#define NDL_SIM_ACTORS_PLAYERS_H

#include "sim/core/state.h"

enum { NDL_HELD_Y = UNITS(32), NDL_STOWED_Y = UNITS(128) }; // Of a weapon.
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

// How much lower Heretic draws a weapon when there is no status bar to hide its end.
static inline ndl_fixed ndl_weapon_drop(const ndl_world *world, const ndl_player *player)
{
    return !world->quirks.raven_state || !player->weapon ? 0 : UNITS(player->weapon == 1 ? 5 : 15);
}

// ---- player.c ----

// One tic of a player who is present.
void ndl_run_player(ndl_world *world, ndl_player *player);

// The chainsaw's pull, which swings the view to and fro across the victim.
void ndl_drag_towards(ndl_object *body, const ndl_object *victim);

// Parts of ndl_run_player, for a game with its own.
void ndl_press_use(ndl_world *world, ndl_player *player, uint8_t buttons);
void ndl_find_secret(ndl_world *world, ndl_player *player, uint32_t sector);
void ndl_brood(ndl_world *world, ndl_player *player, uint8_t buttons); // While it is dead.
void ndl_run_timers(ndl_player *player, ndl_object *body);

// Returns whether it has just run out.
static inline bool ndl_count_down(int32_t *timer)
{
    return *timer && !--*timer;
}

// ---- player_view.c ----

// Sets the height of the eyes, and the amount of bobbing.
void ndl_update_view(ndl_world *world, ndl_player *player);

// Sets the amount of bobbing, and returns the height of the eyes with it, whatever is in their way.
ndl_fixed ndl_bob_view(ndl_world *world, ndl_player *player, ndl_fixed bob);
ndl_fixed ndl_measure_bob(ndl_world *world, const ndl_player *player);

// The body has gone up a step at once; the eyes follow gradually.
void ndl_ease_step(ndl_player *player, ndl_fixed rise);

// Whether a power can be seen in this tic. It blinks as it runs out.
bool ndl_power_shows(const ndl_player *player, ndl_power power);

// ---- psprites.c: the weapon's frames, and changing weapons ----

void ndl_move_psprites(ndl_world *world, ndl_player *player);
void ndl_set_psprite(ndl_world *world, ndl_player *player, ndl_psprite *psprite, uint32_t frame);

// As it is with or without Heretic's Tome.
const ndl_weapon_def *ndl_ready_weapon(const ndl_world *world, const ndl_player *player);

void ndl_sway_weapon(const ndl_world *world, ndl_player *player);

// Brings up `next_weapon`, or else the present one.
void ndl_raise_weapon(ndl_world *world, ndl_player *player);
void ndl_lower_weapon(ndl_world *world, ndl_player *player);

// For the number in a command. Before Boom it is a key's, and may stand for two weapons.
void ndl_request_weapon(const ndl_world *world, ndl_player *player, uint32_t number);

// The count that the ready weapon uses up.
int32_t *ndl_ammo_in_use(const ndl_world *world, ndl_player *player);

// Uses up what a shot takes: `usual`, unless a patch for MBF21 says otherwise.
void ndl_spend_ammo(const ndl_world *world, ndl_player *player, int32_t usual);

bool ndl_has_ammo_for_shot(const ndl_world *world, const ndl_player *player);

// The weapon that a key stands for, given what the player has and holds.
uint32_t ndl_weapon_for_key(const ndl_world *world, const ndl_player *player, uint32_t number);

// The best weapon that is loaded.
uint32_t ndl_choose_fallback(const ndl_world *world, const ndl_player *player);

// Whether fire is held, and nothing else is due.
bool ndl_may_refire(const ndl_world *world, const ndl_player *player);

#endif
