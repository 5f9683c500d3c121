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

typedef struct ndl_map_stroke {
    ndl_spot from, to;
} ndl_map_stroke;

// It faces east.
typedef struct ndl_figure {
    const ndl_map_stroke *strokes;
    size_t count;
    double unit; // In map units.
} ndl_figure;

enum { NDL_NOT_DRAWN = -1, NDL_PEN_SHADES = 8 };

// A pen with a second shade draws smoothed lines, which fade towards the map's edges.
typedef struct ndl_map_pen {
    uint8_t shades[NDL_PEN_SHADES]; // From the line's colour to the background's.
} ndl_map_pen;

// How a game's automap looks. Colours are the palette's entries.
typedef struct ndl_automap_style {
    const char *background; // Plain bytes that repeat. NULL: black.
    ndl_map_pen wall, teleporter, floor_step, ceiling_step;
    uint8_t level_line, unseen, grid, thing;
    uint8_t player, players[NDL_MAX_PLAYERS], invisible_player;
    int crosshair;                                // Or NDL_NOT_DRAWN.
    uint8_t exit, secret, locks[NDL_KEY_RED + 1]; // For highlights. The first lock is of many keys.
    // Two-sided lines with specials in this range have their lock's colour, or else are left out.
    int32_t first_door, last_door;
    ndl_figure arrow;
    ndl_figure key;                       // If it has strokes, the easiest skill shows
    uint32_t key_things[NDL_KEY_RED + 1]; // where things of these types are.
    const char *mark_prefix;              // Of the pictures of the digits.
    bool has_grid_and_marks;              // In the original.
    int32_t title_x, title_y;             // Both 0: in the corner above the status bar.
} ndl_automap_style;

typedef enum ndl_revealed {
    NDL_REVEAL_NOTHING,
    NDL_REVEAL_LINES,
    NDL_REVEAL_THINGS,
    NDL_REVEAL_COUNT,
} ndl_revealed;

typedef struct ndl_automap {
    bool is_open, is_free, has_grid; // Unless it is free, it follows the player.
    ndl_revealed revealed;
    int32_t height; // On the screen.
    ndl_box bounds;
    ndl_spot centre;
    double scale; // Pixels of the original's screen to a map unit.
    bool shows_all;
    int32_t drift_x, drift_y; // The pixels that it has moved by. The background moves half as far.
    ndl_spot marks[NDL_AUTOMAP_MARKS];
    uint32_t marks_made;
} ndl_automap;

// Closes it, and fits it to a new map. The player's preferences stay.
void ndl_automap_reset(ndl_automap *automap, const ndl_map *map, int32_t height);

// Whether the open automap takes this key from the game.
bool ndl_automap_takes(const ndl_automap *automap, uint32_t which);

// Returns the key of a message to show, or NULL.
const char *ndl_automap_press(ndl_automap *automap, const ndl_input *input);

// Zooms and pans. `keys` are those that it has taken.
void ndl_automap_tic(ndl_automap *automap, const ndl_controls *keys, ndl_spot player);

typedef struct ndl_automap_view {
    const ndl_automap_style *style;
    const ndl_world *world;
    const bool *seen_lines;
    ndl_view eye;
    uint32_t player;
    bool is_multiplayer, hides_others;
    bool is_overlay, rotates;
    bool shows_keys; // If the style has a figure for them.
    bool highlights; // Locks, exits and the secrets that were found.
} ndl_automap_view;

// Whether the style's walls are hard to tell from its background, as on Blasphemer's dark page.
bool ndl_automap_is_faint(const ndl_canvas *canvas, const ndl_automap *automap,
                          const ndl_automap_style *style);

// Draws on the screen above the status bar.
void ndl_draw_automap(const ndl_canvas *canvas, const ndl_automap *automap,
                      const ndl_automap_view *view);

// The scale at which the whole map fits.
double ndl_automap_least_scale(const ndl_automap *automap);

#endif
