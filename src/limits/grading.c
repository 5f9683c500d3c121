// How easily a player meets a hot spot: the search is run again there on stricter and stricter
// terms.
#include "limits/search.h"

enum {
    EVERY_NEED = NDL_NEEDS_FULL_SCREEN | NDL_NEEDS_MOVERS | NDL_NEEDS_MULTIPLAYER | NDL_NEEDS_FLIGHT
};

// From the likeliest to be met to the least. A multiplayer game comes early, since to a project
// that is for multiplayer it is no excuse. Each is tried on foot, and then in flight.
static const uint32_t by_likelihood[] = {
    0,
    NDL_NEEDS_FLIGHT,
    NDL_NEEDS_MULTIPLAYER,
    NDL_NEEDS_MULTIPLAYER | NDL_NEEDS_FLIGHT,
    NDL_NEEDS_FULL_SCREEN,
    NDL_NEEDS_FULL_SCREEN | NDL_NEEDS_FLIGHT,
    NDL_NEEDS_MOVERS,
    NDL_NEEDS_MOVERS | NDL_NEEDS_FLIGHT,
    NDL_NEEDS_FULL_SCREEN | NDL_NEEDS_MOVERS,
    NDL_NEEDS_FULL_SCREEN | NDL_NEEDS_MOVERS | NDL_NEEDS_FLIGHT,
    NDL_NEEDS_MULTIPLAYER | NDL_NEEDS_FULL_SCREEN,
    NDL_NEEDS_MULTIPLAYER | NDL_NEEDS_FULL_SCREEN | NDL_NEEDS_FLIGHT,
    NDL_NEEDS_MULTIPLAYER | NDL_NEEDS_MOVERS,
    NDL_NEEDS_MULTIPLAYER | NDL_NEEDS_MOVERS | NDL_NEEDS_FLIGHT,
    NDL_NEEDS_MULTIPLAYER | NDL_NEEDS_FULL_SCREEN | NDL_NEEDS_MOVERS,
    EVERY_NEED,
};

static void copy_climber(const ndl_search *s, ndl_climber *to, const ndl_climber *from)
{
    uint8_t *state = to->state;
    *to = *from;
    to->state = memcpy(state, from->state, s->movers.count);
}

// Puts back the movers that the terms forbid, but for the lift or door that the player is in.
static void obey_terms(const ndl_search *s, ndl_climber *c)
{
    uint32_t sector = s->tree->subsectors[ndl_tree_locate(s->tree, c->view.x, c->view.y)].sector;
    for (uint32_t mover = 0; mover < s->movers.count; mover++) {
        uint32_t barred =
            c->terms.forbidden & NDL_NEEDS_MULTIPLAYER ? s->movers.multiplayer[mover] : 0;
        if (c->terms.forbidden & NDL_NEEDS_MOVERS && mover != s->movers.of_sector[sector])
            barred |= s->movers.passing[mover];
        c->state[mover] = barred >> c->state[mover] & 1 ? 0 : c->state[mover];
    }
}

static void measure(const ndl_search *s, ndl_worker *worker, ndl_climber *c)
{
    obey_terms(s, c);
    ndl_set_state(s, worker, c->state);
    c->count = ndl_worker_measure(s, worker, c, &c->view);
}

static void take_seed(const ndl_search *s, ndl_worker *worker, uint32_t seed, ndl_climber *c)
{
    c->view = ndl_view_of_sample(&s->samples[seed], c->counter);
    memcpy(c->state, s->movers.swept[s->samples[seed].state], s->movers.count);
    measure(s, worker, c);
}

void ndl_start_from_best_seed(const ndl_search *s, ndl_worker *worker, ndl_spot_search *spot,
                              ndl_climber *c)
{
    ndl_climber other = *c;
    other.state = spot->spare_state;
    for (uint32_t i = 0; i < spot->seed_count; i++) {
        take_seed(s, worker, spot->seeds[i], &other);
        if (other.count > c->count)
            copy_climber(s, c, &other);
    }
}

