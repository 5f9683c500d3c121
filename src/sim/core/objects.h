// The life of objects: slots, placement and frames. Functions take objects by pointer, and NULL is
// none; objects keep each other's slots.
#ifndef NDL_SIM_CORE_OBJECTS_H
#define NDL_SIM_CORE_OBJECTS_H

#include "sim/core/random.h"

// Heights for ndl_spawn.
#define NDL_ON_FLOOR INT32_MIN
#define NDL_ON_CEILING INT32_MAX

// For NDL_NO_OBJECT, gives an object at the origin with no size, health or flags.
static inline ndl_object *ndl_object_in(const ndl_world *world, uint32_t slot)
{
    return &world->objects.items[slot];
}

static inline ndl_object *ndl_object_or_null(const ndl_world *world, uint32_t slot)
{
    return slot ? ndl_object_in(world, slot) : NULL;
}

static inline uint32_t ndl_slot_of(const ndl_world *world, const ndl_object *object)
{
    return object ? (uint32_t)(object - world->objects.items) : NDL_NO_OBJECT;
}

static inline const ndl_thing_def *ndl_def_of(const ndl_world *world, const ndl_object *object)
{
    return &world->defs->things[object->type];
}

// Under the original's rules every object has the same one, and nothing depends on it.
static inline ndl_object_extra *ndl_extra_of(ndl_world *world, const ndl_object *object)
{
    return world->has_extras ? &world->object_extras.items[object - world->objects.items]
                             : &world->spare_extra;
}

static inline uint32_t ndl_flags2_of(ndl_world *world, const ndl_object *object)
{
    return world->has_extras ? ndl_extra_of(world, object)->flags2
                             : ndl_def_of(world, object)->flags2;
}

// Only with ndl_quirks.raven_state.
static inline ndl_raven_object *ndl_raven_of(const ndl_world *world, const ndl_object *object)
{
    return &world->raven_objects.items[object - world->objects.items];
}

// Whether it has any of those NDL_RAVEN_ bits. Never in other games.
static inline bool ndl_has(const ndl_world *world, const ndl_object *object, uint32_t raven_flags)
{
    return world->quirks.raven_state && ndl_raven_of(world, object)->flags & raven_flags;
}

static inline void ndl_set_raven(const ndl_world *world, const ndl_object *object, uint32_t flags,
                                 bool is_set)
{
    uint32_t *own = &ndl_raven_of(world, object)->flags;
    *own = is_set ? *own | flags : *own & ~flags;
}

static inline void ndl_update_wading(const ndl_world *world, const ndl_object *object)
{
    if (world->quirks.raven_state)
        ndl_set_raven(world, object, NDL_RAVEN_SUNK,
                      ndl_has(world, object, NDL_RAVEN_WADES) &&
                          ndl_terrain_of(world, object->sector));
}

// Touching counts.
static inline bool ndl_heights_meet(const ndl_object *a, const ndl_object *b)
{
    return a->z <= b->z + b->height && a->z + a->height >= b->z;
}

// A type's flags, less those that these rules do not know.
static inline uint32_t ndl_known_flags(const ndl_world *world, uint32_t flags)
{
    uint32_t mbf_flags = NDL_FLAG_TOUCHY | NDL_FLAG_BOUNCES | NDL_FLAG_FRIEND;
    return flags & ~((world->quirks.mbf_things ? 0 : mbf_flags) |
                     (world->quirks.extended_defs ? 0 : NDL_FLAG_TRANSLUCENT));
}

// MBF: sentient
static inline bool ndl_is_sentient(const ndl_world *world, const ndl_object *object)
{
    return object->health > 0 && ndl_def_of(world, object)->see_frame;
}

static inline bool ndl_are_friends(const ndl_object *a, const ndl_object *b)
{
    return a->flags & b->flags & NDL_FLAG_FRIEND;
}

static inline bool ndl_are_opposed(const ndl_object *a, const ndl_object *b)
{
    return (a->flags ^ b->flags) & NDL_FLAG_FRIEND;
}

static inline void ndl_take_side(ndl_object *object, const ndl_object *leader)
{
    object->flags =
        (object->flags & ~(uint32_t)NDL_FLAG_FRIEND) | (leader->flags & NDL_FLAG_FRIEND);
}

// Whether it is the body that a player controls, and no voodoo doll.
static inline bool ndl_is_real_body(const ndl_world *world, const ndl_object *object)
{
    return object->player != NDL_NONE &&
           ndl_object_in(world, world->state.carried.players[object->player].body) == object;
}

