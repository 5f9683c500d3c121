// Text in a font of our own, so that the overlay can be read with any IWAD or none.
#ifndef NDL_WALK_PEN_H
#define NDL_WALK_PEN_H

#include "nodeline/image.h"

// The room that a character takes, in dots.
enum { NDL_PEN_ADVANCE = 6, NDL_PEN_LINE = 10 };

// Positions and sizes are in dots, from the image's top left corner. Everything is clipped.
typedef struct ndl_pen {
    const ndl_image *image;
    int dot;           // In pixels.
    int width, height; // Of the image.
    uint8_t paper;     // The colour behind text.
} ndl_pen;

ndl_pen ndl_pen_for(const ndl_image *image, uint8_t paper);

void ndl_pen_fill(const ndl_pen *pen, int x, int y, int width, int height, uint8_t colour);

// Writes in capitals, breaking lines at the image's edge. Returns the y that follows.
int ndl_pen_write(const ndl_pen *pen, int x, int y, uint8_t ink, const char *text);

// How high that would be.
int ndl_pen_measure(const ndl_pen *pen, int x, const char *text);

#endif
