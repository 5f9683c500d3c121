#include "nodes/blockmap.h"

#include "base/error.h"
#include "base/writer.h"
#include "map/blockmap.h"
#include "map/loader.h"

enum {
    SIGNED_LIMIT = INT16_MAX,
    UNSIGNED_LIMIT = UINT16_MAX - 1, // Engines keep 0xFFFF as -1.
    SHIFT_STEP = 8,
    SHIFTS = 128 / SHIFT_STEP,
    HOPELESS_PERCENT = 125, // Moving the grid is not tried this far past a limit.
};

static bool fits(const ndl_map *map, const ndl_blockmap *blockmap, uint32_t limit)
{
    return map->line_count <= limit + 1 && ndl_blockmap_last_start(blockmap) <= limit;
}

// Replaces `*best` with smaller blockmaps on other grids, until one is within the limit.
static ndl_status move_grid(const ndl_map *map, uint32_t limit, ndl_blockmap **best, ndl_error *err)
{
    if (map->line_count > limit + 1 || (*best)->columns * (*best)->rows > limit ||
        ndl_blockmap_last_start(*best) > limit * HOPELESS_PERCENT / 100)
        return NDL_OK;
    for (int i = 1; i < SHIFTS * SHIFTS && !fits(map, *best, limit); i++) {
        ndl_blockmap *moved;
        ndl_status status = ndl_blockmap_make_shifted(map, i % SHIFTS * SHIFT_STEP,
                                                      i / SHIFTS * SHIFT_STEP, &moved, err);
        if (status)
            return status;
        bool smaller = ndl_blockmap_last_start(moved) < ndl_blockmap_last_start(*best);
        ndl_blockmap_free(smaller ? *best : moved);
        if (smaller)
            *best = moved;
    }
    return NDL_OK;
}

static void describe_excess(const ndl_map *map, const ndl_blockmap *blockmap,
                            ndl_blockmap_lump *out)
{
    bool is_written = out->fit == NDL_BLOCKMAP_UNSIGNED;
    uint32_t limit = is_written ? SIGNED_LIMIT : UNSIGNED_LIMIT;
    bool by_lines = map->line_count > limit + 1;
    ndl_map_describe(map, &out->excess, NDL_ERROR_LIMIT, "blockmap-limit", NULL, NDL_NONE,
                     "the BLOCKMAP needs %s up to %u, and the blockmap limit of %s is %u",
                     by_lines ? "linedef numbers" : "offsets",
                     by_lines ? map->line_count - 1 : ndl_blockmap_last_start(blockmap),
                     is_written ? "the original game" : "the format", limit);
}

static ndl_status encode(const ndl_blockmap *blockmap, ndl_buffer *out, ndl_error *err)
{
    ndl_writer w = {0};
    uint8_t *bytes = ndl_write_space(&w, 2 * (size_t)blockmap->word_count);
    for (size_t i = 0; bytes && i < blockmap->word_count; i++)
        ndl_put_16(bytes + 2 * i, blockmap->words[i]);
    return ndl_writer_finish(&w, out, err);
}

ndl_status ndl_blockmap_build(const ndl_map *map, ndl_blockmap_lump *out, ndl_error *err)
{
    *out = (ndl_blockmap_lump){.fit = NDL_BLOCKMAP_TOO_LARGE};
    ndl_blockmap *blockmap;
    ndl_status status = ndl_blockmap_make(map, &blockmap, &out->excess);
    if (status)
        return status == NDL_ERROR_LIMIT ? NDL_OK : ndl_out_of_memory(err);

    status = move_grid(map, SIGNED_LIMIT, &blockmap, err);
    if (!status)
        status = move_grid(map, UNSIGNED_LIMIT, &blockmap, err);
    if (fits(map, blockmap, UNSIGNED_LIMIT))
        out->fit = fits(map, blockmap, SIGNED_LIMIT) ? NDL_BLOCKMAP_SIGNED : NDL_BLOCKMAP_UNSIGNED;
    if (out->fit != NDL_BLOCKMAP_SIGNED)
        describe_excess(map, blockmap, out);
    if (!status && out->fit != NDL_BLOCKMAP_TOO_LARGE)
        status = encode(blockmap, &out->bytes, err);
    ndl_blockmap_free(blockmap);
    return status;
}
