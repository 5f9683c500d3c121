// The two corners between which a box is seen.
#ifndef NDL_RENDER_VISIBILITY_OUTLINE_H
#define NDL_RENDER_VISIBILITY_OUTLINE_H

#include "nodeline/map.h"

// Finds the leftmost and the rightmost corner. False if the eye is strictly inside.
static inline bool ndl_box_outline(const ndl_box *box, ndl_vertex eye, ndl_vertex corners[2])
{
    bool west = eye.x <= box->left, east = !west & (eye.x >= box->right);
    bool north = eye.y >= box->top, south = !north & (eye.y <= box->bottom);
    corners[0].x = north | (!south & east) ? box->right : box->left;
    corners[0].y = west | (!east & north) ? box->top : box->bottom;
    corners[1].x = south | (!north & east) ? box->right : box->left;
    corners[1].y = east | (!west & north) ? box->top : box->bottom;
    return west | east | north | south;
}

#endif