// The nearer it gets, the longer it goes on. Returns whether it passes the limit.
static bool climb_over(const ndl_search *s, ndl_worker *worker, ndl_climber *c, uint32_t limit)
{
    static const struct {
        uint32_t percent, steps;
    } rounds[] = {{0, 24}, {75, 48}, {85, 96}, {92, 192}};
    for (size_t i = 0;
         i < NDL_COUNT(rounds) && c->count <= limit && c->count * 100 >= limit * rounds[i].percent;
         i++)
        ndl_climb_some(s, worker, c, rounds[i].steps);
    return c->count > limit;
}

// It sets out from the worst view, and then from the seed that suits the terms best.
static bool overflows_without(const ndl_search *s, ndl_worker *worker, ndl_spot_search *spot,
                              uint32_t forbidden, uint32_t limit)
{
    ndl_climber *c = &spot->trial;
    copy_climber(s, c, &spot->worst);
    c->terms.forbidden = forbidden;
    measure(s, worker, c);
    if (climb_over(s, worker, c, limit))
        return true;
    c->count = 0;
    ndl_start_from_best_seed(s, worker, spot, c);
    return c->count && climb_over(s, worker, c, limit);
}

// Leaves the climber with the count, and the terms, of the least that it needs.
static uint32_t find_needs(const ndl_search *s, ndl_worker *worker, ndl_climber *c, uint32_t limit)
{
    ndl_set_state(s, worker, c->state);
    ndl_put_back_movers(s, worker, c, limit + 1);
    uint32_t first = ndl_next_passing_mover(s, c->state, 0);
    uint32_t needs = first != NDL_NONE && ndl_next_passing_mover(s, c->state, first + 1) != NDL_NONE
                         ? NDL_NEEDS_MOVERS
                         : 0;
    for (uint32_t mover = 0; mover < s->movers.count; mover++)
        needs |= s->movers.multiplayer[mover] >> c->state[mover] & 1 ? NDL_NEEDS_MULTIPLAYER : 0;
    static const uint32_t others[] = {NDL_NEEDS_MULTIPLAYER, NDL_NEEDS_FULL_SCREEN};
    for (size_t i = 0; i < NDL_COUNT(others); i++) {
        ndl_climber stricter = *c;
        stricter.terms.forbidden |= others[i];
        stricter.count = ndl_worker_measure(s, worker, &stricter, &stricter.view);
        if (stricter.count > limit)
            *c = stricter;
        else
            needs |= others[i];
    }
    return needs | (ndl_is_aloft(s, worker->scene, c->view) ? NDL_NEEDS_FLIGHT : 0);
}

void ndl_grade_hot_spot(const ndl_search *s, ndl_worker *worker, ndl_spot_search *spot)
{
    uint32_t limit = ndl_target_limits(s->options.target).of[spot->worst.counter];
    // A need that cannot make a difference here is not worth a search.
    uint32_t idle =
        (s->multiplayer_differs ? 0 : NDL_NEEDS_MULTIPLAYER) |
        (s->reach->flies ? 0 : NDL_NEEDS_FLIGHT) |
        (spot->worst.counter == NDL_VISPLANES && !s->options.status_bar ? 0
                                                                        : NDL_NEEDS_FULL_SCREEN);
    ndl_set_state(s, worker, spot->worst.state);
    ndl_put_back_movers(s, worker, &spot->worst, 0);
    copy_climber(s, &spot->easiest, &spot->worst);
    spot->needs = find_needs(s, worker, &spot->easiest, limit);
    for (const uint32_t *allowed = by_likelihood; *allowed != spot->needs; allowed++) {
        bool is_possible = s->lone_reach || *allowed & NDL_NEEDS_MULTIPLAYER;
        if (*allowed & idle || !is_possible ||
            !overflows_without(s, worker, spot, EVERY_NEED & ~*allowed, limit))
            continue;
        copy_climber(s, &spot->easiest, &spot->trial);
        spot->needs = find_needs(s, worker, &spot->easiest, limit);
        return;
    }
}
