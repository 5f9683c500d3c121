// What games are played with, and the levels in it.
#ifndef NDL_GAME_CONTENT_H
#define NDL_GAME_CONTENT_H

#include "nodeline/game.h"
#include "sim/core/level.h"

struct ndl_content {
    const ndl_stack *stack;
    ndl_assets *assets;
    ndl_defs *defs;
    ndl_defs *fast_defs; // For fast monsters.
    ndl_edition edition;
    ndl_campaign *campaign;
};

// ---- level_load.c ----

// Builds nodes and a blockmap if the map has none.
NDL_NODISCARD ndl_status ndl_content_level(const ndl_content *content, int32_t episode, int32_t map,
                                           ndl_listener on_warning, ndl_level **out,
                                           ndl_error *err);

// ---- level_warnings.c ----

// Reports what the original would ignore in a level, or stop at: once for each kind of thing.
void ndl_level_warn(const ndl_level *level, ndl_listener on_warning);

// ---- campaign.c ----

// The original's, which no patch changes, because they decide how long an intermission counts.
int32_t ndl_par_seconds(ndl_edition edition, int32_t episode, int32_t map);

// The map after this one. A secret exit that leads nowhere gives `stale_next`, the last answer.
int32_t ndl_next_map(ndl_edition edition, int32_t episode, int32_t map, bool by_secret_exit,
                     int32_t stale_next);

// The BEX name of the text that follows a map, or NULL.
const char *ndl_story_after(ndl_edition edition, int32_t episode, int32_t map, bool by_secret_exit);

// Whether nothing follows the map's story.
bool ndl_is_last_map(ndl_edition edition, int32_t map);

enum { NDL_EPISODE_SECRET_MAP = 9, NDL_DOOM2_SECRET_MAP = 31 };

#endif
