// What items give, and what artifacts do. A pickup's message is the item's name.
#include "sim/core/spawn.h"
#include "sim/heretic/heretic.h"
#include "sim/specials/specials.h"

enum { LOWEST_REACH = UNITS(32), BONUS_COUNT = 6, MOST_OF_A_KIND = 16, CHICKEN_HEALTH = 30 };

enum { EGG_TURN = NDL_ANGLE_45 / 6 };

// Weapon n uses ammunition n - 1.
static const struct {
    int32_t most, in_bag, in_weapon;
} ammo_kinds[NDL_RAVEN_AMMO_COUNT] = {{100, 10, 25}, {50, 5, 10}, {200, 10, 30},
                                      {200, 20, 50}, {20, 1, 2},  {150, 0, 50}};

typedef enum gift { NOTHING, VIAL, SHIELD, BAG, MAP, KEY, AMMO, WEAPON, ARTIFACT } gift;

// clang-format off
static const struct pickup {
    uint8_t gift, which;
} pickups[H_THING_COUNT] = {
    [H_CRYSTAL_VIAL] = {VIAL, 10}, [H_SILVER_SHIELD] = {SHIELD, 1}, [H_ENCHANTED_SHIELD] = {SHIELD, 2},
    [H_BAG] = {BAG, 0}, [H_MAP_SCROLL] = {MAP, 0},
    [H_BLUE_KEY] = {KEY, NDL_KEY_BLUE}, [H_YELLOW_KEY] = {KEY, NDL_KEY_YELLOW},
    [H_GREEN_KEY] = {KEY, NDL_KEY_RED},
    [H_WAND_AMMO] = {AMMO, 0}, [H_BIG_WAND_AMMO] = {AMMO, 0},
    [H_CROSSBOW_AMMO] = {AMMO, 1}, [H_BIG_CROSSBOW_AMMO] = {AMMO, 1},
    [H_CLAW_AMMO] = {AMMO, 2}, [H_BIG_CLAW_AMMO] = {AMMO, 2},
    [H_HELLSTAFF_AMMO] = {AMMO, 3}, [H_BIG_HELLSTAFF_AMMO] = {AMMO, 3},
    [H_PHOENIX_AMMO] = {AMMO, 4}, [H_BIG_PHOENIX_AMMO] = {AMMO, 4},
    [H_MACE_AMMO] = {AMMO, 5}, [H_BIG_MACE_AMMO] = {AMMO, 5},
    [H_CROSSBOW] = {WEAPON, H_WEAPON_CROSSBOW}, [H_CLAW] = {WEAPON, H_WEAPON_CLAW},
    [H_HELLSTAFF] = {WEAPON, H_WEAPON_HELLSTAFF}, [H_PHOENIX_ROD] = {WEAPON, H_WEAPON_PHOENIX_ROD},
    [H_MACE] = {WEAPON, H_WEAPON_MACE}, [H_GAUNTLETS] = {WEAPON, H_WEAPON_GAUNTLETS},
    [H_RING] = {ARTIFACT, NDL_ARTIFACT_RING}, [H_SHADOWSPHERE] = {ARTIFACT, NDL_ARTIFACT_SHADOWSPHERE},
    [H_FLASK] = {ARTIFACT, NDL_ARTIFACT_FLASK}, [H_URN] = {ARTIFACT, NDL_ARTIFACT_URN},
    [H_TOME] = {ARTIFACT, NDL_ARTIFACT_TOME}, [H_TORCH] = {ARTIFACT, NDL_ARTIFACT_TORCH},
    [H_TIME_BOMB] = {ARTIFACT, NDL_ARTIFACT_TIME_BOMB}, [H_EGG] = {ARTIFACT, NDL_ARTIFACT_EGG},
    [H_WINGS] = {ARTIFACT, NDL_ARTIFACT_WINGS}, [H_CHAOS_DEVICE] = {ARTIFACT, NDL_ARTIFACT_CHAOS_DEVICE},
};
// clang-format on

