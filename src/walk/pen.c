#include "walk/pen.h"

#include "base/memory.h"
#include "base/text.h"

enum {
    GLYPH_WIDTH = 5,
    GLYPH_HEIGHT = 7,
    GLYPH_COUNT = 128,
    LEAST_WIDTH = 480,
    LEAST_HEIGHT = 330
};

// Rows from the top, with the leftmost dot in the highest of five bits.
// clang-format off
static const uint8_t glyphs[GLYPH_COUNT][GLYPH_HEIGHT] = {
    ['!'] = {004, 004, 004, 004, 004, 000, 004}, ['"'] = {012, 012, 000, 000, 000, 000, 000},
    ['#'] = {012, 012, 037, 012, 037, 012, 012}, ['%'] = {031, 031, 002, 004, 010, 023, 023},
    ['&'] = {014, 022, 024, 010, 025, 022, 015}, ['\''] = {004, 004, 000, 000, 000, 000, 000},
    ['('] = {002, 004, 010, 010, 010, 004, 002}, [')'] = {010, 004, 002, 002, 002, 004, 010},
    ['*'] = {000, 025, 016, 037, 016, 025, 000}, ['+'] = {000, 004, 004, 037, 004, 004, 000},
    [','] = {000, 000, 000, 000, 004, 004, 010}, ['-'] = {000, 000, 000, 016, 000, 000, 000},
    ['.'] = {000, 000, 000, 000, 000, 000, 004}, ['/'] = {001, 002, 002, 004, 010, 010, 020},
    ['0'] = {016, 021, 021, 025, 021, 021, 016}, ['1'] = {004, 014, 004, 004, 004, 004, 016},
    ['2'] = {016, 021, 001, 006, 010, 020, 037}, ['3'] = {036, 001, 001, 016, 001, 001, 036},
    ['4'] = {002, 006, 012, 022, 037, 002, 002}, ['5'] = {037, 020, 036, 001, 001, 021, 016},
    ['6'] = {016, 020, 020, 036, 021, 021, 016}, ['7'] = {037, 001, 002, 002, 004, 004, 004},
    ['8'] = {016, 021, 021, 016, 021, 021, 016}, ['9'] = {016, 021, 021, 017, 001, 001, 016},
    [':'] = {000, 000, 004, 000, 000, 004, 000}, [';'] = {000, 000, 004, 000, 000, 004, 010},
    ['<'] = {000, 002, 004, 010, 004, 002, 000}, ['='] = {000, 000, 037, 000, 037, 000, 000},
    ['>'] = {000, 010, 004, 002, 004, 010, 000}, ['?'] = {016, 021, 001, 002, 004, 000, 004},
    ['A'] = {016, 021, 021, 037, 021, 021, 021}, ['B'] = {036, 021, 021, 036, 021, 021, 036},
    ['C'] = {017, 020, 020, 020, 020, 020, 017}, ['D'] = {036, 021, 021, 021, 021, 021, 036},
    ['E'] = {037, 020, 020, 036, 020, 020, 037}, ['F'] = {037, 020, 020, 036, 020, 020, 020},
    ['G'] = {017, 020, 020, 023, 021, 021, 017}, ['H'] = {021, 021, 021, 037, 021, 021, 021},
    ['I'] = {016, 004, 004, 004, 004, 004, 016}, ['J'] = {001, 001, 001, 001, 001, 021, 016},
    ['K'] = {021, 022, 024, 030, 024, 022, 021}, ['L'] = {020, 020, 020, 020, 020, 020, 037},
    ['M'] = {021, 033, 025, 025, 021, 021, 021}, ['N'] = {021, 031, 025, 023, 021, 021, 021},
    ['O'] = {016, 021, 021, 021, 021, 021, 016}, ['P'] = {036, 021, 021, 036, 020, 020, 020},
    ['Q'] = {016, 021, 021, 021, 025, 022, 015}, ['R'] = {036, 021, 021, 036, 022, 021, 021},
    ['S'] = {017, 020, 020, 016, 001, 001, 036}, ['T'] = {037, 004, 004, 004, 004, 004, 004},
    ['U'] = {021, 021, 021, 021, 021, 021, 016}, ['V'] = {021, 021, 021, 012, 012, 004, 004},
    ['W'] = {021, 021, 021, 025, 025, 033, 021}, ['X'] = {021, 021, 012, 004, 012, 021, 021},
    ['Y'] = {021, 021, 012, 004, 004, 004, 004}, ['Z'] = {037, 001, 002, 004, 010, 020, 037},
    ['['] = {016, 010, 010, 010, 010, 010, 016}, ['\\'] = {020, 010, 010, 004, 002, 002, 001},
    [']'] = {016, 002, 002, 002, 002, 002, 016}, ['^'] = {004, 012, 021, 000, 000, 000, 000},
    ['_'] = {000, 000, 000, 000, 000, 000, 037},
};
// clang-format on

ndl_pen ndl_pen_for(const ndl_image *image, uint8_t paper)
{
    int width = (int)image->width, height = (int)image->height;
    int dot = NDL_MAX(1, NDL_MIN(width / LEAST_WIDTH, height / LEAST_HEIGHT));
    return (ndl_pen){image, dot, width / dot, height / dot, paper};
}

void ndl_pen_fill(const ndl_pen *pen, int x, int y, int width, int height, uint8_t colour)
{
    int left = NDL_MAX(x, 0) * pen->dot, right = NDL_MIN(x + width, pen->width) * pen->dot;
    int top = NDL_MAX(y, 0) * pen->dot, bottom = NDL_MIN(y + height, pen->height) * pen->dot;
    for (int row = top; row < bottom && left < right; row++)
        memset(pen->image->pixels + (size_t)row * pen->image->pitch + left, colour,
               (size_t)(right - left));
}

static void draw_glyph(const ndl_pen *pen, int x, int y, uint8_t ink, char letter)
{
    uint8_t code = (uint8_t)ndl_upper(letter);
    const uint8_t *rows = glyphs[code <= '_' ? code : '?'];
    for (int row = 0; row < GLYPH_HEIGHT; row++)
        for (int column = 0; column < GLYPH_WIDTH; column++)
            if (rows[row] >> (GLYPH_WIDTH - 1 - column) & 1)
                ndl_pen_fill(pen, x + column, y + row, 1, 1, ink);
}

// How many characters go on the next line. It ends at a space if it can.
static int fitting(const ndl_pen *pen, int x, const char *text)
{
    int most = NDL_MAX((pen->width - x - 2) / NDL_PEN_ADVANCE, 1), length = (int)strlen(text);
    if (length <= most)
        return length;
    for (length = most; length > 0; length--)
        if (text[length] == ' ')
            return length;
    return most;
}

int ndl_pen_write(const ndl_pen *pen, int x, int y, uint8_t ink, const char *text)
{
    for (; *text; text += strspn(text, " "), y += NDL_PEN_LINE) {
        int length = fitting(pen, x, text);
        ndl_pen_fill(pen, x, y, length * NDL_PEN_ADVANCE + 3, NDL_PEN_LINE + 1, pen->paper);
        for (int i = 0; i < length; i++)
            draw_glyph(pen, x + 2 + i * NDL_PEN_ADVANCE, y + 2, ink, *text++);
    }
    return y;
}

int ndl_pen_measure(const ndl_pen *pen, int x, const char *text)
{
    int height = 0;
    for (; *text; text += strspn(text, " "), height += NDL_PEN_LINE)
        text += fitting(pen, x, text);
    return height;
}
