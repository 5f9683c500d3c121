// Turning a wanted velocity into a command. Moves are those of the keyboard, and turns those of a
// demo: 256 to a circle.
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

float ndl_approach_speed(float distance, float final)
{
    const float braking = 1.3F;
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

ndl_command ndl_drive(const ndl_object *body, ndl_vec velocity, ndl_gait gait,
                      const ndl_angle *facing)
{
    float most = gaits[gait].thrust, speed = ndl_vec_length(velocity);
    ndl_vec momentum = ndl_vec_of(body->mom_x, body->mom_y), way = ndl_vec_unit(velocity);
    // Drift is cancelled in full, however much speed is still wanted.
    float ahead = ndl_vec_dot(momentum, way), gain = NDL_MIN(speed - ahead, most);
    ndl_vec thrust = ndl_vec_along(ndl_vec_to(momentum, ndl_vec_scaled(way, ahead)), way, gain);
    float length = ndl_vec_length(thrust);
    thrust = ndl_vec_scaled(thrust, 32 * (length > most ? most / length : 1));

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

// Before Boom, the fist's key also gives the chainsaw, and the shotgun's the super shotgun.
uint8_t ndl_weapon_buttons(const ndl_game *game, uint32_t weapon)
{
    const ndl_player *player = ndl_bot_player(game);
    bool is_boom = ndl_game_rules(game)->complevel >= NDL_COMPLEVEL_BOOM;
    if (weapon == (player->next_weapon == NDL_NONE ? player->weapon : player->next_weapon))
        return 0;
    uint32_t key = weapon == NDL_WEAPON_SUPER_SHOTGUN && !is_boom ? NDL_WEAPON_SHOTGUN : weapon;
    return (uint8_t)(NDL_BUTTON_CHANGE | key << NDL_BUTTON_WEAPON_SHIFT);
}
