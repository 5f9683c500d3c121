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
static uint32_t bars_for(const ndl_world *world, const ndl_object *object)
{
    if (object->flags & (NDL_FLAG_MISSILE | NDL_FLAG_BOUNCES))
        return 0;
    if (object->player != NDL_NONE)
        return NDL_LINE_BLOCKING | NDL_BOOM_BLOCKS_PLAYERS;
    if (object->flags & NDL_FLAG_FRIEND || ndl_has(world, object, NDL_RAVEN_INANIMATE))
        return NDL_LINE_BLOCKING;
    return NDL_LINE_BLOCKING | NDL_LINE_BLOCKS_MONSTERS |
           (object->flags & NDL_FLAG_FLOATS ? 0 : NDL_BOOM_BLOCKS_LAND_MONSTERS);
}

static void note_special(ndl_world *world, uint32_t number)
{
    ndl_move_probe *probe = &world->probe;
    if (world->line_specials.items[number] && probe->special_line_count < NDL_TOUCHED_LINE_LIMIT) {
        probe->special_lines[probe->special_line_count++] = number;
        if (ndl_is_past(probe->special_line_count, world->limits.spechits))
            ndl_overrun_spechit(world, number);
    }
}

// Vanilla: PIT_CheckLine
static bool meet_line(ndl_world *world, uint32_t number)
{
    ndl_move_probe *probe = &world->probe;
    const ndl_level_line *line = &world->level->lines[number];
    if (line->back == NDL_NONE) {
        if (world->quirks.missiles_hit_lines && probe->object->flags & NDL_FLAG_MISSILE)
            note_special(world, number);
        probe->blocking_line = line;
        return backs_out_of_wall(probe, line);
    }
    if (line->flags & bars_for(world, probe->object))
        return probe->may_unstick && ndl_probe_is_stuck_in(probe, line);

    ndl_line_opening opening = ndl_measure_opening(world, line);
    if (opening.top < probe->ceiling) {
        probe->ceiling = opening.top;
        probe->ceiling_line = probe->blocking_line = line;
    }
    if (opening.bottom > probe->floor) {
        probe->floor = opening.bottom;
        probe->floor_line = probe->blocking_line = line;
    }
    probe->lowest_floor = NDL_MIN(probe->lowest_floor, opening.lower_floor);
    note_special(world, number);
    return true;
}

typedef struct line_search {
    ndl_block_range range;
    uint64_t key;
    uint32_t straddled_count;
} line_search;

// Lines that are far away are not marked as seen. That matters once an overrun has changed the box,
// since they might now be in it, so this marks all up to the present one.
static void catch_up(ndl_world *world, line_search *search, const uint32_t *present)
{
    search->key = UINT64_MAX;
    for (int32_t column = search->range.left; column <= search->range.right; column++) {
        for (int32_t row = search->range.bottom; row <= search->range.top; row++) {
            uint32_t block = ndl_block_at(world, column, row);
            for (const uint32_t *at = block == NDL_NONE ? NULL : ndl_lines_in_block(world, block);
                 at && *at != NDL_NONE; at++) {
                world->line_visits.items[*at] = world->visit;
                if (at == present)
                    return;
            }
        }
    }
}

// The busiest loop of play.
static bool pass_lines(ndl_world *world, uint32_t block, line_search *search)
{
    ndl_move_probe *probe = &world->probe;
    const ndl_level *level = world->level;
    const uint32_t *words = level->blockmap->words;
    for (const uint64_t *key = level->line_keys + (ndl_lines_in_block(world, block) - words);;
         key++) {
        while (!ndl_keys_may_overlap(search->key, *key))
            key++;
        uint32_t number = words[key - level->line_keys];
        if (number == NDL_NONE)
            return true;
        bool is_new = world->line_visits.items[number] != world->visit;
        world->line_visits.items[number] = world->visit;
        if (!is_new || !ndl_box_straddles(&probe->box, &level->lines[number]))
            continue;
        if (search->straddled_count < NDL_STRADDLED_LINE_LIMIT)
            probe->straddled[search->straddled_count] = number;
        search->straddled_count++;
        if (!meet_line(world, number))
            return false;
        if (ndl_is_past(probe->special_line_count, world->limits.spechits) &&
            search->key != UINT64_MAX)
            catch_up(world, search, &words[key - level->line_keys]);
    }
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
    // The marks of a test within another are read by that one, so they have to be complete.
    line_search search = {ndl_blocks_under(world, probe->box, 0),
                          was_among_objects ? UINT64_MAX : ndl_key_of_search(&probe->box), 0};
    for (int32_t column = search.range.left; column <= search.range.right && is_clear; column++) {
        for (int32_t row = search.range.bottom; row <= search.range.top && is_clear; row++) {
            uint32_t block = ndl_block_at(world, column, row);
            is_clear = block == NDL_NONE || pass_lines(world, block, &search);
        }
    }
    bool is_whole =
        is_clear && !may_miss_lines && search.straddled_count <= NDL_STRADDLED_LINE_LIMIT;
    probe->straddling_box = probe->box;
    probe->straddled_count = is_whole ? search.straddled_count : NDL_NONE;
    return is_clear;
}
