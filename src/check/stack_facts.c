#include "check/stack_facts.h"

#include <stdlib.h>

#include "assets/rule_lumps.h"
#include "base/error.h"
#include "base/text.h"
#include "nodeline/patches.h"

bool ndl_is_under_check(const ndl_stack_facts *facts, const ndl_wad *wad)
{
    const ndl_wad *iwad = ndl_stack_iwad(facts->stack);
    return wad != iwad || facts->wads[0] == iwad;
}

static const ndl_lump *own_lump(const ndl_stack_facts *facts, const char *name)
{
    const ndl_lump *lump = ndl_stack_find(facts->stack, NDL_NAMESPACE_GLOBAL, name);
    return lump && lump->wad != ndl_stack_iwad(facts->stack) ? lump : NULL;
}

// `names` ends with NULL.
static const char *first_present(const ndl_stack_facts *facts, const char *const *names)
{
    while (*names && !own_lump(facts, *names))
        names++;
    return *names;
}

void ndl_declare_complevel(ndl_stack_facts *facts, ndl_complevel level)
{
    facts->complevel = level;
    facts->is_id24 = false;
    facts->declared = level == NDL_COMPLEVEL_MBF21  ? NDL_TARGET_MBF21
                      : level >= NDL_COMPLEVEL_BOOM ? NDL_TARGET_BOOM
                      : level                       ? NDL_TARGET_VANILLA
                                                    : NDL_TARGET_AUTO;
}

static void read_complevel(ndl_stack_facts *facts)
{
    ndl_complvl named = ndl_read_complvl(own_lump(facts, "COMPLVL"), (ndl_listener){0});
    ndl_declare_complevel(facts, named.level);
    facts->is_id24 = named.is_id24;
}

// Their mistakes are reported later, by rules, once the target is known.
static ndl_status read_definitions(ndl_stack_facts *facts, ndl_error *err)
{
    ndl_status status = ndl_defs_create(&facts->original_defs, err);
    if (!status)
        status = ndl_defs_create_for(ndl_profile_for_target(NDL_TARGET_MBF21, facts->edition),
                                     &facts->extended_defs, err);
    if (!status)
        status = ndl_defs_create_for(ndl_profile_for_target(NDL_TARGET_HERETIC, facts->edition),
                                     &facts->heretic_defs, err);
    if (!status)
        status = ndl_apply_patches(facts->stack, facts->original_defs, (ndl_listener){0}, err);
    if (!status)
        status = ndl_apply_patches(facts->stack, facts->extended_defs, (ndl_listener){0}, err);
    return status ? status
                  : ndl_campaign_load(facts->stack, ndl_identify_stack(facts->stack).edition,
                                      (ndl_listener){0}, &facts->campaign, err);
}

static bool replaces_actors(const ndl_stack_facts *facts)
{
    static const char *const signs[] = {"REPLACES", "#INCLUDE", "DOOMEDNUMS", NULL};
    for (uint32_t w = 0; w < facts->wad_count; w++) {
        for (const ndl_lump *lump = facts->wads[w]->lumps;
             lump < facts->wads[w]->lumps + facts->wads[w]->lump_count; lump++) {
            if (!ndl_name_is(lump->name, "DECORATE") && !ndl_name_is(lump->name, "ZSCRIPT"))
                continue;
            for (ndl_word_reader r = {.text = lump->bytes}; ndl_next_word(&r);)
                if (ndl_word_is_one_of(&r, signs))
                    return true;
        }
    }
    return false;
}

ndl_status ndl_stack_facts_read(const ndl_stack *stack, ndl_stack_facts *facts, ndl_error *err)
{
    *facts = (ndl_stack_facts){.stack = stack, .edition = NDL_EDITION_DOOM2};
    const ndl_wad *iwad = ndl_stack_iwad(stack);
    facts->wads = ndl_stack_wads(stack, &facts->wad_count);
    if (iwad && facts->wad_count > 1) {
        facts->wads++;
        facts->wad_count--;
    }
    if (iwad) {
        ndl_game_identity identity = ndl_identify_iwad(iwad);
        facts->iwad_game = identity.game;
        facts->edition = identity.edition;
    }
    read_complevel(facts);
    facts->zdoom_actors = first_present(facts, (const char *const[]){"DECORATE", "ZSCRIPT", NULL});
    facts->other_actors = first_present(facts, (const char *const[]){"EDFROOT", "DDFTHING", NULL});
    facts->map_list = first_present(
        facts, (const char *const[]){"ZMAPINFO", "MAPINFO", "EMAPINFO", "UMAPINFO", NULL});
    facts->scripts =
        first_present(facts, (const char *const[]){"LOADACS", "XLAT", "ZSCRIPT", NULL});
    facts->replaces_actors = facts->zdoom_actors && replaces_actors(facts);
    ndl_find_port_textures(facts);
    if (facts->arena.failed)
        return ndl_out_of_memory(err);
    return read_definitions(facts, err);
}

void ndl_stack_facts_free(ndl_stack_facts *facts)
{
    ndl_defs_free(facts->original_defs);
    ndl_defs_free(facts->extended_defs);
    ndl_defs_free(facts->heretic_defs);
    ndl_campaign_free(facts->campaign);
    ndl_arena_free(&facts->arena);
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

bool ndl_map_list_has_boss_action(const ndl_stack_facts *facts, ndl_name map)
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
        const ndl_lump *lump = own_lump(facts, lists[i]);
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
