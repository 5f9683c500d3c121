// The parts of a level that play never changes, arranged for the simulation. Copies of a world
// share one, on any threads.
#ifndef NDL_SIM_CORE_LEVEL_H
#define NDL_SIM_CORE_LEVEL_H

#include <stdatomic.h>
#include <string.h>

#include "base/groups.h"
#include "defs/profile.h"
#include "map/tree.h"
#include "nodeline/assets.h"
#include "nodeline/blockmap.h"
#include "nodeline/campaign.h"
#include "nodeline/tree.h"
#include "nodeline/world.h"
#include "sim/core/geometry.h"
#include "sim/core/locator.h"

// Searches allow for objects this wide, so they can miss wider ones.
#define NDL_ASSUMED_RADIUS UNITS(32)

// Inclusive, and possibly empty.
typedef struct ndl_block_range {
    int32_t left, bottom, right, top;
} ndl_block_range;

typedef struct ndl_level_line {
    ndl_box box;
    ndl_divline ray;
    ndl_vertex end;       // Not quite where `ray` leads, if MBF has moved either vertex.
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
    uint32_t water;     // The sector that lends it its heights, by Boom's type 242; or NDL_NONE.
    ndl_fixed friction; // This and the next apply while its special has the friction bit.
    int32_t move_factor;
} ndl_level_sector;

// A linedef as one subsector has it.
typedef struct ndl_sight_line {
    ndl_divline ray;
    uint32_t front, back; // `back` is NDL_NONE if nothing is ever seen through it.
    uint32_t parent;      // Twice the node above its subsector, plus the side; or NDL_NONE.
} ndl_sight_line;

enum { NDL_SWITCH_PARTS = 3 }; // Upper, middle and lower.

// A sidedef that shows a switch.
typedef struct ndl_switch_side {
    uint32_t side;
    uint32_t textures[NDL_SWITCH_PARTS];
} ndl_switch_side;

// A surface that scrolls: steadily, by the rate in `scroll`, or as far as one of the forces has
// gone.
typedef struct ndl_scroller {
    ndl_scroll scroll;
    uint32_t force; // Or NDL_NONE.
} ndl_scroller;

// Something that a linedef sets up as the level starts, and that acts on every tic.
typedef struct ndl_force {
    ndl_effect_kind kind; // NDL_EFFECT_SCROLL, _FRICTION, _WIND, _CURRENT or _POINT_PUSHER.
    uint32_t sector;      // That it acts in. NDL_NONE for a scroller that carries nothing.
    ndl_fixed x, y;       // Its rate or strength. For friction, that and the move factor.
    ndl_scroll_control control;
    uint32_t control_sector;
} ndl_force;