int32_t ndl_heretic_most_ammo(const ndl_player *player, uint32_t ammo)
{
    return ammo_kinds[ammo].most * (player->flags & NDL_PLAYER_BACKPACK ? 2 : 1);
}

bool ndl_heretic_heal(ndl_world *world, ndl_player *player, int32_t amount)
{
    int32_t most = ndl_raven_player_of(world, player)->chicken ? CHICKEN_HEALTH : NDL_FULL_HEALTH;
    if (player->health >= most)
        return false;
    player->health = ndl_body_of(world, player)->health = NDL_MIN(player->health + amount, most);
    return true;
}

static bool give_ammo(ndl_world *world, ndl_player *player, uint32_t ammo, int32_t amount)
{
    int32_t *held = &ndl_raven_player_of(world, player)->ammo[ammo], before = *held;
    if (before == ndl_heretic_most_ammo(player, ammo))
        return false;
    if (world->rules.skill == NDL_SKILL_BABY || world->rules.skill == NDL_SKILL_NIGHTMARE)
        amount += amount >> 1;
    *held = NDL_MIN(before + amount, ndl_heretic_most_ammo(player, ammo));
    if (!before && (player->weapon == H_WEAPON_STAFF || player->weapon == H_WEAPON_GAUNTLETS) &&
        ndl_has_weapon(player, ammo + 1))
        player->next_weapon = ammo + 1;
    return true;
}

static bool give_weapon(ndl_world *world, ndl_player *player, uint32_t weapon)
{
    static const uint8_t ranks[NDL_WEAPON_COUNT] = {1, 3, 4, 5, 6, 7, 8, 2, 0};
    bool is_new = !ndl_has_weapon(player, weapon);
    bool stays = ndl_is_multiplayer(world) && world->rules.mode == NDL_MODE_COOPERATIVE;
    if (stays && !is_new)
        return false;
    bool took_ammo = weapon != H_WEAPON_GAUNTLETS &&
                     give_ammo(world, player, weapon - 1, ammo_kinds[weapon - 1].in_weapon);
    player->weapons |= 1U << weapon;
    if (stays || (is_new && ranks[weapon] > ranks[player->weapon]))
        player->next_weapon = weapon;
    if (stays) {
        player->bonus_count += BONUS_COUNT;
        ndl_sound_for(world, player, H_SOUND_WPNUP);
    }
    return !stays && (is_new || took_ammo);
}

static bool give_key(ndl_world *world, ndl_player *player, const ndl_object *item, uint32_t key)
{
    if (!(player->keys & key))
        player->bonus_count = BONUS_COUNT;
    if (!(player->keys & key) && ndl_is_multiplayer(world)) {
        ndl_tell(world, player, ndl_def_of(world, item)->name);
        ndl_sound_for(world, player, H_SOUND_KEYUP);
    }
    player->keys |= key;
    return !ndl_is_multiplayer(world);
}

bool ndl_give_artifact(ndl_raven_player *player, uint32_t artifact)
{
    uint32_t *place = player->inventory;
    while (*place && *place != artifact)
        place++;
    if (place == player->inventory + NDL_ARTIFACT_COUNT - 1 ||
        player->counts[artifact] >= MOST_OF_A_KIND)
        return false;
    *place = artifact;
    player->counts[artifact]++;
    return true;
}

