#include "ui/wipe.h"

#include "base/hash.h"
#include "base/memory.h"

enum { LONGEST_WAIT = 15, RUN_UP = 16, TOP_SPEED = 8 };

void ndl_wipe_start(ndl_wipe *wipe, const ndl_image *screen)
{
    ndl_wipe_stop(wipe);
    if (ndl_image_create(NDL_PIXELS_INDEXED, screen->width, screen->height, &wipe->old, NULL))
        return;
    for (size_t y = 0; y < screen->height; y++)
        memcpy(wipe->old.pixels + y * wipe->old.pitch, screen->pixels + y * screen->pitch,
               screen->width);
    int32_t wait = (int32_t)ndl_random_below(&wipe->random, LONGEST_WAIT + 1);
    for (size_t strip = 0; strip < NDL_WIPE_STRIPS; strip++) {
        wipe->fallen[strip] = -wait;
        wait += (int32_t)ndl_random_below(&wipe->random, 3) - 1;
        wait = NDL_MAX(0, NDL_MIN(wait, LONGEST_WAIT));
    }
}

void ndl_wipe_stop(ndl_wipe *wipe)
{
    ndl_image_free(&wipe->old);
}

static int32_t speed_at(int32_t fallen)
{
    return fallen < 0 ? 1 : fallen < RUN_UP ? fallen + 1 : TOP_SPEED;
}

void ndl_wipe_tic(ndl_wipe *wipe)
{
    bool is_over = true;
    for (size_t strip = 0; strip < NDL_WIPE_STRIPS && wipe->old.pixels; strip++) {
        wipe->fallen[strip] += speed_at(wipe->fallen[strip]);
        is_over &= wipe->fallen[strip] >= SCREEN_HEIGHT;
    }
    if (is_over)
        ndl_wipe_stop(wipe);
}

void ndl_draw_wipe(const ndl_wipe *wipe, const ndl_image *image, double fraction)
{
    if (!wipe->old.pixels || wipe->old.width != image->width || wipe->old.height != image->height)
        return;
    for (size_t strip = 0; strip < NDL_WIPE_STRIPS; strip++) {
        double fallen = wipe->fallen[strip] + fraction * speed_at(wipe->fallen[strip]);
        size_t top = (size_t)(NDL_MAX(fallen, 0) * image->height / SCREEN_HEIGHT);
        size_t left = strip * image->width / NDL_WIPE_STRIPS;
        size_t right = (strip + 1) * image->width / NDL_WIPE_STRIPS;
        for (size_t y = top; y < image->height; y++)
            memcpy(image->pixels + y * image->pitch + left,
                   wipe->old.pixels + (y - top) * wipe->old.pitch + left, right - left);
    }
}
