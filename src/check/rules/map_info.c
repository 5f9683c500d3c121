// Rules on UMAPINFO: where its entries lead, and what its bosses do. Also on COMPLVL and OPTIONS.
#include "assets/rule_lumps.h"
#include "check/inspection.h"
#include "nodeline/patches.h"

#define FAMILY "UMAPINFO"

static void hear_mistake(void *context, const ndl_error *fault)
{
    ndl_inspection *in = context;
    if (!strncmp(fault->message, in->file, strlen(in->file)) || in->facts->wad_count == 1)
        ndl_flag_fault(in, fault, NDL_SEVERITY_ERROR);
}

static void bad_map_info(ndl_inspection *in, uint32_t index)
{
    const ndl_wad *wad = in->facts->wads[index];
    if (!ndl_campaign_of(in) || !(ndl_wad_find(wad, "UMAPINFO") || ndl_wad_find(wad, "MUSINFO")))
        return;
    ndl_campaign *again = NULL;
    const ndl_stack *stack = in->facts->stack;
    in->scratch.failed |=
        ndl_campaign_load(stack, ndl_identify_stack(stack).edition,
                          (ndl_listener){hear_mistake, in}, &again, NULL) != NDL_OK;
    ndl_campaign_free(again);
}

static void hear_bad_option(void *in, const ndl_error *fault)
{
    ndl_error named = *fault;
    named.rule = "bad-options";
    ndl_flag_fault(in, &named, NDL_SEVERITY_WARNING);
}

// MBF21 has every option that the earlier rules have.
static void bad_options(ndl_inspection *in, uint32_t index)
{
    const ndl_wad *wad = in->facts->wads[index];
    ndl_listener listener = {hear_bad_option, in};
    ndl_read_complvl(ndl_wad_find(wad, "COMPLVL"), listener);
    ndl_read_options_lump(ndl_wad_find(wad, "OPTIONS"),
                          ndl_profile_for_target(NDL_TARGET_MBF21, in->facts->edition), listener);
}

// A map that needs nothing else may be meant for the original, which never reads the lump.
static ndl_blame blame_entry(const ndl_inspection *in, const ndl_campaign_map *entry)
{
    return ndl_at_most(ndl_warning_if(ndl_is_original(in)), ndl_on_lump(entry->source));
}

static bool has_map(const ndl_inspection *in, ndl_name name)
{
    return !name.text[0] || ndl_stack_find_map(in->facts->stack, name.text);
}

static void check_lumps(ndl_inspection *in, const ndl_campaign_map *entry)
{
    const struct {
        const char *key;
        const ndl_name *name;
    } lumps[] = {{"music", &entry->music},
                 {"intermusic", &entry->story_music},
                 {"levelpic", &entry->title_picture},
                 {"exitpic", &entry->exit_picture},
                 {"enterpic", &entry->enter_picture},
                 {"endpic", &entry->end_picture},
                 {"interbackdrop", &entry->story_backdrop}};
    ndl_blame blame = ndl_under("map-info-lump", blame_entry(in, entry));
    for (size_t i = 0; i < NDL_COUNT(lumps); i++)
        if (lumps[i].name->text[0] &&
            !ndl_stack_find(in->facts->stack, NDL_NAMESPACE_GLOBAL, lumps[i].name->text))
            ndl_flag_on(in, blame,
                        "UMAPINFO's entry at line %u: the %s of %s is %s, which is not there",
                        entry->line, lumps[i].key, entry->map.text, lumps[i].name->text);
    const char *sky = entry->sky.text;
    if (sky[0] && ndl_assets_find_texture(in->facts->assets, sky) == NDL_NONE &&
        !(in->target == NDL_TARGET_UDMF && ndl_zdoom_knows_texture(in->facts, sky)))
        ndl_flag_on(in, blame,
                    "UMAPINFO's entry at line %u: the skytexture of %s is %s, which is not there",
                    entry->line, entry->map.text, sky);
}

