// Drawing the game's pictures and lettering at any resolution.
//
// Positions and sizes are in the pixels of the original's 320x200 screen. In a wider image, x goes
// below 0 and past 320. Everything is clipped, and a picture that is missing or damaged is left
// out.
#ifndef NODELINE_CANVAS_H
#define NODELINE_CANVAS_H

#include "nodeline/defs.h"
#include "nodeline/image.h"

#include "nodeline/profile.h"

NDL_BEGIN_DECLS

// The original's screen fills a frame's height, and `screen_width` pixels in the middle of its
// width.
typedef struct ndl_frame_size {
    uint32_t width, height, screen_width;
} ndl_frame_size;

// With the screen at 4:3 on square pixels, or narrower if the frame is. 320x200 is the screen
// itself.
ndl_frame_size ndl_frame_size_of(uint32_t width, uint32_t height);

// Borrows everything.
typedef struct ndl_canvas {
    const ndl_stack *stack;
    ndl_image image; // Indexed.
    uint32_t screen_width;
    const ndl_defs *defs;            // Whose patches may rename pictures. May be NULL.
    const struct ndl_assets *assets; // The stack's, for pictures that are PNGs. May be NULL.
    ndl_game_id game;                // Whose fonts and screens.
} ndl_canvas;

// The first column or row of the image that a position covers.
int32_t ndl_canvas_x(const ndl_canvas *canvas, int32_t x);
int32_t ndl_canvas_y(const ndl_canvas *canvas, int32_t y);

// How far the image reaches beyond each side of the screen, rounded up.
int32_t ndl_canvas_margin(const ndl_canvas *canvas);

void ndl_canvas_fill(const ndl_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                     uint8_t colour);

// Puts the picture's origin at (x, y).
void ndl_canvas_picture(const ndl_canvas *canvas, int32_t x, int32_t y, const char *name);

// Writes one line in the small font, which has only ASCII's capitals, digits and signs. Returns the
// x that follows.
int32_t ndl_canvas_text(const ndl_canvas *canvas, int32_t x, int32_t y, const char *text);

void ndl_canvas_centred(const ndl_canvas *canvas, int32_t y, const char *text);

// Up to the first line feed.
int32_t ndl_canvas_text_width(const ndl_canvas *canvas, const char *text);

// Writes lines that are centred both ways, breaking those that are too long at spaces.
void ndl_canvas_notice(const ndl_canvas *canvas, const char *text);

NDL_END_DECLS

#endif
