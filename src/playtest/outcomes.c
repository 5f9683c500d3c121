// Learning what triggers do, by setting each off in a ghost of the game: once on its own, and then
// after all the others, since most heights are measured from neighbours that may have moved.
#include <stdlib.h>
#include <string.h>

#include "playtest/course.h"

enum {
    CRUSHING_TICS = 20 * NDL_TICS_PER_SECOND,
    MOST_REPEATS = 8,
    ROUNDS_TOGETHER = 2,
    LEARNING_BUDGET = 20,
};

typedef struct learner {
    ndl_bot_course *course;
    ndl_forecast forecast;
    ndl_game *base, *ghost;
    bool *is_movable;
    ndl_arena arena;
} learner;

static const ndl_band no_widening = {NDL_FAR, -NDL_FAR, -NDL_FAR};

static void widen(learner *l, ndl_outcome *outcome, uint32_t sector, ndl_band band)
{
    uint32_t at = 0;
    while (at < outcome->count && outcome->widenings[at].sector != sector)
        at++;
    if (!NDL_RESERVE(outcome->widenings, outcome->room, at + 1)) {
        l->course->arena.failed = true;
        return;
    }
    if (at == outcome->count)
        outcome->widenings[outcome->count++] = (ndl_widening){sector, no_widening};
    outcome->widenings[at].band = ndl_band_joined(outcome->widenings[at].band, band);
}

static void play(learner *l, ndl_game *ghost, uint32_t least)
{
    ndl_bot_course *c = l->course;
    ndl_forecast *f = &l->forecast;
    ndl_forecast_play(f, ghost, least);
    c->work += f->work + c->game_bytes / 4;
    c->arena.failed |= f->failed;
    for (uint32_t i = 0; i < f->mover_count; i++) {
        if (f->track_of[i] != NDL_NONE || f->cycles[i]) {
            l->is_movable[i] = true;
            c->range[i] = ndl_band_joined(c->range[i], f->span[i]);
        }
    }
}

static void note_restless(learner *l, bool *is_restless)
{
    ndl_moving_plane plane;
    for (uint32_t cursor = 0; ndl_next_moving_plane(l->ghost, &cursor, &plane);)
        is_restless[plane.sector] = true;
}

// Returns whether it changed anything for good.
static bool note_moves(learner *l, ndl_outcome *outcome, const bool *was_moving)
{
    const ndl_forecast *f = &l->forecast;
    bool lasts = false;
    for (uint32_t i = 0; i < f->mover_count; i++) {
        if (was_moving[i] || (f->track_of[i] == NDL_NONE && !f->cycles[i]))
            continue;
        ndl_band now = f->now[i], band = f->span[i];
        // Where it started is no doing of the trigger's.
        band.low = band.low < now.low || f->cycles[i] ? band.low : no_widening.low;
        band.high = band.high > now.high || f->cycles[i] ? band.high : no_widening.high;
        band.ceiling = band.ceiling > now.ceiling ? band.ceiling : no_widening.ceiling;
        widen(l, outcome, i, band);
        lasts |= f->cycles[i] || memcmp(&now, &f->settled[i], sizeof now) != 0;
    }
    return lasts;
}

// A door that is open already shows no move, but would open again if something shut it.
static void note_idle_movers(learner *l, ndl_outcome *outcome, const bool *was_moving)
{
    const ndl_sector_state *sectors = ndl_world_sectors(ndl_game_world(l->ghost));
    ndl_moving_plane plane;
    for (uint32_t cursor = 0; ndl_next_moving_plane(l->ghost, &cursor, &plane);) {
        int32_t floor = ndl_to_units(sectors[plane.sector].floor);
        if (was_moving[plane.sector])
            continue;
        if (plane.is_ceiling && plane.direction > 0)
            widen(l, outcome, plane.sector, (ndl_band){NDL_FAR, -NDL_FAR, plane.high});
        else if (!plane.is_ceiling && plane.low == floor && plane.high == floor)
            widen(l, outcome, plane.sector, (ndl_band){floor, floor, -NDL_FAR});
    }
}

