// Loading a map for the renderer, and the options that say where to look from.
#ifndef CLI_SCENES_H
#define CLI_SCENES_H

#include "cli/cli.h"
#include "nodeline/limits.h"
#include "nodeline/profile.h"

// clang-format off
#define CLI_OPTIONS_VIEW \
    {"at", 0, "X,Y[,Z]", "where the eye is (default: player 1's start; Z: 41 above the floor)"}, \
    {"angle", 0, "DEGREES", "which way it looks: 0 is east, 90 is north"}, \
    {"bam", 0, "N", "the same, exactly: a full turn is 4294967296"}, \
    {"look", 0, "N", "in Heretic, how far it looks up: from -110 to 90"}, \
    {"sector", 0, "N:FLOOR:CEILING", "a sector that has moved; may be repeated"}
#define CLI_OPTION_LIMITS_TARGET \
    {"target", 0, "GAME", "whose limits: doom, heretic, hexen, strife, doom-plus (default: IWAD's)"}
#define CLI_OPTION_DRAWING_RULES \
    {"complevel", 0, "N", "whose rules to draw by: vanilla, boom, mbf or mbf21 (default: as play)"}
#define CLI_OPTIONS_SEARCH \
    {"anywhere", 0, NULL, "search wherever a player fits, reachable or not"}, \
    {"static", 0, NULL, "search with doors, lifts and floors as the map starts"}, \
    {"effort", 0, "PERCENT", "how many views the search tries (default: 100)"}, \
    {"seed", 0, "N", "try other views"}
// clang-format on

typedef struct cli_level {
    ndl_map *map;
    ndl_tree *tree;
    ndl_scene *scene;
} cli_level;

// What a stack's scenes are made with.
typedef struct cli_scenery {
    struct ndl_content *content; // The others are borrowed from it.
    const ndl_assets *assets;
    ndl_scene_options options;
} cli_scenery;

// Each of these returns false, or NULL, after a message.

ndl_assets *cli_load_assets(const ndl_stack *stack);

// Applies the stack's patches, and reads CLI_OPTION_DRAWING_RULES if `args` is not NULL. Otherwise
// the rules are the original's. Free it whatever the result.
bool cli_load_scenery(const cli_args *args, const ndl_stack *stack, cli_scenery *scenery);
void cli_free_scenery(cli_scenery *scenery);

// Loads the map alone.
ndl_map *cli_load_map(const ndl_map_entry *entry);

// Builds nodes if the map has none. `assets` may be NULL. Free the level whatever the result.
bool cli_load_level(const ndl_map_entry *entry, const ndl_assets *assets, uint32_t threads,
                    cli_level *level);
bool cli_load_level_in(const ndl_map_entry *entry, const cli_scenery *scenery, uint32_t threads,
                       cli_level *level);
void cli_free_level(cli_level *level);

// Reads CLI_OPTIONS_VIEW, and moves the scene's sectors as they say.
bool cli_view(const cli_args *args, ndl_scene *scene, ndl_view *view);

// Reads an option that was given, as X,Y.
bool cli_point(const cli_args *args, const char *name, ndl_vertex *point);

// Reads CLI_OPTION_DRAWING_RULES. NDL_COMPLEVEL_AUTO if it is absent.
bool cli_drawing_rules(const cli_args *args, ndl_complevel *level);

// Reads CLI_OPTION_LIMITS_TARGET, which also takes the checker's names for targets.
// NDL_TARGET_AUTO if it is absent.
bool cli_limits_target(const cli_args *args, ndl_target *target);

// In place of NDL_TARGET_AUTO, the original of the stack's game. Accepts a NULL stack.
ndl_target cli_settle_target(ndl_target target, const ndl_stack *stack);

// Reads CLI_OPTIONS_SEARCH, the target and the threads.
bool cli_search_options(const cli_args *args, ndl_limits_options *options);

// Reads `--size WxH`. Leaves the values alone if it is absent.
bool cli_size(const cli_args *args, uint32_t *width, uint32_t *height);

// Adds the members x, y, z, angle, things and look.
void cli_json_view(ndl_json *json, const ndl_view *view);

// Adds a length in map units, as an integer if it is whole.
void cli_json_units(ndl_json *json, const char *key, ndl_fixed value);

// Adds a member for each counter.
void cli_json_counts(ndl_json *json, const ndl_counts *counts);

#endif
