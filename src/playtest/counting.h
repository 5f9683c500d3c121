// What the original's renderer would need for a game's views, at full screen.
#ifndef NDL_PLAYTEST_COUNTING_H
#define NDL_PLAYTEST_COUNTING_H

#include "nodeline/game.h"

// Set `content`, and zero the rest. Failure is sticky, and counts are then zero.
typedef struct ndl_view_counter {
    const ndl_content *content;
    ndl_camera *camera;
    ndl_renderer *renderer;
    ndl_error error;
} ndl_view_counter;

// Makes the scene that of the game, and returns the player's view, without things.
ndl_view ndl_counter_look(ndl_view_counter *counter, const ndl_game *game);

// With `is_capped`, walls past the last drawseg are left out, as in the original.
ndl_counts ndl_counter_count(ndl_view_counter *counter, const ndl_view *view, bool is_capped);

void ndl_counter_end(ndl_view_counter *counter);

#endif
