// Rules on the fixed tables that the original games use for specials, moves and shots.
#include "check/inspection.h"

#define FAMILY "Limits in play"

enum { MOST_STRIFE_SCROLLERS = 96, LOWEST_FLOOR_FOUND = -500, MOST_QUEUED_STEPS = 31 };

static void scroller_limit(ndl_inspection *in)
{
    uint32_t most =
        in->target == NDL_TARGET_STRIFE ? MOST_STRIFE_SCROLLERS : ndl_original_tables()->scrollers;
    uint32_t count = 0, excess = NDL_NONE;
    for (uint32_t i = 0; i < in->map->line_count; i++)
        if (in->lines[i].role == NDL_ROLE_SCROLL && count++ == most)
            excess = i;
    if (excess != NDL_NONE)
        ndl_flag_on(in, ndl_on(NDL_OBJECT_LINEDEF, excess), "is scroller %u of %u; the limit is %u",
                    most + 1, count, most);
}

// Once for each tag, and once for all those that never stop.
static void check_movers(ndl_inspection *in, ndl_role role, ndl_use perpetual, uint32_t most,
                         const char *what)
{
    bool *told = NDL_NEW(&in->scratch, bool, in->map->sector_count), any = false;
    for (uint32_t i = 0; told && i < in->map->line_count; i++) {
        const ndl_line_meaning *line = &in->lines[i];
        if (line->role != role || !line->tag || !ndl_acts_by_tag(line) || !in->reach->lines[i])
            continue;
        ndl_keyed_run tagged = ndl_tagged(in, line->tag);
        if (tagged.count <= most || told[tagged.at->index])
            continue;
        told[tagged.at->index] = any = true;
        ndl_blame blame = ndl_at_most(ndl_grade_by_reach(in, NDL_OBJECT_LINEDEF, i),
                                      ndl_on(NDL_OBJECT_LINEDEF, i));
        ndl_flag_on(in, blame, "starts %u %s with tag %d; the limit is %u", tagged.count, what,
                    line->tag, most);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < in->map->sector_count && !any; i++) {
        uint32_t line = in->uses[i].lines[perpetual];
        count += line != NDL_NONE && in->reach->lines[line];
    }
    if (count > most)
        ndl_flag_as(in, NDL_SEVERITY_WARNING, "%u %s can be left running at once; the limit is %u",
                    count, what, most);
}

static void lift_limit(ndl_inspection *in)
{
    check_movers(in, NDL_ROLE_LIFT, NDL_USE_PERPETUAL_LIFT, ndl_original_tables()->lifts, "lifts");
}

static void ceiling_limit(ndl_inspection *in)
{
    check_movers(in, NDL_ROLE_CEILING, NDL_USE_CRUSHER, ndl_original_tables()->ceilings,
                 "ceilings");
}

// Counts the linedefs in a box that `counts` accepts, and marks them.
static uint32_t count_in_box(const ndl_inspection *in, ndl_box box,
                             bool (*counts)(const ndl_inspection *, uint32_t), bool *marks)
{
    enum { MOST_LOOKED_AT = 1000 };
    ndl_box_search search = ndl_search_boxes(&in->survey.lines, box);
    uint32_t count = 0, line;
    for (int seen = 0; seen < MOST_LOOKED_AT && (line = ndl_next_box(&search)) != NDL_NONE;
         seen++) {
        if (!counts(in, line) || !ndl_line_cuts_box(in->map, &in->map->lines[line], box))
            continue;
        count++;
        if (marks)
            marks[line] = true;
    }
    return count;
}

// Reports each cluster of over `most` such linedefs within `radius` of the start of one.
static void flag_clusters(ndl_inspection *in, bool (*counts)(const ndl_inspection *, uint32_t),
                          int32_t radius, uint32_t most, const char *what)
{
    bool *told = NDL_NEW(&in->scratch, bool, in->map->line_count);
    for (uint32_t i = 0; told && i < in->map->line_count; i++) {
        if (told[i] || !counts(in, i))
            continue;
        ndl_vertex at = in->map->vertices[in->map->lines[i].vertex[0]];
        ndl_box box = ndl_box_widened(ndl_box_at(at.x, at.y), radius);
        if (count_in_box(in, box, counts, NULL) > most)
            ndl_flag_on(in, ndl_placed(at, ndl_on(NDL_OBJECT_LINEDEF, i)),
                        "is one of %u %s at once; the limit is %u",
                        count_in_box(in, box, counts, told), what, most);
    }
}

