// Projecting things and weapons into vissprites.
#include "assets/assets.h"
#include "map/tree.h"
#include "render/visibility/fine.h"
#include "render/visibility/visibility.h"

enum {
    STAND_IN_WIDTH = 32,
    WADING_DEPTH = 10,
    LEAST_DEPTH = 4,      // Units. Anything nearer is not drawn.
    WEAPON_HORIZON = 100, // The row of the original's screen that is level with the eye.
};

static bool choose_picture(const ndl_draw_list *frame, ndl_look look, uint32_t rotation,
                           ndl_sprite *sprite, bool *mirrored)
{
    sprite->look = look;
    *mirrored = false;
    if (look.sprite == NDL_STAND_IN_SPRITE) {
        sprite->picture = (ndl_picture){.width = STAND_IN_WIDTH, .left = STAND_IN_WIDTH / 2};
        return true;
    }
    if (!frame->assets)
        return false;
    const ndl_sprite_frame *views = ndl_assets_sprite_frame(frame->assets, look.sprite, look.frame);
    if (!views || !ndl_assets_picture(frame->assets, views->lumps[rotation], &sprite->picture))
        return false;
    *mirrored = views->mirrored[rotation];
    return true;
}

static ndl_texels widen(ndl_fixed value)
{
    return (ndl_texels)value * NDL_UNIT;
}

static void mirror(ndl_sprite *sprite, ndl_texels least)
{
    sprite->first_u = widen(ndl_from_units(sprite->picture.width)) - least - sprite->first_u;
    sprite->u_step = -sprite->u_step;
}

// These two place a sprite whose origin is `right` units from the middle. The original also keeps
// one that starts just past the right edge, or that is too thin to have a column.
static bool place_exactly(const ndl_projection *projection, ndl_sprite *sprite, ndl_fixed right,
                          ndl_fixed step, bool mirrored)
{
    ndl_fixed left = ndl_sub(right, ndl_from_units(sprite->picture.left));
    right = ndl_add(left, ndl_from_units(sprite->picture.width));
    int32_t start = ndl_to_units(ndl_add(projection->focus, ndl_mul(left, sprite->scale)));
    int32_t end = ndl_to_units(ndl_add(projection->focus, ndl_mul(right, sprite->scale)));
    sprite->columns = ndl_overlap((ndl_range){start, end}, (ndl_range){0, projection->width});
    sprite->u_step = sprite->v_step = widen(step);
    sprite->first_u = sprite->u_step * (sprite->columns.start - start);
    if (mirrored)
        mirror(sprite, widen(1));
    return start <= projection->width && end > 0;
}

static bool place_finely(const ndl_projection *projection, ndl_sprite *sprite, double right,
                         double depth, bool mirrored)
{
    const double texel = (double)(INT64_C(1) << NDL_TEXEL_BITS);
    double left = right - sprite->picture.left, zoom = projection->focus_x / depth;
    sprite->columns =
        (ndl_range){ndl_fine_column(projection, left * zoom),
                    ndl_fine_column(projection, (left + sprite->picture.width) * zoom)};
    if (sprite->columns.start >= sprite->columns.end)
        return false;
    sprite->scale = ndl_fine_scale(projection, 1 / depth);
    sprite->first_u =
        (ndl_texels)((ndl_fine_slope(projection, sprite->columns.start) * depth - left) * texel);
    sprite->u_step = (ndl_texels)(texel / zoom);
    sprite->v_step = (ndl_texels)(texel * depth / projection->focus_y);
    if (mirrored)
        mirror(sprite, 1);
    return true;
}

static bool choose_rotation(const ndl_draw_list *frame, const ndl_scene_thing *thing,
                            ndl_sprite *sprite, bool *mirrored)
{
    ndl_angle to_thing = ndl_exact_bearing(&frame->eye.view, thing->x, thing->y);
    ndl_angle round_it = to_thing + NDL_ANGLE_180 - thing->angle + NDL_ANGLE_45 / 2;
    return choose_picture(frame, thing->look, round_it / NDL_ANGLE_45, sprite, mirrored);
}

// Vanilla: R_ProjectSprite
static bool project_exactly(const ndl_draw_list *frame, const ndl_scene_thing *thing,
                            ndl_sprite *sprite)
{
    const ndl_view *view = &frame->eye.view;
    ndl_fixed east = ndl_sub(thing->x, view->x), north = ndl_sub(thing->y, view->y);
    ndl_fixed sine = ndl_sine(view->angle), cosine = ndl_cosine(view->angle);
    ndl_fixed depth = ndl_add(ndl_mul(east, cosine), ndl_mul(north, sine));
    ndl_fixed right = ndl_sub(ndl_mul(east, sine), ndl_mul(north, cosine));
    ndl_fixed widest = (ndl_fixed)((uint32_t)depth * 4); // Wraps for things 8,192 units away.
    bool mirrored;
    if (depth < LEAST_DEPTH * NDL_UNIT || ndl_abs(right) > widest ||
        !choose_rotation(frame, thing, sprite, &mirrored))
        return false;
    sprite->scale = ndl_div(frame->projection->focus, depth);
    sprite->nearness = ndl_exact_nearness(sprite->scale);
    return place_exactly(frame->projection, sprite, right, ndl_div(NDL_UNIT, sprite->scale),
                         mirrored);
}

