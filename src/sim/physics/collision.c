// What an object meets at a new position.
#include "defs/boom/specials.h"
#include "sim/core/objects.h"
#include "sim/core/overruns.h"
#include "sim/physics/grid.h"
#include "sim/physics/movement.h"

void ndl_begin_probe(ndl_world *world, ndl_object *object, ndl_fixed x, ndl_fixed y)
{
    ndl_move_probe *probe = &world->probe;
    probe->object = object;
    probe->x = x;
    probe->y = y;
    probe->box = ndl_box_around(x, y, object->radius);
    probe->subsector = ndl_level_subsector_at(world->level, x, y);
    const ndl_sector_state *sector =
        &world->sectors.items[world->level->tree->subsectors[probe->subsector].sector];
    probe->floor = probe->lowest_floor = sector->floor;
    probe->ceiling = sector->ceiling;
    probe->ceiling_line = NULL;
    probe->special_line_count = 0;
}

static bool pass_object(ndl_world *world, ndl_object *other, void *context)
{
    (void)context;
    const uint32_t tangible =
        NDL_FLAG_SOLID | NDL_FLAG_SPECIAL | NDL_FLAG_SHOOTABLE | NDL_FLAG_TOUCHY;
    return !ndl_probe_overlaps(&world->probe, other) || !(other->flags & tangible) ||
           ndl_meet_object(world, other);
}

// MBF: untouched
bool ndl_probe_is_stuck_in(const ndl_move_probe *probe, const ndl_level_line *line)
{
    ndl_box box = ndl_box_around(probe->object->x, probe->object->y, probe->object->radius);
    return ndl_box_straddles(&box, line);
}

// A stuck player gets out of a wall only towards its front.
static bool backs_out_of_wall(const ndl_move_probe *probe, const ndl_level_line *wall)
{
    return probe->may_unstick && ndl_probe_is_stuck_in(probe, wall) &&
           ndl_mul(probe->x - probe->object->x, wall->ray.dy) >
               ndl_mul(probe->y - probe->object->y, wall->ray.dx);
}

// The flags of a linedef that keep this object out.
static uint32_t bars_for(const ndl_object *object)
{
    if (object->flags & (NDL_FLAG_MISSILE | NDL_FLAG_BOUNCES))
        return 0;
    if (object->player != NDL_NONE)
        return NDL_LINE_BLOCKING | NDL_BOOM_BLOCKS_PLAYERS;
    if (object->flags & NDL_FLAG_FRIEND)
        return NDL_LINE_BLOCKING;
    return NDL_LINE_BLOCKING | NDL_LINE_BLOCKS_MONSTERS |
           (object->flags & NDL_FLAG_FLOATS ? 0 : NDL_BOOM_BLOCKS_LAND_MONSTERS);
}

// Vanilla: PIT_CheckLine
static bool meet_line(ndl_world *world, uint32_t number)
{
    ndl_move_probe *probe = &world->probe;
    const ndl_level_line *line = &world->level->lines[number];
    if (line->back == NDL_NONE) {
        probe->blocking_line = line;
        return backs_out_of_wall(probe, line);
    }
    if (line->flags & bars_for(probe->object))
        return probe->may_unstick && ndl_probe_is_stuck_in(probe, line);

    ndl_opening opening = ndl_measure_opening(world, line);
    if (opening.top < probe->ceiling) {
        probe->ceiling = opening.top;
        probe->ceiling_line = probe->blocking_line = line;
    }
    if (opening.bottom > probe->floor) {
        probe->floor = opening.bottom;
        probe->floor_line = probe->blocking_line = line;
    }
    probe->lowest_floor = NDL_MIN(probe->lowest_floor, opening.lower_floor);
    if (world->line_specials.items[number] && probe->special_line_count < NDL_TOUCHED_LINE_LIMIT) {
        probe->special_lines[probe->special_line_count++] = number;
        if (ndl_is_past(probe->special_line_count, world->limits.spechits))
            ndl_overrun_spechit(world, number);
    }
    return true;
}

static bool pass_line(ndl_world *world, uint32_t number, void *context)
{
    uint32_t *straddled_count = context;
    if (!ndl_box_straddles(&world->probe.box, &world->level->lines[number]))
        return true;
    if (*straddled_count < NDL_STRADDLED_LINE_LIMIT)
        world->probe.straddled[*straddled_count] = number;
    ++*straddled_count;
    return meet_line(world, number);
}

// Vanilla: P_CheckPosition
bool ndl_check_position(ndl_world *world, ndl_object *object, ndl_fixed x, ndl_fixed y)
{
    ndl_move_probe *probe = &world->probe;
    ndl_begin_probe(world, object, x, y);
    probe->floor_line = probe->blocking_line = NULL;
    probe->may_unstick = world->quirks.unsticks_players && ndl_is_real_body(world, object);
    ndl_begin_visit(world);
    if (object->flags & NDL_FLAG_NO_CLIP)
        return true;

    uint32_t visit = world->visit;
    bool was_among_objects = probe->is_among_objects;
    probe->is_among_objects = world->quirks.sight_hides_lines;
    bool is_clear = ndl_visit_objects(
        world, ndl_blocks_under(world, probe->box, NDL_ASSUMED_RADIUS), pass_object, NULL);
    probe->is_among_objects = was_among_objects;
    if (!is_clear)
        return false;

    bool may_miss_lines = world->visit != visit && world->quirks.sight_hides_lines;
    if (world->visit != visit && !may_miss_lines)
        ndl_begin_visit(world);
    uint32_t count = 0;
    is_clear = ndl_visit_lines(world, ndl_blocks_under(world, probe->box, 0), pass_line, &count);
    probe->straddling_box = probe->box;
    probe->straddled_count =
        is_clear && !may_miss_lines && count <= NDL_STRADDLED_LINE_LIMIT ? count : NDL_NONE;
    return is_clear;
}
