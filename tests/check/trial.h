// A small sound map and a tiny IWAD, to be spoiled in one way and then checked.
#ifndef TESTS_CHECK_TRIAL_H
#define TESTS_CHECK_TRIAL_H

#include "base/fixed.h"
#include "build/building.h"
#include "nodeline/check.h"

// The map is sketch_two_rooms with an exit switch. Each linedef's front sidedef has its number, up
// to the opening; the opening's back is next, and the rest are one higher.
enum { WEST, EAST };
enum { SOUTH_WALL, WEST_WALL, NORTH_WALL, OPENING, EAST_NORTH_WALL, EXIT_WALL, EAST_SOUTH_WALL };
enum { OPENING_FRONT = OPENING, OPENING_BACK };

// Things and specials that the tests use.
enum { IMP = 3001, DESTINATION = 14, BLUE_KEY = 5, BARREL = 2035, CANDLE = 34, ARCH_VILE = 64 };
enum { MANUAL_DOOR = 1, BLUE_DOOR = 26, EXIT_SWITCH = 11, TELEPORT = 97, SCROLL = 48 };
enum { LOWER_FLOOR = 23, LIFT = 62, OPEN_DOOR = 103, RAISE_TO_NEXT = 18 };

enum { SECRET_SECTOR = 9, PILLAR = 30, DEMON = 3002, SOULSPHERE = 2013, WALK_OPEN = 2 };

#define PATCH(text) "Patch File for DeHackEd v3.0\nDoom version = 19\nPatch format = 6\n\n" text

#define UNITS(count) ndl_from_units(count)

enum { MOST_TRIAL_LUMPS = 8 };

typedef struct trial {
    sketch s;
    ndl_check_options options; // With no limit search, to begin with.
    bool is_hexen;             // Save it in Hexen's format, with `behavior`.
    ndl_bytes behavior;
    ndl_lump lumps[MOST_TRIAL_LUMPS]; // Added after the map.
    size_t lump_count;
    const ndl_wad *wad;       // If set, checked in place of all the above.
    ndl_bytes file;           // Likewise, and need not be a WAD.
    const char *path;         // Likewise.
    const char *earlier_path; // If set, loaded first.
    bool finds_iwad;          // Rather than use trial_iwad.
} trial;

trial trial_new(void);

ndl_line *trial_line(trial *t, int line);
ndl_side *trial_side(trial *t, int side);
ndl_sector *trial_sector(trial *t, int sector);

// The pointer lasts until the next such object is added.
ndl_thing *trial_thing(trial *t, int x, int y, int type);

void trial_special(trial *t, int line, int special, int tag);

// A square sector of that size inside another, with its corner at a point. Its four linedefs face
// out. Returns the sector; its linedefs are the map's last.
int trial_island(trial *t, point corner, int size, int floor, int ceiling, int outside);

// Replaces the map with two rooms like those, 512 apart, and a corridor of that width between
// them. It has no linedefs of its own but the two across its ends, the first of which is linedef 0.
enum { CORRIDOR = 2, CORRIDOR_MOUTH = 0 };
trial trial_corridor(int width);

// A room that joins nothing, south of the others. Each `number` has a place of its own.
int trial_closet(trial *t, int number);
point closet_middle(int number);

// Makes it a Hexen map, whose exit is one of Hexen's.
void trial_as_hexen(trial *t);

void trial_lump(trial *t, const char *name, ndl_bytes bytes);

// The WAD as it stands, unbuilt or built. They last until release_wads.
const ndl_wad *trial_wad(trial *t);
const ndl_wad *trial_built(trial *t);

// Frees the sketch. The caller frees the result.
ndl_check *trial_check(trial *t);

// The worst severity under a rule, or -1 if there is no finding. Frees the sketch.
int trial_severity(trial t, const char *rule);
enum { NO_FINDING = -1 };

// The first finding under a rule, of the files or of any map, or NULL.
const ndl_finding *finding_of(const ndl_check *check, const char *rule);

// ---- Art. The IWAD has FLAT1, FLAT2, F_SKY1, the sprite TROOA0, the switches and these. ----

// STARTAN2 is sound. SHORT is 72 tall, TALL 200 tall and ODD 96 wide. GRATE has holes. LAYERED has
// two patches in its right half only.
const char *trial_iwad(void);

ndl_bytes trial_picture(int width, int height, bool has_holes);

// The IWAD's patches are WALL (64 by 128), LOW (64 by 72), HOLES (64 by 128) and HIGH (64 by 200).
enum { WALL_PATCH, LOW_PATCH, HOLES_PATCH, HIGH_PATCH, EXTRA_PATCH };

typedef struct texture_plan {
    const char *name;
    int width, height, patch;
    int step, count; // The patch is repeated this many times, this far apart.
} texture_plan;

// The IWAD's list with more at its end. `switches` says whether the switches stay.
ndl_bytes texture_list(const texture_plan *more, size_t count, bool switches);

// The IWAD's PNAMES, and EXTRA after them.
ndl_bytes patch_names(void);

#endif
