// A cache of flats in the shades in which they have been seen, within a bound on its memory.
#ifndef NDL_RENDER_DRAW_LIT_FLATS_H
#define NDL_RENDER_DRAW_LIT_FLATS_H

#include "base/memory.h"
#include "render/kernels/kernels.h"

enum { NDL_UNLIT = NDL_COLORMAP_ROWS }; // As a shade: the flat's own colours.

// Empty it before its arena is freed. A zeroed struct is empty.
typedef struct ndl_lit_flats {
    const ndl_assets *assets;
    const ndl_colormap_row *colormap;
    _Atomic(ndl_lit_flat *) *slots; // For each flat and then the placeholder, each shade.
    size_t slot_count, most;
    atomic_size_t count;
    atomic_bool overflowed;
} ndl_lit_flats;

// The arena says if it failed.
void ndl_lit_flats_init(ndl_lit_flats *cache, ndl_arena *arena, const ndl_assets *assets,
                        size_t most_bytes);

// Any number of threads may call this at once. NULL if there is no room for it.
const ndl_lit_flat *ndl_find_lit_flat(ndl_lit_flats *cache, uint32_t flat, uint32_t shade);

// These two are for between frames.
void ndl_empty_lit_flats(ndl_lit_flats *cache);
// Empties it if it is full, or was lit by another colormap.
void ndl_refresh_lit_flats(ndl_lit_flats *cache, const ndl_colormap_row *colormap);

#endif
