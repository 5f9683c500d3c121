// What linedefs set up as a level loads: scrollers, friction, pushers and deep water.
#include "sim/core/level.h"
#include "sim/physics/movement.h"

enum {
    MOST_FORCES = 4000000, // And as many scrollers.
    SCROLL_SHIFT = 5,      // From a linedef's extent to a rate.
    CARRY_FACTOR = 6144,   // Makes a thing under normal friction keep pace with the floor.
    LEAST_MOVE_FACTOR = 32,
};

typedef struct setup {
    ndl_level *level;
    size_t scroller_capacity, force_capacity;
    uint32_t number; // Of the linedef,
    const ndl_level_line *line;
    ndl_effect effect;
} setup;

static void add_force(setup *s, uint32_t sector, ndl_vertex rate)
{
    ndl_level *level = s->level;
    if (level->force_count == MOST_FORCES ||
        !NDL_RESERVE(level->forces, s->force_capacity, level->force_count + 1U))
        level->arena.failed = true;
    else
        level->forces[level->force_count++] =
            (ndl_force){s->effect.kind, sector, rate.x, rate.y, s->effect.control, s->line->front};
}

// A steady one needs no state: how far it has gone follows from the time.
static void add_scroller(setup *s, ndl_scrolled surface, uint32_t index, ndl_vertex rate)
{
    ndl_level *level = s->level;
    bool is_steady = s->effect.control == NDL_CONTROL_STEADY;
    if (index == NDL_NONE)
        return;
    if (level->scroller_count == MOST_FORCES ||
        !NDL_RESERVE(level->scrollers, s->scroller_capacity, level->scroller_count + 1U)) {
        level->arena.failed = true;
        return;
    }
    level->scrollers[level->scroller_count++] =
        (ndl_scroller){{surface, index, rate.x, rate.y}, is_steady ? NDL_NONE : level->force_count};
    if (!is_steady)
        add_force(s, NDL_NONE, rate);
}

// What runs along a wall scrolls it sideways, and what runs across it, up or down.
// Boom: Add_WallScroller
static ndl_vertex rate_on_wall(ndl_vertex rate, const ndl_divline *wall)
{
    int64_t length = ndl_div(NDL_MAX(ndl_abs(wall->dx), ndl_abs(wall->dy)), ndl_slant_of(wall));
    if (length <= 0)
        return (ndl_vertex){0};
    return (ndl_vertex){
        (ndl_fixed)(-((int64_t)rate.y * wall->dy + (int64_t)rate.x * wall->dx) / length),
        (ndl_fixed)(-((int64_t)rate.x * wall->dy - (int64_t)rate.y * wall->dx) / length)};
}

static void scroll_walls(setup *s, ndl_vertex rate)
{
    const ndl_map *map = s->level->map;
    uint32_t own = map->lines[s->number].side[NDL_FRONT];
    bool is_by_offsets = s->effect.scrolls & NDL_SCROLL_BY_OFFSETS && own != NDL_NONE;
    if (is_by_offsets)
        rate = (ndl_vertex){-map->sides[own].x_offset, map->sides[own].y_offset};
    if (!(s->effect.scrolls & NDL_SCROLL_WALLS)) {
        add_scroller(s, NDL_SCROLLED_SIDE, own,
                     is_by_offsets ? rate : (ndl_vertex){s->effect.speed, 0});
        return;
    }
    ndl_keyed_run tagged = ndl_level_lines_tagged(s->level, s->line->tag);
    for (uint32_t i = 0; i < tagged.count && !s->level->arena.failed; i++) {
        uint32_t other = tagged.at[i].index;
        if (other != s->number)
            add_scroller(s, NDL_SCROLLED_SIDE, map->lines[other].side[NDL_FRONT],
                         is_by_offsets ? (ndl_vertex){rate.x / 8, rate.y / 8}
                                       : rate_on_wall(rate, &s->level->lines[other].ray));
    }
}

// Boom: P_SpawnScrollers
static void set_up_scroller(setup *s)
{
    ndl_vertex rate = {s->line->ray.dx >> SCROLL_SHIFT, s->line->ray.dy >> SCROLL_SHIFT};
    uint32_t what = s->effect.scrolls;
    if (!(what & (NDL_SCROLL_CEILING | NDL_SCROLL_FLOOR | NDL_SCROLL_THINGS))) {
        scroll_walls(s, rate);
        return;
    }
    FOR_EACH_TAGGED(sector, s->level, s->line->tag)
    {
        if (what & (NDL_SCROLL_CEILING | NDL_SCROLL_FLOOR))
            add_scroller(s, what & NDL_SCROLL_FLOOR ? NDL_SCROLLED_FLOOR : NDL_SCROLLED_CEILING,
                         sector, (ndl_vertex){-rate.x, rate.y});
        if (what & NDL_SCROLL_THINGS)
            add_force(s, sector,
                      (ndl_vertex){ndl_mul(rate.x, CARRY_FACTOR), ndl_mul(rate.y, CARRY_FACTOR)});
    }
}

// A linedef of 100 units gives normal friction; a longer one is ice, and a shorter one mud.
// Boom: P_SpawnFriction
static void set_up_friction(setup *s)
{
    ndl_fixed friction =
        7864 * ndl_to_units(ndl_rough_length(s->line->ray.dx, s->line->ray.dy)) / 128 + 53248;
    int32_t factor = friction > NDL_NORMAL_FRICTION ? (65682 - friction) * 112 / 344
                                                    : (friction - 56116) * 10 / 128;
    s->level->has_friction = true;
    FOR_EACH_TAGGED(sector, s->level, s->line->tag)
    {
        s->level->sectors[sector].friction = NDL_MAX(0, NDL_MIN(friction, NDL_UNIT));
        s->level->sectors[sector].move_factor = NDL_MAX(factor, LEAST_MOVE_FACTOR);
        if (s->level->source.profile->quirks->friction_thinkers)
            add_force(s, sector, (ndl_vertex){friction, factor});
    }
}

// Boom: P_SpawnPushers
static void set_up_in_sectors(setup *s)
{
    FOR_EACH_TAGGED(sector, s->level, s->line->tag)
    {
        if (s->effect.kind == NDL_EFFECT_TRANSFER_HEIGHTS)
            s->level->sectors[sector].water = s->line->front;
        else
            add_force(s, sector,
                      (ndl_vertex){ndl_to_units(s->line->ray.dx), ndl_to_units(s->line->ray.dy)});
    }
}

// They act in the order in which they are made, which is kind by kind.
void ndl_level_find_forces(ndl_level *level)
{
    static const struct {
        ndl_effect_kind first, last;
        void (*set_up)(setup *s);
    } rounds[] = {{NDL_EFFECT_SCROLL, NDL_EFFECT_SCROLL, set_up_scroller},
                  {NDL_EFFECT_FRICTION, NDL_EFFECT_FRICTION, set_up_friction},
                  {NDL_EFFECT_WIND, NDL_EFFECT_TRANSFER_HEIGHTS, set_up_in_sectors}};
    setup s = {.level = level};
    size_t round_count = level->source.profile->quirks->boom_specials ? NDL_COUNT(rounds) : 1;
    for (size_t round = 0; round < round_count; round++) {
        for (s.number = 0; s.number < level->map->line_count && !level->arena.failed; s.number++) {
            int32_t special = level->map->lines[s.number].special;
            if (!special)
                continue;
            s.line = &level->lines[s.number];
            s.effect = ndl_profile_line_special(level->source.profile, special).effect;
            if (s.effect.kind >= rounds[round].first && s.effect.kind <= rounds[round].last)
                rounds[round].set_up(&s);
        }
    }
}
