// One tic of a leg: deciding on a command, and seeing what came of it.
#include "playtest/bot.h"

// Values of ndl_run.phase.
enum { APPROACHING, RUNNING_UP, FLYING, LANDED };

enum {
    TROUBLE_RANGE = 160,
    BLAST_RANGE = 150,
    ROCKET_DELAY = 8, // From the trigger to the launch.
    ROCKET_FLIGHT = 220,
    TELEPORT_DISTANCE = 48,
    LONGEST_SKIM = 6, // In tics.
};

typedef struct turn {
    ndl_bot *bot;
    const ndl_leg *leg;
    ndl_run *run;
    const ndl_style *style;
    ndl_object body; // As the tic began.
    ndl_vec at;
    uint32_t node;

    ndl_vec velocity;
    ndl_angle facing;
    bool has_facing;
    uint8_t buttons;
    int32_t look;
    const ndl_object *foe; // That it fires at.
    bool warps;
    ndl_leg_status status;
} turn;

static void face(turn *t, ndl_angle angle)
{
    t->facing = angle;
    t->has_facing = true;
}

static void take_up(turn *t, uint32_t weapon, bool fires)
{
    const ndl_player *player = ndl_bot_player(t->run->game);
    t->buttons |= ndl_weapon_buttons(t->run->game, weapon);
    // A launcher does not fire from rest until the trigger has been let go.
    bool is_jammed = weapon == ndl_gear_of(t->run->game)->launcher &&
                     player->flags & NDL_PLAYER_HOLDS_FIRE &&
                     player->weapon_sprite.frame ==
                         ndl_world_defs(ndl_game_world(t->run->game))->weapons[weapon].ready_frame;
    if (fires && !is_jammed && player->weapon == weapon && player->next_weapon == NDL_NONE)
        t->buttons |= NDL_BUTTON_FIRE;
}

static void attack(turn *t, const ndl_object *foe)
{
    ndl_vec gap = ndl_vec_to(t->at, ndl_vec_at(foe));
    uint32_t weapon = ndl_best_weapon(t->run->game, ndl_vec_length(gap));
    const ndl_gear *gear = ndl_gear_of(t->run->game);
    bool is_melee = weapon == gear->bare_weapon || weapon == gear->melee_weapon;
    t->foe = foe;
    face(t, ndl_vec_angle(gap));
    take_up(t, weapon, !is_melee || ndl_vec_length(gap) < 2 * NDL_USE_RANGE);
}

static void head_for(turn *t, ndl_vec to, float final_speed)
{
    ndl_vec gap = ndl_vec_to(t->at, to);
    float speed = ndl_approach_speed(t->run->game, ndl_vec_length(gap), final_speed),
          most = NDL_FULL_SPEED;
    for (uint32_t i = 0; i < t->style->trouble_count; i++) {
        if (ndl_vec_distance(t->at, t->style->troubles[i]) < TROUBLE_RANGE)
            most = NDL_MAX(NDL_MIN(most, 16) / 2, 2);
    }
    most = t->style->top_speed > 0 ? NDL_MIN(most, t->style->top_speed) : most;
    t->velocity = ndl_vec_scaled(ndl_vec_unit(gap), NDL_MIN(speed, most));
}

// A barrel in the way is shot from as far off as it can be seen.
static void clear_clutter(turn *t, uint32_t node)
{
    const ndl_nav *nav = &t->bot->course->nav;
    const ndl_object *thing =
        ndl_bot_object(t->run->game, ndl_find_clutter(t->run->game, nav->nodes[node].at));
    if (!ndl_can_hit(t->bot, t->at, ndl_to_units(t->body.z), thing))
        return;
    ndl_vec away = ndl_vec_to(ndl_vec_at(thing), t->at);
    uint32_t behind = ndl_nav_node_at(nav, ndl_vec_along(t->at, ndl_vec_unit(away), 12));
    bool backs_off = ndl_vec_length(away) < BLAST_RANGE && ndl_route_passes(t->bot, behind) &&
                     !nav->nodes[behind].overhangs;
    t->velocity = ndl_vec_scaled(ndl_vec_unit(away), backs_off ? 6 : 0);
    face(t, ndl_vec_angle(away) + NDL_ANGLE_180);
    take_up(t, ndl_truest_weapon(t->run->game), thing->health > 0);
    t->status = ndl_firepower(t->run->game) ? NDL_LEG_WAITING : t->status;
}

