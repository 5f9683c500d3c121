// Where a player's centre can be, to the nearest two units.
//
// The map is cut into cells. A node is a connected part of a cell in which the player's box touches
// the same floors and ceilings: it has one footing. Nothing here depends on the heights of movable
// sectors, so one graph serves every state of a map.
#ifndef NDL_PLAYTEST_NAV_H
#define NDL_PLAYTEST_NAV_H

#include "base/groups.h"
#include "nodeline/tree.h"
#include "playtest/vec.h"

enum {
    NDL_BOT_RADIUS = 16,
    NDL_BOT_HEIGHT = 56,
    NDL_BOT_STEP = 24,
    NDL_NAV_CELL = 32,
    NDL_CELL_SAMPLES = 16, // Each way. They lie at odd coordinates, and walls mostly at even ones.
    NDL_NO_LABEL = 255,
    NDL_FOOTING_MOVERS = 6,
    NDL_FAR = 1 << 20, // Beyond any height.
};

// In whole units. For one moment, the two floors are the same.
typedef struct ndl_band {
    int32_t low, high; // Of the floor.
    int32_t ceiling;   // At its highest.
} ndl_band;

static inline ndl_band ndl_band_joined(ndl_band a, ndl_band b)
{
    return (ndl_band){NDL_MIN(a.low, b.low), NDL_MAX(a.high, b.high),
                      NDL_MAX(a.ceiling, b.ceiling)};
}

// For a box that touches both.
static inline ndl_band ndl_band_shared(ndl_band a, ndl_band b)
{
    return (ndl_band){NDL_MAX(a.low, b.low), NDL_MAX(a.high, b.high),
                      NDL_MIN(a.ceiling, b.ceiling)};
}

typedef struct ndl_nav_footing {
    int32_t floor, ceiling; // Of the sectors that never move, or -NDL_FAR and NDL_FAR.
    uint32_t mover_count, movers[NDL_FOOTING_MOVERS]; // The others.
} ndl_nav_footing;

// `bands` has one for each sector.
static inline ndl_band ndl_band_of(const ndl_nav_footing *footing, const ndl_band *bands)
{
    ndl_band band = {footing->floor, footing->floor, footing->ceiling};
    for (uint32_t i = 0; i < footing->mover_count; i++)
        band = ndl_band_shared(band, bands[footing->movers[i]]);
    return band;
}

static inline bool ndl_has_room(ndl_band band)
{
    return band.ceiling - band.low >= NDL_BOT_HEIGHT;
}

// Vanilla: P_TryMove
static inline bool ndl_can_step(ndl_band from, ndl_band to)
{
    return to.low - from.high <= NDL_BOT_STEP &&
           to.ceiling - NDL_MAX(to.low, from.low) >= NDL_BOT_HEIGHT;
}

// The same for a player who may be flying.
static inline bool ndl_can_pass(ndl_band from, ndl_band to, bool flies)
{
    return ndl_can_step(from, to) ||
           (flies &&
            NDL_MIN(from.ceiling, to.ceiling) - NDL_MAX(from.low, to.low) >= NDL_BOT_HEIGHT);
}

typedef struct ndl_nav_node {
    ndl_vec at; // Near its middle.
    uint32_t footing, sector;
    uint32_t first_edge;
    uint16_t edge_count;
    bool is_live;      // It is joined to a start, whatever the heights.
    bool is_cluttered; // A barrel or the like is in the way.
    bool overhangs;    // The centre is over a drop.
    uint32_t cluster;
} ndl_nav_node;

typedef struct ndl_nav_edge {
    uint32_t to;
    uint32_t line; // One that is set off by crossing it here, or NDL_NONE.
    ndl_vec at;    // Just inside `to`.
    uint16_t length;
    bool from_behind;
} ndl_nav_edge;

typedef struct ndl_nav_cell {
    uint32_t first_node; // NDL_NONE until it is built.
    uint32_t labels;     // Its table among the labels, or NDL_NONE if one node fills it.
    uint8_t node_count;
    bool is_linked;
} ndl_nav_cell;

// How much it matters that a linedef is crossed.
enum { NDL_RANK_REPEATS = 1, NDL_RANK_ONCE, NDL_RANK_DIVERTS };

typedef struct ndl_nav_line {
    ndl_vec from, delta;
    uint32_t front, back; // Sectors. `back` is NDL_NONE for a wall.
    bool blocks;          // Walking.
    bool divides;         // No node may lie on both of its sides.
    uint8_t rank; // Unless 0, crossing it sets it off. An edge names the highest that it crosses.
} ndl_nav_line;

typedef struct ndl_nav_thing {
    ndl_vec at;
    float radius;
    int32_t bottom, top; // -NDL_FAR and NDL_FAR unless a player can pass under and over it.
    bool can_be_shot;
} ndl_nav_thing;

typedef struct ndl_nav {
    // Given by the caller, and borrowed.
    const ndl_map *map;
    const ndl_tree *tree;
    const ndl_nav_line *lines;
    const ndl_nav_thing *things;
    uint32_t thing_count;
    const bool *is_movable; // For each sector.
    float radius;
    int32_t height;
    bool has_flight; // The tops of things are then floors.

    int32_t left, bottom, columns, rows;
    ndl_nav_cell *cells;
    ndl_groups contents;     // What a box in each cell may touch: places in `content_items`,
    uint32_t *content_items; // which has linedefs, and then things counted on from those.
    ndl_nav_node *nodes;
    ndl_nav_edge *edges;
    ndl_nav_footing *footings;
    uint8_t (*labels)[NDL_CELL_SAMPLES * NDL_CELL_SAMPLES]; // Nodes, from the cell's first.
    uint32_t node_count, edge_count, footing_count, label_count;
    size_t node_room, edge_room, footing_room, label_room;
    uint32_t *footing_slots; // A hash table.
    ndl_arena arena;         // Its `failed` stands for all the arrays.
} ndl_nav;

