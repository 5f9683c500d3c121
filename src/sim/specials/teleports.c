// Teleporters.
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/physics/movement.h"
#include "sim/specials/specials.h"

enum { FOG_DISTANCE = 20, DAZED_TICS = 18 };

void ndl_spawn_fog(ndl_world *world, ndl_fixed x, ndl_fixed y, ndl_fixed z)
{
    ndl_sound_from(world, ndl_spawn(world, NDL_THING_TELEPORT_FOG, x, y, z), NDL_SOUND_TELEPT);
}

// The first one in the lowest-numbered sector that has the tag and any.
static const ndl_object *find_destination(const ndl_world *world, int32_t tag)
{
    const ndl_object *best = NULL;
    uint32_t turn = 0;
    for (const ndl_object *spot;
         (spot = ndl_next_of_type(world, NDL_THING_TELEPORT_DESTINATION, &turn));) {
        if (world->level->sectors[spot->sector].tag == tag &&
            (!best || spot->sector < best->sector))
            best = spot;
    }
    return best;
}

void ndl_teleport(ndl_world *world, ndl_object *object, int32_t tag)
{
    const ndl_object *spot = find_destination(world, tag), departure = *object;
    if (!spot || !ndl_force_move(world, object, spot->x, spot->y))
        return;
    if (ndl_edition_of(world) != NDL_EDITION_FINAL) // Final Doom forgets to.
        object->z = object->floor;
    ndl_spawn_fog(world, departure.x, departure.y, departure.z);
    ndl_spawn_fog(world, spot->x + FOG_DISTANCE * ndl_cosine(spot->angle),
                  spot->y + FOG_DISTANCE * ndl_sine(spot->angle), object->z);
    object->angle = spot->angle;
    ndl_halt(object);

    ndl_player *player = ndl_player_of(world, object);
    if (player) {
        player->eye = object->z + player->eye_height;
        object->reaction = DAZED_TICS;
    }
}
