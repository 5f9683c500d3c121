// Where frames go in a window, and how large they are drawn.
#ifndef PLAY_LAYOUT_H
#define PLAY_LAYOUT_H

#include "nodeline/canvas.h"
#include "nodeline/input.h"

// In a window's pixels.
typedef struct play_area {
    int x, y, width, height;
} play_area;

// The part of a window that frames cover.
play_area play_picture_area(const ndl_settings *settings, int width, int height);

ndl_frame_size play_frame_size(const ndl_settings *settings, play_area area);

// For a pointer at this place in the window.
ndl_input play_pointer_at(const ndl_settings *settings, play_area area, double x, double y);

#endif
