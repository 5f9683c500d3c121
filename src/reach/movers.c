// A sector's ranges of height only grow, and cover every order in which its movers could run. Its
// poses are where each mover takes it from the map's starting state.
#include "reach/movers.h"

#include <string.h>

#include "base/fixed.h"

enum {
    MOST_GROWTHS = 24, // Sectors that measure from each other could creep apart for ever.
    OPEN_DOOR = 2,
    HIGHEST_FLOOR_START = -500 * NDL_UNIT,
};

typedef struct ndl_sector_history {
    uint32_t moves[2]; // How many activations move each plane.
    uint32_t growths;
    uint32_t stamp; // Of the staircase that it was last a step of.
} ndl_sector_history;

// One application of a mover.
typedef struct move {
    ndl_heights *heights;
    const ndl_mover *mover;
    bool is_new;    // It is being activated, rather than repeated.
    uint32_t first; // The first sector that it has moved, or NDL_NONE.
} move;

static ndl_height_range *range_of(const ndl_heights *m, uint32_t sector, ndl_plane plane)
{
    return plane == NDL_FLOOR ? &m->sectors[sector].floor : &m->sectors[sector].ceiling;
}

static ndl_fixed start_of(const ndl_heights *m, uint32_t sector, ndl_plane plane)
{
    const ndl_pose *start = &m->sectors[sector].poses[0];
    return plane == NDL_FLOOR ? start->floor : start->ceiling;
}

// Where a plane can be sent, and where it is sent from the start.
typedef struct outcome {
    ndl_height_range range;
    ndl_fixed height;
} outcome;

static outcome state_of(const ndl_heights *m, uint32_t sector, ndl_plane plane)
{
    return (outcome){*range_of(m, sector, plane), start_of(m, sector, plane)};
}

static outcome extreme(outcome a, outcome b, bool highest)
{
    if (highest)
        return (outcome){{NDL_MAX(a.range.low, b.range.low), NDL_MAX(a.range.high, b.range.high)},
                         NDL_MAX(a.height, b.height)};
    return (outcome){{NDL_MIN(a.range.low, b.range.low), NDL_MIN(a.range.high, b.range.high)},
                     NDL_MIN(a.height, b.height)};
}

// `stacks` is whether it can start from elsewhere than the sector's first height.
static outcome among_neighbours(ndl_heights *m, uint32_t sector, const ndl_plane_goal *goal,
                                bool stacks)
{
    const ndl_groups *faces = &m->survey->sector_faces;
    bool is_next = goal->source == NDL_FROM_NEXT, up = goal->direction > 0;
    bool highest = is_next ? up : goal->source == NDL_FROM_HIGHEST;
    bool found = goal->counts_own || is_next;
    outcome own = state_of(m, sector, goal->of), best = own;
    ndl_fixed next = own.height;
    for (uint32_t i = faces->starts[sector]; i < faces->starts[sector + 1]; i++, m->work++) {
        uint32_t neighbour = ndl_face_neighbour(m->survey->map, faces->items[i]);
        if (neighbour == NDL_NONE)
            continue;
        outcome other = state_of(m, neighbour, goal->of);
        best = found ? extreme(best, other, highest) : other;
        found = true;
        stacks |= other.range.low != other.range.high;
        if (other.height != own.height && (other.height > own.height) == up &&
            (next == own.height || (other.height < next) == up))
            next = other.height;
    }
    if (goal->source == NDL_FROM_HIGHEST && !goal->counts_own) {
        // The original's search starts from a height of its own, which wins if nothing is higher.
        ndl_fixed least = goal->of == NDL_FLOOR ? HIGHEST_FLOOR_START : 0;
        best.range = (ndl_height_range){found ? best.range.low : INT32_MIN,
                                        found ? NDL_MAX(best.range.high, least)
                                              : NDL_MAX(own.range.high, least)};
    } else if (!found) {
        best.range.high = INT32_MAX;
    }
    return is_next ? (outcome){stacks ? best.range : (ndl_height_range){next, next}, next} : best;
}

