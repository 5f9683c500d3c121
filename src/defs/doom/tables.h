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

#endif
