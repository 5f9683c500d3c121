// Making sense of a list of lumps.
#ifndef NDL_WAD_DIRECTORY_H
#define NDL_WAD_DIRECTORY_H

#include "base/memory.h"
#include "nodeline/wad.h"

enum { NDL_WAD_HEADER_SIZE = 12, NDL_WAD_ENTRY_SIZE = 16 };

// Whether a file that starts so could be a WAD or a zip.
bool ndl_may_be_package(ndl_bytes start);

// Encodes the lumps and opens the result.
NDL_NODISCARD ndl_status ndl_wad_from_lumps(const char *path, bool is_iwad, const ndl_lump *lumps,
                                            uint32_t count, ndl_wad **out, ndl_error *err);

// If the WAD has exactly one map, changes the `name` of its marker.
void ndl_wad_name_its_map(ndl_wad *wad, ndl_name name);

// Fills in `wad->maps`, and moves their lumps to NDL_NAMESPACE_MAP. `lumps` is `wad->lumps`.
// Returns false if memory runs out.
bool ndl_find_maps(ndl_wad *wad, ndl_lump *lumps, ndl_arena *arena);

// For the lumps that no map has claimed. A namespace that is never closed runs to the next start
// marker or map.
void ndl_assign_namespaces(ndl_lump *lumps, uint32_t count);

// Whether the name has the form ExMy; and whether it has that form or MAPxx.
bool ndl_is_episode_map_name(ndl_name name);
bool ndl_is_usual_map_name(ndl_name name);

#endif
