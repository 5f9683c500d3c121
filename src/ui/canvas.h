// The drawing that only the game's own screens need.
#ifndef NDL_UI_CANVAS_H
#define NDL_UI_CANVAS_H

#include "assets/picture.h"
#include "nodeline/canvas.h"

enum { SCREEN_WIDTH = 320, SCREEN_HEIGHT = 200, STATUS_BAR_TOP = 168, COLOUR_BLACK = 0 };

static inline int32_t ndl_status_bar_top(const ndl_canvas *canvas)
{
    return canvas->game == NDL_GAME_HERETIC ? 158 : STATUS_BAR_TOP;
}

typedef struct ndl_screen_area {
    int32_t x, y, width, height;
} ndl_screen_area;

// Such as ndl_lump_name("STTNUM%d", 3).text.
ndl_name ndl_lump_name(const char *format, ...) NDL_PRINTF(1, 2);

// All zero if there is none.
ndl_picture ndl_canvas_find(const ndl_canvas *canvas, const char *name);

void ndl_canvas_draw(const ndl_canvas *canvas, int32_t x, int32_t y, const ndl_picture *picture,
                     bool mirrored);

// A picture that is meant to fill the screen, in the middle of black.
void ndl_canvas_page(const ndl_canvas *canvas, const char *name);

// Covers an area with an indexed image.
void ndl_canvas_stretch(const ndl_canvas *canvas, ndl_screen_area area, const ndl_image *image);

// Covers an area with a flat, whose corner is at the screen's.
void ndl_canvas_tile(const ndl_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                     const char *flat);

// Writes a number in the pictures FONT0 to FONT9, ending at `right`, with at least `digits` digits.
// Returns where it starts.
int32_t ndl_canvas_number(const ndl_canvas *canvas, int32_t right, int32_t y, const char *font,
                          uint32_t number, int digits);

// As ndl_canvas_text, but of at most `length` bytes.
int32_t ndl_canvas_letters(const ndl_canvas *canvas, int32_t x, int32_t y, const char *text,
                           size_t length);

// How many bytes of the first line fit in `width`, ending at a space if there is one.
size_t ndl_canvas_fit(const ndl_canvas *canvas, const char *text, int32_t width);

#endif
