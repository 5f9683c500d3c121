// Rules on polyobjects. A polyobject's things hold its number as their angle.
#include "check/inspection.h"

#define FAMILY "Polyobjects"

enum { START_LINE = 1, EXPLICIT_LINE = 5, MOST_EXPLICIT_LINES = 64 };

// Each keyed by the polyobject's number.
typedef struct parts {
    ndl_keyed_run anchors, spots, starts, explicit_lines;
} parts;

static ndl_keyed_run find_things(ndl_inspection *in, ndl_thing_role role)
{
    ndl_keyed *found = NDL_NEW(&in->scratch, ndl_keyed, in->map->thing_count);
    uint32_t count = 0;
    for (uint32_t i = 0; found && i < in->map->thing_count; i++)
        if (in->things[i].role == role)
            found[count++] = (ndl_keyed){ndl_tag_key(in->map->things[i].angle), i};
    ndl_sort_keyed(found, count);
    return (ndl_keyed_run){found, count};
}

static ndl_keyed_run find_lines(ndl_inspection *in, int32_t special)
{
    ndl_keyed *found = NDL_NEW(&in->scratch, ndl_keyed, in->map->line_count);
    uint32_t count = 0;
    for (uint32_t i = 0; found && i < in->map->line_count; i++)
        if (in->map->lines[i].special == special)
            found[count++] = (ndl_keyed){ndl_tag_key(in->map->lines[i].args[0]), i};
    ndl_sort_keyed(found, count);
    return (ndl_keyed_run){found, count};
}

static ndl_blame blame(const ndl_inspection *in, const char *rule, ndl_object_kind kind,
                       uint32_t index)
{
    return ndl_under(rule, ndl_at_most(ndl_warning_if(!ndl_is_original(in)), ndl_on(kind, index)));
}

static void flag_repeats(ndl_inspection *in, ndl_keyed_run run, ndl_object_kind kind,
                         const char *what)
{
    for (uint32_t i = 1; i < run.count; i++)
        if (run.at[i].key == run.at[i - 1].key)
            ndl_flag_on(in, blame(in, "polyobject-duplicate", kind, run.at[i].index),
                        "is a second %s for polyobject %d, after %s %u", what,
                        (int32_t)run.at[i].key, ndl_object_kind_name(kind), run.at[i - 1].index);
}

// The game goes from each linedef to one that starts where it ends. `traced` is by linedef.
static bool is_closed(const ndl_inspection *in, uint32_t first, bool *traced)
{
    uint32_t face = 2 * first;
    do {
        traced[face / 2] = true;
        face = in->survey.next_faces[face];
    } while (face != NDL_NONE && face % 2 == NDL_FRONT && !traced[face / 2]);
    return face != NDL_NONE && face % 2 == NDL_FRONT;
}

// That of a point of the polyobject, once it has been moved from its anchor to its spot.
static uint32_t subsector_of(const ndl_inspection *in, const ndl_thing *anchor,
                             const ndl_thing *spot, ndl_vertex corner)
{
    ndl_fixed dx = ndl_sub(corner.x, anchor->x), dy = ndl_sub(corner.y, anchor->y);
    return ndl_tree_locate(in->tree, ndl_add(spot->x, dx), ndl_add(spot->y, dy));
}

// The game files a polyobject under the subsector at its middle.
static uint32_t home_of(const ndl_inspection *in, const parts *p, ndl_keyed spot)
{
    ndl_keyed_run anchor = ndl_keyed_find(p->anchors, spot.key),
                  start = ndl_keyed_find(p->starts, spot.key);
    ndl_keyed_run lines = ndl_keyed_find(p->explicit_lines, spot.key);
    if (!in->tree || !anchor.count || !(start.count || lines.count))
        return NDL_NONE;
    enum { MOST_CORNERS = 1024 };
    int64_t x = 0, y = 0, count = 0;
    uint32_t first = 2 * (start.count ? start : lines).at->index, face = first;
    do {
        ndl_vertex corner = in->map->vertices[ndl_face_start(in->map, face)];
        x += corner.x;
        y += corner.y;
        count++;
        face = start.count           ? in->survey.next_faces[face]
               : count < lines.count ? 2 * lines.at[count].index
                                     : first;
    } while (face != first && face != NDL_NONE && count < MOST_CORNERS);
    return subsector_of(in, &in->map->things[anchor.at->index], &in->map->things[spot.index],
                        (ndl_vertex){(ndl_fixed)(x / count), (ndl_fixed)(y / count)});
}

static void check_spots(ndl_inspection *in, const parts *p)
{
    ndl_keyed *homes = NDL_NEW(&in->scratch, ndl_keyed, p->spots.count);
    uint32_t count = 0;
    for (uint32_t i = 0; homes && i < p->spots.count; i++) {
        ndl_keyed spot = p->spots.at[i];
        bool has_lines = ndl_keyed_find(p->starts, spot.key).count ||
                         ndl_keyed_find(p->explicit_lines, spot.key).count;
        if (!has_lines || !ndl_keyed_find(p->anchors, spot.key).count)
            ndl_flag_on(in, blame(in, "polyobject-incomplete", NDL_OBJECT_THING, spot.index),
                        "is the start spot of polyobject %d, which has no %s", (int32_t)spot.key,
                        has_lines ? "anchor" : "linedefs");
        else if (!i || spot.key != p->spots.at[i - 1].key)
            homes[count++] = (ndl_keyed){home_of(in, p, spot), spot.index};
    }
    ndl_sort_keyed(homes, count);
    for (uint32_t i = 1; i < count; i++)
        if (homes[i].key == homes[i - 1].key && homes[i].key != NDL_NONE)
            ndl_flag_on(in, blame(in, "polyobject-crowded", NDL_OBJECT_THING, homes[i].index),
                        "puts a polyobject in the same subsector as thing %u does",
                        homes[i - 1].index);
    for (uint32_t i = 0; i < p->anchors.count; i++)
        if (!ndl_keyed_find(p->spots, p->anchors.at[i].key).count)
            ndl_flag_on(
                in, blame(in, "polyobject-incomplete", NDL_OBJECT_THING, p->anchors.at[i].index),
                "is the anchor of polyobject %d, which has no start spot",
                (int32_t)p->anchors.at[i].key);
}

