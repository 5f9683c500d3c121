// The renderer's inner loops, and a table of them for each instruction set.
//
// Every kernel gives the same bytes as its scalar twin. Those that paint take a list, so that the
// loops that work out what to paint stay free of calls and of branches that are hard to predict.
#ifndef NDL_RENDER_KERNELS_KERNELS_H
#define NDL_RENDER_KERNELS_KERNELS_H

#include "platform/cpu.h"
#include "render/kernels/columns.h"
#include "render/kernels/spans.h"
#include "render/visibility/clip.h"

struct ndl_visibility;

typedef struct ndl_kernels {
    void (*walk_tree)(struct ndl_visibility *v);
    void (*count_visplanes)(struct ndl_visibility *v);
    void (*clip)(const ndl_projection *projection, ndl_windows windows, const ndl_clip_job *job);
    // Marks the rows of adjacent columns as painted. A chunk after the last run can be read.
    void (*claim_runs)(const ndl_column_buffer *buffer, int32_t x, const ndl_rows *runs,
                       int32_t count);
    void (*fill_columns)(const ndl_column *columns, size_t count, ndl_lit_column *memos);
    void (*fill_spans)(const ndl_flat_span *spans, size_t count);
    void (*copy_tile)(const ndl_tile *tile);
    void (*blend_tile)(const ndl_tile *tile);
    void (*expand)(const ndl_expansion *job);
} ndl_kernels;

// A set's table, with each gap filled from that of the set that it extends, and so in the end from
// the scalar one.
ndl_kernels ndl_kernels_for(ndl_instruction_set set);

// Takes those kernels that a table has.
void ndl_overlay_kernels(ndl_kernels *chosen, const ndl_kernels *table);

// Each is defined only where its set is compiled, and is NULL for what the set does no better.
extern const ndl_kernels ndl_scalar_kernels, ndl_avx2_kernels, ndl_avx512_kernels, ndl_neon_kernels,
    ndl_simd128_kernels;

#endif
