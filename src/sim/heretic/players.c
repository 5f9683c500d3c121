// Acting on a player's command: looking, flying, and life as a chicken.
#include "sim/heretic/heretic.h"
#include "sim/specials/specials.h"

enum {
    GAUNTLET_PULL = 100, // As a forward command.
    CHICKEN_MOVE_FACTOR = 2500,
    CHICKEN_TICS = SECONDS(40),
    CHICKEN_HEALTH = 30,
    FALLEN_EYE = UNITS(6),
    EYE_CLEARANCE = UNITS(4),
};

void ndl_start_heretic_player(ndl_world *world, ndl_player *player, bool is_afresh)
{
    ndl_raven_player *raven = ndl_raven_player_of(world, player);
    if (is_afresh)
        *raven = (ndl_raven_player){.ammo = {world->defs->misc.initial_bullets}};
    raven->chicken = 0;
    raven->storms[0] = raven->storms[1] = NDL_NO_OBJECT;
}

// A chicken's `a` is the weapon that it held.
static uint32_t weapon_kept_by(const ndl_world *world, const ndl_object *chicken)
{
    return (uint32_t)ndl_raven_of(world, chicken)->a % H_WEAPON_BEAK;
}

// The original takes the wings by using them, which fails while it is already flying.
// Heretic: G_PlayerFinishLevel
void ndl_leave_heretic_level(ndl_world *world, ndl_player *player)
{
    ndl_raven_player *raven = ndl_raven_player_of(world, player);
    for (size_t i = 0; i < NDL_ARTIFACT_COUNT; i++)
        raven->counts[i] = raven->counts[i] > 0;
    if (world->rules.mode == NDL_MODE_COOPERATIVE)
        ndl_use_artifact(world, player, NDL_ARTIFACT_WINGS);
    if (raven->chicken)
        player->weapon = weapon_kept_by(world, ndl_body_of(world, player));
    raven->flight = raven->tome = raven->chicken = raven->look = 0;
}

void ndl_set_flying(const ndl_world *world, ndl_object *body, bool is_flying)
{
    ndl_set_raven(world, body, NDL_RAVEN_FLYING, is_flying);
    ndl_clear_flags(body, NDL_FLAG_NO_GRAVITY);
    body->flags |= is_flying ? NDL_FLAG_NO_GRAVITY : 0;
}

// ---- Chickens ----

static void move_into(ndl_world *world, ndl_player *player, ndl_object *body, ndl_angle angle,
                      int32_t health)
{
    if (body->slot_use != NDL_SLOT_LIVE)
        return;
    body->angle = angle;
    body->player = ndl_player_number(world, player);
    player->health = body->health = health;
    player->body = ndl_slot_of(world, body);
}

// Heretic: P_ChickenMorphPlayer
void ndl_make_chicken_of(ndl_world *world, ndl_player *player)
{
    ndl_raven_player *raven = ndl_raven_player_of(world, player);
    if (raven->chicken && raven->chicken < CHICKEN_TICS - SECONDS(1) && !raven->tome)
        ndl_give_tome(raven);
    if (raven->chicken || player->powers[NDL_POWER_INVULNERABILITY])
        return;
    ndl_object *body = ndl_body_of(world, player);
    const ndl_object old = *body;
    ndl_enter_frame(world, body, H_FRAME_DISCARDED);
    ndl_spawn_fog(world, old.x, old.y, old.z);
    ndl_object *chicken = h_spawn_at(world, H_CHICKEN_PLAYER, &old, 0);
    move_into(world, player, chicken, old.angle, CHICKEN_HEALTH);
    ndl_set_raven(world, chicken, NDL_RAVEN_FLYING, ndl_has(world, body, NDL_RAVEN_FLYING));
    ndl_raven_of(world, chicken)->a = (int32_t)player->weapon;
    player->armor = player->armor_class = player->powers[NDL_POWER_INVISIBILITY] = raven->tome = 0;
    raven->chicken = CHICKEN_TICS;
    ndl_take_beak(world, player);
}

// Heretic: P_UndoPlayerChicken
bool ndl_end_chicken(ndl_world *world, ndl_player *player)
{
    ndl_raven_player *raven = ndl_raven_player_of(world, player);
    ndl_object *chicken = ndl_body_of(world, player);
    const ndl_object old = *chicken;
    const ndl_raven_object kept = *ndl_raven_of(world, chicken);
    ndl_enter_frame(world, chicken, H_FRAME_DISCARDED);
    ndl_object *body = h_spawn_at(world, H_PLAYER, &old, 0);
    if (!ndl_heretic_fits(world, body)) {
        ndl_remove(world, body);
        body = h_spawn_at(world, H_CHICKEN_PLAYER, &old, 0);
        move_into(world, player, body, old.angle, player->health);
        body->flags = old.flags;
        *ndl_raven_of(world, body) = (ndl_raven_object){.flags = kept.flags, .a = kept.a};
        raven->chicken = SECONDS(2);
        return false;
    }
    move_into(world, player, body, old.angle, NDL_FULL_HEALTH);
    body->flags |= ndl_player_number(world, player) << NDL_FLAG_COLOUR_SHIFT;
    body->reaction = 18;
    ndl_set_flying(world, body, kept.flags & NDL_RAVEN_FLYING);
    raven->chicken = raven->tome = 0;
    ndl_spawn_fog(world, old.x + 20 * ndl_cosine(old.angle), old.y + 20 * ndl_sine(old.angle),
                  old.z);
    player->next_weapon = weapon_kept_by(world, chicken);
    ndl_raise_weapon(world, player);
    return true;
}

