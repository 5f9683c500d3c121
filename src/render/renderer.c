// The two stages, put together.
#include "render/renderer.h"

#include <stdlib.h>

#include "base/error.h"

enum { STRIPS_PER_THREAD = 4, STRIP_ALIGNMENT = 64 }; // Threads share no cache line.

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
    ndl_status status = ndl_lens_init(&renderer->lens, &chosen, err);
    if (!status)
        status = ndl_visibility_init(&renderer->visibility, &renderer->lens, scene, assets,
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
    ndl_pool_free(renderer->pool);
    ndl_visibility_free(&renderer->visibility);
    free(renderer->masked_done);
    free(renderer);
}

ndl_status ndl_render_count(ndl_renderer *renderer, const ndl_view *view, ndl_counts *counts,
                            ndl_error *err)
{
    ndl_status status =
        ndl_visibility_run(&renderer->visibility, view, (ndl_visibility_request){0}, err);
    *counts = renderer->visibility.frame.counts;
    return status;
}

ndl_status ndl_render_survey(ndl_renderer *renderer, const ndl_view *view, const ndl_frame **frame,
                             ndl_error *err)
{
    *frame = &renderer->visibility.frame;
    return ndl_visibility_run(&renderer->visibility, view,
                              (ndl_visibility_request){.goal = NDL_PREPARE_TO_DRAW}, err);
}

static bool hire_painters(ndl_renderer *renderer)
{
    const ndl_lens *lens = &renderer->lens;
    ndl_arena *arena = &renderer->visibility.arena;
    if (!lens->exact && !renderer->pool)
        renderer->pool = ndl_pool_create(renderer->threads);
    uint32_t count = ndl_pool_size(renderer->pool);
    ndl_painter *painters = NDL_NEW(arena, ndl_painter, count);
    for (uint32_t i = 0; painters && i < count; i++) {
        painters[i].rows = NDL_NEW(arena, ndl_range, (size_t)lens->width + 1);
        painters[i].span_starts = NDL_NEW(arena, int32_t, (size_t)lens->height);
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

typedef struct strip_job {
    ndl_painter *painters;
    int32_t width;
} strip_job;

static void draw_strip(void *context, size_t strip, uint32_t worker)
{
    const strip_job *job = context;
    ndl_painter *p = &job->painters[worker];
    const ndl_frame *frame = p->frame;
    int32_t start = (int32_t)strip * job->width;
    p->strip = (ndl_range){start, NDL_MIN(start + job->width, frame->lens->width)};
    for (uint32_t i = 0; i < frame->counts.of[NDL_DRAWSEGS]; i++)
        ndl_draw_wall(p, &frame->walls[i]);
    ndl_draw_planes(p);
    ndl_draw_sprites(p);
}

static bool draw_frame(ndl_renderer *renderer, const ndl_draw_options *options,
                       const ndl_image *image)
{
    ndl_frame *frame = &renderer->visibility.frame;
    if ((!renderer->painters && !hire_painters(renderer)) ||
        !NDL_RESERVE(renderer->masked_done, renderer->masked_capacity, frame->column_count + 1))
        return false;
    memset(renderer->masked_done, false, frame->column_count);
    if (options->colour_visplanes && !renderer->has_plane_colours)
        choose_plane_colours(renderer, ndl_assets_palette(frame->assets, 0));
    ndl_sort_sprites(frame);

    int32_t threads = (int32_t)ndl_pool_size(renderer->pool), width = frame->lens->width;
    for (ndl_painter *p = renderer->painters; p < renderer->painters + threads; p++)
        *p = (ndl_painter){.frame = frame,
                           .options = options,
                           .image = image,
                           .fuzz_position = options->fuzz_phase,
                           .rows = p->rows,
                           .span_starts = p->span_starts,
                           .masked_done = renderer->masked_done,
                           .plane_colours = renderer->plane_colours};
    int32_t share = threads == 1 ? width : width / (threads * STRIPS_PER_THREAD);
    strip_job job = {renderer->painters, (share / STRIP_ALIGNMENT + 1) * STRIP_ALIGNMENT};
    ndl_pool_for(renderer->pool, (size_t)((width + job.width - 1) / job.width), draw_strip, &job);
    for (int32_t i = 0; i < threads; i++)
        if (renderer->painters[i].failed)
            return false;
    return true;
}

ndl_status ndl_render_draw(ndl_renderer *renderer, const ndl_view *view,
                           const ndl_draw_options *options, const ndl_image *image,
                           ndl_counts *counts, ndl_error *err)
{
    const ndl_lens *lens = &renderer->lens;
    const ndl_frame *frame = &renderer->visibility.frame;
    ndl_draw_options chosen = options ? *options : (ndl_draw_options){0};
    if (!frame->assets)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "a renderer cannot draw without assets");
    if (image->format != NDL_PIXELS_INDEXED || image->width != (uint32_t)lens->width ||
        image->height != (uint32_t)lens->height || image->pitch < image->width)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "the renderer needs an indexed image of %dx%d",
                        lens->width, lens->height);
    ndl_visibility_request request = {NDL_PREPARE_TO_DRAW, chosen.max_drawsegs,
                                      chosen.max_vissprites};
    ndl_status status = ndl_visibility_run(&renderer->visibility, view, request, err);
    if (status)
        return status;
    if (counts)
        *counts = frame->counts;
    for (uint32_t i = 0; chosen.seen_lines && i < frame->counts.of[NDL_DRAWSEGS]; i++)
        chosen.seen_lines[frame->scene->tree->segs[frame->walls[i].face->seg].line] = true;
    return draw_frame(renderer, &chosen, image) ? NDL_OK : ndl_out_of_memory(err);
}
