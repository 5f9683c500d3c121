// The kernels for WebAssembly. They work on 16 pixels at a time. A swizzle reaches only 16 bytes,
// so pictures that keep the game's whole palette are left to the scalar kernels.
#include "render/kernels/kernels.h"

#if NDL_WITH_SIMD128
#include <wasm_simd128.h>

enum { LANES = 16, LONGEST_TABLE = 4 * LANES };

// A swizzle gives 0 for an index outside its part of the table.
static inline v128_t look_up(const uint8_t *table, uint32_t size, v128_t indices)
{
    v128_t found = wasm_i8x16_swizzle(wasm_v128_load(table), indices);
    for (uint32_t part = LANES; part < size; part += LANES) {
        indices = wasm_i8x16_sub(indices, wasm_i8x16_splat(LANES));
        found = wasm_v128_or(found, wasm_i8x16_swizzle(wasm_v128_load(table + part), indices));
    }
    return found;
}

// Each branch is unrolled.
static inline v128_t light(const uint8_t *colours, uint32_t palette_size, v128_t texels)
{
    return palette_size == NDL_FEW_COLOURS ? look_up(colours, NDL_FEW_COLOURS, texels)
                                           : look_up(colours, NDL_SOME_COLOURS, texels);
}

// What is left of `first` and of each of the 15 steps after it, once shifted down to fit a byte.
static inline v128_t steps_from(uint32_t first, uint32_t step, uint32_t shift)
{
    v128_t at = wasm_u32x4_make(first, first + step, first + 2 * step, first + 3 * step);
    v128_t quarters[4];
    for (size_t i = 0; i < 4; i++, at = wasm_i32x4_add(at, wasm_u32x4_splat(4 * step)))
        quarters[i] = wasm_u32x4_shr(at, shift);
    return wasm_u8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(quarters[0], quarters[1]),
                                   wasm_i16x8_narrow_i32x4(quarters[2], quarters[3]));
}

// ---- Columns ----

// `v` is in 16.16, and the step is less than 4.
static inline v128_t column_pixels(const ndl_column *column, uint32_t v, uint32_t step)
{
    v128_t rows = steps_from((uint16_t)v, step, NDL_FRACTION_BITS);
    const uint8_t *from = column->texels + (v >> NDL_FRACTION_BITS);
    return light(column->colours, column->palette_size,
                 step <= NDL_UNIT ? look_up(from, LANES, rows)
                                  : look_up(from, LONGEST_TABLE, rows));
}

