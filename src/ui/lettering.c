// Text in the small font, and numbers in the large ones.
#include "base/text.h"
#include "ui/game_ui.h"

enum { FIRST_GLYPH = '!' };

static const ndl_font *small_font(const ndl_canvas *canvas)
{
    return ndl_ui_of(canvas->game)->small_font;
}

static ndl_picture glyph_of(const ndl_canvas *canvas, const ndl_font *font, char letter)
{
    int code = letter == '_' ? font->cursor : (unsigned char)ndl_upper(letter);
    if (letter != '_' && (code < FIRST_GLYPH || code > font->last))
        return (ndl_picture){0};
    return ndl_canvas_find(
        canvas,
        ndl_lump_name("%s%0*d", font->prefix, font->digits, code - FIRST_GLYPH + font->first).text);
}

static int32_t advance_of(const ndl_font *font, ndl_picture glyph)
{
    return glyph.width ? glyph.width - font->overlap : font->space;
}

int32_t ndl_font_write(const ndl_canvas *canvas, const ndl_font *font, int32_t x, int32_t y,
                       const char *text, size_t length)
{
    int32_t right = SCREEN_WIDTH + ndl_canvas_margin(canvas);
    for (size_t i = 0; i < length && text[i] && text[i] != '\n'; i++) {
        ndl_picture glyph = glyph_of(canvas, font, text[i]);
        if (x + advance_of(font, glyph) > right)
            break;
        ndl_canvas_ink(canvas, x, y, &glyph, font->ink);
        x += advance_of(font, glyph);
    }
    return x;
}

int32_t ndl_font_width(const ndl_canvas *canvas, const ndl_font *font, const char *text,
                       size_t length)
{
    int32_t width = 0;
    for (size_t i = 0; i < length && text[i] && text[i] != '\n' && width < INT16_MAX; i++)
        width += advance_of(font, glyph_of(canvas, font, text[i]));
    return width;
}

int32_t ndl_canvas_line_height(const ndl_canvas *canvas)
{
    return glyph_of(canvas, small_font(canvas), FIRST_GLYPH).height;
}

int32_t ndl_canvas_letters(const ndl_canvas *canvas, int32_t x, int32_t y, const char *text,
                           size_t length)
{
    return ndl_font_write(canvas, small_font(canvas), x, y, text, length);
}

int32_t ndl_canvas_text(const ndl_canvas *canvas, int32_t x, int32_t y, const char *text)
{
    return ndl_canvas_letters(canvas, x, y, text, SIZE_MAX);
}

int32_t ndl_canvas_text_width(const ndl_canvas *canvas, const char *text)
{
    return ndl_font_width(canvas, small_font(canvas), text, SIZE_MAX);
}

void ndl_canvas_centred(const ndl_canvas *canvas, int32_t y, const char *text)
{
    ndl_canvas_text(canvas, SCREEN_WIDTH / 2 - ndl_canvas_text_width(canvas, text) / 2, y, text);
}

size_t ndl_canvas_fit(const ndl_canvas *canvas, const char *text, int32_t width)
{
    size_t length = 0, last_space = 0;
    for (; text[length] && text[length] != '\n'; length++) {
        if (text[length] == ' ')
            last_space = length;
        width -= ndl_font_width(canvas, small_font(canvas), text + length, 1);
        if (width < 0 && length > 0)
            return last_space ? last_space : length;
    }
    return length;
}

static const char *next_line(const ndl_canvas *canvas, const char *line)
{
    line += ndl_canvas_fit(canvas, line, SCREEN_WIDTH);
    return line + (*line == ' ' || *line == '\n');
}

void ndl_canvas_notice(const ndl_canvas *canvas, const char *text)
{
    int32_t step = ndl_canvas_line_height(canvas), lines = 0;
    for (const char *line = text; *line && lines < SCREEN_HEIGHT; line = next_line(canvas, line))
        lines++;
    int32_t y = SCREEN_HEIGHT / 2 - lines * step / 2;
    for (const char *line = text; lines-- > 0; line = next_line(canvas, line), y += step) {
        size_t length = ndl_canvas_fit(canvas, line, SCREEN_WIDTH);
        int32_t x = SCREEN_WIDTH / 2 - ndl_font_width(canvas, small_font(canvas), line, length) / 2;
        ndl_canvas_letters(canvas, x, y, line, length);
    }
}

int32_t ndl_canvas_number(const ndl_canvas *canvas, int32_t right, int32_t y, const char *font,
                          uint32_t number, int digits)
{
    int32_t step = ndl_canvas_find(canvas, ndl_lump_name("%s0", font).text).width;
    for (; number > 0 || digits > 0; number /= 10, digits--) {
        right -= step;
        ndl_canvas_picture(canvas, right, y, ndl_lump_name("%s%u", font, number % 10).text);
    }
    return right;
}
