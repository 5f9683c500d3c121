// MBF's actions for objects. Their arguments are the frame's two spare fields.
#include "sim/actors/combat.h"
#include "sim/boom/boom.h"
#include "sim/core/events.h"
#include "sim/doom/doom.h"
#include "sim/specials/specials.h"

enum { MUSHROOM_BLAST = 128, MUSHROOM_SPACING = 8, BETA_SOUL_DIE = 8 };

// MBF: A_Mushroom
static void mushroom(ndl_world *world, ndl_object *self, ndl_fixed steepness, ndl_fixed slowing)
{
    int32_t size = ndl_def_of(world, self)->damage;
    uint32_t fired = 0;
    ndl_radius_attack(world, self, ndl_object_or_null(world, self->target), MUSHROOM_BLAST,
                      MUSHROOM_BLAST);
    for (int32_t east = -size; east <= size && !world->fault; east += MUSHROOM_SPACING) {
        for (int32_t north = -size; north <= size && ndl_may_repeat(world, fired++);
             north += MUSHROOM_SPACING) {
            ndl_object mark = *self;
            mark.x += UNITS(east);
            mark.y += UNITS(north);
            mark.z += ndl_rough_length(east, north) * steepness;
            ndl_object *ball = ndl_launch_at(world, self, &mark, NDL_THING_MANCUBUS_FIREBALL);
            ball->mom_x = ndl_mul(ball->mom_x, slowing);
            ball->mom_y = ndl_mul(ball->mom_y, slowing);
            ball->mom_z = ndl_mul(ball->mom_z, slowing);
            ndl_clear_flags(ball, NDL_FLAG_NO_GRAVITY);
        }
    }
}

// MBF: A_Spawn
static void spawn(ndl_world *world, const ndl_object *self, int32_t type, int32_t height)
{
    if (!ndl_is_thing(world, type))
        return;
    ndl_object *child = ndl_spawn(world, (uint32_t)type, self->x, self->y, self->z + UNITS(height));
    if (ndl_is_on(world, NDL_COMP_FRIENDLYSPAWN))
        ndl_take_side(child, self);
}

// MBF takes the number for unsigned, so a negative one does not give the obvious angle.
static ndl_angle angle_of(int32_t degrees)
{
    return (ndl_angle)(((uint64_t)(int64_t)degrees << 32) / 360);
}

// MBF: A_Scratch
static void scratch(ndl_world *world, ndl_object *self, ndl_object *target, int32_t damage,
                    int32_t sound)
{
    ndl_face(world, self, target);
    if (!ndl_target_is_in_reach(world, self))
        return;
    ndl_sound_from(world, self, ndl_sound_or_none(world, sound));
    ndl_damage(world, target, self, self, damage);
}

// MBF: A_BetaSkullAttack
static void drain(ndl_world *world, ndl_object *self, ndl_object *target)
{
    const ndl_thing_def *def = ndl_def_of(world, self);
    ndl_sound_from(world, self, def->attack_sound);
    ndl_face(world, self, target);
    ndl_damage(world, target, self, self,
               ndl_roll(world, BETA_SOUL_DIE, NDL_PR_SKULL_FLY) * def->damage);
}

// MBF: A_LineEffect
static void line_effect(ndl_world *world, ndl_object *self, int32_t special, int32_t tag)
{
    uint32_t *marks = &ndl_extra_of(world, self)->marks;
    if (!(*marks & NDL_MARK_LINE_SPENT) && (int16_t)special &&
        ndl_run_stray_special(world, self, (int16_t)special, (int16_t)tag, false))
        *marks |= NDL_MARK_LINE_SPENT;
}

static void run_mbf_action(ndl_world *world, ndl_object *self, ndl_action action, int32_t first,
                           int32_t second)
{
    ndl_object *target = ndl_object_or_null(world, self->target);
    switch (action) {
    case NDL_ACTION_DIE:
        ndl_damage(world, self, NULL, NULL, self->health);
        break;
    case NDL_ACTION_DETONATE:
        ndl_radius_attack(world, self, target, ndl_def_of(world, self)->damage,
                          ndl_def_of(world, self)->damage);
        break;
    case NDL_ACTION_MUSHROOM:
        mushroom(world, self, first ? first : UNITS(4), second ? second : NDL_UNIT / 2);
        break;
    case NDL_ACTION_SPAWN:
        spawn(world, self, first, second);
        break;
    case NDL_ACTION_TURN:
    case NDL_ACTION_FACE:
        self->angle = angle_of(first) + (action == NDL_ACTION_TURN ? self->angle : 0);
        break;
    case NDL_ACTION_SCRATCH:
        if (target)
            scratch(world, self, target, first, second);
        break;
    case NDL_ACTION_PLAY_SOUND:
        ndl_sound_from(world, second ? NULL : self, ndl_sound_or_none(world, first));
        break;
    case NDL_ACTION_RANDOM_JUMP:
        if (ndl_random(world, NDL_PR_RANDOM_JUMP) < second)
            ndl_enter_frame(world, self, ndl_frame_or_none(world, first));
        break;
    case NDL_ACTION_LINE_EFFECT:
        line_effect(world, self, first, second);
        break;
    case NDL_ACTION_BETA_SKULL_ATTACK:
        if (target && target->type != NDL_THING_LOST_SOUL)
            drain(world, self, target);
        break;
    case NDL_ACTION_STOP:
        ndl_halt(self);
        break;
    default:
        break;
    }
}

static void run_action(ndl_world *world, ndl_object *self, const ndl_frame_def *frame)
{
    if (frame->action < NDL_ACTION_COUNT)
        ndl_run_doom_action(world, self, frame);
    else if (frame->action < NDL_ACTION_SPAWN_OBJECT)
        run_mbf_action(world, self, frame->action, frame->weapon_x, frame->weapon_y);
    else if (world->quirks.mbf21_actions)
        ndl_run_mbf21_action(world, self, frame);
}

const ndl_hooks ndl_mbf_hooks = {.run_action = run_action,
                                 .run_weapon_action = ndl_run_mbf_weapon_action,
                                 .touch_item = ndl_touch_item,
                                 .start_level = ndl_start_doom_level};
