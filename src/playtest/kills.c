// The goal `kills`: tours that go for the nearest monster, and set off whatever is left when none
// can be got at. A tour that has run out of ammunition or luck gives way to a fresh one.
#include "playtest/tester.h"

enum {
    MOST_TOURS = 8,
    MOST_MISSES = 6,
    PATIENCE = 2,
    SHARES = 40,
    AMBUSH_TICS = 10 * NDL_TICS_PER_SECOND
};

typedef struct hunt {
    ndl_tester *tester;
    ndl_team *team;
    ndl_monster_result *monsters;
    uint32_t *slots; // Of each.
    ndl_proof *proofs;
    bool *is_tried; // For each trigger, in this tour.
    ndl_run run, trial;
    ndl_arena arena;
} hunt;

static bool is_killed(const hunt *h, const ndl_game *game, uint32_t number)
{
    const ndl_object *object = ndl_bot_object(game, h->slots[number]);
    return object->slot_use != NDL_SLOT_LIVE || object->origin != h->monsters[number].thing ||
           object->health <= 0;
}

// Returns whether the run has killed any that no other has.
static bool keep(hunt *h, const ndl_run *run)
{
    ndl_playtest_result *result = h->tester->result;
    uint32_t number = result->kill_proof_count, fresh = 0;
    for (uint32_t i = 0; i < result->monster_count; i++)
        fresh += h->monsters[i].demo == NDL_NONE && is_killed(h, run->game, i);
    if (!fresh || number == 2 * MOST_TOURS || !ndl_prove(h->tester, run, &h->proofs[number]))
        return false;
    result->kill_proof_count++;
    for (uint32_t i = 0; i < result->monster_count; i++) {
        if (h->monsters[i].demo == NDL_NONE && is_killed(h, run->game, i)) {
            h->monsters[i].demo = number;
            h->monsters[i].fate = NDL_FATE_KILLED;
        }
    }
    return true;
}

static bool is_wanted(const hunt *h, const ndl_bot_trigger *t)
{
    for (uint32_t i = 0; i < h->tester->result->monster_count; i++) {
        if (h->slots[i] == t->subject)
            return h->monsters[i].fate == NDL_FATE_SURVIVED && !is_killed(h, h->run.game, i);
    }
    return false;
}

// A monster if there is one to be had, or else any trigger. NDL_NONE if there is neither.
static uint32_t choose(hunt *h, bool *is_any_left)
{
    enum { TRIGGER_COST = 1 << 24 };
    const ndl_bot_course *c = h->team->course;
    const ndl_game *game = h->run.game;
    ndl_bot *bot = ndl_team_outline(h->team, game);
    ndl_team_charge(h->team, bot);
    uint32_t best = NDL_NONE, least = NDL_NONE;
    *is_any_left = false;
    for (uint32_t i = 0; i < c->jumps_start; i++) {
        const ndl_bot_trigger *t = &c->triggers[i];
        uint32_t cost = bot->outline.cost[c->cluster_count + i];
        bool is_monster = t->act == NDL_ACT_KILL;
        if (is_monster
                ? !is_wanted(h, t)
                : t->exit || cost == NDL_NONE || !t->lasts || !ndl_trigger_has_work(bot, game, i))
            continue;
        *is_any_left |= is_monster;
        uint32_t node =
            is_monster
                ? ndl_nav_locate(&c->nav, ndl_vec_at(ndl_bot_object(game, t->subject)), NULL, 0)
                : NDL_NONE;
        if (node != NDL_NONE && c->nav.nodes[node].is_live)
            cost = NDL_MIN(cost, bot->outline.cost[c->nav.nodes[node].cluster]);
        cost = is_monster ? cost : cost + TRIGGER_COST;
        if (cost < least && !h->is_tried[i]) {
            least = cost;
            best = i;
        }
    }
    return best;
}

// A shot wakes those that wait in closets, which then need time to come out.
static void make_noise(hunt *h)
{
    ndl_bot *bot = ndl_team_lend(h->team, h->tester->budget / SHARES);
    ndl_run_assign(&h->trial, &h->run);
    if (!h->trial.is_broken && ndl_make_noise(bot, &h->trial, AMBUSH_TICS) && !h->trial.exit)
        ndl_run_swap(&h->run, &h->trial);
    ndl_team_charge(h->team, bot);
}

