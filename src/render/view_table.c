// Reading a table of views, as a program or a spreadsheet writes it.
#include <stdlib.h>

#include "base/error.h"
#include "base/fixed.h"
#include "base/memory.h"
#include "base/text.h"
#include "nodeline/views.h"
#include "platform/typed_text.h"

enum { MAP, X, Y, Z, ANGLE, THINGS, LOOK, COLUMN_COUNT, QUOTED_LENGTH = 40 };

static const char *const column_names[COLUMN_COUNT] = {"map",   "x",      "y",   "z",
                                                       "angle", "things", "look"};

typedef struct text {
    const char *at, *end;
} text;

typedef struct parser {
    const char *path;
    text rest;
    uint32_t line;
    char separator;
    size_t places[COLUMN_COUNT]; // Where each column is in a row.
    size_t width;                // The cells of a row that matter.
} parser;

static bool is_padding(char c)
{
    return c == ' ' || c == '\t' || c == '"';
}

static text trimmed(text t)
{
    while (t.at < t.end && is_padding(*t.at))
        t.at++;
    while (t.at < t.end && is_padding(t.end[-1]))
        t.end--;
    return t;
}

static bool is_word(text t, const char *word)
{
    for (; t.at < t.end && *word; t.at++, word++)
        if (ndl_upper(*t.at) != ndl_upper(*word))
            return false;
    return t.at == t.end && !*word;
}

// Takes one cell, and tells whether its row goes on. Quotes protect separators and line breaks.
static bool take_cell(parser *p, text *cell)
{
    const char *at = p->rest.at, *end = p->rest.end;
    for (bool quoted = at < end && *at == '"', inside = false; at < end; at++) {
        inside ^= quoted && *at == '"';
        if (!inside && (*at == p->separator || *at == '\n'))
            break;
        p->line += *at == '\n';
    }
    *cell = trimmed((text){p->rest.at, at});
    bool more = at < end && *at == p->separator;
    p->rest.at = at + (at < end);
    p->line += !more;
    return more;
}

// Returns how many of the names the next row has.
static int try_header(parser *p)
{
    int found = 0;
    memset(p->places, 0xFF, sizeof p->places);
    bool more = true;
    for (size_t place = 0; more; place++) {
        text cell;
        more = take_cell(p, &cell);
        for (int c = 0; c < COLUMN_COUNT; c++) {
            if (p->places[c] == SIZE_MAX && is_word(cell, column_names[c])) {
                p->places[c] = place;
                p->width = place + 1;
                found++;
            }
        }
    }
    return found;
}

// Titles and comments may come before it.
static ndl_status find_header(parser *p, ndl_error *err)
{
    enum { MOST_TITLE_LINES = 100, LIKE_A_HEADER = 3 };
    while (p->rest.at < p->rest.end && p->line <= MOST_TITLE_LINES) {
        parser start = *p;
        for (const char *separator = ";,\t"; *separator; separator++) {
            *p = start;
            p->separator = *separator;
            if (try_header(p) < LIKE_A_HEADER)
                continue;
            for (int c = 0; c < LOOK; c++)
                if (p->places[c] == SIZE_MAX)
                    return NDL_FAIL(err, NDL_ERROR_DAMAGED, "%s: line %u: there is no column '%s'",
                                    p->path, start.line, column_names[c]);
            return NDL_OK;
        }
    }
    return NDL_FAIL(err, NDL_ERROR_DAMAGED,
                    "%s: there is no header with the columns map, x, y, z, angle and things, "
                    "parted by tabs",
                    p->path);
}

// A fraction of ".0" or ".00" is allowed. ".000" could be thousands.
static bool read_integer(text t, int64_t least, int64_t most, int64_t *value)
{
    bool negative = t.at < t.end && *t.at == '-';
    t.at += t.at < t.end && (negative || *t.at == '+');
    const char *first = t.at;
    int64_t size = 0;
    for (; t.at < t.end && ndl_is_digit(*t.at) && size <= UINT32_MAX; t.at++)
        size = size * 10 + (*t.at - '0');
    *value = negative ? -size : size;
    return t.at > first && (t.at == t.end || is_word(t, ".0") || is_word(t, ".00")) &&
           *value >= least && *value <= most;
}

