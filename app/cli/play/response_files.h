// Arguments that come from files named as @FILE, as launchers pass long command lines.
#ifndef CLI_PLAY_RESPONSE_FILES_H
#define CLI_PLAY_RESPONSE_FILES_H

#include "cli/cli.h"

typedef struct cli_words {
    char **words; // Each from malloc.
    size_t count;
} cli_words;

// Copies the arguments, with each @FILE replaced by its words. False after a message. Free the
// result in any case.
bool cli_expand_arguments(int argc, char **argv, cli_words *out);

void cli_words_free(cli_words *words);

#endif
