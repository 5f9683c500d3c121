// Finding an IWAD on this computer.
#ifndef NDL_WAD_IWAD_H
#define NDL_WAD_IWAD_H

#include "nodeline/wad.h"
#include "platform/folders.h"

// `name` itself or, if it is a bare name that one of the IWAD folders has, the text of `found`.
// Case does not matter there, and ".wad" may be left off.
const char *ndl_iwad_locate(const char *name, ndl_file_path *found);

typedef enum ndl_iwad_family {
    NDL_IWAD_DOOM = 1,
    NDL_IWAD_DOOM2 = 2,
    NDL_IWAD_HERETIC = 4
} ndl_iwad_family;

// The first of a set of those in the usual folders.
bool ndl_find_iwad(uint32_t families, ndl_file_path *found);

// By the floors of its first map, since Heretic's maps are named as Doom's are.
bool ndl_looks_like_heretic(const ndl_wad *wad);

// The first well-known IWAD whose maps are named like `map_name`. NDL_ERROR_NOT_FOUND if there is
// none.
NDL_NODISCARD ndl_status ndl_iwad_discover(ndl_name map_name, ndl_file_path *found, ndl_error *err);

// Whether it can be played by itself. Some PWADs carry the IWAD signature by mistake.
bool ndl_is_whole_game(const ndl_wad *wad);

#endif
