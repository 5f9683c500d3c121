// Wounds and deaths, and the marks that they leave.
#include "sim/heretic/heretic.h"

enum { PUSH_PER_DAMAGE = NDL_UNIT / 8 * 150, PIERCING_DAMAGE = 1000, BLEEDS_BELOW = 192 };

typedef struct wound {
    ndl_object *victim, *culprit;
    const ndl_object *impact;
    uint32_t type, flags; // Of the impact, or of the flame that lava counts as.
    int32_t damage;
} wound;

static void splatter(ndl_world *world, const ndl_object *victim, ndl_vertex at, ndl_fixed z)
{
    if (victim->flags & NDL_FLAG_NO_BLOOD || h_random(world) >= BLEEDS_BELOW)
        return;
    ndl_object *blood = h_scatter(world, ndl_spawn(world, H_BLOOD_SPLATTER, at.x, at.y, z), 9);
    blood->target = ndl_slot_of(world, victim);
    blood->mom_z = UNITS(2);
}

// Heretic: P_BloodSplatter, P_RipperBlood
void ndl_heretic_draw_blood(ndl_world *world, const ndl_object *missile, const ndl_object *victim)
{
    if (!ndl_has(world, missile, NDL_RAVEN_RIPS)) {
        splatter(world, victim, (ndl_vertex){missile->x, missile->y}, missile->z);
        return;
    }
    ndl_sound_from(world, missile, H_SOUND_RIPSLOP);
    if (victim->flags & NDL_FLAG_NO_BLOOD)
        return;
    ndl_fixed x = missile->x + h_spread(world, 12), y = missile->y + h_spread(world, 12);
    ndl_object *blood = ndl_spawn(world, H_BLOOD, x, y, missile->z + h_spread(world, 12));
    blood->flags |= NDL_FLAG_NO_GRAVITY;
    blood->mom_x = missile->mom_x >> 1;
    blood->mom_y = missile->mom_y >> 1;
    blood->tics += h_random(world) % 4;
}

// Heretic: P_SpawnPuff
void ndl_heretic_mark_hit(ndl_world *world, ndl_object *victim, ndl_vertex at, ndl_fixed z,
                          uint32_t puff)
{
    if (victim && puff == H_CLAW_WALL_PUFF) {
        ndl_sound_from(world, ndl_spawn(world, H_CLAW_HIT_PUFF, at.x, at.y, z), H_SOUND_BLSHIT);
    } else {
        ndl_object *made = ndl_spawn(world, puff, at.x, at.y, z + h_spread(world, 10));
        ndl_sound_from(world, made, ndl_def_of(world, made)->attack_sound);
        made->mom_z = puff == H_STAFF_PUFF || puff == H_BEAK_PUFF ? UNITS(1)
                      : puff == H_GAUNTLET_PUFF || puff == H_POWERED_GAUNTLET_PUFF
                          ? NDL_UNIT * 8 / 10
                          : 0;
    }
    if (victim)
        splatter(world, victim, at, z);
}

// Heretic: P_TouchWhirlwind
static void toss(ndl_world *world, ndl_object *victim)
{
    victim->angle += (ndl_angle)h_spread(world, 20);
    victim->mom_x += h_spread(world, 10);
    victim->mom_y += h_spread(world, 10);
    if (world->state.status.time & 16 && !ndl_has(world, victim, NDL_RAVEN_BOSS)) {
        int32_t lift = h_random(world);
        victim->mom_z = NDL_MIN(victim->mom_z + (NDL_MIN(lift, 160) << 10), UNITS(12));
    }
    if (ndl_on_beat(world, 8))
        ndl_damage(world, victim, NULL, NULL, 3);
}

// Heretic: P_MinotaurSlam
static void slam(ndl_world *world, const ndl_object *charger, ndl_object *victim)
{
    ndl_push(victim, UNITS(16) + (h_random(world) << 10), ndl_bearing(charger, victim));
    ndl_damage(world, victim, NULL, NULL, h_dice(world, 6));
    if (victim->player != NDL_NONE)
        victim->reaction = 14 + h_random(world) % 8;
}

// Returns false if a chaos device has saved the victim.
static bool flatten(ndl_world *world, wound *w)
{
    ndl_player *player = ndl_player_of(world, w->victim);
    if (ndl_has(world, w->victim, NDL_RAVEN_BOSS) || w->victim->type == H_LICH ||
        (player && player->powers[NDL_POWER_INVULNERABILITY]))
        return true;
    w->damage = NDL_CERTAIN_DEATH;
    if (!player || !ndl_raven_player_of(world, player)->counts[NDL_ARTIFACT_CHAOS_DEVICE])
        return true;
    ndl_use_artifact(world, player, NDL_ARTIFACT_CHAOS_DEVICE);
    player->health = ndl_body_of(world, player)->health = (player->health + 1) / 2;
    return false;
}

