// The profiles, and the small questions that they answer.
#include "defs/profile.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "defs/doom/tables.h"
#include "defs/gear.h"
#include "defs/heretic/tables.h"

#define SINCE_ULTIMATE .lost_soul_bounces = true, .bosses_by_episode = true
#define SINCE_BOOM                                                                               \
    SINCE_ULTIMATE, .boom_specials = true, .extended_defs = true, .no_overruns = true,           \
                    .boom_random = true, .mode_flags = true, .boom_blockmap = true,              \
                    .boom_loading = true, .touching_lists = true, .frame_loops_stop = true,      \
                    .boom_sight = true, .puffs_below_sky = true, .only_solids_block = true,      \
                    .nudges_slides = true, .dolls_keep_view = true, .literal_weapons = true,     \
                    .boom_pickups = true, .credits_all_kills = true, .early_boss_targets = true, \
                    .two_mover_slots = true, .spends_on_success = true, .true_spawn_fog = true,  \
                    .boom_screens = true
#define BEFORE_MBF21 \
    .sight_hides_lines = true, .spawn_steals_probe = true, .walk_crushers_fail = true
#define SINCE_MBF                                                                               \
    SINCE_BOOM, .mbf_things = true, .mbf_monsters = true, .looks_up_friction = true,            \
                .bob_momentum = true, .halves_all_moves = true, .unsticks_players = true,       \
                .same_subsector_sees = true, .weapon_rises_late = true, .true_vile_fire = true, \
                .dolls_stop = true, .gradual_door_light = true, .snaps_seg_vertices = true,     \
                .counts_total_time = true

static const ndl_quirks doom2 = {0};
static const ndl_quirks ultimate = {SINCE_ULTIMATE};
static const ndl_quirks final = {SINCE_ULTIMATE, .teleport_keeps_z = true};
static const ndl_quirks boom = {SINCE_BOOM,
                                BEFORE_MBF21,
                                .friction_thinkers = true,
                                .clock_restarts = true,
                                .always_runs = true,
                                .looks_at_all = true,
                                .doorstuck_by_luck = true,
                                .dolls_keep_frame = true,
                                .pushes_pass_ledges = true};
static const ndl_quirks mbf = {SINCE_MBF, BEFORE_MBF21, .yellow_key_bug = true, .mbf_stairs = true};
static const ndl_quirks mbf21 = {SINCE_MBF,
                                 .mbf21_specials = true,
                                 .mbf21_actions = true,
                                 .checks_block_lists = true,
                                 .exact_intercepts = true,
                                 .true_level_sight = true,
                                 .optional_soul_bounce = true,
                                 .pushes_pass_ledges = true};

static const ndl_quirks heretic = {.sight_hides_lines = true,
                                   .true_spawn_fog = true,
                                   .raven_state = true,
                                   .blockmap_sight = true,
                                   .missiles_hit_lines = true,
                                   .full_missile_frames = true,
                                   .one_cry = true,
                                   .true_melee_range = true,
                                   .grudges_outlive = true,
                                   .monsters_brawl = true,
                                   .ghosts_sneak = true,
                                   .no_nightmare_respawn = true,
                                   .stand_in_spawns = true,
                                   .first_model = true,
                                   .platforms_stay = true,
                                   .buttons_stack = true,
                                   .status_bar_draws = true,
                                   .timed_intermission = true,
                                   .tall_sky = true,
                                   .unpacked_flats = true,
                                   .currents_scroll = true,
                                   .shadows_blend = true,
                                   .torch_flickers = true,
                                   .unknown_overruns = true,
                                   .raven_demos = true,
                                   .things_stack = true};

static const ndl_roles doom_roles = {
    .player = NDL_THING_PLAYER,
    .fog = NDL_THING_TELEPORT_FOG,
    .destination = NDL_THING_TELEPORT_DESTINATION,
    .blood = NDL_THING_BLOOD,
    .gibs_frame = FRAME_POOL_OF_FLESH,
    .poses = {{FRAME_PLAYER_STAND, FRAME_PLAYER_RUN_1}},
    .door_sounds = {{NDL_SOUND_DORCLS, NDL_SOUND_DOROPN}, {NDL_SOUND_BDCLS, NDL_SOUND_BDOPN}},
    .lift_start_sound = NDL_SOUND_PSTART,
    .lift_stop_sound = NDL_SOUND_PSTOP,
    .lift_grinding_sound = NDL_SOUND_STNMOV,
    .floor_stop_sound = NDL_SOUND_PSTOP,
    .grinding_sound = NDL_SOUND_STNMOV,
    .switch_sound = NDL_SOUND_SWTCHN,
    .teleport_sound = NDL_SOUND_TELEPT,
    .grunt_sound = NDL_SOUND_OOF,
    .blank_wall_sound = NDL_SOUND_NOWAY,
    .eighth_weapon_sound = NDL_SOUND_SAWUP,
    .gear = &ndl_doom_gear,
    .key_colours = {NULL, "blue", "yellow", "red"},
};

