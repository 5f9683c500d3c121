// Judging a fight. Worth is in map units: how far a player would go to gain it.
#include "playtest/bot.h"

enum { FOE_RANGE = 900, SAFE_BLAST_DISTANCE = 260, THREAT_TICS = 24 };

static bool is_loaded(const ndl_game *game, const ndl_gun *gun)
{
    if (!ndl_bot_owns(game, gun->weapon))
        return false;
    uint32_t ammo = ndl_ammo_of(game, gun->weapon);
    const ndl_defs *defs = ndl_world_defs(ndl_game_world(game));
    int32_t cost =
        ndl_bot_raven(game)->tome ? defs->powered_weapons[gun->weapon].ammo_per_shot : gun->rounds;
    return ammo == NDL_NONE || ndl_rounds(game, ammo) >= cost;
}

static bool suits_distance(const ndl_game *game, const ndl_gun *gun, float distance)
{
    if (gun->powered_range && ndl_bot_raven(game)->tome)
        return distance < (float)gun->powered_range;
    return (!gun->has_blast || distance >= SAFE_BLAST_DISTANCE) &&
           (!gun->scatters || distance < NDL_AIM_RANGE);
}

static uint32_t last_weapon(const ndl_game *game)
{
    const ndl_gear *gear = ndl_gear_of(game);
    return ndl_bot_owns(game, gear->melee_weapon) ? gear->melee_weapon : gear->bare_weapon;
}

uint32_t ndl_best_weapon(const ndl_game *game, float distance)
{
    const ndl_gear *gear = ndl_gear_of(game);
    for (const ndl_gun *gun = gear->guns; gun < gear->guns + gear->gun_count; gun++) {
        if (is_loaded(game, gun) && suits_distance(game, gun, distance))
            return gun->weapon;
    }
    return last_weapon(game);
}

// From the worst, since a pistol's first shot is true.
uint32_t ndl_truest_weapon(const ndl_game *game)
{
    const ndl_gear *gear = ndl_gear_of(game);
    for (uint32_t i = gear->gun_count; i-- > 0;) {
        if (gear->guns[i].is_hitscan && is_loaded(game, &gear->guns[i]))
            return gear->guns[i].weapon;
    }
    return last_weapon(game);
}

uint32_t ndl_usable_ammo(const ndl_game *game)
{
    const ndl_gear *gear = ndl_gear_of(game);
    uint32_t usable = 0;
    for (const ndl_gun *gun = gear->guns; gun < gear->guns + gear->gun_count; gun++) {
        uint32_t ammo = ndl_bot_owns(game, gun->weapon) ? ndl_ammo_of(game, gun->weapon) : NDL_NONE;
        usable |= ammo == NDL_NONE ? 0 : 1U << ammo;
    }
    return usable;
}

int32_t ndl_firepower(const ndl_game *game)
{
    const ndl_gear *gear = ndl_gear_of(game);
    int32_t sum = 0;
    for (uint32_t ammo = 0, usable = ndl_usable_ammo(game); ammo < gear->ammo_count; ammo++) {
        if (usable >> ammo & 1)
            sum += NDL_MIN(ndl_rounds(game, ammo), 1000) * gear->round_damages[ammo];
    }
    return sum;
}

float ndl_vitality(const ndl_game *game)
{
    const ndl_gear *gear = ndl_gear_of(game);
    const ndl_player *player = ndl_bot_player(game);
    int32_t health = NDL_MIN(ndl_total_health(game), 1000);
    int32_t worth = 20 * health + 15 * NDL_MIN(health, 100) + 25 * NDL_MIN(health, 60) +
                    60 * NDL_MIN(health, 25) + 12 * NDL_MIN(player->armor, 1000);
    for (const ndl_gun *gun = gear->guns; gun < gear->guns + gear->gun_count; gun++)
        worth += player->weapons >> gun->weapon & 1 ? gun->worth : 0;
    return (float)worth + 0.3F * (float)ndl_firepower(game);
}

// The damage to expect from a missile, if the player goes on as he is.
static float threat_of(const ndl_defs *defs, const ndl_object *missile, const ndl_object *body)
{
    ndl_vec gap = ndl_vec_to(ndl_vec_at(body), ndl_vec_at(missile));
    ndl_vec closing =
        ndl_vec_of(missile->mom_x - body->mom_x / 2, missile->mom_y - body->mom_y / 2);
    float rate = ndl_vec_dot(closing, closing),
          tics = rate > 0 ? -ndl_vec_dot(gap, closing) / rate : -1;
    if (tics < 0 || tics > THREAT_TICS ||
        ndl_vec_length(ndl_vec_along(gap, closing, tics)) >
            (float)ndl_to_units(missile->radius) + 28)
        return 0;
    return 4.5F * (float)defs->things[missile->type].damage * (1 - tics / THREAT_TICS);
}

