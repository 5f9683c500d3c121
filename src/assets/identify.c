// Telling which game an IWAD is. Every part of the library asks here.
#include "base/text.h"
#include "nodeline/patches.h"
#include "platform/paths.h"

static bool is_final_doom(const ndl_wad *iwad)
{
    const char *name = ndl_last_name(iwad->path);
    return ndl_equal_ignoring_case(name, "tnt.wad") ||
           ndl_equal_ignoring_case(name, "plutonia.wad");
}

// Vanilla: IdentifyVersion
ndl_game_identity ndl_identify_iwad(const ndl_wad *iwad)
{
    bool has_episodes = ndl_wad_find_map(iwad, "E1M1");
    ndl_target game = ndl_wad_find(iwad, "ENDSTRF")    ? NDL_TARGET_STRIFE
                      : !ndl_wad_find(iwad, "TINTTAB") ? NDL_TARGET_VANILLA
                      : has_episodes                   ? NDL_TARGET_HERETIC
                                                       : NDL_TARGET_HEXEN;
    if (!has_episodes)
        return (ndl_game_identity){game,
                                   is_final_doom(iwad) ? NDL_EDITION_FINAL : NDL_EDITION_DOOM2};
    // Registered Heretic has a map E4M1 too, which only a cheat leads to.
    bool is_heretic = game == NDL_TARGET_HERETIC;
    bool is_extended = is_heretic ? ndl_wad_find(iwad, "EXTENDED") != NULL
                                  : ndl_wad_find_map(iwad, "E4M1") != NULL;
    bool is_registered = ndl_wad_find_map(iwad, is_heretic ? "E2M1" : "E3M1");
    return (ndl_game_identity){game, is_extended     ? NDL_EDITION_ULTIMATE
                                     : is_registered ? NDL_EDITION_REGISTERED
                                                     : NDL_EDITION_SHAREWARE};
}

ndl_game_identity ndl_identify_stack(const ndl_stack *stack)
{
    const ndl_wad *iwad = ndl_stack_iwad(stack);
    ndl_game_identity identity =
        iwad ? ndl_identify_iwad(iwad) : (ndl_game_identity){.game = NDL_TARGET_VANILLA};
    if (iwad && iwad->map_count)
        return identity;
    uint32_t count;
    const ndl_map_entry *const *maps = ndl_stack_maps(stack, &count);
    bool has_episodes = count && maps[0]->marker->name.text[0] == 'E';
    identity.edition = has_episodes ? NDL_EDITION_ULTIMATE : NDL_EDITION_DOOM2;
    if (has_episodes && identity.game == NDL_TARGET_HEXEN)
        identity.game = NDL_TARGET_HERETIC;
    return identity;
}
