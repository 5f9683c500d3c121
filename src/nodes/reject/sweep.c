#include "nodes/reject/sweep.h"

#include <stdlib.h>

#define EDGE_ON 1e-7 // A stretch that looks narrower than this cannot be crossed.

// These fit a distance along a cut into 32 bits.
#define ORDER_OFFSET 262144.0
#define ORDER_SCALE 4096.0

typedef struct cell_range {
    uint32_t first, end;
} cell_range;

typedef struct builder {
    const ndl_places *places;
    const ndl_cells *cells;
    bool is_mirrored;
    ndl_sweep *out;
    cell_range *room_cells;
    uint32_t *room_of_cell;
    ndl_keyed *order; // Room for every border or every claim.
    size_t portal_count, portal_room, exit_count, exit_room, tenant_count, tenant_room;
} builder;

static void find_walled_cuts(const builder *b, bool *is_walled)
{
    const ndl_cells *cells = b->cells;
    for (const ndl_border *e = cells->borders; e < cells->borders + cells->border_count; e++)
        is_walled[e->cut] |= !ndl_border_is_open(e, b->places->line_is_clear);
    for (uint32_t i = cells->cut_count; i-- > 0;) {
        for (int side = 0; side < 2; side++) {
            uint32_t child = cells->cuts[i].child[side], cell = child & ~NDL_LEAF;
            is_walled[i] |= child & NDL_LEAF ? cells->cells[cell].is_outermost ||
                                                   b->places->zones[cell] == NDL_NONE
                                             : is_walled[child];
        }
    }
}

static uint32_t outermost_cell(const ndl_cells *cells, uint32_t at, int side)
{
    while (!(at & NDL_LEAF))
        at = cells->cuts[at].child[side];
    return at & ~NDL_LEAF;
}

// Lists the rooms from near to far, for sight along the diagonal.
static void order_rooms(builder *b, const bool *is_walled, uint32_t *stack)
{
    size_t depth = 0;
    stack[depth++] = b->cells->root;
    while (depth) {
        uint32_t at = stack[--depth];
        if (!(at & NDL_LEAF) && is_walled[at]) {
            const ndl_cut *cut = &b->cells->cuts[at];
            ndl_xy along = cut->axis.direction;
            bool front_is_far = (b->is_mirrored ? -along.y : along.y) > along.x;
            stack[depth++] = cut->child[!front_is_far];
            stack[depth++] = cut->child[front_is_far];
            continue;
        }
        cell_range range = {outermost_cell(b->cells, at, NDL_FRONT),
                            outermost_cell(b->cells, at, NDL_BACK) + 1};
        bool is_void = b->places->zones[range.first] == NDL_NONE;
        for (uint32_t i = range.first; i < range.end; i++)
            b->room_of_cell[i] = is_void ? NDL_NONE : b->out->room_count;
        if (!is_void)
            b->room_cells[b->out->room_count++] = range;
    }
}

// Whether sight can cross a stretch from its right to its left.
static inline bool faces_sight(const builder *b, ndl_xy from, ndl_xy to)
{
    double rise = b->is_mirrored ? to.y - from.y : from.y - to.y;
    return NDL_MAX(rise, to.x - from.x) > EDGE_ON;
}

// For such sight within `slack` of it.
static inline ndl_gate gate_of(const builder *b, ndl_xy from, ndl_xy to, double slack,
                               uint32_t room)
{
    ndl_xy left = b->is_mirrored ? to : from, right = b->is_mirrored ? from : to;
    double sign = b->is_mirrored ? -1 : 1;
    return (ndl_gate){ndl_opening_between(ndl_post_at(sign * left.x - slack, left.y + slack, 1),
                                          ndl_post_at(sign * right.x + slack, right.y - slack, -1)),
                      room};
}

static inline uint32_t room_beyond(const builder *b, const ndl_border *border)
{
    return ndl_border_is_open(border, b->places->line_is_clear) ? b->room_of_cell[border->neighbour]
                                                                : NDL_NONE;
}

// One place may have been rounded a step each way.
static bool same_post(ndl_beam_post a, ndl_beam_post b)
{
    return fabsf(a.y - b.y) <= NDL_POST_STEP && fabsf((a.y - a.u) - (b.y - b.u)) <= NDL_POST_STEP;
}

