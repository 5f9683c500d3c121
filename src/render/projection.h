// How the world maps to a picture of one size and precision.
#ifndef NDL_RENDER_PROJECTION_H
#define NDL_RENDER_PROJECTION_H

#include "base/fixed.h"
#include "nodeline/render.h"

enum {
    NDL_LIGHT_BANDS = 16,    // Sector light levels go in steps of 16.
    NDL_NEARNESSES = 48,     // Steps by which a wall or sprite brightens as it comes closer.
    NDL_NEARNESS_SHIFT = 12, // From a scale on the original's screen to such a step.
    NDL_REMOTENESSES = 128,  // Steps of 16 units by which a floor darkens.
    NDL_CLASSIC_FOCUS = NDL_CLASSIC_WIDTH / 2,
    // At fine precision, rows are sampled 1/512 below their centres. Round numbers often put an
    // edge exactly on a centre, and rounding would then show a row from the texture's other end.
    NDL_NUDGE_SHIFT = 9,
};

typedef struct ndl_projection {
    bool exact;
    int32_t width, height;
    int32_t twice_horizon; // Twice the row, measured to pixel centres, that is level with the eye.
    int32_t shear;         // The rows by which looking up has moved that down.
    int32_t depths_shear;  // That `row_depths` are for.
    ndl_fixed sky_step;    // Texels to a row.

    // Rows of COLORMAP.
    uint8_t wall_shades[NDL_LIGHT_BANDS][NDL_NEARNESSES];
    uint8_t floor_shades[NDL_LIGHT_BANDS][NDL_REMOTENESSES];

    // Exact precision.
    ndl_fixed focus;                        // Half the width.
    ndl_angle half_field;                   // From straight ahead to the left edge.
    int16_t column_at[NDL_FINE_ANGLES / 2]; // For directions from due right to due left.
    ndl_angle column_angles[NDL_CLASSIC_WIDTH + 1];
    ndl_fixed column_reaches[NDL_CLASSIC_WIDTH]; // Along a column's ray, to get one unit ahead.
    ndl_fixed row_depths[NDL_CLASSIC_HEIGHT];    // To a floor or ceiling one unit from the eye.

    // Fine precision: the pixels that one unit covers when it is one unit away.
    double focus_x, focus_y;
    double half_slope; // Units to the side, for each unit ahead, at the picture's edge.
} ndl_projection;

NDL_NODISCARD ndl_status ndl_projection_init(ndl_projection *projection,
                                             const ndl_render_options *options, ndl_error *err);

// Moves the horizon for ndl_view.look, and for ndl_draw_options.look_slope and look_rows.
void ndl_projection_look(ndl_projection *projection, int32_t look, ndl_fixed slope, int32_t rows);

// Counting can do without this, but drawing needs it once the horizon has moved.
void ndl_projection_prepare_rows(ndl_projection *projection);

#endif
