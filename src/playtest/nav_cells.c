// Cutting a cell into nodes.
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "map/tree.h"
#include "playtest/nav.h"

enum { SIDE = NDL_CELL_SAMPLES, SAMPLES = SIDE * SIDE, MOST_MOVERS = 32, MOST_DIVIDERS = 30 };

// Bits of sample.marks. The others say which side of each dividing linedef it is on.
#define BLOCKED (1U << 31)
#define CLUTTERED (1U << 30)

// What a box at one point touches. Neighbours that agree in all of it are in one node.
typedef struct sample {
    int32_t floor, ceiling;
    uint32_t movers, marks;
} sample;

static const sample untouched = {.floor = -NDL_FAR, .ceiling = NDL_FAR};

typedef struct cutter {
    ndl_nav *nav;
    int32_t x, y; // Of the first sample.
    sample samples[SAMPLES];
    uint32_t movers[MOST_MOVERS], mover_count, divider_count;
} cutter;

// ---- What each cell has in it ----

typedef struct content_list {
    uint32_t *cells, *items;
    size_t count, cell_room, item_room;
} content_list;

static void list_item(ndl_nav *nav, content_list *list, uint32_t item, const ndl_nav_line *shape,
                      float radius)
{
    ndl_vec middle = ndl_vec_along(shape->from, shape->delta, 0.5F);
    float across = fabsf(shape->delta.x) / 2 + radius, down = fabsf(shape->delta.y) / 2 + radius;
    int32_t right = NDL_MIN(ndl_nav_column(nav, middle.x + across) / SIDE, nav->columns - 1);
    int32_t top = NDL_MIN(ndl_nav_row(nav, middle.y + down) / SIDE, nav->rows - 1);
    int32_t left = NDL_MAX(ndl_nav_column(nav, middle.x - across) / SIDE, 0);
    for (int32_t row = NDL_MAX(ndl_nav_row(nav, middle.y - down) / SIDE, 0); row <= top; row++) {
        for (int32_t column = left; column <= right; column++) {
            ndl_vec centre = ndl_nav_point(nav, column * SIDE + SIDE / 2, row * SIDE + SIDE / 2);
            if (!ndl_box_touches(shape, centre, radius + NDL_NAV_CELL / 2.0F + 2))
                continue;
            if (!NDL_RESERVE(list->cells, list->cell_room, list->count + 1) ||
                !NDL_RESERVE(list->items, list->item_room, list->count + 1)) {
                nav->arena.failed = true;
                return;
            }
            list->cells[list->count] = (uint32_t)(row * nav->columns + column);
            list->items[list->count++] = item;
        }
    }
}

void ndl_nav_sort_contents(ndl_nav *nav)
{
    enum { MOST_CONTENTS = 1 << 23 };
    content_list list = {0};
    uint32_t line_count = nav->map->line_count;
    for (uint32_t i = 0; i < line_count && !nav->arena.failed; i++) {
        if (nav->lines[i].front != NDL_NONE)
            list_item(nav, &list, i, &nav->lines[i], nav->radius);
        nav->arena.failed |= list.count > MOST_CONTENTS;
    }
    for (uint32_t i = 0; i < nav->thing_count && !nav->arena.failed; i++) {
        list_item(nav, &list, line_count + i, &(ndl_nav_line){.from = nav->things[i].at},
                  nav->radius + nav->things[i].radius);
        nav->arena.failed |= list.count > MOST_CONTENTS;
    }
    nav->contents = ndl_group_items(&nav->arena, list.cells, (uint32_t)list.count,
                                    (uint32_t)(nav->columns * nav->rows));
    nav->content_items = list.items;
    free(list.cells);
}

// ---- Footings ----

static void add_sector(const ndl_nav *nav, ndl_nav_footing *footing, uint32_t sector)
{
    if (!nav->is_movable[sector]) {
        footing->floor = NDL_MAX(footing->floor, ndl_to_units(nav->map->sectors[sector].floor));
        footing->ceiling =
            NDL_MIN(footing->ceiling, ndl_to_units(nav->map->sectors[sector].ceiling));
        return;
    }
    uint32_t at = 0;
    while (at < footing->mover_count && footing->movers[at] < sector)
        at++;
    if (footing->mover_count == NDL_FOOTING_MOVERS ||
        (at < footing->mover_count && footing->movers[at] == sector))
        return;
    memmove(&footing->movers[at + 1], &footing->movers[at],
            (footing->mover_count++ - at) * sizeof *footing->movers);
    footing->movers[at] = sector;
}