// ---- Acts ----

static bool has_gone(const turn *t)
{
    const ndl_objective *objective = &t->leg->objective;
    const ndl_object *object = ndl_bot_object(t->run->game, objective->slot);
    return object->slot_use != NDL_SLOT_LIVE || object->origin != objective->origin ||
           (objective->act == NDL_ACT_KILL && object->health <= 0) ||
           (objective->act == NDL_ACT_TOUCH && !(object->flags & NDL_FLAG_SPECIAL));
}

// Whether the floor will be at the height for the shot, to the tic.
static bool is_level_at(const turn *t, uint32_t tic)
{
    const ndl_way_gate *gate = &t->leg->spot.gate;
    const ndl_nav_footing *footing = &t->bot->course->nav.footings[gate->footings[0]];
    uint32_t frame = ndl_frame_at(tic), start = ndl_frame_start(frame);
    ndl_band now = ndl_band_in_frame(&t->bot->forecast, footing, frame);
    int32_t rise = (ndl_band_in_frame(&t->bot->forecast, footing, frame + 1).low - now.low) *
                   (int32_t)(tic - start) / (int32_t)(ndl_frame_start(frame + 1) - start);
    return now.high + rise >= gate->low && now.low + rise <= gate->high;
}

static void fire_rocket(turn *t)
{
    const ndl_leg *leg = t->leg;
    uint32_t due =
        ndl_game_tic(t->run->game) - leg->first_tic + (uint32_t)(ROCKET_DELAY + t->style->lead);
    bool is_near = ndl_vec_distance(t->at, ndl_vec_along(leg->spot.at, t->style->shift, 1)) < 12;
    bool is_time =
        ndl_gate_opens_at(&t->bot->course->nav, &leg->spot.gate, &t->bot->forecast, due) == due &&
        is_level_at(t, due);
    if (is_near)
        face(t, ndl_vec_angle(
                    ndl_vec_to(t->at, ndl_vec_along(leg->spot.aim, t->style->aim_shift, 1))));
    take_up(t, ndl_gear_of(t->run->game)->launcher, is_near && is_time);
}

static void hunt(turn *t)
{
    const ndl_object *quarry = ndl_bot_object(t->run->game, t->leg->objective.slot);
    bool follows = t->style->move == NDL_MOVE_FOLLOW;
    bool has_run_dry = t->leg->is_armed && !ndl_firepower(t->run->game); // More may lie about.
    bool waits_in_vain = !t->style->foe && follows && t->status == NDL_LEG_GOING &&
                         ndl_vec_distance(t->at, t->leg->spot.at) < 8;
    if (ndl_needs_rockets(&t->leg->spot)) {
        fire_rocket(t);
    } else if (!has_run_dry && !t->style->foe &&
               ndl_can_hit(t->bot, t->at, ndl_to_units(t->body.z), quarry)) {
        attack(t, quarry);
        if (follows && !ndl_firepower(t->run->game))
            head_for(t, ndl_vec_at(quarry), 4);
        t->status = NDL_LEG_GOING;
    } else if (has_run_dry || waits_in_vain) {
        t->status = NDL_LEG_BLOCKED;
    }
}

