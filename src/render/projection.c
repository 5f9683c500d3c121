#include "render/projection.h"

#include <math.h>

#include "assets/assets.h"
#include "base/error.h"

enum { SHADES_PER_BAND = 4 };

static uint8_t shade(int32_t band, int32_t brightening)
{
    int32_t row = (NDL_LIGHT_BANDS - 1 - band) * SHADES_PER_BAND - brightening / 2;
    return (uint8_t)NDL_MIN(NDL_MAX(row, 0), NDL_SHADES - 1);
}

// Vanilla: R_InitLightTables
static void set_shades(ndl_projection *projection)
{
    // At exact precision nearness is the scale on the screen, which shrinks with the window.
    int32_t width = projection->exact ? projection->width : NDL_CLASSIC_WIDTH;
    for (int32_t band = 0; band < NDL_LIGHT_BANDS; band++) {
        for (int32_t i = 0; i < NDL_NEARNESSES; i++)
            projection->wall_shades[band][i] = shade(band, i * NDL_CLASSIC_WIDTH / width);
        for (int32_t i = 0; i < NDL_REMOTENESSES; i++)
            projection->floor_shades[band][i] = shade(band, NDL_CLASSIC_FOCUS / (i + 1));
    }
}

static void set_row_depths(ndl_projection *projection)
{
    for (int32_t y = 0; y < projection->height; y++)
        projection->row_depths[y] = ndl_div(
            projection->focus, ndl_abs((2 * y + 1 - projection->twice_horizon) * (NDL_UNIT / 2)));
}

// Both tables come from the tangents, so the field is a little over 90 degrees.
// Vanilla: R_InitTextureMapping, R_ExecuteSetViewSize
static void set_exact(ndl_projection *projection)
{
    enum { DIRECTIONS = NDL_FINE_ANGLES / 2, LEFT_EDGE = DIRECTIONS * 3 / 4 };
    projection->focus = ndl_from_units(projection->width / 2);
    projection->twice_horizon = projection->height / 2 * 2;
    projection->sky_step = NDL_UNIT * NDL_CLASSIC_WIDTH / projection->width;

    ndl_fixed distance = ndl_div(projection->focus, ndl_tangent_table[LEFT_EDGE]);
    int32_t unassigned = projection->width;
    for (int32_t i = 0; i < DIRECTIONS; i++) {
        int64_t sideways = (int64_t)ndl_tangent_table[i] * distance >> NDL_FRACTION_BITS;
        int64_t x = (projection->focus - sideways + NDL_UNIT - 1) >> NDL_FRACTION_BITS;
        for (; unassigned >= NDL_MAX(x, 0); unassigned--)
            projection->column_angles[unassigned] = ((ndl_angle)i << NDL_FINE_SHIFT) - NDL_ANGLE_90;
        projection->column_at[i] = (int16_t)NDL_MIN(NDL_MAX(x, 0), projection->width);
    }
    projection->half_field = projection->column_angles[0];
    for (int32_t x = 0; x < projection->width; x++)
        projection->column_reaches[x] =
            ndl_div(NDL_UNIT, ndl_abs(ndl_cosine(projection->column_angles[x])));
    set_row_depths(projection);
}

static void set_fine(ndl_projection *projection, const ndl_render_options *options)
{
    const double classic_aspect = 4.0 / 3;
    double base_width = options->base_width, base_height = options->base_height;
    if (!options->base_width || !options->base_height) {
        base_width = NDL_MIN(projection->width, projection->height * classic_aspect);
        base_height = base_width / classic_aspect;
    }
    projection->focus_x = base_width / 2;
    projection->focus_y = base_height * NDL_CLASSIC_FOCUS / NDL_CLASSIC_HEIGHT;
    projection->half_slope = projection->width / base_width;
    projection->twice_horizon = projection->height - 1;
    projection->sky_step = (ndl_fixed)(NDL_UNIT * NDL_CLASSIC_HEIGHT / base_height);
}

ndl_status ndl_projection_init(ndl_projection *projection, const ndl_render_options *options,
                               ndl_error *err)
{
    uint32_t width = options->width ? options->width : NDL_CLASSIC_WIDTH;
    uint32_t height = options->height ? options->height : NDL_CLASSIC_HEIGHT;
    if (width > NDL_MAX_IMAGE_SIZE || height > NDL_MAX_IMAGE_SIZE)
        return NDL_FAIL(err, NDL_ERROR_LIMIT, "cannot draw at %ux%u: the most is %d pixels a side",
                        width, height, NDL_MAX_IMAGE_SIZE);
    *projection = (ndl_projection){.width = (int32_t)width, .height = (int32_t)height};
    projection->exact = options->precision == NDL_PRECISION_AUTO
                            ? width == NDL_CLASSIC_WIDTH && height == NDL_CLASSIC_HEIGHT
                            : options->precision == NDL_PRECISION_EXACT;
    if (projection->exact &&
        (width > NDL_CLASSIC_WIDTH || height > NDL_CLASSIC_HEIGHT || width % 2))
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT,
                        "exact precision needs an even width and at most 320x200, not %ux%u", width,
                        height);
    if (projection->exact)
        set_exact(projection);
    else
        set_fine(projection, options);
    set_shades(projection);
    return NDL_OK;
}

// Heretic: R_SetupFrame
static int32_t rows_of_look(const ndl_projection *projection, int32_t look)
{
    enum { FULL_SCREEN = 11, TENTHS = 10 };
    look = NDL_MAX(NDL_LOWEST_LOOK, NDL_MIN(look, NDL_HIGHEST_LOOK));
    if (projection->exact)
        return look *
               (projection->height == NDL_CLASSIC_HEIGHT
                    ? FULL_SCREEN
                    : projection->width * TENTHS / NDL_CLASSIC_WIDTH) /
               TENTHS;
    double scale = NDL_MIN(projection->focus_y, NDL_MAX_IMAGE_SIZE) / NDL_CLASSIC_FOCUS;
    bool is_full = projection->height + 1 >= scale * NDL_CLASSIC_HEIGHT;
    return (int32_t)lrint(look * scale * (is_full ? FULL_SCREEN : TENTHS) / TENTHS);
}

void ndl_projection_look(ndl_projection *projection, int32_t look, ndl_fixed slope, int32_t rows)
{
    slope = NDL_MIN(NDL_MAX(slope, -NDL_MAX_LOOK_SLOPE), NDL_MAX_LOOK_SLOPE);
    double focus = projection->exact ? ndl_to_real(projection->focus) : projection->focus_y;
    int32_t shear = (int32_t)lrint(ndl_to_real(slope) * NDL_MIN(focus, NDL_MAX_IMAGE_SIZE));
    rows = NDL_MAX(-projection->height, NDL_MIN(rows, projection->height));
    shear += NDL_MAX(-projection->height,
                     NDL_MIN(rows + rows_of_look(projection, look), projection->height));
    projection->twice_horizon += 2 * (shear - projection->shear);
    projection->shear = shear;
}

void ndl_projection_prepare_rows(ndl_projection *projection)
{
    if (projection->exact && projection->depths_shear != projection->shear)
        set_row_depths(projection);
    projection->depths_shear = projection->shear;
}
