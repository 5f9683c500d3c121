// Beams: sets of sight lines that head between east and north.
//
// Give each point the coordinates y and u = x + y. Such a line is then y = c + t * u, with t from 0
// to 1, and so is a point (t, c). The lines through a place lie on a straight line there, and those
// that pass on one side of it form a half-plane.
//
// The range of t is cut into bands, which vectors work on side by side. In each, a beam has up to
// two trapezoids: a range of t, with one straight bound on either side. Where a true bound bends,
// or a third piece comes, the beam holds a few lines too many.
#ifndef NDL_NODES_REJECT_BEAM_H
#define NDL_NODES_REJECT_BEAM_H

#include "base/memory.h"

enum { NDL_BANDS = 48, NDL_BEAM_LAYERS = 2, NDL_FLOATS_IN_TRAPEZOID = 6 };

// Places are rounded outwards to this part of a unit, so that floats hold them and their
// differences exactly. A line that must touch walls on both sides is then stopped, as in the game.
#define NDL_POST_STEP (1.0F / 64)
#define NDL_FAR_AWAY 40000.0F

// A place this near a step is on it. The game's sight lines join points with whole coordinates, so
// one that misses a vertex does so by 100 times more.
#define NDL_TOUCHING 1e-7

// The lines through it have c = y - t * u.
typedef struct ndl_beam_post {
    float y, u;
} ndl_beam_post;

// A stretch that sight crosses with `left` on its left, where c is greater.
typedef struct ndl_aperture {
    ndl_beam_post left, right;
    float low, high; // The range of t that crosses it that way. Empty unless `low` is less.
} ndl_aperture;

// Its layout is the kernels' own: blocks of as many bands as a vector has lanes.
typedef struct ndl_beam {
    _Alignas(32) float blocks[NDL_BEAM_LAYERS * NDL_BANDS * NDL_FLOATS_IN_TRAPEZOID];
    uint32_t used; // A bit for each block with any line, so 0 is an empty beam.
} ndl_beam;

static inline float ndl_round_outwards(double c, int side)
{
    double steps = (side * c - NDL_TOUCHING) / NDL_POST_STEP;
    int32_t whole = (int32_t)steps;
    return (float)(side * (whole + (whole < steps))) * NDL_POST_STEP;
}

// `side` is 1 for the left of an opening, and -1 for its right. At t = 0 a line's c is y, and at
// t = 1 it is -x.
static inline ndl_beam_post ndl_post_at(double x, double y, int side)
{
    float first = ndl_round_outwards(y, side);
    return (ndl_beam_post){first, first - ndl_round_outwards(-x, side)};
}

// A post with every line on its inner side that either of two has.
static inline ndl_beam_post ndl_outer_post(ndl_beam_post a, ndl_beam_post b, float side)
{
    float first = side * NDL_MAX(side * a.y, side * b.y);
    return (ndl_beam_post){first, first - side * NDL_MAX(side * (a.y - a.u), side * (b.y - b.u))};
}

static inline ndl_aperture ndl_aperture_between(ndl_beam_post left, ndl_beam_post right)
{
    float at_start = left.y - right.y, at_end = at_start - (left.u - right.u);
    float edge_on = (at_start > 0) != (at_end > 0) ? at_start / (left.u - right.u) : 0;
    return (ndl_aperture){left, right, at_start > 0 ? 0 : edge_on, at_end > 0 ? 1 : edge_on};
}

// Every set gives the same answers.
typedef struct ndl_beam_kernels {
    // Makes a beam of every line that crosses a map.
    void (*fill)(ndl_beam *beam);
    // Adds to `to` the lines of `from` that pass strictly between the posts. True if that changes
    // it.
    bool (*pass)(const ndl_beam *from, const ndl_aperture *opening, ndl_beam *to);
    // Whether there are any.
    bool (*meets)(const ndl_beam *beam, const ndl_aperture *opening);
    // Quicker, and true at least whenever any line passes between the posts.
    bool (*may_meet)(const ndl_beam *beam, ndl_beam_post left, ndl_beam_post right);
} ndl_beam_kernels;

extern const ndl_beam_kernels ndl_portable_beams, ndl_avx2_beams;

#endif
