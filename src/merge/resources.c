// Gathering lumps by kind and name, and noticing clashes.
#include <stdio.h>

#include "base/reader.h"
#include "base/text.h"
#include "merge/merger.h"
#include "nodeline/file.h"

const char *const ndl_port_markers[NDL_RESOURCE_KINDS] = {[NDL_COLORMAP_LUMPS] = "C",
                                                          [NDL_HIRES_LUMPS] = "HI",
                                                          [NDL_ACS_LUMPS] = "A",
                                                          [NDL_VOICE_LUMPS] = "V",
                                                          [NDL_VOXEL_LUMPS] = "VX"};

void ndl_merge_warn(const ndl_merger *m, const char *format, ...)
{
    ndl_error fault;
    va_list args;
    va_start(args, format);
    ndl_vdescribe(&fault, NDL_ERROR_DAMAGED, format, args);
    va_end(args);
    ndl_notify(m->options.on_warning, &fault);
}

ndl_status ndl_merge_clash(ndl_merger *m, const char *what, const char *name, const char *first,
                           const char *second)
{
    bool is_lump = strcmp(what, "map") != 0 && strcmp(what, "texture") != 0 &&
                   strcmp(what, "animation") != 0 && strcmp(what, "switch") != 0;
    ndl_error fault;
    ndl_describe(&fault, NDL_ERROR_ARGUMENT,
                 "the %s %s is in both %s and %s, with different contents; %s", what, name, first,
                 second,
                 is_lump ? "omit it, or name the file to use for it" : "rename one of them");
    if (!m->clash_count++)
        m->clash = fault;
    else
        ndl_notify(m->options.on_warning, &fault);
    return NDL_OK;
}

ndl_resource *ndl_find_resource(const ndl_merger *m, ndl_resource_kind kind, ndl_name name)
{
    uint32_t place = ndl_name_index_get(&m->resources[kind].index, name);
    return place == NDL_NONE ? NULL : &m->resources[kind].items[place];
}

ndl_resource *ndl_resource_named(ndl_merger *m, ndl_resource_kind kind, ndl_name name)
{
    ndl_resources *list = &m->resources[kind];
    if (!ndl_find_resource(m, kind, name)) {
        ndl_name_index_set(&list->index, name, list->count);
        list->items[list->count++] = (ndl_resource){.name = name, .run = NDL_NONE};
    }
    return ndl_find_resource(m, kind, name);
}

ndl_status ndl_merge_lump(ndl_merger *m, ndl_resource_kind kind, ndl_name name, ndl_bytes bytes,
                          const char *path)
{
    static const char *const nouns[NDL_RESOURCE_KINDS] = {[NDL_FLAT_LUMPS] = "flat",
                                                          [NDL_SPRITE_LUMPS] = "sprite",
                                                          [NDL_PATCH_LUMPS] = "patch",
                                                          [NDL_TX_LUMPS] = "texture",
                                                          [NDL_COLORMAP_LUMPS] = "colormap"};
    const ndl_resource *named = ndl_find_resource(m, NDL_GLOBAL_LUMPS, name);
    if (named && named->is_final && (kind == NDL_GLOBAL_LUMPS || !named->is_wanted))
        return NDL_OK;
    ndl_resource *r = ndl_resource_named(m, kind, name);
    if (named && named->is_final) { // It takes the place of a flat, patch or sprite.
        bytes = named->bytes;
        path = named->path;
    }
    // Within one file, the last lump of a name is the one that counts.
    if (r->is_new && strcmp(r->path, path) != 0)
        return ndl_same_bytes(r->bytes, bytes)
                   ? NDL_OK
                   : ndl_merge_clash(m, nouns[kind] ? nouns[kind] : "lump", name.text, r->path,
                                     path);
    r->path = path;
    r->bytes = bytes;
    r->is_new = r->is_wanted = true;
    return NDL_OK;
}

ndl_status ndl_merge_final_lump(ndl_merger *m, ndl_name name, const char *path)
{
    ndl_buffer file;
    ndl_status status = ndl_file_read(path, NDL_MAX_FILE_SIZE, &file, m->err);
    if (status)
        return status;
    ndl_bytes bytes = {
        (const uint8_t *)ndl_arena_text(&m->arena, (const char *)file.data, file.size), file.size};
    ndl_buffer_free(&file);
    if (!bytes.data)
        return ndl_out_of_memory(m->err);
    m->paths[m->result.path_count++] = path;
    ndl_resource *r = ndl_resource_named(m, NDL_GLOBAL_LUMPS, name);
    if (r->is_final && r->is_wanted && !ndl_same_bytes(r->bytes, bytes))
        return ndl_merge_clash(m, "lump", name.text, r->path, path);
    *r = (ndl_resource){
        name, path, bytes, .is_new = true, .is_final = true, .is_wanted = true, .run = NDL_NONE};
    return NDL_OK;
}

