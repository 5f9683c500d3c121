// Where Steam and GOG install the games, by the registry.
#include <windows.h>

#include "base/memory.h"
#include "platform/folders.h"

typedef struct visitor {
    bool (*visit)(void *context, const char *folder);
    void *context;
} visitor;

static bool visit_within(visitor v, const char *root, const char *middle, const char *leaf)
{
    ndl_file_path path;
    if (snprintf(path.text, sizeof path.text, "%s%s%s", root, middle, leaf) >= NDL_MAX_PATH)
        return false;
    ndl_turn_backslashes(path.text);
    return v.visit(v.context, path.text);
}

// Both shops are 32-bit programs.
static bool read_value(HKEY root, const char *key, const char *name, ndl_file_path *out)
{
    HKEY opened;
    WCHAR wide[NDL_MAX_PATH / 3], wide_name[32];
    DWORD size = sizeof wide;
    if (RegOpenKeyExA(root, key, 0, KEY_READ | KEY_WOW64_32KEY, &opened) != ERROR_SUCCESS)
        return false;
    MultiByteToWideChar(CP_UTF8, 0, name, -1, wide_name, NDL_COUNT(wide_name));
    LSTATUS status = RegGetValueW(opened, NULL, wide_name, RRF_RT_REG_SZ, NULL, wide, &size);
    RegCloseKey(opened);
    return status == ERROR_SUCCESS &&
           WideCharToMultiByte(CP_UTF8, 0, wide, -1, out->text, sizeof out->text, NULL, NULL);
}

static bool visit_steam_library(visitor v, const char *library)
{
    static const char *const games[] = {"Ultimate Doom/base",
                                        "Ultimate Doom/base/doom2",
                                        "Ultimate Doom/base/tnt",
                                        "Ultimate Doom/base/plutonia",
                                        "Doom 2/base",
                                        "Doom 2/finaldoombase",
                                        "Final Doom/base",
                                        "DOOM 3 BFG Edition/base/wads",
                                        "Heretic Shadow of the Serpent Riders/base",
                                        "Hexen/base"};
    bool is_found = false;
    for (size_t i = 0; i < NDL_COUNT(games) && !is_found; i++)
        is_found = visit_within(v, library, "/steamapps/common/", games[i]);
    return is_found;
}

// Its libraries on other drives are listed in lines such as: "path" "D:\\Games".
static bool visit_steam(visitor v)
{
    ndl_file_path steam, line, library;
    if (!read_value(HKEY_CURRENT_USER, "Software\\Valve\\Steam", "SteamPath", &steam) &&
        !read_value(HKEY_LOCAL_MACHINE, "Software\\Valve\\Steam", "InstallPath", &steam))
        return false;
    bool is_found = visit_steam_library(v, steam.text);
    snprintf(line.text, sizeof line.text, "%.4000s/steamapps/libraryfolders.vdf", steam.text);
    FILE *list = fopen(line.text, "rb");
    while (list && !is_found && fgets(line.text, sizeof line.text, list))
        is_found = sscanf(line.text, " \"path\" \"%4000[^\"]", library.text) == 1 &&
                   visit_steam_library(v, library.text);
    if (list)
        fclose(list);
    return is_found;
}

static bool visit_gog(visitor v)
{
    static const char *const insides[] = {"", "/base", "/doom2", "/TNT", "/Plutonia"};
    HKEY games;
    if (RegOpenKeyExA(HKEY_LOCAL_MACHINE, "Software\\GOG.com\\Games", 0, KEY_READ | KEY_WOW64_32KEY,
                      &games) != ERROR_SUCCESS)
        return false;
    bool is_found = false;
    char game[256];
    ndl_file_path path;
    for (DWORD number = 0;
         !is_found && RegEnumKeyA(games, number, game, sizeof game) == ERROR_SUCCESS; number++)
        for (size_t i = 0;
             i < NDL_COUNT(insides) && !is_found && read_value(games, game, "path", &path); i++)
            is_found = visit_within(v, path.text, insides[i], "");
    RegCloseKey(games);
    return is_found;
}

bool ndl_visit_game_folders(bool (*visit)(void *context, const char *folder), void *context)
{
    visitor v = {visit, context};
    ndl_file_path own = {""};
    GetModuleFileNameA(NULL, own.text, sizeof own.text - 1);
    char *name = strrchr(own.text, '\\');
    if (name)
        *name = '\0';
    return visit_within(v, own.text, "", "") || visit_steam(v) || visit_gog(v);
}
