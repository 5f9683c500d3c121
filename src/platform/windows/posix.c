#include "platform/windows/posix.h"

#include <errno.h>
#include <stdbool.h>
#include <windows.h>

static int failure(DWORD code)
{
    bool is_missing = code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND ||
                      code == ERROR_INVALID_NAME || code == ERROR_DIRECTORY;
    errno = is_missing                        ? ENOENT
            : code == ERROR_DISK_FULL         ? ENOSPC
            : code == ERROR_SHARING_VIOLATION ? EBUSY
                                              : EACCES;
    return -1;
}

static uint64_t ticks_of(FILETIME time)
{
    return (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
}

static int describe(HANDLE file, struct ndl_posix_stat *info)
{
    // Consoles and pipes have no numbers, so each handle counts as a file of its own.
    *info = (struct ndl_posix_stat){.st_mode = S_IFCHR, .st_ino = (uintptr_t)file};
    if (GetFileType(file) != FILE_TYPE_DISK)
        return 0;
    BY_HANDLE_FILE_INFORMATION found;
    if (!GetFileInformationByHandle(file, &found))
        return failure(GetLastError());
    info->st_mode = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? S_IFDIR : S_IFREG;
    info->st_size = (int64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow;
    info->st_dev = found.dwVolumeSerialNumber;
    info->st_ino = (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow;
    info->st_mtime = ticks_of(found.ftLastWriteTime);
    info->st_ctime = ticks_of(found.ftCreationTime);
    return 0;
}

static bool leads_through_a_file(const char *path)
{
    char *part = strdup(path);
    DWORD attributes = INVALID_FILE_ATTRIBUTES;
    for (char *slash;
         part && attributes == INVALID_FILE_ATTRIBUTES && (slash = strrchr(part, '/'));) {
        *slash = 0;
        attributes = GetFileAttributesA(part);
    }
    free(part);
    return attributes != INVALID_FILE_ATTRIBUTES && !(attributes & FILE_ATTRIBUTE_DIRECTORY);
}

int ndl_posix_stat(const char *path, struct ndl_posix_stat *info)
{
    HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        DWORD code = GetLastError();
        bool is_inside_a_file = leads_through_a_file(path);
        failure(code);
        errno = is_inside_a_file ? ENOTDIR : errno;
        return -1;
    }
    int result = describe(file, info);
    CloseHandle(file);
    return result;
}

int ndl_posix_fstat(int file, struct ndl_posix_stat *info)
{
    return describe((HANDLE)_get_osfhandle(file), info); // NOLINT(performance-no-int-to-ptr)
}

int ndl_posix_rename(const char *from, const char *to)
{
    if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        return 0;
    // Replacing a file that is open is only "denied", like replacing a folder or a read-only file.
    DWORD code = GetLastError();
    bool is_ordinary =
        !(GetFileAttributesA(to) & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY));
    return failure(code == ERROR_ACCESS_DENIED && is_ordinary ? ERROR_SHARING_VIOLATION : code);
}

void ndl_turn_backslashes(char *text)
{
    for (; text && (text = strchr(text, '\\')); text++)
        *text = '/';
}

char *ndl_posix_realpath(const char *path)
{
    char *whole = _fullpath(NULL, path, 0);
    ndl_turn_backslashes(whole);
    return whole;
}
