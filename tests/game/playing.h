// Setting up games and demos in tests.
#ifndef TESTS_GAME_PLAYING_H
#define TESTS_GAME_PLAYING_H

#include "map/wad_editing.h"
#include "nodeline/demo.h"

enum { RUN_SPEED = 50 };

// Types in a THINGS lump.
enum {
    START_1 = 1,
    START_2 = 2,
    ZOMBIEMAN = 3004,
    IMP = 3001,
    SHOTGUN = 2001,
    CANDLE = 34,
    BARREL = 2035,
    TELEPORT_SPOT = 14,
    HEALTH_BONUS = 2014
};

// WADs and what was loaded from them.
typedef struct table {
    ndl_stack *stack;
    ndl_content *content;
} table;

// `iwad` is as for freedoom_path; with NULL there is none, so no textures or flats. `pwad` and
// `options` may be NULL. IWADs are opened once, and stay open.
table set_table(const char *iwad, const ndl_wad *pwad, const ndl_content_options *options);
void clear_table(table t);

// Applies the text of a patch, with no IWAD.
table set_patched_table(const ndl_wad *pwad, const char *patch);

ndl_game *start_game(table t, ndl_rules rules);

// Gives every player the same command for a while.
void hold(ndl_game *game, ndl_command command, int tics);

// Steps until there is an event of that kind, and returns it. Fails after `tics`.
ndl_event hold_until(ndl_game *game, ndl_command command, ndl_event_kind kind, int tics);

const ndl_player *first_player(const ndl_game *game);
const ndl_object *first_body(const ndl_game *game);

// The first live object of a type, or NULL.
const ndl_object *object_of_type(const ndl_game *game, ndl_thing_type type);

// A square room with its corner at the origin, and player 1 at (64, size / 2) facing east.
sketch sketch_arena(int size);

// One command, for a number of tics. A list ends with 0 tics.
typedef struct stretch {
    int tics;
    ndl_command command;
} stretch;

// Writes a one-player demo of MAP01 on medium skill, and returns its path.
const char *demo_of_stretches(const char *file_name, const stretch *stretches);

// A demo from tests/game/scenarios, with its files.
typedef struct scenario {
    char name[64];
    uint32_t crc;
    table table;
    ndl_buffer file;
    ndl_demo demo;
} scenario;

// Returns false past the last.
bool open_nth_scenario(size_t nth, scenario *out);
void open_scenario(const char *name, scenario *out);
void close_scenario(scenario *s);
const char *scenario_path(const char *name, const char *extension);

// Steps the game with the demo's commands, from where it is up to a tic.
void play_to(ndl_game *game, const ndl_demo *demo, uint32_t tic);

// Whether two games save as the same bytes.
bool games_are_equal(const ndl_game *a, const ndl_game *b);

#endif
