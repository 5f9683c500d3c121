// Spreading a player through a map's areas, by steps, drops and jumps.
#ifndef NDL_REACH_WALK_H
#define NDL_REACH_WALK_H

#include "reach/movers.h"

enum { NDL_PLAYER_WIDTH = 32, NDL_PLAYER_HEIGHT = 56, NDL_STEP_HEIGHT = 24 };

typedef struct ndl_area_reach {
    bool reached;
    bool exposed; // Joined to a reached area by openings of any size.
    bool queued, announced;
    // The highest that a player's feet could be here if he never fell. 16.16.
    int64_t air;
} ndl_area_reach;

typedef struct ndl_walker {
    ndl_machinery *machinery;
    ndl_area_reach *areas;
    uint32_t *queue; // A ring, with room for every area.
    uint32_t head, waiting;
    double speed; // Through the air, in units a tic.
    int64_t rise; // The most that he can climb at once. 16.16.
    // Called once for each area that is reached.
    void (*on_reach)(void *context, uint32_t area);
    void *context;
} ndl_walker;

// Puts a player on the floor of an area. Accepts NDL_NONE.
void ndl_walker_place(ndl_walker *walker, uint32_t area);

// Has the areas in and round a sector looked at again.
void ndl_walker_review(ndl_walker *walker, uint32_t sector);

// Walks until nothing new is found.
void ndl_walker_walk(ndl_walker *walker);

// Tries every ledge that is too high to step onto. What it finds is left waiting for a walk.
void ndl_walker_jump(ndl_walker *walker);

// Whether a player can come within `range` units of a box with his feet at `height` or above.
bool ndl_walker_gets_near(ndl_walker *walker, ndl_box box, int32_t range, int64_t height);

#endif
