// Proving things about a map by playing it. Each answer is a demo from a pistol start, and
// that has been replayed in a fresh game. Where there is no demo, the search found no way, which is
// a proof only if `is_certain` says so.
#ifndef NODELINE_PLAYTEST_H
#define NODELINE_PLAYTEST_H

#include "nodeline/demo.h"
#include "nodeline/limits.h"

NDL_BEGIN_DECLS

typedef enum ndl_goal {
    NDL_GOAL_EXIT, // Always sought. A secret exit counts if no other is found.
    NDL_GOAL_SECRET_EXIT,
    NDL_GOAL_SECRETS,
    NDL_GOAL_KILLS,
    NDL_GOAL_TRAPS,
    NDL_GOAL_OVERFLOWS,
    NDL_GOAL_COUNT,
} ndl_goal;

// Such as "secret-exit".
const char *ndl_goal_name(ndl_goal goal);

// What a demo does that not every player can.
typedef enum ndl_technique {
    NDL_TECHNIQUE_JUMP,       // Running across a gap.
    NDL_TECHNIQUE_STRAFE_RUN, // Running forward and sideways at once, which is faster.
    NDL_TECHNIQUE_STRAFE_50,  // The same, faster still.
    NDL_TECHNIQUE_GRAB,       // Taking a key by running into what it stands on or behind.
    NDL_TECHNIQUE_FAR_PRESS,  // Pressing a switch that is far above or below.
    NDL_TECHNIQUE_CHANCE,     // A move that the plan did not foresee, found by random input.
    NDL_TECHNIQUE_COUNT,
} ndl_technique;

// Such as "strafe-running".
const char *ndl_technique_name(ndl_technique technique);

// Such as "Chaos Device".
const char *ndl_artifact_name(ndl_artifact artifact);

// Of one bit of ndl_player.keys, such as "red skull" or "green key". NULL if there is no such key.
const char *ndl_held_key_name(const ndl_profile *profile, uint32_t key);

typedef struct ndl_proof {
    ndl_bytes demo; // The whole file. Empty if there is none, and the rest is then zero.
    uint32_t tics;  // Until it has made its point. It may then stand still for a moment.
    bool has_monsters;
    bool is_reused;      // It is one of ndl_playtest_map.old_demos, and its techniques are unknown.
    uint32_t techniques; // Bit 1 << ndl_technique for each.
    uint32_t overruns;   // Bit 1 << ndl_overrun for each that it meets.
    ndl_vertex end;      // Where the player is after `tics`,
    uint32_t sector;
    uint32_t keys; // and with what, as in ndl_player.
    int32_t health;
    const ndl_vertex *route; // Where the player was at the start and after each tic.
    uint32_t artifacts;      // Bit 1 << ndl_artifact for each that it uses.
} ndl_proof;

typedef enum ndl_obstacle_kind {
    NDL_OBSTACLE_NONE,
    NDL_OBSTACLE_NO_EXIT, // Nothing in the map ends it.
    NDL_OBSTACLE_LOCK,    // A door or switch whose key was not got.
    NDL_OBSTACLE_DOOR,    // An opening that stays too low.
    NDL_OBSTACLE_LEDGE,   // Too high to climb, and too far to jump to.
    NDL_OBSTACLE_GAP,     // Too narrow.
    NDL_OBSTACLE_THING,   // A solid one.
    NDL_OBSTACLE_CUT_OFF, // No opening or teleporter leads towards the exit.
    NDL_OBSTACLE_TIMING,  // The way opens, but not for long enough.
    NDL_OBSTACLE_DEATH,   // The way seems open, but the player kept dying on it.
    NDL_OBSTACLE_BOSS,    // It was not killed.
    NDL_OBSTACLE_UNKNOWN, // The way seems open, and the search did not manage it.
} ndl_obstacle_kind;

// Such as "ledge".
const char *ndl_obstacle_name(ndl_obstacle_kind kind);

typedef struct ndl_obstacle {
    ndl_obstacle_kind kind;
    ndl_vertex at;
    uint32_t line, sector, thing; // Those concerned, or NDL_NONE.
    char text[256];               // Such as "linedef 12 needs the red key".
} ndl_obstacle;

typedef struct ndl_exit_result {
    bool is_finished;
    bool is_secret;  // The exit that it took.
    bool is_certain; // Without `is_finished`: reasoning about the map shows that there is no way.
    ndl_proof proof; // To the exit, or else as far as the search got.
    ndl_obstacle obstacle;
    // Unless 0, the first tic of a finishing demo for an original engine whose view, at full
    // screen, has more visplanes or openings than the original has room for. The demo then needs a
    // port.
    uint32_t fatal_view_tic;
} ndl_exit_result;

