// Making one picture of a view.
#include "base/error.h"
#include "base/fixed.h"
#include "base/memory.h"
#include "render/counters.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 960, TURNING_FRAMES = 12 };

#define TURN_PER_FRAME (NDL_ANGLE_45 / TURNING_FRAMES) // About a keyboard's slow turn.

// Keeps the original's 4:3, with black bars if the picture has another shape.
static void enlarge(const ndl_image *screen, const ndl_image *image)
{
    uint32_t width = image->width, height = image->height;
    if (width != screen->width || height != screen->height) {
        width = image->width * 3 > image->height * 4 ? image->height * 4 / 3 : image->width;
        height = image->width * 3 < image->height * 4 ? image->width * 3 / 4 : image->height;
    }
    uint8_t *corner =
        image->pixels + (image->height - height) / 2 * image->pitch + (image->width - width) / 2;
    for (uint32_t y = 0; y < height; y++) {
        const uint8_t *row = screen->pixels + y * screen->height / height * screen->pitch;
        for (uint32_t x = 0; x < width; x++)
            corner[y * image->pitch + x] = row[x * screen->width / width];
    }
}

// The top of an image, as far as the status bar.
static ndl_image view_window(const ndl_image *image, const ndl_snapshot_options *chosen)
{
    ndl_image window = *image;
    if (chosen->status_bar)
        window.height =
            (image->height * ndl_target_window_height(chosen->target) + NDL_CLASSIC_HEIGHT - 1) /
            NDL_CLASSIC_HEIGHT;
    return window;
}

// The window has the scale that the whole image would have had.
static ndl_status draw_sized(const ndl_scene *scene, const ndl_assets *assets, const ndl_view *view,
                             const ndl_snapshot_options *chosen, const ndl_image *image,
                             ndl_error *err)
{
    ndl_image window = view_window(image, chosen);
    ndl_render_options size = {window.width, window.height, .threads = chosen->threads,
                               .target = chosen->target};
    if (image->width == NDL_CLASSIC_WIDTH && image->height == NDL_CLASSIC_HEIGHT) {
        size.precision = NDL_PRECISION_EXACT;
    } else if (chosen->status_bar) {
        size.precision = NDL_PRECISION_FINE;
        size.base_width = NDL_MIN(image->width, image->height * 4 / 3);
        size.base_height = size.base_width * 3 / 4;
    }
    ndl_renderer *renderer;
    ndl_draw_options drawing = {.colour_visplanes = chosen->colour_visplanes};
    ndl_status status = ndl_renderer_create(scene, assets, &size, &renderer, err);
    if (!status)
        status = ndl_render_draw(renderer, view, &drawing, &window, NULL, err);
    ndl_renderer_free(renderer);
    return status;
}

// A hall of mirrors is made of earlier frames, so those of a turn towards the view are drawn too.
static ndl_status draw_emulated(ndl_renderer *classic, const ndl_view *view,
                                const ndl_snapshot_options *chosen, const ndl_image *image,
                                ndl_error *err)
{
    ndl_counts limits = ndl_target_limits(chosen->target);
    ndl_draw_options options = {.colour_visplanes = chosen->colour_visplanes};
    ndl_image screen;
    ndl_status status =
        ndl_image_create(NDL_PIXELS_INDEXED, NDL_CLASSIC_WIDTH, NDL_CLASSIC_HEIGHT, &screen, err);
    ndl_image window = view_window(&screen, chosen);
    for (uint32_t left = TURNING_FRAMES + 1; left-- > 0 && !status;) {
        ndl_view turning = *view;
        turning.angle += left * TURN_PER_FRAME;
        status = ndl_render_draw(classic, &turning, &options, &window, NULL, err);
        options.max_drawsegs = limits.of[NDL_DRAWSEGS];
        options.max_vissprites = limits.of[NDL_VISSPRITES];
    }
    if (!status)
        enlarge(&screen, image);
    ndl_image_free(&screen);
    return status;
}

ndl_status ndl_render_snapshot(const ndl_scene *scene, const ndl_assets *assets,
                               const ndl_view *view, const ndl_snapshot_options *options,
                               ndl_image *out, ndl_counts *counts, ndl_error *err)
{
    ndl_snapshot_options chosen = options ? *options : (ndl_snapshot_options){0};
    ndl_render_options original = {
        .height = chosen.status_bar ? ndl_target_window_height(chosen.target) : 0,
        .precision = NDL_PRECISION_EXACT,
        .target = chosen.target};
    ndl_renderer *classic = NULL;
    ndl_status status =
        ndl_image_create(NDL_PIXELS_INDEXED, chosen.width ? chosen.width : DEFAULT_WIDTH,
                         chosen.height ? chosen.height : DEFAULT_HEIGHT, out, err);
    if (!status)
        status = ndl_renderer_create(scene, assets, &original, &classic, err);
    if (!status && counts)
        status = ndl_render_count(classic, view, counts, err);
    if (!status)
        status = chosen.emulate_limits ? draw_emulated(classic, view, &chosen, out, err)
                                       : draw_sized(scene, assets, view, &chosen, out, err);
    ndl_renderer_free(classic);
    if (status)
        ndl_image_free(out);
    return status;
}