static ndl_height_range unbounded(ndl_fixed from, int32_t direction)
{
    return (ndl_height_range){direction > 0 ? from : INT32_MIN, direction < 0 ? from : INT32_MAX};
}

static outcome aim(ndl_heights *m, uint32_t sector, ndl_plane plane, const ndl_plane_goal *goal,
                   bool stacks)
{
    ndl_fixed start = start_of(m, sector, plane);
    if (goal->source == NDL_FROM_ANYWHERE)
        return (outcome){unbounded(start, goal->direction), start};
    if (goal->source == NDL_FROM_OWN && goal->of == plane) {
        ndl_fixed height = ndl_add_units(start, goal->offset);
        return (outcome){stacks ? unbounded(start, goal->direction)
                                : (ndl_height_range){height, height},
                         height};
    }
    outcome base = goal->source == NDL_FROM_ZERO  ? (outcome){0}
                   : goal->source == NDL_FROM_OWN ? state_of(m, sector, goal->of)
                                                  : among_neighbours(m, sector, goal, stacks);
    return (outcome){
        {ndl_add_units(base.range.low, goal->offset), ndl_add_units(base.range.high, goal->offset)},
        ndl_add_units(base.height, goal->offset)};
}

static void grow(ndl_heights *m, uint32_t sector, ndl_plane plane, ndl_height_range more)
{
    ndl_height_range *range = range_of(m, sector, plane);
    if (more.low >= range->low && more.high <= range->high)
        return;
    bool creeps = ++m->history[sector].growths > MOST_GROWTHS;
    if (more.low < range->low)
        range->low = creeps ? INT32_MIN : more.low;
    if (more.high > range->high)
        range->high = creeps ? INT32_MAX : more.high;
    m->on_change(m->context, sector);
}

static void add_pose(ndl_sector_reach *sector, ndl_pose pose, bool passes)
{
    if (pose.ceiling < pose.floor && pose.floor == sector->poses[0].floor)
        pose.ceiling = pose.floor;
    pose.floor = NDL_MIN(pose.floor, pose.ceiling);
    for (uint32_t i = 0; i < sector->pose_count; i++) {
        if (sector->poses[i].floor == pose.floor && sector->poses[i].ceiling == pose.ceiling) {
            sector->passing_poses &= passes ? ~0U : ~(1U << i);
            return;
        }
    }
    if (sector->pose_count < NDL_MAX_POSES && pose.floor >= sector->floor.low &&
        pose.ceiling <= sector->ceiling.high) {
        sector->passing_poses |= (uint32_t)passes << sector->pose_count;
        sector->poses[sector->pose_count++] = pose;
    }
}

static void send(move *mv, uint32_t sector, const ndl_plane_goal *goals)
{
    ndl_heights *m = mv->heights;
    const ndl_mover *mover = mv->mover;
    ndl_fixed heights[2];
    m->work++;
    for (ndl_plane plane = NDL_FLOOR; plane <= NDL_CEILING; plane++) {
        heights[plane] = start_of(m, sector, plane);
        if (!goals[plane].source)
            continue;
        uint32_t moves = m->history[sector].moves[plane] += mv->is_new;
        outcome result = aim(m, sector, plane, &goals[plane], mover->meaning.repeats || moves > 1);
        grow(m, sector, plane, result.range);
        heights[plane] = result.height;
    }
    // A special that lacks its tag moves most of the map, which is a fault and not a state.
    if (!mv->is_new || (mover->sector == NDL_NONE && !mover->meaning.tag))
        return;
    add_pose(&m->sectors[sector], (ndl_pose){heights[NDL_FLOOR], heights[NDL_CEILING]},
             mover->meaning.motion != NDL_MOTION_ONCE);
    mv->first = mv->first == NDL_NONE ? sector : mv->first;
    ndl_merge_sets(m->groups, mv->first, sector);
}

