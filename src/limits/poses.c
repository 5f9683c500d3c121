// The doors, lifts and floors that the search moves.
#include "limits/search.h"

// A sector with fewer poses than its mover stays in its last.
static ndl_pose pose_of(const ndl_search *s, uint32_t sector, uint32_t pose)
{
    const ndl_sector_reach *reach = &s->reach->sectors[sector];
    return reach->poses[NDL_MIN(pose, reach->pose_count - 1)];
}

uint32_t ndl_pose_count(const ndl_search *s, uint32_t mover)
{
    const ndl_groups *sectors = &s->movers.sectors;
    uint32_t most = 1;
    for (uint32_t i = sectors->starts[mover]; i < sectors->starts[mover + 1]; i++)
        most = NDL_MAX(most, s->reach->sectors[sectors->items[i]].pose_count);
    return most;
}

static uint8_t widest_pose(const ndl_search *s, uint32_t mover)
{
    const ndl_groups *sectors = &s->movers.sectors;
    uint8_t widest = 0;
    int64_t most = INT64_MIN;
    for (uint8_t pose = 0; pose < (uint8_t)NDL_MAX_POSES; pose++) {
        int64_t room = 0;
        for (uint32_t i = sectors->starts[mover]; i < sectors->starts[mover + 1]; i++) {
            ndl_pose heights = pose_of(s, sectors->items[i], pose);
            room += (int64_t)heights.ceiling - heights.floor;
        }
        if (room > most) {
            most = room;
            widest = pose;
        }
    }
    return widest;
}

void ndl_find_movers(ndl_search *s)
{
    uint32_t sector_count = s->map->sector_count;
    ndl_movers *movers = &s->movers;
    uint32_t *of_sector = NDL_NEW(&s->arena, uint32_t, sector_count);
    uint32_t *of_group = NDL_NEW(&s->arena, uint32_t, sector_count); // Plus one.
    if (s->arena.failed)
        return;
    for (uint32_t i = 0; i < sector_count; i++) {
        const ndl_sector_reach *sector = &s->reach->sectors[i];
        bool moves = sector->pose_count > 1 && !s->options.is_static;
        if (moves && !of_group[sector->group])
            of_group[sector->group] = ++movers->count;
        of_sector[i] = moves ? of_group[sector->group] - 1 : NDL_NONE;
    }
    movers->of_sector = of_sector;
    movers->sectors = ndl_group_items(&s->arena, of_sector, sector_count, movers->count);
    uint8_t *widest = NDL_NEW(&s->arena, uint8_t, movers->count);
    movers->swept[0] = NDL_NEW(&s->arena, uint8_t, movers->count);
    movers->swept[1] = widest;
    movers->swept_count = 1;
    for (uint32_t i = 0; i < movers->count && !s->arena.failed; i++) {
        widest[i] = widest_pose(s, i);
        if (widest[i])
            movers->swept_count = 2;
    }
}

void ndl_set_pose(const ndl_search *s, ndl_worker *worker, uint32_t mover, uint8_t pose)
{
    const ndl_groups *sectors = &s->movers.sectors;
    worker->state[mover] = pose;
    for (uint32_t i = sectors->starts[mover]; i < sectors->starts[mover + 1]; i++) {
        ndl_pose heights = pose_of(s, sectors->items[i], pose);
        ndl_scene_move_sector(worker->scene,
                              (ndl_sector_move){sectors->items[i], heights.floor, heights.ceiling});
    }
}

void ndl_set_state(const ndl_search *s, ndl_worker *worker, const uint8_t *state)
{
    for (uint32_t mover = 0; mover < s->movers.count; mover++)
        if (worker->state[mover] != state[mover])
            ndl_set_pose(s, worker, mover, state[mover]);
}
