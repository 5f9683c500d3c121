#include "check/setting.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/text.h"
#include "nodeline/patches.h"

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

static void read_complevel(ndl_setting *setting)
{
    const ndl_lump *lump = own_lump(setting, "COMPLVL");
    ndl_word_reader r = {.text = lump ? lump->bytes : (ndl_bytes){0}};
    if (!ndl_next_word(&r))
        return;
    setting->is_id24 = !strcmp(r.word, "ID24");
    ndl_complevel level = setting->complevel =
        setting->is_id24 ? NDL_COMPLEVEL_MBF21 : ndl_complevel_named(r.word);
    setting->declared = level == NDL_COMPLEVEL_MBF21  ? NDL_TARGET_MBF21
                        : level >= NDL_COMPLEVEL_BOOM ? NDL_TARGET_BOOM
                        : level                       ? NDL_TARGET_VANILLA
                                                      : NDL_TARGET_AUTO;
}

// Their mistakes are reported later, by rules, once the target is known.
static ndl_status read_definitions(ndl_setting *setting, ndl_error *err)
{
    ndl_status status = ndl_defs_create(&setting->original_defs, err);
    if (!status)
        status = ndl_defs_create_for(ndl_profile_for_target(NDL_TARGET_MBF21, setting->edition),
                                     &setting->extended_defs, err);
    if (!status)
        status = ndl_apply_patches(setting->stack, setting->original_defs, (ndl_listener){0}, err);
    if (!status)
        status = ndl_apply_patches(setting->stack, setting->extended_defs, (ndl_listener){0}, err);
    return status ? status
                  : ndl_campaign_load(setting->stack, ndl_identify_stack(setting->stack).edition,
                                      (ndl_listener){0}, &setting->campaign, err);
}

static bool replaces_actors(const ndl_setting *setting)
{
    static const char *const signs[] = {"REPLACES", "#INCLUDE", "DOOMEDNUMS", NULL};
    for (uint32_t w = 0; w < setting->wad_count; w++) {
        for (const ndl_lump *lump = setting->wads[w]->lumps;
             lump < setting->wads[w]->lumps + setting->wads[w]->lump_count; lump++) {
            if (!ndl_name_is(lump->name, "DECORATE") && !ndl_name_is(lump->name, "ZSCRIPT"))
                continue;
            for (ndl_word_reader r = {.text = lump->bytes}; ndl_next_word(&r);)
                if (ndl_word_is_one_of(&r, signs))
                    return true;
        }
    }
    return false;
}

ndl_status ndl_setting_read(const ndl_stack *stack, ndl_setting *setting, ndl_error *err)
{
    *setting = (ndl_setting){.stack = stack, .edition = NDL_EDITION_DOOM2};
    const ndl_wad *iwad = ndl_stack_iwad(stack);
    setting->wads = ndl_stack_wads(stack, &setting->wad_count);
    if (iwad && setting->wad_count > 1) {
        setting->wads++;
        setting->wad_count--;
    }
    if (iwad) {
        ndl_game_identity identity = ndl_identify_iwad(iwad);
        setting->iwad_game = identity.game;
        setting->edition = identity.edition;
    }
    read_complevel(setting);
    setting->zdoom_actors =
        first_present(setting, (const char *const[]){"DECORATE", "ZSCRIPT", NULL});
    setting->other_actors =
        first_present(setting, (const char *const[]){"EDFROOT", "DDFTHING", NULL});
    setting->map_list = first_present(
        setting, (const char *const[]){"ZMAPINFO", "MAPINFO", "EMAPINFO", "UMAPINFO", NULL});
    setting->scripts =
        first_present(setting, (const char *const[]){"LOADACS", "XLAT", "ZSCRIPT", NULL});
    setting->replaces_actors = setting->zdoom_actors && replaces_actors(setting);
    ndl_find_port_textures(setting);
    if (setting->arena.failed)
        return ndl_out_of_memory(err);
    return read_definitions(setting, err);
}

void ndl_setting_free(ndl_setting *setting)
{
    ndl_defs_free(setting->original_defs);
    ndl_defs_free(setting->extended_defs);
    ndl_campaign_free(setting->campaign);
    ndl_arena_free(&setting->arena);
}

// Hexen's lists number their maps, and Eternity's put the name in brackets.
static bool names_map(const char *word, ndl_name map)
{
    size_t length = strlen(map.text);
    if (word[0] == '[')
        return !strncmp(word + 1, map.text, length) && word[1 + length] == ']';
    return !strcmp(word, map.text) || (ndl_is_digit(word[0]) && !strncmp(map.text, "MAP", 3) &&
                                       strtol(word, NULL, 10) == strtol(map.text + 3, NULL, 10));
}

bool ndl_map_list_has_boss_action(const ndl_setting *setting, ndl_name map)
{
    static const char *const lists[] = {"ZMAPINFO", "MAPINFO", "EMAPINFO"};
    static const char *const defaults[] = {"DEFAULTMAP", "ADDDEFAULTMAP", "GAMEDEFAULTS", NULL};
    static const char *const actions[] = {"MAP07SPECIAL",
                                          "BARONSPECIAL",
                                          "CYBERDEMONSPECIAL",
                                          "SPIDERMASTERMINDSPECIAL",
                                          "IRONLICHSPECIAL",
                                          "MINOTAURSPECIAL",
                                          "DSPARILSPECIAL",
                                          "SPECIALACTION",
                                          "E1M8SPECIAL",
                                          "E2M8SPECIAL",
                                          "E3M8SPECIAL",
                                          "E4M6SPECIAL",
                                          "E4M8SPECIAL",
                                          "BOSS-SPECIALS",
                                          "LEVELACTION",
                                          "INCLUDE",
                                          NULL};
    for (size_t i = 0; i < NDL_COUNT(lists); i++) {
        const ndl_lump *lump = own_lump(setting, lists[i]);
        bool applies = true;
        for (ndl_word_reader r = {.text = lump ? lump->bytes : (ndl_bytes){0}};
             ndl_next_word(&r);) {
            if (applies && ndl_word_is_one_of(&r, actions))
                return true;
            if (r.starts_line && !strcmp(r.word, "MAP"))
                applies = ndl_next_word(&r) && names_map(r.word, map);
            else if (r.starts_line && r.word[0] == '[')
                applies = names_map(r.word, map);
            applies |= ndl_word_is_one_of(&r, defaults);
        }
    }
    return false;
}