static void send_floor_to(move *mv, uint32_t sector, ndl_fixed height)
{
    const ndl_plane_goal goals[2] = {{.source = NDL_FROM_ZERO, .offset = height / NDL_UNIT}};
    send(mv, sector, goals);
}

// The step beyond `step`, or NDL_NONE. One that is already in the staircase is passed over, but
// adds to the height all the same.
static uint32_t next_step(move *mv, uint32_t step, ndl_fixed *height)
{
    ndl_heights *m = mv->heights;
    const ndl_map *map = m->survey->map;
    const ndl_groups *faces = &m->survey->sector_faces;
    const ndl_line_meaning *meaning = &mv->mover->meaning;
    for (uint32_t i = faces->starts[step]; i < faces->starts[step + 1]; i++, m->work++) {
        uint32_t face = faces->items[i], next = ndl_face_neighbour(map, face);
        if (face % 2 != NDL_FRONT || next == NDL_NONE ||
            (!meaning->ignores_flats &&
             strcmp(map->sectors[next].floor_flat, map->sectors[step].floor_flat) != 0))
            continue;
        *height = ndl_add_units(*height, meaning->goals[NDL_FLOOR].offset);
        if (m->history[next].stamp != m->stamp)
            return next;
    }
    return NDL_NONE;
}

// Where flats can change, so can the steps: any that might be in the run may go to any height.
static void build_uncertain_stairs(ndl_heights *m, uint32_t first, int32_t direction)
{
    const ndl_map *map = m->survey->map;
    const ndl_groups *faces = &m->survey->sector_faces;
    uint32_t count = 0;
    bool is_uncertain = false;
    m->history[m->steps[count++] = first].stamp = ++m->stamp;
    for (uint32_t done = 0; done < count; done++) {
        uint32_t step = m->steps[done];
        for (uint32_t i = faces->starts[step]; i < faces->starts[step + 1]; i++, m->work++) {
            uint32_t face = faces->items[i], next = ndl_face_neighbour(map, face);
            if (face % 2 != NDL_FRONT || next == NDL_NONE || m->history[next].stamp == m->stamp)
                continue;
            bool may_match = m->changes_flat[first] || m->changes_flat[next];
            is_uncertain |= may_match;
            if (may_match || !strcmp(map->sectors[next].floor_flat, map->sectors[first].floor_flat))
                m->history[m->steps[count++] = next].stamp = m->stamp;
        }
    }
    ndl_height_range from = m->sectors[first].floor;
    for (uint32_t i = 0; i < count && is_uncertain; i++)
        grow(m, m->steps[i], NDL_FLOOR, unbounded(direction > 0 ? from.low : from.high, direction));
}

// Vanilla: EV_BuildStairs
static void build_stairs(move *mv, uint32_t first)
{
    ndl_heights *m = mv->heights;
    const ndl_plane_goal *goal = &mv->mover->meaning.goals[NDL_FLOOR];
    ndl_fixed height = ndl_add_units(start_of(m, first, NDL_FLOOR), goal->offset);
    m->stamp++;
    for (uint32_t step = first; step != NDL_NONE; step = next_step(mv, step, &height)) {
        m->history[step].stamp = m->stamp;
        send_floor_to(mv, step, height);
        if (mv->mover->meaning.repeats || m->history[first].moves[NDL_FLOOR] > 1)
            // Boom's generalized stairs turn about each time.
            grow(m, step, NDL_FLOOR, unbounded(height, 0));
    }
    if (!mv->mover->meaning.ignores_flats)
        build_uncertain_stairs(m, first, goal->direction);
}

// Vanilla: EV_DoDonut
static void make_donut(move *mv, uint32_t pillar)
{
    ndl_heights *m = mv->heights;
    ndl_donut donut = ndl_find_donut(m->survey, pillar);
    if (donut.model == NDL_NONE)
        return;
    const uint32_t parts[] = {pillar, donut.ring};
    for (size_t i = 0; i < NDL_COUNT(parts); i++) {
        send_floor_to(mv, parts[i], start_of(m, donut.model, NDL_FLOOR));
        grow(m, parts[i], NDL_FLOOR, m->sectors[donut.model].floor);
    }
}

