// Playing a leg: plainly at first, then with more care where it went wrong, and at last by a beam
// search. Among monsters it starts with that.
#include <stdlib.h>

#include "playtest/bot.h"

enum {
    PATIENCE = 50, // Tics without getting nearer.
    MOST_TICS = 6 * NDL_TICS_PER_MINUTE,
    PLAIN_TRIES = 6,
    ENDING_TRIES = 28,
    ENDING_RANGE = 200,
    CLIMBING = 8 * NDL_UNIT, // In flight, a tic.
};

typedef struct player {
    ndl_bot *bot;
    const ndl_leg *leg;
    const ndl_game *start;
    ndl_leg_status best_status; // Of bot->best, or NDL_LEG_STUCK while there is none.
    float best_worth;
    ndl_leg_status failure;
    bool has_checkpoint; // Near the end.
    bool has_jumped;
    ndl_vec trouble;
} player;

void ndl_vary_ending(ndl_bot *bot, const ndl_leg *leg, ndl_style *style)
{
    float spread = ndl_bot_roll(bot, 2) ? 6 : 24;
    style->shift.x = ndl_bot_spread(bot, spread);
    style->shift.y = ndl_bot_spread(bot, spread);
    spread = leg->objective.act == NDL_ACT_CROSS || ndl_needs_rockets(&leg->spot) ? 3 : spread;
    style->aim_shift.x = ndl_bot_spread(bot, spread);
    style->aim_shift.y = ndl_bot_spread(bot, spread);
    style->lead = ndl_bot_roll(bot, 2) ? 0 : (int32_t)ndl_bot_roll(bot, 20);
    if (ndl_needs_rockets(&leg->spot))
        style->lead = (int32_t)ndl_bot_roll(bot, 7) - 3;
    if (leg->objective.act != NDL_ACT_JUMP)
        return;
    style->stops_first = ndl_bot_roll(bot, 2);
    style->keeps_going = !ndl_bot_roll(bot, 6);
    style->jump_speed = ndl_bot_roll(bot, 3) ? 0 : (float)(4 + ndl_bot_roll(bot, 12));
}

// Plays on in bot->trial.
static ndl_leg_status play_plainly(player *p, ndl_style style, uint32_t delay)
{
    ndl_bot *bot = p->bot;
    ndl_run *run = &bot->trial;
    ndl_style idle = {.move = NDL_MOVE_HOLD}, approach = style;
    approach.gait =
        p->leg->objective.act == NDL_ACT_JUMP && !p->leg->has_deadline ? bot->gait : style.gait;
    float nearest = INFINITY;
    for (uint32_t idle_tics = 0, tic = 0; idle_tics < PATIENCE && run->count < MOST_TICS; tic++) {
        if (tic % 256 == 255 && !ndl_meter_advance(bot->course->meter, 0))
            return NDL_LEG_STUCK;
        if (run->is_broken)
            return NDL_LEG_DEAD;
        const ndl_object *body = ndl_bot_body(run->game);
        ndl_vec at = ndl_vec_at(body);
        uint32_t node = ndl_nav_node_at(&bot->course->nav, at);
        float remaining =
            ndl_route_passes(bot, node) ? ndl_route_remaining(bot, p->leg, node, at) : nearest;
        if (p->leg->objective.act == NDL_ACT_KILL)
            remaining += (float)ndl_bot_object(run->game, p->leg->objective.slot)->health;
        if (remaining < ENDING_RANGE && !p->has_checkpoint && !run->phase) {
            ndl_run_assign(&bot->checkpoint, run);
            p->has_checkpoint = true;
        }
        bool falls = ndl_is_falling(run->game);
        if (!falls && (remaining <= nearest || ndl_vec_distance(at, p->trouble) < NDL_NAV_CELL))
            p->trouble = at;
        idle_tics =
            remaining < nearest - 1 || falls || abs(body->mom_z) >= CLIMBING ? 0 : idle_tics + 1;
        nearest = idle_tics ? nearest : NDL_MIN(remaining, nearest);
        ndl_leg_status status = ndl_play_tic(bot, p->leg, run,
                                             tic < delay                              ? &idle
                                             : remaining < ENDING_RANGE || run->phase ? &style
                                                                                      : &approach);
        p->has_jumped |= run->phase != 0;
        if (status > NDL_LEG_WAITING)
            return status;
        if (tic < delay || (status == NDL_LEG_WAITING &&
                            run->count < p->leg->tics + bot->forecast.tics + MOST_TICS / 8))
            idle_tics = 0;
    }
    return NDL_LEG_STUCK;
}

