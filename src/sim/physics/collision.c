// What an object meets at a new position, and whether it may go there.
#include "sim/actors/combat.h"
#include "sim/actors/players.h"
#include "sim/core/objects.h"
#include "sim/core/overruns.h"
#include "sim/core/random.h"
#include "sim/physics/grid.h"
#include "sim/physics/movement.h"
#include "sim/specials/specials.h"

enum { IMPACT_DIE = 8, ICON_OF_SIN_MAP = 30 };

static void begin_probe(ndl_world *world, ndl_object *object, ndl_fixed x, ndl_fixed y)
{
    ndl_move_probe *probe = &world->probe;
    probe->object = object;
    probe->x = x;
    probe->y = y;
    probe->box = ndl_box_around(x, y, object->radius);
    probe->sector = ndl_level_sector_at(world->level, x, y);
    probe->floor = probe->lowest_floor = world->sectors.items[probe->sector].floor;
    probe->ceiling = world->sectors.items[probe->sector].ceiling;
    probe->ceiling_line = NULL;
    probe->special_line_count = 0;
}

// Objects are square, and for this they are infinitely tall.
static bool probe_overlaps(const ndl_move_probe *probe, const ndl_object *other)
{
    ndl_fixed reach = other->radius + probe->object->radius;
    return ndl_abs(other->x - probe->x) < reach && ndl_abs(other->y - probe->y) < reach &&
           other != probe->object;
}

static int32_t impact_damage(ndl_world *world, const ndl_object *object)
{
    return ndl_roll(world, IMPACT_DIE) * ndl_def_of(world, object)->damage;
}

static void ram(ndl_world *world, ndl_object *victim)
{
    ndl_object *charger = world->probe.object;
    ndl_damage(world, victim, charger, charger, impact_damage(world, charger));
    // If the victim woke and took a step, the probe is now its own, and it is the one to be
    // stopped.
    ndl_end_charge(world, world->probe.object);
}

static uint32_t species_of(const ndl_object *object)
{
    return object->type == NDL_THING_HELL_KNIGHT ? NDL_THING_BARON : object->type;
}

// Returns whether the missile flies on.
static bool strike(ndl_world *world, ndl_object *missile, ndl_object *victim)
{
    if (missile->z > victim->z + victim->height || missile->z + missile->height < victim->z)
        return true;
    ndl_object *shooter = ndl_object_or_null(world, missile->target);
    if (victim == shooter)
        return true;
    if (shooter && species_of(shooter) == species_of(victim) && victim->type != NDL_THING_PLAYER &&
        !world->defs->misc.species_infight)
        return false;
    if (!(victim->flags & NDL_FLAG_SHOOTABLE))
        return !(victim->flags & NDL_FLAG_SOLID);
    ndl_damage(world, victim, missile, shooter, impact_damage(world, missile));
    return false;
}

static bool meet_object(ndl_world *world, ndl_object *other, void *context)
{
    (void)context;
    if (!(other->flags & (NDL_FLAG_SOLID | NDL_FLAG_SPECIAL | NDL_FLAG_SHOOTABLE)) ||
        !probe_overlaps(&world->probe, other))
        return true;
    ndl_object *mover = world->probe.object;
    if (mover->flags & NDL_FLAG_SKULL_FLY) {
        ram(world, other);
        return false;
    }
    if (mover->flags & NDL_FLAG_MISSILE)
        return strike(world, mover, other);
    if (other->flags & NDL_FLAG_SPECIAL && mover->flags & NDL_FLAG_PICKS_UP)
        ndl_touch_item(world, mover, other);
    return !(other->flags & NDL_FLAG_SOLID);
}

static bool box_straddles(const ndl_box *box, const ndl_level_line *line)
{
    if (box->right <= line->box.left || box->left >= line->box.right ||
        box->top <= line->box.bottom || box->bottom >= line->box.top)
        return false;
    if (!line->ray.dx || !line->ray.dy)
        return true;
    ndl_fixed top_x = line->is_rising ? box->left : box->right;
    ndl_fixed bottom_x = line->is_rising ? box->right : box->left;
    return ndl_is_behind(&line->ray, top_x, box->top) !=
           ndl_is_behind(&line->ray, bottom_x, box->bottom);
}

static bool is_barred(const ndl_object *object, const ndl_level_line *line)
{
    if (line->back == NDL_NONE)
        return true;
    uint32_t bars = NDL_LINE_BLOCKING | (object->player == NDL_NONE ? NDL_LINE_BLOCKS_MONSTERS : 0);
    return line->flags & bars && !(object->flags & NDL_FLAG_MISSILE);
}

