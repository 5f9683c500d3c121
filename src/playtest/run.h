// A game, with the commands that brought it to where it is.
#ifndef NDL_PLAYTEST_RUN_H
#define NDL_PLAYTEST_RUN_H

#include "playtest/course.h"

// A zeroed struct is empty, and can be assigned to.
typedef struct ndl_run {
    ndl_game *game;
    ndl_command *commands; // The last of them, if the run began part of the way.
    uint32_t count;
    size_t room;
    uint32_t techniques;
    uint32_t exit;      // An NDL_EXIT_ bit once the level is over.
    uint32_t overruns;  // Bit 1 << ndl_overrun for each that it has met.
    uint32_t artifacts; // Bit 1 << ndl_artifact for each that it has used.
    uint32_t phase;     // Of a jump.
    bool is_broken;     // The simulation failed, or memory ran out.
} ndl_run;

void ndl_run_free(ndl_run *run);

// Starts with no commands from a copy of `game`.
void ndl_run_begin(ndl_run *run, const ndl_game *game);
void ndl_run_assign(ndl_run *to, const ndl_run *from);
void ndl_run_swap(ndl_run *a, ndl_run *b);

// Goes on as `rest` did, which began where `run` ends.
void ndl_run_append(ndl_run *run, const ndl_run *rest);
void ndl_run_add_commands(ndl_run *run, const ndl_command *commands, uint32_t count);

// `command` must be one that a demo can hold. Does nothing once the level is over.
void ndl_run_step(ndl_run *run, ndl_command command);

static inline bool ndl_run_is_dead(const ndl_run *run)
{
    return run->is_broken || ndl_bot_player(run->game)->health <= 0 ||
           ndl_bot_body(run->game)->health <= 0;
}

#endif
