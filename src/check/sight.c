// Whether a wall that no player gets to can be seen from anywhere that one does. A closet that is
// joined to the map only by a bent pipe for sound cannot.
#include <math.h>

#include "check/inspection.h"

enum { ORIGINS = 3, DIRECTIONS = 96, FACES_PER_LINE = 2000, LEAST_FACES = 10000000 };

enum { UNKNOWN, SEEN, HIDDEN };

struct ndl_sights {
    int64_t allowance; // Of faces to look at, for the whole map.
    uint8_t faces[];
};

typedef struct ray {
    double x, y, dx, dy;
    double from; // How far along it has got.
} ray;

// The nearest face by which the ray leaves an area, or NDL_NONE.
static uint32_t way_out(const ndl_inspection *in, uint32_t area, ray *r)
{
    const ndl_groups *faces = &in->survey.area_faces;
    uint32_t nearest = NDL_NONE;
    double least = INFINITY;
    for (uint32_t i = faces->starts[area]; i < faces->starts[area + 1]; i++) {
        ndl_vertex a = in->map->vertices[ndl_face_start(in->map, faces->items[i])],
                   b = in->map->vertices[ndl_face_start(in->map, faces->items[i] ^ 1)];
        double ex = (double)b.x - a.x, ey = (double)b.y - a.y, px = a.x - r->x, py = a.y - r->y;
        // The area is on a face's right, so the ray leaves by those that it crosses leftwards.
        double cross = ex * r->dy - ey * r->dx;
        if (cross <= 0)
            continue;
        double distance = (ex * py - ey * px) / cross, along = (r->dx * py - r->dy * px) / cross;
        if (along >= 0 && along <= 1 && distance > r->from && distance < least) {
            least = distance;
            nearest = faces->items[i];
        }
    }
    r->from = least;
    return nearest;
}

// An area counts as entered as soon as a player can get to its mouth, so the place matters too.
static bool passes_a_player(const ndl_inspection *in, const ray *r, double from)
{
    double step = NDL_CELL_SIZE / 2.0 * NDL_UNIT / hypot(r->dx, r->dy);
    for (int i = 0; from + i * step < r->from; i++) {
        double far = from + i * step;
        if (ndl_reaches_point(in->reach, (ndl_vertex){(ndl_fixed)(r->x + far * r->dx),
                                                      (ndl_fixed)(r->y + far * r->dy)}))
            return true;
    }
    return false;
}

// Takes the faces that it looks at from `allowance`. Without any left, the answer is yes.
static bool gets_to_a_player(const ndl_inspection *in, uint32_t area, ray r, int64_t *allowance)
{
    while (*allowance > 0) {
        *allowance -= in->survey.area_faces.starts[area + 1] - in->survey.area_faces.starts[area];
        double from = r.from;
        uint32_t face = way_out(in, area, &r);
        if (in->reach->entered[area] && (face == NDL_NONE || passes_a_player(in, &r, from)))
            return true;
        if (face == NDL_NONE || !ndl_face_opens(in->map, in->reach->sectors, face))
            return false;
        area = in->survey.face_areas[face ^ 1];
    }
    return true;
}

// Sight goes both ways, so rays fan out from the wall.
static bool look_from(const ndl_inspection *in, uint32_t face)
{
    ndl_vertex a = in->map->vertices[ndl_face_start(in->map, face)],
               b = in->map->vertices[ndl_face_start(in->map, face ^ 1)];
    double ex = (double)b.x - a.x, ey = (double)b.y - a.y;
    for (int i = 0; i < ORIGINS * DIRECTIONS; i++) {
        double part = (i % ORIGINS + 0.5) / ORIGINS;
        ndl_angle turn = (ndl_angle)(NDL_ANGLE_180 * ((i + 0.5) / (ORIGINS * DIRECTIONS)));
        double c = ndl_to_real(ndl_cosine(turn)), s = ndl_to_real(ndl_sine(turn));
        ray r = {a.x + part * ex, a.y + part * ey, ex * c + ey * s, ey * c - ex * s, 0};
        if (gets_to_a_player(in, in->survey.face_areas[face], r, &in->sights->allowance))
            return true;
    }
    return false;
}

ndl_sights *ndl_sights_create(ndl_arena *arena, const ndl_map *map)
{
    ndl_sights *sights = ndl_arena_alloc(arena, 1, sizeof *sights + 2 * (size_t)map->line_count);
    if (sights)
        sights->allowance = LEAST_FACES + (int64_t)map->line_count * FACES_PER_LINE;
    return sights;
}

bool ndl_is_in_sight(const ndl_inspection *in, uint32_t face)
{
    if (!ndl_is_exposed(in, face) || ndl_is_entered(in, face))
        return ndl_is_exposed(in, face);
    if (!in->sights->faces[face])
        in->sights->faces[face] = look_from(in, face) ? SEEN : HIDDEN;
    return in->sights->faces[face] == SEEN;
}