// What a level is made from. All of it is borrowed, and outlives the level.
typedef struct ndl_level_source {
    const ndl_stack *stack;
    const ndl_map_entry *entry;
    const ndl_assets *assets;
    const ndl_defs *defs;
    const ndl_profile *profile;
    const ndl_campaign_map *campaign; // UMAPINFO's entry, or NULL.
    bool trusts_line_flags;           // Even beside the reserved one.
    bool is_blockmap_rebuilt;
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
    uint64_t *line_keys;         // One for each of the blockmap's words: see ndl_box_key.
    uint32_t *node_parents;      // As ndl_sight_line.parent.
    ndl_cell_trees locator;
    ndl_bytes reject; // A bit for each pair of sectors, as far as it goes.
    uint32_t sky_flat, liquid_flats[NDL_MOST_LIQUIDS]; // The second as in ndl_roles.
    ndl_switch_side *switch_sides;                     // As the level starts.
    uint32_t switch_side_count;
    uint32_t *switch_textures; // Off and on, in pairs.
    uint32_t switch_texture_count;
    ndl_keyed_run sector_tags, line_tags;
    uint32_t *thing_types; // For each of the map's things; NDL_THING_NONE for starts and unknowns.
    uint32_t things_read;  // Before Doom II, one of its monsters ends the original's list.
    uint32_t *deathmatch_starts, deathmatch_start_count;
    bool has_friction;       // Some sector's is not the normal one.
    bool lists_start_with_0; // All of the blockmap's.

    ndl_scroller *scrollers; // This and the next are not in the arena.
    ndl_force *forces;
    uint32_t scroller_count, force_count;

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

// Steps of ndl_level_create. They leave failure in the arena.
void ndl_level_find_switches(ndl_level *level);
void ndl_level_list_things(ndl_level *level);
void ndl_level_find_forces(ndl_level *level);

// The blockmap that Boom makes for a map whose own is missing or too large. Demos depend on its
// exact lists.
NDL_NODISCARD ndl_status ndl_boom_blockmap(const ndl_map *map, ndl_blockmap **out, ndl_error *err);

// Four edges, rounded outwards to 4 units, in lanes of 16 bits with the top one spare. One
// subtraction then compares them all: see ndl_keys_may_overlap.
static inline uint64_t ndl_box_key(ndl_fixed a, ndl_fixed b, ndl_fixed c, ndl_fixed d)
{
    enum { SHIFT = NDL_FRACTION_BITS + 2, BIAS = 1 << (31 - SHIFT) };
    return (uint64_t)((a >> SHIFT) + BIAS) | (uint64_t)((b >> SHIFT) + BIAS) << 16 |
           (uint64_t)((~c >> SHIFT) + BIAS) << 32 | (uint64_t)((~d >> SHIFT) + BIAS) << 48;
}

#define NDL_KEY_GUARDS 0x8000800080008000U

static inline uint64_t ndl_key_of_line(const ndl_box *box)
{
    return ndl_box_key(box->left, box->bottom, box->right, box->top);
}

static inline uint64_t ndl_key_of_search(const ndl_box *box)
{
    return ndl_box_key(box->right, box->top, box->left, box->bottom) | NDL_KEY_GUARDS;
}

// Never false for boxes that overlap, nor for a line's key of 0.
static inline bool ndl_keys_may_overlap(uint64_t search, uint64_t line)
{
    return !(~(search - line) & NDL_KEY_GUARDS);
}

// ---- Neighbours ----

static inline const ndl_level_line *ndl_level_sector_line(const ndl_level *level, uint32_t sector,
                                                          uint32_t nth)
{
    return &level->lines[level->sector_lines[level->sectors[sector].first_line + nth]];
}

// The sector across one of a sector's linedefs, if that is flagged two-sided; or NDL_NONE.
static inline uint32_t ndl_level_neighbour(const ndl_level *level, uint32_t sector, uint32_t nth)
{
    const ndl_level_line *line = ndl_level_sector_line(level, sector, nth);
    if (!(line->flags & NDL_LINE_TWO_SIDED))
        return NDL_NONE;
    return line->front == sector ? line->back : line->front;
}

// The first sector from `start` on that has the tag, or NDL_NONE.
uint32_t ndl_level_find_tag(const ndl_level *level, int32_t tag, uint32_t start);

static inline ndl_keyed_run ndl_level_lines_tagged(const ndl_level *level, int32_t tag)
{
    return ndl_keyed_find(level->line_tags, (uint32_t)tag);
}

// The body may move `sector` elsewhere, and the search goes on from there.
#define FOR_EACH_TAGGED(sector, level, tag)                                         \
    for (uint32_t sector = ndl_level_find_tag(level, tag, 0); (sector) != NDL_NONE; \
         (sector) = ndl_level_find_tag(level, tag, (sector) + 1))

// Vanilla: R_PointInSubsector
static inline uint32_t ndl_level_subsector_at(const ndl_level *level, ndl_fixed x, ndl_fixed y)
{
    return ndl_locate(&level->locator, x, y);
}

static inline uint32_t ndl_level_sector_at(const ndl_level *level, ndl_fixed x, ndl_fixed y)
{
    return level->tree->subsectors[ndl_level_subsector_at(level, x, y)].sector;
}

#endif
