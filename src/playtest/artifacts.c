// When to use Heretic's artifacts, and how high to fly.
#include "playtest/bot.h"

enum {
    LOOK_AHEAD = 280,
    TAKE_OFF_RANGE = 128,
    HOVER = 8,         // Clear of lava and currents.
    FASTEST_CLIMB = 5, // As with a key.
    BIG_FOE = 500,     // In health.
};

// The heights of the feet that would pass the route ahead, as far as any one height does.
typedef struct airway {
    int32_t low, high;
    bool must_fly; // Soon.
    bool ends;
} airway;

static airway airway_from(const ndl_bot *bot, uint32_t node)
{
    const ndl_nav *nav = &bot->course->nav;
    ndl_band band = ndl_node_band(nav, node, bot->live);
    airway way = {band.low, band.ceiling - NDL_BOT_HEIGHT, false, false};
    for (uint32_t run = 0; bot->route[node].next != NDL_NONE;) {
        const ndl_nav_edge *edge = &nav->edges[bot->route[node].next];
        ndl_band next = ndl_node_band(nav, edge->to, bot->live);
        if (run > LOOK_AHEAD || next.low > way.high || next.ceiling - NDL_BOT_HEIGHT < way.low ||
            !ndl_can_pass(band, next, true))
            return way;
        way.low = NDL_MAX(way.low, next.low);
        way.high = NDL_MIN(way.high, next.ceiling - NDL_BOT_HEIGHT);
        way.must_fly |= run < TAKE_OFF_RANGE && !ndl_can_step(band, next);
        run += edge->length;
        node = edge->to;
        band = next;
    }
    way.ends = true;
    return way;
}

// Flying up is also what uses the Wings.
int8_t ndl_fly_towards(const ndl_game *game, int32_t rise)
{
    if (!ndl_bot_raven(game)->flight || !ndl_body_has(game, NDL_RAVEN_FLYING))
        return 1;
    int32_t climb = rise > 0 ? NDL_MAX(rise / 4, 1) : rise / 4;
    return (int8_t)NDL_MAX(-FASTEST_CLIMB, NDL_MIN(climb, FASTEST_CLIMB));
}

int8_t ndl_fly_along(const ndl_bot *bot, const ndl_leg *leg, const ndl_game *game, uint32_t node)
{
    if (!leg->flies)
        return ndl_body_has(game, NDL_RAVEN_FLYING) ? NDL_RECENTRE : 0;
    airway way = airway_from(bot, node);
    ndl_act act = leg->objective.act;
    int32_t wanted = way.low + NDL_MIN(HOVER, (way.high - way.low) / 2);
    if (way.ends && act == NDL_ACT_TOUCH) {
        int32_t item = ndl_to_units(ndl_bot_object(game, leg->objective.slot)->z);
        wanted = NDL_MAX(way.low, NDL_MIN(item, way.high));
        way.must_fly |= leg->spot.gate.flies;
    } else if (way.ends && (act == NDL_ACT_ENTER || act == NDL_ACT_GO || act == NDL_ACT_JUMP ||
                            act == NDL_ACT_SHOOT)) {
        wanted = way.low; // These are done from the floor.
    }
    if (!ndl_bot_raven(game)->flight && !way.must_fly)
        return 0;
    const ndl_object *body = ndl_bot_body(game);
    int8_t climb = ndl_fly_towards(game, wanted - ndl_to_units(body->z));
    return (int8_t)(!climb && wanted == way.low && body->z > ndl_from_units(wanted) ? -1 : climb);
}

ndl_artifact ndl_artifact_to_use(const ndl_bot *bot, const ndl_leg *leg, const ndl_game *game,
                                 const ndl_object *foe)
{
    const int32_t *counts = ndl_bot_raven(game)->counts;
    const ndl_player *player = ndl_bot_player(game);
    if (counts[NDL_ARTIFACT_FLASK] && player->health <= 75)
        return NDL_ARTIFACT_FLASK;
    if (counts[NDL_ARTIFACT_URN] && player->health <= 35)
        return NDL_ARTIFACT_URN;
    bool is_big = foe && foe->health >= BIG_FOE;
    bool is_failing =
        player->damage_count &&
        ndl_total_health(game) < 40 + (bot->damages[ndl_bot_body(game)->sector] ? leg->damage : 0);
    if (counts[NDL_ARTIFACT_RING] && !player->powers[NDL_POWER_INVULNERABILITY] &&
        (is_failing || (is_big && leg->objective.act == NDL_ACT_KILL && player->damage_count)))
        return NDL_ARTIFACT_RING;
    if (counts[NDL_ARTIFACT_TOME] && !ndl_bot_raven(game)->tome && (is_big || (foe && is_failing)))
        return NDL_ARTIFACT_TOME;
    return NDL_ARTIFACT_NONE;
}
