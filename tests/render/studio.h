// A tiny game whose pixels tell what was drawn, and sketches set up to be drawn in it.
#ifndef TESTS_STUDIO_H
#define TESTS_STUDIO_H

#include "base/fixed.h"
#include "base/memory.h"
#include "nodeline/nodes.h"
#include "nodeline/render.h"
#include "support/sketch.h"
#include "support/testing.h"

// Light changes only the colour GLOW, which becomes SHADED plus the row of COLORMAP.
enum {
    UNDRAWN = 254,
    WALL = 130,   // The texture STARTAN2.
    FLAT = 131,   // FLAT1.
    OTHER = 132,  // FLAT2, and the texture OTHER.
    BARS = 133,   // GRATE, which is 64x64 and clear in its rows 16 to 47.
    SKY = 134,    // SKY1. SKY2 and SKY3 follow.
    BARREL = 140, // Thing 2035, 32x32.
    // Thing 3004, 32x64. Its left half is this plus twice its lump's rotation, and its right one
    // more.
    SOLDIER = 150,
    GREEN = 0x75, // The sprite PLAY.
    TINTED = 40,  // The colormap TINT adds this to every colour.
    SHADED = 200,
    GLOW = 255, // The texture and the flat GLOW, the demon and spectre, and the lamp 2028.
};
// The textures ROWS (64x128) and SHORT (64x72) have the number of each row as its colour, COLUMNS
// (128x128) that of each column, and the flats EAST and SOUTH those of their columns and rows.
// TALL is like ROWS, but 200 high. TRANMAP adds twice the colour behind, and OWNMAP three times.
// ANIMATED swaps SWAP1 and SWAP2, which are like FLAT1 and FLAT2, every three tics.

const char *studio_iwad(void);

typedef struct studio {
    sketch sketch;
    ndl_stack *stack;
    ndl_assets *assets;
    ndl_tree *tree;
    ndl_scene *scene;
    ndl_image image;   // The last that was drawn,
    ndl_counts counts; // and its counts.
} studio;

// Takes over the sketch.
void open_studio(studio *s, sketch map, ndl_node_format format);
void close_studio(studio *s);

ndl_view view_at(int x, int y, int z, int degrees);

// Draws over UNDRAWN. Either options may be NULL.
void shoot(studio *s, ndl_view view, const ndl_render_options *size,
           const ndl_draw_options *options);

int pixel_at(const studio *s, int x, int y);
int pixels_of(const studio *s, int colour);

ndl_counts count_view(const studio *s, ndl_view view, ndl_target target);

// Floor tiles 64 units square from (0,0), walled in, each with a light level of its own. The player
// starts in the south-west one, facing north-east. Tile (x,y) is sector y * across + x.
sketch sketch_tiles(int across);

// A random map with heights, flats, light, middle textures and things of all sorts.
sketch sketch_jumble(uint64_t seed);

// Near a random linedef, inside the map or not.
ndl_view random_view(const studio *s, uint64_t *random);

#endif
