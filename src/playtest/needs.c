// Reading an outline back: which triggers its goal needs, and which of them comes first.
#include <string.h>

#include "playtest/bot.h"

enum {
    RISK = 4,     // How many lasting triggers a doubtful step is as bad as.
    DOUBTFUL = 4, // This much blame makes a jump so.
    MOST_NEEDS = 24,
};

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

static void count_trigger(const ndl_bot *bot, const ndl_game *game, uint32_t item,
                          ndl_outline_summary *summary)
{
    const ndl_bot_course *c = bot->course;
    const ndl_bot_outline *o = &bot->outline;
    const ndl_bot_trigger *t = &c->triggers[item - c->cluster_count];
    // Setting an elevator off early would only take it away from where it is wanted first.
    if ((t->lasts && !t->is_reversible) || t->exit) {
        summary->lasting += t->act == NDL_ACT_KILL ? count_alike(c, game, t) : 1;
        summary->first = o->cost[item] < o->cost[summary->first] ? item : summary->first;
    }
    if (c->ways[o->parent[item]].cost >= NDL_LAST_RESORT ||
        (t->act == NDL_ACT_JUMP && bot->blame[item] >= DOUBTFUL))
        summary->lasting += RISK;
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
        if (item >= c->cluster_count)
            count_trigger(bot, game, item, &summary);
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
