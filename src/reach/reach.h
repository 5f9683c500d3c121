// Where a player can get to, and which heights each sector can take.
//
// The answer errs on the side of reachable. It follows steps, drops, running jumps, the width of
// gaps, solid things, doors, keys, lifts, floors, stairs, teleporters and voodoo dolls; and in
// Heretic the wings, winds and the heights of things. It does not follow the order of events or
// their timing. Where scripts or unknown specials may move anything, every place with standing room
// is reachable.
#ifndef NDL_REACH_REACH_H
#define NDL_REACH_REACH_H

#include "nodeline/campaign.h"
#include "nodeline/targets.h"
#include "nodeline/tree.h"
#include "reach/grid.h"

enum { NDL_MAX_POSES = 4 };

// Heights at which a sector comes to rest.
typedef struct ndl_pose {
    ndl_fixed floor, ceiling;
} ndl_pose;

typedef struct ndl_height_range {
    ndl_fixed low, high;
} ndl_height_range;

typedef struct ndl_sector_reach {
    bool reached;  // Some part of it.
    bool stood_on; // Its special can act on a player. Without a special, the same as `reached`.
    ndl_height_range floor, ceiling; // No height outside these is possible.
    uint32_t pose_count;             // 1 if it never moves, or its lumps do not say where to.
    ndl_pose poses[NDL_MAX_POSES];   // The first is how the map starts.
    uint32_t
        passing_poses; // A bit for each pose that it leaves by itself, as a lift or a door does.
    // Sectors that one linedef moves together share this number, which is the lowest of theirs.
    uint32_t group;
} ndl_sector_reach;

typedef struct ndl_reach ndl_reach;

typedef struct ndl_reach_options {
    ndl_target target;
    bool is_target_sure;      // Otherwise Boom's specials are followed for the original too.
    const ndl_survey *survey; // Of the map, if the caller has one.
    const ndl_defs *defs;     // With any patches. NULL, or another game's: the original's.
    // An earlier result for this map, target and `defs`, to borrow from. It must outlast this one.
    const ndl_reach *earlier;
    const ndl_campaign_map *map_info; // Its UMAPINFO entry, for its boss actions. May be NULL.
    uint32_t skills;  // NDL_SPAWN_EASY, _MEDIUM and _HARD: whose things count. 0: all.
    bool single_only; // Leave out the starts and things of multiplayer games.
    bool daring;      // Allow for arch-vile and rocket jumps, chickens, and squeezing past corners.
    bool jumps;       // The player can jump and crouch, as in ZDoom.
    bool all_keys;    // The player has them from the start.
} ndl_reach_options;

// What keeps a monster from ever being killed.
typedef enum ndl_monster_fate {
    NDL_MAY_DIE, // Or it is no monster.
    NDL_SEALED_IN,
    NDL_NEVER_WAKES, // In a closet whose teleporter would work.
} ndl_monster_fate;

// Threads may share it. It borrows the map.
struct ndl_reach {
    const ndl_sector_reach *sectors; // For each of the map's.
    const bool *faces;               // For each side of each linedef: whether it is reached.
    const bool *entered;             // For each area of the survey: whether a player may be in it,
    const bool *exposed;             // and whether he may see into it.
    const bool *things;              // Whether a player, or for a pickup a doll, can touch it.
    const ndl_monster_fate *fates;   // For each thing.
    const bool *lines;               // Whether its special can be set off.
    bool followed;                   // False if everything was taken to be reachable.
    uint32_t keys;                   // The set that a player can get.
    bool flies;                      // He can get the Wings.
    bool has_exit, exit_reached;

    ndl_reach_grid grid;  // Its `things` has the meaning of each of the map's.
    const uint8_t *cells; // Of the grid: not 0 where a player may be.
};

// Whether the opening through a face can ever be more than shut.
bool ndl_face_opens(const ndl_map *map, const ndl_sector_reach *sectors, uint32_t face);

// For any tree of the map, not only the one that it was found with.
bool ndl_reaches_subsector(const ndl_reach *reach, const ndl_tree *tree, uint32_t subsector);

// Whether a player is thin enough to get to a point. Heights count for little here.
bool ndl_reaches_point(const ndl_reach *reach, ndl_vertex point);

// Whether a lone player's reach would be the same on two of the skills, each NDL_SPAWN_EASY or the
// like. `things` and `fates` are filled in for every thing, on whatever skills it appears.
bool ndl_reach_is_same_on(const ndl_reach *reach, ndl_dialect dialect, uint32_t first,
                          uint32_t second);

// `tree` may be NULL. Keeps no pointer to it or to the options. Fails only if memory runs out.
NDL_NODISCARD ndl_status ndl_reach_find(const ndl_map *map, const ndl_tree *tree,
                                        const ndl_reach_options *options, ndl_reach **out,
                                        ndl_error *err);

void ndl_reach_free(ndl_reach *reach);

#endif
