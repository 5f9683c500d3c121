// Copying a world, by the list of its tables that saves use too.
#include "base/error.h"
#include "sim/core/world.h"

typedef NDL_TABLE(void) any_table;

#define LAYOUT(member, may_grow)                                                         \
    {                                                                                    \
        offsetof(ndl_world, member), sizeof *((ndl_world *)NULL)->member.items, may_grow \
    }

static const struct layout {
    size_t offset, item_size;
    bool grows;
} layouts[NDL_WORLD_TABLES] = {
    [NDL_OBJECTS] = LAYOUT(objects, true),
    [NDL_SECTOR_THINKERS] = LAYOUT(sector_thinkers, true),
    [NDL_THINKERS] = LAYOUT(thinkers, true),
    [NDL_SECTOR_STATES] = LAYOUT(sectors, false),
    [NDL_LINE_SPECIALS] = LAYOUT(line_specials, false),
    [NDL_SWITCH_SIDES] = LAYOUT(switch_sides, false),
    [NDL_BLOCKS] = LAYOUT(blocks, false),
    [NDL_OBJECT_EXTRAS] = LAYOUT(object_extras, true),
    [NDL_SECTOR_EXTRAS] = LAYOUT(sector_extras, false),
    [NDL_TOUCHES] = LAYOUT(touches, true),
    [NDL_FORCE_STATES] = LAYOUT(forces, false),
    [NDL_BOSS_TARGETS] = LAYOUT(all_boss_targets, true),
    [NDL_RAVEN_OBJECTS] = LAYOUT(raven_objects, true),
};

static any_table table_in(const ndl_world *world, ndl_world_table which)
{
    any_table table;
    memcpy(&table, (const char *)world + layouts[which].offset, sizeof table);
    return table;
}

ndl_records ndl_world_records(const ndl_world *world, ndl_world_table table)
{
    any_table found = table_in(world, table);
    return (ndl_records){found.items, found.count, layouts[table].item_size, layouts[table].grows};
}

void *ndl_world_resize(ndl_world *world, ndl_world_table table, uint32_t count)
{
    any_table found = table_in(world, table);
    if (count >= found.capacity &&
        !ndl_grow(&found.items, &found.capacity, (size_t)count + 1, layouts[table].item_size))
        return NULL;
    found.count = count;
    memcpy((char *)world + layouts[table].offset, &found, sizeof found);
    return found.items;
}

ndl_status ndl_world_assign(ndl_world *to, const ndl_world *from, ndl_error *err)
{
    to->defs = from->defs;
    to->rules = from->rules;
    to->events.count = 0;
    bool was_attached = to->level == from->level && !to->fault;
    to->fault = NDL_WORLD_SOUND;
    if (!was_attached) {
        to->profile = from->profile;
        to->hooks = from->hooks;
        to->quirks = from->quirks;
        to->limits = from->limits;
        to->has_extras = from->has_extras;
        to->roles = from->roles;
        to->raven = from->raven;
        to->boom = from->boom;
        to->spare_extra = from->spare_extra;
        if (ndl_world_attach(to, from->level, err))
            return NDL_ERROR_MEMORY;
    }
    for (ndl_world_table table = 0; table < NDL_WORLD_TABLES; table++) {
        if (!ndl_world_uses(from, table))
            continue;
        ndl_records source = ndl_world_records(from, table);
        void *items = ndl_world_resize(to, table, source.count);
        if (!items) {
            to->fault = NDL_WORLD_OUT_OF_MEMORY;
            return ndl_out_of_memory(err);
        }
        if (source.count)
            memcpy(items, source.items, source.count * source.size);
    }
    to->state = from->state;
    if (from->quirks.raven_state)
        to->raven = from->raven;
    if (from->has_extras)
        to->boom = from->boom;
    return NDL_OK;
}
