// The goal `traps`. From each stage of the way to the exit, it goes wherever the outline shows no
// way on from, and sets off each trigger that cannot be undone. A state in which all has come to
// rest is a trap if it has no outline, nothing there can kill, and a search from it gets nowhere.
#include <string.h>

#include "playtest/tester.h"

enum { MOST_TRAPS = 32, MOST_VISITS = 2, PATIENCE = 30, STAGE_TICS = 16, MOST_OPTIONS = 40 };

typedef struct trapper {
    ndl_tester *tester;
    ndl_team *team;
    const ndl_bot_course *course;
    ndl_objective exit;
    ndl_trap *traps;
    uint32_t *trap_sizes; // For each zone: how many clusters the last trap that held it has.
    uint8_t *visits;      // For each zone, and then each trigger.
    uint32_t *doubtful;   // Clusters.
    bool *is_seen;        // For each zone.
    bool *sectors;        // Scratch, one for each.
    ndl_run stage, fired, trial, escape;
    ndl_arena arena;
} trapper;

static ndl_bot *bot_of(trapper *t)
{
    return ndl_team_lend(t->team, 2 * NDL_WORK_PER_BUDGET);
}

static uint32_t count_reached(const ndl_bot *bot)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < bot->course->cluster_count; i++)
        count += bot->outline.cost[i] != NDL_NONE;
    return count;
}

// After an outline that has gone to its end.
static bool can_die(trapper *t, ndl_bot *bot, const ndl_game *game)
{
    const ndl_bot_course *c = t->course;
    uint32_t foe;
    int32_t blasts = ndl_rockets(game) + ndl_bot_raven(game)->counts[NDL_ARTIFACT_TIME_BOMB];
    if (NDL_MIN(blasts, 1000) * 64 >= ndl_bot_player(game)->health ||
        ndl_find_foes(bot, game, &foe, 1))
        return true;
    for (uint32_t i = 0; i < c->map->sector_count; i++)
        t->sectors[i] = c->nav.is_movable[i] && bot->forecast.cycles[i] & NDL_CEILING_CYCLES;
    for (uint32_t i = 0; i < c->jumps_start; i++) {
        const ndl_bot_trigger *trigger = &c->triggers[i];
        for (uint32_t k = 0;
             bot->outline.cost[c->cluster_count + i] != NDL_NONE &&
             ndl_special_of(c, trigger).effect.crush && k < c->outcomes[trigger->outcome].count;
             k++)
            t->sectors[c->outcomes[trigger->outcome].widenings[k].sector] = true;
    }
    for (uint32_t i = 0; i < c->nav.node_count; i++) {
        const ndl_nav_node *node = &c->nav.nodes[i];
        if (node->is_live && bot->outline.cost[node->cluster] != NDL_NONE &&
            (ndl_node_damage(bot, i) || t->sectors[node->sector]))
            return true;
    }
    return false;
}

// Switches can be pressed from below, too.
static bool has_switch_near(const ndl_bot_course *c, const bool *is_inside)
{
    for (const ndl_bot_trigger *t = c->triggers; t < c->triggers + c->jumps_start; t++) {
        for (uint32_t i = 0; t->exit && t->act == NDL_ACT_USE && i < t->spot_count; i++) {
            if (is_inside[c->nav.nodes[c->ways[t->first_spot + i].node].sector])
                return true;
        }
    }
    return false;
}

// Whether he has, or could pick up, something to carry him off or to blow him up.
static bool has_means(const ndl_game *game, const bool *is_inside)
{
    uint32_t count;
    const ndl_object *objects = ndl_world_objects(ndl_game_world(game), &count);
    for (const ndl_object *o = objects; o < objects + count; o++) {
        const ndl_item *item = ndl_item_of(game, o);
        if (item && is_inside[o->sector] &&
            (ndl_tool_of(game, item) ||
             (item->kind == NDL_ITEM_ARTIFACT && item->which == NDL_ARTIFACT_TIME_BOMB)))
            return true;
    }
    const ndl_raven_player *raven = ndl_bot_raven(game);
    return ndl_tools_held(game) || raven->flight || raven->counts[NDL_ARTIFACT_TIME_BOMB];
}

