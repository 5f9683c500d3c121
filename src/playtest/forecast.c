#include "playtest/forecast.h"

#include "base/hash.h"

// A doll on a conveyor may go round for ever, so it is watched only so long.
enum { DOLL_TICS = 60 * NDL_TICS_PER_SECOND, ROUND_TICS = 4 * NDL_TICS_PER_SECOND };

// Measured, in units of work.
enum {
    TIC_COST = 600,
    OBJECT_COST = 5,
    MONSTER_COST = 30,
    MOTION_COST = 500,
    MOST_WORK = 200000000
};

uint32_t ndl_tic_cost(const ndl_game *game)
{
    uint32_t count, cost = TIC_COST, cursor = 0;
    const ndl_object *objects = ndl_world_objects(ndl_game_world(game), &count);
    for (const ndl_object *o = objects; o < objects + count; o++) {
        if (o->slot_use == NDL_SLOT_LIVE)
            cost += OBJECT_COST + (o->mom_x || o->mom_y ? MOTION_COST : 0U) +
                    (ndl_is_live_monster(o) ? MONSTER_COST * (o->target ? 3U : 1U) : 0);
    }
    for (ndl_moving_plane plane; ndl_next_moving_plane(game, &cursor, &plane);)
        cost += plane.direction ? MOTION_COST : 0;
    return cost + 3 * cursor + 10 * ndl_world_scroll_count(ndl_game_world(game));
}

ndl_forecast ndl_forecast_create(ndl_arena *arena, uint32_t sector_count, const uint32_t *movers,
                                 uint32_t mover_count)
{
    return (ndl_forecast){
        .movers = movers,
        .mover_count = mover_count,
        .now = NDL_NEW(arena, ndl_band, sector_count),
        .span = NDL_NEW(arena, ndl_band, sector_count),
        .settled = NDL_NEW(arena, ndl_band, sector_count),
        .cycles = NDL_NEW(arena, uint8_t, sector_count),
        .track_of = NDL_NEW(arena, uint32_t, sector_count),
    };
}

static ndl_band band_of_state(const ndl_sector_state *sector)
{
    int32_t floor = ndl_to_units(sector->floor);
    return (ndl_band){floor, floor, ndl_to_units(sector->ceiling)};
}

void ndl_read_bands(const ndl_game *game, const uint32_t *movers, uint32_t count, ndl_band *bands)
{
    const ndl_sector_state *sectors = ndl_world_sectors(ndl_game_world(game));
    for (uint32_t i = 0; i < count; i++)
        bands[movers[i]] = band_of_state(&sectors[movers[i]]);
}

static void begin(ndl_forecast *f, const ndl_game *game)
{
    ndl_read_bands(game, f->movers, f->mover_count, f->now);
    for (uint32_t i = 0; i < f->mover_count; i++) {
        uint32_t sector = f->movers[i];
        f->span[sector] = f->settled[sector] = f->now[sector];
        f->track_of[sector] = NDL_NONE;
        f->cycles[sector] = 0;
    }
    f->frame_count = 1;
    f->track_count = f->tics = f->steps = f->exit = 0;
    f->work = 0;
}

static void widen_for_cycle(ndl_band *band, const ndl_moving_plane *plane)
{
    if (plane->is_ceiling)
        band->ceiling = NDL_MAX(band->ceiling, plane->high);
    else
        *band = (ndl_band){NDL_MIN(band->low, plane->low), NDL_MAX(band->high, plane->high),
                           band->ceiling};
}

static void note_cycles(ndl_forecast *f, const ndl_game *game)
{
    for (uint32_t i = 0; f->is_restless && i < f->mover_count; i++) {
        uint32_t sector = f->movers[i];
        if (f->is_restless[sector] && f->track_of[sector] != NDL_NONE) {
            f->cycles[sector] = NDL_FLOOR_CYCLES;
            f->span[sector] = f->settled[sector] =
                ndl_band_joined(f->span[sector], f->range[sector]);
        }
    }
    ndl_moving_plane plane;
    for (uint32_t cursor = 0; ndl_next_moving_plane(game, &cursor, &plane);) {
        if (!plane.is_perpetual)
            continue;
        f->cycles[plane.sector] |= plane.is_ceiling ? NDL_CEILING_CYCLES : NDL_FLOOR_CYCLES;
        widen_for_cycle(&f->span[plane.sector], &plane);
        widen_for_cycle(&f->settled[plane.sector], &plane);
    }
}

static bool is_anything_pending(const ndl_forecast *f, const ndl_game *game)
{
    ndl_moving_plane plane;
    for (uint32_t cursor = 0; ndl_next_moving_plane(game, &cursor, &plane);) {
        if (!plane.is_perpetual && !(f->is_restless && f->is_restless[plane.sector]))
            return true;
    }
    return false;
}

bool ndl_sector_will_rest(const ndl_game *game, uint32_t sector)
{
    ndl_moving_plane plane;
    for (uint32_t cursor = 0; ndl_next_moving_plane(game, &cursor, &plane);) {
        if (!plane.is_perpetual && sector == plane.sector)
            return true;
    }
    return false;
}

