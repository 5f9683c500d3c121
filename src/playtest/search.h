// The search for a run that meets an objective.
//
// It keeps an archive of states, each the end of a pursuit, and goes on from whichever needs the
// fewest lasting triggers by its outline. When that fails it tries the other triggers, more effort,
// random input, and ever earlier states. Attempts are made in batches whose size depends only on
// how it is going, so the result is the same on any number of threads.
#ifndef NDL_PLAYTEST_SEARCH_H
#define NDL_PLAYTEST_SEARCH_H

#include "platform/pool.h"
#include "playtest/bot.h"

enum { NDL_MOST_BOTS = 8 };

// How far one goal of one map has got, for the meter. It goes by the share of the budget spent.
enum { NDL_GOAL_STEPS = 1000 };
typedef struct ndl_goal_pace {
    uint64_t budget, spent;
    uint32_t steps;
} ndl_goal_pace;

// A course, and the bots that play it.
typedef struct ndl_team {
    ndl_bot_course *course;
    ndl_pool *pool;
    ndl_goal_pace *pace;
    ndl_bot *bots[NDL_MOST_BOTS]; // Made when first needed, but for the first.
    atomic_bool is_taken[NDL_MOST_BOTS];
    uint64_t work, most_work;
    bool failed; // Memory ran out.
} ndl_team;

// Takes over the course, even on failure.
NDL_NODISCARD ndl_status ndl_team_begin(ndl_team *team, ndl_bot_course *course, ndl_pool *pool,
                                        ndl_goal_pace *pace, ndl_error *err);
void ndl_team_end(ndl_team *team);

// False once its work is spent or cancelled, or it has failed.
bool ndl_team_goes_on(const ndl_team *team);

// For work outside a search: a fresh bot, and the bill for what it did. Lending it again settles
// that too.
ndl_bot *ndl_team_lend(ndl_team *team, uint64_t most_work);
void ndl_team_charge(ndl_team *team, ndl_bot *bot);

// Lends a bot that has outlined all that can be got to in a game.
ndl_bot *ndl_team_outline(ndl_team *team, const ndl_game *game);

// Calls `job` for up to NDL_MOST_BOTS items at once, each with a bot that it must reset.
typedef void ndl_team_job(void *context, size_t item, ndl_bot *bot);
void ndl_team_share(ndl_team *team, size_t count, ndl_team_job *job, void *context);

typedef struct ndl_search_request {
    ndl_objective objective;
    uint64_t most_work;
    uint32_t patience; // How many attempts in a row may find no new state.
    uint64_t seed;
    bool shortens;
} ndl_search_request;

typedef struct ndl_search_report {
    bool is_met;
    bool is_cut_short;              // It still had things to try.
    uint32_t deaths, late_arrivals; // From the furthest state.
    bool is_hopeful;                // The furthest state has an outline.
    uint32_t rank;                  // Of that state. Less is further.
    ndl_vec trouble;                // Where attempts from the furthest state last went wrong.
} ndl_search_report;

// Extends `run` until it meets the objective, or else to the furthest state that was found.
ndl_search_report ndl_search(ndl_team *team, ndl_run *run, const ndl_search_request *request);

// The same, but it leaves `run` as it was unless the objective is met. Returns whether it is.
bool ndl_search_on(ndl_team *team, ndl_run *run, const ndl_search_request *request);

// ---- shorten.c ----

// Something that a run did on its way, which no outline asked for.
typedef struct ndl_detour {
    ndl_objective objective;
    bool is_dropped;
} ndl_detour;

// `run` goes from `start` by the detours to the goal. Replaces it if it can do with fewer of them,
// or with less fumbling.
void ndl_shorten(ndl_team *team, const ndl_game *start, ndl_detour *detours, uint32_t count,
                 const ndl_objective *goal, const uint8_t *blame, ndl_run *run);

// ---- options.c ----

// After a survey: the nth best thing to try other than the objective. False if there are fewer.
bool ndl_nth_option(ndl_bot *bot, const ndl_game *game, uint32_t node,
                    const ndl_objective *objective, uint32_t nth, ndl_objective *out);

// After an outline that failed: a trigger that would have let it succeed, had it been set off
// before coming here. NDL_NONE if no one trigger would.
uint32_t ndl_find_rescue(ndl_bot *bot, const ndl_game *game, ndl_outline_request request);

#endif
