// A scene's animated textures and flats, and its steady scrollers.
#include <stdlib.h>

#include "assets/assets.h"
#include "base/error.h"
#include "nodeline/patches.h"
#include "render/frame.h"
#include "render/scenes/scenes.h"

// Pictures that one animator changes at a time. Only a hostile list of overlapping runs has more.
enum { MOST_PICTURES = 1 << 20 };

// The numbers to draw in place of each flat, or of each texture.
typedef struct frame_table {
    uint32_t *frames;
    bool *is_used; // By the map, as it starts.
    uint32_t count;
} frame_table;

typedef struct animation {
    uint32_t *frames; // Its part of a table.
    uint32_t first, length, tics;
    uint32_t phase; // The original's number for its first picture. DSDA-Doom ignores it.
    bool is_used;
} animation;

struct ndl_animator {
    ndl_scene *scene;
    ndl_arena arena;
    frame_table flats, textures;
    animation *animations;
    const ndl_steady_scroller *scrollers;
    uint32_t animation_count, scroller_count;
    uint32_t scrolled_tics;
    bool has_currents;
};

static frame_table still_table(ndl_arena *arena, uint32_t count)
{
    frame_table table = {NDL_NEW(arena, uint32_t, count), NDL_NEW(arena, bool, count), count};
    for (uint32_t i = 0; table.frames && i < count; i++)
        table.frames[i] = i;
    return table;
}

static void use(frame_table *table, uint32_t picture)
{
    if (picture < table->count)
        table->is_used[picture] = true;
}

static void find_uses(ndl_animator *a)
{
    const ndl_scene *scene = a->scene;
    use(&a->textures, scene->sky_texture);
    for (uint32_t i = 0; i < scene->map->side_count; i++) {
        use(&a->textures, scene->sides[i].upper);
        use(&a->textures, scene->sides[i].middle);
        use(&a->textures, scene->sides[i].lower);
    }
    for (uint32_t i = 0; i < scene->map->sector_count; i++) {
        use(&a->flats, scene->sectors[i].floor_flat);
        use(&a->flats, scene->sectors[i].ceiling_flat);
        a->has_currents |= scene->has_currents && ndl_current_pace(scene->map->sectors[i].special);
    }
}

// The original counts every lump after F_START, inner markers too.
static uint32_t original_flat_number(const ndl_stack *stack, const char *name, uint32_t own)
{
    const ndl_lump *flat = ndl_stack_find(stack, NDL_NAMESPACE_FLATS, name);
    const ndl_lump *start = flat ? ndl_wad_find(flat->wad, "F_START") : NULL;
    return start && start->index < flat->index ? flat->index - start->index - 1 : own;
}

// Vanilla: P_InitPicAnims
static void find_animations(ndl_animator *a, const ndl_assets *assets, const ndl_defs *defs)
{
    uint32_t count, pictures = 0;
    const ndl_animation_def *list = ndl_assets_animations(assets, &count);
    bool is_for_ports = list || a->scene->effects;
    if (!list) {
        list = defs->animations;
        count = defs->animation_count;
    }
    a->animations = NDL_NEW(&a->arena, animation, count);
    for (const ndl_animation_def *def = list;
         a->animations && def < list + count && pictures < MOST_PICTURES; def++) {
        uint32_t (*find)(const ndl_assets *, const char *) =
            def->is_flat ? ndl_assets_find_flat : ndl_assets_find_texture;
        const frame_table *table = def->is_flat ? &a->flats : &a->textures;
        ndl_name name = ndl_patched_lump_name(defs, def->first.text);
        uint32_t first = find(assets, name.text);
        uint32_t last = find(assets, ndl_patched_lump_name(defs, def->last.text).text);
        if (first >= last || last >= table->count)
            continue;
        uint32_t length = last - first + 1;
        pictures += length;
        uint32_t phase =
            def->is_flat ? original_flat_number(assets->stack, name.text, first) : first;
        a->animations[a->animation_count++] =
            (animation){.frames = table->frames + first,
                        .first = first,
                        .length = length,
                        .tics = (uint32_t)def->tics,
                        .phase = is_for_ports ? 0 : phase,
                        .is_used = memchr(table->is_used + first, true, length)};
    }
}

ndl_status ndl_animator_create(ndl_scene *scene, const ndl_assets *assets,
                               const ndl_scene_options *options, ndl_animator **out, ndl_error *err)
{
    ndl_scene_options chosen = options ? *options : (ndl_scene_options){0};
    ndl_animator *a = *out = calloc(1, sizeof *a);
    if (!a)
        return ndl_out_of_memory(err);
    a->scene = scene;
    a->flats = still_table(&a->arena, ndl_assets_flat_count(assets));
    a->textures = still_table(&a->arena, ndl_assets_texture_count(assets));
    const ndl_profile *effects = ndl_effects_profile(scene->map, &chosen);
    a->scrollers = ndl_steady_scrollers(&a->arena, scene, effects ? effects : chosen.profile,
                                        &a->scroller_count);
    ndl_defs *own;
    const ndl_defs *defs;
    ndl_status status = ndl_scene_defs(&chosen, &defs, &own, err);
    if (!status && !a->arena.failed) {
        find_uses(a);
        find_animations(a, assets, defs);
    }
    ndl_defs_free(own);
    if (status || a->arena.failed) {
        ndl_animator_free(a);
        *out = NULL;
        return status ? status : ndl_out_of_memory(err);
    }
    scene->flat_frames = a->flats.frames;
    scene->texture_frames = a->textures.frames;
    return NDL_OK;
}

void ndl_animator_free(ndl_animator *animator)
{
    if (!animator)
        return;
    animator->scene->flat_frames = animator->scene->texture_frames = NULL;
    ndl_arena_free(&animator->arena);
    free(animator);
}

// The original's place in a cycle also depends on the picture's own number.
// Vanilla: P_UpdateSpecials
bool ndl_animate_pictures(ndl_animator *animator, uint32_t tics)
{
    bool has_changed = false;
    for (uint32_t n = 0; n < animator->animation_count; n++) {
        const animation *a = &animator->animations[n];
        uint32_t place = ((tics ? tics - 1 : 0) / a->tics + a->phase) % a->length;
        has_changed |= a->is_used && a->frames[0] != a->first + place;
        for (uint32_t i = 0; i < a->length; i++, place = place + 1 < a->length ? place + 1 : 0)
            a->frames[i] = a->first + place;
    }
    return has_changed;
}

// Boom: T_Scroll
bool ndl_animator_show(ndl_animator *animator, uint32_t tics)
{
    uint32_t passed = tics - animator->scrolled_tics;
    animator->scrolled_tics = tics;
    for (uint32_t i = 0; i < animator->scroller_count; i++) {
        const ndl_steady_scroller *s = &animator->scrollers[i];
        *s->x = (ndl_fixed)((uint32_t)*s->x + (uint32_t)s->x_rate * passed);
        *s->y = (ndl_fixed)((uint32_t)*s->y + (uint32_t)s->y_rate * passed);
    }
    animator->scene->current_phase = ndl_current_phase_at(tics * NDL_UNIT);
    return ndl_animate_pictures(animator, tics) ||
           (passed && (animator->scroller_count || animator->has_currents));
}
