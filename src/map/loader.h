// What the readers of each map format share.
#ifndef NDL_MAP_LOADER_H
#define NDL_MAP_LOADER_H

#include "base/memory.h"
#include "nodeline/map.h"

typedef struct ndl_loader {
    const ndl_map_entry *entry;
    ndl_map_options options;
    ndl_map *map;
    ndl_arena *arena; // The map's own, for its names.
    ndl_error *err;
} ndl_loader;

// Describes a fault as "FILE: MAP: text", and attaches its rule and object, which may be NULL.
void ndl_map_describe(const ndl_map *map, ndl_error *fault, ndl_status status, const char *rule,
                      const char *kind, uint32_t index, const char *format, ...) NDL_PRINTF(7, 8);

// Describes a fault in a map's nodes, and yields its status.
#define NDL_BAD_NODES(map, err, kind, index, ...)                                          \
    (ndl_map_describe(map, err, NDL_ERROR_DAMAGED, "bad-nodes", kind, index, __VA_ARGS__), \
     NDL_ERROR_DAMAGED)

// These fill in the map's arrays, each from malloc, leaving their indices unchecked.
NDL_NODISCARD ndl_status ndl_read_udmf_map(ndl_loader *loader);
NDL_NODISCARD ndl_status ndl_read_binary_map(ndl_loader *loader);

#endif
