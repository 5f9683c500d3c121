// Narrowing each column's window with a wall range, and marking the visplanes that it bounds.
#ifndef NDL_RENDER_VISIBILITY_CLIP_H
#define NDL_RENDER_VISIBILITY_CLIP_H

#include "render/frame.h"

enum {
    // Rows are 20.44 fixed point, so the top half is the original's 20.12, and wraps as that does.
    NDL_EDGE_BITS = 44,
    NDL_FINE_EDGE_BITS = 32, // A wall that almost touches the eye is millions of rows high.
    NDL_CLIP_LANES = 16,     // Windows are allocated in multiples of this.
};

static inline int ndl_edge_bits(const ndl_projection *projection)
{
    return projection->exact ? NDL_EDGE_BITS : NDL_FINE_EDGE_BITS;
}

// A straight line across a wall range. It gives the first row below it.
typedef struct ndl_edge {
    uint64_t first, step;
} ndl_edge;

// For each column, the last row that is hidden from above and the first that is hidden from below.
// At exact precision these wrap at 16 bits, as the original's do.
typedef struct ndl_windows {
    int16_t *above, *below;
} ndl_windows;

typedef struct ndl_clip_job {
    ndl_range columns;
    uint32_t parts;
    ndl_edge edges[NDL_EDGE_COUNT];
    uint64_t *marks[2]; // The columns in which the ceiling's and the floor's visplanes have pixels.
    ndl_rows *runs;     // Unless NULL, it gets the wall's, as ndl_wall_runs has them.
} ndl_clip_job;

// The scalar kernel.
void ndl_clip(const ndl_projection *projection, ndl_windows windows, const ndl_clip_job *job);

#endif