// 0 if there are none.
static uint64_t hash_dolls(const ndl_forecast *f, const ndl_game *game)
{
    uint32_t count, body = ndl_bot_player(game)->body;
    const ndl_object *objects = ndl_world_objects(ndl_game_world(game), &count);
    uint64_t hash = 0;
    for (uint32_t slot = 1; slot < count; slot++) {
        const ndl_object *o = &objects[slot];
        if (o->player != NDL_NONE && slot != body && o->slot_use == NDL_SLOT_LIVE)
            hash = ndl_mix(hash + 1 +
                           (slot < f->roaming_count && f->is_roaming[slot]
                                ? 0
                                : ((uint64_t)o->x << 32 ^ (uint32_t)o->y) + (uint32_t)o->z));
    }
    return hash;
}

static ndl_track *begin_track(ndl_forecast *f, uint32_t sector)
{
    if (!NDL_RESERVE(f->tracks, f->track_room, f->track_count + 1)) {
        f->failed = true;
        return NULL;
    }
    ndl_track *track = &f->tracks[f->track_of[sector] = f->track_count++];
    for (uint32_t frame = 0; frame < f->frame_count; frame++) {
        track->floor[frame] = (int16_t)f->now[sector].low;
        track->ceiling[frame] = (int16_t)f->now[sector].ceiling;
    }
    return track;
}

static void add_frame(ndl_forecast *f, const ndl_game *ghost)
{
    const ndl_sector_state *sectors = ndl_world_sectors(ndl_game_world(ghost));
    for (uint32_t i = 0; i < f->mover_count; i++) {
        uint32_t sector = f->movers[i];
        ndl_band band = band_of_state(&sectors[sector]), *span = &f->span[sector];
        bool is_tracked = f->track_of[sector] != NDL_NONE;
        if (!is_tracked && band.low == f->now[sector].low && band.ceiling == f->now[sector].ceiling)
            continue;
        ndl_track *track = is_tracked ? &f->tracks[f->track_of[sector]] : begin_track(f, sector);
        if (!track)
            continue;
        track->floor[f->frame_count] = (int16_t)band.low;
        track->ceiling[f->frame_count] = (int16_t)band.ceiling;
        *span = ndl_band_joined(*span, band);
        f->settled[sector] = band;
    }
    f->frame_count++;
}

// Returns false once the level is over.
static bool step(ndl_forecast *f, ndl_game *ghost)
{
    const ndl_command idle[NDL_MAX_PLAYERS] = {{0}};
    f->steps++;
    if (ndl_game_step(ghost, idle, NULL))
        return false;
    uint32_t count;
    const ndl_event *events = ndl_world_events(ndl_game_world(ghost), &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == NDL_EVENT_LEVEL_FINISHED)
            f->exit = events[i].value ? NDL_EXIT_HIDDEN : NDL_EXIT_USUAL;
    }
    return !f->exit;
}

void ndl_forecast_play(ndl_forecast *f, ndl_game *ghost, uint32_t least)
{
    begin(f, ghost);
    uint64_t dolls = hash_dolls(f, ghost);
    uint32_t cost = 0;
    least = NDL_MAX(least, f->roaming_count ? ROUND_TICS : 0U);
    for (bool goes_on = true; goes_on && f->frame_count < NDL_MOST_FRAMES;) {
        for (; goes_on && f->steps < ndl_frame_start(f->frame_count); f->work += cost) {
            goes_on = step(f, ghost);
            cost = f->steps % 32 == 1 ? ndl_tic_cost(ghost) + f->mover_count / 2 : cost;
        }
        add_frame(f, ghost);
        uint64_t before = dolls;
        dolls = dolls ? hash_dolls(f, ghost) : 0;
        goes_on &= f->steps < least || (dolls != before && f->steps < DOLL_TICS) ||
                   is_anything_pending(f, ghost);
        goes_on &= f->work < MOST_WORK && (f->frame_count % 16 || ndl_meter_advance(f->meter, 0));
    }
    f->tics = f->track_count || f->exit ? f->steps : 0;
    note_cycles(f, ghost);
}

void ndl_forecast_game(ndl_forecast *f, const ndl_game *game, ndl_game *ghost)
{
    if (!is_anything_pending(f, game) && !hash_dolls(f, game)) {
        begin(f, game);
        note_cycles(f, game);
    } else if (ndl_game_assign(ghost, game, NULL)) {
        f->failed = true;
        begin(f, game);
    } else {
        ndl_ghost_begin(ghost);
        ndl_forecast_play(f, ghost, 0);
    }
}

ndl_band ndl_band_in_frame(const ndl_forecast *f, const ndl_nav_footing *footing, uint32_t frame)
{
    frame = NDL_MIN(frame, f->frame_count - 1);
    ndl_band band = {footing->floor, footing->floor, footing->ceiling};
    for (uint32_t i = 0; i < footing->mover_count; i++) {
        uint32_t sector = footing->movers[i];
        ndl_band own = f->span[sector];
        if (f->track_of[sector] != NDL_NONE && !f->cycles[sector]) {
            const ndl_track *track = &f->tracks[f->track_of[sector]];
            own = (ndl_band){track->floor[frame], track->floor[frame], track->ceiling[frame]};
        }
        band = ndl_band_shared(band, own);
    }
    return band;
}