float ndl_danger(const ndl_game *game, const ndl_leg *leg)
{
    enum { ELBOW_ROOM = 90 };
    const ndl_world *world = ndl_game_world(game);
    const ndl_object *body = ndl_bot_body(game);
    uint32_t count;
    const ndl_object *objects = ndl_world_objects(world, &count);
    float danger = 0;
    for (const ndl_object *o = objects; o < objects + count; o++) {
        if (o->slot_use != NDL_SLOT_LIVE ||
            !(o->flags & (NDL_FLAG_SHOOTABLE | NDL_FLAG_MISSILE | NDL_FLAG_SKULL_FLY)))
            continue;
        if (o->flags & (NDL_FLAG_MISSILE | NDL_FLAG_SKULL_FLY) &&
            o->target != ndl_bot_player(game)->body)
            danger += 15 * threat_of(ndl_world_defs(world), o, body);
        if (!ndl_is_live_monster(o))
            continue;
        // Killing is worth more than wounding.
        danger += 0.45F * (float)o->health + 50;
        float gap =
            ndl_vec_distance(ndl_vec_at(o), ndl_vec_at(body)) - (float)ndl_to_units(o->radius);
        danger += gap < ELBOW_ROOM ? (ELBOW_ROOM - gap) / 3 : 0;
    }
    if (leg->objective.act == NDL_ACT_KILL)
        danger += 3 * (float)NDL_MAX(objects[leg->objective.slot].health, 0);
    return danger;
}

uint32_t ndl_find_foes(const ndl_bot *bot, const ndl_game *game, uint32_t *foes, uint32_t most)
{
    enum { MOST_NEAR = 64, MOST_TRIED = 10 };
    const ndl_object *body = ndl_bot_body(game);
    uint32_t count, near_count = 0, found = 0;
    const ndl_object *objects = ndl_world_objects(ndl_game_world(game), &count);
    ndl_keyed near[MOST_NEAR];
    float range = FOE_RANGE;
    for (uint32_t slot = 1; slot < count; slot++) {
        if (!ndl_is_live_monster(&objects[slot]))
            continue;
        float distance = ndl_vec_distance(ndl_vec_at(&objects[slot]), ndl_vec_at(body));
        if (distance < range)
            near[near_count++] = (ndl_keyed){(uint64_t)distance, slot};
        if (near_count == MOST_NEAR) {
            ndl_sort_keyed(near, near_count);
            near_count = MOST_TRIED;
            range = (float)near[MOST_TRIED - 1].key;
        }
    }
    ndl_sort_keyed(near, near_count);
    for (uint32_t i = 0; i < NDL_MIN(near_count, MOST_TRIED) && found < most; i++) {
        if (ndl_can_hit(bot, ndl_vec_at(body), ndl_to_units(body->z), &objects[near[i].index]))
            foes[found++] = near[i].index;
    }
    return found;
}

uint32_t ndl_find_clutter(const ndl_game *game, ndl_vec at)
{
    enum { BLAST_RADIUS = 128 };
    uint32_t count, barrel = ndl_gear_of(game)->barrel;
    const ndl_object *objects = ndl_world_objects(ndl_game_world(game), &count);
    for (uint32_t slot = 1; slot < count; slot++) {
        const ndl_object *o = &objects[slot];
        bool is_dying = o->health <= 0 && o->type == barrel;
        if (!(o->flags & NDL_FLAG_SOLID) || !(is_dying || o->flags & NDL_FLAG_SHOOTABLE) ||
            o->slot_use != NDL_SLOT_LIVE || o->player != NDL_NONE || ndl_is_live_monster(o))
            continue;
        int32_t reach = ndl_to_units(o->radius) + (is_dying ? BLAST_RADIUS : NDL_BOT_RADIUS);
        if (ndl_box_distance(at, ndl_vec_at(o)) < (float)reach)
            return slot;
    }
    return NDL_NO_OBJECT;
}

bool ndl_has_monsters(const ndl_game *game)
{
    uint32_t count;
    const ndl_object *objects = ndl_world_objects(ndl_game_world(game), &count);
    for (uint32_t slot = 1; slot < count; slot++) {
        if (ndl_is_live_monster(&objects[slot]))
            return true;
    }
    return false;
}
