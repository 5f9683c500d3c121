// Copying and saving a world. Both go by one list of its tables.
#include "base/error.h"
#include "sim/core/world.h"

enum { WORD = sizeof(uint32_t) };

// Changing any of these records changes the format of saved games.
_Static_assert(sizeof(ndl_world_state) == 541 * WORD && sizeof(ndl_object) == 31 * WORD &&
                   sizeof(ndl_sector_thinker) == 16 * WORD &&
                   sizeof(ndl_sector_state) == 7 * WORD && sizeof(ndl_switch_side) == 4 * WORD,
               "a new version of the save format is needed");

typedef NDL_TABLE(void) any_table;

typedef struct table_layout {
    size_t offset; // In the world.
    size_t item_size;
    bool grows; // Otherwise the level decides the count.
} table_layout;

static const table_layout tables[] = {
    {offsetof(ndl_world, objects), sizeof(ndl_object), true},
    {offsetof(ndl_world, sector_thinkers), sizeof(ndl_sector_thinker), true},
    {offsetof(ndl_world, thinkers), WORD, true},
    {offsetof(ndl_world, sectors), sizeof(ndl_sector_state), false},
    {offsetof(ndl_world, line_specials), WORD, false},
    {offsetof(ndl_world, switch_sides), sizeof(ndl_switch_side), false},
    {offsetof(ndl_world, blocks), WORD, false},
};

static any_table table_in(const ndl_world *world, const table_layout *layout)
{
    any_table table;
    memcpy(&table, (const char *)world + layout->offset, sizeof table);
    return table;
}

// Returns the items, or NULL if memory runs out.
static void *resize(ndl_world *world, const table_layout *layout, uint32_t count)
{
    any_table table = table_in(world, layout);
    if (count >= table.capacity &&
        !ndl_grow(&table.items, &table.capacity, (size_t)count + 1, layout->item_size))
        return NULL;
    table.count = count;
    memcpy((char *)world + layout->offset, &table, sizeof table);
    return table.items;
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
        any_table source = table_in(from, table);
        void *items = resize(to, table, source.count);
        if (!items) {
            to->fault = NDL_WORLD_OUT_OF_MEMORY;
            return ndl_out_of_memory(err);
        }
        if (source.count)
            memcpy(items, source.items, source.count * table->item_size);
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
        any_table source = table_in(world, table);
        ndl_write_32(w, source.count);
        ndl_write_words(w, source.items, source.count * table->item_size);
    }
}

ndl_status ndl_world_read(ndl_world *world, ndl_reader *r, ndl_error *err)
{
    ndl_read_words(r, &world->state, sizeof world->state);
    for (const table_layout *table = tables; table < tables + NDL_COUNT(tables); table++) {
        uint32_t count = ndl_read_u32(r);
        if (r->overrun || count > (r->bytes.size - r->pos) / table->item_size)
            return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it ends too soon");
        if (!table->grows && count != table_in(world, table).count)
            return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it does not fit its map");
        void *items = resize(world, table, count);
        if (!items)
            return ndl_out_of_memory(err);
        ndl_read_words(r, items, count * table->item_size);
    }
    return ndl_world_validate(world, err);
}
