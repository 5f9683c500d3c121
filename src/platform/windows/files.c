// The facts about a file, on Windows.
#include <errno.h>
#include <windows.h>

#include "platform/input.h"
#include "platform/system.h"

#define TICKS_PER_SECOND 10000000
#define SECONDS_BEFORE_1970 11644473600

const char ndl_path_list_separator[] = ";";

int ndl_file_info_of(const char *path, ndl_file_info *info)
{
    struct stat found;
    *info = (ndl_file_info){0};
    if (stat(path, &found) != 0)
        return errno;
    DWORD attributes = GetFileAttributesA(path);
    info->is_link =
        attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
    info->type = S_ISREG(found.st_mode)   ? NDL_FILE_REGULAR
                 : S_ISDIR(found.st_mode) ? NDL_FILE_FOLDER
                                          : NDL_FILE_STREAM;
    info->size = (uint64_t)found.st_size;
    info->modified = (int64_t)(found.st_mtime / TICKS_PER_SECOND) - SECONDS_BEFORE_1970;
    info->modified_nanoseconds = (int32_t)(found.st_mtime % TICKS_PER_SECOND * 100);
    info->volume = found.st_dev;
    info->number = found.st_ino;
    info->changed = found.st_mtime ^ found.st_ctime << 1;
    return 0;
}

// Windows would not let a mapped file be replaced.
ndl_bytes ndl_file_map(const char *path, const char *signature, size_t max_size)
{
    (void)path, (void)signature, (void)max_size;
    return (ndl_bytes){0};
}

void ndl_file_unmap(ndl_bytes mapping)
{
    (void)mapping;
}

char *ndl_follow_links(const char *path)
{
    return realpath(path, NULL);
}

// Windows itself refuses to delete a file that is open.
void ndl_hold_temporary(int file)
{
    (void)file;
}

void ndl_remove_if_abandoned(const char *path, long process)
{
    HANDLE writer = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)process);
    if (writer)
        CloseHandle(writer);
    else
        DeleteFileA(path);
}