static uint32_t number_footing(ndl_nav *nav, const ndl_nav_footing *footing)
{
    uint64_t hash = ndl_mix((uint64_t)footing->floor << 32 ^ (uint32_t)footing->ceiling);
    for (uint32_t i = 0; i < footing->mover_count; i++)
        hash = ndl_mix(hash + footing->movers[i]);
    uint32_t *slot;
    for (; *(slot = &nav->footing_slots[hash % NDL_FOOTING_SLOTS]); hash++) {
        if (!memcmp(&nav->footings[*slot - 1], footing, sizeof *footing))
            return *slot - 1;
    }
    if (nav->footing_count > NDL_FOOTING_SLOTS / 4 * 3 ||
        !NDL_RESERVE(nav->footings, nav->footing_room, nav->footing_count + 1)) {
        nav->arena.failed = true;
        return 0;
    }
    nav->footings[nav->footing_count] = *footing;
    return (*slot = ++nav->footing_count) - 1;
}

uint32_t ndl_nav_footing_of(ndl_nav *nav, uint32_t one, uint32_t other)
{
    ndl_nav_footing footing = {.floor = -NDL_FAR, .ceiling = NDL_FAR};
    add_sector(nav, &footing, one);
    add_sector(nav, &footing, other);
    return number_footing(nav, &footing);
}

// ---- Sampling ----

static void touch_sector(cutter *c, sample *touch, uint32_t sector)
{
    if (!c->nav->is_movable[sector]) {
        const ndl_sector *fixed = &c->nav->map->sectors[sector];
        touch->floor = NDL_MAX(touch->floor, ndl_to_units(fixed->floor));
        touch->ceiling = NDL_MIN(touch->ceiling, ndl_to_units(fixed->ceiling));
        return;
    }
    uint32_t at = 0;
    while (at < c->mover_count && c->movers[at] != sector)
        at++;
    if (at == MOST_MOVERS)
        return;
    c->movers[at] = sector;
    c->mover_count = NDL_MAX(c->mover_count, at + 1);
    touch->movers |= 1U << at;
}

// The samples from `first` to `last` of a row, at which a box touches a shape.
typedef struct stretch {
    int32_t first, last;
} stretch;

static stretch stretch_of(const cutter *c, const ndl_nav_line *shape, float radius, int32_t y)
{
    const ndl_nav *nav = c->nav;
    ndl_vec middle = ndl_vec_along(shape->from, shape->delta, 0.5F);
    float across = fabsf(shape->delta.x) / 2 + radius;
    if (fabsf(ndl_nav_point(nav, c->x, c->y + y).y - middle.y) >=
        fabsf(shape->delta.y) / 2 + radius)
        return (stretch){0, -1};
    stretch s = {NDL_MAX(ndl_nav_column(nav, middle.x - across) - c->x, 0),
                 NDL_MIN(ndl_nav_column(nav, middle.x + across) - c->x, SIDE - 1)};
    while (s.first <= s.last &&
           !ndl_box_touches(shape, ndl_nav_point(nav, c->x + s.first, c->y + y), radius))
        s.first++;
    while (s.last > s.first &&
           !ndl_box_touches(shape, ndl_nav_point(nav, c->x + s.last, c->y + y), radius))
        s.last--;
    return s;
}

