// Sorting a map's linedefs into blocks.
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/fixed.h"
#include "base/hash.h"
#include "map/blockmap.h"
#include "map/loader.h"

typedef struct grid {
    const ndl_map *map;
    ndl_fixed x, y;
    uint32_t columns, rows;
    uint64_t entry_count;
    // Block b's linedefs, in order, are entries[bounds[b]] up to entries[bounds[b + 1]].
    uint32_t *bounds;
    uint32_t *entries; // NULL while they are being counted.
} grid;

static void add_to_column(grid *g, uint32_t line, uint64_t column, uint64_t low, uint64_t high)
{
    for (uint64_t row = low >> NDL_BLOCK_SHIFT; row <= high >> NDL_BLOCK_SHIFT; row++) {
        uint32_t *bound = &g->bounds[row * g->columns + column];
        if (g->entries) {
            g->entries[--*bound] = line;
        } else {
            ++*bound;
            g->entry_count++;
        }
    }
}

// Adds a linedef to exactly the blocks that hold a point of it. As in the game, a block has its
// west and south edges.
static void add_long_line(grid *g, uint32_t line)
{
    const uint32_t *ends = g->map->lines[line].vertex;
    bool westward = g->map->vertices[ends[0]].x > g->map->vertices[ends[1]].x;
    ndl_vertex from = g->map->vertices[ends[westward]], to = g->map->vertices[ends[!westward]];
    uint64_t x0 = (uint32_t)ndl_sub(from.x, g->x), y0 = (uint32_t)ndl_sub(from.y, g->y);
    uint64_t x1 = (uint32_t)ndl_sub(to.x, g->x), y1 = (uint32_t)ndl_sub(to.y, g->y);
    bool rising = y1 > y0;

    uint64_t column = x0 >> NDL_BLOCK_SHIFT, y = y0;
    for (; column < x1 >> NDL_BLOCK_SHIFT; column++) {
        uint64_t climb = (((column + 1) << NDL_BLOCK_SHIFT) - x0) * (rising ? y1 - y0 : y0 - y1);
        uint64_t whole = climb / (x1 - x0);
        bool exact = climb % (x1 - x0) == 0;
        uint64_t at_edge = rising ? y0 + whole : y0 - whole - !exact; // Rounded down.
        add_to_column(g, line, column, rising ? y : at_edge, rising ? at_edge - exact : y);
        y = at_edge;
    }
    add_to_column(g, line, column, NDL_MIN(y, y1), NDL_MAX(y, y1));
}

// Most linedefs lie in one block or in two side by side, and no branch could tell which.
static inline void add_line(grid *g, uint32_t line)
{
    uint32_t column[2], row[2];
    for (int end = 0; end < 2; end++) {
        ndl_vertex v = g->map->vertices[g->map->lines[line].vertex[end]];
        column[end] = (uint32_t)ndl_sub(v.x, g->x) >> NDL_BLOCK_SHIFT;
        row[end] = (uint32_t)ndl_sub(v.y, g->y) >> NDL_BLOCK_SHIFT;
    }
    uint32_t steps = (uint32_t)(abs((int)(column[0] - column[1])) + abs((int)(row[0] - row[1])));
    uint32_t *first = &g->bounds[row[0] * g->columns + column[0]];
    uint32_t *second = &g->bounds[row[1] * g->columns + column[1]];
    if (steps > 1) {
        add_long_line(g, line);
    } else if (g->entries) {
        g->entries[--*first] = line;
        g->entries[ *second -= steps] = line;
    } else {
        ++*first;
        *second += steps;
        g->entry_count += 1 + steps;
    }
}

static ndl_status fill_grid(grid *g, ndl_arena *arena, ndl_error *err)
{
    uint32_t blocks = g->columns * g->rows;
    g->bounds = NDL_NEW(arena, uint32_t, blocks + 1);
    if (arena->failed)
        return ndl_out_of_memory(err);
    for (uint32_t line = 0; line < g->map->line_count; line++) {
        add_line(g, line);
        if (g->entry_count > NDL_MAX_BLOCKMAP_ENTRIES) {
            ndl_map_describe(g->map, err, NDL_ERROR_LIMIT, "blockmap-limit", "linedef", line,
                             "the blockmap would have over %u entries", NDL_MAX_BLOCKMAP_ENTRIES);
            return NDL_ERROR_LIMIT;
        }
    }
    for (uint32_t block = 0; block < blocks; block++)
        g->bounds[block + 1] += g->bounds[block];
    g->entries = NDL_NEW(arena, uint32_t, (size_t)g->entry_count);
    if (arena->failed)
        return ndl_out_of_memory(err);
    for (uint32_t line = g->map->line_count; line-- > 0;)
        add_line(g, line);
    return NDL_OK;
}

