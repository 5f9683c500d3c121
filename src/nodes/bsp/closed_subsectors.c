// Closed subsectors for the GL formats. Wherever a polygon has a corner, the polygon across from it
// is cut too, so that each seg has at most one partner and no mesh made from them has cracks.
#include <stdlib.h>

#include "base/sort.h"
#include "nodes/bsp/finish.h"
#include "nodes/bsp/subsector_polygons.h"

// One seg-to-be. A span's stitches are numbered in a row, in the carrier's direction.
typedef struct stitch {
    uint64_t low, high; // Stations.
    uint32_t span;
    uint32_t partner; // A stitch, or NDL_NONE.
} stitch;

typedef struct seamer {
    const ndl_bsp *bsp;
    const ndl_subsector_polygons *polygons;
    ndl_arena scratch;
    stitch *stitches[2]; // On the right of their carriers, and on the left. Most of their room
                         // stays untouched.
    uint32_t stitch_count[2];
    uint32_t *first_stitch, *stitches_in, *first_seg; // For each span.
} seamer;

// The spans on one side of a carrier that are still to be cut, in order.
typedef struct queue {
    const ndl_keyed *next, *end;
    uint64_t low, high; // What remains of the next one. Past the last, `low` is UINT64_MAX.
} queue;

static void load(queue *q, const ndl_polygon_span *spans, ndl_heading heading)
{
    q->low = q->high = UINT64_MAX;
    if (q->next == q->end)
        return;
    const ndl_polygon_span *span = &spans[q->next->index];
    q->low = q->next->key;
    q->high = ndl_station_of(span->carrier_side == NDL_RIGHT ? span->to : span->from, heading);
}

// Walks both sides of a carrier together, stopping at each end of a span.
static void sew(seamer *s, queue sides[2], ndl_heading heading)
{
    const ndl_polygon_span *spans = s->polygons->spans;
    load(&sides[0], spans, heading);
    load(&sides[1], spans, heading);
    while (sides[0].next != sides[0].end || sides[1].next != sides[1].end) {
        uint64_t low = NDL_MIN(sides[0].low, sides[1].low), high = UINT64_MAX;
        bool active[2];
        for (int k = 0; k < 2; k++) {
            active[k] = sides[k].next != sides[k].end && sides[k].low == low;
            high = NDL_MIN(high, active[k] ? sides[k].high : sides[k].low);
        }
        uint32_t numbers[2] = {s->stitch_count[0], s->stitch_count[1]};
        for (int k = 0; k < 2; k++) {
            if (!active[k] || (high == low && sides[k].high != low))
                continue;
            uint32_t span = sides[k].next->index;
            bool paired = active[!k] && high != low;
            s->stitches[k][s->stitch_count[k]++] =
                (stitch){low, high, span, paired ? numbers[!k] : NDL_NONE};
            if (!s->stitches_in[span]++)
                s->first_stitch[span] = numbers[k];
            sides[k].low = high;
            if (high == sides[k].high) {
                sides[k].next++;
                load(&sides[k], spans, heading);
            }
        }
    }
}

// Ids off the table are few, and share one bucket at the end.
static size_t bucket_of(const ndl_carriers *carriers, const ndl_polygon_span *span)
{
    return span->carrier < carriers->count ? 2 * (size_t)span->carrier + span->carrier_side
                                           : 2 * (size_t)carriers->count;
}

// `items` are the spans of one carrier, those on its right first.
static void sew_carrier(seamer *s, ndl_keyed *items, size_t count)
{
    const ndl_polygon_span *spans = s->polygons->spans;
    ndl_heading heading = ndl_heading_of(&s->bsp->outline.carriers, spans[items->index].carrier);
    size_t right = 0;
    for (size_t i = 0; i < count; i++) {
        const ndl_polygon_span *span = &spans[items[i].index];
        right += span->carrier_side == NDL_RIGHT;
        items[i].key =
            ndl_station_of(span->carrier_side == NDL_RIGHT ? span->from : span->to, heading);
    }
    ndl_sort_keyed(items, right);
    ndl_sort_keyed(items + right, count - right);
    queue sides[2] = {{.next = items, .end = items + right},
                      {.next = items + right, .end = items + count}};
    sew(s, sides, heading);
}

static bool sew_all(seamer *s)
{
    const ndl_carriers *carriers = &s->bsp->outline.carriers;
    const ndl_polygon_span *spans = s->polygons->spans;
    size_t count = s->polygons->span_count, last_bucket = 2 * (size_t)carriers->count;
    ndl_arena sorting = {0};
    ndl_keyed *items = NDL_NEW(&sorting, ndl_keyed, count);
    uint32_t *place = NDL_NEW(&sorting, uint32_t, last_bucket + 2);
    bool ready = !sorting.failed;
    if (ready) {
        for (size_t i = 0; i < count; i++)
            place[bucket_of(carriers, &spans[i]) + 1]++;
        for (size_t i = 0; i < last_bucket; i++)
            place[i + 1] += place[i];
        size_t on_table = place[last_bucket];
        for (uint32_t i = 0; i < count; i++)
            items[place[bucket_of(carriers, &spans[i])]++] =
                (ndl_keyed){2 * (uint64_t)spans[i].carrier + spans[i].carrier_side, i};
        ndl_sort_keyed(items + on_table, count - on_table);
        for (size_t first = 0, end = 0; first < count; first = end) {
            while (end < count && items[end].key / 2 == items[first].key / 2)
                end++;
            sew_carrier(s, items + first, end - first);
        }
    }
    ndl_arena_free(&sorting);
    return ready;
}

