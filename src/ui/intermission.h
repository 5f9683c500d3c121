// The screens between levels.
#ifndef NDL_UI_INTERMISSION_H
#define NDL_UI_INTERMISSION_H

#include "nodeline/game.h"
#include "ui/canvas.h"

// For a game in NDL_PHASE_TALLY or NDL_PHASE_TRAVEL.
void ndl_draw_intermission(const ndl_canvas *canvas, const ndl_content *content,
                           const ndl_game *game, uint32_t player);

// ---- tallies.c ----

void ndl_draw_tally(const ndl_canvas *canvas, const ndl_game *game, uint32_t player, bool has_par);

#endif
