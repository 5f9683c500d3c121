// Finding an IWAD on this computer.
#ifndef NDL_WAD_IWAD_H
#define NDL_WAD_IWAD_H

#include "nodeline/wad.h"
#include "platform/folders.h"

// `name` itself or, if it is a bare name that one of the IWAD folders has, the text of `found`.
// Case does not matter there, and ".wad" may be left off.
const char *ndl_iwad_locate(const char *name, ndl_file_path *found);

// The first well-known IWAD whose maps are named like `map_name`. NDL_ERROR_NOT_FOUND if there is
// none.
NDL_NODISCARD ndl_status ndl_iwad_discover(ndl_name map_name, ndl_file_path *found, ndl_error *err);

// Whether it can be played by itself. Some PWADs carry the IWAD signature by mistake.
bool ndl_is_whole_game(const ndl_wad *wad);

#endif
