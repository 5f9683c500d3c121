#include "render/draw/lit_flats.h"

#include <stdlib.h>

enum { SLOTS_PER_FLAT = NDL_UNLIT + 1 };

void ndl_lit_flats_init(ndl_lit_flats *cache, ndl_arena *arena, const ndl_assets *assets,
                        size_t most_bytes)
{
    size_t slots = ((size_t)assets->flat_count + 1) * SLOTS_PER_FLAT;
    cache->assets = assets;
    cache->colormap = assets->colormaps;
    cache->slots = ndl_arena_alloc(arena, slots, sizeof *cache->slots);
    cache->slot_count = cache->slots ? slots : 0;
    cache->most = most_bytes / sizeof(ndl_lit_flat);
}

const ndl_lit_flat *ndl_find_lit_flat(ndl_lit_flats *cache, uint32_t flat, uint32_t shade)
{
    const ndl_assets *assets = cache->assets;
    _Atomic(ndl_lit_flat *) *slot =
        &cache->slots[(size_t)NDL_MIN(flat, assets->flat_count) * SLOTS_PER_FLAT + shade];
    ndl_lit_flat *known = atomic_load_explicit(slot, memory_order_acquire);
    if (known || atomic_load(&cache->overflowed))
        return known;
    ndl_lit_flat *made =
        atomic_fetch_add(&cache->count, 1) < cache->most ? malloc(sizeof *made) : NULL;
    if (made) {
        ndl_light_flat(made, ndl_assets_flat(assets, flat),
                       shade == NDL_UNLIT ? NULL : cache->colormap[shade]);
        if (atomic_compare_exchange_strong(slot, &known, made))
            return made;
        free(made); // Another thread was quicker.
    } else {
        atomic_store(&cache->overflowed, true);
    }
    atomic_fetch_sub(&cache->count, 1);
    return known;
}

void ndl_empty_lit_flats(ndl_lit_flats *cache)
{
    for (size_t i = 0; i < cache->slot_count; i++) {
        free(atomic_load_explicit(&cache->slots[i], memory_order_relaxed));
        atomic_store_explicit(&cache->slots[i], NULL, memory_order_relaxed);
    }
    atomic_store(&cache->count, 0);
    atomic_store(&cache->overflowed, false);
}

void ndl_refresh_lit_flats(ndl_lit_flats *cache, const ndl_colormap_row *colormap)
{
    if (atomic_load(&cache->overflowed) || colormap != cache->colormap)
        ndl_empty_lit_flats(cache);
    cache->colormap = colormap;
}
