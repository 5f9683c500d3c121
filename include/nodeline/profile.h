// Which game is played, and by whose rules.
//
// A profile is a constant: it is never freed, threads may share it, and two that are the same have
// the same address.
#ifndef NODELINE_PROFILE_H
#define NODELINE_PROFILE_H

#include "nodeline/defs.h"
#include "nodeline/targets.h"

NDL_BEGIN_DECLS

typedef struct ndl_profile ndl_profile;

// Also the key to a game's screens: its status bar, menus and intermissions.
typedef enum ndl_game_id {
    NDL_GAME_DOOM,
    NDL_GAME_HERETIC,
    NDL_GAME_HEXEN,
    NDL_GAME_STRIFE,
} ndl_game_id;

// Compatibility levels, by DSDA-Doom's numbers.
typedef enum ndl_complevel {
    NDL_COMPLEVEL_AUTO = 0,    // Not chosen yet. As a profile, it is the next.
    NDL_COMPLEVEL_VANILLA = 1, // Whichever of the next three the edition came with.
    NDL_COMPLEVEL_DOOM2 = 2,   // Doom and Doom II 1.9.
    NDL_COMPLEVEL_ULTIMATE = 3,
    NDL_COMPLEVEL_FINAL = 4,
    NDL_COMPLEVEL_HERETIC = 6, // Heretic 1.3, the only rules of that game. This number is ours.
    NDL_COMPLEVEL_BOOM = 9,
    NDL_COMPLEVEL_MBF = 11,
    NDL_COMPLEVEL_MBF21 = 21,
} ndl_complevel;

// NULL if Nodeline cannot play that game, or there is no such edition or level.
const ndl_profile *ndl_profile_of(ndl_game_id game, ndl_edition edition, ndl_complevel complevel);

// The rules that a map for a target is played by. Boom's target includes MBF's additions, so it
// gets MBF's rules. NULL for a target that Nodeline cannot play.
const ndl_profile *ndl_profile_for_target(ndl_target target, ndl_edition edition);

// The target whose maps these rules are for.
ndl_target ndl_profile_target(const ndl_profile *profile);

ndl_game_id ndl_profile_game(const ndl_profile *profile);
ndl_edition ndl_profile_edition(const ndl_profile *profile);

// Never NDL_COMPLEVEL_AUTO or NDL_COMPLEVEL_VANILLA.
ndl_complevel ndl_profile_complevel(const ndl_profile *profile);

// Such as "MBF21".
const char *ndl_complevel_name(ndl_complevel complevel);

// Reads a level's number, or "vanilla", "boom", "mbf" or "mbf21" in any case, as `-complevel` and
// the COMPLVL lump have them. NDL_COMPLEVEL_AUTO for anything else.
ndl_complevel ndl_complevel_named(const char *text);

// ---- Sizes ----

// How much the engine's fixed tables hold. 0 is no limit.
typedef struct ndl_table_sizes {
    uint32_t spechits, intercepts, neighbours; // Neighbours with a higher floor.
    uint32_t lifts, ceilings, buttons, scrollers, boss_targets, deathmatch_starts;
} ndl_table_sizes;

const ndl_table_sizes *ndl_profile_table_sizes(const ndl_profile *profile);

// In whole units, before any patch.
typedef struct ndl_player_size {
    int32_t radius, height, eye_height;
    int32_t step_up, use_range;
} ndl_player_size;

const ndl_player_size *ndl_profile_player_size(const ndl_profile *profile);

// ---- Specials ----

// All that a linedef's number says. The trigger is NDL_TRIGGER_NONE for 0 and for unknown numbers.
ndl_line_special ndl_profile_line_special(const ndl_profile *profile, int32_t number);

// All that a sector's number says. The name is NULL for 0 and for unknown numbers.
ndl_sector_special ndl_profile_sector_special(const ndl_profile *profile, int32_t number);

// Whether these keys, as in ndl_player.keys, open the special's lock, if it has one.
bool ndl_profile_unlocks(const ndl_profile *profile, const ndl_line_special *special,
                         uint32_t keys);

// As the game's players say it: Heretic's NDL_KEY_RED is "green". NULL for no key.
const char *ndl_profile_key_colour(const ndl_profile *profile, ndl_key key);

// The flags of a linedef that the game acts on.
uint32_t ndl_profile_line_flags(const ndl_profile *profile, uint32_t flags);

// ---- Things ----

