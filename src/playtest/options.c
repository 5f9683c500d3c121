// What else can be tried from a state, best first.
#include <stdlib.h>

#include "playtest/search.h"

enum { MOST_OPTIONS = 512, MOST_ZONES = 6 };

typedef enum rank {
    RANK_NEEDED, // A lasting trigger that the outline has.
    RANK_LASTING,
    RANK_ELSEWHERE, // The same from another zone, as from on top of the floor that it raises.
    RANK_ONE_OFF,
    RANK_PASSING,
} rank;

typedef struct option_list {
    ndl_keyed order[MOST_OPTIONS];
    uint32_t triggers[MOST_OPTIONS], zones[MOST_OPTIONS];
    uint32_t count;
} option_list;

static void add(option_list *list, const ndl_bot_course *c, uint32_t trigger, uint32_t zone, rank r,
                uint32_t cost)
{
    const ndl_bot_trigger *t = &c->triggers[trigger];
    uint64_t key = (uint64_t)r << 32 | cost;
    for (uint32_t i = 0; i < list->count && t->outcome != NDL_NONE && t->act != NDL_ACT_KILL; i++) {
        if (c->triggers[list->triggers[i]].outcome == t->outcome && list->zones[i] == zone) {
            list->triggers[i] = key < list->order[i].key ? trigger : list->triggers[i];
            list->order[i].key = NDL_MIN(list->order[i].key, key);
            return;
        }
    }
    if (list->count == MOST_OPTIONS)
        return;
    list->order[list->count] = (ndl_keyed){key, list->count};
    list->triggers[list->count] = trigger;
    list->zones[list->count++] = zone;
}

static void add_trigger(option_list *list, ndl_bot *bot, const ndl_game *game, uint32_t trigger,
                        bool is_needed)
{
    const ndl_bot_course *c = bot->course;
    const ndl_bot_outline *o = &bot->outline;
    const ndl_bot_trigger *t = &c->triggers[trigger];
    uint32_t item = c->cluster_count + trigger, cost = o->cost[item];
    if (t->act == NDL_ACT_ENTER || t->act == NDL_ACT_WARP || (t->exit && t->act != NDL_ACT_KILL) ||
        !ndl_trigger_is_live(t, game))
        return;
    // A monster may have left its place.
    if (ndl_is_boss(t))
        add(list, c, trigger, NDL_NONE, cost == NDL_NONE ? RANK_ELSEWHERE : RANK_LASTING, cost);
    if (cost == NDL_NONE || t->act == NDL_ACT_KILL)
        return;
    bool lasts = t->lasts && ndl_trigger_has_work(bot, game, trigger);
    rank r = lasts        ? (is_needed ? RANK_NEEDED : RANK_LASTING)
             : t->repeats ? RANK_PASSING
                          : RANK_ONE_OFF;
    uint32_t first_zone = c->clusters[c->ways[o->parent[item]].cluster].zone, before = list->count;
    add(list, c, trigger, first_zone, r, cost);
    for (uint32_t i = t->first_spot; i < t->first_spot + t->spot_count &&
                                     list->count - before < MOST_ZONES && t->act != NDL_ACT_TOUCH;
         i++) {
        uint32_t cluster = c->ways[i].cluster;
        if (o->cost[cluster] != NDL_NONE && c->clusters[cluster].zone != first_zone &&
            (lasts || is_needed))
            add(list, c, trigger, c->clusters[cluster].zone,
                is_needed && lasts ? RANK_LASTING
                : lasts            ? RANK_ELSEWHERE
                                   : r,
                cost + o->cost[cluster]);
    }
}

bool ndl_nth_option(ndl_bot *bot, const ndl_game *game, uint32_t node,
                    const ndl_objective *objective, uint32_t nth, ndl_objective *out)
{
    const ndl_bot_course *c = bot->course;
    bool *is_needed = calloc(c->jumps_start + 1, sizeof *is_needed);
    if (!is_needed) {
        bot->arena.failed = true;
        return false;
    }
    if (ndl_outline_find(bot, game, ndl_outline_from(bot, node, objective)))
        ndl_outline_summarise(bot, game);
    for (uint32_t i = 0; i < c->jumps_start; i++)
        is_needed[i] = bot->outline.marks[c->cluster_count + i] & NDL_MARK_NEEDED;
    ndl_outline_find(bot, game, ndl_outline_near(bot, node));
    option_list list;
    list.count = 0;
    for (uint32_t i = 0; i < c->jumps_start; i++)
        add_trigger(&list, bot, game, i, is_needed[i]);
    free(is_needed);
    if (nth >= list.count)
        return false;
    ndl_sort_keyed(list.order, list.count);
    *out = ndl_objective_to_trigger(c, list.triggers[list.order[nth].index]);
    out->zone = list.zones[list.order[nth].index];
    return true;
}

// Whether it moves a sector that stands between the last outline and somewhere else.
static bool opens_frontier(const ndl_bot *bot, const ndl_outcome *outcome)
{
    const ndl_bot_course *c = bot->course;
    for (const ndl_widening *w = outcome->widenings; w < outcome->widenings + outcome->count; w++) {
        for (uint32_t i = c->watchers.starts[w->sector]; i < c->watchers.starts[w->sector + 1];
             i++) {
            const ndl_way *way = &c->ways[c->watched[c->watchers.items[i]]];
            if (bot->outline.cost[way->cluster] != NDL_NONE &&
                bot->outline.cost[way->target] == NDL_NONE)
                return true;
        }
    }
    return false;
}

uint32_t ndl_find_rescue(ndl_bot *bot, const ndl_game *game, ndl_outline_request request)
{
    enum { MOST_TRIED = 12 };
    const ndl_bot_course *c = bot->course;
    uint32_t candidates[MOST_TRIED], count = 0, first = ndl_bot_roll(bot, c->jumps_start + 1);
    for (uint32_t i = 0; i < c->jumps_start && count < MOST_TRIED; i++) {
        uint32_t number = (first + i) % c->jumps_start;
        const ndl_bot_trigger *t = &c->triggers[number];
        if (t->lasts && bot->outline.cost[c->cluster_count + number] == NDL_NONE &&
            ndl_trigger_has_work(bot, game, number) &&
            (t->outcome == NDL_NONE || opens_frontier(bot, &c->outcomes[t->outcome])))
            candidates[count++] = number;
    }
    for (uint32_t i = 0; i < count; i++) {
        request.granted = &c->triggers[candidates[i]];
        if (ndl_outline_find(bot, game, request))
            return candidates[i];
    }
    return NDL_NONE;
}