static uint32_t seg_of_stitch(const seamer *s, int side, uint32_t number)
{
    uint32_t span = s->stitches[side][number].span, nth = number - s->first_stitch[span];
    return s->first_seg[span] + (side == NDL_RIGHT ? nth : s->stitches_in[span] - 1 - nth);
}

// Fills in all but each seg's second vertex and partner.
static void make_segs(const seamer *s, uint32_t index, ndl_draft *draft)
{
    const ndl_polygon_span *span = &s->polygons->spans[index];
    int side = span->carrier_side;
    for (uint32_t i = 0, count = s->stitches_in[index]; i < count; i++) {
        uint32_t number = s->first_stitch[index] + (side == NDL_RIGHT ? i : count - 1 - i);
        const stitch *own = &s->stitches[side][number];
        ndl_vertex from = span->from;
        if (i > 0)
            from = ndl_station_point(side == NDL_RIGHT ? own->low : own->high,
                                     ndl_heading_of(&s->bsp->outline.carriers, span->carrier));
        draft->tree->segs[s->first_seg[index] + i] =
            (ndl_seg){.vertex = {ndl_draft_vertex(draft, from)},
                      .line = span->line,
                      .partner = NDL_NONE,
                      .side = span->side};
    }
}

static void close_subsector(const seamer *s, uint32_t leaf, ndl_draft *draft)
{
    ndl_tree *tree = draft->tree;
    uint32_t first_span = s->polygons->starts[leaf], end_span = s->polygons->starts[leaf + 1];
    for (uint32_t span = first_span; span < end_span; span++)
        make_segs(s, span, draft);
    uint32_t first = s->first_seg[first_span], count = s->first_seg[end_span] - first;
    ndl_seg *segs = tree->segs + first;
    for (uint32_t i = 0; i < count; i++)
        segs[i].vertex[1] = segs[i + 1 < count ? i + 1 : 0].vertex[0];
    tree->subsectors[leaf] = (ndl_subsector){first, count, NDL_NONE};
}

// These look-ups miss the cache on a large map. In loops of their own, many wait at once.
static void find_partners_and_sectors(const seamer *s, ndl_tree *tree)
{
    for (uint32_t i = 0; i < s->stitch_count[NDL_RIGHT]; i++) {
        uint32_t partner = s->stitches[NDL_RIGHT][i].partner;
        if (partner == NDL_NONE)
            continue;
        uint32_t right = seg_of_stitch(s, NDL_RIGHT, i), left = seg_of_stitch(s, NDL_LEFT, partner);
        tree->segs[right].partner = left;
        tree->segs[left].partner = right;
    }
    const ndl_map *map = s->bsp->outline.map;
    for (uint32_t i = 0; i < tree->subsector_count; i++) {
        const ndl_seg *first = &tree->segs[tree->subsectors[i].first_seg];
        tree->subsectors[i].sector = ndl_line_sector(map, &map->lines[first->line], first->side);
    }
}

static ndl_tree *make_tree(seamer *s)
{
    size_t count = s->polygons->span_count;
    for (int side = 0; side < 2; side++) // Each end of a span starts at most one stitch on a side.
        s->stitches[side] = malloc((2 * count + 1) * sizeof(stitch));
    s->first_stitch = NDL_NEW(&s->scratch, uint32_t, count);
    s->stitches_in = NDL_NEW(&s->scratch, uint32_t, count);
    s->first_seg = NDL_NEW(&s->scratch, uint32_t, count + 1);
    if (!s->stitches[0] || !s->stitches[1] || s->scratch.failed || !sew_all(s))
        return NULL;
    for (size_t i = 0; i < count; i++)
        s->first_seg[i + 1] = s->first_seg[i] + s->stitches_in[i];

    // Every vertex starts a span of some polygon.
    ndl_draft draft;
    if (!ndl_draft_begin(s->bsp, s->first_seg[count], count, true, &draft))
        return NULL;
    for (uint32_t leaf = 0; leaf < draft.tree->subsector_count; leaf++)
        close_subsector(s, leaf, &draft);
    find_partners_and_sectors(s, draft.tree);
    return ndl_draft_end(&draft);
}

ndl_tree *ndl_closed_subsectors(const ndl_bsp *bsp)
{
    ndl_subsector_polygons polygons;
    seamer s = {.bsp = bsp, .polygons = &polygons};
    ndl_tree *tree = ndl_trace_subsector_polygons(bsp, &polygons) ? make_tree(&s) : NULL;
    free(s.stitches[0]);
    free(s.stitches[1]);
    ndl_arena_free(&s.scratch);
    ndl_subsector_polygons_free(&polygons);
    return tree;
}
