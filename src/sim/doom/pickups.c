// What items give. An item is known by the sprite that it shows, not by its type.
#include "defs/boom/tables.h"
#include "defs/doom/effects.h"
#include "sim/actors/players.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/doom/doom.h"

enum { LOWEST_REACH = UNITS(8), BONUS_COUNT = 6, ARMOR_PER_CLASS = 100, BOX_CLIPS = 5 };

typedef struct pickup pickup;

typedef struct taking {
    ndl_world *world;
    ndl_player *player;
    const pickup *pickup;
    bool was_dropped;
} taking;

struct pickup {
    bool (*give)(const taking *t); // Returns whether the item is used up.
    const char *message;
    uint32_t which;
    int32_t amount;
    ndl_sound sound;    // If not the usual one.
    bool monsters_drop; // Then it holds half as much, and never stays for other players.
};

static void set_health(const ndl_world *world, ndl_player *player, int32_t health, int32_t most)
{
    player->health = ndl_body_of(world, player)->health = NDL_MIN(health, most);
}

// Vanilla: P_GiveBody
static bool heal(const ndl_world *world, ndl_player *player, int32_t amount)
{
    if (player->health >= world->defs->misc.most_healed)
        return false;
    set_health(world, player, player->health + amount, world->defs->misc.most_healed);
    return true;
}

// Vanilla: P_GiveArmor
static bool put_on_armor(ndl_player *player, int32_t armor_class)
{
    if (player->armor >= armor_class * ARMOR_PER_CLASS)
        return false;
    player->armor_class = armor_class;
    player->armor = armor_class * ARMOR_PER_CLASS;
    return true;
}

// A player who had none of it leaves the fist, and for shells and cells the pistol too.
static void switch_for_ammo(ndl_player *player, uint32_t ammo)
{
    static const ndl_weapon users[NDL_AMMO_COUNT] = {[NDL_AMMO_BULLETS] = NDL_WEAPON_CHAINGUN,
                                                     [NDL_AMMO_SHELLS] = NDL_WEAPON_SHOTGUN,
                                                     [NDL_AMMO_CELLS] = NDL_WEAPON_PLASMA,
                                                     [NDL_AMMO_ROCKETS] = NDL_WEAPON_LAUNCHER};
    bool beats_pistol = ammo == NDL_AMMO_SHELLS || ammo == NDL_AMMO_CELLS;
    if (player->weapon != NDL_WEAPON_FIST && !(player->weapon == NDL_WEAPON_PISTOL && beats_pistol))
        return;
    if (ndl_has_weapon(player, users[ammo]))
        player->next_weapon = users[ammo];
    else if (ammo == NDL_AMMO_BULLETS)
        player->next_weapon = NDL_WEAPON_PISTOL;
}

// To the best weapon that the new ammunition has made usable.
// MBF21: P_GiveAmmoAutoSwitch
static void switch_by_flags(const ndl_defs *defs, ndl_player *player, uint32_t ammo, int32_t before)
{
    const ndl_weapon_def *ready = &defs->weapons[player->weapon];
    if (!(ready->flags & NDL_WEAPON_AUTOSWITCH_FROM) || ready->ammo == ammo)
        return;
    for (uint32_t i = player->weapon + 1; i < NDL_WEAPON_COUNT; i++) {
        const ndl_weapon_def *def = &defs->weapons[i];
        if (ndl_has_weapon(player, i) && !(def->flags & NDL_WEAPON_NO_AUTOSWITCH_TO) &&
            def->ammo == ammo && def->ammo_per_shot > before &&
            def->ammo_per_shot <= player->ammo[ammo])
            player->next_weapon = i;
    }
}

// Vanilla: P_GiveAmmo
static bool stock_up(const taking *t, uint32_t ammo, int32_t clips)
{
    ndl_player *player = t->player;
    if (ammo >= NDL_AMMO_COUNT || player->ammo[ammo] == player->most_ammo[ammo])
        return false;
    int32_t rounds = clips * t->world->defs->ammo[ammo].per_clip / (t->was_dropped ? 2 : 1);
    if (t->world->rules.skill == NDL_SKILL_BABY || t->world->rules.skill == NDL_SKILL_NIGHTMARE)
        rounds *= 2;
    int32_t before = player->ammo[ammo];
    player->ammo[ammo] = NDL_MIN(before + rounds, player->most_ammo[ammo]);
    if (t->world->quirks.mbf21_actions)
        switch_by_flags(t->world->defs, player, ammo, before);
    else if (!before)
        switch_for_ammo(player, ammo);
    return true;
}

