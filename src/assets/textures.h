// How wall textures are defined, and what the original makes of each column.
#ifndef NDL_ASSETS_TEXTURES_H
#define NDL_ASSETS_TEXTURES_H

#include "nodeline/assets.h"

typedef struct ndl_texture_patch {
    int32_t x, y;
    ndl_name name;        // Empty if its number is past the end of PNAMES.
    const ndl_lump *lump; // NULL if it is missing. It may still be no picture.
} ndl_texture_patch;

typedef struct ndl_texture {
    ndl_name name;
    int32_t width, height; // From 1 to NDL_MAX_PICTURE_SIZE.
    const ndl_texture_patch *patches;
    uint32_t patch_count;
    const ndl_lump *source; // TEXTURE1, TEXTURE2 or the lump between TX_ markers.
    uint32_t flags;         // As in its record. Only ZDoom reads them, for scaling.
} ndl_texture;

static inline bool ndl_names_no_texture(const char *name)
{
    return !name[0] || name[0] == '-';
}

// NULL for a number that is out of range, or whose record is damaged or absent, as even that of
// number 0 can be. Lasts as long as the assets.
const ndl_texture *ndl_assets_texture(const ndl_assets *assets, uint32_t texture);

// Whether they are of one size, with patches of the same names in the same places.
bool ndl_same_texture(const ndl_texture *a, const ndl_texture *b);

typedef struct ndl_column_facts {
    uint32_t patch_count; // Two or more on a two-sided middle is Medusa.
    // How many rows from the top are the texture's own when it is on a solid wall. The original
    // repeats every 128 rows, so fewer than that can show as tutti-frutti.
    int32_t solid_rows;
    bool has_holes; // Some row within the texture's height has no pixel.
} ndl_column_facts;

// One entry for each column, or NULL if memory runs out or the number is out of range. Decodes the
// texture on the first call. Lasts as long as the assets.
const ndl_column_facts *ndl_assets_texture_columns(const ndl_assets *assets, uint32_t texture);

// Whether a lump has the header and column table of a picture in the original's format.
bool ndl_is_picture(const ndl_lump *lump);

#endif
