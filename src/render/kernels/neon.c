// The kernels for 64-bit ARM, whose table look-ups reach across four registers. They work on 16
// pixels at a time.
#include "render/kernels/kernels.h"

#if NDL_WITH_NEON
#include <arm_neon.h>

enum { LANES = 16, TABLE = 4 * LANES };

static const uint8_t lane_numbers[LANES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

// In a table of one of the sizes of own_palette.h. An index past a part leaves its lane alone.
static inline uint8x16_t look_up(const uint8_t *table, uint32_t size, uint8x16_t indices)
{
    if (size == NDL_FEW_COLOURS)
        return vqtbl2q_u8(vld1q_u8_x2(table), indices);
    uint8x16_t found = vqtbl4q_u8(vld1q_u8_x4(table), indices);
    for (uint32_t part = TABLE; part < size; part += TABLE) {
        indices = vsubq_u8(indices, vdupq_n_u8(TABLE));
        found = vqtbx4q_u8(found, vld1q_u8_x4(table + part), indices);
    }
    return found;
}

// The top 16 bits of `first` and of each of the 15 steps after it.
static inline uint16x8x2_t tops_of(uint32_t first, uint32_t step)
{
    static const uint32_t times[4] = {0, 1, 2, 3};
    uint32x4_t at = vmlaq_n_u32(vdupq_n_u32(first), vld1q_u32(times), step);
    uint32x4_t four_steps = vdupq_n_u32(4 * step);
    uint16x8x2_t tops;
    for (size_t i = 0; i < 2; i++) {
        uint32x4_t next = vaddq_u32(at, four_steps);
        tops.val[i] = vuzp2q_u16(vreinterpretq_u16_u32(at), vreinterpretq_u16_u32(next));
        at = vaddq_u32(next, four_steps);
    }
    return tops;
}

// ---- Columns ----

// `v` is in 16.16, and the step is less than 4.
static inline uint8x16_t column_pixels(const ndl_column *column, uint32_t v, uint32_t step)
{
    uint16x8x2_t texels = tops_of((uint16_t)v, step);
    uint8x16_t indices =
        vuzp1q_u8(vreinterpretq_u8_u16(texels.val[0]), vreinterpretq_u8_u16(texels.val[1]));
    const uint8_t *from = column->texels + (v >> NDL_FRACTION_BITS);
    return look_up(column->colours, column->palette_size,
                   step <= NDL_UNIT ? vqtbl1q_u8(vld1q_u8(from), indices)
                                    : vqtbl4q_u8(vld1q_u8_x4(from), indices));
}

static void fill_column(ndl_column column)
{
    uint32_t step = (uint32_t)(column.step >> NDL_FINER_BITS);
    uint64_t first = (uint64_t)column.first, period = (uint64_t)column.height << NDL_TEXEL_BITS;
    for (int32_t left = column.count;; first += NDL_BLOCK * (uint64_t)column.step) {
        first = NDL_MIN(first, first - period);
        uint32_t v = (uint32_t)(first >> NDL_FINER_BITS);
        for (int half = 0; half < 2; half++, left -= LANES, column.out += LANES) {
            uint8x16_t pixels = column_pixels(&column, v, step);
            if (left <= LANES) {
                uint8x16_t inside = vcltq_u8(vld1q_u8(lane_numbers), vdupq_n_u8((uint8_t)left));
                vst1q_u8(column.out, vbslq_u8(inside, pixels, vld1q_u8(column.out)));
                return;
            }
            vst1q_u8(column.out, pixels);
            v += LANES * step;
            v = NDL_MIN(v, v - (uint32_t)(period >> NDL_FINER_BITS));
        }
    }
}

static void fill_columns(const ndl_column *columns, size_t count, ndl_lit_column *memos)
{
    (void)memos;
    for (const ndl_column *column = columns; column < columns + count; column++) {
        if (column->is_padded && column->step >> NDL_TEXEL_BITS < TABLE / LANES)
            fill_column(*column);
        else
            ndl_fill_column(column);
    }
}

// ---- Spans ----

static inline uint8x16_t texels_along(uint32_t first, uint32_t step)
{
    uint16x8x2_t tops = tops_of(first, step);
    return vshrq_n_u8(
        vuzp2q_u8(vreinterpretq_u8_u16(tops.val[0]), vreinterpretq_u8_u16(tops.val[1])),
        8 - NDL_FLAT_BITS);
}

// Each four pixels come from a window that lies ahead of their first, whichever way that is.
static inline uint8x16_t span_pixels(const ndl_flat_span *span, uint32_t u, uint32_t v)
{
    uint32_t u_back = (NDL_WINDOW - 1) * (span->u_step >> 31);
    uint32_t v_back = (NDL_WINDOW - 1) * (span->v_step >> 31);
    uint8x16_t sums =
        vaddq_u8(texels_along(u, span->u_step), vshlq_n_u8(texels_along(v, span->v_step), 2));
    uint8x16_t firsts = vandq_u8(vld1q_u8(lane_numbers), vdupq_n_u8(LANES - 4));
    uint8x16_t within = vaddq_u8(vsubq_u8(sums, vqtbl1q_u8(sums, firsts)),
                                 vdupq_n_u8((uint8_t)(u_back + NDL_WINDOW * v_back)));
    u -= u_back << NDL_FLAT_SHIFT;
    v -= v_back << NDL_FLAT_SHIFT;
    uint8x16x4_t windows;
    for (size_t i = 0; i < 4; i++, u += 4 * span->u_step, v += 4 * span->v_step)
        windows.val[i] = vld1q_u8(span->flat->texels[u >> NDL_FLAT_SHIFT][v >> NDL_FLAT_SHIFT]);
    uint8x16_t indices = vbslq_u8(vdupq_n_u8(LANES - 1), within, vshlq_n_u8(firsts, 2));
    return look_up(span->colours, span->palette_size, vqtbl4q_u8(windows, indices));
}

// The last pixels of a span overlap those before them.
static void fill_spans(const ndl_flat_span *spans, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const ndl_flat_span span = spans[i];
        if (span.count < LANES || ndl_span_pace(&span) > NDL_WINDOW_ROOM / (4 - 1)) {
            ndl_fill_span(&spans[i], 0, span.count);
            continue;
        }
        for (uint32_t next = 0; next < (uint32_t)span.count; next += LANES) {
            uint32_t x = NDL_MIN(next, (uint32_t)span.count - LANES);
            vst1q_u8(span.out + x,
                     span_pixels(&span, span.u + x * span.u_step, span.v + x * span.v_step));
        }
    }
}