static bool is_crossable_special(const ndl_inspection *in, uint32_t index)
{
    const ndl_line *line = &in->map->lines[index];
    uint32_t front = ndl_face_sector(in->map, 2 * index),
             back = ndl_face_sector(in->map, 2 * index + 1);
    return line->special && !(line->flags & NDL_LINE_BLOCKING) && front != NDL_NONE &&
           back != NDL_NONE &&
           (in->reach->sectors[front].reached || in->reach->sectors[back].reached);
}

static void spechit_limit(ndl_inspection *in)
{
    flag_clusters(in, is_crossable_special, ndl_player_size_of(in->target).radius,
                  ndl_original_tables()->spechits, "special linedefs that a player can touch");
}

// A player can use only one switch a press, but a shot sets off every one that it passes.
static bool is_shot_button(const ndl_inspection *in, uint32_t index)
{
    uint32_t front = in->map->lines[index].side[NDL_FRONT];
    if (in->lines[index].trigger != NDL_TRIGGER_GUN || !in->lines[index].repeats ||
        !in->reach->lines[index] || front == NDL_NONE)
        return false;
    const ndl_side *side = &in->map->sides[front];
    return !strncmp(side->upper, "SW", 2) || !strncmp(side->middle, "SW", 2) ||
           !strncmp(side->lower, "SW", 2);
}

static void button_limit(ndl_inspection *in)
{
    enum { SPREAD = 128 };
    flag_clusters(in, is_shot_button, SPREAD, ndl_original_tables()->buttons,
                  "switches that a shotgun can press");
}

enum { BEARINGS = 256, BEARING_SHIFT = 24, SHOT_RANGE = 2048 };

// The most linedefs that a shot from here crosses. It goes on gathering them through walls.
static uint32_t most_crossed(const ndl_inspection *in, ndl_vertex from, uint32_t *bearing)
{
    const ndl_map *map = in->map;
    int32_t changes[2 * BEARINGS + 1] = {0}; // Two turns, so that no run wraps round.
    ndl_box_search search = ndl_search_boxes(
        &in->survey.lines, ndl_box_widened(ndl_box_at(from.x, from.y), SHOT_RANGE));
    for (uint32_t line; (line = ndl_next_box(&search)) != NDL_NONE;) {
        ndl_angle ends[2];
        bool in_range = true;
        for (int end = 0; end < 2; end++) {
            ndl_vertex v = map->vertices[map->lines[line].vertex[end]];
            in_range &= ndl_along(from, v, v) < SHOT_RANGE * SHOT_RANGE;
            ends[end] = in_range ? ndl_direction(ndl_sub(v.x, from.x), ndl_sub(v.y, from.y)) : 0;
        }
        if (!in_range)
            continue;
        bool is_reversed = ends[1] - ends[0] > NDL_ANGLE_180;
        uint64_t start = ends[is_reversed], span = ends[!is_reversed] - ends[is_reversed];
        changes[(start >> BEARING_SHIFT) + 1]++;
        changes[((start + span) >> BEARING_SHIFT) + 1]--;
    }
    for (uint32_t i = 1; i < 2 * BEARINGS; i++)
        changes[i] += changes[i - 1];
    int32_t most = 0;
    for (uint32_t i = 0; i < BEARINGS; i++) {
        *bearing = changes[i] + changes[i + BEARINGS] > most ? i : *bearing;
        most = NDL_MAX(most, changes[i] + changes[i + BEARINGS]);
    }
    return (uint32_t)most;
}

// A sample: shots from a few of the things that a player can get to.
static void intercept_limit(ndl_inspection *in)
{
    enum { SAMPLES = 8 };
    const ndl_map *map = in->map;
    for (uint32_t i = 0; i < map->thing_count; i++) {
        if (!in->reach->things[i])
            continue;
        uint32_t bearing = 0;
        uint32_t count =
            most_crossed(in, (ndl_vertex){map->things[i].x, map->things[i].y}, &bearing);
        if (count > ndl_original_tables()->intercepts) {
            ndl_flag_on(in, ndl_on(NDL_OBJECT_THING, i),
                        "stands where a shot at %u degrees crosses %u linedefs; the limit is %u",
                        bearing * 360 / BEARINGS, count, ndl_original_tables()->intercepts);
            return;
        }
        i += map->thing_count / SAMPLES;
    }
}

