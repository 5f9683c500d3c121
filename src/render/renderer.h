// A renderer's parts, for those who study a frame as well as counting it.
#ifndef NDL_RENDER_RENDERER_H
#define NDL_RENDER_RENDERER_H

#include "platform/pool.h"
#include "render/draw/draw.h"
#include "render/visibility/visibility.h"

struct ndl_renderer {
    ndl_projection projection;
    ndl_visibility visibility;

    uint32_t threads;
    bool looks; // Otherwise a view's `look` is not read, since older programs do not set it.

    // These are made when the first frame is drawn.
    ndl_pool *pool;
    ndl_painter *painters; // One for each thread.
    int32_t *strip_starts; // And then the picture's width.
    size_t strip_count;
    bool *masked_done;
    size_t masked_capacity;
    bool has_plane_colours;
    uint8_t plane_colours[NDL_PALETTE_COLOURS];
};

// Runs the visibility stage, with the horizon where the view has it.
NDL_NODISCARD static inline ndl_status ndl_renderer_run(ndl_renderer *renderer,
                                                        const ndl_view *view,
                                                        ndl_visibility_request request,
                                                        ndl_error *err)
{
    int32_t look = renderer->looks ? view->look : 0;
    if (look || renderer->projection.shear)
        ndl_projection_look(&renderer->projection, look, 0, 0);
    return ndl_visibility_run(&renderer->visibility, view, request, err);
}

// Runs the visibility stage and keeps its lists, which last until the renderer's next use.
NDL_NODISCARD ndl_status ndl_render_survey(ndl_renderer *renderer, const ndl_view *view,
                                           const ndl_draw_list **frame, ndl_error *err);

#endif
