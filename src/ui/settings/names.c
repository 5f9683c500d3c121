// The tables of settings, controls and keys, with their defaults.
#include "ui/settings/names.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "nodeline/audio.h"
#include "nodeline/defs.h"

#define AT(field) offsetof(ndl_settings, field)
#define LETTER(letter) (NDL_KEYCODE_A + (letter) - 'a')

static const char *const synthesisers[] = {"soundfont", "opl2", "opl3"};
static const char *const stats_words[] = {"off", "automap", "always"};

const ndl_setting_row ndl_setting_table[] = {
    {"fullscreen", AT(fullscreen), 0, 1, 0, NULL},
    {"window-width", AT(window_width), 320, NDL_MAX_WINDOW_SIZE, 1280, NULL},
    {"window-height", AT(window_height), 200, NDL_MAX_WINDOW_SIZE, 720, NULL},
    {"resolution", AT(resolution), 0, 4320, 0, NULL},
    {"classic", AT(classic), 0, 1, 0, NULL},
    {"widescreen", AT(widescreen), 0, 1, 1, NULL},
    {"interpolate", AT(interpolate), 0, 1, 1, NULL},
    {"aspect-correction", AT(aspect_correction), 0, 1, 1, NULL},
    {"vsync", AT(vsync), 0, 1, 1, NULL},
    {"screen-size", AT(screen_size), 3, NDL_SIZE_BARE, NDL_SIZE_STATUS_BAR, NULL},
    {"gamma", AT(gamma), 0, 4, 0, NULL},
    {"messages", AT(messages), 0, 1, 1, NULL},
    {"wipe", AT(wipe), 0, 1, 1, NULL},
    {"sound-volume", AT(sound_volume), 0, NDL_MAX_VOLUME, 8, NULL},
    {"music-volume", AT(music_volume), 0, NDL_MAX_VOLUME, 8, NULL},
    {"sound-channels", AT(sound_channels), 1, NDL_MAX_CHANNELS, 8, NULL},
    {"mouse-sensitivity", AT(mouse_sensitivity), 0, 19, 5, NULL},
    {"mouse-walks", AT(mouse_walks), 0, 1, 0, NULL},
    {"stick-sensitivity", AT(stick_sensitivity), 0, 19, 5, NULL},
    {"always-run", AT(always_run), 0, 1, 1, NULL},
    {"synthesiser", AT(synthesiser), 0, NDL_SYNTHESISER_OPL3, 0, synthesisers},
    {"level-stats", AT(level_stats), 0, NDL_STATS_ALWAYS, NDL_STATS_IN_AUTOMAP, stats_words},
    {"secret-message", AT(secret_message), 0, 1, 1, NULL},
    {"crosshair", AT(crosshair), 0, 1, 0, NULL},
    {"mouse-look", AT(mouse_look), 0, 1, 0, NULL},
    {"invert-look", AT(invert_look), 0, 1, 0, NULL},
    {"reload-after-death", AT(reload_after_death), 0, 1, 1, NULL},
    {"auto-save", AT(auto_save), 0, 1, 1, NULL},
    {"rewind", AT(rewind), 0, 1, 1, NULL},
    {"map-overlay", AT(map_overlay), 0, 1, 0, NULL},
    {"map-rotates", AT(map_rotates), 0, 1, 0, NULL},
    {"map-highlights", AT(map_highlights), 0, 1, 1, NULL},
    {"keep-weapon", AT(keep_weapon), 0, 1, 0, NULL},
    {"rank-plasma-gun", AT(weapon_ranks[NDL_WEAPON_PLASMA]), 1, NDL_RANKED_WEAPONS, 1, NULL},
    {"rank-super-shotgun", AT(weapon_ranks[NDL_WEAPON_SUPER_SHOTGUN]), 1, NDL_RANKED_WEAPONS, 2,
     NULL},
    {"rank-chaingun", AT(weapon_ranks[NDL_WEAPON_CHAINGUN]), 1, NDL_RANKED_WEAPONS, 3, NULL},
    {"rank-shotgun", AT(weapon_ranks[NDL_WEAPON_SHOTGUN]), 1, NDL_RANKED_WEAPONS, 4, NULL},
    {"rank-pistol", AT(weapon_ranks[NDL_WEAPON_PISTOL]), 1, NDL_RANKED_WEAPONS, 5, NULL},
    {"rank-chainsaw", AT(weapon_ranks[NDL_WEAPON_CHAINSAW]), 1, NDL_RANKED_WEAPONS, 6, NULL},
    {"rank-launcher", AT(weapon_ranks[NDL_WEAPON_LAUNCHER]), 1, NDL_RANKED_WEAPONS, 7, NULL},
    {"rank-bfg", AT(weapon_ranks[NDL_WEAPON_BFG]), 1, NDL_RANKED_WEAPONS, 8, NULL},
    {"rank-fist", AT(weapon_ranks[NDL_WEAPON_FIST]), 1, NDL_RANKED_WEAPONS, 9, NULL},
    {"autoload", AT(autoload), 0, 1, 1, NULL},
    {"choose-game", AT(choose_game), 0, 1, 1, NULL},
    {"endoom", AT(endoom), 0, 1, 0, NULL},
    {0},
};

