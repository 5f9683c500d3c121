#include "cli/paths.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "nodeline/base.h"

bool cli_is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool cli_comes_from(const char *input, const char *path)
{
    char file[4096], *slash;
    snprintf(file, sizeof file, "%s", input);
    while (access(file, F_OK) != 0 && errno == ENOTDIR && (slash = strrchr(file, '/')))
        *slash = 0;
    return cli_is_same_file(file, path);
}

const char *cli_last_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool cli_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && !strcasecmp(dot, extension);
}

bool cli_names_lump(const char *word)
{
    return strlen(word) <= NDL_NAME_LENGTH && !strpbrk(word, "./") && access(word, F_OK) != 0;
}
