// Thing types in each dialect. Those of the games that are played come from their own tables.
// Hexen's numbers are those of the Eureka editor's game definitions, with its two floor spikes
// added.
#include "base/memory.h"
#include "defs/defs.h"
#include "defs/targets/rows.h"

enum {
    DESTINATION = 14,
    LEAST_HEXEN_MONSTER_RADIUS = 16,
    LEAST_HEXEN_MONSTER_HEIGHT = 36,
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
    // Strife's flags are Doom's, as far as skills and modes go.
    const ndl_profile *profile =
        ndl_profile_of_dialect(dialect == NDL_DIALECT_STRIFE ? NDL_DIALECT_DOOM : dialect);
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
uint32_t ndl_key_of_sprite(const ndl_game_def *game, uint32_t sprite)
{
    for (uint32_t i = 0; i < NDL_MOST_KEYS && game->keys[i]; i++)
        if (game->frames[game->things[game->keys[i]].spawn_frame].sprite == sprite)
            return NDL_KEYCARD(NDL_KEY_BLUE + i);
    return 0;
}

static ndl_thing_role role_of(const ndl_profile *profile, uint32_t type, const ndl_thing_def *def)
{
    bool is_boom = profile->quirks->boom_specials;
    bool hunts = def->flags & NDL_FLAG_SHOOTABLE && def->see_frame && def->speed;
    return type == profile->roles->destination                                 ? NDL_IS_DESTINATION
           : hunts                                                             ? NDL_IS_MONSTER
           : type == profile->def->wings                                       ? NDL_IS_WINGS
           : type == profile->def->boss_target                                 ? NDL_IS_BOSS_SPOT
           : is_boom && (type == NDL_THING_PUSHER || type == NDL_THING_PULLER) ? NDL_IS_PUSHER
                                                                               : NDL_IS_OTHER;
}

static ndl_thing_meaning unlisted_thing(const ndl_profile *profile, int32_t number)
{
    // MBF's dog, sceptre and bible, further players' starts, pushers and pullers, ambient sounds
    // and the music changers.
    static const ndl_number_range boom[] = {{888, 888},   {2016, 2017},   {4001, 4004},
                                            {5001, 5002}, {14001, 14065}, {14100, 14165}};
    if (ndl_is_spot(profile->def, number))
        return (ndl_thing_meaning){.role = number == profile->def->boss_spot ? NDL_IS_BOSS_SPOT
                                                                             : NDL_IS_AMBIENCE,
                                   .is_spot = true};
    bool is_known = profile->quirks->boom_specials && NDL_IN_RANGES(boom, number);
    return just(is_known ? NDL_IS_OTHER : NDL_IS_UNKNOWN, 0);
}

static ndl_thing_meaning played_thing(const ndl_profile *profile, const ndl_defs *defs,
                                      int32_t number)
{
    const ndl_game_def *game = profile->def;
    const ndl_thing_def *things = defs ? defs->things : game->things;
    uint32_t count = defs ? defs->thing_count : game->thing_count, type = 1;
    while (type < count && things[type].map_number != number)
        type++;
    if (type == count || number <= 0)
        return unlisted_thing(profile, number);
    ndl_thing_def def = defs ? things[type] : game->thing(type);
    const ndl_frame_def *frames = defs ? defs->frames : game->frames;
    uint32_t key =
        def.flags & NDL_FLAG_SPECIAL ? ndl_key_of_sprite(game, frames[def.spawn_frame].sprite) : 0;
    ndl_thing_role role = role_of(profile, type, &def);
    return (ndl_thing_meaning){.role = key && role != NDL_IS_DESTINATION ? NDL_IS_KEY : role,
                               .type = (ndl_thing_type)type,
                               .number = key ? __builtin_ctz(ndl_key_colours(key)) : 0,
                               .keys = key,
                               .radius = def.radius / NDL_UNIT,
                               .height = def.height / NDL_UNIT,
                               .flags = def.flags,
                               .flags2 = def.flags2,
                               .raven_flags = def.raven_flags};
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
    if (!NDL_IN_RANGES(walkers, type))
        return just(NDL_IN_RANGES(known, type) ? NDL_IS_OTHER : NDL_IS_UNKNOWN, 0);
    return (ndl_thing_meaning){.role = NDL_IS_MONSTER,
                               .radius = LEAST_HEXEN_MONSTER_RADIUS,
                               .height = LEAST_HEXEN_MONSTER_HEIGHT,
                               .flags = NDL_FLAG_SOLID | NDL_FLAG_SHOOTABLE};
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
    const ndl_profile *profile = ndl_profile_of_dialect(dialect);
    defs = profile && defs && ndl_game_of_defs(defs) == profile->def ? defs : NULL;
    if ((type >= 1 && type <= NDL_MAX_PLAYERS) || type == NDL_DEATHMATCH_START) {
        ndl_thing_meaning body = type == NDL_DEATHMATCH_START ? start(NDL_IS_DEATHMATCH_START, 0)
                                                              : start(NDL_IS_PLAYER_START, type);
        if (defs) {
            body.radius = defs->things[profile->roles->player].radius / NDL_UNIT;
            body.height = defs->things[profile->roles->player].height / NDL_UNIT;
        }
        return body;
    }
    if (profile)
        return played_thing(profile, defs, type);
    if (type == DESTINATION)
        return just(NDL_IS_DESTINATION, 0);
    return dialect == NDL_DIALECT_HEXEN   ? hexen_thing(type)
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
