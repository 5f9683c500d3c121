// Starting what the flags of `nodeline play` ask for.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/paths.h"
#include "cli/play/launch.h"
#include "nodeline/save.h"

#define LONGEST_SKIP_SECONDS 1e6

const char *cli_flat_out_demo(const cli_flags *flags)
{
    return cli_flag_text(flags, cli_flag(flags, "timedemo") ? "timedemo" : "fastdemo");
}

const char *cli_played_demo(const cli_flags *flags)
{
    return cli_flag(flags, "recordfromto") ? cli_flag_text(flags, "recordfromto")
           : cli_flat_out_demo(flags)      ? cli_flat_out_demo(flags)
                                           : cli_flag_text(flags, "playdemo");
}

play_path cli_recording_path(const char *name)
{
    play_path path;
    snprintf(path.text, sizeof path.text, "%s%s", name,
             strchr(cli_last_name(name), '.') ? "" : ".lmp");
    return path;
}

static bool start_recording(cli_launch *launch, const char *name)
{
    play_path path = cli_recording_path(name);
    ndl_error err;
    return !ndl_session_record(launch->session, &launch->rules, path.text,
                               cli_flag(&launch->flags, "longtics"), &err) ||
           !cli_report(&err);
}

// Takes "90", "1:30" or "1:30.5", and a minus before any of them.
static bool read_skip(const char *text, double *seconds)
{
    const char *digits = text + (*text == '-');
    char *end;
    *seconds = strtod(digits, &end);
    if (*end == ':' && end[1])
        *seconds = 60 * *seconds + strtod(end + 1, &end);
    if (*end || !*digits || digits[strspn(digits, "0123456789:.")] ||
        *seconds > LONGEST_SKIP_SECONDS)
        return !cli_fail("-skipsec takes a time such as 90 or 1:30, not '%s'", text);
    *seconds *= *text == '-' ? -1 : 1;
    return true;
}

// From the start of the demo or of the map that -warp names, or else back from the end.
static bool skip(cli_launch *launch, const ndl_demo *demo)
{
    const char *text = cli_flag_text(&launch->flags, "skipsec");
    double seconds = 0;
    if (text && !read_skip(text, &seconds))
        return false;
    uint32_t tics = (uint32_t)lround(fabs(seconds) * NDL_TICS_PER_SECOND);
    if (seconds < 0)
        ndl_session_seek_map(launch->session, 0, 0,
                             tics < demo->tic_count ? demo->tic_count - tics : 0);
    else if (text)
        ndl_session_seek_map(launch->session, launch->rules.episode, launch->rules.map, tics);
    return true;
}

static bool start_demo(cli_launch *launch, const char *name, const char *continuation)
{
    ndl_demo demo;
    ndl_error err;
    if (!cli_launch_demo(launch, name, &demo))
        return false;
    if (ndl_session_play_demo(launch->session, &demo, &err))
        return !cli_report(&err);
    if (continuation) {
        launch->continuation = cli_recording_path(continuation);
        ndl_session_continue_into(launch->session, launch->continuation.text);
    }
    return skip(launch, &demo);
}

// Files decide the game themselves.
static bool offers_games(const cli_launch *launch)
{
    return launch->games.count > 1 && ndl_settings_in_force(&launch->settings).choose_game &&
           !cli_flag(&launch->flags, "iwad") && !cli_flag(&launch->flags, "file") &&
           !cli_flag(&launch->flags, "deh");
}

bool cli_launch_start(cli_launch *launch)
{
    const cli_flags *flags = &launch->flags;
    const cli_flag_use *from_to = cli_flag(flags, "recordfromto");
    const char *timed = cli_flat_out_demo(flags);
    const char *record = from_to ? from_to->values[1] : cli_flag_text(flags, "record");
    const char *played = cli_played_demo(flags);
    int32_t slot = -1;
    if (!cli_flag_number(flags, "loadgame", 0, NDL_ALL_SAVE_SLOTS - 1, &slot))
        return false;
    if (((played || record) && slot >= 0) || (timed && record))
        return !cli_fail("choose one of -record, -loadgame and playing a demo");
    if (played)
        return start_demo(launch, played, record);
    if (cli_flag(flags, "skipsec"))
        return !cli_fail("-skipsec needs a demo to play");
    if (record)
        return start_recording(launch, record);
    ndl_error err;
    ndl_status status = NDL_OK;
    if (slot >= 0)
        status = ndl_session_load(launch->session, (uint32_t)slot, &err);
    else if (cli_flag(flags, "warp") || cli_flag(flags, "map") || launch->rules.skill ||
             launch->rules.episode)
        status = ndl_session_start(launch->session, &launch->rules, &err);
    else if (offers_games(launch))
        ndl_session_offer_games(launch->session);
    return !status || !cli_report(&err);
}
