#include "play/layout.h"

#include <math.h>

#include "nodeline/render.h"

// The shape of the original's screen.
static double screen_aspect(const ndl_settings *settings)
{
    return settings->aspect_correction ? 4.0 / 3 : (double)NDL_CLASSIC_WIDTH / NDL_CLASSIC_HEIGHT;
}

static int rounded(double size, int most)
{
    return (int)lround(fmax(1, fmin(size, most)));
}

play_area play_picture_area(const ndl_settings *settings, int width, int height)
{
    bool fills_width = settings->widescreen && !settings->classic;
    play_area area = {.width =
                          rounded(fills_width ? width : height * screen_aspect(settings), width),
                      .height = rounded(width / screen_aspect(settings), height)};
    area.x = (width - area.width) / 2;
    area.y = (height - area.height) / 2;
    return area;
}

ndl_frame_size play_frame_size(const ndl_settings *settings, play_area area)
{
    if (settings->classic)
        return (ndl_frame_size){NDL_CLASSIC_WIDTH, NDL_CLASSIC_HEIGHT, NDL_CLASSIC_WIDTH};
    int wanted = settings->resolution ? settings->resolution : area.height;
    int height = wanted > NDL_CLASSIC_HEIGHT ? wanted : NDL_CLASSIC_HEIGHT;
    int width = rounded((double)area.width * height / area.height, NDL_MAX_IMAGE_SIZE);
    int screen_width = rounded(height * screen_aspect(settings), width);
    return (ndl_frame_size){(uint32_t)width, (uint32_t)height, (uint32_t)screen_width};
}

ndl_input play_pointer_at(const ndl_settings *settings, play_area area, double x, double y)
{
    ndl_frame_size frame = play_frame_size(settings, area);
    return (ndl_input){.kind = NDL_INPUT_POINTER,
                       .x = (int32_t)((x - area.x) / area.width * frame.width),
                       .y = (int32_t)((y - area.y) / area.height * frame.height)};
}
