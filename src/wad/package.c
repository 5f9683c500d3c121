// Making a WAD or an archive into a list of WADs.
#include "wad/package.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "platform/input.h"
#include "platform/paths.h"
#include "wad/directory.h"

// What an open WAD costs besides its bytes. Counting it bounds an archive of countless tiny ones.
enum { PACKAGE_OVERHEAD = 65536 };

void ndl_package_close(ndl_package *package)
{
    ndl_package_node *node = (ndl_package_node *)package;
    if (!node)
        return;
    for (uint32_t i = 0; i < node->child_count; i++)
        ndl_package_close(&node->children[i]->package);
    ndl_wad_close(node->wad);
    ndl_zip_close(node->zip);
    ndl_buffer_free(&node->owned_bytes);
    if (node->is_mapped)
        ndl_file_unmap(node->bytes);
    ndl_arena_free(&node->arena);
    free(node);
}

ndl_package_node *ndl_package_new_node(const char *path, const char *member)
{
    ndl_package_node *node = calloc(1, sizeof *node);
    size_t length = strlen(path), size = length + (member ? 1 + strlen(member) : 0) + 1;
    char *whole = node ? NDL_NEW(&node->arena, char, size) : NULL;
    if (!whole) {
        free(node);
        return NULL;
    }
    memcpy(whole, path, length + 1);
    if (member) {
        whole[length] = '/';
        memcpy(whole + length + 1, member, size - length - 1);
    }
    node->package.path = whole;
    return node;
}

ndl_status ndl_package_expand(ndl_unpacking *work, ndl_zip *zip, const ndl_member_use *use,
                              ndl_buffer *out, ndl_error *err)
{
    uint32_t count;
    uint64_t size = ndl_zip_members(zip, &count)[use->index].size, room = work->room;
    uint64_t overhead = use->role == NDL_MEMBER_LUMP ? 0 : PACKAGE_OVERHEAD;
    if (size <= room)
        work->room -= NDL_MIN(size + overhead, room);
    return ndl_zip_read(zip, use->index, room, out, err);
}

static ndl_status go_past(const ndl_unpacking *work, const ndl_member_use *use, ndl_error *fault,
                          ndl_error *err)
{
    if (fault->status == NDL_ERROR_MEMORY)
        return ndl_out_of_memory(err);
    ndl_error_blame(fault, "damaged-member", "member", use->index);
    return ndl_tolerate(work->on_damaged_member, fault, err);
}

// ---- Loose files ----

typedef struct loose_lumps {
    ndl_lump *lumps;
    uint32_t count;
    ndl_namespace space; // That of the last.
} loose_lumps;

static void enter_namespace(loose_lumps *loose, ndl_namespace space)
{
    if (space != loose->space && loose->space != NDL_NAMESPACE_GLOBAL)
        loose->lumps[loose->count++] = ndl_namespace_marker(loose->space, true);
    if (space != loose->space && space != NDL_NAMESPACE_GLOBAL)
        loose->lumps[loose->count++] = ndl_namespace_marker(space, false);
    loose->space = space;
}

static ndl_status gather_loose_files(ndl_unpacking *work, ndl_package_node *node,
                                     const ndl_member_use *uses, uint32_t count, ndl_error *err)
{
    loose_lumps loose = {.lumps = calloc(count + 2 * NDL_NAMESPACE_MAP, sizeof(ndl_lump))};
    if (!loose.lumps)
        return ndl_out_of_memory(err);
    ndl_status status = NDL_OK;
    for (uint32_t i = 0; i < count && !status; i++) {
        ndl_buffer bytes;
        ndl_error fault;
        if (ndl_package_expand(work, node->zip, &uses[i], &bytes, &fault)) {
            status = go_past(work, &uses[i], &fault, err);
            continue;
        }
        enter_namespace(&loose, uses[i].space);
        loose.lumps[loose.count++] = ndl_lump_of(uses[i].name.text, ndl_buffer_bytes(bytes));
    }
    enter_namespace(&loose, NDL_NAMESPACE_GLOBAL);
    if (!status && loose.count)
        status = ndl_wad_from_lumps(node->package.path, false, loose.lumps, loose.count, &node->wad,
                                    err);
    for (uint32_t i = 0; i < loose.count; i++)
        free((void *)loose.lumps[i].bytes.data);
    free(loose.lumps);
    return status;
}

// ---- Members that are packages ----

static ndl_status open_member(ndl_unpacking *work, ndl_package_node *parent,
                              const ndl_member_use *use, int depth, ndl_package_node **out,
                              ndl_error *err)
{
    ndl_package_node *node = ndl_package_new_node(parent->package.path, use->path);
    if (!node)
        return ndl_out_of_memory(err);
    node->member = use->index;
    ndl_status status = ndl_package_expand(work, parent->zip, use, &node->owned_bytes, err);
    node->bytes = ndl_buffer_bytes(node->owned_bytes);
    if (!status)
        status = ndl_package_fill_node(work, node, depth + 1, err);
    if (status) {
        ndl_package_close(&node->package);
        return status;
    }
    if (use->role == NDL_MEMBER_MAP && !node->zip)
        ndl_wad_name_its_map(node->wad, use->name);
    *out = node;
    return NDL_OK;
}

