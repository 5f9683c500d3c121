// Gathering each visplane's columns, and drawing those that are sky.
#include "render/draw/texturing.h"

enum { SKY_HORIZON = 100 }; // A sky's row that is level with the eye.

// Walls of one visplane may share columns, but only one of them has rows in each.
static void merge_chunk(ndl_rows *restrict to, const ndl_rows *restrict from)
{
    int16_t own[2 * NDL_RUN_CHUNK], more[2 * NDL_RUN_CHUNK];
    memcpy(own, to, sizeof own);
    memcpy(more, from, sizeof more);
    for (size_t i = 0; i < NDL_COUNT(own); i++)
        own[i] = NDL_MAX(own[i], more[i]);
    memcpy(to, own, sizeof own);
}

// Puts the visplane's runs in `p->rows`, for the strip's columns and perhaps a few on either side.
// Returns the bounds of what it touched.
static ndl_range gather_runs(const ndl_painter *p, const ndl_visplane *plane)
{
    const ndl_wall *walls = p->frame->walls;
    ndl_range touched = NDL_NO_COLUMNS;
    for (int side = NDL_OVERHEAD; side <= NDL_UNDERFOOT; side++) {
        for (uint32_t i = plane->first_wall[side]; i != NDL_NONE; i = walls[i].next[side]) {
            ndl_range columns = ndl_overlap(walls[i].columns, p->strip);
            if (columns.start >= columns.end)
                continue;
            const ndl_rows *runs = ndl_wall_runs(p->frame, &walls[i], (ndl_run_kind)side);
            int32_t left = walls[i].columns.start;
            columns.start -= (columns.start - left) & (NDL_RUN_CHUNK - 1);
            for (int32_t x = columns.start; x < columns.end; x += NDL_RUN_CHUNK)
                merge_chunk(p->rows + x, runs + (x - left));
            touched = ndl_hull(touched, columns);
        }
    }
    return touched;
}

static void claim_rows(ndl_painter *p)
{
    p->kernels->claim_runs(&p->buffer, p->dirty.start - p->strip.start, p->rows + p->dirty.start,
                           p->dirty.end - p->dirty.start);
}

// Which texture a sky has, and how it lies.
typedef struct sky {
    uint32_t texture;
    ndl_fixed horizon; // Its row that is level with the eye.
    ndl_angle turn, flip;
} sky;

// A transferred sky takes its sidedef's x offset as an angle, so it turns very slowly.
// MBF: R_DoDrawPlane
static sky sky_of(const ndl_draw_list *frame, const ndl_visplane *plane)
{
    const ndl_plane_surface *own =
        plane->key.surface ? &frame->fronts.surfaces[plane->key.surface - 1] : NULL;
    if (!own || own->sky_side == NDL_NONE)
        return (sky){.texture = frame->scene->sky_texture, .horizon = SKY_HORIZON * NDL_UNIT};
    const ndl_scene_side *side = &frame->scene->sides[own->sky_side];
    return (sky){side->upper, ndl_add(side->y_offset, (SKY_HORIZON - NDL_CLASSIC_ROWS) * NDL_UNIT),
                 (ndl_angle)side->x_offset, own->sky_is_mirrored ? UINT32_MAX : 0};
}

// The commonest colour of its top row.
static uint8_t zenith_of(const ndl_solid_texture *texture)
{
    uint16_t counts[NDL_PALETTE_COLOURS] = {0};
    uint8_t best = 0;
    for (uint32_t x = 0; x <= texture->column_mask; x++) {
        uint8_t texel = *ndl_solid_texels(texture, (int32_t)x);
        best = ++counts[texel] > counts[best] ? texel : best;
    }
    return best;
}

