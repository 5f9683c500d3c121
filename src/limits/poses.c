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
    movers->passing = NDL_NEW(&s->arena, uint8_t, movers->count);
    movers->multiplayer = NDL_NEW(&s->arena, uint8_t, movers->count);
    movers->swept_count = 1;
    for (uint32_t i = 0; i < movers->count && !s->arena.failed; i++) {
        widest[i] = widest_pose(s, i);
        if (widest[i])
            movers->swept_count = 2;
    }
    for (uint32_t i = 0; i < sector_count && !s->arena.failed; i++) {
        const ndl_sector_reach *sector = &s->reach->sectors[i];
        for (uint32_t pose = 1; pose < NDL_MAX_POSES && of_sector[i] != NDL_NONE; pose++)
            movers->passing[of_sector[i]] |=
                (uint8_t)((sector->passing_poses >> NDL_MIN(pose, sector->pose_count - 1) & 1)
                          << pose);
    }
}

static bool has_pose(const ndl_sector_reach *sector, ndl_pose pose)
{
    for (uint32_t i = 0; i < sector->pose_count; i++)
        if (sector->poses[i].floor == pose.floor && sector->poses[i].ceiling == pose.ceiling)
            return true;
    return sector->pose_count == NDL_MAX_POSES; // There was no room for more.
}

void ndl_find_multiplayer_poses(ndl_search *s)
{
    for (uint32_t i = 0; i < s->map->sector_count && s->lone_reach; i++) {
        uint32_t mover = s->movers.of_sector[i];
        for (uint32_t pose = 1; pose < NDL_MAX_POSES && mover != NDL_NONE; pose++) {
            if (has_pose(&s->lone_reach->sectors[i], pose_of(s, i, pose)))
                continue;
            s->movers.multiplayer[mover] |= (uint8_t)(1U << pose);
            s->multiplayer_differs = true;
        }
    }
}

uint32_t ndl_next_passing_mover(const ndl_search *s, const uint8_t *state, uint32_t first)
{
    for (uint32_t mover = first; mover < s->movers.count; mover++)
        if (s->movers.passing[mover] >> state[mover] & 1)
            return mover;
    return NDL_NONE;
}

void ndl_state_like(const ndl_search *s, const ndl_sector_move *moves, uint32_t count,
                    uint8_t *state)
{
    for (uint32_t i = 0; i < s->map->sector_count; i++) {
        const ndl_sector_reach *sector = &s->reach->sectors[i];
        for (uint32_t pose = 1; pose < sector->pose_count && s->movers.of_sector[i] != NDL_NONE;
             pose++)
            for (uint32_t k = 0; k < count; k++)
                if (moves[k].floor == sector->poses[pose].floor &&
                    moves[k].ceiling == sector->poses[pose].ceiling)
                    state[s->movers.of_sector[i]] = (uint8_t)pose;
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
