// The wipe: the old screen melts down in strips, and shows the new one.
#ifndef NDL_UI_WIPE_H
#define NDL_UI_WIPE_H

#include "ui/canvas.h"

enum { NDL_WIPE_STRIPS = SCREEN_WIDTH / 2 };

// A zeroed struct is a wipe that is over.
typedef struct ndl_wipe {
    ndl_image old;                   // No pixels unless it is running.
    int32_t fallen[NDL_WIPE_STRIPS]; // Below 0, the tics until the strip starts.
    uint64_t random;
} ndl_wipe;

// Copies the screen. Without the memory for that, there is no wipe.
void ndl_wipe_start(ndl_wipe *wipe, const ndl_image *screen);
void ndl_wipe_stop(ndl_wipe *wipe);
void ndl_wipe_tic(ndl_wipe *wipe);

// Lays what is left of the old screen over an image, `fraction` of the way to the next tic.
void ndl_draw_wipe(const ndl_wipe *wipe, const ndl_image *image, double fraction);

#endif
