#include "playtest/ghost.h"

#include <stdlib.h>

#include "defs/boom/specials.h"
#include "game/game.h"
#include "sim/actors/combat.h"
#include "sim/core/objects.h"
#include "sim/physics/movement.h"
#include "sim/specials/movers.h"
#include "sim/specials/specials.h"

enum { SHOT_RANGE = UNITS(2048), FATAL_DAMAGE = 1000000 };

const ndl_tree *ndl_tree_in_play(const ndl_game *game)
{
    return game->world.level->tree;
}

ndl_line_special ndl_decode_line(const ndl_game *game, int32_t number)
{
    return ndl_profile_line_special(ndl_world_profile(&game->world), number);
}

ndl_sector_special ndl_decode_sector(const ndl_game *game, int32_t number)
{
    enum { DEADLY = 1000 };
    ndl_sector_special special =
        ndl_profile_sector_special(ndl_world_profile(&game->world), number);
    special.ends_level |= special.death >= NDL_DEATH_AND_EXIT;
    special.damage = special.death ? DEADLY : special.damage * (special.is_lava ? 2 : 1);
    return special;
}

bool ndl_line_passes_use(const ndl_game *game, uint32_t line)
{
    const ndl_world *world = &game->world;
    return !world->line_specials.items[line] ||
           ndl_profile_line_flags(world->profile, world->level->map->lines[line].flags) &
               NDL_BOOM_PASS_USE;
}

bool ndl_keys_open(const ndl_game *game, const ndl_line_special *special, uint32_t keys)
{
    return ndl_profile_unlocks(ndl_world_profile(&game->world), special, keys);
}

static bool turns_back(uint32_t end)
{
    return end == NDL_END_WAIT || end == NDL_END_TURN;
}

// Heretic has lifts that wait for no time at the top, which never runs out.
static bool stays_up(const ndl_sector_thinker *mover)
{
    return mover->kind == NDL_THINKER_LIFT && mover->at_high == NDL_END_WAIT && !mover->wait;
}

static bool is_stalled(const ndl_world *world, const ndl_sector_thinker *mover, bool is_ceiling)
{
    const ndl_sector_state *sector = &world->sectors.items[mover->sector];
    ndl_fixed height = is_ceiling ? sector->ceiling : sector->floor;
    bool rises = mover->direction > 0;
    return mover->traits & NDL_MOVER_HALTED ||
           (!mover->direction && stays_up(mover) && height == mover->high) ||
           (mover->direction && (rises ? mover->at_high : mover->at_low) == NDL_END_STAY &&
            height == (rises ? mover->high : mover->low));
}

// A sector with no neighbours to measure from sets off for the end of the world, for minutes.
static void note_runaway(const ndl_world *world, ndl_moving_plane *plane)
{
    enum { END_OF_WORLD = 31000, FAR_OFF = 1024 };
    const ndl_sector_state *sector = &world->sectors.items[plane->sector];
    int32_t height = ndl_to_units(plane->is_ceiling ? sector->ceiling : sector->floor);
    int32_t target = plane->direction > 0 ? plane->high : plane->low;
    if (!plane->direction || abs(target) < END_OF_WORLD || abs(target - height) < FAR_OFF)
        return;
    plane->is_perpetual = true;
    plane->low = NDL_MIN(height, target);
    plane->high = NDL_MAX(height, target);
}

bool ndl_next_moving_plane(const ndl_game *game, uint32_t *cursor, ndl_moving_plane *out)
{
    const ndl_world *world = &game->world;
    while (*cursor < world->sector_thinkers.count) {
        const ndl_sector_thinker *mover = &world->sector_thinkers.items[(*cursor)++];
        bool is_ceiling = mover->kind == NDL_THINKER_DOOR || mover->kind == NDL_THINKER_CEILING;
        bool is_floor = mover->kind == NDL_THINKER_FLOOR || mover->kind == NDL_THINKER_LIFT ||
                        mover->kind == NDL_THINKER_ELEVATOR;
        if ((!is_ceiling && !is_floor) || is_stalled(world, mover, is_ceiling))
            continue;
        *out = (ndl_moving_plane){
            .sector = mover->sector,
            .is_ceiling = is_ceiling,
            .is_perpetual =
                turns_back(mover->at_low) && turns_back(mover->at_high) && !stays_up(mover),
            .direction = mover->direction,
            .low = ndl_to_units(mover->low),
            .high = ndl_to_units(mover->high),
        };
        note_runaway(world, out);
        return true;
    }
    return false;
}

static ndl_object *body_of(ndl_game *game)
{
    return ndl_body_of(&game->world, ndl_player_at(&game->world, 0));
}