static void stamp_line(cutter *c, const ndl_nav_line *line)
{
    const ndl_nav *nav = c->nav;
    sample touch = {.floor = -NDL_FAR, .ceiling = NDL_FAR, .marks = line->blocks ? BLOCKED : 0};
    if (!line->blocks) {
        touch_sector(c, &touch, line->front);
        touch_sector(c, &touch, line->back);
    }
    for (int32_t y = 0; y < SIDE; y++) {
        for (stretch row = stretch_of(c, line, nav->radius, y); row.first <= row.last;
             row.first++) {
            sample *s = &c->samples[y * SIDE + row.first];
            *s = (sample){NDL_MAX(s->floor, touch.floor), NDL_MIN(s->ceiling, touch.ceiling),
                          s->movers | touch.movers, s->marks | touch.marks};
        }
    }
    if (!line->divides || line->blocks)
        return;
    uint32_t mark = 1U << c->divider_count++ % MOST_DIVIDERS;
    for (int32_t i = 0; i < SAMPLES; i++) {
        if (ndl_vec_is_behind(line, ndl_nav_point(nav, c->x + i % SIDE, c->y + i / SIDE)))
            c->samples[i].marks ^= mark;
    }
}

static uint32_t sector_at(const ndl_nav *nav, ndl_vec p)
{
    ndl_vertex at = ndl_vec_vertex(p);
    return ndl_tree_sector_at(nav->tree, at.x, at.y);
}

// A box that touches no linedef is wholly in one sector. Giving it that sector's heights lets it
// share a node with those that touch only harmless ones.
static void finish_samples(cutter *c)
{
    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t x = 0; x < SIDE; x++) {
            sample *s = &c->samples[y * SIDE + x];
            if (s->marks & BLOCKED || s->floor != -NDL_FAR || s->movers) {
                s->marks |= s->ceiling - s->floor < c->nav->height ? BLOCKED : 0;
                continue;
            }
            sample own = *s;
            touch_sector(c, &own, sector_at(c->nav, ndl_nav_point(c->nav, c->x + x, c->y + y)));
            own.marks = own.ceiling - own.floor < c->nav->height ? BLOCKED : 0;
            for (; x < SIDE && s->floor == -NDL_FAR && !s->movers && !(s->marks & BLOCKED);
                 x++, s++)
                *s = (sample){own.floor, own.ceiling, own.movers, s->marks | own.marks};
            x--;
        }
    }
}

// Sectors that move are taken as the map starts. Heretic: PIT_CheckThing
static void meet_thing(const cutter *c, const ndl_nav_thing *thing, sample *s)
{
    const ndl_nav *nav = c->nav;
    int32_t floor = s->floor;
    for (uint32_t i = 0; i < c->mover_count; i++) {
        if (s->movers >> i & 1)
            floor = NDL_MAX(floor, ndl_to_units(nav->map->sectors[c->movers[i]].floor));
    }
    // Nobody steps up onto a thing, however low.
    int32_t perch = NDL_MAX(thing->top, floor + NDL_BOT_STEP) + 1;
    if (floor > thing->top)
        return;
    if (floor + nav->height < thing->bottom)
        s->ceiling = NDL_MIN(s->ceiling, thing->bottom - 1);
    else if (thing->can_be_shot)
        s->marks |= CLUTTERED;
    else if (nav->has_flight && !s->movers && s->ceiling - perch >= nav->height)
        s->floor = perch;
    else
        s->marks |= BLOCKED;
}

static void stamp_thing(cutter *c, const ndl_nav_thing *thing)
{
    const ndl_nav_line shape = {.from = thing->at};
    for (int32_t y = 0; y < SIDE; y++) {
        for (stretch row = stretch_of(c, &shape, c->nav->radius + thing->radius, y);
             row.first <= row.last; row.first++)
            meet_thing(c, thing, &c->samples[y * SIDE + row.first]);
    }
}

// Things come last, since whether one is in the way depends on the floor.
static void take_samples(cutter *c, uint32_t next, uint32_t end)
{
    const ndl_nav *nav = c->nav;
    for (int32_t i = 0; i < SAMPLES; i++)
        c->samples[i] = untouched;
    for (; next < end && nav->content_items[nav->contents.items[next]] < nav->map->line_count;
         next++)
        stamp_line(c, &nav->lines[nav->content_items[nav->contents.items[next]]]);
    finish_samples(c);
    for (; next < end; next++)
        stamp_thing(
            c, &nav->things[nav->content_items[nav->contents.items[next]] - nav->map->line_count]);
}

// ---- Nodes ----

