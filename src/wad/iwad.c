#include "wad/iwad.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/text.h"
#include "wad/directory.h"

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

// Changes the case of the path's last `length` characters to that of a file which is there.
static bool match_case(char *path, size_t length)
{
    char *name = path + strlen(path) - length;
    name[-1] = 0;
    DIR *folder = opendir(path);
    name[-1] = '/';
    bool found = false;
    for (const struct dirent *entry; folder && !found && (entry = readdir(folder));) {
        if (ndl_equal_ignoring_case(entry->d_name, name)) {
            memcpy(name, entry->d_name, length);
            found = is_file(path);
        }
    }
    if (folder)
        closedir(folder);
    return found;
}

// `separators` part the folders of a list.
static bool find_in(const char *folders, const char *separators, const char *subfolder,
                    const char *name, ndl_iwad_path *found)
{
    while (folders && *folders) {
        int length = (int)strcspn(folders, separators);
        int used = snprintf(found->text, sizeof found->text, "%.*s/%s%s", length, folders,
                            subfolder, name);
        folders += length + (folders[length] != 0);
        if (length > 0 && used > 0 && (size_t)used < sizeof found->text &&
            (is_file(found->text) || match_case(found->text, strlen(name))))
            return true;
    }
    return false;
}

#ifdef _WIN32
#define PATH_SEPARATOR ";"
#else
#define PATH_SEPARATOR ":"
#endif

enum { HERE, WAD_FOLDER, WAD_PATH, USER_DATA, SYSTEM_DATA, PLACE_COUNT };

static bool find_in_place(int place, const char *name, ndl_iwad_path *found)
{
    const char *user = getenv("XDG_DATA_HOME"), *system = getenv("XDG_DATA_DIRS");
    switch (place) {
    case HERE:
        return find_in(".", "", "", name, found);
    case WAD_FOLDER:
        return find_in(getenv("DOOMWADDIR"), "", "", name, found);
    case WAD_PATH:
        return find_in(getenv("DOOMWADPATH"), PATH_SEPARATOR, "", name, found);
    case USER_DATA:
        return user && *user ? find_in(user, "", "games/doom/", name, found)
                             : find_in(getenv("HOME"), "", ".local/share/games/doom/", name, found);
    default:
        return find_in(system && *system ? system : "/usr/local/share:/usr/share", ":",
                       "games/doom/", name, found);
    }
}

const char *ndl_iwad_locate(const char *name, ndl_iwad_path *found)
{
    if (strchr(name, '/') || is_file(name))
        return name;
    ndl_iwad_path full;
    snprintf(full.text, sizeof full.text, "%s%s", name, strchr(name, '.') ? "" : ".wad");
    for (int place = 0; place < PLACE_COUNT; place++)
        if (find_in_place(place, full.text, found))
            return found->text;
    return name;
}

ndl_status ndl_iwad_discover(ndl_name map_name, ndl_iwad_path *found, ndl_error *err)
{
    bool episodes = ndl_is_episode_map_name(map_name), any = !ndl_is_usual_map_name(map_name);
    for (int place = 0; place < PLACE_COUNT; place++)
        for (size_t i = 0; i < NDL_COUNT(known_iwads); i++)
            if ((any || known_iwads[i].has_episodes == episodes) &&
                find_in_place(place, known_iwads[i].file, found))
                return NDL_OK;
    return NDL_FAIL(err, NDL_ERROR_NOT_FOUND,
                    "found no IWAD such as %s in this folder, DOOMWADDIR, DOOMWADPATH or the "
                    "games/doom folders; install Freedoom, or name one with --iwad",
                    episodes ? "doom.wad or freedoom1.wad" : "doom2.wad or freedoom2.wad");
}

bool ndl_is_whole_game(const ndl_wad *wad)
{
    return wad->is_iwad && ndl_wad_find(wad, "PLAYPAL") && ndl_wad_find(wad, "COLORMAP");
}
