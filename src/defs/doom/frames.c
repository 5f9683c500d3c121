// Turns the lists of frames and sprites into tables.
#include "defs/doom/tables.h"

#define FRAME(name, ...) [FRAME_##name] = {FRAME_FIELDS(false, __VA_ARGS__)},
#define BRIGHT(name, ...) [FRAME_##name] = {FRAME_FIELDS(true, __VA_ARGS__)},

const ndl_frame_def ndl_original_frames[FRAME_COUNT] = {
#include "defs/doom/frames.def"
};

#define SPRITE(name) [SPRITE_##name] = {#name},

const ndl_name ndl_original_sprites[SPRITE_COUNT] = {
#include "defs/doom/sprites.def"
};

ndl_frame_def ndl_original_frame(uint32_t frame)
{
    ndl_frame_def def = ndl_original_frames[frame];
    def.flags = frame >= FRAME_DEMON_RUN_1 && frame <= FRAME_DEMON_PAIN_2 ? NDL_FRAME_FAST : 0;
    return def;
}