// A pit whose sectors, and those round it, never move, with no special in reach and nothing to be
// thrown by. This goes by sectors and not by nodes, so it owes nothing to sampling.
static bool is_plain_pit(trapper *t, const ndl_game *game)
{
    const ndl_bot_course *c = t->course;
    bool *is_inside = memset(t->sectors, 0, c->map->sector_count * sizeof *t->sectors);
    const ndl_object *body = ndl_bot_body(game);
    int32_t top = ndl_to_units(body->z);
    is_inside[body->sector] = true;
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        for (uint32_t i = 0; i < 2 * c->map->line_count; i++) {
            const ndl_nav_line *line = &c->nav.lines[i / 2];
            uint32_t from = i % 2 ? line->front : line->back, to = i % 2 ? line->back : line->front;
            if (from == NDL_NONE || !is_inside[from])
                continue;
            if (c->map->lines[i / 2].special || c->nav.is_movable[from] ||
                (to != NDL_NONE && c->nav.is_movable[to]))
                return false;
            if (to == NDL_NONE || is_inside[to] || c->first_heights[to].low > top + NDL_BOT_STEP)
                continue;
            is_inside[to] = has_spread = true;
            top = NDL_MAX(top, c->first_heights[to].low);
        }
    }
    // A shot can end the map from anywhere.
    for (const ndl_bot_trigger *trigger = c->triggers; trigger < c->triggers + c->jumps_start;
         trigger++) {
        if (trigger->exit && (trigger->act == NDL_ACT_SHOOT || trigger->act == NDL_ACT_KILL))
            return false;
    }
    return !has_switch_near(c, is_inside) && !ndl_has_monsters(game) && !has_means(game, is_inside);
}

static bool settle(ndl_bot *bot, ndl_run *run)
{
    if (run->exit || ndl_run_is_dead(run) || ndl_bot_survey(bot, run->game) == NDL_NONE)
        return false;
    for (uint32_t tic = 0; !run->is_broken && tic < bot->forecast.tics + NDL_TICS_PER_SECOND;
         tic++) {
        const ndl_object *body = ndl_bot_body(run->game);
        if (tic >= bot->forecast.tics && body->z == body->floor && !body->mom_x && !body->mom_y)
            break;
        ndl_bot_step(bot, run, ndl_drive(run->game, (ndl_vec){0}, NDL_GAIT_RUN, NULL));
    }
    return !run->exit && !ndl_run_is_dead(run);
}

static void examine(trapper *t, ndl_run *run, uint32_t line)
{
    const ndl_bot_course *c = t->course;
    ndl_playtest_result *result = t->tester->result;
    ndl_bot *bot = bot_of(t);
    uint32_t node = run->exit || ndl_run_is_dead(run) ? NDL_NONE : ndl_bot_survey(bot, run->game);
    if (node == NDL_NONE || result->trap_count == MOST_TRAPS || bot->forecast.exit ||
        ndl_outline_find(bot, run->game, ndl_outline_from(bot, node, &t->exit)))
        return;
    uint32_t size = count_reached(bot), *known = &t->trap_sizes[ndl_zone_of(c, node)];
    // Another corner of a known trap, or the same at another stage, is about as large.
    if ((*known && size + size / 4 >= *known && size <= *known + *known / 4) ||
        can_die(t, bot, run->game))
        return;
    for (uint32_t i = 0; i < c->cluster_count; i++) {
        if (bot->outline.cost[i] != NDL_NONE)
            t->trap_sizes[c->clusters[i].zone] = size;
    }
    ndl_trap trap = {.line = line, .is_certain = is_plain_pit(t, run->game)};
    ndl_run_begin(&t->escape, run->game);
    ndl_search_request request = {t->exit, NDL_WORK_PER_BUDGET / 3, trap.is_certain ? 2 : PATIENCE,
                                  0, false};
    ndl_search_report report = ndl_search(t->team, &t->escape, &request);
    bool is_searched = ndl_team_goes_on(t->team);
    if (!report.is_met && !report.is_hopeful && is_searched &&
        ndl_prove(t->tester, run, &trap.proof))
        t->traps[result->trap_count++] = trap;
}

// Lists a cluster of each zone that can be reached now, but has no outline back or on.
static uint32_t list_doubtful(trapper *t, const ndl_game *game)
{
    const ndl_bot_course *c = t->course;
    ndl_bot *bot = bot_of(t);
    uint32_t node = ndl_bot_survey(bot, game), count = 0, kept = 0;
    ndl_outline_request request = ndl_outline_near(bot, node);
    ndl_outline_find(bot, game, request);
    memset(t->is_seen, 0, c->zone_count);
    for (uint32_t i = 0; i < c->cluster_count; i++) {
        const ndl_cluster *cluster = &c->clusters[i];
        ndl_band band = ndl_node_band(&c->nav, cluster->node, bot->forecast.settled);
        if (bot->outline.cost[i] == NDL_NONE || t->is_seen[cluster->zone] ||
            t->visits[cluster->zone] >= MOST_VISITS || c->nav.nodes[cluster->node].overhangs ||
            !ndl_has_room(band))
            continue;
        t->is_seen[cluster->zone] = true;
        t->doubtful[count++] = i;
    }
    // Getting back is enough only if the way on from here is not one that shuts by itself.
    request = (ndl_outline_request){bot->forecast.settled, &t->exit, .from = request.from,
                                    .home = NDL_NONE};
    request.home = ndl_outline_find(bot, game, request) ? request.from : NDL_NONE;
    for (uint32_t i = 0; i < count && ndl_bot_goes_on(bot); i++) {
        request.from = t->doubtful[i];
        if (!ndl_outline_find(bot, game, request))
            t->doubtful[kept++] = t->doubtful[i];
    }
    return kept;
}

