#include "wad/iwad.h"

#include <stdio.h>

#include "base/error.h"
#include "base/text.h"
#include "nodeline/stack.h"
#include "platform/paths.h"
#include "wad/directory.h"

// In order of preference. Hexen and Strife are used only when they are named.
static const struct {
    const char *file;
    ndl_iwad_family family;
} known_iwads[] = {
    {"doom2.wad", NDL_IWAD_DOOM2},      {"plutonia.wad", NDL_IWAD_DOOM2},
    {"tnt.wad", NDL_IWAD_DOOM2},        {"freedoom2.wad", NDL_IWAD_DOOM2},
    {"doom.wad", NDL_IWAD_DOOM},        {"doomu.wad", NDL_IWAD_DOOM},
    {"freedoom1.wad", NDL_IWAD_DOOM},   {"doom1.wad", NDL_IWAD_DOOM},
    {"freedm.wad", NDL_IWAD_DOOM2},     {"heretic.wad", NDL_IWAD_HERETIC},
    {"blasphem.wad", NDL_IWAD_HERETIC}, {"blasphemer.wad", NDL_IWAD_HERETIC},
    {"heretic1.wad", NDL_IWAD_HERETIC},
};

// `separators` part the entries of a list. One may be the file itself instead of its folder.
static bool find_in(const char *list, const char *separators, const char *subfolder,
                    const char *name, ndl_file_path *found)
{
    while (list && *list) {
        const char *entry = list;
        int length = (int)strcspn(entry, separators);
        list += length + (entry[length] != 0);
        snprintf(found->text, sizeof found->text, "%.*s", length, entry);
        if (ndl_equal_ignoring_case(ndl_last_name(found->text), name) &&
            ndl_is_regular_file(found->text))
            return true;
        int used =
            snprintf(found->text, sizeof found->text, "%.*s/%s%s", length, entry, subfolder, name);
        if (length > 0 && (size_t)used < sizeof found->text && ndl_match_case(found->text))
            return true;
    }
    return false;
}

static bool find_in_data_folders(const char *list, const char *separators, const char *name,
                                 ndl_file_path *found)
{
    return find_in(list, separators, "games/doom/", name, found) ||
           find_in(list, separators, "doom/", name, found);
}

typedef struct sought {
    const char *name;
    ndl_file_path *found;
} sought;

static bool find_in_game_folder(void *context, const char *folder)
{
    const sought *s = context;
    return find_in(folder, "", "", s->name, s->found);
}

enum { HERE, WAD_FOLDER, WAD_PATH, INSTALLED, USER_DATA, SYSTEM_DATA, PLACE_COUNT };

static bool find_in_place(int place, const char *name, ndl_file_path *found)
{
    const char *user = ndl_environment("XDG_DATA_HOME"), *home = ndl_environment("HOME");
    const char *system = ndl_environment("XDG_DATA_DIRS");
    ndl_file_path usual;
    switch (place) {
    case HERE:
        return find_in(".", "", "", name, found);
    case WAD_FOLDER:
        return find_in(ndl_environment("DOOMWADDIR"), "", "", name, found);
    case WAD_PATH:
        return find_in(ndl_environment("DOOMWADPATH"), ndl_path_list_separator, "", name, found);
    case INSTALLED:
        return ndl_visit_game_folders(find_in_game_folder, &(sought){name, found});
    case USER_DATA:
        snprintf(usual.text, sizeof usual.text, "%s/.local/share", home ? home : "");
        return (user || home) && find_in_data_folders(user ? user : usual.text, "", name, found);
    default:
        return find_in_data_folders(system ? system : "/usr/local/share:/usr/share", ":", name,
                                    found);
    }
}

static bool find_anywhere(const char *name, ndl_file_path *found)
{
    if (name[0] == '/' || (name[0] && name[1] == ':')) {
        snprintf(found->text, sizeof found->text, "%s", name);
        return ndl_match_case(found->text);
    }
    bool is_found = false;
    for (int place = 0; place < PLACE_COUNT && !is_found; place++)
        is_found = find_in_place(place, name, found);
    return is_found;
}

