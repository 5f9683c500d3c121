// Rules on the shape and sides of linedefs.
#include <math.h>

#include "check/inspection.h"

#define FAMILY "Linedefs"

enum { LONGEST_LINE = INT16_MAX, LONG_WALL = 2048 };

static bool has_side(const ndl_line *line, int side)
{
    return line->side[side] != NDL_NONE;
}

static bool shows(const ndl_inspection *in, uint32_t line)
{
    return ndl_is_in_sight(in, 2 * line) || ndl_is_in_sight(in, 2 * line + 1);
}

static void no_front_side(ndl_inspection *in, uint32_t index)
{
    const ndl_line *line = &in->map->lines[index];
    if (has_side(line, NDL_FRONT))
        return;
    if (has_side(line, NDL_BACK))
        ndl_flag(in, "has a back sidedef but none at its front");
    else
        ndl_flag_as(in, NDL_SEVERITY_WARNING, "has no sidedef");
}

static void two_sided_flag(ndl_inspection *in, uint32_t index)
{
    const ndl_line *line = &in->map->lines[index];
    if (line->flags & NDL_LINE_TWO_SIDED && has_side(line, NDL_FRONT) && !has_side(line, NDL_BACK))
        ndl_flag_as(in, shows(in, index) ? ndl_warning_if(!ndl_is_original(in)) : NDL_SEVERITY_NOTE,
                    "is flagged two-sided but has no back sidedef");
}

// With a middle texture on each side that shows, it is the old way to make a wall to walk through.
static void one_sided_flag(ndl_inspection *in, uint32_t index)
{
    const ndl_line *line = &in->map->lines[index];
    if (line->flags & NDL_LINE_TWO_SIDED || !has_side(line, NDL_FRONT) || !has_side(line, NDL_BACK))
        return;
    bool is_bare = false;
    for (uint32_t side = 0; side < 2; side++)
        is_bare |= in->map->sides[line->side[side]].middle[0] == '-' &&
                   ndl_is_in_sight(in, 2 * index + side);
    ndl_blame blame = ndl_caused_by(0, ndl_on(NDL_OBJECT_LINEDEF, index));
    ndl_flag_on(in, ndl_at_most(ndl_note_if(!is_bare || in->target == NDL_TARGET_UDMF), blame),
                "has two sidedefs but is not flagged two-sided");
}

static void unblocked_wall(ndl_inspection *in, uint32_t index)
{
    const ndl_line *line = &in->map->lines[index];
    if (has_side(line, NDL_FRONT) && !has_side(line, NDL_BACK) &&
        !(line->flags & NDL_LINE_BLOCKING))
        ndl_flag(in, "is one-sided but is not flagged as blocking");
}

static void zero_length(ndl_inspection *in, uint32_t index)
{
    const uint32_t *ends = in->map->lines[index].vertex;
    if (ends[0] == ends[1])
        ndl_flag(in, "starts and ends at vertex %u", ends[0]);
    else if (in->survey.spots[ends[0]] == in->survey.spots[ends[1]])
        ndl_flag(in, "has no length: vertices %u and %u are at one place", ends[0], ends[1]);
}

static void long_line(ndl_inspection *in, uint32_t index)
{
    double length = ndl_line_length(in->map, &in->map->lines[index]);
    if (length > LONGEST_LINE)
        ndl_flag_as(in, ndl_warning_if(in->target == NDL_TARGET_UDMF),
                    "is %.0f units long; the limit is %d", length, LONGEST_LINE);
}

// Along an axis, the angle is exact.
static void long_wall(ndl_inspection *in, uint32_t index)
{
    const ndl_line *line = &in->map->lines[index];
    ndl_box box = ndl_line_box(in->map, line);
    double length = ndl_line_length(in->map, line);
    if (length > LONG_WALL && length <= LONGEST_LINE && box.left != box.right &&
        box.bottom != box.top && ndl_is_exposed(in, 2 * index))
        ndl_flag(in, "is slanted and %.0f units long", length);
}

// ---- Pairs ----

// Such as a trigger drawn across a room.
static bool parts_nothing(const ndl_map *map, uint32_t line)
{
    return ndl_face_sector(map, 2 * line) == ndl_face_sector(map, 2 * line + 1);
}

// Bit 0 if the other's start lies within the line, and bit 1 if its end does.
static int ends_within(const ndl_map *map, const ndl_line *line, const ndl_line *other)
{
    ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
    int found = 0;
    for (int end = 0; end < 2; end++) {
        ndl_vertex p = map->vertices[other->vertex[end]];
        if (ndl_turn(a, b, p) == 0 && ndl_along(a, b, p) > 0 && ndl_along(b, a, p) > 0)
            found |= 1 << end;
    }
    return found;
}

