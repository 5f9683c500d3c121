// What is true of a whole stack, and is worked out once for all its maps.
#ifndef NDL_CHECK_SETTING_H
#define NDL_CHECK_SETTING_H

#include "base/memory.h"
#include "nodeline/assets.h"
#include "nodeline/check.h"
#include "nodeline/defs.h"

// Never changes once made, so threads may share it.
typedef struct ndl_setting {
    const ndl_stack *stack;
    const ndl_wad *const *wads; // Those under check: the files or, if there are none, the IWAD.
    uint32_t wad_count;
    const ndl_assets *assets; // NULL without an IWAD.
    ndl_defs *defs;
    ndl_target iwad_game; // Vanilla, Heretic, Hexen or Strife; NDL_TARGET_AUTO without an IWAD.
    ndl_edition edition;
    ndl_target declared; // By a COMPLVL lump, or else NDL_TARGET_AUTO.
    // The name of a lump under check that changes what things are or do, or NULL.
    const char *changes_things;
    const char *changes_maps; // Likewise for how maps are played: boss actions, jumping, scripts.
    bool defines_textures;    // In ZDoom's TEXTURES lump, which is not read.
} ndl_setting;

// Fills in all but the assets. The caller frees `defs`.
NDL_NODISCARD ndl_status ndl_setting_read(const ndl_stack *stack, ndl_setting *setting,
                                          ndl_error *err);

bool ndl_is_under_check(const ndl_setting *setting, const ndl_wad *wad);

// How many lines of a text lump start with this word, in any case. `word` is in upper case.
uint32_t ndl_count_lines_starting(ndl_bytes text, const char *word);

#endif
