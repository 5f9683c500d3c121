#include "platform/folders.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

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

bool ndl_path_may_exist(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 || errno != ENOENT;
}
