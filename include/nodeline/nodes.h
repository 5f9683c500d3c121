// Building a map's BSP tree in memory.
#ifndef NODELINE_NODES_H
#define NODELINE_NODES_H

#include "nodeline/tree.h"

NDL_BEGIN_DECLS

typedef enum ndl_effort {
    NDL_EFFORT_NORMAL,
    NDL_EFFORT_FAST, // A larger tree, sooner.
    NDL_EFFORT_BEST, // Searches among subtrees for the smallest.
} ndl_effort;

// The rule that chooses partitions. All but the first are those of Shane Arnott's 1995 comparison,
// and ignore the effort.
typedef enum ndl_picker {
    NDL_PICKER_NODELINE,
    NDL_PICKER_DOOMBSP,
    NDL_PICKER_DEU,
    NDL_PICKER_BSP,
    NDL_PICKER_WARM,
} ndl_picker;

// The tree depends on these and on the map, and on nothing else.
typedef struct ndl_tree_rules {
    ndl_effort effort;
    ndl_picker picker;
    bool skip_invisible_lines; // Make no segs for lines that can never be seen.
    bool ignore_polyobjects;   // Do not keep their rooms whole.
} ndl_tree_rules;

typedef struct ndl_tree_options {
    ndl_tree_rules rules;
    // Decides how split vertices are rounded and whether subsectors are closed. The format's limits
    // on counts do not apply in memory.
    ndl_node_format format;
    uint32_t threads; // 0: one for each core.
    ndl_progress progress;
    ndl_listener on_warning; // Called on the caller's thread.
} ndl_tree_options;

NDL_NODISCARD ndl_status ndl_tree_build(const ndl_map *map, const ndl_tree_options *options,
                                        ndl_tree **out, ndl_error *err);

// The nodes that the WAD has for the map or, if it has none, new ones. Nodes that are damaged are
// reported to `on_warning` and replaced too.
NDL_NODISCARD ndl_status ndl_tree_obtain(const ndl_map_entry *entry, const ndl_map *map,
                                         const ndl_tree_options *options, ndl_tree **out,
                                         ndl_error *err);

NDL_END_DECLS

#endif