// ---- nav.c ----

// Builds all that is joined to the seeds. NDL_ERROR_LIMIT if the map is too large.
NDL_NODISCARD ndl_status ndl_nav_build(ndl_nav *nav, const ndl_vec *seeds, uint32_t seed_count,
                                       ndl_error *err);
void ndl_nav_free(ndl_nav *nav);

// The node nearest to a point, among those with room to stand at height `floor` if there is one.
// `bands` may be NULL.
uint32_t ndl_nav_locate(const ndl_nav *nav, ndl_vec at, const ndl_band *bands, int32_t floor);

// NULL if they are no neighbours.
const ndl_nav_edge *ndl_nav_edge_between(const ndl_nav *nav, uint32_t from, uint32_t to);

// ---- nav_cells.c ----

enum { NDL_FOOTING_SLOTS = 1 << 18 };

void ndl_nav_sort_contents(ndl_nav *nav);
void ndl_nav_build_cell(ndl_nav *nav, int32_t column, int32_t row);

// Of a box that touches two sectors, which may be the same.
uint32_t ndl_nav_footing_of(ndl_nav *nav, uint32_t one, uint32_t other);

// ---- rays.c ----

// `fraction` is how far along the ray the linedef is. Returns false to stop.
typedef bool ndl_ray_visitor(void *context, uint32_t line, float fraction);

// Visits the linedefs between two points, nearest first. Returns whether it got to the end.
bool ndl_nav_cast(const ndl_nav *nav, ndl_vec from, ndl_vec to, ndl_ray_visitor *visit,
                  void *context);

// ---- Samples ----

static inline int32_t ndl_nav_column(const ndl_nav *nav, float x)
{
    return (int32_t)floorf((x - (float)nav->left) / 2);
}

static inline int32_t ndl_nav_row(const ndl_nav *nav, float y)
{
    return (int32_t)floorf((y - (float)nav->bottom) / 2);
}

static inline ndl_vec ndl_nav_point(const ndl_nav *nav, int32_t x, int32_t y)
{
    return (ndl_vec){(float)(nav->left + 2 * x + 1), (float)(nav->bottom + 2 * y + 1)};
}

// NDL_NONE outside the grid.
static inline uint32_t ndl_nav_cell_of(const ndl_nav *nav, int32_t x, int32_t y)
{
    int32_t column = x / NDL_CELL_SAMPLES, row = y / NDL_CELL_SAMPLES;
    return x < 0 || y < 0 || column >= nav->columns || row >= nav->rows
               ? NDL_NONE
               : (uint32_t)(row * nav->columns + column);
}

// NDL_NONE where no player fits.
static inline uint32_t ndl_nav_sample(const ndl_nav *nav, int32_t x, int32_t y)
{
    uint32_t number = ndl_nav_cell_of(nav, x, y);
    if (number == NDL_NONE || !nav->cells[number].node_count)
        return NDL_NONE;
    const ndl_nav_cell *cell = &nav->cells[number];
    if (cell->labels == NDL_NONE)
        return cell->first_node;
    uint8_t label =
        nav->labels[cell->labels][y % NDL_CELL_SAMPLES * NDL_CELL_SAMPLES + x % NDL_CELL_SAMPLES];
    return label == NDL_NO_LABEL ? NDL_NONE : cell->first_node + label;
}

static inline uint32_t ndl_nav_node_at(const ndl_nav *nav, ndl_vec at)
{
    return ndl_nav_sample(nav, ndl_nav_column(nav, at.x), ndl_nav_row(nav, at.y));
}

static inline ndl_band ndl_node_band(const ndl_nav *nav, uint32_t node, const ndl_band *bands)
{
    return ndl_band_of(&nav->footings[nav->nodes[node].footing], bands);
}

static inline bool ndl_vec_is_behind(const ndl_nav_line *line, ndl_vec p)
{
    return ndl_vec_cross(line->delta, ndl_vec_to(line->from, p)) >= 0;
}

// Whether a box of that radius round `p` has the linedef in it. Vanilla: P_BoxOnLineSide
static inline bool ndl_box_touches(const ndl_nav_line *line, ndl_vec p, float radius)
{
    ndl_vec offset = ndl_vec_to(ndl_vec_along(line->from, line->delta, 0.5F), p);
    float run = fabsf(line->delta.x), rise = fabsf(line->delta.y);
    return fabsf(offset.x) < radius + run / 2 && fabsf(offset.y) < radius + rise / 2 &&
           fabsf(ndl_vec_cross(line->delta, offset)) <= radius * (run + rise);
}

#define NDL_FOR_EACH_EDGE(edge, nav, node)                                          \
    for (const ndl_nav_edge *(edge) = (nav)->edges + (nav)->nodes[node].first_edge, \
                            *edge##_end = (edge) + (nav)->nodes[node].edge_count;   \
         (edge) < edge##_end; (edge)++)

#endif
