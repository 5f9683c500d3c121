// What deep water and transferred light make of sectors and things, from where the eye is.
#include <stdlib.h>

#include "map/tree.h"
#include "render/visibility/visibility.h"

// One sector as it is to be shown.
typedef struct shown {
    ndl_scene_sector sector;
    ndl_plane_surface planes[2];
} shown;

static bool is_under_water(const ndl_draw_list *frame)
{
    return frame->eye_heights != NDL_NONE &&
           frame->eye.view.z <= frame->scene->sectors[frame->eye_heights].floor;
}

static bool is_over_ceiling(const ndl_draw_list *frame)
{
    return frame->eye_heights != NDL_NONE &&
           frame->eye.view.z >= frame->scene->sectors[frame->eye_heights].ceiling;
}

static void take_light(const ndl_scene *scene, shown *s, uint32_t from)
{
    const ndl_sector_effects *effects = &scene->effects[from];
    const uint32_t sources[2] = {effects->ceiling.light_sector, effects->floor.light_sector};
    s->sector.light = scene->sectors[from].light;
    for (int side = NDL_OVERHEAD; side <= NDL_UNDERFOOT; side++)
        s->planes[side].light =
            scene->sectors[sources[side] == NDL_NONE ? from : sources[side]].light;
}

// A flat comes with its scrolling.
static void take_flat(const ndl_scene *scene, shown *s, int side, uint32_t from, int from_side)
{
    bool overhead = from_side == NDL_OVERHEAD;
    const ndl_sector_effects *effects = &scene->effects[from];
    *(side == NDL_OVERHEAD ? &s->sector.ceiling_flat : &s->sector.floor_flat) =
        overhead ? scene->sectors[from].ceiling_flat : scene->sectors[from].floor_flat;
    s->planes[side].x_offset = overhead ? effects->ceiling.x_offset : effects->floor.x_offset;
    s->planes[side].y_offset = overhead ? effects->ceiling.y_offset : effects->floor.y_offset;
}

// From beyond a false plane the eye sees the space between it and the real one, with the control
// sector's flats and light. If the control sector's other flat is the sky, it sees only the false
// plane, from behind.
static void show_beyond(const ndl_scene *scene, shown *s, uint32_t control, int plane)
{
    const ndl_scene_sector *model = &scene->sectors[control];
    uint32_t other_flat = plane == NDL_UNDERFOOT ? model->ceiling_flat : model->floor_flat;
    bool is_bare = other_flat == scene->sky_flat;
    take_flat(scene, s, plane, control, plane);
    take_flat(scene, s, !plane, control, is_bare ? plane : !plane);
    take_light(scene, s, control);
    if (is_bare && plane == NDL_UNDERFOOT)
        s->sector.floor = model->floor;
    else if (is_bare)
        s->sector.ceiling = model->ceiling;
}

// Boom: R_FakeFlat
static void show_false_heights(const ndl_draw_list *frame, shown *s, uint32_t control,
                               bool is_behind)
{
    const ndl_scene *scene = frame->scene;
    const ndl_scene_sector *model = &scene->sectors[control], real = s->sector;
    s->sector.floor = model->floor;
    s->sector.ceiling = model->ceiling;
    if (is_under_water(frame)) {
        s->sector.floor = real.floor;
        s->sector.ceiling = ndl_sub(model->floor, 1);
    }
    if (is_under_water(frame) && !is_behind) {
        show_beyond(scene, s, control, NDL_UNDERFOOT);
    } else if (is_over_ceiling(frame) && real.ceiling > model->ceiling) {
        s->sector.floor = ndl_add(model->ceiling, 1);
        s->sector.ceiling = real.ceiling;
        show_beyond(scene, s, control, NDL_OVERHEAD);
    }
    // Otherwise what lies behind a wall would show through the false planes.
    s->planes[NDL_UNDERFOOT].is_always_bounded = true;
    s->planes[NDL_OVERHEAD].is_always_bounded = s->sector.ceiling_flat != scene->sky_flat;
    s->planes[NDL_UNDERFOOT].has_two_faces = model->ceiling_flat == scene->sky_flat;
    s->planes[NDL_OVERHEAD].has_two_faces = model->floor_flat == scene->sky_flat;
}

static shown show_sector(const ndl_draw_list *frame, uint32_t number, bool is_behind)
{
    const ndl_scene *scene = frame->scene;
    const ndl_sector_effects *effects = &scene->effects[number];
    shown s = {.sector = scene->sectors[number]};
    take_light(scene, &s, number);
    for (int side = NDL_OVERHEAD; side <= NDL_UNDERFOOT; side++)
        take_flat(scene, &s, side, number, side);
    if (effects->heights_sector != NDL_NONE)
        show_false_heights(frame, &s, effects->heights_sector, is_behind);
    for (int side = NDL_OVERHEAD; side <= NDL_UNDERFOOT; side++) {
        uint32_t flat = side == NDL_OVERHEAD ? s.sector.ceiling_flat : s.sector.floor_flat;
        s.planes[side].sky_side = flat == scene->sky_flat ? effects->sky_side : NDL_NONE;
        s.planes[side].sky_is_mirrored = effects->sky_is_mirrored;
    }
    return s;
}

