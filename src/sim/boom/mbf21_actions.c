// MBF21's actions for objects.
#include "sim/actors/combat.h"
#include "sim/boom/boom.h"
#include "sim/core/events.h"
#include "sim/doom/doom.h"
#include "sim/physics/grid.h"
#include "sim/physics/senses.h"

// A field of 0 is all round.
// MBF21: P_CheckFov
static bool sees_within(ndl_world *world, const ndl_object *self, const ndl_object *other,
                        ndl_angle field)
{
    ndl_angle past_right_edge = ndl_bearing(self, other) - (self->angle - field / 2);
    return (!field || past_right_edge <= field / 2 * 2) && ndl_check_sight(world, self, other);
}

// MBF21: A_SeekTracer
static void seek_tracer(ndl_world *world, ndl_object *self, ndl_angle threshold, ndl_angle most)
{
    const ndl_object *quarry = ndl_object_in(world, self->tracer);
    if (!(quarry->flags & NDL_FLAG_SHOOTABLE)) {
        self->tracer = NDL_NO_OBJECT;
        return;
    }
    ndl_angle bearing = ndl_bearing(self, quarry);
    bool is_left = bearing > self->angle;
    ndl_angle turn = is_left ? bearing - self->angle : self->angle - bearing;
    if (turn > NDL_ANGLE_180) {
        turn = UINT32_MAX - turn;
        is_left = !is_left;
    }
    turn = turn > threshold ? NDL_MIN(turn / 2, most) : turn;
    ndl_steer(world, self, is_left ? self->angle + turn : self->angle - turn);
    self->mom_z = ndl_climb_rate(self, quarry, quarry->z + quarry->height / 2 - self->z,
                                 ndl_def_of(world, self)->speed);
}

typedef struct tracer_search {
    ndl_object *self;
    ndl_angle field;
} tracer_search;

static bool is_fair_game(const ndl_world *world, const ndl_object *owner, const ndl_object *other)
{
    return ndl_are_opposed(owner, other) || owner->target == ndl_slot_of(world, other) ||
           (world->rules.mode != NDL_MODE_COOPERATIVE && owner->player != NDL_NONE &&
            other->player != NDL_NONE);
}

static bool pass_over(ndl_world *world, ndl_object *other, void *context)
{
    const tracer_search *search = context;
    const ndl_object *owner = ndl_object_or_null(world, search->self->target);
    if (!(other->flags & NDL_FLAG_SHOOTABLE) || other == owner ||
        (owner && !is_fair_game(world, owner, other)) ||
        !sees_within(world, search->self, other, search->field))
        return true;
    search->self->tracer = ndl_slot_of(world, other);
    return false;
}

// Anticlockwise from the south-west corner, round a ring that has been cut to the grid.
static bool finds_on_ring(ndl_world *world, tracer_search *search, ndl_block_range ring)
{
    bool goes_on = true;
    for (int32_t x = ring.left; x <= ring.right && goes_on; x++)
        goes_on = ndl_visit_block_objects(world, x, ring.bottom, pass_over, search);
    for (int32_t y = ring.bottom + 1; y <= ring.top && goes_on; y++)
        goes_on = ndl_visit_block_objects(world, ring.right, y, pass_over, search);
    for (int32_t x = ring.right - 1; x >= ring.left && goes_on; x--)
        goes_on = ndl_visit_block_objects(world, x, ring.top, pass_over, search);
    for (int32_t y = ring.top - 1; y > ring.bottom && goes_on; y--)
        goes_on = ndl_visit_block_objects(world, ring.left, y, pass_over, search);
    return !goes_on;
}

// MBF21: P_RoughTargetSearch
static void find_tracer(ndl_world *world, ndl_object *self, ndl_angle field, int32_t rings)
{
    enum { WIDEST_GRID = 1024 };
    tracer_search search = {self, field};
    const ndl_grid *grid = &world->state.grid;
    int32_t x = ndl_column_of(world, self->x), y = ndl_row_of(world, self->y);
    if (self->tracer || !ndl_visit_block_objects(world, x, y, pass_over, &search))
        return;
    for (int32_t reach = 1; reach <= NDL_MIN(rings, WIDEST_GRID); reach++) {
        ndl_block_range ring = {NDL_MIN(NDL_MAX(x - reach, 0), grid->columns - 1),
                                NDL_MIN(NDL_MAX(y - reach, 0), grid->rows - 1),
                                NDL_MIN(x + reach, grid->columns - 1),
                                NDL_MIN(y + reach, grid->rows - 1)};
        if ((ring.left | ring.bottom | ring.right | ring.top) >= 0 &&
            finds_on_ring(world, &search, ring))
            return;
    }
}

// MBF21: A_AddFlags, A_RemoveFlags
static void change_flags(ndl_world *world, ndl_object *self, uint32_t flags, uint32_t flags2)
{
    bool relinks = (self->flags ^ flags) & (NDL_FLAG_NO_BLOCKMAP | NDL_FLAG_NO_SECTOR);
    self->flags = flags;
    ndl_extra_of(world, self)->flags2 = flags2;
    if (relinks)
        ndl_place(world, self, self->x, self->y,
                  ndl_level_subsector_at(world->level, self->x, self->y));
}

