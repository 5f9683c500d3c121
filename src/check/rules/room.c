// Rules on whether monsters and players have room to move.
#include "check/inspection.h"

#define FAMILY "Things"

enum {
    SHORTEST_STEP = 8,     // Of a monster whose speed is not known.
    PLAYER_STEP = 4,       // A deeper overlap holds a player fast.
    MOST_NEIGHBOURS = 200, // In a heap of things, or of linedefs, the rest are not looked at.
};

typedef struct body {
    uint32_t thing;
    int32_t radius, height, step;
} body;

// Every start of a player but his last. Mappers wedge them in on purpose.
static bool is_doll(const ndl_inspection *in, uint32_t index)
{
    for (uint32_t i = index + 1;
         in->things[index].role == NDL_IS_PLAYER_START && i < in->map->thing_count; i++)
        if (in->map->things[i].type == in->map->things[index].type &&
            in->map->things[i].args[0] == in->map->things[index].args[0])
            return true;
    return false;
}

// Others of its type that are stuck are most likely copies.
static ndl_blame blame_stuck(const ndl_inspection *in, uint32_t index, bool is_met)
{
    ndl_blame blame =
        ndl_caused_by((uint32_t)in->map->things[index].type, ndl_on(NDL_OBJECT_THING, index));
    return ndl_at_most(ndl_note_if(!is_met || is_doll(in, index)), blame);
}

static bool is_mobile(const ndl_inspection *in, uint32_t index, body *b)
{
    const ndl_thing_meaning *meaning = &in->things[index];
    uint32_t area = in->survey.thing_areas[index];
    int32_t speed = meaning->type ? in->defs->things[meaning->type].speed : SHORTEST_STEP;
    *b = (body){index, meaning->radius, meaning->height,
                ndl_is_start(meaning) ? PLAYER_STEP : speed};
    return (ndl_is_start(meaning) || (meaning->role == NDL_IS_MONSTER && ndl_knows_things(in))) &&
           ndl_thing_skills(in, index) && area != NDL_NONE && in->reach->exposed[area];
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
    const ndl_thing_meaning *thing = &in->things[b->thing];
    ndl_dialect dialect = thing->flags & NDL_FLAG_FLOATS || in->map->format != NDL_MAP_DOOM
                              ? NDL_DIALECT_DOOM
                              : in->dialect;
    if (front == NDL_NONE || back == NDL_NONE ||
        ndl_flags_block(dialect, line->flags, ndl_is_start(thing)))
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

// A monster that walks will not stand over a drop of more than a step, nor climb one. Returns a
// linedef that makes one in the box, or NDL_NONE. Vanilla: P_TryMove
static uint32_t ledge_in(const ndl_inspection *in, const body *b, uint32_t sector, ndl_box box)
{
    const ndl_thing_meaning *thing = &in->things[b->thing];
    if (!thing->type ||
        thing->flags & (NDL_FLAG_FLOATS | NDL_FLAG_DROPS_OFF | NDL_FLAG_NO_GRAVITY) ||
        in->target == NDL_TARGET_UDMF)
        return NDL_NONE;
    ndl_box_search search = ndl_search_boxes(&in->survey.lines, box);
    ndl_fixed step = ndl_from_units(ndl_player_size_of(in->target).step_up);
    const ndl_height_range *own = &in->reach->sectors[sector].floor;
    uint32_t line;
    for (int seen = 0; seen < MOST_NEIGHBOURS && (line = ndl_next_box(&search)) != NDL_NONE;
         seen++) {
        for (uint32_t face = 2 * line; face < 2 * line + 2; face++) {
            uint32_t other = ndl_face_sector(in->map, face);
            const ndl_height_range *floor =
                other == NDL_NONE ? own : &in->reach->sectors[other].floor;
            if (((int64_t)own->low - floor->high > step ||
                 (int64_t)floor->low - own->high > step) &&
                ndl_line_cuts_box(in->map, &in->map->lines[line], box))
                return line;
        }
    }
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
        ndl_flag_on(in, blame_stuck(in, index, room->reached || ndl_is_start(&in->things[index])),
                    "(type %d) is %d units tall, too tall for sector %u", type, b.height, sector);
        return;
    }
    ndl_box here = box_after(in->map, &b, STAY);
    uint32_t wall = wall_in(in, &b, here),
             ledge = wall == NDL_NONE ? ledge_in(in, &b, sector, here) : NDL_NONE;
    if (wall == NDL_NONE && ledge == NDL_NONE)
        return;
    for (uint32_t move = 0; move < STAY; move++) {
        ndl_box there = box_after(in->map, &b, move);
        if (wall_in(in, &b, there) == NDL_NONE && ledge_in(in, &b, sector, there) == NDL_NONE)
            return;
    }
    // MBF's monsters can back away from a ledge.
    if (wall != NDL_NONE)
        ndl_flag_on(in, blame_stuck(in, index, in->reach->things[index]),
                    "(type %d) is stuck in linedef %u", type, wall);
    else
        ndl_flag_on(in, blame_stuck(in, index, in->target != NDL_TARGET_MBF21),
                    "(type %d) is stuck on the ledge at linedef %u", type, ledge);
}

