// Building and questioning trees in tests of the partitioner.
#ifndef TESTS_BSP_TREES_H
#define TESTS_BSP_TREES_H

#include "nodeline/nodes.h"
#include "support/sketch.h"
#include "support/testing.h"

// Builds a tree, and fails the test unless the verifier finds it faultless. Subsectors of mixed
// sectors are allowed, since mappers' tricks force them.
ndl_tree *sound_tree(const ndl_map *map, const ndl_tree_options *options);

uint32_t subsector_at(const ndl_tree *tree, point at);
int sector_by_tree(const ndl_tree *tree, point at);
int segs_of_line(const ndl_tree *tree, int line);

// A hall of `side` by `side` slanted pillars and platforms, which no tree can leave unsplit.
sketch pillared_hall(int side, uint64_t seed);

#endif