const char *ndl_find_file(const char *name, const char *const *extensions, char *out, size_t size)
{
    ndl_file_info info;
    bool is_there = !ndl_file_info_of(name, &info) && info.type != NDL_FILE_FOLDER;
    if (is_there || ndl_file_part(name) < strlen(name))
        return name;
    ndl_file_path found, longer;
    bool is_found = find_anywhere(name, &found);
    for (; !is_found && extensions && *extensions; extensions++) {
        snprintf(longer.text, sizeof longer.text, "%s%s", name, *extensions);
        is_found = find_anywhere(longer.text, &found);
    }
    return is_found && (size_t)snprintf(out, size, "%s", found.text) < size ? out : name;
}

const char *ndl_iwad_locate(const char *name, ndl_file_path *found)
{
    static const char *const extensions[] = {".wad", NULL};
    return ndl_find_file(name, extensions, found->text, sizeof found->text);
}

bool ndl_find_iwad(uint32_t families, ndl_file_path *found)
{
    for (int place = 0; place < PLACE_COUNT; place++)
        for (size_t i = 0; i < NDL_COUNT(known_iwads); i++)
            if (known_iwads[i].family & families &&
                find_in_place(place, known_iwads[i].file, found))
                return true;
    return false;
}

ndl_status ndl_iwad_discover(ndl_name map_name, ndl_file_path *found, ndl_error *err)
{
    bool episodes = ndl_is_episode_map_name(map_name), any = !ndl_is_usual_map_name(map_name);
    if (ndl_find_iwad(any        ? NDL_IWAD_DOOM | NDL_IWAD_DOOM2
                      : episodes ? NDL_IWAD_DOOM
                                 : NDL_IWAD_DOOM2,
                      found))
        return NDL_OK;
    return NDL_FAIL(err, NDL_ERROR_NOT_FOUND,
                    "found no IWAD such as %s in this folder, DOOMWADDIR, DOOMWADPATH or the "
                    "games/doom folders; install Freedoom, or name one with --iwad",
                    episodes ? "doom.wad or freedoom1.wad" : "doom2.wad or freedoom2.wad");
}

ndl_status ndl_list_iwads(ndl_path_list *list, ndl_error *err)
{
    bool is_listed[NDL_COUNT(known_iwads)] = {0};
    ndl_status status = NDL_OK;
    ndl_file_path found;
    for (int place = 0; place < PLACE_COUNT; place++) {
        for (size_t i = 0; i < NDL_COUNT(known_iwads) && !status; i++) {
            if (is_listed[i] || !find_in_place(place, known_iwads[i].file, &found))
                continue;
            is_listed[i] = true;
            status = ndl_path_list_add(list, found.text, err);
        }
    }
    return status;
}

// Heretic's are FLOOR00 to FLOOR30, FLAT500 to FLAT523, and its liquids. Doom has no such name.
static bool is_flat_of_heretic(const char *name)
{
    bool is_numbered = strlen(name) == 7 && ndl_is_digit(name[5]) && ndl_is_digit(name[6]);
    return (is_numbered && (!strncmp(name, "FLOOR", 5) || !strncmp(name, "FLAT5", 5))) ||
           !strncmp(name, "FLT", 3) || !strncmp(name, "FLATHUH", 7);
}

bool ndl_looks_like_heretic(const ndl_wad *wad)
{
    enum { SECTOR_SIZE = 26, AT_FLOOR_FLAT = 4, MOST_SAMPLES = 64 };
    const ndl_map_entry *map = wad->maps;
    if (!wad->map_count)
        return ndl_wad_find(wad, "MUS_E1M1") || ndl_wad_find(wad, "HEHACKED");
    if (!ndl_is_episode_map_name(map->marker->name))
        return false;
    ndl_bytes sectors = ndl_map_entry_bytes(map, NDL_LUMP_SECTORS);
    size_t count = sectors.size / SECTOR_SIZE, stock = 0, heretic = 0;
    for (size_t i = 0; i < count; i += 1 + count / MOST_SAMPLES) {
        ndl_name flat = ndl_name_of((const char *)sectors.data + i * SECTOR_SIZE + AT_FLOOR_FLAT);
        if (ndl_wad_find(wad, flat.text))
            continue;
        stock++;
        heretic += is_flat_of_heretic(flat.text);
    }
    return 2 * heretic > stock;
}

bool ndl_is_whole_game(const ndl_wad *wad)
{
    return wad->is_iwad && ndl_wad_find(wad, "PLAYPAL") && ndl_wad_find(wad, "COLORMAP");
}
