// The markers that make lumps flats, sprites, patches or textures.
#include "base/text.h"
#include "wad/directory.h"

enum { FLAT_SIZE = 64 * 64 };

// The first of each pair is what a PWAD should use. The original reads flats up to the last F_END,
// so that one lets it see a PWAD's.
static const struct {
    const char *starts[2], *ends[2], *name;
} spaces[] = {
    [NDL_NAMESPACE_GLOBAL] = {.name = "global"},
    [NDL_NAMESPACE_FLATS] = {{"FF_START", "F_START"}, {"F_END", "FF_END"}, "flats"},
    [NDL_NAMESPACE_SPRITES] = {{"SS_START", "S_START"}, {"SS_END", "S_END"}, "sprites"},
    [NDL_NAMESPACE_PATCHES] = {{"PP_START", "P_START"}, {"PP_END", "P_END"}, "patches"},
    [NDL_NAMESPACE_TEXTURES] = {{"TX_START", "TX_START"}, {"TX_END", "TX_END"}, "textures"},
    [NDL_NAMESPACE_MAP] = {.name = "map"},
};

const char *ndl_namespace_name(ndl_namespace space)
{
    return spaces[space].name;
}

ndl_lump ndl_namespace_marker(ndl_namespace space, bool end)
{
    return ndl_lump_of(end ? spaces[space].ends[0] : spaces[space].starts[0], (ndl_bytes){0});
}

// The namespace that the lump starts or ends, or else the global one.
static ndl_namespace marked_by(const ndl_lump *lump, bool end)
{
    for (ndl_namespace space = NDL_NAMESPACE_FLATS; space < NDL_NAMESPACE_MAP; space++) {
        const char *const *names = end ? spaces[space].ends : spaces[space].starts;
        if (!strcmp(lump->name.text, names[0]) || !strcmp(lump->name.text, names[1]))
            return space;
    }
    return NDL_NAMESPACE_GLOBAL;
}

// Such as F1_START.
static bool is_inner_marker(const ndl_lump *lump)
{
    const char *name = lump->name.text;
    return ndl_is_digit(name[1]) && (!strcmp(name + 2, "_START") || !strcmp(name + 2, "_END"));
}

// Early PWADs add flats with nothing but F_END after them, which is all that the original needs.
static void adopt_flats(ndl_lump *lumps, uint32_t count)
{
    for (ndl_lump *lump = lumps; lump < lumps + count; lump++)
        if (lump->space == NDL_NAMESPACE_GLOBAL && !lump->map && lump->bytes.size == FLAT_SIZE)
            lump->space = NDL_NAMESPACE_FLATS;
}

static bool is_closed_later(const ndl_lump *lumps, uint32_t count, ndl_namespace space)
{
    for (uint32_t i = 0; i < count && !marked_by(&lumps[i], false); i++)
        if (marked_by(&lumps[i], true) == space)
            return true;
    return false;
}

void ndl_assign_namespaces(ndl_lump *lumps, uint32_t count)
{
    ndl_namespace current = NDL_NAMESPACE_GLOBAL;
    bool is_closed = false, has_flats = false;
    for (uint32_t i = 0; i < count; i++) {
        ndl_lump *lump = &lumps[i];
        if (lump->map) {
            current = is_closed ? current : NDL_NAMESPACE_GLOBAL;
            continue;
        }
        ndl_namespace starts = marked_by(lump, false), ends = marked_by(lump, true);
        lump->is_marker = starts || ends || is_inner_marker(lump);
        lump->space = lump->is_marker ? NDL_NAMESPACE_GLOBAL : current;
        if (ends == NDL_NAMESPACE_FLATS && !has_flats)
            adopt_flats(lumps, i);
        has_flats |= starts == NDL_NAMESPACE_FLATS || ends == NDL_NAMESPACE_FLATS;
        if (starts) {
            current = starts;
            is_closed = is_closed_later(lump + 1, count - i - 1, starts);
        } else if (ends == current) {
            current = NDL_NAMESPACE_GLOBAL;
        }
    }
}
