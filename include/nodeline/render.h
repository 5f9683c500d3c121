// Drawing a scene, and counting what the original's renderer would need for it.
#ifndef NODELINE_RENDER_H
#define NODELINE_RENDER_H

#include "nodeline/image.h"
#include "nodeline/scene.h"
#include "nodeline/targets.h"

NDL_BEGIN_DECLS

#define NDL_CLASSIC_WIDTH 320
#define NDL_CLASSIC_HEIGHT 200
#define NDL_HEIGHT_OVER_STATUS_BAR 168 // Of the view window, at the original's default size.
#define NDL_EYE_HEIGHT (41 * NDL_UNIT) // Above the floor. Hexen's is 48.

// ---- Scenes ----

// The scene of a map that has just been loaded, with the sky of a new game and the things that one
// player meets on skill 4. Each flat name that the assets lack gets a number of its own,
// so the counts are right without them. `assets` may be NULL, and then there are no things.
NDL_NODISCARD ndl_status ndl_scene_of_map(const ndl_map *map, const ndl_tree *tree,
                                          const ndl_assets *assets, ndl_scene **out,
                                          ndl_error *err);

// A zeroed struct, or NULL, selects the defaults. Nothing in it need outlast the call.
typedef struct ndl_scene_options {
    // What things look like, patches applied. NULL: the profile's own definitions.
    const struct ndl_defs *defs;
    // Whose rules say what the linedefs do to the picture. NULL: the original's.
    const struct ndl_profile *profile;
    const struct ndl_campaign *campaign; // It may give the map another sky.
    // If the profile lacks Boom's linedefs, but the map has some that change only the picture, they
    // are drawn all the same, as ports do. A few such lines do not make a map Boom's to play.
    bool profile_is_a_guess;
} ndl_scene_options;

// As ndl_scene_of_map, for a game that need not be the original.
NDL_NODISCARD ndl_status ndl_scene_of_map_with(const ndl_map *map, const ndl_tree *tree,
                                               const ndl_assets *assets,
                                               const ndl_scene_options *options, ndl_scene **out,
                                               ndl_error *err);

// Moves a scene's animations and steady scrollers on, where there is no game to do so.
typedef struct ndl_animator ndl_animator;

// Borrows the scene, which was made with the same assets and options, and becomes its
// `texture_frames` and `flat_frames` until it is freed.
NDL_NODISCARD ndl_status ndl_animator_create(ndl_scene *scene, const ndl_assets *assets,
                                             const ndl_scene_options *options, ndl_animator **out,
                                             ndl_error *err);

// Call it before freeing the scene.
void ndl_animator_free(ndl_animator *animator);

// Makes the scene look as it would this many tics into the level. Returns whether that changed
// any of the map's surfaces.
bool ndl_animator_show(ndl_animator *animator, uint32_t tics);

// ---- Views ----

typedef struct ndl_view {
    ndl_fixed x, y, z; // Of the eye. z is absolute.
    ndl_angle angle;
    bool things;
    // How far it looks up, as in Heretic: the horizon is this many rows lower in the view over the
    // status bar, and a tenth more at full screen. It changes the count of visplanes. It is not
    // read for a target whose players cannot look.
    int32_t look;
} ndl_view;

// From where one of the map's things stands, facing as it does. With things.
ndl_view ndl_view_from_thing(const ndl_scene *scene, uint32_t thing);

// From player 1's start, or failing that another start, a thing or a subsector. With things.
ndl_view ndl_view_from_start(const ndl_scene *scene);

// Where the eye of a player who stands at a point is: 41 above the floor, if the ceiling allows.
ndl_fixed ndl_eye_level(const ndl_scene *scene, ndl_fixed x, ndl_fixed y);

// ---- Counting ----

typedef enum ndl_counter {
    NDL_VISPLANES,
    NDL_DRAWSEGS,
    NDL_OPENINGS,
    NDL_VISSPRITES,
    NDL_SOLIDSEGS,
    NDL_COUNTER_COUNT,
} ndl_counter;

// How much of each of the original's tables a frame needs when none runs out, or how much it has.
typedef struct ndl_counts {
    uint32_t of[NDL_COUNTER_COUNT];
} ndl_counts;

// Such as "visplanes".
const char *ndl_counter_name(ndl_counter counter);

// The sizes of a target's tables; a count equal to its limit is safe. NDL_TARGET_AUTO means Doom's.
// Targets that have no fixed tables get those of Doom-plus.
ndl_counts ndl_target_limits(ndl_target target);

// Whose limits those are: "Doom", "Heretic", "Hexen", "Strife" or "Doom-plus".
const char *ndl_target_limits_name(ndl_target target);

// ---- The renderer ----

typedef enum ndl_precision {
    NDL_PRECISION_AUTO,  // Exact at 320x200, and otherwise fine.
    NDL_PRECISION_EXACT, // The original's arithmetic, for any window up to 320x200.
    NDL_PRECISION_FINE,  // No wobbling walls or slime trails. The counts are not the original's.
} ndl_precision;

