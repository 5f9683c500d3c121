// Choosing the ink for each sector, linedef and thing.
#include "plan/drawing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/fixed.h"
#include "base/memory.h"
#include "defs/gear.h"
#include "map/target.h"

enum { HIGHEST_STEP = 24, LEAST_EXTENT = 64, ITEM_RADIUS = 9, UNKNOWN_RADIUS = 16 };
enum { NO_INK = NDL_INK_FLOOR }; // Less than all that a special can give, so the greatest wins.

typedef struct drafter {
    const ndl_map *map;
    ndl_dialect dialect;
    ndl_drawing *drawing;
    // What makes each sector a door or lift, or NO_INK: a linedef of its own, and its tag. The
    // latter is kept by the first sector with that tag.
    ndl_ink *by_hand, *by_tag;
} drafter;

// NULL if its layer is left out.
static ndl_path *path_for(const drafter *d, ndl_ink ink)
{
    return ndl_drawing_shows(d->drawing, ndl_style_of(ink).layer) ? &d->drawing->paths[ink] : NULL;
}

// ---- Linedefs ----

void ndl_trace_line(const ndl_map *map, uint32_t line, ndl_path *path)
{
    const uint32_t *ends = map->lines[line].vertex;
    ndl_vertex from = map->vertices[ends[0]], to = map->vertices[ends[1]];
    ndl_path_line(path, ndl_to_real(from.x), ndl_to_real(from.y), ndl_to_real(to.x),
                  ndl_to_real(to.y));
}

static void draw_line(const drafter *d, uint32_t line, ndl_ink ink)
{
    ndl_path *path = path_for(d, ink);
    if (path)
        ndl_trace_line(d->map, line, path);
}

static ndl_ink plain_ink(const ndl_map *map, const ndl_line *line)
{
    uint32_t front = ndl_line_sector(map, line, NDL_FRONT);
    uint32_t back = ndl_line_sector(map, line, NDL_BACK);
    if (front == NDL_NONE || back == NDL_NONE)
        return front == back ? NDL_INK_SAME_FLOOR : NDL_INK_WALL;
    const ndl_sector *a = &map->sectors[front], *b = &map->sectors[back];
    int64_t rise = llabs((int64_t)a->floor - b->floor);
    bool one_is_shut = (a->ceiling <= a->floor) != (b->ceiling <= b->floor);
    if (rise > (int64_t)HIGHEST_STEP * NDL_UNIT || one_is_shut || line->flags & NDL_LINE_BLOCKING)
        return NDL_INK_LEDGE;
    return rise ? NDL_INK_STEP : NDL_INK_SAME_FLOOR;
}

// From 1, in the order of the inks, or 0 for none. Of several keys, the last.
static uint32_t key_ink(ndl_dialect dialect, uint32_t keys)
{
    ndl_key key = NDL_KEY_RED;
    while (key != NDL_KEY_NONE && !(ndl_key_colours(keys) & NDL_KEYCARD(key)))
        key--;
    const ndl_profile *profile = key ? ndl_profile_of_dialect(dialect) : NULL;
    return profile && !strcmp(ndl_profile_key_colour(profile, key), "green") ? NDL_KEY_INKS : key;
}

static ndl_ink special_ink(ndl_dialect dialect, const ndl_line *line,
                           const ndl_line_meaning *meaning)
{
    bool is_manual = meaning->trigger == NDL_TRIGGER_MANUAL;
    if (meaning->role == NDL_ROLE_EXIT)
        return NDL_INK_EXIT;
    if (meaning->keys || (meaning->role == NDL_ROLE_DOOR && is_manual))
        return NDL_INK_DOOR_LINE + key_ink(dialect, meaning->keys);
    if (meaning->role == NDL_ROLE_TELEPORT || meaning->role == NDL_ROLE_LINE_TELEPORT)
        return NDL_INK_TELEPORTER;
    if (meaning->role == NDL_ROLE_LIFT && line->side[NDL_BACK] != NDL_NONE)
        return NDL_INK_LIFT_LINE;
    bool acts = ndl_role_moves(meaning->role) || meaning->role == NDL_ROLE_SCRIPT ||
                meaning->role == NDL_ROLE_POLYOBJECT || meaning->role == NDL_ROLE_ADJUST;
    if (!acts || meaning->trigger == NDL_TRIGGER_ALWAYS)
        return (ndl_ink)NO_INK;
    bool is_pressed = is_manual || meaning->trigger == NDL_TRIGGER_SWITCH ||
                      meaning->trigger == NDL_TRIGGER_GUN ||
                      line->activation & (NDL_ON_PLAYER_USE | NDL_ON_IMPACT);
    return is_pressed ? NDL_INK_SWITCH : NDL_INK_TRIGGER;
}

