// Joining nodes by edges, outwards from the starts.
#include "playtest/nav.h"

#include <stdlib.h>

#include "base/error.h"

enum {
    SIDE = NDL_CELL_SAMPLES,
    MOST_NODES = 1500000, // About 150 MB, with their edges.
    MOST_CONTACTS = 8 * SIDE * SIDE + 4,
};

// A sample of one node beside a sample of another.
typedef struct contact {
    int32_t x, y, dx, dy;
    uint32_t to;
} contact;

typedef struct linker {
    ndl_nav *nav;
    uint32_t cell;
    contact contacts[MOST_CONTACTS];
    ndl_keyed order[MOST_CONTACTS];
    uint32_t count;
} linker;

static void add_contact(linker *l, uint32_t from, contact c)
{
    c.to = ndl_nav_sample(l->nav, c.x + c.dx, c.y + c.dy);
    if (c.to == NDL_NONE || c.to == from)
        return;
    l->contacts[l->count] = c;
    l->order[l->count] = (ndl_keyed){(uint64_t)from << 32 | c.to, l->count};
    l->count++;
}

// Diagonal edges keep paths through open rooms short. They pass only between like nodes.
static void add_corner(linker *l, contact c)
{
    const ndl_nav *nav = l->nav;
    uint32_t from = ndl_nav_sample(nav, c.x, c.y);
    for (int i = 1; i < 4 && from != NDL_NONE; i++) {
        uint32_t other = ndl_nav_sample(nav, c.x + (i & 1) * c.dx, c.y + (i >> 1) * c.dy);
        if (other == NDL_NONE || nav->nodes[other].footing != nav->nodes[from].footing)
            return;
    }
    if (from != NDL_NONE)
        add_contact(l, from, c);
}

static bool may_obstruct(const ndl_nav *nav, uint32_t node, uint32_t from, uint32_t to)
{
    if (node == NDL_NONE)
        return true;
    const ndl_nav_footing *own = &nav->footings[nav->nodes[node].footing];
    const ndl_nav_footing *a = &nav->footings[nav->nodes[from].footing],
                          *b = &nav->footings[nav->nodes[to].footing];
    return own != a && own != b &&
           (own->mover_count > NDL_MIN(a->mover_count, b->mover_count) ||
            own->floor > NDL_MAX(a->floor, b->floor) + NDL_BOT_STEP);
}

// Only the end of a move is tested, so a player slips between two corners that leave him exactly
// no room. Maps rely on that without knowing.
static void add_pinches(linker *l, int32_t left, int32_t bottom)
{
    const ndl_nav *nav = l->nav;
    const ndl_nav_cell *cell = &nav->cells[l->cell];
    const uint8_t *labels = nav->labels[cell->labels];
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        int32_t x = i % SIDE, y = i / SIDE;
        if (labels[i] == NDL_NO_LABEL ||
            (x && x < SIDE - 1 && labels[i - 1] == labels[i] && labels[i + 1] == labels[i]))
            continue;
        uint32_t from = cell->first_node + labels[i];
        for (int32_t way = 0; way < 4; way++) {
            contact c = {left + x, bottom + y, way & 1 ? 1 : -1, way & 2 ? 1 : -1, NDL_NONE};
            uint32_t to = ndl_nav_sample(nav, c.x + c.dx, c.y + c.dy);
            if (to != NDL_NONE &&
                may_obstruct(nav, ndl_nav_sample(nav, c.x + c.dx, c.y), from, to) &&
                may_obstruct(nav, ndl_nav_sample(nav, c.x, c.y + c.dy), from, to))
                add_contact(l, from, c);
        }
    }
}

