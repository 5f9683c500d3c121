// One list of wall textures from several, each of which has its own numbers for its patches.
#include "base/text.h"
#include "base/writer.h"
#include "merge/merger.h"

enum { MOST_PATCH_NAMES = INT16_MAX, RECORD_SIZE = 22, PATCH_SIZE = 10, STRIFE_SAVING = 4 };

// NULL unless it comes from TEXTURE1 or TEXTURE2, and is the first of its name there.
static const ndl_texture *listed_texture(const ndl_assets *assets, uint32_t number)
{
    const ndl_texture *texture = ndl_assets_texture(assets, number);
    if (!texture || texture->source->space == NDL_NAMESPACE_TEXTURES)
        return NULL;
    const ndl_texture *found =
        ndl_assets_texture(assets, ndl_assets_find_texture(assets, texture->name.text));
    return !found || found == texture || found->source->space == NDL_NAMESPACE_TEXTURES ? texture
                                                                                        : NULL;
}

static const ndl_texture *game_texture(const ndl_merger *m, ndl_name name)
{
    return m->game_assets ? ndl_assets_texture(m->game_assets,
                                               ndl_assets_find_texture(m->game_assets, name.text))
                          : NULL;
}

// Whether a list repeats an IWAD of our game, but not ours: it has all the game's switches, and
// defines many of the game's textures in another way.
static bool is_for_another_iwad(const ndl_merger *m, const ndl_assets *list)
{
    for (const ndl_switch_def *s = m->defs->switches; s < m->defs->switches + m->defs->switch_count;
         s++)
        if (s->since <= m->identity.edition &&
            ndl_assets_find_texture(list, s->off.text) == NDL_NONE)
            return false;
    uint32_t named = 0, same = 0;
    for (uint32_t i = 0; i < ndl_assets_texture_count(list); i++) {
        const ndl_texture *own = listed_texture(list, i),
                          *game = own ? game_texture(m, own->name) : NULL;
        named += game != NULL;
        same += game && ndl_same_texture(own, game);
    }
    return same < named * 9 / 10;
}

// When Freedoom stands in for Doom II, a pack knows better which patches the players' IWAD has.
static const ndl_assets *find_base_list(const ndl_merger *m)
{
    for (uint32_t i = 0; i < m->source_count && m->game_assets; i++)
        if (m->sources[i].assets && is_for_another_iwad(m, m->sources[i].assets))
            return m->sources[i].assets;
    return m->game_assets;
}

static void inherit(ndl_merger *m, const ndl_assets *list, bool is_wanted)
{
    for (uint32_t i = 0; list && i < ndl_assets_texture_count(list); i++) {
        const ndl_texture *texture = listed_texture(list, i);
        if (!texture || (i && !game_texture(m, texture->name)) ||
            ndl_find_resource(m, NDL_WALL_TEXTURES, texture->name))
            continue;
        ndl_resource *r = ndl_resource_named(m, NDL_WALL_TEXTURES, texture->name);
        r->texture = r->inherited = texture;
        r->path = texture->source->wad->path;
        r->has_game_name = true;
        r->is_wanted = is_wanted;
    }
}

static ndl_status add_texture(ndl_merger *m, const ndl_texture *texture)
{
    ndl_resource *r = ndl_resource_named(m, NDL_WALL_TEXTURES, texture->name);
    const ndl_texture *game = game_texture(m, texture->name);
    const char *path = texture->source->wad->path;
    r->is_wanted = true;
    if ((r->inherited && ndl_same_texture(r->inherited, texture)) ||
        (game && ndl_same_texture(game, texture)))
        return NDL_OK;
    if (r->is_new)
        return ndl_same_texture(r->texture, texture)
                   ? NDL_OK
                   : ndl_merge_clash(m, "texture", r->name.text, r->path, path);
    r->texture = texture;
    r->path = path;
    r->is_new = true;
    return NDL_OK;
}