// Extra starts leave bodies that belong to a player who is not in them: voodoo dolls.
__attribute__((nonnull(1))) static inline ndl_player *ndl_player_of(ndl_world *world,
                                                                    const ndl_object *object)
{
    return object && object->player != NDL_NONE ? ndl_player_at(world, object->player) : NULL;
}

// The player whose eyes feel what the object does, or NULL.
static inline ndl_player *ndl_viewer_in(ndl_world *world, const ndl_object *object)
{
    return world->quirks.dolls_keep_view && !ndl_is_real_body(world, object)
               ? NULL
               : ndl_player_of(world, object);
}

static inline ndl_object *ndl_body_of(const ndl_world *world, const ndl_player *player)
{
    return ndl_object_in(world, player->body);
}

static inline ndl_sector_state *ndl_sector_of(const ndl_world *world, const ndl_object *object)
{
    return &world->sectors.items[object->sector];
}

static inline void ndl_clear_flags(ndl_object *object, uint32_t flags)
{
    object->flags &= ~flags;
}

static inline void ndl_halt(ndl_object *object)
{
    object->mom_x = object->mom_y = object->mom_z = 0;
}

static inline void ndl_push(ndl_object *object, ndl_fixed amount, ndl_angle angle)
{
    ndl_vertex push = ndl_polar(amount, angle);
    object->mom_x += push.x;
    object->mom_y += push.y;
}

static inline ndl_angle ndl_bearing(const ndl_object *from, const ndl_object *to)
{
    return ndl_direction(to->x - from->x, to->y - from->y);
}

static inline ndl_fixed ndl_rough_distance(const ndl_object *from, const ndl_object *to)
{
    return ndl_rough_length(to->x - from->x, to->y - from->y);
}

// ---- slots.c ----

// An object's pointer holds only until this is next called, which is between turns. It makes room
// for more objects than any one turn can add.
void ndl_make_room(ndl_world *world);

// Empties the slots, but for NDL_NO_OBJECT's. There must be room.
void ndl_reset_slots(ndl_world *world);

// A blank, live object that acts after all the others. Failure is left in the world, and gives a
// removed one.
ndl_object *ndl_claim_slot(ndl_world *world);

// Between tics: drops the thinkers that have gone, and now and then frees the slots that nothing
// refers to.
void ndl_tidy_up(ndl_world *world);

// Steps through the live objects of one type in the order in which they act. `place` starts at 0.
ndl_object *ndl_next_of_type(const ndl_world *world, uint32_t type, uint32_t *place);

// ---- objects.c ----

// Never NULL. The first frame's action is not run.
ndl_object *ndl_spawn(ndl_world *world, uint32_t type, ndl_fixed x, ndl_fixed y, ndl_fixed z);
void ndl_remove(ndl_world *world, ndl_object *object);

// Puts an object at a point in a subsector, and first in that block's list.
void ndl_place(ndl_world *world, ndl_object *object, ndl_fixed x, ndl_fixed y, uint32_t subsector);

// Runs the frame's action, and goes on through frames that take no time. Frame 0 removes it.
void ndl_enter_frame(ndl_world *world, ndl_object *object, uint32_t frame);

// Patched frames can loop or call each other without end. Entering one takes a permit, and when
// there is none the world has failed. Give back each one that is granted. `chain` is how many
// the caller has just passed through, so that one loop cannot spend a crowded level's whole budget.
bool ndl_take_frame_permit(ndl_world *world, uint32_t chain);
void ndl_return_frame_permit(ndl_world *world);

// Cuts up to `most` tics off the current frame at random, so that things fall out of step. `most`
// is one less than a power of two.
void ndl_hasten(ndl_world *world, ndl_object *object, int32_t most, ndl_random_class use);

// ---- factions.c ----

// Takes an object out of its side's list and, if it is a live monster, puts it last in the right
// one.
void ndl_file_object(ndl_world *world, ndl_object *object);

// Moves any object to an end of its side's list.
void ndl_put_in_faction(ndl_world *world, const ndl_object *object, bool is_first);

// Turns a list round, so that it starts at a member.
void ndl_rotate_faction(ndl_world *world, ndl_faction faction, uint32_t first);

static inline ndl_faction ndl_faction_of(const ndl_object *object)
{
    return object->flags & NDL_FLAG_FRIEND ? NDL_FRIENDS : NDL_ENEMIES;
}

static inline bool ndl_can_be_filed(const ndl_object *object)
{
    return object->health > 0 &&
           (object->flags & NDL_FLAG_COUNTS_AS_KILL || object->type == NDL_THING_LOST_SOUL);
}

#endif