static void check_line(ndl_inspection *in, const parts *p, uint32_t index, bool *traced)
{
    const ndl_line *line = &in->map->lines[index];
    bool is_outline = line->special == START_LINE || line->special == EXPLICIT_LINE;
    if (!is_outline && in->lines[index].role != NDL_ROLE_POLYOBJECT)
        return;
    int32_t number = line->args[0],
            mirror = is_outline ? line->args[line->special == START_LINE ? 1 : 2] : 0;
    ndl_blame unknown = blame(in, "unknown-polyobject", NDL_OBJECT_LINEDEF, index);
    if (!ndl_keyed_find(p->spots, ndl_tag_key(number)).count) {
        ndl_flag_on(in, is_outline ? ndl_at_most(NDL_SEVERITY_WARNING, unknown) : unknown,
                    "%s polyobject %d, which has no start spot", is_outline ? "outlines" : "moves",
                    number);
        return;
    }
    if (mirror && (mirror == number || !ndl_keyed_find(p->spots, ndl_tag_key(mirror)).count))
        ndl_flag_on(in, ndl_at_most(NDL_SEVERITY_WARNING, unknown),
                    "names polyobject %d as the mirror of %d, but that %s", mirror, number,
                    mirror == number ? "is itself" : "has no start spot");
    if (line->special == START_LINE && !is_closed(in, index, traced))
        ndl_flag_on(in, blame(in, "polyobject-unclosed", NDL_OBJECT_LINEDEF, index),
                    "starts polyobject %d, whose linedefs do not lead back to it", number);
    ndl_keyed_run own = ndl_keyed_find(p->explicit_lines, ndl_tag_key(number));
    if (own.count > MOST_EXPLICIT_LINES && own.at[MOST_EXPLICIT_LINES].index == index)
        ndl_flag_on(in, blame(in, "polyobject-limit", NDL_OBJECT_LINEDEF, index),
                    "is one of %u explicit lines of polyobject %d; the limit is %d", own.count,
                    number, MOST_EXPLICIT_LINES);
}

static void check_polyobjects(ndl_inspection *in)
{
    if (!ndl_dialect_has_args(in->dialect) || in->is_damaged)
        return;
    parts p = {find_things(in, NDL_IS_ANCHOR), find_things(in, NDL_IS_POLYOBJECT_SPOT),
               find_lines(in, START_LINE), find_lines(in, EXPLICIT_LINE)};
    bool *traced = NDL_NEW(&in->scratch, bool, in->map->line_count);
    // ZDoom playing Hexen has Hexen's numbers for these things, which in Doom are monsters.
    bool may_be_hexen = in->dialect == NDL_DIALECT_ZDOOM && !p.spots.count && !p.anchors.count;
    for (uint32_t i = 0; may_be_hexen && i < in->map->thing_count; i++)
        if (ndl_thing_meaning_of(NDL_DIALECT_HEXEN, NULL, in->map->things[i].type).role ==
            NDL_IS_ANCHOR)
            return;
    if (in->scratch.failed)
        return;
    flag_repeats(in, p.anchors, NDL_OBJECT_THING, "anchor");
    flag_repeats(in, p.spots, NDL_OBJECT_THING, "start spot");
    flag_repeats(in, p.starts, NDL_OBJECT_LINEDEF, "start line");
    check_spots(in, &p);
    for (uint32_t i = 0; i < in->map->line_count; i++)
        check_line(in, &p, i, traced);
}

#define WITH_POLYOBJECTS (FOR(HEXEN) | FOR(UDMF))
#define STOPS "Hexen stops as it loads the map."

const ndl_rule_row ndl_polyobject_rules[] = {
    {RULE("polyobject-incomplete", ERROR, WITH_POLYOBJECTS,
          "A polyobject lacks its anchor, its start spot or its linedefs.", STOPS,
          "Add the missing part. Both things take the polyobject's number as their angle."),
     ONCE(check_polyobjects)},
    {RULE("polyobject-duplicate", ERROR, WITH_POLYOBJECTS,
          "Two anchors, start spots or start lines have one number.",
          "Hexen stops, or puts the polyobject in the wrong place.", "Renumber one.")},
    {RULE("polyobject-unclosed", ERROR, WITH_POLYOBJECTS, "A polyobject's linedefs form no loop.",
          STOPS, "Make each linedef start where the one before it ends.")},
    {RULE("unknown-polyobject", ERROR, WITH_POLYOBJECTS,
          "A special, outline or mirror names a polyobject that does not exist.",
          "Hexen stops when it is to be moved.", "Correct the number, or add the start spot.")},
    {RULE("polyobject-limit", ERROR, FOR(HEXEN), "A polyobject has over 64 explicit lines.", STOPS,
          "Use a start line instead.")},
    {RULE("polyobject-crowded", ERROR, FOR(HEXEN), "Two polyobjects start in one subsector.", STOPS,
          "Put a sector boundary between them.")},
    END_OF_RULES,
};
