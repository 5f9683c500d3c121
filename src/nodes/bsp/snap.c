#include "nodes/bsp/snap.h"

#include <stdlib.h>

#include "base/fixed.h"
#include "base/hash.h"

// A square is two units wide. The second bounds the time where vertices are heaped up.
enum { SQUARE_BITS = NDL_FRACTION_BITS + 1, MOST_ENDS_TRIED = 256 };

static uint32_t *list_of(const ndl_snapper *snapper, int64_t column, int64_t row)
{
    return &snapper->first[ndl_mix(((uint64_t)column << 32) + (uint64_t)row) & snapper->slot_mask];
}

ndl_snapper ndl_snapper_create(const ndl_outline *outline, ndl_arena *arena)
{
    size_t ends = 2 * (size_t)outline->line_stroke_count, slots = 2;
    while (slots < ends)
        slots *= 2;
    ndl_snapper snapper = {outline->strokes, NDL_NEW(arena, uint32_t, slots),
                           NDL_NEW(arena, uint32_t, ends), slots - 1};
    for (uint32_t i = 0; i < ends && !arena->failed; i++) {
        ndl_vertex v = outline->strokes[i / 2].end[i % 2];
        uint32_t *first = list_of(&snapper, v.x >> SQUARE_BITS, v.y >> SQUARE_BITS);
        snapper.next[i] = *first;
        *first = i + 1;
    }
    return snapper;
}

ndl_vertex ndl_snap(const ndl_snapper *snapper, const ndl_carrier *a, const ndl_carrier *b,
                    ndl_vertex at)
{
    const int64_t reach = NDL_LONGEST_STUB;
    ndl_vertex best = at;
    int64_t least = INT64_MAX;
    for (int64_t x = (at.x - reach) >> SQUARE_BITS; x <= (at.x + reach) >> SQUARE_BITS; x++) {
        for (int64_t y = (at.y - reach) >> SQUARE_BITS; y <= (at.y + reach) >> SQUARE_BITS; y++) {
            uint32_t link = *list_of(snapper, x, y);
            for (int i = 0; link && i < MOST_ENDS_TRIED; link = snapper->next[link - 1], i++) {
                ndl_vertex v = snapper->strokes[(link - 1) / 2].end[(link - 1) % 2];
                int64_t distance = llabs((int64_t)v.x - at.x) + llabs((int64_t)v.y - at.y);
                if (distance < least && ndl_stands_for(v, at, a) && ndl_is_near(b, v)) {
                    least = distance;
                    best = v;
                }
            }
        }
    }
    return best;
}
