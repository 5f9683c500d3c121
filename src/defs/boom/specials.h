// Boom's and MBF21's specials.
#ifndef NDL_DEFS_BOOM_SPECIALS_H
#define NDL_DEFS_BOOM_SPECIALS_H

#include "nodeline/defs.h"

// The parts of a sector's type.
enum {
    NDL_SECTOR_ORIGINAL = 0x1F,
    NDL_SECTOR_HURTFUL_STROBE = 4, // The one original type that stands for damage bits.
    NDL_SECTOR_DAMAGE_SHIFT = 5,
    NDL_SECTOR_DAMAGE = 3 << NDL_SECTOR_DAMAGE_SHIFT,
    NDL_SECTOR_SECRET = 0x80,
    NDL_SECTOR_FRICTION = 0x100,
    NDL_SECTOR_PUSHERS = 0x200,
    NDL_SECTOR_DEATH = 0x1000, // This and the next are MBF21's.
    NDL_SECTOR_KILLS_MONSTERS = 0x2000,
};

// The flags of a linedef, beyond those of nodeline/map.h. All but the first are MBF21's.
enum {
    NDL_BOOM_PASS_USE = 0x200,
    NDL_BOOM_RESERVED = 0x800, // Old editors set it, and then the other new ones mean nothing.
    NDL_BOOM_BLOCKS_LAND_MONSTERS = 0x1000,
    NDL_BOOM_BLOCKS_PLAYERS = 0x2000,
};

// The bit of a generalized stair's number that says which way it goes.
enum { NDL_STAIRS_DIRECTION_BIT = 0x100 };

// ---- lines.c ----

ndl_line_special ndl_boom_line_special(int32_t number);

// Whether MBF's monsters try to stay on a sector that such a linedef is tagged to.
bool ndl_is_taken_for_lift(int32_t number);

// ---- generalized.c ----

ndl_line_special ndl_generalized_line_special(int32_t number);

#endif
