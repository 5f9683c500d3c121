#include "nodes/reject/matrix.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/writer.h"

enum { TILE = 64, HALF_WORD = 32 };

ndl_matrix ndl_matrix_create(uint32_t size)
{
    size_t row_words = ((size_t)size + TILE - 1) / TILE;
    return (ndl_matrix){calloc(row_words * row_words * TILE + 1, sizeof(uint64_t)), size,
                        row_words};
}

// Swaps the two quarters off the diagonal, then does so within each quarter, and so on.
static void transpose(uint64_t tile[TILE])
{
    uint64_t mask = UINT32_MAX;
    for (unsigned width = TILE / 2; width; width /= 2, mask ^= mask << width) {
        for (unsigned row = 0; row < TILE; row = (row + width + 1) & ~width) {
            uint64_t change = (tile[row] >> width ^ tile[row + width]) & mask;
            tile[row] ^= change << width;
            tile[row + width] ^= change;
        }
    }
}

// Gives two tiles that mirror each other the bits of both.
static void merge_tiles(uint64_t *a, uint64_t *b, size_t row_words)
{
    uint64_t tile[TILE];
    for (size_t i = 0; i < TILE; i++)
        tile[i] = b[i * row_words];
    transpose(tile);
    for (size_t i = 0; i < TILE; i++)
        tile[i] = a[i * row_words] |= tile[i];
    transpose(tile);
    for (size_t i = 0; i < TILE; i++)
        b[i * row_words] = tile[i];
}

ndl_buffer ndl_matrix_into_reject(ndl_matrix m)
{
    for (size_t row = 0; row < m.row_words; row++)
        for (size_t column = 0; column <= row; column++)
            merge_tiles(m.words + row * TILE * m.row_words + column,
                        m.words + column * TILE * m.row_words + row, m.row_words);

    // The lump's rows have no padding, so writing never overtakes reading.
    uint8_t *out = (uint8_t *)m.words;
    uint64_t held = 0, hidden = 0;
    size_t held_count = 0;
    for (size_t row = 0; row < m.size; row++) {
        for (size_t column = 0; column < m.size; column += HALF_WORD) {
            size_t count = NDL_MIN(m.size - column, (size_t)HALF_WORD);
            hidden =
                column % TILE ? hidden >> HALF_WORD : ~m.words[row * m.row_words + column / TILE];
            held |= (hidden & (((uint64_t)1 << count) - 1)) << held_count;
            held_count += count;
            if (held_count >= HALF_WORD) {
                ndl_put_32(out, (uint32_t)held);
                out += HALF_WORD / 8;
                held >>= HALF_WORD;
                held_count -= HALF_WORD;
            }
        }
    }
    ndl_put_32(out, (uint32_t)held);
    return (ndl_buffer){(uint8_t *)m.words, (m.size * m.size + 7) / 8};
}
