// Making, placing, animating and removing objects.
#include "sim/core/objects.h"

#include "sim/core/events.h"
#include "sim/core/random.h"
#include "sim/core/spawn.h"
#include "sim/physics/grid.h"
#include "sim/physics/movement.h"

enum { DEEPEST_FRAME_NESTING = 200, LONGEST_FRAME_CHAIN = 1 << 15 };

// The object keeps its own forward link, for a search that is standing on it.
// Vanilla: P_UnsetThingPosition
static void leave_block(ndl_world *world, ndl_object *object)
{
    if (object->block == NDL_NONE)
        return;
    if (object->next_in_block)
        ndl_object_in(world, object->next_in_block)->previous_in_block = object->previous_in_block;
    if (object->previous_in_block)
        ndl_object_in(world, object->previous_in_block)->next_in_block = object->next_in_block;
    else
        world->blocks.items[object->block] = object->next_in_block;
    object->block = NDL_NONE;
}

// Vanilla: P_SetThingPosition
static void join_block(ndl_world *world, ndl_object *object)
{
    object->block =
        ndl_block_at(world, ndl_column_of(world, object->x), ndl_row_of(world, object->y));
    object->next_in_block = object->previous_in_block = NDL_NO_OBJECT;
    if (object->block == NDL_NONE)
        return;
    uint32_t *first = &world->blocks.items[object->block];
    object->next_in_block = *first;
    if (*first)
        ndl_object_in(world, *first)->previous_in_block = ndl_slot_of(world, object);
    *first = ndl_slot_of(world, object);
}

void ndl_place(ndl_world *world, ndl_object *object, ndl_fixed x, ndl_fixed y, uint32_t subsector)
{
    leave_block(world, object);
    object->x = x;
    object->y = y;
    object->sector = world->level->tree->subsectors[subsector].sector;
    if (object->slot_use != NDL_SLOT_LIVE)
        return;
    if (world->quirks.touching_lists)
        ndl_update_touches(world, object, subsector);
    if (!(object->flags & NDL_FLAG_NO_BLOCKMAP))
        join_block(world, object);
}

// Vanilla: P_SpawnMobj
ndl_object *ndl_spawn(ndl_world *world, uint32_t type, ndl_fixed x, ndl_fixed y, ndl_fixed z)
{
    const ndl_thing_def *def = &world->defs->things[type];
    ndl_object *object = ndl_claim_slot(world);
    object->type = type;
    object->radius = def->radius;
    object->height = def->height;
    object->flags = ndl_known_flags(world, def->flags);
    if (type == NDL_THING_PLAYER && world->quirks.mbf_monsters)
        object->flags |= NDL_FLAG_FRIEND;
    object->health = def->health;
    object->frame = def->spawn_frame;
    object->tics = world->defs->frames[def->spawn_frame].tics;
    object->reaction = world->rules.skill == NDL_SKILL_NIGHTMARE ? 0 : def->reaction_time;
    object->last_look = (uint32_t)ndl_random(world, NDL_PR_LAST_LOOK) % NDL_MAX_PLAYERS;
    object->placed_at = world->state.status.time;
    ndl_place(world, object, x, y, ndl_level_subsector_at(world->level, x, y));

    object->floor = ndl_sector_of(world, object)->floor;
    object->ceiling = ndl_sector_of(world, object)->ceiling;
    object->z = z == NDL_ON_FLOOR     ? object->floor
                : z == NDL_ON_CEILING ? object->ceiling - def->height
                                      : z;
    if (world->quirks.raven_state) {
        *ndl_raven_of(world, object) =
            (ndl_raven_object){.flags = def->raven_flags, .damage = def->damage};
        ndl_update_wading(world, object);
    }
    if (world->has_extras) {
        ndl_object_extra *extra = ndl_extra_of(world, object);
        extra->flags2 = def->flags2;
        extra->drop_off = object->floor;
        extra->friction = NDL_NORMAL_FRICTION;
        ndl_file_object(world, object);
    }
    return object;
}

// Vanilla: P_RemoveMobj
void ndl_remove(ndl_world *world, ndl_object *object)
{
    if (object->slot_use != NDL_SLOT_LIVE)
        return;
    ndl_queue_item_return(world, object);
    leave_block(world, object);
    object->slot_use = NDL_SLOT_REMOVED;
    if (world->quirks.touching_lists)
        ndl_drop_touches(world, object);
    if (world->quirks.mbf_monsters) {
        object->target = object->tracer = ndl_extra_of(world, object)->last_enemy = NDL_NO_OBJECT;
        ndl_file_object(world, object);
    }
    world->state.removed_since_sweep++;
    world->has_spent_thinkers = true;

    ndl_event event = ndl_event_of(NDL_EVENT_REMOVED, 0);
    event.object = ndl_slot_of(world, object);
    ndl_emit(world, event);
}

bool ndl_take_frame_permit(ndl_world *world, uint32_t chain)
{
    if (world->frame_budget && chain < LONGEST_FRAME_CHAIN &&
        world->frame_depth < DEEPEST_FRAME_NESTING) {
        world->frame_budget--;
        world->frame_depth++;
        return true;
    }
    world->frame_budget = 0;
    if (!world->fault)
        world->fault = NDL_WORLD_ENDLESS_FRAMES;
    return false;
}

void ndl_return_frame_permit(ndl_world *world)
{
    world->frame_depth--;
}

// Whether `frame` is among the `count` that follow each other from `first`.
static bool is_in_chain(const ndl_defs *defs, uint32_t first, uint32_t count, uint32_t frame)
{
    for (; count && first != frame; count--)
        first = defs->frames[first].next;
    return count;
}

// Vanilla: P_SetMobjState
void ndl_enter_frame(ndl_world *world, ndl_object *object, uint32_t frame)
{
    for (uint32_t chain = 0, first = frame, highest = frame;
         (object->frame = frame) && ndl_take_frame_permit(world, chain); chain++) {
        const ndl_frame_def *def = &world->defs->frames[frame];
        object->tics = def->tics;
        if (def->action != NDL_ACTION_NONE)
            world->hooks->run_action(world, object, def);
        ndl_return_frame_permit(world);
        if (object->tics)
            return;
        frame = def->next;
        if (world->quirks.frame_loops_stop && frame <= highest &&
            is_in_chain(world->defs, first, chain + 1, frame))
            return;
        highest = NDL_MAX(highest, frame);
    }
    if (!frame)
        ndl_remove(world, object);
}

void ndl_hasten(ndl_world *world, ndl_object *object, int32_t most, ndl_random_class use)
{
    int32_t left = object->tics - (ndl_random(world, use) & most);
    object->tics = NDL_MAX(left, 1);
}
