// Rules on what a PWAD carries for nothing. They are all notes.
#include "assets/textures.h"
#include "base/hash.h"
#include "base/name_index.h"
#include "base/text.h"
#include "check/inspection.h"

#define FAMILY "Lumps"

// Smaller lumps are often alike, and cost little.
enum { LEAST_WORTH_SHARING = 256 };

static bool is_content(const ndl_lump *lump)
{
    return lump->bytes.size && lump->space != NDL_NAMESPACE_MAP;
}

static bool have_same_bytes(const ndl_lump *a, const ndl_lump *b)
{
    return a->bytes.size == b->bytes.size && !memcmp(a->bytes.data, b->bytes.data, a->bytes.size);
}

// NULL for the IWAD.
static const ndl_wad *pwad(const ndl_inspection *in, uint32_t index)
{
    const ndl_wad *wad = in->facts->wads[index];
    return wad == ndl_stack_iwad(in->facts->stack) ? NULL : wad;
}

// Calls `compare` for each lump, with the one before it that has the same key.
static void compare_alike(ndl_inspection *in, const ndl_wad *wad,
                          uint64_t (*key_of)(const ndl_lump *),
                          void (*compare)(ndl_inspection *, const ndl_lump *, const ndl_lump *))
{
    ndl_keyed *order = wad ? NDL_NEW(&in->scratch, ndl_keyed, wad->lump_count) : NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; order && i < wad->lump_count; i++)
        if (is_content(&wad->lumps[i]))
            order[count++] = (ndl_keyed){key_of(&wad->lumps[i]), i};
    ndl_sort_keyed(order, count);
    for (uint32_t i = 1; i < count; i++)
        if (order[i].key == order[i - 1].key)
            compare(in, &wad->lumps[order[i - 1].index], &wad->lumps[order[i].index]);
}

static uint64_t name_key(const ndl_lump *lump)
{
    return ndl_mix(ndl_name_key(lump->name)) + lump->space;
}

static void flag_hidden(ndl_inspection *in, const ndl_lump *first, const ndl_lump *second)
{
    ndl_flag_on(in, ndl_on_lump(first), "lump %u, %s, is hidden by lump %u of the same name",
                first->index, first->name.text, second->index);
}

static void duplicate_lump(ndl_inspection *in, uint32_t index)
{
    compare_alike(in, pwad(in, index), name_key, flag_hidden);
}

// Lumps may overlap, so hashing them whole could take quadratic time.
static uint64_t content_key(const ndl_lump *lump)
{
    enum { SAMPLES = 256 };
    uint64_t key = lump->bytes.size;
    for (size_t i = 0; i < lump->bytes.size; i += 1 + lump->bytes.size / SAMPLES)
        key = ndl_mix(key + lump->bytes.data[i]);
    return key;
}

static void flag_copy(ndl_inspection *in, const ndl_lump *first, const ndl_lump *second)
{
    const uint8_t *a = first->bytes.data, *b = second->bytes.data;
    size_t size = first->bytes.size;
    bool overlap = !first->wad->archive && a < b + size && b < a + size;
    if (size >= LEAST_WORTH_SHARING && !overlap && have_same_bytes(first, second))
        ndl_flag_on(in, ndl_on_lump(second), "lump %u, %s, has the same %zu bytes as lump %u, %s",
                    second->index, second->name.text, size, first->index, first->name.text);
}

static void duplicate_contents(ndl_inspection *in, uint32_t index)
{
    compare_alike(in, pwad(in, index), content_key, flag_copy);
}

static void compare_with_iwad(ndl_inspection *in, uint32_t index)
{
    const ndl_wad *wad = pwad(in, index), *iwad = ndl_stack_iwad(in->facts->stack);
    uint32_t contents = 0;
    for (uint32_t i = 0; wad && iwad && i < wad->lump_count; i++)
        contents += is_content(&wad->lumps[i]);
    if (!contents)
        return;
    ndl_name_index names = ndl_name_index_create(&in->scratch, iwad->lump_count);
    for (uint32_t i = 0; i < iwad->lump_count && !in->scratch.failed; i++)
        if (is_content(&iwad->lumps[i]))
            ndl_name_index_set(&names, iwad->lumps[i].name, i);
    for (uint32_t i = 0; i < wad->lump_count && !in->scratch.failed; i++) {
        const ndl_lump *lump = &wad->lumps[i];
        uint32_t original = is_content(lump) ? ndl_name_index_get(&names, lump->name) : NDL_NONE;
        if (original == NDL_NONE ||
            ndl_stack_find(in->facts->stack, lump->space, lump->name.text) != lump)
            continue;
        bool same = have_same_bytes(lump, &iwad->lumps[original]);
        ndl_flag_on(in, ndl_under(same ? "repeats-iwad" : "overrides-iwad", ndl_on_lump(lump)),
                    "lump %u, %s, %s the IWAD's", i, lump->name.text,
                    same ? "is a copy of" : "replaces");
    }
}

