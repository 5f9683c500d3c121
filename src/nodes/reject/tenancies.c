#include "nodes/reject/tenancies.h"

// Only so many of a tenancy's latest edges are searched for one that a new edge continues.
enum { EDGES_COMPARED = 4 };

static bool is_same(ndl_xy a, ndl_xy b)
{
    return (a.x == b.x) & (a.y == b.y);
}

// Makes one edge of two in a row. `cut` is that of the new one.
static bool lengthen(ndl_tenancy_edge *known, const ndl_border *next, const ndl_axis *cut)
{
    bool follows = is_same(known->to, next->from), leads = is_same(known->from, next->to);
    if (follows == leads ||
        fabs(ndl_axis_across(cut, follows ? known->from : known->to)) > NDL_ON_LINE)
        return false;
    *(follows ? &known->to : &known->from) = follows ? next->to : next->from;
    return true;
}

// A tenancy's whole cells come before its fringes.
static void add_cell(const ndl_places *p, const ndl_rooms *rooms, const ndl_claim *claim,
                     ndl_tenancies *t)
{
    const ndl_cells *cells = &p->cells;
    ndl_tenancy *tenancy = &t->all[t->count - 1];
    tenancy->is_outermost |= cells->cells[claim->cell].is_outermost;
    const ndl_border *end = ndl_borders_end(cells, claim->cell);
    for (const ndl_border *b = ndl_borders_begin(cells, claim->cell); b < end; b++) {
        // Where there is a fringe, its edge stands for this one.
        bool is_open = ndl_border_is_open(b, p->line_is_clear);
        if (is_open &&
            (!p->is_on_grid[b->cut] || ndl_sector_has_cell(p, claim->sector, b->neighbour)))
            continue;
        uint32_t beyond = is_open ? rooms->of_cell[b->neighbour] : NDL_NONE;
        ndl_tenancy_edge *fresh = &t->edges[t->edge_count];
        ndl_tenancy_edge *known =
            fresh - NDL_MIN(t->edge_count - tenancy->first_edge, (size_t)EDGES_COMPARED);
        while (known < fresh &&
               !(known->beyond == beyond && lengthen(known, b, &cells->cuts[b->cut].axis)))
            known++;
        *fresh = (ndl_tenancy_edge){b->from, b->to, beyond, false};
        t->edge_count += known == fresh;
    }
}

static bool add_room(const ndl_places *p, const ndl_rooms *rooms, uint32_t room, ndl_tenancies *t)
{
    const ndl_claim *last = NULL;
    for (uint32_t i = rooms->claims_of.starts[room]; i < rooms->claims_of.starts[room + 1]; i++) {
        const ndl_claim *claim = &p->claims[rooms->claims_of.items[i]];
        if (!NDL_RESERVE(t->edges, t->edge_room,
                         t->edge_count + p->cells.cells[claim->cell].border_count + 1))
            return false;
        bool is_new = !last || last->sector != claim->sector;
        if (is_new)
            t->all[t->count++] = (ndl_tenancy){claim->sector, (uint32_t)t->edge_count, false};
        if (!claim->is_fringe)
            add_cell(p, rooms, claim, t);
        else if (is_new || !is_same(last->from, claim->from) || !is_same(last->to, claim->to))
            t->edges[t->edge_count++] = (ndl_tenancy_edge){claim->from, claim->to, room, true};
        last = claim;
    }
    return true;
}

bool ndl_tenancies_find(const ndl_places *places, const ndl_rooms *rooms, ndl_arena *arena,
                        ndl_tenancies *out)
{
    *out = (ndl_tenancies){.first_of_room = NDL_NEW(arena, uint32_t, rooms->count + 1),
                           .all = NDL_NEW(arena, ndl_tenancy, places->claim_count + 1)};
    if (arena->failed)
        return false;
    for (uint32_t room = 0; room < rooms->count; room++) {
        if (!add_room(places, rooms, room, out))
            return false;
        out->first_of_room[room + 1] = out->count;
    }
    out->all[out->count].first_edge = (uint32_t)out->edge_count;
    return true;
}
