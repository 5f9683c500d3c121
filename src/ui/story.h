// The text screens, and the pictures that end a game.
#ifndef NDL_UI_STORY_H
#define NDL_UI_STORY_H

#include "nodeline/game.h"
#include "ui/canvas.h"

// All of these are for a game in NDL_PHASE_STORY.

// How long the game's last picture has been up. Negative while the text still is.
int64_t ndl_ending_tics(const ndl_content *content, const ndl_game *game);

bool ndl_ends_with_bunny(const ndl_game *game);

// The sound for this tic of the picture, or NDL_SOUND_NONE.
uint32_t ndl_ending_sound(const ndl_content *content, const ndl_game *game);

void ndl_draw_story(const ndl_canvas *canvas, const ndl_content *content, const ndl_game *game);

#endif
