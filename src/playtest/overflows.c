// The goal `overflows`. For each hot spot of the limit search it goes there, moves the sectors that
// the view needs, and looks for the worst view that it can walk to as the sectors really stand.
// Counts are those of the original at full screen.
#include "base/hash.h"
#include "playtest/counting.h"
#include "playtest/tester.h"

enum {
    MOST_SPOTS = 8, // For each counter.
    MOST_MOVES = 12,
    SHARES = 24,
    PATIENCE = 12,
    CLIMB_STEPS = 700,
    VIEW_COST = 14000, // In units of work.
    SETTLING_TICS = 12,
    FLYING_TICS = 3 * NDL_TICS_PER_SECOND,
    SAME_SPOT = 128,
};

typedef struct viewer {
    ndl_tester *tester;
    ndl_team *team;
    ndl_view_counter views;
    ndl_counts limits;
    ndl_counter counter;
    uint32_t highest; // That play has reached for it.
    bool flies;       // To the view in hand.
    ndl_run run, trial, arrival;
} viewer;

static ndl_view look(viewer *v, const ndl_game *game)
{
    ndl_view view = ndl_counter_look(&v->views, game);
    view.things = v->counter == NDL_VISSPRITES;
    return view;
}

static uint32_t count_view(viewer *v, const ndl_view *view)
{
    v->team->work += VIEW_COST;
    return ndl_counter_count(&v->views, view, v->counter != NDL_DRAWSEGS).of[v->counter];
}

static uint32_t count_game(viewer *v, const ndl_game *game)
{
    ndl_view view = look(v, game);
    uint32_t count = count_view(v, &view);
    v->highest = NDL_MAX(v->highest, count);
    return count;
}

// Stands, and faces the worst way near a view's, until the limit is passed. Returns whether it is.
static bool stare(viewer *v, ndl_run *run, const ndl_view *worst, uint32_t tics)
{
    enum { TURNS = 12 };
    ndl_angle angle = worst->angle;
    for (uint32_t tic = 0; tic < tics && !run->exit && !ndl_run_is_dead(run); tic++) {
        const ndl_object *body = ndl_bot_body(run->game);
        ndl_view view = look(v, run->game);
        view.look = worst->look;
        ndl_angle first = ndl_nearest_facing(body, angle) - (TURNS << 24);
        for (uint32_t i = 0, most = 0; tic % 4 == 0 && i <= 2 * TURNS; i++) {
            view.angle = first + (i << 24);
            uint32_t count = count_view(v, &view);
            angle = count > most ? view.angle : angle;
            most = NDL_MAX(most, count);
        }
        ndl_command command = ndl_drive(run->game, (ndl_vec){0}, NDL_GAIT_RUN, &angle);
        command.look = ndl_look_towards(run->game, worst->look);
        if (v->flies)
            command.fly = ndl_fly_towards(run->game, ndl_to_units(worst->z) - ndl_to_units(view.z));
        ndl_bot_step(v->team->bots[0], run, command);
        if (!run->is_broken && count_game(v, run->game) > v->limits.of[v->counter])
            return !ndl_run_is_dead(run) && !run->exit;
    }
    return false;
}

