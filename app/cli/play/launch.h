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
    ndl_buffer demo_file;
    ndl_session *session;
    play_path settings_path, save_folder, screenshot_folder;
    ndl_settings settings;
    ndl_settings stored, forced; // Before the flags had their say, and after.
    bool keeps_settings;
} cli_launch;

// ---- content.c ----

// Loads the WADs and patches, and works out the rules.
bool cli_launch_content(cli_launch *launch);

// The demo that a flag names: a file, with or without its .lmp, or else a lump.
bool cli_launch_demo(cli_launch *launch, const char *name, ndl_demo *demo);

// ---- launch.c ----

// Loads the settings, and makes the session, at its title screen.
bool cli_launch_session(cli_launch *launch);

// What -timedemo or -fastdemo names, or NULL.
const char *cli_flat_out_demo(const cli_flags *flags);

// The file that -record NAME means.
play_path cli_recording_path(const char *name);

// Starts the game, save or demo that the flags ask for, if any.
bool cli_launch_start(cli_launch *launch);

// Completes any recording, and saves the settings.
bool cli_launch_finish(cli_launch *launch);

void cli_launch_free(cli_launch *launch);

#endif
