// Which game a stack of WADs is, and its definitions after the stack's DeHackEd patches.
#ifndef NODELINE_PATCHES_H
#define NODELINE_PATCHES_H

#include "nodeline/defs.h"
#include "nodeline/stack.h"
#include "nodeline/targets.h"

NDL_BEGIN_DECLS

typedef struct ndl_game_identity {
    ndl_target game; // NDL_TARGET_VANILLA for Doom; or Heretic's, Hexen's or Strife's.
    // Heretic's three IWADs count as shareware, registered and ultimate. Hexen and Strife, whose
    // maps are numbered as Doom II's, count as that.
    ndl_edition edition;
} ndl_game_identity;

// By its lumps and maps; Final Doom by its name, as in the original.
ndl_game_identity ndl_identify_iwad(const ndl_wad *iwad);

// By its IWAD or, if there is none with maps, by the names of the other maps.
ndl_game_identity ndl_identify_stack(const ndl_stack *stack);

// Applies all of ndl_stack_patches. A lump or a member of a zip that is no patch is reported and
// skipped, as other ports do; a file that is none fails the call.
NDL_NODISCARD ndl_status ndl_apply_patches(const ndl_stack *stack, ndl_defs *defs,
                                           ndl_listener on_warning, ndl_error *err);

// Applies one. `stack` is where an INCLUDE in a lump or a member is looked for.
NDL_NODISCARD ndl_status ndl_apply_patch(const ndl_stack *stack, const ndl_patch_source *patch,
                                         ndl_defs *defs, ndl_listener on_warning, ndl_error *err);

// The definitions of the latest rules, which have room for any patch, with the stack's applied.
// Free them with ndl_defs_free.
NDL_NODISCARD ndl_status ndl_stack_defs(const ndl_stack *stack, ndl_listener on_warning,
                                        ndl_defs **out, ndl_error *err);

// The lump that the game uses where the original names this one: a patch's Text may replace the
// name, or the pattern that it is made from, such as "STTNUM%d". `defs` may be NULL.
ndl_name ndl_patched_lump_name(const ndl_defs *defs, const char *name);

NDL_END_DECLS

#endif
