// Drawing upper, middle and lower textures.
#include "render/draw/draw.h"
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
    uint32_t line_flags;
    int32_t band;               // Of light.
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

static sampler start_sampling(const ndl_painter *p, const ndl_wall *wall, uint32_t lit_by)
{
    const ndl_draw_list *frame = p->frame;
    const ndl_scene *scene = frame->scene;
    const ndl_face *face = wall->face;
    const ndl_seg *seg = &scene->tree->segs[face->seg];
    const ndl_line *line = &scene->map->lines[seg->line];
    sampler s = {.wall = wall, .side = &scene->sides[face->side], .line_flags = line->flags};
    int32_t contrast;
    if (frame->projection->exact) {
        ndl_vertex from = scene->tree->vertices[face->vertex[0]];
        ndl_vertex to = scene->tree->vertices[face->vertex[1]];
        contrast = contrast_of(from.y == to.y, from.x == to.x);
        ndl_exact_line exact =
            ndl_exact_line_of(frame, face, ndl_exact_bearing(&frame->eye.view, from.x, from.y));
        ndl_fixed along = ndl_mul(exact.reach, ndl_sine(ndl_acute(exact.turn)));
        ndl_fixed start = ndl_add(s.side->x_offset, seg->offset);
        s.distance = exact.distance;
        s.offset = exact.turn < NDL_ANGLE_180 ? ndl_sub(start, along) : ndl_add(start, along);
    } else {
        ndl_place way = frame->fine_segs[face->seg].way;
        contrast = contrast_of(way.y == 0, way.x == 0);
        start_finely(frame, &s);
    }
    s.band = ndl_light_band(p, ndl_add(frame->fronts.sectors[lit_by].light, contrast));
    return s;
}

// These two fill in all of `stretch` but its top, and return the texture's column.

static inline int32_t sample_exactly(const ndl_painter *p, const sampler *s, ndl_stretch *stretch)
{
    const ndl_draw_list *frame = p->frame;
    const ndl_wall *wall = s->wall;
    stretch->scale = wall->first_scale + (stretch->x - wall->columns.start) * wall->scale_step;
    stretch->step = (ndl_texels)(UINT32_MAX / (uint32_t)stretch->scale) * NDL_UNIT;
    stretch->colours = ndl_wall_colours(p, s->band, ndl_exact_nearness(stretch->scale));
    ndl_angle ray =
        frame->eye.view.angle + frame->projection->column_angles[stretch->x] - wall->face->angle;
    // For a wall seen almost edge on, the original reads past the end of its table.
    ndl_fixed tangent = ndl_tangent_table[(ray >> NDL_FINE_SHIFT) % (NDL_FINE_ANGLES / 2)];
    return ndl_to_units(ndl_sub(s->offset, ndl_mul(tangent, s->distance)));
}

static inline int32_t sample_finely(const ndl_painter *p, const sampler *s, ndl_stretch *stretch)
{
    const double remotest = 1 << 20, longest_step = (double)(INT64_C(1) << (NDL_TEXEL_BITS + 14));
    double x = stretch->x;
    double inverse = ndl_confine(s->inverse.first + x * s->inverse.step, 1 / remotest, remotest);
    double depth = 1 / inverse, along = (s->along.first + x * s->along.step) * depth;
    stretch->scale = ndl_fine_scale(p->frame->projection, inverse);
    stretch->step = (ndl_texels)NDL_MIN(depth * s->step_per_depth, longest_step);
    stretch->colours = ndl_wall_colours(p, s->band, ndl_fine_nearness(inverse));
    return (int32_t)(ndl_confine(along, 0, remotest) + s->x_offset);
}

