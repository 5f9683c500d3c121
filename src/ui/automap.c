// Steering the automap.
#include "ui/automap.h"

#include <math.h>

#include "base/fixed.h"

#define FIRST_SHARE (45875.0 / NDL_UNIT) // Of the map, that is in view at first.
#define ZOOM_PER_TIC 1.02
#define ZOOM_PER_NOTCH 1.2
#define PLAYER_WIDTH 32.0 // At the greatest scale, it fills the height.
#define PAN_PER_TIC 4.0

// In 16.16, as in the original, so that lines fall on the same pixels.
static double rounded(double scale)
{
    return floor(scale * NDL_UNIT) / NDL_UNIT;
}

double ndl_automap_least_scale(const ndl_automap *automap)
{
    const ndl_box *box = &automap->bounds;
    double width = ndl_to_real(box->right) - ndl_to_real(box->left);
    double height = ndl_to_real(box->top) - ndl_to_real(box->bottom);
    return rounded(
        fmin(SCREEN_WIDTH / fmax(width, 1), automap->height / fmax(height, PLAYER_WIDTH)));
}

static void zoom(ndl_automap *automap, double factor)
{
    double least = ndl_automap_least_scale(automap);
    double scale = (automap->shows_all ? least : automap->scale) * factor;
    automap->scale = fmax(least, fmin(rounded(scale), automap->height / PLAYER_WIDTH));
    automap->shows_all = false;
}

void ndl_automap_reset(ndl_automap *automap, const ndl_map *map, int32_t height)
{
    automap->height = height;
    automap->drift_x = automap->drift_y = 0;
    automap->is_open = false;
    automap->bounds = ndl_map_bounds(map);
    automap->marks_made = 0;
    automap->shows_all = true;
    zoom(automap, 1 / FIRST_SHARE);
}

bool ndl_automap_takes(const ndl_automap *automap, uint32_t which)
{
    bool is_arrow = which >= NDL_KEYCODE_RIGHT && which <= NDL_KEYCODE_UP;
    bool zooms = which == NDL_KEYCODE_MINUS || which == NDL_KEYCODE_EQUALS ||
                 which == NDL_KEYCODE_KEYPAD_MINUS || which == NDL_KEYCODE_KEYPAD_PLUS ||
                 which == NDL_KEYCODE_WHEEL_UP || which == NDL_KEYCODE_WHEEL_DOWN ||
                 which == NDL_KEYCODE_PAD_UP || which == NDL_KEYCODE_PAD_DOWN;
    return automap->is_open && (zooms || (is_arrow && automap->is_free));
}

const char *ndl_automap_press(ndl_automap *automap, const ndl_input *input)
{
    if (input->which == NDL_KEYCODE_WHEEL_UP || input->which == NDL_KEYCODE_WHEEL_DOWN)
        zoom(automap, input->which == NDL_KEYCODE_WHEEL_UP ? ZOOM_PER_NOTCH : 1 / ZOOM_PER_NOTCH);
    automap->shows_all ^= input->which == NDL_KEYCODE_0;
    switch (input->character) {
    case 'f':
        automap->is_free = !automap->is_free;
        return automap->is_free ? "AMSTR_FOLLOWOFF" : "AMSTR_FOLLOWON";
    case 'g':
        automap->has_grid = !automap->has_grid;
        return automap->has_grid ? "AMSTR_GRIDON" : "AMSTR_GRIDOFF";
    case 'm':
        automap->marks[automap->marks_made++ % NDL_AUTOMAP_MARKS] = automap->centre;
        return "AMSTR_MARKEDSPOT";
    case 'c':
        automap->marks_made = 0;
        return "AMSTR_MARKSCLEARED";
    default:
        return NULL;
    }
}

static double pan(double place, double distance, ndl_fixed least, ndl_fixed most)
{
    return fmax(ndl_to_real(least), fmin(place + distance, ndl_to_real(most)));
}

void ndl_automap_tic(ndl_automap *automap, const ndl_controls *keys, ndl_spot player)
{
    const bool *held = keys->held;
    ndl_spot before = automap->centre;
    if (!automap->is_open || !automap->is_free)
        automap->centre = player;
    if (!automap->is_open)
        return;
    if (held[NDL_KEYCODE_EQUALS] || held[NDL_KEYCODE_KEYPAD_PLUS] || held[NDL_KEYCODE_PAD_UP])
        zoom(automap, ZOOM_PER_TIC);
    if (held[NDL_KEYCODE_MINUS] || held[NDL_KEYCODE_KEYPAD_MINUS] || held[NDL_KEYCODE_PAD_DOWN])
        zoom(automap, 1 / ZOOM_PER_TIC);
    double scale = automap->shows_all ? ndl_automap_least_scale(automap) : automap->scale;
    if (automap->is_free) {
        double step = PAN_PER_TIC / scale;
        double east = step * (held[NDL_KEYCODE_RIGHT] - held[NDL_KEYCODE_LEFT]);
        double north = step * (held[NDL_KEYCODE_UP] - held[NDL_KEYCODE_DOWN]);
        const ndl_box *box = &automap->bounds;
        automap->centre.x = pan(automap->centre.x, east, box->left, box->right);
        automap->centre.y = pan(automap->centre.y, north, box->bottom, box->top);
    }
    automap->drift_x += (int32_t)(floor(automap->centre.x * scale) - floor(before.x * scale));
    automap->drift_y -= (int32_t)(floor(automap->centre.y * scale) - floor(before.y * scale));
}
