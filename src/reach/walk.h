// Spreading a player through a map. Heights are followed from area to area, by steps, drops and
// jumps; widths from cell to cell of the grid. Each holds the other back: a linedef is tried only
// once a reached cell touches it, and blocks the cells until both its areas are reached.
#ifndef NDL_REACH_WALK_H
#define NDL_REACH_WALK_H

#include "reach/movers.h"

typedef struct ndl_area_reach {
    bool reached;
    bool exposed; // Joined to a reached area by openings of any size.
    bool queued;
    // The highest that a player's feet could be here if he never fell. 16.16.
    int64_t air;
    int64_t perch; // The height of its tallest fixture that can be stood on. 16.16.
} ndl_area_reach;

enum { NDL_CELL_REACHED = 1, NDL_CELL_QUEUED = 2 };

typedef struct ndl_walker {
    ndl_heights *heights;
    const ndl_reach_grid *grid;
    ndl_dialect dialect;
    double speed; // Through the air, in units a tic.
    // These four are 16.16.
    int64_t height;
    int64_t step;
    int64_t leap;  // How much higher than a step he can get at once.
    int64_t perch; // As an area's, for things that may be anywhere.
    // Called when a linedef is first touched, and again when it can be crossed.
    void (*on_line)(void *context, uint32_t line);
    void *context;

    ndl_area_reach *areas;
    uint32_t *queue; // A ring, with room for every area.
    uint32_t head, waiting;

    uint8_t *cells; // NDL_CELL_ bits.
    uint32_t *cell_stack, stacked;
    bool *touched;   // For each linedef.
    bool *passable;  // For each of the grid's objects.
    bool has_spread; // To another area or cell, since the caller cleared this.
} ndl_walker;

// ---- walk.c ----

// Allocates for a walker whose members before `areas` are set. `cells` outlasts the scratch arena.
void ndl_walker_prepare(ndl_walker *walker, ndl_arena *arena, ndl_arena *scratch);

// Puts a player on the floor of an area. Accepts NDL_NONE.
void ndl_walker_place(ndl_walker *walker, uint32_t area);

// Spreads `exposed` alone from an area. Accepts NDL_NONE.
void ndl_walker_expose(ndl_walker *walker, uint32_t area);

// Has the areas in and round a sector looked at again.
void ndl_walker_review(ndl_walker *walker, uint32_t sector);

// The body has come up against a linedef.
void ndl_walker_touch(ndl_walker *walker, uint32_t line);

// Walks until nothing new is found.
void ndl_walker_walk(ndl_walker *walker);

// Tries every ledge that is too high to step onto. What it finds is left waiting for a walk.
void ndl_walker_jump(ndl_walker *walker);

// Whether some area within `range` units of a box lets a player's feet be at `height` or above.
bool ndl_walker_gets_high(ndl_walker *walker, ndl_box box, int32_t range, int64_t height);

// ---- cells.c ----

// Puts the body at a point, or anywhere along a linedef.
void ndl_walker_place_body(ndl_walker *walker, ndl_vertex at);
void ndl_walker_place_body_on(ndl_walker *walker, uint32_t line);

// Has the cells round a linedef, or any segment, looked at again.
void ndl_walker_review_cells_near(ndl_walker *walker, ndl_vertex from, ndl_vertex to,
                                  int32_t range);
void ndl_walker_review_cells(ndl_walker *walker, uint32_t line);

// Spreads the body as far as the passable objects let it go.
void ndl_walker_fill(ndl_walker *walker);

// A fast body moves many units between two tests, and so gets between two corners that it does not
// fit between. This is slow. What it finds is left waiting for a walk.
void ndl_walker_squeeze(ndl_walker *walker);

// Whether the body's centre may come within `range` units of a segment, along both axes.
bool ndl_walker_gets_near(const ndl_walker *walker, ndl_vertex from, ndl_vertex to, int32_t range);

// Whether its centre can be on either side of a linedef while it overlaps that, as crossing
// demands.
bool ndl_walker_can_cross(const ndl_walker *walker, uint32_t line);

// Whether the body can be in a sector and clear of every higher floor, as a secret demands.
// `tree` may be NULL.
bool ndl_walker_stands_in(const ndl_walker *walker, const ndl_tree *tree, uint32_t sector);

#endif
