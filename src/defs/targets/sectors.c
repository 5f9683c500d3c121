// Sector specials in each dialect. The sources are those of the linedef specials.
#include "defs/boom/specials.h"
#include "defs/targets/dialects.h"

enum { SECRET = 9, CLOSING_DOOR = 10, OPENING_DOOR = 14 };

static ndl_sector_meaning decoded_sector(ndl_dialect dialect, int32_t number)
{
    if (!number)
        return (ndl_sector_meaning){.known = true};
    const ndl_profile *profile = ndl_profile_of_dialect(dialect);
    // The game ignores the bits that it does not know, and a checker does not.
    int32_t bits =
        profile->quirks->mbf21_specials ? 2 * NDL_SECTOR_KILLS_MONSTERS - 1 : NDL_SECTOR_DEATH - 1;
    const ndl_sector_special *row =
        ndl_sector_special_of(NDL_SPECIALS_DOOM, number & NDL_SECTOR_ORIGINAL);
    ndl_sector_special special = ndl_profile_sector_special(profile, number);
    bool is_known = profile->quirks->boom_specials
                        ? !(number & ~bits) && (row || !(number & NDL_SECTOR_ORIGINAL))
                        : special.name != NULL;
    return (ndl_sector_meaning){.known = is_known,
                                .secret = special.is_secret,
                                .exits = special.ends_level || special.death >= NDL_DEATH_AND_EXIT,
                                .kills_monsters = special.kills_monsters,
                                .pushes = special.push,
                                .door = row && special.door_delay ? &row->door : NULL};
}

ndl_sector_meaning ndl_sector_meaning_of(ndl_dialect dialect, int32_t special)
{
    static const ndl_number_range strife[] = {{0, 5}, {7, 18}};
    static const ndl_number_range hexen[] = {{0, 4}, {9, 9}, {26, 27}, {40, 51}, {198, 224}};
    if (ndl_dialect_is_played(dialect))
        return decoded_sector(dialect, special);
    if (dialect != NDL_DIALECT_STRIFE)
        return (ndl_sector_meaning){.known = dialect == NDL_DIALECT_ZDOOM ||
                                             NDL_IN_RANGES(hexen, special)};
    bool as_in_doom = special == SECRET || special == CLOSING_DOOR || special == OPENING_DOOR;
    ndl_sector_meaning meaning = decoded_sector(NDL_DIALECT_DOOM, as_in_doom ? special : 0);
    meaning.known = NDL_IN_RANGES(strife, special);
    return meaning;
}
