// What the game's own screens need of a camera.
#ifndef NDL_GAME_CAMERA_H
#define NDL_GAME_CAMERA_H

#include "nodeline/game.h"

// Suits the camera's last shot to a view of the original's size 3 to 11, once. The size moves
// Heretic's weapon and, at exact precision, rounds its horizon.
void ndl_camera_fit(ndl_camera *camera, int32_t screen_size, bool is_exact, ndl_shot *shot);

#endif
