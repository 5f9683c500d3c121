// Acting on a player's command.
#include "defs/boom/specials.h"
#include "defs/doom/names.h"
#include "sim/actors/combat.h"
#include "sim/actors/players.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/core/random.h"
#include "sim/physics/movement.h"
#include "sim/specials/specials.h"

enum {

    CHAINSAW_PULL = 100, // As a forward command.
    USE_RANGE = UNITS(64),
    FALLEN_EYE = UNITS(6),
    DEAD_TURN = NDL_ANGLE_90 / 18,
    FLOOR_DAMAGE_PERIOD = 32,
    EXIT_FLOOR_HEALTH = 10,
};

// On ice a player bobs as if the floor were ordinary.
// Vanilla: P_Thrust
static void thrust(ndl_world *world, ndl_object *body, int32_t amount, ndl_angle angle,
                   ndl_floor_friction footing)
{
    ndl_push(body, amount * footing.move_factor, angle);
    if (!world->quirks.bob_momentum)
        return;
    bool is_muddy = footing.friction < NDL_NORMAL_FRICTION;
    ndl_vertex push =
        ndl_polar(amount * (is_muddy ? footing.move_factor : NDL_NORMAL_MOVE_FACTOR), angle);
    ndl_vertex *bob = &world->boom.bobs[body->player];
    *bob = (ndl_vertex){bob->x + push.x, bob->y + push.y};
}

// Vanilla: P_MovePlayer
static void walk(ndl_world *world, ndl_object *body, const ndl_command *command)
{
    body->angle += (ndl_angle)command->turn << 16;
    world->boom.is_on_ground = body->z <= body->floor;
    if (!command->forward && !command->right && !world->quirks.always_runs)
        return;
    if (world->boom.is_on_ground || body->flags & NDL_FLAG_BOUNCES) {
        ndl_floor_friction footing = ndl_take_footing(world, body);
        thrust(world, body, command->forward, body->angle, footing);
        thrust(world, body, command->right, body->angle - NDL_ANGLE_90, footing);
    }
    if (body->frame == FRAME_PLAYER_STAND)
        ndl_enter_frame(world, body, FRAME_PLAYER_RUN_1);
}

static bool floor_gets_through(ndl_world *world, const ndl_player *player,
                               const ndl_sector_special *floor)
{
    return floor->ends_level || !player->powers[NDL_POWER_SUIT] ||
           (floor->leak && ndl_random(world, NDL_PR_SLIME) < floor->leak);
}

static void meet_death(ndl_world *world, const ndl_player *player, ndl_death death)
{
    bool is_protected = player->powers[NDL_POWER_SUIT] || player->powers[NDL_POWER_INVULNERABILITY];
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        const ndl_player *victim = ndl_player_at(world, i);
        if (death >= NDL_DEATH_AND_EXIT
                ? victim->flags & NDL_PLAYER_PRESENT
                : victim == player && (death == NDL_DEATH_CERTAIN || !is_protected))
            ndl_damage(world, ndl_body_of(world, victim), NULL, NULL, NDL_CERTAIN_DEATH);
    }
    if (death >= NDL_DEATH_AND_EXIT)
        ndl_exit_level(world, death == NDL_DEATH_AND_SECRET_EXIT);
}

void ndl_find_secret(ndl_world *world, ndl_player *player, uint32_t sector)
{
    int32_t *special = &world->sectors.items[sector].special, rest = *special & ~NDL_SECTOR_SECRET;
    *special = (uint32_t)rest > NDL_SECTOR_ORIGINAL ? rest : 0;
    player->score.secrets++;
    ndl_emit(world, (ndl_event){.kind = NDL_EVENT_SECRET,
                                .sector = sector,
                                .player = ndl_player_number(world, player)});
}

// Vanilla: P_PlayerInSpecialSector
static void feel_floor(ndl_world *world, ndl_player *player, ndl_object *body)
{
    const ndl_sector_state *sector = ndl_sector_of(world, body);
    if (!sector->special || body->z != sector->floor)
        return;
    ndl_sector_special floor = ndl_profile_sector_special(world->profile, sector->special);
    if (floor.ends_level && ndl_is_on(world, NDL_COMP_GOD))
        ndl_set_player_flag(player, NDL_PLAYER_GOD, false);
    if (floor.damage && floor_gets_through(world, player, &floor) &&
        ndl_on_beat(world, FLOOR_DAMAGE_PERIOD))
        ndl_damage(world, body, NULL, NULL, floor.damage);
    if (floor.death)
        meet_death(world, player, floor.death);
    if (floor.is_secret)
        ndl_find_secret(world, player, body->sector);
    if (floor.ends_level && player->health <= EXIT_FLOOR_HEALTH)
        ndl_exit_level(world, false);
}

