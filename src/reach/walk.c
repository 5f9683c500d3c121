#include "reach/walk.h"

#include <math.h>

void ndl_walker_prepare(ndl_walker *walker, ndl_arena *arena, ndl_arena *scratch)
{
    const ndl_survey *survey = walker->heights->survey;
    const ndl_map *map = survey->map;
    walker->areas = NDL_NEW(scratch, ndl_area_reach, survey->area_count);
    walker->queue = NDL_NEW(scratch, uint32_t, survey->area_count);
    walker->cells = NDL_NEW(arena, uint8_t, ndl_grid_size(walker->grid));
    walker->cell_stack = NDL_NEW(scratch, uint32_t, ndl_grid_size(walker->grid));
    walker->touched = NDL_NEW(scratch, bool, map->line_count);
    walker->passable = NDL_NEW(scratch, bool, (size_t)map->line_count + map->thing_count);
    for (uint32_t i = 0; walker->touched && !walker->grid->rows && i < map->line_count; i++)
        walker->touched[i] = true;
}

static void enqueue(ndl_walker *w, uint32_t area)
{
    if (w->areas[area].queued)
        return;
    w->areas[area].queued = true;
    w->queue[(w->head + w->waiting++) % w->heights->survey->area_count] = area;
}

// The highest that a player can stand in an area.
static int64_t ground(const ndl_walker *w, uint32_t area)
{
    const ndl_area *a = &w->heights->survey->areas[area];
    if (a->mixed || a->sector == NDL_NONE)
        return INT32_MAX;
    return w->heights->sectors[a->sector].floor.high;
}

static void enter(ndl_walker *w, uint32_t area, int64_t air)
{
    ndl_area_reach *state = &w->areas[area];
    if (state->reached && air <= state->air)
        return;
    state->air = NDL_MAX(air, ground(w, area));
    state->reached = state->exposed = w->has_spread = true;
    enqueue(w, area);
}

void ndl_walker_place(ndl_walker *walker, uint32_t area)
{
    if (area != NDL_NONE)
        enter(walker, area, INT32_MIN);
}

void ndl_walker_expose(ndl_walker *walker, uint32_t area)
{
    if (area == NDL_NONE || walker->areas[area].exposed)
        return;
    walker->areas[area].exposed = true;
    enqueue(walker, area);
}

// The way through a face, at its most open.
typedef struct passage {
    bool admits;  // A player.
    int64_t sill; // The floor beyond.
    int64_t top;  // The highest that a player's feet can be in it.
} passage;

static passage passage_of(const ndl_walker *w, uint32_t face)
{
    const ndl_map *map = w->heights->survey->map;
    uint32_t near = ndl_face_sector(map, face), far = ndl_face_sector(map, face ^ 1);
    if (near == NDL_NONE || far == NDL_NONE)
        return (passage){0};
    const ndl_sector_reach *a = &w->heights->sectors[near], *b = &w->heights->sectors[far];
    int64_t floor = NDL_MAX(a->floor.low, b->floor.low);
    int64_t ceiling = NDL_MIN(a->ceiling.high, b->ceiling.high);
    return (passage){.admits = ceiling - floor >= w->height &&
                               !ndl_flags_block(w->dialect, map->lines[face / 2].flags, true),
                     .sill = b->floor.low,
                     .top = ceiling - w->height};
}

void ndl_walker_review(ndl_walker *walker, uint32_t sector)
{
    const ndl_survey *survey = walker->heights->survey;
    const ndl_groups *faces = &survey->sector_faces;
    for (uint32_t i = faces->starts[sector]; i < faces->starts[sector + 1]; i++) {
        for (uint32_t side = 0; side < 2; side++) {
            uint32_t area = survey->face_areas[faces->items[i] ^ side];
            if (area == NDL_NONE)
                continue;
            if (survey->areas[area].mixed && walker->touched[faces->items[i] / 2] &&
                passage_of(walker, faces->items[i]).admits)
                ndl_walker_place(walker, area);
            if (walker->areas[area].exposed)
                enqueue(walker, area);
        }
        walker->heights->work++;
    }
}

bool ndl_face_opens(const ndl_map *map, const ndl_sector_reach *sectors, uint32_t face)
{
    uint32_t near = ndl_face_sector(map, face), far = ndl_face_sector(map, face ^ 1);
    if (near == NDL_NONE || far == NDL_NONE)
        return false;
    const ndl_sector_reach *a = &sectors[near], *b = &sectors[far];
    return NDL_MIN(a->ceiling.high, b->ceiling.high) > NDL_MAX(a->floor.low, b->floor.low);
}

// Goes through a touched face of a reached area, if it can. Returns whether that cleared the way.
static bool try_face(ndl_walker *w, uint32_t face)
{
    const uint32_t *areas = w->heights->survey->face_areas;
    passage way = passage_of(w, face);
    if (!way.admits)
        return false;
    int64_t standing = ground(w, areas[face]);
    if (!w->areas[areas[face ^ 1]].reached && way.sill > standing + w->step + w->leap)
        return false;
    enter(w, areas[face ^ 1], NDL_MIN(w->areas[areas[face]].air, way.top));
    bool was_passable = w->passable[face / 2];
    w->passable[face / 2] = true;
    return !was_passable;
}

