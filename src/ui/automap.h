// The automap.
#ifndef NDL_UI_AUTOMAP_H
#define NDL_UI_AUTOMAP_H

#include "nodeline/input.h"
#include "nodeline/render.h"
#include "ui/canvas.h"

enum { NDL_AUTOMAP_MARKS = 10 };

typedef struct ndl_spot {
    double x, y; // In map units.
} ndl_spot;

typedef enum ndl_revealed {
    NDL_REVEAL_NOTHING,
    NDL_REVEAL_LINES,
    NDL_REVEAL_THINGS,
    NDL_REVEAL_COUNT,
} ndl_revealed;

typedef struct ndl_automap {
    bool is_open, is_free, has_grid; // Unless it is free, it follows the player.
    ndl_revealed revealed;
    ndl_box bounds;
    ndl_spot centre;
    double scale; // Pixels of the original's screen to a map unit.
    bool shows_all;
    ndl_spot marks[NDL_AUTOMAP_MARKS];
    uint32_t marks_made;
} ndl_automap;

// Closes it, and fits it to a new map. The player's preferences stay.
void ndl_automap_reset(ndl_automap *automap, const ndl_map *map);

// Whether the open automap takes this key from the game.
bool ndl_automap_takes(const ndl_automap *automap, uint32_t which);

// Returns the key of a message to show, or NULL.
const char *ndl_automap_press(ndl_automap *automap, const ndl_input *input);

// Zooms and pans. `keys` are those that it has taken.
void ndl_automap_tic(ndl_automap *automap, const ndl_controls *keys, ndl_spot player);

typedef struct ndl_automap_view {
    const ndl_world *world;
    const bool *seen_lines;
    ndl_view eye;
    uint32_t player;
    bool is_multiplayer, hides_others;
    bool is_overlay, rotates;
    bool highlights; // Locks, exits and the secrets that were found.
} ndl_automap_view;

// Draws on the screen above the status bar.
void ndl_draw_automap(const ndl_canvas *canvas, const ndl_automap *automap,
                      const ndl_automap_view *view);

// The scale at which the whole map fits.
double ndl_automap_least_scale(const ndl_automap *automap);

#endif
