// Outlines: Dijkstra's search over clusters and triggers, in which heights only ever widen.
#include <string.h>

#include "playtest/bot.h"

enum {
    TRIGGER_COST = 100,
    BLAME_COST = 700,
    SECRET_EXIT_COST = 20 * NDL_LAST_RESORT,
    ARTIFACT_COST = 40000, // More than any likely walk, and less than a last resort.
    RISK = 4,              // How many lasting triggers a doubtful step is as bad as.
    DOUBTFUL = 4,          // This much blame makes a step so,
    HOPELESS = 8,          // and this much rules a jump out.
    MOST_NEEDS = 24,
    COST_OF_ITEM = 200, // In units of work.
};

// A trigger has widened a sector.
typedef struct ndl_outline_change {
    uint32_t trigger, earlier;
    ndl_band band;
} change;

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

// ---- Searching ----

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
        (change){trigger, o->last_change[widening->sector], widening->band};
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
        for (const ndl_bot_trigger *lock = c->triggers; lock->act <= NDL_ACT_SHOOT; lock++) {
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

// ---- Reading the plan back ----

typedef struct need_list {
    uint32_t items[MOST_NEEDS], count;
} need_list;

static void add_need(need_list *list, uint32_t item)
{
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i] == item)
            return;
    }
    if (list->count < MOST_NEEDS)
        list->items[list->count++] = item;
}

// With `collect`, lists every trigger cheaper than `before` that has widened the gate's sectors.
// Returns whether the gate is open with only those in the list.
static bool opens_with(ndl_bot *bot, const ndl_way_gate *gate, need_list *list, bool collect,
                       uint32_t before)
{
    const ndl_bot_course *c = bot->course;
    ndl_bot_outline *o = &bot->outline;
    for (size_t k = 0; k < NDL_COUNT(gate->footings); k++) {
        const ndl_nav_footing *footing =
            gate->footings[k] == NDL_NONE ? NULL : &c->nav.footings[gate->footings[k]];
        for (uint32_t m = 0; footing && m < footing->mover_count; m++) {
            uint32_t sector = footing->movers[m];
            o->trial[sector] = o->base[sector];
            for (uint32_t at = o->last_change[sector]; at != NDL_NONE;
                 at = o->changes[at].earlier) {
                uint32_t item = c->cluster_count + o->changes[at].trigger;
                if (collect && o->cost[item] < before)
                    add_need(list, item);
                for (uint32_t i = 0; i < list->count; i++) {
                    if (list->items[i] == item)
                        o->trial[sector] = ndl_band_joined(o->trial[sector], o->changes[at].band);
                }
            }
        }
    }
    return ndl_gate_is_open(&c->nav, gate, o->trial);
}

static void sort_by_cost(const ndl_bot_outline *o, need_list *list)
{
    ndl_keyed order[MOST_NEEDS];
    for (uint32_t i = 0; i < list->count; i++)
        order[i] = (ndl_keyed){o->cost[list->items[i]], list->items[i]};
    ndl_sort_keyed(order, list->count);
    for (uint32_t i = 0; i < list->count; i++)
        list->items[i] = order[i].index;
}

static void add_keys(const ndl_bot *bot, uint32_t item, need_list *list)
{
    const ndl_bot_course *c = bot->course;
    const ndl_bot_outline *o = &bot->outline;
    const ndl_bot_trigger *lock = &c->triggers[item - c->cluster_count];
    if (ndl_trigger_opens(lock, o->first_keys))
        return;
    need_list found = {0};
    for (uint32_t i = 0; i < c->jumps_start; i++) {
        if (c->triggers[i].keys && o->cost[c->cluster_count + i] < o->cost[item])
            add_need(&found, c->cluster_count + i);
    }
    sort_by_cost(o, &found);
    uint32_t kept = o->first_keys;
    for (uint32_t n = found.count; n-- > 0;) {
        uint32_t others = kept;
        for (uint32_t i = 0; i < n; i++)
            others |= c->triggers[found.items[i] - c->cluster_count].keys;
        if (!ndl_trigger_opens(lock, others)) {
            kept |= c->triggers[found.items[n] - c->cluster_count].keys;
            add_need(list, found.items[n]);
        }
    }
}

static void add_tool(const ndl_bot *bot, uint32_t tools, need_list *list)
{
    const ndl_bot_course *c = bot->course;
    const uint32_t *cost = bot->outline.cost + c->cluster_count;
    uint32_t best = NDL_NONE;
    for (uint32_t i = 0; i < c->jumps_start; i++) {
        if (c->triggers[i].tools & tools && (best == NDL_NONE || cost[i] < cost[best]))
            best = i;
    }
    add_need(list, c->cluster_count + best);
}

