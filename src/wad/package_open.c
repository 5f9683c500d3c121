// Opening a package by a path, which may go on inside an archive.
#include "base/error.h"
#include "base/text.h"
#include "platform/folders.h"
#include "platform/input.h"
#include "wad/directory.h"
#include "wad/package.h"

// The WAD or archive with which `inside` starts. The exact case is preferred.
static const ndl_member_use *find_member(const ndl_member_use *uses, uint32_t count, char *inside)
{
    const ndl_member_use *found = NULL;
    size_t whole = strlen(inside);
    for (const ndl_member_use *use = uses; use < uses + count; use++) {
        size_t length = strlen(use->path);
        if (use->role == NDL_MEMBER_LUMP || use->role == NDL_MEMBER_PATCH || length > whole ||
            (length < whole && inside[length] != '/'))
            continue;
        char next = inside[length];
        inside[length] = 0;
        if (found ? !strcmp(inside, use->path) : ndl_equal_ignoring_case(inside, use->path))
            found = use;
        inside[length] = next;
    }
    return found;
}

// Replaces the node's bytes, an archive's, with those of the member that its path names after the
// first `*done` characters. Sets `map_name` if the archive names that member's map.
static ndl_status step_inside(ndl_unpacking *work, ndl_package_node *node, size_t *done,
                              ndl_name *map_name, ndl_error *err)
{
    char *path = (char *)node->package.path, *inside = path + *done + 1;
    path[*done] = 0;
    if (!ndl_is_zip(node->bytes))
        return NDL_FAIL(err, NDL_ERROR_IO, "%s: neither a folder nor a zip", path);
    ndl_zip *zip;
    ndl_status status = ndl_zip_parse(path, node->bytes, &zip, err);
    if (status)
        return status;
    uint32_t count;
    const ndl_member_use *uses = ndl_lay_out(zip, path, &node->arena, &count);
    const ndl_member_use *use = uses ? find_member(uses, count, inside) : NULL;
    ndl_buffer bytes = {0};
    if (use) {
        status = ndl_package_expand(work, zip, use, &bytes, err);
        *map_name = use->role == NDL_MEMBER_MAP ? use->name : ndl_name_of("");
        path[*done] = '/';
        *done += 1 + strlen(use->path);
    } else if (uses) {
        status = NDL_FAIL(err, NDL_ERROR_IO, "%s: there is no WAD %s in it", path, inside);
    } else {
        status = ndl_out_of_memory(err);
    }
    ndl_zip_close(zip);
    ndl_buffer_free(&node->owned_bytes);
    node->owned_bytes = bytes;
    node->bytes = ndl_buffer_bytes(bytes);
    return status;
}

static ndl_status read_node(ndl_unpacking *work, ndl_package_node *node, ndl_error *err)
{
    char *path = (char *)node->package.path;
    size_t whole = strlen(path), done = ndl_file_part(path);
    if (work->maps_iwads && done == whole)
        node->bytes = ndl_file_map(path, "IWAD", NDL_MAX_FILE_SIZE);
    node->is_mapped = node->bytes.data;
    if (node->is_mapped)
        return ndl_package_fill_node(work, node, 0, err);
    path[done] = 0;
    ndl_status status =
        ndl_file_read_if(path, NDL_MAX_FILE_SIZE, ndl_may_be_package, &node->owned_bytes, err);
    node->bytes = ndl_buffer_bytes(node->owned_bytes);
    path[done] = done < whole ? '/' : 0;
    ndl_name map_name = {{0}};
    while (!status && done < whole)
        status = step_inside(work, node, &done, &map_name, err);
    if (!status)
        status = ndl_package_fill_node(work, node, 0, err);
    if (!status && map_name.text[0] && !node->zip)
        ndl_wad_name_its_map(node->wad, map_name);
    return status;
}

// `file` is NULL to read the path.
static ndl_status open_package(const char *path, const ndl_bytes *file,
                               const ndl_package_options *options, ndl_package **out,
                               ndl_error *err)
{
    *out = NULL;
    ndl_package_options chosen = options ? *options : (ndl_package_options){0};
    ndl_unpacking work = {
        .wad_options = {.on_fault = chosen.on_fault},
        .on_damaged_member =
            chosen.on_damaged_member.notify ? chosen.on_damaged_member : chosen.on_fault,
        .maps_iwads = chosen.maps_iwads,
        .room = chosen.max_expansion ? chosen.max_expansion : NDL_DEFAULT_MAX_EXPANSION,
    };
    ndl_package_node *node = ndl_package_new_node(path, NULL);
    if (!node)
        return ndl_out_of_memory(err);
    if (file)
        node->bytes = *file;
    ndl_status status =
        file ? ndl_package_fill_node(&work, node, 0, err) : read_node(&work, node, err);
    if (status)
        ndl_package_close(&node->package);
    else
        *out = &node->package;
    return status;
}

ndl_status ndl_package_open(const char *path, const ndl_package_options *options, ndl_package **out,
                            ndl_error *err)
{
    return open_package(path, NULL, options, out, err);
}

ndl_status ndl_package_parse(const char *path, ndl_bytes file, const ndl_package_options *options,
                             ndl_package **out, ndl_error *err)
{
    return open_package(path, &file, options, out, err);
}
