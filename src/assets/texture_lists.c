// Reading PNAMES, TEXTURE1 and TEXTURE2, and the pictures between TX_ markers.
#include "assets/assets.h"
#include "base/error.h"

enum {
    SIZE_OFFSET = 12,         // In a texture's record: after its name and four bytes of flags.
    MAX_TEXTURES = 1000000,   // In one lump.
    MAX_PATCH_USES = 4000000, // In all. Records may overlap, so a lump's size is no bound.
};

// A record ends in its patch count, and its patches follow. Strife dropped the unused fields.
typedef struct layout {
    size_t record_size, patch_size;
} layout;

static const layout doom_layout = {22, 10}, strife_layout = {18, 6};

typedef struct list {
    const ndl_lump *lump;
    uint32_t count;
} list;

typedef struct loader {
    ndl_assets *assets;
    ndl_listener on_warning;
    ndl_texture_patch *named; // One for each entry of PNAMES.
    uint32_t name_count;
    size_t patch_uses;
} loader;

static void warn(const loader *l, const ndl_lump *lump, const char *fault, uint32_t number)
{
    ndl_error warning;
    ndl_describe(&warning, NDL_ERROR_DAMAGED, "%s: %s: %s: %u", lump->wad->path, lump->name.text,
                 fault, number);
    ndl_error_blame(&warning, "bad-texture-list", "lump", lump->index);
    ndl_notify(l->on_warning, &warning);
}

// A lump that starts with a count of the entries that follow.
static list open_list(const loader *l, const char *name, size_t entry_size)
{
    const ndl_lump *lump = ndl_stack_find(l->assets->stack, NDL_NAMESPACE_GLOBAL, name);
    if (!lump || !lump->bytes.size)
        return (list){0};
    ndl_reader reader = {.bytes = lump->bytes};
    uint32_t claimed = ndl_read_u32(&reader);
    size_t room = reader.overrun ? 0 : (lump->bytes.size - reader.pos) / entry_size;
    uint32_t count = (uint32_t)NDL_MIN(NDL_MIN(claimed, room), MAX_TEXTURES);
    if (count < claimed || reader.overrun)
        warn(l, lump, "it is cut short; entries that could be read", count);
    return (list){lump, count};
}

// The original takes the last lump of the name, wherever it is. That may be a flat.
static const ndl_lump *find_patch(const ndl_stack *stack, const char *name)
{
    const ndl_lump *last = ndl_stack_find(stack, NDL_NAMESPACE_GLOBAL, name);
    if (!last || last->space != NDL_NAMESPACE_FLATS)
        return last;
    const ndl_lump *marked = ndl_stack_find(stack, NDL_NAMESPACE_PATCHES, name);
    return marked ? marked : last;
}

static void read_patch_names(loader *l)
{
    list names = open_list(l, "PNAMES", NDL_NAME_LENGTH);
    l->named = NDL_NEW(&l->assets->arena, ndl_texture_patch, names.count);
    l->name_count = l->named ? names.count : 0;
    for (uint32_t i = 0; i < l->name_count; i++) {
        ndl_texture_patch *patch = &l->named[i];
        patch->name = ndl_name_of((const char *)names.lump->bytes.data + 4 + i * NDL_NAME_LENGTH);
        patch->lump = find_patch(l->assets->stack, patch->name.text);
    }
}

static size_t record_offset(list textures, uint32_t i)
{
    return i < textures.count ? ndl_u32_at(textures.lump->bytes.data + 4 + 4 * (size_t)i)
                              : textures.lump->bytes.size;
}

// The record, or NULL if it is not all in the lump.
static const uint8_t *find_record(list textures, uint32_t i, layout form, uint32_t *patch_count)
{
    ndl_reader reader = {.bytes = textures.lump->bytes};
    ndl_read_bytes(&reader, record_offset(textures, i));
    const uint8_t *record = ndl_read_bytes(&reader, form.record_size);
    *patch_count = record ? ndl_u16_at(record + form.record_size - 2) : 0;
    return ndl_read_bytes(&reader, *patch_count * form.patch_size) ? record : NULL;
}

// Nothing marks the layout, but under the right one each record ends where the next begins.
static uint32_t snug_records(list textures, layout form)
{
    uint32_t snug = 0, patch_count;
    for (uint32_t i = 0; i < textures.count; i++)
        snug += find_record(textures, i, form, &patch_count) &&
                record_offset(textures, i) + form.record_size + patch_count * form.patch_size ==
                    record_offset(textures, i + 1);
    return snug;
}

