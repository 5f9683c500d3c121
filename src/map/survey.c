#include "map/survey.h"

#include <math.h>
#include <string.h>

#include "base/fixed.h"
#include "map/tree.h"

typedef struct surveyor {
    ndl_survey *survey;
    const ndl_map *map;
    ndl_arena *arena, scratch;
    uint32_t face_count;
    uint64_t work;
    uint32_t *sets; // Of faces that border one area.
} surveyor;

static uint32_t *new_indices(ndl_arena *arena, uint32_t count)
{
    uint32_t *indices = NDL_NEW(arena, uint32_t, count);
    return indices ? memset(indices, 0xFF, count * sizeof *indices) : NULL;
}

static bool find_spots(surveyor *s)
{
    const ndl_map *map = s->map;
    uint32_t *spots = new_indices(s->arena, map->vertex_count), used = 0;
    ndl_keyed *order = NDL_NEW(&s->scratch, ndl_keyed, map->vertex_count);
    if (!spots || !order)
        return false;
    for (uint32_t face = 0; face < s->face_count; face++) {
        uint32_t vertex = ndl_face_start(map, face);
        ndl_vertex at = map->vertices[vertex];
        if (spots[vertex] == NDL_NONE)
            order[used++] = (ndl_keyed){(uint64_t)(uint32_t)at.x << 32 | (uint32_t)at.y, vertex};
        spots[vertex] = vertex;
    }
    ndl_sort_keyed(order, used);
    for (uint32_t i = 1; i < used; i++)
        if (order[i].key == order[i - 1].key)
            spots[order[i].index] = spots[order[i - 1].index];
    s->survey->spots = spots;
    return true;
}

// Grows with the face's angle.
static uint64_t heading(const ndl_map *map, uint32_t face)
{
    ndl_vertex from = map->vertices[ndl_face_start(map, face)];
    ndl_vertex to = map->vertices[ndl_face_start(map, face ^ 1)];
    double dx = (double)to.x - from.x, dy = (double)to.y - from.y;
    double eastward = dx / (fabs(dx) + fabs(dy));
    return (uint64_t)((dy < 0 ? 3 + eastward : 1 - eastward) * 0x1p50);
}

// A face that arrives at a vertex goes on along the sharpest turn to the right.
static bool link_faces(surveyor *s)
{
    const ndl_map *map = s->map;
    const uint32_t *spots = s->survey->spots;
    uint32_t *next = new_indices(s->arena, s->face_count);
    uint32_t *origins = new_indices(&s->scratch, s->face_count);
    ndl_keyed *fan = NDL_NEW(&s->scratch, ndl_keyed, s->face_count);
    if (!next || !origins || !fan)
        return false;
    for (uint32_t face = 0; face < s->face_count; face++) {
        const ndl_line *line = &map->lines[face / 2];
        if (spots[line->vertex[0]] != spots[line->vertex[1]] &&
            (line->side[0] & line->side[1]) != NDL_NONE)
            origins[face] = spots[ndl_face_start(map, face)];
    }
    ndl_groups leaving = ndl_group_items(&s->scratch, origins, s->face_count, map->vertex_count);
    for (uint32_t vertex = 0; leaving.items && vertex < map->vertex_count; vertex++) {
        uint32_t count = 0;
        for (uint32_t i = leaving.starts[vertex]; i < leaving.starts[vertex + 1]; i++)
            fan[count++] = (ndl_keyed){heading(map, leaving.items[i]), leaving.items[i]};
        ndl_sort_keyed(fan, count > 2 ? count : 0);
        for (uint32_t i = 0; i < count; i++)
            next[fan[i].index ^ 1] = fan[(i + 1) % count].index;
    }
    s->survey->next_faces = next;
    return leaving.items;
}

static uint32_t face_to_west(surveyor *s, ndl_vertex point)
{
    enum { LEAST_WORK = 4000000, WORK_PER_OBJECT = 200 };
    ndl_survey *survey = s->survey;
    uint64_t objects = (uint64_t)s->map->line_count + s->map->thing_count;
    survey->is_rough = s->work > LEAST_WORK + WORK_PER_OBJECT * objects;
    if (survey->is_rough)
        return NDL_NONE;
    int side = NDL_FRONT;
    uint32_t line = ndl_seek_west(&survey->lines, survey->map, point, &side, &s->work);
    return line == NDL_NONE ? NDL_NONE : 2 * line + (uint32_t)side;
}

