// Reading a DeHackEd patch: headings, each followed by lines of "key = value".
#ifndef NDL_DEFS_PATCH_PATCH_H
#define NDL_DEFS_PATCH_PATCH_H

#include "defs/defs.h"

typedef struct ndl_patch ndl_patch;

// `value` is NULL for a line with no equals sign. Both are trimmed, and may be changed.
typedef void ndl_patch_setter(ndl_patch *patch, char *key, char *value);

struct ndl_patch {
    ndl_defs *defs;
    const char *name;
    ndl_patch_options options;
    bool is_included, skips_texts;
    uint32_t warning_count;
    bool is_out_of_memory;

    char *rest; // What has not been read, in a copy with plain line feeds.
    uint32_t line;

    ndl_patch_setter *set; // For the lines under the present heading. NULL skips them.
    uint32_t number;       // The heading's; in range.
};

// ---- lines.c ----

// Names the file and the line. Past a limit, says once that there are more.
void ndl_patch_warn(ndl_patch *patch, const char *format, ...) NDL_PRINTF(2, 3);

// The next line, trimmed, or NULL at the end.
char *ndl_patch_next_line(ndl_patch *patch);

// Reads a whole number and moves past it. Numbers up to 2^32 - 1 wrap round.
bool ndl_scan_integer(const char **text, int32_t *value);

// Reads a value that should be just a number, and warns if it is not.
bool ndl_patch_integer(ndl_patch *patch, const char *text, int32_t *value);

// Warns unless the number is below `count`.
bool ndl_patch_index(ndl_patch *patch, const char *what, int32_t number, uint32_t count);

// Warns unless the table has that number, or can grow to have it. Growing moves it.
bool ndl_patch_reach(ndl_patch *patch, ndl_def_table table, int32_t number);

// For messages: whose tables these are.
const char *ndl_patch_engine(const ndl_patch *patch);

// ---- arguments.c ----

// Fills in the defaults of actions' arguments, and makes what they name exist.
void ndl_patch_settle_arguments(ndl_patch *patch);

// ---- fields.c ----

ndl_patch_setter ndl_patch_thing, ndl_patch_frame, ndl_patch_weapon, ndl_patch_ammo,
    ndl_patch_sound, ndl_patch_misc, ndl_patch_helper;

// ---- flags.c ----

typedef enum ndl_flag_word {
    NDL_THING_FLAGS,
    NDL_THING_FLAGS2,
    NDL_FRAME_FLAGS,
    NDL_WEAPON_FLAGS
} ndl_flag_word;

// Reads names and numbers of flags, in any mixture. The text is changed.
int32_t ndl_patch_flags(ndl_patch *patch, ndl_flag_word word, char *text);

// ---- pointers.c ----

ndl_patch_setter ndl_patch_pointer, ndl_patch_named_pointer;

// ---- texts.c ----

ndl_patch_setter ndl_patch_string, ndl_patch_cheat, ndl_patch_par, ndl_patch_sprite_name,
    ndl_patch_sound_name, ndl_patch_music_name;

// Reads the two texts that follow a "Text" heading, by their lengths.
void ndl_patch_text(ndl_patch *patch, int32_t old_length, int32_t new_length);

#endif
