// The attacks of monsters, and of what they and the players launch.
#include "sim/actors/combat.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/core/random.h"
#include "sim/doom/doom.h"
#include "sim/physics/grid.h"
#include "sim/physics/movement.h"

enum {
    BULLET_SCATTER_BITS = 20,
    TURN_STEP = NDL_ANGLE_90 / 32,
    SHOULDER_LIFT = UNITS(16),
    HOMING_PERIOD = 4,
    HOMING_TURN = 6 * TURN_STEP,
    HOMING_AIM_HEIGHT = UNITS(40),
    HOMING_CLIMB = NDL_UNIT / 8,
    CHARGE_SPEED = UNITS(20),
    MOST_SOULS = 21,
    SPRAY_DICE = 15,
};

static int32_t roll_damage(ndl_world *world, const ndl_action_row *row)
{
    return ndl_roll(world, row->die, row->use) * row->damage;
}

// Vanilla: A_PosAttack, A_SPosAttack, A_CPosAttack
void ndl_do_bullets(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    ndl_aim aim = ndl_take_aim(world, self, self->angle, NDL_BULLET_RANGE);
    for (int32_t i = 0; i < row->count; i++) {
        ndl_angle angle = aim.angle + ndl_scatter(world, BULLET_SCATTER_BITS, row->use);
        ndl_shoot(world, self,
                  (ndl_bullet){angle, aim.slope, NDL_BULLET_RANGE, roll_damage(world, row)});
    }
}

// A blow if it has one and is near enough, or else a missile if it has one.
// Vanilla: A_TroopAttack, A_SargAttack, A_HeadAttack, A_BruisAttack, A_SkelFist
void ndl_do_strike(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    ndl_object *target = ndl_object_in(world, self->target);
    if (row->die && ndl_target_is_in_reach(world, self)) {
        ndl_sound_from(world, self, row->hit_sound);
        ndl_damage(world, target, self, self, roll_damage(world, row));
    } else if (row->missile) {
        ndl_launch_at(world, self, target, row->missile);
    }
}

// A missile that veers gets its speed back even if it has already burst.
// Vanilla: A_FatAttack1, A_FatAttack2, A_FatAttack3
void ndl_do_volley(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    const ndl_object *target = ndl_object_in(world, self->target);
    self->angle += (ndl_angle)(row->turn * TURN_STEP);
    for (size_t i = 0; i < NDL_COUNT(row->veers); i++) {
        ndl_object *missile = ndl_launch_at(world, self, target, row->missile);
        if (row->veers[i])
            ndl_steer(world, missile, missile->angle + (ndl_angle)(row->veers[i] * TURN_STEP));
    }
}

// Vanilla: A_SkelMissile
void ndl_do_launch_homing(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    self->z += SHOULDER_LIFT;
    ndl_object *missile =
        ndl_launch_at(world, self, ndl_object_in(world, self->target), row->missile);
    self->z -= SHOULDER_LIFT;
    missile->x += missile->mom_x;
    missile->y += missile->mom_y;
    missile->tracer = self->target;
}

static void leave_smoke(ndl_world *world, const ndl_object *missile)
{
    ndl_spawn_puff(world, missile->x, missile->y, missile->z);
    ndl_object *smoke = ndl_spawn(world, NDL_THING_SMOKE, missile->x - missile->mom_x,
                                  missile->y - missile->mom_y, missile->z);
    smoke->mom_z = UNITS(1);
    ndl_hasten(world, smoke, 3, NDL_PR_TRACER);
}

// This goes by the game's clock, so a missile whose frames fall on odd tics never homes.
// Vanilla: A_Tracer
void ndl_do_home_in(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    if (ndl_demo_clock(world) % HOMING_PERIOD)
        return;
    leave_smoke(world, self);
    const ndl_object *quarry = ndl_object_in(world, self->tracer);
    if (quarry->health <= 0)
        return;
    ndl_angle turn = ndl_bearing(self, quarry) - self->angle;
    turn = turn > NDL_ANGLE_180 ? NDL_MAX(turn, 0U - HOMING_TURN)
                                : NDL_MIN(turn, (ndl_angle)HOMING_TURN);
    ndl_steer(world, self, self->angle + turn);
    ndl_fixed climb = ndl_climb_rate(self, quarry, quarry->z + HOMING_AIM_HEIGHT - self->z,
                                     ndl_def_of(world, self)->speed);
    self->mom_z += climb < self->mom_z ? -HOMING_CLIMB : HOMING_CLIMB;
}

// Vanilla: A_SkullAttack
void ndl_do_charge(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    const ndl_object *target = ndl_object_or_null(world, self->target);
    if (!target)
        return;
    self->flags |= NDL_FLAG_SKULL_FLY;
    ndl_sound_from(world, self, ndl_def_of(world, self)->attack_sound);
    ndl_face(world, self, target);
    ndl_halt(self);
    ndl_push(self, CHARGE_SPEED, self->angle);
    self->mom_z =
        ndl_climb_rate(self, target, target->z + (target->height >> 1) - self->z, CHARGE_SPEED);
}

