// What a profile holds. Code outside this folder reads its quirks, never its level or its edition.
#ifndef NDL_DEFS_PROFILE_H
#define NDL_DEFS_PROFILE_H

#include "nodeline/profile.h"

// Each way in which some rules differ from those of Doom II 1.9, where all are false. Those that a
// player can choose are options instead.
typedef struct ndl_quirks {
    // ---- The later 1.9s ----
    bool lost_soul_bounces; // Off floors. Before, it was stopped first.
    bool bosses_by_episode; // Before, any boss would do on an eighth map.
    bool teleport_keeps_z;  // Final Doom forgets to put the traveller on the floor.

    // ---- Boom ----
    bool boom_specials;      // Numbered and generalized linedefs, and the bits of sector types.
    bool extended_defs;      // MBF's tables, with MBF21's fields in place of tests of type.
    bool no_overruns;        // No fixed table, and none of the accidents past their ends.
    bool boom_random;        // A seeded generator for each class of draw.
    bool mode_flags;         // Things can be kept out of co-op and of deathmatch.
    bool boom_blockmap;      // A list's first entry is skipped; a large lump is built anew.
    bool boom_loading;       // Linedefs are mended, and a Doom II monster ends no list of things.
    bool touching_lists;     // Things and sectors list each other; see sim/physics/touching.c.
    bool frame_loops_stop;   // A run of frames that take no time ends when it comes round.
    bool boom_sight;         // Deep water hides, and lines outside the sight's box are skipped.
    bool puffs_below_sky;    // Shots and missiles vanish only above the farther ceiling.
    bool only_solids_block;  // And only what is solid is blocked.
    bool nudges_slides;      // The angle of a slide is 10 more, against rounding.
    bool dolls_keep_view;    // A voodoo doll's steps and teleports leave the player's eyes alone.
    bool literal_weapons;    // A command names any of nine weapons, and running dry changes none.
    bool boom_pickups;       // Armor classes are the patch's, and BON3 and BON4 can be taken.
    bool credits_all_kills;  // In co-op, a monster killed by another counts for some player.
    bool early_boss_targets; // They are listed as the level starts, not as the shooter wakes.
    bool two_mover_slots;    // A floor and a ceiling can move at once.
    bool spends_on_success;  // A line that works once is kept until it does work.
    bool true_spawn_fog;     // It is ahead of a respawned player at every angle.
    bool boom_screens;       // The timing of intermissions and texts, and patched par times.

    // ---- Boom alone ----
    bool friction_thinkers; // Friction is stored in players as they touch a sector.
    bool clock_restarts;    // The demo clock is 0 again on each level.
    bool always_runs;       // A standing player starts its running frames with no input.
    bool looks_at_all;      // A monster looks at four players in turn, not two.
    bool doorstuck_by_luck; // A monster at a door counts as having moved three times in four.

    bool dolls_keep_frame; // A voodoo doll that stops leaves the player's frame alone.

    // ---- Boom and MBF21 ----
    bool pushes_pass_ledges; // Even with comp_dropoff.

    // ---- Boom and MBF ----
    bool sight_hides_lines;  // A position test skips the lines that a sight check within it met.
    bool spawn_steals_probe; // A thing made during a position test becomes its mover.
    bool walk_crushers_fail; // Generalized crushers that are walked over do nothing.

    // ---- MBF ----
    bool mbf_things;        // TOUCHY, BOUNCES and FRIEND, toppling, and MBF's actions.
    bool mbf_monsters;      // Sides, and the hunting and walking that go with them.
    bool looks_up_friction; // For any thing, from the sectors that it touches.
    bool bob_momentum;      // The bob has a momentum of its own.
    bool halves_all_moves;  // Fast moves to the south and west too.
    bool unsticks_players;  // A player who is in a wall may move out.
    bool same_subsector_sees;
    bool weapon_rises_late; // From two units lower.
    bool dolls_stop;        // A slow voodoo doll stops whatever its player is pressing.
    bool true_vile_fire;    // It appears at its victim's y, not at its x.
    bool gradual_door_light;
    bool snaps_seg_vertices; // Onto their linedefs.
    bool counts_total_time;  // At intermissions, where no secrets count as all.

    // ---- MBF alone ----
    bool yellow_key_bug; // In the lock that wants a key of each colour.
    bool mbf_stairs;     // A busy step always adds its rise.

    // ---- MBF21 ----
    bool mbf21_specials;     // Lines that block players or land monsters, and sectors that kill.
    bool mbf21_actions;      // With ammunition per shot, and the player's melee range.
    bool checks_block_lists; // Their first entries are skipped only if all are 0.
    bool exact_intercepts;
    bool optional_soul_bounce; // comp_soul decides.
    bool true_level_sight;     // The side test of a level line compares y with y.

    // ---- Heretic ----
    bool raven_state;          // Objects and players have its additions, and its flags are obeyed.
    bool blockmap_sight;       // Sight goes through the blockmap, and not the tree.
    bool missiles_hit_lines;   // A player's missiles work the linedefs that bullets do.
    bool full_missile_frames;  // Neither its first frame nor its last is cut short.
    bool one_cry;              // No waking or dying sound has variants.
    bool true_melee_range;     // 64 units whatever the radii, and only where heights meet.
    bool grudges_outlive;      // The threshold counts down even if the target is dead.
    bool monsters_brawl;       // With each other, once the lone player is dead.
    bool ghosts_sneak;         // Monsters seldom notice a shadowed player.
    bool no_nightmare_respawn; // The hardest skill brings nothing back.
    bool stand_in_spawns;      // Deathmatch begins with a respawn from a body made for it.
    bool first_model;          // A lowering floor copies its first neighbour, at any height.
    bool platforms_stay;       // One that rises to the next floor keeps its sector busy.
    bool buttons_stack;        // Each press starts a timer.
    bool status_bar_draws;     // It takes one of play's random numbers on every second tic.
    bool timed_intermission;   // Nothing is counted up, and the screens move on by themselves.
    bool tall_sky;             // It is a whole patch, which ends at the horizon.
    bool unpacked_flats;       // Each coordinate is stepped with 16 bits of fraction.
    bool currents_scroll;      // The flats of those that run east do.
    bool shadows_blend;        // By TINTTAB, and not as fuzz. Players have other colours too.
    bool torch_flickers;
    bool unknown_overruns; // What lies past its tables is not Doom's, so none is imitated.
    bool raven_demos;      // A short header, and commands to look, fly and use artifacts.
    bool things_stack;     // Players and monsters pass over and under things, and land on them.
} ndl_quirks;

