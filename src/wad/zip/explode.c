// Expanding imploded data: literals and back references, under Shannon-Fano codes.
#include "wad/zip/legacy.h"

enum { LONGEST_CODE = 16, LITERAL_COUNT = 256, SMALL_ALPHABET = 64 };

typedef struct code_tree {
    uint16_t with_length[LONGEST_CODE + 1]; // How many codes have each length.
    uint8_t symbols[LITERAL_COUNT];         // Shortest code first, then in their own order.
} code_tree;

// A tree is stored as runs of symbols whose codes have the same length.
static bool read_tree(ndl_bit_reader *in, uint32_t symbol_count, code_tree *tree)
{
    uint8_t lengths[LITERAL_COUNT];
    uint32_t known = 0;
    for (uint32_t runs = ndl_read_bits(in, 8) + 1; runs > 0; runs--) {
        uint32_t length = ndl_read_bits(in, 4) + 1, repeats = ndl_read_bits(in, 4) + 1;
        if (known + repeats > symbol_count)
            return false;
        while (repeats-- > 0)
            lengths[known++] = (uint8_t)length;
    }
    if (known != symbol_count)
        return false;

    *tree = (code_tree){0};
    uint32_t placed = 0, code_space = 0;
    for (uint32_t length = 1; length <= LONGEST_CODE; length++) {
        for (uint32_t symbol = 0; symbol < symbol_count; symbol++) {
            if (lengths[symbol] != length)
                continue;
            tree->symbols[placed++] = (uint8_t)symbol;
            tree->with_length[length]++;
            code_space += 1U << (LONGEST_CODE - length);
        }
    }
    return code_space == 1U << LONGEST_CODE;
}

// Codes count down from all ones. `rank` is the place of the bits so far among the tree's nodes of
// that depth, where the leaves come first. The tree is full, so a leaf is always reached.
static uint32_t read_symbol(ndl_bit_reader *in, const code_tree *tree)
{
    uint32_t rank = 0, shorter = 0;
    for (const uint16_t *leaves = tree->with_length + 1;; leaves++) {
        rank = 2 * rank + !ndl_read_bits(in, 1);
        if (rank < *leaves)
            return tree->symbols[shorter + rank];
        rank -= *leaves;
        shorter += *leaves;
    }
}

bool ndl_explode(ndl_bytes packed, ndl_implode_variant variant, ndl_buffer out)
{
    ndl_bit_reader in = {.bytes = packed};
    code_tree literals, lengths, distances;
    if ((variant.coded_literals && !read_tree(&in, LITERAL_COUNT, &literals)) ||
        !read_tree(&in, SMALL_ALPHABET, &lengths) || !read_tree(&in, SMALL_ALPHABET, &distances))
        return false;

    const uint32_t plain_bits = variant.large_window ? 7 : 6;
    const uint32_t shortest_match = variant.coded_literals ? 3 : 2;
    size_t done = 0;
    while (done < out.size && !in.overrun) {
        if (ndl_read_bits(&in, 1)) {
            out.data[done++] = (uint8_t)(variant.coded_literals ? read_symbol(&in, &literals)
                                                                : ndl_read_bits(&in, 8));
            continue;
        }
        size_t back = ndl_read_bits(&in, plain_bits) + 1;
        back += read_symbol(&in, &distances) << plain_bits;
        uint32_t length = read_symbol(&in, &lengths);
        if (length == SMALL_ALPHABET - 1)
            length += ndl_read_bits(&in, 8);
        for (length += shortest_match; length > 0 && done < out.size; length--, done++)
            out.data[done] = back <= done ? out.data[done - back] : 0;
    }
    return !in.overrun;
}
