// One game's copy of the definitions.
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/writer.h"
#include "defs/defs.h"
#include "defs/doom/tables.h"

enum { FAST_MISSILE_SPEED = 20 * NDL_UNIT };

typedef struct text {
    ndl_text_kind kind;
    const char *key, *value;
} text;

typedef struct owned_defs {
    ndl_defs defs;
    ndl_thing_def things[NDL_THING_TYPE_COUNT];
    ndl_frame_def frames[FRAME_COUNT];
    ndl_name sprites[SPRITE_COUNT];
    ndl_sound_def sounds[NDL_SOUND_COUNT];
    text *texts; // The later of two wins.
    size_t text_count, text_capacity;
    ndl_arena arena;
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
    owned_defs *owned = (owned_defs *)defs;
    if (!owned)
        return;
    free(owned->texts);
    ndl_arena_free(&owned->arena);
    free(owned);
}

ndl_status ndl_defs_for_fast_monsters(const ndl_defs *defs, ndl_defs **out, ndl_error *err)
{
    ndl_status status = ndl_defs_create(out, err);
    if (status)
        return status;
    ndl_defs *fast = *out;
    memcpy(fast->things, defs->things, defs->thing_count * sizeof *defs->things);
    memcpy(fast->frames, defs->frames, defs->frame_count * sizeof *defs->frames);
    memcpy(fast->weapons, defs->weapons, sizeof defs->weapons);
    memcpy(fast->ammo, defs->ammo, sizeof defs->ammo);
    fast->misc = defs->misc;
    for (uint32_t frame = FRAME_DEMON_RUN_1; frame <= FRAME_DEMON_PAIN_2; frame++)
        fast->frames[frame].tics >>= 1;
    fast->things[NDL_THING_IMP_FIREBALL].speed = FAST_MISSILE_SPEED;
    fast->things[NDL_THING_CACODEMON_FIREBALL].speed = FAST_MISSILE_SPEED;
    fast->things[NDL_THING_BARON_FIREBALL].speed = FAST_MISSILE_SPEED;
    return NDL_OK;
}

// `from` and `to` bound a run of 32-bit members.
static uint32_t add_words(uint32_t checksum, const void *from, const void *to)
{
    for (const uint32_t *word = from; word != to; word++) {
        uint8_t bytes[sizeof *word];
        ndl_put_32(bytes, *word);
        checksum = (uint32_t)crc32(checksum, bytes, sizeof bytes);
    }
    return checksum;
}

uint32_t ndl_defs_checksum(const ndl_defs *defs)
{
    uint32_t checksum =
        add_words(defs->misc.species_infight, &defs->misc, &defs->misc.bfg_cells + 1);
    checksum = add_words(checksum, defs->weapons, defs->weapons + NDL_WEAPON_COUNT);
    checksum = add_words(checksum, defs->ammo, defs->ammo + NDL_AMMO_COUNT);
    for (const ndl_thing_def *t = defs->things; t < defs->things + defs->thing_count; t++)
        checksum = add_words(checksum, &t->map_number, &t->active_sound + 1);
    for (const ndl_frame_def *f = defs->frames; f < defs->frames + defs->frame_count; f++) {
        const int32_t words[] = {(int32_t)f->sprite, f->tics,     (int32_t)f->action,
                                 (int32_t)f->next,   f->weapon_x, f->weapon_y};
        checksum = add_words(checksum, words, words + NDL_COUNT(words));
    }
    return checksum;
}

bool ndl_defs_set_text(ndl_defs *defs, ndl_text_kind kind, const char *key, const char *value)
{
    owned_defs *owned = (owned_defs *)defs;
    text added = {kind, ndl_arena_text(&owned->arena, key, strlen(key)),
                  ndl_arena_text(&owned->arena, value, strlen(value))};
    if (owned->arena.failed ||
        !NDL_RESERVE(owned->texts, owned->text_capacity, owned->text_count + 1))
        return false;
    owned->texts[owned->text_count++] = added;
    return true;
}

const char *ndl_defs_text(const ndl_defs *defs, ndl_text_kind kind, const char *key)
{
    const owned_defs *owned = (const owned_defs *)defs;
    for (size_t i = owned->text_count; i-- > 0;) {
        const text *t = &owned->texts[i];
        if (t->kind == kind && (kind == NDL_TEXT_LITERAL ? strcmp(t->key, key) == 0
                                                         : ndl_equal_ignoring_case(t->key, key)))
            return t->value;
    }
    return NULL;
}

ndl_thing_type ndl_defs_find_thing(const ndl_defs *defs, int32_t map_number)
{
    for (uint32_t type = NDL_THING_PLAYER; map_number > 0 && type < defs->thing_count; type++) {
        if (defs->things[type].map_number == map_number)
            return (ndl_thing_type)type;
    }
    return NDL_THING_NONE;
}
