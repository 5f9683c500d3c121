// Sector specials in each dialect. The sources are those of the linedef specials.
#include "defs/targets/dialects.h"

enum { SECRET = 9, CLOSING_DOOR = 10, OPENING_DOOR = 14 };

static ndl_sector_meaning doom_sector(int32_t special)
{
    const ndl_sector_special *row = ndl_sector_special_of(NDL_SPECIALS_DOOM, special);
    if (!row)
        return (ndl_sector_meaning){.known = !special};
    return (ndl_sector_meaning){.known = true,
                                .secret = row->is_secret,
                                .exits = row->ends_level,
                                .door = row->door_delay ? &row->door : NULL};
}

static ndl_sector_meaning generalized_sector(ndl_dialect dialect, int32_t special)
{
    enum {
        DOOM_BITS = 0x1F,
        HEAVY_DAMAGE = 0x40,
        IS_SECRET = 0x80,
        BOOM_BITS = 0xFFF,
        OTHER_DAMAGE = 0x1000, // With HEAVY_DAMAGE, kills everyone and ends the map.
        MBF21_BITS = 0x3FFF,
    };
    ndl_sector_meaning meaning = doom_sector(special & DOOM_BITS);
    meaning.known &= !(special & ~(dialect == NDL_DIALECT_BOOM ? BOOM_BITS : MBF21_BITS));
    meaning.secret = special == SECRET || special & IS_SECRET;
    meaning.exits |=
        dialect == NDL_DIALECT_MBF21 && special & OTHER_DAMAGE && special & HEAVY_DAMAGE;
    return meaning;
}

ndl_sector_meaning ndl_sector_meaning_of(ndl_dialect dialect, int32_t special)
{
    static const ndl_number_range heretic[] = {{0, 16}, {20, 51}};
    static const ndl_number_range strife[] = {{0, 5}, {7, 18}};
    static const ndl_number_range hexen[] = {{0, 4}, {9, 9}, {26, 27}, {40, 51}, {198, 224}};
    bool as_in_doom = special == SECRET || special == CLOSING_DOOR || special == OPENING_DOOR;
    ndl_sector_meaning meaning = doom_sector(as_in_doom ? special : 0);
    switch (dialect) {
    case NDL_DIALECT_DOOM:
        return doom_sector(special);
    case NDL_DIALECT_BOOM:
    case NDL_DIALECT_MBF21:
        return generalized_sector(dialect, special);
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
