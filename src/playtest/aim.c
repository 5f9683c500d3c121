// Whether a press or a shot would arrive, as the sectors stand.
#include "playtest/bot.h"

typedef struct probe {
    const ndl_bot *bot;
    const ndl_game *game;
    uint32_t line; // The one that is aimed at.
    bool arrives;
    float z, range, bottom, top; // The last two are slopes.
} probe;

// Vanilla: PTR_UseTraverse
static bool press_past(void *context, uint32_t line, float fraction)
{
    (void)fraction;
    probe *p = context;
    ndl_band opening = ndl_line_opening(&p->bot->course->nav, line, p->bot->live);
    p->arrives = line == p->line;
    return !p->arrives && opening.ceiling > opening.low && ndl_line_passes_use(p->game, line);
}

// Narrows the slopes to those that pass an opening. Returns false if it is shut.
static bool narrow(probe *p, uint32_t line, float fraction)
{
    ndl_band opening = ndl_line_opening(&p->bot->course->nav, line, p->bot->live);
    float distance = NDL_MAX(fraction * p->range, 1);
    p->bottom = NDL_MAX(p->bottom, ((float)opening.low - p->z) / distance);
    p->top = NDL_MIN(p->top, ((float)opening.ceiling - p->z) / distance);
    return opening.ceiling > opening.low;
}

// Vanilla: PTR_ShootTraverse
static bool shoot_past(void *context, uint32_t line, float fraction)
{
    probe *p = context;
    p->arrives = line == p->line;
    return !p->arrives && narrow(p, line, fraction) && p->top >= p->bottom;
}

static bool find_angle(probe *p, const ndl_leg *leg, ndl_ray_visitor *visit, ndl_angle *out)
{
    const ndl_bot_course *c = p->bot->course;
    const ndl_nav_line *line = &c->nav.lines[p->line];
    const ndl_object *body = ndl_bot_body(p->game);
    ndl_vec at = ndl_vec_at(body);
    const probe fresh = *p;
    const ndl_vec aims[] = {leg->spot.aim, ndl_point_on_line(line, at),
                            ndl_vec_along(line->from, line->delta, 0.5F)};
    for (size_t i = 0; i < NDL_COUNT(aims); i++) {
        if (ndl_vec_distance(at, aims[i]) > p->range)
            continue;
        *p = fresh;
        *out = ndl_nearest_facing(body, ndl_vec_angle(ndl_vec_to(at, aims[i])));
        ndl_nav_cast(&c->nav, at, ndl_vec_along(at, ndl_vec_facing(*out), p->range), visit, p);
        if (p->arrives)
            return true;
    }
    return false;
}

bool ndl_angle_to_press(const ndl_bot *bot, const ndl_game *game, const ndl_leg *leg,
                        ndl_angle *out)
{
    uint32_t line = bot->course->triggers[leg->objective.trigger].subject;
    probe p = {bot, game, line, .range = NDL_USE_RANGE - 1};
    return !ndl_vec_is_behind(&bot->course->nav.lines[line], ndl_vec_at(ndl_bot_body(game))) &&
           find_angle(&p, leg, press_past, out);
}

bool ndl_angle_to_shoot(const ndl_bot *bot, const ndl_game *game, const ndl_leg *leg,
                        ndl_angle *out, int32_t *look)
{
    enum { WADING_DEPTH = 10 };
    const ndl_gear *gear = ndl_gear_of(game);
    int32_t z = ndl_to_units(ndl_bot_body(game)->z) + NDL_GUN_HEIGHT -
                (ndl_body_has(game, NDL_RAVEN_SUNK) ? WADING_DEPTH : 0);
    probe p = {bot,
               game,
               bot->course->triggers[leg->objective.trigger].subject,
               .z = (float)z,
               .range = NDL_GUN_RANGE,
               .bottom = (float)gear->lowest_look / NDL_LOOK_PER_SLOPE,
               .top = (float)gear->highest_look / NDL_LOOK_PER_SLOPE};
    if (!find_angle(&p, leg, shoot_past, out))
        return false;
    float slope = p.bottom <= 0 && p.top >= 0 ? 0 : (p.bottom + p.top) / 2;
    *look = NDL_LOOK_STEP * (int32_t)floorf(slope * NDL_LOOK_PER_SLOPE / NDL_LOOK_STEP + 0.5F);
    return true;
}

// Vanilla: PTR_AimTraverse
static bool aim_past(void *context, uint32_t line, float fraction)
{
    probe *p = context;
    return narrow(p, line, fraction) && p->top > p->bottom;
}

bool ndl_can_hit(const ndl_bot *bot, ndl_vec from, int32_t z, const ndl_object *object)
{
    probe p = {bot, .z = (float)(z + NDL_GUN_HEIGHT),
               .range = ndl_vec_distance(from, ndl_vec_at(object)) + 1};
    float feet = (float)ndl_to_units(object->z) - p.z;
    p.bottom = NDL_MAX(-NDL_STEEPEST_AIM, feet / p.range);
    p.top = NDL_MIN(NDL_STEEPEST_AIM, (feet + (float)ndl_to_units(object->height)) / p.range);
    if (p.range >= NDL_AIM_RANGE) {
        p.bottom = NDL_MAX(p.bottom, -NDL_LEVEL_SLOPE);
        p.top = NDL_MIN(p.top, NDL_LEVEL_SLOPE);
    }
    return p.range < NDL_GUN_RANGE && p.top > p.bottom &&
           ndl_nav_cast(&bot->course->nav, from, ndl_vec_at(object), aim_past, &p);
}