static void add_node(cutter *c, const sample *s, ndl_vec at)
{
    ndl_nav *nav = c->nav;
    if (!NDL_RESERVE(nav->nodes, nav->node_room, nav->node_count + 1)) {
        nav->arena.failed = true;
        return;
    }
    uint32_t sector = sector_at(nav, at);
    ndl_nav_footing footing = {.floor = s->floor, .ceiling = s->ceiling};
    add_sector(nav, &footing, sector);
    for (uint32_t i = 0; i < c->mover_count; i++) {
        if (s->movers >> i & 1)
            add_sector(nav, &footing, c->movers[i]);
    }
    int32_t floor = footing.floor;
    for (uint32_t i = 0; i < footing.mover_count; i++)
        floor = NDL_MAX(floor, ndl_to_units(nav->map->sectors[footing.movers[i]].floor));
    nav->nodes[nav->node_count++] = (ndl_nav_node){
        .at = at,
        .footing = number_footing(nav, &footing),
        .sector = sector,
        .is_cluttered = s->marks & CLUTTERED,
        .overhangs = floor - ndl_to_units(nav->map->sectors[sector].floor) > NDL_BOT_STEP,
        .cluster = NDL_NONE,
    };
}

// Labels the samples that are joined to `first`, and makes them a node.
static void flood(cutter *c, uint8_t *labels, int32_t first, uint8_t label)
{
    int32_t members[SAMPLES] = {first}, count = 1, sum_x = 0, sum_y = 0;
    labels[first] = label;
    for (int32_t next = 0; next < count; next++) {
        int32_t i = members[next], x = i % SIDE, y = i / SIDE;
        sum_x += x;
        sum_y += y;
        const int32_t around[] = {x ? i - 1 : i, x < SIDE - 1 ? i + 1 : i, y ? i - SIDE : i,
                                  y < SIDE - 1 ? i + SIDE : i};
        for (size_t k = 0; k < NDL_COUNT(around); k++) {
            if (labels[around[k]] == NDL_NO_LABEL &&
                !memcmp(&c->samples[around[k]], &c->samples[first], sizeof(sample)))
                labels[members[count++] = around[k]] = label;
        }
    }
    int32_t best = first, least = INT32_MAX;
    for (int32_t next = 0; next < count; next++) {
        int32_t dx = members[next] % SIDE * count - sum_x,
                dy = members[next] / SIDE * count - sum_y;
        if (dx * dx + dy * dy < least) {
            least = dx * dx + dy * dy;
            best = members[next];
        }
    }
    add_node(c, &c->samples[first], ndl_nav_point(c->nav, c->x + best % SIDE, c->y + best / SIDE));
}

void ndl_nav_build_cell(ndl_nav *nav, int32_t column, int32_t row)
{
    uint32_t number = ndl_nav_cell_of(nav, column * SIDE, row * SIDE);
    if (number == NDL_NONE || nav->cells[number].first_node != NDL_NONE)
        return;
    ndl_nav_cell *cell = &nav->cells[number];
    *cell = (ndl_nav_cell){.first_node = nav->node_count, .labels = NDL_NONE};
    cutter c;
    c.nav = nav;
    c.x = column * SIDE;
    c.y = row * SIDE;
    c.mover_count = c.divider_count = 0;
    uint32_t first = nav->contents.starts[number], end = nav->contents.starts[number + 1];
    if (first == end) {
        add_node(&c, &untouched, ndl_nav_point(nav, c.x + SIDE / 2, c.y + SIDE / 2));
    } else if (NDL_RESERVE(nav->labels, nav->label_room, nav->label_count + 1)) {
        take_samples(&c, first, end);
        uint8_t *labels = nav->labels[nav->label_count], count = 0;
        memset(labels, NDL_NO_LABEL, SAMPLES);
        for (int32_t i = 0; i < SAMPLES && count < NDL_NO_LABEL; i++) {
            if (labels[i] == NDL_NO_LABEL && !(c.samples[i].marks & BLOCKED))
                flood(&c, labels, i, count++);
        }
        if (count > 1 || (count && memchr(labels, NDL_NO_LABEL, SAMPLES)))
            cell->labels = nav->label_count++;
    } else {
        nav->arena.failed = true;
    }
    cell->node_count = nav->arena.failed ? 0 : (uint8_t)(nav->node_count - cell->first_node);
}