static ndl_status read_patch(ndl_unpacking *work, ndl_package_node *node, const ndl_member_use *use,
                             ndl_error *err)
{
    ndl_buffer bytes;
    ndl_error fault;
    if (ndl_package_expand(work, node->zip, use, &bytes, &fault))
        return go_past(work, use, &fault, err);
    const char *copy = ndl_arena_text(&node->arena, (const char *)bytes.data, bytes.size);
    node->patches[node->patch_count++] =
        (ndl_patch_source){.path = ndl_join(&node->arena, node->package.path, '/', use->path),
                           .bytes = {(const uint8_t *)copy, bytes.size},
                           .is_member = true};
    ndl_buffer_free(&bytes);
    return node->arena.failed ? ndl_out_of_memory(err) : NDL_OK;
}

static ndl_status open_members(ndl_unpacking *work, ndl_package_node *node, int depth,
                               ndl_error *err)
{
    uint32_t count, loose = 0;
    ndl_member_use *uses = ndl_lay_out(node->zip, node->package.path, &node->arena, &count);
    node->children = NDL_NEW(&node->arena, ndl_package_node *, count);
    node->patches = NDL_NEW(&node->arena, ndl_patch_source, count);
    if (node->arena.failed)
        return ndl_out_of_memory(err);
    while (loose < count && uses[loose].role == NDL_MEMBER_LUMP)
        loose++;
    ndl_status status = gather_loose_files(work, node, uses, loose, err);
    for (uint32_t i = loose; i < count && !status; i++) {
        ndl_error fault;
        ndl_package_node **child = &node->children[node->child_count];
        if (uses[i].role == NDL_MEMBER_PATCH)
            status = read_patch(work, node, &uses[i], err);
        else if (open_member(work, node, &uses[i], depth, child, &fault) == NDL_OK)
            node->child_count++;
        else if (fault.status != NDL_ERROR_NOT_FOUND) // Such as a zip of screenshots.
            status = go_past(work, &uses[i], &fault, err);
    }
    if (!status && node->patch_count && !node->wad && !node->child_count)
        status = ndl_wad_from_lumps(node->package.path, false, NULL, 0, &node->wad, err);
    return status;
}

static ndl_status list_patches(ndl_package_node *node, ndl_error *err)
{
    size_t count = node->patch_count;
    for (uint32_t i = 0; i < node->child_count; i++)
        count += node->children[i]->package.patch_count;
    ndl_patch_source *patches = NDL_NEW(&node->arena, ndl_patch_source, count);
    if (!patches)
        return ndl_out_of_memory(err);
    node->package.patches = patches;
    for (uint32_t i = 0; i < node->child_count; i++)
        for (uint32_t p = 0; p < node->children[i]->package.patch_count; p++)
            patches[node->package.patch_count++] = node->children[i]->package.patches[p];
    for (uint32_t p = 0; p < node->patch_count; p++)
        patches[node->package.patch_count++] = node->patches[p];
    return NDL_OK;
}

static ndl_status list_wads(ndl_package_node *node, ndl_error *err)
{
    size_t count = node->wad != NULL;
    for (uint32_t i = 0; i < node->child_count; i++)
        count += node->children[i]->package.wad_count;
    if (!count) {
        ndl_describe(err, NDL_ERROR_NOT_FOUND, "%s: there is no usable WAD in this zip",
                     node->package.path);
        ndl_error_blame(err, "bad-archive", "file", NDL_NONE);
        return NDL_ERROR_NOT_FOUND;
    }
    const ndl_wad **wads = NDL_NEW(&node->arena, const ndl_wad *, count);
    if (!wads)
        return ndl_out_of_memory(err);
    node->package.wads = wads;
    if (node->wad)
        wads[node->package.wad_count++] = node->wad;
    for (uint32_t i = 0; i < node->child_count; i++)
        for (uint32_t w = 0; w < node->children[i]->package.wad_count; w++)
            wads[node->package.wad_count++] = node->children[i]->package.wads[w];
    return NDL_OK;
}

ndl_status ndl_package_fill_node(ndl_unpacking *work, ndl_package_node *node, int depth,
                                 ndl_error *err)
{
    const char *path = node->package.path;
    node->package.is_archive = ndl_is_zip(node->bytes);
    ndl_status status;
    if (!node->package.is_archive) {
        status = ndl_wad_parse(path, node->bytes, &work->wad_options, &node->wad, err);
    } else if (depth >= NDL_MAX_ZIP_NESTING) {
        status = NDL_FAIL(err, NDL_ERROR_LIMIT, "%s: zips may be nested %d deep at most", path,
                          NDL_MAX_ZIP_NESTING);
    } else {
        work->archive = work->archive ? work->archive : path;
        status = ndl_zip_parse(path, node->bytes, &node->zip, err);
        if (!status)
            status = open_members(work, node, depth, err);
        if (!status)
            status = list_patches(node, err);
    }
    if (node->wad)
        node->wad->archive = work->archive;
    return status ? status : list_wads(node, err);
}
