// What is written over the view, that the original lacks.
#ifndef NDL_UI_HUD_H
#define NDL_UI_HUD_H

#include "ui/game_ui.h"

typedef struct ndl_clock_text {
    char text[16];
} ndl_clock_text;

// Such as "12:05".
ndl_clock_text ndl_clock_of(uint32_t tics);

// Kills, items, secrets and time, of all the players together.
void ndl_draw_level_stats(const ndl_canvas *canvas, int32_t y, const ndl_world *world);

void ndl_draw_crosshair(const ndl_canvas *canvas, ndl_screen_area view);

// In the notation of tool-assisted demos, such as "MF50 SR40 TL3 FIRE". Looking, flying and the
// artifact are on a second line.
void ndl_draw_command(const ndl_canvas *canvas, int32_t y, ndl_command command);

enum { TIME_BAR_X = 8, TIME_BAR_WIDTH = SCREEN_WIDTH - 2 * TIME_BAR_X, TIME_BAR_HEIGHT = 4 };

typedef struct ndl_time_bar {
    uint32_t tic, passed, total; // Up to `passed`, seeking is quick.
    int32_t speed;               // In percent.
} ndl_time_bar;

// Just above the status bar.
static inline int32_t ndl_time_bar_y(const ndl_game_ui *ui)
{
    return ui->status_bar_top - 2 * TIME_BAR_HEIGHT;
}

void ndl_draw_time_bar(const ndl_canvas *canvas, ndl_time_bar bar);

#endif
