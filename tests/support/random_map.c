// A map starts as a grid of tiles with shaken corners. Each tile is two triangles, each of which is
// void or in a sector, and a plain tile may hold an ornament. The whole is then turned and moved.
#include "support/random_map.h"

#include <math.h>
#include <stdlib.h>

#include "base/fixed.h"
#include "base/hash.h"
#include "base/memory.h"
#include "map/line_index.h"

enum {
    MOST_TILES = 7, // Along each side.
    TILE = 96,
    SHAKE_STEP = 4, // So that edges can be divided at whole coordinates.
    MOST_SHAKE = 4,
    ORNAMENT_RADIUS = 28,
    ORNAMENT_RAYS = 8,
    MOST_TURN = 24,
};

typedef struct generator {
    sketch sketch;
    uint64_t random;
    int tiles;
    point corners[MOST_TILES + 1][MOST_TILES + 1];
    int sectors[MOST_TILES][MOST_TILES][2]; // North-west and south-east of the diagonal.
} generator;

static int between(generator *g, int low, int high)
{
    return low + (int)ndl_random_below(&g->random, (uint32_t)(high - low + 1));
}

static bool one_in(generator *g, int count)
{
    return between(g, 1, count) == 1;
}

static int new_sector(generator *g)
{
    int floor = 8 * between(g, -4, 4);
    return sketch_sector(&g->sketch, floor, floor + 8 * between(g, 8, 24));
}

static int sector_of(const generator *g, int x, int y, int half)
{
    return x < 0 || y < 0 || x >= g->tiles || y >= g->tiles ? NO_SECTOR : g->sectors[x][y][half];
}

static void choose_sectors(generator *g)
{
    int voids = between(g, 3, 8);
    for (int x = 0; x < g->tiles; x++) {
        for (int y = 0; y < g->tiles; y++) {
            int sector = one_in(g, 2) ? sector_of(g, x - 1, y, 1) : sector_of(g, x, y - 1, 0);
            if (sector == NO_SECTOR || one_in(g, 2))
                sector = new_sector(g);
            if (x + y > 0 && one_in(g, voids))
                sector = NO_SECTOR;
            g->sectors[x][y][0] = g->sectors[x][y][1] = sector;
            if (one_in(g, 5))
                g->sectors[x][y][between(g, 0, 1)] =
                    x + y > 0 && one_in(g, 2) ? NO_SECTOR : new_sector(g);
        }
    }
}

static void add_edge(generator *g, point from, point to, int right, int left)
{
    if (right == left && (right == NO_SECTOR || !one_in(g, 12)))
        return;
    int pieces = one_in(g, 4) ? SHAKE_STEP : 1;
    point step = {(to.x - from.x) / pieces, (to.y - from.y) / pieces};
    for (int i = 0; i < pieces; i++) {
        point next = {from.x + step.x, from.y + step.y};
        if (right == NO_SECTOR || (left != NO_SECTOR && one_in(g, 2)))
            sketch_line(&g->sketch, next, from, left, right);
        else
            sketch_line(&g->sketch, from, next, right, left);
        from = next;
    }
}

static void add_edges(generator *g, int x, int y)
{
    point at = g->corners[x][y];
    if (y < g->tiles)
        add_edge(g, at, g->corners[x][y + 1], sector_of(g, x, y, 0), sector_of(g, x - 1, y, 1));
    if (x < g->tiles)
        add_edge(g, at, g->corners[x + 1][y], sector_of(g, x, y - 1, 0), sector_of(g, x, y, 1));
    if (x < g->tiles && y < g->tiles && g->sectors[x][y][0] != g->sectors[x][y][1])
        add_edge(g, at, g->corners[x + 1][y + 1], g->sectors[x][y][1], g->sectors[x][y][0]);
}

static void add_sliver(generator *g, point centre, int outside)
{
    point half = {between(g, 5, 18), between(g, -18, 18)};
    point corners[] = {{centre.x - half.x, centre.y - half.y},
                       {centre.x + half.x, centre.y + half.y + 1},
                       {centre.x + half.x, centre.y + half.y}};
    sketch_polygon(&g->sketch, corners, NDL_COUNT(corners),
                   one_in(g, 2) ? NO_SECTOR : new_sector(g), outside);
}

// Stars within stars, of which the innermost may be a pillar.
static void add_stars(generator *g, point centre, int outside)
{
    double turn = between(g, 0, 359) * M_PI / 180;
    for (int radius = ORNAMENT_RADIUS; radius >= 7 && outside != NO_SECTOR; radius /= 2) {
        int count = between(g, 5, ORNAMENT_RAYS), inside = one_in(g, 3) ? NO_SECTOR : new_sector(g);
        point corners[ORNAMENT_RAYS];
        for (int i = 0; i < count; i++) {
            double reach = between(g, 3 * radius / 4, radius), angle = turn - 2 * M_PI * i / count;
            corners[i] = (point){centre.x + (int)lround(reach * cos(angle)),
                                 centre.y + (int)lround(reach * sin(angle))};
        }
        sketch_polygon(&g->sketch, corners, (size_t)count, inside, outside);
        outside = radius == ORNAMENT_RADIUS && one_in(g, 2) ? inside : NO_SECTOR;
    }
}