static void make_tour(hunt *h, uint64_t seed)
{
    const ndl_bot_course *c = h->team->course;
    ndl_run_begin(&h->run, c->start);
    for (uint32_t i = 0; i < c->jumps_start; i++)
        h->is_tried[i] = false;
    bool is_any_left = true;
    for (uint32_t misses = 0, noises = 0;
         misses < MOST_MISSES && noises < 3 && !h->run.is_broken && ndl_team_goes_on(h->team);) {
        uint32_t next = choose(h, &is_any_left);
        if (!is_any_left)
            return;
        if (next == NDL_NONE) {
            make_noise(h);
            noises++;
            continue;
        }
        h->is_tried[next] = true;
        ndl_search_request request = {ndl_objective_to_trigger(c, next), h->tester->budget / SHARES,
                                      PATIENCE, seed, false};
        bool is_met = ndl_search_on(h->team, &h->run, &request);
        misses = is_met ? 0 : misses + 1;
        noises = is_met ? 0 : noises;
    }
}

static void judge_monsters(hunt *h)
{
    const ndl_bot_course *c = h->team->course;
    ndl_player_reach reach = {NDL_NEW(&h->arena, bool, c->map->sector_count),
                              NDL_NEW(&h->arena, uint8_t, c->map->sector_count)};
    bool *closet = NDL_NEW(&h->arena, bool, c->map->sector_count);
    ndl_bot *bot = ndl_team_lend(h->team, UINT64_MAX);
    ndl_objective exit = ndl_objective_to_exit(NDL_EXIT_ANY);
    uint32_t node = ndl_bot_survey(bot, c->start);
    // If the outline misses the way to the exit, it may miss much else.
    bool is_trusted = ndl_outline_find(bot, c->start, ndl_outline_from(bot, node, &exit));
    if (h->arena.failed || !is_trusted)
        return;
    ndl_outline_find(bot, c->start, ndl_outline_from(bot, node, NULL));
    ndl_find_player_reach(bot, &reach);
    for (uint32_t i = 0, trigger = 0; i < h->tester->result->monster_count; i++) {
        while (c->triggers[trigger].act != NDL_ACT_KILL ||
               c->triggers[trigger].subject != h->slots[i])
            trigger++;
        if (h->monsters[i].fate != NDL_FATE_KILLED)
            h->monsters[i].fate = ndl_judge_monster(bot, trigger, &reach, closet);
    }
    ndl_team_charge(h->team, bot);
}

static void list_monsters(hunt *h)
{
    ndl_tester *t = h->tester;
    uint32_t count;
    const ndl_object *objects = ndl_world_objects(ndl_game_world(t->start), &count);
    t->result->monsters = h->monsters = NDL_NEW(t->arena, ndl_monster_result, count);
    t->result->kill_proofs = h->proofs = NDL_NEW(t->arena, ndl_proof, 2 * MOST_TOURS);
    h->slots = NDL_NEW(&h->arena, uint32_t, count);
    for (uint32_t slot = 1; slot < count && !t->arena->failed && h->slots; slot++) {
        const ndl_object *o = &objects[slot];
        if (!ndl_is_live_monster(o) || !(o->flags & NDL_FLAG_COUNTS_AS_KILL) ||
            o->player != NDL_NONE)
            continue;
        h->slots[t->result->monster_count] = slot;
        h->monsters[t->result->monster_count++] = (ndl_monster_result){
            o->origin, ndl_world_defs(ndl_game_world(t->start))->things[o->type].name,
            NDL_FATE_SURVIVED, NDL_NONE};
    }
}

static void reuse(hunt *h)
{
    const ndl_tester *t = h->tester;
    for (int32_t most = INT32_MAX, next; most > 0; most = next) {
        next = 0;
        for (const ndl_old_demo *old = t->old_demos; old < t->old_demos + t->old_demo_count;
             old++) {
            int32_t kills = ndl_run_has_monsters(&old->run) && !old->run.exit
                                ? ndl_bot_player(old->run.game)->score.kills
                                : 0;
            next = kills < most ? NDL_MAX(next, kills) : next;
            if (kills == most)
                keep(h, &old->run);
        }
    }
}

void ndl_seek_kills(ndl_tester *t)
{
    hunt h = {.tester = t};
    list_monsters(&h);
    h.team = t->result->monster_count ? ndl_tester_team(t, true, t->budget) : NULL;
    h.is_tried = h.team ? NDL_NEW(&h.arena, bool, h.team->course->jumps_start) : NULL;
    if (h.is_tried) {
        reuse(&h);
        judge_monsters(&h);
        for (uint64_t tour = 0, idle = 0; tour < MOST_TOURS && idle < 2 && ndl_team_goes_on(h.team);
             tour++) {
            make_tour(&h, tour);
            idle += h.run.is_broken || !keep(&h, &h.run);
        }
        ndl_tester_close_goal(t, h.team, NDL_GOAL_KILLS);
    }
    t->arena->failed |= h.arena.failed;
    ndl_run_free(&h.run);
    ndl_run_free(&h.trial);
    ndl_arena_free(&h.arena);
}