static void act(turn *t, bool may)
{
    const ndl_game *game = t->run->game;
    const ndl_objective *objective = &t->leg->objective;
    const ndl_player *player = ndl_bot_player(game);
    ndl_angle angle;
    may &= !t->body.reaction; // Nobody can turn just after a teleport.
    bool is_in_place =
        objective->zone == NDL_NONE || objective->zone == ndl_zone_of(t->bot->course, t->node);
    if (objective->act == NDL_ACT_KILL) {
        hunt(t);
    } else if (objective->act == NDL_ACT_WARP) {
        t->warps = true;
    } else if (objective->act == NDL_ACT_USE && may && is_in_place &&
               !(player->flags & NDL_PLAYER_HOLDS_USE) &&
               t->bot->route[t->node].remaining < 2 * NDL_USE_RANGE &&
               ndl_angle_to_press(t->bot, game, t->leg, &angle)) {
        face(t, angle);
        t->buttons |= NDL_BUTTON_USE;
    } else if (objective->act == NDL_ACT_SHOOT &&
               t->bot->route[t->node].remaining < 2 * NDL_USE_RANGE) {
        bool fires =
            may && is_in_place && ndl_angle_to_shoot(t->bot, game, t->leg, &angle, &t->look);
        t->buttons = 0;
        take_up(t, ndl_truest_weapon(game),
                fires && !player->refires && !ndl_look_towards(game, t->look));
        if (fires)
            face(t, angle);
    }
}

// A rocket is a success only if it does harm.
static bool rocket_hurts(turn *t)
{
    uint32_t slot = t->leg->objective.slot;
    int32_t health = ndl_bot_object(t->run->game, slot)->health;
    ndl_run *probe = &t->bot->probe;
    ndl_run_begin(probe, t->run->game);
    for (int i = 0; i < ROCKET_FLIGHT && !probe->is_broken; i++) {
        ndl_bot_step(t->bot, probe, (ndl_command){0});
        if (ndl_bot_object(probe->game, slot)->health < health)
            return true;
    }
    return false;
}

static bool has_crossed(const turn *t, const ndl_bot_trigger *trigger)
{
    const ndl_nav_line *line = &t->bot->course->nav.lines[trigger->subject];
    ndl_vec now = ndl_vec_at(ndl_bot_body(t->run->game));
    if (trigger->destination != NDL_NONE && ndl_vec_distance(t->at, now) > TELEPORT_DISTANCE)
        return ndl_box_touches(line, t->at, TELEPORT_DISTANCE);
    return !ndl_trigger_is_live(trigger, t->run->game) ||
           (trigger->destination == NDL_NONE &&
            ndl_vec_is_behind(line, t->at) != ndl_vec_is_behind(line, now) &&
            ndl_box_touches(line, now, NDL_BOT_RADIUS) && t->status == NDL_LEG_GOING &&
            t->bot->route[t->node].remaining < 4 * NDL_USE_RANGE);
}

static bool has_shot(const turn *t, const ndl_bot_trigger *trigger)
{
    const ndl_outcome *outcome = &t->bot->course->outcomes[trigger->outcome];
    bool has_started = !outcome->count || !ndl_trigger_is_live(trigger, t->run->game);
    for (uint32_t i = 0; i < outcome->count; i++)
        has_started |=
            ndl_world_sector_is_busy(ndl_game_world(t->run->game), outcome->widenings[i].sector);
    return has_started;
}

static bool is_done(const turn *t, bool has_fired)
{
    const ndl_objective *objective = &t->leg->objective;
    const ndl_object *body = ndl_bot_body(t->run->game);
    const ndl_bot_trigger none = {0},
                          *trigger = objective->trigger == NDL_NONE
                                         ? &none
                                         : &t->bot->course->triggers[objective->trigger];
    float distance = ndl_vec_distance(ndl_vec_at(body), t->leg->spot.at);
    switch (objective->act) {
    case NDL_ACT_USE:
        return t->buttons & NDL_BUTTON_USE;
    case NDL_ACT_CROSS:
        return has_crossed(t, trigger);
    case NDL_ACT_SHOOT:
        return (has_fired && t->has_facing && has_shot(t, trigger)) ||
               !ndl_trigger_is_live(trigger, t->run->game);
    case NDL_ACT_TOUCH:
    case NDL_ACT_KILL:
        return has_gone(t);
    case NDL_ACT_ENTER:
        return !ndl_trigger_is_live(trigger, t->run->game) ||
               (trigger->exit && body->sector == trigger->subject && body->z == body->floor &&
                distance < 8);
    case NDL_ACT_WARP:
        return t->warps;
    case NDL_ACT_GO:
        return body->z == body->floor && t->node == t->leg->spot.node &&
               (objective->is_exact ? distance < 0.5F && ndl_speed_of(body) < 0.25F : distance < 4);
    case NDL_ACT_WAIT:
        return t->run->count >= objective->tics;
    case NDL_ACT_JUMP:
        break;
    }
    return false;
}

