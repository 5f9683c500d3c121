// Where players appear, and with what.
#include "sim/actors/players.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/core/random.h"
#include "sim/core/spawn.h"
#include "sim/physics/movement.h"
#include "sim/specials/specials.h"

enum { DEATHMATCH_TRIES = 20, FOG_DISTANCE = 20 };

// From a start to its fog, for each 45 degrees from 0 to 360. It is meant to be 20 units ahead, but
// from 180 degrees on the original reads outside its sine table.
static const ndl_vertex fog_offsets[] = {
    {1310700, 500},      {926460, 927160}, {-500, 1310700},   {-927160, 926460}, {500, 876761216},
    {1311720, -1309700}, {500, 500},       {927160, 1311720}, {0, 500},
};

ndl_start ndl_start_of(const ndl_thing *thing)
{
    return (ndl_start){ndl_to_units(thing->x), ndl_to_units(thing->y), thing->angle, thing->type};
}

// The buttons start as held, so that the press which asked for a new life does nothing more.
// Vanilla: G_PlayerReborn
static void start_afresh(const ndl_defs *defs, ndl_player *player)
{
    *player = (ndl_player){
        .flags = NDL_PLAYER_PRESENT | NDL_PLAYER_HOLDS_FIRE | NDL_PLAYER_HOLDS_USE,
        .health = defs->misc.initial_health,
        .weapons = 1U << NDL_WEAPON_FIST | 1U << NDL_WEAPON_PISTOL,
        .weapon = NDL_WEAPON_PISTOL,
        .ammo = {[NDL_AMMO_BULLETS] = defs->misc.initial_bullets},
        .score = player->score,
    };
    for (uint32_t ammo = 0; ammo < NDL_AMMO_COUNT; ammo++)
        player->most_ammo[ammo] = defs->ammo[ammo].most;
}

// Vanilla: P_SpawnPlayer
void ndl_spawn_player(ndl_world *world, ndl_start start)
{
    uint32_t number = (uint32_t)start.type - 1;
    if (number >= NDL_MAX_PLAYERS || !(ndl_player_at(world, number)->flags & NDL_PLAYER_PRESENT))
        return;
    ndl_player *player = ndl_player_at(world, number);
    bool is_afresh = player->flags & (NDL_PLAYER_DEAD | NDL_PLAYER_RESTARTING);
    if (is_afresh)
        start_afresh(world->defs, player);
    if (world->hooks->start_player)
        world->hooks->start_player(world, player, is_afresh);

    ndl_object *body =
        ndl_spawn(world, world->roles->player, UNITS(start.x), UNITS(start.y), NDL_ON_FLOOR);
    body->flags |= number << NDL_FLAG_COLOUR_SHIFT;
    body->angle = ndl_facing_of(start.degrees);
    body->player = number;
    body->health = player->health;

    player->body = ndl_slot_of(world, body);
    player->refires = player->damage_count = player->bonus_count = player->extra_light = 0;
    world->boom.bobs[number] = (ndl_vertex){0};
    player->eye_height = NDL_STANDING_EYE;
    player->eye = body->z + NDL_STANDING_EYE;
    if (world->rules.mode != NDL_MODE_COOPERATIVE)
        player->keys = NDL_ALL_KEYS;
    player->flash.frame = 0;
    player->next_weapon = NDL_NONE;
    ndl_raise_weapon(world, player);
}

// As the level starts, only an earlier player on the very spot is in the way.
static bool is_unclaimed(ndl_world *world, uint32_t number, ndl_start start)
{
    for (uint32_t earlier = 0; earlier < number; earlier++) {
        const ndl_object *body = ndl_object_or_null(world, ndl_player_at(world, earlier)->body);
        if (body && body->x == UNITS(start.x) && body->y == UNITS(start.y))
            return false;
    }
    return true;
}

void ndl_queue_corpse(ndl_world *world, const ndl_object *corpse)
{
    uint32_t *oldest = &world->state.corpses[world->state.corpse_count++ % NDL_CORPSE_LIMIT];
    ndl_remove(world, ndl_object_in(world, *oldest));
    *oldest = ndl_slot_of(world, corpse);
}

