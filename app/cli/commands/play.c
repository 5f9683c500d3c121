// nodeline play: the game, in a window.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/play/network.h"

extern const cli_command cli_command_play;

#ifdef PLAY_WITH_WINDOW
static bool open_drop(void *context, const ndl_path_list *files)
{
    cli_launch *launch = context;
    launch->successor = cli_relaunch(launch, NULL, files);
    if (!launch->successor)
        ndl_session_say(launch->session, "That is nothing that can be played here.");
    return launch->successor;
}

// A page that is closed gives no warning, so they cannot wait for the end.
static void keep_settings(void *launch)
{
    cli_launch_keep_settings(launch);
}

static void show_endoom(const cli_launch *launch)
{
    ndl_buffer text;
    if (ndl_settings_in_force(&launch->settings).endoom &&
        !ndl_endoom_text(launch->stack, isatty(STDOUT_FILENO), &text, NULL)) {
        fwrite(text.data, 1, text.size, stdout);
        ndl_buffer_free(&text);
    }
}

static bool play(cli_launch *launch, play_companion companion)
{
    const cli_flags *flags = &launch->flags;
    play_options options = {.settings = &launch->settings,
                            .stack = launch->stack,
                            .no_effects = cli_flag(flags, "nosound") || cli_flag(flags, "nosfx"),
                            .no_music = cli_flag(flags, "nosound") || cli_flag(flags, "nomusic"),
                            .flat_out = cli_flat_out_demo(flags),
                            .no_drawing = cli_flag(flags, "nodraw"),
                            .on_warning = cli_warnings(),
                            .companion = companion,
                            .on_drop = companion.serve ? NULL : open_drop,
                            .on_menu_closed = keep_settings,
                            .context = launch};
    if (!launch->keeps_settings)
        ndl_session_say(launch->session, "Bad settings file: changes will not be kept.");
    play_result result;
    ndl_error err;
    bool ok = play_run(launch->session, &options, &result, &err) || !cli_report(&err);
    if (ok && cli_flag(flags, "timedemo"))
        printf("%" PRIu64 " frames in %.2f s: %.1f a second\n", result.frames, result.seconds,
               (double)result.frames / result.seconds);
    const char *chosen = ndl_session_state_of(launch->session).chosen_game;
    if (ok && chosen)
        ok = (launch->successor = cli_relaunch(launch, chosen, &(ndl_path_list){0}));
    if (ok && !launch->successor)
        show_endoom(launch);
    // If no window opened, there is no recording worth keeping.
    return (ok || result.frames > 0) && cli_launch_finish(launch) && ok;
}
#else
static bool play(cli_launch *launch, play_companion companion)
{
    (void)launch, (void)companion;
    return !cli_fail("this nodeline was built without SDL2, so it has no window to play in");
}
#endif

static int run_flags(cli_launch *launch)
{
    if (cli_flag(&launch->flags, "help") || cli_flag(&launch->flags, "h")) {
        cli_print_help(&cli_command_play);
        return CLI_OK;
    }
    if (!cli_check_network_flags(&launch->flags) || !cli_launch_content(launch))
        return CLI_UNUSABLE;
    if (cli_wants_network(&launch->flags))
        return cli_play_network(launch, play);
    bool ok =
        cli_launch_session(launch) && cli_launch_start(launch) && play(launch, (play_companion){0});
    return ok ? CLI_OK : CLI_UNUSABLE;
}

static int run(int argc, char **argv)
{
    cli_launch launch = {0};
    int status = cli_parse_flags(argc, argv, &launch.flags) ? run_flags(&launch) : CLI_UNUSABLE;
    cli_launch_free(&launch);
    for (cli_launch *next = launch.successor, *after; next; next = after) {
        if (!play(next, (play_companion){0}))
            status = CLI_UNUSABLE;
        after = next->successor;
        cli_launch_free(next);
        free(next);
    }
    return status;
}