static const struct {
    const char *name;
    uint32_t usual[NDL_MAX_BINDINGS];
} controls[NDL_CONTROL_COUNT] = {
    [NDL_CONTROL_FORWARD] = {"forward", {LETTER('w'), NDL_KEYCODE_UP}},
    [NDL_CONTROL_BACK] = {"back", {LETTER('s'), NDL_KEYCODE_DOWN}},
    [NDL_CONTROL_STRAFE_LEFT] = {"strafe-left", {LETTER('a')}},
    [NDL_CONTROL_STRAFE_RIGHT] = {"strafe-right", {LETTER('d')}},
    [NDL_CONTROL_TURN_LEFT] = {"turn-left", {NDL_KEYCODE_LEFT}},
    [NDL_CONTROL_TURN_RIGHT] = {"turn-right", {NDL_KEYCODE_RIGHT}},
    [NDL_CONTROL_FIRE] = {"fire",
                          {NDL_KEYCODE_MOUSE_LEFT, NDL_KEYCODE_LEFT_CTRL, NDL_KEYCODE_RIGHT_CTRL,
                           NDL_KEYCODE_PAD_RIGHT_TRIGGER}},
    [NDL_CONTROL_USE] = {"use",
                         {LETTER('e'), NDL_KEYCODE_SPACE, NDL_KEYCODE_MOUSE_RIGHT,
                          NDL_KEYCODE_PAD_A}},
    [NDL_CONTROL_RUN] = {"run",
                         {NDL_KEYCODE_LEFT_SHIFT, NDL_KEYCODE_RIGHT_SHIFT,
                          NDL_KEYCODE_PAD_LEFT_TRIGGER}},
    [NDL_CONTROL_STRAFE] = {"strafe", {NDL_KEYCODE_LEFT_ALT, NDL_KEYCODE_RIGHT_ALT}},
    [NDL_CONTROL_ALWAYS_RUN] = {"toggle-run", {NDL_KEYCODE_CAPS_LOCK}},
    [NDL_CONTROL_WEAPON_1] = {"weapon-1", {NDL_KEYCODE_1}},
    {"weapon-2", {NDL_KEYCODE_1 + 1}},
    {"weapon-3", {NDL_KEYCODE_1 + 2}},
    {"weapon-4", {NDL_KEYCODE_1 + 3}},
    {"weapon-5", {NDL_KEYCODE_1 + 4}},
    {"weapon-6", {NDL_KEYCODE_1 + 5}},
    {"weapon-7", {NDL_KEYCODE_1 + 6}},
    [NDL_CONTROL_NEXT_WEAPON] = {"next-weapon",
                                 {NDL_KEYCODE_WHEEL_UP, NDL_KEYCODE_PAD_RIGHT_BUMPER}},
    [NDL_CONTROL_PREVIOUS_WEAPON] = {"previous-weapon",
                                     {NDL_KEYCODE_WHEEL_DOWN, NDL_KEYCODE_PAD_LEFT_BUMPER}},
    [NDL_CONTROL_AUTOMAP] = {"automap", {NDL_KEYCODE_TAB, NDL_KEYCODE_PAD_BACK}},
    [NDL_CONTROL_PAUSE] = {"pause", {NDL_KEYCODE_PAUSE}},
    [NDL_CONTROL_QUICK_SAVE] = {"quick-save", {NDL_KEYCODE_F1 + 5}},
    [NDL_CONTROL_QUICK_LOAD] = {"quick-load", {NDL_KEYCODE_F1 + 8}},
    [NDL_CONTROL_SCREENSHOT] = {"screenshot", {NDL_KEYCODE_PRINT_SCREEN}},
    [NDL_CONTROL_CHAT] = {"chat", {LETTER('t')}},
    [NDL_CONTROL_PREVIOUS_ARTIFACT] = {"previous-artifact",
                                       {LETTER('z'), KEY_LEFT_BRACKET, NDL_KEYCODE_PAD_LEFT}},
    [NDL_CONTROL_NEXT_ARTIFACT] = {"next-artifact",
                                   {LETTER('x'), KEY_RIGHT_BRACKET, NDL_KEYCODE_PAD_RIGHT}},
    [NDL_CONTROL_USE_ARTIFACT] = {"use-artifact",
                                  {LETTER('c'), NDL_KEYCODE_ENTER, NDL_KEYCODE_PAD_X}},
    [NDL_CONTROL_LOOK_UP] = {"look-up", {NDL_KEYCODE_INSERT}},
    [NDL_CONTROL_LOOK_DOWN] = {"look-down", {NDL_KEYCODE_DELETE}},
    [NDL_CONTROL_LOOK_AHEAD] = {"look-ahead", {NDL_KEYCODE_END, NDL_KEYCODE_PAD_RIGHT_STICK}},
    [NDL_CONTROL_FLY_UP] = {"fly-up", {LETTER('r'), NDL_KEYCODE_PAD_UP}},
    [NDL_CONTROL_FLY_DOWN] = {"fly-down", {LETTER('f'), NDL_KEYCODE_PAD_DOWN}},
    [NDL_CONTROL_LAND] = {"land", {LETTER('v'), NDL_KEYCODE_PAD_B}},
    [NDL_CONTROL_LAST_WEAPON] = {"last-weapon", {LETTER('q'), NDL_KEYCODE_PAD_Y}},
    [NDL_CONTROL_REWIND] = {"rewind", {NDL_KEYCODE_BACKSPACE}},
    [NDL_CONTROL_RESTART_LEVEL] = {"restart-level", {NDL_KEYCODE_HOME}},
    [NDL_CONTROL_NEXT_LEVEL] = {"next-level", {NDL_KEYCODE_PAGE_DOWN}},
};

