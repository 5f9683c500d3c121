// The states that a search has found, and the attempts that it makes from them.
#ifndef NDL_PLAYTEST_ARCHIVE_H
#define NDL_PLAYTEST_ARCHIVE_H

#include "playtest/search.h"

enum { NDL_MOST_RANK = 1023 };

typedef struct ndl_search_state {
    uint32_t parent;
    ndl_run run; // From its parent. It may have no game.
    uint64_t key;
    uint32_t rank; // How many lasting triggers its outline has, or more if there is none.
    uint32_t cost; // To the first of them.
    float vitality;
    bool has_outline;
    bool is_detour, is_chance; // It was found by trying another trigger, or random input.
    ndl_objective intent;      // What the pursuit that made it had yet to do.
    bool has_intent;
    uint32_t rescue; // A trigger to set off before going on into a dead end, or NDL_NONE.
    uint32_t tries;
    uint32_t deaths, late_arrivals; // In its failed attempts at the objective.
    ndl_vec trouble;
} ndl_search_state;

typedef struct ndl_attempt {
    uint32_t from, try;
    uint32_t rescue; // Its state's, and then the one that it found, or NDL_NONE.
    uint64_t seed;
    ndl_run run;
    ndl_search_state result; // Where it ended.
    ndl_search_state review; // Where it began, ranked again after a failure.
    bool has_result, has_review, is_met;
    uint8_t *blame;
    uint32_t deaths, late_arrivals;
    ndl_vec trouble;
} ndl_attempt;

typedef struct ndl_searcher {
    ndl_team *team;
    const ndl_search_request *request;
    ndl_search_state *states;
    uint32_t count, snapshots_left;
    size_t room;
    uint32_t rank_tries[NDL_MOST_RANK + 1]; // Fruitless attempts from states of each rank.
    uint32_t furthest;
    uint8_t *blame;
    uint64_t random, last_work;
    bool fights, has_been_late;
    ndl_attempt attempts[NDL_MOST_BOTS];
} ndl_searcher;

// ---- attempt.c ----

// Makes `run` begin in one of the states, by replaying it if it has no game.
void ndl_restore_state(const ndl_searcher *s, ndl_bot *bot, ndl_run *run, uint32_t number);

// Gives a game its key and its rank. With `has_failed`, nothing that is about to close counts.
void ndl_appraise_state(const ndl_searcher *s, ndl_bot *bot, const ndl_game *game, bool has_failed,
                        ndl_search_state *out);

// An ndl_team_job, for a searcher. It changes only its own attempt.
void ndl_make_attempt(void *context, size_t item, ndl_bot *bot);

#endif
