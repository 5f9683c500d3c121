// Heretic's status bar, inventory and intermission.
#ifndef NDL_UI_HERETIC_H
#define NDL_UI_HERETIC_H

#include "nodeline/game.h"
#include "nodeline/input.h"
#include "ui/canvas.h"

// What the interface keeps. A command names its artifact, so none of this affects play.
typedef struct ndl_inventory_view {
    uint32_t cursor;
    int32_t open_tics;
    int32_t marker; // It follows the health.
} ndl_inventory_view;

void ndl_inventory_tic(ndl_inventory_view *view, const ndl_world *world, uint32_t player);

// Call this before the controls give their command, which forgets what was tapped.
ndl_command ndl_heretic_command(ndl_inventory_view *view, const ndl_controls *controls,
                                const ndl_settings *settings, const ndl_raven_player *player);

void ndl_draw_heretic_status(const ndl_canvas *canvas, const ndl_inventory_view *view,
                             const ndl_game *game, uint32_t player, bool has_bar);
void ndl_draw_heretic_intermission(const ndl_canvas *canvas, const ndl_game *game);

// Returns where it ends.
int32_t ndl_canvas_large_text(const ndl_canvas *canvas, int32_t x, int32_t y, const char *text);

#endif
