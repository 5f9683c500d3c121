// Making sense of a list of lumps.
#ifndef NDL_WAD_DIRECTORY_H
#define NDL_WAD_DIRECTORY_H

#include "base/memory.h"
#include "nodeline/wad.h"

enum { NDL_WAD_HEADER_SIZE = 12, NDL_WAD_ENTRY_SIZE = 16 };

// As ndl_wad_parse, but takes the bytes over, on failure too.
NDL_NODISCARD ndl_status ndl_wad_adopt(const char *path, ndl_buffer file,
                                       const ndl_wad_options *options, ndl_wad **out,
                                       ndl_error *err);

// Fills in `wad->maps`, and moves their lumps to NDL_NAMESPACE_MAP. `lumps` is `wad->lumps`.
// Returns false if memory runs out.
bool ndl_find_maps(ndl_wad *wad, ndl_lump *lumps, ndl_arena *arena);

// Whether the name has the form ExMy, or MAPxx.
bool ndl_is_episode_map_name(ndl_name name);
bool ndl_is_numbered_map_name(ndl_name name);

#endif