// Improves a view, among the places that the player can walk to. Returns its count.
static uint32_t climb(viewer *v, ndl_bot *bot, const ndl_game *game, ndl_view *best)
{
    const ndl_nav *nav = &bot->course->nav;
    ndl_outline_find(bot, game, ndl_outline_near(bot, ndl_bot_survey(bot, game)));
    best->things = look(v, game).things;
    uint32_t most = 0;
    for (uint32_t step = 0; step < CLIMB_STEPS && most <= v->limits.of[v->counter] * 21 / 20;
         step++) {
        ndl_view view = *best;
        uint32_t bits = ndl_bot_roll(bot, 7);
        view.x = ndl_add_units(view.x, step ? ndl_jitter(&bot->random, bits) : 0);
        view.y = ndl_add_units(view.y, step ? ndl_jitter(&bot->random, bits) : 0);
        view.angle = ndl_nearest_facing(
            ndl_bot_body(game), view.angle + ((uint32_t)ndl_jitter(&bot->random, bits / 2) << 24));
        uint32_t node = ndl_nav_node_at(nav, ndl_vec_of(view.x, view.y));
        if (node == NDL_NONE || !nav->nodes[node].is_live || nav->nodes[node].is_cluttered ||
            bot->outline.cost[nav->nodes[node].cluster] == NDL_NONE)
            continue;
        ndl_band band = ndl_node_band(nav, node, bot->live);
        int32_t feet = ndl_to_units(ndl_sub(view.z, NDL_EYE_HEIGHT));
        feet = v->flies ? NDL_MIN(feet, band.ceiling - NDL_BOT_HEIGHT) : band.low;
        view.z = ndl_add(ndl_from_units(NDL_MAX(feet, band.low)), NDL_EYE_HEIGHT);
        uint32_t count = !ndl_has_room(band) ? 0 : count_view(v, &view);
        if (count && count >= most) {
            most = count;
            *best = view;
        }
    }
    return most;
}

static bool objective_at(const ndl_bot_course *c, const ndl_view *view, ndl_objective *out)
{
    ndl_vec at = ndl_vec_of(view->x, view->y);
    uint32_t node = ndl_nav_locate(&c->nav, at, NULL, 0);
    if (node == NDL_NONE || !c->nav.nodes[node].is_live)
        return false;
    *out = ndl_objective_to_go(c, node);
    out->at = node == ndl_nav_node_at(&c->nav, at) ? at : out->at;
    return true;
}

// From v->run as it stands, and as its doors open. On success v->run ends at the view.
static bool try_views(viewer *v, const ndl_peak *peak)
{
    enum { ROUNDS = 3 };
    ndl_bot *bot = ndl_team_lend(v->team, v->tester->budget / SHARES);
    ndl_view view = peak->view;
    ndl_run_assign(&v->trial, &v->run);
    for (int round = 0; round < ROUNDS && !v->trial.is_broken; round++) {
        ndl_objective objective;
        if ((round && climb(v, bot, v->trial.game, &view) <= v->limits.of[v->counter]) ||
            !objective_at(bot->course, &view, &objective))
            break;
        objective.is_exact = round;
        if (ndl_pursue(bot, &v->trial, &objective, false) != NDL_PURSUIT_DONE || v->trial.exit)
            break;
        ndl_bot_survey(bot, v->trial.game);
        uint32_t tics =
            round ? SETTLING_TICS : NDL_MIN(bot->forecast.tics, 3U * NDL_TICS_PER_SECOND) / 2;
        if (stare(v, &v->trial, &view, NDL_MAX(tics, v->flies ? FLYING_TICS : SETTLING_TICS))) {
            ndl_run_swap(&v->run, &v->trial);
            return true;
        }
    }
    return false;
}

static bool search_for(viewer *v, ndl_objective objective)
{
    ndl_search_request request = {objective, v->tester->budget / SHARES, PATIENCE, v->team->work,
                                  false};
    return ndl_search_on(v->team, &v->run, &request);
}

// The trigger nearest to the view that takes a sector towards its pose, or NDL_NONE.
static uint32_t trigger_for(const ndl_bot *bot, const ndl_game *game, const ndl_sector_move *move,
                            ndl_vec at)
{
    const ndl_bot_course *c = bot->course;
    uint32_t best = NDL_NONE;
    float least = INFINITY;
    ndl_band now = bot->forecast.settled[move->sector];
    int32_t floor = ndl_to_units(move->floor), ceiling = ndl_to_units(move->ceiling);
    for (uint32_t i = 0; i < c->jumps_start && c->nav.is_movable[move->sector]; i++) {
        const ndl_bot_trigger *t = &c->triggers[i];
        if (t->outcome == NDL_NONE || t->exit ||
            bot->outline.cost[c->cluster_count + i] == NDL_NONE || !ndl_trigger_is_live(t, game))
            continue;
        const ndl_outcome *outcome = &c->outcomes[t->outcome];
        for (const ndl_widening *w = outcome->widenings; w < outcome->widenings + outcome->count;
             w++) {
            bool helps = (floor < now.low && w->band.low < now.low) ||
                         (floor > now.high && w->band.high > now.high) ||
                         (ceiling > now.ceiling && w->band.ceiling > now.ceiling);
            float distance = t->lasts ? 0 : ndl_vec_distance(at, t->at);
            if (w->sector == move->sector && helps && distance < least) {
                least = distance;
                best = i;
            }
        }
    }
    return best;
}