// Vanilla: R_DrawPlanes
static void draw_sky_batch(ndl_painter *p, const void *plane)
{
    const ndl_draw_list *frame = p->frame;
    const ndl_projection *projection = frame->projection;
    if (frame->scene->has_tall_sky || frame->scene->sky_patch) {
        ndl_paint_tall_sky(p);
        claim_rows(p);
        return;
    }
    sky s = sky_of(frame, plane);
    const ndl_wall_image *image = ndl_painter_texture(p, s.texture);
    if (!image)
        return;
    ndl_solid_texture texture = ndl_solid_texture_of(p, image);
    if (!texture.colormap)
        return;
    ndl_texels step = (ndl_texels)projection->sky_step * NDL_UNIT;
    ndl_texels origin =
        ndl_texel_at(projection->twice_horizon, projection->exact, s.horizon, step, 0);
    size_t shade = frame->scene->fixed_colormap_on_sky ? p->options->fixed_colormap : 0;
    ndl_column column = ndl_solid_column(&texture);
    column.colours =
        texture.colormap + NDL_MIN(shade, NDL_COLORMAP_ROWS - 1) * texture.palette_size;
    column.step = ndl_wrap_texels(step, texture.period);
    uint8_t zenith = projection->shear > 0 ? column.colours[zenith_of(&texture)] : 0;
    for (int32_t x = p->dirty.start; x < p->dirty.end; x++) {
        ndl_rows rows = p->rows[x];
        // Skies were not made to be seen higher than by an eye that looks straight ahead.
        int32_t plain = NDL_MIN(projection->shear, rows.end) - rows.start;
        if (plain > 0) {
            memset(ndl_buffered(&p->buffer, x - p->strip.start, rows.start), zenith, (size_t)plain);
            rows.start = (int16_t)(rows.start + plain);
        }
        if (rows.start >= rows.end)
            continue;
        ndl_angle ray = (frame->eye.view.angle + s.turn + p->sky_angles[x]) ^ s.flip;
        ndl_column *listed = ndl_list_column(p);
        *listed = column;
        listed->out = ndl_buffered(&p->buffer, x - p->strip.start, rows.start);
        listed->count = (uint16_t)(rows.end - rows.start);
        listed->texels = ndl_solid_texels(&texture, (int32_t)(ray >> NDL_SKY_SHIFT));
        listed->first = ndl_wrap_texels(origin + rows.start * step, texture.period);
    }
    claim_rows(p);
}

static void draw_plain_batch(ndl_painter *p, const void *context)
{
    const ndl_visplane *plane = context;
    uint8_t colour = p->plane_colours[(plane - p->frame->planes) % NDL_PALETTE_COLOURS];
    claim_rows(p);
    for (int32_t x = p->dirty.start; x < p->dirty.end; x++) {
        ndl_rows rows = p->rows[x];
        if (rows.start >= 0)
            memset(ndl_buffered(&p->buffer, x - p->strip.start, rows.start), colour,
                   (size_t)(rows.end - rows.start));
    }
}

static void draw_plane(ndl_painter *p, uint32_t number)
{
    const ndl_visplane *plane = &p->frame->planes[number];
    ndl_range touched = gather_runs(p, plane), columns = ndl_overlap(touched, p->strip);
    if (touched.start >= touched.end)
        return;
    if (p->options->colour_visplanes)
        ndl_paint_in_batches(p, columns, draw_plain_batch, plane);
    else if (plane->key.flat == p->frame->scene->sky_flat)
        ndl_paint_in_batches(p, columns, draw_sky_batch, plane);
    else
        ndl_draw_flat(p, plane, columns);
    memset(p->rows + touched.start, -1,
           (size_t)(touched.end - touched.start + NDL_RUN_CHUNK) * sizeof *p->rows);
}

// In the order in which the original opens them, which shows where odd heights make two overlap.
void ndl_draw_planes(ndl_painter *p)
{
    const ndl_draw_list *frame = p->frame;
    uint32_t whole = 0, split = frame->first_split, count = frame->counts.of[NDL_VISPLANES];
    while (whole < frame->first_split || split < count) {
        bool whole_first = split == count ||
                           (whole < frame->first_split &&
                            frame->planes[whole].walls_before <= frame->planes[split].walls_before);
        draw_plane(p, whole_first ? whole++ : split++);
    }
}
