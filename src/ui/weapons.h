// Which weapon a tic's command asks for.
#ifndef NDL_UI_WEAPONS_H
#define NDL_UI_WEAPONS_H

#include "nodeline/input.h"

// Sets of weapons have a bit for each.
typedef struct ndl_arsenal {
    const ndl_player *player; // May be NULL.
    uint32_t usable;          // Those owned that the game has.
    uint32_t loaded;
    uint32_t shunned; // Never changed to unasked.
    // From Boom on a command names the very weapon, and the game makes no choice for the player.
    bool names_outright;
    bool keeps_fist;      // It can be chosen beside the chainsaw, as Heretic's staff can.
    uint32_t last_weapon; // Or NDL_NONE.
} ndl_arsenal;

ndl_arsenal ndl_arsenal_of(const ndl_world *world, uint32_t player, uint32_t last_weapon);

// The number for the command, or NDL_NONE.
uint32_t ndl_choose_weapon(const ndl_controls *controls, const ndl_settings *settings,
                           const ndl_arsenal *arsenal);

// ---- controls.c ----

bool ndl_controls_tapped(const ndl_controls *controls, const ndl_settings *settings,
                         ndl_control control);

// As ndl_controls_command.
ndl_command ndl_controls_command_with(ndl_controls *controls, const ndl_settings *settings,
                                      const ndl_arsenal *arsenal, bool coarse);

#endif
