// The parts of MBF21's attacks that monsters and weapons share.
#include "sim/actors/combat.h"
#include "sim/boom/boom.h"

static ndl_angle exact_angle(ndl_fixed degrees)
{
    return (ndl_angle)((int64_t)degrees * NDL_UNIT / 360);
}

// Positive angles are downwards.
static ndl_fixed slope_of(int32_t angle)
{
    int64_t step = ((int64_t)NDL_ANGLE_90 - angle) >> NDL_FINE_SHIFT;
    return ndl_tangent_table[NDL_MAX(0, NDL_MIN(step, NDL_FINE_ANGLES / 2 - 1))];
}

static int32_t random_angle(ndl_world *world, ndl_fixed spread)
{
    return (int32_t)((int64_t)ndl_coarse_angle(ndl_abs(spread)) * ndl_spread(world, NDL_PR_MBF21) /
                     255);
}

static bool is_projectile(const ndl_world *world, const ndl_object *object)
{
    return ndl_def_of(world, object)->flags & (NDL_FLAG_MISSILE | NDL_FLAG_BOUNCES);
}

// MBF21: A_SpawnObject
void ndl_spawn_object(ndl_world *world, ndl_object *self, const int32_t *args)
{
    enum { TYPE, ANGLE, FORWARD, LEFT, UP, FORWARD_SPEED, LEFT_SPEED, UP_SPEED };
    if (!ndl_is_thing(world, args[TYPE]))
        return;
    ndl_angle angle = self->angle + exact_angle(args[ANGLE]);
    ndl_vertex offset = ndl_rotate((ndl_vertex){args[FORWARD], args[LEFT]}, angle);
    ndl_vertex speed = ndl_rotate((ndl_vertex){args[FORWARD_SPEED], args[LEFT_SPEED]}, angle);
    ndl_object *child = ndl_spawn(world, (uint32_t)args[TYPE], self->x + offset.x,
                                  self->y + offset.y, self->z + args[UP]);
    child->angle = angle;
    child->mom_x = speed.x;
    child->mom_y = speed.y;
    child->mom_z = args[UP_SPEED];
    if (is_projectile(world, child)) { // A missile's offspring have its owner.
        child->target = is_projectile(world, self) ? self->target : ndl_slot_of(world, self);
        child->tracer = is_projectile(world, self) ? self->tracer : self->target;
    }
}

// The missile is not linked again where this puts it.
void ndl_adjust_projectile(ndl_world *world, const ndl_object *shooter, ndl_object *missile,
                           const int32_t *args)
{
    enum { TYPE, ANGLE, PITCH, RIGHT, UP };
    int32_t pitch = (int32_t)ndl_coarse_angle(ndl_abs(args[PITCH]));
    ndl_steer(world, missile, missile->angle + exact_angle(args[ANGLE]));
    missile->mom_z +=
        ndl_mul(ndl_def_of(world, missile)->speed, slope_of(args[PITCH] < 0 ? -pitch : pitch));
    ndl_vertex aside = ndl_polar(args[RIGHT], shooter->angle - NDL_ANGLE_90);
    missile->x += aside.x;
    missile->y += aside.y;
    missile->z += args[UP];
}

void ndl_fire_bullets(ndl_world *world, ndl_object *shooter, ndl_fixed slope, const int32_t *args)
{
    enum { ACROSS, UP_AND_DOWN, BULLETS, BASE, SIDES };
    for (int32_t i = 0; i < args[BULLETS] && ndl_may_repeat(world, (uint32_t)i); i++) {
        ndl_bullet bullet = {.range = NDL_BULLET_RANGE};
        bullet.damage = ndl_roll(world, args[SIDES], NDL_PR_MBF21) * args[BASE];
        bullet.angle = shooter->angle + (ndl_angle)random_angle(world, args[ACROSS]);
        bullet.slope = slope + slope_of(random_angle(world, args[UP_AND_DOWN]));
        ndl_shoot(world, shooter, bullet);
    }
}
