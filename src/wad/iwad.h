// Finding an IWAD on this computer.
#ifndef NDL_WAD_IWAD_H
#define NDL_WAD_IWAD_H

#include "nodeline/wad.h"

// Opens `name` as a path or, if it is a bare name that is not in the current folder, from the IWAD
// folders.
NDL_NODISCARD ndl_status ndl_iwad_open(const char *name, ndl_wad **out, ndl_error *err);

// Opens the first well-known IWAD whose maps are named like `map_name`, which may be NULL.
// NDL_ERROR_NOT_FOUND if there is none.
NDL_NODISCARD ndl_status ndl_iwad_discover(const char *map_name, ndl_wad **out, ndl_error *err);

#endif
