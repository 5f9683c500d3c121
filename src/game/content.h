// What games are played with, and the levels in it.
#ifndef NDL_GAME_CONTENT_H
#define NDL_GAME_CONTENT_H

#include "nodeline/game.h"
#include "sim/core/level.h"

struct ndl_content {
    const ndl_stack *stack;
    ndl_assets *assets;
    ndl_defs *defs;          // Boom's, whose numbers include all of the original's.
    ndl_defs *original_defs; // With the same patches, as far as Doom 1.9 can have them.
    ndl_defs *fast_defs, *fast_original_defs;
    const ndl_profile *profile;
    char reason[160];
    bool is_guessed; // Nobody asked for the profile, and no lump names it.
    ndl_game_id game;
    ndl_edition edition;
    ndl_campaign *campaign;
};

// ---- rule_sets.c ----

// Sets the content's profile and the reason for it. The patches have been applied, and the
// profile so far is the game's latest.
NDL_NODISCARD ndl_status ndl_choose_rules(ndl_content *content, ndl_complevel asked,
                                          ndl_listener on_warning, ndl_error *err);

// Fills in the compatibility level and the options. NULL if there is no such level.
const ndl_profile *ndl_settle_rules(const ndl_content *content, ndl_rules *rules);

const ndl_defs *ndl_defs_for(const ndl_content *content, const ndl_profile *profile, bool is_fast);

// ---- level_load.c ----

// Builds nodes and a blockmap if the map has none. The rules are complete.
NDL_NODISCARD ndl_status ndl_content_level(const ndl_content *content, const ndl_rules *rules,
                                           int32_t episode, int32_t map, ndl_listener on_warning,
                                           ndl_level **out, ndl_error *err);

// ---- level_warnings.c ----

// Reports what the original would ignore in a level, or stop at: once for each kind of thing.
void ndl_level_warn(const ndl_level *level, ndl_listener on_warning);

#endif
