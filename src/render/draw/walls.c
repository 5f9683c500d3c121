// Drawing upper, middle and lower textures.
#include "render/draw/texturing.h"
#include "render/visibility/exact.h"
#include "render/visibility/fine.h"

enum { CONTRAST = 16 }; // Walls that run east are darker by this, and those that run north lighter.

// Something that changes evenly from column to column.
typedef struct linear {
    double first, step; // `first` is at the picture's left edge.
} linear;

// What a wall range needs in order to find each of its columns.
typedef struct sampler {
    const ndl_wall *wall;
    const ndl_scene_side *side;
    ndl_shading shading;
    ndl_fixed distance, offset; // Exact: to the line, and the texture's x where it is nearest.
    // Fine: one over the depth, and the distance along the linedef over the depth.
    linear inverse, along;
    double x_offset, step_per_depth;
} sampler;

static void start_finely(const ndl_draw_list *frame, sampler *s)
{
    const ndl_projection *projection = frame->projection;
    ndl_fine_line line = ndl_fine_line_of(frame, s->wall->face);
    linear slope = {ndl_fine_slope(projection, 0), 1 / projection->focus_x};
    double to_start = line.start.ahead * line.along.ahead + line.start.right * line.along.right;
    s->inverse = (linear){(line.along.right - line.along.ahead * slope.first) / line.distance,
                          -line.along.ahead * slope.step / line.distance};
    s->along =
        (linear){line.along.ahead + line.along.right * slope.first - to_start * s->inverse.first,
                 line.along.right * slope.step - to_start * s->inverse.step};
    // A whole number of widths keeps it above 0, where converting rounds down.
    s->x_offset = ndl_to_real(s->side->x_offset) + (1 << 16);
    s->step_per_depth = (double)(INT64_C(1) << NDL_TEXEL_BITS) / projection->focus_y;
}

static int32_t contrast_of(bool runs_east, bool runs_north)
{
    return runs_east ? -CONTRAST : runs_north ? CONTRAST : 0;
}

// Sets only the members that the precision needs.
static void start_sampling(const ndl_painter *p, const ndl_wall *wall, uint32_t lit_by, sampler *s)
{
    const ndl_draw_list *frame = p->frame;
    const ndl_scene *scene = frame->scene;
    const ndl_face *face = wall->face;
    s->wall = wall;
    s->side = &scene->sides[face->side];
    int32_t contrast;
    if (frame->projection->exact) {
        ndl_vertex from = scene->tree->vertices[face->vertex[0]];
        ndl_vertex to = scene->tree->vertices[face->vertex[1]];
        contrast = contrast_of(from.y == to.y, from.x == to.x);
        ndl_exact_line exact =
            ndl_exact_line_of(frame, face, ndl_exact_bearing(&frame->eye.view, from.x, from.y));
        ndl_fixed along = ndl_mul(exact.reach, ndl_sine(ndl_acute(exact.turn)));
        ndl_fixed start = ndl_add(s->side->x_offset, face->offset);
        s->distance = exact.distance;
        s->offset = exact.turn < NDL_ANGLE_180 ? ndl_sub(start, along) : ndl_add(start, along);
    } else {
        ndl_place way = frame->fine_segs[face->seg].way;
        contrast = contrast_of(way.y == 0, way.x == 0);
        s->distance = s->offset = 0;
        start_finely(frame, s);
    }
    s->shading = ndl_wall_shading(p, ndl_add(frame->fronts.sectors[lit_by].light, contrast));
}

// What one column of the screen shows of a wall.
typedef struct wall_sample {
    int32_t column; // Of the texture.
    ndl_fixed scale;
    ndl_texels step;
    uint32_t nearness;
} wall_sample;

