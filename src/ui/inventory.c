#include "ui/inventory.h"

#include "base/memory.h"

enum { OPEN_TICS = 5 * NDL_TICS_PER_SECOND, FLASH_TICS = 4, LAST_PLACE = NDL_INVENTORY_PLACES - 1 };

static uint32_t kinds_held(const ndl_raven_player *player)
{
    uint32_t count = 0;
    while (count < NDL_ARTIFACT_COUNT - 1 && player->inventory[count])
        count++;
    return count;
}

// The first press of a key that moves only opens it, and the key that uses then only closes it.
// Heretic: G_Responder
bool ndl_inventory_press(ndl_inventory_view *view, const ndl_world *world, uint32_t player,
                         ndl_control control)
{
    const ndl_raven_player *raven = ndl_world_raven_player(world, player);
    if (!raven || control < NDL_CONTROL_PREVIOUS_ARTIFACT || control > NDL_CONTROL_USE_ARTIFACT)
        return false;
    if (control == NDL_CONTROL_USE_ARTIFACT && !view->open_tics) {
        view->wanted = (uint8_t)raven->inventory[view->cursor];
    } else if (control == NDL_CONTROL_PREVIOUS_ARTIFACT && view->open_tics && view->cursor) {
        view->cursor--;
        view->place -= view->place > 0;
    } else if (control == NDL_CONTROL_NEXT_ARTIFACT && view->open_tics &&
               view->cursor + 1 < kinds_held(raven)) {
        view->cursor++;
        view->place += view->place < LAST_PLACE;
    }
    view->open_tics = control == NDL_CONTROL_USE_ARTIFACT ? 0 : OPEN_TICS;
    return true;
}

static void step_back(ndl_inventory_view *view)
{
    view->cursor -= view->cursor > 0;
    view->place -= view->place > 0 && view->cursor < LAST_PLACE;
}

// An artifact that is of no use just now is passed over.
// Heretic: P_PlayerNextArtifact
void ndl_inventory_hear(ndl_inventory_view *view, const ndl_event *event)
{
    if (event->value) {
        view->was_used = true;
    } else if (view->cursor) {
        step_back(view);
    } else {
        view->cursor = NDL_MAX(view->kinds, 1) - 1;
        view->place = NDL_MIN(view->cursor, LAST_PLACE);
    }
}

// Heretic: P_PlayerRemoveArtifact
void ndl_inventory_tic(ndl_inventory_view *view, const ndl_world *world, uint32_t player)
{
    const ndl_raven_player *raven = ndl_world_raven_player(world, player);
    if (!raven)
        return;
    uint32_t kinds = kinds_held(raven);
    if (kinds < view->kinds)
        step_back(view);
    view->kinds = kinds;
    view->cursor = NDL_MIN(view->cursor, NDL_MAX(kinds, 1) - 1);
    view->place = NDL_MIN(view->place, view->cursor);
    view->open_tics -= view->open_tics > 0;
    view->flash_tics = view->was_used ? FLASH_TICS : NDL_MAX(view->flash_tics - 1, 0);
    view->was_used = false;
}
