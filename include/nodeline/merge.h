// Assembling one WAD from maps and packs of resources.
#ifndef NODELINE_MERGE_H
#define NODELINE_MERGE_H

#include "nodeline/stack.h"
#include "nodeline/targets.h"

NDL_BEGIN_DECLS

#define NDL_MANIFEST_FORMAT 1
#define NDL_MAX_MERGE_INPUTS 4096

typedef enum ndl_merge_kind {
    NDL_MERGE_FILE,      // All of a WAD, zip or pk3, with its maps under their own names.
    NDL_MERGE_MAP,       // One map into the slot `name`, with its music and its file's resources.
    NDL_MERGE_RESOURCES, // All but the maps.
    NDL_MERGE_LUMP,      // A file's bytes as the lump `name`, in place of any that others have.
    NDL_MERGE_OMIT,      // No file's lump `name` is taken. It has no path.
} ndl_merge_kind;

typedef struct ndl_merge_input {
    ndl_merge_kind kind;
    const char *name, *path;
    const char *map;   // Which one, if the file has several. May be NULL.
    const char *music; // A file to play in the slot instead of the map's own. May be NULL.
} ndl_merge_input;

typedef struct ndl_merge_options {
    const ndl_merge_input *inputs;
    size_t input_count;
    const char *iwad;  // As in ndl_stack_options.
    ndl_target target; // NDL_TARGET_AUTO takes what the maps need.
    bool only_used;    // Leave out new textures, patches and flats that nothing uses.
    uint32_t threads;  // For building nodes.
    ndl_progress progress;
    ndl_listener on_warning;
} ndl_merge_options;

typedef struct ndl_merged_map {
    ndl_name slot, old_name;
    const char *path;
    ndl_name music; // The lump that it brought, under its new name. Empty if none.
    bool was_built;
} ndl_merged_map;

// Owns all that it leads to.
typedef struct ndl_merged {
    ndl_bytes file; // The same inputs and IWAD give the same bytes.
    ndl_target target;
    const ndl_merged_map *maps; // In the order of their slots.
    uint32_t map_count;
    uint32_t textures, patches, flats, sprites, other_lumps; // That the inputs gave.
    uint32_t unused;                                         // Textures and flats left out.
    const char *const *paths;                                // Every file that was read.
    uint32_t path_count;
} ndl_merged;

// Two inputs that give one name different contents fail it, with a message that names both.
// Any further clashes go to `on_warning`.
NDL_NODISCARD ndl_status ndl_merge_wads(const ndl_merge_options *options, ndl_merged **out,
                                        ndl_error *err);

void ndl_merged_free(ndl_merged *merged);

// Reads a manifest, whose paths start from its own folder, into options that own their strings.
NDL_NODISCARD ndl_status ndl_merge_manifest_read(const char *path, ndl_merge_options **out,
                                                 ndl_error *err);

// `text` is what ndl_merge_manifest_read would find at `path`.
NDL_NODISCARD ndl_status ndl_merge_manifest_parse(const char *path, ndl_bytes text,
                                                  ndl_merge_options **out, ndl_error *err);

void ndl_merge_manifest_free(ndl_merge_options *options);

NDL_END_DECLS

#endif