static ndl_shown_sectors show_all(ndl_visibility *v, bool is_behind)
{
    size_t count = v->frame.scene->map->sector_count;
    ndl_scene_sector *sectors = v->shown_sectors + is_behind * count;
    ndl_plane_surface *surfaces = v->shown_surfaces + 2 * (is_behind * count);
    for (size_t i = 0; i < count; i++) {
        shown s = show_sector(&v->frame, (uint32_t)i, is_behind);
        sectors[i] = s.sector;
        surfaces[2 * i + NDL_OVERHEAD] = s.planes[NDL_OVERHEAD];
        surfaces[2 * i + NDL_UNDERFOOT] = s.planes[NDL_UNDERFOOT];
    }
    return (ndl_shown_sectors){sectors, surfaces};
}

bool ndl_show_sectors(ndl_visibility *v)
{
    ndl_draw_list *frame = &v->frame;
    const ndl_scene *scene = frame->scene;
    frame->fronts = frame->backs = (ndl_shown_sectors){scene->sectors, NULL};
    frame->eye_heights = NDL_NONE;
    if (!v->request.shows_effects || !scene->effects)
        return true;
    size_t count = scene->map->sector_count;
    if (!v->shown_sectors)
        v->shown_sectors = calloc(2 * count + 1, sizeof *v->shown_sectors);
    if (!v->shown_surfaces)
        v->shown_surfaces = calloc(4 * count + 1, sizeof *v->shown_surfaces);
    if (!v->shown_sectors || !v->shown_surfaces)
        return false;
    uint32_t here = ndl_tree_sector_at(scene->tree, frame->eye.view.x, frame->eye.view.y);
    frame->eye_heights = scene->effects[here].heights_sector;
    frame->fronts = show_all(v, false);
    frame->backs = is_under_water(frame) ? show_all(v, true) : frame->fronts;
    return true;
}

// Vanilla: R_AddSprites
int32_t ndl_thing_light(const ndl_draw_list *frame, uint32_t sector)
{
    if (!frame->fronts.surfaces || !frame->scene->planes_light_things)
        return frame->scene->sectors[sector].light;
    const ndl_plane_surface *planes = &frame->fronts.surfaces[2 * sector];
    return (int32_t)(((int64_t)planes[NDL_OVERHEAD].light + planes[NDL_UNDERFOOT].light) / 2);
}

// The row in which a height meets a sprite, or -1 if that is off the screen.
static int32_t row_on(const ndl_draw_list *frame, const ndl_sprite *sprite, ndl_fixed height)
{
    int64_t row =
        ((int64_t)frame->projection->twice_horizon * (NDL_UNIT / 2) -
         ((int64_t)ndl_sub(height, frame->eye.view.z) * sprite->scale >> NDL_FRACTION_BITS)) >>
        NDL_FRACTION_BITS;
    return row >= 0 && row < frame->projection->height ? (int32_t)row : -1;
}

static void keep_side(ndl_sprite *sprite, int32_t row, bool upper)
{
    if (row >= 0)
        sprite->rows = ndl_overlap(sprite->rows,
                                   upper ? (ndl_range){0, row} : (ndl_range){row + 1, INT32_MAX});
}

// Boom: R_ProjectSprite, R_DrawSprite
bool ndl_cut_at_surfaces(const ndl_draw_list *frame, uint32_t heights_sector, ndl_sprite *sprite)
{
    const ndl_scene_sector *model = &frame->scene->sectors[heights_sector];
    bool is_under = is_under_water(frame), is_over = is_over_ceiling(frame);
    ndl_fixed z = frame->eye.view.z, top = ndl_add(sprite->top, z);
    if (is_under ? sprite->z >= model->floor : top < model->floor)
        return false;
    if (is_over ? top < model->ceiling && z >= model->ceiling : sprite->z >= model->ceiling)
        return false;
    // An eye outside deep water but below its surface sees the whole of a thing that stands in it.
    if (sprite->z < model->floor && (model->floor <= z || frame->eye_heights != NDL_NONE))
        keep_side(sprite, row_on(frame, sprite, model->floor), model->floor <= z || !is_under);
    if (top > model->ceiling)
        keep_side(sprite, row_on(frame, sprite, model->ceiling), is_over);
    return true;
}

// Boom: R_SetupFrame
uint32_t ndl_eye_colormap(const ndl_draw_list *frame)
{
    if (frame->eye_heights == NDL_NONE)
        return 0;
    const ndl_scene_sector *model = &frame->scene->sectors[frame->eye_heights];
    const ndl_sector_effects *effects = &frame->scene->effects[frame->eye_heights];
    return frame->eye.view.z < model->floor     ? effects->colormap_below
           : frame->eye.view.z > model->ceiling ? effects->colormap_above
                                                : effects->colormap_within;
}
