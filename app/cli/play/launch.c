// The settings and the session of `nodeline play`.
#include "cli/play/launch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "nodeline/save.h"

enum { MAX_THREADS = 256, LEAST_TURBO = 10, USUAL_TURBO = 200, MOST_TURBO = 400 };

static play_path path_or(const char *given, play_path usual)
{
    if (given)
        snprintf(usual.text, sizeof usual.text, "%s", given);
    return usual;
}

// WxH, and then perhaps w for a window or f for the full screen. `text` may be NULL.
static bool read_geometry(const char *text, ndl_settings *settings)
{
    if (!text)
        return true;
    char *end;
    long width = strtol(text, &end, 10),
         height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (width < NDL_CLASSIC_WIDTH || height < NDL_CLASSIC_HEIGHT || width > NDL_MAX_WINDOW_SIZE ||
        height > NDL_MAX_WINDOW_SIZE || (*end && (end[1] || !strchr("wWfF", *end))))
        return !cli_fail("-geometry takes a size such as 1280x720, not '%s'", text);
    settings->window_width = (int32_t)width;
    settings->window_height = (int32_t)height;
    settings->fullscreen = *end == 'f' || *end == 'F';
    return true;
}

bool cli_launch_settings(cli_launch *launch)
{
    const cli_flags *flags = &launch->flags;
    ndl_settings *settings = &launch->settings;
    ndl_error err;
    launch->settings_path = path_or(cli_flag_text(flags, "config"), play_settings_path());
    launch->keeps_settings = !ndl_settings_load(launch->settings_path.text, settings, &err);
    if (!launch->keeps_settings)
        cli_warn("%s; the file is left as it is, and changes to settings will not be kept",
                 err.message);
    launch->stored = *settings;
    if (cli_flag(flags, "window") || cli_flag(flags, "fullscreen"))
        settings->fullscreen = !cli_flag(flags, "window");
    settings->classic |= cli_flag(flags, "classic") != NULL;
    settings->vsync &= !cli_flat_out_demo(flags);
    settings->wipe &= !cli_flat_out_demo(flags);
    bool ok = read_geometry(cli_flag_text(flags, "geometry"), settings) &&
              cli_flag_number(flags, "width", NDL_CLASSIC_WIDTH, NDL_MAX_WINDOW_SIZE,
                              &settings->window_width) &&
              cli_flag_number(flags, "height", NDL_CLASSIC_HEIGHT, NDL_MAX_WINDOW_SIZE,
                              &settings->window_height);
    launch->forced = *settings;
    return ok;
}

// What a flag has set lasts only for this run.
static ndl_settings settings_to_keep(const cli_launch *launch)
{
    ndl_settings kept = launch->settings;
#define UNDO(name) (kept.name = kept.name == launch->forced.name ? launch->stored.name : kept.name)
    UNDO(fullscreen), UNDO(classic), UNDO(vsync), UNDO(wipe), UNDO(window_width),
        UNDO(window_height);
#undef UNDO
    return kept;
}

bool cli_launch_session(cli_launch *launch)
{
    int32_t threads = 0, turbo = cli_flag(&launch->flags, "turbo") ? USUAL_TURBO : 0;
    if (!cli_flag_number(&launch->flags, "turbo", 0, INT32_MAX, &turbo) ||
        !cli_flag_number(&launch->flags, "threads", 1, MAX_THREADS, &threads))
        return false;
    const char *given = cli_flag_text(&launch->flags, "savedir");
    launch->save_folder = launch->old_save_folder = path_or(given, play_save_folder(launch->stack));
    if (!given)
        ndl_save_folder(launch->old_save_folder.text, launch->content, launch->save_folder.text,
                        sizeof launch->save_folder.text);
    ndl_error err;
    if (ndl_list_iwads(&launch->games, &err))
        return !cli_report(&err);
    launch->screenshot_folder =
        path_or(cli_flag_text(&launch->flags, "shotdir"), play_screenshot_folder());
    if (cli_flag(&launch->flags, "turbo"))
        turbo = turbo < LEAST_TURBO ? LEAST_TURBO : turbo > MOST_TURBO ? MOST_TURBO : turbo;
    ndl_session_options options = {
        .settings = &launch->settings,
        .save_folder = launch->save_folder.text,
        .screenshot_folder = launch->screenshot_folder.text,
        .rules = launch->rules,
        .threads = (uint32_t)threads,
        .on_warning = cli_warnings(),
        .turbo = turbo,
        .no_mouse = cli_flag(&launch->flags, "nomouse"),
        .old_save_folder = launch->old_save_folder.text,
        .level_stats_path = cli_flag(&launch->flags, "levelstat") ? "levelstat.txt" : NULL,
        .games = (const char *const *)launch->games.paths,
        .game_count = launch->games.count};
    return !ndl_session_create(launch->content, &options, &launch->session, &err) ||
           !cli_report(&err);
}

// Unchanged settings are not written, so as not to undo what was edited meanwhile.
void cli_launch_keep_settings(cli_launch *launch)
{
    ndl_settings kept = settings_to_keep(launch);
    ndl_error err;
    if (!launch->keeps_settings || memcmp(&kept, &launch->stored, sizeof kept) == 0)
        return;
    if (ndl_settings_save(launch->settings_path.text, &kept, &err)) {
        cli_warn("the settings were not saved: %s", err.message);
    } else {
        launch->stored = kept;
        launch->forced = launch->settings;
    }
}

bool cli_launch_finish(cli_launch *launch)
{
    ndl_error err;
    bool ok = !ndl_session_end_recording(launch->session, &err) || !cli_report(&err);
    cli_launch_keep_settings(launch);
    return ok;
}

void cli_launch_free(cli_launch *launch)
{
    ndl_session_free(launch->session);
    ndl_content_free(launch->content);
    ndl_stack_close(launch->stack);
    ndl_buffer_free(&launch->demo_file);
    ndl_path_list_free(&launch->games);
    cli_flags_free(&launch->flags);
}
