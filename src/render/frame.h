// What the visibility stage hands to the drawing stage: wall ranges, visplanes and sprites.
//
// Every range of columns or rows includes its start and leaves out its end.
#ifndef NDL_RENDER_FRAME_H
#define NDL_RENDER_FRAME_H

#include "assets/picture.h"
#include "render/projection.h"

typedef struct ndl_range {
    int32_t start, end;
} ndl_range;

// A seg that lies along a linedef.
typedef struct ndl_face {
    uint32_t vertex[2];
    uint32_t side; // Its sidedef.
    uint32_t back; // The sector behind it, or NDL_NONE if the linedef is not flagged two-sided.
    ndl_angle angle;
    uint32_t seg;
    ndl_fixed offset; // These two are copies, which spare drawing two cache misses.
    uint32_t line_flags;
} ndl_face;

// Some rows of one column, within the picture.
typedef struct ndl_rows {
    int16_t start, end;
} ndl_rows;

// Less than any others in both members, so that taking the greater of each merges two runs.
#define NDL_NO_ROWS ((ndl_rows){-1, -1})

// What a wall range has in each of its columns. A kind is set only if the wall has that part.
typedef enum ndl_run_kind {
    NDL_RUN_CEILING, // This and the next three are NDL_NO_ROWS where they do not show.
    NDL_RUN_FLOOR,
    NDL_RUN_UPPER, // Or the middle texture of a solid wall.
    NDL_RUN_LOWER,
    NDL_RUN_WINDOW, // What is left open for things further away. It may end before it starts.
    NDL_RUN_KINDS,
} ndl_run_kind;

enum { NDL_RUN_CHUNK = 8 }; // A wall's runs are padded to a multiple of this, with empty ones.

static inline size_t ndl_padded_width(ndl_range columns)
{
    return (size_t)((columns.end - columns.start + NDL_RUN_CHUNK - 1) & -NDL_RUN_CHUNK);
}

// Bits of ndl_wall.parts.
enum {
    NDL_PART_CEILING = 1 << 0, // It bounds a ceiling's visplane.
    NDL_PART_FLOOR = 1 << 1,
    NDL_PART_UPPER = 1 << 2,
    NDL_PART_LOWER = 1 << 3,
    NDL_PART_SOLID = 1 << 4,          // It is one-sided.
    NDL_PART_MASKED = 1 << 5,         // It is two-sided, and has a middle texture.
    NDL_PART_HIDES_ABOVE = 1 << 6,    // Sprites behind it are cut off at `window_top`,
    NDL_PART_HIDES_BELOW = 1 << 7,    // or at `window_end`.
    NDL_PART_SHUT_ABOVE = 1 << 8,     // The sector behind lies wholly above the one in front,
    NDL_PART_SHUT_BELOW = 1 << 9,     // or wholly below.
    NDL_PART_NEW_SOLIDSEG = 1 << 10,  // It lengthened the list of closed ranges.
    NDL_PART_NEW_SUBSECTOR = 1 << 11, // It is the first of its subsector.
    NDL_PART_OPENING = 1 << 12,       // It is two-sided.
    // Those that give it an NDL_RUN_WINDOW.
    NDL_WINDOWED_PARTS = NDL_PART_MASKED | NDL_PART_HIDES_ABOVE | NDL_PART_HIDES_BELOW,
};

enum { NDL_OVERHEAD, NDL_UNDERFOOT }; // For pairs of a ceiling and a floor.

// The edges of a wall, from the top: the ceiling and the floor in front, and between them those
// behind.
typedef enum ndl_edge_kind {
    NDL_EDGE_TOP,
    NDL_EDGE_UPPER,
    NDL_EDGE_LOWER,
    NDL_EDGE_BOTTOM,
    NDL_EDGE_COUNT,
} ndl_edge_kind;

// A drawseg: the part of a seg that shows through one gap.
typedef struct ndl_wall {
    // The walk sets these.
    const ndl_face *face;
    uint32_t memo;
    uint32_t sector; // In front: its subsector's, which need not be its sidedef's.
    uint32_t parts;
    ndl_range columns;

    ndl_fixed heights[NDL_EDGE_COUNT]; // Above the eye.
    // Rows to a unit at its first and last columns, and the change from one column to the next.
    ndl_fixed first_scale, last_scale, scale_step;
    uint32_t first_column;  // Among all the walls' padded columns.
    uint32_t next[2];       // The next wall that bounds the same ceiling, or floor. Or NDL_NONE.
    uint32_t needed_blocks; // For counting alone: see count_visplanes.c.
} ndl_wall;

// How many of the original's openings a wall with these parts uses in each column. It keeps a list
// for a middle texture, and for each edge that hides sprites.
static inline uint32_t ndl_openings_per_column(uint32_t parts)
{
    uint32_t above = (parts & (NDL_PART_HIDES_ABOVE | NDL_PART_SHUT_ABOVE)) == NDL_PART_HIDES_ABOVE;
    uint32_t below = (parts & (NDL_PART_HIDES_BELOW | NDL_PART_SHUT_BELOW)) == NDL_PART_HIDES_BELOW;
    return above + below + !!(parts & NDL_PART_MASKED);
}

