// Rules on things: their types, and whether they have room.
#include "check/inspection.h"
#include "wad/directory.h"

#define FAMILY "Things"

enum {
    EDITOR_CAMERA = 32000,
    SHORTEST_STEP = 8,     // Of a monster whose speed is not known.
    PLAYER_STEP = 4,       // A deeper overlap holds a player fast.
    MOST_NEIGHBOURS = 200, // In a heap of things, or of linedefs, the rest are not looked at.
    BLOCKMAP_RADIUS = 32,
};

static bool is_start(const ndl_thing_meaning *thing)
{
    return thing->role == NDL_IS_PLAYER_START || thing->role == NDL_IS_DEATHMATCH_START;
}

// The skills on which it is in some kind of game.
static uint32_t skills_of(const ndl_inspection *in, uint32_t index)
{
    enum { NO_GAME = NDL_SPAWN_NOT_SINGLE | NDL_SPAWN_NOT_COOP | NDL_SPAWN_NOT_DEATHMATCH };
    uint32_t flags = in->map->things[index].flags;
    if (is_start(&in->things[index]))
        return NDL_ANY_SKILL;
    bool has_modes = in->dialect != NDL_DIALECT_DOOM && in->dialect != NDL_DIALECT_HERETIC &&
                     in->dialect != NDL_DIALECT_STRIFE;
    return has_modes && (flags & NO_GAME) == NO_GAME ? 0 : flags & NDL_ANY_SKILL;
}

static bool has_table(const ndl_inspection *in)
{
    return in->target != NDL_TARGET_UDMF && in->dialect != NDL_DIALECT_STRIFE &&
           in->dialect != NDL_DIALECT_ZDOOM;
}

static bool knows_things(const ndl_inspection *in)
{
    return has_table(in) && !in->setting->changes_things;
}

static void unknown_things(ndl_inspection *in)
{
    if (!has_table(in))
        ndl_skip(in, "Unknown %s were not looked for, because this target has no table of them.",
                 in->target == NDL_TARGET_UDMF ? "things and specials" : "things");
    else if (in->setting->changes_things)
        ndl_skip(in, "Things' types and sizes were not checked, because %s changes them.",
                 in->setting->changes_things);
    ndl_keyed *unknown = NDL_NEW(&in->scratch, ndl_keyed, in->map->thing_count);
    uint32_t count = 0;
    for (uint32_t i = 0; unknown && knows_things(in) && i < in->map->thing_count; i++) {
        int32_t type = in->map->things[i].type;
        bool spawns = skills_of(in, i);
        if (!in->things[i].role && type > 0 && (type != EDITOR_CAMERA || spawns))
            unknown[count++] = (ndl_keyed){2 * (uint64_t)type + spawns, i};
    }
    count = ndl_count_alike(unknown, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t thing = unknown[i].index;
        ndl_blame blame = ndl_on(NDL_OBJECT_THING, thing);
        blame.most =
            skills_of(in, thing) ? ndl_warning_if(!ndl_is_original(in)) : NDL_SEVERITY_NOTE;
        ndl_flag_on(in, blame, "has the unknown type %d%s%s", in->map->things[thing].type,
                    skills_of(in, thing) ? "" : " but never appears",
                    ndl_as_do_others(unknown[i].key, "thing").text);
    }
}

static void obsolete_thing(ndl_inspection *in, uint32_t index)
{
    int32_t type = in->map->things[index].type;
    if (type <= 0 || type == EDITOR_CAMERA)
        ndl_flag(in, "has type %d, which %s", type,
                 type <= 0 ? "the game ignores" : "is an editor's camera");
}

