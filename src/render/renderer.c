// The two stages, put together.
#include "render/renderer.h"
#include "render/counters.h"

#include <stdlib.h>

#include "base/error.h"
#include "render/visibility/fine.h"

enum { STRIP_ALIGNMENT = 128 }; // Two cache lines, which processors fetch together.

ndl_status ndl_renderer_create(const ndl_scene *scene, const ndl_assets *assets,
                               const ndl_render_options *options, ndl_renderer **out,
                               ndl_error *err)
{
    *out = NULL;
    ndl_render_options chosen = options ? *options : (ndl_render_options){0};
    ndl_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer)
        return ndl_out_of_memory(err);
    renderer->threads = chosen.threads;
    renderer->looks = ndl_target_looks(chosen.target);
    ndl_status status = ndl_projection_init(&renderer->projection, &chosen, err);
    if (!status)
        status = ndl_visibility_init(&renderer->visibility, &renderer->projection, scene, assets,
                                     chosen.target, err);
    if (status)
        ndl_renderer_free(renderer);
    else
        *out = renderer;
    return status;
}

void ndl_renderer_free(ndl_renderer *renderer)
{
    if (!renderer)
        return;
    for (uint32_t i = 0; renderer->painters && i < ndl_pool_size(renderer->pool); i++)
        free(renderer->painters[i].blockers);
    ndl_pool_free(renderer->pool);
    ndl_visibility_free(&renderer->visibility);
    free(renderer->masked_done);
    free(renderer);
}

ndl_status ndl_render_count(ndl_renderer *renderer, const ndl_view *view, ndl_counts *counts,
                            ndl_error *err)
{
    return ndl_render_count_capped(renderer, view, 0, counts, err);
}

ndl_status ndl_render_count_capped(ndl_renderer *renderer, const ndl_view *view,
                                   uint32_t max_drawsegs, ndl_counts *counts, ndl_error *err)
{
    ndl_visibility_request request = {.max_drawsegs = max_drawsegs};
    ndl_status status = ndl_renderer_run(renderer, view, request, err);
    *counts = renderer->visibility.frame.counts;
    return status;
}

ndl_status ndl_render_survey(ndl_renderer *renderer, const ndl_view *view,
                             const ndl_draw_list **frame, ndl_error *err)
{
    *frame = &renderer->visibility.frame;
    return ndl_renderer_run(renderer, view, (ndl_visibility_request){.goal = NDL_PREPARE_TO_DRAW},
                            err);
}

// Threads take strips in turn. Wide ones cost less for each pixel, so those come first, and narrow
// ones at the end let the threads finish together.
static void cut_strips(ndl_renderer *renderer, int32_t threads)
{
    int32_t width = renderer->projection.width;
    renderer->strip_count = 0;
    for (int32_t x = 0; x < width;) {
        int32_t share = (width - x) / (2 * threads - 1);
        x += (share / STRIP_ALIGNMENT + 1) * STRIP_ALIGNMENT;
        renderer->strip_starts[++renderer->strip_count] = NDL_MIN(x, width);
    }
}

static const ndl_angle *find_sky_angles(const ndl_projection *projection, ndl_arena *arena)
{
    if (projection->exact)
        return projection->column_angles;
    ndl_angle *angles = NDL_NEW(arena, ndl_angle, (size_t)projection->width);
    for (int32_t x = 0; angles && x < projection->width; x++)
        angles[x] =
            (ndl_angle)llrint(atan(ndl_fine_slope(projection, x)) * (NDL_ANGLE_180 / -M_PI));
    return angles;
}

static void equip(ndl_painter *p, ndl_arena *arena, const ndl_projection *projection)
{
    size_t columns = (size_t)projection->width + NDL_RUN_CHUNK, rows = (size_t)projection->height;
    p->rows = NDL_NEW(arena, ndl_rows, columns);
    p->moved_edges = NDL_NEW(arena, uint16_t, 2 * columns);
    p->span_starts = NDL_NEW(arena, int16_t, rows);
    p->row_runs = NDL_NEW(arena, ndl_row_run, rows + NDL_LISTED);
    ndl_column_buffer_init(&p->buffer, arena,
                           projection->exact ? projection->width : NDL_BATCH_WIDTH,
                           projection->height);
    if (arena->failed)
        return;
    memset(p->rows, -1, columns * sizeof *p->rows);
    memset(p->span_starts, -1, rows * sizeof *p->span_starts);
}

static bool create_painters(ndl_renderer *renderer)
{
    const ndl_projection *projection = &renderer->projection;
    const ndl_draw_list *frame = &renderer->visibility.frame;
    ndl_arena *arena = &renderer->visibility.arena;
    uint32_t most_strips = (uint32_t)projection->width / STRIP_ALIGNMENT + 1;
    uint32_t wanted = renderer->threads ? renderer->threads : ndl_cpu_cores();
    if (!projection->exact && !renderer->pool)
        renderer->pool = ndl_pool_create(NDL_MIN(wanted, most_strips));
    uint32_t count = ndl_pool_size(renderer->pool);
    ndl_painter *painters = NDL_NEW(arena, ndl_painter, count);
    const ndl_angle *sky_angles = find_sky_angles(projection, arena);
    renderer->strip_starts = NDL_NEW(arena, int32_t, most_strips + 1);
    if (arena->failed)
        return false;

    cut_strips(renderer, (int32_t)count);
    for (ndl_painter *p = painters; p < painters + count; p++) {
        p->frame = frame;
        p->plane_colours = renderer->plane_colours;
        p->sky_angles = sky_angles;
        p->kernels = &renderer->visibility.kernels;
        equip(p, arena, projection);
    }
    renderer->painters = arena->failed ? NULL : painters;
    return renderer->painters;
}