// Makes one portal of two in a row, if they lead to the same room.
static bool widen(ndl_gate *portal, const ndl_gate *next)
{
    if (portal->room != next->room)
        return false;
    if (same_post(portal->opening.right, next->opening.left))
        portal->opening = ndl_opening_between(portal->opening.left, next->opening.right);
    else if (same_post(portal->opening.left, next->opening.right))
        portal->opening = ndl_opening_between(next->opening.left, portal->opening.right);
    else
        return false;
    return true;
}

static bool add_portals(builder *b, uint32_t room)
{
    const ndl_cells *cells = b->cells;
    size_t count = 0, first = b->portal_count;
    for (uint32_t i = b->room_cells[room].first; i < b->room_cells[room].end; i++) {
        for (const ndl_border *e = ndl_borders_begin(cells, i); e < ndl_borders_end(cells, i);
             e++) {
            uint32_t beyond = room_beyond(b, e);
            if (beyond == NDL_NONE || beyond == room || !faces_sight(b, e->from, e->to))
                continue;
            double along = ndl_axis_along(&cells->cuts[e->cut].axis, e->from) + ORDER_OFFSET;
            b->order[count++] =
                (ndl_keyed){(uint64_t)beyond << 32 | (uint32_t)(along * ORDER_SCALE),
                            (uint32_t)(e - cells->borders)};
        }
    }
    ndl_sort_keyed(b->order, count);
    if (!NDL_RESERVE(b->out->portals, b->portal_room, first + count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const ndl_border *e = &cells->borders[b->order[i].index];
        ndl_gate gate = gate_of(b, e->from, e->to, 0, (uint32_t)(b->order[i].key >> 32));
        if (b->portal_count == first || !widen(&b->out->portals[b->portal_count - 1], &gate))
            b->out->portals[b->portal_count++] = gate;
    }
    return true;
}

static bool same_posts(const ndl_opening *a, const ndl_opening *b)
{
    return a->left.y == b->left.y && a->left.u == b->left.u && a->right.y == b->right.y &&
           a->right.u == b->right.u;
}

// Gives the last tenant an exit, unless sight cannot cross it or it has just been given.
static bool add_exit(builder *b, ndl_gate gate)
{
    ndl_tenant *tenant = &b->out->tenants[b->tenant_count - 1];
    if (gate.opening.low >= gate.opening.high)
        return true;
    for (size_t i = b->exit_count; i-- > tenant->first_exit && i + 2 >= b->exit_count;) {
        const ndl_gate *known = &b->out->exits[i];
        if (known->room == gate.room && same_posts(&known->opening, &gate.opening))
            return true;
    }
    if (!NDL_RESERVE(b->out->exits, b->exit_room, b->exit_count + 1))
        return false;
    bool is_first = b->exit_count == tenant->first_exit;
    ndl_opening old = is_first ? gate.opening : tenant->span;
    tenant->span = (ndl_opening){ndl_outer_post(old.left, gate.opening.left, 1),
                                 ndl_outer_post(old.right, gate.opening.right, -1), 0, 1};
    b->out->exits[b->exit_count++] = gate;
    return true;
}

static bool add_exits(builder *b, uint32_t room, const ndl_claim *claim)
{
    if (claim->is_fringe)
        return add_exit(b, gate_of(b, claim->from, claim->to, NDL_SIGHT_ROUNDING, room)) &&
               add_exit(b, gate_of(b, claim->to, claim->from, NDL_SIGHT_ROUNDING, room));
    const ndl_border *end = ndl_borders_end(b->cells, claim->cell);
    for (const ndl_border *e = ndl_borders_begin(b->cells, claim->cell); e < end; e++) {
        if (!faces_sight(b, e->from, e->to))
            continue;
        uint32_t beyond = room_beyond(b, e);
        if ((beyond == NDL_NONE || !ndl_sector_has_cell(b->places, claim->sector, e->neighbour)) &&
            !add_exit(b, gate_of(b, e->from, e->to, 0, beyond)))
            return false;
    }
    // Sight that leaves the map crosses no border.
    return !b->cells->cells[claim->cell].is_outermost ||
           add_exit(b, (ndl_gate){ndl_opening_between(ndl_post_at(-NDL_FAR_AWAY, NDL_FAR_AWAY, 1),
                                                      ndl_post_at(NDL_FAR_AWAY, -NDL_FAR_AWAY, -1)),
                                  NDL_NONE});
}

static bool start_tenant(builder *b, uint32_t sector)
{
    ndl_sweep *out = b->out;
    if (b->tenant_count && out->tenants[b->tenant_count - 1].first_exit == b->exit_count)
        b->tenant_count--; // It has no exit in its room.
    if (!NDL_RESERVE(out->tenants, b->tenant_room, b->tenant_count + 1))
        return false;
    out->tenants[b->tenant_count++] =
        (ndl_tenant){.sector = sector, .first_exit = (uint32_t)b->exit_count};
    return true;
}

// Leaves an empty tenant last, which marks the end of the others.
static bool add_tenants(builder *b, uint32_t room)
{
    const ndl_places *p = b->places;
    cell_range range = b->room_cells[room];
    size_t count = 0;
    for (uint32_t i = p->by_cell.starts[range.first]; i < p->by_cell.starts[range.end]; i++)
        b->order[count++] = (ndl_keyed){p->claims[p->by_cell.items[i]].sector, p->by_cell.items[i]};
    ndl_sort_keyed(b->order, count);
    for (size_t i = 0; i < count; i++) {
        const ndl_claim *claim = &p->claims[b->order[i].index];
        if ((i == 0 || b->order[i].key != b->order[i - 1].key) && !start_tenant(b, claim->sector))
            return false;
        if (!add_exits(b, room, claim))
            return false;
    }
    return start_tenant(b, NDL_NONE);
}

static uint32_t owner_of(const builder *b, cell_range range)
{
    uint32_t sector = b->places->claims[b->places->first_whole[range.first]].sector;
    for (uint32_t i = range.first; i < range.end; i++)
        if (!ndl_sector_has_cell(b->places, sector, i))
            return NDL_NONE;
    return sector;
}

static bool fill_rooms(builder *b, ndl_arena *scratch)
{
    ndl_sweep *out = b->out;
    out->rooms = NDL_NEW(&out->arena, ndl_room, out->room_count + 1);
    if (!out->rooms)
        return false;
    for (uint32_t room = 0; room < out->room_count; room++) {
        if (!add_portals(b, room) || !add_tenants(b, room))
            return false;
        out->rooms[room].owner = owner_of(b, b->room_cells[room]);
        out->rooms[room + 1].first_portal = (uint32_t)b->portal_count;
        out->rooms[room + 1].first_tenant = (uint32_t)b->tenant_count - 1;
        ndl_room *r = &out->rooms[room];
        r->is_dead_end = r[1].first_portal == r->first_portal &&
                         r[1].first_tenant == r->first_tenant + 1 &&
                         out->tenants[r->first_tenant].sector == r->owner;
    }
    uint32_t *sectors = NDL_NEW(scratch, uint32_t, b->tenant_count);
    if (!sectors)
        return false;
    for (size_t i = 0; i < b->tenant_count; i++)
        sectors[i] = out->tenants[i].sector;
    out->sector_tenants = ndl_group_items(&out->arena, sectors, (uint32_t)b->tenant_count,
                                          b->places->map->sector_count);
    return !out->arena.failed;
}

bool ndl_sweep_make(const ndl_places *places, bool is_mirrored, ndl_sweep *out)
{
    *out = (ndl_sweep){0};
    const ndl_cells *cells = &places->cells;
    ndl_arena scratch = {0};
    builder b = {.places = places, .cells = cells, .is_mirrored = is_mirrored, .out = out};
    b.room_cells = NDL_NEW(&scratch, cell_range, cells->cell_count);
    b.room_of_cell = NDL_NEW(&scratch, uint32_t, cells->cell_count);
    b.order = NDL_NEW(&scratch, ndl_keyed, NDL_MAX(cells->border_count, places->claim_count));
    bool *is_walled = NDL_NEW(&scratch, bool, cells->cut_count);
    uint32_t *stack = NDL_NEW(&scratch, uint32_t, cells->cell_count);
    bool done = !scratch.failed;
    if (done) {
        find_walled_cuts(&b, is_walled);
        order_rooms(&b, is_walled, stack);
        done = fill_rooms(&b, &scratch);
    }
    ndl_arena_free(&scratch);
    return done;
}

void ndl_sweep_free(ndl_sweep *sweep)
{
    free(sweep->portals);
    free(sweep->exits);
    free(sweep->tenants);
    ndl_arena_free(&sweep->arena);
}