// Without an IWAD, a map or a lump that is missing may be its.
static void check_entries(ndl_inspection *in, uint32_t index)
{
    const ndl_campaign *campaign = ndl_campaign_of(in);
    const ndl_wad *wad = in->facts->wads[index];
    if (!campaign || !in->facts->assets)
        return;
    for (uint32_t i = 0; i < campaign->map_count; i++) {
        const ndl_campaign_map *entry = &campaign->maps[i];
        if (entry->source->wad != wad)
            continue;
        ndl_blame blame = blame_entry(in, entry);
        if (!has_map(in, entry->map)) {
            ndl_flag_on(in, ndl_at_most(NDL_SEVERITY_NOTE, blame),
                        "UMAPINFO's entry at line %u: there is no map %s", entry->line,
                        entry->map.text);
            continue;
        }
        // An ending takes the place of the next map.
        if (!has_map(in, entry->next) && entry->ending <= NDL_ENDING_NONE)
            ndl_flag_on(in, blame,
                        "UMAPINFO's entry at line %u: next leads from %s to %s, which is not there",
                        entry->line, entry->map.text, entry->next.text);
        if (!has_map(in, entry->next_secret))
            ndl_flag_on(
                in, blame,
                "UMAPINFO's entry at line %u: nextsecret leads from %s to %s, which is not there",
                entry->line, entry->map.text, entry->next_secret.text);
        check_lumps(in, entry);
    }
    for (uint32_t i = 0; i < campaign->episode_count; i++) {
        const ndl_campaign_map *entry =
            ndl_campaign_find(campaign, campaign->episodes[i].first_map.text);
        if (entry && entry->source->wad == wad && !has_map(in, entry->map))
            ndl_flag_on(
                in, blame_entry(in, entry),
                "UMAPINFO's entry at line %u: an episode starts with %s, which is not there",
                entry->line, entry->map.text);
    }
}

// What is wrong with it, or NULL.
static const char *fault_of(const ndl_inspection *in, const ndl_boss_action *action)
{
    ndl_dialect dialect =
        in->dialect == NDL_DIALECT_DOOM && !in->options->target && !in->facts->declared
            ? NDL_DIALECT_BOOM
            : in->dialect;
    ndl_line_meaning special = ndl_line_meaning_of(dialect, action->special, action->tag, NULL);
    if (!special.role)
        return "the target has no such special";
    if (special.trigger == NDL_TRIGGER_MANUAL || special.trigger == NDL_TRIGGER_GUN ||
        special.trigger == NDL_TRIGGER_ALWAYS || special.keys ||
        special.role == NDL_ROLE_TELEPORT || special.role == NDL_ROLE_LINE_TELEPORT)
        return "a death cannot set off that kind of special";
    if (ndl_acts_by_tag(&special) && !ndl_tagged(in, action->tag).count)
        return "no sector has that tag";
    bool may_appear = in->foreign_actors;
    for (uint32_t i = 0; i < in->map->thing_count; i++) {
        const ndl_thing_meaning *thing = &in->things[i];
        // ZDoom runs the action for any death.
        if (thing->type == action->type)
            return thing->powers & NDL_POWER_BOSS_DEATH || in->target == NDL_TARGET_UDMF
                       ? NULL
                       : "that thing's frames never call A_BossDeath";
        may_appear |= thing->powers & NDL_POWER_SPAWN_MONSTERS;
    }
    return may_appear ? NULL : "the map has no such thing";
}

static void boss_actions(ndl_inspection *in)
{
    const ndl_campaign_map *entry = ndl_campaign_find(ndl_campaign_of(in), in->map->name.text);
    for (uint32_t i = 0; entry && i < entry->boss_action_count && in->dialect <= NDL_DIALECT_MBF21;
         i++) {
        const ndl_boss_action *action = &entry->boss_actions[i];
        const char *fault = fault_of(in, action), *name = ndl_actor_name(action->type);
        if (fault)
            ndl_flag(
                in,
                "UMAPINFO's entry at line %u: the death of %s runs special %d with tag %d, but %s",
                entry->line, name ? name : "a patched thing", action->special, action->tag, fault);
    }
}

#define READERS (DOOMS | FOR(UDMF))

const ndl_rule_row ndl_map_info_rules[] = {
    {RULE("bad-map-info", WARNING, READERS, "UMAPINFO or MUSINFO has a mistake.",
          "That part is ignored, or the port stops as it starts.", "Correct that line."),
     EACH(FILE, bad_map_info)},
    {RULE("bad-options", WARNING, DOOMS, "COMPLVL or OPTIONS has a mistake.",
          "It is ignored, so the maps play by other rules than were meant.", "Correct that line."),
     EACH(FILE, bad_options)},
    {RULE("missing-map", ERROR, READERS, "An exit or an episode leads to no map.",
          "The game stops on the way there.", "Correct the name, or end the game there."),
     EACH(FILE, check_entries)},
    {RULE("map-info-lump", WARNING, READERS,
          "An entry names music, a picture or a sky that no WAD has.",
          "It is left out, or the port stops.", "Correct the name, or add the lump.")},
    {RULE("boss-action", WARNING, READERS, "A boss action cannot work.",
          "Nothing happens when the bosses die.", "Correct its thing, special or tag."),
     ONCE(boss_actions)},
    END_OF_RULES,
};
