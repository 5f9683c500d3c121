#include "nodes/bsp/polyobjects.h"

#include <math.h>

#include "base/fixed.h"

enum {
    HEXEN_ANCHOR = 3000, // Each set's spawn spots are the numbers after its anchor.
    HEXEN_SPAWN_KINDS = 2,
    ZDOOM_ANCHOR = 9300,
    ZDOOM_SPAWN_KINDS = 3,
    START_LINE = 1, // Linedef specials, whose first argument is the polyobject's number.
    EXPLICIT_LINE = 5,
    // Each costs a pass over the map. Past these, the rest are built like any other part of it.
    MOST_POLYOBJECTS = 4096,
    MOST_CORNERS = 256,
};

// Guards stay this far inside the polyobject, so that walls which it touches do not count.
static const double GUARD_INSET = 2.0 * NDL_UNIT;

typedef struct finder {
    const ndl_map *map;
    uint8_t *care;
    uint32_t *line_from; // For each vertex, a one-sided linedef that starts there, plus one.
    uint32_t *anchors;   // Things.
    size_t anchor_count;
    bool *is_room; // For each sector.
} finder;

// A polyobject's things hold its number as their angle. In Doom's own numbers 3001 and 3002 are
// monsters, so a spot counts only if it has an anchor from the same set.
static const ndl_thing *anchor_for(const finder *f, const ndl_thing *spot)
{
    bool is_hexen = spot->type > HEXEN_ANCHOR && spot->type <= HEXEN_ANCHOR + HEXEN_SPAWN_KINDS;
    bool is_zdoom = spot->type > ZDOOM_ANCHOR && spot->type <= ZDOOM_ANCHOR + ZDOOM_SPAWN_KINDS;
    for (size_t i = 0; i < f->anchor_count && (is_hexen || is_zdoom); i++) {
        const ndl_thing *anchor = &f->map->things[f->anchors[i]];
        if (anchor->type == (is_hexen ? HEXEN_ANCHOR : ZDOOM_ANCHOR) &&
            anchor->angle == spot->angle)
            return anchor;
    }
    return NULL;
}

// The sector that the nearest linedef to the east shows to the spot, or NDL_NONE.
static uint32_t sector_round(const ndl_map *map, const ndl_thing *spot)
{
    double nearest = INFINITY;
    uint32_t sector = NDL_NONE;
    for (const ndl_line *line = map->lines; line < map->lines + map->line_count; line++) {
        ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
        if ((a.y > spot->y) == (b.y > spot->y))
            continue;
        double along = (spot->y + 0.5 - a.y) / ((double)b.y - a.y);
        double x = a.x + along * ((double)b.x - a.x);
        if (x >= spot->x && x < nearest) {
            nearest = x;
            sector = ndl_line_sector(map, line, b.y < a.y ? NDL_FRONT : NDL_BACK);
        }
    }
    return sector;
}

// Marks the polyobject's lines, and returns how many corners they have.
static size_t trace(const finder *f, int32_t number, ndl_vertex corners[MOST_CORNERS])
{
    const ndl_map *map = f->map;
    size_t count = 0;
    for (uint32_t first = 0; first < map->line_count; first++) {
        int32_t special = map->lines[first].special;
        if ((special != START_LINE && special != EXPLICIT_LINE) ||
            map->lines[first].args[0] != number)
            continue;
        for (uint32_t at = first; at != NDL_NONE && count < MOST_CORNERS;) {
            f->care[at] = NDL_CARE_PRECIOUS;
            corners[count++] = map->vertices[map->lines[at].vertex[0]];
            at = f->line_from[map->lines[at].vertex[1]] - 1;
            if (special == EXPLICIT_LINE || at == first)
                break;
        }
    }
    return count;
}

static ndl_fixed within_map(double value)
{
    return (ndl_fixed)NDL_MAX(NDL_MIN(value, (double)INT32_MAX), (double)INT32_MIN);
}

static void move_to_spot(ndl_vertex *corners, size_t count, const ndl_thing *anchor,
                         const ndl_thing *spot)
{
    double middle_x = 0, middle_y = 0;
    for (size_t i = 0; i < count; i++) {
        middle_x += corners[i].x / (double)count;
        middle_y += corners[i].y / (double)count;
    }
    for (size_t i = 0; i < count; i++) {
        double dx = corners[i].x - middle_x, dy = corners[i].y - middle_y;
        double reach = sqrt(dx * dx + dy * dy);
        double scale = reach > GUARD_INSET ? 1 - GUARD_INSET / reach : 0;
        corners[i] = (ndl_vertex){within_map(middle_x + dx * scale + spot->x - anchor->x),
                                  within_map(middle_y + dy * scale + spot->y - anchor->y)};
    }
}

// A line through two corners crosses no side, so each corner is joined to the next two.
static bool add_guards(ndl_guards *guards, const ndl_vertex *corners, size_t count, uint32_t spot)
{
    if (!NDL_RESERVE(guards->strokes, guards->capacity, guards->count + 2 * count))
        return false;
    for (size_t i = 0; i < count; i++)
        for (size_t step = 1; step <= 2; step++)
            guards->strokes[guards->count++] =
                (ndl_stroke){.end = {corners[i], corners[(i + step) % count]}, .owner = spot};
    return true;
}

static bool protect_all(finder *f, ndl_guards *guards)
{
    const ndl_map *map = f->map;
    for (uint32_t i = 0; i < map->line_count; i++)
        if (map->lines[i].side[NDL_BACK] == NDL_NONE || !f->line_from[map->lines[i].vertex[0]])
            f->line_from[map->lines[i].vertex[0]] = i + 1;
    for (uint32_t i = 0, found = 0; i < map->thing_count && found < MOST_POLYOBJECTS; i++) {
        const ndl_thing *spot = &map->things[i], *anchor = anchor_for(f, spot);
        if (!anchor)
            continue;
        found++;
        uint32_t room = sector_round(map, spot);
        if (room != NDL_NONE)
            f->is_room[room] = true;
        ndl_vertex corners[MOST_CORNERS];
        size_t count = trace(f, spot->angle, corners);
        move_to_spot(corners, count, anchor, spot);
        if (!add_guards(guards, corners, count, i))
            return false;
    }
    for (uint32_t i = 0; i < map->line_count; i++) {
        for (int side = 0; side < 2; side++) {
            uint32_t sector = ndl_line_sector(map, &map->lines[i], side);
            if (sector != NDL_NONE && f->is_room[sector] && f->care[i] != NDL_CARE_OMITTED)
                f->care[i] = NDL_CARE_PRECIOUS;
        }
    }
    return true;
}

bool ndl_protect_polyobjects(const ndl_map *map, uint8_t *care, ndl_guards *guards)
{
    if (map->format == NDL_MAP_DOOM)
        return true;
    uint32_t anchors[MOST_POLYOBJECTS];
    finder f = {.map = map, .care = care, .anchors = anchors};
    for (uint32_t i = 0; i < map->thing_count && f.anchor_count < MOST_POLYOBJECTS; i++)
        if (map->things[i].type == HEXEN_ANCHOR || map->things[i].type == ZDOOM_ANCHOR)
            anchors[f.anchor_count++] = i;
    if (!f.anchor_count)
        return true;

    ndl_arena scratch = {0};
    f.line_from = NDL_NEW(&scratch, uint32_t, map->line_vertex_count);
    f.is_room = NDL_NEW(&scratch, bool, map->sector_count);
    bool done = !scratch.failed && protect_all(&f, guards);
    ndl_arena_free(&scratch);
    return done;
}
