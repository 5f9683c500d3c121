#include "wad/iwad.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/text.h"
#include "wad/directory.h"

enum { PATH_SIZE = 4096 };

// In order of preference. Heretic, Hexen and Strife are used only when they are named.
static const struct {
    const char *file;
    bool has_episodes;
} known_iwads[] = {
    {"doom2.wad", false},     {"plutonia.wad", false}, {"tnt.wad", false},
    {"freedoom2.wad", false}, {"doom.wad", true},      {"doomu.wad", true},
    {"freedoom1.wad", true},  {"doom1.wad", true},     {"freedm.wad", false},
};

static bool is_file(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

// Tries the name as it is, then in upper case as DOS left it, in each of a list of folders.
static bool find_in(const char *folders, const char *subfolder, const char *name, char *path)
{
    while (folders && *folders) {
        int length = (int)strcspn(folders, ":");
        int used = snprintf(path, PATH_SIZE, "%.*s/%s%s", length, folders, subfolder, name);
        folders += length + (folders[length] != 0);
        if (length == 0 || used < 0 || used >= PATH_SIZE)
            continue;
        if (is_file(path))
            return true;
        for (char *c = path + used - strlen(name); *c; c++)
            *c = ndl_upper(*c);
        if (is_file(path))
            return true;
    }
    return false;
}

enum { PLACE_COUNT = 5 };

static bool find_in_place(int place, const char *name, char *path)
{
    const char *home = getenv("XDG_DATA_HOME"), *system = getenv("XDG_DATA_DIRS");
    switch (place) {
    case 0:
        return find_in(".", "", name, path);
    case 1:
        return find_in(getenv("DOOMWADDIR"), "", name, path);
    case 2:
        return find_in(getenv("DOOMWADPATH"), "", name, path);
    case 3:
        return home && *home ? find_in(home, "games/doom/", name, path)
                             : find_in(getenv("HOME"), ".local/share/games/doom/", name, path);
    default:
        return find_in(system && *system ? system : "/usr/local/share:/usr/share", "games/doom/",
                       name, path);
    }
}

ndl_status ndl_iwad_open(const char *name, ndl_wad **out, ndl_error *err)
{
    char path[PATH_SIZE];
    if (!strchr(name, '/') && !is_file(name))
        for (int place = 0; place < PLACE_COUNT; place++)
            if (find_in_place(place, name, path))
                return ndl_wad_open(path, NULL, out, err);
    return ndl_wad_open(name, NULL, out, err);
}

ndl_status ndl_iwad_discover(const char *map_name, ndl_wad **out, ndl_error *err)
{
    *out = NULL;
    ndl_name name = ndl_name_of(map_name ? map_name : "");
    bool episodes = ndl_is_episode_map_name(name);
    bool any = !episodes && !ndl_is_numbered_map_name(name);
    char path[PATH_SIZE];
    for (int place = 0; place < PLACE_COUNT; place++)
        for (size_t i = 0; i < NDL_COUNT(known_iwads); i++)
            if ((any || known_iwads[i].has_episodes == episodes) &&
                find_in_place(place, known_iwads[i].file, path))
                return ndl_wad_open(path, NULL, out, err);
    return NDL_FAIL(err, NDL_ERROR_NOT_FOUND,
                    "found no IWAD such as %s in this folder, DOOMWADDIR, DOOMWADPATH or the "
                    "games/doom folders; install Freedoom, or name one with --iwad",
                    episodes ? "doom.wad or freedoom1.wad" : "doom2.wad or freedoom2.wad");
}
