// The beam kernels, for any width of vector. The file that includes this defines LANES, the type
// `lanes` of that many floats, the attribute KERNEL, and least, most, less, choose, either and
// signs. A mask is a vector whose signs are all that counts.
#include <string.h>

#include "nodes/reject/beam.h"

enum { BLOCKS = NDL_BANDS / LANES };

// Pieces with less than this between them are joined; so are their bounds moved out, to allow for
// rounding, when one line must stand for two.
#define JOINED_GAP 1.0F
#define REFIT_SLACK (1.0F / 32)

typedef struct bound {
    lanes y, u;
} bound;

// A band is empty unless its `low` is less than its `high`.
typedef struct block {
    lanes low, high;
    bound left, right;
} block;

KERNEL static inline lanes all(float value)
{
    return value - (lanes){0};
}

static inline size_t place_of(int number, int row)
{
    return ((size_t)(unsigned)number * NDL_FLOATS_IN_TRAPEZOID + (size_t)row) * LANES;
}

KERNEL static inline lanes load_row(const ndl_beam *beam, int number, int row)
{
    lanes values;
    memcpy(&values, beam->blocks + place_of(number, row), sizeof values);
    return values;
}

KERNEL static inline block load(const ndl_beam *beam, int n)
{
    return (block){load_row(beam, n, 0),
                   load_row(beam, n, 1),
                   {load_row(beam, n, 2), load_row(beam, n, 3)},
                   {load_row(beam, n, 4), load_row(beam, n, 5)}};
}

KERNEL static inline void store_row(ndl_beam *beam, int number, int row, lanes values)
{
    memcpy(beam->blocks + place_of(number, row), &values, sizeof values);
}

KERNEL static inline void store(ndl_beam *beam, int n, block b)
{
    store_row(beam, n, 0, b.low);
    store_row(beam, n, 1, b.high);
    store_row(beam, n, 2, b.left.y);
    store_row(beam, n, 3, b.left.u);
    store_row(beam, n, 4, b.right.y);
    store_row(beam, n, 5, b.right.u);
}

KERNEL static inline bound bound_of(ndl_beam_post post)
{
    return (bound){all(post.y), all(post.u)};
}

KERNEL static inline bound choose_bound(lanes mask, bound yes, bound no)
{
    return (bound){choose(mask, yes.y, no.y), choose(mask, yes.u, no.u)};
}

KERNEL static inline block choose_block(lanes mask, block yes, block no)
{
    return (block){choose(mask, yes.low, no.low), choose(mask, yes.high, no.high),
                   choose_bound(mask, yes.left, no.left), choose_bound(mask, yes.right, no.right)};
}

// How far `a` is to the left of `b`.
KERNEL static inline lanes beyond(bound a, bound b, lanes t)
{
    return (a.y - b.y) - t * (a.u - b.u);
}

// Keeps the range of t in which `left` is left of `right`. For bounds that are parallel the end is
// infinite, and for those that are one it is no number, which `most` turns into -1.
KERNEL static inline void keep_apart(block *b, bound left, bound right)
{
    lanes closing = left.u - right.u, end = most((left.y - right.y) / closing, all(-1));
    b->low = choose(closing, most(b->low, end), b->low);
    b->high = choose(closing, b->high, least(b->high, end));
}

// Returns a mask of the bands that get through.
KERNEL static inline lanes narrow(block *b, const ndl_aperture *opening)
{
    b->low = most(b->low, all(opening->low));
    b->high = least(b->high, all(opening->high));
    keep_apart(b, bound_of(opening->left), b->right);
    keep_apart(b, b->left, bound_of(opening->right));
    return less(b->low, b->high);
}

// A bound that is outside both from `low` to `high`. `side` is 1 on the left.
KERNEL static inline bound outer(bound old, bound new, lanes low, lanes high, float side,
                                 lanes *grows)
{
    lanes zero = all(0), at_low = side * beyond(new, old, low),
          at_high = side * beyond(new, old, high);
    lanes is_outside = less(zero, most(at_low, at_high)),
          is_inside = less(least(at_low, at_high), zero);
    lanes rise = most(at_low, zero), slope = (rise - most(at_high, zero)) / (high - low);
    bound fitted = {old.y + side * (rise + low * slope + REFIT_SLACK), old.u + side * slope};
    *grows = either(*grows, is_outside);
    return choose_bound(is_outside, choose_bound(is_inside, fitted, new), old);
}

KERNEL static inline lanes lie_apart(block a, block b)
{
    lanes low = most(a.low, b.low), high = least(a.high, b.high);
    lanes gap = most(most(beyond(b.right, a.left, low), beyond(a.right, b.left, low)),
                     most(beyond(b.right, a.left, high), beyond(a.right, b.left, high)));
    return either(less(high, low), less(all(JOINED_GAP), gap));
}

