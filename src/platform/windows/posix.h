// The POSIX calls that Nodeline uses and MinGW lacks, or has with another meaning. The sources
// that call the system are compiled with this header first.
//
// Paths are UTF-8, because nodeline.manifest makes that the process's code page.
#ifndef NODELINE_WINDOWS_POSIX_H
#define NODELINE_WINDOWS_POSIX_H

#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// The C runtime's own has no file numbers, so every file would look like every other.
struct ndl_posix_stat {
    unsigned st_mode;
    int64_t st_size;
    uint64_t st_dev, st_ino;
    uint64_t st_mtime, st_ctime; // In Windows' own units, so fit only to be compared.
};
int ndl_posix_stat(const char *path, struct ndl_posix_stat *info);
int ndl_posix_fstat(int file, struct ndl_posix_stat *info);
#undef stat
#undef fstat
#define stat ndl_posix_stat
#define fstat ndl_posix_fstat

// The C runtime's own refuses to replace a file.
int ndl_posix_rename(const char *from, const char *to);
#define rename ndl_posix_rename

// Accepts NULL.
void ndl_turn_backslashes(char *text);

// Always allocates its result, which has forward slashes.
char *ndl_posix_realpath(const char *path);
#define realpath(path, resolved) ndl_posix_realpath(path)

#define O_CLOEXEC (O_NOINHERIT | O_BINARY)
#define fsync _commit
#define mkdir(path, mode) _mkdir(path)
// These two give only whether they succeeded.
#define localtime_r(time, out) (localtime_s(out, time) == 0)
#define gmtime_r(time, out) (gmtime_s(out, time) == 0)
#define strerror_r(code, text, size) strerror_s(text, size, code)

// Frees a name that io.h takes and POSIX does not.
#define tell ndl_own_tell

// A new file takes its permissions from its folder.
#define fchmod(file, mode) ((void)0)

// Only Ctrl-C is ever delivered.
struct sigaction {
    void (*sa_handler)(int);
    int sa_flags, sa_mask;
};
int ndl_posix_sigaction(int number, const struct sigaction *action, struct sigaction *old);
#define sigaction(number, action, old) ndl_posix_sigaction(number, action, old)
#define sigemptyset(set) ((void)(set))
#define SA_RESTART 0
#define SIGHUP SIGBREAK

#endif