const cli_command cli_command_play = {
    .name = "play",
    .summary = "play the game",
    .usage = "[FILE...] [@RESPONSE-FILE] [flags]",
    .description =
        "Plays Freedoom or Doom in a window. WASD and the mouse move, E uses, Tab shows the\n"
        "map and Escape the menu. Flags take one dash, as in the original, or two.\n"
        "A FILE is a WAD, a zip, a patch or a demo. Files are also looked for in the\n"
        "IWAD folders, and their extensions may be left off.\n"
        "\n"
        "Flags:\n"
        "  -iwad FILE             the game's main WAD (default: one that suits the maps)\n"
        "  -file, -merge FILE...  WADs or zips to load after it\n"
        "  -deh, -bex FILE...     DeHackEd or BEX patches\n"
        "  -nodeh                 leave out the WADs' DEHACKED lumps\n"
        "  -warp [MAP]            start on a map: 7, 1 7, MAP07 or E1M7; or on the first\n"
        "  -skill N               1 to 5, or 0 for no things (default: 3)\n"
        "  -episode N             start on an episode's first map\n"
        "  -nomonsters, -fast, -respawn\n"
        "                         no monsters, fast ones, or ones that come back\n"
        "  -complevel N           2, 3 or 4 for the original, 9 Boom, 11 MBF, 21 MBF21\n"
        "                         (default: the COMPLVL lump's, or what the maps need)\n"
        "  -gameversion NAME      the same, by 1.9, ultimate or final\n"
        "  -dogs [N]              1 to 3 helper dogs, under MBF's or MBF21's rules\n"
        "  -pistolstart           begin each level afresh\n"
        "  -solo-net              play co-op alone; -coop_spawns gives only its things\n"
        "  -turbo [PERCENT]       move faster or slower (default: 200)\n"
        "  -loadgame N            start from a save: slot 0 to 31; 6 is quick, 7 automatic\n"
        "  -record NAME           record a demo in NAME.lmp or, if that exists, a new name\n"
        "  -longtics              record with the mouse's full precision\n"
        "  -playdemo NAME         play a demo file or lump, and quit\n"
        "  -timedemo NAME         the same at full speed, and print the frame rate\n"
        "  -fastdemo NAME         the same, without the frame rate\n"
        "  -skipsec [MIN:]SEC     start that far into the demo, or into the map of -warp;\n"
        "                         with a minus, that far from its end\n"
        "  -recordfromto OLD NEW  play a demo, then go on from its end or from the J key\n"
        "  -levelstat             write each level's time and scores to levelstat.txt\n"
        "  -noautoload            leave out ~/.local/share/nodeline/autoload\n"
        "  -nodraw                draw nothing\n"
        "  -config FILE           the settings (default: ~/.config/nodeline/settings.cfg)\n"
        "  -savedir, -save FOLDER the saves (default: in ~/.local/share/nodeline/saves)\n"
        "  -shotdir FOLDER        the screenshots\n"
        "  -nomouse               ignore the mouse\n"
        "  -nosound, -nosfx, -nomusic\n"
        "                         no sound at all, no effects, or no music\n"
        "  -window, -fullscreen   for this run\n"
        "  -width N, -height N    the window's size, for this run\n"
        "  -geometry WxH          the same\n"
        "  --classic              the original 320x200, at 35 frames a second\n"
        "  --threads N            how many threads draw (default: all cores)\n"
        "\n"
        "Network games, in which T opens the chat. Traffic is not encrypted.\n"
        "  --host                 wait for the other players, and decide the rules\n"
        "  --join ADDRESS[:PORT]  join a host that has the same WADs and patches\n"
        "  --players N            start once 2 to 4 are there (default: 2)\n"
        "  --port N               the host's UDP port (default: 16660; 0: any free one)\n"
        "  --bind ADDRESS         use only this address of ours (default: all)\n"
        "  --password TEXT        keep strangers out (default: $NODELINE_PASSWORD)\n"
        "  --name TEXT            what the others call you (default: your colour)\n"
        "  -deathmatch, -altdeath instead of co-op; in altdeath, items come back\n"
        "  -timer MINUTES         end each level of a deathmatch, or of its demo, on time\n"
        "  -avg                   the same as -timer 20\n"
        "  --autopilot DEMO       no window: take commands from a demo, at full speed\n"
        "  --trace FILE           with --autopilot, write the state after each tic\n",
    .examples = "nodeline play\n"
                "nodeline play -iwad freedoom1.wad --classic\n"
                "nodeline play -file mymap.wad -warp 1 -skill 4 -record run\n"
                "nodeline play --host --players 3 -iwad freedm.wad -altdeath -timer 10\n"
                "nodeline play --join 192.168.1.20 -iwad freedm.wad --name Ada\n",
    .run_raw = run,
};
