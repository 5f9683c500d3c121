// The table of objects' actions, and the few that need no file of their own.
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/doom/doom.h"

enum { OVERKILL_HEALTH = -50 };

// Vanilla: A_Fall
static void fall(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)world, (void)row;
    ndl_clear_flags(self, NDL_FLAG_SOLID);
}

// Vanilla: A_Pain
static void cry_in_pain(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    ndl_sound_from(world, self, ndl_def_of(world, self)->pain_sound);
}

// Vanilla: A_Scream
static void cry_in_death(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    ndl_cry_out(world, self, NDL_DEATH_CRY);
}

// Vanilla: A_PlayerScream
static void cry_as_player(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    bool is_overkill = ndl_has_doom2_things(world->profile) && self->health < OVERKILL_HEALTH;
    ndl_sound_from(world, self, is_overkill ? NDL_SOUND_PDIEHI : NDL_SOUND_PLDETH);
}

#define AIMED .needs_target = true, .faces = true
#define SOUND(name) .sound = NDL_SOUND_##name
#define LOUD(name) SOUND(name), .is_loud = true
#define BULLETS(number, who) \
    .run = ndl_do_bullets, .count = (number), .die = 5, .damage = 3, .use = NDL_PR_##who
#define MELEE(sides, factor, noise, who)                                                      \
    .run = ndl_do_strike, .die = (sides), .damage = (factor), .hit_sound = NDL_SOUND_##noise, \
    .use = NDL_PR_##who
#define OR_THROW(type) .missile = NDL_THING_##type
#define THROW(type) .run = ndl_do_strike, OR_THROW(type)
#define VOLLEY .faces = true, .run = ndl_do_volley, .missile = NDL_THING_MANCUBUS_FIREBALL