ndl_status ndl_merge_textures(ndl_merger *m)
{
    const ndl_assets *base = find_base_list(m);
    inherit(m, base, true);
    inherit(m, m->game_assets, false); // The rest, in case a map uses them.
    ndl_status status = NDL_OK;
    for (const ndl_merge_source *s = m->sources; s < m->sources + m->source_count; s++) {
        for (uint32_t i = 0; s->assets && i < ndl_assets_texture_count(s->assets) && !status; i++) {
            const ndl_texture *texture = listed_texture(s->assets, i);
            if (texture && texture->source->wad != m->iwad)
                status = add_texture(m, texture);
        }
    }
    return status;
}

static bool has_patch(const ndl_merger *m, ndl_name name)
{
    bool is_there = !m->game || ndl_stack_find(m->game, NDL_NAMESPACE_GLOBAL, name.text);
    for (ndl_resource_kind kind = 0; kind < NDL_WALL_TEXTURES; kind++) {
        const ndl_resource *r = ndl_find_resource(m, kind, name);
        is_there |= r && r->is_wanted;
    }
    return is_there;
}

typedef struct encoder {
    ndl_merger *m;
    ndl_writer names, records;
    ndl_name_index numbers;
    uint32_t name_count;
    size_t saving; // Strife leaves this many unused bytes out of a record, and out of each patch.
} encoder;

static uint32_t number_patch(encoder *e, const ndl_resource *user, ndl_name name)
{
    if (ndl_name_index_get(&e->numbers, name) == NDL_NONE) {
        ndl_name_index_set(&e->numbers, name, e->name_count++);
        ndl_write_bytes(&e->names, name.text, NDL_NAME_LENGTH);
        if (!has_patch(e->m, name))
            ndl_merge_warn(
                e->m,
                "%s: the texture %s needs the patch %s, which neither an input nor the IWAD has",
                user->path, user->name.text, name.text[0] ? name.text : "past the end of PNAMES");
    }
    return ndl_name_index_get(&e->numbers, name);
}

static void write_record(encoder *e, const ndl_resource *r)
{
    static const uint8_t unused[4] = {0};
    const ndl_texture *t = r->texture;
    ndl_write_bytes(&e->records, t->name.text, NDL_NAME_LENGTH);
    ndl_write_32(&e->records, t->flags);
    ndl_write_16(&e->records, t->width);
    ndl_write_16(&e->records, t->height);
    ndl_write_bytes(&e->records, unused, sizeof unused - e->saving);
    ndl_write_16(&e->records, t->patch_count);
    for (const ndl_texture_patch *p = t->patches; p < t->patches + t->patch_count; p++) {
        ndl_write_16(&e->records, p->x);
        ndl_write_16(&e->records, p->y);
        ndl_write_16(&e->records, number_patch(e, r, p->name));
        ndl_write_bytes(&e->records, unused, sizeof unused - e->saving);
    }
}

ndl_status ndl_encode_textures(ndl_merger *m, ndl_resource *const *order, uint32_t count,
                               ndl_bytes *names, ndl_bytes *textures)
{
    encoder e = {m, .saving = m->identity.game == NDL_TARGET_STRIFE ? STRIFE_SAVING : 0};
    size_t uses = 0, offset = 4 + 4 * (size_t)count;
    ndl_write_32(&e.names, 0);
    ndl_write_32(&e.records, count);
    for (uint32_t i = 0; i < count; i++) {
        ndl_write_32(&e.records, (int64_t)offset);
        offset += RECORD_SIZE - e.saving + (PATCH_SIZE - e.saving) * order[i]->texture->patch_count;
        uses += order[i]->texture->patch_count;
    }
    e.numbers = ndl_name_index_create(&m->arena, uses);
    for (uint32_t i = 0; i < count && !m->arena.failed; i++)
        write_record(&e, order[i]);
    if (!e.names.failed)
        ndl_put_32(e.names.data, e.name_count);
    *names = ndl_writer_into_arena(&e.names, &m->arena);
    *textures = ndl_writer_into_arena(&e.records, &m->arena);
    if (e.name_count > MOST_PATCH_NAMES)
        return NDL_FAIL(m->err, NDL_ERROR_LIMIT, "the textures use %u patches, and PNAMES holds %d",
                        e.name_count, MOST_PATCH_NAMES);
    return m->arena.failed ? ndl_out_of_memory(m->err) : NDL_OK;
}
