// A beam search along a route. Each turn tries several moves for a few tics from each of the best
// games so far. Since shots and dodges also stir the random numbers, it finds luck as well as
// skill.
#include "playtest/bot.h"

enum {
    TURN_TICS = 8,
    MOST_FOES = 3,
    PATIENCE = 28, // Turns without gain.
    OVERTIME = 5,  // Turns that others get to beat the first to finish.
    MOST_TURNS = 500,
};

typedef struct entry {
    float worth, progress, vitality;
    ndl_vec at;
    ndl_leg_status status;
} entry;

typedef struct searcher {
    ndl_bot *bot;
    const ndl_leg *leg;
    uint32_t width, breadth;
    entry parents[NDL_MOST_BEAM], children[NDL_MOST_BEAM]; // Best first.
    uint32_t parent_count, child_count;
    entry finisher; // Of bot->trial.
    bool has_finisher;
    uint32_t deaths;
} searcher;

static entry appraise(searcher *s, const ndl_run *run, ndl_leg_status status)
{
    ndl_bot *bot = s->bot;
    entry e = {.status = status};
    if (status > NDL_LEG_BLOCKED)
        return e;
    const ndl_object *body = ndl_bot_body(run->game);
    uint32_t node = ndl_bot_look(bot, run->game);
    e.at = ndl_vec_at(body);
    if (status != NDL_LEG_DONE && !ndl_route_passes(bot, node))
        return (entry){.status = NDL_LEG_LOST};
    float remaining = status == NDL_LEG_DONE ? 0 : ndl_route_remaining(bot, s->leg, node, e.at);
    ndl_act act = s->leg->objective.act;
    if ((act == NDL_ACT_KILL && !ndl_needs_rockets(&s->leg->spot)) || act == NDL_ACT_WAIT)
        remaining = remaining < 400 ? remaining / 8 : remaining - 350;
    e.vitality = ndl_vitality(run->game);
    e.progress = -remaining - ndl_danger(run->game, s->leg);
    e.worth =
        run->exit ? INFINITY : e.vitality + e.progress - (status == NDL_LEG_BLOCKED ? 2000.0F : 0);
    return e;
}

// Plays a turn from a parent, into the spare run.
static entry play_turn(searcher *s, uint32_t parent, const ndl_style *style)
{
    ndl_bot *bot = s->bot;
    ndl_run *run = &bot->beam[NDL_MOST_BEAM];
    ndl_run_assign(run, &bot->parents[parent]);
    bot->work += bot->course->game_bytes / 12 + run->count;
    ndl_leg_status status = run->is_broken ? NDL_LEG_DEAD : NDL_LEG_GOING;
    for (uint32_t tic = 0; status <= NDL_LEG_WAITING && (tic < TURN_TICS || run->phase); tic++)
        status = tic > 16 * TURN_TICS ? NDL_LEG_STUCK : ndl_play_tic(bot, s->leg, run, style);
    return appraise(s, run, status);
}

static void remove_child(searcher *s, uint32_t at)
{
    for (s->child_count--; at < s->child_count; at++) {
        s->children[at] = s->children[at + 1];
        ndl_run_swap(&s->bot->beam[at], &s->bot->beam[at + 1]);
    }
}

// Of games with the player in one place, only the best is kept.
static void offer(searcher *s, entry e)
{
    enum { SAME_PLACE = 20 };
    ndl_run *beam = s->bot->beam;
    s->deaths += e.status == NDL_LEG_DEAD;
    if (e.status > NDL_LEG_BLOCKED)
        return;
    if (e.status >= NDL_LEG_DONE) {
        if (!s->has_finisher || e.worth > s->finisher.worth) {
            s->finisher = e;
            s->has_finisher = true;
            ndl_run_swap(&s->bot->trial, &beam[NDL_MOST_BEAM]);
        }
        return;
    }
    for (uint32_t i = 0; i < s->child_count; i++) {
        if (ndl_vec_distance(s->children[i].at, e.at) >= SAME_PLACE)
            continue;
        if (s->children[i].worth >= e.worth)
            return;
        remove_child(s, i);
        break;
    }
    if (s->child_count == s->width && s->children[s->width - 1].worth >= e.worth)
        return;
    uint32_t at = s->child_count < s->width ? s->child_count++ : s->width - 1;
    ndl_run_swap(&beam[at], &beam[NDL_MOST_BEAM]);
    for (; at && s->children[at - 1].worth < e.worth; at--) {
        s->children[at] = s->children[at - 1];
        ndl_run_swap(&beam[at], &beam[at - 1]);
    }
    s->children[at] = e;
}