static inline wall_sample sample_exactly(const ndl_draw_list *frame, const sampler *s, int32_t x)
{
    const ndl_wall *wall = s->wall;
    ndl_fixed scale = wall->first_scale + (x - wall->columns.start) * wall->scale_step;
    ndl_angle ray = frame->eye.view.angle + frame->projection->column_angles[x] - wall->face->angle;
    // For a wall seen almost edge on, the original reads past the end of its table.
    ndl_fixed tangent = ndl_tangent_table[(ray >> NDL_FINE_SHIFT) % (NDL_FINE_ANGLES / 2)];
    return (wall_sample){ndl_to_units(ndl_sub(s->offset, ndl_mul(tangent, s->distance))), scale,
                         (ndl_texels)(UINT32_MAX / (uint32_t)scale) * NDL_UNIT,
                         (uint32_t)scale >> NDL_NEARNESS_SHIFT};
}

static inline wall_sample sample_finely(const ndl_draw_list *frame, const sampler *s, int32_t x)
{
    const double remotest = 1 << 20, longest_step = (double)(INT64_C(1) << (NDL_TEXEL_BITS + 14));
    double inverse = ndl_confine(s->inverse.first + x * s->inverse.step, 1 / remotest, remotest);
    double depth = 1 / inverse, along = (s->along.first + x * s->along.step) * depth;
    return (wall_sample){(int32_t)(ndl_confine(along, 0, remotest) + s->x_offset),
                         ndl_fine_scale(frame->projection, inverse),
                         (ndl_texels)NDL_MIN(depth * s->step_per_depth, longest_step),
                         (uint32_t)ndl_fine_nearness(inverse)};
}

static inline wall_sample sample(const ndl_draw_list *frame, const sampler *s, int32_t x,
                                 bool exact)
{
    return exact ? sample_exactly(frame, s, x) : sample_finely(frame, s, x);
}

// One of a wall's textures.
typedef struct tier {
    const ndl_wall_image *image; // NULL if it has none.
    ndl_fixed top;               // Above the eye.
} tier;

// A texture either hangs from a height or stands on it.
static tier place_tier(ndl_painter *p, const sampler *s, uint32_t texture, ndl_fixed height,
                       bool stands)
{
    const ndl_wall_image *image = texture ? ndl_painter_texture(p, texture) : NULL;
    if (image && stands) {
        // A solid wall is placed by its own texture, whichever frame of an animation it shows.
        int32_t own = ndl_assets_texture_height(p->frame->assets, texture);
        height = ndl_add(height, ndl_from_units(own ? own : image->height));
    }
    return (tier){image, ndl_sub(ndl_add(height, s->side->y_offset), p->frame->eye.view.z)};
}

static void place_tiers(ndl_painter *p, const sampler *s, tier *upper, tier *lower)
{
    const ndl_scene *scene = p->frame->scene;
    const ndl_wall *wall = s->wall;
    const ndl_scene_sector *front = &p->frame->fronts.sectors[wall->sector];
    bool upper_unpegged = wall->face->line_flags & NDL_LINE_UPPER_UNPEGGED;
    bool lower_unpegged = wall->face->line_flags & NDL_LINE_LOWER_UNPEGGED;
    if (wall->parts & NDL_PART_SOLID) {
        *upper = place_tier(p, s, s->side->middle, lower_unpegged ? front->floor : front->ceiling,
                            lower_unpegged);
        return;
    }
    const ndl_scene_sector *back = &p->frame->backs.sectors[wall->face->back];
    ndl_fixed ceiling = ndl_wall_ceiling(scene, front, back);
    if (wall->parts & NDL_PART_UPPER)
        *upper = place_tier(p, s, s->side->upper, upper_unpegged ? ceiling : back->ceiling,
                            !upper_unpegged);
    if (wall->parts & NDL_PART_LOWER)
        *lower = place_tier(p, s, s->side->lower, lower_unpegged ? ceiling : back->floor, false);
}

