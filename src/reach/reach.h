// Where a player can get to, and which heights each sector can take.
//
// The answer errs on the side of reachable. It follows steps, drops, running jumps, doors, keys,
// lifts, floors, stairs and teleporters, but not the order of events or the width of gaps. Where
// scripts or unknown specials may move anything, every place with standing room is reachable.
#ifndef NDL_REACH_REACH_H
#define NDL_REACH_REACH_H

#include "map/survey.h"
#include "nodeline/targets.h"
#include "nodeline/tree.h"

enum { NDL_MAX_POSES = 4 };

// Heights at which a sector comes to rest.
typedef struct ndl_pose {
    ndl_fixed floor, ceiling;
} ndl_pose;

typedef struct ndl_span {
    ndl_fixed low, high;
} ndl_span;

typedef struct ndl_sector_reach {
    bool reached;                  // Some part of it.
    ndl_span floor, ceiling;       // No height outside these is possible.
    uint32_t pose_count;           // 1 if it never moves, or its lumps do not say where to.
    ndl_pose poses[NDL_MAX_POSES]; // The first is how the map starts.
    // Sectors that one linedef moves together share this number, which is the lowest of theirs.
    uint32_t group;
} ndl_sector_reach;

typedef struct ndl_reach_options {
    ndl_target target;        // Boom's specials are followed for the original too.
    const ndl_survey *survey; // Of the map, if the caller has one.
    uint32_t skills;          // NDL_SPAWN_EASY, _MEDIUM and _HARD: whose things count. 0: all.
    bool single_only;         // Leave out the starts and things of multiplayer games.
    bool daring;              // Allow for arch-vile and rocket jumps.
    bool all_keys;            // The player has them from the start.
} ndl_reach_options;

// Threads may share it.
typedef struct ndl_reach {
    const ndl_sector_reach *sectors; // For each of the map's.
    const bool *faces;               // For each side of each linedef: whether it is reached.
    const bool *entered;             // For each area of the survey: whether a player may be in it,
    const bool *exposed;             // and whether he may see into it.
    const bool *things;              // Whether a player can touch it.
    const bool *lines;               // Whether its special can be set off.
    bool followed;                   // False if everything was taken to be reachable.
    uint32_t keys;                   // Bit 1 << ndl_key for each colour that a player can get.
    bool has_exit, exit_reached;
} ndl_reach;

// For any tree of the map, not only the one that it was found with.
bool ndl_reaches_subsector(const ndl_reach *reach, const ndl_tree *tree, uint32_t subsector);

// `tree` may be NULL. Keeps no pointer to either or to the options.
// Fails only if memory runs out.
NDL_NODISCARD ndl_status ndl_reach_find(const ndl_map *map, const ndl_tree *tree,
                                        const ndl_reach_options *options, ndl_reach **out,
                                        ndl_error *err);

void ndl_reach_free(ndl_reach *reach);

#endif