// Vanilla: P_GivePower
bool ndl_give_power(ndl_world *world, ndl_player *player, ndl_power power)
{
    static const int32_t durations[NDL_POWER_COUNT] = {
        [NDL_POWER_INVULNERABILITY] = SECONDS(30),
        [NDL_POWER_BERSERK] = 1,
        [NDL_POWER_INVISIBILITY] = SECONDS(60),
        [NDL_POWER_SUIT] = SECONDS(60),
        [NDL_POWER_MAP] = 1,
        [NDL_POWER_VISOR] = SECONDS(120),
    };
    if (power == NDL_POWER_MAP && player->powers[power])
        return false;
    if (power == NDL_POWER_BERSERK)
        heal(world, player, NDL_FULL_HEALTH);
    if (power == NDL_POWER_INVISIBILITY)
        ndl_body_of(world, player)->flags |= NDL_FLAG_SHADOW;
    player->powers[power] = durations[power];
    return true;
}

static bool give_health(const taking *t)
{
    return heal(t->world, t->player, t->pickup->amount);
}

static bool give_health_bonus(const taking *t)
{
    set_health(t->world, t->player, t->player->health + 1, t->world->defs->misc.most_health);
    return true;
}

static bool give_soulsphere(const taking *t)
{
    const ndl_misc_def *misc = &t->world->defs->misc;
    set_health(t->world, t->player, t->player->health + misc->soulsphere_health,
               misc->most_soulsphere_health);
    return true;
}

static bool give_megasphere(const taking *t)
{
    if (!ndl_has_doom2_things(t->world->profile))
        return false;
    set_health(t->world, t->player, t->world->defs->misc.megasphere_health, INT32_MAX);
    put_on_armor(t->player,
                 t->world->quirks.boom_pickups ? t->world->defs->misc.blue_armor_class : 2);
    return true;
}

static bool give_green_armor(const taking *t)
{
    return put_on_armor(t->player, t->world->defs->misc.green_armor_class);
}

static bool give_blue_armor(const taking *t)
{
    return put_on_armor(t->player, t->world->defs->misc.blue_armor_class);
}

static bool give_armor_bonus(const taking *t)
{
    t->player->armor = NDL_MIN(t->player->armor + 1, t->world->defs->misc.most_armor);
    if (!t->player->armor_class)
        t->player->armor_class =
            t->world->quirks.boom_pickups ? t->world->defs->misc.green_armor_class : 1;
    return true;
}

static bool give_nothing(const taking *t)
{
    return t->world->quirks.boom_pickups;
}

// Vanilla: P_GiveCard
static bool give_key(const taking *t)
{
    bool stays = ndl_is_multiplayer(t->world);
    if (!(t->player->keys & t->pickup->which)) {
        t->player->keys |= t->pickup->which;
        t->player->bonus_count = BONUS_COUNT;
        if (stays)
            ndl_tell(t->world, t->player, t->pickup->message);
    }
    return !stays;
}

static bool give_power(const taking *t)
{
    if (t->pickup->which == NDL_POWER_BERSERK && t->player->weapon != NDL_WEAPON_FIST)
        t->player->next_weapon = NDL_WEAPON_FIST;
    return ndl_give_power(t->world, t->player, (ndl_power)t->pickup->which);
}

static bool give_ammo(const taking *t)
{
    return stock_up(t, t->pickup->which, t->pickup->amount);
}

static bool give_backpack(const taking *t)
{
    for (uint32_t ammo = 0; ammo < NDL_AMMO_COUNT; ammo++) {
        if (!(t->player->flags & NDL_PLAYER_BACKPACK))
            t->player->most_ammo[ammo] *= 2;
        stock_up(t, ammo, 1);
    }
    t->player->flags |= NDL_PLAYER_BACKPACK;
    return true;
}

// Vanilla: P_GiveWeapon
static bool give_weapon(const taking *t)
{
    ndl_world *world = t->world;
    uint32_t weapon = t->pickup->which;
    bool is_new = !ndl_has_weapon(t->player, weapon);
    bool stays =
        ndl_is_multiplayer(world) && world->rules.mode != NDL_MODE_ALTDEATH && !t->was_dropped;
    if (stays && !is_new)
        return false;
    int32_t clips = stays && world->rules.mode != NDL_MODE_COOPERATIVE ? BOX_CLIPS : 2;
    bool took_ammo = stock_up(t, world->defs->weapons[weapon].ammo, clips);
    if (is_new) {
        t->player->weapons |= 1U << weapon;
        t->player->next_weapon = weapon;
    }
    if (stays) {
        t->player->bonus_count += BONUS_COUNT;
        ndl_sound_for(world, t->player, t->pickup->sound);
    }
    return !stays && (is_new || took_ammo);
}

#define KEY(text, kind, colour) give_key, text, .which = kind(NDL_KEY_##colour)
#define POWER(text, power) give_power, text, .which = NDL_POWER_##power, .sound = NDL_SOUND_GETPOW
#define AMMO(text, kind, clips) give_ammo, text, .which = NDL_AMMO_##kind, .amount = (clips)
#define WEAPON(text, weapon) \
    give_weapon, text, .which = NDL_WEAPON_##weapon, .sound = NDL_SOUND_WPNUP

