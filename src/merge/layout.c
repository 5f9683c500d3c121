// The order of the merged WAD's lumps, and the markers that its target needs.
#include <stdio.h>

#include "merge/merger.h"

typedef struct layout {
    ndl_merger *m;
    ndl_lump *lumps;
    uint32_t count;
} layout;

static void put(layout *l, const char *name, ndl_bytes bytes)
{
    l->lumps[l->count++] = ndl_lump_of(name, bytes);
}

static void put_marker(layout *l, ndl_resource_kind kind, bool is_end)
{
    char name[2 * NDL_NAME_LENGTH];
    const char *prefix =
        kind == NDL_SPRITE_LUMPS && ndl_merges_for_dos(l->m) ? "S" : ndl_port_markers[kind];
    snprintf(name, sizeof name, "%s_%s", prefix ? prefix : "", is_end ? "END" : "START");
    if (prefix)
        put(l, name, (ndl_bytes){0});
    else if (kind != NDL_GLOBAL_LUMPS)
        l->lumps[l->count++] = ndl_namespace_marker((ndl_namespace)kind, is_end);
}

// A lump that was named by itself has gone among the flats, patches or sprites if it replaces one.
static bool has_moved(const ndl_merger *m, const ndl_resource *r)
{
    bool is_elsewhere = false;
    for (ndl_resource_kind kind = NDL_FLAT_LUMPS; kind < NDL_WALL_TEXTURES && r->is_final; kind++) {
        const ndl_resource *other = ndl_find_resource(m, kind, r->name);
        is_elsewhere |= other && other->is_new;
    }
    return is_elsewhere;
}

// Returns how many of them the inputs gave.
static uint32_t put_kind(layout *l, ndl_resource_kind kind)
{
    uint32_t count, given = 0, copied = 0;
    ndl_resource **order = ndl_order_resources(l->m, kind, &count);
    if (!order || !count)
        return 0;
    put_marker(l, kind, false);
    for (uint32_t i = 0; i < count; i++) {
        if (has_moved(l->m, order[i]))
            continue;
        put(l, order[i]->name.text, order[i]->bytes);
        given += order[i]->is_new;
        copied += !order[i]->is_new;
    }
    put_marker(l, kind, true);
    if (copied && kind == NDL_SPRITE_LUMPS)
        ndl_merge_warn(l->m,
                       "%u sprites are copied from %s, since this target finds none but the last "
                       "file's; mind its licence, or choose a port's target",
                       copied, l->m->iwad->path);
    else if (copied)
        ndl_merge_warn(l->m,
                       "%u flats are copied from %s, to keep whole the animations that the inputs "
                       "change; mind its licence",
                       copied, l->m->iwad->path);
    return given;
}

static ndl_status put_textures(layout *l)
{
    static const uint8_t empty_list[4] = {0};
    ndl_merger *m = l->m;
    uint32_t count;
    ndl_resource **order = ndl_order_resources(m, NDL_WALL_TEXTURES, &count);
    bool is_as_in_game = true;
    for (uint32_t i = 0; i < count; i++) {
        m->result.textures += order[i]->is_new;
        is_as_in_game &= order[i]->texture->source->wad == m->iwad;
    }
    if (is_as_in_game)
        return NDL_OK;
    ndl_bytes names, textures;
    ndl_status status = ndl_encode_textures(m, order, count, &names, &textures);
    put(l, "TEXTURE1", textures);
    if (m->iwad && ndl_wad_find(m->iwad, "TEXTURE2")) // It would be read with the new PNAMES.
        put(l, "TEXTURE2", (ndl_bytes){empty_list, sizeof empty_list});
    put(l, "PNAMES", names);
    return status;
}

// The original has no namespaces, so one of the two would be taken for the other.
static ndl_status check_shared_names(const ndl_merger *m)
{
    const ndl_resources *flats = &m->resources[NDL_FLAT_LUMPS];
    for (const ndl_resource *r = flats->items; r < flats->items + flats->count; r++) {
        const ndl_resource *patch = ndl_find_resource(m, NDL_PATCH_LUMPS, r->name);
        if (r->is_wanted && r->is_new && patch && patch->is_wanted)
            return NDL_FAIL(
                m->err, NDL_ERROR_ARGUMENT,
                "%s is a flat in %s and a patch in %s, and the target %s cannot tell them apart",
                r->name.text, r->path, patch->path, ndl_target_name(m->result.target));
    }
    return NDL_OK;
}

static void put_maps(layout *l)
{
    for (const ndl_slot *slot = l->m->slots; slot < l->m->slots + l->m->slot_count; slot++) {
        const ndl_lump *lumps = slot->build ? slot->build->lumps : slot->wad->lumps;
        for (uint32_t i = 0; i < (slot->build ? slot->build->lump_count : slot->wad->lump_count);
             i++)
            l->lumps[l->count++] = lumps[i];
    }
}

ndl_status ndl_write_merged(ndl_merger *m)
{
    size_t most = 3 * NDL_RESOURCE_KINDS;
    for (uint32_t i = 0; i < m->slot_count; i++)
        most += m->slots[i].wad->lump_count + NDL_MAP_LUMP_COUNT;
    for (ndl_resource_kind kind = 0; kind < NDL_RESOURCE_KINDS; kind++) {
        const ndl_resources *list = &m->resources[kind];
        most += list->count;
        for (uint32_t i = 0; i < list->count && kind != NDL_PATCH_LUMPS; i++)
            m->result.unused += list->items[i].is_new && !list->items[i].is_wanted;
    }
    layout l = {m, NDL_NEW(&m->arena, ndl_lump, most), 0};
    if (!l.lumps)
        return ndl_out_of_memory(m->err);
    put_maps(&l);
    ndl_status status = ndl_merges_for_dos(m) ? check_shared_names(m) : NDL_OK;
    if (!status)
        status = put_textures(&l);
    if (status)
        return status;
    if (m->has_animated)
        put(&l, "ANIMATED", ndl_encode_animated(m));
    if (m->has_switches)
        put(&l, "SWITCHES", ndl_encode_switches(m));
    if ((m->has_animated || m->has_switches) && m->result.target <= NDL_TARGET_LIMIT_REMOVING)
        ndl_merge_warn(m, "the inputs have ANIMATED or SWITCHES, which the target %s does not read",
                       ndl_target_name(m->result.target));
    m->result.other_lumps = put_kind(&l, NDL_GLOBAL_LUMPS);
    for (ndl_resource_kind kind = NDL_COLORMAP_LUMPS; kind < NDL_WALL_TEXTURES; kind++)
        m->result.other_lumps += put_kind(&l, kind);
    m->result.sprites = put_kind(&l, NDL_SPRITE_LUMPS);
    m->result.patches = put_kind(&l, NDL_PATCH_LUMPS);
    m->result.textures += put_kind(&l, NDL_TX_LUMPS);
    m->result.flats = put_kind(&l, NDL_FLAT_LUMPS);
    return m->arena.failed ? ndl_out_of_memory(m->err)
                           : ndl_wad_encode(false, l.lumps, l.count, &m->file, m->err);
}