typedef enum ndl_spawn_mode {
    NDL_SPAWN_FOR_SINGLE,
    NDL_SPAWN_FOR_COOP,
    NDL_SPAWN_FOR_DEATHMATCH,
} ndl_spawn_mode;

// Whether a thing's flags let it appear on a skill, from 1 to 5, and in a mode. Player starts
// appear whatever this says. With a NULL profile, for another game, every flag counts.
bool ndl_thing_appears(const ndl_profile *profile, const ndl_thing *thing, int32_t skill,
                       ndl_spawn_mode mode);

// Whether the thing is on the players' side.
bool ndl_thing_is_friend(const ndl_profile *profile, const ndl_thing *thing);

// ---- Definitions ----

// A copy of a profile's definitions. From Boom on they are the same at every level, they include
// MBF's and DEHEXTRA's, and they grow as patches name higher numbers.
NDL_NODISCARD ndl_status ndl_defs_create_for(const ndl_profile *profile, ndl_defs **out,
                                             ndl_error *err);

// A profile's definitions, with the patches that `defs` has had. What it cannot use is left out,
// and reported to `on_warning`.
NDL_NODISCARD ndl_status ndl_defs_replay(const ndl_defs *defs, const ndl_profile *profile,
                                         ndl_listener on_warning, ndl_defs **out, ndl_error *err);

// The lowest level at which all that patches have put in `defs` works: NDL_COMPLEVEL_VANILLA, _MBF
// or _MBF21.
ndl_complevel ndl_defs_complevel(const ndl_defs *defs);

// ---- Options ----

// The settings of Boom's, MBF's and MBF21's demo headers, by their names in an OPTIONS lump. Each
// NDL_COMP_ one, when on, brings back an older behaviour. All are 0 or 1 but the two that say so.
// clang-format off
typedef enum ndl_option {
    NDL_OPTION_MONSTERS_REMEMBER, NDL_OPTION_VARIABLE_FRICTION, NDL_OPTION_WEAPON_RECOIL,
    NDL_OPTION_ALLOW_PUSHERS, NDL_OPTION_PLAYER_BOBBING, NDL_OPTION_DEMO_INSURANCE,
    NDL_OPTION_MONSTER_INFIGHTING,
    NDL_OPTION_PLAYER_HELPERS,  // Dogs, up to 3.
    NDL_OPTION_FRIEND_DISTANCE, // Whole units.
    NDL_OPTION_MONSTER_BACKING, NDL_OPTION_MONSTER_AVOID_HAZARDS, NDL_OPTION_MONSTER_FRICTION,
    NDL_OPTION_HELP_FRIENDS, NDL_OPTION_DOG_JUMPING, NDL_OPTION_MONKEYS,
    NDL_COMP_TELEFRAG, NDL_COMP_DROPOFF, NDL_COMP_VILE, NDL_COMP_PAIN, NDL_COMP_SKULL,
    NDL_COMP_BLAZING, NDL_COMP_DOORLIGHT, NDL_COMP_MODEL, NDL_COMP_GOD, NDL_COMP_FALLOFF,
    NDL_COMP_FLOORS, NDL_COMP_SKYMAP, NDL_COMP_PURSUIT, NDL_COMP_DOORSTUCK, NDL_COMP_STAYLIFT,
    NDL_COMP_ZOMBIE, NDL_COMP_STAIRS, NDL_COMP_INFCHEAT, NDL_COMP_ZEROTAGS, NDL_COMP_RESPAWN,
    NDL_COMP_SOUL, NDL_COMP_LEDGEBLOCK, NDL_COMP_FRIENDLYSPAWN, NDL_COMP_VOODOOSCROLLER,
    NDL_COMP_RESERVEDLINEFLAG,
    NDL_OPTION_COUNT,
    NDL_OPTION_ROOM = 48,
} ndl_option;
// clang-format on

typedef struct ndl_options {
    uint16_t values[NDL_OPTION_ROOM]; // By ndl_option.
} ndl_options;

// Such as "comp_floors".
const char *ndl_option_name(ndl_option option);

// The defaults. Those that the profile has no choice in keep these values in every game.
ndl_options ndl_profile_options(const ndl_profile *profile);

// Applies the text of an OPTIONS lump; `name` is for messages. A bad line is reported to
// `on_warning` and skipped. Settings of the display, and those that the profile has no choice in,
// are passed over.
void ndl_options_read(const ndl_profile *profile, const char *name, ndl_bytes text,
                      ndl_listener on_warning, ndl_options *options);

NDL_END_DECLS

#endif
