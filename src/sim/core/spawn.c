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

// Maps use few kinds of thing, and patches can define very many, so the answers are kept.
// Vanilla: P_LoadThings
void ndl_level_list_things(ndl_level *level)
{
    const ndl_map *map = level->map;
    const ndl_profile *profile = level->source.profile;
    uint32_t most_starts = ndl_profile_table_sizes(profile)->deathmatch_starts;
    struct {
        int32_t number;
        uint32_t type;
    } known[256] = {{0}};
    level->thing_types = NDL_NEW(&level->arena, uint32_t, map->thing_count);
    level->deathmatch_starts =
        NDL_NEW(&level->arena, uint32_t, most_starts ? most_starts : map->thing_count);
    for (uint32_t i = 0; i < map->thing_count && !level->arena.failed; level->things_read = ++i) {
        int32_t number = map->things[i].type;
        size_t place = (uint32_t)number % NDL_COUNT(known);
        if (!ndl_has_doom2_things(profile) && !profile->quirks->raven_state &&
            is_doom2_monster(number)) {
            if (!profile->quirks->boom_loading)
                return;
        } else if (number == NDL_DEATHMATCH_START) {
            if (!most_starts || level->deathmatch_start_count < most_starts)
                level->deathmatch_starts[level->deathmatch_start_count++] = i;
        } else if (number > NDL_MAX_PLAYERS) {
            if (known[place].number != number)
                known[place].type = ndl_defs_find_thing(level->source.defs, number);
            known[place].number = number;
            level->thing_types[i] = known[place].type;
        }
    }
}

// An object that came from no thing has one that is all zeroes, and respawns at the map's origin.
static const ndl_thing *thing_of(const ndl_world *world, uint32_t origin)
{
    static const ndl_thing nothing = {0};
    return origin == NDL_NONE ? &nothing : &world->level->map->things[origin];
}

