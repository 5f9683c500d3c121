// Outlines: Dijkstra's search over clusters and triggers, in which heights only ever widen.
#include <string.h>

#include "playtest/bot.h"

enum {
    TRIGGER_COST = 100,
    BLAME_COST = 700,
    SECRET_EXIT_COST = 20 * NDL_LAST_RESORT,
    ARTIFACT_COST = 40000, // More than any likely walk, and less than a last resort.
    HOPELESS = 8,          // This much blame rules a jump out.
    COST_OF_ITEM = 200,    // In units of work.
};

typedef struct finder {
    ndl_bot *bot;
    const ndl_bot_course *course;
    ndl_bot_outline *outline;
    const ndl_game *game;
    ndl_outline_request request;
    uint32_t now;        // The cost of the item in hand.
    uint32_t free_tools; // Those that using does not spend.
} finder;

void ndl_outline_create(ndl_bot *bot)
{
    const ndl_bot_course *c = bot->course;
    size_t items = (size_t)c->cluster_count + c->trigger_count;
    bot->outline = (ndl_bot_outline){
        .cost = NDL_NEW(&bot->arena, uint32_t, items),
        .parent = NDL_NEW(&bot->arena, uint32_t, items),
        .marks = NDL_NEW(&bot->arena, uint8_t, items),
        .stack = NDL_NEW(&bot->arena, uint32_t, items),
        .is_fired = NDL_NEW(&bot->arena, bool, c->outcome_count),
        .bands = NDL_NEW(&bot->arena, ndl_band, c->map->sector_count),
        .trial = NDL_NEW(&bot->arena, ndl_band, c->map->sector_count),
        .last_change = NDL_NEW(&bot->arena, uint32_t, c->map->sector_count),
    };
}

static bool widens(ndl_band band, ndl_band by)
{
    return by.low < band.low || by.high > band.high || by.ceiling > band.ceiling;
}

bool ndl_trigger_has_work(const ndl_bot *bot, const ndl_game *game, uint32_t trigger)
{
    const ndl_bot_trigger *t = &bot->course->triggers[trigger];
    if (!ndl_trigger_is_live(t, game))
        return false;
    if (t->outcome == NDL_NONE)
        return t->keys & ~ndl_bot_player(game)->keys || t->tools & ~ndl_tools_held(game);
    const ndl_outcome *outcome = &bot->course->outcomes[t->outcome];
    for (uint32_t i = 0; i < outcome->count; i++) {
        if (widens(bot->forecast.settled[outcome->widenings[i].sector], outcome->widenings[i].band))
            return true;
    }
    return false;
}

static void offer(finder *f, uint32_t item, uint32_t cost, uint32_t parent)
{
    uint32_t blame = f->bot->blame[item];
    cost += blame * blame * BLAME_COST;
    cost = NDL_MIN(cost, UINT32_MAX / 2);
    if (cost < f->outline->cost[item]) {
        f->outline->cost[item] = cost;
        f->outline->parent[item] = parent;
        ndl_heap_push(&f->bot->heap, cost, item);
    }
}

static bool is_spent(const finder *f, uint32_t line)
{
    const ndl_bot_course *c = f->course;
    uint32_t trigger = c->line_triggers[line];
    return !ndl_trigger_is_live(&c->triggers[trigger], f->game) ||
           (!c->triggers[trigger].repeats && !c->triggers[trigger].exit &&
            f->outline->marks[c->cluster_count + trigger] & NDL_MARK_DONE);
}

static void try_way(finder *f, uint32_t number)
{
    const ndl_bot_course *c = f->course;
    const ndl_way *way = &c->ways[number];
    const ndl_objective *objective = f->request.objective;
    if (f->outline->marks[way->target] || !f->outline->marks[way->cluster] ||
        way->tools & ~f->outline->tools ||
        !ndl_gate_is_open(&c->nav, &way->gate, f->outline->bands) ||
        (way->line != NDL_NONE && !is_spent(f, way->line)))
        return;
    uint32_t cost = way->cost + (way->tools & ~f->free_tools ? ARTIFACT_COST : 0U);
    if (way->target >= c->cluster_count) {
        uint32_t trigger = way->target - c->cluster_count;
        const ndl_bot_trigger *t = &c->triggers[trigger];
        if (!ndl_trigger_opens(t, f->outline->keys) || !ndl_trigger_is_live(t, f->game) ||
            (objective && objective->trigger == trigger && objective->zone != NDL_NONE &&
             objective->zone != c->clusters[way->cluster].zone))
            return;
        if (t->act == NDL_ACT_JUMP && f->bot->blame[way->target] >= HOPELESS)
            return;
        uint32_t blame = f->bot->blame[c->cluster_count + c->trigger_count + number];
        cost += TRIGGER_COST + blame * blame * BLAME_COST;
        if (t->exit == NDL_EXIT_HIDDEN && objective && objective->exits == NDL_EXIT_ANY)
            cost += SECRET_EXIT_COST;
    }
    offer(f, way->target, f->now + cost, number);
}

static void try_ways_from(finder *f, uint32_t cluster)
{
    const ndl_groups *ways = &f->course->ways_from;
    for (uint32_t i = ways->starts[cluster]; i < ways->starts[cluster + 1]; i++)
        try_way(f, ways->items[i]);
}

