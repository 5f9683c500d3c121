// The flags of `nodeline play`, which follow the original's: one dash, any case, and values that
// run on to the next flag.
#ifndef CLI_PLAY_FLAGS_H
#define CLI_PLAY_FLAGS_H

#include "cli/play/response_files.h"

typedef struct cli_flag_use {
    const char *name; // As in the table, without dashes.
    char *const *values;
    size_t count;
} cli_flag_use;

typedef struct cli_flags {
    cli_flag_use
        *uses; // In the order typed. A word that belongs to no flag is -file's or -playdemo's.
    size_t count;
    cli_words arguments;
} cli_flags;

// These return false after a message. Free the flags whatever the result.
bool cli_parse_flags(int argc, char **argv, cli_flags *flags);
void cli_flags_free(cli_flags *flags);

// Leaves `value` alone if the flag is absent.
bool cli_flag_number(const cli_flags *flags, const char *name, int32_t least, int32_t most,
                     int32_t *value);

// The last use, or NULL.
const cli_flag_use *cli_flag(const cli_flags *flags, const char *name);

// Its first value, or NULL.
const char *cli_flag_text(const cli_flags *flags, const char *name);

#endif
