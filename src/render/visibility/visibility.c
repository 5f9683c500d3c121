// Setting up the visibility stage for a map, and for each frame.
#include "render/visibility/visibility.h"

#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "render/visibility/fine.h"

enum { LEAST_BUCKETS = 512, SECTORS_PER_BUCKET = 4, SCREEN_EDGES = 2 };

static void list_faces(ndl_visibility *v, const ndl_map *map, const ndl_tree *tree)
{
    uint32_t count = 0;
    for (uint32_t s = 0; s < tree->subsector_count; s++) {
        const ndl_subsector *subsector = &tree->subsectors[s];
        v->leaves[s] = (ndl_leaf){.sector = subsector->sector, .first_face = count};
        for (uint32_t i = 0; i < subsector->seg_count; i++) {
            const ndl_seg *seg = &tree->segs[subsector->first_seg + i];
            if (seg->line == NDL_NONE)
                continue;
            const ndl_line *line = &map->lines[seg->line];
            bool two_sided = line->flags & NDL_LINE_TWO_SIDED;
            v->faces[count++] =
                (ndl_face){.vertex = {seg->vertex[0], seg->vertex[1]},
                           .side = line->side[seg->side],
                           .back = two_sided ? ndl_line_sector(map, line, !seg->side) : NDL_NONE,
                           .angle = seg->angle,
                           .seg = subsector->first_seg + i,
                           .offset = seg->offset,
                           .line_flags = line->flags};
        }
        v->leaves[s].face_count = count - v->leaves[s].first_face;
    }
}

ndl_status ndl_visibility_init(ndl_visibility *v, const ndl_projection *projection,
                               const ndl_scene *scene, const ndl_assets *assets, ndl_target target,
                               ndl_error *err)
{
    enum { MOST_SHARING = 16 };
    const ndl_tree *tree = scene->tree;
    size_t segs = 0; // Subsectors may share them.
    for (uint32_t i = 0; i < tree->subsector_count; i++)
        segs += tree->subsectors[i].seg_count;
    if (segs > UINT32_MAX || segs > (size_t)tree->seg_count * MOST_SHARING)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "%s: %s: its subsectors overlap; rebuild the nodes",
                        scene->map->path, scene->map->name.text);
    uint32_t buckets = LEAST_BUCKETS;
    while (buckets < scene->map->sector_count / SECTORS_PER_BUCKET)
        buckets *= 2;
    size_t columns = (size_t)projection->width + NDL_CLIP_LANES;

    v->frame = (ndl_draw_list){.projection = projection, .scene = scene, .assets = assets};
    v->target_rules = ndl_target_plane_rules(target);
    v->kernels = ndl_kernels_for(ndl_cpu_best_set());
    v->faces = NDL_NEW(&v->arena, ndl_face, segs);
    v->leaves = NDL_NEW(&v->arena, ndl_leaf, tree->subsector_count);
    v->vertex_memos = NDL_NEW(&v->arena, ndl_vertex_memo, tree->vertex_count);
    v->node_memos = NDL_NEW(&v->arena, ndl_node_memo, tree->node_count);
    v->face_memos = NDL_NEW(&v->arena, ndl_face_memo, segs);
    v->sector_memos = NDL_NEW(&v->arena, ndl_sector_memo, scene->map->sector_count);
    v->buckets = NDL_NEW(&v->arena, ndl_bucket, buckets);
    v->bucket_mask = buckets - 1;
    v->pending = NDL_NEW(&v->arena, uint32_t, tree->depth);
    v->windows.above = NDL_NEW(&v->arena, int16_t, columns);
    v->windows.below = NDL_NEW(&v->arena, int16_t, columns);
    v->set_words = ndl_set_words(projection->width);
    v->closed = NDL_NEW(&v->arena, uint64_t, v->set_words);
    if (!projection->exact)
        v->frame.fine_segs = ndl_fine_segs(&v->arena, scene->map, tree);
    if (v->arena.failed)
        return ndl_out_of_memory(err);
    list_faces(v, scene->map, tree);
    return NDL_OK;
}

