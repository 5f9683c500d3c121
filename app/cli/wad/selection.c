// Which lumps the user means.
#include <ctype.h>

#include "cli/wad/wad_command.h"

bool wad_matches(const char *pattern, const char *name)
{
    const char *after_star = NULL, *retry = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (*pattern == '?' || toupper((uint8_t)*pattern) == (uint8_t)*name) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    while (*pattern == '*')
        pattern++;
    return !*pattern;
}

bool wad_is_overridden(const ndl_stack *stack, const ndl_lump *lump)
{
    if (lump->map)
        return ndl_stack_find_map(stack, lump->map->marker->name.text) != lump->map;
    const ndl_lump *used = ndl_stack_find(stack, lump->space, lump->name.text);
    bool same_kind = used->space == lump->space || lump->space == NDL_NAMESPACE_PATCHES ||
                     used->space == NDL_NAMESPACE_PATCHES;
    return used != lump && same_kind && !lump->is_marker;
}

// A map's name stands for all its lumps.
static bool pattern_names(const char *pattern, const ndl_lump *lump)
{
    return wad_matches(pattern, lump->name.text) ||
           (lump->map && wad_matches(pattern, lump->map->marker->name.text));
}

bool wad_is_selected(const wad_request *request, const ndl_lump *lump)
{
    for (size_t i = 0; i < request->map_count; i++)
        if (lump->map && ndl_name_is(lump->map->marker->name, request->maps[i]->marker->name.text))
            return true;
    for (size_t i = 0; i < request->pattern_count; i++)
        if (pattern_names(request->patterns[i], lump))
            return true;
    return !request->map_count && !request->pattern_count;
}

static bool any_lump_matches(const ndl_stack *stack, const char *pattern)
{
    uint32_t count;
    const ndl_wad *const *wads = ndl_stack_wads(stack, &count);
    for (uint32_t w = 0; w < count; w++)
        for (uint32_t i = 0; i < wads[w]->lump_count; i++)
            if (pattern_names(pattern, &wads[w]->lumps[i]))
                return true;
    return false;
}

bool wad_patterns_match(const wad_request *request)
{
    bool all = true;
    for (size_t i = 0; i < request->pattern_count; i++) {
        if (!any_lump_matches(request->stack, request->patterns[i])) {
            cli_fail("no file has a lump called %s", request->patterns[i]);
            all = false;
        }
    }
    return all;
}