static ndl_style choose_style(searcher *s, uint32_t nth, const uint32_t *foes, uint32_t foe_count)
{
    ndl_bot *bot = s->bot;
    bool hurries = s->leg->has_deadline || foe_count;
    ndl_style style = {.gait = NDL_MAX(bot->gait, hurries ? NDL_GAIT_STRAFE : NDL_GAIT_RUN),
                       .headroom = 16};
    if (!nth || (nth == 1 && foe_count)) {
        style.foe = nth ? foes[0] : NDL_NO_OBJECT;
        return style;
    }
    uint32_t kind = ndl_bot_roll(bot, 10);
    style.move = kind < 2   ? NDL_MOVE_FOLLOW
                 : kind < 6 ? NDL_MOVE_VEER
                 : kind < 7 ? NDL_MOVE_HOLD
                            : NDL_MOVE_DASH;
    style.angle = ndl_bot_roll(bot, 256) << 24;
    if (style.move == NDL_MOVE_VEER)
        style.angle = style.angle / 2 - NDL_ANGLE_90;
    if (style.move == NDL_MOVE_FOLLOW && ndl_bot_roll(bot, 2))
        style.top_speed = (float)(2 + ndl_bot_roll(bot, 10));
    if (foe_count && ndl_bot_roll(bot, s->leg->objective.act == NDL_ACT_KILL ? 6 : 3) < 2)
        style.foe = foes[ndl_bot_roll(bot, 2) ? 0 : ndl_bot_roll(bot, foe_count)];
    style.headroom = (int32_t)ndl_bot_roll(bot, 100);
    if (s->leg->objective.act == NDL_ACT_JUMP)
        style.gait = (ndl_gait)ndl_bot_roll(bot, 3);
    if (style.move == NDL_MOVE_FOLLOW)
        ndl_vary_ending(bot, s->leg, &style);
    return style;
}

static void take_turn(searcher *s)
{
    enum { GOOD_PROGRESS = 5 * TURN_TICS };
    ndl_bot *bot = s->bot;
    s->child_count = 0;
    for (uint32_t parent = 0; parent < s->parent_count; parent++) {
        uint32_t foes[MOST_FOES];
        ndl_bot_look(bot, bot->parents[parent].game);
        uint32_t foe_count = ndl_find_foes(bot, bot->parents[parent].game, foes, MOST_FOES);
        uint32_t tries = parent ? s->breadth / 2 : s->breadth;
        for (uint32_t nth = 0; nth < tries || (!s->child_count && nth < 3 * tries); nth++) {
            ndl_style style = choose_style(s, nth, foes, foe_count);
            entry e = play_turn(s, parent, &style), before = s->parents[parent];
            offer(s, e);
            // With nothing in sight, a move that goes well needs no rivals.
            bool goes_well =
                e.status == NDL_LEG_WAITING || e.status == NDL_LEG_DONE ||
                (e.status == NDL_LEG_GOING && e.progress > before.progress + GOOD_PROGRESS);
            if (!nth && goes_well && e.vitality >= before.vitality && !foe_count) {
                if (!parent && s->width < NDL_MOST_BEAM / 2)
                    return;
                break;
            }
        }
    }
}

ndl_leg_status ndl_play_beam(ndl_bot *bot, const ndl_leg *leg, const ndl_game *start,
                             uint32_t effort)
{
    searcher s = {bot, leg, NDL_MIN(2 + 2 * effort, NDL_MOST_BEAM), NDL_MIN(6 + 2 * effort, 20),
                  .parent_count = 1};
    ndl_run_begin(&bot->parents[0], start);
    s.parents[0] =
        appraise(&s, &bot->parents[0], bot->parents[0].is_broken ? NDL_LEG_DEAD : NDL_LEG_GOING);
    float record = s.parents[0].progress;
    for (uint32_t turn = 0, idle = 0, overtime = 0;
         turn < MOST_TURNS && idle < PATIENCE + 4 * effort && overtime < OVERTIME &&
         s.parents[0].status <= NDL_LEG_WAITING && ndl_bot_goes_on(bot);
         turn++) {
        take_turn(&s);
        if (!s.child_count || (s.has_finisher && s.finisher.worth >= s.children[0].worth))
            break;
        overtime += s.has_finisher && s.finisher.status == NDL_LEG_DONE;
        for (s.parent_count = 0; s.parent_count < s.child_count; s.parent_count++) {
            s.parents[s.parent_count] = s.children[s.parent_count];
            ndl_run_swap(&bot->parents[s.parent_count], &bot->beam[s.parent_count]);
        }
        idle = s.parents[0].progress > record + 8 || s.parents[0].status == NDL_LEG_WAITING
                   ? 0
                   : idle + 1;
        record = NDL_MAX(record, s.parents[0].progress);
    }
    if (s.has_finisher)
        return s.finisher.status;
    ndl_run_swap(&bot->trial, &bot->parents[0]);
    if (s.child_count && leg->objective.act == NDL_ACT_KILL &&
        ndl_bot_object(bot->trial.game, leg->objective.slot)->health <
            ndl_bot_object(start, leg->objective.slot)->health)
        return NDL_LEG_BLOCKED;
    return s.child_count ? NDL_LEG_STUCK : s.deaths ? NDL_LEG_DEAD : NDL_LEG_LOST;
}
