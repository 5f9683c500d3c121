// Names that earlier releases used. base.h includes this, so programs that use them still compile.
#ifndef NODELINE_COMPAT_H
#define NODELINE_COMPAT_H

// Declares a member under its name and its old one. A macro for the old name would also rewrite
// a program's own identifiers.
#define NDL_RENAMED(type, name, old_name) \
    union {                               \
        type name;                        \
        type old_name;                    \
    }

// These are macros so that `struct ndl_overlay` works too, and constants keep their enum's type.
#define ndl_overlay ndl_psprite
#define ndl_interlude ndl_intermission

#define NDL_FLAG_PICKUP NDL_FLAG_SPECIAL
#define NDL_FLAG_INVISIBLE NDL_FLAG_NO_SECTOR
#define NDL_FLAG_INERT NDL_FLAG_NO_BLOCKMAP
#define NDL_FLAG_HANGS NDL_FLAG_SPAWN_CEILING
#define NDL_FLAG_RISING NDL_FLAG_IN_FLOAT
#define NDL_FLAG_CHARGING NDL_FLAG_SKULL_FLY

#define NDL_THING_EASY NDL_SPAWN_EASY
#define NDL_THING_MEDIUM NDL_SPAWN_MEDIUM
#define NDL_THING_HARD NDL_SPAWN_HARD
#define NDL_THING_AMBUSH NDL_SPAWN_AMBUSH
#define NDL_THING_NOT_SINGLE NDL_SPAWN_NOT_SINGLE
#define NDL_THING_NOT_DEATHMATCH NDL_SPAWN_NOT_DEATHMATCH
#define NDL_THING_NOT_COOP NDL_SPAWN_NOT_COOP

#endif
