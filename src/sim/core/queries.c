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

const ndl_raven_player *ndl_world_raven_player(const ndl_world *world, uint32_t number)
{
    return world->quirks.raven_state ? &world->raven.players[number] : NULL;
}

uint32_t ndl_world_raven_flags(const ndl_world *world, uint32_t slot)
{
    return world->quirks.raven_state ? world->raven_objects.items[slot].flags : 0;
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

const ndl_profile *ndl_world_profile(const ndl_world *world)
{
    return world->profile;
}

const ndl_defs *ndl_world_defs(const ndl_world *world)
{
    return world->defs;
}

bool ndl_world_sector_is_busy(const ndl_world *world, uint32_t sector)
{
    return world->sectors.items[sector].mover != NDL_NONE ||
           (world->has_extras && world->sector_extras.items[sector].ceiling_mover != NDL_NONE);
}

uint32_t ndl_world_ceiling_flat(const ndl_world *world, uint32_t sector)
{
    return ndl_ceiling_flat_of(world, sector);
}

uint32_t ndl_world_scroll_count(const ndl_world *world)
{
    return world->level->scroller_count;
}

ndl_scroll ndl_world_scroll(const ndl_world *world, uint32_t nth)
{
    const ndl_scroller *scroller = &world->level->scrollers[nth];
    ndl_scroll scroll = scroller->scroll;
    bool is_steady = scroller->force == NDL_NONE;
    int32_t time = (int32_t)world->state.status.time;
    scroll.x = is_steady ? scroll.x * time : world->forces.items[scroller->force].x;
    scroll.y = is_steady ? scroll.y * time : world->forces.items[scroller->force].y;
    return scroll;
}

int32_t ndl_world_music_changer(const ndl_world *world, uint32_t player)
{
    enum { FIRST_CHANGER = 14100, CHANGERS = 65 };
    uint32_t number = world->boom.music_changers[player] - FIRST_CHANGER;
    return number < CHANGERS ? (int32_t)number : -1;
}