// ---- Jumps ----

// For a tic in which only the end of the level or of the player matters.
static ndl_leg_status coast(turn *t, ndl_command command)
{
    ndl_bot_step(t->bot, t->run, command);
    return t->run->exit ? NDL_LEG_DONE : ndl_run_is_dead(t->run) ? NDL_LEG_DEAD : NDL_LEG_GOING;
}

static ndl_leg_status jump(turn *t)
{
    const ndl_bot_course *c = t->bot->course;
    const ndl_way *spot = &t->leg->spot;
    ndl_run *run = t->run;
    ndl_vec way = ndl_vec_unit(ndl_vec_to(spot->at, spot->aim));
    ndl_vec aim =
        ndl_vec_along(ndl_vec_along(spot->aim, t->style->aim_shift, 1), way, NDL_NAV_CELL);
    bool is_down = t->body.z <= t->body.floor;
    bool is_there = t->node != NDL_NONE &&
                    (ndl_zone_of(c, t->node) ==
                         ndl_zone_of(c, c->triggers[t->leg->objective.trigger].destination) ||
                     (ndl_node_band(&c->nav, t->node, t->bot->live).low ==
                          ndl_band_of(&c->nav.footings[spot->gate.footings[1]], t->bot->live).low &&
                      ndl_vec_dot(ndl_vec_to(spot->aim, t->at), way) > -2));
    if (t->body.reaction && run->phase != APPROACHING)
        return NDL_LEG_BLOCKED; // It has landed on a teleporter.
    if (is_down && is_there)
        run->phase = LANDED;
    else if (run->phase == LANDED ||
             (run->phase == FLYING && is_down &&
              ndl_vec_dot(ndl_vec_to(spot->at, t->at), way) > (float)spot->gate.low))
        return NDL_LEG_LOST;
    else
        run->phase = is_down ? RUNNING_UP : FLYING;
    float speed = t->style->jump_speed > 0 ? t->style->jump_speed : NDL_FULL_SPEED;
    if (run->phase == LANDED) {
        if (t->style->keeps_going || ndl_speed_of(&t->body) < 3)
            return NDL_LEG_DONE;
        speed = 0;
    }
    ndl_gait gait = t->style->gait;
    run->techniques |= 1U << NDL_TECHNIQUE_JUMP | ndl_gait_techniques(gait);
    ndl_command command = ndl_drive(
        run->game, ndl_vec_scaled(ndl_vec_unit(ndl_vec_to(t->at, aim)), speed), gait, NULL);
    command.fly = ndl_body_has(run->game, NDL_RAVEN_FLYING) ? NDL_RECENTRE : 0;
    return coast(t, command);
}

static bool is_ready_to_jump(const turn *t)
{
    const ndl_leg *leg = t->leg;
    ndl_vec start = ndl_vec_along(leg->spot.at, t->style->shift, 1);
    float speed = ndl_speed_of(&t->body);
    float distance = NDL_MIN(ndl_vec_distance(t->at, start),
                             ndl_vec_distance(t->at, leg->spot.at) + (speed < 1 ? 0 : NDL_FAR));
    uint32_t due = ndl_game_tic(t->run->game) - leg->first_tic + (uint32_t)t->style->lead;
    bool is_open = t->style->lead ? ndl_gate_opens_at(&t->bot->course->nav, &leg->spot.gate,
                                                      &t->bot->forecast, due) == due
                                  : t->status == NDL_LEG_GOING;
    return leg->objective.act == NDL_ACT_JUMP && is_open && t->body.z <= t->body.floor &&
           (t->style->stops_first ? distance < 3 && speed < 2 : distance < 4 + speed);
}

