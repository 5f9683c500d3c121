// Making the folders that a file is to go in.
#ifndef NDL_PLATFORM_FOLDERS_H
#define NDL_PLATFORM_FOLDERS_H

#include "nodeline/base.h"

enum { NDL_MAX_PATH = 4096 };

// Makes those that are missing, as far as it can. Writing the file reports any failure.
void ndl_make_folders_for(const char *path);

// False only if nothing has that name.
bool ndl_path_may_exist(const char *path);

#endif
