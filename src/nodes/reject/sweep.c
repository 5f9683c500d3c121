#include "nodes/reject/sweep.h"

#define EDGE_ON 1e-7 // An opening that looks narrower than this cannot be seen through.

// Lists the cells that are not void from near to far, for sight along the diagonal.
static void order_rooms(const ndl_places *places, ndl_sweep *sweep, uint32_t *stack,
                        uint32_t *cell_of_room)
{
    size_t depth = 0;
    stack[depth++] = places->cells.root;
    while (depth) {
        uint32_t at = stack[--depth], cell = at & ~NDL_LEAF;
        if (!(at & NDL_LEAF)) {
            const ndl_cut *cut = &places->cells.cuts[at];
            ndl_xy along = cut->axis.direction;
            bool front_is_far = (sweep->is_mirrored ? -along.y : along.y) > along.x;
            stack[depth++] = cut->child[!front_is_far];
            stack[depth++] = cut->child[front_is_far];
        } else if (places->zones[cell] != NDL_NONE) {
            cell_of_room[sweep->room_count] = cell;
            sweep->room_of_cell[cell] = sweep->room_count++;
        }
    }
}

static bool same_post(ndl_post a, ndl_post b)
{
    return fabs(a.y - b.y) + fabs(a.u - b.u) < EDGE_ON;
}

// Makes one portal of two in a row, if they lead to the same room.
static bool widen(ndl_portal *portal, const ndl_portal *next)
{
    if (portal->room != next->room)
        return false;
    if (same_post(portal->right, next->left))
        portal->right = next->right;
    else if (same_post(portal->left, next->right))
        portal->left = next->left;
    else
        return false;
    return true;
}

// Returns the count of portals so far.
static uint32_t add_portals(const ndl_places *places, ndl_sweep *sweep, uint32_t cell,
                            uint32_t first)
{
    const ndl_cells *cells = &places->cells;
    uint32_t count = first;
    for (const ndl_border *b = ndl_borders_begin(cells, cell); b < ndl_borders_end(cells, cell);
         b++) {
        ndl_portal portal = {ndl_sweep_post(sweep, sweep->is_mirrored ? b->to : b->from),
                             ndl_sweep_post(sweep, sweep->is_mirrored ? b->from : b->to),
                             sweep->room_of_cell[b->neighbour]};
        double width_at_0 = portal.left.y - portal.right.y;
        double width_at_1 = width_at_0 - (portal.left.u - portal.right.u);
        if (ndl_border_is_open(b, places->line_is_clear) &&
            NDL_MAX(width_at_0, width_at_1) > EDGE_ON &&
            (count == first || !widen(&sweep->portals[count - 1], &portal)))
            sweep->portals[count++] = portal;
    }
    return count;
}

bool ndl_sweep_make(ndl_places *places, bool is_mirrored, ndl_sweep *out)
{
    const ndl_cells *cells = &places->cells;
    ndl_arena *arena = &places->arena;
    size_t open_count = 0;
    for (uint32_t i = 0; i < cells->border_count; i++)
        open_count += places->zones[cells->borders[i].neighbour] != NDL_NONE &&
                      ndl_border_is_open(&cells->borders[i], places->line_is_clear);
    *out = (ndl_sweep){.is_mirrored = is_mirrored,
                       .rooms = NDL_NEW(arena, ndl_room, cells->cell_count + 1),
                       .portals = NDL_NEW(arena, ndl_portal, open_count),
                       .claims = NDL_NEW(arena, uint32_t, places->claim_count),
                       .claimants = NDL_NEW(arena, uint32_t, places->claim_count),
                       .room_of_cell = NDL_NEW(arena, uint32_t, cells->cell_count)};
    uint32_t *stack = NDL_NEW(arena, uint32_t, cells->cell_count);
    uint32_t *cell_of_room = NDL_NEW(arena, uint32_t, cells->cell_count);
    if (arena->failed)
        return false;

    order_rooms(places, out, stack, cell_of_room);
    for (uint32_t room = 0; room < out->room_count; room++) {
        uint32_t cell = cell_of_room[room];
        ndl_room next = out->rooms[room];
        next.first_portal = add_portals(places, out, cell, next.first_portal);
        for (uint32_t i = places->by_cell.starts[cell]; i < places->by_cell.starts[cell + 1]; i++) {
            out->claims[next.first_claim] = places->by_cell.items[i];
            out->claimants[next.first_claim++] = places->claims[places->by_cell.items[i]].sector;
        }
        out->rooms[room + 1] = next;
    }
    return true;
}