static uint32_t list_length(const grid *g, uint32_t block)
{
    return g->bounds[block + 1] - g->bounds[block];
}

static bool same_list(const grid *g, uint32_t a, uint32_t b)
{
    return list_length(g, a) == list_length(g, b) &&
           !memcmp(g->entries + g->bounds[a], g->entries + g->bounds[b],
                   list_length(g, a) * sizeof *g->entries);
}

// For each block, the first one with the same list. NULL if memory runs out.
static uint32_t *find_twins(const grid *g, ndl_arena *arena)
{
    uint32_t blocks = g->columns * g->rows, slot_count = 2;
    while (slot_count < 2 * NDL_MIN(blocks, g->entry_count + 1))
        slot_count *= 2;
    uint32_t *twins = NDL_NEW(arena, uint32_t, blocks);
    uint32_t *slots = NDL_NEW(arena, uint32_t, slot_count); // Each holds a block plus one.
    if (arena->failed)
        return NULL;
    for (uint32_t block = 0; block < blocks; block++) {
        uint64_t hash = 0;
        for (uint32_t i = g->bounds[block]; i < g->bounds[block + 1]; i++)
            hash = ndl_mix(hash + g->entries[i] + 1);
        uint32_t slot = (uint32_t)hash & (slot_count - 1);
        while (slots[slot] && !same_list(g, slots[slot] - 1, block))
            slot = (slot + 1) & (slot_count - 1);
        if (!slots[slot])
            slots[slot] = block + 1;
        twins[block] = slots[slot] - 1;
    }
    return twins;
}

// Returns where the next list goes.
static uint32_t put_list(const grid *g, uint32_t block, ndl_blockmap *blockmap, uint32_t at)
{
    blockmap->starts[block] = at;
    blockmap->words[at++] = g->map->line_count ? 0 : NDL_NONE;
    memcpy(blockmap->words + at, g->entries + g->bounds[block],
           list_length(g, block) * sizeof *g->entries);
    at += list_length(g, block);
    blockmap->words[at++] = NDL_NONE;
    return at;
}

// Only the start of a list must be within an offset's reach, which is why the longest goes last.
static ndl_blockmap *lay_out(const grid *g, const uint32_t *twins)
{
    uint32_t blocks = g->columns * g->rows, longest = 0;
    uint32_t at = NDL_BLOCKMAP_HEADER_WORDS + blocks, word_count = at;
    for (uint32_t block = 0; block < blocks; block++) {
        if (twins[block] == block)
            word_count += list_length(g, block) + 2;
        if (list_length(g, block) > list_length(g, longest))
            longest = block;
    }
    ndl_blockmap *blockmap = ndl_blockmap_create(g->columns, g->rows, word_count);
    if (!blockmap)
        return NULL;
    blockmap->x = g->x;
    blockmap->y = g->y;
    for (uint32_t block = 0; block < blocks; block++)
        if (twins[block] == block && block != longest)
            at = put_list(g, block, blockmap, at);
    put_list(g, longest, blockmap, at);

    blockmap->words[0] = (uint16_t)ndl_to_units(g->x);
    blockmap->words[1] = (uint16_t)ndl_to_units(g->y);
    blockmap->words[2] = g->columns;
    blockmap->words[3] = g->rows;
    for (uint32_t block = 0; block < blocks; block++)
        blockmap->words[NDL_BLOCKMAP_HEADER_WORDS + block] = blockmap->starts[block] =
            blockmap->starts[twins[block]];
    return blockmap;
}

ndl_status ndl_blockmap_make_shifted(const ndl_map *map, int west, int south, ndl_blockmap **out,
                                     ndl_error *err)
{
    *out = NULL;
    ndl_box box = ndl_map_bounds(map);
    grid g = {.map = map,
              .x = ndl_from_units(NDL_MAX(ndl_to_units(box.left) - west, INT16_MIN)),
              .y = ndl_from_units(NDL_MAX(ndl_to_units(box.bottom) - south, INT16_MIN))};
    g.columns = ((uint32_t)ndl_sub(box.right, g.x) >> NDL_BLOCK_SHIFT) + 1;
    g.rows = ((uint32_t)ndl_sub(box.top, g.y) >> NDL_BLOCK_SHIFT) + 1;

    ndl_arena arena = {0};
    ndl_status status = fill_grid(&g, &arena, err);
    if (!status) {
        const uint32_t *twins = find_twins(&g, &arena);
        *out = twins ? lay_out(&g, twins) : NULL;
        status = *out ? NDL_OK : ndl_out_of_memory(err);
    }
    ndl_arena_free(&arena);
    return status;
}

ndl_status ndl_blockmap_make(const ndl_map *map, ndl_blockmap **out, ndl_error *err)
{
    return ndl_blockmap_make_shifted(map, 0, 0, out, err);
}
