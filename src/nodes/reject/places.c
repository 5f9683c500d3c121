#include "nodes/reject/places.h"

#include <stdlib.h>

#include "base/error.h"

#define FRINGE_WIDTH (1.5 * NDL_SIGHT_ROUNDING) // Rounding along both axes, in any direction.

enum { MOST_FRINGE_CELLS = 256 };
enum { POLYOBJECT_START_LINE = 1, POLYOBJECT_EXPLICIT_LINE = 5 };
enum { LAST_PLAYER_START = 4, DEATHMATCH_START = 11, TELEPORT_DESTINATION = 14 };

// Polyobjects are taken from where they are drawn, so the walls that are joined to the marked line
// of one stop no sight there. `loops` has an entry for each vertex, and one more for all
// polyobjects.
static void find_clear_lines(ndl_places *p, uint32_t *loops)
{
    const ndl_map *map = p->map;
    uint32_t moving = map->line_vertex_count;
    for (uint32_t i = 0; i <= moving; i++)
        loops[i] = i;
    for (uint32_t i = 0; i < map->line_count && map->format != NDL_MAP_DOOM; i++) {
        const ndl_line *line = &map->lines[i];
        if (ndl_line_passes_sight(map, line))
            continue;
        ndl_merge_sets(loops, line->vertex[0], line->vertex[1]);
        if (line->special == POLYOBJECT_START_LINE || line->special == POLYOBJECT_EXPLICIT_LINE)
            ndl_merge_sets(loops, line->vertex[0], moving);
    }
    for (uint32_t i = 0; i < map->line_count; i++)
        p->line_is_clear[i] =
            ndl_line_passes_sight(map, &map->lines[i]) ||
            ndl_set_of(loops, map->lines[i].vertex[0]) == ndl_set_of(loops, moving);
}

static bool puts_a_player(const ndl_thing *thing)
{
    return (thing->type >= 1 && thing->type <= LAST_PLAYER_START) ||
           thing->type == DEATHMATCH_START || thing->type == TELEPORT_DESTINATION;
}

// A zone is void unless a player can be put in it, or walk in, or it is enclosed and has a sidedef
// facing in. So the space round the map counts when a sector is open to it.
static void find_zones(ndl_places *p, bool *is_used)
{
    const ndl_cells *cells = &p->cells;
    ndl_cells_group(cells, p->line_is_clear, p->zones);
    uint32_t outside = NDL_NONE;
    for (uint32_t i = 0; i < cells->cell_count; i++)
        if (cells->cells[i].is_outermost)
            outside = p->zones[i];
    for (uint32_t i = 0; i < cells->cell_count; i++) {
        for (const ndl_border *b = ndl_borders_begin(cells, i); b < ndl_borders_end(cells, i);
             b++) {
            const uint32_t *sides = b->line == NDL_NONE ? NULL : p->map->lines[b->line].side;
            if (sides && sides[b->side] != NDL_NONE)
                is_used[p->zones[i]] |= p->zones[i] != outside || sides[!b->side] != NDL_NONE;
        }
    }
    for (const ndl_thing *t = p->map->things; t < p->map->things + p->map->thing_count; t++)
        if (puts_a_player(t))
            is_used[p->zones[ndl_cells_locate(cells, ndl_xy_of((ndl_vertex){t->x, t->y}))]] = true;
    for (uint32_t i = 0; i < cells->cell_count; i++)
        if (!is_used[p->zones[i]])
            p->zones[i] = NDL_NONE;
}

static bool add_claim(ndl_places *p, ndl_claim claim)
{
    if (!NDL_RESERVE(p->claims, p->claim_room, p->claim_count + 1))
        return false;
    p->claims[p->claim_count++] = claim;
    return true;
}

static bool claim_whole(ndl_places *p, uint32_t cell, uint32_t sector)
{
    if (sector == NDL_NONE || ndl_sector_has_cell(p, sector, cell))
        return true;
    p->first_whole[cell + 1]++;
    return add_claim(p, (ndl_claim){.cell = cell, .sector = sector});
}

// The tree gives a cell one sector. Where sectors are unclosed or self-referencing, its sidedefs
// may name others, which an engine that builds its own nodes could give it.
static bool claim_cells(ndl_places *p, const ndl_tree *tree)
{
    const ndl_cells *cells = &p->cells;
    for (uint32_t i = 0; i < cells->cell_count; i++) {
        p->first_whole[i + 1] = p->first_whole[i];
        if (p->zones[i] == NDL_NONE)
            continue;
        if (!claim_whole(p, i, tree->subsectors[cells->cells[i].subsector].sector))
            return false;
        for (const ndl_border *b = ndl_borders_begin(cells, i); b < ndl_borders_end(cells, i); b++)
            if (b->line != NDL_NONE &&
                !claim_whole(p, i, ndl_line_sector(p->map, &p->map->lines[b->line], b->side)))
                return false;
    }
    return true;
}

static bool is_on_grid(const ndl_axis *axis)
{
    return (axis->direction.x == 0 && axis->origin.x == floor(axis->origin.x)) ||
           (axis->direction.y == 0 && axis->origin.y == floor(axis->origin.y));
}

