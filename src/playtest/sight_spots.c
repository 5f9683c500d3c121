// The places from which a linedef or an object can be shot, found by a fan of rays from it.
#include <stdlib.h>

#include "playtest/course.h"

enum {
    MOST_OPENINGS = 96,
    STRIDE = 24,
    GUN_RANGE = 1984,
    AUTOAIM_RANGE = 1000,
    BLAST_REACH = 112,  // A rocket that bursts this near still hurts.
    ROCKET_MARGIN = 16, // Its radius, and a little for the coarseness of turns.
    GRAZING_COST = 4000,
    SPOTS_PER_CLUSTER = 2,
};

typedef enum shot_kind {
    SHOT_LEVEL,
    SHOT_TILTED, // At a linedef, by looking up or down.
    SHOT_AIMED,
    SHOT_LONG, // At an object beyond autoaim, and so level.
    SHOT_ROCKET,
} shot_kind;

static const uint32_t costs[] = {[SHOT_TILTED] = 1000, [SHOT_LONG] = 20000, [SHOT_ROCKET] = 1500};

typedef struct opening {
    float distance;
    ndl_band band; // At its widest.
    uint32_t line;
} opening;

typedef struct fan {
    ndl_bot_course *course;
    uint32_t trigger, own_line;
    shot_kind kind;
    ndl_vec origin;
    ndl_band target; // An object's feet, at their lowest and highest,
    int32_t height;
    uint32_t cost; // Added to each spot's.
    float margin;  // That must be clear on each side of a ray.
    float range, end;
    opening openings[MOST_OPENINGS];
    uint32_t count;
} fan;

static bool gather(void *context, uint32_t line, float fraction)
{
    fan *f = context;
    ndl_band band = ndl_line_opening(&f->course->nav, line, f->course->range);
    float distance = fraction * f->range;
    if (line == f->own_line)
        return true;
    if (band.ceiling <= band.low || f->count == MOST_OPENINGS) {
        f->end = NDL_MIN(f->end, distance);
        return false;
    }
    if (f->kind != SHOT_ROCKET || distance > BLAST_REACH)
        f->openings[f->count++] = (opening){distance, band, line};
    return true;
}

// Vanilla: PTR_AimTraverse
static bool can_aim(const fan *f, float distance, int32_t floor)
{
    const ndl_gear *gear = ndl_gear_of(f->course->start);
    float eye = (float)(floor + NDL_GUN_HEIGHT);
    float bottom = (float)gear->lowest_look / NDL_LOOK_PER_SLOPE;
    float top = (float)gear->highest_look / NDL_LOOK_PER_SLOPE;
    if (f->kind == SHOT_AIMED) {
        bottom = NDL_MAX(-NDL_STEEPEST_AIM, ((float)f->target.low - eye) / distance);
        top = NDL_MIN(NDL_STEEPEST_AIM, ((float)(f->target.high + f->height) - eye) / distance);
    }
    for (const opening *o = f->openings; o < f->openings + f->count && o->distance < distance;
         o++) {
        bottom = NDL_MAX(bottom, ((float)o->band.low - eye) / (distance - o->distance));
        top = NDL_MIN(top, ((float)o->band.ceiling - eye) / (distance - o->distance));
    }
    // The look moves in steps, which a narrow gap could fall between.
    return top > bottom + (f->kind == SHOT_TILTED ? (float)NDL_LOOK_STEP / NDL_LOOK_PER_SLOPE : 0);
}

// Of the movable openings on the way, the one that is least open as the map starts.
static void find_via(const fan *f, float distance, int32_t floor, ndl_way_gate *gate)
{
    ndl_nav *nav = &f->course->nav;
    const opening *via = NULL;
    int32_t least = NDL_FAR, low = 0, high = 0, eye = floor + NDL_GUN_HEIGHT;
    for (const opening *o = f->openings; o < f->openings + f->count && o->distance < distance;
         o++) {
        const ndl_nav_line *line = &nav->lines[o->line];
        ndl_band first = ndl_line_opening(nav, o->line, f->course->first_heights);
        // The heights here of the lines from the gun to an object's feet and head.
        float share = f->kind == SHOT_AIMED ? 1 - o->distance / distance : 0;
        int32_t feet = eye + (int32_t)(share * (float)(f->target.low - eye));
        int32_t head = eye + (int32_t)(share * (float)(f->target.high + f->height - eye));
        int32_t room = first.ceiling > first.low ? NDL_MIN(first.ceiling - feet, head - first.low)
                                                 : -NDL_FAR + 1;
        if ((nav->is_movable[line->front] || nav->is_movable[line->back]) && room < least) {
            least = room;
            via = o;
            low = feet + 1;
            high = head - 1;
        }
    }
    if (via)
        gate->footings[2] =
            ndl_nav_footing_of(nav, nav->lines[via->line].front, nav->lines[via->line].back);
    if (via && f->kind == SHOT_AIMED) {
        gate->low = low;
        gate->high = high;
    }
}

