// Following a straight path through the blockmap.
#include "sim/core/objects.h"
#include "sim/core/overruns.h"
#include "sim/physics/grid.h"
#include "sim/physics/movement.h"

enum {
    MOST_BLOCKS = 64,
    SHORT_PATH = UNITS(16),
    BLOCK_MASK = (1 << NDL_BLOCK_SHIFT) - 1,
    TO_BLOCK_FRACTION = NDL_BLOCK_SHIFT - NDL_FRACTION_BITS,
};

typedef struct gathering {
    ndl_divline path;
    bool is_short;
    uint32_t found; // Those beyond the path's end too, which the original also stores.
} gathering;

// Keeps the intercepts in order. Of two at one distance, the first found is first.
static void add_intercept(ndl_world *world, gathering *g, ndl_intercept met)
{
    if (met.fraction < 0)
        return;
    if (ndl_is_past(g->found + 1, world->limits.intercepts))
        ndl_overrun_intercepts(world, g->found, &met);
    g->found++;
    if (met.fraction > NDL_UNIT)
        return;
    uint32_t at = world->intercepts.count;
    NDL_APPEND(world, world->intercepts, met);
    if (at == world->intercepts.count)
        return;
    ndl_intercept *list = world->intercepts.items;
    for (; at > 0 && list[at - 1].fraction > met.fraction; at--)
        list[at] = list[at - 1];
    list[at] = met;
}

static bool parts(const ndl_divline *divider, const ndl_divline *ray, ndl_vertex end)
{
    return ndl_is_left_of(divider, ray->x, ray->y) != ndl_is_left_of(divider, end.x, end.y);
}

// Vanilla: P_InterceptVector
static ndl_fixed fraction_at(const ndl_world *world, const ndl_divline *path,
                             const ndl_divline *line)
{
    return world->quirks.exact_intercepts ? ndl_exact_crossing_fraction(path, line)
                                          : ndl_crossing_fraction(path, line);
}

// Vanilla: PIT_AddLineIntercepts
static bool gather_line(ndl_world *world, uint32_t number, void *context)
{
    gathering *g = context;
    const ndl_divline *path = &g->path, *line = &world->level->lines[number].ray;
    // A short path is too coarse to divide by, so there the linedef does the dividing.
    bool crosses = g->is_short ? ndl_is_behind(line, path->x, path->y) !=
                                     ndl_is_behind(line, path->x + path->dx, path->y + path->dy)
                               : parts(path, line, world->level->lines[number].end);
    if (crosses)
        add_intercept(world, g,
                      (ndl_intercept){fraction_at(world, path, line), number, NDL_NO_OBJECT});
    return true;
}

// An object counts as whichever of its diagonals lies more across the path.
// Vanilla: PIT_AddThingIntercepts
static bool gather_object(ndl_world *world, ndl_object *object, void *context)
{
    gathering *g = context;
    ndl_fixed rise = (g->path.dx ^ g->path.dy) > 0 ? -object->radius : object->radius;
    ndl_divline diagonal = {object->x - object->radius, object->y - rise, 2 * object->radius,
                            2 * rise};
    if (parts(&g->path, &diagonal, (ndl_vertex){object->x + object->radius, object->y + rise}))
        add_intercept(world, g,
                      (ndl_intercept){fraction_at(world, &g->path, &diagonal), NDL_NONE,
                                      ndl_slot_of(world, object)});
    return true;
}

// The walk from block to block, along one axis.
typedef struct axis_walk {
    int32_t block, last_block, step;
    ndl_fixed other;       // The other coordinate, in blocks, where the path leaves `block`,
    ndl_fixed other_slope; // and how that changes with each step.
} axis_walk;

