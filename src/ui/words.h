// The game's sentences: those of the patches loaded, or else our own.
#ifndef NDL_UI_WORDS_H
#define NDL_UI_WORDS_H

#include "ui/game_ui.h"

// `key` is a BEX name, such as "GOTARMOR". Empty for one that is unknown.
const char *ndl_words(const ndl_defs *defs, const char *key);

// The same, for a key that the game may have its own words for.
const char *ndl_game_words(const ndl_game_ui *ui, const ndl_defs *defs, const char *key);

// `story` is what ndl_game_story gives.
const char *ndl_story_text(const ndl_content *content, const char *story);

// The game's own facts about a map, with what UMAPINFO gives in their place. The stories are left
// out.
ndl_campaign_map ndl_level_facts(const ndl_content *content, int32_t episode, int32_t map);

typedef struct ndl_title {
    char text[128];
} ndl_title;

// For the automap.
ndl_title ndl_level_title(const ndl_content *content, const ndl_world *world);

// "T" or "P" in Final Doom, whose halves have their own texts. Otherwise empty.
const char *ndl_final_doom_prefix(const ndl_content *content);

// Whether the map is the IWAD's, and not a replacement.
bool ndl_is_iwad_map(const ndl_content *content, int32_t episode, int32_t map);

#endif