// What is special about the impact. Returns whether an ordinary wound follows.
static bool afflict(ndl_world *world, wound *w)
{
    ndl_object *victim = w->victim;
    ndl_player *player = ndl_player_of(world, victim);
    if (w->type == H_EGG_SHOT && player)
        ndl_make_chicken_of(world, player);
    else if (w->type == H_EGG_SHOT)
        ndl_turn_into_chicken(world, victim);
    else if (w->type == H_WHIRLWIND)
        toss(world, victim);
    else if (w->type == H_MAULOTAUR && w->impact->flags & NDL_FLAG_SKULL_FLY)
        slam(world, w->impact, victim);
    else if ((w->type == H_STORM || w->type == H_PHOENIX_SHOT) && victim->type == H_SORCERER &&
             h_random(world) < 96)
        ndl_teleport_sorcerer(world, victim);
    else if ((w->type == H_CLAW_BALL || w->type == H_RIPPER) && victim->type == H_LICH)
        return (w->damage = h_random(world) % 2);
    else if (w->type == H_DEATH_BALL)
        return flatten(world, w);
    else {
        if (w->type == H_FLAME && player && h_random(world) < 128)
            victim->reaction += 4;
        if (w->type >= H_RAIN_1 && w->type <= H_RAIN_4 && ndl_has(world, victim, NDL_RAVEN_BOSS))
            w->damage = h_dice(world, 1);
        return true;
    }
    return false;
}

static void knock_back(ndl_world *world, const wound *w)
{
    const ndl_player *attacker = ndl_player_of(world, w->culprit);
    if (!w->impact || w->flags & NDL_RAVEN_NO_THRUST ||
        (attacker && attacker->weapon == H_WEAPON_GAUNTLETS))
        return;
    ndl_knock knock = ndl_knock_of(world, w->victim, w->impact, w->damage, PUSH_PER_DAMAGE);
    if (attacker && w->culprit == w->impact && attacker->weapon == H_WEAPON_STAFF &&
        ndl_raven_player_of(world, attacker)->tome) {
        knock.force = UNITS(10);
        w->victim->mom_z += w->victim->flags & NDL_FLAG_NO_GRAVITY ? 0 : UNITS(5);
    }
    ndl_push(w->victim, knock.force, knock.angle);
}

// Where it takes both flasks and urns, the original spends more than the player has.
// Heretic: P_AutoUseHealth
static void drink_to_survive(ndl_world *world, ndl_player *player, int32_t damage)
{
    ndl_raven_player *raven = ndl_raven_player_of(world, player);
    int32_t need = damage - player->health + 1, in_urns = 100 * raven->counts[NDL_ARTIFACT_URN];
    int32_t in_flasks =
        world->rules.skill == NDL_SKILL_BABY ? 25 * raven->counts[NDL_ARTIFACT_FLASK] : 0;
    bool takes_flasks = in_flasks && (in_flasks >= need || in_urns < need);
    while (in_flasks + in_urns >= need && player->health <= damage) {
        bool is_flask = takes_flasks && raven->counts[NDL_ARTIFACT_FLASK];
        ndl_spend_artifact(raven, is_flask ? NDL_ARTIFACT_FLASK : NDL_ARTIFACT_URN);
        player->health += is_flask ? 25 : 100;
    }
    ndl_body_of(world, player)->health = player->health;
}

// Reduces the damage to what the body takes. Returns false if the player is immune.
static bool hurt_player(ndl_world *world, ndl_player *player, wound *w)
{
    if (w->damage < PIERCING_DAMAGE &&
        (player->flags & NDL_PLAYER_GOD || player->powers[NDL_POWER_INVULNERABILITY]))
        return false;
    if (player->armor_class) {
        int32_t share = (w->damage >> 1) + (player->armor_class == 1 ? 0 : w->damage >> 2);
        int32_t absorbed = NDL_MIN(share, player->armor);
        w->damage -= absorbed;
        player->armor_class = (player->armor -= absorbed) ? player->armor_class : 0;
    }
    if (w->damage >= player->health && !ndl_raven_player_of(world, player)->chicken &&
        (world->rules.skill == NDL_SKILL_BABY || world->rules.mode != NDL_MODE_COOPERATIVE))
        drink_to_survive(world, player, w->damage);
    player->health = NDL_MAX(player->health - w->damage, 0);
    player->damage_count = NDL_MIN(player->damage_count + w->damage, 100);
    player->attacker = ndl_slot_of(world, w->culprit);
    return true;
}

