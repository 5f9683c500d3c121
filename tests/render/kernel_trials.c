#include "render/kernel_trials.h"

#include "base/hash.h"

enum { LONGEST = 300, MARGIN = 2 * NDL_BLOCK };

static uint32_t below(uint64_t *random, uint32_t limit)
{
    return (uint32_t)(ndl_mix(++*random) % limit);
}

// Of exactly this size, so that AddressSanitizer sees a kernel stray.
static void *noise(uint64_t *random, size_t size, uint32_t limit)
{
    uint8_t *bytes = malloc(size);
    if (!bytes)
        abort();
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)below(random, limit);
    return bytes;
}

// Two copies of one area, of which the scalar kernel gets the first.
typedef struct twins {
    uint8_t *of[2];
    size_t size;
} twins;

static twins make_twins(uint64_t *random, size_t size)
{
    uint64_t same = *random;
    return (twins){{noise(&same, size, 256), noise(random, size, 256)}, size};
}

// Frees them.
static bool are_alike(twins t)
{
    bool alike = memcmp(t.of[0], t.of[1], t.size) == 0;
    free(t.of[0]);
    free(t.of[1]);
    return alike;
}

static uint16_t random_palette_size(uint64_t *random)
{
    const uint16_t sizes[] = {NDL_FEW_COLOURS, NDL_SOME_COLOURS, NDL_PALETTE_COLOURS};
    return sizes[below(random, NDL_COUNT(sizes))];
}

// Often a round number, so that pixels fall on texels' edges, or one at which kernels change
// method.
static ndl_texels random_column_step(uint64_t *random)
{
    const ndl_texels texel = INT64_C(1) << NDL_TEXEL_BITS;
    const ndl_texels edges[] = {15 * texel / 31, texel, 2 * texel, 4 * texel};
    ndl_texels step = (ndl_texels)(ndl_mix(++*random) >> (29 + below(random, 8)));
    uint32_t kind = below(random, 6);
    return kind == 0   ? step & ~(ndl_texels)0xFFFFFFF
           : kind == 1 ? edges[below(random, NDL_COUNT(edges))] + below(random, 3) - 1
                       : step;
}

// A post is no longer than its texels; a wall repeats them.
static bool columns_agree(const ndl_kernels *const pair[2], uint64_t *random)
{
    const uint16_t heights[] = {1, 2, 15, 16, 33, 72, 127, 128, 144, 255, 1024, 1025, 4096};
    ndl_column column = {.height = heights[below(random, NDL_COUNT(heights))],
                         .palette_size = random_palette_size(random),
                         .is_padded = below(random, 8)};
    size_t padding = column.is_padded ? NDL_TEXEL_PADDING : 0;
    bool repeats = column.height >= NDL_CLASSIC_ROWS && below(random, 4);
    uint8_t *texels = noise(random, column.height + padding, column.palette_size);
    uint8_t *colours = noise(random, column.palette_size + 1U, 256);
    if (repeats)
        memcpy(texels + column.height, texels, padding);
    ndl_lit_column memos[NDL_LIT_COLUMNS] = {0};
    ndl_texels period = (ndl_texels)column.height << NDL_TEXEL_BITS;
    bool alike = true;
    for (int n = 0; n < 20 && alike; n++) {
        column.texels = texels;
        column.colours = colours + n / 5 % 2;
        column.first = (ndl_texels)(ndl_mix(++*random) >> 1) % period;
        column.step = random_column_step(random);
        ndl_texels most = repeats ? LONGEST : (period - 1 - column.first) / (column.step + 1) + 1;
        column.count = (uint16_t)NDL_MIN(most, 1 + (ndl_texels)(ndl_mix(*random) % LONGEST));
        twins t = make_twins(random, column.count + (size_t)NDL_BLOCK);
        for (int i = 0; i < 2; i++) {
            column.out = t.of[i];
            pair[i]->fill_columns(&column, 1, memos);
        }
        alike = are_alike(t);
    }
    free(texels);
    free(colours);
    return alike;
}

// Half are the greatest that some size of group allows, or one more.
static uint32_t random_span_step(uint64_t *random)
{
    uint32_t size = below(random, 2)
                        ? below(random, UINT32_MAX >> (1 + below(random, 10)))
                        : NDL_WINDOW_ROOM / ((2U << below(random, 4)) - 1) + below(random, 2);
    return below(random, 2) ? size : 0 - size;
}

static bool spans_agree(const ndl_kernels *const pair[2], uint64_t *random)
{
    ndl_flat_span span = {.palette_size = random_palette_size(random)};
    uint8_t *flat = noise(random, NDL_FLAT_PIXELS, span.palette_size);
    uint8_t *colours = noise(random, span.palette_size, 256);
    ndl_flat_windows *windows = noise(random, sizeof *windows, 1);
    for (size_t u = 0; u < NDL_FLAT_SIZE; u++)
        for (size_t i = 0; i < sizeof *windows->texels; i++)
            windows->texels[u][i / NDL_WINDOW][i % NDL_WINDOW] =
                flat[i / NDL_WINDOW % NDL_FLAT_SIZE * NDL_FLAT_SIZE +
                     (u + i % NDL_WINDOW) % NDL_FLAT_SIZE];
    span.flat = windows;
    span.colours = colours;
    bool alike = true;
    for (int n = 0; n < 60 && alike; n++) {
        span.count = (int16_t)(1 + below(random, n % 4 ? 70 : LONGEST));
        span.room_before = (int16_t)below(random, MARGIN);
        span.room_after = (int16_t)below(random, MARGIN);
        span.u = below(random, UINT32_MAX) | (n % 2 ? (1U << NDL_FLAT_SHIFT) - 1 : 0);
        span.v = below(random, UINT32_MAX);
        span.u_step = random_span_step(random);
        span.v_step = random_span_step(random);
        twins t = make_twins(random, (size_t)(span.room_before + span.count + span.room_after));
        for (int i = 0; i < 2; i++) {
            span.out = t.of[i] + span.room_before;
            pair[i]->fill_spans(&span, 1);
        }
        alike = are_alike(t);
    }
    free(flat);
    free(colours);
    free(windows);
    return alike;
}

