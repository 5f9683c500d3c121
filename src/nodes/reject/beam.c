#include "nodes/reject/beam.h"

#include "base/memory.h"

#define FLAT_CORNER 1e-10

ndl_beam ndl_beam_everything(void)
{
    ndl_chain far = {2, {{0, NDL_FAR_AWAY}, {1, NDL_FAR_AWAY}}};
    return (ndl_beam){far, far};
}

// Where a value that is linear from a to b, and changes sign, is zero.
static inline ndl_ray crossing(ndl_ray a, ndl_ray b, double at_a, double at_b)
{
    double share = at_a / (at_a - at_b);
    share = NDL_MIN(NDL_MAX(share, 0), 1);
    return (ndl_ray){a.t + (b.t - a.t) * share, a.c + (b.c - a.c) * share};
}

// Makes room in a chain by keeping only its middle edge, which no other rises above.
static void flatten(const ndl_ray *points, size_t count, ndl_chain *out)
{
    double first = points[0].t, last = points[count - 1].t;
    size_t i = 1;
    while (i + 1 < count && points[i].t < (first + last) / 2)
        i++;
    ndl_ray a = points[i - 1], b = points[i];
    double slope = b.t > a.t ? (b.c - a.c) / (b.t - a.t) : 0, c = b.t > a.t ? a.c : NDL_FAR_AWAY;
    out->count = 2;
    out->points[0] = (ndl_ray){first, c + slope * (first - a.t)};
    out->points[1] = (ndl_ray){last, c + slope * (last - a.t)};
}

static inline ndl_ray edge_at_post(const ndl_ray *edge, ndl_beam_post post)
{
    return crossing(edge[0], edge[1], edge[0].c - ndl_through(post, edge[0].t),
                    edge[1].c - ndl_through(post, edge[1].t));
}

static inline ndl_beam_post opposite(ndl_beam_post post)
{
    return (ndl_beam_post){-post.y, -post.u};
}

static inline size_t lowest_bit(unsigned mask)
{
    return (size_t)__builtin_ctz(mask);
}

static inline size_t highest_bit(unsigned mask)
{
    return (size_t)(31 - __builtin_clz(mask));
}

// Brings the `near` side of a beam in to a post. `cut` marks its corners that go, and `kept` those
// of the far side that stay. Neither is 0.
static inline void narrow(const ndl_chain *near, const ndl_chain *far, ndl_beam_post post,
                          unsigned cut, unsigned kept, ndl_chain *new_near, ndl_chain *new_far)
{
    size_t first = lowest_bit(kept), last = highest_bit(kept), count = 0;
    if (first > 0)
        new_far->points[count++] = edge_at_post(far->points + first - 1, opposite(post));
    new_far->points[count++] = far->points[first];
    for (size_t i = first + 1; i <= last; i++)
        new_far->points[count++] = far->points[i];
    if (last + 1 < far->count)
        new_far->points[count++] = edge_at_post(far->points + last, opposite(post));
    new_far->count = count;

    // Where the far side is cut short, the beam now ends in a point.
    double low = new_far->points[0].t, high = new_far->points[count - 1].t;
    first = first > 0 ? 0 : lowest_bit(cut);
    last = last + 1 < far->count ? near->count - 1 : highest_bit(cut);
    ndl_ray *out = new_near->points;
    for (size_t i = 0; i < first; i++)
        *out++ = near->points[i];
    *out++ = first ? edge_at_post(near->points + first - 1, post)
                   : (ndl_ray){low, ndl_through(post, low)};
    *out++ = last + 1 < near->count ? edge_at_post(near->points + last, post)
                                    : (ndl_ray){high, ndl_through(post, high)};
    for (size_t i = last + 1; i < near->count; i++)
        *out++ = near->points[i];
    new_near->count = (size_t)(out - new_near->points);
    if (new_near->count == NDL_CHAIN_POINTS)
        flatten(new_near->points, new_near->count, new_near);
}

bool ndl_beam_pass(const ndl_beam *in, ndl_beam_post left, ndl_beam_post right, ndl_beam *out)
{
    unsigned clear_of_left = ndl_corners_beyond(&in->right, opposite(left));
    unsigned clear_of_right = ndl_corners_beyond(&in->left, right);
    if (!clear_of_left || !clear_of_right)
        return false;

    ndl_beam half;
    unsigned past_right = ndl_corners_beyond(&in->right, opposite(right));
    unsigned past_left = ndl_corners_beyond(&in->left, left);
    if (past_left) {
        ndl_beam *next = past_right ? &half : out;
        narrow(&in->left, &in->right, left, past_left, clear_of_left, &next->left, &next->right);
        if (!past_right)
            return true;
        in = &half;
        clear_of_right = ndl_corners_beyond(&in->left, right);
        past_right = ndl_corners_beyond(&in->right, opposite(right));
        if (!clear_of_right)
            return false;
    }
    if (past_right)
        narrow(&in->right, &in->left, opposite(right), past_right, clear_of_right, &out->right,
               &out->left);
    else
        *out = *in;
    return true;
}

static inline bool bulges(ndl_ray a, ndl_ray middle, ndl_ray b)
{
    return (middle.c - a.c - FLAT_CORNER) * (b.t - a.t) > (b.c - a.c) * (middle.t - a.t);
}

static inline void join_chains(const ndl_chain *a, const ndl_chain *b, ndl_chain *out)
{
    ndl_ray hull[2 * NDL_CHAIN_POINTS];
    size_t count = 0;
    for (size_t i = 0, k = 0; i < a->count || k < b->count;) {
        bool from_a = k == b->count || (i < a->count && a->points[i].t <= b->points[k].t);
        ndl_ray next = from_a ? a->points[i++] : b->points[k++];
        if (count && next.t <= hull[count - 1].t)
            next.c = NDL_MAX(next.c, hull[count - 1].c), count--;
        while (count > 1 && !bulges(hull[count - 2], hull[count - 1], next))
            count--;
        hull[count++] = next;
    }
    if (count == 1)
        hull[count++] = hull[0];
    if (count >= NDL_CHAIN_POINTS) {
        flatten(hull, count, out);
        return;
    }
    out->count = count;
    for (size_t i = 0; i < count; i++)
        out->points[i] = hull[i];
}

void ndl_beam_join(const ndl_beam *a, const ndl_beam *b, ndl_beam *out)
{
    join_chains(&a->left, &b->left, &out->left);
    join_chains(&a->right, &b->right, &out->right);
}

static inline double area_under(const ndl_chain *chain, double base)
{
    double area = 0;
    for (const ndl_ray *p = chain->points; p + 1 < chain->points + chain->count; p++)
        area += (p[1].t - p[0].t) * ((p[0].c + p[1].c) / 2 - base);
    return area;
}

double ndl_beam_area(const ndl_beam *beam)
{
    double base = beam->left.points[0].c;
    return area_under(&beam->left, base) + area_under(&beam->right, -base);
}