static inline int32_t sample(const ndl_painter *p, const sampler *s, ndl_stretch *stretch)
{
    return p->frame->projection->exact ? sample_exactly(p, s, stretch)
                                       : sample_finely(p, s, stretch);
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
    bool upper_unpegged = s->line_flags & NDL_LINE_UPPER_UNPEGGED;
    bool lower_unpegged = s->line_flags & NDL_LINE_LOWER_UNPEGGED;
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

// The rows of one column that a wall's textures cover.
typedef struct tier_rows {
    ndl_range upper, lower;
    bool has_upper, has_lower;
} tier_rows;

static inline tier_rows rows_at(const ndl_draw_list *frame, const ndl_wall *wall, int32_t x)
{
    const ndl_wall_column *at = ndl_wall_column_at(frame, wall, x);
    tier_rows rows = {.upper = {at->top, wall->parts & NDL_PART_SOLID ? at->end : at->window_top},
                      .lower = {at->window_end, at->end}};
    bool open = at->open_top < at->open_end;
    rows.has_upper = open & (rows.upper.start < rows.upper.end) &
                     !!(wall->parts & (NDL_PART_SOLID | NDL_PART_UPPER));
    rows.has_lower = open & (rows.lower.start < rows.lower.end) & !!(wall->parts & NDL_PART_LOWER);
    return rows;
}

static void draw_wall(ndl_painter *p, const ndl_wall *wall)
{
    if (!(wall->parts & (NDL_PART_SOLID | NDL_PART_UPPER | NDL_PART_LOWER)))
        return;
    // In a busy view most walls are wholly hidden, and are not worth setting up.
    ndl_range columns = ndl_overlap(wall->columns, p->strip);
    for (; columns.start < columns.end; columns.start++) {
        tier_rows rows = rows_at(p->frame, wall, columns.start);
        if (rows.has_upper | rows.has_lower)
            break;
    }
    if (columns.start >= columns.end)
        return;
    sampler s = start_sampling(p, wall, wall->sector);
    tier upper = {0}, lower = {0};
    place_tiers(p, &s, &upper, &lower);
    for (int32_t x = columns.start; x < columns.end; x++) {
        tier_rows rows = rows_at(p->frame, wall, x);
        if (!(rows.has_upper | rows.has_lower))
            continue;
        ndl_stretch stretch = {.x = x, .top = upper.top};
        int32_t column = sample(p, &s, &stretch);
        if (rows.has_upper && upper.image)
            ndl_paint_solid(p, &stretch, rows.upper, upper.image, column, 0);
        stretch.top = lower.top;
        if (rows.has_lower && lower.image)
            ndl_paint_solid(p, &stretch, rows.lower, lower.image, column, 1);
    }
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
    ndl_paint_in_batches(p, draw_batch, NULL);
}

// Unlike the rest of a wall, this goes by its sidedef's sector and not by its subsector's.
void ndl_draw_masked(ndl_painter *p, const ndl_wall *wall, ndl_range columns)
{
    const ndl_draw_list *frame = p->frame;
    columns = ndl_overlap(ndl_overlap(columns, wall->columns), p->strip);
    if (columns.start >= columns.end || wall->parts & (NDL_PART_SHUT_ABOVE | NDL_PART_SHUT_BELOW))
        return;
    uint32_t sector = frame->scene->map->sides[wall->face->side].sector;
    const ndl_scene_sector *front = &frame->scene->sectors[sector];
    const ndl_scene_sector *back = &frame->scene->sectors[wall->face->back];
    sampler s = start_sampling(p, wall, sector);
    bool stands = s.line_flags & NDL_LINE_LOWER_UNPEGGED;
    ndl_fixed height =
        stands ? NDL_MAX(front->floor, back->floor) : NDL_MIN(front->ceiling, back->ceiling);
    tier middle = place_tier(p, &s, s.side->middle, height, stands);
    const uint32_t *tranmaps = frame->scene->tranmaps;
    ndl_blend_with(p, tranmaps ? tranmaps[frame->scene->tree->segs[wall->face->seg].line] : 0);

    for (int32_t x = columns.start; middle.image && x < columns.end; x++) {
        const ndl_wall_column *at = ndl_wall_column_at(frame, wall, x);
        bool *done = &p->masked_done[at - frame->columns];
        if (*done || at->window_top >= at->window_end)
            continue;
        *done = true;
        ndl_stretch stretch = {.x = x, .top = middle.top};
        const uint32_t *first =
            &middle.image->first_post[sample(p, &s, &stretch) & middle.image->column_mask];
        for (uint32_t i = first[0]; i < first[1]; i++)
            ndl_paint_post(p, &stretch, (ndl_range){at->window_top, at->window_end},
                           middle.image->posts[i], i - first[0]);
    }
}
