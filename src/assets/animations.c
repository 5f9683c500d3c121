#include "assets/animations.h"

#include "assets/assets.h"
#include "base/error.h"

enum {
    NAME_FIELD = NDL_NAME_LENGTH + 1,
    MOST_ENTRIES = 100000,
    MOST_WARNINGS = 20, // For one lump: a file of another kind would give one for each entry.
    IS_TEXTURE = 1,
    ALLOWS_DECALS = 2, // ZDoom's, and of no account here.
};

// A lump of entries of one size, being read.
typedef struct table {
    const ndl_lump *lump;
    const ndl_assets *assets;
    ndl_listener on_warning;
    size_t entry_size;
    uint32_t entry, warnings;
} table;

// Entries count from 1, like the lines of the list that the lump was compiled from.
NDL_PRINTF(2, 3) static bool refuse(table *t, const char *format, ...)
{
    if (t->warnings++ >= MOST_WARNINGS)
        return false;
    ndl_error warning;
    va_list args;
    va_start(args, format);
    ndl_vdescribe(&warning, NDL_ERROR_DAMAGED, format, args);
    va_end(args);
    ndl_error_prefix(&warning, "%s: %s: entry %u (byte %zu)", t->lump->wad->path,
                     t->lump->name.text, t->entry + 1, t->entry * t->entry_size);
    ndl_error_blame(&warning, "bad-animation-list", "lump", t->lump->index);
    ndl_notify(t->on_warning, &warning);
    return false;
}

static size_t bytes_left(const table *t)
{
    return t->lump->bytes.size - t->entry * t->entry_size;
}

// NULL, after a warning, if the lump has run out.
static const uint8_t *entry_of(table *t)
{
    if (t->entry == MOST_ENTRIES)
        refuse(t, "only the first %d entries are read", MOST_ENTRIES);
    else if (bytes_left(t) < t->entry_size)
        refuse(t, "the lump stops before the entry that ends the list");
    else
        return t->lump->bytes.data + t->entry * t->entry_size;
    return NULL;
}

static size_t most_entries(const table *t)
{
    return NDL_MIN(t->lump->bytes.size / t->entry_size, MOST_ENTRIES);
}

// Lists name the pictures of every edition, so a missing first picture is no mistake.
static bool has_a_cycle(table *t, const ndl_animation_def *def)
{
    uint32_t (*find)(const ndl_assets *, const char *) =
        def->is_flat ? ndl_assets_find_flat : ndl_assets_find_texture;
    const char *kind = def->is_flat ? "flat" : "texture";
    uint32_t first = find(t->assets, def->first.text), last = find(t->assets, def->last.text);
    if (first == NDL_NONE)
        return true;
    if (last == NDL_NONE)
        return refuse(t, "the animation from %s ends at the %s %s, which no file has",
                      def->first.text, kind, def->last.text);
    return first < last || refuse(t, "the last %s, %s, does not come after the first, %s", kind,
                                  def->last.text, def->first.text);
}

static bool read_animation(table *t, const uint8_t *entry, ndl_animation_def *def)
{
    *def = (ndl_animation_def){.is_flat = !(entry[0] & IS_TEXTURE),
                               .last = ndl_name_of((const char *)entry + 1),
                               .first = ndl_name_of((const char *)entry + 1 + NAME_FIELD),
                               .tics = (int32_t)ndl_u32_at(entry + 1 + NAME_FIELD + NAME_FIELD)};
    if (entry[0] & ~(IS_TEXTURE | ALLOWS_DECALS))
        return refuse(t, "its kind is %d, but must be 0 for flats or 1 for textures", entry[0]);
    if (def->tics < 1)
        return refuse(t, "each picture from %s lasts %d tics, but must last at least 1",
                      def->first.text, def->tics);
    return !t->assets || has_a_cycle(t, def);
}

ndl_animation_def *ndl_read_animated(const ndl_lump *lump, const ndl_assets *assets,
                                     ndl_listener on_warning, ndl_arena *arena, uint32_t *count)
{
    table t = {lump, assets, on_warning, NDL_ANIMATED_ENTRY_SIZE, 0, 0};
    ndl_animation_def *defs = NDL_NEW(arena, ndl_animation_def, most_entries(&t));
    for (*count = 0; defs; t.entry++) {
        // Tools cut the last entry short after its first byte.
        if (bytes_left(&t) && lump->bytes.data[t.entry * t.entry_size] == NDL_END_OF_ANIMATED)
            break;
        const uint8_t *entry = entry_of(&t);
        if (!entry)
            break;
        *count += read_animation(&t, entry, &defs[*count]);
    }
    return defs;
}

static bool read_switch(table *t, const uint8_t *entry, int game, ndl_switch_def *def)
{
    static const ndl_edition editions[] = {NDL_EDITION_SHAREWARE, NDL_EDITION_REGISTERED,
                                           NDL_EDITION_DOOM2};
    if (game < 1 || game > (int)NDL_COUNT(editions))
        return refuse(t, "its game is %d, but must be 1 (shareware), 2 (Doom) or 3 (Doom II)",
                      game);
    *def = (ndl_switch_def){.off = ndl_name_of((const char *)entry),
                            .on = ndl_name_of((const char *)entry + NAME_FIELD),
                            .since = editions[game - 1]};
    if (!t->assets)
        return true;
    bool has_off = ndl_assets_find_texture(t->assets, def->off.text) != NDL_NONE;
    bool has_on = ndl_assets_find_texture(t->assets, def->on.text) != NDL_NONE;
    return has_off == has_on ||
           refuse(t, "the switch %s turns into the texture %s, which no file has",
                  has_off ? def->off.text : def->on.text, has_off ? def->on.text : def->off.text);
}

ndl_switch_def *ndl_read_switches(const ndl_lump *lump, const ndl_assets *assets,
                                  ndl_listener on_warning, ndl_arena *arena, uint32_t *count)
{
    table t = {lump, assets, on_warning, NDL_SWITCHES_ENTRY_SIZE, 0, 0};
    ndl_switch_def *defs = NDL_NEW(arena, ndl_switch_def, most_entries(&t));
    for (*count = 0; defs; t.entry++) {
        const uint8_t *entry = entry_of(&t);
        int game = entry ? ndl_i16_at(entry + NAME_FIELD + NAME_FIELD) : 0;
        if (!game)
            break;
        *count += read_switch(&t, entry, game, &defs[*count]);
    }
    return defs;
}

// An empty lump is how a PWAD is left by deleting its contents, and stands for none.
void ndl_load_animations(ndl_assets *assets, ndl_listener on_warning)
{
    const ndl_lump *lump = ndl_stack_find(assets->stack, NDL_NAMESPACE_GLOBAL, "ANIMATED");
    if (lump && lump->bytes.size)
        assets->animations =
            ndl_read_animated(lump, assets, on_warning, &assets->arena, &assets->animation_count);
    lump = ndl_stack_find(assets->stack, NDL_NAMESPACE_GLOBAL, "SWITCHES");
    if (lump && lump->bytes.size)
        assets->switches =
            ndl_read_switches(lump, assets, on_warning, &assets->arena, &assets->switch_count);
}

const ndl_animation_def *ndl_assets_animations(const ndl_assets *assets, uint32_t *count)
{
    *count = assets->animation_count;
    return assets->animations;
}

const ndl_switch_def *ndl_assets_switches(const ndl_assets *assets, uint32_t *count)
{
    *count = assets->switch_count;
    return assets->switches;
}
