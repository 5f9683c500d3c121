// Locked doors and switches, and what they say.
#include "sim/core/events.h"
#include "sim/specials/specials.h"

// The BEX name of the message.
static const char *demand_of(const ndl_line_special *special)
{
    enum { SWITCH, DOOR, CARD, SKULL };
    static const char *const demands[][SKULL + 1] = {
        [NDL_KEY_BLUE] = {"PD_BLUEO", "PD_BLUEK", "PD_BLUEC", "PD_BLUES"},
        [NDL_KEY_YELLOW] = {"PD_YELLOWO", "PD_YELLOWK", "PD_YELLOWC", "PD_YELLOWS"},
        [NDL_KEY_RED] = {"PD_REDO", "PD_REDK", "PD_REDC", "PD_REDS"},
    };
    if (special->key == NDL_KEY_NONE)
        return special->lock == NDL_LOCK_ONE_OF    ? "PD_ANY"
               : special->lock == NDL_LOCK_ALL_SIX ? "PD_ALL6"
                                                   : "PD_ALL3";
    bool is_door = special->trigger == NDL_TRIGGER_MANUAL || special->effect.is_generalized;
    return demands[special->key][special->keys == NDL_KEYCARD(special->key)     ? CARD
                                 : special->keys == NDL_SKULL_KEY(special->key) ? SKULL
                                                                                : is_door];
}

// Boom: P_CanUnlockGenDoor
bool ndl_try_lock(ndl_world *world, const ndl_player *player, const ndl_line_special *special)
{
    if (ndl_profile_unlocks(world->profile, special, player ? player->keys : 0))
        return true;
    if (player) {
        ndl_tell(world, player, demand_of(special));
        ndl_sound_from(world, NULL, world->roles->grunt_sound);
    }
    return false;
}
