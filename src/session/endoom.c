// The text screen that the original leaves behind.
#include "base/error.h"
#include "base/writer.h"
#include "nodeline/session.h"
#include "platform/encodings.h"

enum { COLUMNS = 80, ROWS = 25, CELL_SIZE = 2, DELETE = 127 };

// The PC has blue in the low bit, and terminals have red there.
static int terminal_colour(int colour)
{
    return (colour & 2) | (colour & 1) << 2 | (colour & 4) >> 2;
}

static void write_cell(ndl_writer *w, const uint8_t *cell, bool changes_colour)
{
    if (changes_colour)
        ndl_write_format(w, "\033[%d;%dm", (cell[1] & 8 ? 90 : 30) + terminal_colour(cell[1]),
                         40 + terminal_colour(cell[1] >> 4));
    // What the PC showed as signs, a terminal would obey.
    uint8_t letter = cell[0] < ' ' || cell[0] == DELETE ? ' ' : cell[0];
    char text[NDL_MOST_UTF8_PER_BYTE];
    const char *end = ndl_to_utf8(text, NDL_CP437, (ndl_bytes){&letter, 1});
    if (end)
        ndl_write_bytes(w, text, (size_t)(end - text));
    w->failed |= !end;
}

ndl_status ndl_endoom_text(const ndl_stack *stack, bool has_colours, ndl_buffer *out,
                           ndl_error *err)
{
    const ndl_lump *lump = ndl_stack_find(stack, NDL_NAMESPACE_GLOBAL, "ENDOOM");
    lump = lump ? lump : ndl_stack_find(stack, NDL_NAMESPACE_GLOBAL, "ENDTEXT"); // Heretic's.
    ndl_writer w = {0};
    for (size_t i = 0; lump && lump->bytes.size >= COLUMNS * ROWS * CELL_SIZE && i < COLUMNS * ROWS;
         i++) {
        const uint8_t *cell = lump->bytes.data + i * CELL_SIZE;
        write_cell(&w, cell, has_colours && (i % COLUMNS == 0 || cell[1] != cell[1 - CELL_SIZE]));
        if (i % COLUMNS == COLUMNS - 1)
            ndl_write_text(&w, has_colours ? "\033[0m\n" : "\n");
    }
    return ndl_writer_finish(&w, out, err);
}