// Coordinates are from the grid's corner.
static axis_walk begin_walk(ndl_fixed from, ndl_fixed length, ndl_fixed other_from,
                            ndl_fixed other_length)
{
    axis_walk walk = {.block = from >> NDL_BLOCK_SHIFT,
                      .last_block = (from + length) >> NDL_BLOCK_SHIFT};
    walk.step = (walk.last_block > walk.block) - (walk.last_block < walk.block);
    ndl_fixed behind = (from & BLOCK_MASK) >> TO_BLOCK_FRACTION;
    ndl_fixed to_edge = walk.step > 0 ? NDL_UNIT - behind : walk.step < 0 ? behind : NDL_UNIT;
    walk.other_slope = walk.step ? ndl_div(other_length, ndl_abs(length)) : UNITS(256);
    walk.other = (other_from >> TO_BLOCK_FRACTION) + ndl_mul(to_edge, walk.other_slope);
    return walk;
}

static bool advance(axis_walk *walk, const axis_walk *across)
{
    if (ndl_to_units(walk->other) != across->block)
        return false;
    walk->other += walk->other_slope;
    walk->block += walk->step;
    return true;
}

// Through an exact corner neither axis can advance. The walk then stays where it is, and gathers
// that block's objects again and again.
static inline bool walk_blocks(ndl_world *world, const ndl_divline *path,
                               ndl_line_visitor *visit_line, ndl_object_visitor *visit_object,
                               void *context)
{
    ndl_fixed x = path->x - world->state.grid.x, y = path->y - world->state.grid.y;
    axis_walk east = begin_walk(x, path->dx, y, path->dy);
    axis_walk north = begin_walk(y, path->dy, x, path->dx);
    for (int blocks = 0; blocks < MOST_BLOCKS; blocks++) {
        if (!ndl_visit_block_lines(world, east.block, north.block, visit_line, context))
            return false;
        if (visit_object)
            ndl_visit_block_objects(world, east.block, north.block, visit_object, context);
        if (east.block == east.last_block && north.block == north.last_block)
            break;
        if (!advance(&east, &north))
            advance(&north, &east);
    }
    return true;
}

static void step_off_block_edge(ndl_fixed *start, ndl_fixed *length, ndl_fixed grid_origin)
{
    if (((*start - grid_origin) & BLOCK_MASK) == 0) {
        *start += NDL_UNIT;
        *length -= NDL_UNIT;
    }
}

// Vanilla: P_PathTraverse, P_TraverseIntercepts
void ndl_path_traverse(ndl_world *world, ndl_divline path, ndl_trace_scope scope,
                       ndl_intercept_visitor *visit, void *context)
{
    step_off_block_edge(&path.x, &path.dx, world->state.grid.x);
    step_off_block_edge(&path.y, &path.dy, world->state.grid.y);
    gathering g = {.path = path,
                   .is_short = ndl_abs(path.dx) <= SHORT_PATH && ndl_abs(path.dy) <= SHORT_PATH};
    ndl_begin_visit(world);
    world->intercepts.count = 0;
    walk_blocks(world, &g.path, gather_line, scope == NDL_TRACE_ALL ? gather_object : NULL, &g);
    for (uint32_t i = 0; i < world->intercepts.count; i++) {
        ndl_intercept met = world->intercepts.items[i];
        if (!visit(world, &path, &met, context))
            return;
    }
}

static bool is_in_grid(const ndl_world *world, ndl_fixed x, ndl_fixed y)
{
    return ndl_block_at(world, ndl_column_of(world, x), ndl_row_of(world, y)) != NDL_NONE;
}

// Heretic: P_SightPathTraverse
bool ndl_path_visit_lines(ndl_world *world, ndl_divline *path, ndl_line_visitor *visit,
                          void *context)
{
    step_off_block_edge(&path->x, &path->dx, world->state.grid.x);
    step_off_block_edge(&path->y, &path->dy, world->state.grid.y);
    ndl_begin_visit(world);
    return is_in_grid(world, path->x, path->y) &&
           is_in_grid(world, path->x + path->dx, path->y + path->dy) &&
           walk_blocks(world, path, visit, NULL, context);
}