static void find_contacts(linker *l, int32_t left, int32_t bottom)
{
    static const int32_t ways[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const ndl_nav *nav = l->nav;
    const ndl_nav_cell *cell = &nav->cells[l->cell];
    for (size_t way = 0; way < NDL_COUNT(ways); way++) {
        int32_t dx = ways[way][0], dy = ways[way][1];
        int32_t rim_x = dx > 0 ? SIDE - 1 : 0, rim_y = dy > 0 ? SIDE - 1 : 0;
        for (int32_t i = 0; i < SIDE; i++) {
            contact c = {left + (dx ? rim_x : i), bottom + (dy ? rim_y : i), dx, dy, NDL_NONE};
            uint32_t from = ndl_nav_sample(nav, c.x, c.y);
            if (from != NDL_NONE)
                add_contact(l, from, c);
        }
        int32_t east = way & 1, north = way >> 1 & 1;
        add_corner(l, (contact){left + east * (SIDE - 1), bottom + north * (SIDE - 1), 2 * east - 1,
                                2 * north - 1, NDL_NONE});
    }
    if (cell->labels != NDL_NONE)
        add_pinches(l, left, bottom);
    if (cell->node_count < 2)
        return;
    const uint8_t *labels = nav->labels[cell->labels];
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        for (int32_t dy = 0; dy < 2 && labels[i] != NDL_NO_LABEL; dy++) {
            int32_t x = i % SIDE, y = i / SIDE, dx = !dy, beside = i + dx + dy * SIDE;
            if (x + dx == SIDE || y + dy == SIDE || labels[beside] == labels[i] ||
                labels[beside] == NDL_NO_LABEL)
                continue;
            add_contact(l, cell->first_node + labels[i],
                        (contact){left + x, bottom + y, dx, dy, 0});
            add_contact(l, cell->first_node + labels[beside],
                        (contact){left + x + dx, bottom + y + dy, -dx, -dy, 0});
        }
    }
}

// Vanilla: P_TryMove counts a linedef as crossed if the box touches it and the centre changes
// sides, so a little past its ends too.
static void find_crossing(const linker *l, ndl_vec from, ndl_nav_edge *edge, float radius)
{
    const ndl_nav *nav = l->nav;
    for (uint32_t i = nav->contents.starts[l->cell]; i < nav->contents.starts[l->cell + 1]; i++) {
        uint32_t number = nav->content_items[nav->contents.items[i]];
        if (number >= nav->map->line_count)
            break;
        const ndl_nav_line *line = &nav->lines[number];
        if (line->rank > (edge->line == NDL_NONE ? 0 : nav->lines[edge->line].rank) &&
            ndl_vec_is_behind(line, from) != ndl_vec_is_behind(line, edge->at) &&
            ndl_box_touches(line, edge->at, radius)) {
            edge->line = number;
            edge->from_behind = ndl_vec_is_behind(line, from);
        }
    }
}

static void link_cell(ndl_nav *nav, uint32_t cell)
{
    int32_t column = (int32_t)cell % nav->columns, row = (int32_t)cell / nav->columns;
    for (int32_t i = 0; i < 9; i++)
        ndl_nav_build_cell(nav, column + i % 3 - 1, row + i / 3 - 1);
    linker l;
    l.nav = nav;
    l.cell = cell;
    l.count = 0;
    nav->cells[cell].is_linked = true;
    find_contacts(&l, column * SIDE, row * SIDE);
    ndl_sort_keyed(l.order, l.count);
    if (!NDL_RESERVE(nav->edges, nav->edge_room, nav->edge_count + l.count + 1)) {
        nav->arena.failed = true;
        return;
    }
    for (uint32_t first = 0, end = 0; first < l.count; first = end) {
        while (end < l.count && l.order[end].key == l.order[first].key)
            end++;
        const contact *c = &l.contacts[l.order[(first + end) / 2].index];
        ndl_nav_node *from = &nav->nodes[l.order[first].key >> 32];
        ndl_nav_edge edge = {
            .to = c->to, .line = NDL_NONE, .at = ndl_nav_point(nav, c->x + c->dx, c->y + c->dy)};
        edge.length = (uint16_t)(ndl_vec_distance(from->at, nav->nodes[c->to].at) + 1);
        find_crossing(&l, ndl_nav_point(nav, c->x, c->y), &edge, nav->radius);
        if (!from->edge_count++)
            from->first_edge = nav->edge_count;
        nav->edges[nav->edge_count++] = edge;
    }
}

static void lay_out(ndl_nav *nav)
{
    ndl_box bounds = ndl_map_bounds(nav->map);
    nav->left = (ndl_to_units(bounds.left) & -NDL_NAV_CELL) - NDL_NAV_CELL;
    nav->bottom = (ndl_to_units(bounds.bottom) & -NDL_NAV_CELL) - NDL_NAV_CELL;
    nav->columns = (ndl_to_units(bounds.right) - nav->left) / NDL_NAV_CELL + 2;
    nav->rows = (ndl_to_units(bounds.top) - nav->bottom) / NDL_NAV_CELL + 2;
    size_t count = (size_t)nav->columns * (size_t)nav->rows;
    nav->cells = NDL_NEW(&nav->arena, ndl_nav_cell, count);
    nav->footing_slots = NDL_NEW(&nav->arena, uint32_t, NDL_FOOTING_SLOTS);
    for (size_t i = 0; nav->cells && i < count; i++)
        nav->cells[i].first_node = NDL_NONE;
    ndl_nav_sort_contents(nav);
}