// A crusher never comes to rest, so it must be watched until it has killed what is under it.
// Otherwise some later trigger would get the credit for a brain's death.
static bool may_crush(const learner *l, const ndl_bot_trigger *trigger, const bool *was_moving)
{
    if (!ndl_special_of(l->course, trigger).effect.crush)
        return false;
    uint32_t count;
    const ndl_world *world = ndl_game_world(l->ghost);
    const ndl_object *objects = ndl_world_objects(world, &count);
    for (const ndl_object *o = objects; o < objects + count; o++) {
        if (o->slot_use == NDL_SLOT_LIVE && o->flags & NDL_FLAG_SHOOTABLE &&
            !was_moving[o->sector] && ndl_world_sector_is_busy(world, o->sector))
            return true;
    }
    return false;
}

static bool set_off(learner *l, ndl_outcome *outcome, bool *was_moving)
{
    ndl_bot_course *c = l->course;
    const ndl_bot_trigger *trigger = &c->triggers[outcome->trigger];
    memcpy(was_moving, c->is_restless, c->map->sector_count);
    note_restless(l, was_moving);
    bool kills = trigger->act == NDL_ACT_KILL;
    ndl_ghost_result result = {0};
    if (kills)
        ndl_ghost_kill(l->ghost, ndl_bot_object(c->start, trigger->subject)->type);
    else
        result = ndl_ghost_trigger(l->ghost, trigger->subject);
    outcome->overruns |= result.overruns;
    if (result.teleports && !outcome->teleports) {
        outcome->teleports = true;
        outcome->arrival = ndl_vec_at(ndl_bot_body(l->ghost));
    }
    if (result.exits) {
        outcome->exit = result.is_secret ? NDL_EXIT_HIDDEN : NDL_EXIT_USUAL;
        return false;
    }
    note_idle_movers(l, outcome, was_moving);
    uint32_t death_tics = ndl_gear_of(c->start)->death_tics;
    play(l, l->ghost,
         may_crush(l, trigger, was_moving) ? CRUSHING_TICS + death_tics
         : kills || result.kills           ? death_tics
                                           : 0);
    outcome->exit |= l->forecast.exit;
    outcome->exit_tics = NDL_MAX(outcome->exit_tics, l->forecast.exit ? l->forecast.tics : 0);
    bool lasts = note_moves(l, outcome, was_moving);
    outcome->lasts |= lasts;
    return lasts && !outcome->exit;
}

static bool goes_on(const learner *l)
{
    return !l->course->arena.failed && ndl_meter_advance(l->course->meter, 0) &&
           l->course->work < LEARNING_BUDGET * NDL_WORK_PER_BUDGET;
}

static void assign(learner *l, ndl_game *to, const ndl_game *from)
{
    l->course->arena.failed |= ndl_game_assign(to, from, NULL) != NDL_OK;
}

void ndl_brief_forecast(const ndl_bot_course *c, ndl_forecast *forecast)
{
    forecast->meter = c->meter;
    forecast->is_restless = c->is_restless;
    forecast->range = c->range;
    forecast->is_roaming = c->is_roaming;
    forecast->roaming_count = c->roaming_count;
}

// Lets whatever the map does by itself run its course, and notes what is still going on then.
static void settle_base(learner *l)
{
    ndl_bot_course *c = l->course;
    ndl_ghost_begin(l->base);
    play(l, l->base, 0);
    if (!l->forecast.exit)
        play(l, l->base, 0);
    if (l->forecast.exit) {
        assign(l, l->base, c->start);
        ndl_ghost_begin(l->base);
        return;
    }
    for (uint32_t i = 0; i < c->map->sector_count; i++)
        c->is_restless[i] = l->forecast.track_of[i] != NDL_NONE && !l->forecast.cycles[i];
    assign(l, l->ghost, l->base);
    play(l, l->base, 0);
    uint32_t count;
    ndl_world_objects(ndl_game_world(c->start), &count);
    c->is_roaming = NDL_NEW(&c->arena, bool, count);
    for (uint32_t slot = 0; slot < count && !c->arena.failed; slot++) {
        const ndl_object *then = ndl_bot_object(l->ghost, slot),
                         *now = ndl_bot_object(l->base, slot);
        c->is_roaming[slot] = now->player != NDL_NONE && (now->x != then->x || now->y != then->y);
        c->roaming_count = c->is_roaming[slot] ? slot + 1 : c->roaming_count;
    }
    ndl_brief_forecast(c, &l->forecast);
}

