// Thing types in each dialect. Heretic's and Hexen's numbers are those of the Eureka editor's game
// definitions, with Hexen's two floor spikes added.
#include "defs/doom/tables.h"
#include "defs/targets/dialects.h"

enum {
    DESTINATION = 14,
    PLAYER_RADIUS = 16,
    PLAYER_HEIGHT = 56,
    LEAST_RAVEN_MONSTER_RADIUS = 16,
    LEAST_RAVEN_MONSTER_HEIGHT = 36,
};

static ndl_thing_meaning just(ndl_thing_role role, int32_t number)
{
    return (ndl_thing_meaning){.role = role, .number = number};
}

static ndl_thing_meaning start(ndl_thing_role role, int32_t player)
{
    return (ndl_thing_meaning){.role = role,
                               .number = player,
                               .radius = PLAYER_RADIUS,
                               .height = PLAYER_HEIGHT,
                               .flags = NDL_FLAG_SOLID};
}

static ndl_key key_of(ndl_thing_type type)
{
    if (type == NDL_THING_BLUE_KEYCARD || type == NDL_THING_BLUE_SKULL_KEY)
        return NDL_KEY_BLUE;
    if (type == NDL_THING_YELLOW_KEYCARD || type == NDL_THING_YELLOW_SKULL_KEY)
        return NDL_KEY_YELLOW;
    return type == NDL_THING_RED_KEYCARD || type == NDL_THING_RED_SKULL_KEY ? NDL_KEY_RED
                                                                            : NDL_KEY_NONE;
}

static ndl_thing_meaning doom_thing(const ndl_defs *defs, int32_t number)
{
    const ndl_thing_def *things = defs ? defs->things : ndl_original_things;
    uint32_t count = defs ? defs->thing_count : NDL_THING_TYPE_COUNT, type = NDL_THING_PLAYER;
    while (type < count && things[type].map_number != number)
        type++;
    if (type == count || number <= 0)
        return just(NDL_IS_UNKNOWN, 0);
    const ndl_thing_def *def = &things[type];
    ndl_key key = key_of((ndl_thing_type)type);
    bool hunts = def->flags & NDL_FLAG_SHOOTABLE && def->see_frame && def->speed;
    return (ndl_thing_meaning){.role = type == NDL_THING_TELEPORT_DESTINATION ? NDL_IS_DESTINATION
                                       : key                                  ? NDL_IS_KEY
                                       : hunts                                ? NDL_IS_MONSTER
                                                                              : NDL_IS_OTHER,
                               .type = (ndl_thing_type)type,
                               .number = (int32_t)key,
                               .radius = def->radius / NDL_UNIT,
                               .height = def->height / NDL_UNIT,
                               .flags = def->flags};
}

static ndl_thing_meaning boom_thing(const ndl_defs *defs, int32_t type)
{
    // MBF's dog, further players' starts, pushers and pullers, and the music changers.
    static const ndl_number_range added[] = {
        {888, 888}, {4001, 4004}, {5001, 5002}, {14100, 14164}};
    ndl_thing_meaning meaning = doom_thing(defs, type);
    return !meaning.role && NDL_IN_RANGES(added, type) ? just(NDL_IS_OTHER, 0) : meaning;
}

static ndl_thing_meaning raven_thing(bool known, bool is_monster)
{
    if (!is_monster)
        return just(known ? NDL_IS_OTHER : NDL_IS_UNKNOWN, 0);
    return (ndl_thing_meaning){.role = NDL_IS_MONSTER,
                               .radius = LEAST_RAVEN_MONSTER_RADIUS,
                               .height = LEAST_RAVEN_MONSTER_HEIGHT,
                               .flags = NDL_FLAG_SOLID | NDL_FLAG_SHOOTABLE};
}

