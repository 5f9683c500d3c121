// Looking names up in a stack of WADs.
#include "wad/stack.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/name_index.h"
#include "platform/paths.h"

enum { EVERY_LUMP = NDL_NAMESPACE_MAP, LIKELY_PATCHES, TABLE_COUNT };

typedef struct lump_table {
    ndl_name_index index;
    const ndl_lump **lumps;
    uint32_t count;
} lump_table;

struct ndl_stack {
    ndl_arena arena;
    const ndl_wad *iwad;
    const ndl_wad **wads;
    uint32_t wad_count;
    ndl_stack_sources sources;
    lump_table tables[TABLE_COUNT]; // One for each namespace but the maps', then two more.
    const ndl_map_entry **maps;
    uint32_t map_count;
    ndl_patch_source *patches; // From malloc.
    uint32_t patch_count;
    size_t patch_capacity;
};

static bool belongs(const ndl_lump *lump, int table)
{
    if (table == LIKELY_PATCHES)
        return lump->space == NDL_NAMESPACE_PATCHES || lump->space == NDL_NAMESPACE_GLOBAL;
    return lump->space != NDL_NAMESPACE_MAP && (table == EVERY_LUMP || (int)lump->space == table);
}

// The name's place in a list of `count` names, which grows if the name is new.
static uint32_t place_for(ndl_name_index *index, ndl_name name, uint32_t *count)
{
    uint32_t place = ndl_name_index_get(index, name);
    if (place == NDL_NONE)
        ndl_name_index_set(index, name, place = (*count)++);
    return place;
}

static void fill_table(ndl_stack *stack, int which)
{
    size_t most = 0;
    for (uint32_t w = 0; w < stack->wad_count; w++)
        for (uint32_t i = 0; i < stack->wads[w]->lump_count; i++)
            most += belongs(&stack->wads[w]->lumps[i], which);
    lump_table *table = &stack->tables[which];
    table->index = ndl_name_index_create(&stack->arena, most);
    table->lumps = NDL_NEW(&stack->arena, const ndl_lump *, most);
    for (uint32_t w = 0; w < stack->wad_count && !stack->arena.failed; w++) {
        for (uint32_t i = 0; i < stack->wads[w]->lump_count; i++) {
            const ndl_lump *lump = &stack->wads[w]->lumps[i];
            if (belongs(lump, which))
                table->lumps[place_for(&table->index, lump->name, &table->count)] = lump;
        }
    }
}

static void list_maps(ndl_stack *stack, uint32_t first_wad)
{
    size_t most = 0;
    for (uint32_t w = first_wad; w < stack->wad_count; w++)
        most += stack->wads[w]->map_count;
    ndl_name_index index = ndl_name_index_create(&stack->arena, most);
    stack->maps = NDL_NEW(&stack->arena, const ndl_map_entry *, most);
    for (uint32_t w = first_wad; w < stack->wad_count && !stack->arena.failed; w++) {
        for (uint32_t i = 0; i < stack->wads[w]->map_count; i++) {
            const ndl_map_entry *map = &stack->wads[w]->maps[i];
            stack->maps[place_for(&index, map->marker->name, &stack->map_count)] = map;
        }
    }
}

bool ndl_stack_add_patches(ndl_stack *stack, const ndl_patch_source *patches, uint32_t count)
{
    if (!NDL_RESERVE(stack->patches, stack->patch_capacity, (size_t)stack->patch_count + count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        ndl_patch_source *added = &stack->patches[stack->patch_count++];
        *added = patches[i];
        added->path = ndl_arena_text(&stack->arena, added->path, strlen(added->path));
    }
    return !stack->arena.failed;
}

static void list_patch_lumps(ndl_stack *stack, const ndl_wad *wad)
{
    for (const ndl_lump *lump = wad->lumps; lump < wad->lumps + wad->lump_count; lump++) {
        // Nothing can apply the second, which is Heretic's, but whoever tries will say so.
        bool is_dehacked = !strcmp(lump->name.text, "DEHACKED");
        if (!is_dehacked && strcmp(lump->name.text, "HEHACKED") != 0)
            continue;
        ndl_patch_source patch = {.path = ndl_join(&stack->arena, wad->path, ':',
                                                   is_dehacked ? " DEHACKED" : " HEHACKED"),
                                  .bytes = lump->bytes,
                                  .lump = lump};
        stack->arena.failed |= !patch.path || !ndl_stack_add_patches(stack, &patch, 1);
    }
}

void ndl_stack_drop_patch_lumps(ndl_stack *stack, bool of_iwad, bool of_others)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < stack->patch_count; i++)
        if (stack->patches[i].lump->wad == stack->iwad ? !of_iwad : !of_others)
            stack->patches[kept++] = stack->patches[i];
    stack->patch_count = kept;
}

