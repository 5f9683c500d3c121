// Making scenes from a map and a game's rules. The renderer proper sees none of this.
#ifndef NDL_RENDER_SCENES_SCENES_H
#define NDL_RENDER_SCENES_SCENES_H

#include "base/memory.h"
#include "defs/profile.h"
#include "nodeline/render.h"

// How a plain thing looks in a frame. `sprite` is numbered as in assets.h.
static inline ndl_look ndl_look_of(const ndl_frame_def *frame, uint32_t sprite)
{
    return (ndl_look){.sprite = sprite,
                      .frame = (uint8_t)NDL_MIN(frame->letter, UINT8_MAX),
                      .full_bright = frame->bright};
}

// Makes that the look of a thing with these NDL_FLAG_ bits.
static inline void ndl_style_look(ndl_look *look, uint32_t flags, const ndl_scene *scene)
{
    if (!(flags & (NDL_FLAG_SHADOW | NDL_FLAG_COLOUR | NDL_FLAG_TRANSLUCENT)))
        return;
    uint32_t colour = (flags & NDL_FLAG_COLOUR) >> NDL_FLAG_COLOUR_SHIFT;
    uint32_t second_player = scene->has_ghosts ? NDL_STYLE_RAVEN_YELLOW : NDL_STYLE_INDIGO;
    look->style = (uint8_t)(colour ? second_player + colour - 1 : NDL_STYLE_NORMAL);
    look->translucent = scene->effects && flags & NDL_FLAG_TRANSLUCENT;
    if (flags & NDL_FLAG_SHADOW && scene->has_ghosts)
        look->translucent = true;
    else if (flags & NDL_FLAG_SHADOW)
        look->style = NDL_STYLE_FUZZ;
}

// The scene's `current_phase`, at a time in 16.16 that may have wrapped. It loses a unit every
// second tic, and at whole tics its whole part is the original's.
static inline ndl_fixed ndl_current_phase_at(uint32_t time)
{
    return (ndl_fixed)((127U * NDL_UNIT - time) / 2 % (64 * NDL_UNIT));
}

// ---- map_scene.c ----

// The options' definitions, or else new ones, which are also put in `own` for the caller to free.
NDL_NODISCARD ndl_status ndl_scene_defs(const ndl_scene_options *options, const ndl_defs **defs,
                                        ndl_defs **own, ndl_error *err);

// ---- map_effects.c ----

// The rules by which the map is drawn, if it has any effects. Otherwise NULL.
const ndl_profile *ndl_effects_profile(const ndl_map *map, const ndl_scene_options *options);

// Gives a new scene what its linedefs transfer: heights, colormaps, light, skies and translucency.
NDL_NODISCARD ndl_status ndl_find_effects(ndl_scene *scene, const ndl_assets *assets,
                                          const ndl_profile *profile, ndl_error *err);

// ---- animator.c ----

// As ndl_animator_show, for a game that does its own scrolling.
bool ndl_animate_pictures(ndl_animator *animator, uint32_t tics);

// ---- scrollers.c ----

// A pair of a scene's offsets that changes at a steady rate.
typedef struct ndl_steady_scroller {
    ndl_fixed *x, *y;
    ndl_fixed x_rate, y_rate; // A tic.
} ndl_steady_scroller;

// Test the arena for failure.
const ndl_steady_scroller *ndl_steady_scrollers(ndl_arena *arena, ndl_scene *scene,
                                                const ndl_profile *profile, uint32_t *count);

#endif