void ndl_ghost_begin(ndl_game *game)
{
    ndl_world *world = &game->world;
    const ndl_gear *gear = ndl_gear_of(game);
    for (uint32_t slot = 1; slot < world->objects.count; slot++) {
        ndl_object *object = ndl_object_in(world, slot);
        bool is_monster = ndl_is_live_monster(object);
        // What is not solid, like an item on a conveyor, only takes time.
        bool matters = object->flags & (NDL_FLAG_SOLID | NDL_FLAG_SHOOTABLE | NDL_FLAG_NO_BLOCKMAP);
        if (!is_monster && matters && !(object->flags & NDL_FLAG_MISSILE) &&
            object->type != gear->spawner)
            continue;
        if (object->slot_use != NDL_SLOT_LIVE || (object->type == gear->brain && !is_monster) ||
            (object->health <= 0 && object->tics != -1))
            continue; // A death may be about to change the map.
        object->flags |= NDL_FLAG_NO_CLIP | NDL_FLAG_NO_GRAVITY;
        object->tics = -1;
        ndl_halt(object);
        ndl_clear_flags(object, NDL_FLAG_SOLID | NDL_FLAG_SHOOTABLE | NDL_FLAG_SKULL_FLY |
                                    NDL_FLAG_COUNTS_AS_KILL);
    }
    ndl_player *player = ndl_player_at(world, 0);
    player->flags |= NDL_PLAYER_NO_CLIP | NDL_PLAYER_GOD;
    ndl_clear_flags(body_of(game), NDL_FLAG_SOLID | NDL_FLAG_SHOOTABLE);
    ndl_halt(body_of(game));
}

static int64_t total_health(const ndl_world *world)
{
    int64_t sum = 0;
    for (uint32_t slot = 1; slot < world->objects.count; slot++)
        sum += ndl_object_in(world, slot)->flags & NDL_FLAG_SHOOTABLE
                   ? ndl_object_in(world, slot)->health
                   : 0;
    return sum;
}

ndl_ghost_result ndl_ghost_trigger(ndl_game *game, uint32_t line)
{
    ndl_world *world = &game->world;
    ndl_make_room(world);
    world->frame_budget = NDL_MAX_OBJECTS;
    ndl_object *body = body_of(game);
    // Silent teleporters keep the traveller's place along the line.
    const ndl_divline *ray = &world->level->lines[line].ray;
    ndl_vertex middle = ndl_divline_at(ray, NDL_UNIT / 2);
    ndl_place(world, body, middle.x, middle.y,
              ndl_level_subsector_at(world->level, middle.x, middle.y));
    body->z = body->floor = ndl_sector_of(world, body)->floor;
    ndl_player_at(world, 0)->keys = NDL_ALL_KEYS;
    ndl_player_at(world, 0)->health = body->health; // A doll may have died for him.
    ndl_trigger how = ndl_decode_line(game, world->line_specials.items[line]).trigger;
    uint32_t overruns = world->state.overruns_met;
    int64_t health = total_health(world);
    world->exit = NDL_EXIT_NONE;
    if (how == NDL_TRIGGER_WALK)
        ndl_cross_line(world, line, body, false);
    else if (how == NDL_TRIGGER_GUN)
        ndl_shoot_line(world, line, body);
    else
        ndl_use_line(world, line, body);
    return (ndl_ghost_result){
        .teleports = body->x != middle.x || body->y != middle.y,
        .exits = world->exit != NDL_EXIT_NONE,
        .is_secret = world->exit == NDL_EXIT_SECRET,
        .kills = total_health(world) < health,
        .overruns = world->state.overruns_met & ~overruns,
    };
}

void ndl_ghost_kill(ndl_game *game, uint32_t type)
{
    ndl_world *world = &game->world;
    const ndl_gear *gear = ndl_gear_of(game);
    uint32_t rider = type == gear->mount ? gear->rider : type;
    world->frame_budget = NDL_MAX_OBJECTS;
    for (uint32_t slot = 1; slot < world->objects.count && !world->fault; slot++) {
        ndl_make_room(world);
        ndl_object *object = ndl_object_in(world, slot);
        if (object->slot_use != NDL_SLOT_LIVE || object->type != type || object->health <= 0)
            continue;
        if (rider != type) {
            ndl_remove(world, object);
            object = ndl_spawn(world, rider, object->x, object->y, object->z);
        }
        object->flags |= NDL_FLAG_SHOOTABLE;
        ndl_damage(world, object, NULL, NULL, NDL_MIN(object->health, FATAL_DAMAGE));
    }
}

static bool stop_at_once(ndl_world *world, const ndl_divline *path, const ndl_intercept *met,
                         void *context)
{
    (void)world, (void)path, (void)met, (void)context;
    return false;
}

uint32_t ndl_ghost_intercepts(ndl_game *game, ndl_vertex from, ndl_angle angle)
{
    ndl_world *world = &game->world;
    const ndl_world_state before = world->state; // An overrun writes into it.
    ndl_vertex reach = ndl_polar(SHOT_RANGE, angle);
    ndl_path_traverse(world, (ndl_divline){from.x, from.y, reach.x, reach.y}, NDL_TRACE_ALL,
                      stop_at_once, NULL);
    world->state = before;
    return world->intercepts.count;
}