const ndl_patch_source *ndl_stack_patches(const ndl_stack *stack, uint32_t *count)
{
    *count = stack->patch_count;
    return stack->patches;
}

ndl_status ndl_stack_of(const ndl_wad *iwad, const ndl_wad *const *wads, size_t wad_count,
                        ndl_stack **out, ndl_error *err)
{
    *out = NULL;
    ndl_stack *stack = calloc(1, sizeof *stack);
    if (!stack)
        return ndl_out_of_memory(err);
    stack->iwad = iwad;
    stack->wads = NDL_NEW(&stack->arena, const ndl_wad *, wad_count + 1);
    if (stack->wads) {
        if (iwad)
            stack->wads[stack->wad_count++] = iwad;
        for (size_t i = 0; i < wad_count; i++)
            stack->wads[stack->wad_count++] = wads[i];
        for (int table = 0; table < TABLE_COUNT; table++)
            fill_table(stack, table);
        for (uint32_t w = 0; w < stack->wad_count; w++)
            list_patch_lumps(stack, stack->wads[w]);
        list_maps(stack, iwad != NULL);
        if (!stack->map_count)
            list_maps(stack, 0);
    }
    if (stack->arena.failed) {
        ndl_stack_close(stack);
        return ndl_out_of_memory(err);
    }
    *out = stack;
    return NDL_OK;
}

void ndl_stack_take_over(ndl_stack *stack, ndl_stack_sources sources)
{
    stack->sources = sources;
}

void ndl_stack_close(ndl_stack *stack)
{
    if (!stack)
        return;
    ndl_stack_sources_close(&stack->sources);
    free(stack->patches);
    ndl_arena_free(&stack->arena);
    free(stack);
}

const ndl_wad *ndl_stack_iwad(const ndl_stack *stack)
{
    return stack->iwad;
}

const ndl_wad *const *ndl_stack_wads(const ndl_stack *stack, uint32_t *count)
{
    *count = stack->wad_count;
    return stack->wads;
}

static const ndl_lump *look_up(const lump_table *table, ndl_name name)
{
    uint32_t place = ndl_name_index_get(&table->index, name);
    return place == NDL_NONE ? NULL : table->lumps[place];
}

const ndl_lump *ndl_stack_find(const ndl_stack *stack, ndl_namespace space, const char *name)
{
    if (space == NDL_NAMESPACE_MAP || strnlen(name, NDL_NAME_LENGTH + 1) > NDL_NAME_LENGTH)
        return NULL;
    ndl_name key = ndl_name_of(name);
    if (space == NDL_NAMESPACE_GLOBAL)
        return look_up(&stack->tables[EVERY_LUMP], key);
    bool is_patch = space == NDL_NAMESPACE_PATCHES;
    const ndl_lump *lump = look_up(&stack->tables[is_patch ? LIKELY_PATCHES : (int)space], key);
    if (lump || space == NDL_NAMESPACE_TEXTURES)
        return lump;
    return look_up(&stack->tables[is_patch ? EVERY_LUMP : NDL_NAMESPACE_GLOBAL], key);
}

const ndl_lump *const *ndl_stack_list(const ndl_stack *stack, ndl_namespace space, uint32_t *count)
{
    *count = space == NDL_NAMESPACE_MAP ? 0 : stack->tables[space].count;
    return stack->tables[space].lumps;
}

const ndl_map_entry *ndl_stack_find_map(const ndl_stack *stack, const char *name)
{
    const ndl_map_entry *found = NULL;
    for (uint32_t w = stack->wad_count; w-- > 0 && !found;)
        found = ndl_wad_find_map(stack->wads[w], name);
    return found;
}

const ndl_map_entry *const *ndl_stack_maps(const ndl_stack *stack, uint32_t *count)
{
    *count = stack->map_count;
    return stack->maps;
}