static ndl_thing_meaning heretic_thing(int32_t type)
{
    enum { GREEN_KEY = 73, BLUE_KEY = 79, YELLOW_KEY = 80, WINGS = 83 };
    static const ndl_number_range known[] = {{1, 56},      {64, 66},     {68, 70},    {73, 76},
                                             {79, 87},     {90, 90},     {92, 92},    {94, 96},
                                             {1200, 1209}, {2001, 2005}, {2035, 2035}};
    static const ndl_number_range monsters[] = {{5, 7},   {9, 9},   {15, 15}, {45, 46},
                                                {64, 66}, {68, 70}, {90, 90}, {92, 92}};
    if (type == GREEN_KEY || type == BLUE_KEY || type == YELLOW_KEY)
        return just(NDL_IS_KEY, type == GREEN_KEY  ? NDL_KEY_RED
                                : type == BLUE_KEY ? NDL_KEY_BLUE
                                                   : NDL_KEY_YELLOW);
    if (type == WINGS)
        return just(NDL_IS_WINGS, 0);
    return raven_thing(NDL_IN_RANGES(known, type), NDL_IN_RANGES(monsters, type));
}

static ndl_thing_meaning hexen_thing(int32_t type)
{
    enum { ANCHOR = 3000, CRUSHING_SPOT = 3002, FIFTH_START = 9100, EIGHTH_START = 9103 };
    static const ndl_number_range known[] = {
        {1, 7},         {9, 34},        {36, 42},       {44, 69},       {71, 74},
        {76, 84},       {86, 111},      {113, 124},     {140, 140},     {254, 254},
        {1400, 1410},   {8000, 8000},   {8002, 8010},   {8020, 8020},   {8030, 8052},
        {8060, 8077},   {8080, 8080},   {8100, 8104},   {8200, 8200},   {8500, 8509},
        {9001, 9021},   {10000, 10003}, {10011, 10011}, {10030, 10030}, {10040, 10040},
        {10060, 10060}, {10080, 10080}, {10090, 10091}, {10100, 10102}, {10110, 10110},
        {10120, 10120}, {10200, 10200}, {10225, 10225}, {10500, 10503}};
    static const ndl_number_range walkers[] = {{31, 31},       {107, 107},     {114, 115},
                                               {8020, 8020},   {8080, 8080},   {10030, 10030},
                                               {10080, 10080}, {10100, 10102}, {10200, 10200}};
    if (type >= ANCHOR && type <= CRUSHING_SPOT)
        return just(type == ANCHOR ? NDL_IS_ANCHOR : NDL_IS_POLYOBJECT_SPOT, 0);
    if (type >= FIFTH_START && type <= EIGHTH_START)
        return start(NDL_IS_PLAYER_START, type - FIFTH_START + NDL_MAX_PLAYERS + 1);
    return raven_thing(NDL_IN_RANGES(known, type), NDL_IN_RANGES(walkers, type));
}

static ndl_thing_meaning zdoom_thing(int32_t type)
{
    enum { ANCHOR = 9300, HURTING_SPOT = 9303 };
    if (type >= ANCHOR && type <= HURTING_SPOT)
        return just(type == ANCHOR ? NDL_IS_ANCHOR : NDL_IS_POLYOBJECT_SPOT, 0);
    return just(NDL_IS_UNKNOWN, 0);
}

ndl_thing_meaning ndl_thing_meaning_of(ndl_dialect dialect, const ndl_defs *defs, int32_t type)
{
    if (type >= 1 && type <= NDL_MAX_PLAYERS)
        return start(NDL_IS_PLAYER_START, type);
    if (type == NDL_DEATHMATCH_START)
        return start(NDL_IS_DEATHMATCH_START, 0);
    if (dialect <= NDL_DIALECT_MBF21)
        return dialect == NDL_DIALECT_DOOM ? doom_thing(defs, type) : boom_thing(defs, type);
    if (type == DESTINATION)
        return just(NDL_IS_DESTINATION, 0);
    return dialect == NDL_DIALECT_HERETIC ? heretic_thing(type)
           : dialect == NDL_DIALECT_HEXEN ? hexen_thing(type)
           : dialect == NDL_DIALECT_ZDOOM ? zdoom_thing(type)
                                          : just(NDL_IS_UNKNOWN, 0);
}

bool ndl_is_doom2_monster(int32_t type)
{
    static const ndl_number_range monsters[] = {{64, 69}, {71, 71}, {84, 84}, {88, 89}};
    return NDL_IN_RANGES(monsters, type);
}

bool ndl_is_doom2_object(int32_t type)
{
    static const ndl_number_range objects[] = {{70, 70}, {72, 83}, {85, 86}};
    return NDL_IN_RANGES(objects, type);
}
