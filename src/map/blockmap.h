// Making blockmaps.
#ifndef NDL_MAP_BLOCKMAP_H
#define NDL_MAP_BLOCKMAP_H

#include "nodeline/blockmap.h"

enum { NDL_BLOCKMAP_HEADER_WORDS = 4 };

// A blockmap with a zeroed `starts` and room for the words, or NULL if memory runs out.
ndl_blockmap *ndl_blockmap_create(uint32_t columns, uint32_t rows, uint32_t word_count);

// As ndl_blockmap_make, with the grid's corner `west` and `south` units beyond the map's, or as far
// as coordinates go. Blocks with the same linedefs share a list, and the longest list is last.
NDL_NODISCARD ndl_status ndl_blockmap_make_shifted(const ndl_map *map, int west, int south,
                                                   ndl_blockmap **out, ndl_error *err);

// The highest of its offsets, in words.
uint32_t ndl_blockmap_last_start(const ndl_blockmap *blockmap);

#endif