// What the original makes of the search for the next higher floor.
typedef struct floor_search {
    uint32_t count; // Of the heights that it lists.
    ndl_fixed found, right;
} floor_search;

// The 22nd entry of its list of 20 overwrites the height that floors are compared with, so
// from there on only still higher floors are listed. Vanilla: P_FindNextHighestFloor
static floor_search search_floors(const ndl_inspection *in, uint32_t sector)
{
    const ndl_groups *faces = &in->survey.sector_faces;
    ndl_fixed own = in->map->sectors[sector].floor, above = own;
    floor_search s = {.found = INT32_MAX, .right = INT32_MAX};
    for (uint32_t i = faces->starts[sector]; i < faces->starts[sector + 1]; i++) {
        uint32_t other = ndl_face_neighbour(in->map, faces->items[i]);
        ndl_fixed floor = other == NDL_NONE ? own : in->map->sectors[other].floor;
        s.right = floor > own ? NDL_MIN(s.right, floor) : s.right;
        if (floor <= above)
            continue;
        s.found = NDL_MIN(s.found, floor);
        above = ++s.count == ndl_original_tables()->neighbours + 2 ? floor : above;
    }
    return s;
}

static void adjoining_limit(ndl_inspection *in, uint32_t index)
{
    uint32_t line = in->uses[index].lines[NDL_USE_NEXT_FLOOR];
    floor_search s = line == NDL_NONE ? (floor_search){0} : search_floors(in, index);
    if (s.count <= ndl_original_tables()->neighbours)
        return;
    bool is_fatal = s.count > ndl_original_tables()->neighbours + 2, is_met = false;
    ndl_keyed_run lines =
        ndl_keyed_find(in->survey.line_tags, ndl_tag_key(in->map->sectors[index].tag));
    for (uint32_t i = 0; i < lines.count; i++)
        is_met |= in->reach->lines[lines.at[i].index];
    const ndl_profile *profile = ndl_profile_of_dialect(in->dialect);
    if (profile && profile->quirks->unknown_overruns) {
        ndl_flag_as(
            in, is_met ? NDL_SEVERITY_WARNING : NDL_SEVERITY_NOTE,
            "is raised to the next floor by linedef %u, and has over %u linedefs with a higher "
            "floor behind them: ports allow that, but the DOS game overwrites memory",
            line, ndl_original_tables()->neighbours);
        return;
    }
    ndl_flag_as(in,
                !is_met || !(is_fatal || s.found != s.right) ? NDL_SEVERITY_NOTE
                                                             : ndl_warning_if(!is_fatal),
                "is raised to the next floor by linedef %u, and has over %u linedefs with a higher "
                "floor behind them: %s",
                line, ndl_original_tables()->neighbours,
                is_fatal             ? "the game stops"
                : s.found != s.right ? "it goes too high"
                                     : "in this order they do no harm");
}

static int32_t highest_floor_around(const ndl_inspection *in, uint32_t sector)
{
    const ndl_groups *faces = &in->survey.sector_faces;
    int32_t highest = INT32_MIN;
    for (uint32_t i = faces->starts[sector]; i < faces->starts[sector + 1]; i++) {
        uint32_t other = ndl_face_neighbour(in->map, faces->items[i]);
        if (other != NDL_NONE)
            highest = NDL_MAX(highest, ndl_to_units(in->map->sectors[other].floor));
    }
    return highest;
}

static void deep_floor(ndl_inspection *in, uint32_t index)
{
    uint32_t line = in->uses[index].lines[NDL_USE_HIGHEST_FLOOR];
    int32_t highest = line == NDL_NONE ? 0 : highest_floor_around(in, index);
    if (highest < LOWEST_FLOOR_FOUND && highest != INT32_MIN)
        ndl_flag(in, "is sent by linedef %u to the highest floor around, at %d, but stops at %d",
                 line, highest, LOWEST_FLOOR_FOUND);
}