void ndl_visibility_free(ndl_visibility *v)
{
    free(v->frame.walls);
    free(v->frame.planes);
    free(v->frame.sprites);
    free(v->frame.runs);
    free(v->marks);
    free(v->shown_sectors);
    free(v->shown_surfaces);
    ndl_arena_free(&v->arena);
}

// Before the stamps come round again.
static void forget_everything(ndl_visibility *v)
{
    const ndl_scene *scene = v->frame.scene;
    memset(v->vertex_memos, 0, scene->tree->vertex_count * sizeof *v->vertex_memos);
    memset(v->node_memos, 0, scene->tree->node_count * sizeof *v->node_memos);
    memset(v->sector_memos, 0, scene->map->sector_count * sizeof *v->sector_memos);
    memset(v->buckets, 0, (v->bucket_mask + 1) * sizeof *v->buckets);
    for (uint32_t i = 0; i < scene->tree->subsector_count; i++)
        v->leaves[i].stamp = 0;
    v->place_stamp = v->scene_stamp = v->frame_stamp = 0;
}

// Vanilla: R_SetupFrame
static void place_eye(ndl_visibility *v, const ndl_view *view)
{
    ndl_eye *eye = &v->frame.eye;
    if (v->frame_stamp == UINT32_MAX)
        forget_everything(v);
    v->frame_stamp++;
    v->place_stamp += !v->place_stamp || view->x != eye->view.x || view->y != eye->view.y;
    v->scene_stamp += !v->scene_stamp || !v->request.is_same_scene || view->z != eye->view.z;
    eye->view = *view;
    if (!v->frame.projection->exact) {
        double radians = view->angle * (M_PI / NDL_ANGLE_180);
        *eye = (ndl_eye){*view, ndl_to_real(view->x), ndl_to_real(view->y), sin(radians),
                         cos(radians)};
    }
}

// Vanilla: R_RenderPlayerView, up to where it draws.
ndl_status ndl_visibility_run(ndl_visibility *v, const ndl_view *view,
                              ndl_visibility_request request, ndl_error *err)
{
    ndl_draw_list *frame = &v->frame;
    int32_t width = frame->projection->width;
    v->request = request;
    v->plane_rules = request.shows_effects && frame->scene->has_currents
                         ? (ndl_plane_rules){.splits_by_special = true}
                         : v->target_rules;
    place_eye(v, view);
    v->request.max_drawsegs = request.max_drawsegs ? request.max_drawsegs : UINT32_MAX;
    v->request.max_vissprites = request.max_vissprites ? request.max_vissprites : UINT32_MAX;
    v->status = NDL_OK;
    frame->counts = (ndl_counts){.of[NDL_SOLIDSEGS] = SCREEN_EDGES};
    frame->column_count = 0;
    v->solid_ranges = SCREEN_EDGES;
    memset(v->closed, 0, v->set_words * sizeof *v->closed);
    ndl_set_add(v->closed, width);
    v->closed_words = (ndl_word_summary){1U << (v->set_words - 1) % 32, UINT32_MAX};

    if (!ndl_show_sectors(v))
        return ndl_out_of_memory(err);
    v->kernels.walk_tree(v);
    frame->first_split = frame->counts.of[NDL_VISPLANES];
    if (!v->status && request.goal != NDL_COUNT_ALL_BUT_VISPLANES)
        (request.goal == NDL_COUNT_ALL ? v->kernels.count_visplanes : ndl_clip_drawsegs)(v);
    if (v->status == NDL_ERROR_LIMIT)
        return NDL_FAIL(err, v->status, "%s: %s: too many walls are in view to draw at this size",
                        frame->scene->map->path, frame->scene->map->name.text);
    return v->status ? ndl_out_of_memory(err) : NDL_OK;
}