// ---- Tiles ----

// Four riffles turn 16x16 bytes over.
static inline void transpose(uint8x16_t lines[LANES])
{
#pragma GCC unroll 4
    for (int riffle = 0; riffle < 4; riffle++) {
        uint8x16_t mixed[LANES];
#pragma GCC unroll 8
        for (size_t i = 0; i < LANES / 2; i++) {
            mixed[2 * i] = vzip1q_u8(lines[i], lines[i + LANES / 2]);
            mixed[2 * i + 1] = vzip2q_u8(lines[i], lines[i + LANES / 2]);
        }
        memcpy(lines, mixed, sizeof mixed);
    }
}

// NEON has no gather, so only the tranmap's entries are fetched one by one.
static inline uint8x16_t mix(const uint8_t *tranmap, uint8x16_t front, uint8x16_t behind)
{
    uint16_t entries[LANES];
    uint8_t mixed[LANES];
    vst2q_u8((uint8_t *)entries, (uint8x16x2_t){{front, behind}});
    for (size_t i = 0; i < LANES; i++)
        mixed[i] = tranmap[entries[i]];
    return vld1q_u8(mixed);
}

// `bits` has a byte for each column, for the first eight rows and for the rest.
static inline void put_quarter(ndl_tile tile, size_t x, size_t y, const uint8x16_t bits[2],
                               bool blends)
{
    if (!vmaxvq_u8(vorrq_u8(bits[0], bits[1])))
        return;
    uint8x16_t lines[LANES];
    for (size_t i = 0; i < LANES; i++)
        lines[i] = vld1q_u8(tile.columns + (x + i) * tile.column_pitch + y);
    transpose(lines);
#pragma GCC unroll 16
    for (size_t i = 0; i < LANES; i++) {
        if (y + i >= (size_t)tile.height)
            return;
        uint8_t *row = tile.rows + (y + i) * tile.row_pitch + x;
        uint8x16_t old = vld1q_u8(row),
                   painted = vtstq_u8(bits[i / 8], vdupq_n_u8((uint8_t)(1 << i % 8)));
        vst1q_u8(row, vbslq_u8(painted, blends ? mix(tile.tranmap, lines[i], old) : lines[i], old));
    }
}

static inline void put_tile(const ndl_tile *tile, bool blends)
{
    if (tile->width < NDL_BLOCK) {
        (blends ? ndl_blend_tile : ndl_copy_tile)(tile);
        return;
    }
    for (size_t x = 0; x < NDL_BLOCK; x += LANES) {
        uint8x16x4_t bits = vld4q_u8((const uint8_t *)(tile->painted + x));
        put_quarter(*tile, x, 0, bits.val, blends);
        put_quarter(*tile, x, LANES, bits.val + 2, blends);
    }
    memset(tile->painted, 0, NDL_BLOCK * sizeof *tile->painted);
}

static void copy_tile(const ndl_tile *tile)
{
    put_tile(tile, false);
}

static void blend_tile(const ndl_tile *tile)
{
    put_tile(tile, true);
}

static void expand(const ndl_expansion *job)
{
    size_t x = 0;
    for (; x + LANES <= job->width; x += LANES) {
        uint8x16_t indices = vld1q_u8(job->from + x);
        uint8x16x4_t pixels = {.val[3] = vdupq_n_u8(UINT8_MAX)};
        for (size_t c = 0; c < 3; c++)
            pixels.val[c] = look_up(job->channels[c], NDL_PALETTE_COLOURS, indices);
        vst4q_u8((uint8_t *)(job->to + x), pixels);
    }
    ndl_expand_from(job, x);
}

const ndl_kernels ndl_neon_kernels = {.fill_columns = fill_columns,
                                      .fill_spans = fill_spans,
                                      .copy_tile = copy_tile,
                                      .blend_tile = blend_tile,
                                      .expand = expand};
#endif
