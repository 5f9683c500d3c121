// A player's settings and key bindings, and the text file that keeps them.
#ifndef NODELINE_SETTINGS_H
#define NODELINE_SETTINGS_H

#include "nodeline/base.h"

NDL_BEGIN_DECLS

#define NDL_SETTINGS_FORMAT 1
#define NDL_MAX_SETTINGS_SIZE 65536
#define NDL_MAX_WINDOW_SIZE 8192

// A key or a button. Keys are known by their places, as USB usage numbers, so W is the
// key that a US keyboard has there.
// clang-format off
typedef enum ndl_keycode {
    NDL_KEYCODE_NONE,
    NDL_KEYCODE_A = 4, NDL_KEYCODE_1 = 30, NDL_KEYCODE_0 = 39,
    NDL_KEYCODE_ENTER, NDL_KEYCODE_ESCAPE, NDL_KEYCODE_BACKSPACE, NDL_KEYCODE_TAB, NDL_KEYCODE_SPACE,
    NDL_KEYCODE_MINUS, NDL_KEYCODE_EQUALS,
    NDL_KEYCODE_CAPS_LOCK = 57, NDL_KEYCODE_F1, NDL_KEYCODE_F12 = NDL_KEYCODE_F1 + 11,
    NDL_KEYCODE_PRINT_SCREEN, NDL_KEYCODE_SCROLL_LOCK, NDL_KEYCODE_PAUSE, NDL_KEYCODE_INSERT,
    NDL_KEYCODE_HOME, NDL_KEYCODE_PAGE_UP, NDL_KEYCODE_DELETE, NDL_KEYCODE_END, NDL_KEYCODE_PAGE_DOWN,
    NDL_KEYCODE_RIGHT, NDL_KEYCODE_LEFT, NDL_KEYCODE_DOWN, NDL_KEYCODE_UP,
    NDL_KEYCODE_KEYPAD_MINUS = 86, NDL_KEYCODE_KEYPAD_PLUS, NDL_KEYCODE_KEYPAD_ENTER,
    NDL_KEYCODE_LEFT_CTRL = 224, NDL_KEYCODE_LEFT_SHIFT, NDL_KEYCODE_LEFT_ALT,
    NDL_KEYCODE_RIGHT_CTRL = 228, NDL_KEYCODE_RIGHT_SHIFT, NDL_KEYCODE_RIGHT_ALT,

    NDL_KEYCODE_MOUSE_LEFT = 256, NDL_KEYCODE_MOUSE_MIDDLE, NDL_KEYCODE_MOUSE_RIGHT,
    NDL_KEYCODE_MOUSE_4, NDL_KEYCODE_MOUSE_5, NDL_KEYCODE_WHEEL_UP, NDL_KEYCODE_WHEEL_DOWN,

    NDL_KEYCODE_PAD_A, NDL_KEYCODE_PAD_B, NDL_KEYCODE_PAD_X, NDL_KEYCODE_PAD_Y, NDL_KEYCODE_PAD_BACK,
    NDL_KEYCODE_PAD_GUIDE, NDL_KEYCODE_PAD_START, NDL_KEYCODE_PAD_LEFT_STICK,
    NDL_KEYCODE_PAD_RIGHT_STICK, NDL_KEYCODE_PAD_LEFT_BUMPER, NDL_KEYCODE_PAD_RIGHT_BUMPER,
    NDL_KEYCODE_PAD_UP, NDL_KEYCODE_PAD_DOWN, NDL_KEYCODE_PAD_LEFT, NDL_KEYCODE_PAD_RIGHT,
    NDL_KEYCODE_PAD_LEFT_TRIGGER, NDL_KEYCODE_PAD_RIGHT_TRIGGER,
    NDL_KEYCODE_COUNT,
} ndl_keycode;

