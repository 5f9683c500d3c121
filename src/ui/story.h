// The text screens, and the pictures that end a game.
#ifndef NDL_UI_STORY_H
#define NDL_UI_STORY_H

#include "ui/game_ui.h"

// All of these are for a game in NDL_PHASE_STORY.

// How long the game's last picture has been up. Negative while the text still is.
int64_t ndl_ending_tics(const ndl_content *content, const ndl_game *game);

// All NULL where UMAPINFO names a picture, and for the cast call.
const ndl_ending_screen *ndl_ending_screen_of(const ndl_content *content, const ndl_game *game);

void ndl_draw_story(const ndl_canvas *canvas, const ndl_content *content, const ndl_game *game);

#endif