// ---- The tic ----

static void move(turn *t)
{
    const ndl_style *style = t->style;
    ndl_bot_heading heading = ndl_follow_route(t->bot, t->leg, t->run->game, t->node, style);
    t->status = heading.status;
    head_for(t, heading.to, heading.speed);
    if (style->move == NDL_MOVE_HOLD)
        t->velocity = (ndl_vec){0};
    else if (style->move != NDL_MOVE_FOLLOW)
        t->velocity = ndl_vec_scaled(
            ndl_vec_facing(style->angle +
                           (style->move == NDL_MOVE_VEER ? ndl_vec_angle(t->velocity) : 0)),
            NDL_FULL_SPEED);
    else if (heading.clutter != NDL_NONE && !style->foe)
        clear_clutter(t, heading.clutter);
    const ndl_object *foe = ndl_bot_object(t->run->game, style->foe);
    if (style->foe && foe->health > 0)
        attack(t, foe);
}

static ndl_command command_of(const turn *t)
{
    const ndl_game *game = t->run->game;
    ndl_command command =
        ndl_drive(game, t->velocity, t->style->gait, t->has_facing ? &t->facing : NULL);
    command.buttons = t->buttons;
    command.look = ndl_look_towards(game, t->look);
    command.fly = ndl_fly_along(t->bot, t->leg, game, t->node);
    const ndl_object *foe = t->buttons & NDL_BUTTON_FIRE ? t->foe : NULL;
    command.artifact = (uint8_t)(t->warps ? NDL_ARTIFACT_CHAOS_DEVICE
                                          : ndl_artifact_to_use(t->bot, t->leg, game, foe));
    return command;
}

ndl_leg_status ndl_play_tic(ndl_bot *bot, const ndl_leg *leg, ndl_run *run, const ndl_style *style)
{
    turn t = {bot, leg, run, style, *ndl_bot_body(run->game), .node = ndl_bot_look(bot, run->game)};
    t.at = ndl_vec_at(&t.body);
    if (run->phase != APPROACHING)
        return jump(&t);
    if (!ndl_route_passes(bot, t.node)) {
        // At speed, a corner of a pit is crossed before he has fallen far.
        if (!ndl_is_falling(run->game) || t.body.mom_z < -LONGEST_SKIM * NDL_UNIT)
            return NDL_LEG_LOST;
        return coast(&t, (ndl_command){0});
    }
    move(&t);
    if (is_ready_to_jump(&t))
        return jump(&t);
    act(&t, !ndl_sectors_are_busy(bot, leg, run->game));
    if (t.status == NDL_LEG_BLOCKED && !(t.buttons & NDL_BUTTON_USE))
        return NDL_LEG_BLOCKED;
    int32_t rounds = ndl_all_rounds(run->game), rockets = ndl_rockets(run->game);
    ndl_bot_step(bot, run, command_of(&t));
    run->techniques |= ndl_gait_techniques(style->gait);
    // Engines disagree on what follows so many intercepts.
    if (run->is_broken ||
        run->overruns & (1U << NDL_OVERRUN_INTERCEPTS | 1U << NDL_OVERRUN_ALL_GHOSTS))
        return NDL_LEG_DEAD;
    bool ends =
        leg->objective.trigger != NDL_NONE && bot->course->triggers[leg->objective.trigger].exit;
    bool is_over = is_done(&t, ndl_all_rounds(run->game) < rounds || !rounds);
    if (run->exit || (is_over && (ends || !ndl_run_is_dead(run))))
        return NDL_LEG_DONE;
    if (ndl_needs_rockets(&leg->spot) && ndl_rockets(run->game) < rockets)
        return rocket_hurts(&t) ? NDL_LEG_DONE : NDL_LEG_LOST;
    if (leg->objective.act == NDL_ACT_WAIT)
        t.status = NDL_LEG_WAITING;
    return ndl_run_is_dead(run)          ? NDL_LEG_DEAD
           : t.status == NDL_LEG_BLOCKED ? NDL_LEG_GOING
                                         : t.status;
}