static void spawn_arrival_fog(ndl_world *world, ndl_start start)
{
    uint32_t eighth = (uint32_t)(start.degrees / 45);
    ndl_vertex offset = fog_offsets[eighth < NDL_COUNT(fog_offsets) ? eighth : eighth % 8];
    ndl_angle facing = ndl_facing_of(start.degrees);
    if (world->quirks.true_spawn_fog)
        offset = (ndl_vertex){FOG_DISTANCE * ndl_cosine(facing), FOG_DISTANCE * ndl_sine(facing)};
    ndl_fixed x = UNITS(start.x), y = UNITS(start.y);
    ndl_spawn_fog(world, x + offset.x, y + offset.y,
                  world->sectors.items[ndl_level_sector_at(world->level, x, y)].floor);
}

// The test is made with the old body, so a crushed one fits anywhere. Where only what is solid can
// be blocked, it has to be solid for the moment.
static bool has_room(ndl_world *world, ndl_object *old_body, ndl_start start)
{
    uint32_t lent = world->quirks.only_solids_block ? NDL_FLAG_SOLID : 0;
    old_body->flags |= lent;
    if (world->quirks.raven_state)
        ndl_set_raven(world, old_body, NDL_RAVEN_OVER_UNDER, false);
    bool fits = ndl_check_position(world, old_body, UNITS(start.x), UNITS(start.y));
    if (world->quirks.raven_state)
        ndl_set_raven(world, old_body, NDL_RAVEN_OVER_UNDER, true);
    ndl_clear_flags(old_body, lent);
    return fits;
}

// Vanilla: G_CheckSpot
static bool try_start(ndl_world *world, uint32_t number, ndl_start start)
{
    const ndl_player *player = ndl_player_at(world, number);
    if (player->body ? !has_room(world, ndl_body_of(world, player), start)
                     : !is_unclaimed(world, number, start))
        return false;
    if (player->body && !world->quirks.stand_in_spawns)
        ndl_queue_corpse(world, ndl_body_of(world, player));
    if (player->body)
        spawn_arrival_fog(world, start);
    start.type = (int32_t)number + 1;
    ndl_spawn_player(world, start);
    return true;
}

// Vanilla: G_DeathMatchSpawnPlayer
static bool try_deathmatch_starts(ndl_world *world, uint32_t number)
{
    const ndl_level *level = world->level;
    uint32_t count = level->deathmatch_start_count;
    if (count < NDL_MAX_PLAYERS)
        ndl_note_overrun(world, NDL_OVERRUN_DEATHMATCH_STARTS);
    for (int tries = 0; count && tries < DEATHMATCH_TRIES; tries++) {
        uint32_t pick = (uint32_t)ndl_random(world, NDL_PR_DEATHMATCH_SPAWN) % count;
        if (try_start(world, number,
                      ndl_start_of(&level->map->things[level->deathmatch_starts[pick]])))
            return true;
    }
    return false;
}

static bool try_player_starts(ndl_world *world, uint32_t number)
{
    const ndl_start *starts = world->state.carried.starts;
    bool is_placed = try_start(world, number, starts[number]);
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS && !is_placed; i++)
        is_placed = try_start(world, number, starts[i]);
    return is_placed;
}

// With no room anywhere, the player goes to its own start and is stuck there.
// Vanilla: G_DoReborn
void ndl_respawn_player(ndl_world *world, uint32_t number)
{
    ndl_body_of(world, ndl_player_at(world, number))->player = NDL_NONE;
    bool is_placed = world->rules.mode == NDL_MODE_COOPERATIVE
                         ? try_player_starts(world, number)
                         : try_deathmatch_starts(world, number);
    if (!is_placed)
        ndl_spawn_player(world, world->state.carried.starts[number]);
}

void ndl_join_deathmatch(ndl_world *world, uint32_t number)
{
    ndl_start start = world->state.carried.starts[number];
    ndl_player *player = ndl_player_at(world, number);
    ndl_object *stand_in =
        world->quirks.stand_in_spawns
            ? ndl_spawn(world, world->roles->player, UNITS(start.x), UNITS(start.y), 0)
            : NULL;
    player->body = ndl_slot_of(world, stand_in);
    ndl_respawn_player(world, number);
    if (!stand_in)
        return;
    ndl_remove(world, stand_in);
    player->body = ndl_body_of(world, player) == stand_in ? NDL_NO_OBJECT : player->body;
}
