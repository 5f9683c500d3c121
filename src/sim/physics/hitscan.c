// Aiming, and attacks that arrive at once.
#include "defs/doom/names.h"
#include "sim/actors/combat.h"
#include "sim/core/objects.h"
#include "sim/core/random.h"
#include "sim/physics/movement.h"
#include "sim/physics/senses.h"
#include "sim/specials/specials.h"

enum {
    STEEPEST_AIM = NDL_UNIT * 100 / 160, // The top of the original's screen.
    AUTOAIM_TURN = 1 << 26,
    WALL_SETBACK = UNITS(4),
    FLESH_SETBACK = UNITS(10),
    HEAVY_WOUND = 13,
    MEDIUM_WOUND = 9,
};

// A line of fire. For a bullet, the window is no wider than its slope.
typedef struct line_of_fire {
    const ndl_object *shooter;
    ndl_fixed z, range;
    ndl_window window;
} line_of_fire;

static line_of_fire begin_fire(ndl_world *world, const ndl_object *shooter, ndl_fixed range,
                               ndl_window window)
{
    world->state.carried.last_attack_range = range;
    return (line_of_fire){shooter, shooter->z + (shooter->height >> 1) + UNITS(8), range, window};
}

// Narrows `window` to a line's opening, and returns whether any is left. A line that is flagged
// two-sided but has no back is taken for a step in both floor and ceiling.
static bool narrow_to_line(const ndl_world *world, const line_of_fire *fire,
                           const ndl_intercept *met, ndl_line_opening opening, ndl_window *window)
{
    const ndl_level_line *line = &world->level->lines[met->line];
    ndl_fixed distance = ndl_mul(fire->range, met->fraction);
    if (line->back != NDL_NONE)
        return ndl_narrow_window(window, &world->sectors.items[line->front],
                                 &world->sectors.items[line->back], fire->z, distance);
    const ndl_sector_state narrow = {.floor = opening.bottom, .ceiling = opening.top};
    const ndl_sector_state boundless = {.floor = INT32_MIN, .ceiling = INT32_MAX};
    return ndl_narrow_window(window, &narrow, &boundless, fire->z, distance);
}

// The object, if it can be shot and is within the window, which is then cut down to it.
static ndl_object *object_in_window(const ndl_world *world, line_of_fire *fire,
                                    const ndl_intercept *met)
{
    ndl_object *object = ndl_object_in(world, met->object);
    if (object == fire->shooter || !(object->flags & NDL_FLAG_SHOOTABLE))
        return NULL;
    ndl_fixed distance = ndl_mul(fire->range, met->fraction);
    ndl_fixed head = ndl_div(object->z + object->height - fire->z, distance);
    ndl_fixed feet = ndl_div(object->z - fire->z, distance);
    if (head < fire->window.bottom || feet > fire->window.top)
        return NULL;
    fire->window =
        (ndl_window){NDL_MAX(feet, fire->window.bottom), NDL_MIN(head, fire->window.top)};
    return object;
}

typedef struct aiming {
    line_of_fire fire;
    ndl_object *target;
    bool spares_friends;
} aiming;

// Vanilla: PTR_AimTraverse
static bool aim_past(ndl_world *world, const ndl_divline *path, const ndl_intercept *met,
                     void *context)
{
    (void)path;
    aiming *aim = context;
    if (met->line == NDL_NONE) {
        const ndl_object *object = ndl_object_in(world, met->object);
        if ((aim->spares_friends && object->flags & NDL_FLAG_FRIEND &&
             object->player == NDL_NONE) ||
            ndl_has(world, object, NDL_RAVEN_INANIMATE))
            return true;
        aim->target = object_in_window(world, &aim->fire, met);
        return !aim->target;
    }
    const ndl_level_line *line = &world->level->lines[met->line];
    if (!(line->flags & NDL_LINE_TWO_SIDED))
        return false;
    ndl_line_opening opening = ndl_measure_opening(world, line);
    return opening.bottom < opening.top &&
           narrow_to_line(world, &aim->fire, met, opening, &aim->fire.window);
}

