// Does the blockmap list each linedef in every block that it crosses?
#include "nodes/verify/verifier.h"

#define BLOCK_SIZE 128.0
#define SHORTEST_CROSSING 1e-7

typedef struct block_check {
    const ndl_blockmap *blockmap;
    uint32_t *last_found; // In each block's list. Lists are nearly always in order.
} block_check;

static bool is_listed(const block_check *c, double column, double row, uint32_t line)
{
    if (column < 0 || row < 0 || column >= c->blockmap->columns || row >= c->blockmap->rows)
        return false;
    const uint32_t *list = ndl_blockmap_list(c->blockmap, (uint32_t)column, (uint32_t)row);
    uint32_t *last = &c->last_found[(uint32_t)row * c->blockmap->columns + (uint32_t)column];
    uint32_t at = *last;
    while (list[at] != line && list[at] != NDL_NONE)
        at++;
    if (list[at] == NDL_NONE)
        for (at = 0; at < *last && list[at] != line;)
            at++;
    if (list[at] == line)
        *last = at;
    return list[at] == line;
}

// Along the edge between two blocks, either will do. The point is measured in blocks.
static bool is_listed_at(const block_check *c, ndl_xy point, uint32_t line)
{
    return is_listed(c, floor(point.x), floor(point.y), line) ||
           is_listed(c, ceil(point.x) - 1, ceil(point.y) - 1, line);
}

// The share of the way from `from` to `to` at which it passes its nth whole number.
static double nth_edge(double from, double to, uint32_t n)
{
    if (from == to)
        return INFINITY;
    return ((to > from ? floor(from) + n : ceil(from) - n) - from) / (to - from);
}

static void check_line(ndl_verifier *v, const block_check *c, uint32_t line)
{
    ndl_xy corner = ndl_xy_of((ndl_vertex){c->blockmap->x, c->blockmap->y});
    ndl_xy start = ndl_side_start(v->map, line, NDL_FRONT);
    ndl_xy end = ndl_side_start(v->map, line, NDL_BACK);
    ndl_xy from = {(start.x - corner.x) / BLOCK_SIZE, (start.y - corner.y) / BLOCK_SIZE};
    ndl_xy to = {(end.x - corner.x) / BLOCK_SIZE, (end.y - corner.y) / BLOCK_SIZE};
    double length = ndl_xy_distance(start, end), missing = 0, where = 0, done = 0;
    for (uint32_t columns = 1, rows = 1; done < 1;) {
        double across = nth_edge(from.x, to.x, columns), up = nth_edge(from.y, to.y, rows);
        double next = NDL_MIN(NDL_MIN(across, up), 1), stretch = (next - done) * length;
        if (stretch > SHORTEST_CROSSING &&
            !is_listed_at(c, ndl_xy_between(from, to, (done + next) / 2), line)) {
            missing += stretch;
            where = (done + next) / 2;
        }
        columns += across <= up;
        rows += up <= across;
        done = next;
    }
    if (missing > 0)
        ndl_verifier_report(v,
                            ndl_fault_of(NDL_FAULT_BLOCKMAP, "linedef", line,
                                         ndl_xy_between(start, end, where), missing),
                            "%.1f units of linedef %u are in blocks that do not list it", missing,
                            line);
}

ndl_status ndl_verify_blockmap(const ndl_map *map, const ndl_blockmap *blockmap,
                               ndl_verdict *verdict, ndl_error *err)
{
    ndl_verifier v = {.map = map, .verdict = verdict};
    block_check c = {blockmap,
                     NDL_NEW(&v.arena, uint32_t, (size_t)blockmap->columns * blockmap->rows)};
    for (uint32_t line = 0; line < map->line_count && !v.arena.failed; line++)
        check_line(&v, &c, line);
    return ndl_verifier_finish(&v, NDL_OK, err);
}