// A place where a living player found no way to finish and no way to die. Traps are sought only in
// maps that were finished.
typedef struct ndl_trap {
    ndl_proof proof; // It ends in the trap.
    uint32_t line;   // What was set off last, if that is the cause, or NDL_NONE.
    bool is_certain; // It is a pit in which nothing moves, hurts or can be set off.
} ndl_trap;

// One of the original's tables that is, or may be, too small.
typedef struct ndl_overflow {
    const char *name;    // Of the counter or the overrun.
    ndl_counter counter; // NDL_COUNTER_COUNT for a limit of play,
    ndl_overrun overrun; // and NDL_OVERRUN_COUNT for one of drawing.
    uint32_t limit;
    uint32_t count;    // What the demo reaches. Without one, the most that play reached.
    uint32_t foreseen; // The peak of the search for worst views, or 0.
    ndl_vertex at;     // Where that was.
    ndl_proof proof;   // Empty if play did not pass the limit.
} ndl_overflow;

typedef struct ndl_secret_result {
    uint32_t sector;
    uint32_t demo; // Which of `secret_proofs` enters it, or NDL_NONE.
} ndl_secret_result;

typedef enum ndl_fate {
    NDL_FATE_KILLED,
    NDL_FATE_SURVIVED,  // No demo kills it, though there seems to be a way.
    NDL_FATE_SHUT_AWAY, // No place was found to shoot it from, and it has no way out.
    NDL_FATE_ASLEEP,    // Likewise, and though it has a teleporter, nothing wakes it.
} ndl_fate;

// Such as "shut-away".
const char *ndl_fate_name(ndl_fate fate);

typedef struct ndl_monster_result {
    uint32_t thing;
    const char *name; // Lasts as long as the content.
    ndl_fate fate;
    uint32_t demo; // Which of `kill_proofs` kills it, or NDL_NONE.
} ndl_monster_result;

// Parts whose goal was not asked for are zero.
typedef struct ndl_playtest_result {
    ndl_name name;
    ndl_error error; // Its status is NDL_OK unless the map could not be played, or was cut short.
    const ndl_map *map; // NULL if it could not be played.
    ndl_rules rules;    // Of its demos, `no_monsters` aside.
    ndl_exit_result exit, secret_exit;
    const ndl_trap *traps;
    const ndl_overflow *overflows;
    const ndl_secret_result *secrets;
    const ndl_monster_result *monsters;
    const ndl_proof *secret_proofs, *kill_proofs;
    uint32_t trap_count, overflow_count, secret_count, monster_count;
    uint32_t secret_proof_count, kill_proof_count;
    uint32_t cut_short; // Bit 1 << ndl_goal for each that ran out of budget with more to try.
    double work;        // How much was spent, in the units of the budget.
    const ndl_profile *profile; // That `rules` stand for.
} ndl_playtest_result;

// Owns all that it leads to, and must be freed before the content. Threads may share it.
typedef struct ndl_playtest {
    const ndl_playtest_result *results; // One for each map that was asked for, in order.
    size_t count;
} ndl_playtest;

typedef struct ndl_playtest_map {
    const char *name;         // Such as "MAP07".
    const ndl_limits *limits; // Its worst views, with hot spots, if the caller has them.
    // Demos from an earlier run, in any order. Those that still prove something are used again.
    const ndl_bytes *old_demos;
    size_t old_demo_count;
} ndl_playtest_map;

#define NDL_DEFAULT_PLAYTEST_BUDGET 60
#define NDL_MAX_PLAYTEST_BUDGET 100000

typedef struct ndl_playtest_options {
    uint32_t goals;          // Bit 1 << ndl_goal for each.
    int32_t skill;           // 1 to 5. 0: 4.
    bool monsters;           // Otherwise they are left out, except where the way needs them.
    ndl_complevel complevel; // NDL_COMPLEVEL_AUTO: the content's.
    // The most work for each goal of each map, in units of about a second on one core. It counts
    // work, not time, so results are the same on any machine. 0: NDL_DEFAULT_PLAYTEST_BUDGET.
    uint32_t budget;
    uint32_t threads; // 0: one for each core. The results are the same on any number.
    ndl_progress progress;
} ndl_playtest_options;

// A map that cannot be played does not stop the others. After NDL_ERROR_CANCELLED, `*out` has the
// results so far, and must be freed too.
NDL_NODISCARD ndl_status ndl_playtest_run(const ndl_content *content, const ndl_playtest_map *maps,
                                          size_t count, const ndl_playtest_options *options,
                                          ndl_playtest **out, ndl_error *err);

void ndl_playtest_free(ndl_playtest *playtest);

NDL_END_DECLS

#endif
