// The titles of Heretic's maps and episodes, which its IWAD does not have.
#include <stdio.h>

#include "ui/heretic/heretic.h"
#include "ui/words.h"

enum { EPISODES = 5, MAPS = 9 };

// clang-format off
static const char *const episodes[EPISODES] = {
    "City of the Damned", "Hell's Maw", "The Dome of D'Sparil", "The Ossuary",
    "The Stagnant Demesne"};
static const char *const maps[EPISODES][MAPS] = {
    {"The Docks", "The Dungeons", "The Gatehouse", "The Guard Tower", "The Citadel",
     "The Cathedral", "The Crypts", "Hell's Maw", "The Graveyard"},
    {"The Crater", "The Lava Pits", "The River of Fire", "The Ice Grotto", "The Catacombs",
     "The Labyrinth", "The Great Hall", "The Portals of Chaos", "The Glacier"},
    {"The Storehouse", "The Cesspool", "The Confluence", "The Azure Fortress", "The Ophidian Lair",
     "The Halls of Fear", "The Chasm", "D'Sparil's Keep", "The Aquifer"},
    {"Catafalque", "Blockhouse", "Ambulatory", "Sepulcher", "Great Stair", "Halls of the Apostate",
     "Ramparts of Perdition", "Shattered Bridge", "Mausoleum"},
    {"Ochre Cliffs", "Rapids", "Quay", "Courtyard", "Hydratyr", "Colonnade", "Foetid Manse",
     "Field of Judgement", "Skein of D'Sparil"}};
// clang-format on

// Only the commercial IWAD's own maps go by these names.
static bool is_ravens(const ndl_content *content, int32_t episode, int32_t map)
{
    return episode >= 1 && episode <= EPISODES && map >= 1 && map <= MAPS &&
           ndl_is_iwad_map(content, episode, map) &&
           !ndl_wad_find(ndl_stack_iwad(ndl_content_stack(content)), "BLASPHEM");
}

const char *ndl_heretic_level_name(const ndl_content *content, int32_t episode, int32_t map)
{
    char key[40];
    snprintf(key, sizeof key, "HHUSTR_E%dM%d", episode, map);
    const char *given = ndl_defs_text(ndl_content_defs(content), NDL_TEXT_NAMED, key);
    return given ? given : is_ravens(content, episode, map) ? maps[episode - 1][map - 1] : NULL;
}

const char *ndl_heretic_episode_name(const ndl_content *content, int32_t episode)
{
    static const char *const keys[EPISODES] = {"MNU_COTD", "MNU_HELLSMAW", "MNU_DOME",
                                               "MNU_OSSUARY", "MNU_DEMESNE"};
    if (episode < 1 || episode > EPISODES)
        return NULL;
    const char *given = ndl_defs_text(ndl_content_defs(content), NDL_TEXT_NAMED, keys[episode - 1]);
    return given ? given : is_ravens(content, episode, 1) ? episodes[episode - 1] : NULL;
}
