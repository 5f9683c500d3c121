// Reading a map's BLOCKMAP.
#include "map/blockmap.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/fixed.h"
#include "base/reader.h"
#include "map/loader.h"

enum { END_OF_LIST = 0xFFFF };

#define BAD_BLOCKMAP(entry, map, err, ...)                                    \
    (ndl_map_describe(map, err, NDL_ERROR_DAMAGED, "bad-blockmap", "lump",    \
                      (entry)->lumps[NDL_LUMP_BLOCKMAP]->index, __VA_ARGS__), \
     NDL_ERROR_DAMAGED)

ndl_blockmap *ndl_blockmap_create(uint32_t columns, uint32_t rows, uint32_t word_count)
{
    size_t blocks = (size_t)columns * rows;
    ndl_blockmap *blockmap = calloc(1, sizeof *blockmap + (blocks + word_count) * sizeof(uint32_t));
    if (!blockmap)
        return NULL;
    uint32_t *space = (uint32_t *)(blockmap + 1);
    *blockmap = (ndl_blockmap){.columns = columns,
                               .rows = rows,
                               .starts = space,
                               .words = space + blocks,
                               .word_count = word_count};
    return blockmap;
}

void ndl_blockmap_free(ndl_blockmap *blockmap)
{
    free(blockmap);
}

// Lists may overlap each other, and the offsets too, so walking each of them could take quadratic
// time. Instead, this finds for every word the next one that is no linedef.
static ndl_status validate_lists(const ndl_map_entry *entry, const ndl_map *map,
                                 const ndl_blockmap *blockmap, uint32_t *stops, ndl_error *err)
{
    uint32_t count = blockmap->word_count, blocks = blockmap->columns * blockmap->rows;
    for (uint32_t i = count, stop = count; i-- > 0;)
        stops[i] = stop = blockmap->words[i] >= map->line_count ? i : stop;

    for (uint32_t block = 0; block < blocks; block++) {
        uint32_t start = blockmap->starts[block];
        if (start >= count)
            return BAD_BLOCKMAP(entry, map, err, "BLOCKMAP puts block %u at word %u, past its end",
                                block, start);
        if (stops[start] == count)
            return BAD_BLOCKMAP(entry, map, err, "BLOCKMAP ends inside the list of block %u",
                                block);
        if (blockmap->words[stops[start]] != NDL_NONE)
            return BAD_BLOCKMAP(entry, map, err, "block %u of BLOCKMAP names linedef %u of %u",
                                block, blockmap->words[stops[start]], map->line_count);
    }
    return NDL_OK;
}

static void decode(ndl_blockmap *blockmap, const uint8_t *lump)
{
    blockmap->x = ndl_from_units(ndl_i16_at(lump));
    blockmap->y = ndl_from_units(ndl_i16_at(lump + 2));
    for (size_t i = 0; i < blockmap->word_count; i++) {
        uint32_t word = ndl_u16_at(lump + 2 * i);
        blockmap->words[i] = word == END_OF_LIST ? NDL_NONE : word;
    }
    for (size_t i = 0; i < (size_t)blockmap->columns * blockmap->rows; i++)
        blockmap->starts[i] = ndl_u16_at(lump + 2 * (NDL_BLOCKMAP_HEADER_WORDS + i));
}

ndl_status ndl_blockmap_load(const ndl_map_entry *entry, const ndl_map *map, ndl_blockmap **out,
                             ndl_error *err)
{
    *out = NULL;
    ndl_bytes lump = ndl_map_entry_bytes(entry, NDL_LUMP_BLOCKMAP);
    if (!lump.size) {
        ndl_map_describe(map, err, NDL_ERROR_NOT_FOUND, "not-built", "lump", entry->marker->index,
                         "the map has no BLOCKMAP");
        return NDL_ERROR_NOT_FOUND;
    }
    uint32_t count = (uint32_t)(lump.size / 2);
    if (count < NDL_BLOCKMAP_HEADER_WORDS)
        return BAD_BLOCKMAP(entry, map, err, "BLOCKMAP ends inside its header");
    uint32_t columns = ndl_u16_at(lump.data + 4), rows = ndl_u16_at(lump.data + 6);
    if (!columns || !rows || columns * rows > count - NDL_BLOCKMAP_HEADER_WORDS)
        return BAD_BLOCKMAP(entry, map, err, "BLOCKMAP claims %u by %u blocks, in %u words",
                            columns, rows, count);

    ndl_blockmap *blockmap = ndl_blockmap_create(columns, rows, count);
    uint32_t *stops = calloc(count, sizeof *stops);
    ndl_status status = blockmap && stops ? NDL_OK : ndl_out_of_memory(err);
    if (!status) {
        decode(blockmap, lump.data);
        status = validate_lists(entry, map, blockmap, stops, err);
    }
    free(stops);
    if (status)
        ndl_blockmap_free(blockmap);
    else
        *out = blockmap;
    return status;
}

ndl_status ndl_blockmap_obtain(const ndl_map_entry *entry, const ndl_map *map,
                               ndl_listener on_warning, ndl_blockmap **out, ndl_error *err)
{
    ndl_error fault;
    ndl_status status = ndl_blockmap_load(entry, map, out, &fault);
    if (status == NDL_ERROR_MEMORY)
        return ndl_out_of_memory(err);
    if (status == NDL_ERROR_DAMAGED)
        ndl_notify(on_warning, &fault);
    return status ? ndl_blockmap_make(map, out, err) : NDL_OK;
}

uint32_t ndl_blockmap_last_start(const ndl_blockmap *blockmap)
{
    uint32_t last = 0;
    for (size_t i = 0; i < (size_t)blockmap->columns * blockmap->rows; i++)
        last = NDL_MAX(last, blockmap->starts[i]);
    return last;
}
