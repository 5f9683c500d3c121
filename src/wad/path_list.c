// Lists of files to load.
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "nodeline/stack.h"
#include "platform/folders.h"
#include "platform/paths.h"

ndl_status ndl_path_list_add(ndl_path_list *list, const char *path, ndl_error *err)
{
    char **paths = realloc(list->paths, (list->count + 1) * sizeof *paths);
    list->paths = paths ? paths : list->paths;
    if (!paths || !(paths[list->count] = malloc(strlen(path) + 1)))
        return ndl_out_of_memory(err);
    memcpy(paths[list->count++], path, strlen(path) + 1);
    return NDL_OK;
}

void ndl_path_list_free(ndl_path_list *list)
{
    while (list->count)
        free(list->paths[--list->count]);
    free(list->paths);
    list->paths = NULL;
}

// macOS leaves a hidden twin beside each file that it copies.
static bool is_loadable(const char *name)
{
    static const char *const extensions[] = {".wad", ".zip", ".pk3", ".deh", ".bex"};
    for (size_t i = 0; i < NDL_COUNT(extensions); i++)
        if (*name != '.' && ndl_has_extension(name, extensions[i]))
            return true;
    return false;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static ndl_status add_files(const char *path, ndl_path_list *list, ndl_error *err)
{
    ndl_folder *folder;
    if (ndl_folder_open(path, &folder))
        return NDL_OK;
    ndl_status status = NDL_OK;
    ndl_file_path file;
    for (const char *name; !status && (name = ndl_folder_next(folder, NULL));)
        if (is_loadable(name) &&
            snprintf(file.text, sizeof file.text, "%s/%s", path, name) < NDL_MAX_PATH &&
            ndl_is_regular_file(file.text))
            status = ndl_path_list_add(list, file.text, err);
    ndl_folder_close(folder);
    return status;
}

ndl_status ndl_list_loadable_files(const char *folder, ndl_path_list *list, ndl_error *err)
{
    ndl_file_path parent, path;
    const char *wanted = ndl_last_name(folder);
    snprintf(parent.text, sizeof parent.text, "%.*s.", (int)(wanted - folder), folder);
    ndl_folder *siblings;
    if (ndl_folder_open(parent.text, &siblings))
        return NDL_OK;
    uint32_t first = list->count;
    ndl_status status = NDL_OK;
    for (const char *name; !status && (name = ndl_folder_next(siblings, NULL));) {
        snprintf(path.text, sizeof path.text, "%.*s%s", (int)(wanted - folder), folder, name);
        if (ndl_equal_ignoring_case(name, wanted))
            status = add_files(path.text, list, err);
    }
    ndl_folder_close(siblings);
    if (list->count > first)
        qsort(list->paths + first, list->count - first, sizeof *list->paths, compare_paths);
    return status;
}
