// Following sight outwards from one sector.
#ifndef NDL_NODES_REJECT_FLOW_H
#define NDL_NODES_REJECT_FLOW_H

#include "nodes/reject/sweep.h"

// One thread's working space.
typedef struct ndl_sight_flow ndl_sight_flow;

typedef struct ndl_sightings {
    const uint32_t *sectors; // Lasts until the flow's next run.
    uint32_t count;
    uint64_t steps;
    bool is_complete;
} ndl_sightings;

// The arguments must outlive the result. NULL if memory runs out.
ndl_sight_flow *ndl_flow_create(const ndl_places *places, const ndl_sweep sweeps[NDL_SWEEPS]);
void ndl_flow_free(ndl_sight_flow *flow);

// Finds every sector that can be seen by looking east, west or anywhere north from this one, and
// perhaps a few more. Stops soon after `most_steps`. The result depends only on the arguments.
// False if memory runs out.
NDL_NODISCARD bool ndl_flow_run(ndl_sight_flow *flow, uint32_t sector, uint64_t most_steps,
                                ndl_sightings *out);

#endif
