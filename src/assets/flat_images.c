// Laying a flat out for the renderer, when it is first needed.
#include "assets/assets.h"

static ndl_flat_image *create_image(const ndl_assets *assets, const uint8_t *stored)
{
    ndl_flat_image *image = calloc(1, sizeof *image);
    if (!image)
        return NULL;
    uint8_t flat[NDL_FLAT_SIZE][NDL_FLAT_SIZE + NDL_WINDOW];
    for (size_t v = 0; v < NDL_FLAT_SIZE; v++) {
        memcpy(flat[v], stored + v * NDL_FLAT_SIZE, NDL_FLAT_SIZE);
        memcpy(flat[v] + NDL_FLAT_SIZE, flat[v], NDL_WINDOW);
    }
    ndl_own_palette_init(&image->palette, assets, &image->arena,
                         &(ndl_pixel_run){(uint8_t *)flat, sizeof flat}, 1);
    for (size_t u = 0; u < NDL_FLAT_SIZE; u++)
        for (size_t v = 0; v < NDL_FLAT_SIZE + NDL_WINDOW; v++)
            memcpy(image->windows.texels[u][v], &flat[v % NDL_FLAT_SIZE][u], NDL_WINDOW);
    if (!image->arena.failed)
        return image;
    ndl_flat_image_free(image, assets);
    return NULL;
}

void ndl_flat_image_free(ndl_flat_image *image, const ndl_assets *assets)
{
    if (!image)
        return;
    ndl_own_palette_free(&image->palette, assets);
    ndl_arena_free(&image->arena);
    free(image);
}

const ndl_flat_image *ndl_assets_flat_image(const ndl_assets *assets, uint32_t flat)
{
    _Atomic(ndl_flat_image *) *slot = &assets->flat_images[NDL_MIN(flat, assets->flat_count)];
    ndl_flat_image *known = atomic_load_explicit(slot, memory_order_acquire);
    if (known)
        return known;
    ndl_flat_image *made = create_image(assets, ndl_assets_flat(assets, flat));
    if (!made || atomic_compare_exchange_strong(slot, &known, made))
        return made;
    ndl_flat_image_free(made, assets); // Another thread was quicker.
    return known;
}
