// Heretic's tables.
#ifndef NDL_DEFS_HERETIC_TABLES_H
#define NDL_DEFS_HERETIC_TABLES_H

#include "defs/heretic/names.h"
#include "nodeline/campaign.h"

enum { H_ANIMATION_COUNT = 8, H_SWITCH_COUNT = 2 };

// ---- tables.c ----

extern const ndl_frame_def ndl_heretic_frames[H_FRAME_COUNT];
extern const ndl_name ndl_heretic_sprites[H_SPRITE_COUNT];
extern const ndl_sound_def ndl_heretic_sounds[H_SOUND_COUNT];
extern const ndl_weapon_def ndl_heretic_weapons[NDL_WEAPON_COUNT];
extern const ndl_weapon_def ndl_heretic_powered_weapons[NDL_WEAPON_COUNT];
extern const ndl_animation_def ndl_heretic_animations[H_ANIMATION_COUNT];
extern const ndl_switch_def ndl_heretic_switches[H_SWITCH_COUNT];

// ---- things.c ----

extern const ndl_thing_def ndl_heretic_things[H_THING_COUNT]; // Without the usual values.
ndl_thing_def ndl_heretic_thing(uint32_t type);

// ---- specials.c ----

ndl_line_special ndl_heretic_line_special(int32_t number);
ndl_sector_special ndl_heretic_sector_special(int32_t number);
const ndl_boss_trigger *ndl_heretic_boss_trigger(int32_t episode, int32_t map, uint32_t type);

// For a row that has only its map's name.
void ndl_describe_heretic_map(ndl_campaign_map *row, int32_t episode, int32_t map);

#endif
