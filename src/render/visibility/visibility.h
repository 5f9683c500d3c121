// The visibility stage: its working memory, and the steps that walk.c calls.
#ifndef NDL_RENDER_VISIBILITY_VISIBILITY_H
#define NDL_RENDER_VISIBILITY_VISIBILITY_H

#include "render/counters.h"
#include "render/kernels/kernels.h"
#include "render/visibility/column_set.h"
#include "render/visibility/exact.h"

// Whatever depends only on the eye's x and y is worked out when it is first needed, and kept until
// the eye moves. Each such record has the stamp of the place that it is for.

typedef struct ndl_vertex_memo {
    uint32_t stamp;
    ndl_angle bearing;
} ndl_vertex_memo;

typedef struct ndl_node_memo {
    uint32_t stamp;
    uint32_t near, far; // Children.
    ndl_arc arc;        // Of the far one's box, at exact precision.
} ndl_node_memo;

// A face that is turned towards the eye.
typedef struct ndl_face_memo {
    ndl_arc arc;
    uint32_t face;
    ndl_fixed distance;
    uint32_t scene_stamp; // For these two, which depend on heights too.
    uint16_t parts;
    uint8_t openings; // For each column.
    bool measured;
} ndl_face_memo;

typedef struct ndl_leaf {
    uint32_t sector;
    uint32_t first_face, face_count; // Its memos start at the same index.
    uint32_t stamp, memo_count;
} ndl_leaf;

// These two have the stamp of a frame.

typedef struct ndl_sector_memo {
    uint32_t stamp;
    uint32_t planes[2]; // The first visplanes that suit its ceiling and floor, or NDL_NONE.
} ndl_sector_memo;

typedef struct ndl_bucket {
    uint32_t stamp, plane;
} ndl_bucket;

// How far the stage goes.
typedef enum ndl_visibility_goal {
    NDL_COUNT_ALL,
    NDL_COUNT_ALL_BUT_VISPLANES, // In about half the time.
    NDL_PREPARE_TO_DRAW,
} ndl_visibility_goal;

// What one frame is asked for.
typedef struct ndl_visibility_request {
    ndl_visibility_goal goal;
    uint32_t max_drawsegs, max_vissprites; // 0: any number.
    bool
        is_same_scene; // Nothing in it has changed since the last request, nor has the next member.
    bool shows_effects; // The scene's, if it has any.
} ndl_visibility_request;

typedef struct ndl_visibility {
    ndl_draw_list frame;
    ndl_plane_rules target_rules, plane_rules; // The second are this frame's.
    ndl_kernels kernels;
    ndl_arena arena;

    ndl_face *faces;
    ndl_leaf *leaves; // For each subsector.
    ndl_vertex_memo *vertex_memos;
    ndl_node_memo *node_memos;
    ndl_face_memo *face_memos;
    ndl_sector_memo *sector_memos;
    ndl_bucket *buckets;
    uint32_t bucket_mask;
    uint32_t *pending; // Nodes whose far children are still to be looked at.
    uint32_t place_stamp, scene_stamp, frame_stamp;
    uint64_t work; // Nodes, segs and things looked at so far: a measure of time that repeats.

    ndl_visibility_request request;
    ndl_status status; // Once it is not NDL_OK, the walk ends.
    size_t set_words;
    uint64_t *closed;              // Columns behind a solid wall.
    ndl_word_summary closed_words; // At exact precision.
    uint32_t solid_ranges;         // The length of the original's list of them.

    ndl_windows windows;
    uint64_t *marks; // A set for each visplane: the columns in which it has pixels.
    size_t mark_capacity;

    // For a scene with effects: all the fronts, and then all the backs.
    ndl_scene_sector *shown_sectors;
    ndl_plane_surface *shown_surfaces;
} ndl_visibility;

// ---- visibility.c ----

// `v` is zeroed. Free it even if this fails.
NDL_NODISCARD ndl_status ndl_visibility_init(ndl_visibility *v, const ndl_projection *projection,
                                             const ndl_scene *scene, const ndl_assets *assets,
                                             ndl_target target, ndl_error *err);
void ndl_visibility_free(ndl_visibility *v);

// Fills `v->frame`.
NDL_NODISCARD ndl_status ndl_visibility_run(ndl_visibility *v, const ndl_view *view,
                                            ndl_visibility_request request, ndl_error *err);

// ---- walk.c ----

// Finds the drawsegs, sprites and the visplanes that are not split off others. Heights hide nothing
// from the walk unless they shut a line altogether, so it needs no projection.
void ndl_walk_tree(ndl_visibility *v);

#if NDL_WITH_AVX2
// The same code, compiled with the quicker shifts and bit counts of newer processors.
void ndl_walk_tree_avx2(ndl_visibility *v);
#endif

// ---- drawsegs.c ----

// Sets a drawseg's heights, scales and final parts. The job lacks its marks.
void ndl_project_wall(const ndl_visibility *v, ndl_wall *wall, ndl_clip_job *job);

// Projects the drawsegs in order, narrowing the windows and splitting visplanes.
void ndl_clip_drawsegs(ndl_visibility *v);

// ---- effects.c ----

// Sets the frame's `fronts`, `backs` and `eye_heights`. False if memory runs out.
bool ndl_show_sectors(ndl_visibility *v);

// The light of the things in a sector.
int32_t ndl_thing_light(const ndl_draw_list *frame, uint32_t sector);

// Narrows the rows of a sprite in deep water. False if none of it is on the eye's side.
bool ndl_cut_at_surfaces(const ndl_draw_list *frame, uint32_t heights_sector, ndl_sprite *sprite);

// The number of the colormap for the eye's place.
uint32_t ndl_eye_colormap(const ndl_draw_list *frame);

// ---- things.c ----

void ndl_add_things(ndl_visibility *v, uint32_t sector);

// False if the weapon has no picture.
bool ndl_project_weapon(const ndl_draw_list *frame, const ndl_weapon_sprite *weapon,
                        ndl_sprite *sprite);

#endif
