#include "wad/zip/layout.h"

#include <stdlib.h>

#include "base/reader.h"
#include "base/text.h"
#include "platform/paths.h"

typedef struct pk3_folder {
    const char *prefix;
    ndl_namespace space;
} pk3_folder;

static const pk3_folder pk3_folders[] = {
    {"maps/", NDL_NAMESPACE_MAP},          {"flats/", NDL_NAMESPACE_FLATS},
    {"sprites/", NDL_NAMESPACE_SPRITES},   {"patches/", NDL_NAMESPACE_PATCHES},
    {"textures/", NDL_NAMESPACE_TEXTURES}, {"graphics/", NDL_NAMESPACE_GLOBAL},
    {"sounds/", NDL_NAMESPACE_GLOBAL},     {"music/", NDL_NAMESPACE_GLOBAL},
    {"colormaps/", NDL_NAMESPACE_GLOBAL},  {"acs/", NDL_NAMESPACE_GLOBAL},
    {"hires/", NDL_NAMESPACE_GLOBAL},
};

static bool has_prefix(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++)
        if (ndl_upper(*text) != ndl_upper(*prefix))
            return false;
    return true;
}

static bool has_suffix(const char *text, const char *suffix)
{
    size_t length = strlen(text), wanted = strlen(suffix);
    return length >= wanted && has_prefix(text + length - wanted, suffix);
}

static bool is_pk3_name(const char *path)
{
    return has_suffix(path, ".pk3") || has_suffix(path, ".ipk3") || has_suffix(path, ".pke");
}

bool ndl_is_zip_name(const char *path)
{
    return has_suffix(path, ".zip") || is_pk3_name(path);
}

bool ndl_is_patch_name(const char *path)
{
    return has_suffix(path, ".deh") || has_suffix(path, ".bex") || has_suffix(path, ".hhe");
}

static bool is_wad_name(const char *path)
{
    return has_suffix(path, ".wad") || has_suffix(path, ".iwad");
}

bool ndl_is_zip(ndl_bytes file)
{
    return ndl_starts_with(file, "PK", 2);
}

// Folders' own entries, hidden files, and what macOS adds.
static bool is_clutter(const char *path)
{
    const char *name = ndl_last_name(path);
    return !*name || *name == '.' || has_prefix(path, "__MACOSX/");
}

static const pk3_folder *folder_of(const char *path)
{
    for (size_t i = 0; i < NDL_COUNT(pk3_folders); i++)
        if (has_prefix(path, pk3_folders[i].prefix))
            return &pk3_folders[i];
    return NULL;
}

// People often zip a mod's folder instead of its contents. Returns the length of that folder's
// name.
static size_t wrapper_length(const ndl_zip_member *members, uint32_t count)
{
    const char *first = NULL;
    size_t length = 0;
    for (uint32_t i = 0; i < count; i++) {
        const char *path = members[i].name, *slash = strchr(path, '/');
        if (is_clutter(path))
            continue;
        if (!slash || folder_of(path) || (first && strncmp(path, first, length) != 0))
            return 0;
        first = path;
        length = (size_t)(slash + 1 - path);
    }
    return length;
}

// A sprite's name may hold a backslash, which a pk3 spells as a caret.
static ndl_name lump_name(const char *path, ndl_namespace space)
{
    const char *file = ndl_last_name(path), *dot = strrchr(file, '.');
    char stem[NDL_NAME_LENGTH + 1] = "";
    for (size_t i = 0; i < NDL_NAME_LENGTH && file[i] && file + i != dot; i++)
        stem[i] = (char)(file[i] == '^' && space == NDL_NAMESPACE_SPRITES ? '\\' : file[i]);
    return ndl_name_of(stem);
}

// Returns false for a member that is not loaded. `anywhere` admits WADs in any folder.
static bool find_role(const char *path, bool in_pk3, bool anywhere, ndl_member_use *use)
{
    const pk3_folder *folder = in_pk3 ? folder_of(path) : NULL;
    bool is_wad = is_wad_name(path);
    use->space = folder ? folder->space : NDL_NAMESPACE_GLOBAL;
    use->name = lump_name(path, use->space);
    if (use->space == NDL_NAMESPACE_MAP) {
        use->role = NDL_MEMBER_MAP;
        return is_wad;
    }
    bool at_top = !strchr(path, '/');
    if (is_wad || ndl_is_zip_name(path)) {
        use->role = NDL_MEMBER_PACKAGE;
        return at_top || anywhere;
    }
    // A pk3's DEHACKED is a lump, whatever its extension.
    bool is_dehacked = at_top && ndl_name_is(use->name, "DEHACKED");
    if (ndl_is_patch_name(path) ? !(in_pk3 && is_dehacked) : !in_pk3 && is_dehacked) {
        use->role = NDL_MEMBER_PATCH;
        return at_top || anywhere;
    }
    use->role = NDL_MEMBER_LUMP;
    return in_pk3 && (folder || at_top);
}

// Lumps that by themselves make a mod. Beside a WAD, such a file is more likely the source of one
// of its lumps.
static bool is_telling_lump(const char *path)
{
    static const char *const names[] = {"DEHACKED", "UMAPINFO", "ZMAPINFO", "MAPINFO", "DECORATE",
                                        "ZSCRIPT",  "OPTIONS",  "COMPLVL",  "PLAYPAL", "COLORMAP"};
    bool is_telling = false;
    for (size_t i = 0; i < NDL_COUNT(names) && !strchr(path, '/'); i++)
        is_telling |= ndl_name_is(lump_name(path, NDL_NAMESPACE_GLOBAL), names[i]);
    return is_telling;
}

static bool is_laid_out_as_pk3(const ndl_zip_member *members, uint32_t count, size_t wrapper)
{
    bool has_wad = false, has_telling_lump = false;
    for (uint32_t i = 0; i < count; i++) {
        if (is_clutter(members[i].name))
            continue;
        const char *path = members[i].name + wrapper;
        if (folder_of(path))
            return true;
        has_wad |= is_wad_name(path) || ndl_is_zip_name(path);
        has_telling_lump |= is_telling_lump(path);
    }
    return has_telling_lump && !has_wad;
}

static int in_load_order(const void *first, const void *second)
{
    const ndl_member_use *a = first, *b = second;
    if (a->role != b->role)
        return a->role < b->role ? -1 : 1;
    if (a->space != b->space)
        return a->space < b->space ? -1 : 1;
    for (const char *p = a->path, *q = b->path; *p || *q; p++, q++)
        if (ndl_upper(*p) != ndl_upper(*q))
            return (uint8_t)ndl_upper(*p) - (uint8_t)ndl_upper(*q);
    return a->index < b->index ? -1 : a->index > b->index;
}

ndl_member_use *ndl_lay_out(const ndl_zip *zip, const char *path, ndl_arena *arena, uint32_t *count)
{
    uint32_t member_count;
    const ndl_zip_member *members = ndl_zip_members(zip, &member_count);
    ndl_member_use *uses = NDL_NEW(arena, ndl_member_use, member_count);
    *count = 0;
    if (!uses)
        return NULL;
    size_t wrapper = wrapper_length(members, member_count);
    bool named_pk3 = is_pk3_name(path),
         is_pk3 = named_pk3 || is_laid_out_as_pk3(members, member_count, wrapper);
    for (uint32_t i = 0; i < member_count; i++) {
        ndl_member_use use = {.path = members[i].name, .index = i};
        if (!is_clutter(use.path) && find_role(use.path + wrapper, is_pk3, !named_pk3, &use))
            uses[(*count)++] = use;
    }
    qsort(uses, *count, sizeof *uses, in_load_order);
    return uses;
}
