// Lines of sight, through REJECT and the tree.
#include "sim/core/objects.h"
#include "sim/core/overruns.h"
#include "sim/physics/senses.h"

enum { ON_THE_LINE = 2 }; // Besides NDL_FRONT and NDL_BACK.

typedef struct sightline {
    ndl_divline ray;
    ndl_vertex end;
    ndl_fixed eye;
    ndl_window window;
    ndl_box box;
    bool is_boxed; // Linedefs outside `box` are skipped, which hides some false hits.
    bool is_true;  // See coarse_side.
    bool marks_lines;
} sightline;

// To whole units. Asked whether a point is on a level line, all before MBF21 compare the point's x
// with the line's y, and demos rest on that.
// Vanilla: P_DivlineSide
static inline int coarse_side(const sightline *sight, const ndl_divline *line, ndl_fixed x,
                              ndl_fixed y)
{
    if (line->dx && line->dy) {
        int32_t across = ndl_to_units(line->dy) * ndl_to_units(x - line->x);
        int32_t along = ndl_to_units(line->dx) * ndl_to_units(y - line->y);
        return along == across ? ON_THE_LINE : along > across;
    }
    bool is_on = line->dx ? (sight->is_true ? y : x) == line->y : x == line->x;
    return is_on ? ON_THE_LINE : ndl_side_of_axis(line->x, line->y, line->dx, line->dy, x, y);
}

static inline bool divides(const sightline *sight, const ndl_divline *divider,
                           const ndl_divline *ray)
{
    return coarse_side(sight, divider, ray->x, ray->y) !=
           coarse_side(sight, divider, ray->x + ray->dx, ray->y + ray->dy);
}

static bool is_outside(const ndl_box *box, const ndl_divline *line)
{
    ndl_fixed x = line->x + line->dx, y = line->y + line->dy;
    return NDL_MIN(line->x, x) > box->right || NDL_MAX(line->x, x) < box->left ||
           NDL_MIN(line->y, y) > box->top || NDL_MAX(line->y, y) < box->bottom;
}

// Meeting a linedef twice does no harm, so none is skipped for having been seen.
static bool passes_line(const ndl_world *world, sightline *sight, const ndl_sight_line *line)
{
    if (!divides(sight, &sight->ray, &line->ray) || !divides(sight, &line->ray, &sight->ray) ||
        (sight->is_boxed && is_outside(&sight->box, &line->ray)))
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
        uint32_t line =
            sight->marks_lines ? world->level->tree->segs[subsector->first_seg + i].line : NDL_NONE;
        if (line != NDL_NONE)
            world->line_visits.items[line] = world->visit;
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
            int near = coarse_side(sight, &partition, sight->ray.x, sight->ray.y) == NDL_BACK;
            far_sides[waiting] = node->child[!near];
            waiting += near != coarse_side(sight, &partition, sight->end.x, sight->end.y);
            at = node->child[near];
        }
        if (!passes_subsector(world, sight, at & ~NDL_LEAF))
            return false;
    }
    return true;
}

// Whether a false floor or ceiling of `near`'s sector lies between the two. For the ceiling, Boom
// gives `far` the height of `near`.
static bool is_behind_water(const ndl_world *world, const ndl_object *near, const ndl_object *far)
{
    uint32_t control = world->level->sectors[near->sector].water;
    if (control == NDL_NONE)
        return false;
    const ndl_sector_state *water = &world->sectors.items[control];
    return (near->z + near->height <= water->floor && far->z >= water->floor) ||
           (near->z >= water->ceiling && far->z + near->height <= water->ceiling);
}

bool ndl_check_sight(ndl_world *world, const ndl_object *viewer, const ndl_object *subject)
{
    if (ndl_is_rejected(world, viewer, subject))
        return false;
    if (world->quirks.boom_sight &&
        (is_behind_water(world, viewer, subject) || is_behind_water(world, subject, viewer)))
        return false;
    if (world->quirks.same_subsector_sees &&
        ndl_extra_of(world, viewer)->subsector == ndl_extra_of(world, subject)->subsector)
        return true;
    if (world->probe.is_among_objects)
        ndl_begin_visit(world);
    ndl_fixed eye = viewer->z + viewer->height - (viewer->height >> 2);
    sightline sight = {
        .ray = {viewer->x, viewer->y, subject->x - viewer->x, subject->y - viewer->y},
        .end = {subject->x, subject->y},
        .eye = eye,
        .box = {NDL_MIN(viewer->x, subject->x), NDL_MIN(viewer->y, subject->y),
                NDL_MAX(viewer->x, subject->x), NDL_MAX(viewer->y, subject->y)},
        .is_boxed = world->quirks.boom_sight,
        .is_true = world->quirks.true_level_sight,
        .marks_lines = world->probe.is_among_objects,
        .window = {.bottom = subject->z - eye, .top = subject->z + subject->height - eye},
    };
    return passes_tree(world, &sight);
}