typedef struct node_stack {
    uint32_t *items;
    size_t count, room;
} node_stack;

static void enliven(ndl_nav *nav, node_stack *stack, uint32_t node)
{
    if (node == NDL_NONE || nav->nodes[node].is_live)
        return;
    nav->nodes[node].is_live = true;
    if (NDL_RESERVE(stack->items, stack->room, stack->count + 1))
        stack->items[stack->count++] = node;
    else
        nav->arena.failed = true;
}

ndl_status ndl_nav_build(ndl_nav *nav, const ndl_vec *seeds, uint32_t seed_count, ndl_error *err)
{
    lay_out(nav);
    node_stack stack = {0};
    for (uint32_t i = 0; i < seed_count && !nav->arena.failed; i++) {
        int32_t column = ndl_nav_column(nav, seeds[i].x) / SIDE;
        int32_t row = ndl_nav_row(nav, seeds[i].y) / SIDE;
        for (int32_t k = 0; k < 9; k++)
            ndl_nav_build_cell(nav, column + k % 3 - 1, row + k / 3 - 1);
        enliven(nav, &stack, ndl_nav_locate(nav, seeds[i], NULL, 0));
    }
    while (stack.count && !nav->arena.failed && nav->node_count <= MOST_NODES) {
        uint32_t node = stack.items[--stack.count];
        ndl_vec at = nav->nodes[node].at;
        uint32_t cell = ndl_nav_cell_of(nav, ndl_nav_column(nav, at.x), ndl_nav_row(nav, at.y));
        if (!nav->cells[cell].is_linked)
            link_cell(nav, cell);
        for (uint32_t i = 0; i < nav->nodes[node].edge_count; i++)
            enliven(nav, &stack, nav->edges[nav->nodes[node].first_edge + i].to);
    }
    free(stack.items);
    if (nav->node_count > MOST_NODES || nav->arena.failed)
        return NDL_FAIL(err, NDL_ERROR_LIMIT, "%s: %s: the map is too large to playtest",
                        nav->map->path, nav->map->name.text);
    return NDL_OK;
}

void ndl_nav_free(ndl_nav *nav)
{
    free(nav->content_items);
    free(nav->nodes);
    free(nav->edges);
    free(nav->footings);
    free(nav->labels);
    ndl_arena_free(&nav->arena);
}

static bool can_stand(const ndl_nav *nav, uint32_t node, const ndl_band *bands, int32_t floor)
{
    if (!bands)
        return true;
    ndl_band band = ndl_node_band(nav, node, bands);
    return band.low == floor && band.ceiling - floor >= NDL_BOT_HEIGHT;
}

uint32_t ndl_nav_locate(const ndl_nav *nav, ndl_vec at, const ndl_band *bands, int32_t floor)
{
    enum { REACH = 4, WRONG_FLOOR = 20 };
    int32_t x = ndl_nav_column(nav, at.x), y = ndl_nav_row(nav, at.y);
    uint32_t best = ndl_nav_sample(nav, x, y);
    if (best != NDL_NONE && can_stand(nav, best, bands, floor))
        return best;
    float least = INFINITY;
    for (int32_t reach = 1; reach <= REACH && least >= WRONG_FLOOR; reach += REACH - 1) {
        for (int32_t row = y - reach; row <= y + reach; row++) {
            for (int32_t column = x - reach; column <= x + reach; column++) {
                uint32_t node = ndl_nav_sample(nav, column, row);
                if (node == NDL_NONE)
                    continue;
                float distance = ndl_vec_distance(at, ndl_nav_point(nav, column, row));
                if (!can_stand(nav, node, bands, floor))
                    distance += WRONG_FLOOR;
                if (distance < least) {
                    least = distance;
                    best = node;
                }
            }
        }
    }
    return best;
}

const ndl_nav_edge *ndl_nav_edge_between(const ndl_nav *nav, uint32_t from, uint32_t to)
{
    NDL_FOR_EACH_EDGE(edge, nav, from)
    {
        if (edge->to == to)
            return edge;
    }
    return NULL;
}
