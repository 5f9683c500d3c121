// Wounds and deaths.
#include "sim/actors/combat.h"
#include "sim/actors/players.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/core/random.h"
#include "sim/physics/grid.h"
#include "sim/physics/movement.h"
#include "sim/physics/senses.h"

enum {
    PUSH_PER_DAMAGE = NDL_UNIT / 8 * 100, // For a mass of 1.
    TOPPLING_DAMAGE = 40,
    TOPPLING_HEIGHT = UNITS(64),
    PIERCING_DAMAGE = 1000, // This much gets through invulnerability.
    MOST_DAMAGE_COUNT = 100,

};

// In co-op from Boom on, a monster that no player killed goes to its last enemy, or else to anyone.
static ndl_player *choose_heir(ndl_world *world, const ndl_object *victim)
{
    const ndl_object *enemy = ndl_object_in(world, ndl_extra_of(world, victim)->last_enemy);
    if (enemy->health > 0 && enemy->player != NDL_NONE)
        return ndl_player_of(world, enemy);
    ndl_player *present[NDL_MAX_PLAYERS] = {0};
    int32_t count = 0;
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        if (ndl_player_at(world, i)->flags & NDL_PLAYER_PRESENT)
            present[count++] = ndl_player_at(world, i);
    }
    return present[world->quirks.mbf_monsters ? ndl_roll(world, count, NDL_PR_FRIENDS) - 1 : 0];
}

// Alone, a player is credited with every monster's death.
void ndl_credit_kill(ndl_world *world, const ndl_object *victim, const ndl_object *culprit)
{
    ndl_player *killer = ndl_player_of(world, culprit), *credited = killer;
    if (victim->flags & NDL_FLAG_COUNTS_AS_KILL) {
        if (!killer && !ndl_is_multiplayer(world))
            credited = ndl_player_at(world, 0);
        else if (!killer && world->quirks.credits_all_kills &&
                 world->rules.mode == NDL_MODE_COOPERATIVE)
            credited = choose_heir(world, victim);
        if (credited)
            credited->score.kills++;
    }
    if (victim->player != NDL_NONE && (killer || !culprit))
        (killer ? killer : ndl_player_of(world, victim))->score.frags[victim->player]++;
}

void ndl_kill_player(ndl_world *world, ndl_object *body, const ndl_object *culprit)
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

// Vanilla: P_KillMobj
static void kill_object(ndl_world *world, ndl_object *victim, const ndl_object *culprit)
{
    ndl_clear_flags(victim, NDL_FLAG_SHOOTABLE | NDL_FLAG_FLOATS | NDL_FLAG_SKULL_FLY);
    if (victim->type != NDL_THING_LOST_SOUL)
        ndl_clear_flags(victim, NDL_FLAG_NO_GRAVITY);
    victim->flags |= NDL_FLAG_CORPSE | NDL_FLAG_DROPS_OFF;
    victim->height >>= 2;
    ndl_file_object(world, victim);
    ndl_credit_kill(world, victim, culprit);
    if (victim->player != NDL_NONE)
        ndl_kill_player(world, victim, culprit);

    const ndl_thing_def *def = ndl_def_of(world, victim);
    bool bursts = victim->health < -def->health && def->gib_frame;
    ndl_enter_frame(world, victim, bursts ? def->gib_frame : def->death_frame);
    ndl_hasten(world, victim, 3, NDL_PR_KILL_TICS);
    if (def->dropped_item)
        ndl_spawn(world, def->dropped_item, victim->x, victim->y, NDL_ON_FLOOR)->flags |=
            NDL_FLAG_DROPPED;
}

ndl_knock ndl_knock_of(ndl_world *world, const ndl_object *victim, const ndl_object *impact,
                       int32_t damage, int32_t force_per_damage)
{
    ndl_angle away = ndl_bearing(impact, victim);
    ndl_fixed force = ndl_quotient(damage * force_per_damage, ndl_def_of(world, victim)->mass);
    // A light, fatal hit from well below may pitch the victim off its ledge instead.
    if (damage < TOPPLING_DAMAGE && damage > victim->health &&
        victim->z - impact->z > TOPPLING_HEIGHT && ndl_random(world, NDL_PR_FALL_FORWARDS) & 1)
        return (ndl_knock){force * 4, away + NDL_ANGLE_180};
    return (ndl_knock){force, away};
}

