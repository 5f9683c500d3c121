// Everything in a game.
#ifndef NDL_GAME_GAME_H
#define NDL_GAME_GAME_H

#include "game/content.h"
#include "sim/core/world.h"

// What the next tic begins with.
typedef enum ndl_due {
    NDL_DUE_NOTHING,
    NDL_DUE_LEVEL_END,
    NDL_DUE_NEXT_LEVEL,
    NDL_DUE_COUNT
} ndl_due;

// Like the world's state, this is all 32-bit words.
typedef struct ndl_flow {
    uint32_t phase, due;
    uint32_t is_paused, left_by_secret_exit;
    ndl_intermission intermission;
    ndl_tally counted, final; // With the original's par time.
    uint32_t stage;           // Of the tally: how many of its counts are done,
    uint32_t rest;            // and the tics until it goes on.
    int32_t total_seconds;    // Of the levels finished.

} ndl_flow;

struct ndl_game {
    const ndl_content *content;
    ndl_listener on_warning;
    ndl_flow flow;
    ndl_world world;
};

// ---- game.c ----

// A game whose world has no level yet. Fills in the rules' defaults, and refuses bad ones.
NDL_NODISCARD ndl_status ndl_game_begin(const ndl_content *content, const ndl_rules *rules,
                                        ndl_listener on_warning, ndl_game **out, ndl_error *err);

// ---- campaign.c ----

// What follows the level that has been left.
typedef struct ndl_way_on {
    ndl_name next; // Empty if that exit leads nowhere.
    int32_t par_seconds;
    const char *story, *text; // A BEX name, or UMAPINFO's text; both NULL for none.
    ndl_ending ending;        // Never NDL_ENDING_UNSET.
    bool has_tally, shows_travel;
    bool is_timed; // The story ends by itself.
} ndl_way_on;

ndl_way_on ndl_course_of(const ndl_game *game);
uint32_t ndl_story_length(const ndl_game *game, const ndl_way_on *course);

// ---- intermission.c ----

// Whether any player has just pressed fire or use.
bool ndl_anyone_presses(ndl_world *world);

void ndl_begin_tally(ndl_game *game);

// One tic of the tally or the travel. Returns true when they are over.
bool ndl_run_intermission(ndl_game *game);

// The same for Heretic's. Its stages are the scores, the map just left, the next, and departure.
bool ndl_run_timed_intermission(ndl_game *game);

#endif
