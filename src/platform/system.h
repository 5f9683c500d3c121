// What posix/ and windows/ each provide for the rest of this folder.
#ifndef NDL_PLATFORM_SYSTEM_H
#define NDL_PLATFORM_SYSTEM_H

#include "platform/folders.h"

// Describes an errno, as "PATH: cannot ACTION: reason".
ndl_status ndl_system_failure(ndl_error *err, const char *path, const char *action, int code);

// Where a chain of links ends, even if nothing is there yet. The caller frees it. NULL with errno
// set on failure.
char *ndl_follow_links(const char *path);

// Marks a temporary file as in use for as long as the descriptor is open.
void ndl_hold_temporary(int file);

// Removes a temporary file that `process` made, unless someone may still be writing it.
void ndl_remove_if_abandoned(const char *path, long process);

#endif
