// The parts of a level that play never changes, arranged for the simulation. Copies of a world
// share one, on any threads.
#ifndef NDL_SIM_CORE_LEVEL_H
#define NDL_SIM_CORE_LEVEL_H

#include <stdatomic.h>

#include "map/tree.h"
#include "nodeline/assets.h"
#include "nodeline/blockmap.h"
#include "nodeline/defs.h"
#include "nodeline/tree.h"
#include "sim/core/geometry.h"

// Searches allow for objects this wide, so they can miss wider ones.
#define NDL_ASSUMED_RADIUS UNITS(32)

// Inclusive, and possibly empty.
typedef struct ndl_block_range {
    int32_t left, bottom, right, top;
} ndl_block_range;

typedef struct ndl_level_line {
    ndl_box box;
    ndl_divline ray;
    uint32_t front, back; // Sectors. Only `back` may be NDL_NONE.
    uint32_t flags;
    bool is_rising; // From south-west to north-east, or the reverse.
    int32_t tag;
    uint32_t switch_side; // Its front side's place among the switch sides, or NDL_NONE.
} ndl_level_line;

// A way from a sector into another, by any number of linedefs.
typedef struct ndl_passage {
    uint32_t to;
    bool blocks_sound; // All of them do.
} ndl_passage;

typedef struct ndl_level_sector {
    uint32_t first_line, line_count; // In `sector_lines`.
    uint32_t first_passage, passage_count;
    ndl_box bounds;
    ndl_block_range blocks; // Where its moves are felt.
    int32_t tag;
    uint32_t floor_flat, ceiling_flat;
} ndl_level_sector;

// A linedef as one subsector has it.
typedef struct ndl_sight_line {
    ndl_divline ray;
    uint32_t front, back; // `back` is NDL_NONE if nothing is ever seen through it.
} ndl_sight_line;

enum { NDL_SWITCH_PARTS = 3 }; // Upper, middle and lower.

// A sidedef that shows a switch.
typedef struct ndl_switch_side {
    uint32_t side;
    uint32_t textures[NDL_SWITCH_PARTS];
} ndl_switch_side;

typedef struct ndl_scroller {
    uint32_t side;
    ndl_fixed speed;
} ndl_scroller;

// What a level is made from. All of it is borrowed, and outlives the level.
typedef struct ndl_level_source {
    const ndl_map_entry *entry;
    const ndl_assets *assets;
    const ndl_defs *defs;
    ndl_edition edition;
    int32_t episode, map;
} ndl_level_source;

typedef struct ndl_level {
    ndl_level_source source;
    ndl_map *map;
    ndl_tree *tree;
    ndl_blockmap *blockmap;

    ndl_level_line *lines;
    ndl_level_sector *sectors;
    uint32_t *sector_lines; // Each sector's linedefs, in order, and one sector after another.
    uint32_t sector_line_count;
    ndl_passage *passages;
    ndl_sight_line *sight_lines; // One for each seg.
    ndl_bytes reject;            // A bit for each pair of sectors, as far as it goes.
    uint32_t sky_flat;
    ndl_switch_side *switch_sides; // As the level starts.
    uint32_t switch_side_count;
    uint32_t *switch_textures; // Off and on, in pairs.
    uint32_t switch_texture_count;
    ndl_scroller *scrollers;
    uint32_t scroller_count;

    ndl_arena arena;
    atomic_uint users;
} ndl_level;

// Takes over the map, its tree and its blockmap, even on failure.
NDL_NODISCARD ndl_status ndl_level_create(const ndl_level_source *source, ndl_map *map,
                                          ndl_tree *tree, ndl_blockmap *blockmap, ndl_level **out,
                                          ndl_error *err);

// A level is freed once it has been released one time more than it was shared.
ndl_level *ndl_level_share(ndl_level *level);
void ndl_level_release(ndl_level *level);

// A step of ndl_level_create. It leaves failure in the arena.
void ndl_level_find_switches(ndl_level *level);

// ---- Neighbours ----

static inline const ndl_level_line *ndl_level_sector_line(const ndl_level *level, uint32_t sector,
                                                          uint32_t nth)
{
    return &level->lines[level->sector_lines[level->sectors[sector].first_line + nth]];
}

// The sector across one of a sector's linedefs, or NDL_NONE.
static inline uint32_t ndl_level_neighbour(const ndl_level *level, uint32_t sector, uint32_t nth)
{
    const ndl_level_line *line = ndl_level_sector_line(level, sector, nth);
    if (!(line->flags & NDL_LINE_TWO_SIDED))
        return NDL_NONE;
    return line->front == sector ? line->back : line->front;
}

// The first sector from `start` on that has the tag, or NDL_NONE.
uint32_t ndl_level_find_tag(const ndl_level *level, int32_t tag, uint32_t start);

// The body may move `sector` elsewhere, and the search goes on from there.
#define FOR_EACH_TAGGED(sector, level, tag)                                         \
    for (uint32_t sector = ndl_level_find_tag(level, tag, 0); (sector) != NDL_NONE; \
         (sector) = ndl_level_find_tag(level, tag, (sector) + 1))

static inline uint32_t ndl_level_sector_at(const ndl_level *level, ndl_fixed x, ndl_fixed y)
{
    return ndl_tree_sector_at(level->tree, x, y);
}

#endif