static void knock_back(ndl_world *world, ndl_object *victim, const ndl_object *impact,
                       int32_t damage)
{
    ndl_knock knock = ndl_knock_of(world, victim, impact, damage, PUSH_PER_DAMAGE);
    ndl_push(victim, knock.force, knock.angle);
    ndl_jolt(world, victim);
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
    bool is_god = player->flags & NDL_PLAYER_GOD;
    if (*damage < PIERCING_DAMAGE ? is_god || player->powers[NDL_POWER_INVULNERABILITY]
                                  : is_god && !ndl_is_on(world, NDL_COMP_GOD))
        return false;
    *damage = wear_armor(player, *damage);
    player->health = NDL_MAX(player->health - *damage, 0);
    player->damage_count = NDL_MIN(player->damage_count + *damage, MOST_DAMAGE_COUNT);
    player->attacker = ndl_slot_of(world, culprit);
    return true;
}

static bool turns_on(ndl_world *world, const ndl_object *victim, const ndl_object *culprit)
{
    int32_t group = ndl_def_of(world, victim)->infighting_group;
    return culprit && culprit != victim &&
           !(ndl_flags2_of(world, culprit) & NDL_FLAG2_DAMAGE_IGNORED) &&
           (!victim->threshold || ndl_flags2_of(world, victim) & NDL_FLAG2_NO_THRESHOLD) &&
           (ndl_are_opposed(victim, culprit) || ndl_is_on(world, NDL_OPTION_MONSTER_INFIGHTING)) &&
           (group == NDL_NO_GROUP || group != ndl_def_of(world, culprit)->infighting_group);
}

// A live player, or in MBF any real enemy, is not forgotten for the sake of a brawl.
static void remember_target(ndl_world *world, const ndl_object *victim, const ndl_object *culprit)
{
    uint32_t *slot = &ndl_extra_of(world, victim)->last_enemy;
    const ndl_object *enemy = ndl_object_in(world, *slot);
    bool matters = world->quirks.mbf_monsters ? ndl_are_opposed(victim, enemy) ||
                                                    victim->target == ndl_slot_of(world, culprit)
                                              : enemy->player != NDL_NONE;
    if (enemy->health <= 0 || !matters)
        *slot = victim->target;
}

static void react(ndl_world *world, ndl_object *victim, const ndl_object *culprit)
{
    const ndl_thing_def *def = ndl_def_of(world, victim);
    bool has_sides = world->quirks.mbf_monsters;
    if (has_sides && victim->player != NDL_NONE) // So that its friends know whom to go for.
        victim->target = ndl_slot_of(world, culprit);
    if (has_sides && victim->health * 2 < def->health) // Helpers look at the wounded first.
        ndl_put_in_faction(world, victim, true);

    bool flinches =
        ndl_random(world, NDL_PR_PAIN) < def->pain_chance && !(victim->flags & NDL_FLAG_SKULL_FLY);
    if (flinches) {
        victim->flags |= has_sides ? 0 : NDL_FLAG_JUST_HIT;
        ndl_enter_frame(world, victim, def->pain_frame);
    }
    victim->reaction = 0;
    if (turns_on(world, victim, culprit)) {
        if (world->has_extras)
            remember_target(world, victim, culprit);
        victim->target = ndl_slot_of(world, culprit);
        victim->threshold = NDL_BASE_THRESHOLD;
        if (victim->frame == def->spawn_frame && def->see_frame)
            ndl_enter_frame(world, victim, def->see_frame);
    }
    if (flinches && has_sides &&
        (victim->target == ndl_slot_of(world, culprit) ||
         !ndl_are_friends(victim, ndl_object_in(world, victim->target))))
        victim->flags |= NDL_FLAG_JUST_HIT;
}