static bool project_finely(const ndl_draw_list *frame, const ndl_scene_thing *thing,
                           ndl_sprite *sprite)
{
    ndl_sighted at = ndl_fine_sight(&frame->eye, thing->x, thing->y);
    bool mirrored;
    if (at.ahead < LEAST_DEPTH || !choose_rotation(frame, thing, sprite, &mirrored))
        return false;
    sprite->nearness = ndl_fine_nearness(1 / at.ahead);
    return place_finely(frame->projection, sprite, at.right, at.ahead, mirrored);
}

// Heretic: footclip
static void sink(const ndl_projection *projection, ndl_sprite *sprite)
{
    int64_t bottom = ndl_sub(sprite->top, ndl_from_units(sprite->picture.height));
    int64_t last = ((int64_t)projection->twice_horizon * (NDL_UNIT / 2) -
                    (bottom * sprite->scale >> NDL_FRACTION_BITS)) >>
                   NDL_FRACTION_BITS;
    sprite->top = ndl_sub(sprite->top, WADING_DEPTH * NDL_UNIT);
    sprite->rows.end = (int32_t)NDL_MAX(0, NDL_MIN(last + 1, sprite->rows.end));
}

// Heretic's blending kept the fuzz's margin, except where it also changes a player's colours.
// Heretic: R_DrawTLColumn
static ndl_range rows_open_to(const ndl_draw_list *frame, ndl_look look)
{
    int32_t margin = look.translucent && frame->scene->has_ghosts && frame->projection->exact &&
                     look.style == NDL_STYLE_NORMAL;
    return (ndl_range){margin, frame->projection->height - margin};
}

// Vanilla: R_AddSprites
void ndl_add_things(ndl_visibility *v, uint32_t sector)
{
    ndl_draw_list *frame = &v->frame;
    const ndl_scene_thing *things = frame->scene->things;
    uint32_t *count = &frame->counts.of[NDL_VISSPRITES];
    uint32_t heights =
        frame->fronts.surfaces ? frame->scene->effects[sector].heights_sector : NDL_NONE;
    for (uint32_t i = frame->scene->sectors[sector].first_thing;
         i != NDL_NONE && *count < v->request.max_vissprites; i = things[i].next) {
        if (!NDL_RESERVE(frame->sprites, frame->sprite_capacity, (size_t)*count + 1)) {
            v->status = NDL_ERROR_MEMORY;
            return;
        }
        ndl_sprite *sprite = &frame->sprites[*count];
        v->work++;
        if (!(frame->projection->exact ? project_exactly : project_finely)(frame, &things[i],
                                                                           sprite))
            continue;
        sprite->sector = sector;
        sprite->light = ndl_thing_light(frame, sector);
        sprite->rows = rows_open_to(frame, things[i].look);
        sprite->order = *count;
        sprite->x = things[i].x;
        sprite->y = things[i].y;
        sprite->z = things[i].z;
        sprite->top =
            ndl_sub(ndl_add(sprite->z, ndl_from_units(sprite->picture.top)), frame->eye.view.z);
        if (things[i].is_wading)
            sink(frame->projection, sprite);
        *count += heights == NDL_NONE || ndl_cut_at_surfaces(frame, heights, sprite);
    }
}

// A weapon is a sprite at the depth where a unit is one pixel of the original's screen.
// Vanilla: R_DrawPSprite
bool ndl_project_weapon(const ndl_draw_list *frame, const ndl_weapon_sprite *weapon,
                        ndl_sprite *sprite)
{
    const ndl_projection *projection = frame->projection;
    const ndl_tree *tree = frame->scene->tree;
    *sprite =
        (ndl_sprite){.rows = rows_open_to(frame, weapon->look), .nearness = NDL_NEARNESSES - 1};
    bool mirrored;
    if (!choose_picture(frame, weapon->look, 0, sprite, &mirrored))
        return false;
    sprite->light =
        ndl_thing_light(frame, ndl_tree_sector_at(tree, frame->eye.view.x, frame->eye.view.y));
    sprite->top = ndl_sub(ndl_from_units(WEAPON_HORIZON + sprite->picture.top), weapon->y);
    ndl_fixed right = ndl_sub(weapon->x, NDL_CLASSIC_FOCUS * NDL_UNIT);
    if (projection->exact) {
        sprite->top = ndl_add(sprite->top, NDL_UNIT / 2);
        sprite->scale = NDL_UNIT * projection->width / NDL_CLASSIC_WIDTH;
        return place_exactly(projection, sprite, right, projection->sky_step, mirrored);
    }
    // In a picture that is taller than 4:3, it stays at the bottom.
    double below =
        projection->height / 2.0 * NDL_CLASSIC_FOCUS / projection->focus_y - WEAPON_HORIZON;
    sprite->top = ndl_sub(sprite->top, (ndl_fixed)(fmin(fmax(below, 0), INT16_MAX) * NDL_UNIT));
    return place_finely(projection, sprite, ndl_to_real(right), NDL_CLASSIC_FOCUS, mirrored);
}
