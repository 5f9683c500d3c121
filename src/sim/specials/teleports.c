// Teleporters.
#include "sim/actors/combat.h"
#include "sim/actors/players.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/physics/movement.h"
#include "sim/specials/specials.h"

enum { FOG_DISTANCE = 20, DAZED_TICS = 18, MOST_NUDGES = 10 };

void ndl_spawn_fog(ndl_world *world, ndl_fixed x, ndl_fixed y, ndl_fixed z)
{
    const ndl_roles *roles = world->roles;
    ndl_sound_from(world, ndl_spawn(world, roles->fog, x, y, z + roles->fog_height),
                   roles->teleport_sound);
}

// The first one in the lowest-numbered sector that has the tag and any.
static const ndl_object *find_destination(const ndl_world *world, int32_t tag)
{
    const ndl_object *best = NULL;
    uint32_t place = 0;
    for (const ndl_object *spot;
         (spot = ndl_next_of_type(world, world->roles->destination, &place));) {
        if (world->level->sectors[spot->sector].tag == tag &&
            (!best || spot->sector < best->sector))
            best = spot;
    }
    return best;
}

// Only Heretic's missiles ever come here. They keep their height and speed, and fliers their
// height. Heretic: P_Teleport
bool ndl_teleport_to(ndl_world *world, ndl_object *object, ndl_vertex at, ndl_angle angle)
{
    const ndl_object departure = *object;
    if (!ndl_force_move(world, object, at.x, at.y, false))
        return false;
    bool is_missile = object->flags & NDL_FLAG_MISSILE;
    ndl_raven_player *raven =
        object->player == NDL_NONE ? NULL : &world->raven.players[object->player];
    ndl_fixed height = departure.z - departure.floor;
    if (is_missile || (raven && raven->flight && height)) {
        object->z = NDL_MIN(object->floor + height, object->ceiling - object->height);
    } else if (!world->quirks.teleport_keeps_z) {
        object->z = object->floor;
        if (raven)
            raven->look = 0;
    }
    ndl_fixed lowered = is_missile ? world->roles->fog_height : 0;
    ndl_spawn_fog(world, departure.x, departure.y, departure.z - lowered);
    ndl_spawn_fog(world, at.x + FOG_DISTANCE * ndl_cosine(angle),
                  at.y + FOG_DISTANCE * ndl_sine(angle), object->z - lowered);
    object->angle = angle;
    ndl_update_wading(world, object);
    if (is_missile)
        ndl_steer(world, object, angle);
    else
        ndl_halt(object);
    if (raven && !raven->tome)
        object->reaction = DAZED_TICS;
    ndl_player *player = ndl_viewer_in(world, object);
    if (player) {
        player->eye = object->z + player->eye_height;
        world->boom.bobs[object->player] = (ndl_vertex){0};
    }
    return true;
}

// The traveller keeps its height above `floor`, or above its own new floor if that is NULL.
static bool arrive_silently(ndl_world *world, ndl_object *object, ndl_vertex at, ndl_angle turn,
                            const ndl_fixed *floor)
{
    ndl_fixed height = object->z - object->floor;
    if (!ndl_force_move(world, object, at.x, at.y, false))
        return false;
    ndl_vertex momentum = ndl_rotate((ndl_vertex){object->mom_x, object->mom_y}, turn);
    object->z = height + (floor ? *floor : object->floor);
    object->angle += turn;
    object->mom_x = momentum.x;
    object->mom_y = momentum.y;
    ndl_player *player = ndl_viewer_in(world, object);
    if (player) { // The eyes move at once, without a second tic of easing.
        ndl_fixed eye_speed = player->eye_speed;
        player->eye_speed = 0;
        ndl_update_view(world, player);
        player->eye_speed = eye_speed;
    }
    return true;
}

static const ndl_level_line *find_exit_line(const ndl_level *level, uint32_t entry, int32_t tag)
{
    ndl_keyed_run lines = ndl_level_lines_tagged(level, tag);
    for (uint32_t i = 0; i < lines.count; i++) {
        if (lines.at[i].index != entry && level->lines[lines.at[i].index].back != NDL_NONE)
            return &level->lines[lines.at[i].index];
    }
    return NULL;
}

// Rounding may leave a point on the wrong side of a line, where it would be teleported again.
static ndl_vertex nudge_to_side(ndl_vertex at, const ndl_divline *line, bool is_back)
{
    for (int nudges = 0; nudges < MOST_NUDGES && ndl_is_behind(line, at.x, at.y) != is_back;
         nudges++) {
        if (ndl_abs(line->dx) > ndl_abs(line->dy))
            at.y += (line->dx < 0) != is_back ? 1 : -1;
        else
            at.x += (line->dy < 0) != is_back ? -1 : 1;
    }
    return at;
}

// Boom: EV_SilentLineTeleport
static bool teleport_to_line(ndl_world *world, ndl_object *object, const ndl_divline *entry,
                             const ndl_level_line *exit, bool is_reversed)
{
    ndl_fixed along = ndl_abs(entry->dx) > ndl_abs(entry->dy)
                          ? ndl_div(object->x - entry->x, entry->dx)
                          : ndl_div(object->y - entry->y, entry->dy);
    along = is_reversed ? NDL_UNIT - along : along;
    ndl_angle turn = ndl_direction(exit->ray.dx, exit->ray.dy) -
                     ndl_direction(entry->dx, entry->dy) + (is_reversed ? 0 : NDL_ANGLE_180);
    ndl_vertex at = {exit->end.x - ndl_mul(along, exit->ray.dx),
                     exit->end.y - ndl_mul(along, exit->ray.dy)};
    const ndl_sector_state *front = &world->sectors.items[exit->front],
                           *back = &world->sectors.items[exit->back];
    bool steps_down = front->floor < back->floor;
    at = nudge_to_side(at, &exit->ray,
                       is_reversed || (steps_down && ndl_is_real_body(world, object)));
    return arrive_silently(world, object, at, turn, steps_down ? &back->floor : &front->floor);
}

// Vanilla: EV_Teleport
bool ndl_teleport(ndl_world *world, ndl_object *object, const ndl_effect *effect, uint32_t line,
                  int32_t tag)
{
    const ndl_divline *entry = &world->level->lines[line].ray;
    if (effect->kind == NDL_EFFECT_LINE_TELEPORT) {
        const ndl_level_line *exit = find_exit_line(world->level, line, tag);
        return exit && teleport_to_line(world, object, entry, exit, effect->is_reversed);
    }
    const ndl_object *spot = find_destination(world, tag);
    if (!spot || effect->kind == NDL_EFFECT_TELEPORT)
        return spot && ndl_teleport_to(world, object, (ndl_vertex){spot->x, spot->y}, spot->angle);
    // Boom: EV_SilentTeleport
    ndl_angle turn = ndl_direction(entry->dx, entry->dy) - spot->angle + NDL_ANGLE_90;
    return arrive_silently(world, object, (ndl_vertex){spot->x, spot->y}, turn, NULL);
}
