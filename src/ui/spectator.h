// The cameras that a demo is watched through.
#ifndef NDL_UI_SPECTATOR_H
#define NDL_UI_SPECTATOR_H

#include "nodeline/render.h"
#include "nodeline/world.h"

typedef enum ndl_spectator_kind {
    NDL_SPECTATOR_EYES, // The player's.
    NDL_SPECTATOR_CHASE,
    NDL_SPECTATOR_FREE,
    NDL_SPECTATOR_KINDS,
} ndl_spectator_kind;

typedef struct ndl_spectator {
    ndl_spectator_kind kind;
    ndl_view before, now; // Of the free camera, a tic apart.
} ndl_spectator;

// Moves the free camera, through anything, along a view that slopes upwards by `look_slope`.
void ndl_spectator_fly(ndl_spectator *spectator, ndl_command command, double look_slope,
                       double pace);

// For the chase camera or the free one. `eye` is the player's view.
ndl_view ndl_spectator_view(const ndl_spectator *spectator, const ndl_world *world, ndl_view eye,
                            ndl_fixed fraction);

#endif