static void experiment(learner *l, bool *was_moving)
{
    ndl_bot_course *c = l->course;
    settle_base(l);
    for (uint32_t i = 0; i < c->outcome_count && goes_on(l); i++) {
        assign(l, l->ghost, l->base);
        for (int repeats = 0;
             repeats < MOST_REPEATS && !c->arena.failed && set_off(l, &c->outcomes[i], was_moving);)
            repeats++;
    }
    // Forwards and then backwards, so that each comes after every other once.
    for (uint32_t round = 0; round < ROUNDS_TOGETHER; round++) {
        assign(l, l->ghost, l->base);
        for (uint32_t k = 0; k < 2 * c->outcome_count && goes_on(l) &&
                             c->work < LEARNING_BUDGET / 4 * NDL_WORK_PER_BUDGET;
             k++) {
            uint32_t i = k % c->outcome_count;
            ndl_outcome *outcome = &c->outcomes[round ? c->outcome_count - 1 - i : i];
            const ndl_bot_trigger *trigger = &c->triggers[outcome->trigger];
            // Those that leave no mark go last. Plain doors are the same in any order.
            bool is_due = outcome->lasts || !outcome->count ? k == i : k != i && !round;
            if (!is_due || outcome->exit || outcome->teleports ||
                (trigger->act == NDL_ACT_KILL && !outcome->count))
                continue;
            set_off(l, outcome, was_moving);
            if (outcome->exit)
                assign(l, l->ghost, l->base);
        }
    }
}

// A tagged sector may move in some state that no experiment met.
static void add_tagged_sectors(learner *l)
{
    const ndl_bot_course *c = l->course;
    ndl_keyed *tags = NDL_NEW(&l->arena, ndl_keyed, c->map->line_count);
    uint32_t count = 0;
    for (uint32_t i = 0; tags && i < c->map->line_count; i++) {
        const ndl_line *line = &c->map->lines[i];
        ndl_effect_kind kind = ndl_decode_line(c->start, line->special).effect.kind;
        if (line->tag && kind >= NDL_EFFECT_DOOR && kind <= NDL_EFFECT_DONUT)
            tags[count++] = (ndl_keyed){(uint32_t)line->tag, i};
    }
    ndl_sort_keyed(tags, count);
    for (uint32_t i = 0; count && i < c->map->sector_count; i++)
        l->is_movable[i] |=
            ndl_keyed_find((ndl_keyed_run){tags, count}, (uint32_t)c->map->sectors[i].tag).count >
            0;
}

void ndl_learn_outcomes(ndl_bot_course *c)
{
    uint32_t count = c->map->sector_count;
    learner l = {.course = c, .is_movable = NDL_NEW(&c->arena, bool, count)};
    c->movers = NDL_NEW(&c->arena, uint32_t, count);
    c->range = NDL_NEW(&c->arena, ndl_band, count);
    c->first_heights = NDL_NEW(&c->arena, ndl_band, count);
    c->is_restless = NDL_NEW(&c->arena, bool, count);
    bool *was_moving = NDL_NEW(&l.arena, bool, count);
    l.forecast = ndl_forecast_create(&l.arena, count, c->movers, count);
    l.forecast.meter = c->meter;
    c->arena.failed |= l.arena.failed || ndl_game_copy(c->start, &l.base, NULL) ||
                       ndl_game_copy(c->start, &l.ghost, NULL);
    if (!c->arena.failed) {
        for (uint32_t i = 0; i < count; i++)
            c->movers[i] = i;
        ndl_read_bands(c->start, c->movers, count, c->range);
        ndl_read_bands(c->start, c->movers, count, c->first_heights);
        experiment(&l, was_moving);
        add_tagged_sectors(&l);
        for (uint32_t i = 0; i < count; i++) {
            if (l.is_movable[i])
                c->movers[c->mover_count++] = i;
        }
    }
    c->nav.is_movable = l.is_movable;
    c->arena.failed |= l.arena.failed;
    free(l.forecast.tracks);
    ndl_game_free(l.base);
    ndl_game_free(l.ghost);
    ndl_arena_free(&l.arena);
}