// NULL if no sector has the tag, or it is 0.
static ndl_ink *ink_of_tag(const drafter *d, int32_t tag)
{
    ndl_keyed_run sectors = ndl_keyed_find(d->drawing->survey.sector_tags, ndl_tag_key(tag));
    return tag && sectors.count ? &d->by_tag[sectors.at[0].index] : NULL;
}

static void note_mover(const drafter *d, const ndl_line *line, const ndl_line_meaning *meaning)
{
    bool is_lift = meaning->role == NDL_ROLE_LIFT && meaning->motion != NDL_MOTION_ONCE;
    if (meaning->role != NDL_ROLE_DOOR && !is_lift)
        return;
    ndl_ink ink = is_lift ? NDL_INK_LIFT : NDL_INK_DOOR + key_ink(d->dialect, meaning->keys);
    uint32_t behind = ndl_line_sector(d->map, line, NDL_BACK);
    ndl_ink *mover = meaning->trigger != NDL_TRIGGER_MANUAL ? ink_of_tag(d, meaning->tag)
                     : behind != NDL_NONE                   ? &d->by_hand[behind]
                                                            : NULL;
    if (mover)
        *mover = NDL_MAX(*mover, ink);
}

static void draw_lines(const drafter *d)
{
    for (uint32_t i = 0; i < d->map->line_count; i++) {
        const ndl_line *line = &d->map->lines[i];
        draw_line(d, i, plain_ink(d->map, line));
        if (!line->special)
            continue;
        ndl_line_meaning meaning = ndl_meaning_of_line(d->dialect, d->map, i);
        ndl_ink ink = special_ink(d->dialect, line, &meaning);
        if (ink != (ndl_ink)NO_INK)
            draw_line(d, i, ink);
        note_mover(d, line, &meaning);
    }
}

// ---- Sectors ----

static void trace_loop(ndl_drawing *drawing, uint32_t first, ndl_path *path)
{
    const ndl_map *map = drawing->survey.map;
    for (uint32_t face = first; drawing->face_stamps[face] != drawing->stamp;) {
        drawing->face_stamps[face] = drawing->stamp;
        ndl_vertex from = map->vertices[ndl_face_start(map, face)];
        ndl_vertex to = map->vertices[ndl_face_start(map, face ^ 1)];
        if (face == first)
            ndl_path_to(path, ndl_to_real(from.x), ndl_to_real(from.y), true);
        ndl_path_to(path, ndl_to_real(to.x), ndl_to_real(to.y), false);
        face = drawing->survey.next_faces[face];
    }
}

void ndl_trace_sector(ndl_drawing *drawing, uint32_t sector, ndl_path *path)
{
    const ndl_survey *survey = &drawing->survey;
    ndl_groups own = survey->sector_faces, round = survey->area_faces;
    drawing->stamp++;
    for (uint32_t i = own.starts[sector]; i < own.starts[sector + 1]; i++) {
        uint32_t face = own.items[i], area = survey->face_areas[face];
        if (area == NDL_NONE || survey->areas[area].sector != sector ||
            drawing->face_stamps[face] == drawing->stamp)
            continue;
        for (uint32_t j = round.starts[area]; j < round.starts[area + 1]; j++)
            trace_loop(drawing, round.items[j], path);
    }
}

static void draw_sector(const drafter *d, uint32_t sector, ndl_ink ink)
{
    ndl_path *path = path_for(d, ink);
    if (path)
        ndl_trace_sector(d->drawing, sector, path);
}

static int by_number(const void *first, const void *second)
{
    int32_t a = *(const int32_t *)first, b = *(const int32_t *)second;
    return (a > b) - (a < b);
}

