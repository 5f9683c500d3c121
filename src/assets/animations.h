// Boom's ANIMATED and SWITCHES lumps, which take the place of the game's own lists.
#ifndef NDL_ASSETS_ANIMATIONS_H
#define NDL_ASSETS_ANIMATIONS_H

#include "base/memory.h"
#include "nodeline/assets.h"
#include "nodeline/defs.h"

enum {
    NDL_ANIMATED_ENTRY_SIZE = 23,
    NDL_END_OF_ANIMATED = 0xFF, // As an entry's first byte.
    NDL_SWITCHES_ENTRY_SIZE = 20,
};

// Each of these reads one lump, and reports and leaves out the entries that are wrong. With
// `assets`, which may be NULL, it judges the names too. NULL only if the arena fails.

// Boom: P_InitPicAnims
ndl_animation_def *ndl_read_animated(const ndl_lump *lump, const ndl_assets *assets,
                                     ndl_listener on_warning, ndl_arena *arena, uint32_t *count);

// Boom: P_InitSwitchList
ndl_switch_def *ndl_read_switches(const ndl_lump *lump, const ndl_assets *assets,
                                  ndl_listener on_warning, ndl_arena *arena, uint32_t *count);

#endif