static void doom2_thing(ndl_inspection *in, uint32_t index)
{
    const ndl_thing *thing = &in->map->things[index];
    if (in->map->name.text[0] != 'E' || !ndl_is_usual_map_name(in->map->name) || !knows_things(in))
        return;
    const char *name = in->setting->defs->things[in->things[index].type].name;
    if (ndl_is_doom2_monster(thing->type))
        ndl_flag_as(in, ndl_warning_if(!ndl_is_original(in)), "is Doom II's %s", name);
    else if (ndl_is_doom2_object(thing->type) && skills_of(in, index))
        ndl_flag_as(in, NDL_SEVERITY_WARNING, "is Doom II's %s, whose sprite Doom lacks", name);
}

static void never_spawns(ndl_inspection *in, uint32_t index)
{
    const ndl_thing_meaning *meaning = &in->things[index];
    int32_t type = in->map->things[index].type;
    bool is_marker = meaning->role >= NDL_IS_ANCHOR ||
                     (ndl_dialect_has_args(in->dialect) && meaning->role == NDL_IS_OTHER);
    if (!skills_of(in, index) && meaning->role && !is_marker)
        ndl_flag(in, "(type %d) is flagged for no skill, or for no kind of game", type);
}

static void thing_outside(ndl_inspection *in, uint32_t index)
{
    const ndl_thing_meaning *meaning = &in->things[index];
    if (in->survey.thing_areas[index] != NDL_NONE || in->is_damaged ||
        meaning->role == NDL_IS_ANCHOR || !skills_of(in, index) || in->map->things[index].type <= 0)
        return;
    bool matters = is_start(meaning) || meaning->role == NDL_IS_KEY ||
                   meaning->role == NDL_IS_DESTINATION ||
                   meaning->flags & (NDL_FLAG_COUNTS_AS_KILL | NDL_FLAG_COUNTS_AS_ITEM);
    ndl_flag_as(in, ndl_note_if(!matters || in->setting->changes_things),
                "(type %d) is outside the map", in->map->things[index].type);
}

// ---- Room to move ----

typedef struct body {
    uint32_t thing;
    int32_t radius, height, step;
} body;

static bool is_mobile(const ndl_inspection *in, uint32_t index, body *b)
{
    const ndl_thing_meaning *meaning = &in->things[index];
    uint32_t area = in->survey.thing_areas[index];
    int32_t speed = meaning->type ? in->setting->defs->things[meaning->type].speed : SHORTEST_STEP;
    *b = (body){index, meaning->radius, meaning->height, is_start(meaning) ? PLAYER_STEP : speed};
    return (is_start(meaning) || (meaning->role == NDL_IS_MONSTER && knows_things(in))) &&
           skills_of(in, index) && area != NDL_NONE && in->reach->exposed[area];
}

enum { STAY = 8 }; // Lower moves are a step in each direction of the compass.

static ndl_box box_after(const ndl_map *map, const body *b, uint32_t move)
{
    enum { FULL = NDL_UNIT, SLANT = 47000 };
    static const ndl_vertex steps[STAY + 1] = {{FULL, 0},       {SLANT, SLANT}, {0, FULL},
                                               {-SLANT, SLANT}, {-FULL, 0},     {-SLANT, -SLANT},
                                               {0, -FULL},      {SLANT, -SLANT}};
    const ndl_thing *thing = &map->things[b->thing];
    return ndl_box_widened(ndl_box_at(ndl_add(thing->x, b->step * steps[move].x),
                                      ndl_add(thing->y, b->step * steps[move].y)),
                           b->radius);
}

static bool blocks(const ndl_inspection *in, const body *b, uint32_t index)
{
    const ndl_line *line = &in->map->lines[index];
    uint32_t front = ndl_face_sector(in->map, 2 * index),
             back = ndl_face_sector(in->map, 2 * index + 1);
    uint32_t flags =
        NDL_LINE_BLOCKING | (is_start(&in->things[b->thing]) ? 0 : NDL_LINE_BLOCKS_MONSTERS);
    if (front == NDL_NONE || back == NDL_NONE || line->flags & flags)
        return (front & back) != NDL_NONE;
    const ndl_sector_reach *p = &in->reach->sectors[front], *q = &in->reach->sectors[back];
    return (int64_t)NDL_MIN(p->ceiling.high, q->ceiling.high) -
               NDL_MAX(p->floor.low, q->floor.low) <
           (int64_t)b->height * NDL_UNIT;
}

