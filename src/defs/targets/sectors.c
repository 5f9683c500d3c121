// Sector specials in each dialect. The sources are those of the linedef specials.
#include "defs/boom/specials.h"
#include "defs/targets/dialects.h"

enum { SECRET = 9, CLOSING_DOOR = 10, OPENING_DOOR = 14 };

static ndl_sector_meaning decoded_sector(ndl_dialect dialect, int32_t number)
{
    if (!number)
        return (ndl_sector_meaning){.known = true};
    // The game ignores the bits that it does not know, and a checker does not.
    int32_t bits = dialect == NDL_DIALECT_DOOM   ? NDL_SECTOR_ORIGINAL
                   : dialect == NDL_DIALECT_BOOM ? NDL_SECTOR_DEATH - 1
                                                 : 2 * NDL_SECTOR_KILLS_MONSTERS - 1;
    const ndl_sector_special *row =
        ndl_sector_special_of(NDL_SPECIALS_DOOM, number & NDL_SECTOR_ORIGINAL);
    ndl_sector_special special =
        ndl_profile_sector_special(ndl_profile_of_dialect(dialect), number);
    return (ndl_sector_meaning){.known =
                                    !(number & ~bits) && (row || !(number & NDL_SECTOR_ORIGINAL)),
                                .secret = special.is_secret,
                                .exits = special.ends_level || special.death >= NDL_DEATH_AND_EXIT,
                                .kills_monsters = special.kills_monsters,
                                .door = row && special.door_delay ? &row->door : NULL};
}

ndl_sector_meaning ndl_sector_meaning_of(ndl_dialect dialect, int32_t special)
{
    static const ndl_number_range heretic[] = {{0, 5}, {7, 16}, {20, 51}};
    static const ndl_number_range strife[] = {{0, 5}, {7, 18}};
    static const ndl_number_range hexen[] = {{0, 4}, {9, 9}, {26, 27}, {40, 51}, {198, 224}};
    bool as_in_doom = special == SECRET || special == CLOSING_DOOR || special == OPENING_DOOR;
    ndl_sector_meaning meaning = decoded_sector(NDL_DIALECT_DOOM, as_in_doom ? special : 0);
    switch (dialect) {
    case NDL_DIALECT_DOOM:
    case NDL_DIALECT_BOOM:
    case NDL_DIALECT_MBF21:
        return decoded_sector(dialect, special);
    case NDL_DIALECT_HERETIC:
        meaning.known = NDL_IN_RANGES(heretic, special);
        return meaning;
    case NDL_DIALECT_STRIFE:
        meaning.known = NDL_IN_RANGES(strife, special);
        return meaning;
    default:
        return (ndl_sector_meaning){.known = dialect == NDL_DIALECT_ZDOOM ||
                                             NDL_IN_RANGES(hexen, special)};
    }
}
