// The blockmap that Boom makes. It is not quite the true one, and it has each list backwards.
#include <stdlib.h>

#include "base/error.h"
#include "map/blockmap.h"
#include "sim/core/level.h"

enum { BLOCK_BITS = 7, BLOCK_SIZE = 1 << BLOCK_BITS };

// The linedefs are gone through twice: to count each block's, and to list them.
typedef struct builder {
    int32_t x, y, columns, rows;
    uint32_t *last_lines; // One more than the last that each block was given.
    uint32_t *places;     // How many it has, and then where the next goes.
    uint32_t *words;      // NULL while counting.
    uint32_t line;
} builder;

// In whole units, from the grid's corner.
typedef struct segment {
    int32_t x, y, dx, dy;
    int32_t left, right, bottom, top;
} segment;

static void enter(builder *b, int32_t column, int32_t row)
{
    if (column < 0 || row < 0 || column >= b->columns || row >= b->rows)
        return;
    uint32_t block = (uint32_t)(row * b->columns + column);
    if (b->last_lines[block] == b->line + 1)
        return;
    b->last_lines[block] = b->line + 1;
    if (b->words)
        b->words[b->places[block]] = b->line;
    b->places[block]++;
}

// At a block's corner, Boom's test of the slope calls one of exactly 45 degrees neither kind.
static void enter_round_corner(builder *b, const segment *s, int32_t x, int32_t y, bool goes_on)
{
    int32_t column = x >> BLOCK_BITS, row = y >> BLOCK_BITS, slope = s->dx ^ s->dy;
    if (slope > 0 && goes_on)
        enter(b, column - 1, row - 1);
    if (slope < 0 && s->bottom < y)
        enter(b, column, row - 1);
    if (slope < 0 && s->left < x)
        enter(b, column - 1, row);
}

static int32_t first_edge(int32_t from)
{
    return (from + BLOCK_SIZE - 1) & -BLOCK_SIZE;
}

static void enter_line(builder *b, const segment *s)
{
    enter(b, s->x >> BLOCK_BITS, s->y >> BLOCK_BITS);
    enter(b, (s->x + s->dx) >> BLOCK_BITS, (s->y + s->dy) >> BLOCK_BITS);
    for (int32_t x = first_edge(s->left); s->dx && x <= s->right; x += BLOCK_SIZE) {
        int32_t y = ndl_quotient(s->dy * (x - s->x), s->dx) + s->y;
        enter(b, x >> BLOCK_BITS, y >> BLOCK_BITS);
        if (y % BLOCK_SIZE == 0)
            enter_round_corner(b, s, x, y, s->left < x);
        else if (s->left < x)
            enter(b, (x >> BLOCK_BITS) - 1, y >> BLOCK_BITS);
    }
    for (int32_t y = first_edge(s->bottom); s->dy && y <= s->top; y += BLOCK_SIZE) {
        int32_t x = ndl_quotient(s->dx * (y - s->y), s->dy) + s->x;
        enter(b, x >> BLOCK_BITS, y >> BLOCK_BITS);
        if (x % BLOCK_SIZE == 0 && (s->dx || s->dy < 0))
            enter_round_corner(b, s, x, y, s->bottom < y);
        else if (s->bottom < y)
            enter(b, x >> BLOCK_BITS, (y >> BLOCK_BITS) - 1);
    }
}

static void enter_lines(builder *b, const ndl_map *map)
{
    memset(b->last_lines, 0, (size_t)b->columns * (size_t)b->rows * sizeof *b->last_lines);
    for (b->line = map->line_count; b->line-- > 0;) {
        const uint32_t *ends = map->lines[b->line].vertex;
        int32_t x1 = ndl_to_units(map->vertices[ends[0]].x) - b->x;
        int32_t y1 = ndl_to_units(map->vertices[ends[0]].y) - b->y;
        int32_t x2 = ndl_to_units(map->vertices[ends[1]].x) - b->x;
        int32_t y2 = ndl_to_units(map->vertices[ends[1]].y) - b->y;
        enter_line(b, &(segment){x1, y1, x2 - x1, y2 - y1, NDL_MIN(x1, x2), NDL_MAX(x1, x2),
                                 NDL_MIN(y1, y2), NDL_MAX(y1, y2)});
    }
}

static builder frame_vertices(const ndl_map *map)
{
    ndl_vertex low = map->vertex_count ? map->vertices[0] : (ndl_vertex){0}, high = low;
    for (const ndl_vertex *v = map->vertices; v < map->vertices + map->vertex_count; v++) {
        low = (ndl_vertex){NDL_MIN(low.x, v->x), NDL_MIN(low.y, v->y)};
        high = (ndl_vertex){NDL_MAX(high.x, v->x), NDL_MAX(high.y, v->y)};
    }
    builder b = {.x = ndl_to_units(low.x), .y = ndl_to_units(low.y)};
    b.columns = (ndl_to_units(high.x) - b.x + BLOCK_SIZE) >> BLOCK_BITS;
    b.rows = (ndl_to_units(high.y) - b.y + BLOCK_SIZE) >> BLOCK_BITS;
    return b;
}

static ndl_status build(builder *b, const ndl_map *map, ndl_blockmap **out, ndl_error *err)
{
    uint32_t blocks = (uint32_t)(b->columns * b->rows);
    enter_lines(b, map);
    uint64_t total = 0;
    for (uint32_t i = 0; i < blocks; i++)
        total += b->places[i] + 2;
    if (total > NDL_MAX_BLOCKMAP_ENTRIES)
        return NDL_FAIL(err, NDL_ERROR_LIMIT, "%s: %s: its blockmap would have over %u entries",
                        map->path, map->name.text, NDL_MAX_BLOCKMAP_ENTRIES);
    ndl_blockmap *blockmap = *out =
        ndl_blockmap_create((uint32_t)b->columns, (uint32_t)b->rows, (uint32_t)total);
    if (!blockmap)
        return ndl_out_of_memory(err);
    blockmap->x = UNITS(b->x);
    blockmap->y = UNITS(b->y);
    for (uint32_t i = 0, at = 0; i < blocks; i++) {
        blockmap->starts[i] = at;
        at += b->places[i] + 2;
        blockmap->words[at - 1] = NDL_NONE;
        b->places[i] = blockmap->starts[i] + 1;
    }
    b->words = blockmap->words;
    enter_lines(b, map);
    return NDL_OK;
}

// Boom: P_CreateBlockMap
ndl_status ndl_boom_blockmap(const ndl_map *map, ndl_blockmap **out, ndl_error *err)
{
    *out = NULL;
    builder b = frame_vertices(map);
    size_t blocks = (size_t)b.columns * (size_t)b.rows;
    b.last_lines = calloc(blocks, sizeof *b.last_lines);
    b.places = calloc(blocks, sizeof *b.places);
    ndl_status status =
        b.last_lines && b.places ? build(&b, map, out, err) : ndl_out_of_memory(err);
    free(b.last_lines);
    free(b.places);
    return status;
}
