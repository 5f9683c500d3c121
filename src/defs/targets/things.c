// Thing types in each dialect. Heretic's and Hexen's numbers are those of the Eureka editor's game
// definitions, with Hexen's two floor spikes added.
#include "base/memory.h"
#include "defs/doom/tables.h"
#include "defs/targets/rows.h"

enum {
    DESTINATION = 14,
    LEAST_RAVEN_MONSTER_RADIUS = 16,
    LEAST_RAVEN_MONSTER_HEIGHT = 36,
};

static ndl_thing_meaning just(ndl_thing_role role, int32_t number)
{
    return (ndl_thing_meaning){.role = role, .number = number};
}

ndl_player_size ndl_player_size_of(ndl_target target)
{
    enum { HEXEN_HEIGHT = 64, HEXEN_EYE_HEIGHT = 48 };
    ndl_player_size size = *ndl_profile_player_size(ndl_profile_of_dialect(NDL_DIALECT_DOOM));
    if (target == NDL_TARGET_HEXEN) {
        size.height = HEXEN_HEIGHT;
        size.eye_height = HEXEN_EYE_HEIGHT;
    }
    return size;
}

uint32_t ndl_skills_of_thing(ndl_dialect dialect, const ndl_thing *thing, ndl_spawn_mode mode)
{
    // Heretic's and Strife's flags are Doom's, as far as skills and modes go.
    const ndl_profile *profile = ndl_profile_of_dialect(
        dialect == NDL_DIALECT_HERETIC || dialect == NDL_DIALECT_STRIFE ? NDL_DIALECT_DOOM
                                                                        : dialect);
    uint32_t skills = 0;
    for (int32_t group = 0; group < 3; group++)
        skills |= (uint32_t)ndl_thing_appears(profile, thing, 2 + group, mode) << group;
    return skills;
}

static ndl_thing_meaning start(ndl_thing_role role, int32_t player)
{
    ndl_player_size size = ndl_player_size_of(NDL_TARGET_VANILLA);
    return (ndl_thing_meaning){.role = role,
                               .number = player,
                               .radius = size.radius,
                               .height = size.height,
                               .flags = NDL_FLAG_SOLID};
}

// The game tells pickups by their sprites.
uint32_t ndl_key_of_sprite(uint32_t sprite)
{
    static const ndl_thing_type keys[] = {NDL_THING_BLUE_KEYCARD,     NDL_THING_YELLOW_KEYCARD,
                                          NDL_THING_RED_KEYCARD,      NDL_THING_BLUE_SKULL_KEY,
                                          NDL_THING_YELLOW_SKULL_KEY, NDL_THING_RED_SKULL_KEY};
    for (uint32_t i = 0; i < NDL_COUNT(keys); i++)
        if (ndl_original_frames[ndl_original_things[keys[i]].spawn_frame].sprite == sprite)
            return NDL_KEYCARD(NDL_KEY_BLUE + i);
    return 0;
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
    const ndl_frame_def *frames = defs ? defs->frames : ndl_original_frames;
    uint32_t key =
        def->flags & NDL_FLAG_SPECIAL ? ndl_key_of_sprite(frames[def->spawn_frame].sprite) : 0;
    bool hunts = def->flags & NDL_FLAG_SHOOTABLE && def->see_frame && def->speed;
    return (ndl_thing_meaning){.role = type == NDL_THING_TELEPORT_DESTINATION ? NDL_IS_DESTINATION
                                       : key                                  ? NDL_IS_KEY
                                       : hunts                                ? NDL_IS_MONSTER
                                                                              : NDL_IS_OTHER,
                               .type = (ndl_thing_type)type,
                               .number = key ? __builtin_ctz(ndl_key_colours(key)) : 0,
                               .keys = key,
                               .radius = def->radius / NDL_UNIT,
                               .height = def->height / NDL_UNIT,
                               .flags = def->flags,
                               .flags2 = def->flags2};
}

static ndl_thing_meaning boom_thing(const ndl_defs *defs, int32_t type)
{
    // MBF's dog, sceptre and bible, further players' starts, pushers and pullers, ambient sounds
    // and the music changers.
    static const ndl_number_range added[] = {{888, 888},   {2016, 2017},   {4001, 4004},
                                             {5001, 5002}, {14001, 14065}, {14100, 14165}};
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
    ndl_key key = type == GREEN_KEY    ? NDL_KEY_RED
                  : type == BLUE_KEY   ? NDL_KEY_BLUE
                  : type == YELLOW_KEY ? NDL_KEY_YELLOW
                                       : NDL_KEY_NONE;
    if (key)
        return (ndl_thing_meaning){
            .role = NDL_IS_KEY, .number = (int32_t)key, .keys = NDL_KEYCARD(key)};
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
    if ((type >= 1 && type <= NDL_MAX_PLAYERS) || type == NDL_DEATHMATCH_START) {
        ndl_thing_meaning body = type == NDL_DEATHMATCH_START ? start(NDL_IS_DEATHMATCH_START, 0)
                                                              : start(NDL_IS_PLAYER_START, type);
        if (defs && dialect <= NDL_DIALECT_MBF21) {
            body.radius = defs->things[NDL_THING_PLAYER].radius / NDL_UNIT;
            body.height = defs->things[NDL_THING_PLAYER].height / NDL_UNIT;
        }
        return body;
    }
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
