// Copying and saving a world. Both go by one list of its tables.
#include "base/error.h"
#include "sim/world.h"

enum { WORD = sizeof(uint32_t) };

// Changing any of these records changes the format of saved games.
_Static_assert(sizeof(ndl_world_state) == 541 * WORD && sizeof(ndl_object) == 31 * WORD &&
                   sizeof(ndl_task) == 16 * WORD && sizeof(ndl_sector_state) == 7 * WORD &&
                   sizeof(ndl_panel) == 4 * WORD,
               "a new version of the save format is needed");

typedef struct table_layout {
    size_t items, capacity, count; // Offsets in the world.
    size_t item_size;
    bool grows; // Otherwise the level decides the count.
} table_layout;

#define LAYOUT(table)                                                      \
    offsetof(ndl_world, table.items), offsetof(ndl_world, table.capacity), \
        offsetof(ndl_world, table.count), sizeof *((ndl_world *)NULL)->table.items

static const table_layout tables[] = {
    {LAYOUT(objects), true},  {LAYOUT(tasks), true},          {LAYOUT(turns), true},
    {LAYOUT(sectors), false}, {LAYOUT(line_specials), false}, {LAYOUT(panels), false},
    {LAYOUT(blocks), false},
};

static uint32_t count_of(const ndl_world *world, const table_layout *table)
{
    return *(const uint32_t *)((const char *)world + table->count);
}

static void *items_of(const ndl_world *world, const table_layout *table)
{
    void *items;
    memcpy(&items, (const char *)world + table->items, sizeof items);
    return items;
}

static bool resize(ndl_world *world, const table_layout *table, uint32_t count)
{
    size_t *capacity = (size_t *)((char *)world + table->capacity);
    if (count >= *capacity &&
        !ndl_grow((char *)world + table->items, capacity, (size_t)count + 1, table->item_size))
        return false;
    *(uint32_t *)((char *)world + table->count) = count;
    return true;
}

ndl_status ndl_world_assign(ndl_world *to, const ndl_world *from, ndl_error *err)
{
    to->defs = from->defs;
    to->rules = from->rules;
    to->events.count = 0;
    bool was_attached = to->level == from->level && !to->fault;
    to->fault = NDL_WORLD_SOUND;
    if (!was_attached && ndl_world_attach(to, from->level, err))
        return NDL_ERROR_MEMORY;
    for (const table_layout *table = tables; table < tables + NDL_COUNT(tables); table++) {
        uint32_t count = count_of(from, table);
        if (!resize(to, table, count)) {
            to->fault = NDL_WORLD_OUT_OF_MEMORY;
            return ndl_out_of_memory(err);
        }
        if (count)
            memcpy(items_of(to, table), items_of(from, table), count * table->item_size);
    }
    to->state = from->state;
    return NDL_OK;
}

void ndl_write_words(ndl_writer *w, const void *words, size_t size)
{
    uint8_t *bytes = size ? ndl_write_space(w, size) : NULL;
    for (size_t i = 0; bytes && i < size / WORD; i++)
        ndl_put_32(bytes + i * WORD, ((const uint32_t *)words)[i]);
}

void ndl_read_words(ndl_reader *r, void *words, size_t size)
{
    const uint8_t *bytes = ndl_read_bytes(r, size);
    for (size_t i = 0; bytes && i < size / WORD; i++)
        ((uint32_t *)words)[i] = ndl_u32_at(bytes + i * WORD);
}

void ndl_world_write(const ndl_world *world, ndl_writer *w)
{
    ndl_write_words(w, &world->state, sizeof world->state);
    for (const table_layout *table = tables; table < tables + NDL_COUNT(tables); table++) {
        ndl_write_32(w, count_of(world, table));
        ndl_write_words(w, items_of(world, table), count_of(world, table) * table->item_size);
    }
}

ndl_status ndl_world_read(ndl_world *world, ndl_reader *r, ndl_error *err)
{
    ndl_read_words(r, &world->state, sizeof world->state);
    for (const table_layout *table = tables; table < tables + NDL_COUNT(tables); table++) {
        uint32_t count = ndl_read_u32(r);
        if (r->overrun || count > (r->bytes.size - r->pos) / table->item_size)
            return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it ends too soon");
        if (!table->grows && count != count_of(world, table))
            return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it does not fit its map");
        if (!resize(world, table, count))
            return ndl_out_of_memory(err);
        ndl_read_words(r, items_of(world, table), count * table->item_size);
    }
    return ndl_world_validate(world, err);
}