// The different heights of floors, in order. Returns how many there are.
static size_t list_heights(const drafter *d, ndl_fixed *heights)
{
    const uint32_t *first_faces = d->drawing->survey.sector_faces.starts;
    size_t count = 0, kept = 0;
    for (uint32_t s = 0; s < d->map->sector_count; s++)
        if (first_faces[s] < first_faces[s + 1])
            heights[count++] = d->map->sectors[s].floor;
    qsort(heights, count, sizeof *heights, by_number);
    for (size_t i = 0; i < count; i++)
        if (!kept || heights[kept - 1] != heights[i])
            heights[kept++] = heights[i];
    return kept;
}

// Shades go by rank, so that one deep pit does not flatten the rest.
static void draw_sectors(const drafter *d, ndl_fixed *heights)
{
    size_t count = list_heights(d, heights);
    d->drawing->lowest_floor = ndl_to_units(heights[0]);
    d->drawing->highest_floor = ndl_to_units(heights[count ? count - 1 : 0]);
    for (uint32_t s = 0; s < d->map->sector_count; s++) {
        const ndl_sector *sector = &d->map->sectors[s];
        const ndl_fixed *rank = bsearch(&sector->floor, heights, count, sizeof *heights, by_number);
        if (!rank)
            continue;
        size_t shade = count > 1 ? (size_t)(rank - heights) * (NDL_HEIGHT_SHADES - 1) / (count - 1)
                                 : NDL_HEIGHT_SHADES / 3;
        bool shaded = ndl_drawing_shows(d->drawing, NDL_PLAN_HEIGHTS);
        draw_sector(d, s, shaded ? NDL_INK_HEIGHT + (ndl_ink)shade : NDL_INK_FLOOR);

        const ndl_ink *tagged = ink_of_tag(d, sector->tag);
        ndl_ink mover = tagged ? NDL_MAX(*tagged, d->by_hand[s]) : d->by_hand[s];
        if (mover != (ndl_ink)NO_INK)
            draw_sector(d, s, mover);
        if (ndl_sector_meaning_of(d->dialect, sector->special).secret) {
            draw_sector(d, s, NDL_INK_SECRET);
            draw_sector(d, s, NDL_INK_SECRET_EDGE);
        }
    }
}

// ---- Things ----

// Only the things of a game that is played are known to be items.
static ndl_ink item_ink(const ndl_profile *profile, uint32_t type)
{
    const ndl_gear *gear = profile->roles->gear;
    for (const ndl_item *item = gear->items; item < gear->items + gear->item_count; item++)
        if (item->type == type && (item->kind == NDL_ITEM_WEAPON || item->kind == NDL_ITEM_AMMO))
            return item->kind == NDL_ITEM_WEAPON ? NDL_INK_WEAPON : NDL_INK_AMMO;
    return type == profile->def->melee_weapon ? NDL_INK_WEAPON : NDL_INK_HEALTH;
}

static ndl_ink thing_ink(ndl_dialect dialect, const ndl_thing_meaning *meaning)
{
    switch (meaning->role) {
    case NDL_IS_PLAYER_START:
        return meaning->number == 1 ? NDL_INK_START : NDL_INK_OTHER_START;
    case NDL_IS_DEATHMATCH_START:
        return NDL_INK_OTHER_START;
    case NDL_IS_DESTINATION:
        return NDL_INK_DESTINATION;
    case NDL_IS_KEY:
        return NDL_INK_KEY + key_ink(dialect, meaning->keys) - 1;
    case NDL_IS_MONSTER:
        return NDL_INK_MONSTER;
    default:
        return meaning->flags & NDL_FLAG_SPECIAL
                   ? item_ink(ndl_profile_of_dialect(dialect), meaning->type)
                   : NDL_INK_OTHER_THING;
    }
}

static void draw_things(const drafter *d)
{
    for (const ndl_thing *t = d->map->things; t < d->map->things + d->map->thing_count; t++) {
        ndl_thing_meaning meaning = ndl_thing_meaning_of(d->dialect, NULL, t->type);
        ndl_ink ink = thing_ink(d->dialect, &meaning);
        ndl_path *path = path_for(d, ink);
        int32_t radius = meaning.radius ? meaning.radius : UNKNOWN_RADIUS;
        if (ink <= NDL_INK_HEALTH && !(meaning.flags & NDL_FLAG_SOLID))
            radius = ITEM_RADIUS;
        if (path)
            ndl_path_add(path, (ndl_path_point){(float)ndl_to_real(t->x), (float)ndl_to_real(t->y),
                                                true, (int16_t)radius, (int16_t)(t->angle % 360)});
    }
}

