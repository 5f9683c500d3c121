// Beams: convex sets of sight lines that head between east and north.
//
// Give each point the coordinates y and u = x + y. Such a line is then y = c + t * u, with t from 0
// to 1, and so is a point (t, c). The lines that pass on one side of a place form a half-plane
// there, and those that pass through a row of openings form a convex polygon.
#ifndef NDL_NODES_REJECT_BEAM_H
#define NDL_NODES_REJECT_BEAM_H

#include "nodeline/base.h"

enum { NDL_CHAIN_POINTS = 10 };

typedef struct ndl_post {
    double y, u;
} ndl_post;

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

// Every line that crosses a map.
ndl_beam ndl_beam_everything(void);

// The lines of `in` that have `left` strictly on their left and `right` strictly on their right,
// or a few more. False if there are none.
bool ndl_beam_pass(const ndl_beam *in, ndl_post left, ndl_post right, ndl_beam *out);

// Whether some line comes within `reach`, along both axes, of the stretch between two posts.
bool ndl_beam_nears(const ndl_beam *beam, ndl_post a, ndl_post b, double reach);

// A beam that holds both, and as little else as a beam can. `out` is neither of them.
void ndl_beam_join(const ndl_beam *a, const ndl_beam *b, ndl_beam *out);

// How many lines it holds, in the plane of (t, c).
double ndl_beam_area(const ndl_beam *beam);

#endif
