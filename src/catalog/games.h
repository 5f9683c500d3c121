// The IWADs that a collection's maps are checked and drawn with, and the WADs that come with them.
#ifndef NDL_CATALOG_GAMES_H
#define NDL_CATALOG_GAMES_H

#include "nodeline/stack.h"
#include "nodeline/targets.h"
#include "nodeline/zip.h"

typedef enum ndl_wad_game {
    NDL_FOR_DOOM,
    NDL_FOR_DOOM2,
    NDL_FOR_HERETIC,
    NDL_FOR_HEXEN,
    NDL_FOR_STRIFE,
    NDL_FOR_COUNT,
} ndl_wad_game;

// Such as "doom2".
const char *ndl_wad_game_name(ndl_wad_game game);

ndl_wad_game ndl_game_of_map(ndl_name name, ndl_target target);

// Never changes once opened, so threads may share it. A zeroed struct has no IWADs.
typedef struct ndl_games {
    ndl_package *iwads[NDL_FOR_COUNT]; // Any may be NULL.
    char names[1024];                  // Of their files, with spaces between.
} ndl_games;

// With no paths, looks in the usual folders. Close the games whatever the result.
NDL_NODISCARD ndl_status ndl_games_open(const char *const *paths, size_t count, ndl_games *games,
                                        ndl_error *err);
void ndl_games_close(ndl_games *games);

// The IWAD's file name without its folder, or NULL.
const char *ndl_games_iwad_name(const ndl_games *games, ndl_wad_game game);

// The company of a zip's maps: its WADs that have no map, but textures or things that maps may use.
// *out is NULL if it has none, or cannot be read. `file` must outlive it.
NDL_NODISCARD ndl_status ndl_open_company(const char *name, ndl_bytes file, ndl_package **out,
                                          ndl_error *err);

// Stacks a WAD on its company, which may be NULL, and on the IWAD of `game` if there is one.
// NDL_FOR_COUNT has none.
NDL_NODISCARD ndl_status ndl_games_stack(const ndl_games *games, ndl_wad_game game,
                                         const ndl_package *company, const ndl_wad *wad,
                                         ndl_stack **out, ndl_error *err);

#endif
