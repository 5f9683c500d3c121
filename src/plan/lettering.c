// A draughtsman's capitals in single strokes, so that a PNG needs no font.
#include "base/memory.h"
#include "base/text.h"
#include "plan/canvas.h"

// Each point is two digits: x from the left, and y from the top of a capital to the baseline at 9;
// the characters after 9 go on below it. A space lifts the pen.
enum { CAP_HEIGHT = 9, SPACE_WIDTH = 2, GLYPH_COUNT = 128 };
static const double GAP = 2.6;

// clang-format off
static const char *const glyphs[GLYPH_COUNT] = {
    ['A'] = "093069 1656",                ['B'] = "09004051534404 44556667584909",
    ['C'] = "625140201103061829495867",   ['D'] = "003051636658390900",
    ['E'] = "50000959 0444",              ['F'] = "500009 0444",
    ['G'] = "6251402011030618294958676535", ['H'] = "0009 6069 0464",
    ['I'] = "0009",                       ['J'] = "40473829190807",
    ['K'] = "0009 5006 2459",             ['L'] = "000959",
    ['M'] = "0900478089",                 ['N'] = "09006960",
    ['O'] = "20405163665849291806031120", ['P'] = "090040516263544505",
    ['Q'] = "20405163665849291806031120 4769", ['R'] = "090040516263544505 3569",
    ['S'] = "62514020110203145566675849291807", ['T'] = "0060 3039",
    ['U'] = "0007182949586760",           ['V'] = "003960",
    ['W'] = "0029426980",                 ['X'] = "0069 6009",
    ['Y'] = "003560 3539",                ['Z'] = "00600969",
    ['0'] = "20304153564839291806031120", ['1'] = "023039",
    ['2'] = "02112030415253440959",       ['3'] = "0120304152433424 3445565748392908",
    ['4'] = "49400656",                   ['5'] = "5010043445565748392908",
    ['6'] = "40301104071829394857564534241506", ['7'] = "005029",
    ['8'] = "24130211203041524334241506071829394857564534",
    ['9'] = "19294855524130201102031425354453",
    [' '] = "",         ['.'] = "0909",           [','] = "181:0;",      [':'] = "0303 0808",
    ['-'] = "0545",     ['_'] = "0959",           ['/'] = "0940",      ['\\'] = "0049",
    ['('] = "20030629", [')'] = "00232609",       ['['] = "20000929",  [']'] = "00202909",
    ['+'] = "0565 3238", ['\''] = "0002",         ['!'] = "0006 0909", ['='] = "0353 0656",
    ['?'] = "0110304143252626 2929",
};
// clang-format on

static const char *glyph_of(char c)
{
    uint8_t code = (uint8_t)ndl_upper(c);
    return code < GLYPH_COUNT && glyphs[code] ? glyphs[code] : glyphs['?'];
}

static double advance(const char *glyph)
{
    int width = *glyph ? 0 : SPACE_WIDTH;
    for (; *glyph; glyph += *glyph == ' ' ? 1 : 2)
        width = NDL_MAX(width, *glyph - '0');
    return width + GAP;
}

static bool continues_character(char c)
{
    return ((uint8_t)c & 0xC0) == 0x80;
}

void ndl_letter(ndl_path *path, const ndl_label *label, const char *text)
{
    double scale = label->size / CAP_HEIGHT, width = 0;
    const char *end = text;
    for (; *end && width + advance(glyph_of(*end)) * scale <= label->room; end++)
        width += continues_character(*end) ? 0 : advance(glyph_of(*end)) * scale;
    double x = label->ends_here ? label->x - width + GAP * scale : label->x;
    for (; text < end; text++) {
        if (continues_character(*text))
            continue;
        const char *glyph = glyph_of(*text);
        for (const char *p = glyph; *p; p += *p == ' ' ? 1 : 2)
            if (*p != ' ')
                ndl_path_to(path, x + (p[0] - '0') * scale,
                            label->y + (p[1] - '0' - CAP_HEIGHT) * scale,
                            p == glyph || p[-1] == ' ');
        x += advance(glyph) * scale;
    }
}
