// Turning a tile's columns into rows with byte unpacks, eight rows at a time. See vectors.h for how
// this file is used.
#ifndef NDL_RENDER_KERNELS_X86_TILES_H
#define NDL_RENDER_KERNELS_X86_TILES_H

enum { BAND = 8, HALF = NDL_BLOCK / 2, WORDS = 8, ALL_PAINTED = -1 };

// Four such riffles transpose 16x16 bytes, and three do for the 8 rows left after the first.
NDL_X86_INLINE void riffle(__m256i v[BAND])
{
    __m256i mixed[BAND];
#pragma GCC unroll 4
    for (size_t i = 0; i < BAND / 2; i++) {
        mixed[2 * i] = _mm256_unpacklo_epi8(v[i], v[i + BAND / 2]);
        mixed[2 * i + 1] = _mm256_unpackhi_epi8(v[i], v[i + BAND / 2]);
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < BAND; i++)
        v[i] = mixed[i];
}

// For each column, a byte with a bit for each row of the band that starts at `y`.
NDL_X86_INLINE __m256i band_bits(const __m256i painted[4], int32_t y)
{
    __m256i bits[4];
    for (size_t i = 0; i < 4; i++)
        bits[i] = _mm256_and_si256(_mm256_srl_epi32(painted[i], _mm_cvtsi32_si128(y)),
                                   _mm256_set1_epi32(UINT8_MAX));
    __m256i bytes = _mm256_packus_epi16(_mm256_packus_epi32(bits[0], bits[1]),
                                        _mm256_packus_epi32(bits[2], bits[3]));
    return _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

// Reads two bands, after the first riffle.
NDL_X86_INLINE void load_bands(const uint8_t *from, size_t pitch, __m256i bands[2][BAND])
{
#pragma GCC unroll 8
    for (size_t i = 0; i < BAND; i++, from += pitch) {
        from = ndl_opaque(from);
        __m256i left = ndl_load16_each(from, from + HALF * pitch);
        __m256i right = ndl_load16_each(from + BAND * pitch, from + (BAND + HALF) * pitch);
        bands[0][i] = _mm256_unpacklo_epi8(left, right);
        bands[1][i] = _mm256_unpackhi_epi8(left, right);
    }
}

NDL_X86_INLINE void finish_band(__m256i band[BAND])
{
    riffle(band);
    riffle(band);
    riffle(band);
}

NDL_X86_INLINE void copy_whole(ndl_tile tile)
{
    for (int32_t y = 0; y < NDL_BLOCK; y += HALF) {
        __m256i bands[2][BAND];
        load_bands(tile.columns + y, tile.column_pitch, bands);
#pragma GCC unroll 2
        for (size_t b = 0; b < 2; b++) {
            finish_band(bands[b]);
#pragma GCC unroll 8
            for (size_t i = 0; i < BAND; i++, tile.rows += tile.row_pitch)
                ndl_store32(tile.rows = (uint8_t *)ndl_opaque(tile.rows), bands[b][i]);
        }
    }
}

// Whole words of the table are gathered, so that none reaches past its end.
NDL_X86_INLINE __m256i look_up_words(const uint8_t *tranmap, __m256i indices)
{
    __m256i words = _mm256_i32gather_epi32((const int *)tranmap, _mm256_srli_epi32(indices, 2), 4);
    __m256i shifts = _mm256_and_si256(_mm256_slli_epi32(indices, 3), _mm256_set1_epi32(24));
    return _mm256_and_si256(_mm256_srlv_epi32(words, shifts), _mm256_set1_epi32(UINT8_MAX));
}

NDL_X86 static __m256i mix(const uint8_t *tranmap, __m256i front, __m256i behind)
{
    const __m256i zero = _mm256_setzero_si256();
    __m256i pairs[2] = {_mm256_unpacklo_epi8(front, behind), _mm256_unpackhi_epi8(front, behind)};
    for (size_t i = 0; i < 2; i++)
        pairs[i] =
            _mm256_packus_epi32(look_up_words(tranmap, _mm256_unpacklo_epi16(pairs[i], zero)),
                                look_up_words(tranmap, _mm256_unpackhi_epi16(pairs[i], zero)));
    return _mm256_packus_epi16(pairs[0], pairs[1]);
}

NDL_X86_INLINE void put_painted(ndl_tile tile, const __m256i painted[4], __m256i any, bool blends)
{
    for (int32_t y = 0; y < NDL_BLOCK; y += HALF) {
        if (_mm256_testz_si256(any, _mm256_set1_epi32((int)((uint32_t)UINT16_MAX << y))))
            continue;
        __m256i bands[2][BAND];
        load_bands(tile.columns + y, tile.column_pitch, bands);
#pragma GCC unroll 2
        for (int32_t b = 0; b < 2; b++) {
            int32_t top = y + b * BAND;
            __m256i bits = band_bits(painted, top);
            if (_mm256_testz_si256(bits, bits))
                continue;
            finish_band(bands[b]);
            uint8_t *row = tile.rows + (size_t)top * tile.row_pitch;
#pragma GCC unroll 8
            for (int32_t i = 0; i < BAND; i++, row += tile.row_pitch) {
                __m256i pixels = bands[b][i];
                row = (uint8_t *)ndl_opaque(row);
                ndl_store_masked(row, blends ? mix(tile.tranmap, pixels, ndl_load32(row)) : pixels,
                                 _mm256_slli_epi16(bits, BAND - 1 - i));
                if (top + i + 1 == tile.height)
                    return;
            }
        }
    }
}

NDL_X86_INLINE void put_tile(const ndl_tile *tile, bool blends)
{
    const __m256i full = _mm256_set1_epi32(ALL_PAINTED);
    __m256i painted[4], any = _mm256_setzero_si256(), all = full;
    for (size_t i = 0; i < NDL_COUNT(painted); i++) {
        painted[i] = ndl_load32(tile->painted + i * WORDS);
        any = _mm256_or_si256(any, painted[i]);
        all = _mm256_and_si256(all, painted[i]);
    }
    if (_mm256_testz_si256(any, any))
        return;
    for (size_t i = 0; i < NDL_COUNT(painted); i++)
        ndl_store32(tile->painted + i * WORDS, _mm256_setzero_si256());
    if (!blends && _mm256_testc_si256(all, full))
        copy_whole(*tile);
    else
        put_painted(*tile, painted, any, blends);
}

NDL_X86 static void copy_tile(const ndl_tile *tile)
{
    if (tile->width == NDL_BLOCK)
        put_tile(tile, false);
    else
        ndl_copy_tile(tile);
}

NDL_X86 static void blend_tile(const ndl_tile *tile)
{
    if (tile->width == NDL_BLOCK)
        put_tile(tile, true);
    else
        ndl_blend_tile(tile);
}

#endif
