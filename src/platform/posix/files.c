// Links, locks and the facts about a file, on POSIX systems.
#define _DEFAULT_SOURCE  // NOLINT(bugprone-reserved-identifier): declares flock.
#define _DARWIN_C_SOURCE // NOLINT(bugprone-reserved-identifier): likewise.
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "platform/input.h"
#include "platform/paths.h"
#include "platform/system.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

enum { MOST_LINKS = 40, SECONDS_PER_HOUR = 3600 };

const char ndl_path_list_separator[] = ":";

int ndl_file_info_of(const char *path, ndl_file_info *info)
{
    struct stat found;
    *info = (ndl_file_info){0};
    if (lstat(path, &found) != 0)
        return errno;
    info->is_link = S_ISLNK(found.st_mode);
    if (info->is_link && stat(path, &found) != 0)
        return errno;
    info->type = S_ISREG(found.st_mode)   ? NDL_FILE_REGULAR
                 : S_ISDIR(found.st_mode) ? NDL_FILE_FOLDER
                                          : NDL_FILE_STREAM;
    info->size = (uint64_t)found.st_size;
    info->modified = found.st_mtim.tv_sec;
    info->modified_nanoseconds = (int32_t)found.st_mtim.tv_nsec;
    info->volume = (uint64_t)found.st_dev;
    info->number = found.st_ino;
    info->changed = (uint64_t)found.st_ctim.tv_sec << 32 | (uint64_t)found.st_ctim.tv_nsec;
    return 0;
}

ndl_bytes ndl_file_map(const char *path, const char *signature, size_t max_size)
{
    // Opening a pipe only to look would lose what its writer sends.
    int file = ndl_is_regular_file(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return (ndl_bytes){0};
    struct stat info;
    bool fits = fstat(file, &info) == 0 && (uint64_t)info.st_size <= max_size &&
                (size_t)info.st_size > strlen(signature);
    void *data =
        fits ? mmap(NULL, (size_t)info.st_size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
    close(file);
    if (data == MAP_FAILED)
        return (ndl_bytes){0};
    ndl_bytes mapping = {data, (size_t)info.st_size};
    if (!memcmp(data, signature, strlen(signature)))
        return mapping;
    ndl_file_unmap(mapping);
    return (ndl_bytes){0};
}

void ndl_file_unmap(ndl_bytes mapping)
{
    if (mapping.data)
        munmap((void *)mapping.data, mapping.size);
}

char *ndl_follow_links(const char *path)
{
    ndl_file_path at, next;
    errno = ENAMETOOLONG;
    if ((size_t)snprintf(at.text, sizeof at.text, "%s", path) >= sizeof at.text)
        return NULL;
    for (int links = 0; links < MOST_LINKS; links++) {
        ssize_t length = readlink(at.text, next.text, sizeof next.text);
        if (length <= 0)
            return strdup(at.text);
        size_t kept = next.text[0] == '/' ? 0 : (size_t)(ndl_last_name(at.text) - at.text);
        if (kept + (size_t)length >= sizeof at.text)
            return NULL;
        memcpy(at.text + kept, next.text, (size_t)length);
        at.text[kept + (size_t)length] = 0;
    }
    errno = ELOOP;
    return NULL;
}

void ndl_hold_temporary(int file)
{
    flock(file, LOCK_EX | LOCK_NB);
}

// The lock speaks for writers on other machines, and the process for the moments before the lock
// is taken and after it is dropped. A number may since have gone to another process, hence the age.
void ndl_remove_if_abandoned(const char *path, long process)
{
    int file = open(path, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return;
    struct stat info;
    bool has_ended = kill((pid_t)process, 0) != 0 && errno == ESRCH;
    if (fstat(file, &info) == 0 && S_ISREG(info.st_mode) && flock(file, LOCK_EX | LOCK_NB) == 0 &&
        (has_ended || time(NULL) - info.st_mtime > SECONDS_PER_HOUR))
        unlink(path);
    close(file);
}

bool ndl_visit_game_folders(bool (*visit)(void *context, const char *folder), void *context)
{
    (void)visit, (void)context;
    return false;
}