// Lasting triggers first, and then the others from far to near.
static uint32_t list_triggers(viewer *v, const ndl_peak *peak, ndl_keyed *list)
{
    ndl_bot *bot = ndl_team_outline(v->team, v->run.game);
    const ndl_bot_course *c = bot->course;
    ndl_vec at = ndl_vec_of(peak->view.x, peak->view.y);
    uint32_t count = 0;
    for (uint32_t i = 0; i < peak->move_count && count < MOST_MOVES; i++) {
        uint32_t trigger = trigger_for(bot, v->run.game, &peak->moves[i], at);
        for (uint32_t k = 0; k < count && trigger != NDL_NONE; k++)
            trigger = c->triggers[list[k].index].outcome == c->triggers[trigger].outcome ? NDL_NONE
                                                                                         : trigger;
        if (trigger != NDL_NONE)
            list[count++] =
                (ndl_keyed){c->triggers[trigger].lasts
                                ? 0
                                : NDL_FAR - (uint64_t)ndl_vec_distance(at, c->triggers[trigger].at),
                            trigger};
    }
    ndl_sort_keyed(list, count);
    return count;
}

static bool fetch_wings(viewer *v)
{
    const ndl_bot_course *c = v->team->course;
    for (uint32_t i = 0; i < c->jumps_start && ndl_team_goes_on(v->team); i++)
        if (c->triggers[i].tools & NDL_TOOL_WINGS && search_for(v, ndl_objective_to_trigger(c, i)))
            return true;
    return false;
}

static bool show(viewer *v, const ndl_peak *peak)
{
    const ndl_bot_course *c = v->team->course;
    ndl_objective there;
    ndl_run_begin(&v->run, c->start);
    v->flies = peak->is_flying;
    if (!objective_at(c, &peak->view, &there) || (v->flies && !fetch_wings(v)))
        return false;
    if (search_for(v, there) && try_views(v, peak))
        return true;
    ndl_keyed triggers[MOST_MOVES];
    uint32_t count = v->run.is_broken ? 0 : list_triggers(v, peak, triggers), first = 0;
    for (; first < count && !triggers[first].key; first++)
        search_for(v, ndl_objective_to_trigger(c, triggers[first].index));
    if (first && search_for(v, there) && try_views(v, peak))
        return true;
    // The nearest door alone, then the nearest two, and so on.
    ndl_run_assign(&v->arrival, &v->run);
    for (uint32_t from = count; from-- > first && ndl_team_goes_on(v->team);) {
        ndl_run_assign(&v->run, &v->arrival);
        for (uint32_t i = from; i < count; i++)
            search_for(v, ndl_objective_to_trigger(c, triggers[i].index));
        if (!v->run.is_broken && try_views(v, peak))
            return true;
    }
    return false;
}

static bool is_near(const ndl_hot_spot *spot, ndl_vec at)
{
    ndl_vec low = ndl_vec_of(spot->area.left, spot->area.bottom),
            high = ndl_vec_of(spot->area.right, spot->area.top);
    return at.x > low.x - SAME_SPOT && at.x < high.x + SAME_SPOT && at.y > low.y - SAME_SPOT &&
           at.y < high.y + SAME_SPOT;
}

