// Maps that are a row of rooms from west to east, with a start in the first and an exit switch at
// the end of the last.
#ifndef TESTS_PLAYTEST_CORRIDOR_H
#define TESTS_PLAYTEST_CORRIDOR_H

#include "nodeline/playtest.h"
#include "support/sketch.h"
#include "support/testing.h"

enum { CORRIDOR_WIDTH = 256 };

// clang-format off
#define HALL {.length = 384, .ceiling = 128}
#define DOOR(number) {.length = 16, .special = (number)}
#define TAGGED_DOOR {.length = 16, .sector_tag = 1}
// clang-format on

// Each becomes the sector of its own number. `special` and `tag` are of the linedef on its west,
// which faces west and also has the room's number; the first room's is a wall.
typedef struct room {
    int length, floor, ceiling;
    int special, tag;
    int sector_special, sector_tag;
} room;

sketch corridor_of(const room *rooms, size_t count);
#define CORRIDOR(...) \
    corridor_of((const room[]){__VA_ARGS__}, sizeof((const room[]){__VA_ARGS__}) / sizeof(room))

// Gives a box of its own, inside a sector or in the void. Returns its first linedef: the west one.
int add_box(sketch *s, point low, int size, room inside, int outside);

// An IWAD of Heretic's with only what play looks at, as a scratch file. Returns its path.
const char *save_heretic_iwad(void);

// A sketch with a name like E1M1 is played with that, and any other with Freedoom 2.
// The result lasts until the next call. Frees the sketch.
const ndl_playtest_result *playtest_sketch(sketch *s, ndl_playtest_options options);

// The files of the last playtest.
const ndl_content *last_content(void);

// Plays a demo with the files of the last playtest, and gives what happened on its first level.
ndl_level_result play_proof(const ndl_proof *proof);

// These playtest a sketch, and check the demo. The last two have the default options.
const ndl_proof *assert_finished(sketch s, ndl_playtest_options options);
const ndl_proof *assert_plainly_finished(sketch s);
const ndl_exit_result *assert_stopped(sketch s, ndl_obstacle_kind kind, const char *words);

#endif
