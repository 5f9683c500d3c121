// A whole game without a window: levels, intermissions, copies, saves and pictures.
//
// A game is for one thread at a time. Games never affect each other, even those that are copies or
// share their content.
#ifndef NODELINE_GAME_H
#define NODELINE_GAME_H

#include "nodeline/campaign.h"
#include "nodeline/render.h"
#include "nodeline/world.h"

NDL_BEGIN_DECLS

// ---- Content ----

// What games are played with: WADs, their pictures, and the definitions after any patches. It never
// changes once loaded, so threads may share it.
typedef struct ndl_content ndl_content;

typedef struct ndl_content_options {
    // Paths of DeHackEd or BEX files. They are applied in order, after the WADs' DEHACKED lumps.
    const char *const *patches;
    size_t patch_count;
    bool skip_patch_lumps; // Of the files after the IWAD, as the original would.
    bool has_edition;      // Otherwise the IWAD's maps and name decide.
    ndl_edition edition;
    ndl_listener on_warning;
    // The rules of games that do not name their own. NDL_COMPLEVEL_AUTO goes by the COMPLVL lump,
    // or else by what the maps and patches use.
    ndl_complevel complevel;
} ndl_content_options;

// The stack is borrowed.
NDL_NODISCARD ndl_status ndl_content_load(const ndl_stack *stack,
                                          const ndl_content_options *options, ndl_content **out,
                                          ndl_error *err);
void ndl_content_free(ndl_content *content);

const ndl_stack *ndl_content_stack(const ndl_content *content);
const ndl_assets *ndl_content_assets(const ndl_content *content);
const ndl_defs *ndl_content_defs(const ndl_content *content);
ndl_edition ndl_content_edition(const ndl_content *content);
const ndl_campaign *ndl_content_campaign(const ndl_content *content);

// The rules of games that do not name their own. ndl_content_defs gives this profile's.
const ndl_profile *ndl_content_profile(const ndl_content *content);

// Why, such as "its COMPLVL lump says so".
const char *ndl_content_complevel_reason(const ndl_content *content);

// The options of a game that gives none of its own: its rules' defaults, and the OPTIONS lump's.
ndl_options ndl_content_rule_options(const ndl_content *content);

// Of what the patches change in play. Texts and the names of sprites and sounds are no part of it.
uint32_t ndl_content_rules_checksum(const ndl_content *content);

// ---- Playing ----

typedef struct ndl_game ndl_game;

// Starts the first level. The content is borrowed. `on_warning` hears, as each level is loaded, of
// what the original would ignore or stop at.
NDL_NODISCARD ndl_status ndl_game_create(const ndl_content *content, const ndl_rules *rules,
                                         ndl_listener on_warning, ndl_game **out, ndl_error *err);
void ndl_game_free(ndl_game *game);

// One tic. There is a command for each player's place; those of absent players are ignored. After
// a failure, such as a missing next map, the game can only be assigned to or freed.
NDL_NODISCARD ndl_status ndl_game_step(ndl_game *game, const ndl_command commands[NDL_MAX_PLAYERS],
                                       ndl_error *err);

// The level in play or, between levels, the one just left.
const ndl_world *ndl_game_world(const ndl_game *game);

// With the defaults filled in, the compatibility level and the options among them.
const ndl_rules *ndl_game_rules(const ndl_game *game);

// How many steps there have been.
uint32_t ndl_game_tic(const ndl_game *game);

typedef enum ndl_phase {
    NDL_PHASE_LEVEL,
    NDL_PHASE_TALLY,  // The intermission counts the scores,
    NDL_PHASE_TRAVEL, // and then shows the next level.
    NDL_PHASE_STORY,  // A text screen, which any button ends in Doom II.
    NDL_PHASE_CAST,   // After Doom II's last story. Like an episode's story, it never ends.
} ndl_phase;

ndl_phase ndl_game_phase(const ndl_game *game);
bool ndl_game_is_paused(const ndl_game *game);

// The numbers on the intermission screen, as far as they have been counted. Those not yet reached
// are -1 for one player, and 0 for several.
typedef struct ndl_tally {
    int32_t kills[NDL_MAX_PLAYERS], items[NDL_MAX_PLAYERS], secrets[NDL_MAX_PLAYERS]; // Percent.
    int32_t frags[NDL_MAX_PLAYERS];                       // In co-op: of others, less of oneself.
    int32_t frag_table[NDL_MAX_PLAYERS][NDL_MAX_PLAYERS]; // In deathmatch: by killer and victim.
    int32_t seconds, par_seconds;                         // For one player.
    int32_t total_seconds; // Of all the levels so far; counted only from MBF on.
} ndl_tally;

// What lies between two levels.
typedef struct ndl_intermission {
    int32_t next_map;
    uint32_t found_secret_level; // In this episode; 0 or 1.
    uint32_t shows_frags;        // In co-op; 0 or 1.
    uint32_t tics;               // Since the tally, the story or the cast began.
    uint32_t tics_left;          // Of NDL_PHASE_TRAVEL; the last 10 cannot be skipped.
    ndl_tally shown;
    int32_t next_episode;
    uint32_t shows_whole_story; // From Boom on, the first press does this; 0 or 1.
} ndl_intermission;