const ndl_lump *ndl_source_lump(const ndl_merger *m, const ndl_merge_source *source,
                                const char *name)
{
    const ndl_lump *lump = ndl_stack_find(source->stack, NDL_NAMESPACE_GLOBAL, name);
    return lump && lump->wad != m->iwad ? lump : NULL;
}

static bool is_among(ndl_name name, const char *const *names)
{
    while (*names && strcmp(name.text, *names) != 0)
        names++;
    return *names;
}

// Returns true if the lump is one of the markers of ports, and moves into or out of its kind.
static bool follow_port_marker(const ndl_lump *lump, ndl_resource_kind *kind)
{
    const char *suffix = strchr(lump->name.text, '_');
    bool starts = suffix && !strcmp(suffix, "_START"), ends = suffix && !strcmp(suffix, "_END");
    for (ndl_resource_kind k = 0; k < NDL_RESOURCE_KINDS && (starts || ends); k++) {
        const char *prefix = ndl_port_markers[k];
        if (prefix && lump->name.text + strlen(prefix) == suffix &&
            !strncmp(lump->name.text, prefix, strlen(prefix))) {
            *kind = starts ? k : NDL_GLOBAL_LUMPS;
            return true;
        }
    }
    return false;
}

// The original needs no markers round a patch, so many WADs have none.
static ndl_name_index patch_names_of(ndl_merger *m, const ndl_merge_source *source)
{
    const ndl_lump *list = ndl_stack_find(source->stack, NDL_NAMESPACE_GLOBAL, "PNAMES");
    size_t count = list && list->bytes.size > 4 ? (list->bytes.size - 4) / NDL_NAME_LENGTH : 0;
    ndl_name_index names = ndl_name_index_create(&m->arena, count);
    for (size_t i = 0; i < count && !m->arena.failed; i++)
        ndl_name_index_set(
            &names, ndl_name_of((const char *)list->bytes.data + 4 + i * NDL_NAME_LENGTH), 0);
    return names;
}

static bool is_taken(const ndl_merger *m, const ndl_merge_source *source, const ndl_lump *lump)
{
    static const char *const lists[] = {"PNAMES",   "TEXTURE1", "TEXTURE2",
                                        "ANIMATED", "SWITCHES", NULL};
    static const char *const by_slot[] = {"UMAPINFO", "MAPINFO", "ZMAPINFO",
                                          "EMAPINFO", "MUSINFO", NULL};
    if (source->input->kind != NDL_MERGE_MAP)
        return !is_among(lump->name, lists);
    if (is_among(lump->name, by_slot))
        ndl_merge_warn(m,
                       "%s: %s is left out, since it describes that file's maps; give the project "
                       "one of its own",
                       lump->wad->path, lump->name.text);
    return !is_among(lump->name, lists) && !is_among(lump->name, by_slot) &&
           !ndl_goes_with_a_slot(m, lump->name);
}

ndl_status ndl_merge_lumps_of(ndl_merger *m, const ndl_merge_source *source)
{
    const ndl_package *package = source->package;
    ndl_name_index patches = patch_names_of(m, source);
    ndl_status status = m->arena.failed ? ndl_out_of_memory(m->err) : NDL_OK;
    for (uint32_t w = 0; w < package->wad_count; w++) {
        const ndl_wad *wad = package->wads[w];
        ndl_resource_kind marked = NDL_GLOBAL_LUMPS;
        for (const ndl_lump *lump = wad->lumps; lump < wad->lumps + wad->lump_count && !status;
             lump++) {
            if (lump->map || lump->is_marker || follow_port_marker(lump, &marked))
                continue;
            ndl_resource_kind kind = lump->space ? (ndl_resource_kind)lump->space : marked;
            if (!kind && ndl_name_index_get(&patches, lump->name) != NDL_NONE)
                kind = NDL_PATCH_LUMPS;
            if (kind || is_taken(m, source, lump))
                status = ndl_merge_lump(m, kind, lump->name, lump->bytes, wad->path);
        }
    }
    for (uint32_t i = 0; i < package->patch_count && !status; i++)
        status = ndl_merge_lump(m, NDL_GLOBAL_LUMPS, ndl_name_of("DEHACKED"),
                                package->patches[i].bytes, package->patches[i].path);
    return status;
}