// Returns the end of the list. Most textures repeat at a power of two, which takes only a mask.
static inline ndl_column *list_tier(const ndl_painter *p, const sampler *s, ndl_fixed top,
                                    const ndl_solid_texture *texture, const ndl_rows *runs,
                                    ndl_range columns, ndl_column *restrict next, bool exact,
                                    bool takes_mask)
{
    const ndl_draw_list *frame = p->frame;
    const ndl_column alike = ndl_solid_column(texture);
    ndl_texels mask = ((ndl_texels)texture->period << NDL_TEXEL_BITS) - 1;
    uint8_t *out = ndl_buffered(&p->buffer, columns.start - p->strip.start, 0);
    for (int32_t x = columns.start; x < columns.end; x++, out += p->buffer.pitch) {
        ndl_rows rows = *runs++;
        if (rows.start < 0)
            continue;
        wall_sample at = sample(frame, s, x, exact);
        ndl_texels first =
            ndl_texel_at(frame->projection->twice_horizon, exact, top, at.step, rows.start);
        memcpy(&next->count, &alike.count, sizeof alike - offsetof(ndl_column, count));
        next->out = out + rows.start;
        next->count = (uint16_t)(rows.end - rows.start);
        next->texels = ndl_solid_texels(texture, at.column);
        next->colours =
            texture->colormap + (size_t)ndl_shade(s->shading, at.nearness) * texture->palette_size;
        next->first = takes_mask ? first & mask : ndl_wrap_texels(first, texture->period);
        next->step = takes_mask ? at.step & mask : ndl_wrap_texels(at.step, texture->period);
        next++;
    }
    return next;
}

__attribute__((flatten)) static void draw_tier(ndl_painter *p, const sampler *s, const tier *t,
                                               ndl_run_kind kind, ndl_range columns)
{
    if (!t->image || columns.start >= columns.end)
        return;
    ndl_solid_texture texture = ndl_solid_texture_of(p, t->image);
    if (!texture.colormap)
        return;
    const ndl_rows *runs =
        ndl_wall_runs(p->frame, s->wall, kind) + (columns.start - s->wall->columns.start);
    p->kernels->claim_runs(&p->buffer, columns.start - p->strip.start, runs,
                           columns.end - columns.start);
    bool exact = p->frame->projection->exact;
    for (ndl_range some = {0, columns.start}; some.end < columns.end;
         runs += some.end - some.start) {
        if (p->column_count > NDL_LISTED / 2)
            ndl_fill_listed(p);
        some = (ndl_range){some.end,
                           NDL_MIN(columns.end, some.end + NDL_LISTED - (int32_t)p->column_count)};
        ndl_column *next = p->columns + p->column_count;
        if (texture.period & (texture.period - 1))
            next = list_tier(p, s, t->top, &texture, runs, some, next, exact, false);
        else if (exact)
            next = list_tier(p, s, t->top, &texture, runs, some, next, true, true);
        else
            next = list_tier(p, s, t->top, &texture, runs, some, next, false, true);
        p->column_count = (size_t)(next - p->columns);
    }
}

// The wall's columns in the strip, from the first in which a tier shows.
static ndl_range shown_columns(const ndl_painter *p, const ndl_wall *wall, uint32_t parts,
                               ndl_run_kind kind)
{
    if (!(wall->parts & parts))
        return (ndl_range){0};
    ndl_range columns = ndl_overlap(wall->columns, p->strip);
    const ndl_rows *runs = ndl_wall_runs(p->frame, wall, kind);
    while (columns.start < columns.end && runs[columns.start - wall->columns.start].start < 0)
        columns.start++;
    return columns;
}

