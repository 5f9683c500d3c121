// The checksum that ties a save, or a network game, to its definitions.
//
// Saves hold it, so what goes into it is frozen. A new field may be added only for tables that no
// earlier release could save with, or only where it differs from its default.
#include <zlib.h>

#include "base/writer.h"
#include "defs/defs.h"

// `first` and `last` are the ends of a run of 32-bit members.
static uint32_t add_words(uint32_t checksum, const void *first, const void *last)
{
    enum { LONGEST_RUN = 32 };
    uint8_t bytes[LONGEST_RUN * sizeof(uint32_t)], *end = bytes;
    for (const uint32_t *word = first; word <= (const uint32_t *)last; word++, end += sizeof *word)
        ndl_put_32(end, *word);
    return (uint32_t)crc32(checksum, bytes, (unsigned)(end - bytes));
}

static uint32_t add_original_fields(const ndl_defs *defs)
{
    uint32_t sum =
        add_words(defs->misc.species_infight, &defs->misc.initial_health, &defs->misc.bfg_cells);
    for (const ndl_weapon_def *w = defs->weapons; w < defs->weapons + NDL_WEAPON_COUNT; w++)
        sum = add_words(sum, &w->ammo, &w->flash_frame);
    for (const ndl_ammo_def *a = defs->ammo; a < defs->ammo + NDL_AMMO_COUNT; a++)
        sum = add_words(sum, &a->most, &a->per_clip);
    for (const ndl_thing_def *t = defs->things; t < defs->things + defs->thing_count; t++)
        sum = add_words(sum, &t->map_number, &t->active_sound);
    for (const ndl_frame_def *f = defs->frames; f < defs->frames + defs->frame_count; f++) {
        const int32_t words[] = {(int32_t)f->sprite, f->tics,     (int32_t)f->action,
                                 (int32_t)f->next,   f->weapon_x, f->weapon_y};
        sum = add_words(sum, &words[0], &words[5]);
    }
    return sum;
}

static uint32_t add_mbf21_fields(uint32_t sum, const ndl_defs *defs)
{
    sum = add_words(sum, &defs->misc.most_healed, &defs->misc.helper_type);
    for (const ndl_weapon_def *w = defs->weapons; w < defs->weapons + NDL_WEAPON_COUNT; w++)
        sum = add_words(sum, &w->flags, &w->is_cost_patched);
    for (const ndl_thing_def *t = defs->things; t < defs->things + defs->thing_count; t++)
        sum = add_words(sum, &t->flags2, &t->dropped_item);
    for (const ndl_frame_def *f = defs->frames; f < defs->frames + defs->frame_count; f++)
        sum = add_words(sum, f->args, &f->flags);
    return sum;
}

uint32_t ndl_defs_checksum(const ndl_defs *defs)
{
    uint32_t sum = add_original_fields(defs);
    return ndl_defs_are_extended(defs) ? add_mbf21_fields(sum, defs) : sum;
}