// clang-format off
static const char *const key_names[NDL_KEYCODE_COUNT] = {
    [NDL_KEYCODE_0] = "0", "enter", "escape", "backspace", "tab", "space", "minus", "equals",
    "left-bracket", "right-bracket", "backslash", NULL, "semicolon", "quote", "backquote", "comma",
    "period", "slash", "caps-lock",
    [NDL_KEYCODE_PRINT_SCREEN] = "print-screen", "scroll-lock", "pause", "insert", "home", "page-up",
    "delete", "end", "page-down", "right", "left", "down", "up", "num-lock", "keypad-slash",
    "keypad-star", "keypad-minus", "keypad-plus", "keypad-enter", "keypad-1", "keypad-2",
    "keypad-3", "keypad-4", "keypad-5", "keypad-6", "keypad-7", "keypad-8", "keypad-9", "keypad-0",
    "keypad-period",
    [NDL_KEYCODE_LEFT_CTRL] = "left-ctrl", "left-shift", "left-alt", "left-super", "right-ctrl",
    "right-shift", "right-alt", "right-super",
    [NDL_KEYCODE_MOUSE_LEFT] = "mouse-left", "mouse-middle", "mouse-right", "mouse-4", "mouse-5",
    "wheel-up", "wheel-down",
    [NDL_KEYCODE_PAD_A] = "pad-a", "pad-b", "pad-x", "pad-y", "pad-back", "pad-guide", "pad-start",
    "pad-l3", "pad-r3", "pad-lb", "pad-rb", "pad-up", "pad-down", "pad-left", "pad-right", "pad-lt",
    "pad-rt",
};
// clang-format on

