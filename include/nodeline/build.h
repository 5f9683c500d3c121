// Building the nodes, BLOCKMAP and REJECT of a WAD's maps.
#ifndef NODELINE_BUILD_H
#define NODELINE_BUILD_H

#include "nodeline/nodes.h"

NDL_BEGIN_DECLS

typedef enum ndl_node_choice {
    NDL_CHOICE_DEFAULT, // NDL_CHOICE_AUTO, except that `gl_nodes` are left out.
    NDL_CHOICE_AUTO,    // The most widely read format that holds the map.
    NDL_CHOICE_NONE,
    NDL_CHOICE_EXACTLY,  // This format, or a refusal. Vanilla means the DOS game's limits.
    NDL_CHOICE_AT_LEAST, // This format or, if the map outgrows it, the next wider one.
} ndl_node_choice;

typedef struct ndl_node_request {
    ndl_node_choice choice;
    ndl_node_format format; // For the last two choices.
} ndl_node_request;

typedef enum ndl_reject_mode {
    NDL_REJECT_DEFAULT, // Full, except that a UDMF map without a table gets none.
    NDL_REJECT_FULL,    // Hides the sectors that can never see each other.
    NDL_REJECT_ZERO,    // Hides nothing.
    NDL_REJECT_EMPTY,   // No bytes in a binary map, and no lump in UDMF.
    NDL_REJECT_KEEP,    // The map's own. Unless empty, it is cut or padded to the right size.
} ndl_reject_mode;

typedef struct ndl_build_options {
    ndl_tree_rules rules;

    ndl_node_request nodes;      // A binary map's ordinary nodes,
    ndl_node_request gl_nodes;   // and its GL nodes. ZDoom's cannot go with vanilla or DeePBSP.
    ndl_node_request udmf_nodes; // One of ZDoom's GL formats.
    bool keep_nodes;             // Ignore those three, and leave nodes and vertices as they are.

    ndl_reject_mode reject, udmf_reject;
    bool empty_blockmap;

    // The maps to build, in any case. With none, all are built. The others stay as they are.
    const char *const *map_names;
    size_t map_name_count;

    // If not NULL, the result is also saved here. It is quicker than ndl_wad_save afterwards, and
    // as safe.
    const char *save_as;

    uint32_t threads; // 0: one for each core. The result is the same with any number.
    ndl_progress progress;
    // Called on the caller's thread when the work is done, in the order of the maps. Each map gives
    // a few warnings of one rule, then a count of the rest.
    ndl_listener on_warning;
    // For a map in mid-edit. A linedef with a bad vertex, or a side with a bad sidedef or sector,
    // gets a warning and no seg; and it is no failure if no map has linedefs, or there is none.
    bool is_lenient;
} ndl_build_options;

typedef struct ndl_tree_summary {
    bool is_built;
    ndl_node_format format;
    uint32_t vertex_count, seg_count, subsector_count, node_count, depth;
} ndl_tree_summary;

typedef struct ndl_built_map {
    const ndl_map_entry *entry; // In the WAD that was given.
    uint32_t line_count, sector_count;
    ndl_tree_summary nodes, gl_nodes; // A UDMF map has only the second.
    size_t blockmap_size, reject_size;
    uint64_t rejected_pairs; // Out of sector_count squared.
} ndl_built_map;

typedef struct ndl_build {
    const ndl_lump *lumps; // The whole new WAD, for ndl_wad_save or ndl_wad_encode.
    uint32_t lump_count;
    const ndl_built_map *maps; // In directory order.
    uint32_t map_count;
} ndl_build;

// The result borrows the unchanged lumps, so `wad` must outlive it. If any map cannot be built,
// the first such fails the whole. A map with no linedefs is left as it is, with a warning, and it
// is NDL_ERROR_NOT_FOUND if there is no other.
NDL_NODISCARD ndl_status ndl_build_wad(const ndl_wad *wad, const ndl_build_options *options,
                                       ndl_build **out, ndl_error *err);

void ndl_build_free(ndl_build *build);

NDL_END_DECLS

#endif
