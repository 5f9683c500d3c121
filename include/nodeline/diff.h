// What changed between two versions of a WAD, however an editor has renumbered things.
#ifndef NODELINE_DIFF_H
#define NODELINE_DIFF_H

#include "nodeline/defs.h"
#include "nodeline/json.h"
#include "nodeline/limits.h"

NDL_BEGIN_DECLS

enum { NDL_BEFORE, NDL_AFTER, NDL_VERSIONS };

typedef enum ndl_edit {
    NDL_EDIT_ADDED,
    NDL_EDIT_REMOVED,
    NDL_EDIT_CHANGED,
    NDL_EDIT_MOVED, // A thing or a linedef, which may have changed too; a renamed lump or map.
    NDL_EDIT_COUNT,
} ndl_edit;

// Such as "added".
const char *ndl_edit_name(ndl_edit edit);

// A lump outside the maps, or an entry of TEXTURE1 or TEXTURE2.
typedef struct ndl_lump_edit {
    ndl_edit edit;
    const char *kind; // "lump", "flat", "sprite", "patch" or "texture".
    ndl_name names[NDL_VERSIONS];
    uint64_t sizes[NDL_VERSIONS]; // 0 for an entry.
} ndl_lump_edit;

typedef enum ndl_edited_kind {
    NDL_EDITED_THING,
    NDL_EDITED_LINEDEF,
    NDL_EDITED_SECTOR,
    NDL_EDITED_KINDS,
} ndl_edited_kind;

// Such as "linedef".
const char *ndl_edited_kind_name(ndl_edited_kind kind);

typedef struct ndl_object_edit {
    ndl_edited_kind kind;
    ndl_edit edit;
    uint32_t numbers[NDL_VERSIONS]; // NDL_NONE where it is not.
    ndl_vertex place;               // In the new map, unless it was removed.
    const char *details;            // Such as "floor 0 -> 24, light 160 -> 192".
} ndl_object_edit;

// A texture or a flat that only one version uses.
typedef struct ndl_surface_edit {
    ndl_edit edit;
    bool is_flat;
    const char *name;
} ndl_surface_edit;

// What is placed for a lone player. What monsters drop is left out.
typedef enum ndl_supply {
    NDL_SUPPLY_MONSTERS,
    NDL_SUPPLY_MONSTER_HEALTH,
    NDL_SUPPLY_HEALTH, // In points, as if each item were taken when it gives the most.
    NDL_SUPPLY_ARMOR,
    NDL_SUPPLY_BULLETS, // This and the next three, in the order of ndl_ammo, before skill 1 and 5
                        // double them.
    NDL_SUPPLY_SHELLS,
    NDL_SUPPLY_CELLS,
    NDL_SUPPLY_ROCKETS,
    NDL_SUPPLY_COUNT,
} ndl_supply;

// Such as "monster_health".
const char *ndl_supply_name(ndl_supply supply);

enum { NDL_SUPPLY_SKILLS = 3 }; // Skills 1 and 2, skill 3, and skills 4 and 5.

typedef struct ndl_map_version {
    const ndl_map *map; // NULL if there is none, or it cannot be loaded.
    int64_t supplies[NDL_SUPPLY_COUNT][NDL_SUPPLY_SKILLS];
    bool has_supplies; // They are known only for Doom.
    bool has_peaks;
    ndl_counts peaks; // The worst found, as by ndl_limits_search.
} ndl_map_version;

typedef struct ndl_map_diff {
    ndl_edit edit;
    ndl_name names[NDL_VERSIONS];
    ndl_map_version versions[NDL_VERSIONS];
    uint32_t changed_lumps; // Bit 1 << ndl_map_lump for each whose bytes differ.
    const char *note;       // What could not be compared, or why nothing is listed. May be NULL.
    const ndl_object_edit *edits; // By kind, then edit.
    uint32_t edit_count, counts[NDL_EDITED_KINDS][NDL_EDIT_COUNT];
    const ndl_surface_edit *surfaces;
    uint32_t surface_count;
    ndl_counts limits; // That the peaks are held against.
} ndl_map_diff;

// Owns all that it leads to. It lists only what differs.
typedef struct ndl_diff {
    const char *labels[NDL_VERSIONS];
    const ndl_lump_edit *lumps;
    const ndl_map_diff *maps;
    uint32_t lump_count, map_count, same_map_count;
} ndl_diff;

typedef struct ndl_diff_options {
    const char *labels[NDL_VERSIONS]; // What to call the two. NULL: "old" and "new".
    const char *const *map_names;     // If there are any, only these maps, and no other lumps.
    size_t map_name_count;
    bool no_limits;
    uint32_t threads;
    ndl_progress progress;
} ndl_diff_options;

// Compares the files of two stacks, leaving out their IWADs unless a stack has nothing else. Either
// may be NULL, for a file that is not there.
NDL_NODISCARD ndl_status ndl_diff_stacks(const ndl_stack *old_stack, const ndl_stack *new_stack,
                                         const ndl_diff_options *options, ndl_diff **out,
                                         ndl_error *err);

void ndl_diff_free(ndl_diff *diff);

// Text that is safe for a terminal. Each map lists at most `most_edits` objects of a kind; 0 is
// all.
NDL_NODISCARD ndl_status ndl_diff_text(const ndl_diff *diff, uint32_t most_edits, ndl_buffer *out,
                                       ndl_error *err);

// Adds members to the object that is open.
void ndl_diff_json(const ndl_diff *diff, ndl_json *json);

// One page that needs no other file, with a picture of each map.
NDL_NODISCARD ndl_status ndl_diff_html(const ndl_diff *diff, ndl_buffer *out, ndl_error *err);

NDL_END_DECLS

#endif
