// Choosing whose rules a stack is played by.
#include <stdio.h>

#include "assets/rule_lumps.h"
#include "base/error.h"
#include "base/reader.h"
#include "game/content.h"
#include "map/target.h"

static void choose(ndl_content *content, ndl_complevel level, const char *subject,
                   const char *reason)
{
    content->profile = ndl_profile_of(content->game, content->edition, level);
    snprintf(content->reason, sizeof content->reason, "%s%s%s", subject, *subject ? ": " : "",
             reason);
}

// Whether some record of a lump has a 16-bit field for which `is_odd` holds.
static bool has_odd_field(const ndl_map_entry *entry, ndl_map_lump lump, size_t size, size_t offset,
                          bool (*is_odd)(uint16_t))
{
    ndl_bytes bytes = ndl_map_entry_bytes(entry, lump);
    for (size_t at = 0; at + size <= bytes.size; at += size) {
        if (is_odd(ndl_u16_at(bytes.data + at + offset)))
            return true;
    }
    return false;
}

static bool is_new_line_special(uint16_t number)
{
    return number && !ndl_line_special_of(NDL_SPECIALS_DOOM, number);
}

static bool is_new_sector_special(uint16_t number)
{
    return number && !ndl_sector_special_of(NDL_SPECIALS_DOOM, number);
}

static bool has_new_line_flags(uint16_t flags)
{
    return flags > NDL_LINE_MAPPED * 2 - 1;
}

static bool is_new_thing(uint16_t type)
{
    return type == 888 || type > 5000;
}

// A glance at the lumps, so that a stack of plain maps need not be loaded and surveyed.
static bool may_need_more(const ndl_map_entry *entry)
{
    enum { LINEDEF_SIZE = 14, SECTOR_SIZE = 26, THING_SIZE = 10 };
    return entry->format == NDL_MAP_DOOM &&
           (has_odd_field(entry, NDL_LUMP_LINEDEFS, LINEDEF_SIZE, 6, is_new_line_special) ||
            has_odd_field(entry, NDL_LUMP_LINEDEFS, LINEDEF_SIZE, 4, has_new_line_flags) ||
            has_odd_field(entry, NDL_LUMP_SECTORS, SECTOR_SIZE, 22, is_new_sector_special) ||
            has_odd_field(entry, NDL_LUMP_THINGS, THING_SIZE, 6, is_new_thing));
}

static bool has_friends(const ndl_content *content, const ndl_map *map)
{
    const ndl_profile *mbf = ndl_profile_of(content->game, content->edition, NDL_COMPLEVEL_MBF);
    for (const ndl_thing *thing = map->things; thing < map->things + map->thing_count; thing++) {
        if (ndl_thing_is_friend(mbf, thing) ||
            thing->type == content->defs->things[NDL_THING_DOG].map_number)
            return true;
    }
    return false;
}

static void ignore_fault(void *context, const ndl_error *fault)
{
    (void)context, (void)fault;
}

// Raises the choice to what a map needs. One that cannot be loaded will say so when it is played.
static ndl_status consider_map(ndl_content *content, const ndl_map_entry *entry, ndl_error *err)
{
    ndl_map *map;
    ndl_status status =
        ndl_map_load(entry, &(ndl_map_options){.on_fault.notify = ignore_fault}, &map, NULL);
    if (status)
        return status == NDL_ERROR_MEMORY ? ndl_out_of_memory(err) : NDL_OK;
    ndl_arena arena = {0};
    ndl_survey survey = ndl_survey_map(&arena, map);
    ndl_target_guess guess = arena.failed ? (ndl_target_guess){0} : ndl_guess_target(&survey);
    bool is_mbf = guess.target == NDL_TARGET_BOOM && has_friends(content, map);
    ndl_complevel level = guess.target == NDL_TARGET_MBF21  ? NDL_COMPLEVEL_MBF21
                          : is_mbf                          ? NDL_COMPLEVEL_MBF
                          : guess.target == NDL_TARGET_BOOM ? NDL_COMPLEVEL_BOOM
                                                            : NDL_COMPLEVEL_VANILLA;
    if (level > content->profile->complevel)
        choose(content, level, map->name.text,
               is_mbf ? "it has dogs or friendly monsters" : guess.reason);
    status = arena.failed ? ndl_out_of_memory(err) : NDL_OK;
    ndl_arena_free(&arena);
    ndl_map_free(map);
    return status;
}

