#include "platform/folders.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/error.h"
#include "nodeline/file.h"
#include "platform/paths.h"
#include "platform/system.h"

bool ndl_is_regular_file(const char *path)
{
    ndl_file_info info;
    return !ndl_file_info_of(path, &info) && info.type == NDL_FILE_REGULAR;
}

bool ndl_is_same_file(const char *a, const char *b)
{
    ndl_file_info first, second;
    return !ndl_file_info_of(a, &first) && !ndl_file_info_of(b, &second) &&
           first.volume == second.volume && first.number == second.number;
}

bool ndl_path_may_exist(const char *path)
{
    ndl_file_info info;
    return ndl_file_info_of(path, &info) != ENOENT;
}

size_t ndl_file_part(const char *path)
{
    ndl_file_path part;
    snprintf(part.text, sizeof part.text, "%s", path);
    for (char *slash = part.text; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = 0;
        if (ndl_is_regular_file(part.text))
            return (size_t)(slash - part.text);
    }
    return strlen(path);
}

int ndl_absolute_path(const char *path, ndl_file_path *out)
{
    char *whole = realpath(path, NULL);
    if (!whole)
        return errno;
    bool fits = (size_t)snprintf(out->text, sizeof out->text, "%s", whole) < sizeof out->text;
    free(whole);
    return fits ? 0 : ENAMETOOLONG;
}

bool ndl_match_case(char *path)
{
    if (ndl_is_regular_file(path))
        return true;
    char *name = (char *)ndl_last_name(path);
    ndl_file_path parent;
    snprintf(parent.text, sizeof parent.text, "%.*s.", (int)(name - path), path);
    ndl_folder *folder;
    bool found = false;
    if (ndl_folder_open(parent.text, &folder))
        return false;
    for (const char *entry; !found && (entry = ndl_folder_next(folder, NULL));) {
        if (ndl_equal_ignoring_case(entry, name)) {
            memcpy(name, entry, strlen(entry) + 1);
            found = ndl_is_regular_file(path);
        }
    }
    ndl_folder_close(folder);
    return found;
}

ndl_status ndl_folder_create(const char *path, ndl_error *err)
{
    ndl_make_folders_for(path);
    ndl_status status = ndl_make_folder(path, err);
    ndl_file_info info;
    if (!status && (ndl_file_info_of(path, &info) || info.type != NDL_FILE_FOLDER))
        return NDL_FAIL(err, NDL_ERROR_IO, "%s: it is not a folder", path);
    return status;
}

ndl_status ndl_make_folder(const char *path, ndl_error *err)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST
               ? NDL_OK
               : ndl_system_failure(err, path, "make the folder", errno);
}

void ndl_make_folders_for(const char *path)
{
    char folder[NDL_MAX_PATH];
    for (size_t i = 0; path[i] && i < sizeof folder; i++) {
        folder[i] = '\0';
        if (path[i] == '/' && i > 0)
            mkdir(folder, 0777);
        folder[i] = path[i];
    }
}

int ndl_folder_open(const char *path, ndl_folder **out)
{
    *out = (ndl_folder *)opendir(path);
    return *out ? 0 : errno;
}

const char *ndl_folder_next(ndl_folder *folder, int *failure)
{
    const struct dirent *entry;
    do {
        errno = 0;
        entry = readdir((DIR *)folder);
    } while (entry && (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..")));
    if (failure)
        *failure = entry ? 0 : errno;
    return entry ? entry->d_name : NULL;
}

void ndl_folder_close(ndl_folder *folder)
{
    closedir((DIR *)folder);
}

const char *ndl_environment(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}