static ndl_aim aim_once(ndl_world *world, const ndl_object *shooter, ndl_angle angle,
                        ndl_fixed range, bool spares_friends)
{
    aiming aim = {.fire =
                      begin_fire(world, shooter, range, (ndl_window){-STEEPEST_AIM, STEEPEST_AIM}),
                  .spares_friends = spares_friends && shooter->flags & NDL_FLAG_FRIEND};
    ndl_path_traverse(world, ndl_divline_from(shooter, angle, range), NDL_TRACE_ALL, aim_past,
                      &aim);
    world->last_aimed_at = ndl_slot_of(world, aim.target);
    ndl_fixed middle = (aim.fire.window.top + aim.fire.window.bottom) / 2;
    return (ndl_aim){.target = aim.target, .angle = angle, .slope = aim.target ? middle : 0};
}

// Vanilla: P_AimLineAttack
ndl_aim ndl_take_aim(ndl_world *world, const ndl_object *shooter, ndl_angle angle, ndl_fixed range)
{
    return aim_once(world, shooter, angle, range, false);
}

ndl_aim ndl_aim_past_friends(ndl_world *world, const ndl_object *shooter, ndl_angle angle,
                             ndl_fixed range)
{
    ndl_aim aim = aim_once(world, shooter, angle, range, true);
    return aim.target || !world->quirks.mbf_monsters ? aim
                                                     : ndl_take_aim(world, shooter, angle, range);
}

static ndl_aim aim_three_ways(ndl_world *world, const ndl_object *shooter, ndl_angle ahead,
                              bool spares_friends)
{
    static const int32_t turns[] = {0, AUTOAIM_TURN, -AUTOAIM_TURN};
    for (size_t i = 0; i < NDL_COUNT(turns); i++) {
        ndl_aim aim = aim_once(world, shooter, ahead + (ndl_angle)turns[i], NDL_AUTOAIM_RANGE,
                               spares_friends);
        if (aim.target)
            return aim;
    }
    return (ndl_aim){.angle = shooter->angle};
}

// For bullets, MBF's second round goes on from the last direction of the first, so they can find a
// target further to the right than before.
// Vanilla: P_BulletSlope
ndl_aim ndl_autoaim(ndl_world *world, const ndl_object *shooter, bool is_for_bullets)
{
    ndl_aim aim = aim_three_ways(world, shooter, shooter->angle, true);
    if (aim.target || !world->quirks.mbf_monsters)
        return aim;
    return aim_three_ways(world, shooter, shooter->angle - (is_for_bullets ? AUTOAIM_TURN : 0),
                          false);
}

// A puff or a drop of blood, a little above or below the point.
static ndl_object *spawn_splash(ndl_world *world, uint32_t type, ndl_vertex at, ndl_fixed z,
                                ndl_fixed rise)
{
    ndl_random_class use = type == NDL_THING_PUFF ? NDL_PR_PUFF : NDL_PR_BLOOD;
    ndl_fixed jitter = ndl_spread(world, use) * (NDL_UNIT / 64);
    ndl_object *splash = ndl_spawn(world, type, at.x, at.y, z + jitter);
    splash->mom_z = rise;
    ndl_hasten(world, splash, 3, use);
    return splash;
}

// A punch makes no spark.
// Vanilla: P_SpawnPuff
void ndl_spawn_puff(ndl_world *world, ndl_fixed x, ndl_fixed y, ndl_fixed z)
{
    ndl_object *puff = spawn_splash(world, NDL_THING_PUFF, (ndl_vertex){x, y}, z, UNITS(1));
    if (world->state.carried.last_attack_range == NDL_MELEE_RANGE)
        ndl_enter_frame(world, puff, FRAME_PUFF_3);
}

