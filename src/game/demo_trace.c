// A game's state after a tic, as one line of text. docs/demos.md defines it.
#include <stdio.h>

#include "game/game.h"
#include "nodeline/demo.h"
#include "sim/core/objects.h"

#define HASH_START 2166136261U

static uint32_t hash_in(uint32_t hash, int32_t value)
{
    hash = (hash ^ (uint32_t)value) * 16777619U;
    return hash ^ hash >> 15;
}

static uint32_t hash_object(const ndl_object *o)
{
    const int32_t values[] = {o->x,     o->y,     o->z,      (int32_t)o->angle, o->mom_x,
                              o->mom_y, o->mom_z, o->health, (int32_t)o->type,  (int32_t)o->frame,
                              o->tics};
    uint32_t hash = HASH_START;
    for (size_t i = 0; i < NDL_COUNT(values); i++)
        hash = hash_in(hash, values[i]);
    return hash;
}

uint32_t ndl_hash_objects(const ndl_world *world)
{
    uint32_t sum = 0;
    for (uint32_t i = 0; i < world->objects.count; i++) {
        if (ndl_object_in(world, i)->slot_use == NDL_SLOT_LIVE)
            sum += hash_object(ndl_object_in(world, i));
    }
    return sum;
}

uint32_t ndl_hash_sectors(const ndl_world *world)
{
    uint32_t hash = HASH_START;
    for (uint32_t i = 0; i < world->sectors.count; i++) {
        const ndl_sector_state *sector = &world->sectors.items[i];
        hash = hash_in(hash_in(hash_in(hash, sector->floor), sector->ceiling), sector->light);
    }
    return hash;
}

ndl_trace_row ndl_trace_row_of(const ndl_game *game)
{
    const ndl_world *world = &game->world;
    const ndl_player *player = ndl_world_player(world, 0);
    const ndl_object *body = ndl_body_of(world, player);
    ndl_trace_row row;
    snprintf(row.text, sizeof row.text,
             "%u\t%s\t%u\t%d\t%d\t%d\t%u\t%d\t%d\t%u\t%d\t%d\t%d\t%u\t%08x\t%08x\n",
             ndl_game_tic(game), world->level->map->name.text, world->state.carried.random, body->x,
             body->y, body->z, body->angle, player->health, player->armor, player->weapon,
             player->score.kills, player->score.items, player->score.secrets,
             world->thinkers.count - world->sector_thinkers.count, ndl_hash_objects(world),
             ndl_hash_sectors(world));
    return row;
}