static bool meet_line(ndl_world *world, uint32_t number, void *context)
{
    (void)context;
    ndl_move_probe *probe = &world->probe;
    const ndl_level_line *line = &world->level->lines[number];
    if (!box_straddles(&probe->box, line))
        return true;
    if (is_barred(probe->object, line))
        return false;

    ndl_opening opening = ndl_measure_opening(world, line);
    if (opening.top < probe->ceiling) {
        probe->ceiling = opening.top;
        probe->ceiling_line = line;
    }
    probe->floor = NDL_MAX(probe->floor, opening.bottom);
    probe->lowest_floor = NDL_MIN(probe->lowest_floor, opening.lower_floor);
    if (world->line_specials.items[number] && probe->special_line_count < NDL_TOUCHED_LINE_LIMIT) {
        probe->special_lines[probe->special_line_count++] = number;
        if (probe->special_line_count > NDL_SPECHIT_LIMIT)
            ndl_overrun_spechit(world, number);
    }
    return true;
}

bool ndl_check_position(ndl_world *world, ndl_object *object, ndl_fixed x, ndl_fixed y)
{
    begin_probe(world, object, x, y);
    if (object->flags & NDL_FLAG_NO_CLIP)
        return true;
    if (!ndl_visit_objects(world, ndl_blocks_under(world, world->probe.box, NDL_ASSUMED_RADIUS),
                           meet_object, NULL))
        return false;

    ndl_begin_visit(world);
    ndl_block_range range = ndl_blocks_under(world, world->probe.box, 0);
    for (int32_t column = range.left; column <= range.right; column++) {
        for (int32_t row = range.bottom; row <= range.top; row++) {
            if (!ndl_visit_block_lines(world, column, row, meet_line, NULL))
                return false;
        }
    }
    return true;
}

static bool heights_allow(ndl_move_probe *probe, const ndl_object *object)
{
    if (object->flags & NDL_FLAG_NO_CLIP)
        return true;
    if (probe->ceiling - probe->floor < object->height)
        return false;
    probe->has_headroom = true;
    bool bumps =
        probe->ceiling - object->z < object->height || probe->floor - object->z > NDL_MAX_STEP_UP;
    bool overhangs = probe->floor - probe->lowest_floor > NDL_MAX_STEP_UP;
    return (!bumps || object->flags & NDL_FLAG_TELEPORTING) &&
           (!overhangs || object->flags & (NDL_FLAG_DROPS_OFF | NDL_FLAG_FLOATS));
}

static void settle_at_probe(ndl_world *world, ndl_object *object, ndl_fixed x, ndl_fixed y)
{
    const ndl_move_probe *probe = &world->probe;
    object->floor = probe->floor;
    object->ceiling = probe->ceiling;
    bool is_same_point = probe->x == x && probe->y == y;
    ndl_place(world, object, x, y,
              is_same_point ? probe->sector : ndl_level_sector_at(world->level, x, y));
}

// The last line touched goes first. A teleport starts a new probe, which drops the rest.
static void cross_touched_lines(ndl_world *world, ndl_object *object, ndl_vertex from)
{
    ndl_move_probe *probe = &world->probe;
    while (probe->special_line_count) {
        uint32_t number = probe->special_lines[--probe->special_line_count];
        const ndl_divline *ray = &world->level->lines[number].ray;
        bool was_behind = ndl_is_behind(ray, from.x, from.y);
        if (was_behind != ndl_is_behind(ray, object->x, object->y))
            ndl_cross_line(world, number, object, was_behind);
    }
}

bool ndl_try_move(ndl_world *world, ndl_object *object, ndl_fixed x, ndl_fixed y)
{
    world->probe.has_headroom = false;
    if (!ndl_check_position(world, object, x, y) || !heights_allow(&world->probe, object))
        return false;
    ndl_vertex from = {object->x, object->y};
    settle_at_probe(world, object, x, y);
    if (!(object->flags & (NDL_FLAG_TELEPORTING | NDL_FLAG_NO_CLIP)))
        cross_touched_lines(world, object, from);
    return true;
}

static bool telefrag(ndl_world *world, ndl_object *other, void *context)
{
    (void)context;
    if (!(other->flags & NDL_FLAG_SHOOTABLE) || !probe_overlaps(&world->probe, other))
        return true;
    ndl_object *arrival = world->probe.object;
    if (arrival->player == NDL_NONE && world->state.status.map != ICON_OF_SIN_MAP)
        return false;
    ndl_damage(world, other, arrival, arrival, NDL_CERTAIN_DEATH);
    return true;
}

bool ndl_force_move(ndl_world *world, ndl_object *object, ndl_fixed x, ndl_fixed y)
{
    begin_probe(world, object, x, y);
    if (!ndl_visit_objects(world, ndl_blocks_under(world, world->probe.box, NDL_ASSUMED_RADIUS),
                           telefrag, NULL))
        return false;
    settle_at_probe(world, object, x, y);
    object->placed_at = world->state.status.time;
    return true;
}
