// Which items are worth fetching.
#include "playtest/bot.h"

typedef enum supply_kind { HEALTH, ARMOR, WEAPON, AMMO, POWER } supply_kind;

typedef struct supply {
    ndl_thing_type type;
    supply_kind kind;
    int32_t amount; // Of health or armor, the damage of ammunition, or else its worth.
    int32_t which;  // The most health that it gives, or its weapon, ammunition or power.
} supply;

static const supply supplies[] = {
    {NDL_THING_STIMPACK, HEALTH, 10, 100},
    {NDL_THING_MEDIKIT, HEALTH, 25, 100},
    {NDL_THING_BERSERK, HEALTH, 100, 100},
    {NDL_THING_SOULSPHERE, HEALTH, 100, 200},
    {NDL_THING_MEGASPHERE, HEALTH, 200, 300},
    {NDL_THING_GREEN_ARMOR, ARMOR, 100, 0},
    {NDL_THING_BLUE_ARMOR, ARMOR, 200, 0},
    {NDL_THING_SHOTGUN, WEAPON, 1500, NDL_WEAPON_SHOTGUN},
    {NDL_THING_SUPER_SHOTGUN, WEAPON, 2200, NDL_WEAPON_SUPER_SHOTGUN},
    {NDL_THING_CHAINGUN, WEAPON, 1300, NDL_WEAPON_CHAINGUN},
    {NDL_THING_ROCKET_LAUNCHER, WEAPON, 700, NDL_WEAPON_LAUNCHER},
    {NDL_THING_PLASMA_GUN, WEAPON, 2000, NDL_WEAPON_PLASMA},
    {NDL_THING_BFG, WEAPON, 1200, NDL_WEAPON_BFG},
    {NDL_THING_CLIP, AMMO, 60, NDL_AMMO_BULLETS},
    {NDL_THING_BOX_OF_BULLETS, AMMO, 450, NDL_AMMO_BULLETS},
    {NDL_THING_SHELLS, AMMO, 260, NDL_AMMO_SHELLS},
    {NDL_THING_BOX_OF_SHELLS, AMMO, 1300, NDL_AMMO_SHELLS},
    {NDL_THING_BACKPACK, AMMO, 900, NDL_AMMO_SHELLS},
    {NDL_THING_ROCKET_AMMO, AMMO, 180, NDL_AMMO_ROCKETS},
    {NDL_THING_BOX_OF_ROCKETS, AMMO, 900, NDL_AMMO_ROCKETS},
    {NDL_THING_CELL, AMMO, 440, NDL_AMMO_CELLS},
    {NDL_THING_CELL_PACK, AMMO, 2200, NDL_AMMO_CELLS},
    {NDL_THING_INVULNERABILITY, POWER, 1500, NDL_POWER_INVULNERABILITY},
    {NDL_THING_RADIATION_SUIT, POWER, 0, NDL_POWER_SUIT},
};

// The weapons that fire each kind of ammunition.
static const uint32_t users[NDL_AMMO_COUNT] = {
    [NDL_AMMO_BULLETS] = 1 << NDL_WEAPON_PISTOL,
    [NDL_AMMO_SHELLS] = 1 << NDL_WEAPON_SHOTGUN | 1 << NDL_WEAPON_SUPER_SHOTGUN,
    [NDL_AMMO_CELLS] = 1 << NDL_WEAPON_PLASMA | 1 << NDL_WEAPON_BFG,
    [NDL_AMMO_ROCKETS] = 1 << NDL_WEAPON_LAUNCHER,
};

typedef struct wants {
    const ndl_player *player;
    int32_t firepower;
    int32_t damage; // To come from floors.
    bool fights, needs_rockets;
} wants;

static float worth_of(const wants *w, const supply *s)
{
    const ndl_player *p = w->player;
    if (w->needs_rockets)
        return s->kind == WEAPON && s->which == NDL_WEAPON_LAUNCHER ? 2
               : s->kind == AMMO && s->which == NDL_AMMO_ROCKETS
                   ? (float)(p->weapons >> NDL_WEAPON_LAUNCHER & 1)
                   : 0;
    int32_t health = p->health - w->damage;
    switch (s->kind) {
    case HEALTH:
        if (!w->fights && health > 60)
            return 0;
        return (float)NDL_MIN(s->amount, s->which - p->health) *
               (14 + (float)NDL_MAX(100 - health, 0) * 2 / 3);
    case ARMOR:
        return w->fights || health < 40 ? (float)(s->amount - p->armor) * 9 : 0;
    case WEAPON:
        return w->fights && !(p->weapons >> s->which & 1) ? (float)s->amount : 0;
    case AMMO:
        if (!w->fights || p->ammo[s->which] >= p->most_ammo[s->which] * 3 / 4)
            return 0;
        return (float)s->amount * (p->weapons & users[s->which] ? 1.0F : 0.2F) * 1000 /
               (float)(1000 + w->firepower);
    case POWER:
        if (p->powers[s->which] > 10 * NDL_TICS_PER_SECOND)
            return 0;
        return (float)((w->fights ? s->amount : 0) + (w->damage > 10 ? 60 * w->damage : 0));
    }
    return 0;
}

// Returns its worth, and 0 if it is no supply or cannot simply be walked over.
static float appraise(const ndl_bot *bot, const wants *w, const ndl_object *item, uint32_t *node)
{
    if (item->slot_use != NDL_SLOT_LIVE || !(item->flags & NDL_FLAG_SPECIAL))
        return 0;
    const supply *s = supplies;
    while (s < supplies + NDL_COUNT(supplies) && s->type != item->type)
        s++;
    float worth = s < supplies + NDL_COUNT(supplies) ? worth_of(w, s) : 0;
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
        if (z - floor <= NDL_BOT_HEIGHT && floor - z <= 8)
            return worth;
    }
    return 0;
}

static wants wants_of(const ndl_game *game, const ndl_leg *leg)
{
    return (wants){ndl_bot_player(game), ndl_firepower(game), leg->damage,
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
    const ndl_player *p = w.player;
    w.needs_rockets = next->spot.needs_rockets &&
                      !(p->weapons >> NDL_WEAPON_LAUNCHER & 1 && p->ammo[NDL_AMMO_ROCKETS]);
    bool is_outgunned = next->objective.act == NDL_ACT_KILL && !next->spot.needs_rockets &&
                        w.firepower < 3 * ndl_bot_object(game, next->objective.slot)->health / 2;
    bool is_failing = p->health - w.damage < (w.fights ? 40 : 15);
    if (!w.needs_rockets && !is_outgunned && !is_failing && !w.fights && bot->greed <= 1)
        return false;
    float greed = bot->greed * (w.needs_rockets ? 1e6F : is_outgunned ? 12 : is_failing ? 2 : 0.4F);
    ndl_outline_find(bot, game,
                     (ndl_outline_request){bot->forecast.span,
                                           .is_immediate = !w.needs_rockets && !is_outgunned,
                                           .from = c->nav.nodes[from].cluster, .home = NDL_NONE});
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