static const ndl_roles heretic_roles = {
    .player = H_PLAYER,
    .fog = H_FOG,
    .destination = H_TELEPORT_DESTINATION,
    .blood = H_BLOOD,
    .fog_height = 32 * NDL_UNIT,
    .poses = {{H_FRAME_PLAYER_STAND, H_FRAME_PLAYER_RUN_1},
              {H_FRAME_CHICKEN_PLAYER_STAND, H_FRAME_CHICKEN_PLAYER_RUN_1}},
    .door_sounds = {{H_SOUND_DOROPN, H_SOUND_DOROPN}},
    .door_shut_sound = H_SOUND_DORCLS,
    .lift_start_sound = H_SOUND_PSTART,
    .lift_stop_sound = H_SOUND_PSTOP,
    .lift_grinding_sound = H_SOUND_STNMOV,
    .grinding_sound = H_SOUND_DORMOV,
    .switch_sound = H_SOUND_SWITCH,
    .teleport_sound = H_SOUND_TELEPT,
    .grunt_sound = H_SOUND_PLROOF,
    .eighth_weapon_sound = H_SOUND_GNTACT,
    .liquids = {{"FLTWAWA1", NDL_TERRAIN_WATER},
                {"FLTFLWW1", NDL_TERRAIN_WATER},
                {"FLTLAVA1", NDL_TERRAIN_LAVA},
                {"FLATHUH1", NDL_TERRAIN_LAVA},
                {"FLTSLUD1", NDL_TERRAIN_SLUDGE}},
    .gear = &ndl_heretic_gear,
    .key_colours = {NULL, "blue", "yellow", "green"},
};

static const ndl_game_def doom_def = {
    .name = "Doom",
    .original = "Doom 1.9",
    .target = NDL_TARGET_VANILLA,
    .latest = NDL_COMPLEVEL_MBF21,
    .takes_patches = true,
    .thing_count = NDL_THING_TYPE_COUNT,
    .things = ndl_original_things,
    .thing = ndl_original_thing,
    .frames = ndl_original_frames,
    .keys = {NDL_THING_BLUE_KEYCARD, NDL_THING_YELLOW_KEYCARD, NDL_THING_RED_KEYCARD,
             NDL_THING_BLUE_SKULL_KEY, NDL_THING_YELLOW_SKULL_KEY, NDL_THING_RED_SKULL_KEY},
    .melee_weapon = NDL_THING_CHAINSAW,
    .boss_target = NDL_THING_BOSS_TARGET,
};

static const ndl_game_def heretic_def = {
    .name = "Heretic",
    .original = "Heretic 1.3",
    .target = NDL_TARGET_HERETIC,
    .latest = NDL_COMPLEVEL_HERETIC,
    .thing_count = H_THING_COUNT,
    .things = ndl_heretic_things,
    .thing = ndl_heretic_thing,
    .frames = ndl_heretic_frames,
    .keys = {H_BLUE_KEY, H_YELLOW_KEY, H_GREEN_KEY},
    .melee_weapon = H_GAUNTLETS,
    .wings = H_WINGS,
    .egg = H_EGG,
    .chicken = H_CHICKEN_PLAYER,
    .lone_weapon = H_MACE,
    .boss_spot = H_BOSS_SPOT,
    .first_ambience = H_FIRST_AMBIENCE,
    .ambience_count = H_AMBIENCES,
    .most_spots = 8,
};

#define HERETIC(edition)                                                                          \
    {                                                                                             \
        NDL_EDITION_##edition, NDL_COMPLEVEL_HERETIC, &heretic, NDL_GAME_HERETIC, &heretic_roles, \
            &heretic_def                                                                          \
    }
#define ROW(edition, level, quirks)                                                          \
    {                                                                                        \
        NDL_EDITION_##edition, NDL_COMPLEVEL_##level, &(quirks), NDL_GAME_DOOM, &doom_roles, \
            &doom_def                                                                        \
    }