void ndl_walker_touch(ndl_walker *walker, uint32_t line)
{
    const ndl_survey *survey = walker->heights->survey;
    walker->touched[line] = true;
    for (uint32_t face = 2 * line; face < 2 * line + 2; face++) {
        uint32_t area = survey->face_areas[face];
        if (area == NDL_NONE)
            continue;
        // A linedef that ends on a wall without splitting it is surveyed as part of the void.
        if (survey->areas[area].mixed && !walker->areas[area].reached &&
            passage_of(walker, face).admits)
            ndl_walker_place(walker, area);
        if (walker->areas[area].reached)
            try_face(walker, face);
    }
    walker->on_line(walker->context, line);
}

static void visit(ndl_walker *w, uint32_t area)
{
    const ndl_survey *survey = w->heights->survey;
    const ndl_groups *faces = &survey->area_faces;
    ndl_area_reach *here = &w->areas[area];
    here->air = NDL_MAX(here->air, ground(w, area));
    for (uint32_t i = faces->starts[area]; i < faces->starts[area + 1]; i++) {
        uint32_t face = faces->items[i], beyond = survey->face_areas[face ^ 1];
        if (!w->areas[beyond].exposed && ndl_face_opens(survey->map, w->heights->sectors, face))
            ndl_walker_expose(w, beyond);
        if (here->reached && w->touched[face / 2] && try_face(w, face)) {
            ndl_walker_review_cells(w, face / 2);
            w->on_line(w->context, face / 2);
        }
    }
    w->heights->work += faces->starts[area + 1] - faces->starts[area];
}

void ndl_walker_walk(ndl_walker *walker)
{
    const ndl_heights *m = walker->heights;
    for (ndl_walker_fill(walker); walker->waiting && m->work < m->most_work;
         ndl_walker_fill(walker)) {
        uint32_t area = walker->queue[walker->head];
        walker->head = (walker->head + 1) % m->survey->area_count;
        walker->waiting--;
        walker->areas[area].queued = false;
        visit(walker, area);
    }
}

// The area of a face if a player can be on it, or else NDL_NONE.
static uint32_t reached_area(const ndl_walker *w, uint32_t face)
{
    uint32_t area = w->heights->survey->face_areas[face];
    bool is_real = area != NDL_NONE && ndl_face_sector(w->heights->survey->map, face) != NDL_NONE;
    return is_real && w->areas[area].reached ? area : NDL_NONE;
}

static double distance_between(const ndl_map *map, const ndl_line *a, const ndl_line *b)
{
    double least = INFINITY;
    for (int end = 0; end < 2; end++)
        least = fmin(least, fmin(ndl_distance_to_line(map, a, map->vertices[b->vertex[end]]),
                                 ndl_distance_to_line(map, b, map->vertices[a->vertex[end]])));
    return least;
}

// How far a player flies while he falls by `drop`. Gravity is one unit a tic squared, and he moves
// once more before it starts. His body overhangs both ledges.
static double flight(const ndl_walker *w, int64_t drop)
{
    return 3 * w->grid->radius + w->speed * (1 + sqrt(2.0 * (double)drop / NDL_UNIT));
}

// The highest that he can run off from, if he has come down on a thing.
static int64_t footing(const ndl_walker *w, uint32_t area)
{
    return ground(w, area) + NDL_MAX(w->perch, w->areas[area].perch);
}

// Whether any edge that he can run off is high and near enough. Walls between are ignored, but
// `air` has already shown that some way leads here from a place that is high enough.
static bool has_take_off(ndl_walker *w, const ndl_line *ledge, int64_t least, int64_t air)
{
    const ndl_survey *survey = w->heights->survey;
    ndl_box around =
        ndl_box_widened(ndl_line_box(survey->map, ledge), (int32_t)flight(w, air - least) + 1);
    ndl_box_search search = ndl_search_boxes(&survey->lines, around);
    for (uint32_t line; (line = ndl_next_box(&search)) != NDL_NONE; w->heights->work++) {
        for (uint32_t face = 2 * line; face < 2 * line + 2; face++) {
            uint32_t area = reached_area(w, face);
            if (area == NDL_NONE || footing(w, area) < least || !passage_of(w, face).admits)
                continue;
            double distance = distance_between(survey->map, ledge, &survey->map->lines[line]);
            if (distance <= flight(w, NDL_MIN(footing(w, area), air) - least))
                return true;
        }
    }
    return false;
}

void ndl_walker_jump(ndl_walker *walker)
{
    ndl_heights *m = walker->heights;
    const ndl_map *map = m->survey->map;
    for (uint32_t face = 0; face < 2 * map->line_count && m->work < m->most_work; face++) {
        uint32_t area = reached_area(walker, face), beyond = m->survey->face_areas[face ^ 1];
        if (area == NDL_NONE || !walker->touched[face / 2] || walker->areas[beyond].reached)
            continue;
        passage way = passage_of(walker, face);
        int64_t least = way.sill - walker->step - walker->leap, air = walker->areas[area].air;
        if (way.admits && air >= least && has_take_off(walker, &map->lines[face / 2], least, air))
            enter(walker, beyond, NDL_MIN(air, way.top));
    }
    m->work += map->line_count;
}

bool ndl_walker_gets_high(ndl_walker *walker, ndl_box box, int32_t range, int64_t height)
{
    const ndl_survey *survey = walker->heights->survey;
    ndl_box_search search = ndl_search_boxes(&survey->lines, ndl_box_widened(box, range));
    for (uint32_t line; (line = ndl_next_box(&search)) != NDL_NONE; walker->heights->work++) {
        for (uint32_t face = 2 * line; face < 2 * line + 2; face++) {
            uint32_t area = reached_area(walker, face);
            if (area != NDL_NONE && walker->areas[area].air + walker->leap >= height)
                return true;
        }
    }
    return false;
}
