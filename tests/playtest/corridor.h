// Maps that are a row of rooms from west to east, with a start in the first and an exit switch at
// the end of the last.
#ifndef TESTS_PLAYTEST_CORRIDOR_H
#define TESTS_PLAYTEST_CORRIDOR_H

#include "nodeline/playtest.h"
#include "support/sketch.h"
#include "support/testing.h"

enum { CORRIDOR_WIDTH = 256 };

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

// The result lasts until the next call. Frees the sketch.
const ndl_playtest_result *playtest_sketch(sketch *s, ndl_playtest_options options);

// Plays a demo with the files of the last playtest, and gives what happened on its first level.
ndl_level_result play_proof(const ndl_proof *proof);

#endif