static void fill_column(ndl_column column)
{
    const v128_t lanes = wasm_i8x16_const(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    uint32_t step = (uint32_t)(column.step >> NDL_FINER_BITS), v = 0;
    uint64_t first = (uint64_t)column.first, period = (uint64_t)column.height << NDL_TEXEL_BITS;
    for (int32_t done = 0; done < column.count; done += LANES, v += LANES * step) {
        if (done % NDL_BLOCK == 0) {
            first = NDL_MIN(first, first - period);
            v = (uint32_t)(first >> NDL_FINER_BITS);
            first += NDL_BLOCK * (uint64_t)column.step;
        }
        v = NDL_MIN(v, v - (uint32_t)(period >> NDL_FINER_BITS));
        v128_t pixels = column_pixels(&column, v, step);
        if (column.count - done < LANES) {
            v128_t inside = wasm_i8x16_lt(lanes, wasm_i8x16_splat((int8_t)(column.count - done)));
            pixels = wasm_v128_bitselect(pixels, wasm_v128_load(column.out + done), inside);
        }
        wasm_v128_store(column.out + done, pixels);
    }
}

static void fill_columns(const ndl_column *columns, size_t count, ndl_lit_column *memos)
{
    (void)memos;
    for (const ndl_column *column = columns; column < columns + count; column++) {
        if (column->is_padded && column->step >> NDL_TEXEL_BITS < LONGEST_TABLE / LANES &&
            column->palette_size <= LONGEST_TABLE)
            fill_column(*column);
        else
            ndl_fill_column(column);
    }
}

// ---- Spans ----

// The span is so magnified that 16 pixels, or each 4 of them, lie in one window of the flat.
static inline v128_t span_pixels(const ndl_flat_span *span, uint32_t x, uint32_t windows)
{
    uint32_t u = span->u + x * span->u_step, v = span->v + x * span->v_step;
    v128_t down = steps_from(v, span->v_step, NDL_FLAT_SHIFT);
    v128_t places =
        wasm_i8x16_add(steps_from(u, span->u_step, NDL_FLAT_SHIFT), wasm_i8x16_shl(down, 2));
    // A window starts behind its first pixel along an axis on which the span goes backwards.
    u -= (NDL_WINDOW - 1U) * (span->u_step >> 31) << NDL_FLAT_SHIFT;
    v -= (NDL_WINDOW - 1U) * (span->v_step >> 31) << NDL_FLAT_SHIFT;
    v128_t parts[4];
    for (uint32_t i = 0; i < windows; i++, u += 4 * span->u_step, v += 4 * span->v_step) {
        uint32_t left = u >> NDL_FLAT_SHIFT, top = v >> NDL_FLAT_SHIFT;
        v128_t within =
            wasm_i8x16_sub(places, wasm_u8x16_splat((uint8_t)(left + NDL_WINDOW * top)));
        parts[i] = look_up(span->flat->texels[left][top], LANES,
                           wasm_v128_and(within, wasm_i8x16_splat(LANES - 1)));
    }
    if (windows > 1)
        parts[0] =
            wasm_i32x4_shuffle(wasm_i32x4_shuffle(parts[0], parts[1], 0, 5, 2, 3),
                               wasm_i32x4_shuffle(parts[2], parts[3], 0, 1, 2, 7), 0, 1, 6, 7);
    return light(span->colours, span->palette_size, parts[0]);
}

// The last pixels of a span overlap those before them.
static inline void fill_span(ndl_flat_span span, uint32_t windows)
{
    for (uint32_t next = 0; next < (uint32_t)span.count; next += LANES) {
        uint32_t x = NDL_MIN(next, (uint32_t)span.count - LANES);
        wasm_v128_store(span.out + x, span_pixels(&span, x, windows));
    }
}

static void fill_spans(const ndl_flat_span *spans, size_t count)
{
    for (const ndl_flat_span *span = spans; span < spans + count; span++) {
        uint32_t pace = ndl_span_pace(span);
        if (span->count < LANES || span->palette_size > LONGEST_TABLE ||
            pace > NDL_WINDOW_ROOM / (4 - 1))
            ndl_fill_span(span, 0, span->count);
        else if (pace > NDL_WINDOW_ROOM / (LANES - 1))
            fill_span(*span, 4);
        else
            fill_span(*span, 1);
    }
}

// ---- Tiles ----

// Four riffles turn 16x16 bytes over.
static inline void transpose(v128_t lines[LANES])
{
#pragma GCC unroll 4
    for (int riffle = 0; riffle < 4; riffle++) {
        v128_t mixed[LANES];
#pragma GCC unroll 8
        for (size_t i = 0; i < LANES / 2; i++) {
            v128_t a = lines[i], b = lines[i + LANES / 2];
            mixed[2 * i] =
                wasm_i8x16_shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            mixed[2 * i + 1] = wasm_i8x16_shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13,
                                                  29, 14, 30, 15, 31);
        }
        memcpy(lines, mixed, sizeof mixed);
    }
}

// For each of 16 columns, the bits of the eight rows from `y` on.
static inline v128_t painted_rows(const uint32_t *painted, size_t y)
{
    v128_t bytes[4];
    for (size_t i = 0; i < 4; i++)
        bytes[i] = wasm_v128_and(wasm_u32x4_shr(wasm_v128_load(painted + 4 * i), (uint32_t)y),
                                 wasm_u32x4_splat(UINT8_MAX));
    return wasm_u8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(bytes[0], bytes[1]),
                                   wasm_i16x8_narrow_i32x4(bytes[2], bytes[3]));
}

static inline void copy_quarter(ndl_tile tile, size_t x, size_t y)
{
    v128_t bits[2] = {painted_rows(tile.painted + x, y), painted_rows(tile.painted + x, y + 8)};
    if (!wasm_v128_any_true(wasm_v128_or(bits[0], bits[1])))
        return;
    v128_t lines[LANES];
    for (size_t i = 0; i < LANES; i++)
        lines[i] = wasm_v128_load(tile.columns + (x + i) * tile.column_pitch + y);
    transpose(lines);
#pragma GCC unroll 16
    for (size_t i = 0; i < LANES; i++) {
        if (y + i >= (size_t)tile.height)
            return;
        uint8_t *row = tile.rows + (y + i) * tile.row_pitch + x;
        v128_t bit = wasm_u8x16_splat((uint8_t)(1 << i % 8));
        v128_t painted = wasm_i8x16_eq(wasm_v128_and(bits[i / 8], bit), bit);
        wasm_v128_store(row, wasm_v128_bitselect(lines[i], wasm_v128_load(row), painted));
    }
}

static void copy_tile(const ndl_tile *tile)
{
    if (tile->width < NDL_BLOCK) {
        ndl_copy_tile(tile);
        return;
    }
    for (size_t x = 0; x < NDL_BLOCK; x += LANES)
        for (size_t y = 0; y < NDL_BLOCK; y += LANES)
            copy_quarter(*tile, x, y);
    memset(tile->painted, 0, NDL_BLOCK * sizeof *tile->painted);
}

const ndl_kernels ndl_simd128_kernels = {
    .fill_columns = fill_columns, .fill_spans = fill_spans, .copy_tile = copy_tile};
#endif
