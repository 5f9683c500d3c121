// Painting spans in groups of pixels that each stay within a 4x4 window of a flat: one load and one
// byte shuffle for each group. See vectors.h for how this file is used.
#ifndef NDL_RENDER_KERNELS_X86_SPANS_H
#define NDL_RENDER_KERNELS_X86_SPANS_H

enum { SHORTEST_GATHERED = 20, U_PITCH = sizeof((ndl_flat_windows){0}).texels[0] };

// A block is worked out as four vectors, each of which has every fourth pixel.
typedef struct span_constants {
    __v8si every_fourth;
    __v16hi pitches, weights, nibble;
    __v32qi in_order;  // Where each pixel is once the four are packed,
    __v32qi firsts[3]; // and the first of its group, for groups of 4, 8 and 16.
} span_constants;

#define TWICE(...) __VA_ARGS__, __VA_ARGS__
#define FOUR_TIMES(...) TWICE(TWICE(__VA_ARGS__))

static const span_constants for_spans = {
    .every_fourth = {0, 4, 8, 12, 16, 20, 24, 28},
    .pitches = {TWICE(FOUR_TIMES(U_PITCH, NDL_WINDOW))},
    .weights = {FOUR_TIMES(FOUR_TIMES(1 | NDL_WINDOW << 8))},
    .nibble = {FOUR_TIMES(FOUR_TIMES(NDL_HALF_BLOCK - 1))},
    .in_order = {TWICE(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15)},
    .firsts = {{TWICE(FOUR_TIMES(0), FOUR_TIMES(1), FOUR_TIMES(2), FOUR_TIMES(3))},
               {TWICE(FOUR_TIMES(0, 0), FOUR_TIMES(2, 2))},
               {0}}};

// The places in the flat of a block's first vector, and the step from one pixel to the next.
typedef struct places {
    __m256i u, v, u_step, v_step;
} places;

// Each pixel's texel, with u in its low 16 bits and v in its high. Then moves on to the next block.
NDL_X86_INLINE void next_texels(places *p, __m256i texels[4])
{
    __m256i u = p->u, v = p->v;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        texels[i] = _mm256_srli_epi16(_mm256_blend_epi16(_mm256_srli_epi32(u, 16), v, 0xAA),
                                      NDL_FLAT_SHIFT - 16);
        u = _mm256_add_epi32(u, p->u_step);
        v = _mm256_add_epi32(v, p->v_step);
    }
    p->u = _mm256_add_epi32(p->u, _mm256_slli_epi32(p->u_step, __builtin_ctz(NDL_BLOCK)));
    p->v = _mm256_add_epi32(p->v, _mm256_slli_epi32(p->v_step, __builtin_ctz(NDL_BLOCK)));
}

// Each pixel's place in its group's window. `corner` is that of the group's first.
NDL_X86_INLINE __m256i indices_of(const span_constants *k, const __m256i texels[4], int group,
                                  __m256i corner)
{
    __m256i sums[2];
#pragma GCC unroll 2
    for (size_t i = 0; i < 2; i++)
        sums[i] = _mm256_and_si256(
            _mm256_maddubs_epi16(_mm256_packus_epi16(texels[2 * i], texels[2 * i + 1]),
                                 (__m256i)k->weights),
            (__m256i)k->nibble);
    __m256i all = _mm256_packus_epi16(sums[0], sums[1]);
    return _mm256_sub_epi8(_mm256_add_epi8(_mm256_shuffle_epi8(all, (__m256i)k->in_order), corner),
                           _mm256_shuffle_epi8(all, (__m256i)k->firsts[group / 8]));
}

NDL_X86_INLINE __m256i pick_windows(const span_constants *k, const uint8_t *flat,
                                    const __m256i texels[4], int group, __m256i corner)
{
    uint32_t offsets[NDL_BLOCK / 4];
    ndl_store32(offsets, _mm256_madd_epi16(texels[0], (__m256i)k->pitches));
    __asm__("" : "+m"(offsets)); // Loading them is quicker than taking them from the vector.
    __m256i indices = indices_of(k, texels, group, corner), found[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i += group / 4)
        found[i] =
            _mm256_shuffle_epi8(ndl_load16_each(flat + offsets[i], flat + offsets[i + 4]), indices);
    if (group == 4) {
        found[0] = _mm256_blend_epi32(found[0], found[1], 0x22);
        found[2] = _mm256_blend_epi32(found[2], found[3], 0x88);
    }
    return group == 16 ? found[0] : _mm256_blend_epi32(found[0], found[2], 0xCC);
}

