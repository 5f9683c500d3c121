// Turning a tree into the lumps of its format.
#ifndef NDL_MAP_NODE_FORMATS_WRITE_H
#define NDL_MAP_NODE_FORMATS_WRITE_H

#include "base/writer.h"
#include "nodeline/tree.h"

// NDL_ERROR_LIMIT, naming the limit, unless every index fits the tree's format when read as
// unsigned.
NDL_NODISCARD ndl_status ndl_tree_check_fit(const ndl_tree *tree, const ndl_map *map,
                                            ndl_error *err);

// The same for the DOS game, which reads the indices of vanilla nodes and of the map as signed.
NDL_NODISCARD ndl_status ndl_tree_check_dos_fit(const ndl_tree *tree, const ndl_map *map,
                                                ndl_error *err);

// `lumps` has a writer for each ndl_map_lump; test them for failure. The tree must fit, and be as
// the builder makes it: rounded for its format, with its segs in the order of their subsectors.
// Vanilla and DeePBSP nodes fill VERTEXES. The others need it cut to the tree's `map_vertex_count`.
void ndl_tree_encode(const ndl_tree *tree, const ndl_map *map, ndl_writer *lumps);

#endif