// Heretic: P_ChickenPlayerThink
static void twitch(ndl_world *world, ndl_player *player, const ndl_raven_player *raven)
{
    ndl_object *body = ndl_body_of(world, player);
    if (player->health > 0)
        player->weapon_y = NDL_HELD_Y + raven->peck * (NDL_UNIT / 2);
    if (raven->chicken % 16)
        return;
    if (!(body->mom_x + body->mom_y) && h_random(world) < 160)
        body->angle += (ndl_angle)h_spread(world, 19);
    if (body->z <= body->floor && h_random(world) < 32) {
        body->mom_z += UNITS(1);
        ndl_enter_frame(world, body, H_FRAME_CHICKEN_PLAYER_PAIN_1);
    } else if (h_random(world) < 48) {
        ndl_sound_from(world, body, H_SOUND_CHICACT);
    }
}

// ---- Moving ----

static int32_t towards_level(int32_t look, int32_t step)
{
    look += look > 0 ? -step : look < 0 ? step : 0;
    return look > -step && look < step ? 0 : look;
}

static void look(ndl_raven_player *raven, int32_t amount)
{
    int32_t wanted = raven->look + NDL_LOOK_STEP * amount;
    if (amount == NDL_RECENTRE)
        raven->is_centring = true;
    else if (wanted >= NDL_LOWEST_LOOK && wanted <= NDL_HIGHEST_LOOK)
        raven->look = wanted;
    if (raven->is_centring)
        raven->is_centring = (raven->look = towards_level(raven->look, 8)) != 0;
}

static void fly(ndl_world *world, ndl_player *player, ndl_object *body, int32_t amount)
{
    ndl_raven_player *raven = ndl_raven_player_of(world, player);
    if (amount && raven->flight) {
        raven->lift = amount == NDL_RECENTRE ? raven->lift : 2 * amount;
        if (amount == NDL_RECENTRE || !ndl_has(world, body, NDL_RAVEN_FLYING))
            ndl_set_flying(world, body, amount != NDL_RECENTRE);
    } else if (amount > 0) {
        ndl_use_artifact(world, player, NDL_ARTIFACT_WINGS);
    }
    if (ndl_has(world, body, NDL_RAVEN_FLYING)) {
        body->mom_z = UNITS(raven->lift);
        raven->lift /= 2;
    }
}

static ndl_sector_special special_under(const ndl_world *world, const ndl_object *body)
{
    return ndl_profile_sector_special(world->profile, ndl_sector_of(world, body)->special);
}

// Heretic: P_MovePlayer
static void walk(ndl_world *world, ndl_player *player, const ndl_command *command)
{
    ndl_object *body = ndl_body_of(world, player);
    ndl_raven_player *raven = ndl_raven_player_of(world, player);
    const ndl_poses *poses = &world->roles->poses[raven->chicken != 0];
    body->angle += (ndl_angle)command->turn << 16;
    world->raven.is_on_ground = body->z <= body->floor || ndl_has(world, body, NDL_RAVEN_ON_THING);
    if (world->raven.is_on_ground || ndl_has(world, body, NDL_RAVEN_FLYING)) {
        int32_t factor = raven->chicken ? CHICKEN_MOVE_FACTOR : NDL_NORMAL_MOVE_FACTOR;
        int slip =
            special_under(world, body).is_ice && !(raven->flight && body->z > body->floor) ? 2 : 0;
        ndl_push(body, command->forward * factor >> slip, body->angle);
        ndl_push(body, command->right * factor >> slip, body->angle - NDL_ANGLE_90);
    }
    if ((command->forward || command->right) && body->frame == poses->stand)
        ndl_enter_frame(world, body, poses->run);
    look(raven, command->look);
    fly(world, player, body, command->fly);
}

// Heretic: P_CalcHeight
static void update_view(ndl_world *world, ndl_player *player)
{
    const ndl_object *body = ndl_body_of(world, player);
    bool is_aloft = ndl_has(world, body, NDL_RAVEN_FLYING) && !world->raven.is_on_ground;
    ndl_fixed eye =
        ndl_bob_view(world, player, is_aloft ? NDL_UNIT / 2 : ndl_measure_bob(world, player));
    if (ndl_raven_player_of(world, player)->chicken)
        eye = body->z + player->eye_height - UNITS(20);
    if (!(player->flags & NDL_PLAYER_DEAD) && body->z <= body->floor)
        eye -= h_depth_of(world, body);
    player->eye = NDL_MAX(NDL_MIN(eye, body->ceiling - EYE_CLEARANCE), body->floor + EYE_CLEARANCE);
}