static void widen(finder *f, uint32_t trigger, const ndl_widening *widening)
{
    ndl_bot_outline *o = f->outline;
    ndl_band *band = &o->bands[widening->sector];
    if (!widens(*band, widening->band))
        return;
    if (!NDL_RESERVE(o->changes, o->change_room, o->change_count + 1)) {
        f->bot->arena.failed = true;
        return;
    }
    *band = ndl_band_joined(*band, widening->band);
    o->changes[o->change_count] =
        (ndl_outline_change){trigger, o->last_change[widening->sector], widening->band};
    o->last_change[widening->sector] = o->change_count++;
    const ndl_groups *watchers = &f->course->watchers;
    for (uint32_t i = watchers->starts[widening->sector];
         i < watchers->starts[widening->sector + 1]; i++)
        try_way(f, f->course->watched[watchers->items[i]]);
}

static void fire(finder *f, uint32_t trigger)
{
    const ndl_bot_course *c = f->course;
    const ndl_bot_trigger *t = &c->triggers[trigger];
    if (t->exit || (t->lasts && f->request.is_immediate))
        return;
    if (t->destination != NDL_NONE) {
        offer(f, c->nav.nodes[t->destination].cluster, f->now + 1, c->way_count + trigger);
        for (uint32_t i = 0; !t->repeats && i < t->spot_count; i++)
            try_ways_from(f, c->ways[t->first_spot + i].cluster);
    }
    if (t->keys & ~f->outline->keys) {
        f->outline->keys |= t->keys;
        for (const ndl_bot_trigger *lock = c->triggers; lock < c->triggers + c->jumps_start;
             lock++) {
            for (uint32_t i = 0; lock->opened_by != UINT64_MAX && i < lock->spot_count; i++)
                try_way(f, lock->first_spot + i);
        }
    }
    if (t->tools & ~f->outline->tools || t->hides_spot) {
        f->outline->tools |= t->tools;
        f->bot->work += 4 * c->way_count;
        for (uint32_t i = 0; i < c->way_count; i++) {
            if (c->ways[i].tools & t->tools || (t->hides_spot && c->ways[i].line == t->subject))
                try_way(f, i);
        }
    }
    if (t->outcome == NDL_NONE || f->outline->is_fired[t->outcome])
        return;
    f->outline->is_fired[t->outcome] = true;
    for (uint32_t i = 0; i < c->outcomes[t->outcome].count; i++)
        widen(f, trigger, &c->outcomes[t->outcome].widenings[i]);
}

static bool meets(const finder *f, uint32_t item)
{
    const ndl_bot_course *c = f->course;
    const ndl_objective *objective = f->request.objective;
    if (!objective || item == f->request.home)
        return item == f->request.home;
    if (objective->exits)
        return item >= c->cluster_count &&
               c->triggers[item - c->cluster_count].exit & objective->exits;
    if (objective->trigger != NDL_NONE)
        return item == c->cluster_count + objective->trigger;
    return objective->node != NDL_NONE && item == c->nav.nodes[objective->node].cluster;
}

static void grant(ndl_bot_outline *o, const ndl_bot_course *c, const ndl_bot_trigger *t)
{
    o->keys |= t->keys;
    o->tools |= t->tools;
    for (uint32_t i = 0; t->outcome != NDL_NONE && i < c->outcomes[t->outcome].count; i++) {
        const ndl_widening *widening = &c->outcomes[t->outcome].widenings[i];
        o->bands[widening->sector] = ndl_band_joined(o->bands[widening->sector], widening->band);
    }
}

bool ndl_outline_find(ndl_bot *bot, const ndl_game *game, ndl_outline_request request)
{
    const ndl_bot_course *c = bot->course;
    ndl_bot_outline *o = &bot->outline;
    finder f = {bot,
                c,
                o,
                game,
                request,
                0,
                NDL_TOOL_LAUNCHER | (ndl_has_flight(game) ? NDL_TOOL_WINGS : 0U)};
    size_t items = (size_t)c->cluster_count + c->trigger_count;
    memset(o->cost, 0xFF, items * sizeof *o->cost);
    memset(o->marks, 0, items);
    memcpy(o->is_fired, bot->is_dud, c->outcome_count);
    for (uint32_t i = 0; i < c->mover_count; i++) {
        o->bands[c->movers[i]] = request.base[c->movers[i]];
        o->last_change[c->movers[i]] = NDL_NONE;
    }
    o->base = request.base;
    o->keys = o->first_keys = ndl_bot_player(game)->keys;
    o->tools = o->first_tools = ndl_tools_held(game);
    if (request.granted)
        grant(o, c, request.granted);
    o->change_count = 0;
    o->goal = NDL_NONE;
    bot->heap.count = 0;
    bot->work += items;
    if (request.from != NDL_NONE)
        offer(&f, request.from, 0, NDL_NONE);
    for (uint32_t item; o->goal == NDL_NONE && ndl_heap_pop(&bot->heap, &f.now, &item);) {
        if (o->marks[item])
            continue;
        o->marks[item] = NDL_MARK_DONE;
        bot->work += COST_OF_ITEM;
        if (meets(&f, item))
            o->goal = item;
        else if (item < c->cluster_count)
            try_ways_from(&f, item);
        else
            fire(&f, item - c->cluster_count);
    }
    return o->goal != NDL_NONE;
}