#define NDL_DEFAULT_CACHE_BYTES ((size_t)64 << 20)

typedef struct ndl_render_options {
    uint32_t width, height; // Of the picture, or of the view window in one. 0: 320x200.
    ndl_precision precision;
    // For fine precision: how many pixels the original's 320x200 screen, with its 90 degrees, would
    // cover. 0: the largest 4:3 that fits, so pixels are square and a wider picture sees more.
    uint32_t base_width, base_height;
    uint32_t threads;   // For drawing at fine precision. 0: one for each core.
    ndl_target target;  // Heretic's and Hexen's visplanes also differ by the sector's special.
    size_t cache_bytes; // Not used: the renderer keeps no cache.
} ndl_render_options;

// The working memory for one map's frames. For one thread at a time; any number of renderers may
// share a scene and its assets.
typedef struct ndl_renderer ndl_renderer;

// Borrows the scene and the assets. Anything in the scene but its map and tree may change between
// frames. With NULL `assets` the renderer can only count, and counts only stand-in sprites.
NDL_NODISCARD ndl_status ndl_renderer_create(const ndl_scene *scene, const ndl_assets *assets,
                                             const ndl_render_options *options, ndl_renderer **out,
                                             ndl_error *err);

void ndl_renderer_free(ndl_renderer *renderer);

// Runs the visibility stage alone, as the original would: the scene's effects play no part.
// Successive views from one x and y share much of the work.
NDL_NODISCARD ndl_status ndl_render_count(ndl_renderer *renderer, const ndl_view *view,
                                          ndl_counts *counts, ndl_error *err);

// Counts as a game does that stops adding walls once it has `max_drawsegs`, where 0 is any number.
// The walls that it leaves out split no visplanes and use no openings.
NDL_NODISCARD ndl_status ndl_render_count_capped(ndl_renderer *renderer, const ndl_view *view,
                                                 uint32_t max_drawsegs, ndl_counts *counts,
                                                 ndl_error *err);

// The player's weapon or its flash.
typedef struct ndl_weapon_sprite {
    ndl_look look;
    ndl_fixed x, y; // In the original's screen pixels. At rest, 1 and 32.
} ndl_weapon_sprite;

#define NDL_INVERSE_COLORMAP 32
#define NDL_MAX_LOOK_SLOPE (NDL_UNIT * 3 / 4)

typedef struct ndl_draw_options {
    int32_t extra_light;     // From a gun flash: 0 to 2.
    uint32_t fixed_colormap; // Unless 0, the row of COLORMAP for everything but the sky.
    const ndl_weapon_sprite *weapons;
    uint32_t weapon_count;
    uint32_t fuzz_phase; // Change it each frame to make spectres shimmer.

    // Paints each visplane in a colour of its own.
    bool colour_visplanes;
    // Where not 0, the walls and sprites past these counts are left out, as in the original. The
    // counts are then those of what was drawn.
    uint32_t max_drawsegs, max_vissprites;
    // If not NULL, one flag for each linedef. Those that are seen are set, for the automap.
    bool *seen_lines;
    // The tangent of the angle by which the eye looks up, within NDL_MAX_LOOK_SLOPE either way.
    // The horizon moves by whole rows and walls stay upright. Weapons stay where they are.
    ndl_fixed look_slope;
    int32_t look_rows; // Moves the horizon down by this much more, up to the picture's height.
} ndl_draw_options;

// Draws into an indexed image of the renderer's size. Pixels that nothing covers are left alone,
// which is the hall of mirrors. `counts` may be NULL.
NDL_NODISCARD ndl_status ndl_render_draw(ndl_renderer *renderer, const ndl_view *view,
                                         const ndl_draw_options *options, const ndl_image *image,
                                         ndl_counts *counts, ndl_error *err);

// ---- One picture ----

typedef struct ndl_snapshot_options {
    uint32_t width, height; // 0: 1280x960.
    uint32_t threads;       // 0: one for each core.
    bool colour_visplanes;
    // Shows what the original would after turning to face this way: its 320x200 screen, enlarged,
    // without the walls and sprites that the target's tables have no room for.
    bool emulate_limits;
    ndl_target target; // As in ndl_render_options.
    // Counts and draws the view window that the status bar leaves. The bar's place is black.
    bool status_bar;
} ndl_snapshot_options;

// Makes an indexed image, which the caller frees. `counts`, which may be NULL, gets the original's
// counts for the view whatever the size.
NDL_NODISCARD ndl_status ndl_render_snapshot(const ndl_scene *scene, const ndl_assets *assets,
                                             const ndl_view *view,
                                             const ndl_snapshot_options *options, ndl_image *out,
                                             ndl_counts *counts, ndl_error *err);

NDL_END_DECLS

#endif
