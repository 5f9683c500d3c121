// From the flags of `nodeline play` to a session that is ready to run.
#ifndef CLI_PLAY_LAUNCH_H
#define CLI_PLAY_LAUNCH_H

#include "cli/play/flags.h"
#include "nodeline/session.h"
#include "play/folders.h"

// Start with it zeroed but for `flags`. The functions that return a bool give false after a
// message.
typedef struct cli_launch {
    cli_flags flags;
    ndl_stack *stack;
    ndl_content *content;
    ndl_rules rules;
    ndl_complevel complevel; // As the flags have it.
    ndl_buffer demo_file;
    ndl_session *session;
    play_path settings_path, save_folder, old_save_folder, screenshot_folder, continuation;
    ndl_path_list games;
    ndl_settings settings;
    ndl_settings stored, forced; // Before the flags had their say, and after.
    bool keeps_settings;
    struct cli_launch *successor; // What is to run next, from cli_relaunch.
} cli_launch;

// ---- rules.c ----

bool cli_launch_rules(cli_launch *launch);

// As in DSDA-Doom, -warp alone goes to the lowest map that the loaded files have.
void cli_warp_to_first_map(const ndl_stack *stack, ndl_rules *rules);

// Once the content is loaded. Says which rules were chosen, unless they are simply the original's.
bool cli_settle_rules(cli_launch *launch);

// ---- content.c ----

// Loads the settings, the WADs and the patches, and works out the rules.
bool cli_launch_content(cli_launch *launch);

// The demo that a flag names: a file, with or without its .lmp, or else a lump.
bool cli_launch_demo(cli_launch *launch, const char *name, ndl_demo *demo);

// ---- launch.c ----

bool cli_launch_settings(cli_launch *launch);

// Makes the session, at its title screen.
bool cli_launch_session(cli_launch *launch);

// Saves the settings, if they have changed.
void cli_launch_keep_settings(cli_launch *launch);

// Completes any recording, and saves the settings.
bool cli_launch_finish(cli_launch *launch);

void cli_launch_free(cli_launch *launch);

// ---- start.c ----

// The demo that the flags name, or NULL.
const char *cli_played_demo(const cli_flags *flags);

// What -timedemo or -fastdemo names, or NULL.
const char *cli_flat_out_demo(const cli_flags *flags);

// The file that -record NAME means.
play_path cli_recording_path(const char *name);

// Starts the game, save or demo that the flags ask for, if any.
bool cli_launch_start(cli_launch *launch);

// ---- relaunch.c ----

// A launch from malloc that is ready to run, with the old one's window, sound and folders but
// other files. `iwad` may be NULL. NULL after a message.
cli_launch *cli_relaunch(const cli_launch *old, const char *iwad, const ndl_path_list *files);

#endif