static bool claims_agree(const ndl_kernels *const pair[2], uint64_t *random)
{
    enum { BLOCKS = 5, ROWS = BLOCKS * NDL_BLOCK };
    ndl_rows runs[NDL_BLOCK + NDL_RUN_CHUNK];
    for (size_t i = 0; i < NDL_COUNT(runs); i++) {
        ndl_rows run = {(int16_t)below(random, ROWS), (int16_t)below(random, ROWS + 1)};
        runs[i] = run.start < run.end ? run : NDL_NO_ROWS;
    }
    int32_t x = (int32_t)below(random, NDL_BLOCK);
    int32_t count = 1 + (int32_t)below(random, (uint32_t)(NDL_BLOCK - x));
    twins t = make_twins(random, (ROWS + NDL_RUN_CHUNK) * sizeof(uint32_t));
    for (int i = 0; i < 2; i++)
        pair[i]->claim_runs(&(ndl_column_buffer){.width = NDL_BLOCK, .painted = (void *)t.of[i]}, x,
                            runs, count);
    return are_alike(t);
}

// Whole, partial or empty.
static bool tiles_agree(const ndl_kernels *const pair[2], uint64_t *random, const uint8_t *tranmap)
{
    enum { PITCH = NDL_BLOCK + 3 };
    ndl_tile tile = {.column_pitch = NDL_BLOCK, .row_pitch = PITCH, .tranmap = tranmap};
    tile.width = below(random, 8) ? NDL_BLOCK : 1 + (int32_t)below(random, NDL_BLOCK);
    tile.height = below(random, 3) ? NDL_BLOCK : 1 + (int32_t)below(random, NDL_BLOCK);
    uint8_t *columns = noise(random, (size_t)NDL_BLOCK * NDL_BLOCK, 256);
    uint32_t painted[2][NDL_BLOCK] = {0}, kind = below(random, 4);
    uint32_t rows = kind < 2 ? 0 - kind : UINT32_MAX << below(random, NDL_BLOCK);
    for (int32_t x = 0; x < tile.width; x++)
        painted[0][x] = painted[1][x] = rows & UINT32_MAX >> (NDL_BLOCK - tile.height) &
                                        (kind < 2 ? UINT32_MAX : below(random, UINT32_MAX));
    twins t = make_twins(random, (size_t)(tile.height - 1) * PITCH + (size_t)tile.width);
    for (int i = 0; i < 2; i++) {
        tile.columns = columns;
        tile.painted = painted[i];
        tile.rows = t.of[i];
        (tranmap ? pair[i]->blend_tile : pair[i]->copy_tile)(&tile);
    }
    free(columns);
    return are_alike(t) && memcmp(painted[0], painted[1], sizeof *painted) == 0;
}

static bool expansions_agree(const ndl_kernels *const pair[2], uint64_t *random)
{
    ndl_expansion job = {.width = 1 + below(random, LONGEST)};
    for (size_t i = 0; i < NDL_PALETTE_COLOURS; i++) {
        job.colours[i] = 0xFF000000U | below(random, UINT32_MAX);
        for (size_t c = 0; c < 3; c++)
            job.channels[c][i] = (uint8_t)(job.colours[i] >> 8 * c);
    }
    uint8_t *indices = noise(random, job.width, 256);
    twins t = make_twins(random, (job.width + 1) * sizeof *job.to);
    for (int i = 0; i < 2; i++) {
        job.from = indices;
        job.next = job.to = (void *)t.of[i];
        pair[i]->expand(&job);
    }
    free(indices);
    return are_alike(t);
}

const char *first_wrong_kernel(const ndl_kernels *kernels)
{
    const ndl_kernels *const pair[2] = {&ndl_scalar_kernels, kernels};
    uint64_t random = 0;
    uint8_t *tranmap = noise(&random, NDL_TRANMAP_SIZE, 256);
    const char *wrong = NULL;
    for (int n = 0; n < 600 && !wrong; n++)
        wrong = !columns_agree(pair, &random)          ? "fill_columns"
                : !spans_agree(pair, &random)          ? "fill_spans"
                : !claims_agree(pair, &random)         ? "claim_runs"
                : !tiles_agree(pair, &random, NULL)    ? "copy_tile"
                : !tiles_agree(pair, &random, tranmap) ? "blend_tile"
                : !expansions_agree(pair, &random)     ? "expand"
                                                       : NULL;
    free(tranmap);
    return wrong;
}