// The first special line takes the press, even one that is not for pressing, unless it has Boom's
// flag to pass it on.
// Vanilla: PTR_UseTraverse
static bool reach_past(ndl_world *world, const ndl_divline *path, const ndl_intercept *met,
                       void *context)
{
    (void)path;
    ndl_object *body = context;
    const ndl_level_line *line = &world->level->lines[met->line];
    if (world->line_specials.items[met->line]) {
        if (!ndl_is_behind(&line->ray, body->x, body->y))
            ndl_use_line(world, met->line, body);
        return line->flags & NDL_BOOM_PASS_USE;
    }
    bool is_open = ndl_measure_gap(world, line) > 0;
    if (!is_open)
        ndl_sound_from(world, body, world->roles->blank_wall_sound);
    return is_open;
}

// Vanilla: P_UseLines
void ndl_press_use(ndl_world *world, ndl_player *player, uint8_t buttons)
{
    ndl_object *body = ndl_body_of(world, player);
    if (ndl_note_button(player, NDL_PLAYER_HOLDS_USE, buttons & NDL_BUTTON_USE))
        ndl_path_traverse(world, ndl_divline_from(body, body->angle, USE_RANGE), NDL_TRACE_LINES,
                          reach_past, body);
}

void ndl_run_timers(ndl_player *player, ndl_object *body)
{
    if (player->powers[NDL_POWER_BERSERK])
        player->powers[NDL_POWER_BERSERK]++;
    if (ndl_count_down(&player->powers[NDL_POWER_INVISIBILITY]))
        ndl_clear_flags(body, NDL_FLAG_SHADOW);
    ndl_count_down(&player->powers[NDL_POWER_INVULNERABILITY]);
    ndl_count_down(&player->powers[NDL_POWER_VISOR]);
    ndl_count_down(&player->powers[NDL_POWER_SUIT]);
    ndl_count_down(&player->damage_count);
    ndl_count_down(&player->bonus_count);
}

void ndl_drag_towards(ndl_object *body, const ndl_object *victim)
{
    enum { SAW_TURN = NDL_ANGLE_90 / 20, SAW_OVERSHOOT = NDL_ANGLE_90 / 21 };
    ndl_angle turn = ndl_bearing(body, victim) - body->angle;
    bool is_left = turn <= NDL_ANGLE_180;
    ndl_angle size = is_left ? turn : 0 - turn;
    ndl_angle drag = size > SAW_TURN ? size - SAW_OVERSHOOT : SAW_TURN;
    body->angle += is_left ? drag : 0 - drag;
    body->flags |= NDL_FLAG_JUST_ATTACKED;
}

// Returns true once there is no further to turn.
static bool turn_to_killer(const ndl_world *world, const ndl_player *player, ndl_object *body)
{
    if (!player->attacker || player->attacker == player->body)
        return true;
    ndl_angle turn = ndl_bearing(body, ndl_object_in(world, player->attacker)) - body->angle;
    bool is_last = turn < DEAD_TURN || 0 - turn < DEAD_TURN;
    body->angle += is_last ? turn : turn < NDL_ANGLE_180 ? DEAD_TURN : 0U - DEAD_TURN;
    return is_last;
}

void ndl_brood(ndl_world *world, ndl_player *player, uint8_t buttons)
{
    if (turn_to_killer(world, player, ndl_body_of(world, player)))
        ndl_count_down(&player->damage_count);
    if (buttons & NDL_BUTTON_USE)
        player->flags = (player->flags & ~(uint32_t)NDL_PLAYER_DEAD) | NDL_PLAYER_RESTARTING;
}

// Vanilla: P_DeathThink
static void lie_dead(ndl_world *world, ndl_player *player, ndl_object *body, uint8_t buttons)
{
    ndl_move_psprites(world, player);
    player->eye_height = NDL_MAX(player->eye_height - UNITS(1), FALLEN_EYE);
    player->eye_speed = 0;
    world->boom.is_on_ground = body->z <= body->floor;
    ndl_update_view(world, player);
    ndl_brood(world, player, buttons);
}

// Vanilla: P_PlayerThink
void ndl_run_player(ndl_world *world, ndl_player *player)
{
    ndl_object *body = ndl_body_of(world, player);
    ndl_command *command = &world->commands[ndl_player_number(world, player)];
    if (body->flags & NDL_FLAG_JUST_ATTACKED)
        *command = (ndl_command){.forward = CHAINSAW_PULL, .buttons = command->buttons};
    ndl_clear_flags(body, NDL_FLAG_JUST_ATTACKED | NDL_FLAG_NO_CLIP);
    if (player->flags & NDL_PLAYER_NO_CLIP)
        body->flags |= NDL_FLAG_NO_CLIP;
    if (player->flags & NDL_PLAYER_DEAD) {
        lie_dead(world, player, body, command->buttons);
        return;
    }

    if (body->reaction)
        body->reaction--;
    else
        walk(world, body, command);
    ndl_update_view(world, player);
    feel_floor(world, player, body);
    if (command->buttons & NDL_BUTTON_SYSTEM)
        command->buttons = 0;
    if (command->buttons & NDL_BUTTON_CHANGE)
        ndl_request_weapon(world, player, command->buttons >> NDL_BUTTON_WEAPON_SHIFT);
    ndl_press_use(world, player, command->buttons);
    ndl_move_psprites(world, player);
    ndl_run_timers(player, body);
}
