// Rules on vertices.
#include "check/inspection.h"

#define FAMILY "Vertices"

static void overlapping_vertices(ndl_inspection *in, uint32_t index)
{
    uint32_t first = in->survey.spots[index];
    if (first != NDL_NONE && first != index)
        ndl_flag(in, "is at the same place as vertex %u", first);
}

// Those after the last that a linedef uses are a node builder's, if there are nodes.
static void unused_vertex(ndl_inspection *in, uint32_t index)
{
    if (in->survey.spots[index] == NDL_NONE && !in->is_damaged &&
        (index < in->map->line_vertex_count || in->lacks_nodes))
        ndl_flag(in, "is used by no linedef");
}

static void dangling_vertex(ndl_inspection *in, uint32_t index)
{
    for (uint32_t face = 2 * index; face < 2 * index + 2 && !in->is_damaged; face++)
        if (in->survey.next_faces[face] == (face ^ 1) && !in->map->lines[index].special)
            ndl_flag_on(in, ndl_on(NDL_OBJECT_VERTEX, ndl_face_start(in->map, face ^ 1)),
                        "ends linedef %u and joins no other", index);
}

const ndl_rule_row ndl_vertex_rules[] = {
    {RULE("overlapping-vertices", NOTE, ALL_TARGETS, "Two vertices are at one position.",
          "The game does not mind, but moving one of them opens a sector.", "Merge them."),
     EACH(VERTEX, overlapping_vertices)},
    {RULE("vertex-on-line", NOTE, ALL_TARGETS, "A linedef ends on another that it does not split.",
          "The other's sidedef is right for only part of its length.", "Split the linedef there.")},
    {RULE("unused-vertex", NOTE, ALL_TARGETS, "No linedef uses a vertex.", "Nothing happens.",
          "Delete it."),
     EACH(VERTEX, unused_vertex)},
    {RULE("dangling-vertex", NOTE, ALL_TARGETS, "A linedef with no special ends nowhere.",
          "Unless it is a fence or a sign, a sector may be open.", "Join it up, or delete it."),
     EACH(LINEDEF, dangling_vertex)},
    END_OF_RULES,
};
