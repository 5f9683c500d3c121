#include "nodes/bsp/carriers.h"

#include <math.h>
#include <stdlib.h>

#include "base/hash.h"

__extension__ typedef __int128 wide;
__extension__ typedef unsigned __int128 wrapping;

// How an id off the table is made up.
#define OFF_TABLE 0x80000000U
enum { UPRIGHT = 1 << 18, COORDINATE_BIAS = 1 << 17 };

ndl_carriers ndl_carriers_create(ndl_arena *arena, size_t most)
{
    size_t slots = 2;
    while (slots < most + most / 2 + 1)
        slots *= 2;
    return (ndl_carriers){.table = NDL_NEW(arena, ndl_carrier, most),
                          .slots = NDL_NEW(arena, uint32_t, slots),
                          .slot_mask = slots - 1};
}

// The line is dy * x - dx * y + constant = 0.
static wide constant_of(const ndl_carrier *c)
{
    return (wide)c->dx * c->origin.y - (wide)c->dy * c->origin.x;
}

static ndl_gauge gauge_of(const ndl_carrier *c)
{
    double dx = (double)c->dx, dy = (double)c->dy, scale = 1 / sqrt(dx * dx + dy * dy);
    double shift = (dx * (double)c->origin.y - dy * (double)c->origin.x) * scale / NDL_UNIT;
    return (ndl_gauge){(float)(dy * scale), (float)(-dx * scale), (float)shift};
}

static uint32_t *slot_for(const ndl_carriers *carriers, const ndl_carrier *line)
{
    wide constant = constant_of(line);
    uint64_t direction = (uint64_t)line->dx * 0x9E3779B97F4A7C15U + (uint64_t)line->dy;
    size_t at = (size_t)ndl_mix(direction * 0x9E3779B97F4A7C15U + (uint64_t)constant);
    for (;; at++) {
        uint32_t *slot = &carriers->slots[at & carriers->slot_mask];
        if (!*slot)
            return slot;
        const ndl_carrier *other = &carriers->table[*slot - 1];
        if (other->dx == line->dx && other->dy == line->dy && constant_of(other) == constant)
            return slot;
    }
}

static uint32_t common_divisor(uint32_t a, uint32_t b)
{
    if (!a || !b)
        return a | b;
    int twos = __builtin_ctz(a | b);
    a >>= __builtin_ctz(a);
    while (b) {
        b >>= __builtin_ctz(b);
        uint32_t smaller = NDL_MIN(a, b);
        b = NDL_MAX(a, b) - smaller;
        a = smaller;
    }
    return a << twos;
}

uint32_t ndl_carriers_add(ndl_carriers *carriers, ndl_vertex a, ndl_vertex b)
{
    ndl_vertex ends[2] = {a, b};
    ndl_vertex from = ends[!ndl_comes_before(a, b)], to = ends[ndl_comes_before(a, b)];
    int64_t dx = (int64_t)to.x - from.x, dy = (int64_t)to.y - from.y;
    // Most linedefs follow an axis, and need no division.
    int64_t divisor = dx && dy ? common_divisor((uint32_t)dx, (uint32_t)llabs(dy)) : 0;
    ndl_carrier line = {.origin = {from.x, from.y},
                        .dx = divisor ? dx / divisor : dx > 0,
                        .dy = divisor ? dy / divisor : dy > 0,
                        .is_whole = !((from.x | from.y | to.x | to.y) & (NDL_UNIT - 1))};
    uint32_t *slot = slot_for(carriers, &line);
    if (!*slot)
        *slot = ++carriers->count;
    else if (carriers->table[*slot - 1].is_whole || !line.is_whole)
        return *slot - 1;
    ndl_carrier *entry = &carriers->table[*slot - 1];
    *entry = (ndl_carrier){line.origin, line.dx, line.dy, gauge_of(&line), line.is_whole};
    return *slot - 1;
}

static ndl_carrier axis_line(bool upright, int64_t at)
{
    float units = (float)at / NDL_UNIT;
    return upright ? (ndl_carrier){{at, 0}, 0, 1, {1, 0, -units}, true}
                   : (ndl_carrier){{0, at}, 1, 0, {0, -1, units}, true};
}

