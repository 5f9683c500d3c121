// Rules on things: their types, and whether they have room.
#include "assets/assets.h"
#include "check/inspection.h"
#include "defs/doom/tables.h"
#include "wad/directory.h"

#define FAMILY "Things"

enum {
    SHORTEST_STEP = 8,     // Of a monster whose speed is not known.
    PLAYER_STEP = 4,       // A deeper overlap holds a player fast.
    MOST_NEIGHBOURS = 200, // In a heap of things, or of linedefs, the rest are not looked at.
    BLOCKMAP_RADIUS = 32,
};

// The skills on which it is in some kind of game.
static uint32_t skills_of(const ndl_inspection *in, uint32_t index)
{
    return ndl_is_start(&in->things[index])
               ? NDL_ANY_SKILL
               : ndl_skills_in_any_mode(in->dialect, &in->map->things[index]);
}

static bool has_table(const ndl_inspection *in)
{
    return ndl_has_tables(in) && in->dialect != NDL_DIALECT_STRIFE &&
           in->dialect != NDL_DIALECT_ZDOOM;
}

static bool knows_things(const ndl_inspection *in)
{
    return has_table(in) && !in->foreign_actors;
}

static bool is_from_port(const ndl_inspection *in, int32_t type)
{
    static const ndl_number_range id24[] = {{3007, 3014}, {3100, 3142}};
    static const ndl_number_range zdoom[] = {
        {118, 118}, {1400, 1411}, {1500, 1505}, {5001, 5065}, {9000, 9999}};
    if (in->target == NDL_TARGET_UDMF)
        return NDL_IN_RANGES(zdoom, type);
    return in->facts->is_id24 && in->target == NDL_TARGET_MBF21 && NDL_IN_RANGES(id24, type);
}

