// Making one picture of a view.
#include "base/error.h"
#include "base/fixed.h"
#include "nodeline/render.h"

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

// A hall of mirrors is made of earlier frames, so those of a turn towards the view are drawn too.
static ndl_status draw_emulated(ndl_renderer *classic, const ndl_view *view, ndl_counts limits,
                                ndl_draw_options options, const ndl_image *image, ndl_error *err)
{
    ndl_image screen;
    ndl_status status =
        ndl_image_create(NDL_PIXELS_INDEXED, NDL_CLASSIC_WIDTH, NDL_CLASSIC_HEIGHT, &screen, err);
    for (uint32_t left = TURNING_FRAMES + 1; left-- > 0 && !status;) {
        ndl_view turning = *view;
        turning.angle += left * TURN_PER_FRAME;
        status = ndl_render_draw(classic, &turning, &options, &screen, NULL, err);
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
    ndl_render_options size = {.width = chosen.width ? chosen.width : DEFAULT_WIDTH,
                               .height = chosen.height ? chosen.height : DEFAULT_HEIGHT,
                               .threads = chosen.threads,
                               .target = chosen.target};
    ndl_draw_options drawing = {.colour_visplanes = chosen.colour_visplanes};
    ndl_renderer *classic = NULL, *sized = NULL;
    ndl_status status = ndl_image_create(NDL_PIXELS_INDEXED, size.width, size.height, out, err);
    if (!status)
        status = ndl_renderer_create(scene, assets, &(ndl_render_options){.target = chosen.target},
                                     &classic, err);
    if (!status && counts)
        status = ndl_render_count(classic, view, counts, err);
    if (!status && !chosen.emulate_limits)
        status = ndl_renderer_create(scene, assets, &size, &sized, err);
    if (!status)
        status = sized ? ndl_render_draw(sized, view, &drawing, out, NULL, err)
                       : draw_emulated(classic, view, ndl_target_limits(chosen.target), drawing,
                                       out, err);
    ndl_renderer_free(classic);
    ndl_renderer_free(sized);
    if (status)
        ndl_image_free(out);
    return status;
}