// Returns whether the item is used up.
static bool give(ndl_world *world, ndl_player *player, const ndl_object *item, struct pickup p)
{
    switch (p.gift) {
    case VIAL:
        return ndl_heretic_heal(world, player, p.which);
    case SHIELD:
        if (player->armor >= 100 * p.which)
            return false;
        player->armor = 100 * (player->armor_class = p.which);
        return true;
    case BAG:
        player->flags |= NDL_PLAYER_BACKPACK;
        for (const char *order = "\1\3\2\4\5"; *order; order++) // As weapons.
            give_ammo(world, player, (uint32_t)*order - 1, ammo_kinds[*order - 1].in_bag);
        return true;
    case MAP:
        return !player->powers[NDL_POWER_MAP] && ++player->powers[NDL_POWER_MAP];
    case KEY:
        return give_key(world, player, item, NDL_KEYCARD(p.which));
    case AMMO:
        return give_ammo(world, player, p.which, item->health);
    case WEAPON:
        return give_weapon(world, player, p.which);
    default:
        return p.gift == ARTIFACT && ndl_give_artifact(ndl_raven_player_of(world, player), p.which);
    }
}

// Heretic: P_TouchSpecialThing
void ndl_heretic_touch_item(ndl_world *world, ndl_object *toucher, ndl_object *item)
{
    ndl_player *player = ndl_player_of(world, toucher);
    ndl_fixed above = item->z - toucher->z;
    struct pickup p = pickups[item->type];
    if (!player || toucher->health <= 0 || above > toucher->height || above < -LOWEST_REACH ||
        !give(world, player, item, p))
        return;
    bool returns = world->rules.mode != NDL_MODE_COOPERATIVE;
    player->score.items += (item->flags & NDL_FLAG_COUNTS_AS_ITEM) != 0;
    player->bonus_count += p.gift == ARTIFACT ? 0 : BONUS_COUNT;
    ndl_tell(world, player, ndl_def_of(world, item)->name);
    ndl_sound_for(world, player,
                  p.gift == ARTIFACT ? H_SOUND_ARTIUP
                  : p.gift == WEAPON ? H_SOUND_WPNUP
                  : p.gift == KEY    ? H_SOUND_KEYUP
                                     : H_SOUND_ITEMUP);
    ndl_clear_flags(item, NDL_FLAG_SPECIAL);
    if (p.gift == ARTIFACT) {
        returns &= item->type != H_RING && item->type != H_SHADOWSPHERE;
        ndl_enter_frame(world, item, returns ? H_FRAME_ARTIFACT_AWAY_1 : H_FRAME_ARTIFACT_TAKEN_1);
    } else if (returns && !(item->flags & NDL_FLAG_DROPPED)) {
        ndl_set_raven(world, item, NDL_RAVEN_HIDDEN, true);
        ndl_enter_frame(world, item, H_FRAME_ITEM_AWAY_1);
    } else {
        ndl_remove(world, item);
    }
}

// ---- Artifacts ----

// A power is renewed only once it has begun to run out.
static bool renew(int32_t *timer, int32_t seconds)
{
    return *timer <= H_POWER_WARNING && (*timer = SECONDS(seconds));
}

bool ndl_give_tome(ndl_raven_player *player)
{
    return renew(&player->tome, 40);
}

bool ndl_open_tome(ndl_world *world, ndl_player *player)
{
    if (ndl_raven_player_of(world, player)->chicken) {
        if (!ndl_end_chicken(world, player))
            ndl_damage(world, ndl_body_of(world, player), NULL, NULL, NDL_CERTAIN_DEATH);
        return true;
    }
    if (!ndl_give_tome(ndl_raven_player_of(world, player)))
        return false;
    if (player->weapon == H_WEAPON_STAFF || player->weapon == H_WEAPON_GAUNTLETS)
        h_set_weapon_frame(world, player, ndl_ready_weapon(world, player)->ready_frame);
    return true;
}

// The original means to lower it for a wader, but tests the flag that chickens have.
static void lay_bomb(ndl_world *world, const ndl_object *body)
{
    ndl_fixed z = body->z - (ndl_has(world, body, NDL_RAVEN_LOW_GRAVITY) ? UNITS(15) : 0);
    ndl_spawn(world, H_ARMED_BOMB, body->x + 24 * ndl_cosine(body->angle),
              body->y + 24 * ndl_sine(body->angle), z)
        ->target = ndl_slot_of(world, body);
}

