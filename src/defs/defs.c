// One game's copy of the definitions.
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "defs/boom/tables.h"
#include "defs/defs.h"
#include "defs/heretic/tables.h"
#include "defs/profile.h"

typedef struct text {
    ndl_text_kind kind;
    const char *key, *value;
} text;

typedef struct owned_defs {
    ndl_defs defs;
    size_t capacities[NDL_DEF_TABLES];
    const ndl_game_def *game;
    bool is_extended;
    ndl_complevel complevel; // That its patches need.
    ndl_applied_patch *history;
    size_t history_count, history_capacity;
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
    .most_healed = 100,
    .helper_type = NDL_THING_DOG,
};

bool ndl_defs_are_extended(const ndl_defs *defs)
{
    return ((const owned_defs *)defs)->is_extended;
}

const ndl_game_def *ndl_game_of_defs(const ndl_defs *defs)
{
    return ((const owned_defs *)defs)->game;
}

uint32_t ndl_defs_count(const ndl_defs *defs, ndl_def_table table)
{
    const uint32_t counts[NDL_DEF_TABLES] = {defs->thing_count, defs->frame_count,
                                             defs->sprite_count, defs->sound_count};
    return counts[table];
}

#define FILL_UP_TO(number, items, count, capacity, row_of)                   \
    do {                                                                     \
        if (!NDL_RESERVE(items, capacity, (size_t)(number) + 1) || !(items)) \
            return false;                                                    \
        for (; (count) <= (number); (count)++)                               \
            (items)[count] = row_of(count);                                  \
    } while (false)

bool ndl_defs_reach(ndl_defs *defs, ndl_def_table table, uint32_t number)
{
    owned_defs *owned = (owned_defs *)defs;
    size_t *capacity = &owned->capacities[table];
    ndl_thing_def (*thing_row)(uint32_t) =
        owned->is_extended ? ndl_extended_thing : ndl_original_thing;
    if (table == NDL_THINGS)
        FILL_UP_TO(number, defs->things, defs->thing_count, *capacity, thing_row);
    else if (table == NDL_FRAMES)
        FILL_UP_TO(number, defs->frames, defs->frame_count, *capacity, ndl_extended_frame);
    else if (table == NDL_SPRITES)
        FILL_UP_TO(number, defs->sprites, defs->sprite_count, *capacity, ndl_extended_sprite);
    else
        FILL_UP_TO(number, defs->sounds, defs->sound_count, *capacity, ndl_extended_sound);
    return true;
}

static ndl_status create(bool is_extended, const uint32_t counts[NDL_DEF_TABLES], ndl_defs **out,
                         ndl_error *err)
{
    *out = NULL;
    owned_defs *owned = calloc(1, sizeof *owned);
    if (!owned)
        return ndl_out_of_memory(err);
    owned->game = ndl_profile_of_level(NDL_COMPLEVEL_VANILLA)->def;
    owned->is_extended = is_extended;
    owned->complevel = NDL_COMPLEVEL_VANILLA;
    owned->defs = (ndl_defs){.animations = ndl_original_animations,
                             .switches = ndl_original_switches,
                             .animation_count = ANIMATION_COUNT,
                             .switch_count = SWITCH_COUNT,
                             .misc = original_misc};
    memcpy(owned->defs.weapons, ndl_original_weapons, sizeof ndl_original_weapons);
    memcpy(owned->defs.ammo, ndl_original_ammo, sizeof ndl_original_ammo);
    for (ndl_def_table table = 0; table < NDL_DEF_TABLES; table++) {
        if (!ndl_defs_reach(&owned->defs, table, counts[table] - 1)) {
            ndl_defs_free(&owned->defs);
            return ndl_out_of_memory(err);
        }
    }
    *out = &owned->defs;
    return NDL_OK;
}

ndl_status ndl_defs_create(ndl_defs **out, ndl_error *err)
{
    static const uint32_t counts[] = {NDL_THING_TYPE_COUNT, FRAME_COUNT, SPRITE_COUNT,
                                      NDL_SOUND_COUNT};
    return create(false, counts, out, err);
}

static void fill_for_heretic(ndl_defs *defs)
{
    for (uint32_t type = 0; type < H_THING_COUNT; type++)
        defs->things[type] = ndl_heretic_thing(type);
    memcpy(defs->frames, ndl_heretic_frames, sizeof ndl_heretic_frames);
    memcpy(defs->sprites, ndl_heretic_sprites, sizeof ndl_heretic_sprites);
    memcpy(defs->sounds, ndl_heretic_sounds, sizeof ndl_heretic_sounds);
    memcpy(defs->weapons, ndl_heretic_weapons, sizeof ndl_heretic_weapons);
    memcpy(defs->powered_weapons, ndl_heretic_powered_weapons, sizeof ndl_heretic_powered_weapons);
    defs->animations = ndl_heretic_animations;
    defs->animation_count = H_ANIMATION_COUNT;
    defs->switches = ndl_heretic_switches;
    defs->switch_count = H_SWITCH_COUNT;
}