static void move_sector(move *mv, uint32_t sector)
{
    static const ndl_plane_goal up_again[2] = {{.source = NDL_FROM_HIGHEST, .counts_own = true}};
    ndl_heights *m = mv->heights;
    const ndl_line_meaning *meaning = &mv->mover->meaning;
    if (meaning->role == NDL_ROLE_DONUT)
        make_donut(mv, sector);
    else if (meaning->role == NDL_ROLE_STAIRS && meaning->goals[NDL_FLOOR].offset)
        build_stairs(mv, sector);
    else
        send(mv, sector, meaning->goals);
    if (meaning->role == NDL_ROLE_LIFT && meaning->motion == NDL_MOTION_PERPETUAL)
        send(mv, sector, up_again);
    if (meaning->role == NDL_ROLE_DOOR && meaning->motion == NDL_MOTION_RETURN)
        grow(m, sector, NDL_CEILING,
             (ndl_height_range){m->sectors[sector].floor.low, start_of(m, sector, NDL_CEILING)});
}

static void apply(ndl_heights *m, const ndl_mover *mover, bool is_new)
{
    move mv = {.heights = m, .mover = mover, .is_new = is_new, .first = NDL_NONE};
    if (mover->sector != NDL_NONE) {
        move_sector(&mv, mover->sector);
        return;
    }
    ndl_keyed_run tagged = ndl_keyed_find(m->survey->sector_tags, ndl_tag_key(mover->meaning.tag));
    for (uint32_t i = 0; i < tagged.count && m->work < m->most_work; i++)
        move_sector(&mv, tagged.at[i].index);
}

void ndl_mover_activate(ndl_heights *heights, ndl_mover *mover)
{
    if (++mover->activations <= 2) // Two stand for any number.
        apply(heights, mover, true);
}

void ndl_mover_repeat(ndl_heights *heights, const ndl_mover *mover)
{
    apply(heights, mover, false);
}

void ndl_sector_set_free(ndl_heights *heights, uint32_t sector)
{
    ndl_sector_reach *s = &heights->sectors[sector];
    if (s->pose_count == 1 && s->poses[0].floor == s->poses[0].ceiling) {
        ndl_mover door = {ndl_line_meaning_of(NDL_DIALECT_DOOM, OPEN_DOOR, 0, NULL), sector, 0};
        ndl_mover_activate(heights, &door);
    }
    s->floor = s->ceiling = unbounded(0, 0);
}

ndl_heights ndl_heights_create(ndl_arena *arena, const ndl_survey *survey,
                               ndl_sector_reach *sectors)
{
    enum { LEAST_WORK = 4000000, WORK_PER_LINE = 250 };
    const ndl_map *map = survey->map;
    ndl_heights m = {.survey = survey,
                     .sectors = sectors,
                     .most_work = LEAST_WORK + (uint64_t)map->line_count * WORK_PER_LINE};
    m.history = NDL_NEW(arena, ndl_sector_history, map->sector_count);
    m.changes_flat = NDL_NEW(arena, bool, map->sector_count);
    m.steps = NDL_NEW(arena, uint32_t, map->sector_count);
    m.groups = NDL_NEW(arena, uint32_t, map->sector_count);
    for (uint32_t i = 0; m.groups && i < map->sector_count; i++) {
        ndl_fixed floor = map->sectors[i].floor, ceiling = map->sectors[i].ceiling;
        sectors[i] = (ndl_sector_reach){.floor = {floor, floor},
                                        .ceiling = {ceiling, ceiling},
                                        .pose_count = 1,
                                        .poses = {{floor, ceiling}}};
        m.groups[i] = i;
    }
    return m;
}

void ndl_heights_finish(ndl_heights *heights)
{
    for (uint32_t i = 0; i < heights->survey->map->sector_count; i++)
        heights->sectors[i].group = ndl_set_of(heights->groups, i);
}