// Vanilla: P_SpawnBlood
void ndl_spawn_blood(ndl_world *world, ndl_vertex at, ndl_fixed z, int32_t damage)
{
    ndl_object *blood = spawn_splash(world, NDL_THING_BLOOD, at, z, UNITS(2));
    if (damage < HEAVY_WOUND)
        ndl_enter_frame(world, blood, damage < MEDIUM_WOUND ? FRAME_BLOOD_3 : FRAME_BLOOD_2);
}

typedef struct shot {
    line_of_fire fire;
    ndl_object *shooter;
    ndl_bullet bullet;
    uint32_t puff;
    bool passes_ghosts;
} shot;

static bool passes_line(ndl_world *world, const shot *s, const ndl_intercept *met)
{
    const ndl_level_line *line = &world->level->lines[met->line];
    if (!(line->flags & NDL_LINE_TWO_SIDED))
        return false;
    ndl_window clear = {INT32_MIN, INT32_MAX};
    narrow_to_line(world, &s->fire, met, ndl_measure_opening(world, line), &clear);
    return s->bullet.slope >= clear.bottom && s->bullet.slope <= clear.top;
}

static bool is_lost_in_sky(const ndl_world *world, const ndl_level_line *line, ndl_fixed z)
{
    if (!ndl_has_sky(world, line->front))
        return false;
    return z > world->sectors.items[line->front].ceiling ||
           (line->back != NDL_NONE && ndl_has_sky(world, line->back) &&
            (!world->quirks.puffs_below_sky || z > world->sectors.items[line->back].ceiling));
}

// Vanilla: PTR_ShootTraverse
static bool fly_past(ndl_world *world, const ndl_divline *path, const ndl_intercept *met,
                     void *context)
{
    shot *s = context;
    ndl_object *victim = NULL;
    if (met->line != NDL_NONE) {
        ndl_shoot_line(world, met->line, s->shooter);
        if (passes_line(world, s, met))
            return true;
    } else if ((s->passes_ghosts && ndl_object_in(world, met->object)->flags & NDL_FLAG_SHADOW) ||
               !(victim = object_in_window(world, &s->fire, met))) {
        return true;
    }

    ndl_fixed fraction =
        met->fraction - ndl_div(victim ? FLESH_SETBACK : WALL_SETBACK, s->bullet.range);
    ndl_vertex at = ndl_divline_at(path, fraction);
    ndl_fixed z = s->fire.z + ndl_mul(s->bullet.slope, ndl_mul(fraction, s->bullet.range));
    if (!victim && is_lost_in_sky(world, &world->level->lines[met->line], z))
        return false;
    if (world->hooks->mark_hit)
        world->hooks->mark_hit(world, victim, at, z, s->puff);
    else if (victim && !(victim->flags & NDL_FLAG_NO_BLOOD))
        ndl_spawn_blood(world, at, z, s->bullet.damage);
    else
        ndl_spawn_puff(world, at.x, at.y, z);
    if (victim && s->bullet.damage)
        ndl_damage(world, victim, s->shooter, s->shooter, s->bullet.damage);
    return false;
}

// Vanilla: P_LineAttack
void ndl_shoot_with(ndl_world *world, ndl_object *shooter, ndl_bullet bullet, uint32_t puff,
                    bool passes_ghosts)
{
    shot s = {
        .fire = begin_fire(world, shooter, bullet.range, (ndl_window){bullet.slope, bullet.slope}),
        .shooter = shooter,
        .bullet = bullet,
        .puff = puff,
        .passes_ghosts = passes_ghosts};
    s.fire.z -= ndl_has(world, shooter, NDL_RAVEN_SUNK) ? NDL_WADING_DEPTH : 0;
    ndl_path_traverse(world, ndl_divline_from(shooter, bullet.angle, bullet.range), NDL_TRACE_ALL,
                      fly_past, &s);
}
