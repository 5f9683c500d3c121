// Where things can be, and which sectors they then count as being in.
#ifndef NDL_NODES_REJECT_PLACES_H
#define NDL_NODES_REJECT_PLACES_H

#include "base/groups.h"
#include "nodes/cells.h"

// The game moves both ends of a sight line to whole coordinates, by less than this along each axis.
#define NDL_SIGHT_ROUNDING 1.0

// A sector's presence in a cell. Either it has the whole cell, or this is a fringe: a slanted edge
// of the sector is so near that rounding can carry a thing from there into the cell.
typedef struct ndl_claim {
    uint32_t cell, sector;
    bool is_fringe;
    ndl_xy from, to; // That edge.
} ndl_claim;

// All arrays but the cells' and the claims are in the arena.
typedef struct ndl_places {
    const ndl_map *map;
    ndl_cells cells;
    ndl_arena arena;
    bool *line_is_clear; // Sight may pass it, now or later.
    bool *
        is_on_grid; // For each cut: it is a line of the unit grid. Others have fringes beside them.
    uint32_t *zones; // For each cell: the lowest one that it is open to, or NDL_NONE if void.
    ndl_claim *claims;
    size_t claim_count, claim_room;
    uint32_t *first_whole; // For each cell, where its whole claims start. Fringes follow them all.
    ndl_groups by_cell, by_sector; // The claims.
    bool *is_intricate;            // For each sector: its fringes were too many to list.
} ndl_places;

// Free the result even on failure.
NDL_NODISCARD ndl_status ndl_places_find(const ndl_map *map, const ndl_tree *tree, ndl_places *out,
                                         ndl_error *err);

void ndl_places_free(ndl_places *places);

static inline bool ndl_sector_has_cell(const ndl_places *places, uint32_t sector, uint32_t cell)
{
    for (uint32_t i = places->first_whole[cell]; i < places->first_whole[cell + 1]; i++)
        if (places->claims[i].sector == sector)
            return true;
    return false;
}

#endif
