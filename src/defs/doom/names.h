// Names for the original's frames and sprites.
#ifndef NDL_DEFS_DOOM_NAMES_H
#define NDL_DEFS_DOOM_NAMES_H

enum {
#define FRAME(name, sprite, letter, tics, action, next) FRAME_##name,
#define BRIGHT FRAME
#include "defs/doom/frames.def"
#undef BRIGHT
#undef FRAME
    FRAME_COUNT
};

enum {
#define SPRITE(name) SPRITE_##name,
#include "defs/doom/sprites.def"
#undef SPRITE
    SPRITE_COUNT
};

#endif