// Each band goes to the first layer that is empty there or has a piece that it touches, or else to
// the last. Returns whether the beam grew.
KERNEL static inline bool add_bands(ndl_beam *to, int number, block new, lanes waiting)
{
    const lanes none = all(0);
    unsigned growth = 0;
    for (; signs(waiting); number += BLOCKS) {
        if (!(to->used >> number & 1)) {
            new.high = choose(waiting, new.high, none);
            store(to, number, new);
            to->used |= 1U << number;
            return true;
        }
        block old = load(to, number);
        lanes has_old = less(old.low, old.high), joins = waiting;
        if (number < (NDL_BEAM_LAYERS - 1) * BLOCKS)
            joins = choose(choose(has_old, lie_apart(old, new), none), none, waiting);
        block both = {.low = least(old.low, new.low), .high = most(old.high, new.high)};
        lanes grows = either(less(both.low, old.low), less(old.high, both.high));
        both.left = outer(old.left, new.left, both.low, both.high, 1, &grows);
        both.right = outer(old.right, new.right, both.low, both.high, -1, &grows);
        store(to, number, choose_block(joins, choose_block(has_old, both, new), old));
        growth |= signs(joins) & (signs(grows) | ~signs(has_old));
        waiting = choose(joins, none, waiting);
    }
    return growth;
}

// The beam's blocks that the opening's range of t may reach.
KERNEL static inline uint32_t blocks_to_try(const ndl_beam *beam, const ndl_aperture *opening)
{
    int first = (int)(opening->low * (BLOCKS - 0.001F)),
        last = (int)(opening->high * (BLOCKS + 0.001F));
    uint32_t blocks = ((2U << last) - (1U << first)) & ((1U << BLOCKS) - 1);
    return beam->used & (blocks | blocks << BLOCKS);
}

KERNEL static void fill(ndl_beam *beam)
{
    block b = {.left = {all(NDL_FAR_AWAY), all(0)}, .right = {all(-NDL_FAR_AWAY), all(0)}};
    for (int band = 0; band < NDL_BANDS; band++) {
        b.low[band % LANES] = (float)band / NDL_BANDS;
        b.high[band % LANES] = (float)(band + 1) / NDL_BANDS;
        store(beam, band / LANES, b);
    }
    beam->used = (1U << BLOCKS) - 1;
}

// The part of a block that gets through. Its other bands are empty.
KERNEL static inline block pass_block(const ndl_beam *from, int number, const ndl_aperture *opening)
{
    block b = load(from, number);
    narrow(&b, opening);
    // Of two bounds that cross within the range, either will do. The tighter is kept.
    lanes middle = (b.low + b.high) * 0.5F;
    bound left = bound_of(opening->left), right = bound_of(opening->right);
    b.left = choose_bound(beyond(left, b.left, middle), left, b.left);
    b.right = choose_bound(beyond(b.right, right, middle), right, b.right);
    return b;
}

// Whether a block gets through is known late and cannot be predicted, so no branch asks it. The
// blocks are then worked on side by side.
KERNEL static bool pass(const ndl_beam *from, const ndl_aperture *opening, ndl_beam *to)
{
    const ndl_aperture gap = *opening;
    uint32_t tried = blocks_to_try(from, &gap), before = to->used, placed = 0, waiting = 0;
    uint32_t unclaimed = tried & ~before & ((1U << BLOCKS) - 1);
    for (uint32_t rest = unclaimed; rest; rest &= rest - 1) {
        int number = __builtin_ctz(rest);
        block b = pass_block(from, number, &gap);
        store(to, number, b);
        placed |= (uint32_t)(signs(less(b.low, b.high)) != 0) << number;
    }
    to->used = before | placed;
    ndl_beam passed;
    for (uint32_t rest = tried & ~unclaimed; rest; rest &= rest - 1) {
        int number = __builtin_ctz(rest);
        block b = pass_block(from, number, &gap);
        store(&passed, number, b);
        waiting |= (uint32_t)(signs(less(b.low, b.high)) != 0) << number;
    }
    bool has_grown = placed;
    for (; waiting; waiting &= waiting - 1) {
        int number = __builtin_ctz(waiting);
        block b = load(&passed, number);
        has_grown |=
            add_bands(to, number < BLOCKS ? number : number - BLOCKS, b, less(b.low, b.high));
    }
    return has_grown;
}

KERNEL static bool meets(const ndl_beam *beam, const ndl_aperture *opening)
{
    unsigned any = 0;
    for (uint32_t rest = blocks_to_try(beam, opening); rest; rest &= rest - 1) {
        block b = load(beam, __builtin_ctz(rest));
        any |= signs(narrow(&b, opening));
    }
    return any;
}

KERNEL static bool may_meet(const ndl_beam *beam, ndl_beam_post left, ndl_beam_post right)
{
    bound l = bound_of(left), r = bound_of(right);
    unsigned any = 0;
    for (uint32_t rest = beam->used; rest; rest &= rest - 1) {
        block b = load(beam, __builtin_ctz(rest));
        lanes gap = least(most(beyond(l, b.right, b.low), beyond(l, b.right, b.high)),
                          most(beyond(b.left, r, b.low), beyond(b.left, r, b.high)));
        any |= signs(less(all(-REFIT_SLACK), gap)) & signs(less(b.low, b.high));
    }
    return any;
}
