// Going through the files under some paths, without keeping a list of them.
#ifndef NDL_CATALOG_FOLDERS_H
#define NDL_CATALOG_FOLDERS_H

#include "platform/folders.h"

enum { NDL_MAX_FOLDER_DEPTH = 128 };

typedef struct ndl_disk_file {
    char path[NDL_MAX_PATH]; // Absolute.
    ndl_file_info info;
    int failure; // The errno that keeps a file or folder from being read, or 0.
} ndl_disk_file;

// Set the first four members, and zero the rest.
typedef struct ndl_folder_walk {
    const char *const *roots;
    size_t root_count;
    uint32_t shard, shard_count;

    size_t next_root, root_length;
    char path[NDL_MAX_PATH];
    struct {
        ndl_folder *entries;
        size_t path_length;
    } open[NDL_MAX_FOLDER_DEPTH];
    size_t depth;
} ndl_folder_walk;

// Gives regular files, and what cannot be read, in no special order. Inside a folder, links to
// files are followed and links to folders are not. Returns false at the end.
bool ndl_folder_walk_next(ndl_folder_walk *walk, ndl_disk_file *file);

void ndl_folder_walk_close(ndl_folder_walk *walk);

#endif
