// Which textures, flats, patches and sprites the merged WAD needs.
#include "assets/assets.h"
#include "base/text.h"
#include "merge/merger.h"

static void want(const ndl_merger *m, ndl_resource_kind kind, ndl_name name)
{
    ndl_resource *r = ndl_find_resource(m, kind, name);
    if (r && (r->is_new || kind == NDL_WALL_TEXTURES))
        r->is_wanted = true;
}

// Ports let walls and floors use each other's pictures, so a name counts for all kinds.
static void want_surface(const ndl_merger *m, const char *text, ndl_resource_kind own)
{
    ndl_name name = ndl_name_of(text);
    want(m, own, name);
    want(m, NDL_TX_LUMPS, name);
    if (m->result.target == NDL_TARGET_UDMF)
        want(m, own == NDL_FLAT_LUMPS ? NDL_WALL_TEXTURES : NDL_FLAT_LUMPS, name);
}

// Scripts and map lists name skies and backdrops. Any word of theirs may be one.
static void want_words_of(const ndl_merger *m, ndl_bytes text)
{
    char word[NDL_NAME_LENGTH + 1];
    for (size_t at = 0, length = 0; at <= text.size; at++) {
        char c = (char)(at < text.size ? text.data[at] : 0);
        bool goes_on = c > ' ' && !strchr("\"',;=(){}", c);
        if (goes_on && length < NDL_NAME_LENGTH)
            word[length] = c;
        if (!goes_on && length && length <= NDL_NAME_LENGTH) {
            word[length] = 0;
            want_surface(m, word, NDL_WALL_TEXTURES);
            want_surface(m, word, NDL_FLAT_LUMPS);
            want(m, NDL_PATCH_LUMPS, ndl_name_of(word));
        }
        length = goes_on ? length + 1 : 0;
    }
}

static void want_what_is_named(const ndl_merger *m)
{
    static const char *const texts[] = {"DEHACKED", "UMAPINFO", "MAPINFO", "ZMAPINFO", "EMAPINFO",
                                        "ANIMDEFS", "TEXTURES", "SKYDEFS", "DECORATE", "ZSCRIPT"};
    for (size_t i = 0; i < NDL_COUNT(texts); i++) {
        const ndl_resource *r = ndl_find_resource(m, NDL_GLOBAL_LUMPS, ndl_name_of(texts[i]));
        want_words_of(m, r ? r->bytes : (ndl_bytes){0});
    }
    for (uint32_t i = 0; i < m->resources[NDL_ACS_LUMPS].count; i++)
        want_words_of(m, m->resources[NDL_ACS_LUMPS].items[i].bytes);
    for (const ndl_slot *slot = m->slots; slot < m->slots + m->slot_count; slot++) {
        const ndl_map *map = slot->map;
        want_words_of(m, ndl_map_entry_bytes(slot->entry, NDL_LUMP_BEHAVIOR));
        for (const ndl_side *side = map->sides; side < map->sides + map->side_count; side++) {
            want_surface(m, side->upper, NDL_WALL_TEXTURES);
            want_surface(m, side->middle, NDL_WALL_TEXTURES);
            want_surface(m, side->lower, NDL_WALL_TEXTURES);
        }
        for (uint32_t i = 0; i < map->sector_count; i++) {
            want_surface(m, map->sectors[i].floor_flat, NDL_FLAT_LUMPS);
            want_surface(m, map->sectors[i].ceiling_flat, NDL_FLAT_LUMPS);
        }
    }
}

// All or none. That takes copies of the IWAD's flats where an input replaces only some frames.
static bool want_together(const ndl_merger *m, ndl_resource_kind kind, const ndl_name *names,
                          uint32_t count)
{
    bool is_any_wanted = false, has_grown = false;
    for (uint32_t i = 0; i < 2 * count; i++) {
        ndl_resource *r = ndl_find_resource(m, kind, names[i < count ? i : i - count]);
        is_any_wanted |= r && r->is_wanted;
        if (r && i >= count && is_any_wanted && !r->is_wanted)
            has_grown = r->is_wanted = true;
    }
    return has_grown;
}

static void want_companions(const ndl_merger *m)
{
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (const ndl_merged_switch *s = m->switches; s < m->switches + m->switch_count; s++) {
            if (!s->path) // The game looks for its own switches as it starts.
                want(m, NDL_WALL_TEXTURES, s->def.off);
            has_grown |=
                want_together(m, NDL_WALL_TEXTURES, (ndl_name[]){s->def.off, s->def.on}, 2);
        }
        for (const ndl_merged_animation *a = m->animations; a < m->animations + m->animation_count;
             a++)
            has_grown |= want_together(m, a->def.is_flat ? NDL_FLAT_LUMPS : NDL_WALL_TEXTURES,
                                       a->frames, a->frame_count);
    }
    const ndl_resources *textures = &m->resources[NDL_WALL_TEXTURES];
    for (const ndl_resource *r = textures->items; r < textures->items + textures->count; r++)
        for (uint32_t i = 0; r->is_wanted && i < r->texture->patch_count; i++)
            for (ndl_resource_kind kind = NDL_FLAT_LUMPS; kind <= NDL_TX_LUMPS; kind++)
                want(m, kind, r->texture->patches[i].name);
}

// A sprite's name is four letters, then a frame and a rotation, and perhaps a second pair.
static bool show_the_same(const char *a, const char *b)
{
    bool same = false;
    for (size_t i = 4; i + 1 < strlen(a) && !strncmp(a, b, 4); i += 2)
        for (size_t k = 4; k + 1 < strlen(b); k += 2)
            same |= a[i] == b[k] && (a[i + 1] == b[k + 1] || a[i + 1] == '0' || b[k + 1] == '0');
    return same;
}

// The original takes its sprites from the last pair of markers alone, so they must all be there.
static void want_game_sprites(const ndl_merger *m)
{
    const ndl_resources *sprites = &m->resources[NDL_SPRITE_LUMPS];
    bool has_new = false;
    for (uint32_t i = 0; i < sprites->count; i++) {
        has_new |= sprites->items[i].is_new;
        sprites->items[i].is_wanted = true;
    }
    for (const ndl_resource *r = sprites->items; r < sprites->items + sprites->count; r++)
        for (ndl_resource *old = sprites->items; r->is_new && old < sprites->items + sprites->count;
             old++)
            old->is_wanted &= old->is_new || !show_the_same(r->name.text, old->name.text);
    for (uint32_t i = 0; i < sprites->count && !has_new; i++)
        sprites->items[i].is_wanted = false;
}

void ndl_choose_resources(ndl_merger *m)
{
    static const ndl_resource_kind kinds[] = {NDL_WALL_TEXTURES, NDL_FLAT_LUMPS, NDL_TX_LUMPS,
                                              NDL_PATCH_LUMPS};
    // What replaces one of the game's may be used by the game's own maps and screens.
    for (size_t k = 0; k < NDL_COUNT(kinds) && m->options.only_used; k++) {
        const ndl_resources *list = &m->resources[kinds[k]];
        for (ndl_resource *r = list->items; r < list->items + list->count; r++)
            r->is_wanted &=
                r->has_game_name || (kinds[k] != NDL_WALL_TEXTURES &&
                                     ndl_stack_find(m->game, NDL_NAMESPACE_GLOBAL, r->name.text));
    }
    want_what_is_named(m);
    want_companions(m);
    if (ndl_merges_for_dos(m))
        want_game_sprites(m);
}
