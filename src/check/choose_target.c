// Choosing the engine that a map is checked for, from the map and the lumps beside it.
#include "assets/textures.h"
#include "base/text.h"
#include "check/inspection.h"
#include "platform/paths.h"

static bool has_unknown_things(const ndl_inspection *in, ndl_target target)
{
    ndl_dialect dialect = ndl_dialect_of(target, in->map);
    for (uint32_t i = 0; i < in->map->thing_count; i++) {
        const ndl_thing *thing = &in->map->things[i];
        if (thing->type > 0 && thing->type != NDL_EDITOR_CAMERA &&
            !ndl_thing_meaning_of(dialect, ndl_defs_for(in->facts, target), thing->type).role)
            return true;
    }
    return false;
}

// A mistyped name may well be that of some lump, so only a definition counts.
static bool is_zdoom_texture(const ndl_stack_facts *facts, const char *name)
{
    return !ndl_names_no_texture(name) && !ndl_is_listed_texture(facts, name) &&
           (ndl_assets_find_texture(facts->assets, name) != NDL_NONE ||
            (facts->defines_textures && ndl_zdoom_knows_texture(facts, name)));
}

static bool has_zdoom_textures(const ndl_inspection *in)
{
    const ndl_stack_facts *facts = in->facts;
    uint32_t pictures;
    ndl_stack_list(facts->stack, NDL_NAMESPACE_TEXTURES, &pictures);
    if (!facts->assets || !(facts->defines_textures || pictures))
        return false;
    for (const ndl_side *s = in->map->sides; s < in->map->sides + in->map->side_count; s++)
        if (is_zdoom_texture(facts, s->upper) || is_zdoom_texture(facts, s->middle) ||
            is_zdoom_texture(facts, s->lower))
            return true;
    for (const ndl_sector *s = in->map->sectors;
         s < in->map->sectors + in->map->sector_count && facts->defines_textures; s++)
        for (int plane = 0; plane < 2; plane++)
            if (ndl_assets_find_flat(facts->assets, plane ? s->ceiling_flat : s->floor_flat) ==
                    NDL_NONE &&
                ndl_zdoom_knows_texture(facts, plane ? s->ceiling_flat : s->floor_flat))
                return true;
    return false;
}

const char *ndl_first_pk3(const ndl_stack_facts *facts)
{
    for (uint32_t i = 0; i < facts->wad_count; i++) {
        const char *archive = facts->wads[i]->archive;
        if (archive && (ndl_equal_ignoring_case(ndl_extension(archive), ".pk3") ||
                        ndl_equal_ignoring_case(ndl_extension(archive), ".pke")))
            return archive;
    }
    return NULL;
}

// Projects for other engines carry ZDoom's lumps too, so only a map that needs them is ZDoom's.
static const char *need_of_zdoom(const ndl_inspection *in, ndl_target otherwise)
{
    if (ndl_has_zdoom_scripts(ndl_map_entry_bytes(in->entry, NDL_LUMP_BEHAVIOR)))
        return "its scripts are in ZDoom's format";
    if (in->facts->declared)
        return NULL;
    if (ndl_first_pk3(in->facts))
        return "it comes with a pk3";
    if (in->facts->zdoom_actors && has_unknown_things(in, otherwise))
        return "it has things that only DECORATE or ZSCRIPT can define";
    return has_zdoom_textures(in) ? "it has textures that only ZDoom reads" : NULL;
}

ndl_target ndl_target_of_patches(const ndl_stack_facts *facts)
{
    ndl_complevel level = ndl_defs_complevel(facts->extended_defs);
    return level == NDL_COMPLEVEL_MBF21 ? NDL_TARGET_MBF21
           : level == NDL_COMPLEVEL_MBF ? NDL_TARGET_BOOM
                                        : NDL_TARGET_VANILLA;
}

static ndl_target_guess without_zdoom(const ndl_inspection *in)
{
    ndl_target game = in->facts->iwad_game, declared = in->facts->declared;
    ndl_target_guess guess = ndl_guess_target(&in->survey);
    if (guess.target == NDL_TARGET_UDMF)
        return guess;
    if (game > NDL_TARGET_VANILLA && ndl_target_reads(game, in->map->format))
        return (ndl_target_guess){game, "that is the IWAD's game"};
    // Ports obey the lump, whatever the map uses. Its "vanilla" says nothing about limits.
    if (declared && guess.target <= NDL_TARGET_MBF21 && guess.target != declared &&
        !(declared == NDL_TARGET_VANILLA && guess.target == NDL_TARGET_LIMIT_REMOVING))
        return (ndl_target_guess){declared == NDL_TARGET_VANILLA ? NDL_TARGET_LIMIT_REMOVING
                                                                 : declared,
                                  "that is its complevel"};
    if (!declared && guess.target < ndl_target_of_patches(in->facts))
        return (ndl_target_guess){ndl_target_of_patches(in->facts), "its patch needs that"};
    if (guess.target == NDL_TARGET_VANILLA && in->tree && in->tree->format != NDL_NODES_VANILLA)
        return (ndl_target_guess){NDL_TARGET_LIMIT_REMOVING, "it has extended nodes"};
    return guess;
}

ndl_target_guess ndl_choose_target(const ndl_inspection *in)
{
    if (in->options->target)
        return (ndl_target_guess){in->options->target, "it was asked for"};
    ndl_target_guess guess = without_zdoom(in);
    const char *need = guess.target == NDL_TARGET_UDMF ? NULL : need_of_zdoom(in, guess.target);
    if (need) {
        guess.target = NDL_TARGET_UDMF;
        memcpy(guess.reason, need, strlen(need) + 1);
    }
    return guess;
}

const char *ndl_foreign_actors(const ndl_inspection *in)
{
    const ndl_stack_facts *facts = in->facts;
    if (in->target == NDL_TARGET_UDMF && facts->zdoom_actors &&
        (facts->replaces_actors || has_unknown_things(in, in->target)))
        return facts->zdoom_actors;
    bool may_be_read = !in->options->target || in->target == NDL_TARGET_UDMF;
    return may_be_read && facts->other_actors && has_unknown_things(in, in->target)
               ? facts->other_actors
               : NULL;
}