// An island whose westmost vertex lies on another linedef looks past that one from there. So this
// looks from just off each of its faces, for a face of the same sector and another loop.
static uint32_t face_beside(surveyor *s, uint32_t first)
{
    enum { MOST_TRIED = 8, NUDGE = NDL_UNIT / 8 };
    const ndl_map *map = s->map;
    uint32_t face = first;
    for (int tried = 0; tried < MOST_TRIED && (!tried || face != first);
         tried++, face = s->survey->next_faces[face]) {
        ndl_vertex a = map->vertices[ndl_face_start(map, face)],
                   b = map->vertices[ndl_face_start(map, face ^ 1)];
        // A face has its area on its right.
        ndl_vertex beside = {ndl_add(a.x / 2 + b.x / 2, NUDGE * ((b.y > a.y) - (b.y < a.y))),
                             ndl_add(a.y / 2 + b.y / 2, NUDGE * ((a.x > b.x) - (a.x < b.x)))};
        uint32_t found = face_to_west(s, beside);
        if (found != NDL_NONE && ndl_face_sector(map, found) == ndl_face_sector(map, face) &&
            ndl_set_of(s->sets, found) != ndl_set_of(s->sets, first))
            return found;
    }
    return NDL_NONE;
}

// Puts a loop's faces in one set. An island's joins that of whatever surrounds it.
static void join_loop(surveyor *s, uint32_t first, bool *traced)
{
    const ndl_map *map = s->map;
    ndl_vertex origin = map->vertices[ndl_face_start(map, first)], west = origin;
    double area = 0;
    for (uint32_t face = first; !traced[face]; face = s->survey->next_faces[face]) {
        ndl_vertex from = map->vertices[ndl_face_start(map, face)];
        area += ndl_turn(origin, from, map->vertices[ndl_face_start(map, face ^ 1)]);
        west = from.x < west.x ? from : west;
        traced[face] = true;
        ndl_merge_sets(s->sets, first, face);
    }
    uint32_t outer = area >= 0 ? face_to_west(s, west) : NDL_NONE;
    uint32_t own = ndl_face_sector(map, first);
    if (area >= 0 && own != NDL_NONE && (outer == NDL_NONE || ndl_face_sector(map, outer) != own)) {
        uint32_t beside = face_beside(s, first);
        outer = beside == NDL_NONE ? outer : beside;
    }
    if (outer != NDL_NONE)
        ndl_merge_sets(s->sets, first, outer);
}

static bool number_areas(surveyor *s)
{
    ndl_survey *survey = s->survey;
    uint32_t *areas = new_indices(s->arena, s->face_count);
    bool *traced = NDL_NEW(&s->scratch, bool, s->face_count);
    s->sets = NDL_NEW(&s->scratch, uint32_t, s->face_count);
    if (!areas || !traced || !s->sets)
        return false;
    for (uint32_t face = 0; face < s->face_count; face++)
        s->sets[face] = face;
    for (uint32_t face = 0; face < s->face_count; face++)
        if (!traced[face] && survey->next_faces[face] != NDL_NONE)
            join_loop(s, face, traced);
    for (uint32_t face = 0; face < s->face_count; face++) {
        uint32_t set = ndl_set_of(s->sets, face);
        if (traced[face])
            areas[face] = set == face ? survey->area_count++ : areas[set];
    }
    survey->face_areas = areas;
    survey->area_faces = ndl_group_items(s->arena, areas, s->face_count, survey->area_count);
    return !s->arena->failed;
}

