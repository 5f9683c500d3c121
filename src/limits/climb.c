// The fine search. Many climbers set out from the busiest samples, and after each round the best
// quarter go on for four times as long.
#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"
#include "limits/search.h"

enum {
    ROUNDS = 4,
    THINNING = 4,
    FIRST_CLIMBERS = 64, // For visplanes, at the usual effort.
    FIRST_STEPS = 8,
    SAMPLES_PER_CLIMBER = 4, // At least, so that a tiny map is quick.
    TURNS = 2,               // Directions tried at each step.
    HOPELESS_PERCENT = 80,   // Below which a place is not worth more directions.
    MOST_MOVERS_TRIED = 48,
    NEAR_UNITS = 32, // Climbers that are closer than this, and face alike, are on one hill.
};

// For all the rounds of one counter, in units of ndl_worker_effort, at the usual effort.
#define MOST_WORK 3e7
// For one climber in one round.
#define MOST_POSE_WORK 400000

// In percent. The first two are the ones that real maps break.
static const uint32_t shares[NDL_COUNTER_COUNT] = {[NDL_VISPLANES] = 100,
                                                   [NDL_DRAWSEGS] = 75,
                                                   [NDL_OPENINGS] = 40,
                                                   [NDL_VISSPRITES] = 25,
                                                   [NDL_SOLIDSEGS] = 40};

// One counter's climbers. They are in order, the best first, between rounds.
typedef struct batch {
    ndl_climber *climbers;
    uint32_t count, steps;
} batch;

typedef struct climb {
    ndl_search *search;
    batch batches[NDL_COUNTER_COUNT];
    uint32_t climber_count;
} climb;

int32_t ndl_other_look(const ndl_search *s, ndl_counter counter, int32_t look, uint64_t *random)
{
    enum { SIZES = 5 };
    if (!s->looks || counter != NDL_VISPLANES || ndl_random_below(random, 2))
        return look;
    look += NDL_LOOK_STEP * ndl_jitter(random, 1 + ndl_random_below(random, SIZES));
    return NDL_MAX(NDL_LOWEST_LOOK, NDL_MIN(look, NDL_HIGHEST_LOOK));
}

// Moves of every size from 2 to 128 units, and turns from a third of a degree to 22, are equally
// likely. A move that is no worse is kept, so that a climber can cross level ground.
static void take_steps(const ndl_search *s, ndl_worker *worker, ndl_climber *c, uint32_t steps)
{
    enum { SIZES = 7, LEAST_TURN_BITS = 22 };
    for (uint32_t step = 0; step < steps; step++) {
        uint32_t bits = 1 + ndl_random_below(&c->random, SIZES);
        ndl_view view = c->view;
        view.x = ndl_add(view.x, ndl_from_units(ndl_jitter(&c->random, bits)));
        view.y = ndl_add(view.y, ndl_from_units(ndl_jitter(&c->random, bits)));
        if (s->reach->flies)
            view.z = ndl_add(view.z, ndl_from_units(ndl_jitter(&c->random, bits)));
        if (!ndl_stand_or_fly(s, worker->scene, &view))
            view = c->view;
        for (int turn = 0; turn < TURNS; turn++) {
            bits = LEAST_TURN_BITS + ndl_random_below(&c->random, SIZES);
            view.angle = c->view.angle + (ndl_angle)ndl_jitter(&c->random, bits);
            view.look = ndl_other_look(s, c->counter, c->view.look, &c->random);
            // The plain search has just made sure that a player can stand here.
            uint32_t count = c->terms.as_original ? ndl_worker_measure(s, worker, c, &view)
                                                  : ndl_worker_count_one(worker, &view, c->counter);
            if (count >= c->count) {
                c->view = view;
                c->count = count;
            } else if ((uint64_t)count * 100 < (uint64_t)c->count * HOPELESS_PERCENT) {
                break;
            }
        }
    }
}