static void return_to_start(ndl_world *world, ndl_object *body)
{
    const ndl_level *level = world->level;
    ndl_start start = world->state.carried.starts[0];
    if (world->rules.mode != NDL_MODE_COOPERATIVE && level->deathmatch_start_count)
        start = ndl_start_of(
            &level->map->things[level->deathmatch_starts[(uint32_t)h_random(world) %
                                                         level->deathmatch_start_count]]);
    ndl_teleport_to(world, body, (ndl_vertex){UNITS(start.x), UNITS(start.y)},
                    ndl_facing_of(start.degrees));
}

// Heretic: P_UseArtifact
static bool works(ndl_world *world, ndl_player *player, uint32_t artifact)
{
    static const int32_t egg_turns[] = {0, -EGG_TURN, EGG_TURN, -2 * EGG_TURN, 2 * EGG_TURN};
    ndl_object *body = ndl_body_of(world, player);
    ndl_raven_player *raven = ndl_raven_player_of(world, player);
    switch (artifact) {
    case NDL_ARTIFACT_RING:
        return renew(&player->powers[NDL_POWER_INVULNERABILITY], 30);
    case NDL_ARTIFACT_SHADOWSPHERE:
        return renew(&player->powers[NDL_POWER_INVISIBILITY], 60) &&
               (body->flags |= NDL_FLAG_SHADOW);
    case NDL_ARTIFACT_FLASK:
    case NDL_ARTIFACT_URN:
        return ndl_heretic_heal(world, player, artifact == NDL_ARTIFACT_URN ? 100 : 25);
    case NDL_ARTIFACT_TOME:
        return ndl_open_tome(world, player);
    case NDL_ARTIFACT_TORCH:
        return renew(&player->powers[NDL_POWER_VISOR], 120);
    case NDL_ARTIFACT_TIME_BOMB:
        lay_bomb(world, body);
        return true;
    case NDL_ARTIFACT_EGG:
        for (size_t i = 0; i < NDL_COUNT(egg_turns); i++)
            ndl_heretic_fire(world, body, H_EGG_SHOT, (ndl_angle)egg_turns[i], NULL);
        return true;
    case NDL_ARTIFACT_WINGS:
        if (!renew(&raven->flight, 60))
            return false;
        ndl_set_flying(world, body, true);
        raven->lift = body->z <= body->floor ? 10 : raven->lift;
        return true;
    default:
        return_to_start(world, body);
        return true;
    }
}

void ndl_spend_artifact(ndl_raven_player *player, uint32_t artifact)
{
    if (--player->counts[artifact])
        return;
    for (uint32_t from = 0, to = 0; to < NDL_ARTIFACT_COUNT; from++) {
        uint32_t listed = from < NDL_ARTIFACT_COUNT ? player->inventory[from] : 0;
        if (listed != artifact)
            player->inventory[to++] = listed;
    }
}

// Heretic: P_PlayerUseArtifact
void ndl_use_artifact(ndl_world *world, ndl_player *player, uint32_t artifact)
{
    ndl_raven_player *raven = ndl_raven_player_of(world, player);
    enum { PASS_OVER = 255 }; // It only moves the inventory's cursor, as a failure does.
    bool is_held = artifact && artifact < NDL_ARTIFACT_COUNT && raven->counts[artifact] > 0;
    if (!is_held && artifact != PASS_OVER)
        return;
    bool is_spent = is_held && works(world, player, artifact);
    ndl_event event = ndl_event_of(NDL_EVENT_ARTIFACT, is_spent ? artifact : 0);
    event.player = ndl_player_number(world, player);
    ndl_emit(world, event);
    if (!is_spent)
        return;
    ndl_spend_artifact(raven, artifact);
    ndl_sound_for(world, player, H_SOUND_ARTIUSE);
}
