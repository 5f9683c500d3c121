// Turns the lists of frames and sprites into tables.
#include "defs/doom/tables.h"

#define ROW(is_bright, name, picture, picture_letter, duration, on_entry, successor) \
    [FRAME_##name] = {.sprite = SPRITE_##picture,                                    \
                      .letter = (picture_letter) - 'A',                              \
                      .bright = (is_bright),                                         \
                      .tics = (duration),                                            \
                      .action = NDL_ACTION_##on_entry,                               \
                      .next = FRAME_##successor},
#define FRAME(...) ROW(false, __VA_ARGS__)
#define BRIGHT(...) ROW(true, __VA_ARGS__)

const ndl_frame_def ndl_original_frames[FRAME_COUNT] = {
#include "defs/doom/frames.def"
};

#define SPRITE(name) [SPRITE_##name] = {#name},

const ndl_name ndl_original_sprites[SPRITE_COUNT] = {
#include "defs/doom/sprites.def"
};
