// The goals `exit` and `secret-exit`.
#include <stdio.h>
#include <string.h>

#include "playtest/counting.h"
#include "playtest/tester.h"
#include "reach/reach.h"

// Several short searches do better than one long one, which may have started badly.
typedef struct stage {
    bool monsters;
    uint32_t percent, patience; // Of the budget; see ndl_search_request.
} stage;

static const stage without_monsters[] = {
    {false, 8, 60}, {true, 35, 100}, {false, 17, 200}, {false, 40, 500}};
static const stage with_monsters[] = {{true, 30, 150}, {true, 70, 400}};

typedef struct seeker {
    ndl_tester *tester;
    uint32_t exits;
    ndl_run *best;
    ndl_search_report report; // Of `best`.
} seeker;

// Whether the checker's reasoning, which errs on the side of the player, finds no way.
static bool is_shut(const ndl_tester *t, uint32_t exits, bool is_daring)
{
    static const uint32_t skills[] = {NDL_SPAWN_EASY, NDL_SPAWN_EASY, NDL_SPAWN_MEDIUM,
                                      NDL_SPAWN_HARD, NDL_SPAWN_HARD};
    const ndl_playtest_result *result = t->result;
    const ndl_stack *stack = ndl_content_stack(t->content);
    if (ndl_stack_find(stack, NDL_NAMESPACE_GLOBAL, "UMAPINFO"))
        return false;
    ndl_reach_options options = {.target = ndl_target_of(t),
                                 .skills = skills[result->rules.skill - 1],
                                 .defs = ndl_content_defs(t->content),
                                 .single_only = true,
                                 .daring = is_daring};
    ndl_reach *reach;
    if (ndl_reach_find(result->map, ndl_tree_in_play(t->start), &options, &reach, NULL))
        return false;
    bool is_closed = reach->followed && !reach->exit_reached;
    if (reach->followed && exits == NDL_EXIT_HIDDEN) {
        is_closed = true;
        for (uint32_t i = 0; i < result->map->line_count; i++) {
            ndl_line_special special = ndl_decode_line(t->start, result->map->lines[i].special);
            is_closed &= special.effect.kind != NDL_EFFECT_SECRET_EXIT || !reach->lines[i];
        }
        for (uint32_t i = 0; i < result->map->sector_count; i++)
            is_closed &= ndl_decode_sector(t->start, result->map->sectors[i].special).death !=
                         NDL_DEATH_AND_SECRET_EXIT;
    }
    ndl_reach_free(reach);
    return is_closed;
}

static bool reuse(seeker *s)
{
    const ndl_tester *t = s->tester;
    const ndl_run *best = NULL;
    for (const ndl_old_demo *old = t->old_demos; old < t->old_demos + t->old_demo_count; old++) {
        const ndl_run *run = &old->run;
        if (run->exit & s->exits && (!best || run->exit < best->exit ||
                                     (run->exit == best->exit && run->count < best->count)))
            best = run;
    }
    if (best)
        ndl_run_assign(s->best, best);
    return best;
}

static bool has_boss(const ndl_bot_course *c)
{
    for (uint32_t i = 0; i < c->jumps_start; i++) {
        const ndl_bot_trigger *t = &c->triggers[i];
        if (ndl_is_boss(t) && ndl_is_live_monster(ndl_bot_object(c->start, t->subject)))
            return true;
    }
    return false;
}

static void run_stage(seeker *s, stage st, uint64_t budget, uint64_t seed)
{
    ndl_tester *t = s->tester;
    uint64_t work = budget / 100 * st.percent;
    ndl_team *team = ndl_tester_team(t, st.monsters, work);
    if (!team)
        return;
    // Other monsters matter less often: they open doors, and set off lifts and teleporters.
    if (st.monsters && !t->options->monsters && !has_boss(team->course))
        work /= 4;
    ndl_search_request request = {ndl_objective_to_exit(s->exits), work, st.patience, seed,
                                  .shortens = true};
    ndl_run run = {0};
    ndl_run_begin(&run, team->course->start);
    ndl_search_report report = ndl_search(team, &run, &request);
    bool is_further =
        !s->best->game || report.is_met ||
        (ndl_run_has_monsters(s->best) == st.monsters ? report.rank <= s->report.rank
                                                      : report.is_hopeful > s->report.is_hopeful);
    if (is_further && !team->failed) {
        ndl_run_swap(s->best, &run);
        s->report = report;
    }
    ndl_run_free(&run);
}

