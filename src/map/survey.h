// How a map hangs together: the areas that its linedefs enclose, and what has which tag.
//
// An area is found from the linedefs' shape alone, so it can be compared with the sectors that
// they name. A face is one side of a linedef, numbered 2 * linedef + side, sidedef or not.
#ifndef NDL_MAP_SURVEY_H
#define NDL_MAP_SURVEY_H

#include "base/groups.h"
#include "map/line_index.h"
#include "nodeline/tree.h"

typedef struct ndl_area {
    uint32_t sector; // The one that most of its outline names; NDL_NONE for the void.
    bool mixed;      // Its faces name several sectors, or only some of them have a sidedef.
} ndl_area;

// Never changes once made, so threads may share it.
typedef struct ndl_survey {
    const ndl_map *map;
    ndl_box_index lines;
    // For each vertex that a linedef uses, the lowest such vertex at its position; else NDL_NONE.
    const uint32_t *spots;
    const ndl_area *areas;
    uint32_t area_count;
    // So many long linedefs lie together that placing islands and things among them was given up.
    bool is_rough;
    const uint32_t *face_areas;  // NDL_NONE if the linedef has no length or no sidedef.
    const uint32_t *next_faces;  // Round the area, which is on the right. NDL_NONE likewise.
    const uint32_t *thing_areas; // NDL_NONE for a thing in the void.
    ndl_groups area_faces, sector_faces;
    // Keyed by ndl_tag_key. Linedefs and things with 0 are left out.
    ndl_keyed_run sector_tags, line_tags, thing_ids;
} ndl_survey;

// Borrows the map. Test the arena for failure.
ndl_survey ndl_survey_map(ndl_arena *arena, const ndl_map *map);

static inline uint64_t ndl_tag_key(int32_t tag)
{
    return (uint32_t)tag;
}

// NDL_NONE if it has no sidedef.
static inline uint32_t ndl_face_sector(const ndl_map *map, uint32_t face)
{
    return ndl_line_sector(map, &map->lines[face / 2], (int)(face % 2));
}

// The vertex at which a face starts, going with its area on the right.
static inline uint32_t ndl_face_start(const ndl_map *map, uint32_t face)
{
    return map->lines[face / 2].vertex[face % 2];
}

// The sector that the game counts as the neighbour across a face, or NDL_NONE.
static inline uint32_t ndl_face_neighbour(const ndl_map *map, uint32_t face)
{
    return map->lines[face / 2].flags & NDL_LINE_TWO_SIDED ? ndl_face_sector(map, face ^ 1)
                                                           : NDL_NONE;
}

// The one that the game puts a thing in. With no tree, that of its area, or NDL_NONE.
uint32_t ndl_sector_of_thing(const ndl_survey *survey, const ndl_tree *tree, uint32_t thing);

// The sectors that a donut special uses besides its pillar. Either may be NDL_NONE.
typedef struct ndl_donut {
    uint32_t ring;  // Across the pillar's first linedef.
    uint32_t model; // Behind the ring's first linedef that does not have the pillar there.
} ndl_donut;

ndl_donut ndl_find_donut(const ndl_survey *survey, uint32_t pillar);

#endif
