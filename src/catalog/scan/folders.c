#include "catalog/scan/folders.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "catalog/digest.h"
#include "platform/paths.h"

// Goes by the path below the root, so machines agree wherever they have mounted the collection.
static bool is_in_shard(const ndl_folder_walk *walk)
{
    const char *name = walk->depth ? walk->path + walk->root_length : ndl_last_name(walk->path);
    return !walk->shard_count ||
           ndl_quick_hash(name, strlen(name)) % walk->shard_count + 1 == walk->shard;
}

// Returns an errno, or 0.
static int enter_folder(ndl_folder_walk *walk)
{
    if (walk->depth == NDL_MAX_FOLDER_DEPTH)
        return ENAMETOOLONG;
    ndl_folder *entries;
    int failure = ndl_folder_open(walk->path, &entries);
    if (failure)
        return failure;
    size_t length = strcmp(walk->path, "/") != 0 ? strlen(walk->path) : 0;
    if (!walk->depth)
        walk->root_length = length + 1;
    walk->open[walk->depth].entries = entries;
    walk->open[walk->depth++].path_length = length;
    return 0;
}

// This and the next two return whether there is something to hand over at `walk->path`.
static bool look_at_path(ndl_folder_walk *walk, ndl_disk_file *file)
{
    file->failure = ndl_file_info_of(walk->path, &file->info);
    if (file->info.is_link)
        return file->info.type == NDL_FILE_REGULAR;
    if (file->info.type == NDL_FILE_FOLDER)
        file->failure = enter_folder(walk);
    return file->failure || file->info.type == NDL_FILE_REGULAR;
}

static bool next_root(ndl_folder_walk *walk, ndl_disk_file *file)
{
    const char *root = walk->roots[walk->next_root++];
    ndl_file_path whole;
    file->failure = ndl_absolute_path(root, &whole);
    snprintf(walk->path, sizeof walk->path, "%s", file->failure ? root : whole.text);
    return file->failure || look_at_path(walk, file);
}

static bool next_entry(ndl_folder_walk *walk, ndl_disk_file *file)
{
    size_t length = walk->open[walk->depth - 1].path_length, room = sizeof walk->path - length;
    const char *entry = ndl_folder_next(walk->open[walk->depth - 1].entries, &file->failure);
    if (!entry) {
        walk->path[length] = 0;
        ndl_folder_close(walk->open[--walk->depth].entries);
        return file->failure;
    }
    if ((size_t)snprintf(walk->path + length, room, "/%s", entry) < room)
        return look_at_path(walk, file);
    file->failure = ENAMETOOLONG;
    return true;
}

bool ndl_folder_walk_next(ndl_folder_walk *walk, ndl_disk_file *file)
{
    while (walk->depth || walk->next_root < walk->root_count) {
        file->info = (ndl_file_info){0};
        file->failure = 0;
        if ((walk->depth ? next_entry(walk, file) : next_root(walk, file)) && is_in_shard(walk)) {
            memcpy(file->path, walk->path, strlen(walk->path) + 1);
            return true;
        }
    }
    return false;
}

void ndl_folder_walk_close(ndl_folder_walk *walk)
{
    while (walk->depth)
        ndl_folder_close(walk->open[--walk->depth].entries);
}