static const ndl_action_row actions[NDL_EXTENDED_ACTION_COUNT] = {
    [NDL_ACTION_LOOK] = {.run = ndl_do_look},
    [NDL_ACTION_CHASE] = {.run = ndl_do_chase},
    [NDL_ACTION_HOOF_STEP] = {SOUND(HOOF), .run = ndl_do_chase},
    [NDL_ACTION_METAL_STEP] = {SOUND(METAL), .run = ndl_do_chase},
    [NDL_ACTION_ARACHNOTRON_STEP] = {SOUND(BSPWLK), .run = ndl_do_chase},
    [NDL_ACTION_FACE_TARGET] = {.faces = true},

    [NDL_ACTION_RIFLE_ATTACK] = {AIMED, SOUND(PISTOL), BULLETS(1, RIFLE)},
    [NDL_ACTION_SHOTGUN_ATTACK] = {AIMED, SOUND(SHOTGN), BULLETS(3, SHOTGUN_GUY)},
    [NDL_ACTION_CHAINGUN_ATTACK] = {AIMED, SOUND(SHOTGN), BULLETS(1, CHAINGUNNER)},
    [NDL_ACTION_CHAINGUN_REFIRE] = {.faces = true,
                                    .run = ndl_do_keep_firing,
                                    .chance = 40,
                                    .use = NDL_PR_CHAINGUNNER_REFIRE},
    [NDL_ACTION_SPIDER_REFIRE] = {.faces = true,
                                  .run = ndl_do_keep_firing,
                                  .chance = 10,
                                  .use = NDL_PR_SPIDER_REFIRE},

    [NDL_ACTION_IMP_ATTACK] = {AIMED, MELEE(8, 3, CLAW, IMP), OR_THROW(IMP_FIREBALL)},
    [NDL_ACTION_DEMON_ATTACK] = {AIMED, MELEE(10, 4, NONE, DEMON)},
    [NDL_ACTION_CACODEMON_ATTACK] = {AIMED, MELEE(6, 10, NONE, CACODEMON),
                                     OR_THROW(CACODEMON_FIREBALL)},
    [NDL_ACTION_BARON_ATTACK] = {.needs_target = true,
                                 MELEE(8, 10, CLAW, BARON),
                                 OR_THROW(BARON_FIREBALL)},
    [NDL_ACTION_ARACHNOTRON_ATTACK] = {AIMED, THROW(ARACHNOTRON_PLASMA)},
    [NDL_ACTION_CYBERDEMON_ATTACK] = {AIMED, THROW(ROCKET)},

    [NDL_ACTION_REVENANT_SWING] = {AIMED, SOUND(SKESWG)},
    [NDL_ACTION_REVENANT_PUNCH] = {AIMED, MELEE(10, 6, SKEPCH, REVENANT)},
    [NDL_ACTION_REVENANT_MISSILE] = {AIMED, .run = ndl_do_launch_homing,
                                     .missile = NDL_THING_REVENANT_MISSILE},
    [NDL_ACTION_HOME_IN] = {.run = ndl_do_home_in},

    [NDL_ACTION_MANCUBUS_CRY] = {.faces = true, SOUND(MANATK)},
    [NDL_ACTION_MANCUBUS_LEFT] = {VOLLEY, .turn = 4, .veers = {0, 4}},
    [NDL_ACTION_MANCUBUS_RIGHT] = {VOLLEY, .turn = -4, .veers = {0, -8}},
    [NDL_ACTION_MANCUBUS_CENTRE] = {VOLLEY, .veers = {-2, 2}},

    [NDL_ACTION_CHARGE] = {.run = ndl_do_charge},
    [NDL_ACTION_SPIT_SOUL] = {AIMED, .run = ndl_do_spit_soul},
    [NDL_ACTION_BURST_INTO_SOULS] = {.run = ndl_do_burst_into_souls},

    [NDL_ACTION_VILE_CHASE] = {.run = ndl_do_chase_or_heal},
    [NDL_ACTION_VILE_CRY] = {SOUND(VILATK)},
    [NDL_ACTION_VILE_IGNITE] = {AIMED, .run = ndl_do_ignite},
    [NDL_ACTION_VILE_BLAST] = {AIMED, .run = ndl_do_fire_blast},
    [NDL_ACTION_FIRE_START] = {SOUND(FLAMST), .run = ndl_do_follow_victim},
    [NDL_ACTION_FIRE_CRACKLE] = {SOUND(FLAME), .run = ndl_do_follow_victim},
    [NDL_ACTION_FIRE_FOLLOW] = {.run = ndl_do_follow_victim},

    [NDL_ACTION_EXPLODE] = {.run = ndl_do_explode, .damage = 128},
    [NDL_ACTION_BFG_SPRAY] = {.run = ndl_do_spray, .count = 40, .die = 8},

    [NDL_ACTION_PAIN_CRY] = {.run = cry_in_pain},
    [NDL_ACTION_DEATH_CRY] = {.run = cry_in_death},
    [NDL_ACTION_PLAYER_DEATH_CRY] = {.run = cry_as_player},
    [NDL_ACTION_GIB_CRY] = {SOUND(SLOP)},
    [NDL_ACTION_FALL] = {.run = fall},
    [NDL_ACTION_BOSS_DEATH] = {.run = ndl_do_boss_death},
    [NDL_ACTION_KEEN_DEATH] = {.run = ndl_do_keen_death},

    [NDL_ACTION_SHOOTER_WAKE] = {LOUD(BOSSIT), .run = ndl_do_list_targets},
    [NDL_ACTION_SHOOT_CUBE] = {.run = ndl_do_shoot_cube},
    [NDL_ACTION_CUBE_HUM] = {SOUND(BOSCUB), .run = ndl_do_fly_cube},
    [NDL_ACTION_CUBE_FLY] = {.run = ndl_do_fly_cube},
    [NDL_ACTION_BRAIN_PAIN] = {LOUD(BOSPN)},
    [NDL_ACTION_BRAIN_SCREAM] = {LOUD(BOSDTH), .run = ndl_do_wall_of_blasts},
    [NDL_ACTION_BRAIN_BLAST] = {.run = ndl_do_another_blast},
    [NDL_ACTION_BRAIN_DEATH] = {.run = ndl_do_end_level},
};

void ndl_run_doom_action(ndl_world *world, ndl_object *object, const ndl_frame_def *frame)
{
    const ndl_action_row *row = &actions[frame->action];
    if (row->needs_target && !object->target)
        return;
    if (row->faces && object->target)
        ndl_face(world, object, ndl_object_in(world, object->target));
    if (row->sound)
        ndl_sound_from(world, row->is_loud ? NULL : object, row->sound);
    if (row->run)
        row->run(world, object, row);
}

const ndl_hooks ndl_doom_hooks = {.run_action = ndl_run_doom_action,
                                  .run_weapon_action = ndl_run_doom_weapon_action,
                                  .touch_item = ndl_touch_item,
                                  .start_level = ndl_start_doom_level};