// Vanilla: P_DamageMobj
void ndl_damage(ndl_world *world, ndl_object *victim, const ndl_object *impact, ndl_object *culprit,
                int32_t damage)
{
    if (!(victim->flags & (NDL_FLAG_SHOOTABLE | NDL_FLAG_BOUNCES)) || victim->health <= 0)
        return;
    if (world->hooks->damage) {
        world->hooks->damage(world, victim, impact, culprit, damage);
        return;
    }
    if (victim->flags & NDL_FLAG_SKULL_FLY)
        ndl_halt(victim);
    bool is_player = victim->player != NDL_NONE;
    if (is_player && world->rules.skill == NDL_SKILL_BABY)
        damage >>= 1;

    const ndl_player *attacker = ndl_player_of(world, culprit);
    bool holds_victim =
        attacker && world->defs->weapons[attacker->weapon].flags & NDL_WEAPON_NO_THRUST;
    if (impact && !holds_victim && !(victim->flags & NDL_FLAG_NO_CLIP))
        knock_back(world, victim, impact, damage);
    if (is_player && !hurt_player(world, victim, culprit, &damage))
        return;

    victim->health -= damage;
    if (victim->health <= 0)
        kill_object(world, victim, culprit);
    else
        react(world, victim, culprit);
}

// A bouncing grenade hurts even bosses, but not a cyberdemon if one of them threw it.
static bool is_immune_to_blast(ndl_world *world, const ndl_object *victim, const ndl_blast *blast)
{
    int32_t group = ndl_def_of(world, victim)->splash_group;
    if (group != NDL_NO_GROUP && group == ndl_def_of(world, blast->centre)->splash_group)
        return true;
    if (blast->centre->flags & NDL_FLAG_BOUNCES)
        return victim->type == NDL_THING_CYBERDEMON && blast->source &&
               blast->source->type == victim->type;
    return ndl_flags2_of(world, victim) & (NDL_FLAG2_NO_RADIUS_DAMAGE | NDL_FLAG2_BOSS) &&
           !(ndl_flags2_of(world, blast->centre) & NDL_FLAG2_FORCES_RADIUS_DAMAGE);
}

// Vanilla: PIT_RadiusAttack
static bool catch_in_blast(ndl_world *world, ndl_object *victim, void *context)
{
    (void)context;
    const ndl_blast *blast = &world->blast;
    if (!(victim->flags & (NDL_FLAG_SHOOTABLE | NDL_FLAG_BOUNCES)) ||
        is_immune_to_blast(world, victim, blast))
        return true;
    ndl_fixed apart =
        NDL_MAX(ndl_abs(victim->x - blast->centre->x), ndl_abs(victim->y - blast->centre->y));
    int32_t gap = NDL_MAX(ndl_to_units(apart - victim->radius), 0);
    if (gap < blast->range && ndl_check_sight(world, victim, blast->centre))
        ndl_damage(world, victim, blast->centre, blast->source,
                   blast->damage == blast->range
                       ? blast->damage - gap
                       : blast->damage * (blast->range - gap) / blast->range + 1);
    return !world->fault;
}

// Unlike other searches, this goes row by row and makes no allowance for the victims' width.
// Vanilla: P_RadiusAttack
void ndl_radius_attack(ndl_world *world, ndl_object *centre, ndl_object *culprit, int32_t damage,
                       int32_t range)
{
    world->blast =
        (ndl_blast){.centre = centre, .source = culprit, .damage = damage, .range = range};
    ndl_block_range blocks =
        ndl_blocks_under(world, ndl_box_around(centre->x, centre->y, UNITS(range)), 0);
    for (int32_t row = blocks.bottom; row <= blocks.top; row++) {
        for (int32_t column = blocks.left; column <= blocks.right; column++)
            ndl_visit_block_objects(world, column, row, catch_in_blast, NULL);
    }
}
