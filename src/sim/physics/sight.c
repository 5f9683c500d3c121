// Lines of sight, through REJECT and the tree.
#include "sim/core/overruns.h"
#include "sim/physics/senses.h"

enum { ON_THE_LINE = 2 }; // Besides NDL_FRONT and NDL_BACK.

typedef struct sightline {
    ndl_divline ray;
    ndl_vertex end;
    ndl_fixed eye;
    ndl_window window;
} sightline;

// To whole units. For a level line, the original compares the point's x with the line's y.
static inline int coarse_side(const ndl_divline *line, ndl_fixed x, ndl_fixed y)
{
    if (!line->dx)
        return x == line->x ? ON_THE_LINE : x < line->x ? line->dy > 0 : line->dy < 0;
    if (!line->dy)
        return x == line->y ? ON_THE_LINE : y <= line->y ? line->dx < 0 : line->dx > 0;
    int32_t across = ndl_to_units(line->dy) * ndl_to_units(x - line->x);
    int32_t along = ndl_to_units(line->dx) * ndl_to_units(y - line->y);
    return along == across ? ON_THE_LINE : along > across;
}

static inline bool divides(const ndl_divline *divider, const ndl_divline *ray)
{
    return coarse_side(divider, ray->x, ray->y) !=
           coarse_side(divider, ray->x + ray->dx, ray->y + ray->dy);
}

// Meeting a linedef twice does no harm, so none is marked as seen.
static bool passes_line(const ndl_world *world, sightline *sight, const ndl_sight_line *line)
{
    if (!divides(&sight->ray, &line->ray) || !divides(&line->ray, &sight->ray))
        return true;
    if (line->back == NDL_NONE)
        return false;
    const ndl_sector_state *a = &world->sectors.items[line->front];
    const ndl_sector_state *b = &world->sectors.items[line->back];
    if (a->floor == b->floor && a->ceiling == b->ceiling)
        return true;
    return NDL_MAX(a->floor, b->floor) < NDL_MIN(a->ceiling, b->ceiling) &&
           ndl_narrow_window(&sight->window, a, b, sight->eye,
                             ndl_crossing_fraction(&sight->ray, &line->ray));
}

static bool passes_subsector(const ndl_world *world, sightline *sight, uint32_t number)
{
    const ndl_subsector *subsector = &world->level->tree->subsectors[number];
    const ndl_sight_line *lines = world->level->sight_lines + subsector->first_seg;
    for (uint32_t i = 0; i < subsector->seg_count; i++) {
        if (!passes_line(world, sight, &lines[i]))
            return false;
    }
    return true;
}

static bool passes_tree(const ndl_world *world, sightline *sight)
{
    const ndl_tree *tree = world->level->tree;
    uint32_t *far_sides = world->pending.items, waiting = 0;
    far_sides[waiting++] = ndl_tree_root(tree);
    while (waiting) {
        uint32_t at = far_sides[--waiting];
        while (!(at & NDL_LEAF)) {
            const ndl_node *node = &tree->nodes[at];
            ndl_divline partition = {node->x, node->y, node->dx, node->dy};
            int near = coarse_side(&partition, sight->ray.x, sight->ray.y) == NDL_BACK;
            far_sides[waiting] = node->child[!near];
            waiting += near != coarse_side(&partition, sight->end.x, sight->end.y);
            at = node->child[near];
        }
        if (!passes_subsector(world, sight, at & ~NDL_LEAF))
            return false;
    }
    return true;
}

static bool is_rejected(ndl_world *world, uint32_t from, uint32_t to)
{
    ndl_bytes reject = world->level->reject;
    uint64_t bit = (uint64_t)from * world->sectors.count + to;
    uint8_t byte = bit / 8 < reject.size
                       ? reject.data[bit / 8]
                       : ndl_overrun_reject(world, (size_t)(bit / 8 - reject.size));
    return byte >> bit % 8 & 1;
}

bool ndl_check_sight(ndl_world *world, const ndl_object *viewer, const ndl_object *subject)
{
    if (is_rejected(world, viewer->sector, subject->sector))
        return false;
    ndl_fixed eye = viewer->z + viewer->height - (viewer->height >> 2);
    sightline sight = {
        .ray = {viewer->x, viewer->y, subject->x - viewer->x, subject->y - viewer->y},
        .end = {subject->x, subject->y},
        .eye = eye,
        .window = {.bottom = subject->z - eye, .top = subject->z + subject->height - eye},
    };
    return passes_tree(world, &sight);
}