// The first frames of a player's body. It runs in four.
typedef struct ndl_poses {
    uint32_t stand, run;
} ndl_poses;

typedef enum ndl_terrain {
    NDL_TERRAIN_SOLID,
    NDL_TERRAIN_WATER,
    NDL_TERRAIN_LAVA,
    NDL_TERRAIN_SLUDGE
} ndl_terrain;

enum { NDL_MOST_LIQUIDS = 5 };

// The things, frames and sounds that the simulation's shared parts need. 0 is none.
typedef struct ndl_roles {
    uint32_t player, fog, destination, blood;
    ndl_fixed fog_height;
    uint32_t gibs_frame;
    ndl_poses poses[2];         // The second is for a chicken.
    uint32_t door_sounds[2][2]; // By whether it is rapid, and whether it is rising.
    uint32_t door_shut_sound, lift_start_sound, lift_stop_sound, lift_grinding_sound;
    uint32_t floor_stop_sound, grinding_sound, switch_sound, teleport_sound;
    uint32_t grunt_sound, blank_wall_sound, eighth_weapon_sound;
    struct {
        const char *flat;
        ndl_terrain terrain;
    } liquids[NDL_MOST_LIQUIDS];
    const struct ndl_gear *gear; // See gear.h.
    const char *key_colours[NDL_KEY_RED + 1];
} ndl_roles;

enum { NDL_MOST_KEYS = 6 };
enum { NDL_LOOK_PER_SLOPE = 173 }; // A look of this much would aim 45 degrees up.

// What is the same under all the rules of one game. Things are 0 for none.
typedef struct ndl_game_def {
    const char *name, *original; // Such as "Doom" and "Doom 1.9".
    ndl_target target;           // That of the original.
    ndl_complevel latest;        // The rules whose tables have room for all the others'.
    bool takes_patches;

    // The original's tables. Only `thing` gives all of a row.
    uint32_t thing_count;
    const ndl_thing_def *things;
    ndl_thing_def (*thing)(uint32_t type);
    const ndl_frame_def *frames;

    uint32_t keys[NDL_MOST_KEYS]; // From NDL_KEY_BLUE on, and then the skull keys.
    uint32_t wings, melee_weapon;
    uint32_t egg, chicken; // The second is a player's body.
    uint32_t boss_target;  // Where a boss sends something.
    uint32_t lone_weapon;  // Only one of a map's appears.

    // Types in maps that make no object, and count whatever their flags.
    int32_t boss_spot, first_ambience, ambience_count;
    uint32_t most_spots; // Of those two kinds and of the lone weapon, each.
} ndl_game_def;

struct ndl_profile {
    ndl_edition edition;
    ndl_complevel complevel;
    const ndl_quirks *quirks;
    ndl_game_id game;
    const ndl_roles *roles;
    const ndl_game_def *def;
};

// Whose rules a level is: its first profile. NULL if there is no such level.
const ndl_profile *ndl_profile_of_level(ndl_complevel complevel);

// The rules of a target's game whose tables have room for any patch. Doom's for a game that
// Nodeline cannot play.
const ndl_profile *ndl_latest_profile(ndl_target target, ndl_edition edition);

// Whether a type in maps is one of those that make no object.
static inline bool ndl_is_spot(const ndl_game_def *game, int32_t number)
{
    return (number && number == game->boss_spot) ||
           (uint32_t)number - (uint32_t)game->first_ambience < (uint32_t)game->ambience_count;
}

// What an edition has, whatever the rules.
static inline bool ndl_has_episodes(const ndl_profile *profile)
{
    return profile->edition < NDL_EDITION_DOOM2;
}

// Doom II's monsters, its megasphere and its screams.
static inline bool ndl_has_doom2_things(const ndl_profile *profile)
{
    return profile->edition >= NDL_EDITION_DOOM2;
}

// Whether the edition lets a player bring the weapon up.
bool ndl_profile_has_weapon(const ndl_profile *profile, uint32_t weapon);

// Whether the edition's maps may have the thing.
bool ndl_profile_has_thing(const ndl_profile *profile, uint32_t type);

// What the death of the last thing of a type does on a map, or NULL. `flags2` is that thing's.
const ndl_boss_trigger *ndl_profile_boss_trigger(const ndl_profile *profile, int32_t episode,
                                                 int32_t map, uint32_t type, uint32_t flags2);

// ---- options.c ----

// Where an option is among those of the profile's demo header, or -1 if it is fixed.
int ndl_option_place(const ndl_profile *profile, ndl_option option);

// Puts the fixed options back, and the others within their ranges.
void ndl_options_settle(const ndl_profile *profile, ndl_options *options);

#endif