// Rounding may take a point onto a line of the unit grid, but never over it.
static bool rounding_can_cross(const ndl_places *p, const ndl_border *b)
{
    return !p->is_on_grid[b->cut] && ndl_border_is_open(b, p->line_is_clear);
}

static bool enters_fringe(const ndl_axis *edge, double length, const ndl_border *b)
{
    double across[] = {ndl_axis_across(edge, b->from), ndl_axis_across(edge, b->to)};
    double along[] = {ndl_axis_along(edge, b->from), ndl_axis_along(edge, b->to)};
    return NDL_MIN(across[0], across[1]) < FRINGE_WIDTH &&
           NDL_MAX(across[0], across[1]) > -FRINGE_WIDTH &&
           NDL_MIN(along[0], along[1]) < length + FRINGE_WIDTH &&
           NDL_MAX(along[0], along[1]) > -FRINGE_WIDTH;
}

// Claims every cell into which rounding can carry a thing that is just inside a sector's edge.
static bool claim_fringe(ndl_places *p, uint32_t sector, const ndl_border *edge)
{
    const ndl_cells *cells = &p->cells;
    ndl_axis axis = ndl_axis_through(edge->from, edge->to);
    double length = ndl_xy_distance(edge->from, edge->to);
    ndl_claim claim = {edge->neighbour, sector, true, edge->from, edge->to};
    size_t first = p->claim_count;
    if (!add_claim(p, claim))
        return false;
    for (size_t next = first; next < p->claim_count && !p->is_intricate[sector]; next++) {
        uint32_t at = p->claims[next].cell;
        for (const ndl_border *b = ndl_borders_begin(cells, at); b < ndl_borders_end(cells, at);
             b++) {
            if (!rounding_can_cross(p, b) || !enters_fringe(&axis, length, b) ||
                ndl_sector_has_cell(p, sector, b->neighbour))
                continue;
            size_t i = first;
            while (i < p->claim_count && p->claims[i].cell != b->neighbour)
                i++;
            claim.cell = b->neighbour;
            if (i == p->claim_count && !add_claim(p, claim))
                return false;
        }
        p->is_intricate[sector] = p->claim_count - first > MOST_FRINGE_CELLS;
    }
    return true;
}

static bool claim_fringes(ndl_places *p)
{
    const ndl_cells *cells = &p->cells;
    for (size_t i = 0, count = p->claim_count; i < count; i++) {
        uint32_t at = p->claims[i].cell, sector = p->claims[i].sector;
        for (const ndl_border *b = ndl_borders_begin(cells, at); b < ndl_borders_end(cells, at);
             b++)
            if (rounding_can_cross(p, b) && !ndl_sector_has_cell(p, sector, b->neighbour) &&
                !claim_fringe(p, sector, b))
                return false;
    }
    return true;
}

static void group_claims(ndl_places *p)
{
    uint32_t count = (uint32_t)p->claim_count, *keys = NDL_NEW(&p->arena, uint32_t, count);
    if (!keys)
        return;
    for (uint32_t i = 0; i < count; i++)
        keys[i] = p->claims[i].cell;
    p->by_cell = ndl_group_items(&p->arena, keys, count, p->cells.cell_count);
    for (uint32_t i = 0; i < count; i++)
        keys[i] = p->claims[i].sector;
    p->by_sector = ndl_group_items(&p->arena, keys, count, p->map->sector_count);
}

ndl_status ndl_places_find(const ndl_map *map, const ndl_tree *tree, ndl_places *out,
                           ndl_error *err)
{
    *out = (ndl_places){.map = map};
    ndl_status status = ndl_cells_make(map, tree, &out->cells, err);
    if (status)
        return status;
    uint32_t cell_count = out->cells.cell_count;
    out->line_is_clear = NDL_NEW(&out->arena, bool, map->line_count);
    out->is_on_grid = NDL_NEW(&out->arena, bool, out->cells.cut_count);
    out->zones = NDL_NEW(&out->arena, uint32_t, cell_count);
    out->first_whole = NDL_NEW(&out->arena, uint32_t, cell_count + 1);
    out->is_intricate = NDL_NEW(&out->arena, bool, map->sector_count);
    uint32_t *loops = NDL_NEW(&out->arena, uint32_t, map->line_vertex_count + 1);
    bool *is_used = NDL_NEW(&out->arena, bool, cell_count);
    if (out->arena.failed)
        return ndl_out_of_memory(err);

    for (uint32_t i = 0; i < out->cells.cut_count; i++)
        out->is_on_grid[i] = is_on_grid(&out->cells.cuts[i].axis);
    find_clear_lines(out, loops);
    find_zones(out, is_used);
    if (!claim_cells(out, tree) || !claim_fringes(out))
        return ndl_out_of_memory(err);
    group_claims(out);
    return out->arena.failed ? ndl_out_of_memory(err) : NDL_OK;
}

void ndl_places_free(ndl_places *places)
{
    ndl_cells_free(&places->cells);
    ndl_arena_free(&places->arena);
    free(places->claims);
}
