// What the sectors will do if the player does nothing, found by playing on in a ghost of the game.
// So whatever the simulation knows, from stairs to voodoo dolls, the plan knows too.
#ifndef NDL_PLAYTEST_FORECAST_H
#define NDL_PLAYTEST_FORECAST_H

#include "base/meter.h"
#include "playtest/ghost.h"
#include "playtest/nav.h"

// Heights are noted in frames, which get longer after the first half minute.
enum {
    NDL_SHORT_FRAME = 4,
    NDL_LONG_FRAME = 64,
    NDL_SHORT_FRAMES = 256,
    NDL_MOST_FRAMES = NDL_SHORT_FRAMES + 160,
};

// Bits.
enum { NDL_EXIT_USUAL = 1, NDL_EXIT_HIDDEN = 2, NDL_EXIT_ANY = 3 };

typedef struct ndl_track {
    int16_t floor[NDL_MOST_FRAMES], ceiling[NDL_MOST_FRAMES];
} ndl_track;

// Bits of ndl_forecast.cycles.
enum { NDL_FLOOR_CYCLES = 1, NDL_CEILING_CYCLES = 2 };

typedef struct ndl_forecast {
    const uint32_t *movers; // The sectors to watch.
    uint32_t mover_count;
    ndl_meter *meter;
    // What moves whatever the player does is not waited for. These may be NULL.
    const bool *is_restless; // For each sector,
    const ndl_band *range;   // with the heights that it takes.
    const bool *is_roaming;  // For each of the first `roaming_count` slots: a doll that goes round.
    uint32_t roaming_count;
    // For each sector. A plane that never stops has its whole range in all three.
    ndl_band *now, *span, *settled;
    uint8_t *cycles;
    uint32_t *track_of; // NDL_NONE unless it moves.
    ndl_track *tracks;
    uint32_t track_count;
    size_t track_room;

    uint32_t frame_count;
    uint32_t tics;  // Until all is still.
    uint32_t steps; // Of the ghost.
    uint64_t work;
    uint32_t exit; // An NDL_EXIT_ bit if the level ends.
    bool failed;
} ndl_forecast;

// `movers` is borrowed. Test the arena for failure, and free `tracks` in the end.
ndl_forecast ndl_forecast_create(ndl_arena *arena, uint32_t sector_count, const uint32_t *movers,
                                 uint32_t mover_count);

// Steps `ghost` until all is still, and for `least` tics in any case.
void ndl_forecast_play(ndl_forecast *forecast, ndl_game *ghost, uint32_t least);

// The same for any game. It is copied into `ghost` if anything is moving.
void ndl_forecast_game(ndl_forecast *forecast, const ndl_game *game, ndl_game *ghost);

// What one tic of a game costs as it stands, in units of work.
uint32_t ndl_tic_cost(const ndl_game *game);

// Whether something that will end is moving it.
bool ndl_sector_will_rest(const ndl_game *game, uint32_t sector);

// Gives each of `movers` its present heights.
void ndl_read_bands(const ndl_game *game, const uint32_t *movers, uint32_t count, ndl_band *bands);

static inline uint32_t ndl_frame_at(uint32_t tic)
{
    const uint32_t turn = NDL_SHORT_FRAMES * NDL_SHORT_FRAME;
    return tic < turn ? tic / NDL_SHORT_FRAME : NDL_SHORT_FRAMES + (tic - turn) / NDL_LONG_FRAME;
}

static inline uint32_t ndl_frame_start(uint32_t frame)
{
    uint32_t early = NDL_MIN(frame, NDL_SHORT_FRAMES);
    return early * NDL_SHORT_FRAME + (frame - early) * NDL_LONG_FRAME;
}

static inline bool ndl_footing_moves(const ndl_forecast *forecast, const ndl_nav_footing *footing)
{
    for (uint32_t i = 0; i < footing->mover_count; i++) {
        if (forecast->track_of[footing->movers[i]] != NDL_NONE)
            return true;
    }
    return false;
}

ndl_band ndl_band_in_frame(const ndl_forecast *forecast, const ndl_nav_footing *footing,
                           uint32_t frame);

#endif