static const pickup pickups[FIRST_SPARE_SPRITE] = {
    [SPRITE_BON3] = {give_nothing, .message = "BETA_BONUS3"},
    [SPRITE_BON4] = {give_nothing, .message = "BETA_BONUS4"},
    [SPRITE_STIM] = {give_health, "GOTSTIM", .amount = 10},
    [SPRITE_MEDI] = {give_health, "GOTMEDIKIT", .amount = 25},
    [SPRITE_BON1] = {give_health_bonus, .message = "GOTHTHBONUS"},
    [SPRITE_SOUL] = {give_soulsphere, "GOTSUPER", .sound = NDL_SOUND_GETPOW},
    [SPRITE_MEGA] = {give_megasphere, "GOTMSPHERE", .sound = NDL_SOUND_GETPOW},
    [SPRITE_ARM1] = {give_green_armor, .message = "GOTARMOR"},
    [SPRITE_ARM2] = {give_blue_armor, .message = "GOTMEGA"},
    [SPRITE_BON2] = {give_armor_bonus, .message = "GOTARMBONUS"},
    [SPRITE_BKEY] = {KEY("GOTBLUECARD", NDL_KEYCARD, BLUE)},
    [SPRITE_YKEY] = {KEY("GOTYELWCARD", NDL_KEYCARD, YELLOW)},
    [SPRITE_RKEY] = {KEY("GOTREDCARD", NDL_KEYCARD, RED)},
    [SPRITE_BSKU] = {KEY("GOTBLUESKUL", NDL_SKULL_KEY, BLUE)},
    [SPRITE_YSKU] = {KEY("GOTYELWSKUL", NDL_SKULL_KEY, YELLOW)},
    [SPRITE_RSKU] = {KEY("GOTREDSKULL", NDL_SKULL_KEY, RED)},
    [SPRITE_PINV] = {POWER("GOTINVUL", INVULNERABILITY)},
    [SPRITE_PSTR] = {POWER("GOTBERSERK", BERSERK)},
    [SPRITE_PINS] = {POWER("GOTINVIS", INVISIBILITY)},
    [SPRITE_SUIT] = {POWER("GOTSUIT", SUIT)},
    [SPRITE_PMAP] = {POWER("GOTMAP", MAP)},
    [SPRITE_PVIS] = {POWER("GOTVISOR", VISOR)},
    [SPRITE_CLIP] = {AMMO("GOTCLIP", BULLETS, 1), .monsters_drop = true},
    [SPRITE_AMMO] = {AMMO("GOTCLIPBOX", BULLETS, BOX_CLIPS)},
    [SPRITE_SHEL] = {AMMO("GOTSHELLS", SHELLS, 1)},
    [SPRITE_SBOX] = {AMMO("GOTSHELLBOX", SHELLS, BOX_CLIPS)},
    [SPRITE_CELL] = {AMMO("GOTCELL", CELLS, 1)},
    [SPRITE_CELP] = {AMMO("GOTCELLBOX", CELLS, BOX_CLIPS)},
    [SPRITE_ROCK] = {AMMO("GOTROCKET", ROCKETS, 1)},
    [SPRITE_BROK] = {AMMO("GOTROCKBOX", ROCKETS, BOX_CLIPS)},
    [SPRITE_BPAK] = {give_backpack, .message = "GOTBACKPACK"},
    [SPRITE_CSAW] = {WEAPON("GOTCHAINSAW", CHAINSAW)},
    [SPRITE_SHOT] = {WEAPON("GOTSHOTGUN", SHOTGUN), .monsters_drop = true},
    [SPRITE_SGN2] = {WEAPON("GOTSHOTGUN2", SUPER_SHOTGUN), .monsters_drop = true},
    [SPRITE_MGUN] = {WEAPON("GOTCHAINGUN", CHAINGUN), .monsters_drop = true},
    [SPRITE_LAUN] = {WEAPON("GOTLAUNCHER", LAUNCHER)},
    [SPRITE_PLAS] = {WEAPON("GOTPLASMA", PLASMA)},
    [SPRITE_BFUG] = {WEAPON("GOTBFG9000", BFG)},
};

// Vanilla: P_TouchSpecialThing
void ndl_touch_item(ndl_world *world, ndl_object *toucher, ndl_object *item)
{
    ndl_player *player = ndl_player_of(world, toucher);
    ndl_fixed above = item->z - toucher->z;
    uint32_t sprite = world->defs->frames[item->frame].sprite;
    if (!player || toucher->health <= 0 || above > toucher->height || above < -LOWEST_REACH ||
        sprite >= NDL_COUNT(pickups) || !pickups[sprite].give)
        return;
    const pickup *p = &pickups[sprite];
    if (!p->give(&(taking){world, player, p, p->monsters_drop && item->flags & NDL_FLAG_DROPPED}))
        return;
    if (item->flags & NDL_FLAG_COUNTS_AS_ITEM)
        player->score.items++;
    ndl_remove(world, item);
    player->bonus_count += BONUS_COUNT;
    ndl_tell(world, player, p->message);
    ndl_sound_for(world, player, p->sound ? p->sound : NDL_SOUND_ITEMUP);
}
