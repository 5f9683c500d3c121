// Boom's lists of which objects touch which sectors. Their order decides who is crushed, carried or
// blown first.
#include "sim/core/objects.h"
#include "sim/physics/grid.h"
#include "sim/physics/movement.h"

// 0 if memory runs out.
static uint32_t new_touch(ndl_world *world)
{
    uint32_t number = world->boom.first_free_touch;
    if (number) {
        world->boom.first_free_touch = world->touches.items[number].next_of_object;
        return number;
    }
    number = world->touches.count;
    NDL_APPEND(world, world->touches, (ndl_touch){0});
    return number < world->touches.count ? number : 0;
}

// A sector that it already touches keeps its place in both lists; a new one goes first in both.
// Boom: P_AddSecnode
static void note_sector(ndl_world *world, uint32_t slot, uint32_t sector)
{
    uint32_t *first_of_object = &world->object_extras.items[slot].first_touch;
    for (uint32_t at = *first_of_object; at; at = world->touches.items[at].next_of_object) {
        if (world->touches.items[at].sector == sector) {
            world->touches.items[at].object = slot;
            return;
        }
    }
    uint32_t number = new_touch(world),
             *first_in_sector = &world->sector_extras.items[sector].first_touch;
    if (!number)
        return;
    world->touches.items[number] = (ndl_touch){.sector = sector,
                                               .object = slot,
                                               .next_of_object = *first_of_object,
                                               .next_in_sector = *first_in_sector};
    if (*first_in_sector)
        world->touches.items[*first_in_sector].previous_in_sector = number;
    *first_of_object = *first_in_sector = number;
    world->touch_changes++;
}

static void note_line(ndl_world *world, uint32_t slot, const ndl_level_line *line)
{
    note_sector(world, slot, line->front);
    if (line->back != NDL_NONE)
        note_sector(world, slot, line->back);
}

// Meeting a linedef twice does no harm, so this leaves the marks of any search alone.
static void note_lines(ndl_world *world, uint32_t slot, const ndl_box *box)
{
    const ndl_move_probe *probe = &world->probe;
    const ndl_level_line *lines = world->level->lines;
    if (probe->straddled_count != NDL_NONE &&
        memcmp(box, &probe->straddling_box, sizeof *box) == 0) {
        for (uint32_t i = 0; i < probe->straddled_count; i++)
            note_line(world, slot, &lines[probe->straddled[i]]);
        return;
    }
    ndl_block_range range = ndl_blocks_under(world, *box, 0);
    for (int32_t column = range.left; column <= range.right; column++) {
        for (int32_t row = range.bottom; row <= range.top; row++) {
            uint32_t block = ndl_block_at(world, column, row);
            if (block == NDL_NONE)
                continue;
            for (const uint32_t *at = ndl_lines_in_block(world, block); *at != NDL_NONE; at++) {
                if (ndl_box_straddles(box, &lines[*at]))
                    note_line(world, slot, &lines[*at]);
            }
        }
    }
}

// Leaves every touch of the object without its owner, until note_sector gives it back.
static void disown(ndl_world *world, uint32_t slot)
{
    ndl_touch *touches = world->touches.items;
    for (uint32_t at = world->object_extras.items[slot].first_touch; at;
         at = touches[at].next_of_object)
        touches[at].object = NDL_NO_OBJECT;
}

// Boom: P_DelSecnode
static void drop_disowned(ndl_world *world, uint32_t slot)
{
    ndl_touch *touches = world->touches.items;
    for (uint32_t *link = &world->object_extras.items[slot].first_touch; *link;) {
        uint32_t number = *link;
        const ndl_touch touch = touches[number];
        if (touch.object) {
            link = &touches[number].next_of_object;
            continue;
        }
        *link = touch.next_of_object;
        if (touch.next_in_sector)
            touches[touch.next_in_sector].previous_in_sector = touch.previous_in_sector;
        if (touch.previous_in_sector)
            touches[touch.previous_in_sector].next_in_sector = touch.next_in_sector;
        else
            world->sector_extras.items[touch.sector].first_touch = touch.next_in_sector;
        touches[number] = (ndl_touch){.next_of_object = world->boom.first_free_touch};
        world->boom.first_free_touch = number;
        world->touch_changes++;
    }
}

void ndl_drop_touches(ndl_world *world, const ndl_object *object)
{
    disown(world, ndl_slot_of(world, object));
    drop_disowned(world, ndl_slot_of(world, object));
}

// Boom borrows the position test's variables for this. So if something appears in the middle of a
// test, the rest of it is made round the newcomer, and demos depend on that.
// Boom: P_CreateSecNodeList
void ndl_update_touches(ndl_world *world, ndl_object *object, uint32_t subsector)
{
    uint32_t slot = ndl_slot_of(world, object);
    world->object_extras.items[slot].subsector = subsector;
    disown(world, slot);
    if (!(object->flags & NDL_FLAG_NO_SECTOR)) {
        ndl_move_probe *probe = &world->probe;
        probe->object = world->quirks.spawn_steals_probe ? object : probe->object;
        probe->x = object->x;
        probe->y = object->y;
        probe->subsector = subsector;
        probe->box = ndl_box_around(object->x, object->y, object->radius);
        note_lines(world, slot, &probe->box);
        note_sector(world, slot, object->sector);
    }
    drop_disowned(world, slot);
}