#define EDITION(name)                                                                \
    ROW(name, DOOM2, doom2), ROW(name, ULTIMATE, ultimate), ROW(name, FINAL, final), \
        ROW(name, BOOM, boom), ROW(name, MBF, mbf), ROW(name, MBF21, mbf21)

static const ndl_profile profiles[] = {HERETIC(ULTIMATE),  EDITION(SHAREWARE), EDITION(REGISTERED),
                                       EDITION(ULTIMATE),  EDITION(DOOM2),     EDITION(FINAL),
                                       HERETIC(SHAREWARE), HERETIC(REGISTERED)};

const ndl_profile *ndl_profile_of_level(ndl_complevel complevel)
{
    complevel = complevel == NDL_COMPLEVEL_VANILLA ? NDL_COMPLEVEL_DOOM2 : complevel;
    for (size_t i = 0; i < NDL_COUNT(profiles); i++)
        if (profiles[i].complevel == complevel)
            return &profiles[i];
    return NULL;
}

const ndl_profile *ndl_profile_of(ndl_game_id game, ndl_edition edition, ndl_complevel complevel)
{
    if (game == NDL_GAME_HERETIC && complevel == NDL_COMPLEVEL_AUTO)
        complevel = NDL_COMPLEVEL_HERETIC;
    if (complevel == NDL_COMPLEVEL_AUTO || complevel == NDL_COMPLEVEL_VANILLA)
        complevel = edition == NDL_EDITION_ULTIMATE ? NDL_COMPLEVEL_ULTIMATE
                    : edition == NDL_EDITION_FINAL  ? NDL_COMPLEVEL_FINAL
                                                    : NDL_COMPLEVEL_DOOM2;
    for (size_t i = 0; i < NDL_COUNT(profiles); i++) {
        if (profiles[i].game == game && profiles[i].edition == edition &&
            profiles[i].complevel == complevel)
            return &profiles[i];
    }
    return NULL;
}

const ndl_profile *ndl_profile_for_target(ndl_target target, ndl_edition edition)
{
    if (target == NDL_TARGET_HERETIC)
        return ndl_profile_of(NDL_GAME_HERETIC, NDL_MIN(edition, NDL_EDITION_ULTIMATE),
                              NDL_COMPLEVEL_AUTO);
    if (target > NDL_TARGET_MBF21)
        return NULL;
    return ndl_profile_of(NDL_GAME_DOOM, edition,
                          target == NDL_TARGET_MBF21  ? NDL_COMPLEVEL_MBF21
                          : target == NDL_TARGET_BOOM ? NDL_COMPLEVEL_MBF
                                                      : NDL_COMPLEVEL_VANILLA);
}

ndl_target ndl_profile_target(const ndl_profile *profile)
{
    return profile->quirks->mbf21_specials  ? NDL_TARGET_MBF21
           : profile->quirks->boom_specials ? NDL_TARGET_BOOM
                                            : profile->def->target;
}

const char *ndl_profile_key_colour(const ndl_profile *profile, ndl_key key)
{
    return (uint32_t)key <= NDL_KEY_RED ? profile->roles->key_colours[key] : NULL;
}

const ndl_profile *ndl_latest_profile(ndl_target target, ndl_edition edition)
{
    const ndl_profile *own = ndl_profile_for_target(target, edition);
    return own ? ndl_profile_of(own->game, own->edition, own->def->latest)
               : ndl_profile_for_target(NDL_TARGET_MBF21, edition);
}

ndl_game_id ndl_profile_game(const ndl_profile *profile)
{
    return profile->game;
}

ndl_edition ndl_profile_edition(const ndl_profile *profile)
{
    return profile->edition;
}

ndl_complevel ndl_profile_complevel(const ndl_profile *profile)
{
    return profile->complevel;
}

static const struct {
    ndl_complevel level;
    const char *name, *word, *number;
} levels[] = {
    {NDL_COMPLEVEL_VANILLA, "Doom 1.9", "vanilla", "1.9"},
    {NDL_COMPLEVEL_DOOM2, "Doom 1.9", "doom2", "2"},
    {NDL_COMPLEVEL_ULTIMATE, "The Ultimate Doom", "ultimate", "3"},
    {NDL_COMPLEVEL_FINAL, "Final Doom", "final", "4"},
    {NDL_COMPLEVEL_HERETIC, "Heretic 1.3", "heretic", "1.3"},
    {NDL_COMPLEVEL_BOOM, "Boom", "boom", "9"},
    {NDL_COMPLEVEL_MBF, "MBF", "mbf", "11"},
    {NDL_COMPLEVEL_MBF21, "MBF21", "mbf21", "21"},
};