// Keeps bot->trial if it is the best so far. Returns whether it is good enough.
static bool judge(player *p, ndl_leg_status status)
{
    ndl_bot *bot = p->bot;
    if (status != NDL_LEG_DONE && status != NDL_LEG_BLOCKED) {
        p->failure = NDL_MAX(p->failure, status);
        return false;
    }
    const ndl_game *game = bot->trial.game;
    // Haste is kept for when opening the door again has not helped.
    bool hurries =
        p->leg->has_deadline && (bot->effort || p->leg->is_race || bot->gait != NDL_GAIT_RUN);
    bool is_late = status == NDL_LEG_BLOCKED &&
                   (hurries || bot->trial.phase || ndl_needs_rockets(&p->leg->spot));
    float worth = bot->trial.exit
                      ? INFINITY
                      : ndl_vitality(game) - (float)bot->trial.count - (is_late ? 1000.0F : 0);
    if (p->best_status == NDL_LEG_STUCK || worth > p->best_worth) {
        ndl_run_swap(&bot->best, &bot->trial);
        p->best_status = status;
        p->best_worth = worth;
    }
    int32_t health = ndl_total_health(p->start), loss = health - ndl_total_health(game);
    int32_t bearable = p->leg->damage + (health - p->leg->damage) / (8 + 2 * (int32_t)bot->effort);
    return worth == INFINITY || (!is_late && loss <= NDL_MAX(bearable, 0)) ||
           ndl_bot_player(game)->health <= 0;
}

static bool ends_awkwardly(const ndl_leg *leg)
{
    return leg->objective.act == NDL_ACT_JUMP || ndl_needs_rockets(&leg->spot) ||
           leg->spot.techniques & 1U << NDL_TECHNIQUE_GRAB;
}

static bool try_endings(player *p, ndl_style style)
{
    ndl_bot *bot = p->bot;
    uint32_t tries =
        (ends_awkwardly(p->leg) ? ENDING_TRIES : ENDING_TRIES / 8) * (1 + bot->effort / 2);
    for (uint32_t try = 0; try < tries && ndl_bot_goes_on(bot); try++) {
        ndl_run_assign(&bot->trial, &bot->checkpoint);
        if (try > 1)
            ndl_vary_ending(bot, p->leg, &style);
        style.stops_first |= try == 1;
        if (ends_awkwardly(p->leg))
            style.gait = NDL_MAX(bot->gait, (ndl_gait)NDL_MIN(try * 3 / tries, NDL_GAIT_STRAFE_50));
        if (judge(p, play_plainly(p, style, 0)))
            return true;
    }
    return false;
}

static bool try_plainly(player *p)
{
    ndl_bot *bot = p->bot;
    ndl_style style = {.gait = bot->gait, .headroom = 16};
    for (uint32_t try = 0, delay = 0; try < PLAIN_TRIES && ndl_bot_goes_on(bot); try++) {
        ndl_run_begin(&bot->trial, p->start);
        p->has_checkpoint = p->has_jumped = false;
        ndl_leg_status status = play_plainly(p, style, delay);
        if (judge(p, status))
            return true;
        bool fails_at_end =
            p->has_checkpoint && (status > NDL_LEG_BLOCKED || ends_awkwardly(p->leg));
        fails_at_end &=
            p->leg->objective.act != NDL_ACT_JUMP || p->has_jumped || status != NDL_LEG_LOST;
        ndl_vec trouble = p->trouble;
        if (fails_at_end && try < 2 && try_endings(p, style))
            return true;
        if (fails_at_end && ends_awkwardly(p->leg) && try >= 1)
            return false;
        if (status == NDL_LEG_BLOCKED && p->leg->has_deadline) {
            if (style.gait == NDL_GAIT_STRAFE_50)
                return true;
            style.gait++;
        } else if (status == NDL_LEG_LOST || status == NDL_LEG_STUCK) {
            style.troubles[style.trouble_count++] = trouble;
        } else {
            delay = ndl_bot_roll(bot, 2) ? ndl_bot_roll(bot, 32) : ndl_bot_roll(bot, 160);
            delay = p->leg->has_deadline ? delay / 8 : delay;
            style.headroom = (int32_t)ndl_bot_roll(bot, 100);
            style.gait = try > 2 ? NDL_MAX(style.gait, NDL_GAIT_STRAFE) : style.gait;
        }
    }
    return false;
}

ndl_leg_status ndl_play_leg(ndl_bot *bot, const ndl_leg *leg, ndl_run *run)
{
    player p = {bot, leg, run->game, NDL_LEG_STUCK, .trouble = ndl_vec_at(ndl_bot_body(run->game))};
    bool fights = ndl_has_monsters(run->game);
    bool is_settled = (!fights || ends_awkwardly(leg)) && try_plainly(&p);
    uint32_t tries = fights ? 3 : ends_awkwardly(leg) ? 0 : 1;
    for (uint32_t try = 0; !is_settled && try < tries && ndl_bot_goes_on(bot); try++) {
        ndl_leg_status status = ndl_play_beam(bot, leg, run->game, bot->effort + try);
        if (status > NDL_LEG_BLOCKED && !bot->trial.is_broken && fights)
            p.trouble = ndl_vec_at(ndl_bot_body(bot->trial.game));
        is_settled = judge(&p, status) || (try && p.best_status != NDL_LEG_STUCK && !bot->effort);
    }
    bot->last_trouble = p.trouble;
    if (p.best_status == NDL_LEG_STUCK)
        return NDL_MAX(p.failure, NDL_LEG_STUCK);
    bot->best.phase = 0;
    bot->best.techniques |= p.best_status == NDL_LEG_DONE ? leg->spot.techniques : 0;
    ndl_run_append(run, &bot->best);
    return p.best_status;
}
