// The game's sentences: those of the patches loaded, or else our own.
#ifndef NDL_UI_WORDS_H
#define NDL_UI_WORDS_H

#include "nodeline/game.h"

// `key` is a BEX name, such as "GOTARMOR". Empty for one that is unknown.
const char *ndl_words(const ndl_defs *defs, const char *key);

// `story` is what ndl_game_story gives.
const char *ndl_story_text(const ndl_content *content, const char *story);

// For the automap.
const char *ndl_level_title(const ndl_content *content, const ndl_world *world);

#endif