static uint32_t wall_in(const ndl_inspection *in, const body *b, ndl_box box)
{
    ndl_box_search search = ndl_search_boxes(&in->survey.lines, box);
    uint32_t line;
    for (int seen = 0; seen < MOST_NEIGHBOURS && (line = ndl_next_box(&search)) != NDL_NONE; seen++)
        if (ndl_line_cuts_box(in->map, &in->map->lines[line], box) && blocks(in, b, line))
            return line;
    return NDL_NONE;
}

static void stuck_in_wall(ndl_inspection *in, uint32_t index)
{
    body b;
    if (!is_mobile(in, index, &b) || in->is_damaged)
        return;
    uint32_t sector = ndl_thing_sector(in, index);
    if (sector == NDL_NONE)
        return;
    const ndl_sector_reach *room = &in->reach->sectors[sector];
    int32_t type = in->map->things[index].type;
    if ((int64_t)room->ceiling.high - room->floor.low < (int64_t)b.height * NDL_UNIT) {
        ndl_flag_as(in, ndl_note_if(!room->reached && !is_start(&in->things[index])),
                    "(type %d) is %d units tall, too tall for sector %u", type, b.height, sector);
        return;
    }
    uint32_t line = wall_in(in, &b, box_after(in->map, &b, STAY));
    for (uint32_t move = 0; move < STAY && line != NDL_NONE; move++)
        if (wall_in(in, &b, box_after(in->map, &b, move)) == NDL_NONE)
            return;
    if (line != NDL_NONE)
        ndl_flag_as(in, ndl_note_if(!in->reach->things[index]), "(type %d) is stuck in linedef %u",
                    type, line);
}

// Whether the second is ever in the game beside the first. Starts stand empty in most games.
static bool meet(const ndl_inspection *in, uint32_t first, uint32_t second)
{
    const ndl_thing_meaning *a = &in->things[first], *b = &in->things[second];
    uint32_t flags = in->map->things[second].flags;
    if (first == second || is_start(b) || !(skills_of(in, first) & skills_of(in, second)))
        return false;
    if (a->role == NDL_IS_DEATHMATCH_START)
        return b->role != NDL_IS_MONSTER && !(flags & NDL_SPAWN_NOT_DEATHMATCH);
    if (a->role == NDL_IS_PLAYER_START)
        return !(flags & (a->number == 1 ? NDL_SPAWN_NOT_SINGLE : NDL_SPAWN_NOT_COOP));
    return !(flags & ~in->map->things[first].flags & NDL_SPAWN_NOT_SINGLE);
}

// One in a row can move once its neighbours have, so only a single holder counts.
static bool holds(const ndl_inspection *in, const body *b, ndl_box other)
{
    for (uint32_t move = 0; move <= STAY; move++) {
        ndl_box box = box_after(in->map, b, move);
        if (box.left >= other.right || box.right <= other.left || box.bottom >= other.top ||
            box.top <= other.bottom)
            return false;
    }
    return true;
}

// A pair of monsters is reported once.
static bool is_reported_by(const ndl_inspection *in, uint32_t thing, uint32_t holder)
{
    return holder < thing || in->things[holder].role != NDL_IS_MONSTER ||
           is_start(&in->things[thing]);
}

