// What is at a path, and what is in a folder. Functions that return an int give an errno, or 0.
#ifndef NDL_PLATFORM_FOLDERS_H
#define NDL_PLATFORM_FOLDERS_H

#include "nodeline/base.h"

enum { NDL_MAX_PATH = 4096 };

typedef struct ndl_file_path {
    char text[NDL_MAX_PATH];
} ndl_file_path;

typedef enum ndl_file_type {
    NDL_FILE_ABSENT,
    NDL_FILE_REGULAR,
    NDL_FILE_FOLDER,
    NDL_FILE_STREAM, // A pipe or a device.
} ndl_file_type;

typedef struct ndl_file_info {
    ndl_file_type type; // Of what a link leads to.
    bool is_link;
    uint64_t size;
    int64_t modified; // Seconds since 1970.
    int32_t modified_nanoseconds;
    uint64_t volume, number; // Together they tell one file from another.
    uint64_t changed;        // Differs after any write, even one that puts the old date back.
} ndl_file_info;

// On failure, `info` is zeroed but for `is_link`.
int ndl_file_info_of(const char *path, ndl_file_info *info);

bool ndl_is_regular_file(const char *path);
bool ndl_is_same_file(const char *a, const char *b);

// False only if nothing has that name.
bool ndl_path_may_exist(const char *path);

// The length of the part of `path` that names a file: less than all if it goes on inside a zip.
size_t ndl_file_part(const char *path);

// With links followed, and forward slashes.
int ndl_absolute_path(const char *path, ndl_file_path *out);

// Changes the case of the path's last name to that of a file which is there. False if none is.
bool ndl_match_case(char *path);

// It is no failure if the folder is there already.
NDL_NODISCARD ndl_status ndl_make_folder(const char *path, ndl_error *err);

// Makes those that are missing, as far as it can. Writing the file reports any failure.
void ndl_make_folders_for(const char *path);

typedef struct ndl_folder ndl_folder;

int ndl_folder_open(const char *path, ndl_folder **out);

// The next name but "." and "..", in no special order, which lasts until the next call. NULL at
// the end or after a failure, whose errno goes to `failure` if that is not NULL.
const char *ndl_folder_next(ndl_folder *folder, int *failure);

void ndl_folder_close(ndl_folder *folder);

// NULL if the variable is unset or empty.
const char *ndl_environment(const char *name);

// Calls `visit` with each folder where this system's games are installed, until it returns true.
// On Windows those are the program's own, Steam's and GOG's. Elsewhere there are none.
bool ndl_visit_game_folders(bool (*visit)(void *context, const char *folder), void *context);

// What parts the folders of a list such as DOOMWADPATH.
extern const char ndl_path_list_separator[];

#endif
