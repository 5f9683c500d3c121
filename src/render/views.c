// Measuring many views of one scene, on all cores.
#include "nodeline/views.h"

#include <string.h>

#include "assets/assets.h"
#include "base/error.h"
#include "base/memory.h"
#include "nodeline/patches.h"
#include "render/renderer.h"

enum { COUNTED_PER_BATCH = 256, DRAWN_PER_BATCH = 4 };

typedef struct worker {
    ndl_renderer *renderer;
    ndl_image screen;
    ndl_error err;
} worker;

typedef struct survey {
    const ndl_scene *scene;
    const ndl_assets *assets;
    ndl_view_row *const *rows;
    size_t count, batch;
    bool draw;
    worker *workers;
    ndl_target game;
} survey;

static ndl_status measure(const survey *s, worker *w, ndl_view_row *row)
{
    if (!s->draw) {
        ndl_status status = ndl_renderer_run(
            w->renderer, &row->view, (ndl_visibility_request){.is_same_scene = true}, &w->err);
        row->counts = w->renderer->visibility.frame.counts;
        return status;
    }
    memset(w->screen.pixels, 0, w->screen.pitch * w->screen.height);
    ndl_status status =
        ndl_render_draw(w->renderer, &row->view, NULL, &w->screen, &row->counts, &w->err);
    row->crc32 = ndl_image_crc32(&w->screen);
    return status;
}

static void measure_batch(void *context, size_t batch, uint32_t number)
{
    const survey *s = context;
    worker *w = &s->workers[number];
    ndl_status status = w->err.status;
    if (!status && !w->renderer)
        status = ndl_renderer_create(s->scene, s->assets, &(ndl_render_options){.target = s->game},
                                     &w->renderer, &w->err);
    if (!status && s->draw && !w->screen.pixels)
        status = ndl_image_create(NDL_PIXELS_INDEXED, NDL_CLASSIC_WIDTH, NDL_CLASSIC_HEIGHT,
                                  &w->screen, &w->err);
    for (size_t i = batch * s->batch; !status && i < NDL_MIN((batch + 1) * s->batch, s->count); i++)
        status = measure(s, w, s->rows[i]);
}

ndl_status ndl_measure_views(const ndl_scene *scene, const ndl_assets *assets,
                             ndl_view_row *const *rows, size_t count, bool draw, uint32_t threads,
                             ndl_error *err)
{
    survey s = {scene,
                assets,
                rows,
                count,
                draw ? DRAWN_PER_BATCH : COUNTED_PER_BATCH,
                draw,
                NULL,
                assets ? ndl_identify_stack(assets->stack).game : NDL_TARGET_AUTO};
    size_t batches = (count + s.batch - 1) / s.batch;
    ndl_pool *pool = batches > 1 ? ndl_pool_create(threads) : NULL;
    ndl_arena arena = {0};
    s.workers = NDL_NEW(&arena, worker, ndl_pool_size(pool));
    ndl_status status = s.workers ? NDL_OK : ndl_out_of_memory(err);
    if (!status)
        ndl_pool_for(pool, batches, measure_batch, &s);
    for (uint32_t i = 0; s.workers && i < ndl_pool_size(pool); i++) {
        if (s.workers[i].err.status)
            status = ndl_tolerate((ndl_listener){0}, &s.workers[i].err, err);
        ndl_renderer_free(s.workers[i].renderer);
        ndl_image_free(&s.workers[i].screen);
    }
    ndl_arena_free(&arena);
    ndl_pool_free(pool);
    return status;
}
