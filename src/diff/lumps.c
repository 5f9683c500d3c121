// Comparing the lumps outside the maps, and the definitions of textures.
#include <stdlib.h>

#include "assets/textures.h"
#include "base/reader.h"
#include "diff/comparison.h"

// Keeps the search for a renamed lump from being quadratic.
enum { MOST_RENAMES_TRIED = 2000 };

typedef struct listed_lump {
    const ndl_lump *lump;
    uint32_t order;
} listed_lump;

bool ndl_is_compared(const ndl_stack *stack, const ndl_wad *wad)
{
    uint32_t count;
    ndl_stack_wads(stack, &count);
    return wad != ndl_stack_iwad(stack) || count == 1;
}

static int by_name(const ndl_lump *a, const ndl_lump *b)
{
    return a->space != b->space ? (int)a->space - (int)b->space
                                : strcmp(a->name.text, b->name.text);
}

// Lumps of one name are paired from the last, which is the one that counts.
static int by_name_then_latest(const void *first, const void *second)
{
    const listed_lump *a = first, *b = second;
    int order = by_name(a->lump, b->lump);
    return order ? order : (a->order < b->order) - (a->order > b->order);
}

static listed_lump *list_lumps(ndl_arena *arena, const ndl_stack *stack, uint32_t *count)
{
    uint32_t wad_count = 0, patch_count = 0;
    const ndl_wad *const *wads = stack ? ndl_stack_wads(stack, &wad_count) : NULL;
    const ndl_patch_source *patches = stack ? ndl_stack_patches(stack, &patch_count) : NULL;
    size_t most = patch_count;
    for (uint32_t w = 0; w < wad_count; w++)
        most += wads[w]->lump_count;
    listed_lump *list = NDL_NEW(arena, listed_lump, most);
    ndl_lump *patch_lumps = NDL_NEW(arena, ndl_lump, patch_count);
    *count = 0;
    if (arena->failed)
        return NULL;
    for (uint32_t w = 0; w < wad_count; w++)
        for (uint32_t i = 0; i < wads[w]->lump_count && ndl_is_compared(stack, wads[w]); i++)
            if (!wads[w]->lumps[i].map && !wads[w]->lumps[i].is_marker)
                list[(*count)++].lump = &wads[w]->lumps[i];
    for (uint32_t i = 0; i < patch_count;
         i++) { // A zip's .deh counts as the lump that it stands for.
        patch_lumps[i] = ndl_lump_of("DEHACKED", patches[i].bytes);
        if (patches[i].is_member)
            list[(*count)++].lump = &patch_lumps[i];
    }
    for (uint32_t i = 0; i < *count; i++)
        list[i].order = i;
    qsort(list, *count, sizeof *list, by_name_then_latest);
    return list;
}

typedef struct edit_list {
    ndl_lump_edit *edits;
    ndl_bytes *contents; // For each that is added or removed.
    uint32_t count;
} edit_list;

static void add_lump_edit(edit_list *list, const ndl_lump *before, const ndl_lump *after)
{
    static const char *const kinds[] = {"lump", "flat", "sprite", "patch", "texture"};
    const ndl_lump *any = after ? after : before;
    if (!any || (before && after && ndl_same_bytes(before->bytes, after->bytes)))
        return;
    list->contents[list->count] = any->bytes;
    list->edits[list->count++] =
        (ndl_lump_edit){!before  ? NDL_EDIT_ADDED
                        : !after ? NDL_EDIT_REMOVED
                                 : NDL_EDIT_CHANGED,
                        kinds[any->space],
                        {any->name, any->name},
                        {before ? before->bytes.size : 0, after ? after->bytes.size : 0}};
}

static void find_renames(edit_list *list)
{
    for (uint32_t i = 0; i < list->count && list->count <= MOST_RENAMES_TRIED; i++) {
        ndl_lump_edit *added = &list->edits[i];
        for (uint32_t k = 0;
             k < list->count && added->edit == NDL_EDIT_ADDED && list->contents[i].size; k++) {
            if (list->edits[k].edit != NDL_EDIT_REMOVED ||
                !ndl_same_bytes(list->contents[i], list->contents[k]))
                continue;
            added->edit = NDL_EDIT_MOVED;
            added->names[NDL_BEFORE] = list->edits[k].names[NDL_BEFORE];
            added->sizes[NDL_BEFORE] = added->sizes[NDL_AFTER];
            list->edits[k].edit = NDL_EDIT_COUNT;
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (list->edits[i].edit != NDL_EDIT_COUNT)
            list->edits[kept++] = list->edits[i];
    list->count = kept;
}

static const ndl_texture *find_texture(const ndl_assets *assets, const char *name)
{
    return assets ? ndl_assets_texture(assets, ndl_assets_find_texture(assets, name)) : NULL;
}

static void compare_textures(edit_list *list, const ndl_assets *const *assets)
{
    for (int v = 0; v < NDL_VERSIONS; v++) {
        for (uint32_t i = 0; assets[v] && assets[!v] && i < ndl_assets_texture_count(assets[v]);
             i++) {
            const ndl_texture *own = ndl_assets_texture(assets[v], i);
            if (!own || own->source->space == NDL_NAMESPACE_TEXTURES ||
                own != find_texture(assets[v], own->name.text))
                continue;
            const ndl_texture *other = find_texture(assets[!v], own->name.text);
            if (!other || (v == NDL_AFTER && !ndl_same_texture(own, other)))
                list->edits[list->count++] =
                    (ndl_lump_edit){other            ? NDL_EDIT_CHANGED
                                    : v == NDL_AFTER ? NDL_EDIT_ADDED
                                                     : NDL_EDIT_REMOVED,
                                    "texture", .names = {own->name, own->name}};
        }
    }
}

void ndl_compare_lumps(ndl_arena *arena, const ndl_stack *const *stacks,
                       const ndl_assets *const *assets, ndl_diff *diff)
{
    uint32_t old_count, new_count;
    const listed_lump *old = list_lumps(arena, stacks[NDL_BEFORE], &old_count);
    const listed_lump *new = list_lumps(arena, stacks[NDL_AFTER], &new_count);
    size_t most = (size_t)old_count + new_count;
    for (int v = 0; v < NDL_VERSIONS; v++)
        most += assets[v] ? ndl_assets_texture_count(assets[v]) : 0;
    edit_list list = {NDL_NEW(arena, ndl_lump_edit, most), NDL_NEW(arena, ndl_bytes, most), 0};
    if (arena->failed)
        return;
    for (uint32_t i = 0, k = 0; i < old_count || k < new_count;) {
        int order = i == old_count ? 1 : k == new_count ? -1 : by_name(old[i].lump, new[k].lump);
        const ndl_lump *before = order <= 0 ? old[i++].lump : NULL;
        add_lump_edit(&list, before, order >= 0 ? new[k++].lump : NULL);
    }
    find_renames(&list);
    compare_textures(&list, assets);
    diff->lumps = list.edits;
    diff->lump_count = list.count;
}
