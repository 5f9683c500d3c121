// Loading and looking up the assets, and the list of flats.
#include "assets/assets.h"

#include <stdlib.h>

#include "base/error.h"

static bool is_loose_flat(const ndl_lump *lump)
{
    return lump->space == NDL_NAMESPACE_GLOBAL && lump->bytes.size == NDL_FLAT_PIXELS;
}

static void set_flat(ndl_assets *assets, const ndl_lump *lump)
{
    uint32_t number = ndl_name_index_get(&assets->flat_names, lump->name);
    if (number == NDL_NONE) {
        number = assets->flat_count++;
        ndl_name_index_set(&assets->flat_names, lump->name, number);
    }
    assets->flats[number] = lump;
}

// Old PWADs leave the markers out, so any lump of a flat's size can serve as one.
// Vanilla: R_InitFlats
static void load_flats(ndl_assets *assets)
{
    uint32_t listed, wad_count;
    const ndl_lump *const *list = ndl_stack_list(assets->stack, NDL_NAMESPACE_FLATS, &listed);
    const ndl_wad *const *wads = ndl_stack_wads(assets->stack, &wad_count);
    size_t most = listed;
    for (uint32_t w = 0; w < wad_count; w++)
        for (uint32_t i = 0; i < wads[w]->lump_count; i++)
            most += is_loose_flat(&wads[w]->lumps[i]);
    assets->flats = NDL_NEW(&assets->arena, const ndl_lump *, most);
    assets->flat_names = ndl_name_index_create(&assets->arena, most);
    if (assets->arena.failed)
        return;

    for (uint32_t i = 0; i < listed; i++)
        set_flat(assets, list[i]);
    for (uint32_t w = 0; w < wad_count; w++) {
        for (uint32_t i = 0; i < wads[w]->lump_count; i++) {
            const ndl_lump *lump = &wads[w]->lumps[i];
            if (is_loose_flat(lump) &&
                ndl_stack_find(assets->stack, NDL_NAMESPACE_GLOBAL, lump->name.text) == lump)
                set_flat(assets, lump);
        }
    }
}

static void make_slots(ndl_assets *assets)
{
    uint32_t wad_count;
    const ndl_wad *const *wads = ndl_stack_wads(assets->stack, &wad_count);
    for (uint32_t w = 0; w < wad_count; w++)
        assets->made_picture_count += 2 * (size_t)wads[w]->lump_count;
    assets->made_pictures = NDL_NEW(&assets->arena, ndl_made_slot, assets->made_picture_count);
    assets->flat_images =
        NDL_NEW(&assets->arena, _Atomic(ndl_flat_image *), assets->flat_count + 1);
    assets->made_tranmap = NDL_NEW(&assets->arena, ndl_made_slot, 1);
    assets->images = NDL_NEW(&assets->arena, _Atomic(ndl_wall_image *), assets->texture_count + 1);
}

// Vanilla: R_InitData
ndl_status ndl_assets_load(const ndl_stack *stack, ndl_listener on_warning, ndl_assets **out,
                           ndl_error *err)
{
    *out = NULL;
    ndl_assets *assets = calloc(1, sizeof *assets);
    if (!assets)
        return ndl_out_of_memory(err);
    assets->stack = stack;
    ndl_load_colours(assets);
    ndl_load_textures(assets, on_warning);
    load_flats(assets);
    ndl_load_sprites(assets);
    ndl_load_colour_tables(assets);
    make_slots(assets);
    if (!assets->arena.failed)
        ndl_load_animations(assets, on_warning);
    if (assets->arena.failed) {
        ndl_assets_free(assets);
        return ndl_out_of_memory(err);
    }
    *out = assets;
    return NDL_OK;
}

void ndl_assets_free(ndl_assets *assets)
{
    if (!assets)
        return;
    for (uint32_t i = 0; assets->images && i <= assets->texture_count; i++)
        ndl_wall_image_free(atomic_load(&assets->images[i]), assets);
    for (uint32_t i = 0; assets->flat_images && i <= assets->flat_count; i++)
        ndl_flat_image_free(atomic_load(&assets->flat_images[i]), assets);
    ndl_free_made(assets->made_colormaps, assets->boom_colormaps.count);
    ndl_free_made(assets->made_tranmap, 1);
    ndl_free_made(assets->made_pictures, assets->made_picture_count);
    ndl_arena_free(&assets->arena);
    free(assets);
}

uint32_t ndl_find_named(const ndl_name_index *index, const char *name)
{
    if (strnlen(name, NDL_NAME_LENGTH + 1) > NDL_NAME_LENGTH)
        return NDL_NONE;
    return ndl_name_index_get(index, ndl_name_of(name));
}

uint32_t ndl_assets_texture_count(const ndl_assets *assets)
{
    return assets->texture_count;
}

// Vanilla: R_CheckTextureNumForName, R_TextureNumForName
uint32_t ndl_assets_find_texture(const ndl_assets *assets, const char *name)
{
    return ndl_names_no_texture(name) ? 0 : ndl_find_named(&assets->texture_names, name);
}

const ndl_texture *ndl_assets_texture(const ndl_assets *assets, uint32_t texture)
{
    return texture < assets->texture_count && assets->textures[texture].source
               ? &assets->textures[texture]
               : NULL;
}

int32_t ndl_assets_texture_height(const ndl_assets *assets, uint32_t texture)
{
    return texture < assets->texture_count ? assets->textures[texture].height : 0;
}

uint32_t ndl_assets_flat_count(const ndl_assets *assets)
{
    return assets->flat_count;
}

// Vanilla: R_FlatNumForName
uint32_t ndl_assets_find_flat(const ndl_assets *assets, const char *name)
{
    return ndl_find_named(&assets->flat_names, name);
}

const uint8_t *ndl_assets_flat(const ndl_assets *assets, uint32_t flat)
{
    const ndl_lump *lump = flat < assets->flat_count ? assets->flats[flat] : NULL;
    ndl_bytes bytes = ndl_is_png(lump) ? ndl_png_converted(assets, lump, true)
                      : lump           ? lump->bytes
                                       : (ndl_bytes){0};
    return bytes.size >= NDL_FLAT_PIXELS ? bytes.data : assets->chequers;
}

uint32_t ndl_assets_find_sprite(const ndl_assets *assets, const char *name)
{
    return ndl_find_named(&assets->sprite_names, name);
}

bool ndl_is_picture(const ndl_lump *lump)
{
    ndl_picture picture;
    if (!ndl_picture_open(lump, &picture))
        return false;
    for (int32_t x = 0; x < picture.width; x++)
        if (!ndl_picture_column(&picture, x).rest.size)
            return false;
    return true;
}
