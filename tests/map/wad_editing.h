// Taking WADs apart and putting them together in tests.
#ifndef TESTS_MAP_WAD_EDITING_H
#define TESTS_MAP_WAD_EDITING_H

#include "base/memory.h"
#include "nodeline/tree.h"
#include "support/sketch.h"
#include "support/testing.h"

// What these return lasts until release_wads, which suits cmocka as a group's teardown.
int release_wads(void **state);

// Holds the lumps' bytes itself. Its path is "test.wad".
const ndl_wad *wad_of_lumps(const ndl_lump *lumps, size_t count);
const ndl_wad *wad_of_file(const char *path);

// These two also free the sketch.
const ndl_wad *wad_of_sketch(sketch s);
const ndl_wad *udmf_wad_of_sketch(sketch s);

// MAP01, TEXTMAP and ENDMAP.
const ndl_wad *wad_of_textmap(const char *text);

// Each gives a changed copy. A name means the last lump so called.
const ndl_wad *wad_replacing(const ndl_wad *wad, const char *name, const void *data, size_t size);
const ndl_wad *wad_patching(const ndl_wad *wad, const char *name, size_t offset, uint16_t value);
const ndl_wad *wad_renaming(const ndl_wad *wad, const char *name,
                            const char stored[NDL_NAME_LENGTH]);
const ndl_wad *wad_without(const ndl_wad *wad, const char *name);
const ndl_wad *wad_inserting(const ndl_wad *wad, uint32_t index, const char *name,
                             const char *text);
const ndl_wad *wad_joining(const ndl_wad *first, const ndl_wad *second);

// Writes a scratch file, and returns its path.
const char *wad_to_file(const ndl_wad *wad, const char *name);

ndl_bytes lump_bytes(const ndl_wad *wad, const char *name);

// Parted by spaces.
const char *lump_names(const ndl_wad *wad);

// Of the WAD's last map.
const ndl_map *map_in(const ndl_wad *wad);
const ndl_tree *tree_in(const ndl_wad *wad);
const ndl_tree *gl_tree_in(const ndl_wad *wad);

uint32_t sector_under(const ndl_tree *tree, int x, int y);

bool equal_bytes(ndl_bytes a, ndl_bytes b);

#endif