// ---- Pictures that nothing shows ----

static bool has_own(const ndl_inspection *in, const ndl_wad *wad, ndl_namespace space)
{
    for (uint32_t i = 0; wad && in->facts->assets && i < wad->lump_count; i++)
        if (wad->lumps[i].space == space && wad->lumps[i].bytes.size)
            return true;
    return false;
}

// With only some maps, or with scripts and lists of animations, any picture may be in use.
static bool knows_all_uses(const ndl_inspection *in)
{
    static const char *const lists[] = {"ANIMATED", "SWITCHES", "ANIMDEFS"};
    for (size_t i = 0; i < NDL_COUNT(lists); i++)
        if (ndl_stack_find(in->facts->stack, NDL_NAMESPACE_GLOBAL, lists[i]))
            return false;
    for (uint32_t i = 0; i < in->map_count; i++)
        if (!in->maps[i].map)
            return false;
    return in->map_count && !in->options->map_name_count;
}

typedef uint32_t finder(const ndl_assets *assets, const char *name);

// `used` has an entry for each texture, or each flat.
static void mark(const ndl_inspection *in, bool *used, finder *find, const char *name)
{
    uint32_t number = find(in->facts->assets, name);
    if (number != NDL_NONE)
        used[number] = true;
}

static void mark_animations(const ndl_inspection *in, bool *used, bool flats)
{
    const ndl_defs *defs = in->defs;
    finder *find = flats ? ndl_assets_find_flat : ndl_assets_find_texture;
    for (uint32_t i = 0; i < defs->animation_count; i++) {
        uint32_t first = find(in->facts->assets, defs->animations[i].first.text);
        uint32_t last = find(in->facts->assets, defs->animations[i].last.text);
        for (uint32_t k = first;
             defs->animations[i].is_flat == flats && k <= last && last != NDL_NONE; k++)
            used[k] = true;
    }
}

static void unused_flat(ndl_inspection *in, uint32_t index)
{
    const ndl_wad *wad = pwad(in, index), *iwad = ndl_stack_iwad(in->facts->stack);
    if (!has_own(in, wad, NDL_NAMESPACE_FLATS) || !knows_all_uses(in))
        return;
    bool *used = NDL_NEW(&in->scratch, bool, ndl_assets_flat_count(in->facts->assets));
    if (!used)
        return;
    mark_animations(in, used, true);
    for (const ndl_map_check *m = in->maps; m < in->maps + in->map_count; m++) {
        for (uint32_t i = 0; i < m->map->sector_count; i++) {
            mark(in, used, ndl_assets_find_flat, m->map->sectors[i].floor_flat);
            mark(in, used, ndl_assets_find_flat, m->map->sectors[i].ceiling_flat);
        }
    }
    for (const ndl_lump *lump = wad->lumps; lump < wad->lumps + wad->lump_count; lump++) {
        if (lump->space != NDL_NAMESPACE_FLATS || !lump->bytes.size)
            continue;
        uint32_t flat = ndl_assets_find_flat(in->facts->assets, lump->name.text);
        if (flat != NDL_NONE && !used[flat] && !ndl_wad_find(iwad, lump->name.text))
            ndl_flag_on(in, ndl_on_lump(lump), "no map uses the flat %s", lump->name.text);
    }
}

