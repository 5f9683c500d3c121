// Random input, for what no outline foresees: a jump round a corner, a key snatched in passing, a
// press through a crack. It starts near something that is out of reach, and goes on from whichever
// of its tries ended somewhere new.
#include "playtest/bot.h"

enum { BURSTS = 160, KEPT = NDL_MOST_BEAM };

// Where a reached cluster is near an unreached item, or anywhere.
static uint32_t choose_start(ndl_bot *bot, const ndl_game *game, ndl_vec *lure)
{
    enum { TRIES = 48 };
    const ndl_bot_course *c = bot->course;
    const uint32_t *cost = bot->outline.cost;
    uint32_t item = NDL_NONE, best = NDL_NONE, wants_trigger = ndl_bot_roll(bot, 2);
    float least = INFINITY;
    for (uint32_t try = 0; try < TRIES && c->cluster_count; try++) {
        uint32_t other =
            wants_trigger && try < TRIES - 4 && c->trigger_count
                ? c->cluster_count + ndl_bot_roll(bot, c->jumps_start + 1) % c->trigger_count
                : ndl_bot_roll(bot, c->cluster_count);
        bool is_trigger = other >= c->cluster_count;
        if (cost[other] != NDL_NONE || (is_trigger && !c->triggers[other - c->cluster_count].exit &&
                                        !ndl_trigger_has_work(bot, game, other - c->cluster_count)))
            continue;
        ndl_vec at = is_trigger ? c->triggers[other - c->cluster_count].at : c->clusters[other].at;
        if (!is_trigger &&
            !ndl_has_room(ndl_node_band(&c->nav, c->clusters[other].node, bot->forecast.span)))
            continue;
        float handicap = 1 + (float)ndl_bot_roll(bot, 8);
        for (uint32_t i = 0; i < c->cluster_count; i++) {
            if (cost[i] == NDL_NONE)
                continue;
            float distance =
                (ndl_vec_distance(at, c->clusters[i].at) + 100 + (float)((i * 97 + other) % 200)) *
                handicap;
            if (distance < least) {
                least = distance;
                best = i;
                item = other;
                *lure = at;
            }
        }
        bot->work += 4 * c->cluster_count;
    }
    return item == NDL_NONE ? NDL_NONE : c->clusters[best].node;
}

static void burst(ndl_bot *bot, ndl_run *run, ndl_vec lure)
{
    ndl_gait gait = (ndl_gait)ndl_bot_roll(bot, 3);
    uint32_t presses = ndl_bot_roll(bot, 3), shoots = ndl_bot_roll(bot, 12);
    run->techniques |= ndl_gait_techniques(gait);
    for (uint32_t part = 1 + ndl_bot_roll(bot, 3); part > 0; part--) {
        ndl_angle angle = ndl_bot_roll(bot, 256) << 24;
        if (part == 1 && ndl_bot_roll(bot, 3))
            angle = ndl_vec_angle(ndl_vec_to(ndl_vec_at(ndl_bot_body(run->game)), lure)) +
                    angle / 8 - NDL_ANGLE_45 / 2;
        for (uint32_t tics = 4 + ndl_bot_roll(bot, 28); tics > 0 && !run->is_broken; tics--) {
            ndl_command command = ndl_drive(
                run->game, ndl_vec_scaled(ndl_vec_facing(angle), NDL_FULL_SPEED), gait, NULL);
            command.buttons =
                (!presses && tics % 2 ? NDL_BUTTON_USE : 0) | (shoots ? 0 : NDL_BUTTON_FIRE);
            ndl_bot_step(bot, run, command);
        }
    }
    for (uint32_t tics = 0; tics < 2 * NDL_TICS_PER_SECOND && !run->is_broken && !run->exit;
         tics++) {
        const ndl_object *body = ndl_bot_body(run->game);
        if (!ndl_is_falling(run->game) && ndl_speed_of(body) < 2)
            break;
        ndl_bot_step(bot, run, ndl_drive(run->game, (ndl_vec){0}, gait, NULL));
    }
}

// Whether the run has got somewhere, or something, that the last outline did not.
static bool is_news(ndl_bot *bot, const ndl_run *run, const ndl_game *before, uint32_t node)
{
    const ndl_bot_course *c = bot->course;
    const uint32_t *cost = bot->outline.cost;
    if (cost[c->nav.nodes[node].cluster] == NDL_NONE)
        return true;
    for (uint32_t i = 0; i < c->jumps_start; i++) {
        const ndl_bot_trigger *t = &c->triggers[i];
        if (cost[c->cluster_count + i] != NDL_NONE || t->act == NDL_ACT_KILL ||
            !ndl_trigger_is_live(t, before))
            continue;
        const ndl_outcome *outcome = t->outcome == NDL_NONE ? NULL : &c->outcomes[t->outcome];
        if (!ndl_trigger_is_live(t, run->game))
            return true;
        if (outcome && outcome->count && !bot->outline.is_fired[t->outcome] &&
            bot->outline.last_change[outcome->widenings[0].sector] == NDL_NONE && !t->lasts &&
            ndl_world_sector_is_busy(ndl_game_world(run->game), outcome->widenings[0].sector) &&
            !ndl_world_sector_is_busy(ndl_game_world(before), outcome->widenings[0].sector))
            return true;
    }
    return false;
}

static bool outline_here(ndl_bot *bot, const ndl_game *game)
{
    uint32_t node = ndl_bot_survey(bot, game);
    if (node != NDL_NONE)
        ndl_outline_find(bot, game, ndl_outline_near(bot, node));
    return node != NDL_NONE;
}

bool ndl_wander(ndl_bot *bot, ndl_run *run)
{
    ndl_vec lure = ndl_vec_at(ndl_bot_body(run->game));
    bool is_on_course = outline_here(bot, run->game);
    uint32_t start = is_on_course ? choose_start(bot, run->game, &lure) : NDL_NONE;
    if (start != NDL_NONE) {
        ndl_objective objective = ndl_objective_to_go(bot->course, start);
        if (ndl_pursue(bot, run, &objective, true) == NDL_PURSUIT_CHANGED || run->exit)
            return true;
        if (ndl_run_is_dead(run) || !outline_here(bot, run->game))
            return false;
    }
    ndl_run_begin(&bot->parents[0], run->game);
    for (uint32_t i = 0, kept = 1; i < BURSTS && ndl_bot_goes_on(bot); i++) {
        ndl_run *trial = &bot->trial;
        ndl_run_assign(trial, &bot->parents[ndl_bot_roll(bot, 2) ? 0 : ndl_bot_roll(bot, kept)]);
        if (!trial->is_broken)
            burst(bot, trial, lure);
        uint32_t node = trial->is_broken ? NDL_NONE : ndl_bot_look(bot, trial->game);
        if (!trial->exit && (node == NDL_NONE || ndl_run_is_dead(trial)))
            continue;
        if (trial->exit || !is_on_course || is_news(bot, trial, run->game, node)) {
            trial->techniques |= 1U << NDL_TECHNIQUE_CHANCE;
            ndl_run_append(run, trial);
            return true;
        }
        if (trial->count < 8 * NDL_TICS_PER_SECOND &&
            ndl_bot_body(trial->game)->z >= ndl_bot_body(run->game)->z)
            ndl_run_swap(&bot->parents[kept < KEPT ? kept++ : 1 + ndl_bot_roll(bot, KEPT - 1)],
                         trial);
    }
    return false;
}
