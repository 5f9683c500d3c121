// Boom's tables of colours: colormaps for deep water, and tranmaps for translucency.
#include "assets/assets.h"

enum {
    WATERMAP = 1,    // Its number, unless a file has one.
    FOREGROUND = 66, // Per cent, in a tranmap that no file supplies.
};

static bool is_named(const ndl_lump *lump, const char *name)
{
    return strcmp(lump->name.text, name) == 0;
}

static void add_table(ndl_colour_tables *tables, const ndl_lump *lump)
{
    if (tables->lumps) {
        tables->lumps[tables->count] = lump;
        ndl_name_index_set(&tables->names, lump->name, tables->count);
    }
    tables->count++;
}

// Only counts them, until the lists have been allocated.
static void list_tables(ndl_assets *assets)
{
    uint32_t wad_count;
    const ndl_wad *const *wads = ndl_stack_wads(assets->stack, &wad_count);
    assets->boom_colormaps.count = WATERMAP + 1;
    assets->tranmaps.count = NDL_DEFAULT_TRANMAP + 1;
    for (uint32_t w = 0; w < wad_count; w++) {
        bool is_colormap = false;
        for (uint32_t i = 0; i < wads[w]->lump_count; i++) {
            const ndl_lump *lump = &wads[w]->lumps[i];
            if (is_named(lump, "C_START") || is_named(lump, "C_END"))
                is_colormap = is_named(lump, "C_START");
            else if (is_colormap && lump->bytes.size)
                add_table(&assets->boom_colormaps, lump);
            else if (lump->bytes.size == NDL_TRANMAP_SIZE && lump->space == NDL_NAMESPACE_GLOBAL)
                add_table(&assets->tranmaps, lump);
        }
    }
}

static void make_room(ndl_arena *arena, ndl_colour_tables *tables)
{
    tables->lumps = NDL_NEW(arena, const ndl_lump *, tables->count);
    tables->names = ndl_name_index_create(arena, tables->count);
}

// Boom: R_InitColormaps
void ndl_load_colour_tables(ndl_assets *assets)
{
    list_tables(assets);
    make_room(&assets->arena, &assets->boom_colormaps);
    make_room(&assets->arena, &assets->tranmaps);
    assets->made_colormaps = NDL_NEW(&assets->arena, ndl_made_slot, assets->boom_colormaps.count);
    if (assets->arena.failed)
        return;
    ndl_name_index_set(&assets->boom_colormaps.names, ndl_name_of("COLORMAP"), 0);
    ndl_name_index_set(&assets->boom_colormaps.names, ndl_name_of("WATERMAP"), WATERMAP);
    ndl_name_index_set(&assets->tranmaps.names, ndl_name_of("TRANMAP"), NDL_DEFAULT_TRANMAP);
    list_tables(assets);
    bool is_ravens =
        ndl_stack_iwad(assets->stack) && ndl_wad_find(ndl_stack_iwad(assets->stack), "TINTTAB");
    uint32_t usual = ndl_assets_find_tranmap(assets, is_ravens ? "TINTTAB" : "TRANMAP");
    usual = usual < assets->tranmaps.count ? usual : NDL_DEFAULT_TRANMAP;
    assets->tranmaps.lumps[NDL_DEFAULT_TRANMAP] = assets->tranmaps.lumps[usual];
}

uint32_t ndl_assets_find_colormap(const ndl_assets *assets, const char *name)
{
    return ndl_find_named(&assets->boom_colormaps.names, name);
}

uint32_t ndl_assets_find_tranmap(const ndl_assets *assets, const char *name)
{
    return ndl_find_named(&assets->tranmaps.names, name);
}

// Ports carry Boom's WATERMAP in a file of their own. This is a likeness: red fades, blue is
// strengthened, and both follow the game's own darkening.
static void tint_blue(const ndl_assets *assets, ndl_colormap_row *rows)
{
    uint8_t tinted[NDL_PALETTE_COLOURS];
    for (int i = 0; i < NDL_PALETTE_COLOURS; i++) {
        const uint8_t *rgb = assets->palettes->rgb[i];
        tinted[i] = ndl_nearest_colour(assets, rgb[0] * 5 / 8, rgb[1] * 7 / 8,
                                       NDL_MIN(rgb[2] * 3 / 2, UINT8_MAX));
    }
    for (int row = 0; row < NDL_COLORMAP_ROWS; row++)
        for (int i = 0; i < NDL_PALETTE_COLOURS; i++)
            rows[row][i] = assets->colormaps[row][tinted[i]];
}

// Rows that the lump lacks are COLORMAP's.
const uint8_t *ndl_assets_colormap(const ndl_assets *assets, uint32_t number)
{
    if (!number || number >= assets->boom_colormaps.count)
        return (const uint8_t *)assets->colormaps;
    const ndl_lump *lump = assets->boom_colormaps.lumps[number];
    if (lump && lump->bytes.size >= sizeof assets->colormaps)
        return lump->bytes.data;
    ndl_made_slot *slot = &assets->made_colormaps[number];
    ndl_made *made = ndl_made_in(slot);
    if (made)
        return made->bytes;
    if (!(made = ndl_made_create(sizeof assets->colormaps)))
        return NULL;
    memcpy(made->bytes, assets->colormaps, sizeof assets->colormaps);
    if (lump)
        memcpy(made->bytes, lump->bytes.data, lump->bytes.size);
    else
        tint_blue(assets, (ndl_colormap_row *)made->bytes);
    return ndl_publish(slot, made)->bytes;
}

// Boom: R_InitTranMap
static void mix_colours(const ndl_assets *assets, uint8_t *table)
{
    for (int behind = 0; behind < NDL_PALETTE_COLOURS; behind++) {
        for (int front = 0; front < NDL_PALETTE_COLOURS; front++) {
            int mixed[3];
            for (int c = 0; c < 3; c++)
                mixed[c] = (assets->palettes->rgb[front][c] * FOREGROUND +
                            assets->palettes->rgb[behind][c] * (100 - FOREGROUND) + 50) /
                           100;
            *table++ = ndl_nearest_colour(assets, mixed[0], mixed[1], mixed[2]);
        }
    }
}

const uint8_t *ndl_assets_tranmap(const ndl_assets *assets, uint32_t number)
{
    bool is_known = number && number < assets->tranmaps.count;
    const ndl_lump *lump = assets->tranmaps.lumps[is_known ? number : NDL_DEFAULT_TRANMAP];
    if (lump)
        return lump->bytes.data;
    ndl_made *made = ndl_made_in(assets->made_tranmap);
    if (made)
        return made->bytes;
    if (!(made = ndl_made_create(NDL_TRANMAP_SIZE)))
        return NULL;
    mix_colours(assets, made->bytes);
    return ndl_publish(assets->made_tranmap, made)->bytes;
}
