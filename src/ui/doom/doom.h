// What the files of Doom's screens do for each other.
#ifndef NDL_UI_DOOM_DOOM_H
#define NDL_UI_DOOM_DOOM_H

#include "ui/game_ui.h"
#include "ui/menu.h"

enum { STATUS_BAR_TOP = 168 };

extern const ndl_status_style ndl_doom_status;
extern const ndl_menu_style ndl_doom_menus;

void ndl_draw_doom_intermission(const ndl_canvas *canvas, const ndl_content *content,
                                const ndl_game *game, uint32_t player);
void ndl_draw_doom_tally(const ndl_canvas *canvas, const ndl_game *game, uint32_t player,
                         bool has_par);
const ndl_ending_screen *ndl_doom_ending(ndl_edition edition, int32_t episode);
const char *ndl_doom_level_name(const ndl_content *content, int32_t episode, int32_t map);

#endif