// Hexen's steps alternate between two sector specials, and are built breadth first. Returns the
// most that wait at once. `queue` and `queued` have room for every sector.
static uint32_t longest_stair_queue(const ndl_inspection *in, ndl_keyed_run tagged, uint32_t *queue,
                                    bool *queued)
{
    enum { FIRST_STEP = 26, SECOND_STEP = 27 };
    const ndl_map *map = in->map;
    const ndl_groups *faces = &in->survey.sector_faces;
    uint32_t count = 0, most = 0;
    for (uint32_t i = 0; i < tagged.count && !queued[tagged.at[i].index]; i++)
        queued[queue[count++] = tagged.at[i].index] = true;
    for (uint32_t next = 0, first_steps = count; next < count; next++) {
        const ndl_sector *step = &map->sectors[queue[next]];
        int32_t wanted =
            next >= first_steps && step->special == FIRST_STEP ? SECOND_STEP : FIRST_STEP;
        most = NDL_MAX(most, count - next);
        for (uint32_t i = faces->starts[queue[next]]; i < faces->starts[queue[next] + 1]; i++) {
            uint32_t other = ndl_face_neighbour(map, faces->items[i]);
            if (other != NDL_NONE && !queued[other] && map->sectors[other].special == wanted &&
                !strcmp(map->sectors[other].floor_flat, step->floor_flat))
                queued[queue[count++] = other] = true;
        }
    }
    return most;
}

static void stair_limit(ndl_inspection *in)
{
    uint32_t *queue = NDL_NEW(&in->scratch, uint32_t, in->map->sector_count);
    bool *queued = NDL_NEW(&in->scratch, bool, in->map->sector_count);
    for (uint32_t i = 0; queue && queued && i < in->map->line_count; i++) {
        if (in->lines[i].role != NDL_ROLE_STAIRS || !in->lines[i].tag)
            continue;
        uint32_t most = longest_stair_queue(in, ndl_tagged(in, in->lines[i].tag), queue, queued);
        if (most > MOST_QUEUED_STEPS)
            ndl_flag_on(in, ndl_on(NDL_OBJECT_LINEDEF, i),
                        "builds stairs with %u steps waiting at once; the limit is %d", most,
                        MOST_QUEUED_STEPS);
    }
}

const ndl_rule_row ndl_play_limit_rules[] = {
    {RULE("scroller-limit", ERROR, ORIGINALS, "Over 64 linedefs scroll, or 96 in Strife.",
          "The game stops, or overwrites memory, as it loads the map.",
          "Merge or still some of them."),
     ONCE(scroller_limit), BY_EXAMPLE},
    {RULE("lift-limit", ERROR, ORIGINALS, "Over 30 lifts move at once.",
          "The game stops with \"no more plats\".",
          "Join sectors, or use floor specials, which have no limit."),
     ONCE(lift_limit), BY_EXAMPLE},
    {RULE("ceiling-limit", WARNING, ORIGINALS, "Over 30 ceilings move at once.",
          "The extra ones can never be stopped or moved again.",
          "Join sectors, or use door specials, which have no limit."),
     ONCE(ceiling_limit), BY_EXAMPLE},
    {RULE("button-limit", WARNING, ORIGINALS, "Over 16 repeatable gun switches lie close together.",
          "If all are pressed within a second, the game stops with \"no button slots left\".",
          "Merge them, or use other textures."),
     ONCE(button_limit)},
    {RULE("spechit-limit", NOTE, ORIGINALS, "A player can touch over 8 special linedefs at once.",
          "Memory is overwritten, so demos may go out of step.", "Spread them out, or use fewer."),
     ONCE(spechit_limit)},
    {RULE("intercept-limit", NOTE, ORIGINALS & ~FOR(STRIFE), "A shot can cross over 128 linedefs.",
          "Memory is overwritten; past 147, everything may walk through walls.",
          "Use fewer linedefs in a row, even behind walls."),
     ONCE(intercept_limit)},
    {RULE("adjoining-limit", ERROR, ORIGINALS,
          "A floor that rises to the next has over 20 linedefs with higher floors behind them.",
          "It may miss a floor after the 22nd; if one is higher than that, the game stops.",
          "Give the sector fewer sides, or use another special."),
     EACH(SECTOR, adjoining_limit)},
    {RULE("deep-floor", WARNING, ORIGINALS | FOR(LIMIT_REMOVING),
          "A floor is sent to the highest around, and that is below -500.",
          "It goes to -500 instead.", "Raise that part of the map, or use another special."),
     EACH(SECTOR, deep_floor)},
    {RULE("stair-limit", ERROR, FOR(HEXEN), "A staircase branches into over 31 steps at once.",
          "The game stops when it is built.", "Build it in parts."),
     ONCE(stair_limit)},
    END_OF_RULES,
};
