// What the rest of the library does with a game's definitions.
#ifndef NDL_DEFS_DEFS_H
#define NDL_DEFS_DEFS_H

#include "defs/profile.h"

typedef enum ndl_def_table {
    NDL_THINGS,
    NDL_FRAMES,
    NDL_SPRITES,
    NDL_SOUNDS,
    NDL_DEF_TABLES
} ndl_def_table;

// A patch that has been applied. Those that it included follow it, in order.
typedef struct ndl_applied_patch {
    const char *name;
    ndl_bytes bytes;
    bool is_included;
} ndl_applied_patch;

// ---- defs.c ----

// Whether these are the tables of Boom and later, which grow.
bool ndl_defs_are_extended(const ndl_defs *defs);

const ndl_game_def *ndl_game_of_defs(const ndl_defs *defs);

uint32_t ndl_defs_count(const ndl_defs *defs, ndl_def_table table);

// Makes a table long enough to have that number, which can move it. This and the next two return
// false if memory runs out.
bool ndl_defs_reach(ndl_defs *defs, ndl_def_table table, uint32_t number);

// These copy what they are given.
bool ndl_defs_set_text(ndl_defs *defs, ndl_text_kind kind, const char *key, const char *value);
bool ndl_defs_remember(ndl_defs *defs, ndl_applied_patch patch);

const ndl_applied_patch *ndl_defs_history(const ndl_defs *defs, size_t *count);

// Notes that a patch uses something which needs these rules.
void ndl_defs_require(ndl_defs *defs, ndl_complevel complevel);

// A copy of the parts that affect play, with quicker demons and fireballs.
NDL_NODISCARD ndl_status ndl_defs_for_fast_monsters(const ndl_defs *defs, ndl_defs **out,
                                                    ndl_error *err);

// ---- checksum.c ----

// Of the parts that affect play. The same on every machine, and in every release: saves hold it.
uint32_t ndl_defs_checksum(const ndl_defs *defs);

// ---- doom/text_names.c ----

// If `original` is a text that BEX has a name for, sets the text of that name.
bool ndl_name_original_text(ndl_defs *defs, const char *original, const char *replacement);

#endif
