// The two corners between which a box is seen.
#ifndef NDL_RENDER_VISIBILITY_OUTLINE_H
#define NDL_RENDER_VISIBILITY_OUTLINE_H

#include "nodeline/map.h"

// Finds the leftmost and the rightmost corner. False if the eye is strictly inside.
static inline bool ndl_box_outline(const ndl_box *box, ndl_vertex eye, ndl_vertex corners[2])
{
    bool west = eye.x <= box->left, east = !west & (eye.x >= box->right);
    bool north = eye.y >= box->top, south = !north & (eye.y <= box->bottom);
    // By index, since which side the eye is on cannot be predicted.
    const ndl_fixed xs[2] = {box->left, box->right}, ys[2] = {box->bottom, box->top};
    corners[0] = (ndl_vertex){xs[north | (!south & east)], ys[west | (!east & north)]};
    corners[1] = (ndl_vertex){xs[south | (!north & east)], ys[east | (!west & north)]};
    return west | east | north | south;
}

#endif