static bool reuse(viewer *v, const ndl_hot_spot *spot)
{
    const ndl_tester *t = v->tester;
    for (const ndl_old_demo *old = t->old_demos; old < t->old_demos + t->old_demo_count; old++) {
        const ndl_game *game = old->run.game;
        if (!old->run.exit && is_near(spot, ndl_vec_at(ndl_bot_body(game))) &&
            count_game(v, game) > v->limits.of[v->counter]) {
            ndl_run_assign(&v->run, &old->run);
            return true;
        }
    }
    return false;
}

static void try_spot(viewer *v, const ndl_hot_spot *spot, ndl_overflow *list, uint32_t *count)
{
    ndl_tester *t = v->tester;
    ndl_overflow overflow = {ndl_counter_name(spot->counter),
                             spot->counter,
                             NDL_OVERRUN_COUNT,
                             v->limits.of[spot->counter],
                             .foreseen = spot->worst.count,
                             .at = {spot->peak.view.x, spot->peak.view.y}};
    v->counter = spot->counter;
    v->highest = 0;
    bool is_shown = reuse(v, spot);
    // Most sprites are monsters'.
    ndl_team *usual = v->team;
    if (!is_shown && spot->counter == NDL_VISSPRITES && usual != &t->teams[1] &&
        ndl_team_goes_on(usual))
        v->team = ndl_tester_team(t, true, t->budget / MOST_SPOTS);
    if (!is_shown && v->team && ndl_team_goes_on(v->team))
        is_shown =
            show(v, &spot->peak) || (spot->worst.count > spot->peak.count && show(v, &spot->worst));
    v->team = usual;
    overflow.count = is_shown ? count_game(v, v->run.game) : v->highest;
    if (!is_shown || ndl_prove(t, &v->run, &overflow.proof))
        list[(*count)++] = overflow;
}

static void try_spots(viewer *v, const ndl_limits *limits, ndl_overflow *list, uint32_t *count)
{
    // Each counter's worst spot goes before any counter's second.
    for (uint32_t round = 0; round < MOST_SPOTS; round++) {
        for (uint32_t i = 0, nth = 0; i < limits->hot_spot_count && ndl_tester_goes_on(v->tester);
             i++) {
            const ndl_hot_spot *spot = &limits->hot_spots[i];
            nth = i && spot[-1].counter == spot->counter ? nth + 1 : 0;
            if (nth == round)
                try_spot(v, spot, list, count);
        }
    }
}

void ndl_seek_overflows(ndl_tester *t)
{
    ndl_playtest_result *result = t->result;
    if (!ndl_has_fixed_tables(t))
        return; // Boom has no such tables.
    viewer v = {t, ndl_tester_team(t, t->options->monsters, t->budget), .views.content = t->content,
                .limits = ndl_target_limits(ndl_target_of(t))};
    ndl_overflow *list =
        NDL_NEW(t->arena, ndl_overflow, MOST_SPOTS * NDL_COUNTER_COUNT + NDL_OVERRUN_COUNT);
    if (!v.team || !list)
        return;
    result->overflows = list;
    ndl_limits *own = NULL;
    ndl_limits_options options = {.threads = 1,
                                  .target = ndl_target_of(t),
                                  .progress = ndl_quiet_progress(t),
                                  .defs = ndl_content_defs(t->content),
                                  .finds_hot_spots = true};
    if (t->request->limits ||
        !ndl_limits_search(result->map, ndl_tree_in_play(t->start), ndl_content_assets(t->content),
                           &options, &own, &v.views.error)) {
        ndl_seek_overruns(t, v.team, list, &result->overflow_count);
        try_spots(&v, own ? own : t->request->limits, list, &result->overflow_count);
    }
    ndl_tester_close_goal(t, v.team, NDL_GOAL_OVERFLOWS);
    result->error = result->error.status ? result->error : v.views.error;
    ndl_counter_end(&v.views);
    ndl_limits_free(own);
    ndl_run_free(&v.run);
    ndl_run_free(&v.trial);
    ndl_run_free(&v.arrival);
}
