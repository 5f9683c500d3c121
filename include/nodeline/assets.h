// The pictures of a lump stack: palettes, colour maps, wall textures, flats and sprites.
#ifndef NODELINE_ASSETS_H
#define NODELINE_ASSETS_H

#include "nodeline/stack.h"

NDL_BEGIN_DECLS

// A picture or texture that is wider or taller than this counts as damaged.
#define NDL_MAX_PICTURE_SIZE 4096

// Loading reads only the lists of names; a picture is decoded when it is first drawn. Threads may
// share the assets. Patches, sprites and flats may be PNGs, whose colours are matched to the
// palette.
typedef struct ndl_assets ndl_assets;

// The stack is borrowed. Fails only for lack of memory: a damaged list is reported to `on_warning`
// and read as far as it goes, and a picture that is damaged or missing is left out.
NDL_NODISCARD ndl_status ndl_assets_load(const ndl_stack *stack, ndl_listener on_warning,
                                         ndl_assets **out, ndl_error *err);

void ndl_assets_free(ndl_assets *assets);

#define NDL_PALETTE_COLOURS 256

typedef struct ndl_palette {
    uint8_t rgb[NDL_PALETTE_COLOURS][3];
} ndl_palette;

// Palette 0 is the ordinary one, which also stands in for any that PLAYPAL lacks. With no PLAYPAL
// it is a ramp of greys.
const ndl_palette *ndl_assets_palette(const ndl_assets *assets, uint32_t number);

// The `find` functions take names in any case, and return NDL_NONE for an unknown one.

// Textures are numbered as in the original: TEXTURE1's, then TEXTURE2's, and the first of a name
// wins. Lumps between TX_ markers follow. Number 0 means no texture, even where a wall names the
// first one, and is what an empty name or one that starts with a hyphen gives.
uint32_t ndl_assets_texture_count(const ndl_assets *assets);
uint32_t ndl_assets_find_texture(const ndl_assets *assets, const char *name);

// In pixels. 0 for a number that is out of range.
int32_t ndl_assets_texture_height(const ndl_assets *assets, uint32_t texture);

// Flats are numbered in the order of ndl_stack_list, so an animation is a run of numbers.
uint32_t ndl_assets_flat_count(const ndl_assets *assets);
uint32_t ndl_assets_find_flat(const ndl_assets *assets, const char *name);

// `name` is the four letters that a sprite's lumps start with, such as "TROO".
uint32_t ndl_assets_find_sprite(const ndl_assets *assets, const char *name);

// ---- Boom's additions ----

// Colormaps are the lumps between C_START and C_END. Number 0 is COLORMAP. If no file has WATERMAP,
// a blue tint stands in for it.
uint32_t ndl_assets_find_colormap(const ndl_assets *assets, const char *name);

// A tranmap says what each colour looks like over each other, and is any lump of 65,536 bytes.
// Number 0 is opaque. The default is TRANMAP, or without one 66% of the colour in front.
#define NDL_DEFAULT_TRANMAP 1
uint32_t ndl_assets_find_tranmap(const ndl_assets *assets, const char *name);

// The sound entries of the stack's ANIMATED and SWITCHES lumps, which take the place of the lists
// in defs.h. NULL if there is no such lump.
const struct ndl_animation_def *ndl_assets_animations(const ndl_assets *assets, uint32_t *count);
const struct ndl_switch_def *ndl_assets_switches(const ndl_assets *assets, uint32_t *count);

NDL_END_DECLS

#endif
