// Wounds and deaths.
#include "sim/actors/combat.h"
#include "sim/actors/players.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/core/random.h"
#include "sim/physics/grid.h"
#include "sim/physics/senses.h"

enum {
    PUSH_PER_DAMAGE = NDL_UNIT / 8 * 100, // For a mass of 1.
    TOPPLING_DAMAGE = 40,
    TOPPLING_HEIGHT = UNITS(64),
    PIERCING_DAMAGE = 1000, // This much gets through invulnerability.
    MOST_DAMAGE_COUNT = 100,
    BASE_THRESHOLD = 100,
};

static const uint8_t drops[NDL_THING_TYPE_COUNT] = {
    [NDL_THING_ZOMBIEMAN] = NDL_THING_CLIP,
    [NDL_THING_SS] = NDL_THING_CLIP,
    [NDL_THING_SHOTGUN_GUY] = NDL_THING_SHOTGUN,
    [NDL_THING_CHAINGUNNER] = NDL_THING_CHAINGUN,
};

// Alone, a player is credited with every monster's death.
static void keep_score(ndl_world *world, const ndl_object *victim, const ndl_object *culprit)
{
    ndl_player *killer = ndl_player_of(world, culprit);
    if (victim->flags & NDL_FLAG_COUNTS_AS_KILL && (killer || !ndl_is_multiplayer(world)))
        (killer ? killer : ndl_player_at(world, 0))->score.kills++;
    if (victim->player != NDL_NONE && (killer || !culprit))
        (killer ? killer : ndl_player_of(world, victim))->score.frags[victim->player]++;
}

static void kill_player(ndl_world *world, ndl_object *body, const ndl_object *culprit)
{
    ndl_player *player = ndl_player_of(world, body);
    ndl_event death = ndl_event_of(NDL_EVENT_DEATH, 0);
    death.player = body->player;
    death.object = ndl_slot_of(world, culprit);
    if (!(player->flags & NDL_PLAYER_DEAD))
        ndl_emit(world, death);
    ndl_clear_flags(body, NDL_FLAG_SOLID);
    player->flags = (player->flags | NDL_PLAYER_DEAD) & ~(uint32_t)NDL_PLAYER_RESTARTING;
    ndl_lower_weapon(world, player);
}

static void kill_object(ndl_world *world, ndl_object *victim, const ndl_object *culprit)
{
    ndl_clear_flags(victim, NDL_FLAG_SHOOTABLE | NDL_FLAG_FLOATS | NDL_FLAG_SKULL_FLY);
    if (victim->type != NDL_THING_LOST_SOUL)
        ndl_clear_flags(victim, NDL_FLAG_NO_GRAVITY);
    victim->flags |= NDL_FLAG_CORPSE | NDL_FLAG_DROPS_OFF;
    victim->height >>= 2;
    keep_score(world, victim, culprit);
    if (victim->player != NDL_NONE)
        kill_player(world, victim, culprit);

    const ndl_thing_def *def = ndl_def_of(world, victim);
    bool bursts = victim->health < -def->health && def->gib_frame;
    ndl_enter_frame(world, victim, bursts ? def->gib_frame : def->death_frame);
    ndl_hasten(world, victim, 3);
    if (victim->type < NDL_COUNT(drops) && drops[victim->type])
        ndl_spawn(world, drops[victim->type], victim->x, victim->y, NDL_ON_FLOOR)->flags |=
            NDL_FLAG_DROPPED;
}

static void knock_back(ndl_world *world, ndl_object *victim, const ndl_object *impact,
                       int32_t damage)
{
    ndl_angle away = ndl_bearing(impact, victim);
    ndl_fixed force = ndl_quotient(damage * PUSH_PER_DAMAGE, ndl_def_of(world, victim)->mass);
    // A light, fatal hit from well below may pitch the victim off its ledge instead.
    if (damage < TOPPLING_DAMAGE && damage > victim->health &&
        victim->z - impact->z > TOPPLING_HEIGHT && ndl_random(world) & 1)
        ndl_push(victim, force * 4, away + NDL_ANGLE_180);
    else
        ndl_push(victim, force, away);
}

// Returns the damage that gets through.
static int32_t wear_armor(ndl_player *player, int32_t damage)
{
    if (!player->armor_class)
        return damage;
    int32_t absorbed = damage / (player->armor_class == 1 ? 3 : 2);
    if (absorbed >= player->armor) {
        absorbed = player->armor;
        player->armor_class = 0;
    }
    player->armor -= absorbed;
    return damage - absorbed;
}

