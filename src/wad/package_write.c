// Making one WAD of a package, and writing its archive again with some WADs replaced.
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/writer.h"
#include "wad/directory.h"
#include "wad/package.h"

ndl_status ndl_package_merge(const ndl_package *package, ndl_wad **out, ndl_error *err)
{
    *out = NULL;
    size_t most = 0, count = 0;
    for (uint32_t w = 0; w < package->wad_count; w++)
        most += package->wads[w]->lump_count + 1;
    if (most > NDL_MAX_LUMPS + (size_t)package->wad_count)
        return NDL_FAIL(err, NDL_ERROR_LIMIT, "%s: its WADs have more than %u lumps together",
                        package->path, NDL_MAX_LUMPS);
    ndl_lump *lumps = calloc(most + 1, sizeof *lumps);
    if (!lumps)
        return ndl_out_of_memory(err);
    bool is_iwad = false;
    for (uint32_t w = 0; w < package->wad_count; w++) {
        const ndl_wad *wad = package->wads[w];
        is_iwad |= wad->is_iwad;
        for (uint32_t i = 0; i < wad->lump_count; i++)
            lumps[count++] = ndl_lump_under_its_name(&wad->lumps[i]);
        // A namespace left open must not take in the next WAD.
        ndl_namespace last = wad->lump_count ? lumps[count - 1].space : NDL_NAMESPACE_GLOBAL;
        if (w + 1 < package->wad_count && last != NDL_NAMESPACE_GLOBAL && last != NDL_NAMESPACE_MAP)
            lumps[count++] = ndl_namespace_marker(last, true);
    }
    const char *path = package->wad_count == 1 ? package->wads[0]->path : package->path;
    ndl_status status = ndl_wad_from_lumps(path, is_iwad, lumps, (uint32_t)count, out, err);
    free(lumps);
    return status;
}

static bool changes(const ndl_package *package, const ndl_bytes *contents)
{
    for (uint32_t w = 0; w < package->wad_count; w++) {
        ndl_bytes old = package->wads[w]->file, new = contents[w];
        if (new.data && (new.size != old.size || memcmp(new.data, old.data, old.size) != 0))
            return true;
    }
    return false;
}

static ndl_status copy_of(ndl_bytes bytes, ndl_buffer *out, ndl_error *err)
{
    ndl_writer writer = {0};
    ndl_write_bytes(&writer, bytes.data, bytes.size);
    return ndl_writer_finish(&writer, out, err);
}

static ndl_status encode_archive(const ndl_package_node *node, const ndl_bytes *contents,
                                 ndl_buffer *out, ndl_error *err)
{
    if (node->wad && contents[0].data)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "%s: its loose files cannot be replaced as a WAD",
                        node->package.path);
    contents += node->wad != NULL;
    uint32_t member_count;
    ndl_zip_members(node->zip, &member_count);
    ndl_bytes *members = calloc(member_count + 1, sizeof *members);
    if (!members)
        return ndl_out_of_memory(err);
    ndl_status status = NDL_OK;
    for (uint32_t i = 0; i < node->child_count && !status; i++) {
        const ndl_package_node *child = node->children[i];
        ndl_buffer bytes = {0};
        if (changes(&child->package, contents))
            status = ndl_package_encode(&child->package, contents, &bytes, err);
        members[child->member] = ndl_buffer_bytes(bytes);
        contents += child->package.wad_count;
    }
    if (!status)
        status = ndl_zip_encode(node->zip, members, out, err);
    for (uint32_t i = 0; i < member_count; i++)
        free((void *)members[i].data);
    free(members);
    return status;
}

ndl_status ndl_package_encode(const ndl_package *package, const ndl_bytes *contents,
                              ndl_buffer *out, ndl_error *err)
{
    *out = (ndl_buffer){0};
    const ndl_package_node *node = (const ndl_package_node *)package;
    if (!changes(package, contents))
        return copy_of(node->bytes, out, err);
    return node->zip ? encode_archive(node, contents, out, err) : copy_of(contents[0], out, err);
}
