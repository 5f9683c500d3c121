// Strokes are sorted into bundles of one direction, a bundle into rows by their distance from the
// origin, and each row is given the line through its two outermost vertices.
#include "nodes/bsp/straighten.h"

#include <math.h>
#include <stdlib.h>

#include "base/sort.h"

// In 16.16. Editors write three decimals, which puts a vertex up to 0.0014 units off the line
// through two others.
static const double MOST_OFF_CARRIER = NDL_UNIT / 512.0;
static const double MOST_OFF_PARALLEL = NDL_UNIT / 320.0;
static const double WIDEST_GAP_IN_ROW = NDL_UNIT / 4.0;

// These bound the time. Reaching one only makes the tree larger.
enum { MOST_MISSES = 32, DEEPEST_SPLIT = 24, MOST_LINES_AT_VERTEX = 16 };

typedef struct vector {
    double x, y;
} vector;

typedef struct straightener {
    ndl_outline *outline;
    uint32_t *own;  // The carrier that each stroke lies on exactly.
    ndl_keyed *row; // Room to sort a row along its line.
    vector heading; // Of the bundle, with length 1.
} straightener;

static vector vector_of(const ndl_stroke *stroke)
{
    return (vector){(double)stroke->end[1].x - stroke->end[0].x,
                    (double)stroke->end[1].y - stroke->end[0].y};
}

static double length_of(vector v)
{
    return sqrt(v.x * v.x + v.y * v.y);
}

static double cross(vector a, vector b)
{
    return a.x * b.y - a.y * b.x;
}

// For any number under 2^40.
static uint64_t key_of(double value)
{
    return (uint64_t)(value + 0x1p40);
}

static double along(const straightener *s, ndl_vertex v)
{
    return s->heading.x * v.x + s->heading.y * v.y;
}

// The end that comes first along the bundle, or last.
static ndl_vertex end_of(const straightener *s, uint32_t index, bool last)
{
    const ndl_vertex *end = s->outline->strokes[index].end;
    return end[(along(s, end[0]) > along(s, end[1])) != last];
}

// False if the strokes are not in line.
static bool join_row(straightener *s, const ndl_keyed *members, size_t count)
{
    ndl_stroke *strokes = s->outline->strokes;
    ndl_vertex from = end_of(s, members->index, false), to = from;
    bool is_exact = true;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = members[i].index;
        ndl_vertex first = end_of(s, index, false), last = end_of(s, index, true);
        from = along(s, first) < along(s, from) ? first : from;
        to = along(s, last) > along(s, to) ? last : to;
        is_exact &= s->own[index] == s->own[members->index];
        s->row[i] = (ndl_keyed){key_of(along(s, first)), index};
    }
    if (is_exact)
        return true;
    ndl_carrier line = {
        .origin = {from.x, from.y}, .dx = (int64_t)to.x - from.x, .dy = (int64_t)to.y - from.y};
    for (size_t i = 0; i < 2 * count; i++)
        if (!(ndl_distance_from(&line, strokes[members[i / 2].index].end[i % 2]) <=
              MOST_OFF_CARRIER))
            return false;

    // Of two linedefs that overlapped on one carrier, only one would get GL segs.
    ndl_sort_keyed(s->row, count);
    uint32_t id = ndl_carriers_add(&s->outline->carriers, from, to);
    uint64_t reached = 0;
    for (const ndl_keyed *next = s->row; next < s->row + count; next++) {
        if (next->key < reached)
            continue;
        strokes[next->index].carrier = id;
        reached = key_of(along(s, end_of(s, next->index, true)));
    }
    return true;
}

