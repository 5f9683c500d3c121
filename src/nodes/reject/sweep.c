#include "nodes/reject/sweep.h"

#include <stdlib.h>

#define EDGE_ON 1e-7 // A stretch that looks narrower than this cannot be crossed.

// A little off the diagonal, which many linedefs follow.
#define ORDER_SLOPE 1.0001

enum { PORTALS_COMPARED = 8 };

typedef struct builder {
    const ndl_places *places;
    const ndl_rooms *rooms;
    const ndl_tenancies *tenancies;
    bool is_mirrored;
    ndl_sweep *out;
    uint32_t *order, *place_of; // The sweep numbers the rooms by their places in its order.
    size_t portal_count, exit_count, tenant_count;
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

// Whether sight can cross a stretch cannot be predicted, so each is written and then kept or not.
static void add_exits(builder *b, const ndl_tenancy *tenancy)
{
    const ndl_tenancy_edge *edges = b->tenancies->edges;
    ndl_gate *next = b->out->exits + b->exit_count;
    for (uint32_t i = tenancy->first_edge; i < tenancy[1].first_edge; i++) {
        const ndl_tenancy_edge *edge = &edges[i];
        uint32_t beyond = edge->beyond == NDL_NONE ? NDL_NONE : b->place_of[edge->beyond];
        double slack = edge->is_fringe * NDL_SIGHT_ROUNDING;
        *next = gate_of(b, edge->from, edge->to, slack, beyond);
        next += (next->opening.low < next->opening.high) &
                (edge->is_fringe | faces_sight(b, edge->from, edge->to));
        if (edge->is_fringe) {
            *next = gate_of(b, edge->to, edge->from, slack, beyond);
            next += next->opening.low < next->opening.high;
        }
    }
    if (tenancy->is_outermost)
        *next++ = (ndl_gate){ndl_aperture_between(ndl_post_at(-NDL_FAR_AWAY, NDL_FAR_AWAY, 1),
                                                  ndl_post_at(NDL_FAR_AWAY, -NDL_FAR_AWAY, -1)),
                             NDL_NONE};
    b->exit_count = (size_t)(next - b->out->exits);
}

// Those with no exit in the room are left out.
static void add_tenants(builder *b, uint32_t room)
{
    const ndl_tenancies *t = b->tenancies;
    const ndl_gate *exits = b->out->exits;
    for (uint32_t i = t->first_of_room[room]; i < t->first_of_room[room + 1]; i++) {
        size_t first = b->exit_count;
        add_exits(b, &t->all[i]);
        if (b->exit_count == first)
            continue;
        ndl_beam_post left = exits[first].opening.left, right = exits[first].opening.right;
        for (size_t k = first + 1; k < b->exit_count; k++) {
            left = ndl_outer_post(left, exits[k].opening.left, 1);
            right = ndl_outer_post(right, exits[k].opening.right, -1);
        }
        b->out->tenants[b->tenant_count++] =
            (ndl_tenant){t->all[i].sector, (uint32_t)first, left, right};
    }
    b->out->tenants[b->tenant_count].first_exit = (uint32_t)b->exit_count;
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
    out->tenants = NDL_NEW(&out->arena, ndl_tenant, b->tenancies->count + 1);
    // Most of this room is never touched.
    out->exits =
        malloc((2 * b->tenancies->edge_count + b->tenancies->count + 1) * sizeof(ndl_gate));
    if (out->arena.failed || !out->exits)
        return false;
    for (uint32_t room = 0; room < out->room_count; room++) {
        add_portals(b, b->order[room]);
        add_tenants(b, b->order[room]);
        out->rooms[room].owner = b->rooms->owners[b->order[room]];
        out->rooms[room + 1].first_portal = (uint32_t)b->portal_count;
        out->rooms[room + 1].first_tenant = (uint32_t)b->tenant_count;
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

bool ndl_sweep_make(const ndl_places *places, const ndl_rooms *rooms,
                    const ndl_tenancies *tenancies, bool is_mirrored, ndl_sweep *out)
{
    *out = (ndl_sweep){.room_count = rooms->count};
    ndl_arena scratch = {0};
    builder b = {.places = places,
                 .tenancies = tenancies,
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
    ndl_arena_free(&sweep->arena);
}
