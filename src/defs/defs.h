// What the rest of the library does with a game's definitions.
#ifndef NDL_DEFS_DEFS_H
#define NDL_DEFS_DEFS_H

#include "nodeline/defs.h"

// A copy of the parts that affect play, with quicker demons and fireballs.
NDL_NODISCARD ndl_status ndl_defs_for_fast_monsters(const ndl_defs *defs, ndl_defs **out,
                                                    ndl_error *err);

// Of the parts that affect play. The same on every machine.
uint32_t ndl_defs_checksum(const ndl_defs *defs);

// These copy the strings, and return false if memory runs out.
bool ndl_defs_set_text(ndl_defs *defs, ndl_text_kind kind, const char *key, const char *value);

// If `original` is a text that BEX has a name for, sets the text of that name.
bool ndl_name_original_text(ndl_defs *defs, const char *original, const char *replacement);

#endif
