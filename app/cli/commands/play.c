// nodeline play: the game, in a window.
#include <inttypes.h>
#include <stdio.h>

#include "cli/play/launch.h"
#include "play/loop.h"

extern const cli_command cli_command_play;

#ifdef PLAY_WITH_SDL
static bool play(cli_launch *launch)
{
    const cli_flags *flags = &launch->flags;
    play_options options = {.settings = &launch->settings,
                            .no_effects = cli_flag(flags, "nosound") || cli_flag(flags, "nosfx"),
                            .no_music = cli_flag(flags, "nosound") || cli_flag(flags, "nomusic"),
                            .flat_out = cli_flag(flags, "timedemo"),
                            .on_warning = cli_warnings()};
    play_result result;
    ndl_error err;
    bool ok = play_run(launch->session, &options, &result, &err) || !cli_report(&err);
    if (ok && options.flat_out)
        printf("%" PRIu64 " frames in %.2f s: %.1f a second\n", result.frames, result.seconds,
               (double)result.frames / result.seconds);
    // If no window opened, an older recording of the same name is left alone.
    return (ok || result.frames > 0) && cli_launch_finish(launch) && ok;
}
#else
static bool play(cli_launch *launch)
{
    (void)launch;
    return !cli_fail("this nodeline was built without SDL2, so it has no window to play in");
}
#endif

static int run(int argc, char **argv)
{
    cli_launch launch = {0};
    bool ok = cli_parse_flags(argc, argv, &launch.flags);
    if (ok && (cli_flag(&launch.flags, "help") || cli_flag(&launch.flags, "h")))
        cli_print_help(&cli_command_play);
    else if (ok)
        ok = cli_launch_content(&launch) && cli_launch_session(&launch) &&
             cli_launch_start(&launch) && play(&launch);
    cli_launch_free(&launch);
    return ok ? CLI_OK : CLI_UNUSABLE;
}

const cli_command cli_command_play = {
    .name = "play",
    .summary = "play the game",
    .usage = "[FILE...] [flags]",
    .description =
        "Plays Freedoom or Doom in a window. WASD and the mouse move, E uses, Tab shows the\n"
        "map and Escape the menu. Flags take one dash, as in the original, or two.\n"
        "\n"
        "Flags:\n"
        "  -iwad FILE             the game's main WAD (default: one that suits the maps)\n"
        "  -file, -merge FILE...  WADs or zips to load after it\n"
        "  -deh FILE...           DeHackEd or BEX patches\n"
        "  -warp MAP              start on a map: 7, 1 7, MAP07 or E1M7\n"
        "  -skill N               1 to 5 (default: 3)\n"
        "  -episode N             start on an episode's first map\n"
        "  -nomonsters, -fast, -respawn\n"
        "                         no monsters, fast ones, or ones that come back\n"
        "  -loadgame N            start from a save: slot 0 to 5, or 6 for the quick one\n"
        "  -record NAME           record a demo in NAME.lmp\n"
        "  -longtics              record with the mouse's full precision\n"
        "  -playdemo NAME         play a demo file or lump, and quit\n"
        "  -timedemo NAME         the same at full speed, and print the frame rate\n"
        "  -config FILE           the settings (default: ~/.config/nodeline/settings.cfg)\n"
        "  -savedir FOLDER        the saves (default: in ~/.local/share/nodeline/saves)\n"
        "  -nosound, -nosfx, -nomusic\n"
        "                         no sound at all, no effects, or no music\n"
        "  -window, -fullscreen   for this run\n"
        "  -width N, -height N    the window's size, for this run\n"
        "  --classic              the original 320x200, at 35 frames a second\n"
        "  --threads N            how many threads draw (default: all cores)\n",
    .examples = "nodeline play\n"
                "nodeline play -iwad freedoom1.wad --classic\n"
                "nodeline play -file mymap.wad -warp 1 -skill 4 -record run\n",
    .run_raw = run,
};
