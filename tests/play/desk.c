#include "play/desk.h"

#include <stdio.h>

#include "ui/settings/names.h"

enum { WALK_OVER_EXIT = 52, ARMOR_BONUS = 2015 };

sketch exit_room(const char *name)
{
    static const point starts[NDL_MAX_PLAYERS] = {{64, 128}, {64, 40}, {64, 200}, {20, 80}};
    sketch s = sketch_two_rooms();
    s.map.name = ndl_name_of(name);
    s.map.lines[3].special = WALK_OVER_EXIT;
    for (int i = 1; i < NDL_MAX_PLAYERS; i++)
        sketch_thing(&s, starts[i], 1 + i);
    for (int i = 0; i < NDL_MAX_PLAYERS; i++)
        sketch_thing(&s, starts[i], NDL_DEATHMATCH_START);
    sketch_thing(&s, (point){150, 128}, HEALTH_BONUS);
    sketch_thing(&s, (point){400, 128}, ARMOR_BONUS);
    return s;
}

const char *exit_room_wad(const char *name)
{
    char file[16];
    snprintf(file, sizeof file, "%s.wad", name);
    sketch s = exit_room(name);
    const char *path = sketch_save(&s, file);
    sketch_free(&s);
    return path;
}

desk *desk_open(const char *iwad, const char *pwad)
{
    desk *d = calloc(1, sizeof *d);
    require(d);
    d->settings = ndl_settings_default();
    d->settings.wipe = false;
    ndl_session_options options = {.settings = &d->settings,
                                   .save_folder = scratch_path("saves"),
                                   .screenshot_folder = scratch_path("shots"),
                                   .threads = 1};
    ndl_error err;
    assert_ok(
        ndl_stack_open(&pwad, pwad != NULL, &(ndl_stack_options){.iwad = iwad}, &d->stack, &err));
    assert_ok(ndl_content_load(d->stack, NULL, &d->content, &err));
    assert_ok(ndl_session_create(d->content, &options, &d->session, &err));
    return d;
}

void desk_close(desk *d)
{
    ndl_session_free(d->session);
    ndl_content_free(d->content);
    ndl_stack_close(d->stack);
    free(d);
}

void desk_reopen(desk *d, ndl_session_options options)
{
    ndl_session_free(d->session);
    options.settings = &d->settings;
    options.threads = 1;
    ndl_error err;
    assert_ok(ndl_session_create(d->content, &options, &d->session, &err));
}

void desk_start(desk *d, ndl_rules rules)
{
    ndl_error err;
    assert_ok(ndl_session_start(d->session, &rules, &err));
}

void desk_wait(desk *d, int tics)
{
    ndl_error err;
    while (tics-- > 0)
        assert_ok(ndl_session_tic(d->session, &err));
}

void desk_hold(desk *d, const char *key, bool down)
{
    uint32_t which = ndl_keycode_named(key);
    require(which);
    char character = (char)(key[1] ? 0 : key[0]);
    ndl_input input = {down ? NDL_INPUT_PRESS : NDL_INPUT_RELEASE, which, character, 0, 0};
    ndl_session_input(d->session, &input);
    if (down && character)
        ndl_session_input(d->session, &(ndl_input){.kind = NDL_INPUT_TEXT, .character = character});
}

void desk_press(desk *d, const char *keys)
{
    char key[24];
    for (int used; sscanf(keys, "%23s%n", key, &used) == 1; keys += used) {
        desk_hold(d, key, true);
        desk_hold(d, key, false);
    }
}

void desk_type(desk *d, const char *text)
{
    for (; *text; text++)
        desk_press(d, (char[]){*text, '\0'});
}

ndl_frame desk_draw(desk *d, uint32_t width, uint32_t height, double fraction)
{
    ndl_frame frame;
    ndl_error err;
    assert_ok(
        ndl_session_draw(d->session, ndl_frame_size_of(width, height), fraction, &frame, &err));
    return frame;
}

uint32_t desk_screen(desk *d)
{
    ndl_frame frame = desk_draw(d, 320, 200, 1);
    return ndl_image_crc32(&frame.image);
}

void desk_point(desk *d, int x, int y)
{
    desk_screen(d);
    ndl_session_input(d->session, &(ndl_input){.kind = NDL_INPUT_POINTER, .x = x, .y = y});
}

ndl_session_state desk_state(const desk *d)
{
    return ndl_session_state_of(d->session);
}