static uint32_t note_mover(const ndl_search *s, uint32_t sector, uint32_t *movers, uint32_t count)
{
    uint32_t mover = sector == NDL_NONE ? NDL_NONE : s->movers.of_sector[sector];
    for (uint32_t i = 0; i < count; i++)
        if (movers[i] == mover)
            return count;
    if (mover != NDL_NONE && count < MOST_MOVERS_TRIED)
        movers[count++] = mover;
    return count;
}

// Where only one door or lift may be open, this one takes the place of any other.
static void try_pose(const ndl_search *s, ndl_worker *worker, ndl_climber *c, uint32_t mover,
                     uint8_t pose)
{
    bool takes_turn = c->terms.forbidden & NDL_NEEDS_MOVERS && s->movers.passing[mover] >> pose & 1;
    uint32_t other = takes_turn ? ndl_next_passing_mover(s, c->state, 0) : NDL_NONE;
    if (other != NDL_NONE)
        ndl_set_pose(s, worker, other, 0);
    ndl_set_pose(s, worker, mover, pose);
    ndl_view view = c->view;
    uint32_t count = ndl_worker_measure(s, worker, c, &view);
    if (count > c->count) {
        c->view = view;
        c->count = count;
        if (other != NDL_NONE)
            c->state[other] = 0;
        c->state[mover] = pose;
    } else if (other != NDL_NONE) {
        ndl_set_pose(s, worker, other, c->state[other]);
    }
}

// Tries each mover that is in view in each of its poses, the nearest first.
static void try_poses(const ndl_search *s, ndl_worker *worker, ndl_climber *c)
{
    const ndl_draw_list *frame = s->movers.count ? ndl_worker_list_walls(worker, c->view) : NULL;
    uint32_t movers[MOST_MOVERS_TRIED], mover_count = 0;
    for (uint32_t i = 0; frame && i < frame->counts.of[NDL_DRAWSEGS]; i++) {
        mover_count = note_mover(s, frame->walls[i].sector, movers, mover_count);
        mover_count = note_mover(s, frame->walls[i].face->back, movers, mover_count);
    }
    uint64_t enough = ndl_worker_effort(worker) + MOST_POSE_WORK;
    for (const uint32_t *mover = movers;
         mover < movers + mover_count && ndl_worker_effort(worker) < enough; mover++) {
        uint8_t first = c->state[*mover];
        uint32_t barred =
            c->terms.forbidden & NDL_NEEDS_MULTIPLAYER ? s->movers.multiplayer[*mover] : 0;
        for (uint8_t pose = 0; pose < (uint8_t)NDL_MAX_POSES; pose++)
            if (pose != first && pose < ndl_pose_count(s, *mover) && !(barred >> pose & 1))
                try_pose(s, worker, c, *mover, pose);
        ndl_set_pose(s, worker, *mover, c->state[*mover]);
    }
}

void ndl_climb_some(const ndl_search *s, ndl_worker *worker, ndl_climber *c, uint32_t steps)
{
    ndl_set_state(s, worker, c->state);
    try_poses(s, worker, c);
    take_steps(s, worker, c, steps);
}

static void run_climber(void *context, size_t item, uint32_t worker)
{
    const climb *e = context;
    ndl_search *s = e->search;
    if (!ndl_meter_advance(&s->meter, NDL_PROGRESS_PER_STEP / ROUNDS / e->climber_count))
        return;
    const batch *t = e->batches;
    for (; item >= t->count; t++)
        item -= t->count;
    ndl_climb_some(s, &s->workers[worker], &t->climbers[item], t->steps);
}

static bool on_one_hill(const ndl_view *a, const ndl_view *b)
{
    return abs(ndl_to_units(a->x) - ndl_to_units(b->x)) < NEAR_UNITS &&
           abs(ndl_to_units(a->y) - ndl_to_units(b->y)) < NEAR_UNITS &&
           a->angle - b->angle + NDL_ANGLE_45 / 2 < NDL_ANGLE_45;
}