// Reduces `damage` to what the body takes. Returns false if the player is immune.
static bool hurt_player(ndl_world *world, const ndl_object *body, const ndl_object *culprit,
                        int32_t *damage)
{
    ndl_player *player = ndl_player_of(world, body);
    const ndl_sector_special *floor =
        ndl_sector_special_of(NDL_SPECIALS_DOOM, ndl_sector_of(world, body)->special);
    if (floor && floor->ends_level)
        *damage = NDL_MIN(*damage, body->health - 1);
    if (*damage < PIERCING_DAMAGE &&
        (player->flags & NDL_PLAYER_GOD || player->powers[NDL_POWER_INVULNERABILITY]))
        return false;
    *damage = wear_armor(player, *damage);
    player->health = NDL_MAX(player->health - *damage, 0);
    player->damage_count = NDL_MIN(player->damage_count + *damage, MOST_DAMAGE_COUNT);
    player->attacker = ndl_slot_of(world, culprit);
    return true;
}

// An arch-vile turns on any attacker at once, and no monster turns on an arch-vile.
static void react(ndl_world *world, ndl_object *victim, const ndl_object *culprit)
{
    const ndl_thing_def *def = ndl_def_of(world, victim);
    if (ndl_random(world) < def->pain_chance && !(victim->flags & NDL_FLAG_SKULL_FLY)) {
        victim->flags |= NDL_FLAG_JUST_HIT;
        ndl_enter_frame(world, victim, def->pain_frame);
    }
    victim->reaction = 0;
    if (!culprit || culprit == victim || culprit->type == NDL_THING_ARCH_VILE ||
        (victim->threshold && victim->type != NDL_THING_ARCH_VILE))
        return;
    victim->target = ndl_slot_of(world, culprit);
    victim->threshold = BASE_THRESHOLD;
    if (victim->frame == def->spawn_frame && def->see_frame)
        ndl_enter_frame(world, victim, def->see_frame);
}

void ndl_damage(ndl_world *world, ndl_object *victim, const ndl_object *impact, ndl_object *culprit,
                int32_t damage)
{
    if (!(victim->flags & NDL_FLAG_SHOOTABLE) || victim->health <= 0)
        return;
    if (victim->flags & NDL_FLAG_SKULL_FLY)
        ndl_halt(victim);
    bool is_player = victim->player != NDL_NONE;
    if (is_player && world->rules.skill == NDL_SKILL_BABY)
        damage >>= 1;

    const ndl_player *attacker = ndl_player_of(world, culprit);
    bool is_sawn = attacker && attacker->weapon == NDL_WEAPON_CHAINSAW;
    if (impact && !is_sawn && !(victim->flags & NDL_FLAG_NO_CLIP))
        knock_back(world, victim, impact, damage);
    if (is_player && !hurt_player(world, victim, culprit, &damage))
        return;

    victim->health -= damage;
    if (victim->health <= 0)
        kill_object(world, victim, culprit);
    else
        react(world, victim, culprit);
}

static bool catch_in_blast(ndl_world *world, ndl_object *victim, void *context)
{
    (void)context;
    if (!(victim->flags & NDL_FLAG_SHOOTABLE) || victim->type == NDL_THING_CYBERDEMON ||
        victim->type == NDL_THING_MASTERMIND)
        return true;
    const ndl_blast *blast = &world->blast;
    ndl_fixed apart =
        NDL_MAX(ndl_abs(victim->x - blast->centre->x), ndl_abs(victim->y - blast->centre->y));
    int32_t gap = NDL_MAX(ndl_to_units(apart - victim->radius), 0);
    if (gap < blast->damage && ndl_check_sight(world, victim, blast->centre))
        ndl_damage(world, victim, blast->centre, blast->source, blast->damage - gap);
    return !world->fault;
}

// Unlike other searches, this goes row by row and makes no allowance for the victims' width.
void ndl_radius_attack(ndl_world *world, ndl_object *centre, ndl_object *culprit, int32_t damage)
{
    world->blast = (ndl_blast){.centre = centre, .source = culprit, .damage = damage};
    ndl_block_range range =
        ndl_blocks_under(world, ndl_box_around(centre->x, centre->y, UNITS(damage)), 0);
    for (int32_t row = range.bottom; row <= range.top; row++) {
        for (int32_t column = range.left; column <= range.right; column++)
            ndl_visit_block_objects(world, column, row, catch_in_blast, NULL);
    }
}