// `members` are in order across the bundle. If they are not in line, they part at the widest gap.
// NOLINTNEXTLINE(misc-no-recursion): DEEPEST_SPLIT bounds it.
static void join_or_split(straightener *s, const ndl_keyed *members, size_t count, int depth)
{
    if (count < 2 || depth == DEEPEST_SPLIT || join_row(s, members, count))
        return;
    size_t widest = 1;
    for (size_t i = 2; i < count; i++)
        if (members[i].key - members[i - 1].key > members[widest].key - members[widest - 1].key)
            widest = i;
    join_or_split(s, members, widest, depth + 1);
    join_or_split(s, members + widest, count - widest, depth + 1);
}

static void join_bundle(straightener *s, ndl_keyed *members, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const ndl_vertex *end = s->outline->strokes[members[i].index].end;
        vector middle = {((double)end[0].x + end[1].x) / 2, ((double)end[0].y + end[1].y) / 2};
        members[i].key = key_of(cross(s->heading, middle));
    }
    ndl_sort_keyed(members, count);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && (double)(members[end].key - members[end - 1].key) < WIDEST_GAP_IN_ROW)
            end++;
        join_or_split(s, members + first, end - first, 0);
    }
}

// The strokes that are in no bundle yet, as a ring in order of direction.
typedef struct link {
    uint32_t next[2];
    bool is_taken;
} link;

static void take(link *ring, uint32_t index)
{
    const uint32_t *next = ring[index].next;
    ring[next[0]].next[1] = next[1];
    ring[next[1]].next[0] = next[0];
    ring[index].is_taken = true;
}

static size_t take_bundle(const straightener *s, link *ring, uint32_t leader, ndl_keyed *members)
{
    size_t count = 0;
    for (int way = 0; way < 2; way++) {
        uint32_t at = ring[leader].next[way];
        for (int misses = 0; at != leader && misses < MOST_MISSES; at = ring[at].next[way]) {
            if (fabs(cross(s->heading, vector_of(&s->outline->strokes[at]))) > MOST_OFF_PARALLEL) {
                misses++;
                continue;
            }
            take(ring, at);
            members[count++].index = at;
        }
    }
    take(ring, leader);
    members[count++].index = leader;
    return count;
}

// The longest strokes lead the bundles, since their directions are known best.
static void join_all(straightener *s, ndl_arena *scratch)
{
    ndl_outline *outline = s->outline;
    uint32_t count = outline->stroke_count;
    ndl_keyed *order = NDL_NEW(scratch, ndl_keyed, count);
    ndl_keyed *members = NDL_NEW(scratch, ndl_keyed, count);
    link *ring = NDL_NEW(scratch, link, count);
    if (scratch->failed)
        return;
    for (uint32_t i = 0; i < count; i++) {
        vector v = vector_of(&outline->strokes[i]);
        members[i] = (ndl_keyed){key_of(v.y / (v.x + fabs(v.y)) * 0x1p39), i};
        order[i] = (ndl_keyed){key_of(-length_of(v)), i};
    }
    ndl_sort_keyed(members, count);
    ndl_sort_keyed(order, count);
    for (uint32_t i = 0; i < count; i++)
        ring[members[i].index] = (link){
            .next = {members[(i + count - 1) % count].index, members[(i + 1) % count].index}};
    size_t largest = 0;
    for (const ndl_keyed *leader = order; leader < order + count; leader++) {
        if (ring[leader->index].is_taken)
            continue;
        vector v = vector_of(&outline->strokes[leader->index]);
        s->heading = (vector){v.x / length_of(v), v.y / length_of(v)};
        size_t size = take_bundle(s, ring, leader->index, members);
        join_bundle(s, members, size);
        if (size > largest)
            outline->grain = (ndl_grain){(float)s->heading.x, (float)s->heading.y};
        largest = NDL_MAX(largest, size);
    }
}