static void flag_unused_textures(ndl_inspection *in, const ndl_wad *wad, const ndl_assets *stock)
{
    const ndl_assets *assets = in->facts->assets;
    bool *used = NDL_NEW(&in->scratch, bool, ndl_assets_texture_count(assets) + 1);
    if (!used)
        return;
    mark_animations(in, used, false);
    for (const ndl_map_check *m = in->maps; m < in->maps + in->map_count; m++) {
        for (const ndl_side *s = m->map->sides; s < m->map->sides + m->map->side_count; s++) {
            mark(in, used, ndl_assets_find_texture, s->upper);
            mark(in, used, ndl_assets_find_texture, s->middle);
            mark(in, used, ndl_assets_find_texture, s->lower);
        }
    }
    for (uint32_t i = 1; i < ndl_assets_texture_count(assets); i++) {
        const ndl_texture *texture = ndl_assets_texture(assets, i);
        if (!used[i] && texture && texture->source->wad == wad &&
            ndl_assets_find_texture(stock, texture->name.text) == NDL_NONE)
            ndl_flag_on(in, ndl_on(NDL_OBJECT_TEXTURE, i), "no map uses the texture %s",
                        texture->name.text);
    }
}

// A PWAD's list repeats the IWAD's textures, and those do not count.
static void unused_texture(ndl_inspection *in, uint32_t index)
{
    const ndl_wad *wad = pwad(in, index);
    if (!wad || !in->facts->assets || !knows_all_uses(in) ||
        !(ndl_wad_find(wad, "TEXTURE1") || ndl_wad_find(wad, "TEXTURE2")))
        return;
    ndl_stack *iwad_alone;
    ndl_assets *stock = NULL;
    if (ndl_stack_of(ndl_stack_iwad(in->facts->stack), NULL, 0, &iwad_alone, NULL) ||
        ndl_assets_load(iwad_alone, (ndl_listener){0}, &stock, NULL))
        in->scratch.failed = true;
    else
        flag_unused_textures(in, wad, stock);
    ndl_assets_free(stock);
    ndl_stack_close(iwad_alone);
}

static void unused_patch(ndl_inspection *in, uint32_t index)
{
    const ndl_wad *wad = pwad(in, index);
    const ndl_assets *assets = in->facts->assets;
    if (!has_own(in, wad, NDL_NAMESPACE_PATCHES) || in->facts->defines_textures)
        return;
    bool *used = NDL_NEW(&in->scratch, bool, wad->lump_count);
    for (uint32_t i = 0; used && i < ndl_assets_texture_count(assets); i++) {
        const ndl_texture *texture = ndl_assets_texture(assets, i);
        for (uint32_t k = 0; texture && k < texture->patch_count; k++)
            if (texture->patches[k].lump && texture->patches[k].lump->wad == wad)
                used[texture->patches[k].lump->index] = true;
    }
    for (uint32_t i = 0; used && i < wad->lump_count; i++)
        if (wad->lumps[i].space == NDL_NAMESPACE_PATCHES && wad->lumps[i].bytes.size && !used[i])
            ndl_flag_on(in, ndl_on_lump(&wad->lumps[i]), "no texture uses the patch %s",
                        wad->lumps[i].name.text);
}

#define WASTE "It only makes the file larger."

const ndl_rule_row ndl_archive_rules[] = {
    {RULE("duplicate-lump", NOTE, ALL_TARGETS, "Two lumps of a PWAD have the same name.",
          "The game uses only the last.", "Delete or rename the first."),
     EACH(FILE, duplicate_lump)},
    {RULE("duplicate-contents", NOTE, ALL_TARGETS, "Two lumps of a PWAD hold the same bytes.",
          WASTE, "Use one of them in both places."),
     EACH(FILE, duplicate_contents)},
    {RULE("repeats-iwad", NOTE, ALL_TARGETS, "A lump is a copy of the IWAD's.",
          "It changes nothing, and may not be yours to hand on.", "Delete it."),
     EACH(FILE, compare_with_iwad)},
    {RULE("overrides-iwad", NOTE, ALL_TARGETS, "A lump replaces one of the IWAD's.",
          "Every map gets the new one.", "If that is not meant, rename it.")},
    {RULE("unused-patch", NOTE, ALL_TARGETS, "A PWAD's patch is in no texture.", WASTE,
          "Delete it."),
     EACH(FILE, unused_patch)},
    {RULE("unused-texture", NOTE, ALL_TARGETS, "A PWAD's new texture is on no wall.", WASTE,
          "Delete it."),
     EACH(FILE, unused_texture)},
    {RULE("unused-flat", NOTE, ALL_TARGETS, "A PWAD's new flat is in no sector.", WASTE,
          "Delete it."),
     EACH(FILE, unused_flat)},
    END_OF_RULES,
};
