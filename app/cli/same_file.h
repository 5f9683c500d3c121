#ifndef CLI_SAME_FILE_H
#define CLI_SAME_FILE_H

#include <stdbool.h>

// Whether both paths lead to one file that exists.
bool cli_is_same_file(const char *a, const char *b);

#endif