static void unknown_things(ndl_inspection *in)
{
    if (!has_table(in))
        ndl_skip(in, "Unknown %s were not looked for, because this target has no table of them.",
                 in->target == NDL_TARGET_UDMF ? "things and specials" : "things");
    else if (in->foreign_actors)
        ndl_skip(in, "Things' types and sizes were not checked, because %s changes them.",
                 in->foreign_actors);
    ndl_keyed *unknown = NDL_NEW(&in->scratch, ndl_keyed, in->map->thing_count);
    uint32_t count = 0;
    for (uint32_t i = 0; unknown && knows_things(in) && i < in->map->thing_count; i++) {
        int32_t type = in->map->things[i].type;
        bool spawns = skills_of(in, i);
        if (!in->things[i].role && type > 0 && !is_from_port(in, type) &&
            (type != NDL_EDITOR_CAMERA || spawns))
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
    if (type <= 0 || type == NDL_EDITOR_CAMERA)
        ndl_flag(in, "has type %d, which %s", type,
                 type <= 0 ? "the game ignores" : "is an editor's camera");
}

// A PWAD may supply the sprite, or a patch give the thing one of Doom's.
static bool has_sprite(const ndl_inspection *in, uint32_t index)
{
    const ndl_defs *defs = in->defs;
    ndl_thing_type type = in->things[index].type;
    if (!type || type >= NDL_THING_TYPE_COUNT ||
        ndl_original_things[type].map_number != defs->things[type].map_number)
        return true;
    uint32_t sprite = defs->frames[defs->things[type].spawn_frame].sprite, count;
    const ndl_lump *const *lumps = ndl_stack_list(in->facts->stack, NDL_NAMESPACE_SPRITES, &count);
    for (uint32_t i = 0; i < count; i++)
        if (lumps[i]->wad != ndl_stack_iwad(in->facts->stack) &&
            !strncmp(lumps[i]->name.text, defs->sprites[sprite].text, 4))
            return true;
    return sprite != ndl_original_frames[ndl_original_things[type].spawn_frame].sprite;
}

static void doom2_thing(ndl_inspection *in, uint32_t index)
{
    const ndl_thing *thing = &in->map->things[index];
    if (in->map->name.text[0] != 'E' || !ndl_is_usual_map_name(in->map->name) || !knows_things(in))
        return;
    const char *name =
        in->things[index].type ? in->defs->things[in->things[index].type].name : "monster";
    if (ndl_is_doom2_monster(thing->type))
        ndl_flag_as(in, ndl_warning_if(!ndl_is_original(in)), "is Doom II's %s", name);
    else if (ndl_is_doom2_object(thing->type) && skills_of(in, index) && !has_sprite(in, index))
        ndl_flag_as(in, NDL_SEVERITY_WARNING, "is Doom II's %s, whose sprite Doom lacks", name);
}

// Of the frames that it shows while it waits, the first that a patch has left with no picture.
static const ndl_frame_def *first_blank_frame(const ndl_inspection *in, ndl_thing_type type)
{
    enum { LONGEST_LOOP = 32 };
    const ndl_defs *defs = in->defs;
    uint32_t number = defs->things[type].spawn_frame;
    for (int i = 0; i < LONGEST_LOOP && number && !(defs->things[type].flags & NDL_FLAG_NO_SECTOR);
         i++) {
        const ndl_frame_def *frame = &defs->frames[number],
                            *original = &ndl_original_frames[number];
        const char *sprite = defs->sprites[frame->sprite].text;
        bool is_patched = frame->letter != original->letter ||
                          strcmp(sprite, ndl_original_sprites[original->sprite].text) != 0;
        if (is_patched && frame->tics &&
            !ndl_assets_sprite_frame(in->assets, ndl_assets_find_sprite(in->assets, sprite),
                                     frame->letter))
            return frame;
        number = frame->tics < 0 ? 0 : frame->next;
    }
    return NULL;
}

// Vanilla: R_ProjectSprite
static void missing_sprites(ndl_inspection *in)
{
    bool is_checked[NDL_THING_TYPE_COUNT] = {[NDL_THING_NONE] = true};
    for (uint32_t i = 0; in->assets && i < in->map->thing_count; i++) {
        ndl_thing_type type = in->things[i].type;
        uint32_t area = in->survey.thing_areas[i];
        if (is_checked[type] || area == NDL_NONE || !in->reach->exposed[area] || !skills_of(in, i))
            continue;
        is_checked[type] = true;
        const ndl_frame_def *frame = first_blank_frame(in, type);
        if (frame)
            ndl_flag_on(in, ndl_on(NDL_OBJECT_THING, i),
                        "(type %d) is patched to show frame %c of the sprite %s, which no WAD has",
                        in->map->things[i].type, (int)('A' + frame->letter % 32),
                        in->defs->sprites[frame->sprite].text);
    }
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
    bool matters = ndl_is_start(meaning) || meaning->role == NDL_IS_KEY ||
                   meaning->role == NDL_IS_DESTINATION ||
                   meaning->flags & (NDL_FLAG_COUNTS_AS_KILL | NDL_FLAG_COUNTS_AS_ITEM);
    ndl_flag_on(in,
                ndl_caused_by(0, ndl_at_most(ndl_note_if(!matters || in->foreign_actors),
                                             ndl_on(NDL_OBJECT_THING, index))),
                "(type %d) is outside the map", in->map->things[index].type);
}

// ---- Room to move ----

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
    return (ndl_is_start(meaning) || (meaning->role == NDL_IS_MONSTER && knows_things(in))) &&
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
    return skills_of(in, first) &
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
            ndl_flag_on(in, blame_stuck(in, b.thing, in->reach->things[b.thing]),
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
     ONCE(unknown_things), BY_EXAMPLE},
    {RULE("obsolete-thing", NOTE, ALL_TARGETS, "A thing is an editor's leftover.",
          "Nothing appears.", "Delete it."),
     EACH(THING, obsolete_thing)},
    {RULE("doom2-thing", ERROR, DOOMS, "A map for Doom has a thing from Doom II.",
          "After a monster, the original skips every later thing; for others it lacks the sprite.",
          "Replace it."),
     EACH(THING, doom2_thing)},
    {RULE("missing-sprite", ERROR, FOR(VANILLA) | FOR(LIMIT_REMOVING),
          "A patch gives a thing a sprite frame that is not there.",
          "The game stops when it comes into view.", "Add the picture, or correct the patch."),
     ONCE(missing_sprites), BY_EXAMPLE},
    {RULE("never-spawns", NOTE, ALL_TARGETS, "A thing's flags keep it out of every game.",
          "Nothing appears.", "Set its skill flags, or delete it."),
     EACH(THING, never_spawns)},
    {RULE("thing-outside", WARNING, ALL_TARGETS, "A thing is in the void.",
          "It cannot be killed or picked up, or a player who starts there is lost.",
          "Move it into a sector."),
     EACH(THING, thing_outside)},
    {RULE("stuck-in-wall", WARNING, ALL_TARGETS,
          "A monster or start cannot step out of a wall or off a ledge, or is too tall for its "
          "sector.",
          "It cannot move.", "Move it, or make room."),
     EACH(THING, stuck_in_wall)},
    {RULE("stuck-in-thing", WARNING, BUT(UDMF),
          "A monster or start is too deep in a solid thing to step out.",
          "It cannot move until the other is gone.", "Move them apart."),
     ONCE(stuck_in_things)},
    {RULE("wide-thing", NOTE, FOR(VANILLA), "Things have a radius over 32 units.",
          "Shots and movers that come from the next block can pass through their edges.",
          "Nothing in a map cures it."),
     ONCE(wide_things), BY_EXAMPLE},
    END_OF_RULES,
};