static ndl_status read_row(const parser *p, const text cells[COLUMN_COUNT], ndl_view_row *row,
                           ndl_error *err)
{
    static const int64_t least[COLUMN_COUNT] = {0, INT16_MIN, INT16_MIN,      INT16_MIN,
                                                0, 0,         NDL_LOWEST_LOOK};
    static const int64_t most[COLUMN_COUNT] = {0,          INT16_MAX, INT16_MAX,       INT16_MAX,
                                               UINT32_MAX, 1,         NDL_HIGHEST_LOOK};
    size_t name_length = (size_t)(cells[MAP].end - cells[MAP].at);
    if (!name_length || name_length > NDL_NAME_LENGTH)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "%s: line %u: '%.*s' is not the name of a map",
                        p->path, row->line, (int)NDL_MIN(name_length, QUOTED_LENGTH),
                        cells[MAP].at);
    char name[NDL_NAME_LENGTH + 1] = {0};
    row->map = ndl_name_of(memcpy(name, cells[MAP].at, name_length));

    int64_t values[COLUMN_COUNT] = {0};
    for (int c = X; c < COLUMN_COUNT && p->places[c] != SIZE_MAX; c++)
        if (!read_integer(cells[c], least[c], most[c], &values[c]))
            return NDL_FAIL(
                err, NDL_ERROR_DAMAGED,
                "%s: line %u: %s is '%.*s', but must be a whole number from %lld to %lld", p->path,
                row->line, column_names[c], (int)NDL_MIN(cells[c].end - cells[c].at, QUOTED_LENGTH),
                cells[c].at, (long long)least[c], (long long)most[c]);
    row->view = (ndl_view){ndl_from_units((int32_t)values[X]),
                           ndl_from_units((int32_t)values[Y]),
                           ndl_from_units((int32_t)values[Z]),
                           (ndl_angle)values[ANGLE],
                           values[THINGS],
                           (int32_t)values[LOOK]};
    return NDL_OK;
}

// False for a row that is empty, a comment, or the header again.
static bool take_row(parser *p, text cells[COLUMN_COUNT])
{
    bool is_comment = *p->rest.at == '#', any = false, more = true;
    for (int c = 0; c < COLUMN_COUNT; c++)
        cells[c] = (text){p->rest.at, p->rest.at};
    for (size_t place = 0; more; place++) {
        text cell;
        more = take_cell(p, &cell);
        any |= cell.at < cell.end;
        for (int c = 0; c < COLUMN_COUNT && place < p->width; c++)
            if (p->places[c] == place)
                cells[c] = cell;
    }
    return any && !is_comment && !is_word(cells[X], column_names[X]);
}

static ndl_status parse_rows(parser *p, ndl_view_table *table, ndl_error *err)
{
    size_t capacity = 0;
    ndl_status status = find_header(p, err);
    table->has_look = p->places[LOOK] != SIZE_MAX;
    while (!status && p->rest.at < p->rest.end) {
        ndl_view_row row = {.line = p->line};
        text cells[COLUMN_COUNT];
        if (!take_row(p, cells))
            continue;
        if (!NDL_RESERVE(table->rows, capacity, table->count + 1))
            return ndl_out_of_memory(err);
        status = read_row(p, cells, &row, err);
        table->rows[table->count++] = row;
    }
    return status;
}

ndl_status ndl_view_table_parse(const char *path, ndl_bytes bytes, ndl_view_table *out,
                                ndl_error *err)
{
    *out = (ndl_view_table){0};
    ndl_buffer tidy;
    ndl_status status = ndl_tidy_text(bytes, &tidy, err);
    if (status)
        return status;
    const char *start = (const char *)tidy.data;
    parser p = {.path = path, .rest = {start, start + tidy.size}, .line = 1};
    status = parse_rows(&p, out, err);
    ndl_buffer_free(&tidy);
    if (status)
        ndl_view_table_free(out);
    return status;
}

void ndl_view_table_free(ndl_view_table *table)
{
    if (!table)
        return;
    free(table->rows);
    *table = (ndl_view_table){0};
}
