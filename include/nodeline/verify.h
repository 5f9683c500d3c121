// Checking a map's nodes, BLOCKMAP and REJECT, from any builder, against its linedefs.
//
// Faults of the map itself, such as unclosed or self-referencing sectors and crossing linedefs,
// are not blamed on the builder. These functions only read their inputs, so threads may share them.
#ifndef NODELINE_VERIFY_H
#define NODELINE_VERIFY_H

#include "nodeline/blockmap.h"
#include "nodeline/tree.h"

NDL_BEGIN_DECLS

// Each comment gives the kind of object that the fault names, then what is wrong.
typedef enum ndl_fault_type {
    NDL_FAULT_STRUCTURE,    // Node, subsector or seg: unreached, used twice, empty or of no length.
    NDL_FAULT_BOX,          // Node: a child's box misses its segs, so that walls vanish.
    NDL_FAULT_STRAY_SEG,    // Linedef: a seg is far off it, or reversed. The nodes are stale.
    NDL_FAULT_UNCOVERED,    // Linedef: segs leave `amount` units of a side undrawn. Stale too.
    NDL_FAULT_WRONG_SIDE,   // Linedef: a seg is on the wrong side of a partition.
    NDL_FAULT_NONCONVEX,    // Subsector: one seg is `amount` units behind another.
    NDL_FAULT_MIXED,        // Subsector: in `sector`, but has a seg of `other_sector`.
    NDL_FAULT_WRONG_SECTOR, // Sector: `amount` square units of it are given to `other_sector`.
    NDL_FAULT_BARRIER,      // Sector: the same, where the other's heights stop a player.
    NDL_FAULT_DRIFT,        // Linedef: a split vertex is `amount` units off it, over half a unit.
    NDL_FAULT_SEG_ANGLE,    // Linedef: a seg's angle is `amount` degrees out.
    NDL_FAULT_SEG_OFFSET,   // Linedef: a seg's texture offset is `amount` units out.
    NDL_FAULT_OPEN,         // Subsector: its GL segs do not form a loop.
    NDL_FAULT_PARTNER,      // Seg: its partner does not run back along it, or has another partner.
    NDL_FAULT_BLOCKMAP,     // Linedef: `amount` units of it are in blocks that do not list it.
    NDL_FAULT_HIDDEN_PAIR,  // Sector: REJECT hides `other_sector`, though `at` can see `to`.
    NDL_FAULT_TYPE_COUNT,
} ndl_fault_type;

typedef struct ndl_fault {
    ndl_fault_type type;
    const char *kind; // A constant: "linedef", "sector", "subsector", "seg" or "node".
    uint32_t index;
    uint32_t line, sector, other_sector; // Those involved, or NDL_NONE.
    ndl_vertex at, to;
    double amount;
    char text[160]; // What is wrong, as a clause that names the objects.
} ndl_fault;

#define NDL_MAX_FAULTS_LISTED 1000U // Of each type.

// Start with a zeroed struct. Each check adds to it, in an order that depends only on its input.
typedef struct ndl_verdict {
    ndl_fault *faults;
    size_t fault_count, capacity;
    uint32_t counts[NDL_FAULT_TYPE_COUNT]; // Including those too many to list.
} ndl_verdict;

// Frees the faults and leaves the verdict empty.
void ndl_verdict_free(ndl_verdict *verdict);

// These return NDL_OK whatever faults they find. NDL_ERROR_LIMIT means that linedefs and partitions
// cross or overlap so often that the map cannot be checked.

NDL_NODISCARD ndl_status ndl_verify_tree(const ndl_map *map, const ndl_tree *tree,
                                         ndl_verdict *verdict, ndl_error *err);

NDL_NODISCARD ndl_status ndl_verify_blockmap(const ndl_map *map, const ndl_blockmap *blockmap,
                                             ndl_verdict *verdict, ndl_error *err);

// Tries a fixed sample of sight lines, so each fault has a witness but finding none is no proof.
// Heights are ignored, since sectors move. Bytes that the lump lacks count as zero.
NDL_NODISCARD ndl_status ndl_verify_reject(const ndl_map *map, const ndl_tree *tree,
                                           ndl_bytes reject, ndl_verdict *verdict, ndl_error *err);

// Such as "wrong-sector".
const char *ndl_fault_type_name(ndl_fault_type type);

NDL_END_DECLS

#endif
