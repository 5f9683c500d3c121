// MBF's lists of friends and of enemies. Their order decides who is looked at first.
#include "sim/core/objects.h"

// The link that points forward from an object, or from the list's head for NDL_NO_OBJECT.
static uint32_t *link_after(ndl_world *world, uint32_t faction, uint32_t slot)
{
    return slot ? &world->object_extras.items[slot].next_in_faction
                : &world->boom.first_in_faction[faction];
}

static uint32_t *link_before(ndl_world *world, uint32_t faction, uint32_t slot)
{
    return slot ? &world->object_extras.items[slot].previous_in_faction
                : &world->boom.last_in_faction[faction];
}

static void join(ndl_world *world, uint32_t faction, uint32_t earlier, uint32_t later)
{
    *link_after(world, faction, earlier) = later;
    *link_before(world, faction, later) = earlier;
}

static void take_out(ndl_world *world, const ndl_object *object)
{
    ndl_object_extra *extra = ndl_extra_of(world, object);
    if (extra->faction)
        join(world, extra->faction, extra->previous_in_faction, extra->next_in_faction);
    extra->faction = NDL_NO_FACTION;
    extra->previous_in_faction = extra->next_in_faction = NDL_NO_OBJECT;
}

void ndl_put_in_faction(ndl_world *world, const ndl_object *object, bool is_first)
{
    take_out(world, object);
    if (object->slot_use != NDL_SLOT_LIVE)
        return;
    uint32_t faction = ndl_extra_of(world, object)->faction = ndl_faction_of(object);
    uint32_t earlier = is_first ? NDL_NO_OBJECT : world->boom.last_in_faction[faction];
    uint32_t later = is_first ? world->boom.first_in_faction[faction] : NDL_NO_OBJECT;
    join(world, faction, earlier, ndl_slot_of(world, object));
    join(world, faction, ndl_slot_of(world, object), later);
}

// MBF: P_UpdateThinker
void ndl_file_object(ndl_world *world, ndl_object *object)
{
    if (!world->quirks.mbf_monsters)
        return;
    if (ndl_can_be_filed(object))
        ndl_put_in_faction(world, object, false);
    else
        take_out(world, object);
}

void ndl_rotate_faction(ndl_world *world, ndl_faction faction, uint32_t first)
{
    uint32_t last = *link_before(world, faction, first);
    if (!last)
        return;
    join(world, faction, world->boom.last_in_faction[faction],
         world->boom.first_in_faction[faction]);
    join(world, faction, NDL_NO_OBJECT, first);
    join(world, faction, last, NDL_NO_OBJECT);
}
