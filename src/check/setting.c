#include "check/setting.h"

#include "base/text.h"

uint32_t ndl_count_lines_starting(ndl_bytes text, const char *word)
{
    size_t length = strlen(word);
    uint32_t count = 0;
    bool at_start = true;
    for (size_t i = 0; i + length <= text.size; i++) {
        const char *here = (const char *)text.data + i;
        size_t same = 0;
        while (at_start && same < length && ndl_upper(here[same]) == word[same])
            same++;
        count += same == length && (i + length == text.size || (uint8_t)here[length] <= ' ');
        at_start = *here == '\n' || (at_start && (uint8_t)*here <= ' ');
    }
    return count;
}

bool ndl_is_under_check(const ndl_setting *setting, const ndl_wad *wad)
{
    const ndl_wad *iwad = ndl_stack_iwad(setting->stack);
    return wad != iwad || setting->wads[0] == iwad;
}

static const ndl_lump *own_lump(const ndl_setting *setting, const char *name)
{
    const ndl_lump *lump = ndl_stack_find(setting->stack, NDL_NAMESPACE_GLOBAL, name);
    return lump && lump->wad != ndl_stack_iwad(setting->stack) ? lump : NULL;
}

// `names` ends with NULL.
static const char *first_present(const ndl_setting *setting, const char *const *names)
{
    while (*names && !own_lump(setting, *names))
        names++;
    return *names;
}

static void identify_iwad(const ndl_wad *iwad, ndl_setting *setting)
{
    setting->iwad_game = ndl_wad_find(iwad, "ENDSTRF")    ? NDL_TARGET_STRIFE
                         : !ndl_wad_find(iwad, "TINTTAB") ? NDL_TARGET_VANILLA
                         : ndl_wad_find_map(iwad, "E1M1") ? NDL_TARGET_HERETIC
                                                          : NDL_TARGET_HEXEN;
    setting->edition = !ndl_wad_find_map(iwad, "E1M1")  ? NDL_EDITION_DOOM2
                       : ndl_wad_find_map(iwad, "E2M1") ? NDL_EDITION_ULTIMATE
                                                        : NDL_EDITION_SHAREWARE;
}

// Most patches only rename levels.
static bool patches_things(const ndl_lump *patch)
{
    return patch && (ndl_count_lines_starting(patch->bytes, "THING") ||
                     ndl_count_lines_starting(patch->bytes, "POINTER") ||
                     ndl_count_lines_starting(patch->bytes, "[CODEPTR]"));
}

static ndl_target declared_target(const ndl_lump *level)
{
    ndl_bytes text = level ? level->bytes : (ndl_bytes){0};
    if (ndl_count_lines_starting(text, "MBF21"))
        return NDL_TARGET_MBF21;
    return ndl_count_lines_starting(text, "BOOM") || ndl_count_lines_starting(text, "MBF")
               ? NDL_TARGET_BOOM
               : NDL_TARGET_AUTO;
}

ndl_status ndl_setting_read(const ndl_stack *stack, ndl_setting *setting, ndl_error *err)
{
    static const char *const actors[] = {"DECORATE", "ZSCRIPT", "EDFROOT", "DDFTHING", NULL};
    static const char *const maps[] = {"UMAPINFO", "ZMAPINFO", "MAPINFO", "EMAPINFO",
                                       "LOADACS",  "XLAT",     NULL};
    *setting = (ndl_setting){.stack = stack, .edition = NDL_EDITION_DOOM2};
    const ndl_wad *iwad = ndl_stack_iwad(stack);
    setting->wads = ndl_stack_wads(stack, &setting->wad_count);
    if (iwad && setting->wad_count > 1) {
        setting->wads++;
        setting->wad_count--;
    }
    if (iwad)
        identify_iwad(iwad, setting);
    setting->declared = declared_target(own_lump(setting, "COMPLVL"));
    setting->changes_things =
        patches_things(own_lump(setting, "DEHACKED")) ? "DEHACKED" : first_present(setting, actors);
    setting->changes_maps = first_present(setting, maps);
    setting->defines_textures = own_lump(setting, "TEXTURES");
    return ndl_defs_create(&setting->defs, err);
}
