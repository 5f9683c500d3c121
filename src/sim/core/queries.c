// Reading a world from outside.
#include "sim/core/state.h"

const ndl_object *ndl_world_objects(const ndl_world *world, uint32_t *slot_count)
{
    *slot_count = world->objects.count;
    return world->objects.items;
}

const ndl_player *ndl_world_player(const ndl_world *world, uint32_t number)
{
    return &world->state.carried.players[number];
}

const ndl_map *ndl_world_map(const ndl_world *world)
{
    return world->level->map;
}

const ndl_level_status *ndl_world_status(const ndl_world *world)
{
    return &world->state.status;
}

const ndl_sector_state *ndl_world_sectors(const ndl_world *world)
{
    return world->sectors.items;
}

const int32_t *ndl_world_line_specials(const ndl_world *world)
{
    return world->line_specials.items;
}

const ndl_event *ndl_world_events(const ndl_world *world, uint32_t *count)
{
    *count = world->events.count;
    return world->events.items;
}

ndl_vertex ndl_world_sector_centre(const ndl_world *world, uint32_t sector)
{
    ndl_box bounds = world->level->sectors[sector].bounds;
    return (ndl_vertex){bounds.left / 2 + bounds.right / 2, bounds.bottom / 2 + bounds.top / 2};
}