// `votes` has a zero for each sector and one for the void, and is left so. A linedef with one
// sector on both sides outlines nothing, so it only settles a tie.
static ndl_area judge_area(const ndl_map *map, const uint32_t *faces, uint32_t count, double *votes)
{
    ndl_area area = {.sector = ndl_face_sector(map, faces[0])};
    double most = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t sector = ndl_face_sector(map, faces[i]);
        bool outlines = sector != ndl_face_sector(map, faces[i] ^ 1);
        double *vote = &votes[NDL_MIN(sector, map->sector_count)];
        *vote += outlines ? 1 + ndl_line_length(map, &map->lines[faces[i] / 2]) / 0x1p24 : 0x1p-24;
        area.mixed |= sector != area.sector;
        if (*vote > most) {
            most = *vote;
            area.sector = sector;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        votes[NDL_MIN(ndl_face_sector(map, faces[i]), map->sector_count)] = 0;
    return area;
}

static bool judge_areas(surveyor *s)
{
    ndl_groups faces = s->survey->area_faces;
    ndl_area *areas = NDL_NEW(s->arena, ndl_area, s->survey->area_count);
    double *votes = NDL_NEW(&s->scratch, double, s->map->sector_count + 1);
    if (!areas || !votes)
        return false;
    for (uint32_t i = 0; i < s->survey->area_count; i++)
        areas[i] = judge_area(s->map, faces.items + faces.starts[i],
                              faces.starts[i + 1] - faces.starts[i], votes);
    s->survey->areas = areas;
    return true;
}

// A thing on a wall counts as inside.
static uint32_t area_at(surveyor *s, const ndl_thing *thing)
{
    const ndl_survey *survey = s->survey;
    static const ndl_vertex nudges[] = {{0, 0}, {64, 32}, {-64, -32}, {32, -64}, {-32, 64}};
    for (size_t i = 0; i < NDL_COUNT(nudges); i++) {
        ndl_vertex point = {ndl_add(thing->x, nudges[i].x), ndl_add(thing->y, nudges[i].y)};
        uint32_t face = face_to_west(s, point);
        if (face != NDL_NONE && ndl_face_sector(survey->map, face) != NDL_NONE)
            return survey->face_areas[face];
    }
    return NDL_NONE;
}

static bool index_objects(surveyor *s)
{
    const ndl_map *map = s->map;
    ndl_survey *survey = s->survey;
    uint32_t *face_sectors = NDL_NEW(&s->scratch, uint32_t, s->face_count);
    uint32_t *thing_areas = NDL_NEW(s->arena, uint32_t, map->thing_count);
    ndl_keyed *sectors = NDL_NEW(s->arena, ndl_keyed, map->sector_count);
    ndl_keyed *lines = NDL_NEW(s->arena, ndl_keyed, map->line_count);
    ndl_keyed *things = NDL_NEW(s->arena, ndl_keyed, map->thing_count);
    if (!face_sectors || s->arena->failed)
        return false;
    uint32_t line_count = 0, thing_count = 0;
    for (uint32_t face = 0; face < s->face_count; face++)
        face_sectors[face] = ndl_face_sector(map, face);
    for (uint32_t i = 0; i < map->sector_count; i++)
        sectors[i] = (ndl_keyed){ndl_tag_key(map->sectors[i].tag), i};
    for (uint32_t i = 0; i < map->line_count; i++)
        if (map->lines[i].tag)
            lines[line_count++] = (ndl_keyed){ndl_tag_key(map->lines[i].tag), i};
    for (uint32_t i = 0; i < map->thing_count; i++) {
        thing_areas[i] = area_at(s, &map->things[i]);
        if (map->things[i].id)
            things[thing_count++] = (ndl_keyed){ndl_tag_key(map->things[i].id), i};
    }
    ndl_sort_keyed(sectors, map->sector_count);
    ndl_sort_keyed(lines, line_count);
    ndl_sort_keyed(things, thing_count);
    survey->sector_tags = (ndl_keyed_run){sectors, map->sector_count};
    survey->line_tags = (ndl_keyed_run){lines, line_count};
    survey->thing_ids = (ndl_keyed_run){things, thing_count};
    survey->thing_areas = thing_areas;
    survey->sector_faces =
        ndl_group_items(s->arena, face_sectors, s->face_count, map->sector_count);
    return !s->arena->failed;
}

ndl_survey ndl_survey_map(ndl_arena *arena, const ndl_map *map)
{
    ndl_survey survey = {.map = map, .lines = ndl_index_lines(arena, map)};
    surveyor s = {.survey = &survey, .map = map, .arena = arena, .face_count = 2 * map->line_count};
    arena->failed = arena->failed || !find_spots(&s) || !link_faces(&s) || !number_areas(&s) ||
                    !judge_areas(&s) || !index_objects(&s);
    ndl_arena_free(&s.scratch);
    return survey;
}

ndl_donut ndl_find_donut(const ndl_survey *survey, uint32_t pillar)
{
    const ndl_groups *faces = &survey->sector_faces;
    ndl_donut donut = {NDL_NONE, NDL_NONE};
    if (faces->starts[pillar] < faces->starts[pillar + 1])
        donut.ring = ndl_face_neighbour(survey->map, faces->items[faces->starts[pillar]]);
    if (donut.ring == NDL_NONE)
        return donut;
    for (uint32_t i = faces->starts[donut.ring]; i < faces->starts[donut.ring + 1]; i++) {
        uint32_t behind = ndl_face_sector(survey->map, faces->items[i] | NDL_BACK);
        if (behind != pillar) {
            donut.model = behind;
            break;
        }
    }
    return donut;
}

uint32_t ndl_sector_of_thing(const ndl_survey *survey, const ndl_tree *tree, uint32_t thing)
{
    const ndl_thing *t = &survey->map->things[thing];
    if (tree)
        return ndl_tree_sector_at(tree, t->x, t->y);
    uint32_t area = survey->thing_areas[thing];
    return area == NDL_NONE ? NDL_NONE : survey->areas[area].sector;
}
