// What things can do to a map, read from their frames, so that a patch counts for what it changes.
#ifndef NDL_DEFS_TARGET_POWERS_H
#define NDL_DEFS_TARGET_POWERS_H

#include "base/memory.h"
#include "defs/targets/dialects.h"

// Adds the keys and powers of the frames that each of these things can enter, and of what it can
// spawn or drop. A player's start gets those of his weapons and of every missile, puff and fog.
void ndl_find_powers(ndl_arena *scratch, const ndl_defs *defs, ndl_thing_meaning *things,
                     uint32_t count);

#endif
