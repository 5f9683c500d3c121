// The goal `secrets`: a tour of them, nearest first. One that cannot be had from where the tour has
// got to is tried from the start, in a demo of its own.
#include "playtest/tester.h"

enum { PATIENCE = 24, SHARES = 12 };

typedef struct tour {
    ndl_tester *tester;
    ndl_team *team;
    ndl_secret_result *secrets;
    ndl_proof *proofs;
    uint32_t *tries;
} tour;

static bool is_entered(const ndl_game *game, uint32_t sector)
{
    return !ndl_decode_sector(game, ndl_world_sectors(ndl_game_world(game))[sector].special)
                .is_secret;
}

// Keeps a run if it has entered a secret that no other has.
static void keep(tour *t, const ndl_run *run)
{
    ndl_playtest_result *result = t->tester->result;
    uint32_t number = result->secret_proof_count, entered = 0, fresh = 0;
    for (const ndl_secret_result *s = t->secrets; s < t->secrets + result->secret_count; s++) {
        entered += is_entered(run->game, s->sector);
        fresh += s->demo == NDL_NONE && is_entered(run->game, s->sector);
    }
    // A floor that changes can take a sector's secret away, which does not count.
    if (!fresh || entered != (uint32_t)ndl_bot_player(run->game)->score.secrets ||
        !ndl_prove(t->tester, run, &t->proofs[number]))
        return;
    result->secret_proof_count++;
    for (ndl_secret_result *s = t->secrets; s < t->secrets + result->secret_count; s++)
        s->demo = s->demo == NDL_NONE && is_entered(run->game, s->sector) ? number : s->demo;
}

static uint32_t trigger_of(const ndl_bot_course *c, uint32_t sector)
{
    uint32_t trigger = 0;
    while (c->triggers[trigger].act != NDL_ACT_ENTER || c->triggers[trigger].subject != sector)
        trigger++;
    return trigger;
}

// The nearest that has been tried no more than `tries` times, or NDL_NONE.
static uint32_t choose(tour *t, const ndl_run *run, uint32_t tries)
{
    const ndl_bot_course *c = t->team->course;
    ndl_bot *bot = ndl_team_outline(t->team, run->game);
    ndl_team_charge(t->team, bot);
    uint32_t best = NDL_NONE, least = NDL_NONE;
    for (uint32_t i = 0; i < t->tester->result->secret_count; i++) {
        uint32_t cost = bot->outline.cost[c->cluster_count + trigger_of(c, t->secrets[i].sector)];
        if (t->secrets[i].demo == NDL_NONE && t->tries[i] <= tries &&
            !is_entered(run->game, t->secrets[i].sector) &&
            (cost < least || (best == NDL_NONE && !run->count))) {
            least = cost;
            best = i;
        }
    }
    return best;
}

// Returns false if there was nothing to try.
static bool make_tour(tour *t, ndl_run *run)
{
    enum { FROM_TOUR = 1, FROM_START = 2 };
    bool has_tried = false;
    ndl_run_begin(run, t->team->course->start);
    for (uint32_t next; !run->is_broken && ndl_team_goes_on(t->team) &&
                        (next = choose(t, run, run->count ? 0 : FROM_TOUR)) != NDL_NONE;) {
        has_tried = true;
        t->tries[next] = run->count ? FROM_TOUR : FROM_START;
        ndl_search_request request = {
            ndl_objective_to_trigger(t->team->course,
                                     trigger_of(t->team->course, t->secrets[next].sector)),
            t->tester->budget / SHARES, PATIENCE * t->tries[next] * t->tries[next],
            .shortens = true};
        ndl_search_on(t->team, run, &request);
    }
    if (!run->is_broken)
        keep(t, run);
    return has_tried;
}

void ndl_seek_secrets(ndl_tester *tester)
{
    ndl_playtest_result *result = tester->result;
    uint32_t count = (uint32_t)ndl_world_status(ndl_game_world(tester->start))->secrets;
    tour t = {tester, .secrets = NDL_NEW(tester->arena, ndl_secret_result, count),
              .proofs = NDL_NEW(tester->arena, ndl_proof, count),
              .tries = NDL_NEW(tester->arena, uint32_t, count)};
    if (tester->arena->failed)
        return;
    result->secrets = t.secrets;
    result->secret_proofs = t.proofs;
    for (uint32_t i = 0; i < result->map->sector_count && result->secret_count < count; i++) {
        if (!is_entered(tester->start, i))
            t.secrets[result->secret_count++] = (ndl_secret_result){i, NDL_NONE};
    }
    for (int32_t most = (int32_t)count; most > 0; most--) {
        for (const ndl_old_demo *old = tester->old_demos;
             old < tester->old_demos + tester->old_demo_count; old++) {
            if (!old->run.exit && ndl_bot_player(old->run.game)->score.secrets == most)
                keep(&t, &old->run);
        }
    }
    uint32_t left = 0;
    for (uint32_t i = 0; i < result->secret_count; i++)
        left += t.secrets[i].demo == NDL_NONE;
    if (!left)
        return;
    t.team = ndl_tester_team(
        tester, tester->solution.game && ndl_run_has_monsters(&tester->solution), tester->budget);
    ndl_run run = {0};
    while (t.team && ndl_tester_goes_on(tester) && make_tour(&t, &run))
        ;
    ndl_tester_close_goal(tester, t.team, NDL_GOAL_SECRETS);
    ndl_run_free(&run);
}