static ndl_status guess(ndl_content *content, ndl_error *err)
{
    ndl_complevel patched = ndl_defs_complevel(content->defs);
    choose(content, patched, "",
           patched > NDL_COMPLEVEL_VANILLA ? "the DeHackEd patches need them"
                                           : "nothing in the maps needs more");
    uint32_t count;
    const ndl_map_entry *const *maps = ndl_stack_maps(content->stack, &count);
    ndl_status status = NDL_OK;
    for (uint32_t i = 0; i < count && !status && content->profile->complevel < NDL_COMPLEVEL_MBF21;
         i++)
        status = may_need_more(maps[i]) ? consider_map(content, maps[i], err) : NDL_OK;
    if (content->profile->complevel == NDL_COMPLEVEL_BOOM &&
        ndl_stack_find(content->stack, NDL_NAMESPACE_GLOBAL, "OPTIONS"))
        choose(content, NDL_COMPLEVEL_MBF, "", "there are Boom's specials and an OPTIONS lump");
    return status;
}

static ndl_options read_options(const ndl_content *content, const ndl_profile *profile,
                                ndl_listener on_warning)
{
    return ndl_read_options_lump(ndl_stack_find(content->stack, NDL_NAMESPACE_GLOBAL, "OPTIONS"),
                                 profile, on_warning);
}

ndl_options ndl_content_rule_options(const ndl_content *content)
{
    return read_options(content, content->profile, (ndl_listener){0});
}

ndl_status ndl_choose_rules(ndl_content *content, ndl_complevel asked, ndl_listener on_warning,
                            ndl_error *err)
{
    const ndl_profile *latest = content->profile;
    if (latest == ndl_profile_of(content->game, content->edition, NDL_COMPLEVEL_AUTO)) {
        snprintf(content->reason, sizeof content->reason, "the IWAD is %s's", latest->def->name);
        if (asked <= NDL_COMPLEVEL_VANILLA || asked == latest->complevel)
            return NDL_OK;
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "%s, so the rules of %s cannot be used",
                        content->reason, ndl_complevel_name(asked));
    }
    const ndl_lump *lump =
        asked ? NULL : ndl_stack_find(content->stack, NDL_NAMESPACE_GLOBAL, "COMPLVL");
    ndl_complevel level = lump ? ndl_read_complvl(lump, on_warning).level : asked;
    choose(content, level, "", asked ? "they were asked for" : "the COMPLVL lump says so");
    if (!content->profile)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "there is no compatibility level %d", (int)asked);
    content->is_guessed = !level;
    ndl_status status = level ? NDL_OK : guess(content, err);
    read_options(content, content->profile, on_warning); // For its warnings.
    return status;
}

// A demo of 1.9 does not say which 1.9, so the content's choice among them stands.
const ndl_profile *ndl_settle_rules(const ndl_content *content, ndl_rules *rules)
{
    bool takes_contents =
        !rules->complevel || (rules->complevel == NDL_COMPLEVEL_VANILLA &&
                              ndl_profile_of(content->game, content->edition, rules->complevel) &&
                              !content->profile->quirks->boom_specials);
    const ndl_profile *profile =
        takes_contents ? content->profile
                       : ndl_profile_of(content->game, content->edition, rules->complevel);
    if (!profile)
        return NULL;
    if (!rules->has_options)
        rules->options = read_options(content, profile, (ndl_listener){0});
    ndl_options_settle(profile, &rules->options);
    rules->has_options = true;
    rules->fast &= !profile->quirks->raven_state;
    if (profile->quirks->raven_state && rules->mode == NDL_MODE_ALTDEATH)
        rules->mode = NDL_MODE_DEATHMATCH;
    rules->seed = profile->complevel < NDL_COMPLEVEL_BOOM ? 0 : rules->seed;
    rules->complevel = profile->complevel;
    return profile;
}

const ndl_defs *ndl_defs_for(const ndl_content *content, const ndl_profile *profile, bool is_fast)
{
    if (profile->quirks->extended_defs)
        return is_fast ? content->fast_defs : content->defs;
    return is_fast ? content->fast_original_defs : content->original_defs;
}