const char *ndl_complevel_name(ndl_complevel complevel)
{
    for (size_t i = 0; i < NDL_COUNT(levels); i++) {
        if (levels[i].level == complevel)
            return levels[i].name;
    }
    return "unknown";
}

ndl_complevel ndl_complevel_named(const char *text)
{
    for (size_t i = 0; i < NDL_COUNT(levels); i++) {
        if (ndl_equal_ignoring_case(text, levels[i].word) || strcmp(text, levels[i].number) == 0)
            return levels[i].level;
    }
    return NDL_COMPLEVEL_AUTO;
}

const ndl_table_sizes *ndl_profile_table_sizes(const ndl_profile *profile)
{
    static const ndl_table_sizes unlimited = {0};
    static const ndl_table_sizes original = {.spechits = 8,
                                             .intercepts = 128,
                                             .neighbours = 20,
                                             .lifts = 30,
                                             .ceilings = 30,
                                             .buttons = 16,
                                             .scrollers = 64,
                                             .boss_targets = 32,
                                             .deathmatch_starts = 10};
    return profile->quirks->no_overruns ? &unlimited : &original;
}

const ndl_player_size *ndl_profile_player_size(const ndl_profile *profile)
{
    static const ndl_player_size size = {
        .radius = 16, .height = 56, .eye_height = 41, .step_up = 24, .use_range = 64};
    (void)profile;
    return &size;
}

bool ndl_profile_has_weapon(const ndl_profile *profile, uint32_t weapon)
{
    if (profile->game == NDL_GAME_HERETIC)
        return profile->edition != NDL_EDITION_SHAREWARE || weapon < H_WEAPON_HELLSTAFF ||
               weapon > H_WEAPON_MACE;
    if (weapon == NDL_WEAPON_PLASMA || weapon == NDL_WEAPON_BFG)
        return profile->edition != NDL_EDITION_SHAREWARE;
    return weapon != NDL_WEAPON_SUPER_SHOTGUN || ndl_has_doom2_things(profile);
}

bool ndl_profile_has_thing(const ndl_profile *profile, uint32_t type)
{
    static const uint8_t registered[] = {H_HELLSTAFF,   H_HELLSTAFF_AMMO, H_BIG_HELLSTAFF_AMMO,
                                         H_PHOENIX_ROD, H_PHOENIX_AMMO,   H_BIG_PHOENIX_AMMO,
                                         H_MACE,        H_MACE_AMMO,      H_BIG_MACE_AMMO,
                                         H_URN,         H_CHAOS_DEVICE,   H_ENCHANTED_SHIELD};
    return profile->game != NDL_GAME_HERETIC || profile->edition != NDL_EDITION_SHAREWARE ||
           !memchr(registered, (int)type, sizeof registered);
}

// Old editors set bits that later got a meaning. Bit 8 gives them away, and then none counts.
static uint32_t trusted_flags(const ndl_profile *profile, const ndl_thing *thing, uint32_t flags)
{
    enum { ORIGINAL_BITS = 0x1F, RESERVED_BIT = 0x100 };
    bool is_suspect =
        profile && (!profile->quirks->mode_flags ||
                    (profile->quirks->mbf_things && thing->stored_flags & RESERVED_BIT));
    return is_suspect ? flags & ORIGINAL_BITS : flags;
}

bool ndl_thing_appears(const ndl_profile *profile, const ndl_thing *thing, int32_t skill,
                       ndl_spawn_mode mode)
{
    uint32_t wanted = skill < 3 ? NDL_SPAWN_EASY : skill == 3 ? NDL_SPAWN_MEDIUM : NDL_SPAWN_HARD;
    uint32_t barred = mode == NDL_SPAWN_FOR_SINGLE ? NDL_SPAWN_NOT_SINGLE
                      : mode == NDL_SPAWN_FOR_COOP ? NDL_SPAWN_NOT_COOP
                                                   : NDL_SPAWN_NOT_DEATHMATCH;
    return (trusted_flags(profile, thing, thing->flags) & (wanted | barred)) == wanted;
}

bool ndl_thing_is_friend(const ndl_profile *profile, const ndl_thing *thing)
{
    enum { FRIEND_BIT = 0x80 };
    return profile->quirks->mbf_things &&
           trusted_flags(profile, thing, thing->stored_flags) & FRIEND_BIT;
}
