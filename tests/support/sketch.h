// Drawing small Doom-format maps in test code.
#ifndef TESTS_SKETCH_H
#define TESTS_SKETCH_H

#include "base/writer.h"
#include "nodeline/map.h"

enum { NO_SECTOR = -1 };

typedef struct point {
    int x, y;
} point;

// Start with sketch_new. Change `map`'s records freely, even to bad indices.
typedef struct sketch {
    ndl_map map;
    size_t capacity[5];
} sketch;

sketch sketch_new(void);
void sketch_free(sketch *s);

// These return the new object's number. Sectors get FLAT1 and light 160.
int sketch_sector(sketch *s, int floor, int ceiling);
int sketch_thing(sketch *s, point at, int type);

// `front` and `back` are sectors. Vertices are shared by position. A wall gets a middle texture and
// the blocking flag; an opening gets upper and lower textures and the two-sided flag.
int sketch_line(sketch *s, point from, point to, int front, int back);

// A closed loop, given clockwise, with `inside` at its lines' front. Returns its first line. With
// NO_SECTOR inside it is a pillar, and the lines are turned to face out.
int sketch_polygon(sketch *s, const point *corners, size_t count, int inside, int outside);
int sketch_box(sketch *s, point low, point high, int inside, int outside);

// Two rooms side by side, (0,0)-(256,256) and (256,0)-(512,256), the second 16 higher, with a
// player start at (64,128). Linedef 3 is the opening.
sketch sketch_two_rooms(void);

// A PWAD with the map, unbuilt, under its name (MAP01 unless changed). The caller frees it.
ndl_buffer sketch_encode(const sketch *s);

// The same, as a scratch file. Returns its path.
const char *sketch_save(const sketch *s, const char *file_name);

#endif
