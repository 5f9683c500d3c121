// Working out the heights that specials can give to sectors.
#ifndef NDL_REACH_MOVERS_H
#define NDL_REACH_MOVERS_H

#include "map/target.h"
#include "reach/reach.h"

// One effect, which any number of linedefs or deaths may set off.
typedef struct ndl_mover {
    ndl_line_meaning meaning;
    uint32_t sector;      // The one that it acts on, or NDL_NONE for those with its tag.
    uint32_t activations; // By how many of its causes, so far.
} ndl_mover;

typedef struct ndl_heights {
    const ndl_survey *survey;
    ndl_sector_reach *sectors;
    struct ndl_sector_history *history;
    bool *changes_flat; // For each sector: whether a special may change its floor's flat.
    uint32_t *groups;
    uint32_t *steps; // Scratch space for stairs.
    uint32_t stamp;
    // Faces and sectors looked at so far, and how many it is reasonable to. Past that, the ranges
    // are not to be trusted.
    uint64_t work, most_work;
    // Called for each sector whose ranges have grown.
    void (*on_change)(void *context, uint32_t sector);
    void *context;
} ndl_heights;

// Puts `sectors` in their starting state. Test the arena for failure.
ndl_heights ndl_heights_create(ndl_arena *arena, const ndl_survey *survey,
                               ndl_sector_reach *sectors);

// One more of its causes has happened.
void ndl_mover_activate(ndl_heights *heights, ndl_mover *mover);

// Applies an active mover again, since the sectors that it measures from may have moved.
void ndl_mover_repeat(ndl_heights *heights, const ndl_mover *mover);

// Lets a sector take any height, as a script may make it.
void ndl_sector_set_free(ndl_heights *heights, uint32_t sector);

// Fills in the sectors' groups.
void ndl_heights_finish(ndl_heights *heights);

#endif