static bool read_texture(loader *l, list textures, uint32_t i, layout form, ndl_texture *texture)
{
    uint32_t count;
    const uint8_t *record = find_record(textures, i, form, &count);
    if (!record || l->patch_uses + count > MAX_PATCH_USES)
        return false;
    int32_t width = ndl_i16_at(record + SIZE_OFFSET), height = ndl_i16_at(record + SIZE_OFFSET + 2);
    if (width < 1 || height < 1 || width > NDL_MAX_PICTURE_SIZE || height > NDL_MAX_PICTURE_SIZE)
        return false;
    l->patch_uses += count;
    ndl_texture_patch *patches = NDL_NEW(&l->assets->arena, ndl_texture_patch, count);
    for (uint32_t p = 0; patches && p < count; p++) {
        const uint8_t *use = record + form.record_size + p * form.patch_size;
        if (ndl_u16_at(use + 4) < l->name_count)
            patches[p] = l->named[ndl_u16_at(use + 4)];
        patches[p].x = ndl_i16_at(use);
        patches[p].y = ndl_i16_at(use + 2);
    }
    *texture = (ndl_texture){
        ndl_name_of((const char *)record),   width, height, patches, count, textures.lump,
        ndl_u32_at(record + NDL_NAME_LENGTH)};
    return true;
}

// A damaged record keeps its number, but has no name or source.
static void read_textures(loader *l, list textures)
{
    ndl_assets *assets = l->assets;
    layout form = snug_records(textures, strife_layout) > snug_records(textures, doom_layout)
                      ? strife_layout
                      : doom_layout;
    uint32_t damaged = 0;
    for (uint32_t i = 0; i < textures.count && !assets->arena.failed; i++) {
        uint32_t number = assets->texture_count++;
        ndl_texture *texture = &assets->textures[number];
        if (!read_texture(l, textures, i, form, texture))
            damaged++;
        else if (ndl_name_index_get(&assets->texture_names, texture->name) == NDL_NONE)
            ndl_name_index_set(&assets->texture_names, texture->name, number);
    }
    if (damaged)
        warn(l, textures.lump, "textures left out because their records are damaged", damaged);
}

static void add_single_pictures(ndl_assets *assets, const ndl_lump *const *lumps, uint32_t count)
{
    ndl_texture_patch *patches = NDL_NEW(&assets->arena, ndl_texture_patch, count);
    for (uint32_t i = 0; patches && i < count; i++) {
        // One in a format that we cannot draw is still known, and shows as the placeholder.
        ndl_picture picture;
        if (!ndl_png_measure(lumps[i], &picture) && !ndl_picture_open(lumps[i], &picture))
            picture = (ndl_picture){.width = NDL_FLAT_SIZE, .height = NDL_CLASSIC_ROWS};
        patches[i] = (ndl_texture_patch){.name = lumps[i]->name, .lump = lumps[i]};
        ndl_name_index_set(&assets->texture_names, lumps[i]->name, assets->texture_count);
        assets->textures[assets->texture_count++] = (ndl_texture){
            lumps[i]->name, picture.width, picture.height, &patches[i], 1, lumps[i], 0};
    }
}

// Vanilla: R_InitTextures
void ndl_load_textures(ndl_assets *assets, ndl_listener on_warning)
{
    loader l = {.assets = assets, .on_warning = on_warning};
    read_patch_names(&l);
    list first = open_list(&l, "TEXTURE1", 4), second = open_list(&l, "TEXTURE2", 4);
    uint32_t singles;
    const ndl_lump *const *lumps = ndl_stack_list(assets->stack, NDL_NAMESPACE_TEXTURES, &singles);
    size_t most = (size_t)first.count + second.count + singles + 1;
    assets->textures = NDL_NEW(&assets->arena, ndl_texture, most);
    assets->texture_names = ndl_name_index_create(&assets->arena, most);
    if (assets->arena.failed)
        return;
    read_textures(&l, first);
    read_textures(&l, second);
    assets->texture_count = NDL_MAX(assets->texture_count, 1); // Number 0 is never drawn.
    add_single_pictures(assets, lumps, singles);
}

bool ndl_same_texture(const ndl_texture *a, const ndl_texture *b)
{
    bool same = a->width == b->width && a->height == b->height && a->patch_count == b->patch_count;
    for (uint32_t i = 0; i < a->patch_count && same; i++)
        same = a->patches[i].x == b->patches[i].x && a->patches[i].y == b->patches[i].y &&
               !strcmp(a->patches[i].name.text, b->patches[i].name.text);
    return same;
}