// Heretic: P_PlayerInSpecialSector
static void feel_floor(ndl_world *world, ndl_player *player)
{
    ndl_object *body = ndl_body_of(world, player);
    if (body->z != ndl_sector_of(world, body)->floor)
        return;
    ndl_sector_special floor = special_under(world, body);
    if (!floor.is_wind)
        ndl_push(body, floor.push, floor.push_angle);
    if (floor.is_lava && ndl_on_beat(world, 16))
        ndl_burn_in_lava(world, body, floor.damage);
    else if (floor.damage && ndl_on_beat(world, 32))
        ndl_damage(world, body, NULL, NULL, floor.damage);
    if (floor.is_secret)
        ndl_find_secret(world, player, body->sector);
}

// Heretic: P_DeathThink
static void lie_dead(ndl_world *world, ndl_player *player, uint8_t buttons)
{
    ndl_object *body = ndl_body_of(world, player);
    int32_t *look = &ndl_raven_player_of(world, player)->look, rise = (60 - *look) / 8;
    bool is_skull = body->type == H_PLAYER_SKULL;
    ndl_move_psprites(world, player);
    world->raven.is_on_ground = body->z <= body->floor;
    player->eye_height = is_skull ? FALLEN_EYE : NDL_MAX(player->eye_height - UNITS(1), FALLEN_EYE);
    player->eye_speed = 0;
    if (!is_skull)
        *look = towards_level(*look, 6);
    else if (world->raven.is_on_ground && *look < 60)
        *look += rise ? NDL_MIN(rise, 6) : (int32_t)(world->state.status.time % 2);
    update_view(world, player);
    ndl_brood(world, player, buttons);
    if (buttons & NDL_BUTTON_USE)
        ndl_raven_of(world, body)->b = H_MARKED;
}

static void request_weapon(const ndl_world *world, ndl_player *player, uint32_t wanted)
{
    if (wanted == H_WEAPON_STAFF && ndl_has_weapon(player, H_WEAPON_GAUNTLETS) &&
        player->weapon != H_WEAPON_GAUNTLETS)
        wanted = H_WEAPON_GAUNTLETS;
    if (wanted != player->weapon && ndl_has_weapon(player, wanted) &&
        ndl_profile_has_weapon(world->profile, wanted))
        player->next_weapon = wanted;
}

static void close_tome(ndl_world *world, ndl_player *player)
{
    uint32_t frame = player->weapon_sprite.frame;
    if (player->weapon == H_WEAPON_STAFF || player->weapon == H_WEAPON_GAUNTLETS) {
        player->next_weapon = player->weapon;
    } else if (player->weapon == H_WEAPON_PHOENIX_ROD && frame != H_FRAME_PHOENIX_ROD_READY &&
               frame != H_FRAME_PHOENIX_ROD_RAISE) {
        h_set_weapon_frame(world, player, H_FRAME_PHOENIX_ROD_READY);
        ndl_raven_player_of(world, player)->ammo[H_WEAPON_PHOENIX_ROD - 1]--;
        player->refires = 0;
    }
}

// The body can be changed for another at several points.
// Heretic: P_PlayerThink
void ndl_run_heretic_player(ndl_world *world, ndl_player *player)
{
    ndl_raven_player *raven = ndl_raven_player_of(world, player);
    ndl_object *body = ndl_body_of(world, player);
    ndl_command *command = &world->commands[ndl_player_number(world, player)];
    if (body->flags & NDL_FLAG_JUST_ATTACKED) {
        command->forward = GAUNTLET_PULL;
        command->right = 0;
        command->turn = 0;
    }
    ndl_clear_flags(body, NDL_FLAG_JUST_ATTACKED | NDL_FLAG_NO_CLIP);
    body->flags |= player->flags & NDL_PLAYER_NO_CLIP ? NDL_FLAG_NO_CLIP : 0;
    if (player->flags & NDL_PLAYER_DEAD) {
        lie_dead(world, player, command->buttons);
        return;
    }
    if (raven->chicken)
        twitch(world, player, raven);
    if (body->reaction)
        body->reaction--;
    else
        walk(world, player, command);
    update_view(world, player);
    feel_floor(world, player);
    ndl_use_artifact(world, player, command->artifact);
    if (command->buttons & NDL_BUTTON_SYSTEM)
        command->buttons = 0;
    if (command->buttons & NDL_BUTTON_CHANGE)
        request_weapon(world, player, command->buttons >> NDL_BUTTON_WEAPON_SHIFT & 7);
    ndl_press_use(world, player, command->buttons);
    raven->peck -= raven->chicken && raven->peck ? 3 : 0;
    if (ndl_count_down(&raven->chicken))
        ndl_end_chicken(world, player);
    ndl_move_psprites(world, player);
    body = ndl_body_of(world, player);
    ndl_run_timers(player, body);
    if (ndl_count_down(&raven->flight)) {
        raven->is_centring |= body->z != body->floor;
        ndl_set_flying(world, body, false);
    }
    if (ndl_count_down(&raven->tome))
        close_tome(world, player);
}