const ndl_carrier *ndl_carrier_off_table(uint32_t id, ndl_carrier *spare)
{
    *spare = axis_line(id & UPRIGHT, ((int64_t)(id & (UPRIGHT - 1)) - COORDINATE_BIAS) * NDL_UNIT);
    return spare;
}

uint32_t ndl_axis_carrier(const ndl_carriers *carriers, bool upright, int64_t at)
{
    ndl_carrier line = axis_line(upright, at);
    uint32_t slot = *slot_for(carriers, &line);
    if (slot || at % NDL_UNIT)
        return slot - 1;
    return OFF_TABLE | (upright ? UPRIGHT : 0) | (uint32_t)(at / NDL_UNIT + COORDINATE_BIAS);
}

// The point (x / w, y / w), with w above 0.
typedef struct ratio_point {
    wide x, y, w;
} ratio_point;

static ratio_point exact_meeting(const ndl_carrier *a, const ndl_carrier *b)
{
    wide ca = constant_of(a), cb = constant_of(b);
    ratio_point p = {.x = b->dx * ca - a->dx * cb,
                     .y = b->dy * ca - a->dy * cb,
                     .w = (wide)a->dx * b->dy - (wide)a->dy * b->dx};
    return p.w > 0 ? p : (ratio_point){-p.x, -p.y, -p.w};
}

int ndl_side_of_meeting(const ndl_carrier *line, const ndl_carrier *a, const ndl_carrier *b)
{
    ratio_point p = exact_meeting(a, b);
    wide right = (wide)((wrapping)line->dy * (wrapping)p.x - (wrapping)line->dx * (wrapping)p.y +
                        (wrapping)constant_of(line) * (wrapping)p.w);
    return (right > 0) - (right < 0);
}

int ndl_side_of_foot(const ndl_carrier *line, const ndl_carrier *carrier, ndl_vertex v)
{
    bool upright = ndl_is_shallow(carrier);
    ndl_carrier across = axis_line(upright, upright ? v.x : v.y);
    return ndl_side_of_meeting(line, carrier, &across);
}

static double length_of(const ndl_carrier *line)
{
    return sqrt((double)line->dx * (double)line->dx + (double)line->dy * (double)line->dy);
}

double ndl_distance_from(const ndl_carrier *line, ndl_vertex v)
{
    double right = (double)line->dy * (double)(v.x - line->origin.x) -
                   (double)line->dx * (double)(v.y - line->origin.y);
    return fabs(right) / length_of(line);
}

double ndl_sine_between(const ndl_carrier *a, const ndl_carrier *b)
{
    double cross = (double)a->dx * (double)b->dy - (double)a->dy * (double)b->dx;
    return fabs(cross) / (length_of(a) * length_of(b));
}

bool ndl_stands_for(ndl_vertex v, ndl_vertex at, const ndl_carrier *line)
{
    return llabs((int64_t)v.x - at.x) <= NDL_LONGEST_STUB &&
           llabs((int64_t)v.y - at.y) <= NDL_LONGEST_STUB && ndl_is_near(line, v);
}

static int64_t nearest(wide numerator, wide denominator)
{
    // The bias makes the quotient positive, so that halves round up on both sides of zero.
    const int64_t bias = (int64_t)1 << 33;
    wrapping biased = (wrapping)(numerator + bias * denominator + denominator / 2);
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the carriers are not parallel.
    return (int64_t)(biased / (wrapping)denominator) - bias;
}

ndl_point ndl_meeting(const ndl_carrier *a, const ndl_carrier *b)
{
    if (!a->dx && !b->dy)
        return (ndl_point){a->origin.x, b->origin.y};
    if (!a->dy && !b->dx)
        return (ndl_point){b->origin.x, a->origin.y};
    ratio_point p = exact_meeting(a, b);
    return (ndl_point){nearest(p.x, p.w), nearest(p.y, p.w)};
}
