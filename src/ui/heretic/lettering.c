// Heretic's fonts, and its large numbers.
#include "base/memory.h"
#include "ui/heretic/heretic.h"

#define FONT(name) .prefix = (name), .digits = 2, .first = 1, .last = 'Z', .cursor = '['

const ndl_font ndl_heretic_small_font = {FONT("FONTA"), .space = 5, .overlap = 1};
const ndl_font ndl_heretic_story_font = {FONT("FONTA"), .space = 5};

void ndl_heretic_picture(const ndl_canvas *canvas, int32_t x, int32_t y, const char *name,
                         ndl_ink_kind ink)
{
    ndl_picture picture = ndl_canvas_find(canvas, name);
    ndl_canvas_ink(canvas, x, y, &picture, ink);
}

void ndl_heretic_large_text(const ndl_canvas *canvas, int32_t x, int32_t y, const char *text,
                            ndl_ink_kind ink)
{
    ndl_font font = {FONT("FONTB"), .space = 8, .overlap = 1, .ink = ink};
    ndl_font_write(canvas, &font, x, y, text, SIZE_MAX);
}

// The original measures a space as narrower than it draws one.
void ndl_heretic_heading(const ndl_canvas *canvas, int32_t y, const char *text, ndl_ink_kind ink)
{
    ndl_font font = {FONT("FONTB"), .space = 5, .overlap = 1};
    int32_t x = SCREEN_WIDTH / 2 - ndl_font_width(canvas, &font, text, SIZE_MAX) / 2;
    ndl_heretic_large_text(canvas, NDL_MAX(x, -ndl_canvas_margin(canvas)), y, text, ink);
}

// Heretic: IN_DrawNumber, DrBNumber
void ndl_heretic_large_number(const ndl_canvas *canvas, int32_t x, int32_t y, int32_t number,
                              int32_t cells)
{
    enum { CELL = 12, MINUS = 13, ZERO = 16, MOST_DIGITS = 4 };
    int glyphs[MOST_DIGITS], count = 0;
    int32_t rest = number < 0 ? -NDL_MAX(number, -99) : NDL_MIN(number, 9999);
    do
        glyphs[count++] = ZERO + rest % 10;
    while (rest /= 10);
    if (number < 0)
        glyphs[count++] = MINUS;
    // From the left, since each one's shadow falls under the next.
    for (x += (cells - count) * CELL; count-- > 0; x += CELL) {
        ndl_picture glyph = ndl_canvas_find(canvas, ndl_lump_name("FONTB%d", glyphs[count]).text);
        ndl_canvas_ink(canvas, x + CELL / 2 - glyph.width / 2, y, &glyph, NDL_INK_SHADOWED);
    }
}
