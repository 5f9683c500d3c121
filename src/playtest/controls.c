// Turning a wanted velocity into a command. Moves are those of the keyboard, and turns those of a
// demo: 256 to a circle.
#include "defs/profile.h"
#include "playtest/bot.h"

enum { RUN = 50, SIDESTEP = 40, TURN_SHIFT = 24 };

// Vanilla: P_Thrust gives a 32nd of a unit for each unit of a command.
static const struct {
    float forward, side, thrust;
    ndl_angle slant; // Of the face from the thrust.
} gaits[] = {
    [NDL_GAIT_RUN] = {RUN, SIDESTEP, RUN / 32.0F, 0},
    [NDL_GAIT_STRAFE] = {RUN, SIDESTEP, 2.001F, 0x1B7DD0D0},
    [NDL_GAIT_STRAFE_50] = {RUN, RUN, 2.21F, NDL_ANGLE_45},
};

// What the sector does to a player's moves.
typedef struct traction {
    float grip;   // The share of his thrust that tells.
    ndl_vec push; // On each tic.
} traction;

// Heretic: P_Thrust, P_PlayerInSpecialSector
static traction traction_of(const ndl_game *game)
{
    const ndl_object *body = ndl_bot_body(game);
    const ndl_sector_state *sector = &ndl_world_sectors(ndl_game_world(game))[body->sector];
    if (!sector->special)
        return (traction){.grip = 1};
    ndl_sector_special special = ndl_decode_sector(game, sector->special);
    bool pushes = special.is_wind ? body->mom_x || body->mom_y : body->z == sector->floor;
    bool slips = special.is_ice && !(ndl_bot_raven(game)->flight && body->z > body->floor);
    return (traction){slips ? 0.25F : 1,
                      ndl_vec_scaled(ndl_vec_facing(special.push_angle),
                                     pushes ? (float)special.push / NDL_UNIT : 0)};
}

float ndl_approach_speed(const ndl_game *game, float distance, float final)
{
    const float braking = 1.3F * traction_of(game).grip;
    float speed = sqrtf(final * final + 2 * braking * distance);
    // The last step must end on the point.
    return final > 0 ? speed : NDL_MIN(speed, distance * 0.7F);
}

ndl_angle ndl_nearest_facing(const ndl_object *body, ndl_angle angle)
{
    ndl_angle turn = (angle - body->angle + (1U << (TURN_SHIFT - 1))) >> TURN_SHIFT;
    return body->angle + (turn << TURN_SHIFT);
}

static int8_t rounded(float value)
{
    return (int8_t)floorf(value + 0.5F);
}

ndl_command ndl_drive(const ndl_game *game, ndl_vec velocity, ndl_gait gait,
                      const ndl_angle *facing)
{
    const ndl_object *body = ndl_bot_body(game);
    const traction ground = traction_of(game);
    float most = gaits[gait].thrust * ground.grip, speed = ndl_vec_length(velocity);
    ndl_vec momentum = ndl_vec_along(ndl_vec_of(body->mom_x, body->mom_y), ground.push, 1);
    ndl_vec way = ndl_vec_unit(velocity);
    // Drift is cancelled in full, however much speed is still wanted.
    float ahead = ndl_vec_dot(momentum, way), gain = NDL_MIN(speed - ahead, most);
    ndl_vec thrust = ndl_vec_along(ndl_vec_to(momentum, ndl_vec_scaled(way, ahead)), way, gain);
    float length = ndl_vec_length(thrust);
    thrust = ndl_vec_scaled(thrust, 32 / ground.grip * (length > most ? most / length : 1));

    ndl_angle angle = body->angle;
    if (facing)
        angle = *facing;
    else if (gait != NDL_GAIT_RUN && gain == most)
        angle = ndl_vec_angle(thrust) + gaits[gait].slant;
    else if (speed > 1)
        angle = ndl_vec_angle(way);
    angle = ndl_nearest_facing(body, angle);
    ndl_vec face = ndl_vec_facing(angle);
    float forward = ndl_vec_dot(face, thrust), right = ndl_vec_cross(thrust, face);
    float excess = NDL_MAX(fabsf(forward) / gaits[gait].forward, fabsf(right) / gaits[gait].side);
    excess = NDL_MAX(excess, 1);
    return (ndl_command){.forward = rounded(forward / excess),
                         .right = rounded(right / excess),
                         .turn = (int16_t)((angle - body->angle) >> 16)};
}

int8_t ndl_look_towards(const ndl_game *game, int32_t look)
{
    enum { FASTEST = 2 }; // As with a key.
    int32_t steps = (look - ndl_bot_raven(game)->look) / NDL_LOOK_STEP;
    return (int8_t)NDL_MAX(-FASTEST, NDL_MIN(steps, FASTEST));
}

// Before Boom, the fist's key also gives the chainsaw, and the shotgun's the super shotgun.
uint8_t ndl_weapon_buttons(const ndl_game *game, uint32_t weapon)
{
    const ndl_player *player = ndl_bot_player(game);
    bool has_own_key = ndl_bot_profile(game)->quirks->literal_weapons;
    if (weapon == (player->next_weapon == NDL_NONE ? player->weapon : player->next_weapon))
        return 0;
    uint32_t key = weapon == NDL_WEAPON_SUPER_SHOTGUN && !has_own_key ? NDL_WEAPON_SHOTGUN : weapon;
    return (uint8_t)(NDL_BUTTON_CHANGE | key << NDL_BUTTON_WEAPON_SHIFT);
}
