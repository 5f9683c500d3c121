// What the renderer is shown: the parts of a level that change during play.
//
// The renderer only reads a scene, so threads may share one while nobody changes it. Textures,
// flats and sprites are given by their numbers in assets.h. A texture or flat number that the
// assets lack is drawn as a chequered placeholder. render.h makes the scene of a map as it starts.
#ifndef NODELINE_SCENE_H
#define NODELINE_SCENE_H

#include "nodeline/tree.h"

NDL_BEGIN_DECLS

typedef struct ndl_scene_sector {
    ndl_fixed floor, ceiling;
    uint32_t floor_flat, ceiling_flat;
    int32_t light;
    uint32_t first_thing; // NDL_NONE if it holds none.
} ndl_scene_sector;

typedef struct ndl_scene_side {
    ndl_fixed x_offset, y_offset;
    uint32_t upper, middle, lower; // 0: none.
} ndl_scene_side;

typedef enum ndl_sprite_style {
    NDL_STYLE_NORMAL,
    NDL_STYLE_FUZZ,   // A spectre, or a partly invisible player.
    NDL_STYLE_INDIGO, // These three replace the greens, for players 2 to 4.
    NDL_STYLE_BROWN,
    NDL_STYLE_RED,
    NDL_STYLE_RAVEN_YELLOW, // The same three in Heretic.
    NDL_STYLE_RAVEN_RED,
    NDL_STYLE_RAVEN_BLUE,
} ndl_sprite_style;

// A sprite that is never drawn, but is counted as one 32 units wide would be.
#define NDL_STAND_IN_SPRITE (NDL_NONE - 1)

// One picture of a thing or a weapon.
typedef struct ndl_look {
    uint32_t sprite; // Nothing is drawn if the assets lack it, or the frame.
    uint8_t frame;   // 0 is A.
    uint8_t style;   // An ndl_sprite_style.
    bool full_bright;
    bool translucent; // By the default tranmap. Fuzz takes precedence.
} ndl_look;

typedef struct ndl_scene_thing {
    ndl_fixed x, y, z; // z is the absolute height of its feet.
    ndl_angle angle;
    ndl_look look;
    uint32_t next;  // In its sector, or NDL_NONE.
    bool is_wading; // It is drawn 10 units lower, and cut off at its feet's height.
} ndl_scene_thing;

typedef struct ndl_plane_effects {
    uint32_t light_sector;        // Whose light it has, or NDL_NONE for its own.
    ndl_fixed x_offset, y_offset; // How far its flat has moved west, and north.
} ndl_plane_effects;

// What Boom's and MBF's linedefs do to the look of a sector.
typedef struct ndl_sector_effects {
    ndl_plane_effects floor, ceiling;
    uint32_t heights_sector; // Whose floor and ceiling it seems to have: deep water. Or NDL_NONE.
    // If this is such a control sector: the colormaps of assets.h for an eye above its ceiling,
    // between the two, and below its floor.
    uint32_t colormap_above, colormap_within, colormap_below;
    uint32_t sky_side;    // The sidedef whose upper texture and offsets its sky has, or NDL_NONE.
    bool sky_is_mirrored; // Unlike the ordinary sky, which reads from right to left.
} ndl_sector_effects;

typedef struct ndl_scene {
    const ndl_map *map; // Both are borrowed.
    const ndl_tree *tree;

    ndl_scene_sector *sectors; // One for each of the map's.
    ndl_scene_side *sides;     // Likewise.
    ndl_scene_thing *things;   // Changed only through the two functions below.
    uint32_t thing_count;
    size_t thing_capacity;

    uint32_t sky_flat; // The flat that stands for the sky.
    uint32_t sky_texture;

    // For animation: the number to draw in place of each texture and each flat of the assets.
    // Borrowed. NULL draws each as itself.
    const uint32_t *texture_frames, *flat_frames;

    // The rest changes pictures, but never the result of counting. These two are NULL until
    // ndl_scene_add_effects.
    ndl_sector_effects *effects; // One for each sector.
    uint32_t *tranmaps;          // For each linedef's middle textures, by assets.h. 0 is opaque.
    bool has_tall_textures;      // At 320x200 too, they repeat at their own height and not at 128.
    bool planes_light_things;    // Things have the mean of their floor's and ceiling's light.
    bool fixed_colormap_on_sky;
    // Heretic's sky, in place of `sky_texture`: a picture that ends at the horizon. Or NULL.
    const ndl_lump *sky_patch;
    bool has_tall_sky;       // Without such a patch, `sky_texture` is drawn in the same way.
    bool has_unpacked_flats; // At 320x200 their coordinates have 16 bits of fraction, and not 10.
    bool has_ghosts;   // Translucent sprites and weapons are lit and clipped as Heretic's are.
    bool has_currents; // Floors scroll by their sectors' specials, as Heretic's do.
    ndl_fixed current_phase; // How far the slowest one's flat has moved west.

    // Each sector's special as it now is. Borrowed. NULL: the map's. This does change the count of
    // visplanes, for a target that keeps floors apart by their specials.
    const int32_t *specials;
} ndl_scene;

// A scene with the map's heights, light and offsets, and no textures, flats or things.
NDL_NODISCARD ndl_status ndl_scene_create(const ndl_map *map, const ndl_tree *tree, ndl_scene **out,
                                          ndl_error *err);

// Gives the scene its `effects` and `tranmaps`, with none in force, unless it has them already.
NDL_NODISCARD ndl_status ndl_scene_add_effects(ndl_scene *scene, ndl_error *err);

// The copy borrows what `scene` borrows.
NDL_NODISCARD ndl_status ndl_scene_copy(const ndl_scene *scene, ndl_scene **out, ndl_error *err);

void ndl_scene_free(ndl_scene *scene);

void ndl_scene_clear_things(ndl_scene *scene);

// Puts a thing first in its sector's list, as the original does; `thing->next` is ignored. The
// order decides which of two sprites at one distance is in front.
NDL_NODISCARD ndl_status ndl_scene_add_thing(ndl_scene *scene, uint32_t sector,
                                             const ndl_scene_thing *thing, ndl_error *err);

// A sector's heights after it has moved.
typedef struct ndl_sector_move {
    uint32_t sector;
    ndl_fixed floor, ceiling;
} ndl_sector_move;

// Sets the heights. Things that stood on the floor or hung from the ceiling go with it.
void ndl_scene_move_sector(ndl_scene *scene, ndl_sector_move move);

NDL_END_DECLS

#endif