static int difference(const uint8_t a[3], const uint8_t b[3])
{
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) + abs(a[2] - b[2]);
}

// Puts the palette in an order where vivid colours come first, and each is unlike those before it.
static void choose_plane_colours(ndl_renderer *renderer, const ndl_palette *palette)
{
    int appeal[NDL_PALETTE_COLOURS], gap[NDL_PALETTE_COLOURS];
    for (int i = 0; i < NDL_PALETTE_COLOURS; i++) {
        const uint8_t *rgb = palette->rgb[i];
        int high = NDL_MAX(NDL_MAX(rgb[0], rgb[1]), rgb[2]),
            low = NDL_MIN(NDL_MIN(rgb[0], rgb[1]), rgb[2]);
        appeal[i] = 1 + 2 * high - low;
        gap[i] = 3 * UINT8_MAX;
    }
    for (int n = 0; n < NDL_PALETTE_COLOURS; n++) {
        int best = 0;
        for (int i = 1; i < NDL_PALETTE_COLOURS; i++)
            if (appeal[i] * gap[i] > appeal[best] * gap[best])
                best = i;
        renderer->plane_colours[n] = (uint8_t)best;
        for (int i = 0; i < NDL_PALETTE_COLOURS; i++)
            gap[i] = NDL_MIN(gap[i], difference(palette->rgb[i], palette->rgb[best]));
        gap[best] = -1;
    }
    renderer->has_plane_colours = true;
}

static void draw_strip(void *context, size_t strip, uint32_t worker)
{
    const ndl_renderer *renderer = context;
    ndl_painter *p = &renderer->painters[worker];
    p->strip = (ndl_range){renderer->strip_starts[strip], renderer->strip_starts[strip + 1]};
    ndl_draw_walls(p);
    ndl_draw_planes(p);
    ndl_draw_sprites(p);
}

static bool draw_frame(ndl_renderer *renderer, const ndl_draw_options *options,
                       const ndl_image *image)
{
    ndl_draw_list *frame = &renderer->visibility.frame;
    if ((!renderer->painters && !create_painters(renderer)) ||
        !NDL_RESERVE(renderer->masked_done, renderer->masked_capacity, frame->column_count + 1))
        return false;
    memset(renderer->masked_done, false, frame->column_count);
    if (options->colour_visplanes && !renderer->has_plane_colours)
        choose_plane_colours(renderer, ndl_assets_palette(frame->assets, 0));
    ndl_sort_sprites(frame);
    const ndl_colormap_row *colormap =
        (const ndl_colormap_row *)ndl_assets_colormap(frame->assets, ndl_eye_colormap(frame));
    if (!colormap)
        return false;

    uint32_t threads = ndl_pool_size(renderer->pool);
    for (ndl_painter *p = renderer->painters; p < renderer->painters + threads; p++) {
        if (!NDL_RESERVE(p->blockers, p->blocker_capacity,
                         2 * (size_t)frame->counts.of[NDL_DRAWSEGS] + 1))
            return false;
        p->options = options;
        p->image = image;
        p->colormap = colormap;
        p->colormap_number = ndl_eye_colormap(frame);
        p->failed = false;
        p->fuzz_position = options->fuzz_phase;
        p->masked_done = renderer->masked_done;
    }
    ndl_pool_for(renderer->pool, renderer->strip_count, draw_strip, renderer);
    for (uint32_t i = 0; i < threads; i++)
        if (renderer->painters[i].failed)
            return false;
    return true;
}

ndl_status ndl_render_draw(ndl_renderer *renderer, const ndl_view *view,
                           const ndl_draw_options *options, const ndl_image *image,
                           ndl_counts *counts, ndl_error *err)
{
    const ndl_projection *projection = &renderer->projection;
    const ndl_draw_list *frame = &renderer->visibility.frame;
    ndl_draw_options chosen = options ? *options : (ndl_draw_options){0};
    if (!frame->assets)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "a renderer cannot draw without assets");
    if (image->format != NDL_PIXELS_INDEXED || image->width != (uint32_t)projection->width ||
        image->height != (uint32_t)projection->height || image->pitch < image->width)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "the renderer needs an indexed image of %dx%d",
                        projection->width, projection->height);
    ndl_visibility_request request = {NDL_PREPARE_TO_DRAW, chosen.max_drawsegs,
                                      chosen.max_vissprites, .shows_effects = true};
    ndl_projection_look(&renderer->projection, renderer->looks ? view->look : 0, chosen.look_slope,
                        chosen.look_rows);
    ndl_projection_prepare_rows(&renderer->projection);
    ndl_status status = ndl_visibility_run(&renderer->visibility, view, request, err);
    if (!status && counts)
        *counts = frame->counts;
    for (uint32_t i = 0; !status && chosen.seen_lines && i < frame->counts.of[NDL_DRAWSEGS]; i++)
        chosen.seen_lines[frame->scene->tree->segs[frame->walls[i].face->seg].line] = true;
    if (!status && !draw_frame(renderer, &chosen, image))
        status = ndl_out_of_memory(err);
    return status;
}