// How many units of their length two linedefs have in common.
static double shared_length(const ndl_map *map, const ndl_line *line, const ndl_line *other)
{
    ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
    ndl_vertex c = map->vertices[other->vertex[0]], d = map->vertices[other->vertex[1]];
    if (ndl_turn(a, b, c) != 0 || ndl_turn(a, b, d) != 0)
        return 0;
    double start = ndl_along(a, b, c), end = ndl_along(a, b, d), whole = ndl_along(a, b, b);
    return fmax(0, fmin(whole, fmax(start, end)) - fmax(0, fmin(start, end))) / sqrt(whole);
}

static ndl_vertex crossing(const ndl_map *map, const ndl_line *line, const ndl_line *other)
{
    ndl_vertex a = map->vertices[line->vertex[0]], b = map->vertices[line->vertex[1]];
    ndl_vertex c = map->vertices[other->vertex[0]], d = map->vertices[other->vertex[1]];
    double part = ndl_turn(c, d, a) / (ndl_turn(c, d, a) - ndl_turn(c, d, b));
    return (ndl_vertex){(ndl_fixed)(a.x + part * ((double)b.x - a.x)),
                        (ndl_fixed)(a.y + part * ((double)b.y - a.y))};
}

static void flag_ends_on(ndl_inspection *in, uint32_t index, const ndl_line *other)
{
    int ends = ends_within(in->map, &in->map->lines[index], other);
    for (int end = 0; end < 2; end++)
        if (ends & 1 << end)
            ndl_flag_on(in,
                        ndl_under("vertex-on-line", ndl_on(NDL_OBJECT_VERTEX, other->vertex[end])),
                        "lies on linedef %u without splitting it", index);
}

static void compare_lines(ndl_inspection *in, uint32_t index, uint32_t earlier)
{
    const ndl_map *map = in->map;
    const ndl_line *line = &map->lines[index], *other = &map->lines[earlier];
    bool crosses = ndl_lines_cross(map, line, other);
    double shared = crosses ? 0 : shared_length(map, line, other);
    if (!crosses && shared == 0) {
        flag_ends_on(in, index, other);
        flag_ends_on(in, earlier, line);
        return;
    }
    for (uint32_t side = 0; side < 2; side++) {
        in->tangled_areas[in->survey.face_areas[2 * index + side]] = true;
        in->tangled_areas[in->survey.face_areas[2 * earlier + side]] = true;
    }
    ndl_blame blame =
        ndl_caused_by(ndl_face_sector(map, 2 * index), ndl_on(NDL_OBJECT_LINEDEF, index));
    blame.most = ndl_note_if(parts_nothing(map, index) || parts_nothing(map, earlier) ||
                             !(shows(in, index) || shows(in, earlier)));
    if (crosses)
        ndl_flag_on(in, ndl_under("crossing-lines", ndl_placed(crossing(map, line, other), blame)),
                    "crosses linedef %u", earlier);
    else
        ndl_flag_on(in, blame, "lies on linedef %u for %.0f units", earlier, shared);
}

static void compare_all_lines(ndl_inspection *in)
{
    enum { LEAST_PAIRS = 1000000, PAIRS_PER_LINE = 200 };
    const ndl_map *map = in->map;
    int64_t pairs_left = LEAST_PAIRS + (int64_t)map->line_count * PAIRS_PER_LINE;
    for (uint32_t i = 0; i < map->line_count; i++) {
        if (in->survey.face_areas[2 * i] == NDL_NONE)
            continue;
        ndl_box_search search =
            ndl_search_boxes(&in->survey.lines, ndl_line_box(map, &map->lines[i]));
        for (uint32_t other; (other = ndl_next_box(&search)) != NDL_NONE; pairs_left--)
            if (other < i && in->survey.face_areas[2 * other] != NDL_NONE)
                compare_lines(in, i, other);
        if (pairs_left < 0) {
            ndl_skip(in, "Linedefs after %u were not tested for crossing: too many lie together.",
                     i);
            return;
        }
    }
}

// ---- Sidedefs ----

static void unused_sidedef(ndl_inspection *in, uint32_t index)
{
    if (in->side_lines[index] == NDL_NONE && !in->is_damaged)
        ndl_flag(in, "is used by no linedef");
}

// Packing tools share sidedefs on purpose, so only those that change in play are named.
static void shared_sidedef(ndl_inspection *in)
{
    const ndl_map *map = in->map;
    uint8_t *users = NDL_NEW(&in->scratch, uint8_t, map->side_count);
    uint32_t shared = 0;
    for (uint32_t face = 0; users && face < 2 * map->line_count; face++) {
        uint32_t side = map->lines[face / 2].side[face % 2];
        if (side != NDL_NONE && users[side] < 2)
            shared += ++users[side] == 2;
    }
    if (shared)
        ndl_flag(in, "%u sidedef%s used more than once", shared, shared == 1 ? " is" : "s are");
    for (uint32_t i = 0; shared && in->target != NDL_TARGET_UDMF && i < map->line_count; i++) {
        uint32_t side = map->lines[i].side[NDL_FRONT];
        if (in->lines[i].role == NDL_ROLE_SCROLL && side != NDL_NONE && users[side] > 1)
            ndl_flag_on(in, ndl_on(NDL_OBJECT_LINEDEF, i),
                        "scrolls sidedef %u, which other linedefs use too", side);
    }
}

