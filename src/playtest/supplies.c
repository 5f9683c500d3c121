// Which items are worth fetching.
#include "playtest/bot.h"

typedef struct wants {
    const ndl_game *game;
    int32_t firepower;
    int32_t health; // With what he carries, and less what floors will do.
    int32_t damage; // That floors will do.
    bool fights, needs_rockets;
} wants;

static bool gives_rockets(const ndl_game *game, const ndl_item *item)
{
    uint32_t ammo = ndl_ammo_of(game, ndl_gear_of(game)->launcher);
    return ndl_tool_of(game, item) == NDL_TOOL_LAUNCHER ||
           (item->kind == NDL_ITEM_AMMO && (uint32_t)item->which == ammo);
}

static float worth_of_artifact(const wants *w, const ndl_item *item)
{
    enum { ENOUGH = 4 };
    if (ndl_bot_raven(w->game)->counts[item->which] >= ENOUGH ||
        (!w->fights && (w->health > 60 || item->which == NDL_ARTIFACT_TOME)))
        return 0;
    return (float)item->amount * (1 + (float)NDL_MAX(100 - w->health, 0) / 40);
}

static float worth_of(const wants *w, const ndl_item *item)
{
    const ndl_player *p = ndl_bot_player(w->game);
    uint32_t which = (uint32_t)item->which;
    if (w->needs_rockets)
        return gives_rockets(w->game, item) ? 1 : 0;
    switch (item->kind) {
    case NDL_ITEM_HEALTH:
        if (!w->fights && w->health > 60)
            return 0;
        return (float)NDL_MIN(item->amount, item->which - p->health) *
               (14 + (float)NDL_MAX(100 - w->health, 0) * 2 / 3);
    case NDL_ITEM_ARMOR:
        return w->fights || w->health < 40 ? (float)(item->amount - p->armor) * 9 : 0;
    case NDL_ITEM_WEAPON:
        return w->fights && !ndl_bot_owns(w->game, which) ? (float)item->amount : 0;
    case NDL_ITEM_AMMO:
        if (!w->fights || ndl_rounds(w->game, which) >= ndl_most_rounds(w->game, which) * 3 / 4)
            return 0;
        return (float)item->amount * (ndl_usable_ammo(w->game) >> which & 1 ? 1.0F : 0.2F) * 1000 /
               (float)(1000 + w->firepower);
    case NDL_ITEM_POWER:
        if (p->powers[which] > 10 * NDL_TICS_PER_SECOND)
            return 0;
        return (float)((w->fights ? item->amount : 0) + (w->damage > 10 ? 60 * w->damage : 0));
    case NDL_ITEM_ARTIFACT:
        return worth_of_artifact(w, item);
    case NDL_ITEM_KEY:
        break;
    }
    return 0;
}

// Returns its worth, and 0 if it is no supply or cannot simply be walked over.
static float appraise(const ndl_bot *bot, const wants *w, const ndl_object *item, uint32_t *node)
{
    const ndl_item *row = ndl_item_of(w->game, item);
    float worth = row ? worth_of(w, row) : 0;
    if (worth <= 0)
        return 0;
    const ndl_nav *nav = &bot->course->nav;
    int32_t z = ndl_to_units(item->z);
    for (uint32_t i = 0; i < 9; i++) {
        ndl_vec at = ndl_vec_along(ndl_vec_at(item), ndl_vec_facing(NDL_ANGLE_45 * i), i ? 28 : 0);
        *node = ndl_nav_node_at(nav, at);
        if (*node == NDL_NONE || !nav->nodes[*node].is_live || bot->node_blame[*node])
            continue;
        int32_t floor = ndl_node_band(nav, *node, bot->live).low;
        if (z - floor <= NDL_BOT_HEIGHT && floor - z <= ndl_gear_of(w->game)->lowest_item)
            return worth;
    }
    return 0;
}

static wants wants_of(const ndl_game *game, const ndl_leg *leg)
{
    return (wants){game, ndl_firepower(game), ndl_total_health(game) - leg->damage, leg->damage,
                   .fights = leg->objective.act == NDL_ACT_KILL || ndl_has_monsters(game)};
}

static ndl_objective objective_to_take(const ndl_object *objects, uint32_t slot, uint32_t node)
{
    ndl_objective objective = ndl_objective_of(NDL_ACT_TOUCH);
    objective.node = node;
    objective.at = ndl_vec_at(&objects[slot]);
    objective.slot = slot;
    objective.origin = objects[slot].origin;
    return objective;
}

bool ndl_supply_on_route(ndl_bot *bot, const ndl_game *game, const ndl_leg *leg, ndl_objective *out)
{
    const wants w = wants_of(game, leg);
    uint32_t count, least = NDL_NONE, node = NDL_NONE;
    const ndl_object *objects = ndl_world_objects(ndl_game_world(game), &count);
    for (uint32_t slot = 1; slot < count; slot++) {
        float worth = appraise(bot, &w, &objects[slot], &node) * bot->greed;
        if (worth <= 0 || !ndl_route_passes(bot, node) || bot->route[node].cost >= least)
            continue;
        uint32_t joins = node;
        float aside = 0;
        for (; !bot->route[joins].is_on_path;
             joins = bot->course->nav.edges[bot->route[joins].next].to)
            aside += bot->course->nav.edges[bot->route[joins].next].length;
        float detour = (float)bot->route[node].cost + aside - (float)bot->route[joins].cost;
        if (detour + NDL_NAV_CELL < worth &&
            (!leg->has_deadline ||
             bot->route[joins].remaining + NDL_USE_RANGE < leg->safe_length)) {
            least = bot->route[node].cost;
            *out = objective_to_take(objects, slot, node);
        }
    }
    return least != NDL_NONE;
}

bool ndl_supply_needed(ndl_bot *bot, const ndl_game *game, uint32_t from, const ndl_leg *next,
                       ndl_objective *out)
{
    const ndl_bot_course *c = bot->course;
    wants w = wants_of(game, next);
    w.needs_rockets = ndl_needs_rockets(&next->spot) && !ndl_rockets(game);
    bool is_outgunned = next->objective.act == NDL_ACT_KILL && !ndl_needs_rockets(&next->spot) &&
                        w.firepower < 3 * ndl_bot_object(game, next->objective.slot)->health / 2;
    bool is_failing = w.health < (w.fights ? 40 : 15);
    if (!w.needs_rockets && !is_outgunned && !is_failing && !w.fights && bot->greed <= 1)
        return false;
    float greed = bot->greed * (w.needs_rockets ? 1e6F : is_outgunned ? 12 : is_failing ? 2 : 0.4F);
    ndl_outline_find(bot, game,
                     w.needs_rockets || is_outgunned ? ndl_outline_from(bot, from, NULL)
                                                     : ndl_outline_near(bot, from));
    uint32_t count, node = NDL_NONE;
    const ndl_object *objects = ndl_world_objects(ndl_game_world(game), &count);
    float best = 1;
    for (uint32_t slot = 1; slot < count; slot++) {
        float worth = appraise(bot, &w, &objects[slot], &node) * greed;
        uint32_t cost = worth > 0 ? bot->outline.cost[c->nav.nodes[node].cluster] : NDL_NONE;
        float gain =
            cost == NDL_NONE
                ? 0
                : worth / ((float)cost + 100 +
                           ndl_vec_distance(c->nav.nodes[from].at, c->nav.nodes[node].at) / 4);
        if (gain > best) {
            best = gain;
            *out = objective_to_take(objects, slot, node);
        }
    }
    return best > 1;
}