// Whether the second is ever in the game beside the first. Starts stand empty in most games.
static bool meet(const ndl_inspection *in, uint32_t first, uint32_t second)
{
    const ndl_thing_meaning *a = &in->things[first], *b = &in->things[second];
    if (first == second || ndl_is_start(b))
        return false;
    ndl_spawn_mode mode = a->role == NDL_IS_DEATHMATCH_START ? NDL_SPAWN_FOR_DEATHMATCH
                          : a->number > 1 || (!a->number && !ndl_single_skills(in, first))
                              ? NDL_SPAWN_FOR_COOP
                              : NDL_SPAWN_FOR_SINGLE;
    return ndl_thing_skills(in, first) &
               ndl_skills_of_thing(in->dialect, &in->map->things[second], mode) &&
           !(mode == NDL_SPAWN_FOR_DEATHMATCH && b->role == NDL_IS_MONSTER);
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

// Where things have a height, whether the first may be, or get, above or below the second.
// Heretic: PIT_CheckThing
static bool may_clear(const ndl_inspection *in, uint32_t first, uint32_t second)
{
    const uint32_t pair[2] = {first, second};
    const ndl_profile *profile = ndl_profile_of_dialect(in->dialect);
    if (!profile || !profile->quirks->things_stack ||
        in->things[first].raven_flags & in->things[second].raven_flags & NDL_RAVEN_FLOCKS)
        return false;
    ndl_height_range feet[2];
    for (int i = 0; i < 2; i++) {
        const ndl_thing_meaning *thing = &in->things[pair[i]];
        uint32_t sector = ndl_thing_sector(in, pair[i]);
        if (sector == NDL_NONE)
            return true;
        const ndl_sector_reach *s = &in->reach->sectors[sector];
        feet[i] = s->floor;
        if (thing->flags & NDL_FLAG_SPAWN_CEILING)
            feet[i].low = ndl_add_units(s->ceiling.low, -thing->height);
        if (thing->flags & (NDL_FLAG_SPAWN_CEILING | NDL_FLAG_FLOATS))
            feet[i].high = ndl_add_units(s->ceiling.high, -thing->height);
    }
    return feet[0].high > ndl_add_units(feet[1].low, in->things[second].height) ||
           feet[1].high > ndl_add_units(feet[0].low, in->things[first].height);
}

// A pair of monsters is reported once.
static bool is_reported_by(const ndl_inspection *in, uint32_t thing, uint32_t holder)
{
    return holder < thing || in->things[holder].role != NDL_IS_MONSTER ||
           ndl_is_start(&in->things[thing]);
}

static void stuck_in_things(ndl_inspection *in)
{
    const ndl_map *map = in->map;
    ndl_box *boxes = NDL_NEW(&in->scratch, ndl_box, map->thing_count);
    uint32_t *numbers = NDL_NEW(&in->scratch, uint32_t, map->thing_count), count = 0;
    for (uint32_t i = 0; boxes && numbers && ndl_knows_things(in) && i < map->thing_count; i++) {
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
                !is_reported_by(in, b.thing, other) || may_clear(in, b.thing, other))
                continue;
            ndl_flag_on(in, blame_stuck(in, b.thing, in->reach->things[b.thing]),
                        "(type %d) is stuck in thing %u (type %d)", map->things[b.thing].type,
                        other, map->things[other].type);
            break;
        }
    }
}

const ndl_rule_row ndl_room_rules[] = {
    {RULE("stuck-in-wall", WARNING, ALL_TARGETS,
          "A monster or start cannot step out of a wall or off a ledge, or is too tall for its "
          "sector.",
          "It cannot move.", "Move it, or make room."),
     EACH(THING, stuck_in_wall)},
    {RULE("stuck-in-thing", WARNING, BUT(UDMF),
          "A monster or start is too deep in a solid thing to step out.",
          "It cannot move until the other is gone.", "Move them apart."),
     ONCE(stuck_in_things)},
    END_OF_RULES,
};
