// The playtest of one map, and its goals.
#ifndef NDL_PLAYTEST_TESTER_H
#define NDL_PLAYTEST_TESTER_H

#include "playtest/search.h"

typedef struct ndl_old_demo {
    ndl_bytes file;
    ndl_run run; // Without the pause at its end.
} ndl_old_demo;

typedef struct ndl_tester {
    const ndl_content *content;
    const ndl_playtest_options *options;
    const ndl_playtest_map *request;
    ndl_playtest_result *result;
    ndl_arena *arena; // The result's.
    ndl_pool *pool;
    ndl_meter *meter;

    const ndl_game *start; // With monsters. The result's map is its own.
    ndl_team teams[2];     // Without monsters and with. Each is made when first needed.
    uint64_t budget;       // For each goal.
    ndl_goal_pace pace;
    ndl_run solution; // To the exit, or as far as the search got.
    ndl_old_demo *old_demos;
    uint32_t old_demo_count;
} ndl_tester;

static inline bool ndl_run_has_monsters(const ndl_run *run)
{
    return !ndl_game_rules(run->game)->no_monsters;
}

static inline ndl_target ndl_target_of(const ndl_tester *t)
{
    return ndl_profile_target(ndl_bot_profile(t->start));
}

// From Boom on, there are none to overflow.
static inline bool ndl_has_fixed_tables(const ndl_tester *t)
{
    return ndl_profile_table_sizes(ndl_bot_profile(t->start))->intercepts;
}

// ---- tester.c ----

// Runs the goals that were asked for. A failure is left in the result.
void ndl_test_map(ndl_tester *t);

// With `work` more to spend. NULL after a failure.
ndl_team *ndl_tester_team(ndl_tester *t, bool monsters, uint64_t work);

// The same, leaving its budget alone.
ndl_team *ndl_tester_team_as_is(ndl_tester *t, bool monsters);

// For other searches: it passes on cancellation, but not their progress.
ndl_progress ndl_quiet_progress(const ndl_tester *t);

// False after a failure, or once the work is cancelled.
bool ndl_tester_goes_on(ndl_tester *t);

// Notes whether a goal used up its team's work.
void ndl_tester_close_goal(ndl_tester *t, const ndl_team *team, ndl_goal goal);

// ---- proofs.c ----

void ndl_load_old_demos(ndl_tester *t);

// Records a run from the start as a demo, and replays that in a fresh game. Returns false, and
// leaves a failure in the result, unless it ends as the run did.
bool ndl_prove(ndl_tester *t, const ndl_run *run, ndl_proof *out);

// ---- The goals ----

void ndl_seek_exit(ndl_tester *t);        // exits.c
void ndl_seek_secret_exit(ndl_tester *t); // exits.c
void ndl_seek_secrets(ndl_tester *t);     // secrets.c
void ndl_seek_kills(ndl_tester *t);       // kills.c
void ndl_seek_traps(ndl_tester *t);       // traps.c
void ndl_seek_overflows(ndl_tester *t);   // overflows.c

// ---- obstacle.c ----

// What kept a run, which is as far as a search got, from any of the exits.
ndl_obstacle ndl_find_obstacle(ndl_team *team, const ndl_run *run, uint32_t exits,
                               const ndl_search_report *report);

// ---- closets.c ----

// For each sector. Both start zeroed.
typedef struct ndl_player_reach {
    bool *is_entered;
    // Of his shots: one more than the sound-blocking linedefs that they may yet pass.
    uint8_t *loudness;
} ndl_player_reach;

// These two come after an outline from the start that went on to the end.
void ndl_find_player_reach(const ndl_bot *bot, ndl_player_reach *reach);

// Why a monster may be out of reach. `is_inside` is scratch, with room for each sector.
ndl_fate ndl_judge_monster(const ndl_bot *bot, uint32_t trigger, const ndl_player_reach *reach,
                           bool *is_inside);

// ---- play_limits.c ----

// Adds to `list`, which has room for one of each overrun.
void ndl_seek_overruns(ndl_tester *t, ndl_team *team, ndl_overflow *list, uint32_t *count);

#endif
