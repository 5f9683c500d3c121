// Lines of sight, through REJECT and the tree.
#include "sim/core/objects.h"
#include "sim/core/overruns.h"
#include "sim/physics/movement.h"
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
    bool marks_lines, is_closed;
    uint32_t blockers[2]; // As in ndl_sight_hint.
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

// For one whose ends the line of sight parts. Meeting it twice does no harm, so none is skipped for
// having been seen.
static bool passes_line(const ndl_world *world, sightline *sight, const ndl_sight_line *line)
{
    if (!divides(sight, &line->ray, &sight->ray) ||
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

// Keeps the segs that narrow the window, so that the last of each kind are those that closed it.
static bool passes_seg(const ndl_world *world, sightline *sight, uint32_t seg)
{
    ndl_window before = sight->window;
    bool passes = passes_line(world, sight, &world->level->sight_lines[seg]);
    if (!passes && sight->window.top > sight->window.bottom)
        sight->blockers[1] = 0;
    if (sight->window.bottom != before.bottom ||
        (!passes && sight->window.top > sight->window.bottom))
        sight->blockers[0] = seg + 1;
    if (sight->window.top != before.top)
        sight->blockers[1] = seg + 1;
    return passes;
}

// For the usual line of sight, which slants: the first seg from `line` on whose ends it parts.
static const ndl_sight_line *skip_unparted(const ndl_divline *ray, const ndl_sight_line *line,
                                           const ndl_sight_line *end)
{
    int32_t run = ndl_to_units(ray->dx), rise = ndl_to_units(ray->dy);
    for (; line < end; line++) {
        ndl_fixed east = line->ray.x - ray->x, north = line->ray.y - ray->y;
        int64_t first = (int64_t)(run * ndl_to_units(north)) - (int64_t)(rise * ndl_to_units(east));
        int64_t second = (int64_t)(run * ndl_to_units(north + line->ray.dy)) -
                         (int64_t)(rise * ndl_to_units(east + line->ray.dx));
        if ((first ^ second) < 0 || !first != !second)
            break;
    }
    return line;
}

// Vanilla: P_CrossSubsector
static bool passes_subsector(const ndl_world *world, sightline *sight, uint32_t number)
{
    const ndl_subsector *subsector = &world->level->tree->subsectors[number];
    const ndl_sight_line *lines = world->level->sight_lines,
                         *end = lines + subsector->first_seg + subsector->seg_count;
    bool may_skip = sight->ray.dx && sight->ray.dy && !sight->marks_lines;
    for (const ndl_sight_line *line = lines + subsector->first_seg; line < end; line++) {
        if (may_skip && (line = skip_unparted(&sight->ray, line, end)) == end)
            break;
        uint32_t seg = (uint32_t)(line - lines);
        if (sight->marks_lines && world->level->tree->segs[seg].line != NDL_NONE)
            world->line_visits.items[world->level->tree->segs[seg].line] = world->visit;
        if ((may_skip || divides(sight, &sight->ray, &line->ray)) && !passes_seg(world, sight, seg))
            return false;
    }
    return true;
}

// Vanilla: P_CrossBSPNode
static bool passes_tree(const ndl_world *world, sightline *sight)
{
    const ndl_tree *tree = world->level->tree;
    uint32_t *far_sides = world->pending.items, waiting = 0;
    far_sides[waiting++] = ndl_tree_root(tree);
    while (waiting) {
        uint32_t at = far_sides[--waiting];
        while (!(at & NDL_LEAF)) {
            const ndl_cell_node *node = &world->level->locator.nodes[at];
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

// Whether the walk through the tree would come to a seg, if nothing stopped it first. It goes to a
// node's other side unless the subject is on the viewer's. `crossings` has at least the bits of the
// nodes where that matters, and loses others.
static bool is_on_the_way(const ndl_level *level, const sightline *sight,
                          const ndl_sight_line *line, uint32_t *crossings)
{
    const uint32_t last_bit = 1U << 31;
    for (uint32_t at = line->parent, bit = 1; *crossings >= bit;
         at = level->node_parents[at / 2], bit = bit < last_bit ? 2 * bit : bit) {
        if (at == NDL_NONE) {
            *crossings &= bit < last_bit ? bit - 1 : UINT32_MAX;
            break;
        }
        if (!(*crossings & bit))
            continue;
        const ndl_cell_node *node = &level->locator.nodes[at / 2];
        ndl_divline partition = {node->x, node->y, node->dx, node->dy};
        int other = !(at % 2);
        if ((coarse_side(sight, &partition, sight->ray.x, sight->ray.y) == NDL_BACK) != other)
            *crossings &= ~bit | last_bit;
        else if (coarse_side(sight, &partition, sight->end.x, sight->end.y) == other)
            return false;
    }
    return true;
}

// What hid one thing from another a moment ago usually still does. The window only ever narrows, in
// whatever order segs are met, so if some that the walk would meet close it, the answer is the
// walk's.
static bool is_still_hidden(const ndl_world *world, sightline *sight, ndl_sight_hint *hint)
{
    if (hint->viewer.x != sight->ray.x || hint->viewer.y != sight->ray.y)
        *hint = (ndl_sight_hint){
            {hint->segs[0], hint->segs[1]}, {sight->ray.x, sight->ray.y}, {UINT32_MAX, UINT32_MAX}};
    const ndl_window whole = sight->window;
    for (size_t i = 0; i < NDL_COUNT(hint->segs); i++) {
        const ndl_sight_line *line =
            hint->segs[i] ? &world->level->sight_lines[hint->segs[i] - 1] : NULL;
        if (line && divides(sight, &sight->ray, &line->ray) &&
            is_on_the_way(world->level, sight, line, &hint->crossings[i]) &&
            !passes_line(world, sight, line))
            return true;
    }
    sight->window = whole;
    return false;
}

static void remember(ndl_world *world, size_t place, const sightline *sight, bool sees)
{
    if (!world->sight_hints.count) {
        if (sees ||
            !NDL_RESERVE(world->sight_hints.items, world->sight_hints.capacity, NDL_SIGHT_HINTS))
            return;
        memset(world->sight_hints.items, 0,
               (world->sight_hints.count = NDL_SIGHT_HINTS) * sizeof(ndl_sight_hint));
    }
    world->sight_hints.items[place] =
        (ndl_sight_hint){{sees ? 0 : sight->blockers[0], sees ? 0 : sight->blockers[1]},
                         {sight->ray.x, sight->ray.y},
                         {UINT32_MAX, UINT32_MAX}};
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

// The window only ever narrows, so the linedefs need no sorting. Within a position test the walk
// goes on after it has closed, because that test skips the linedefs which this one has met.
// Heretic: P_SightBlockLinesIterator, PTR_SightTraverse
static bool look_past(ndl_world *world, uint32_t number, void *context)
{
    sightline *sight = context;
    const ndl_level_line *line = &world->level->lines[number];
    const ndl_divline *ray = &sight->ray;
    if (ndl_is_left_of(ray, line->ray.x, line->ray.y) ==
            ndl_is_left_of(ray, line->end.x, line->end.y) ||
        ndl_is_left_of(&line->ray, ray->x, ray->y) ==
            ndl_is_left_of(&line->ray, ray->x + ray->dx, ray->y + ray->dy))
        return true;
    if (line->back == NDL_NONE)
        return false;
    const ndl_sector_state *a = &world->sectors.items[line->front],
                           *b = &world->sectors.items[line->back];
    sight->is_closed |= NDL_MAX(a->floor, b->floor) >= NDL_MIN(a->ceiling, b->ceiling) ||
                        !ndl_narrow_window(&sight->window, a, b, sight->eye,
                                           ndl_crossing_fraction(ray, &line->ray));
    return !sight->is_closed || sight->marks_lines;
}

// Vanilla: P_CheckSight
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
    if (world->quirks.blockmap_sight)
        return ndl_path_visit_lines(world, &sight.ray, look_past, &sight) && !sight.is_closed;
    size_t place =
        (ndl_slot_of(world, viewer) + 601 * ndl_slot_of(world, subject)) % NDL_SIGHT_HINTS;
    if (world->sight_hints.count && !sight.marks_lines &&
        is_still_hidden(world, &sight, &world->sight_hints.items[place]))
        return false;
    bool sees = passes_tree(world, &sight);
    remember(world, place, &sight, sees);
    return sees;
}
