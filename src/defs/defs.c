// One game's copy of the definitions.
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "defs/tables.h"

typedef struct owned_defs {
    ndl_defs defs;
    ndl_thing_def things[NDL_THING_TYPE_COUNT];
    ndl_frame_def frames[FRAME_COUNT];
    ndl_name sprites[SPRITE_COUNT];
    ndl_sound_def sounds[NDL_SOUND_COUNT];
} owned_defs;

static const ndl_misc_def original_misc = {
    .initial_health = 100,
    .initial_bullets = 50,
    .most_health = 200,
    .most_armor = 200,
    .green_armor_class = 1,
    .blue_armor_class = 2,
    .most_soulsphere_health = 200,
    .soulsphere_health = 100,
    .megasphere_health = 200,
    .god_health = 100,
    .arsenal_armor = 200,
    .arsenal_armor_class = 2,
    .keys_armor = 200,
    .keys_armor_class = 2,
    .bfg_cells = 40,
};

ndl_status ndl_defs_create(ndl_defs **out, ndl_error *err)
{
    *out = NULL;
    owned_defs *owned = calloc(1, sizeof *owned);
    if (!owned)
        return ndl_out_of_memory(err);
    owned->defs = (ndl_defs){
        .things = memcpy(owned->things, ndl_original_things, sizeof owned->things),
        .frames = memcpy(owned->frames, ndl_original_frames, sizeof owned->frames),
        .sprites = memcpy(owned->sprites, ndl_original_sprites, sizeof owned->sprites),
        .sounds = memcpy(owned->sounds, ndl_original_sounds, sizeof owned->sounds),
        .animations = ndl_original_animations,
        .switches = ndl_original_switches,
        .thing_count = NDL_THING_TYPE_COUNT,
        .frame_count = FRAME_COUNT,
        .sprite_count = SPRITE_COUNT,
        .sound_count = NDL_SOUND_COUNT,
        .animation_count = ANIMATION_COUNT,
        .switch_count = SWITCH_COUNT,
        .misc = original_misc,
    };
    memcpy(owned->defs.weapons, ndl_original_weapons, sizeof ndl_original_weapons);
    memcpy(owned->defs.ammo, ndl_original_ammo, sizeof ndl_original_ammo);
    *out = &owned->defs;
    return NDL_OK;
}

void ndl_defs_free(ndl_defs *defs)
{
    free(defs);
}

ndl_thing_type ndl_defs_find_thing(const ndl_defs *defs, int32_t map_number)
{
    for (uint32_t type = NDL_THING_PLAYER; map_number > 0 && type < defs->thing_count; type++) {
        if (defs->things[type].map_number == map_number)
            return (ndl_thing_type)type;
    }
    return NDL_THING_NONE;
}