const ndl_intermission *ndl_game_intermission(const ndl_game *game);
const ndl_intermission *ndl_game_interlude(const ndl_game *game); // Its old name.

// The BEX name of the story's text, such as "C1TEXT". NULL outside NDL_PHASE_STORY, and if UMAPINFO
// gives the text.
const char *ndl_game_story(const ndl_game *game);

// That text, or else NULL. It is empty for an ending that has none.
const char *ndl_game_story_text(const ndl_game *game);

// Between levels: how the game ends after the story, or NDL_ENDING_NONE if it goes on. Only the
// cast has a phase of its own.
ndl_ending ndl_game_ending(const ndl_game *game);

// ---- Changes from outside; a demo records none of these ----

typedef enum ndl_cheat {
    NDL_CHEAT_GOD, // This and the next toggle.
    NDL_CHEAT_NO_CLIP,
    NDL_CHEAT_ARSENAL, // Weapons, ammunition and armor.
    NDL_CHEAT_ARSENAL_AND_KEYS,
    NDL_CHEAT_CHAINSAW,
    NDL_CHEAT_POWER, // Add an ndl_power, to toggle it.
    // Heretic has the first three and these.
    NDL_CHEAT_KEYS = 32,
    NDL_CHEAT_HEALTH,
    NDL_CHEAT_TOME,
    NDL_CHEAT_CHICKEN,
    NDL_CHEAT_MASSACRE,
    NDL_CHEAT_ARTIFACTS, // One more of each.
    NDL_CHEAT_DEATH,     // This and the next punish Doom's codes.
    NDL_CHEAT_DISARM,
    NDL_CHEAT_ARTIFACT = 64, // Add an ndl_artifact, for one more of it.
} ndl_cheat;

// Returns the BEX name of the message to show, or NULL if there is no such player or cheat. To
// warp, create a new game.
const char *ndl_game_cheat(ndl_game *game, uint32_t player, ndl_cheat cheat);

// Calls off a change of weapon that has not yet begun, as after picking one up.
void ndl_game_keep_weapon(ndl_game *game, uint32_t player);

// The player leaves, and its body stays. The last one cannot leave.
void ndl_game_drop_player(ndl_game *game, uint32_t player);

// ---- Copies and saves ----

// A copy continues exactly as the game would. It has no events until it is stepped.
NDL_NODISCARD ndl_status ndl_game_copy(const ndl_game *game, ndl_game **out, ndl_error *err);

// The same into an existing game, which seldom has to allocate: for prediction and rewinding.
NDL_NODISCARD ndl_status ndl_game_assign(ndl_game *to, const ndl_game *from, ndl_error *err);

// The bytes are the same on every machine, and end in their CRC-32.
NDL_NODISCARD ndl_status ndl_game_save(const ndl_game *game, ndl_buffer *out, ndl_error *err);

// Refuses a save that is damaged, of a later version, or made with another map or other
// definitions.
NDL_NODISCARD ndl_status ndl_game_restore(const ndl_content *content, ndl_bytes saved,
                                          ndl_listener on_warning, ndl_game **out, ndl_error *err);

// ---- Pictures ----

// Turns games into scenes and pictures. For one thread at a time.
typedef struct ndl_camera ndl_camera;

// The content is borrowed. `options` is for ndl_camera_draw, and gives the size of its pictures.
NDL_NODISCARD ndl_status ndl_camera_create(const ndl_content *content,
                                           const ndl_render_options *options, ndl_camera **out,
                                           ndl_error *err);
void ndl_camera_free(ndl_camera *camera);

// For the scene of a map with no game behind it, so that it looks as it would in play. A game that
// cannot be played gets no profile.
ndl_scene_options ndl_content_scene_options(const ndl_content *content);

// All that ndl_render_draw needs for one player's view. It lasts until the camera is next used.
typedef struct ndl_shot {
    const ndl_scene *scene;
    bool is_new_scene; // The last one is gone, so free any renderer that was made for it.
    ndl_view view;
    ndl_draw_options options;
} ndl_shot;

// Unless `before` is NULL it is a copy of the game from one tic earlier, and the shot is `fraction`
// of the way on from that, out of NDL_UNIT.
NDL_NODISCARD ndl_status ndl_camera_aim(ndl_camera *camera, const ndl_game *game, uint32_t player,
                                        const ndl_game *before, ndl_fixed fraction, ndl_shot *out,
                                        ndl_error *err);

// Draws a player's view and weapon into an indexed image of the camera's size. The palette to show
// it with is ndl_player_palette.
NDL_NODISCARD ndl_status ndl_camera_draw(ndl_camera *camera, const ndl_game *game, uint32_t player,
                                         const ndl_image *image, ndl_error *err);

NDL_END_DECLS

#endif
