// ANIMATED, SWITCHES and PNG pictures: the input is tried as each.
#include <stdlib.h>

#include "assets/assets.h"
#include "fuzz/targets.h"

bool fuzz_boom_lumps(ndl_bytes input)
{
    const ndl_bytes none = {0};
    const ndl_lump lumps[] = {ndl_lump_of("ANIMATED", input), ndl_lump_of("SWITCHES", input),
                              ndl_lump_of("F_START", none),   ndl_lump_of("A", input),
                              ndl_lump_of("B", input),        ndl_lump_of("F_END", none)};
    ndl_buffer file;
    ndl_wad *wad;
    ndl_stack *stack;
    ndl_assets *assets;
    if (ndl_wad_encode(true, lumps, NDL_COUNT(lumps), &file, NULL) ||
        ndl_wad_parse("lumps", ndl_buffer_bytes(file), NULL, &wad, NULL) ||
        ndl_stack_of(wad, NULL, 0, &stack, NULL) ||
        ndl_assets_load(stack, (ndl_listener){0}, &assets, NULL))
        abort();
    ndl_picture picture;
    bool is_png = ndl_is_png(wad->lumps) && ndl_assets_picture(assets, wad->lumps, &picture);
    if (is_png && (!ndl_is_picture(&(ndl_lump){.bytes = picture.bytes}) ||
                   ndl_assets_flat(assets, 0) == assets->chequers))
        abort();
    bool accepted = is_png || assets->animation_count || assets->switch_count;
    ndl_assets_free(assets);
    ndl_stack_close(stack);
    ndl_wad_close(wad);
    ndl_buffer_free(&file);
    return accepted;
}