// MBF21: A_JumpIfHealthBelow, A_JumpIfTargetInSight and the rest
static bool takes_jump(ndl_world *world, const ndl_object *self, ndl_action action,
                       const int32_t *args)
{
    bool is_of_target =
        action == NDL_ACTION_JUMP_IF_TARGET_IN_SIGHT || action == NDL_ACTION_JUMP_IF_TARGET_CLOSER;
    const ndl_object *other = ndl_object_or_null(world, is_of_target ? self->target : self->tracer);
    switch (action) {
    case NDL_ACTION_JUMP_IF_HEALTH_BELOW:
        return self->health < args[1];
    case NDL_ACTION_JUMP_IF_TARGET_IN_SIGHT:
    case NDL_ACTION_JUMP_IF_TRACER_IN_SIGHT:
        return other && sees_within(world, self, other, ndl_coarse_angle(args[1]));
    case NDL_ACTION_JUMP_IF_TARGET_CLOSER:
    case NDL_ACTION_JUMP_IF_TRACER_CLOSER:
        return other && ndl_rough_distance(other, self) < args[1];
    case NDL_ACTION_JUMP_IF_FLAGS_SET:
        return !((uint32_t)args[1] & ~self->flags) &&
               !((uint32_t)args[2] & ~ndl_flags2_of(world, self));
    default:
        return false;
    }
}

// MBF21: A_MonsterProjectile, A_MonsterBulletAttack, A_MonsterMeleeAttack
static void attack(ndl_world *world, ndl_object *self, ndl_object *target, ndl_action action,
                   const int32_t *args)
{
    enum { BASE, SIDES, SOUND, RANGE }; // Of a blow.
    const ndl_thing_def *def = ndl_def_of(world, self);
    if (action == NDL_ACTION_MONSTER_PROJECTILE && !ndl_is_thing(world, args[0]))
        return;
    ndl_face(world, self, target);
    if (action == NDL_ACTION_MONSTER_PROJECTILE) {
        ndl_object *missile = ndl_launch_at(world, self, target, (uint32_t)args[0]);
        ndl_adjust_projectile(world, self, missile, args);
        missile->tracer = self->target;
    } else if (action == NDL_ACTION_MONSTER_BULLET_ATTACK) {
        ndl_sound_from(world, self, def->attack_sound);
        ndl_fire_bullets(world, self,
                         ndl_take_aim(world, self, self->angle, NDL_BULLET_RANGE).slope, args);
    } else if (ndl_target_is_within(world, self, args[RANGE] ? args[RANGE] : def->melee_range)) {
        ndl_sound_from(world, self, ndl_sound_or_none(world, args[SOUND]));
        ndl_damage(world, target, self, self,
                   ndl_roll(world, args[SIDES], NDL_PR_MBF21) * args[BASE]);
    }
}

void ndl_run_mbf21_action(ndl_world *world, ndl_object *self, const ndl_frame_def *frame)
{
    const int32_t *args = frame->args;
    ndl_object *target = ndl_object_or_null(world, self->target);
    switch (frame->action) {
    case NDL_ACTION_SPAWN_OBJECT:
        ndl_spawn_object(world, self, args);
        break;
    case NDL_ACTION_MONSTER_PROJECTILE:
    case NDL_ACTION_MONSTER_BULLET_ATTACK:
    case NDL_ACTION_MONSTER_MELEE_ATTACK:
        if (target)
            attack(world, self, target, frame->action, args);
        break;
    case NDL_ACTION_RADIUS_DAMAGE:
        ndl_radius_attack(world, self, target, args[0], args[1]);
        break;
    case NDL_ACTION_NOISE_ALERT:
        if (target)
            ndl_noise_alert(world, target, self->sector);
        break;
    case NDL_ACTION_HEAL_CHASE:
        if (!ndl_heal_corpse(world, self, ndl_def_of(world, self)->radius,
                             ndl_frame_or_none(world, args[0]), ndl_sound_or_none(world, args[1])))
            ndl_do_chase(world, self, NULL);
        break;
    case NDL_ACTION_SEEK_TRACER:
        seek_tracer(world, self, ndl_coarse_angle(args[0]), ndl_coarse_angle(args[1]));
        break;
    case NDL_ACTION_FIND_TRACER:
        find_tracer(world, self, ndl_coarse_angle(args[0]), args[1]);
        break;
    case NDL_ACTION_CLEAR_TRACER:
        self->tracer = NDL_NO_OBJECT;
        break;
    case NDL_ACTION_ADD_FLAGS:
        change_flags(world, self, self->flags | (uint32_t)args[0],
                     ndl_flags2_of(world, self) | (uint32_t)args[1]);
        break;
    case NDL_ACTION_REMOVE_FLAGS:
        change_flags(world, self, self->flags & ~(uint32_t)args[0],
                     ndl_flags2_of(world, self) & ~(uint32_t)args[1]);
        break;
    default:
        if (takes_jump(world, self, frame->action, args))
            ndl_enter_frame(world, self, ndl_frame_or_none(world, args[0]));
    }
}
