#include "ui/hud.h"

#include <stdio.h>
#include <stdlib.h>

#include "assets/assets.h"
#include "base/memory.h"

ndl_clock_text ndl_clock_of(uint32_t tics)
{
    ndl_clock_text clock;
    uint32_t seconds = tics / NDL_TICS_PER_SECOND;
    snprintf(clock.text, sizeof clock.text, "%u:%02u", seconds / 60, seconds % 60);
    return clock;
}

void ndl_draw_level_stats(const ndl_canvas *canvas, int32_t y, const ndl_world *world)
{
    const ndl_level_status *status = ndl_world_status(world);
    ndl_score sum = {0};
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        const ndl_score *score = &ndl_world_player(world, i)->score;
        sum.kills += score->kills;
        sum.items += score->items;
        sum.secrets += score->secrets;
    }
    char text[128];
    snprintf(text, sizeof text, "K %d/%d  I %d/%d  S %d/%d  %s", sum.kills, status->kills,
             sum.items, status->items, sum.secrets, status->secrets,
             ndl_clock_of(status->time).text);
    ndl_canvas_text(canvas, -ndl_canvas_margin(canvas), y, text);
}

// In the image's own pixels, since the screen's would hide what is aimed at.
void ndl_draw_crosshair(const ndl_canvas *canvas, ndl_screen_area view)
{
    const ndl_image *image = &canvas->image;
    int32_t half = (int32_t)image->height / 720, gap = 2 * half + 2,
            reach = gap + (int32_t)image->height / 100;
    int32_t x = (int32_t)image->width / 2, y = ndl_canvas_y(canvas, view.y + view.height / 2);
    uint8_t colour = ndl_nearest_colour(canvas->assets, 96, 255, 96);
    for (int32_t down = -reach; down <= reach; down++) {
        for (int32_t right = -reach; right <= reach; right++) {
            bool is_arm =
                NDL_MIN(abs(down), abs(right)) <= half && NDL_MAX(abs(down), abs(right)) >= gap;
            if (is_arm && (uint32_t)(x + right) < image->width &&
                (uint32_t)(y + down) < image->height)
                image->pixels[(size_t)(y + down) * image->pitch + (size_t)(x + right)] = colour;
        }
    }
}

static void draw_move(const ndl_canvas *canvas, int32_t x, int32_t y, const char *more,
                      const char *less, int amount)
{
    char text[16];
    snprintf(text, sizeof text, "%s%d", amount > 0 ? more : less, abs(amount));
    if (amount)
        ndl_canvas_text(canvas, x, y, text);
}

void ndl_draw_command(const ndl_canvas *canvas, int32_t y, ndl_command command)
{
    enum { COLUMN = 44, NEXT_LINE = 10, COARSE_TURN = 256 };
    int32_t x = -ndl_canvas_margin(canvas),
            buttons = command.buttons & NDL_BUTTON_SYSTEM ? 0 : command.buttons;
    draw_move(canvas, x, y, "MF", "MB", command.forward);
    draw_move(canvas, x + COLUMN, y, "SR", "SL", command.right);
    draw_move(canvas, x + 2 * COLUMN, y, "TL", "TR", command.turn / COARSE_TURN);
    ndl_canvas_text(canvas, x + 3 * COLUMN, y, buttons & NDL_BUTTON_FIRE ? "Fire" : "");
    ndl_canvas_text(canvas, x + 4 * COLUMN, y, buttons & NDL_BUTTON_USE ? "Use" : "");
    draw_move(canvas, x + 5 * COLUMN, y, "W", "",
              buttons & NDL_BUTTON_CHANGE ? (buttons >> NDL_BUTTON_WEAPON_SHIFT) + 1 : 0);
    y += NEXT_LINE;
    draw_move(canvas, x, y, "LU", "LD", command.look == NDL_RECENTRE ? 0 : command.look);
    ndl_canvas_text(canvas, x, y, command.look == NDL_RECENTRE ? "LC" : "");
    draw_move(canvas, x + COLUMN, y, "FU", "FD", command.fly == NDL_RECENTRE ? 0 : command.fly);
    ndl_canvas_text(canvas, x + COLUMN, y, command.fly == NDL_RECENTRE ? "FC" : "");
    draw_move(canvas, x + 2 * COLUMN, y, "A", "", command.artifact);
}

static void fill_bar(const ndl_canvas *canvas, uint32_t part, uint32_t total, uint8_t colour)
{
    int32_t width = (int32_t)((uint64_t)NDL_MIN(part, total) * TIME_BAR_WIDTH / NDL_MAX(total, 1));
    ndl_canvas_fill(canvas, TIME_BAR_X, ndl_time_bar_y(ndl_ui_of(canvas->game)), width,
                    TIME_BAR_HEIGHT, colour);
}

void ndl_draw_time_bar(const ndl_canvas *canvas, ndl_time_bar bar)
{
    int32_t y = ndl_time_bar_y(ndl_ui_of(canvas->game)), text_y = y - 10;
    ndl_canvas_fill(canvas, TIME_BAR_X - 1, y - 1, TIME_BAR_WIDTH + 2, TIME_BAR_HEIGHT + 2,
                    COLOUR_BLACK);
    fill_bar(canvas, 1, 1, ndl_nearest_colour(canvas->assets, 64, 64, 64));
    fill_bar(canvas, bar.passed, bar.total, ndl_nearest_colour(canvas->assets, 140, 140, 140));
    fill_bar(canvas, bar.tic, bar.total, ndl_nearest_colour(canvas->assets, 255, 40, 40));
    char text[64];
    snprintf(text, sizeof text, "%s / %s  tic %u", ndl_clock_of(bar.tic).text,
             ndl_clock_of(bar.total).text, bar.tic);
    ndl_canvas_text(canvas, TIME_BAR_X, text_y, text);
    snprintf(text, sizeof text, "%d%%", bar.speed);
    ndl_canvas_text(canvas, TIME_BAR_X + TIME_BAR_WIDTH - ndl_canvas_text_width(canvas, text),
                    text_y, text);
}
