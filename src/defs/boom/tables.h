// What Boom, MBF and DEHEXTRA add to the original's tables.
#ifndef NDL_DEFS_BOOM_TABLES_H
#define NDL_DEFS_BOOM_TABLES_H

#include "defs/doom/tables.h"

enum {
    LAST_ORIGINAL_FRAME = FRAME_COUNT - 1,
#define FRAME(name, sprite, letter, tics, action, next) FRAME_##name,
#define BRIGHT FRAME
#include "defs/boom/frames.def"
#undef BRIGHT
#undef FRAME
    MBF_FRAME_COUNT
};

enum {
    SPRITE_TNT1 = SPRITE_COUNT,
    SPRITE_DOGS,
    SPRITE_PLS1,
    SPRITE_PLS2,
    SPRITE_BON3,
    SPRITE_BON4,
    SPRITE_BLD2,
    FIRST_SPARE_SPRITE
};

// DEHEXTRA's. Higher numbers are DSDHacked's.
enum {
    DEHEXTRA_THING_COUNT = 251,
    DEHEXTRA_FRAME_COUNT = 4000,
    DEHEXTRA_SPRITE_COUNT = FIRST_SPARE_SPRITE + 100,
    FIRST_SPARE_SOUND = 500,
    DEHEXTRA_SOUND_COUNT = FIRST_SPARE_SOUND + 200,
};

// Each gives any number's row before patches: the original's, an added one, or a blank.
ndl_thing_def ndl_extended_thing(uint32_t type);
ndl_frame_def ndl_extended_frame(uint32_t frame);
ndl_name ndl_extended_sprite(uint32_t sprite);
ndl_sound_def ndl_extended_sound(uint32_t sound);

#endif
