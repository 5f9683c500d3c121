// Choosing the face on the status bar.
#include "ui/doom/face.h"
#include "base/fixed.h"
#include "base/hash.h"
#include "base/memory.h"
#include "ui/canvas.h"

enum {
    GLANCE_TICS = NDL_TICS_PER_SECOND / 2,
    WINCE_TICS = NDL_TICS_PER_SECOND,
    GRIN_TICS = 2 * NDL_TICS_PER_SECOND,
    RAGE_DELAY = 2 * NDL_TICS_PER_SECOND,
    SHOCKING_CHANGE = 20,
    FULL_HEALTH = 100,
    INJURY_LEVELS = 5,
    GLANCES = 3,
};

typedef struct expression {
    ndl_mood mood;
    int32_t tics;
    ndl_name picture;
} expression;

static int injury_of(const ndl_player *player)
{
    int32_t lost = FULL_HEALTH - NDL_MAX(0, NDL_MIN(player->health, FULL_HEALTH));
    return lost * INJURY_LEVELS / (FULL_HEALTH + 1);
}

ndl_portrait ndl_portrait_start(const ndl_player *player)
{
    return (ndl_portrait){.picture = ndl_lump_name("STFST%d0", injury_of(player)),
                          .last_health = player->health,
                          .last_weapons = player->weapons};
}

static expression wince(const ndl_portrait *face, const ndl_world *world, const ndl_player *player)
{
    int injury = injury_of(player);
    // As in the original, which subtracts the wrong way round: it takes a gain to shock the face.
    if (player->health > (int64_t)face->last_health + SHOCKING_CHANGE)
        return (expression){NDL_MOOD_ATTACKED, WINCE_TICS, ndl_lump_name("STFOUCH%d", injury)};
    expression result = {NDL_MOOD_HURT, WINCE_TICS, ndl_lump_name("STFKILL%d", injury)};
    if (player->attacker == NDL_NO_OBJECT || player->attacker == player->body)
        return result;
    uint32_t count;
    const ndl_object *objects = ndl_world_objects(world, &count);
    const ndl_object *body = &objects[player->body], *attacker = &objects[player->attacker];
    ndl_angle bearing =
        ndl_direction(ndl_sub(attacker->x, body->x), ndl_sub(attacker->y, body->y)) - body->angle;
    result.mood = NDL_MOOD_ATTACKED;
    if (bearing + NDL_ANGLE_45 > NDL_ANGLE_90)
        result.picture = ndl_lump_name("STFT%c%d0", bearing > NDL_ANGLE_180 ? 'R' : 'L', injury);
    return result;
}

static expression strongest_feeling(const ndl_portrait *face, const ndl_world *world,
                                    const ndl_player *player)
{
    if (player->health <= 0)
        return (expression){NDL_MOOD_DEAD, 1, {"STFDEAD0"}};
    if (player->bonus_count && player->weapons != face->last_weapons)
        return (expression){NDL_MOOD_PLEASED, GRIN_TICS,
                            ndl_lump_name("STFEVL%d", injury_of(player))};
    if (player->damage_count)
        return wince(face, world, player);
    if (face->firing_tics > RAGE_DELAY)
        return (expression){NDL_MOOD_FIRING, 1, ndl_lump_name("STFKILL%d", injury_of(player))};
    if ((player->flags & NDL_PLAYER_GOD) || player->powers[NDL_POWER_INVULNERABILITY])
        return (expression){NDL_MOOD_DIVINE, 1, {"STFGOD0"}};
    return (expression){0};
}

void ndl_portrait_tic(ndl_portrait *face, const ndl_world *world, uint32_t number)
{
    const ndl_player *player = ndl_world_player(world, number);
    if (face->mood <= NDL_MOOD_FIRING)
        face->firing_tics = player->flags & NDL_PLAYER_HOLDS_FIRE ? face->firing_tics + 1 : 0;
    expression next = strongest_feeling(face, world, player);
    bool changes = next.mood != NDL_MOOD_CALM && next.mood >= face->mood;
    if (!changes && face->tics_left == 0) {
        uint32_t glance = ndl_random_below(&face->random, GLANCES);
        next = (expression){NDL_MOOD_CALM, GLANCE_TICS,
                            ndl_lump_name("STFST%d%u", injury_of(player), glance)};
        changes = true;
    }
    if (changes) {
        face->picture = next.picture;
        face->mood = next.mood;
        face->tics_left = next.tics;
    }
    face->tics_left--;
    face->last_health = player->health;
    if (player->bonus_count)
        face->last_weapons = player->weapons;
}
