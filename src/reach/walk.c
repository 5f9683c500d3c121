#include "reach/walk.h"

#include <math.h>

#define UNITS(count) ((int64_t)(count)*NDL_UNIT)

static void enqueue(ndl_walker *w, uint32_t area)
{
    if (w->areas[area].queued)
        return;
    w->areas[area].queued = true;
    w->queue[(w->head + w->waiting++) % w->machinery->survey->area_count] = area;
}

// The highest that a player can stand in an area.
static int64_t ground(const ndl_walker *w, uint32_t area)
{
    const ndl_area *a = &w->machinery->survey->areas[area];
    if (a->mixed || a->sector == NDL_NONE)
        return INT32_MAX;
    return w->machinery->sectors[a->sector].floor.high;
}

static void enter(ndl_walker *w, uint32_t area, int64_t air)
{
    ndl_area_reach *state = &w->areas[area];
    if (state->reached && air <= state->air)
        return;
    state->air = NDL_MAX(air, ground(w, area));
    state->reached = state->exposed = true;
    enqueue(w, area);
}

void ndl_walker_place(ndl_walker *walker, uint32_t area)
{
    if (area != NDL_NONE)
        enter(walker, area, INT32_MIN);
}

void ndl_walker_review(ndl_walker *walker, uint32_t sector)
{
    const ndl_survey *survey = walker->machinery->survey;
    const ndl_groups *faces = &survey->sector_faces;
    for (uint32_t i = faces->starts[sector]; i < faces->starts[sector + 1]; i++) {
        for (uint32_t side = 0; side < 2; side++) {
            uint32_t area = survey->face_areas[faces->items[i] ^ side];
            if (area != NDL_NONE && walker->areas[area].exposed)
                enqueue(walker, area);
        }
        walker->machinery->work++;
    }
}

// The way through a face, at its most open.
typedef struct passage {
    bool is_open, admits; // Anything at all; a player.
    int64_t sill;         // The floor beyond.
    int64_t top;          // The highest that a player's feet can be in it.
} passage;

static passage passage_of(const ndl_walker *w, uint32_t face)
{
    const ndl_map *map = w->machinery->survey->map;
    uint32_t near = ndl_face_sector(map, face), far = ndl_face_sector(map, face ^ 1);
    if (near == NDL_NONE || far == NDL_NONE)
        return (passage){0};
    const ndl_sector_reach *a = &w->machinery->sectors[near], *b = &w->machinery->sectors[far];
    int64_t floor = NDL_MAX(a->floor.low, b->floor.low);
    int64_t ceiling = NDL_MIN(a->ceiling.high, b->ceiling.high);
    return (passage){.is_open = ceiling > floor,
                     .admits = ceiling - floor >= UNITS(NDL_PLAYER_HEIGHT) &&
                               !(map->lines[face / 2].flags & NDL_LINE_BLOCKING),
                     .sill = b->floor.low,
                     .top = ceiling - UNITS(NDL_PLAYER_HEIGHT)};
}

static void visit(ndl_walker *w, uint32_t area)
{
    const ndl_survey *survey = w->machinery->survey;
    const ndl_groups *faces = &survey->area_faces;
    ndl_area_reach *here = &w->areas[area];
    if (here->reached && !here->announced) {
        here->announced = true;
        w->on_reach(w->context, area);
    }
    int64_t standing = ground(w, area);
    here->air = NDL_MAX(here->air, standing);
    for (uint32_t i = faces->starts[area]; i < faces->starts[area + 1]; i++) {
        passage way = passage_of(w, faces->items[i]);
        uint32_t beyond = survey->face_areas[faces->items[i] ^ 1];
        ndl_area_reach *there = &w->areas[beyond];
        if (way.is_open && !there->exposed) {
            there->exposed = true;
            enqueue(w, beyond);
        }
        if (here->reached && way.admits && (there->reached || way.sill <= standing + w->rise))
            enter(w, beyond, NDL_MIN(here->air, way.top));
    }
    w->machinery->work += faces->starts[area + 1] - faces->starts[area];
}

void ndl_walker_walk(ndl_walker *walker)
{
    const ndl_machinery *m = walker->machinery;
    while (walker->waiting && m->work < m->most_work) {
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
    uint32_t area = w->machinery->survey->face_areas[face];
    bool is_real = area != NDL_NONE && ndl_face_sector(w->machinery->survey->map, face) != NDL_NONE;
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
    return NDL_PLAYER_WIDTH * 1.5 + w->speed * (1 + sqrt(2.0 * (double)drop / NDL_UNIT));
}

// Whether any edge that he can run off is high and near enough. Walls between are ignored, but
// `air` has already shown that some way leads here from a place that is high enough.
static bool has_take_off(ndl_walker *w, const ndl_line *ledge, int64_t least, int64_t air)
{
    const ndl_survey *survey = w->machinery->survey;
    ndl_box around =
        ndl_box_widened(ndl_line_box(survey->map, ledge), (int32_t)flight(w, air - least) + 1);
    ndl_box_search search = ndl_search_boxes(&survey->lines, around);
    for (uint32_t line; (line = ndl_next_box(&search)) != NDL_NONE; w->machinery->work++) {
        for (uint32_t face = 2 * line; face < 2 * line + 2; face++) {
            uint32_t area = reached_area(w, face);
            if (area == NDL_NONE || ground(w, area) < least || !passage_of(w, face).admits)
                continue;
            double distance = distance_between(survey->map, ledge, &survey->map->lines[line]);
            if (distance <= flight(w, NDL_MIN(ground(w, area), air) - least))
                return true;
        }
    }
    return false;
}

void ndl_walker_jump(ndl_walker *walker)
{
    ndl_machinery *m = walker->machinery;
    const ndl_map *map = m->survey->map;
    for (uint32_t face = 0; face < 2 * map->line_count && m->work < m->most_work; face++) {
        uint32_t area = reached_area(walker, face), beyond = m->survey->face_areas[face ^ 1];
        if (area == NDL_NONE || walker->areas[beyond].reached)
            continue;
        passage way = passage_of(walker, face);
        int64_t least = way.sill - walker->rise, air = walker->areas[area].air;
        if (way.admits && air >= least && has_take_off(walker, &map->lines[face / 2], least, air))
            enter(walker, beyond, NDL_MIN(air, way.top));
    }
    m->work += map->line_count;
}

bool ndl_walker_gets_near(ndl_walker *walker, ndl_box box, int32_t range, int64_t height)
{
    const ndl_survey *survey = walker->machinery->survey;
    ndl_box_search search = ndl_search_boxes(&survey->lines, ndl_box_widened(box, range));
    int64_t leap = walker->rise - UNITS(NDL_STEP_HEIGHT);
    for (uint32_t line; (line = ndl_next_box(&search)) != NDL_NONE; walker->machinery->work++) {
        for (uint32_t face = 2 * line; face < 2 * line + 2; face++) {
            uint32_t area = reached_area(walker, face);
            if (area != NDL_NONE && walker->areas[area].air + leap >= height)
                return true;
        }
    }
    return false;
}