// Returns whether it burns.
static bool kill_player(ndl_world *world, const wound *w)
{
    ndl_raven_player *raven = &world->raven.players[w->victim->player];
    const ndl_player *killer = ndl_player_of(world, w->culprit);
    bool burns = !raven->chicken &&
                 (w->flags & NDL_RAVEN_FIRE ||
                  (w->type == H_PHOENIX_SHOT && w->victim->health > -50 && w->damage > 25));
    if (killer && w->culprit != w->victim && ndl_raven_player_of(world, killer)->chicken)
        ndl_give_tome(ndl_raven_player_of(world, killer));
    ndl_set_raven(world, w->victim, NDL_RAVEN_FLYING, false);
    raven->flight = raven->tome = 0;
    ndl_kill_player(world, w->victim, w->culprit);
    return burns;
}

// Heretic: P_KillMobj
static void kill_object(ndl_world *world, const wound *w)
{
    ndl_object *victim = w->victim;
    const ndl_thing_def *def = ndl_def_of(world, victim);
    ndl_raven_of(world, victim)->a = w->damage;
    if (victim->type == H_POD && w->culprit && w->culprit->type != H_POD)
        victim->target = ndl_slot_of(world, w->culprit);
    ndl_clear_flags(victim, NDL_FLAG_SHOOTABLE | NDL_FLAG_FLOATS | NDL_FLAG_SKULL_FLY |
                                NDL_FLAG_NO_GRAVITY);
    victim->flags |= NDL_FLAG_CORPSE | NDL_FLAG_DROPS_OFF;
    ndl_set_raven(world, victim, NDL_RAVEN_OVER_UNDER, false);
    victim->height >>= 2;
    ndl_credit_kill(world, victim, w->culprit);
    if (victim->player != NDL_NONE && kill_player(world, w)) {
        ndl_enter_frame(world, victim, H_FRAME_PLAYER_BURN_1);
        return;
    }
    bool bursts = victim->health < -(def->health >> 1) && def->gib_frame;
    ndl_enter_frame(world, victim, bursts ? def->gib_frame : def->death_frame);
    ndl_hasten(world, victim, 3, NDL_PR_ALL);
}

// Unlike in Doom, a victim can turn on itself.
static void react(ndl_world *world, ndl_object *victim, const ndl_object *culprit)
{
    const ndl_thing_def *def = ndl_def_of(world, victim);
    if (h_random(world) < def->pain_chance && !(victim->flags & NDL_FLAG_SKULL_FLY)) {
        victim->flags |= NDL_FLAG_JUST_HIT;
        ndl_enter_frame(world, victim, def->pain_frame);
    }
    victim->reaction = 0;
    if (victim->threshold || !culprit || ndl_has(world, culprit, NDL_RAVEN_BOSS) ||
        (victim->type == H_SORCERER && culprit->type == H_DISCIPLE))
        return;
    victim->target = ndl_slot_of(world, culprit);
    victim->threshold = NDL_BASE_THRESHOLD;
    if (victim->frame == def->spawn_frame && def->see_frame)
        ndl_enter_frame(world, victim, def->see_frame);
}

// Heretic: P_DamageMobj
static void inflict(ndl_world *world, wound w)
{
    ndl_player *player = ndl_player_of(world, w.victim);
    if (w.victim->flags & NDL_FLAG_SKULL_FLY) {
        if (w.victim->type == H_MAULOTAUR)
            return;
        ndl_halt(w.victim);
    }
    w.damage >>= player && world->rules.skill == NDL_SKILL_BABY;
    if (!afflict(world, &w))
        return;
    knock_back(world, &w);
    if (player && !hurt_player(world, player, &w))
        return;
    if ((w.victim->health -= w.damage) <= 0)
        kill_object(world, &w);
    else
        react(world, w.victim, w.culprit);
}

void ndl_heretic_damage(ndl_world *world, ndl_object *victim, const ndl_object *impact,
                        ndl_object *culprit, int32_t damage)
{
    inflict(world, (wound){victim, culprit, impact, impact ? impact->type : H_NOTHING,
                           impact ? ndl_raven_of(world, impact)->flags : 0, damage});
}

void ndl_burn_in_lava(ndl_world *world, ndl_object *body, int32_t damage)
{
    if (body->flags & NDL_FLAG_SHOOTABLE && body->health > 0)
        inflict(
            world,
            (wound){.victim = body, .type = H_FLAME, .flags = NDL_RAVEN_FIRE, .damage = damage});
    ndl_heretic_splash(world, body);
}