// Vanilla: R_RenderSegLoop
static void draw_wall(ndl_painter *p, const ndl_wall *wall)
{
    // In a busy view most walls are wholly hidden, and are not worth setting up.
    ndl_range above = shown_columns(p, wall, NDL_PART_SOLID | NDL_PART_UPPER, NDL_RUN_UPPER);
    ndl_range below = shown_columns(p, wall, NDL_PART_LOWER, NDL_RUN_LOWER);
    if ((above.start >= above.end) & (below.start >= below.end))
        return;
    sampler s;
    start_sampling(p, wall, wall->sector, &s);
    tier upper = {0}, lower = {0};
    place_tiers(p, &s, &upper, &lower);
    draw_tier(p, &s, &upper, NDL_RUN_UPPER, above);
    draw_tier(p, &s, &lower, NDL_RUN_LOWER, below);
}

static void draw_batch(ndl_painter *p, const void *unused)
{
    (void)unused;
    const ndl_wall *walls = p->frame->walls;
    for (uint32_t i = 0, count = p->frame->counts.of[NDL_DRAWSEGS]; i < count; i++)
        if ((walls[i].columns.start < p->strip.end) & (walls[i].columns.end > p->strip.start))
            draw_wall(p, &walls[i]);
}

void ndl_draw_walls(ndl_painter *p)
{
    ndl_paint_in_batches(p, p->strip, draw_batch, NULL);
}

// Unlike the rest of a wall, this goes by its sidedef's sector and not by its subsector's.
// Vanilla: R_RenderMaskedSegRange
void ndl_draw_masked(ndl_painter *p, const ndl_wall *wall, ndl_range columns)
{
    const ndl_draw_list *frame = p->frame;
    columns = ndl_overlap(ndl_overlap(columns, wall->columns), p->strip);
    if (columns.start >= columns.end || wall->parts & (NDL_PART_SHUT_ABOVE | NDL_PART_SHUT_BELOW))
        return;
    bool *done = p->masked_done + wall->first_column;
    const ndl_rows *windows = ndl_wall_runs(frame, wall, NDL_RUN_WINDOW);
    while (columns.start < columns.end && done[columns.start - wall->columns.start])
        columns.start++;
    if (columns.start == columns.end)
        return;
    uint32_t sector = frame->scene->map->sides[wall->face->side].sector;
    const ndl_scene_sector *front = &frame->scene->sectors[sector];
    const ndl_scene_sector *back = &frame->scene->sectors[wall->face->back];
    sampler s;
    start_sampling(p, wall, sector, &s);
    bool stands = wall->face->line_flags & NDL_LINE_LOWER_UNPEGGED;
    ndl_fixed height =
        stands ? NDL_MAX(front->floor, back->floor) : NDL_MIN(front->ceiling, back->ceiling);
    tier middle = place_tier(p, &s, s.side->middle, height, stands);
    const uint32_t *tranmaps = frame->scene->tranmaps;
    ndl_blend_with(p, tranmaps ? tranmaps[frame->scene->tree->segs[wall->face->seg].line] : 0);

    const uint8_t *own_colormap = middle.image ? ndl_colormap_for(p, &middle.image->palette) : NULL;
    p->dirty = ndl_hull(p->dirty, columns);
    for (int32_t x = columns.start; own_colormap && x < columns.end; x++) {
        ndl_rows window = windows[x - wall->columns.start];
        bool was_done = done[x - wall->columns.start];
        done[x - wall->columns.start] = true;
        if (was_done || window.start >= window.end)
            continue;
        wall_sample at = sample(frame, &s, x, frame->projection->exact);
        int32_t column = at.column & middle.image->column_mask;
        const uint32_t *first = &middle.image->first_post[column];
        size_t shade = ndl_shade(s.shading, at.nearness);
        bool is_own = middle.image->facts[column].patch_count != 1;
        uint32_t size = is_own ? middle.image->palette.size : NDL_PALETTE_COLOURS;
        ndl_stretch stretch =
            ndl_stretch_of(frame->projection, middle.top, at.scale, at.step,
                           is_own ? own_colormap + shade * size : p->colormap[shade], size);
        ndl_paint_posts(p, &stretch, x, (ndl_range){window.start, window.end},
                        middle.image->posts + first[0], first[1] - first[0]);
    }
}