static void stuck_in_things(ndl_inspection *in)
{
    const ndl_map *map = in->map;
    ndl_box *boxes = NDL_NEW(&in->scratch, ndl_box, map->thing_count);
    uint32_t *numbers = NDL_NEW(&in->scratch, uint32_t, map->thing_count), count = 0;
    for (uint32_t i = 0; boxes && numbers && knows_things(in) && i < map->thing_count; i++) {
        if (!(in->things[i].flags & NDL_FLAG_SOLID))
            continue;
        boxes[count] =
            ndl_box_widened(ndl_box_at(map->things[i].x, map->things[i].y), in->things[i].radius);
        numbers[count++] = i;
    }
    ndl_box_index solids = ndl_index_boxes(&in->scratch, boxes, count);
    for (uint32_t i = 0; i < count && !in->scratch.failed; i++) {
        body b;
        ndl_box_search search = ndl_search_boxes(&solids, boxes[i]);
        int seen = is_mobile(in, numbers[i], &b) ? 0 : MOST_NEIGHBOURS;
        for (uint32_t k; seen < MOST_NEIGHBOURS && (k = ndl_next_box(&search)) != NDL_NONE;
             seen++) {
            uint32_t other = numbers[k];
            if (!meet(in, b.thing, other) || !holds(in, &b, boxes[k]) ||
                !is_reported_by(in, b.thing, other))
                continue;
            ndl_blame blame = ndl_on(NDL_OBJECT_THING, b.thing);
            ndl_flag_on(in, ndl_at_most(ndl_note_if(!in->reach->things[b.thing]), blame),
                        "(type %d) is stuck in thing %u (type %d)", map->things[b.thing].type,
                        other, map->things[other].type);
            break;
        }
    }
}

static void wide_things(ndl_inspection *in)
{
    uint32_t count = 0, first = NDL_NONE;
    for (uint32_t i = 0; knows_things(in) && i < in->map->thing_count; i++) {
        if (in->things[i].radius > BLOCKMAP_RADIUS && skills_of(in, i)) {
            first = NDL_MIN(first, i);
            count++;
        }
    }
    if (count)
        ndl_flag_on(in, ndl_on(NDL_OBJECT_THING, first), "is the first of %u with a radius over %d",
                    count, BLOCKMAP_RADIUS);
}

const ndl_rule_row ndl_thing_rules[] = {
    {RULE("unknown-thing", ERROR, ALL_TARGETS, "The target does not know a thing's type.",
          "The original stops as it loads the map; ports leave the thing out.",
          "Change the type or the target, or load the patch that defines it."),
     ONCE(unknown_things)},
    {RULE("obsolete-thing", NOTE, ALL_TARGETS, "A thing is an editor's leftover.",
          "Nothing appears.", "Delete it."),
     EACH(THING, obsolete_thing)},
    {RULE("doom2-thing", ERROR, DOOMS, "A map for Doom has a thing from Doom II.",
          "After a monster, the original skips every later thing; for others it lacks the sprite.",
          "Replace it."),
     EACH(THING, doom2_thing)},
    {RULE("never-spawns", NOTE, ALL_TARGETS, "A thing's flags keep it out of every game.",
          "Nothing appears.", "Set its skill flags, or delete it."),
     EACH(THING, never_spawns)},
    {RULE("thing-outside", WARNING, ALL_TARGETS, "A thing is in the void.",
          "It cannot be killed or picked up, or a player who starts there is lost.",
          "Move it into a sector."),
     EACH(THING, thing_outside)},
    {RULE("stuck-in-wall", WARNING, ALL_TARGETS,
          "A monster or start is too deep in a wall to step out, or too tall for its sector.",
          "It cannot move.", "Move it, or make room."),
     EACH(THING, stuck_in_wall)},
    {RULE("stuck-in-thing", WARNING, BUT(UDMF),
          "A monster or start is too deep in a solid thing to step out.",
          "It cannot move until the other is gone.", "Move them apart."),
     ONCE(stuck_in_things)},
    {RULE("wide-thing", NOTE, FOR(VANILLA), "Things have a radius over 32 units.",
          "Shots and movers that come from the next block can pass through their edges.",
          "Nothing in a map cures it."),
     ONCE(wide_things)},
    END_OF_RULES,
};
