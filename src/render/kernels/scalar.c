// The scalar kernels, which say what every other must do.
#include "render/kernels/kernels.h"
#include "render/visibility/visibility.h"

// Vanilla: R_DrawColumn
void ndl_fill_column(const ndl_column *column)
{
    uint8_t *out = column->out;
    const uint8_t *texels = column->texels, *colours = column->colours;
    uint32_t height = column->height, period = height << NDL_FRACTION_BITS;
    uint32_t step = (uint32_t)(column->step >> NDL_FINER_BITS);
    ndl_texels first = column->first, stride = NDL_BLOCK * column->step;
    for (int32_t left = column->count; left > 0; left -= NDL_BLOCK, out += NDL_BLOCK) {
        int32_t count = NDL_MIN(left, NDL_BLOCK);
        if (first >> NDL_TEXEL_BITS >= height)
            first %= (ndl_texels)height << NDL_TEXEL_BITS;
        uint32_t v = (uint32_t)(first >> NDL_FINER_BITS);
        first += stride;
        if (v + (uint64_t)step * (uint64_t)(count - 1) < period) {
            for (int32_t i = 0; i < count; i++, v += step)
                out[i] = colours[texels[v >> NDL_FRACTION_BITS]];
            continue;
        }
        for (int32_t i = 0; i < count; i++) {
            out[i] = colours[texels[v >> NDL_FRACTION_BITS]];
            v += step;
            v = NDL_MIN(v, v - period);
        }
    }
}

static void fill_columns(const ndl_column *columns, size_t count, ndl_lit_column *memos)
{
    (void)memos;
    for (size_t i = 0; i < count; i++)
        ndl_fill_column(&columns[i]);
}

static void claim_runs(const ndl_column_buffer *buffer, int32_t x, const ndl_rows *runs,
                       int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        if (runs[i].start >= 0)
            ndl_claim_rows(buffer, (ndl_range){x + i, x + i + 1},
                           (ndl_range){runs[i].start, runs[i].end});
}

// Vanilla: R_DrawSpan
void ndl_fill_span(const ndl_flat_span *span, int32_t first, int32_t end)
{
    const ndl_flat_span s = *span; // Stores to `out` cannot change this.
    uint32_t u = s.u + (uint32_t)first * s.u_step, v = s.v + (uint32_t)first * s.v_step;
    for (int32_t x = first; x < end; x++, u += s.u_step, v += s.v_step) {
        uint8_t texel = s.flat->texels[u >> NDL_FLAT_SHIFT][v >> NDL_FLAT_SHIFT][0];
        s.out[x] = s.colours[texel];
    }
}

static void fill_spans(const ndl_flat_span *spans, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ndl_fill_span(&spans[i], 0, spans[i].count);
}

static inline void put_tile(ndl_tile tile, const uint8_t *tranmap)
{
    for (size_t x = 0; x < (size_t)tile.width; x++) {
        const uint8_t *from = tile.columns + x * tile.column_pitch;
        uint8_t *to = tile.rows + x;
        for (uint32_t painted = tile.painted[x]; painted; painted >>= 1) {
            if (painted & 1)
                *to = tranmap ? tranmap[*to * NDL_PALETTE_COLOURS + *from] : *from;
            from++;
            to += painted > 1 ? tile.row_pitch : 0; // The last row may be the image's.
        }
        tile.painted[x] = 0;
    }
}

void ndl_copy_tile(const ndl_tile *tile)
{
    put_tile(*tile, NULL);
}

// Boom: R_DrawTLColumn
void ndl_blend_tile(const ndl_tile *tile)
{
    put_tile(*tile, tile->tranmap);
}

// One load fetches several indices; AVX2's gathers and byte shuffles are slower.
static void expand(const ndl_expansion *job)
{
    enum { AT_ONCE = 4, PER_CACHE_LINE = 16 };
    const uint8_t *from = job->from;
    const uint32_t *next = job->next, *colours = job->colours;
    uint32_t *to = job->to;
    size_t x = 0;
    for (size_t width = job->width; x + PER_CACHE_LINE <= width;) {
        __builtin_prefetch(next + x, 1);
#pragma GCC unroll 4
        for (size_t group = 0; group < PER_CACHE_LINE / AT_ONCE; group++, x += AT_ONCE) {
            uint32_t indices = ndl_u32_at(from + x);
            for (size_t i = 0; i < AT_ONCE; i++)
                to[x + i] = colours[indices >> 8 * i & UINT8_MAX];
        }
    }
    ndl_expand_from(job, x);
}

const ndl_kernels ndl_scalar_kernels = {.walk_tree = ndl_walk_tree,
                                        .count_visplanes = ndl_clip_drawsegs,
                                        .clip = ndl_clip,
                                        .claim_runs = claim_runs,
                                        .fill_columns = fill_columns,
                                        .fill_spans = fill_spans,
                                        .copy_tile = ndl_copy_tile,
                                        .blend_tile = ndl_blend_tile,
                                        .expand = expand};