static ndl_object *spawn_thing(ndl_world *world, uint32_t type, uint32_t origin,
                               const ndl_thing *thing)
{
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

static ndl_spawn_mode spawn_mode(const ndl_world *world)
{
    if (!ndl_is_multiplayer(world))
        return world->rules.coop_spawns ? NDL_SPAWN_FOR_COOP : NDL_SPAWN_FOR_SINGLE;
    return world->rules.mode == NDL_MODE_COOPERATIVE ? NDL_SPAWN_FOR_COOP
                                                     : NDL_SPAWN_FOR_DEATHMATCH;
}

bool ndl_is_wanted(const ndl_world *world, uint32_t thing)
{
    uint32_t type = world->level->thing_types[thing];
    const ndl_rules *rules = &world->rules;
    uint32_t flags = world->defs->things[type].flags;
    bool is_monster = flags & NDL_FLAG_COUNTS_AS_KILL || type == NDL_THING_LOST_SOUL;
    return type != NDL_THING_NONE && !rules->no_things && !(is_monster && rules->no_monsters) &&
           !(flags & NDL_FLAG_NOT_IN_DEATHMATCH && rules->mode != NDL_MODE_COOPERATIVE) &&
           ndl_profile_has_thing(world->profile, type) &&
           ndl_thing_appears(world->profile, thing_of(world, thing), rules->skill,
                             spawn_mode(world));
}

// An item that bobs counts its phase in its health.
static void scatter_height(ndl_world *world, ndl_object *object)
{
    ndl_fixed room = object->ceiling - object->height - object->floor;
    if (ndl_has(world, object, NDL_RAVEN_SPAWNS_ALOFT) && room > UNITS(48))
        object->z += UNITS(40) + ((room - UNITS(40)) * ndl_random(world, NDL_PR_SPAWN_THING) >> 8);
    if (ndl_has(world, object, NDL_RAVEN_BOBS))
        object->health = ndl_random(world, NDL_PR_SPAWN_THING);
}

// Vanilla: P_SpawnMapThing
static void add_thing(ndl_world *world, uint32_t number, uint32_t type, bool is_friend)
{
    const ndl_thing *thing = thing_of(world, number);
    ndl_object *object = spawn_thing(world, type, number, thing);
    object->flags |= ambush_flag(thing);
    scatter_height(world, object);
    if (object->tics > 0) // So that things of a kind do not move in step.
        object->tics = ndl_roll(world, object->tics, NDL_PR_SPAWN_THING);
    if (is_friend && !(object->flags & NDL_FLAG_FRIEND)) {
        object->flags |= NDL_FLAG_FRIEND;
        ndl_file_object(world, object);
    }
    uint32_t counted = object->flags & (NDL_FLAG_COUNTS_AS_KILL | NDL_FLAG_FRIEND);
    world->state.status.kills += counted == NDL_FLAG_COUNTS_AS_KILL;
    world->state.status.items += (object->flags & NDL_FLAG_COUNTS_AS_ITEM) != 0;
}

// A lone player's dogs take the first starts of the other players. `dogs_due` has a bit for each.
static void add_start(ndl_world *world, uint32_t number, uint32_t *dogs_due)
{
    const ndl_thing *thing = thing_of(world, number);
    if (*dogs_due >> thing->type & 1) {
        *dogs_due &= ~(1U << thing->type);
        add_thing(world, number, world->defs->misc.helper_type, true);
        return;
    }
    world->state.carried.starts[thing->type - 1] = ndl_start_of(thing);
    if (world->rules.mode == NDL_MODE_COOPERATIVE)
        ndl_spawn_player(world, ndl_start_of(thing));
}

void ndl_populate(ndl_world *world)
{
    uint32_t dogs =
        ndl_is_multiplayer(world) ? 0 : world->rules.options.values[NDL_OPTION_PLAYER_HELPERS];
    uint32_t dogs_due = ((1U << dogs) - 1) << 2;
    for (uint32_t i = 0; i < world->level->things_read && !world->fault; i++) {
        const ndl_thing *thing = thing_of(world, i);
        ndl_make_room(world);
        if (thing->type >= 1 && thing->type <= NDL_MAX_PLAYERS)
            add_start(world, i, &dogs_due);
        else if (ndl_is_wanted(world, i) &&
                 !(world->hooks->defers_thing &&
                   world->hooks->defers_thing(world->level->thing_types[i])))
            add_thing(world, i, world->level->thing_types[i],
                      ndl_thing_is_friend(world->profile, thing));
    }
}

static ndl_fixed floor_at(const ndl_world *world, const ndl_thing *thing)
{
    return world->sectors.items[ndl_level_sector_at(world->level, thing->x, thing->y)].floor;
}

// Vanilla: P_NightmareRespawn
static void respawn_monster(ndl_world *world, ndl_object *corpse)
{
    ndl_thing place = *thing_of(world, corpse->origin), *home = &place;
    if (!home->x && !home->y && !ndl_is_on(world, NDL_COMP_RESPAWN)) {
        home->x = corpse->x;
        home->y = corpse->y;
    }
    if (!ndl_check_position(world, corpse, home->x, home->y))
        return;
    ndl_spawn_fog(world, corpse->x, corpse->y, ndl_sector_of(world, corpse)->floor);
    ndl_spawn_fog(world, home->x, home->y, floor_at(world, home));
    ndl_object *monster = spawn_thing(world, corpse->type, corpse->origin, home);
    ndl_take_side(monster, corpse);
    monster->flags |= ambush_flag(home);
    monster->reaction = RESPAWN_REACTION;
    ndl_remove(world, corpse);
}

// The wait is counted on from the steps that it had left when it died.
void ndl_consider_respawn(ndl_world *world, ndl_object *object)
{
    if (ndl_monsters_respawn(world) && ++object->move_count >= MONSTER_REST &&
        ndl_on_beat(world, RESPAWN_PERIOD) && ndl_random(world, NDL_PR_RESPAWN) < RESPAWN_CHANCE)
        respawn_monster(world, object);
}

// The queue holds one less than its size, and drops the oldest.
void ndl_queue_item_return(ndl_world *world, const ndl_object *object)
{
    if (world->quirks.raven_state ||
        (object->flags & (NDL_FLAG_SPECIAL | NDL_FLAG_DROPPED)) != NDL_FLAG_SPECIAL ||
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
// Vanilla: P_RespawnSpecials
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
    spawn_thing(world, type, item.origin, thing);
}
