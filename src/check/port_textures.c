// The textures that ZDoom knows and other engines do not. It adds up the TEXTURE1 and TEXTURE2 of
// every file, reads TEXTURES, makes textures of cameras, and takes any picture for a wall or a
// flat.
#include "assets/textures.h"
#include "base/reader.h"
#include "base/text.h"
#include "check/stack_facts.h"

// Adds to `index`, unless that is NULL, and counts.
typedef struct collector {
    ndl_stack_facts *facts;
    ndl_name_index *index;
    size_t count;
} collector;

static void add(collector *c, const char *name)
{
    c->count++;
    if (c->index)
        ndl_name_index_set(c->index, ndl_name_of(name), 0);
}

static void add_list(collector *c, ndl_bytes list)
{
    ndl_reader r = {.bytes = list};
    for (uint32_t count = ndl_read_u32(&r); count && !r.overrun; count--) {
        size_t at = ndl_read_u32(&r);
        if (!r.overrun && list.size >= NDL_NAME_LENGTH && at <= list.size - NDL_NAME_LENGTH)
            add(c, (const char *)list.data + at);
    }
}

static void add_definitions(collector *c, ndl_bytes text, const char *const *keywords)
{
    for (ndl_word_reader r = {.text = text}; ndl_next_word(&r);) {
        c->facts->has_included_textures |= !strcmp(r.word, "#INCLUDE");
        if (r.depth || !ndl_word_is_one_of(&r, keywords) || !ndl_next_word(&r))
            continue;
        if (r.is_quoted || strcmp(r.word, "OPTIONAL") != 0 || ndl_next_word(&r))
            add(c, r.word);
    }
}

static void collect(collector *c)
{
    static const char *const in_textures[] = {"TEXTURE", "WALLTEXTURE", "FLAT", "GRAPHIC",
                                              "SPRITE",  "DEFINE",      NULL};
    static const char *const in_animdefs[] = {"CAMERATEXTURE", "CANVASTEXTURE", "FIRETEXTURE",
                                              NULL};
    uint32_t count;
    const ndl_wad *const *wads = ndl_stack_wads(c->facts->stack, &count);
    for (uint32_t w = 0; w < count; w++) {
        for (const ndl_lump *lump = wads[w]->lumps; lump < wads[w]->lumps + wads[w]->lump_count;
             lump++) {
            const char *name = lump->name.text;
            if (!strcmp(name, "TEXTURE1") || !strcmp(name, "TEXTURE2")) {
                add_list(c, lump->bytes);
            } else if (!strcmp(name, "TEXTURES") || !strcmp(name, "HIRESTEX")) {
                c->facts->defines_textures = true;
                add_definitions(c, lump->bytes, in_textures);
            } else if (!strcmp(name, "ANIMDEFS")) {
                add_definitions(c, lump->bytes, in_animdefs);
            }
        }
    }
}

void ndl_find_port_textures(ndl_stack_facts *facts)
{
    collector c = {.facts = facts};
    collect(&c);
    facts->port_textures = ndl_name_index_create(&facts->arena, c.count);
    c.index = &facts->port_textures;
    if (!facts->arena.failed)
        collect(&c);
}

bool ndl_zdoom_knows_texture(const ndl_stack_facts *facts, const char *name)
{
    return facts->has_included_textures || strlen(name) > NDL_NAME_LENGTH ||
           ndl_name_index_get(&facts->port_textures, ndl_name_of(name)) != NDL_NONE ||
           ndl_stack_find(facts->stack, NDL_NAMESPACE_GLOBAL, name);
}

bool ndl_is_listed_texture(const ndl_stack_facts *facts, const char *name)
{
    uint32_t number = ndl_assets_find_texture(facts->assets, name);
    const ndl_texture *texture =
        number == NDL_NONE ? NULL : ndl_assets_texture(facts->assets, number);
    if (!texture || texture->source->space != NDL_NAMESPACE_TEXTURES)
        return number != NDL_NONE;
    // A picture between TX_ markers may stand in for a texture of the list.
    while (number-- > 0)
        if ((texture = ndl_assets_texture(facts->assets, number)) &&
            texture->source->space != NDL_NAMESPACE_TEXTURES && ndl_name_is(texture->name, name))
            return true;
    return false;
}
