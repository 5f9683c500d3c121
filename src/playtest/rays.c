// The linedefs along a straight line.
#include "playtest/nav.h"

typedef struct ray {
    ndl_vec from, delta;
    ndl_ray_visitor *visit;
    void *context;
} ray;

// Those that cross the ray between two fractions of it, which are less than a box's radius from the
// cell of their middle.
static bool visit_stretch(const ndl_nav *nav, const ray *r, float start, float end)
{
    enum { MOST_HITS = 32, FRACTION_STEPS = 1 << 24 };
    ndl_vec at = ndl_vec_along(r->from, r->delta, (start + end) / 2);
    uint32_t cell = ndl_nav_cell_of(nav, ndl_nav_column(nav, at.x), ndl_nav_row(nav, at.y));
    if (cell == NDL_NONE)
        return false;
    ndl_keyed hits[MOST_HITS];
    uint32_t count = 0;
    for (uint32_t i = nav->contents.starts[cell]; i < nav->contents.starts[cell + 1]; i++) {
        uint32_t number = nav->content_items[nav->contents.items[i]];
        if (number >= nav->map->line_count || count == MOST_HITS)
            break;
        const ndl_nav_line *line = &nav->lines[number];
        ndl_vec offset = ndl_vec_to(r->from, line->from);
        float whole = ndl_vec_cross(r->delta, line->delta);
        if (whole == 0)
            continue;
        float fraction = ndl_vec_cross(offset, line->delta) / whole;
        float along = ndl_vec_cross(offset, r->delta) / whole;
        if (fraction >= start && fraction < end && along >= 0 && along <= 1)
            hits[count++] = (ndl_keyed){(uint64_t)(fraction * FRACTION_STEPS), number};
    }
    if (count > 1)
        ndl_sort_keyed(hits, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!r->visit(r->context, hits[i].index, (float)hits[i].key / FRACTION_STEPS))
            return false;
    }
    return true;
}

bool ndl_nav_cast(const ndl_nav *nav, ndl_vec from, ndl_vec to, ndl_ray_visitor *visit,
                  void *context)
{
    const ray r = {from, ndl_vec_to(from, to), visit, context};
    float longest = NDL_MAX(fabsf(r.delta.x), fabsf(r.delta.y));
    int32_t count = (int32_t)(longest / (2 * nav->radius - 2)) + 1;
    for (int32_t i = 0; i < count; i++) {
        if (!visit_stretch(nav, &r, (float)i / (float)count, (float)(i + 1) / (float)count))
            return false;
    }
    return true;
}
