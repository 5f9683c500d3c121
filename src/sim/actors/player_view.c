// What a player's eyes make of the body's state: their height, the palette and the colour map.
#include "sim/actors/players.h"
#include "sim/core/objects.h"
#include "sim/physics/movement.h"

enum {
    WIDEST_BOB = UNITS(16),
    BOB_PERIOD = 20,
    HEAD_CLEARANCE = UNITS(4),
    EYE_SPRING = NDL_UNIT / 4,
    WARNING_TICS = 128, // A power blinks for this long before it ends.
    BERSERK_GLOW = 12,
    BERSERK_FADE_TICS = 64,
};

enum { FIRST_RED = 1, LAST_RED = 8, FIRST_GOLD = 9, LAST_GOLD = 12, GREEN = 13 }; // In PLAYPAL.
enum { VISOR_COLORMAP = 1, INVERSE_COLORMAP = 32 };

void ndl_ease_step(ndl_player *player, ndl_fixed rise)
{
    player->eye_height -= rise;
    player->eye_speed = (NDL_STANDING_EYE - player->eye_height) >> 3;
}

// A speed of 0 means at rest, so one that passes through 0 is nudged off it.
static void spring_back(ndl_player *player)
{
    player->eye_height += player->eye_speed;
    if (player->eye_height > NDL_STANDING_EYE) {
        player->eye_height = NDL_STANDING_EYE;
        player->eye_speed = 0;
    } else if (player->eye_height < NDL_STANDING_EYE / 2) {
        player->eye_height = NDL_STANDING_EYE / 2;
        player->eye_speed = NDL_MAX(player->eye_speed, 1);
    }
    if (player->eye_speed)
        player->eye_speed = player->eye_speed == -EYE_SPRING ? 1 : player->eye_speed + EYE_SPRING;
}

// The bob shifts the weapon, and so changes how long that takes to lower.
ndl_fixed ndl_measure_bob(ndl_world *world, const ndl_player *player)
{
    const ndl_object *body = ndl_body_of(world, player);
    ndl_vertex mom = world->quirks.bob_momentum ? world->boom.bobs[ndl_player_number(world, player)]
                                                : (ndl_vertex){body->mom_x, body->mom_y};
    ndl_fixed bob = (ndl_mul(mom.x, mom.x) + ndl_mul(mom.y, mom.y)) >> 2;
    bool skates =
        world->quirks.friction_thinkers && ndl_friction_of(world, body) > NDL_NORMAL_FRICTION;
    return ndl_is_on(world, NDL_OPTION_PLAYER_BOBBING)
               ? NDL_MIN(bob, skates ? WIDEST_BOB / 4 : WIDEST_BOB)
               : 0;
}

ndl_fixed ndl_bob_view(ndl_world *world, ndl_player *player, ndl_fixed bob)
{
    player->bob = bob;
    if (!(player->flags & NDL_PLAYER_DEAD))
        spring_back(player);
    ndl_angle phase = NDL_FINE_ANGLES / BOB_PERIOD * world->state.status.time << NDL_FINE_SHIFT;
    return ndl_body_of(world, player)->z + player->eye_height + ndl_mul(bob / 2, ndl_sine(phase));
}

// Vanilla: P_CalcHeight
void ndl_update_view(ndl_world *world, ndl_player *player)
{
    const ndl_object *body = ndl_body_of(world, player);
    player->bob = ndl_measure_bob(world, player);
    if (world->has_extras && !world->boom.is_on_ground) { // Wind over deep water goes by this.
        player->eye = NDL_MIN(body->z + NDL_STANDING_EYE, body->ceiling - HEAD_CLEARANCE);
        return;
    }
    if (!world->has_extras && body->z > body->floor) {
        player->eye = body->z + player->eye_height;
        return;
    }
    ndl_fixed eye = ndl_bob_view(world, player, player->bob);
    player->eye = NDL_MIN(eye, body->ceiling - HEAD_CLEARANCE);
}

bool ndl_power_shows(const ndl_player *player, ndl_power power)
{
    return player->powers[power] > WARNING_TICS || player->powers[power] & 8;
}

static uint32_t shade(int32_t glow, int32_t first, int32_t last)
{
    return (uint32_t)NDL_MIN(first + 1 + (glow - 1) / 8, last);
}

// Vanilla: ST_doPaletteStuff
uint32_t ndl_player_palette(const ndl_player *player)
{
    int32_t red = player->damage_count, berserk = player->powers[NDL_POWER_BERSERK];
    if (berserk > 0)
        red = NDL_MAX(red, BERSERK_GLOW - berserk / BERSERK_FADE_TICS);
    if (red > 0)
        return shade(red, FIRST_RED, LAST_RED);
    if (player->bonus_count > 0)
        return shade(player->bonus_count, FIRST_GOLD, LAST_GOLD);
    return ndl_power_shows(player, NDL_POWER_SUIT) ? GREEN : 0;
}

uint32_t ndl_player_colormap(const ndl_player *player)
{
    if (player->powers[NDL_POWER_INVULNERABILITY])
        return ndl_power_shows(player, NDL_POWER_INVULNERABILITY) ? INVERSE_COLORMAP : 0;
    return ndl_power_shows(player, NDL_POWER_VISOR) ? VISOR_COLORMAP : 0;
}
