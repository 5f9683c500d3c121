// Beams: convex sets of sight lines that head between east and north.
//
// Give each point the coordinates y and u = x + y. Such a line is then y = c + t * u, with t from 0
// to 1, and so is a point (t, c). The lines that pass on one side of a place form a half-plane
// there, and those that pass through a row of openings form a convex polygon.
#ifndef NDL_NODES_REJECT_BEAM_H
#define NDL_NODES_REJECT_BEAM_H

#include "nodeline/base.h"

// A line this near a post touches it. The game's sight lines join points with whole coordinates, so
// one that misses a vertex does so by 100 times more.
#define NDL_TOUCHING 1e-7
#define NDL_FAR_AWAY 262144.0

enum { NDL_CHAIN_POINTS = 10 };

typedef struct ndl_beam_post {
    double y, u;
} ndl_beam_post;

typedef struct ndl_ray {
    double t, c;
} ndl_ray;

// A concave function of t, by its corners in order. There are at least two.
typedef struct ndl_chain {
    size_t count;
    ndl_ray points[NDL_CHAIN_POINTS];
} ndl_chain;

// The greatest c, which bounds the beam on its left, and the greatest -c, over one range of t.
typedef struct ndl_beam {
    ndl_chain left, right;
} ndl_beam;

// The c of the line with this t through a post.
static inline double ndl_through(ndl_beam_post post, double t)
{
    return post.y - t * post.u;
}

// Sets a bit for each corner that lies beyond a post, on the chain's own side.
static inline unsigned ndl_corners_beyond(const ndl_chain *chain, ndl_beam_post post)
{
    unsigned mask = 0;
    for (size_t i = 0; i < chain->count; i++)
        mask |=
            (unsigned)(chain->points[i].c - ndl_through(post, chain->points[i].t) > NDL_TOUCHING)
            << i;
    return mask;
}

// Every line that crosses a map.
ndl_beam ndl_beam_everything(void);

// The lines of `in` that have `left` strictly on their left and `right` strictly on their right,
// or a few more. False if there are none.
bool ndl_beam_pass(const ndl_beam *in, ndl_beam_post left, ndl_beam_post right, ndl_beam *out);

// A quicker test, which holds if some line passes between the posts, and seldom otherwise.
static inline bool ndl_beam_meets(const ndl_beam *beam, ndl_beam_post left, ndl_beam_post right)
{
    return ndl_corners_beyond(&beam->right, (ndl_beam_post){-left.y, -left.u}) &&
           ndl_corners_beyond(&beam->left, right);
}

// A beam that holds both, and as little else as a beam can. `out` is neither of them.
void ndl_beam_join(const ndl_beam *a, const ndl_beam *b, ndl_beam *out);

// How many lines it holds, in the plane of (t, c).
double ndl_beam_area(const ndl_beam *beam);

#endif
