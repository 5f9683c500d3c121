// The map's things: spawning them, and their return in nightmare and in altdeath.
#include "sim/core/spawn.h"

#include "defs/doom/effects.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/core/random.h"
#include "sim/physics/movement.h"
#include "sim/specials/specials.h"

enum {
    MONSTER_REST = SECONDS(12),
    RESPAWN_PERIOD = 32,
    RESPAWN_CHANCE = 5,
    RESPAWN_REACTION = 18,
    ITEM_ABSENCE = SECONDS(30),
};

static bool is_doom2_monster(int32_t map_number)
{
    return (map_number >= 64 && map_number <= 69) || map_number == 71 || map_number == 84 ||
           map_number == 88 || map_number == 89;
}

uint32_t ndl_things_read(const ndl_level *level)
{
    if (level->source.edition >= NDL_EDITION_DOOM2)
        return level->map->thing_count;
    uint32_t count = 0;
    while (count < level->map->thing_count && !is_doom2_monster(level->map->things[count].type))
        count++;
    return count;
}

// An object that came from no thing has one that is all zeroes, and respawns at the map's origin.
static const ndl_thing *thing_of(const ndl_world *world, uint32_t origin)
{
    static const ndl_thing nothing = {0};
    return origin == NDL_NONE ? &nothing : &world->level->map->things[origin];
}

static ndl_object *spawn_thing(ndl_world *world, uint32_t type, uint32_t origin)
{
    const ndl_thing *thing = thing_of(world, origin);
    bool hangs = world->defs->things[type].flags & NDL_FLAG_SPAWN_CEILING;
    ndl_object *object =
        ndl_spawn(world, type, thing->x, thing->y, hangs ? NDL_ON_CEILING : NDL_ON_FLOOR);
    object->origin = origin;
    object->angle = ndl_facing_of(thing->angle);
    return object;
}

static uint32_t ambush_flag(const ndl_thing *thing)
{
    return thing->flags & NDL_SPAWN_AMBUSH ? NDL_FLAG_AMBUSH : 0;
}

// What the rules make of a thing, or NDL_THING_NONE.
static uint32_t type_to_spawn(const ndl_world *world, const ndl_thing *thing)
{
    const ndl_rules *rules = &world->rules;
    uint32_t skill_flag = rules->skill <= NDL_SKILL_EASY     ? NDL_SPAWN_EASY
                          : rules->skill == NDL_SKILL_MEDIUM ? NDL_SPAWN_MEDIUM
                                                             : NDL_SPAWN_HARD;
    if (!(thing->flags & skill_flag) ||
        (thing->flags & NDL_SPAWN_NOT_SINGLE && !ndl_is_multiplayer(world)))
        return NDL_THING_NONE;
    uint32_t type = ndl_defs_find_thing(world->defs, thing->type),
             flags = world->defs->things[type].flags;
    bool is_monster = flags & NDL_FLAG_COUNTS_AS_KILL || type == NDL_THING_LOST_SOUL;
    if ((is_monster && rules->no_monsters) ||
        (flags & NDL_FLAG_NOT_IN_DEATHMATCH && rules->mode != NDL_MODE_COOPERATIVE))
        return NDL_THING_NONE;
    return type;
}

static void add_thing(ndl_world *world, uint32_t number)
{
    const ndl_thing *thing = thing_of(world, number);
    if (thing->type >= 1 && thing->type <= NDL_MAX_PLAYERS) {
        world->state.carried.starts[thing->type - 1] = ndl_start_of(thing);
        if (world->rules.mode == NDL_MODE_COOPERATIVE)
            ndl_spawn_player(world, ndl_start_of(thing));
        return;
    }
    uint32_t type =
        thing->type == NDL_DEATHMATCH_START ? NDL_THING_NONE : type_to_spawn(world, thing);
    if (type == NDL_THING_NONE)
        return;
    ndl_object *object = spawn_thing(world, type, number);
    object->flags |= ambush_flag(thing);
    if (object->tics > 0)
        object->tics = ndl_roll(world, object->tics);
    world->state.status.kills += (object->flags & NDL_FLAG_COUNTS_AS_KILL) != 0;
    world->state.status.items += (object->flags & NDL_FLAG_COUNTS_AS_ITEM) != 0;
}

void ndl_populate(ndl_world *world)
{
    for (uint32_t i = 0, count = ndl_things_read(world->level); i < count && !world->fault; i++) {
        ndl_make_room(world);
        add_thing(world, i);
    }
}

static ndl_fixed floor_at(const ndl_world *world, const ndl_thing *thing)
{
    return world->sectors.items[ndl_level_sector_at(world->level, thing->x, thing->y)].floor;
}

static void respawn_monster(ndl_world *world, ndl_object *corpse)
{
    const ndl_thing *home = thing_of(world, corpse->origin);
    if (!ndl_check_position(world, corpse, home->x, home->y))
        return;
    ndl_spawn_fog(world, corpse->x, corpse->y, ndl_sector_of(world, corpse)->floor);
    ndl_spawn_fog(world, home->x, home->y, floor_at(world, home));
    ndl_object *monster = spawn_thing(world, corpse->type, corpse->origin);
    monster->flags |= ambush_flag(home);
    monster->reaction = RESPAWN_REACTION;
    ndl_remove(world, corpse);
}

// The wait is counted on from the steps that it had left when it died.
void ndl_consider_respawn(ndl_world *world, ndl_object *object)
{
    bool monsters_respawn = world->rules.respawn || world->rules.skill == NDL_SKILL_NIGHTMARE;
    if (monsters_respawn && ++object->move_count >= MONSTER_REST &&
        ndl_on_beat(world, RESPAWN_PERIOD) && ndl_random(world) < RESPAWN_CHANCE)
        respawn_monster(world, object);
}

// The queue holds one less than its size, and drops the oldest.
void ndl_queue_item_return(ndl_world *world, const ndl_object *object)
{
    if ((object->flags & (NDL_FLAG_SPECIAL | NDL_FLAG_DROPPED)) != NDL_FLAG_SPECIAL ||
        object->type == NDL_THING_INVULNERABILITY || object->type == NDL_THING_INVISIBILITY)
        return;
    ndl_world_state *state = &world->state;
    state->taken_items[state->taken_item_end] =
        (ndl_taken_item){object->origin, state->status.time};
    state->taken_item_end = (state->taken_item_end + 1) % NDL_ITEM_QUEUE_SIZE;
    if (state->taken_item_end == state->first_taken_item)
        state->first_taken_item = (state->first_taken_item + 1) % NDL_ITEM_QUEUE_SIZE;
}

// At most one in a tic.
void ndl_return_due_item(ndl_world *world)
{
    ndl_world_state *state = &world->state;
    ndl_taken_item item = state->taken_items[state->first_taken_item];
    if (world->rules.mode != NDL_MODE_ALTDEATH ||
        state->first_taken_item == state->taken_item_end ||
        state->status.time - item.time < ITEM_ABSENCE)
        return;
    state->first_taken_item = (state->first_taken_item + 1) % NDL_ITEM_QUEUE_SIZE;
    const ndl_thing *thing = thing_of(world, item.origin);
    uint32_t type = ndl_defs_find_thing(world->defs, thing->type);
    if (type == NDL_THING_NONE)
        return;
    ndl_sound_from(world,
                   ndl_spawn(world, NDL_THING_ITEM_FOG, thing->x, thing->y, floor_at(world, thing)),
                   NDL_SOUND_ITMBK);
    spawn_thing(world, type, item.origin);
}
