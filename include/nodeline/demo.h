// Demos of Doom 1.4 to 1.9, Boom, MBF and MBF21: reading, recording, playing, and judging what
// happened.
#ifndef NODELINE_DEMO_H
#define NODELINE_DEMO_H

#include "nodeline/game.h"

NDL_BEGIN_DECLS

// Enough for four players for over a day.
#define NDL_MAX_DEMO_SIZE ((size_t)64 << 20)

// ---- Reading ----

// Threads may share a demo.
typedef struct ndl_demo {
    const char *name; // For messages. Borrowed.
    ndl_rules rules;
    uint32_t viewpoint;  // The player who recorded it.
    bool has_fine_turns; // Version 111, which `-longtics` records, and MBF21's.
    uint32_t tic_count;
    ndl_bytes commands; // Borrowed.
    // What a port has put in the footer, or empty. Borrowed. Its `-complevel`, `-solo-net` and
    // `-coop_spawns` are in `rules`.
    ndl_bytes command_line;
    bool lacks_mode; // Its header cannot say deathmatch, so `rules.mode` is for the caller to set.
} ndl_demo;

// NDL_ERROR_UNSUPPORTED names the format if it is another engine's or another version's.
NDL_NODISCARD ndl_status ndl_demo_parse(const char *name, ndl_bytes file, ndl_demo *out,
                                        ndl_error *err);

// `tic` counts from 0. Absent players, and tics past the end, give zeroes.
void ndl_demo_commands(const ndl_demo *demo, uint32_t tic, ndl_command commands[NDL_MAX_PLAYERS]);

// Copies the nth word after a flag, such as "-file", in the footer. False if there is none, or it
// does not fit. Any folders are taken off it.
bool ndl_demo_footer_word(const ndl_demo *demo, const char *flag, uint32_t nth, char *out,
                          size_t size);

// ---- Recording ----

typedef struct ndl_recorder ndl_recorder;

// `rules` is what ndl_game_rules gives, and decides the format. MBF21's always has fine turns, and
// Boom's and MBF's never. Rules that no demo can hold are refused.
NDL_NODISCARD ndl_status ndl_recorder_create(const ndl_rules *rules, uint32_t viewpoint,
                                             bool has_fine_turns, ndl_recorder **out,
                                             ndl_error *err);
void ndl_recorder_free(ndl_recorder *recorder);

// Adds a tic, and rounds the commands to what a demo can hold. Step the game with the rounded ones.
void ndl_recorder_add(ndl_recorder *recorder, ndl_command commands[NDL_MAX_PLAYERS]);

// The complete file so far. Recording may go on.
NDL_NODISCARD ndl_status ndl_recorder_encode(const ndl_recorder *recorder, ndl_buffer *out,
                                             ndl_error *err);

// ---- Traces ----

#define NDL_TRACE_HEADER                                                                           \
    "tic\tmap\trandom\tx\ty\tz\tangle\thealth\tarmor\tweapon\tkills\titems\tsecrets\tcount\tobjec" \
    "ts\tsectors\n"

typedef struct ndl_trace_row {
    char text[192];
} ndl_trace_row;

// The state after a tic, as a line of a trace.
ndl_trace_row ndl_trace_row_of(const ndl_game *game);

// The hashes in a trace. Two games that are in step agree on them.
uint32_t ndl_hash_objects(const ndl_world *world);
uint32_t ndl_hash_sectors(const ndl_world *world);

// ---- Playing ----

// One visit to a level. If a lone player dies and starts it again, that is the same visit, and the
// time and scores are those of the last try.
typedef struct ndl_level_result {
    ndl_name map;
    ndl_level_status status; // Its time, and how much there was to find.
    ndl_score scores[NDL_MAX_PLAYERS];
    uint32_t deaths[NDL_MAX_PLAYERS];
    bool finished, by_secret_exit;
    uint32_t overrun_tics[NDL_OVERRUN_COUNT]; // The demo's tic on which each was first met, or 0.
} ndl_level_result;

typedef struct ndl_demo_verdict {
    ndl_error error; // Its status is NDL_OK unless playback failed; the rest is true up to there.
    ndl_level_result *levels;
    ndl_error *warnings;
    uint32_t level_count, warning_count;
    uint32_t tics;             // How many were played.
    uint32_t objects, sectors; // The hashes after the last tic in a level.
} ndl_demo_verdict;

// Frees its arrays.
void ndl_demo_verdict_free(ndl_demo_verdict *verdict);

// Whether it played to its end, and every level that it entered was finished.
bool ndl_demo_verdict_is_complete(const ndl_demo_verdict *verdict);

typedef struct ndl_playback_options {
    // Called after each tic, on the thread that plays that demo. A failure ends its playback.
    ndl_status (*on_tic)(void *context, size_t demo, const ndl_game *game, ndl_error *err);
    void *context;
    uint32_t threads; // 0: one for each core.
    ndl_progress progress;
} ndl_playback_options;

// Plays each demo in a game of its own, and fills in a verdict for each, which the caller frees.
void ndl_demos_play(const ndl_content *content, const ndl_demo *demos, size_t count,
                    const ndl_playback_options *options, ndl_demo_verdict *verdicts);

NDL_END_DECLS

#endif
