// What the kernels for rows work on: floors and ceilings, and finished pictures.
#ifndef NDL_RENDER_KERNELS_SPANS_H
#define NDL_RENDER_KERNELS_SPANS_H

#include "assets/assets.h"

enum {
    NDL_FLAT_BITS = 6,
    NDL_FLAT_SHIFT = 32 - NDL_FLAT_BITS, // A place in a flat is 6.26, so it wraps by itself.
    NDL_WINDOW_ROOM = (NDL_WINDOW - 1) << NDL_FLAT_SHIFT, // Places this close always share one.
};

typedef struct ndl_flat_span {
    uint8_t *out;
    const ndl_flat_windows *flat;
    const uint8_t *colours; // A row of a colormap, for the flat's palette.
    uint32_t u, v;
    uint32_t u_step, v_step;
    int16_t count; // Of pixels, at least one.
    uint16_t palette_size;
    // How many pixels on its left, and on its right, may be read and written back unchanged.
    int16_t room_before, room_after;
} ndl_flat_span;

// The size of the greater step.
static inline uint32_t ndl_span_pace(const ndl_flat_span *span)
{
    uint32_t across = NDL_MIN(span->u_step, 0 - span->u_step);
    uint32_t down = NDL_MIN(span->v_step, 0 - span->v_step);
    return NDL_MAX(across, down);
}

// The scalar kernel for some pixels of one span, which the others use for what does not suit them.
void ndl_fill_span(const ndl_flat_span *span, int32_t first, int32_t end);

// One row of palette indices, to be turned into the screen's colours.
typedef struct ndl_expansion {
    const uint8_t *from;
    uint32_t *to;
    const uint32_t *next; // The row to be written next, which is worth asking the cache for.
    size_t width;
    uint32_t colours[NDL_PALETTE_COLOURS];
    uint8_t channels[3][NDL_PALETTE_COLOURS]; // The same: blues, greens and reds.
} ndl_expansion;

// The scalar kernel for the end of a row.
static inline void ndl_expand_from(const ndl_expansion *job, size_t x)
{
    for (; x < job->width; x++)
        job->to[x] = job->colours[job->from[x]];
}

#endif
