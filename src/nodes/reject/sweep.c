#include "nodes/reject/sweep.h"

#include <stdlib.h>

#define EDGE_ON 1e-7 // A stretch that looks narrower than this cannot be crossed.

// A little off the diagonal, which many linedefs follow.
#define ORDER_SLOPE 1.0001

enum { PORTALS_COMPARED = 8 };

typedef struct builder {
    const ndl_places *places;
    const ndl_cells *cells;
    const ndl_rooms *rooms;
    bool is_mirrored;
    ndl_sweep *out;
    uint32_t *order, *place_of; // The sweep numbers the rooms by their places in its order.
    size_t portal_count, exit_count, exit_room, tenant_count, tenant_room;
} builder;

// The side of a doorway that sight along the diagonal comes from.
static unsigned near_side(const builder *b, const ndl_doorway *doorway)
{
    double east = doorway->to.x - doorway->from.x, north = doorway->to.y - doorway->from.y;
    return (b->is_mirrored ? -north : north) > east * ORDER_SLOPE;
}

// Lists the rooms from near to far, for such sight. `waits` counts each room's doorways from rooms
// that are not listed yet. Convex rooms form no ring of those, unless by rounding.
static void order_rooms(builder *b, uint32_t *waits, uint32_t *stack)
{
    const ndl_rooms *rooms = b->rooms;
    const ndl_groups *own = &rooms->doorways_of;
    uint32_t depth = 0, unlisted = 0;
    for (uint32_t i = 0; i < own->starts[rooms->count] / 2; i++)
        waits[rooms->doorways[i].room[!near_side(b, &rooms->doorways[i])]]++;
    for (uint32_t room = 0; room < rooms->count; room++) {
        stack[depth] = room;
        depth += !waits[room];
    }
    for (uint32_t place = 0; place < rooms->count; place++) {
        while (!depth && !waits[unlisted])
            unlisted++;
        uint32_t room = depth ? stack[--depth] : unlisted;
        waits[room] = 0;
        b->order[place] = room;
        b->place_of[room] = place;
        for (uint32_t i = own->starts[room]; i < own->starts[room + 1]; i++) {
            const ndl_doorway *doorway = &rooms->doorways[own->items[i] / 2];
            unsigned side = own->items[i] % 2;
            uint32_t beyond = doorway->room[!side];
            unsigned frees = (near_side(b, doorway) == side) & (waits[beyond] > 0);
            waits[beyond] -= frees;
            stack[depth] = beyond;
            depth += frees & !waits[beyond];
        }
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
    return (ndl_gate){
        ndl_aperture_between(ndl_post_at(sign * left.x - slack, left.y + slack, 1),
                             ndl_post_at(sign * right.x + slack, right.y - slack, -1)),
        room};
}

static inline uint32_t room_beyond(const builder *b, const ndl_border *border)
{
    uint32_t room = b->rooms->of_cell[border->neighbour];
    return room != NDL_NONE && ndl_border_is_open(border, b->places->line_is_clear)
               ? b->place_of[room]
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
        portal->opening = ndl_aperture_between(portal->opening.left, next->opening.right);
    else if (same_post(portal->opening.left, next->opening.right))
        portal->opening = ndl_aperture_between(next->opening.left, portal->opening.right);
    else
        return false;
    return true;
}

static void add_portals(builder *b, uint32_t room)
{
    const ndl_groups *own = &b->rooms->doorways_of;
    size_t first = b->portal_count;
    for (uint32_t i = own->starts[room]; i < own->starts[room + 1]; i++) {
        const ndl_doorway *doorway = &b->rooms->doorways[own->items[i] / 2];
        unsigned side = own->items[i] % 2;
        ndl_xy from = side ? doorway->to : doorway->from, to = side ? doorway->from : doorway->to;
        if (!faces_sight(b, from, to))
            continue;
        ndl_gate *gate = &b->out->portals[b->portal_count];
        *gate = gate_of(b, from, to, 0, b->place_of[doorway->room[!side]]);
        ndl_gate *known = gate - NDL_MIN(b->portal_count - first, (size_t)PORTALS_COMPARED);
        while (known < gate && !widen(known, gate))
            known++;
        b->portal_count += known == gate;
    }
}

static bool same_posts(const ndl_aperture *a, const ndl_aperture *b)
{
    return a->left.y == b->left.y && a->left.u == b->left.u && a->right.y == b->right.y &&
           a->right.u == b->right.u;
}

// Gives the last tenant an exit, unless sight cannot cross it or it has just been given.
static inline __attribute__((always_inline)) bool add_exit(builder *b, ndl_gate gate)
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
    ndl_aperture old = is_first ? gate.opening : tenant->span;
    tenant->span = (ndl_aperture){ndl_outer_post(old.left, gate.opening.left, 1),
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
        // A fringe's exit is wider than that of the edge that it lies beside.
        if (beyond != NDL_NONE && (ndl_sector_has_cell(b->places, claim->sector, e->neighbour) ||
                                   ndl_rounding_can_cross(b->places, e)))
            continue;
        if (!add_exit(b, gate_of(b, e->from, e->to, 0, beyond)))
            return false;
    }
    // Sight that leaves the map crosses no border.
    return !b->cells->cells[claim->cell].is_outermost ||
           add_exit(b,
                    (ndl_gate){ndl_aperture_between(ndl_post_at(-NDL_FAR_AWAY, NDL_FAR_AWAY, 1),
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
    const ndl_groups *own = &b->rooms->claims_of;
    uint32_t sector = NDL_NONE;
    for (uint32_t i = own->starts[room]; i < own->starts[room + 1]; i++) {
        const ndl_claim *claim = &b->places->claims[own->items[i]];
        if (claim->sector != sector && !start_tenant(b, claim->sector))
            return false;
        sector = claim->sector;
        if (!add_exits(b, b->place_of[room], claim))
            return false;
    }
    return start_tenant(b, NDL_NONE);
}

static void find_dead_ends(ndl_sweep *sweep)
{
    for (uint32_t i = sweep->room_count; i-- > 0;) {
        ndl_room *room = &sweep->rooms[i];
        bool is_dead_end = room->owner != NDL_NONE;
        for (uint32_t k = room->first_tenant; k < room[1].first_tenant && is_dead_end; k++)
            is_dead_end = sweep->tenants[k].sector == room->owner;
        for (uint32_t k = room->first_portal; k < room[1].first_portal && is_dead_end; k++) {
            const ndl_room *beyond = &sweep->rooms[sweep->portals[k].room];
            is_dead_end = beyond->is_dead_end && beyond->owner == room->owner;
        }
        room->is_dead_end = is_dead_end;
    }
}

static bool fill_rooms(builder *b, ndl_arena *scratch)
{
    ndl_sweep *out = b->out;
    out->rooms = NDL_NEW(&out->arena, ndl_room, out->room_count + 1);
    out->portals = NDL_NEW(&out->arena, ndl_gate, b->rooms->doorways_of.starts[out->room_count]);
    if (out->arena.failed)
        return false;
    for (uint32_t room = 0; room < out->room_count; room++) {
        add_portals(b, b->order[room]);
        if (!add_tenants(b, b->order[room]))
            return false;
        out->rooms[room].owner = b->rooms->owners[b->order[room]];
        out->rooms[room + 1].first_portal = (uint32_t)b->portal_count;
        out->rooms[room + 1].first_tenant = (uint32_t)b->tenant_count - 1;
    }
    find_dead_ends(out);
    uint32_t *sectors = NDL_NEW(scratch, uint32_t, b->tenant_count);
    if (!sectors)
        return false;
    for (size_t i = 0; i < b->tenant_count; i++)
        sectors[i] = out->tenants[i].sector;
    out->sector_tenants = ndl_group_items(&out->arena, sectors, (uint32_t)b->tenant_count,
                                          b->places->map->sector_count);
    return !out->arena.failed;
}

bool ndl_sweep_make(const ndl_places *places, const ndl_rooms *rooms, bool is_mirrored,
                    ndl_sweep *out)
{
    *out = (ndl_sweep){.room_count = rooms->count};
    ndl_arena scratch = {0};
    builder b = {.places = places,
                 .cells = &places->cells,
                 .rooms = rooms,
                 .is_mirrored = is_mirrored,
                 .out = out};
    b.order = NDL_NEW(&scratch, uint32_t, rooms->count);
    b.place_of = NDL_NEW(&scratch, uint32_t, rooms->count);
    uint32_t *waits = NDL_NEW(&scratch, uint32_t, rooms->count);
    uint32_t *stack = NDL_NEW(&scratch, uint32_t, rooms->count + 1);
    bool done = !scratch.failed;
    if (done) {
        order_rooms(&b, waits, stack);
        done = fill_rooms(&b, &scratch);
    }
    ndl_arena_free(&scratch);
    return done;
}

void ndl_sweep_free(ndl_sweep *sweep)
{
    free(sweep->exits);
    free(sweep->tenants);
    ndl_arena_free(&sweep->arena);
}
