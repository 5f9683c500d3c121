// The steps of comparing two maps, which the catalogue takes too.
#ifndef NDL_DIFF_COMPARISON_H
#define NDL_DIFF_COMPARISON_H

#include "base/memory.h"
#include "base/writer.h"
#include "nodeline/diff.h"

// For each object of each version: its counterpart in the other, or NDL_NONE.
typedef struct ndl_twins {
    uint32_t *of[NDL_VERSIONS];
    uint32_t counts[NDL_VERSIONS];
} ndl_twins;

typedef struct ndl_map_twins {
    const ndl_map *maps[NDL_VERSIONS];
    ndl_twins kinds[NDL_EDITED_KINDS];
} ndl_map_twins;

// With the functions that take an arena, test it for failure.

// ---- matching.c ----

ndl_map_twins ndl_match_maps(ndl_arena *arena, const ndl_map *before, const ndl_map *after);

// Whether the second runs the other way, so that its front is the first's back.
bool ndl_is_flipped(const ndl_map_twins *twins, const ndl_line *before, const ndl_line *after);

// ---- edits.c ----

// By its things and format: NDL_TARGET_VANILLA for Doom, or Heretic's, Hexen's or Strife's.
ndl_target ndl_guess_game(ndl_arena *arena, const ndl_map *map);

// Fills in the edits, surfaces and supplies of a diff whose versions have their maps. `offered` has
// definitions for each version, or NULL. Doom's are not used for a map of another game.
void ndl_compare_maps(ndl_arena *arena, const ndl_defs *const *offered, ndl_map_diff *diff);

// ---- supplies.c ----

void ndl_count_supplies(const ndl_defs *defs, ndl_map_version *version);

// Sets `surfaces`.
void ndl_compare_surfaces(ndl_arena *arena, ndl_map_diff *diff);

// ---- lumps.c ----

// `assets` are NULL for a stack that is NULL. Sets `lumps`.
void ndl_compare_lumps(ndl_arena *arena, const ndl_stack *const *stacks,
                       const ndl_assets *const *assets, ndl_diff *diff);

// Whether it is one of the files that are compared.
bool ndl_is_compared(const ndl_stack *stack, const ndl_wad *wad);

// ---- text.c ----

// Such as "2 added, 1 moved". Empty if there are none.
void ndl_write_edit_counts(ndl_writer *w, const ndl_map_diff *diff, ndl_edited_kind kind);

bool ndl_supply_differs(const ndl_map_diff *diff, ndl_supply supply);

// Such as "monster health".
const char *ndl_supply_label(ndl_supply supply);

// ---- html.c ----

// The tables of what changed, without the picture or the list of objects.
void ndl_html_diff_summary(ndl_writer *w, const ndl_map_diff *diff);

#endif