// Multiplying by a complex number with whole parts turns the map, and keeps what was collinear so.
static void turn_and_move(generator *g)
{
    point factor = {1, 0}, shift = {0, 0};
    if (one_in(g, 2)) {
        int most = one_in(g, 3) ? MOST_TURN : 3;
        factor.x = between(g, 1, most);
        factor.y = between(g, -most, most);
    }
    int reach = (factor.x + abs(factor.y)) * (g->tiles + 1) * TILE / 2;
    if (one_in(g, 2)) {
        shift.x = between(g, -1, 1) * (INT16_MAX - reach);
        shift.y = between(g, -1, 1) * (INT16_MAX - reach);
    }
    ndl_map *map = &g->sketch.map;
    for (ndl_vertex *v = map->vertices; v < map->vertices + map->vertex_count; v++) {
        int x = ndl_to_units(v->x) - g->tiles * TILE / 2;
        int y = ndl_to_units(v->y) - g->tiles * TILE / 2;
        *v = (ndl_vertex){ndl_from_units(x * factor.x - y * factor.y + shift.x),
                          ndl_from_units(x * factor.y + y * factor.x + shift.y)};
    }
}

sketch random_map(uint64_t seed)
{
    generator g = {.sketch = sketch_new(), .random = ndl_mix(seed)};
    g.tiles = between(&g, 2, MOST_TILES);
    int shake = one_in(&g, 3) ? 0 : MOST_SHAKE;
    for (int x = 0; x <= g.tiles; x++) {
        for (int y = 0; y <= g.tiles; y++) {
            g.corners[x][y].x = x * TILE + SHAKE_STEP * between(&g, -shake, shake);
            g.corners[x][y].y = y * TILE + SHAKE_STEP * between(&g, -shake, shake);
        }
    }
    choose_sectors(&g);
    for (int x = 0; x <= g.tiles; x++) {
        for (int y = 0; y <= g.tiles; y++) {
            add_edges(&g, x, y);
            int sector = sector_of(&g, x, y, 0);
            if (sector != NO_SECTOR && sector == sector_of(&g, x, y, 1) && one_in(&g, 3))
                (one_in(&g, 4) ? add_sliver : add_stars)(
                    &g, (point){x * TILE + TILE / 2, y * TILE + TILE / 2}, sector);
        }
    }
    turn_and_move(&g);
    return g.sketch;
}

uint64_t random_map_count(uint64_t usual)
{
    const char *factor = getenv("RANDOM_MAPS");
    return factor ? usual * strtoull(factor, NULL, 10) : usual;
}

void flip_line(ndl_map *map, uint32_t line)
{
    ndl_line *l = &map->lines[line], old = *l;
    for (int i = 0; i < 2; i++) {
        l->vertex[i] = old.vertex[!i];
        l->side[i] = old.side[!i];
    }
}

void turn_map(ndl_map *map, double radians)
{
    ndl_box box = ndl_map_bounds(map);
    double width = ndl_to_real(box.right) - ndl_to_real(box.left);
    double height = ndl_to_real(box.top) - ndl_to_real(box.bottom);
    double scale = fmin(1, 65000 / hypot(width, height));
    double c = cos(radians) * scale, s = sin(radians) * scale;
    for (ndl_vertex *v = map->vertices; v < map->vertices + map->vertex_count; v++) {
        double x = ndl_to_real(v->x) - ndl_to_real(box.left) - width / 2;
        double y = ndl_to_real(v->y) - ndl_to_real(box.bottom) - height / 2;
        *v = (ndl_vertex){(ndl_fixed)lround(round((x * c - y * s) * 1000) / 1000 * NDL_UNIT),
                          (ndl_fixed)lround(round((x * s + y * c) * 1000) / 1000 * NDL_UNIT)};
    }
    map->format = NDL_MAP_UDMF;
}

ndl_vertex random_point(const ndl_map *map, uint64_t *state)
{
    const ndl_line *line = &map->lines[ndl_random_below(state, map->line_count)];
    ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
    double share = ndl_random_below(state, NDL_UNIT) / (double)NDL_UNIT;
    uint32_t spread = (uint32_t)NDL_UNIT << ndl_random_below(state, 6);
    double x = a.x + share * ((double)b.x - a.x) + ndl_random_below(state, 2 * spread) - spread;
    double y = a.y + share * ((double)b.y - a.y) + ndl_random_below(state, 2 * spread) - spread;
    return (ndl_vertex){(ndl_fixed)x, (ndl_fixed)y};
}

uint32_t sector_by_linedefs(const ndl_map *map, ndl_vertex at, double clearance)
{
    double nearest = INFINITY;
    uint32_t sector = NDL_NONE;
    for (const ndl_line *line = map->lines; line < map->lines + map->line_count; line++) {
        ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
        if (ndl_distance_to_line(map, line, at) <= clearance)
            return NDL_NONE;
        if ((a.y > at.y) == (b.y > at.y))
            continue;
        double x = a.x + (at.y + 0.5 - a.y) / ((double)b.y - a.y) * ((double)b.x - a.x);
        if (x < at.x && at.x - x < nearest) {
            nearest = at.x - x;
            sector = ndl_line_sector(map, line, b.y > a.y ? NDL_FRONT : NDL_BACK);
        }
    }
    return sector;
}

bool way_is_clear(const ndl_map *map, ndl_vertex from, ndl_vertex to)
{
    for (const ndl_line *line = map->lines; line < map->lines + map->line_count; line++) {
        ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
        if (!(line->flags & NDL_LINE_TWO_SIDED) &&
            ndl_turn(from, to, a) * ndl_turn(from, to, b) <= 0 &&
            ndl_turn(a, b, from) * ndl_turn(a, b, to) <= 0)
            return false;
    }
    return true;
}
