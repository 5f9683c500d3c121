#include "catalog/games.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "nodeline/patches.h"
#include "platform/paths.h"
#include "wad/directory.h"
#include "wad/iwad.h"
#include "wad/stack.h"

enum { MOST_COMPANIONS = 8 };

const char *ndl_wad_game_name(ndl_wad_game game)
{
    static const char *const names[NDL_FOR_COUNT] = {"doom", "doom2", "heretic", "hexen", "strife"};
    return names[game];
}

ndl_wad_game ndl_game_of_map(ndl_name name, ndl_target target)
{
    static const ndl_wad_game others[NDL_TARGET_COUNT] = {[NDL_TARGET_HERETIC] = NDL_FOR_HERETIC,
                                                          [NDL_TARGET_HEXEN] = NDL_FOR_HEXEN,
                                                          [NDL_TARGET_STRIFE] = NDL_FOR_STRIFE};
    return others[target]                  ? others[target]
           : ndl_is_episode_map_name(name) ? NDL_FOR_DOOM
                                           : NDL_FOR_DOOM2;
}

static ndl_wad_game game_of_iwad(const ndl_wad *iwad)
{
    ndl_game_identity identity = ndl_identify_iwad(iwad);
    return ndl_game_of_map(ndl_name_of(identity.edition < NDL_EDITION_DOOM2 ? "E1M1" : "MAP01"),
                           identity.game);
}

static ndl_status take_iwad(ndl_games *games, const char *path, ndl_error *err)
{
    ndl_package *package;
    ndl_status status = ndl_package_open(path, NULL, &package, err);
    if (status)
        return status;
    if (package->wad_count != 1 || !ndl_wad_find(package->wads[0], "PLAYPAL")) {
        ndl_package_close(package);
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "%s: not the IWAD of a game", path);
    }
    ndl_package **place = &games->iwads[game_of_iwad(package->wads[0])];
    if (*place)
        ndl_package_close(package);
    else
        *place = package;
    return NDL_OK;
}

// One that was not asked for, and cannot be used, is as good as absent.
static ndl_status discover_iwads(ndl_games *games, ndl_error *err)
{
    static const ndl_iwad_family families[] = {NDL_IWAD_DOOM, NDL_IWAD_DOOM2, NDL_IWAD_HERETIC};
    for (ndl_wad_game game = 0; game < NDL_FOR_COUNT; game++) {
        ndl_file_path found;
        const char *path = found.text;
        if (game >= NDL_COUNT(families))
            path = ndl_iwad_locate(game == NDL_FOR_HEXEN ? "hexen.wad" : "strife1.wad", &found);
        else if (!ndl_find_iwad(families[game], &found))
            continue;
        if (take_iwad(games, path, err) == NDL_ERROR_MEMORY)
            return NDL_ERROR_MEMORY;
    }
    return NDL_OK;
}

ndl_status ndl_games_open(const char *const *paths, size_t count, ndl_games *games, ndl_error *err)
{
    *games = (ndl_games){0};
    ndl_status status = count ? NDL_OK : discover_iwads(games, err);
    for (size_t i = 0; i < count && !status; i++) {
        ndl_file_path found;
        status = take_iwad(games, ndl_iwad_locate(paths[i], &found), err);
    }
    for (ndl_wad_game game = 0; game < NDL_FOR_COUNT; game++) {
        size_t used = strlen(games->names);
        if (games->iwads[game])
            snprintf(games->names + used, sizeof games->names - used, "%s%s", used ? " " : "",
                     ndl_games_iwad_name(games, game));
    }
    return status;
}

void ndl_games_close(ndl_games *games)
{
    for (int game = 0; game < NDL_FOR_COUNT; game++)
        ndl_package_close(games->iwads[game]);
}

const char *ndl_games_iwad_name(const ndl_games *games, ndl_wad_game game)
{
    return game < NDL_FOR_COUNT && games->iwads[game] ? ndl_last_name(games->iwads[game]->path)
                                                      : NULL;
}

static bool is_companion(const ndl_wad *wad)
{
    static const char *const signs[] = {"TEXTURE1", "TEXTURE2", "TEXTURES", "F_END",  "FF_END",
                                        "TX_END",   "DEHACKED", "DECORATE", "ZSCRIPT"};
    bool found = false;
    for (size_t i = 0; i < NDL_COUNT(signs) && !wad->map_count; i++)
        found |= ndl_wad_find(wad, signs[i]) != NULL;
    return found;
}

ndl_status ndl_open_company(const char *name, ndl_bytes file, ndl_package **out, ndl_error *err)
{
    ndl_package_options options = {.on_fault = {.notify = ndl_ignore_fault}};
    if (ndl_package_parse(name, file, &options, out, NULL) == NDL_ERROR_MEMORY)
        return ndl_out_of_memory(err);
    uint32_t count = 0;
    for (uint32_t i = 0; *out && i < (*out)->wad_count; i++)
        count += is_companion((*out)->wads[i]);
    if ((!count && !(*out && (*out)->patch_count)) || count > MOST_COMPANIONS) {
        ndl_package_close(*out);
        *out = NULL;
    }
    return NDL_OK;
}

ndl_status ndl_games_stack(const ndl_games *games, ndl_wad_game game, const ndl_package *company,
                           const ndl_wad *wad, ndl_stack **out, ndl_error *err)
{
    if (ndl_is_whole_game(wad))
        return ndl_stack_of(wad, NULL, 0, out, err);
    const ndl_wad *wads[MOST_COMPANIONS + 1];
    size_t count = 0;
    for (uint32_t i = 0; company && wad->map_count && i < company->wad_count; i++)
        if (is_companion(company->wads[i]))
            wads[count++] = company->wads[i];
    wads[count++] = wad;
    const ndl_package *iwad = game < NDL_FOR_COUNT ? games->iwads[game] : NULL;
    ndl_status status = ndl_stack_of(iwad ? iwad->wads[0] : NULL, wads, count, out, err);
    if (status || !company || ndl_stack_add_patches(*out, company->patches, company->patch_count))
        return status;
    ndl_stack_close(*out);
    *out = NULL;
    return ndl_out_of_memory(err);
}