// ---- The whole ----

static void widen(double *low, double *high)
{
    double lack = NDL_MAX(LEAST_EXTENT - (*high - *low), 0);
    *low -= lack / 2;
    *high += lack / 2;
}

static ndl_drawing empty_drawing(const ndl_map *map, const ndl_plan_options *options)
{
    ndl_box box = ndl_map_bounds(map);
    uint32_t usual = (1U << NDL_PLAN_SUBSECTORS) - 1;
    ndl_drawing drawing = {.left = ndl_to_real(box.left),
                           .bottom = ndl_to_real(box.bottom),
                           .right = ndl_to_real(box.right),
                           .top = ndl_to_real(box.top),
                           .layers =
                               ((usual | options->show) & ~options->hide) | 1U << NDL_PLAN_WALLS};
    widen(&drawing.left, &drawing.right);
    widen(&drawing.bottom, &drawing.top);
    return drawing;
}

// A teleport breaks the line.
static void draw_playtest(ndl_drawing *drawing, const ndl_plan_options *options)
{
    enum { LONGEST_STEP = 48, SHORTEST_STEP = 6 };
    ndl_path *paths = drawing->paths;
    for (uint32_t i = 0, last = 0; i < options->route_count; i++) {
        double x = ndl_to_real(options->route[i].x), y = ndl_to_real(options->route[i].y);
        double step = fmax(fabs(x - ndl_to_real(options->route[last].x)),
                           fabs(y - ndl_to_real(options->route[last].y)));
        if (i + 1 == options->route_count)
            ndl_path_to(&paths[NDL_INK_ROUTE_END], x, y, true);
        if (i && step < SHORTEST_STEP)
            continue;
        for (ndl_ink ink = NDL_INK_ROUTE_EDGE; ink <= NDL_INK_ROUTE; ink++)
            ndl_path_to(&paths[ink], x, y, !i || step > LONGEST_STEP);
        last = i;
    }
    for (uint32_t i = 0; i < options->mark_count; i++) {
        const ndl_plan_mark *mark = &options->marks[i];
        if (mark->kind <= NDL_MARK_OVERFLOW)
            ndl_path_to(&paths[NDL_INK_MARK + mark->kind], ndl_to_real(mark->at.x),
                        ndl_to_real(mark->at.y), true);
    }
}

ndl_status ndl_drawing_make(const ndl_map *map, const ndl_plan_options *options, ndl_drawing *out,
                            ndl_error *err)
{
    *out = empty_drawing(map, options);
    ndl_arena *arena = &out->arena;
    out->survey = ndl_survey_map(arena, map);
    out->face_stamps = NDL_NEW(arena, uint32_t, 2 * (size_t)map->line_count);
    drafter d = {.map = map,
                 .drawing = out,
                 .by_hand = NDL_NEW(arena, ndl_ink, map->sector_count),
                 .by_tag = NDL_NEW(arena, ndl_ink, map->sector_count)};
    ndl_fixed *heights = NDL_NEW(arena, ndl_fixed, map->sector_count + 1);
    if (arena->failed)
        return ndl_out_of_memory(err);
    ndl_target target = options->target ? options->target : ndl_guess_target(&out->survey).target;
    d.dialect = ndl_dialect_of(target, map);
    draw_lines(&d);
    draw_sectors(&d, heights);
    draw_things(&d);
    draw_playtest(out, options);

    ndl_status status = NDL_OK;
    if (!status && out->layers >> NDL_PLAN_SUBSECTORS) {
        if (!options->tree)
            return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "subsectors and partitions need a tree");
        status = ndl_draw_tree(out, map, options->tree, err);
    }
    for (int ink = 0; ink < NDL_INK_COUNT && !status; ink++)
        if (out->paths[ink].failed)
            status = ndl_out_of_memory(err);
    return status;
}

void ndl_drawing_free(ndl_drawing *drawing)
{
    for (int ink = 0; ink < NDL_INK_COUNT; ink++)
        ndl_path_free(&drawing->paths[ink]);
    ndl_arena_free(&drawing->arena);
}
