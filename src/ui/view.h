// The player's view, in a window of the chosen size with a border round it.
#ifndef NDL_UI_VIEW_H
#define NDL_UI_VIEW_H

#include "nodeline/game.h"
#include "ui/canvas.h"
#include "ui/spectator.h"

// What is kept from frame to frame. A zeroed struct is ready.
typedef struct ndl_viewport {
    ndl_camera *camera;
    ndl_renderer *renderer;
    ndl_render_options options; // That the renderer was made with.
} ndl_viewport;

void ndl_viewport_free(ndl_viewport *viewport);

typedef struct ndl_viewing {
    const ndl_content *content;
    const ndl_game *game, *before; // These and the next two are as in ndl_camera_aim.
    ndl_fixed fraction;
    uint32_t player;
    ndl_angle extra_turn;
    bool *seen_lines;
    int32_t screen_size;
    uint32_t threads;
    double look_slope;
    const ndl_spectator *spectator;
} ndl_viewing;

// `eye` gets where the view was from.
NDL_NODISCARD ndl_status ndl_draw_view(ndl_viewport *viewport, const ndl_canvas *canvas,
                                       const ndl_viewing *viewing, ndl_view *eye, ndl_error *err);

ndl_screen_area ndl_view_area(const ndl_canvas *canvas, int32_t screen_size);

// Fills what a wide frame has to each side of the status bar.
void ndl_draw_status_sides(const ndl_canvas *canvas, const ndl_content *content);

// Where a player is, as of the last tic.
ndl_view ndl_eye_of(const ndl_world *world, uint32_t number);

#endif
