// The drawing that only the game's own screens need.
#ifndef NDL_UI_CANVAS_H
#define NDL_UI_CANVAS_H

#include "assets/picture.h"
#include "nodeline/canvas.h"

enum { SCREEN_WIDTH = 320, SCREEN_HEIGHT = 200, COLOUR_BLACK = 0 };

typedef struct ndl_screen_area {
    int32_t x, y, width, height;
} ndl_screen_area;

// Such as ndl_lump_name("STTNUM%d", 3).text.
ndl_name ndl_lump_name(const char *format, ...) NDL_PRINTF(1, 2);

// All zero if there is none.
ndl_picture ndl_canvas_find(const ndl_canvas *canvas, const char *name);

void ndl_canvas_draw(const ndl_canvas *canvas, int32_t x, int32_t y, const ndl_picture *picture,
                     bool mirrored);

// The last two go by the default tranmap, which is TINTTAB in Heretic.
typedef enum ndl_ink_kind { NDL_INK_PLAIN, NDL_INK_SHADOWED, NDL_INK_FAINT } ndl_ink_kind;

void ndl_canvas_ink(const ndl_canvas *canvas, int32_t x, int32_t y, const ndl_picture *picture,
                    ndl_ink_kind ink);

// Puts an area through a row of COLORMAP.
void ndl_canvas_shade(const ndl_canvas *canvas, ndl_screen_area area, uint32_t shade);

// A lump of plain bytes, as wide as the screen. It has no pixels if the lump is not of that size.
ndl_image ndl_canvas_find_raw(const ndl_canvas *canvas, const char *name, uint32_t height);

// A picture that is meant to fill the screen, in the middle of black.
void ndl_canvas_page(const ndl_canvas *canvas, const char *name);

// Covers an area with an indexed image.
void ndl_canvas_stretch(const ndl_canvas *canvas, ndl_screen_area area, const ndl_image *image);

// Covers an area with copies of an indexed image. The screen's corner has its pixel (x, y).
void ndl_canvas_repeat(const ndl_canvas *canvas, ndl_screen_area area, const ndl_image *image,
                       int32_t x, int32_t y);

// Covers an area with a flat, whose corner is at the screen's.
void ndl_canvas_tile(const ndl_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                     const char *flat);

// ---- lettering.c ----

typedef struct ndl_font {
    const char *prefix; // Of its lumps, which end in a number of `digits` digits:
    int digits, first;  // this one for '!'.
    char last;
    char cursor;   // The character whose lump is the underscore.
    int32_t space; // Its width.
    int32_t overlap;
    ndl_ink_kind ink;
} ndl_font;

// Writes at most `length` bytes of a line, and returns the x that follows.
int32_t ndl_font_write(const ndl_canvas *canvas, const ndl_font *font, int32_t x, int32_t y,
                       const char *text, size_t length);
int32_t ndl_font_width(const ndl_canvas *canvas, const ndl_font *font, const char *text,
                       size_t length);

// Writes a number in the pictures FONT0 to FONT9, ending at `right`, with at least `digits` digits.
// Returns where it starts.
int32_t ndl_canvas_number(const ndl_canvas *canvas, int32_t right, int32_t y, const char *font,
                          uint32_t number, int digits);

// Of the small font.
int32_t ndl_canvas_line_height(const ndl_canvas *canvas);

// As ndl_canvas_text, but of at most `length` bytes.
int32_t ndl_canvas_letters(const ndl_canvas *canvas, int32_t x, int32_t y, const char *text,
                           size_t length);

// How many bytes of the first line fit in `width`, ending at a space if there is one.
size_t ndl_canvas_fit(const ndl_canvas *canvas, const char *text, int32_t width);

#endif
