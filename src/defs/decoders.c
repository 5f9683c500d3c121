// What the numbers of specials mean under a profile.
#include "defs/boom/specials.h"
#include "defs/heretic/tables.h"
#include "defs/profile.h"

enum { WORST_SLIME = 16 }; // A sector type.

static uint32_t keys_of(ndl_key colour)
{
    return NDL_KEYCARD(colour) | NDL_SKULL_KEY(colour);
}

ndl_line_special ndl_profile_line_special(const ndl_profile *profile, int32_t number)
{
    const ndl_line_special *row = ndl_line_special_of(NDL_SPECIALS_DOOM, number);
    ndl_line_special special = profile->game == NDL_GAME_HERETIC ? ndl_heretic_line_special(number)
                               : profile->quirks->boom_specials  ? ndl_boom_line_special(number)
                               : row                             ? *row
                                                                 : (ndl_line_special){0};
    if (special.key && !special.lock) {
        special.lock = NDL_LOCK_ONE_OF;
        special.keys = keys_of(special.key);
    }
    if (profile->quirks->walk_crushers_fail && special.effect.is_generalized &&
        special.effect.kind == NDL_EFFECT_CEILING &&
        special.effect.motion == NDL_MOTION_PERPETUAL && special.trigger == NDL_TRIGGER_WALK)
        special.effect = (ndl_effect){.is_generalized = true};
    return special;
}

// Once a number has any of Boom's bits, its low ones give only lights and timed doors.
ndl_sector_special ndl_profile_sector_special(const ndl_profile *profile, int32_t number)
{
    if (profile->game == NDL_GAME_HERETIC)
        return ndl_heretic_sector_special(number);
    bool has_bits = profile->quirks->boom_specials && (uint32_t)number > NDL_SECTOR_ORIGINAL;
    int32_t low = has_bits ? number & NDL_SECTOR_ORIGINAL : number;
    const ndl_sector_special *row = ndl_sector_special_of(NDL_SPECIALS_DOOM, low);
    ndl_sector_special special = row ? *row : (ndl_sector_special){0};
    if (!has_bits)
        return special;

    int32_t grade = low == NDL_SECTOR_HURTFUL_STROBE
                        ? 3
                        : (number & NDL_SECTOR_DAMAGE) >> NDL_SECTOR_DAMAGE_SHIFT;
    bool is_deadly = profile->quirks->mbf21_specials && number & NDL_SECTOR_DEATH;
    special.name = "generalized";
    special.damage = grade && !is_deadly ? 5 << (grade - 1) : 0;
    special.leak =
        grade == 3 && !is_deadly ? ndl_sector_special_of(NDL_SPECIALS_DOOM, WORST_SLIME)->leak : 0;
    special.death = is_deadly ? (ndl_death)(NDL_DEATH_UNLESS_PROTECTED + grade) : NDL_DEATH_NONE;
    special.ends_level = false;
    special.is_secret = number & NDL_SECTOR_SECRET;
    special.has_friction = number & NDL_SECTOR_FRICTION;
    special.has_pushers = number & NDL_SECTOR_PUSHERS;
    special.kills_monsters = profile->quirks->mbf21_specials && number & NDL_SECTOR_KILLS_MONSTERS;
    return special;
}

bool ndl_profile_unlocks(const ndl_profile *profile, const ndl_line_special *special, uint32_t keys)
{
    if (special->lock != NDL_LOCK_EACH_COLOUR)
        return special->lock == NDL_LOCK_NONE ||
               (special->lock == NDL_LOCK_ONE_OF ? keys & special->keys : !(NDL_SIX_KEYS & ~keys));
    uint32_t yellow = keys & keys_of(NDL_KEY_YELLOW);
    return keys & keys_of(NDL_KEY_RED) && keys & keys_of(NDL_KEY_BLUE) &&
           (profile->quirks->yellow_key_bug ? yellow != NDL_SKULL_KEY(NDL_KEY_YELLOW) : yellow);
}

uint32_t ndl_profile_line_flags(const ndl_profile *profile, uint32_t flags)
{
    uint32_t known = NDL_BOOM_PASS_USE - 1;
    if (profile->quirks->mbf21_specials && !(flags & NDL_BOOM_RESERVED))
        known |= NDL_BOOM_PASS_USE | NDL_BOOM_BLOCKS_LAND_MONSTERS | NDL_BOOM_BLOCKS_PLAYERS;
    else if (profile->quirks->boom_specials && !profile->quirks->mbf21_specials)
        known |= NDL_BOOM_PASS_USE;
    return flags & known;
}

// Each flag stands for the original's boss of that map.
static const struct {
    uint32_t flag;
    int32_t episode, map; // The episode is 0 for Doom II.
    ndl_thing_type boss;
} flagged_bosses[] = {
    {NDL_FLAG2_MAP07_BOSS_1, 0, 7, NDL_THING_MANCUBUS},
    {NDL_FLAG2_MAP07_BOSS_2, 0, 7, NDL_THING_ARACHNOTRON},
    {NDL_FLAG2_E1M8_BOSS, 1, 8, NDL_THING_BARON},
    {NDL_FLAG2_E2M8_BOSS, 2, 8, NDL_THING_CYBERDEMON},
    {NDL_FLAG2_E3M8_BOSS, 3, 8, NDL_THING_MASTERMIND},
    {NDL_FLAG2_E4M6_BOSS, 4, 6, NDL_THING_CYBERDEMON},
    {NDL_FLAG2_E4M8_BOSS, 4, 8, NDL_THING_MASTERMIND},
};

const ndl_boss_trigger *ndl_profile_boss_trigger(const ndl_profile *profile, int32_t episode,
                                                 int32_t map, uint32_t type, uint32_t flags2)
{
    if (profile->game == NDL_GAME_HERETIC)
        return ndl_heretic_boss_trigger(episode, map, type);
    ndl_edition edition = !ndl_has_episodes(profile)           ? NDL_EDITION_DOOM2
                          : profile->quirks->bosses_by_episode ? NDL_EDITION_ULTIMATE
                                                               : NDL_EDITION_REGISTERED;
    if (!profile->quirks->extended_defs)
        return ndl_boss_trigger_of(edition, episode, map, (ndl_thing_type)type);
    for (size_t i = 0; i < sizeof flagged_bosses / sizeof *flagged_bosses; i++) {
        if (flags2 & flagged_bosses[i].flag && flagged_bosses[i].map == map &&
            flagged_bosses[i].episode == (ndl_has_episodes(profile) ? episode : 0))
            return ndl_boss_trigger_of(edition, episode, map, flagged_bosses[i].boss);
    }
    return NULL;
}
