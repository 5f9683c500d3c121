// Where settings, saved games and screenshots go.
#ifndef PLAY_FOLDERS_H
#define PLAY_FOLDERS_H

#include "nodeline/stack.h"

typedef struct play_path {
    char text[4096];
} play_path;

// Under the XDG folders or, without a home, the current one. On Windows, under %APPDATA%, or beside
// the program if a file portable.txt is there. Nothing is created.
play_path play_settings_path(void);
play_path play_screenshot_folder(void);
play_path play_autoload_folder(const char *name);

// Each IWAD has its own, with a folder in it for each set of WADs.
play_path play_save_folder(const ndl_stack *stack);

#endif