static bool has_room_for_soul(const ndl_world *world)
{
    uint32_t place = 0, souls = 0;
    while (souls < MOST_SOULS && ndl_next_of_type(world, NDL_THING_LOST_SOUL, &place))
        souls++;
    return souls < MOST_SOULS;
}

// Boom: PIT_CrossLine
static bool lets_soul_by(ndl_world *world, uint32_t number, void *context)
{
    const ndl_divline *path = context;
    const ndl_level_line *line = &world->level->lines[number];
    ndl_vertex end = {path->x + path->dx, path->y + path->dy};
    const uint32_t flags = NDL_LINE_TWO_SIDED | NDL_LINE_BLOCKING | NDL_LINE_BLOCKS_MONSTERS;
    return (line->flags & flags) == NDL_LINE_TWO_SIDED ||
           NDL_MIN(path->x, end.x) > line->box.right || NDL_MAX(path->x, end.x) < line->box.left ||
           NDL_MIN(path->y, end.y) > line->box.top || NDL_MAX(path->y, end.y) < line->box.bottom ||
           ndl_is_behind(&line->ray, path->x, path->y) == ndl_is_behind(&line->ray, end.x, end.y);
}

// Boom: Check_Sides
static bool is_walled_off(ndl_world *world, const ndl_object *self, ndl_vertex out)
{
    ndl_box box = {self->x + NDL_MIN(out.x, 0), self->y + NDL_MIN(out.y, 0),
                   self->x + NDL_MAX(out.x, 0), self->y + NDL_MAX(out.y, 0)};
    ndl_begin_visit(world);
    return !ndl_visit_lines(world, ndl_blocks_under(world, box, 0), lets_soul_by,
                            &(ndl_divline){self->x, self->y, out.x, out.y});
}

// Vanilla: A_PainShootSkull
static void release_soul(ndl_world *world, ndl_object *self, ndl_angle angle)
{
    ndl_fixed radii =
        ndl_def_of(world, self)->radius + world->defs->things[NDL_THING_LOST_SOUL].radius;
    ndl_vertex out = ndl_polar(UNITS(4) + radii * 3 / 2, angle);
    bool is_careful = !ndl_is_on(world, NDL_COMP_SKULL);
    if ((ndl_is_on(world, NDL_COMP_PAIN) && !has_room_for_soul(world)) ||
        (is_careful && is_walled_off(world, self, out)))
        return;
    ndl_object *soul =
        ndl_spawn(world, NDL_THING_LOST_SOUL, self->x + out.x, self->y + out.y, self->z + UNITS(8));
    bool is_buried =
        is_careful && (soul->z < soul->floor || soul->z > soul->ceiling - soul->height);
    if (!is_buried) {
        ndl_take_side(soul, self);
        ndl_file_object(world, soul);
    }
    if (!is_buried && ndl_try_move(world, soul, soul->x, soul->y, NDL_MOVE_STEP)) {
        soul->target = self->target;
        ndl_do_charge(world, soul, NULL);
    } else {
        ndl_damage(world, soul, self, self, NDL_CERTAIN_DEATH);
    }
}

// Vanilla: A_PainAttack
void ndl_do_spit_soul(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    release_soul(world, self, self->angle);
}

// Vanilla: A_PainDie
void ndl_do_burst_into_souls(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    ndl_clear_flags(self, NDL_FLAG_SOLID);
    for (uint32_t quarter = 1; quarter < 4; quarter++)
        release_soul(world, self, self->angle + quarter * NDL_ANGLE_90);
}

// Vanilla: A_Explode
void ndl_do_explode(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    ndl_radius_attack(world, self, ndl_object_or_null(world, self->target), row->damage,
                      row->damage);
}

// The rays fan out from whoever fired the ball, across a right angle about the ball's course.
// Vanilla: A_BFGSpray
void ndl_do_spray(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    ndl_object *shooter = ndl_object_or_null(world, self->target);
    for (uint32_t ray = 0; shooter && ray < (uint32_t)row->count; ray++) {
        ndl_angle angle = self->angle - NDL_ANGLE_45 + ray * (NDL_ANGLE_90 / (uint32_t)row->count);
        ndl_object *victim = ndl_aim_past_friends(world, shooter, angle, NDL_AUTOAIM_RANGE).target;
        if (!victim)
            continue;
        ndl_spawn(world, NDL_THING_BFG_HIT, victim->x, victim->y,
                  victim->z + (victim->height >> 2));
        int32_t damage = 0;
        for (int dice = 0; dice < SPRAY_DICE; dice++)
            damage += ndl_roll(world, row->die, NDL_PR_BFG);
        ndl_damage(world, victim, shooter, shooter, damage);
    }
}
