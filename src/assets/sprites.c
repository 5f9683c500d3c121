// Sorting sprite lumps into frames and rotations by their names, such as TROOA2A8.
#include "assets/assets.h"

enum { SPRITE_NAME_LENGTH = 4, FRAMES_IN_A_NAME = 2 };

typedef struct sorter {
    ndl_assets *assets;
    ndl_sprite_frame *frames;
    size_t frame_count;
} sorter;

// `code` is a frame's letter and a rotation's digit, where 0 means all rotations.
// Vanilla: R_InstallSpriteLump
static void install(sorter *s, const ndl_lump *lump, const char code[2], bool mirrored)
{
    int letter = code[0] - 'A', digit = code[1] - '0';
    if (letter < 0 || letter >= NDL_SPRITE_FRAMES || digit < 0 || digit > NDL_ROTATIONS)
        return;
    ndl_assets *assets = s->assets;
    ndl_name name = {0};
    memcpy(name.text, lump->name.text, SPRITE_NAME_LENGTH);
    uint32_t sprite = ndl_name_index_get(&assets->sprite_names, name);
    if (sprite == NDL_NONE) {
        sprite = assets->sprite_count++;
        ndl_name_index_set(&assets->sprite_names, name, sprite);
    }
    const ndl_sprite_frame **known = &assets->sprites[sprite].frames[letter];
    ndl_sprite_frame *frame = &s->frames[*known ? (size_t)(*known - s->frames) : s->frame_count++];
    *known = frame;
    for (int i = 0; i < NDL_ROTATIONS; i++) {
        if (digit == 0 || digit == i + 1) {
            frame->lumps[i] = lump;
            frame->mirrored[i] = mirrored;
        }
    }
}

// Old PWADs replace sprites without markers, and left it to a tool to merge them.
static bool is_sprite(const ndl_stack *stack, const ndl_lump *lump)
{
    if (lump->space != NDL_NAMESPACE_GLOBAL || lump->wad->is_iwad)
        return lump->space == NDL_NAMESPACE_SPRITES;
    const ndl_lump *namesake = ndl_stack_find(stack, NDL_NAMESPACE_SPRITES, lump->name.text);
    return namesake && namesake->space == NDL_NAMESPACE_SPRITES &&
           (ndl_is_picture(lump) || ndl_is_png(lump));
}

// Files are taken in order, so that a later one wins a rotation even under another name.
// Vanilla: R_InitSpriteDefs
void ndl_load_sprites(ndl_assets *assets)
{
    uint32_t names, wad_count;
    ndl_stack_list(assets->stack, NDL_NAMESPACE_SPRITES, &names);
    const ndl_wad *const *wads = ndl_stack_wads(assets->stack, &wad_count);
    sorter s = {assets, NDL_NEW(&assets->arena, ndl_sprite_frame, FRAMES_IN_A_NAME * names), 0};
    assets->sprites = NDL_NEW(&assets->arena, ndl_sprite_frames, names);
    assets->sprite_names = ndl_name_index_create(&assets->arena, names);
    for (uint32_t w = 0; w < wad_count && !assets->arena.failed; w++) {
        for (uint32_t i = 0; i < wads[w]->lump_count; i++) {
            const ndl_lump *lump = &wads[w]->lumps[i];
            if (!lump->bytes.size || !is_sprite(assets->stack, lump))
                continue;
            install(&s, lump, lump->name.text + SPRITE_NAME_LENGTH, false);
            install(&s, lump, lump->name.text + SPRITE_NAME_LENGTH + 2, true);
        }
    }
}
