// Sending each input to the menu, the automap, a command key or the player's controls.
#include "base/memory.h"
#include "session/state.h"
#include "ui/settings/names.h"
#include "ui/story.h"
#include "ui/words.h"

#define FUNCTION_KEY(number) (NDL_KEYCODE_F1 - 1 + (number))

// What is held when a menu opens would never be seen to be let go.
static void enter_menu(ndl_session *s, ndl_page page, ndl_order question)
{
    s->controls = s->automap_keys = (ndl_controls){0};
    s->watching.drags = s->menu.follows_pointer = false;
    s->menu.cue = NDL_CUE_OPEN;
    ndl_session_brief_menu(s);
    if (question)
        ndl_menu_ask(&s->menu, question);
    else
        ndl_menu_open(&s->menu, page);
    ndl_session_obey_menu(s);
}

static void toggle(ndl_session *s, int32_t *setting, const char *if_on, const char *if_off)
{
    *setting = !*setting;
    ndl_session_say(s, ndl_words(s->defs, *setting ? if_on : if_off));
}

static void step_gamma(ndl_session *s)
{
    static const char *const keys[] = {"GAMMALVL0", "GAMMALVL1", "GAMMALVL2", "GAMMALVL3",
                                       "GAMMALVL4"};
    uint32_t gamma = (uint32_t)(s->settings->gamma + 1) % NDL_COUNT(keys);
    s->settings->gamma = (int32_t)gamma;
    ndl_session_say(s, ndl_words(s->defs, keys[gamma]));
}

static void resize_view(ndl_session *s, int32_t step)
{
    const ndl_setting_row *size = ndl_setting_named("screen-size");
    s->settings->screen_size =
        NDL_MAX(size->least, NDL_MIN(s->settings->screen_size + step, size->most));
    ndl_session_cue(s, NDL_CUE_ADJUST);
}

// Opponents cannot be watched, except in a demo.
static void watch_next_player(ndl_session *s)
{
    if (!s->shown ||
        (s->source == NDL_SOURCE_DRIVER && ndl_game_rules(s->shown)->mode != NDL_MODE_COOPERATIVE))
        return;
    const ndl_world *world = ndl_game_world(s->shown);
    do
        s->viewed = (s->viewed + 1) % NDL_MAX_PLAYERS;
    while (s->viewed != s->player &&
           !(ndl_world_player(world, s->viewed)->flags & NDL_PLAYER_PRESENT));
}

// The keys that keep their meaning unless they are bound to something.
static bool press_fixed_key(ndl_session *s, uint32_t which)
{
    static const ndl_page pages[] = {NDL_PAGE_HELP, NDL_PAGE_SAVE, NDL_PAGE_LOAD, NDL_PAGE_SOUND,
                                     NDL_PAGE_SETUP};
    if (which >= NDL_KEYCODE_F1 && which < NDL_KEYCODE_F1 + NDL_COUNT(pages))
        enter_menu(s, pages[which - NDL_KEYCODE_F1], NDL_ORDER_NONE);
    else if (which == FUNCTION_KEY(7) || which == FUNCTION_KEY(10))
        enter_menu(s, NDL_PAGE_NONE,
                   which == FUNCTION_KEY(7) ? NDL_ORDER_END_GAME : NDL_ORDER_QUIT);
    else if (which == FUNCTION_KEY(8))
        toggle(s, &s->settings->messages, "MSGON", "MSGOFF");
    else if (which == FUNCTION_KEY(11))
        step_gamma(s);
    else if (which == FUNCTION_KEY(12))
        watch_next_player(s);
    else if (which == NDL_KEYCODE_MINUS || which == NDL_KEYCODE_EQUALS)
        resize_view(s, which == NDL_KEYCODE_MINUS ? -1 : 1);
    else
        return false;
    return true;
}

// The controls that act at once, and are no part of a tic's command.
static bool press_control(ndl_session *s, ndl_control control)
{
    if (control == NDL_CONTROL_AUTOMAP && s->screen == NDL_SCREEN_LEVEL)
        s->automap.is_open = !s->automap.is_open;
    else if (control == NDL_CONTROL_PAUSE && s->source == NDL_SOURCE_DRIVER)
        s->wants_pause = true;
    else if (control == NDL_CONTROL_PAUSE && s->game)
        s->is_paused = !s->is_paused;
    else if (control == NDL_CONTROL_ALWAYS_RUN)
        toggle(s, &s->settings->always_run, "RUN_ON", "RUN_OFF");
    else if (control == NDL_CONTROL_QUICK_SAVE)
        ndl_session_quick_save(s);
    else if (control == NDL_CONTROL_QUICK_LOAD)
        ndl_session_quick_load(s);
    else if (control == NDL_CONTROL_RESTART_LEVEL && s->source != NDL_SOURCE_TITLE)
        ndl_session_obey(s, NDL_ORDER_RESTART_LEVEL);
    else if (control == NDL_CONTROL_NEXT_LEVEL && s->source != NDL_SOURCE_TITLE)
        ndl_session_obey(s, NDL_ORDER_NEXT_LEVEL);
    else if (control == NDL_CONTROL_REWIND && s->recorder)
        ndl_session_say(s, ndl_words(s->defs, "NOT_WHILE_RECORDING"));
    else
        return false;
    return true;
}

// The inventory's and those for looking and flying, whose usual keys are letters that cheats and
// the automap use too.
static bool gives_way(ndl_control control)
{
    return control >= NDL_CONTROL_PREVIOUS_ARTIFACT && control <= NDL_CONTROL_LAND;
}