// Whether the carriers of two strokes that end at `v` still meet there, as near as makes a stub.
// Otherwise they would cross like an X, and the wedge between them would be in the wrong sector.
static bool still_meet(const ndl_outline *outline, const ndl_stroke *a, const ndl_stroke *b,
                       ndl_vertex v)
{
    if (a->carrier == b->carrier)
        return true;
    const ndl_carrier *p = &outline->carriers.table[a->carrier];
    const ndl_carrier *q = &outline->carriers.table[b->carrier];
    double off = ndl_distance_from(p, v) + ndl_distance_from(q, v);
    if (NDL_MIN(length_of(vector_of(a)), length_of(vector_of(b))) < 4 * NDL_LONGEST_STUB)
        return off == 0;
    return off <= ndl_sine_between(p, q) * NDL_LONGEST_STUB / 2;
}

// `ends` are those at one vertex, each as twice its stroke plus its end.
static bool is_sound_vertex(const ndl_outline *outline, const ndl_keyed *ends, size_t count)
{
    if (count > MOST_LINES_AT_VERTEX)
        return false;
    for (size_t i = 1; i < count; i++) {
        const ndl_stroke *stroke = &outline->strokes[ends[i].index / 2];
        for (size_t k = 0; k < i; k++)
            if (!still_meet(outline, stroke, &outline->strokes[ends[k].index / 2],
                            stroke->end[ends[i].index % 2]))
                return false;
    }
    return true;
}

// Gives the strokes at each unsound vertex their own carriers back, which may spoil their far ends.
static void undo_unsound(const straightener *s, ndl_arena *scratch)
{
    ndl_stroke *strokes = s->outline->strokes;
    uint32_t count = 2 * s->outline->stroke_count, waiting = 0;
    ndl_keyed *ends = NDL_NEW(scratch, ndl_keyed, count);
    uint32_t *first_at = NDL_NEW(scratch, uint32_t, count); // For each end: its vertex's first.
    uint32_t *stack = NDL_NEW(scratch, uint32_t, 2 * (size_t)count);
    if (scratch->failed)
        return;
    for (uint32_t i = 0; i < count; i++) {
        ndl_vertex v = strokes[i / 2].end[i % 2];
        ends[i] = (ndl_keyed){(uint64_t)(uint32_t)v.x << 32 | (uint32_t)v.y, i};
    }
    ndl_sort_keyed(ends, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!i || ends[i].key != ends[i - 1].key)
            stack[waiting++] = i;
        first_at[ends[i].index] = stack[waiting - 1];
    }
    while (waiting) {
        uint32_t first = stack[--waiting], end = first;
        while (end < count && ends[end].key == ends[first].key)
            end++;
        if (is_sound_vertex(s->outline, ends + first, end - first))
            continue;
        for (uint32_t i = first; i < end; i++) {
            uint32_t index = ends[i].index / 2, far = first_at[ends[i].index ^ 1];
            if (strokes[index].carrier != s->own[index])
                stack[waiting++] = far;
            strokes[index].carrier = s->own[index];
        }
    }
}

// A stroke that is almost upright may lean the other way from its new carrier.
static void follow_carrier(const ndl_carrier *line, ndl_stroke *stroke)
{
    vector v = vector_of(stroke);
    if (v.x * (double)line->dx + v.y * (double)line->dy >= 0)
        return;
    ndl_vertex first = stroke->end[0];
    stroke->end[0] = stroke->end[1];
    stroke->end[1] = first;
    stroke->is_flipped = !stroke->is_flipped;
}

bool ndl_straighten(ndl_outline *outline)
{
    uint32_t count = outline->stroke_count;
    ndl_arena scratch = {0};
    straightener s = {.outline = outline,
                      .own = NDL_NEW(&scratch, uint32_t, count),
                      .row = NDL_NEW(&scratch, ndl_keyed, count)};
    for (uint32_t i = 0; i < count && !scratch.failed; i++)
        s.own[i] = outline->strokes[i].carrier;
    join_all(&s, &scratch);
    undo_unsound(&s, &scratch);
    for (ndl_stroke *stroke = outline->strokes; stroke < outline->strokes + count; stroke++)
        follow_carrier(&outline->carriers.table[stroke->carrier], stroke);
    bool done = !scratch.failed;
    ndl_arena_free(&scratch);
    return done;
}