static inline uint32_t ndl_wall_openings(const ndl_wall *wall)
{
    return ndl_openings_per_column(wall->parts) *
           (uint32_t)(wall->columns.end - wall->columns.start);
}

// Visplanes with one key may be merged.
typedef struct ndl_plane_key {
    ndl_fixed height;
    uint32_t flat;
    int32_t light, special;
    uint32_t surface; // One more than its place in the fronts' `surfaces`, if it needs that. Or 0.
} ndl_plane_key;

// What a scene's effects make of one floor or ceiling.
typedef struct ndl_plane_surface {
    int32_t light;
    ndl_fixed x_offset, y_offset;
    uint32_t sky_side; // NDL_NONE unless it is sky, and a transferred one.
    bool sky_is_mirrored;
    bool is_always_bounded; // By every wall, even where the other side is alike.
    bool has_two_faces;     // It is seen from behind too.
} ndl_plane_surface;

// The sectors as they are to be shown from the eye's place.
typedef struct ndl_shown_sectors {
    const ndl_scene_sector *sectors;
    const ndl_plane_surface *surfaces; // For each, its ceiling and its floor. NULL without effects.
} ndl_shown_sectors;

typedef struct ndl_visplane {
    ndl_plane_key key;
    uint32_t sector;        // The one that opened it.
    uint32_t first_wall[2]; // Of those that bound it as a ceiling, and as a floor. Or NDL_NONE.
    uint32_t next_in_bucket;
    uint32_t walls_before; // How many drawsegs the original has when it opens this.
} ndl_visplane;

// Texel positions, in 32.32 fixed point.
typedef int64_t ndl_texels;
enum { NDL_TEXEL_BITS = 32 };

// A vissprite.
typedef struct ndl_sprite {
    ndl_picture picture;
    ndl_look look;
    uint32_t sector;
    int32_t light;
    ndl_range rows;    // Those that the surfaces of deep water leave to it.
    uint32_t order;    // In which the walk met it.
    ndl_fixed x, y, z; // Its thing's.
    ndl_fixed top;     // The height of its top row above the eye.
    ndl_range columns; // May be empty.
    ndl_fixed scale;   // Rows to a unit.
    int32_t nearness;
    ndl_texels first_u, u_step, v_step;
} ndl_sprite;

// The eye, in the forms that each precision needs.
typedef struct ndl_eye {
    ndl_view view;
    double x, y, sine, cosine;
} ndl_eye;

typedef struct ndl_draw_list {
    const ndl_projection *projection;
    const ndl_scene *scene;
    const ndl_assets *assets;
    const struct ndl_fine_seg *fine_segs; // At fine precision.
    ndl_eye eye;
    // Deep water makes a sector look one way in front of a wall and another behind it.
    ndl_shown_sectors fronts, backs;
    uint32_t eye_heights; // The `heights_sector` where the eye is, or NDL_NONE.
    ndl_counts counts;

    // There are as many of these as the counts say. Walls go from near to far.
    ndl_wall *walls;
    ndl_visplane *planes;
    uint32_t first_split; // The visplanes from here on were split off earlier ones.
    ndl_sprite *sprites;
    ndl_rows *runs; // For each wall, those of each kind in turn.
    size_t column_count;
    size_t wall_capacity, plane_capacity, sprite_capacity, run_capacity;
} ndl_draw_list;

// The first is for the wall's first column.
static inline const ndl_rows *ndl_wall_runs(const ndl_draw_list *frame, const ndl_wall *wall,
                                            ndl_run_kind kind)
{
    return frame->runs + (size_t)wall->first_column * NDL_RUN_KINDS +
           kind * ndl_padded_width(wall->columns);
}

static inline ndl_range ndl_overlap(ndl_range a, ndl_range b)
{
    return (ndl_range){a.start > b.start ? a.start : b.start, a.end < b.end ? a.end : b.end};
}

// The least range that holds both.
static inline ndl_range ndl_hull(ndl_range a, ndl_range b)
{
    return (ndl_range){a.start < b.start ? a.start : b.start, a.end > b.end ? a.end : b.end};
}

// How many times as fast as the slowest current a floor with this special scrolls. Heretic scrolls
// only those that push east.
static inline uint32_t ndl_current_pace(int32_t special)
{
    enum { LAVA_FLOW = 4, SLOWEST = 20, FASTEST = 24 };
    return special == LAVA_FLOW                       ? 8
           : special >= SLOWEST && special <= FASTEST ? 1U << (special - SLOWEST)
                                                      : 0;
}

// The height at which a wall's upper texture starts. Between two skies there is none.
static inline ndl_fixed ndl_wall_ceiling(const ndl_scene *scene, const ndl_scene_sector *front,
                                         const ndl_scene_sector *back)
{
    // Without a branch, which could not be predicted.
    uint32_t unlike =
        (front->ceiling_flat ^ scene->sky_flat) | (back->ceiling_flat ^ scene->sky_flat);
    return front->ceiling ^ ((front->ceiling ^ back->ceiling) & -(ndl_fixed)!unlike);
}

#endif