static bool press_in_inventory(ndl_session *s, ndl_control control)
{
    return s->screen == NDL_SCREEN_LEVEL && s->source != NDL_SOURCE_TITLE && !s->is_paused &&
           ndl_inventory_press(&s->bar.inventory, ndl_game_world(s->shown), s->player, control);
}

// A map that lies over the view leaves all the player's controls alone.
static bool press_in_automap(ndl_session *s, const ndl_input *input, ndl_control control)
{
    bool is_bound = control != NDL_CONTROL_COUNT && (s->active.map_overlay || !gives_way(control));
    bool takes = ndl_automap_takes(&s->automap, input->which);
    if (!s->automap.is_open || (is_bound && !takes))
        return false;
    bool turns = input->character == 'r';
    if ((turns || input->character == 'o') && !s->settings->classic) {
        toggle(s, turns ? &s->settings->map_rotates : &s->settings->map_overlay,
               turns ? "ROTATE_ON" : "OVERLAY_ON", turns ? "ROTATE_OFF" : "OVERLAY_OFF");
        s->keys_since_rotation = turns;
        return true;
    }
    if (s->settings->classic && !s->ui->automap->has_grid_and_marks && input->character &&
        strchr("gmc", input->character))
        return false;
    const char *message = ndl_automap_press(&s->automap, input);
    if (message)
        ndl_session_note(s, message);
    if (takes)
        ndl_controls_feed(&s->automap_keys, input);
    return takes || message;
}

// Alt may be the start of a switch to another window or to the full screen.
static bool is_alt(uint32_t which)
{
    return which == NDL_KEYCODE_LEFT_ALT || which == NDL_KEYCODE_RIGHT_ALT;
}

static void press(ndl_session *s, const ndl_input *input, ndl_control control)
{
    bool is_bound = control != NDL_CONTROL_COUNT;
    bool is_menu_key = input->which == NDL_KEYCODE_ESCAPE || input->which == NDL_KEYCODE_PAD_START;
    if (s->screen == NDL_SCREEN_ENDING && ndl_ending_screen_of(s->content, s->shown)->palette)
        s->has_left_ending = true;
    ndl_typing typing = is_menu_key ? NDL_TYPED_NOTHING : ndl_session_type(s, input->character);
    if (typing == NDL_TYPED_CHEAT ||
        (typing == NDL_TYPED_PART && (gives_way(control) || !is_bound)))
        return;
    if (!is_menu_key &&
        (press_in_automap(s, input, control) || press_in_inventory(s, control) ||
         press_control(s, control) || (!is_bound && press_fixed_key(s, input->which))))
        return;
    if (is_menu_key || (s->source == NDL_SOURCE_TITLE && !is_alt(input->which)))
        enter_menu(s, NDL_PAGE_MAIN, NDL_ORDER_NONE);
    else if (s->shown && ndl_game_phase(s->shown) == NDL_PHASE_CAST)
        ndl_session_sound(s, ndl_cast_kill(&s->cast, s->defs));
    else
        ndl_controls_feed(&s->controls, input);
}

static bool is_from_mouse(const ndl_input *input)
{
    return input->kind == NDL_INPUT_MOUSE || input->kind == NDL_INPUT_POINTER ||
           (input->kind <= NDL_INPUT_RELEASE && input->which >= NDL_KEYCODE_MOUSE_LEFT &&
            input->which <= NDL_KEYCODE_WHEEL_DOWN);
}

static void route(ndl_session *s, const ndl_input *input)
{
    bool is_press = input->kind == NDL_INPUT_PRESS;
    ndl_control control = ndl_settings_control(&s->active, input->which);
    control = control < s->ui->control_count ? control : NDL_CONTROL_COUNT;
    if (is_press && control == NDL_CONTROL_SCREENSHOT && !s->menu.is_binding &&
        !s->menu.is_typing) {
        ndl_session_screenshot(s);
    } else if (ndl_menu_is_open(&s->menu)) {
        ndl_menu_input(&s->menu, input);
        ndl_session_obey_menu(s);
    } else if ((s->driver.input && s->driver.input(s->driver.context, input)) ||
               (ndl_session_is_watching(s) && ndl_session_viewer_input(s, input))) {
        return;
    } else if (is_press) {
        press(s, input, control);
    } else {
        ndl_controls_feed(&s->controls, input);
        ndl_controls_feed(&s->automap_keys, input);
        if (input->kind == NDL_INPUT_MOUSE)
            ndl_session_look(s, input->y, false);
    }
}

void ndl_session_input(ndl_session *s, const ndl_input *input)
{
    s->active = ndl_settings_in_force(s->settings);
    if (s->options.no_mouse && is_from_mouse(input))
        return;
    if (input->kind != NDL_INPUT_POINTER) {
        route(s, input);
    } else if (s->frame.image.pixels && !s->settings->classic) {
        int64_t x = input->x - (int64_t)(s->frame.image.width - s->screen_width) / 2;
        route(s,
              &(ndl_input){.kind = NDL_INPUT_POINTER,
                           .x = (int32_t)NDL_MAX(
                               -INT16_MAX, NDL_MIN(x * SCREEN_WIDTH / s->screen_width, INT16_MAX)),
                           .y = (int32_t)NDL_MAX(-1, NDL_MIN((int64_t)input->y * SCREEN_HEIGHT /
                                                                 s->frame.image.height,
                                                             SCREEN_HEIGHT))});
    }
}
