// The parts of a file's path.
#ifndef NDL_PLATFORM_PATHS_H
#define NDL_PLATFORM_PATHS_H

#include "base/memory.h"
#include "base/text.h"

static inline const char *ndl_last_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// With its dot. If there is none, the end of the path.
static inline const char *ndl_extension(const char *path)
{
    const char *name = ndl_last_name(path), *dot = strrchr(name, '.');
    return dot ? dot : name + strlen(name);
}

static inline bool ndl_has_extension(const char *path, const char *extension)
{
    return ndl_equal_ignoring_case(ndl_extension(path), extension);
}

// NULL if memory runs out.
static inline const char *ndl_join(ndl_arena *arena, const char *first, char separator,
                                   const char *second)
{
    size_t length = strlen(first), rest = strlen(second) + 1;
    char *whole = NDL_NEW(arena, char, length + 1 + rest);
    if (whole) {
        memcpy(whole, first, length + 1);
        whole[length] = separator;
        memcpy(whole + length + 1, second, rest);
    }
    return whole;
}

#endif