// For a span so distant that neighbours share no window.
NDL_X86_INLINE __m256i gather_pixels(const span_constants *k, const uint8_t *flat,
                                     const __m256i texels[4])
{
    __m256i pixels = _mm256_setzero_si256();
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        __m256i found = _mm256_i32gather_epi32(
            (const int *)flat, _mm256_madd_epi16(texels[i], (__m256i)k->pitches), 1);
        pixels = _mm256_or_si256(_mm256_srli_epi32(pixels, 8), _mm256_slli_epi32(found, 24));
    }
    return pixels;
}

// Paints whole blocks from pixel `first`, which may be before the span. `group` is 0 for no
// windows.
NDL_X86_INLINE void fill_span(const span_constants *k, const ndl_flat_span *span, ptrdiff_t first,
                              int group)
{
    // A window lies ahead of its group's first pixel, whichever way that is.
    uint32_t u_back = group ? (NDL_WINDOW - 1) * (span->u_step >> 31) : 0;
    uint32_t v_back = group ? (NDL_WINDOW - 1) * (span->v_step >> 31) : 0;
    __m256i pixel = _mm256_add_epi32(_mm256_set1_epi32((int)first), (__m256i)k->every_fourth);
    places p = {.u_step = ndl_broadcast32(&span->u_step), .v_step = ndl_broadcast32(&span->v_step)};
    p.u = _mm256_add_epi32(_mm256_set1_epi32((int)(span->u - (u_back << NDL_FLAT_SHIFT))),
                           _mm256_mullo_epi32(p.u_step, pixel));
    p.v = _mm256_add_epi32(_mm256_set1_epi32((int)(span->v - (v_back << NDL_FLAT_SHIFT))),
                           _mm256_mullo_epi32(p.v_step, pixel));
    // With 16 added, no index is negative, and a shuffle heeds only the four bits below that.
    __m256i corner = _mm256_set1_epi8((char)(NDL_HALF_BLOCK + u_back + NDL_WINDOW * v_back));
    const uint8_t *flat = (const uint8_t *)span->flat;
    for (ptrdiff_t x = first, last = span->count - NDL_BLOCK;; x += NDL_BLOCK) {
        __m256i texels[4];
        next_texels(&p, texels);
        __m256i pixels = ndl_look_up(span->colours, span->palette_size,
                                     group ? pick_windows(k, flat, texels, group, corner)
                                           : gather_pixels(k, flat, texels));
        if (x < 0)
            ndl_store_masked(span->out + x, pixels, ndl_last_bytes(NDL_BLOCK + x));
        else if (x >= last)
            ndl_store_masked(span->out + x, pixels, ndl_all_bytes_but(x - last));
        else
            ndl_store32(span->out + x, pixels);
        if (x >= last)
            return;
    }
}

NDL_X86 static void fill_spans(const ndl_flat_span *spans, size_t count)
{
    const span_constants *k = ndl_opaque(&for_spans);
    for (const ndl_flat_span *span = spans; span < spans + count; span++) {
        uint32_t pace = ndl_span_pace(span);
        if (span->count < SHORTEST_GATHERED && pace > NDL_WINDOW_ROOM / (4 - 1)) {
            ndl_fill_span(span, 0, span->count);
            continue;
        }
        // What is left over of the last block hangs out on the right, or else on the left.
        int32_t spare = -span->count & (NDL_BLOCK - 1), first = 0;
        if (spare > span->room_after) {
            first = spare > span->room_before ? NDL_BLOCK - spare : -spare;
            if (first > 0)
                ndl_fill_span(span, 0, first);
            if (first == span->count)
                continue;
        }
        if (pace > NDL_WINDOW_ROOM / (4 - 1))
            fill_span(k, span, first, 0);
        else if (pace > NDL_WINDOW_ROOM / (8 - 1))
            fill_span(k, span, first, 4);
        else if (pace > NDL_WINDOW_ROOM / (16 - 1))
            fill_span(k, span, first, 8);
        else
            fill_span(k, span, first, 16);
    }
}

#endif