static uint32_t find_fatal_view(ndl_tester *t, const ndl_run *run)
{
    const ndl_counts limits = ndl_target_limits(ndl_target_of(t));
    ndl_view_counter views = {.content = t->content};
    ndl_run again = {0};
    again.is_broken = ndl_game_create(t->content, ndl_game_rules(run->game), (ndl_listener){0},
                                      &again.game, NULL);
    bool is_fatal = false;
    while (!is_fatal && again.count < run->count && !again.is_broken &&
           ndl_meter_advance(t->meter, 0)) {
        ndl_run_step(&again, run->commands[again.count]);
        ndl_view view = ndl_counter_look(&views, again.game);
        ndl_counts counts = ndl_counter_count(&views, &view, true);
        is_fatal = counts.of[NDL_VISPLANES] > limits.of[NDL_VISPLANES] ||
                   counts.of[NDL_OPENINGS] > limits.of[NDL_OPENINGS];
    }
    uint32_t tic = is_fatal ? again.count : 0;
    t->arena->failed |= again.is_broken || views.error.status == NDL_ERROR_MEMORY;
    ndl_counter_end(&views);
    ndl_run_free(&again);
    return tic;
}

static void seek(ndl_tester *t, ndl_goal goal, ndl_run *best, ndl_exit_result *out)
{
    seeker s = {t, goal == NDL_GOAL_EXIT ? NDL_EXIT_ANY : NDL_EXIT_HIDDEN, best, {0}};
    bool monsters = t->options->monsters;
    const stage *stages = monsters ? with_monsters : without_monsters;
    size_t count = monsters ? NDL_COUNT(with_monsters) : NDL_COUNT(without_monsters);
    bool is_certain = !best->exit && !reuse(&s) && is_shut(t, s.exits, true);
    for (size_t i = 0; i < (is_certain ? 1 : count) && !best->exit; i++) {
        if (monsters || !stages[i].monsters || ndl_has_monsters(t->start))
            run_stage(&s, stages[i], t->budget * (monsters ? 2 : 1), i);
    }
    if (!best->game || !ndl_prove(t, best, &out->proof))
        return;
    out->is_finished = best->exit;
    out->is_secret = best->exit == NDL_EXIT_HIDDEN;
    if (out->is_finished && ndl_has_fixed_tables(t))
        out->fatal_view_tic = find_fatal_view(t, best);
    if (out->is_finished)
        return;
    out->is_certain = is_certain;
    t->result->cut_short |= (uint32_t)(s.report.is_cut_short && !is_certain) << goal;
    ndl_team *team = ndl_tester_team(t, ndl_run_has_monsters(best), t->budget);
    if (team)
        out->obstacle = ndl_find_obstacle(team, best, s.exits, &s.report);
    size_t used = strlen(out->obstacle.text);
    if (out->obstacle.kind == NDL_OBSTACLE_LEDGE && !is_certain && is_shut(t, s.exits, false))
        snprintf(out->obstacle.text + used, sizeof out->obstacle.text - used,
                 "; %s or the like may do", ndl_gear_of(t->start)->stunts);
}

void ndl_seek_exit(ndl_tester *t)
{
    seek(t, NDL_GOAL_EXIT, &t->solution, &t->result->exit);
}

static bool has_secret_exit(const ndl_tester *t)
{
    const ndl_map *map = t->result->map;
    for (uint32_t i = 0; i < map->line_count; i++) {
        if (ndl_decode_line(t->start, map->lines[i].special).effect.kind == NDL_EFFECT_SECRET_EXIT)
            return true;
    }
    for (uint32_t i = 0; i < map->sector_count; i++) {
        if (ndl_decode_sector(t->start, map->sectors[i].special).death == NDL_DEATH_AND_SECRET_EXIT)
            return true;
    }
    return false;
}

void ndl_seek_secret_exit(ndl_tester *t)
{
    ndl_exit_result *out = &t->result->secret_exit;
    ndl_run run = {0};
    if (t->result->exit.is_secret)
        *out = t->result->exit;
    else if (has_secret_exit(t))
        seek(t, NDL_GOAL_SECRET_EXIT, &run, out);
    else
        *out = (ndl_exit_result){.is_certain = true,
                                 .obstacle = {NDL_OBSTACLE_NO_EXIT, .line = NDL_NONE,
                                              .sector = NDL_NONE, .thing = NDL_NONE,
                                              .text = "the map has no secret exit"}};
    ndl_run_free(&run);
}