// The triggers that the last step to an item needs, cheapest first. Each costs less than the item.
static need_list needs_of(ndl_bot *bot, uint32_t item)
{
    const ndl_bot_course *c = bot->course;
    const ndl_bot_outline *o = &bot->outline;
    need_list list = {0};
    uint32_t parent = o->parent[item];
    if (parent == NDL_NONE || parent >= c->way_count)
        return parent == NDL_NONE ? list
                                  : (need_list){{c->cluster_count + parent - c->way_count}, 1};
    const ndl_way *way = &c->ways[parent];
    if (!ndl_gate_is_open(&c->nav, &way->gate, o->base)) {
        opens_with(bot, &way->gate, &list, true, o->cost[item]);
        sort_by_cost(o, &list);
        for (uint32_t n = list.count; n-- > 0;) {
            need_list fewer = list;
            memmove(&fewer.items[n], &fewer.items[n + 1],
                    (--fewer.count - n) * sizeof *fewer.items);
            if (opens_with(bot, &way->gate, &fewer, false, 0))
                list = fewer;
        }
    }
    if (item >= c->cluster_count)
        add_keys(bot, item, &list);
    if (way->tools & ~o->first_tools)
        add_tool(bot, way->tools, &list);
    if (way->line != NDL_NONE &&
        o->cost[c->cluster_count + c->line_triggers[way->line]] < o->cost[item])
        add_need(&list, c->cluster_count + c->line_triggers[way->line]);
    return list;
}

uint32_t ndl_outline_before(const ndl_bot *bot, uint32_t item)
{
    const ndl_bot_course *c = bot->course;
    uint32_t parent = bot->outline.parent[item];
    return parent == NDL_NONE      ? NDL_NONE
           : parent < c->way_count ? c->ways[parent].cluster
                                   : c->cluster_count + parent - c->way_count;
}

bool ndl_outline_flies_to(const ndl_bot *bot, uint32_t item)
{
    const ndl_bot_course *c = bot->course;
    for (; item != NDL_NONE; item = ndl_outline_before(bot, item)) {
        uint32_t parent = bot->outline.parent[item];
        if (parent < c->way_count && c->ways[parent].tools & NDL_TOOL_WINGS)
            return true;
    }
    return false;
}

static uint32_t first_step_to(ndl_bot *bot, uint32_t item)
{
    for (;;) {
        uint32_t earliest = NDL_NONE;
        for (uint32_t at = item; at != NDL_NONE; at = ndl_outline_before(bot, at)) {
            need_list needs = needs_of(bot, at);
            earliest = needs.count ? needs.items[0] : earliest;
        }
        if (earliest == NDL_NONE)
            return item;
        item = earliest;
    }
}

// A death counts only once all of that kind are dead.
static uint32_t count_alike(const ndl_bot_course *c, const ndl_game *game, const ndl_bot_trigger *t)
{
    uint32_t count = 0;
    for (const ndl_bot_trigger *other = c->triggers; other < c->triggers + c->jumps_start; other++)
        count += other->outcome == t->outcome && ndl_trigger_is_live(other, game);
    return count;
}

ndl_outline_summary ndl_outline_summarise(ndl_bot *bot, const ndl_game *game)
{
    const ndl_bot_course *c = bot->course;
    ndl_bot_outline *o = &bot->outline;
    ndl_outline_summary summary = {.first = o->goal};
    uint32_t count = 0;
    o->marks[o->stack[count++] = o->goal] |= NDL_MARK_NEEDED;
    while (count) {
        uint32_t item = o->stack[--count];
        const ndl_bot_trigger *t =
            item < c->cluster_count ? NULL : &c->triggers[item - c->cluster_count];
        // Setting an elevator off early would only take it away from where it is wanted first.
        if (t && ((t->lasts && !t->is_reversible) || t->exit)) {
            summary.lasting += t->act == NDL_ACT_KILL ? count_alike(c, game, t) : 1;
            summary.first = o->cost[item] < o->cost[summary.first] ? item : summary.first;
        }
        if (t && (c->ways[o->parent[item]].cost >= NDL_LAST_RESORT ||
                  (t->act == NDL_ACT_JUMP && bot->blame[item] >= DOUBTFUL)))
            summary.lasting += RISK;
        need_list needs = needs_of(bot, item);
        if (o->parent[item] != NDL_NONE)
            add_need(&needs, ndl_outline_before(bot, item));
        for (uint32_t i = 0; i < needs.count; i++) {
            if (!(o->marks[needs.items[i]] & NDL_MARK_NEEDED))
                o->marks[o->stack[count++] = needs.items[i]] |= NDL_MARK_NEEDED;
        }
    }
    summary.cost = o->cost[summary.first];
    summary.first = first_step_to(bot, summary.first);
    return summary;
}
