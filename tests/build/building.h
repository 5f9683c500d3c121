// Building WADs in memory, and maps to build.
#ifndef TESTS_BUILD_BUILDING_H
#define TESTS_BUILD_BUILDING_H

#include "map/wad_editing.h"
#include "nodeline/build.h"

// Lasts until release_wads.
const ndl_wad *built_with(const ndl_wad *wad, ndl_build_options options);

// Fails the test if the build succeeds.
ndl_error build_refusal(const ndl_wad *wad, ndl_build_options options);

// Nodes in just this format.
ndl_build_options only_format(ndl_node_format format);

// Two rooms as in sketch_two_rooms, with slanted pillars that force splits off the grid.
sketch sketch_slanted_pillars(void);

// The same, as the scratch file in.wad. Returns its path.
const char *pillars_file(void);

// One room with rows of square pillars, 16 units apart. Each has 4 linedefs and 4 vertices.
sketch sketch_pillar_field(int pillars);

// Fails the test unless the tree gives the right sectors in either of the two-room sketches.
void assert_two_rooms(const ndl_tree *tree);

// Skips the test if the program is not installed. Returns its path.
const char *installed_program(const char *name);

#endif