// What keys can be bound to.
typedef enum ndl_control {
    NDL_CONTROL_FORWARD, NDL_CONTROL_BACK, NDL_CONTROL_STRAFE_LEFT, NDL_CONTROL_STRAFE_RIGHT,
    NDL_CONTROL_TURN_LEFT, NDL_CONTROL_TURN_RIGHT, NDL_CONTROL_FIRE, NDL_CONTROL_USE,
    NDL_CONTROL_RUN, NDL_CONTROL_STRAFE, NDL_CONTROL_ALWAYS_RUN,
    NDL_CONTROL_WEAPON_1, NDL_CONTROL_WEAPON_7 = NDL_CONTROL_WEAPON_1 + 6,
    NDL_CONTROL_NEXT_WEAPON, NDL_CONTROL_PREVIOUS_WEAPON, NDL_CONTROL_AUTOMAP, NDL_CONTROL_PAUSE,
    NDL_CONTROL_QUICK_SAVE, NDL_CONTROL_QUICK_LOAD, NDL_CONTROL_SCREENSHOT, NDL_CONTROL_CHAT,
    NDL_CONTROL_LAST_WEAPON, NDL_CONTROL_REWIND, NDL_CONTROL_RESTART_LEVEL, NDL_CONTROL_NEXT_LEVEL,
    // Heretic's.
    NDL_CONTROL_PREVIOUS_ARTIFACT, NDL_CONTROL_NEXT_ARTIFACT, NDL_CONTROL_USE_ARTIFACT,
    NDL_CONTROL_LOOK_UP, NDL_CONTROL_LOOK_DOWN, NDL_CONTROL_LOOK_AHEAD,
    NDL_CONTROL_FLY_UP, NDL_CONTROL_FLY_DOWN, NDL_CONTROL_LAND,
    NDL_CONTROL_COUNT,
} ndl_control;
// clang-format on

#define NDL_MAX_BINDINGS 4 // For one control.

// Values of `screen_size`. Those below the first have a border round the view.
enum { NDL_SIZE_STATUS_BAR = 10, NDL_SIZE_OVERLAY, NDL_SIZE_BARE };

// Values of `level_stats`.
enum { NDL_STATS_OFF, NDL_STATS_IN_AUTOMAP, NDL_STATS_ALWAYS };

#define NDL_RANKED_WEAPONS 9

// Start from ndl_settings_default. Those that are on or off are 1 or 0.
typedef struct ndl_settings {
    int32_t fullscreen, window_width, window_height;
    int32_t resolution; // Rows to draw, or 0 for as many as the window has.
    int32_t classic; // 320x200 at 35 frames a second, whatever `resolution` and the next two say.
    int32_t widescreen, interpolate;
    int32_t aspect_correction, vsync;
    int32_t screen_size, gamma, messages, wipe;
    int32_t sound_volume, music_volume, sound_channels;
    int32_t mouse_sensitivity, mouse_walks, stick_sensitivity, always_run;
    char soundfont[512];                                    // A path, or empty for the system's.
    uint32_t bindings[NDL_CONTROL_COUNT][NDL_MAX_BINDINGS]; // Keycodes. Unused ones come last.
    int32_t synthesiser;                                    // An ndl_synthesiser.

    // What the original lacks. `classic` turns these off.
    int32_t level_stats, secret_message, crosshair, mouse_look, invert_look;
    int32_t reload_after_death, auto_save, rewind;
    int32_t map_overlay, map_rotates, map_highlights;
    int32_t keep_weapon; // On picking up another, unless a demo or a network game is being made.
    int32_t weapon_ranks[NDL_RANKED_WEAPONS]; // By ndl_weapon. 1 is the favourite.
    int32_t autoload, choose_game, endoom;
} ndl_settings;

ndl_settings ndl_settings_default(void);

// A copy, without what `classic` turns off.
ndl_settings ndl_settings_in_force(const ndl_settings *settings);

// Applies every line that makes sense to `settings`, and fails with the first that does not.
// `path` is only used in messages.
NDL_NODISCARD ndl_status ndl_settings_parse(const char *path, ndl_bytes text,
                                            ndl_settings *settings, ndl_error *err);

NDL_NODISCARD ndl_status ndl_settings_encode(const ndl_settings *settings, ndl_buffer *out,
                                             ndl_error *err);

// Always fills `settings`. A file that does not exist gives the defaults, and is no failure.
NDL_NODISCARD ndl_status ndl_settings_load(const char *path, ndl_settings *settings,
                                           ndl_error *err);

// Atomic, and makes the file's folders. Refuses to replace a file that does not load, and leaves
// alone one that already means the same.
NDL_NODISCARD ndl_status ndl_settings_save(const char *path, const ndl_settings *settings,
                                           ndl_error *err);

// Takes the key from any other control. A control that is full loses its oldest.
void ndl_settings_bind(ndl_settings *settings, ndl_control control, uint32_t which);

// NDL_CONTROL_COUNT if the key is not bound.
ndl_control ndl_settings_control(const ndl_settings *settings, uint32_t which);

NDL_END_DECLS

#endif