// Keeps the best, but for those on the same hill as a better one.
static void thin(batch *t, uint32_t wanted)
{
    for (uint32_t i = 1; i < t->count; i++) {
        ndl_climber c = t->climbers[i];
        uint32_t at = i;
        for (; at > 0 && t->climbers[at - 1].count < c.count; at--)
            t->climbers[at] = t->climbers[at - 1];
        t->climbers[at] = c;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < t->count && kept < wanted; i++) {
        bool alone = true;
        for (uint32_t k = 0; k < kept && alone; k++)
            alone = !on_one_hill(&t->climbers[i].view, &t->climbers[k].view);
        if (alone)
            t->climbers[kept++] = t->climbers[i];
    }
    t->count = kept;
}

// More effort goes where the verdict hangs on it: where the sweep came close to the limit.
static uint32_t batch_size(const ndl_search *s, ndl_counter counter,
                           const ndl_sweep_sample *busiest)
{
    uint32_t limit = ndl_target_limits(s->options.target).of[counter],
             best = busiest->best.of[counter];
    bool close = best <= limit && best >= limit * 2 / 3;
    double effort = (double)s->options.effort / NDL_USUAL_EFFORT;
    double size = effort * FIRST_CLIMBERS * (close ? 100 : shares[counter]) / 100;
    double work = (double)busiest->work * ROUNDS * FIRST_STEPS * TURNS;
    size = NDL_MIN(size, effort * MOST_WORK / work);
    size = NDL_MIN(size, (double)s->sample_count / SAMPLES_PER_CLIMBER);
    return best ? (uint32_t)NDL_MAX(size, 1) : 1;
}

static batch gather_batch(ndl_search *s, ndl_counter counter, ndl_keyed *order)
{
    for (size_t i = 0; i < s->sample_count; i++)
        order[i] = (ndl_keyed){UINT32_MAX - s->samples[i].best.of[counter], (uint32_t)i};
    ndl_sort_keyed(order, s->sample_count);
    batch t = {.count = batch_size(s, counter, &s->samples[order[0].index]), .steps = FIRST_STEPS};
    t.climbers = NDL_NEW(&s->arena, ndl_climber, t.count);
    uint8_t *states = NDL_NEW(&s->arena, uint8_t, (size_t)t.count * s->movers.count);
    for (uint32_t i = 0; i < t.count && !s->arena.failed; i++) {
        const ndl_sweep_sample *sample = &s->samples[order[i].index];
        ndl_climber *c = &t.climbers[i];
        *c = (ndl_climber){counter,
                           sample->best.of[counter],
                           ndl_view_of_sample(sample, counter),
                           states + (size_t)i * s->movers.count,
                           ndl_mix(s->options.seed + i * NDL_COUNTER_COUNT + counter),
                           {0}};
        memcpy(c->state, s->movers.swept[sample->state], s->movers.count);
    }
    return t;
}

static void run_round(climb *e)
{
    e->climber_count = 0;
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++)
        e->climber_count += e->batches[c].count;
    ndl_pool_for(e->search->pool, e->climber_count, run_climber, e);
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++) {
        batch *t = &e->batches[c];
        for (uint32_t i = 0; i < t->count; i++)
            ndl_add_heat(e->search, &t->climbers[i].view, c, t->climbers[i].count);
        t->steps *= NDL_MIN(t->count, THINNING);
        thin(t, (t->count + THINNING - 1) / THINNING);
    }
}

ndl_status ndl_climb(ndl_search *s, ndl_error *err)
{
    climb e = {.search = s};
    ndl_keyed *order = NDL_NEW(&s->arena, ndl_keyed, s->sample_count);
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT && order; c++)
        if (ndl_is_sought(s, c))
            e.batches[c] = gather_batch(s, c, order);
    ndl_status status = ndl_search_status(s, err);
    for (int round = 0; round < ROUNDS && !status; round++) {
        run_round(&e);
        status = ndl_search_status(s, err);
    }
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT && !status; c++)
        if (e.batches[c].count)
            s->peaks[c] = e.batches[c].climbers[0];
    return status;
}
