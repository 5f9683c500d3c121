// The cursor in a player's artifacts. A command names its artifact, so the cursor never affects
// play.
#ifndef NDL_UI_INVENTORY_H
#define NDL_UI_INVENTORY_H

#include "nodeline/settings.h"
#include "nodeline/world.h"

enum { NDL_INVENTORY_PLACES = 7 }; // That are shown at once.

// A zeroed struct is ready.
typedef struct ndl_inventory_view {
    uint32_t cursor;
    uint32_t place; // The cursor's, among those shown.
    uint32_t kinds; // Held, as of the last tic.
    int32_t open_tics, flash_tics;
    bool was_used;  // In the tic that is about to be shown.
    uint8_t wanted; // The artifact for the next command.
} ndl_inventory_view;

// These three do nothing in a game that has no inventory.

// False if the control is not the inventory's.
bool ndl_inventory_press(ndl_inventory_view *view, const ndl_world *world, uint32_t player,
                         ndl_control control);

// For the player's NDL_EVENT_ARTIFACT.
void ndl_inventory_hear(ndl_inventory_view *view, const ndl_event *event);

void ndl_inventory_tic(ndl_inventory_view *view, const ndl_world *world, uint32_t player);

#endif