static void same_texture_both_sides(ndl_inspection *in, uint32_t index)
{
    const ndl_line *line = &in->map->lines[index];
    if (!has_side(line, NDL_FRONT) || !has_side(line, NDL_BACK))
        return;
    const char *texture = in->map->sides[line->side[NDL_FRONT]].middle;
    if (texture[0] && texture[0] != '-' &&
        !strcmp(texture, in->map->sides[line->side[NDL_BACK]].middle))
        ndl_flag(in, "has the middle texture %s on both sides", texture);
}

#define BAD_READ "The game reads outside its tables, and usually crashes."

const ndl_rule_row ndl_line_rules[] = {
    {RULE("bad-vertex", ERROR, ALL_TARGETS, "A linedef names a vertex that does not exist.",
          BAD_READ, "Delete the linedef and draw it again.")},
    {RULE("bad-sidedef", ERROR, ALL_TARGETS, "A linedef names a sidedef that does not exist.",
          BAD_READ, "Give it a new sidedef.")},
    {RULE("bad-sector", ERROR, ALL_TARGETS, "A sidedef in use names a sector that does not exist.",
          BAD_READ, "Set its sector.")},
    {RULE("no-front-side", ERROR, ALL_TARGETS, "A linedef has no front sidedef.",
          "Many ports crash or refuse the map; the original does once it is touched.",
          "Flip the linedef, give it a sidedef, or delete it."),
     EACH(LINEDEF, no_front_side)},
    {RULE("two-sided-flag", ERROR, ALL_TARGETS, "A linedef is flagged two-sided but has no back.",
          "The original takes the sector behind it from stray memory.",
          "Add a back sidedef, or clear the flag."),
     EACH(LINEDEF, two_sided_flag)},
    {RULE("one-sided-flag", WARNING, ALL_TARGETS, "A linedef has two sides but lacks the flag.",
          "It is drawn as a solid wall, or as a hall of mirrors, and stops shots and sight.",
          "Set the two-sided flag."),
     EACH(LINEDEF, one_sided_flag)},
    {RULE("unblocked-wall", NOTE, ALL_TARGETS, "A one-sided linedef lacks the blocking flag.",
          "It blocks all the same.", "Set the flag."),
     EACH(LINEDEF, unblocked_wall)},
    {RULE("zero-length", WARNING, ALL_TARGETS, "A linedef has no length.",
          "It can snag a player, and crashes some ports and node builders.", "Delete it."),
     EACH(LINEDEF, zero_length)},
    {RULE("long-line", ERROR, ALL_TARGETS, "A linedef is longer than 32,767 units.",
          "Its length wraps round, so drawing and collision go wrong.", "Split it."),
     EACH(LINEDEF, long_line)},
    {RULE("long-wall", NOTE, ORIGINALS, "A slanted linedef is longer than 2,048 units.",
          "Rounding makes the wall shift as a player moves along it.", "Split it."),
     EACH(LINEDEF, long_wall)},
    {RULE("overlapping-lines", WARNING, ALL_TARGETS, "Two linedefs lie on top of each other.",
          "A node builder has to guess the sector, which can leave an invisible wall.",
          "Merge them into one."),
     ONCE(compare_all_lines)},
    {RULE("crossing-lines", WARNING, ALL_TARGETS, "Two linedefs cross with no vertex there.",
          "Floors leak into each other, and walls show in the wrong order.",
          "Split both where they cross, and set the sectors again.")},
    {RULE("unused-sidedef", NOTE, ALL_TARGETS, "No linedef uses a sidedef.",
          "It takes up one of the numbers, and its textures must still exist.", "Delete it."),
     EACH(SIDEDEF, unused_sidedef)},
    {RULE("shared-sidedef", NOTE, ALL_TARGETS, "Several linedefs use one sidedef.",
          "A switch, a scroller or an edit changes them all.", "Unpack the sidedefs."),
     ONCE(shared_sidedef)},
    {RULE("same-texture-both-sides", NOTE, ALL_TARGETS,
          "A linedef has the same middle texture on both sides.",
          "That is right for a grating, but may be left from a wall that was opened.",
          "If the way should be clear, remove both."),
     EACH(LINEDEF, same_texture_both_sides)},
    END_OF_RULES,
};