static bool find_gate(const fan *f, uint32_t node, float distance, ndl_way_gate *gate)
{
    const ndl_nav *nav = &f->course->nav;
    ndl_band own = ndl_node_band(nav, node, f->course->range);
    // Nobody rides a lift on its very edge.
    if (own.high > own.low && !nav->is_movable[nav->nodes[node].sector] && f->kind == SHOT_ROCKET)
        return false;
    *gate = ndl_gate_of(NDL_GATE_LEVEL, nav->nodes[node].footing, NDL_NONE, NDL_NONE);
    if (f->kind == SHOT_AIMED || f->kind == SHOT_TILTED) {
        gate->kind = NDL_GATE_REACH;
        return can_aim(f, distance, own.low) ||
               (own.high > own.low && can_aim(f, distance, own.high));
    }
    gate->low = own.low;
    gate->high = own.high;
    if (f->kind == SHOT_LONG) {
        gate->low = NDL_MAX(gate->low, f->target.low - NDL_GUN_HEIGHT);
        gate->high = NDL_MIN(gate->high, f->target.high + f->height - NDL_GUN_HEIGHT);
    }
    int32_t below = f->kind == SHOT_ROCKET ? NDL_ROCKET_HEIGHT : NDL_GUN_HEIGHT;
    int32_t above = f->kind == SHOT_ROCKET ? NDL_ROCKET_HEIGHT + 8 : NDL_GUN_HEIGHT;
    for (const opening *o = f->openings; o < f->openings + f->count && o->distance < distance;
         o++) {
        gate->low = NDL_MAX(gate->low, o->band.low - below);
        gate->high = NDL_MIN(gate->high, o->band.ceiling - above);
    }
    return gate->low <= gate->high;
}

static uint32_t count_like(const ndl_bot_course *c, uint32_t trigger, uint32_t cluster,
                           uint32_t via)
{
    const ndl_bot_trigger *t = &c->triggers[trigger];
    uint32_t count = 0;
    for (uint32_t i = t->first_spot; i < t->first_spot + t->spot_count; i++) {
        uint32_t own = c->ways[i].gate.footings[2];
        count += c->ways[i].cluster == cluster && (own == via || own == NDL_NONE);
    }
    return count;
}

static void cast_ray(fan *f, ndl_vec direction)
{
    enum { MOST_SPOTS = 400 };
    ndl_bot_course *c = f->course;
    f->end = f->range;
    // The ray itself comes last, and leaves its openings.
    for (int side = f->margin > 0 ? 2 : 0; side >= 0; side--) {
        ndl_vec from = ndl_vec_along(f->origin, (ndl_vec){direction.y, -direction.x},
                                     side == 2 ? -f->margin : (float)side * f->margin);
        f->count = 0;
        ndl_nav_cast(&c->nav, from, ndl_vec_along(from, direction, f->range), gather, f);
    }
    uint32_t last_cluster = NDL_NONE;
    for (int32_t units = STRIDE; (float)units < f->end && !c->arena.failed; units += STRIDE) {
        float distance = (float)units;
        ndl_vec at = ndl_vec_along(f->origin, direction, distance);
        uint32_t node = ndl_nav_node_at(&c->nav, at);
        ndl_way_gate gate;
        if (node == NDL_NONE || !c->nav.nodes[node].is_live || c->nav.nodes[node].overhangs ||
            c->nav.nodes[node].cluster == last_cluster || !find_gate(f, node, distance, &gate) ||
            (f->kind == SHOT_ROCKET && distance < 2 * BLAST_REACH) ||
            (f->kind == SHOT_LONG && distance < AUTOAIM_RANGE))
            continue;
        last_cluster = c->nav.nodes[node].cluster;
        find_via(f, distance, ndl_node_band(&c->nav, node, c->range).high, &gate);
        uint32_t like = count_like(c, f->trigger, last_cluster, gate.footings[2]);
        if (like >= (c->triggers[f->trigger].spot_count < MOST_SPOTS ? SPOTS_PER_CLUSTER : 1))
            continue;
        ndl_add_spot(c, f->trigger,
                     (ndl_way){.gate = gate,
                               .cost = (uint32_t)units / 2 + costs[f->kind] + f->cost,
                               .node = node,
                               .at = at,
                               .aim = f->origin,
                               .tools = f->kind == SHOT_ROCKET ? NDL_TOOL_LAUNCHER : 0});
    }
}

