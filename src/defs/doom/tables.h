// The original's tables, which each game copies.
#ifndef NDL_DEFS_DOOM_TABLES_H
#define NDL_DEFS_DOOM_TABLES_H

#include "defs/doom/names.h"
#include "nodeline/defs.h"

enum { ANIMATION_COUNT = 22, SWITCH_COUNT = 40 };

extern const ndl_thing_def ndl_original_things[NDL_THING_TYPE_COUNT];
extern const ndl_frame_def ndl_original_frames[FRAME_COUNT];
extern const ndl_name ndl_original_sprites[SPRITE_COUNT];
extern const ndl_sound_def ndl_original_sounds[NDL_SOUND_COUNT];
extern const ndl_weapon_def ndl_original_weapons[NDL_WEAPON_COUNT];
extern const ndl_ammo_def ndl_original_ammo[NDL_AMMO_COUNT];
extern const ndl_animation_def ndl_original_animations[ANIMATION_COUNT];
extern const ndl_switch_def ndl_original_switches[SWITCH_COUNT];

// A row with MBF21's fields filled in, so that they do what the original does by type or number.
ndl_thing_def ndl_original_thing(uint32_t type);
ndl_frame_def ndl_original_frame(uint32_t frame);

// For a line of a frames.def.
#define FRAME_FIELDS(is_bright, picture, picture_letter, duration, on_entry, successor)  \
    .sprite = SPRITE_##picture, .letter = (picture_letter) - 'A', .bright = (is_bright), \
    .tics = (duration), .action = NDL_ACTION_##on_entry, .next = FRAME_##successor

#endif
