// Does the tree give each region the right sector?
//
// A region is an area that linedefs enclose, and is made of whole cells. If every side that faces
// it names one sector, all its cells must be in subsectors of that sector. Otherwise the map leaves
// the matter open, as with the void and with unclosed and self-referencing sectors.
#include "nodes/verify/verifier.h"

#define UNSEEN (NDL_NONE - 1)
#define SHORTEST_OVERLAP 1e-3

enum { PLAYER_HEIGHT = 56, PLAYER_STEP = 24 };

// For one sector and type of fault: the largest wrong cell, and all that is given away with it.
typedef struct loss {
    const ndl_cell *largest;
    double area;
} loss;

// Gives each cell the sector that the map demands, or NDL_NONE.
static void settle_sectors(const ndl_verifier *v, uint32_t *regions, uint32_t *sectors)
{
    const ndl_cells *cells = &v->cells;
    ndl_cells_group(cells, NULL, regions);
    for (uint32_t i = 0; i < cells->cell_count; i++) {
        uint32_t *agreed = &sectors[regions[i]];
        if (regions[i] == i)
            *agreed = UNSEEN;
        if (cells->cells[i].is_outermost)
            *agreed = NDL_NONE;
        for (const ndl_border *b = ndl_borders_begin(cells, i); b < ndl_borders_end(cells, i);
             b++) {
            if (b->line == NDL_NONE)
                continue;
            uint32_t named = ndl_line_sector(v->map, &v->map->lines[b->line], b->side);
            *agreed = *agreed == UNSEEN || *agreed == named ? named : NDL_NONE;
        }
    }
    for (uint32_t i = 0; i < cells->cell_count; i++)
        sectors[i] = sectors[regions[i]] == UNSEEN ? NDL_NONE : sectors[regions[i]];
}

static bool overlap(const ndl_border *a, const ndl_border *b)
{
    if (a->neighbour != b->neighbour || a->line == NDL_NONE || b->line == NDL_NONE)
        return false;
    ndl_axis axis = ndl_axis_through(a->from, a->to);
    return ndl_axis_along(&axis, b->to) > SHORTEST_OVERLAP &&
           ndl_axis_along(&axis, b->from) < ndl_axis_along(&axis, a->to) - SHORTEST_OVERLAP;
}

static void note_defects_of_map(ndl_verifier *v, const uint32_t *sectors)
{
    const ndl_cells *cells = &v->cells;
    for (uint32_t i = 0; i < cells->cell_count; i++) {
        const ndl_border *end = ndl_borders_end(cells, i);
        for (const ndl_border *b = ndl_borders_begin(cells, i); b < end; b++) {
            if (b->line != NDL_NONE && sectors[i] == NDL_NONE)
                v->is_doubtful[2 * b->line + b->side] = true;
            for (const ndl_border *c = b + 1; c < end && overlap(b, c); c++) {
                bool was_known = v->is_overlapped[c->line];
                v->is_overlapped[b->line] = v->is_overlapped[c->line] = true;
                if (was_known)
                    break;
            }
        }
    }
}

static bool stops_a_player(const ndl_sector *right, const ndl_sector *wrong)
{
    double floor = ndl_to_real(right->floor), other_floor = ndl_to_real(wrong->floor);
    if (ndl_to_real(right->ceiling) - floor < PLAYER_HEIGHT)
        return false;
    return other_floor - floor > PLAYER_STEP ||
           ndl_to_real(wrong->ceiling) - fmax(floor, other_floor) < PLAYER_HEIGHT;
}

static uint32_t given_sector(const ndl_verifier *v, const ndl_cell *cell)
{
    return v->tree->subsectors[cell->subsector].sector;
}

// NULL if the cell is not wrong.
static loss *loss_of(const ndl_verifier *v, const ndl_cell *cell, uint32_t sector, loss *losses)
{
    uint32_t given = given_sector(v, cell);
    if (sector == NDL_NONE || sector == given || ndl_cell_is_sliver(cell))
        return NULL;
    return &losses[2 * sector + stops_a_player(&v->map->sectors[sector], &v->map->sectors[given])];
}

static void report_losses(ndl_verifier *v, const uint32_t *sectors, loss *losses)
{
    const ndl_cell *cells = v->cells.cells;
    for (uint32_t i = 0; i < v->cells.cell_count; i++) {
        loss *l = loss_of(v, &cells[i], sectors[i], losses);
        if (l && (!l->largest || cells[i].area > l->largest->area))
            l->largest = &cells[i];
    }
    for (uint32_t i = 0; i < v->cells.cell_count; i++) {
        loss *l = loss_of(v, &cells[i], sectors[i], losses);
        if (l && l->largest && given_sector(v, &cells[i]) == given_sector(v, l->largest))
            l->area += cells[i].area;
    }
    for (uint32_t i = 0; i < 2 * v->map->sector_count; i++) {
        if (!losses[i].largest)
            continue;
        ndl_fault fault = ndl_fault_of(i % 2 ? NDL_FAULT_BARRIER : NDL_FAULT_WRONG_SECTOR, "sector",
                                       i / 2, losses[i].largest->centre, losses[i].area);
        fault.other_sector = given_sector(v, losses[i].largest);
        ndl_verifier_report(
            v, fault, "the nodes give %.0f square units of sector %u to sector %u%s", fault.amount,
            fault.sector, fault.other_sector, i % 2 ? ", whose heights stop a player" : "");
    }
}

void ndl_verify_regions(ndl_verifier *v)
{
    uint32_t *regions = NDL_NEW(&v->arena, uint32_t, v->cells.cell_count);
    uint32_t *sectors = NDL_NEW(&v->arena, uint32_t, v->cells.cell_count);
    loss *losses = NDL_NEW(&v->arena, loss, 2 * (size_t)v->map->sector_count);
    if (v->arena.failed)
        return;
    settle_sectors(v, regions, sectors);
    note_defects_of_map(v, sectors);
    report_losses(v, sectors, losses);
}