const ndl_setting_row *ndl_setting_named(const char *name)
{
    for (const ndl_setting_row *setting = ndl_setting_table; setting->name; setting++)
        if (!strcmp(setting->name, name))
            return setting;
    return NULL;
}

ndl_setting_text ndl_setting_value_text(const ndl_setting_row *setting, int32_t value)
{
    ndl_setting_text out;
    if (setting->words && value >= 0 && value <= setting->most)
        snprintf(out.text, sizeof out.text, "%s", setting->words[value]);
    else if (setting->most == 1)
        snprintf(out.text, sizeof out.text, "%s", value ? "on" : "off");
    else
        snprintf(out.text, sizeof out.text, "%d", value);
    return out;
}

const char *ndl_control_name(ndl_control control)
{
    return controls[control].name;
}

ndl_key_name ndl_keycode_name(uint32_t which)
{
    ndl_key_name name = {0};
    if (which < NDL_KEYCODE_COUNT && key_names[which])
        snprintf(name.text, sizeof name.text, "%s", key_names[which]);
    else if (which >= NDL_KEYCODE_A && which < NDL_KEYCODE_1)
        name.text[0] = (char)('a' + which - NDL_KEYCODE_A);
    else if (which >= NDL_KEYCODE_1 && which < NDL_KEYCODE_0)
        name.text[0] = (char)('1' + which - NDL_KEYCODE_1);
    else if (which >= NDL_KEYCODE_F1 && which <= NDL_KEYCODE_F12)
        snprintf(name.text, sizeof name.text, "f%u", which - NDL_KEYCODE_F1 + 1);
    else
        snprintf(name.text, sizeof name.text, "key-%u", which);
    return name;
}

uint32_t ndl_keycode_named(const char *name)
{
    for (uint32_t which = 1; which < NDL_KEYCODE_COUNT; which++)
        if (!strcmp(ndl_keycode_name(which).text, name))
            return which;
    return NDL_KEYCODE_NONE;
}

ndl_settings ndl_settings_default(void)
{
    ndl_settings settings = {0};
    for (const ndl_setting_row *setting = ndl_setting_table; setting->name; setting++)
        *ndl_setting_in(&settings, setting) = setting->usual;
    for (size_t i = 0; i < NDL_CONTROL_COUNT; i++)
        memcpy(settings.bindings[i], controls[i].usual, sizeof controls[i].usual);
    return settings;
}

ndl_settings ndl_settings_in_force(const ndl_settings *settings)
{
    ndl_settings copy = *settings;
    if (!settings->classic)
        return copy;
    for (const ndl_setting_row *setting = ndl_setting_named("level-stats"); setting->name;
         setting++)
        *ndl_setting_in(&copy, setting) = setting->least ? setting->usual : 0;
    for (ndl_control control = NDL_CONTROL_LAST_WEAPON; control <= NDL_CONTROL_NEXT_LEVEL;
         control++)
        memset(copy.bindings[control], 0, sizeof copy.bindings[control]);
    return copy;
}

ndl_control ndl_settings_control(const ndl_settings *settings, uint32_t which)
{
    for (ndl_control control = 0; control < NDL_CONTROL_COUNT && which; control++)
        for (size_t i = 0; i < NDL_MAX_BINDINGS; i++)
            if (settings->bindings[control][i] == which)
                return control;
    return NDL_CONTROL_COUNT;
}

// Returns how many are left.
static size_t unbind(uint32_t *bindings, uint32_t which)
{
    size_t kept = 0;
    for (size_t i = 0; i < NDL_MAX_BINDINGS; i++) {
        uint32_t bound = bindings[i];
        bindings[i] = NDL_KEYCODE_NONE;
        if (bound && bound != which)
            bindings[kept++] = bound;
    }
    return kept;
}

void ndl_settings_bind(ndl_settings *settings, ndl_control control, uint32_t which)
{
    for (size_t other = 0; other < NDL_CONTROL_COUNT; other++)
        unbind(settings->bindings[other], which);
    uint32_t *bindings = settings->bindings[control];
    size_t count = unbind(bindings, bindings[NDL_MAX_BINDINGS - 1] ? bindings[0] : which);
    bindings[count] = which;
}