static void cast_fan(fan *f, uint32_t rays)
{
    for (uint32_t i = 0; i < rays; i++)
        cast_ray(f, ndl_vec_facing((UINT32_MAX / rays + 1) * i));
    f->course->work += (uint64_t)rays * 3000;
}

// A ray that starts on a wall must not go on behind it.
static void cast_from_line(fan *f, const ndl_nav_line *line)
{
    for (uint32_t i = 0; i < 128; i++) {
        ndl_vec direction = ndl_vec_facing(i << 25);
        f->origin = ndl_vec_along(line->from, line->delta, (float)(1 + (i + 1) % 3) / 4);
        float side = ndl_vec_cross(ndl_vec_unit(line->delta), direction);
        if (side < -0.1F || (side > 0.1F && line->back != NDL_NONE))
            cast_ray(f, direction);
    }
}

static void cast_at_boss(fan *f)
{
    f->kind = SHOT_AIMED;
    f->range = AUTOAIM_RANGE;
    cast_fan(f, 64);
    f->kind = SHOT_LONG;
    f->range = GUN_RANGE;
    cast_fan(f, 64);
}

// A boss may wait in a closet, to be fought where a teleporter takes it.
static void cast_from_arrivals(fan *f, const ndl_object *boss)
{
    enum { MOST_ARRIVALS = 4, ARRIVAL_COST = 20000 };
    ndl_bot_course *c = f->course;
    bool *is_inside = calloc(c->map->sector_count, sizeof *is_inside);
    uint32_t count = 0;
    c->arena.failed |= !is_inside;
    if (is_inside)
        ndl_mark_closet(c, boss, is_inside);
    f->cost = ARRIVAL_COST;
    for (uint32_t i = 0; is_inside && i < c->map->line_count && count < MOST_ARRIVALS; i++) {
        const ndl_object *arrival = ndl_is_way_out(c, i, boss, is_inside)
                                        ? ndl_find_destination(c, c->map->lines[i].tag)
                                        : NULL;
        if (!arrival || is_inside[arrival->sector])
            continue;
        is_inside[arrival->sector] = true;
        f->origin = ndl_vec_at(arrival);
        f->target = c->range[arrival->sector];
        cast_at_boss(f);
        count++;
    }
    free(is_inside);
}

void ndl_find_sight_spots(ndl_bot_course *c, uint32_t trigger)
{
    const ndl_bot_trigger t = c->triggers[trigger];
    fan f = {.course = c, .trigger = trigger, .own_line = NDL_NONE, .origin = t.at};
    if (t.act == NDL_ACT_SHOOT) {
        f.own_line = t.subject;
        f.range = GUN_RANGE;
        cast_from_line(&f, &c->nav.lines[t.subject]);
        f.kind = SHOT_TILTED;
        if (ndl_gear_of(c->start)->highest_look)
            cast_from_line(&f, &c->nav.lines[t.subject]);
        return;
    }
    const ndl_object *object = ndl_bot_object(c->start, t.subject);
    int32_t z = ndl_to_units(object->z);
    bool rides = !(object->flags & NDL_FLAG_NO_GRAVITY);
    f.kind = SHOT_AIMED;
    f.range = AUTOAIM_RANGE;
    f.height = ndl_to_units(object->height);
    f.target = rides ? c->range[object->sector] : (ndl_band){z, z, z};
    if (!ndl_is_boss(&t)) {
        cast_fan(&f, 16);
        // One that seems out of sight may be reported as shut away, so it gets a closer look.
        f.range = GUN_RANGE;
        if (!c->triggers[trigger].spot_count)
            cast_fan(&f, 512);
        return;
    }
    cast_at_boss(&f);
    if (ndl_def_of_slot(c->start, t.subject)->speed) {
        cast_from_arrivals(&f, object);
        return;
    }
    f.kind = SHOT_ROCKET;
    f.range = 2 * GUN_RANGE;
    f.margin = ROCKET_MARGIN;
    cast_fan(&f, 256);
    f.margin = 0;
    f.cost = GRAZING_COST;
    cast_fan(&f, 256);
}
