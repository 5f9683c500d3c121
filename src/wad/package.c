// Opening a WAD or an archive as a list of WADs.
#include "wad/package.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/text.h"
#include "nodeline/file.h"
#include "wad/directory.h"
#include "wad/zip/layout.h"

// What an open WAD costs besides its bytes. Counting it bounds an archive of countless tiny ones.
enum { PACKAGE_OVERHEAD = 65536 };

// Shared by an archive and all those inside it.
typedef struct opening {
    ndl_wad_options wad_options;
    ndl_listener on_damaged_member;
    uint64_t room; // How many more bytes may be expanded.
    const char *archive;
} opening;

static ndl_status fill_node(opening *work, ndl_package_node *node, int depth, ndl_error *err);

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
    ndl_arena_free(&node->arena);
    free(node);
}

// `member` may be NULL.
static ndl_package_node *new_node(const char *path, const char *member)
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

// Even a member that proves damaged uses up room, as expanding it took the time.
static ndl_status expand(opening *work, ndl_zip *zip, const ndl_member_use *use, ndl_buffer *out,
                         ndl_error *err)
{
    uint32_t count;
    uint64_t size = ndl_zip_members(zip, &count)[use->index].size, room = work->room;
    uint64_t overhead = use->role == NDL_MEMBER_LUMP ? 0 : PACKAGE_OVERHEAD;
    if (size <= room)
        work->room -= NDL_MIN(size + overhead, room);
    return ndl_zip_read(zip, use->index, room, out, err);
}

static ndl_status go_past(const opening *work, const ndl_member_use *use, ndl_error *fault,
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

static ndl_status gather_loose_files(opening *work, ndl_package_node *node,
                                     const ndl_member_use *uses, uint32_t count, ndl_error *err)
{
    loose_lumps loose = {.lumps = calloc(count + 2 * NDL_NAMESPACE_MAP, sizeof(ndl_lump))};
    if (!loose.lumps)
        return ndl_out_of_memory(err);
    ndl_status status = NDL_OK;
    for (uint32_t i = 0; i < count && !status; i++) {
        ndl_buffer bytes;
        ndl_error fault;
        if (expand(work, node->zip, &uses[i], &bytes, &fault)) {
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

static ndl_status open_member(opening *work, ndl_package_node *parent, const ndl_member_use *use,
                              int depth, ndl_package_node **out, ndl_error *err)
{
    ndl_package_node *node = new_node(parent->package.path, use->path);
    if (!node)
        return ndl_out_of_memory(err);
    node->member = use->index;
    ndl_status status = expand(work, parent->zip, use, &node->owned_bytes, err);
    node->bytes = ndl_buffer_bytes(node->owned_bytes);
    if (!status)
        status = fill_node(work, node, depth + 1, err);
    if (status) {
        ndl_package_close(&node->package);
        return status;
    }
    if (use->role == NDL_MEMBER_MAP && !node->zip)
        ndl_wad_name_its_map(node->wad, use->name);
    *out = node;
    return NDL_OK;
}

static ndl_status open_members(opening *work, ndl_package_node *node, int depth, ndl_error *err)
{
    uint32_t count, loose = 0;
    ndl_member_use *uses = ndl_lay_out(node->zip, node->package.path, &node->arena, &count);
    node->children = NDL_NEW(&node->arena, ndl_package_node *, count);
    if (!uses || !node->children)
        return ndl_out_of_memory(err);
    while (loose < count && uses[loose].role == NDL_MEMBER_LUMP)
        loose++;
    ndl_status status = gather_loose_files(work, node, uses, loose, err);
    for (uint32_t i = loose; i < count && !status; i++) {
        ndl_error fault;
        ndl_package_node **child = &node->children[node->child_count];
        if (open_member(work, node, &uses[i], depth, child, &fault) == NDL_OK)
            node->child_count++;
        else if (fault.status != NDL_ERROR_NOT_FOUND) // Such as a zip of screenshots.
            status = go_past(work, &uses[i], &fault, err);
    }
    return status;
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

// `depth` counts the archives round the node.
static ndl_status fill_node(opening *work, ndl_package_node *node, int depth, ndl_error *err)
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
    }
    if (node->wad)
        node->wad->archive = work->archive;
    return status ? status : list_wads(node, err);
}

// ---- Paths that go on inside an archive ----

// The length of the part of `path` that names a file, or of all of it if no part does.
static size_t file_part(char *path)
{
    for (char *slash = path; (slash = strchr(slash, '/')); slash++) {
        struct stat info;
        *slash = 0;
        bool is_file = stat(path, &info) == 0 && S_ISREG(info.st_mode);
        *slash = '/';
        if (is_file)
            return (size_t)(slash - path);
    }
    return strlen(path);
}

// The WAD or archive with which `inside` starts. The exact case is preferred.
static const ndl_member_use *find_member(const ndl_member_use *uses, uint32_t count, char *inside)
{
    const ndl_member_use *found = NULL;
    size_t whole = strlen(inside);
    for (const ndl_member_use *use = uses; use < uses + count; use++) {
        size_t length = strlen(use->path);
        if (use->role == NDL_MEMBER_LUMP || length > whole ||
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
static ndl_status step_inside(opening *work, ndl_package_node *node, size_t *done,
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
        status = expand(work, zip, use, &bytes, err);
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

static ndl_status read_node(opening *work, ndl_package_node *node, ndl_error *err)
{
    char *path = (char *)node->package.path;
    size_t whole = strlen(path), done = file_part(path);
    path[done] = 0;
    ndl_status status = ndl_file_read(path, NDL_MAX_FILE_SIZE, &node->owned_bytes, err);
    node->bytes = ndl_buffer_bytes(node->owned_bytes);
    path[done] = done < whole ? '/' : 0;
    ndl_name map_name = {{0}};
    while (!status && done < whole)
        status = step_inside(work, node, &done, &map_name, err);
    if (!status)
        status = fill_node(work, node, 0, err);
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
    opening work = {
        .wad_options = {.on_fault = chosen.on_fault},
        .on_damaged_member =
            chosen.on_damaged_member.notify ? chosen.on_damaged_member : chosen.on_fault,
        .room = chosen.max_expansion ? chosen.max_expansion : NDL_DEFAULT_MAX_EXPANSION,
    };
    ndl_package_node *node = new_node(path, NULL);
    if (!node)
        return ndl_out_of_memory(err);
    if (file)
        node->bytes = *file;
    ndl_status status = file ? fill_node(&work, node, 0, err) : read_node(&work, node, err);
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