static void try_places(trapper *t, const ndl_run *from, uint32_t line)
{
    const ndl_bot_course *c = t->course;
    uint32_t count = list_doubtful(t, from->game);
    for (uint32_t i = 0; i < count && ndl_team_goes_on(t->team); i++) {
        const ndl_cluster *cluster = &c->clusters[t->doubtful[i]];
        ndl_objective objective = ndl_objective_to_go(c, cluster->node);
        ndl_bot *bot = bot_of(t);
        t->visits[cluster->zone]++;
        ndl_run_assign(&t->trial, from);
        if (ndl_pursue(bot, &t->trial, &objective, false) == NDL_PURSUIT_DONE &&
            settle(bot, &t->trial))
            examine(t, &t->trial, line);
    }
}

static void try_triggers(trapper *t)
{
    const ndl_bot_course *c = t->course;
    uint32_t tried[MOST_OPTIONS], count = 0;
    for (uint32_t nth = 0; nth < MOST_OPTIONS && ndl_team_goes_on(t->team); nth++) {
        ndl_bot *bot = bot_of(t);
        uint32_t node = ndl_bot_survey(bot, t->stage.game);
        ndl_objective objective;
        if (node == NDL_NONE ||
            !ndl_nth_option(bot, t->stage.game, node, &t->exit, nth, &objective))
            break;
        const ndl_bot_trigger *trigger = &c->triggers[objective.trigger];
        if (trigger->repeats && !trigger->lasts)
            break;
        if (trigger->act > NDL_ACT_SHOOT ||
            t->visits[c->zone_count + trigger->outcome] >= MOST_VISITS)
            continue;
        tried[count++] = trigger->outcome;
        ndl_run_assign(&t->fired, &t->stage);
        if (ndl_pursue(bot, &t->fired, &objective, false) != NDL_PURSUIT_DONE || t->fired.exit)
            continue;
        ndl_run_assign(&t->trial, &t->fired);
        if (settle(bot, &t->trial))
            examine(t, &t->trial, trigger->subject);
        if (!t->visits[c->zone_count + trigger->outcome])
            try_places(t, &t->fired, trigger->lasts ? NDL_NONE : trigger->subject);
    }
    for (uint32_t i = 0; i < count; i++)
        ndl_blame(&t->visits[c->zone_count + tried[i]], 1);
}

static void follow_solution(trapper *t)
{
    const ndl_run *solution = &t->tester->solution;
    ndl_run_begin(&t->stage, t->course->start);
    uint64_t last_hash = 0;
    for (uint32_t tic = 0;
         tic < solution->count && !t->stage.is_broken && ndl_team_goes_on(t->team); tic++) {
        if (tic % STAGE_TICS == 0) {
            ndl_bot *bot = bot_of(t);
            uint32_t node = ndl_bot_survey(bot, t->stage.game);
            uint64_t hash = ndl_lasting_hash(bot, t->stage.game);
            // Where the solution has no outline itself, having none shows nothing.
            if (hash != last_hash &&
                ndl_outline_find(bot, t->stage.game, ndl_outline_from(bot, node, &t->exit))) {
                last_hash = hash;
                try_places(t, &t->stage, NDL_NONE);
                try_triggers(t);
            }
        }
        ndl_run_step(&t->stage, solution->commands[tic]);
    }
}

void ndl_seek_traps(ndl_tester *tester)
{
    ndl_team *team =
        tester->solution.exit
            ? ndl_tester_team(tester, ndl_run_has_monsters(&tester->solution), tester->budget)
            : NULL;
    if (!team)
        return;
    const ndl_bot_course *c = team->course;
    trapper t = {tester, team, c, ndl_objective_to_exit(NDL_EXIT_ANY),
                 .traps = NDL_NEW(tester->arena, ndl_trap, MOST_TRAPS)};
    t.trap_sizes = NDL_NEW(&t.arena, uint32_t, c->zone_count);
    t.visits = NDL_NEW(&t.arena, uint8_t, c->zone_count + c->outcome_count);
    t.doubtful = NDL_NEW(&t.arena, uint32_t, c->zone_count);
    t.is_seen = NDL_NEW(&t.arena, bool, c->zone_count);
    t.sectors = NDL_NEW(&t.arena, bool, c->map->sector_count);
    tester->result->traps = t.traps;
    tester->arena->failed |= t.arena.failed;
    if (!tester->arena->failed)
        follow_solution(&t);
    ndl_tester_close_goal(tester, team, NDL_GOAL_TRAPS);
    tester->result->cut_short |= (uint32_t)(tester->result->trap_count == MOST_TRAPS)
                                 << NDL_GOAL_TRAPS;
    ndl_run *const runs[] = {&t.stage, &t.fired, &t.trial, &t.escape};
    for (size_t i = 0; i < NDL_COUNT(runs); i++)
        ndl_run_free(runs[i]);
    ndl_arena_free(&t.arena);
}