// DEHEXTRA's things and frames are blank, so they are made only when a patch names them.
ndl_status ndl_defs_create_for(const ndl_profile *profile, ndl_defs **out, ndl_error *err)
{
    static const uint32_t counts[] = {NDL_EXTENDED_THING_COUNT, MBF_FRAME_COUNT,
                                      DEHEXTRA_SPRITE_COUNT, DEHEXTRA_SOUND_COUNT};
    static const uint32_t heretic[] = {H_THING_COUNT, H_FRAME_COUNT, H_SPRITE_COUNT, H_SOUND_COUNT};
    if (profile->game == NDL_GAME_HERETIC) {
        ndl_status status = create(true, heretic, out, err); // Only extended tables grow so long.
        if (!status) {
            ((owned_defs *)*out)->is_extended = false;
            ((owned_defs *)*out)->game = profile->def;
            fill_for_heretic(*out);
        }
        return status;
    }
    return profile->quirks->extended_defs ? create(true, counts, out, err)
                                          : ndl_defs_create(out, err);
}

void ndl_defs_free(ndl_defs *defs)
{
    owned_defs *owned = (owned_defs *)defs;
    if (!owned)
        return;
    void *const arrays[] = {defs->things, defs->frames, defs->sprites,
                            defs->sounds, owned->texts, owned->history};
    for (size_t i = 0; i < NDL_COUNT(arrays); i++)
        free(arrays[i]);
    ndl_arena_free(&owned->arena);
    free(owned);
}

// The original halves a frame of one tic to none.
ndl_status ndl_defs_for_fast_monsters(const ndl_defs *defs, ndl_defs **out, ndl_error *err)
{
    const uint32_t counts[] = {defs->thing_count, defs->frame_count, defs->sprite_count,
                               defs->sound_count};
    bool is_extended = ndl_defs_are_extended(defs);
    ndl_status status = create(true, counts, out, err);
    if (status)
        return status;
    ndl_defs *fast = *out;
    ((owned_defs *)fast)->is_extended = is_extended;
    ((owned_defs *)fast)->game = ndl_game_of_defs(defs);
    memcpy(fast->sprites, defs->sprites, defs->sprite_count * sizeof *defs->sprites);
    memcpy(fast->sounds, defs->sounds, defs->sound_count * sizeof *defs->sounds);
    memcpy(fast->powered_weapons, defs->powered_weapons, sizeof defs->powered_weapons);
    memcpy(fast->weapons, defs->weapons, sizeof defs->weapons);
    memcpy(fast->ammo, defs->ammo, sizeof defs->ammo);
    fast->misc = defs->misc;
    for (uint32_t i = 0; i < defs->frame_count; i++) {
        fast->frames[i] = defs->frames[i];
        if (defs->frames[i].flags & NDL_FRAME_FAST && !(is_extended && defs->frames[i].tics == 1))
            fast->frames[i].tics >>= 1;
    }
    for (uint32_t i = 0; i < defs->thing_count; i++) {
        fast->things[i] = defs->things[i];
        if (defs->things[i].fast_speed != -1)
            fast->things[i].speed = defs->things[i].fast_speed;
    }
    return NDL_OK;
}

void ndl_defs_require(ndl_defs *defs, ndl_complevel complevel)
{
    owned_defs *owned = (owned_defs *)defs;
    owned->complevel = NDL_MAX(owned->complevel, complevel);
}

ndl_complevel ndl_defs_complevel(const ndl_defs *defs)
{
    return ((const owned_defs *)defs)->complevel;
}

bool ndl_defs_remember(ndl_defs *defs, ndl_applied_patch patch)
{
    owned_defs *owned = (owned_defs *)defs;
    patch.name = ndl_arena_text(&owned->arena, patch.name, strlen(patch.name));
    patch.bytes.data = (const uint8_t *)ndl_arena_text(
        &owned->arena, patch.bytes.size ? (const char *)patch.bytes.data : "", patch.bytes.size);
    if (owned->arena.failed ||
        !NDL_RESERVE(owned->history, owned->history_capacity, owned->history_count + 1))
        return false;
    owned->history[owned->history_count++] = patch;
    return true;
}

const ndl_applied_patch *ndl_defs_history(const ndl_defs *defs, size_t *count)
{
    *count = ((const owned_defs *)defs)->history_count;
    return ((const owned_defs *)defs)->history;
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
    if (ndl_defs_are_extended(defs)) {
        // Things 14100 to 14164 are all the music changer.
        map_number = map_number >= 14100 && map_number < 14164 ? 14164 : map_number;
        uint32_t last = map_number > 0 ? defs->thing_count - 1 : NDL_THING_NONE;
        while (last && defs->things[last].map_number != map_number)
            last--;
        return (ndl_thing_type)last;
    }
    for (uint32_t type = NDL_THING_PLAYER; map_number > 0 && type < defs->thing_count; type++) {
        if (defs->things[type].map_number == map_number)
            return (ndl_thing_type)type;
    }
    return NDL_THING_NONE;
}
