// The browser's app, which `scripts/cross web` builds.
#ifndef CLI_WEB_APP_H
#define CLI_WEB_APP_H

#include "cli/cli.h"
#include "play/folders.h"

// The folder that `--app` names, or else the one that was built or installed beside the program.
// False after a message.
bool cli_find_web_app(const cli_args *args, play_path *folder);

#endif
