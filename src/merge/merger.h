// Everything that is gathered for one merged WAD.
#ifndef NDL_MERGE_MERGER_H
#define NDL_MERGE_MERGER_H

#include <string.h>

#include "assets/textures.h"
#include "base/error.h"
#include "base/name_index.h"
#include "nodeline/build.h"
#include "nodeline/merge.h"
#include "nodeline/patches.h"

// Names clash only within one of these. The first five are in the order of ndl_namespace.
typedef enum ndl_resource_kind {
    NDL_GLOBAL_LUMPS,
    NDL_FLAT_LUMPS,
    NDL_SPRITE_LUMPS,
    NDL_PATCH_LUMPS,
    NDL_TX_LUMPS,
    NDL_COLORMAP_LUMPS, // This and the next four lie between the markers of ports.
    NDL_HIRES_LUMPS,
    NDL_ACS_LUMPS,
    NDL_VOICE_LUMPS,
    NDL_VOXEL_LUMPS,
    NDL_WALL_TEXTURES, // The entries of TEXTURE1 and TEXTURE2.
    NDL_RESOURCE_KINDS,
} ndl_resource_kind;

// What precedes "_START" and "_END", for the kinds of ports. Otherwise NULL.
extern const char *const ndl_port_markers[NDL_RESOURCE_KINDS];

typedef struct ndl_resource {
    ndl_name name;
    const char *path;
    ndl_bytes bytes;
    const ndl_texture *texture;
    const ndl_texture *inherited; // The game's own definition, which packs repeat.
    bool is_new;                  // An input gave it. Otherwise it is as the game has it.
    bool has_game_name;
    bool is_final;  // It was named as a lump or to be omitted, so others of its name give way.
    bool is_wanted; // It is to be written.
    uint32_t run;   // The animation that it is a frame of, or NDL_NONE.
} ndl_resource;

typedef struct ndl_resources {
    ndl_resource *items;
    uint32_t count;
    ndl_name_index index;
} ndl_resources;

// A WAD, zip or pk3 among the inputs.
typedef struct ndl_merge_source {
    const ndl_merge_input *input;
    ndl_package *package; // An earlier source's, if it has the same path.
    bool owns_package;
    ndl_stack *stack;   // Over the IWAD.
    ndl_assets *assets; // NULL unless it defines textures.
} ndl_merge_source;

typedef struct ndl_slot {
    ndl_merged_map summary;
    const ndl_map_entry *entry;
    ndl_map *map;
    ndl_wad *wad;     // The map alone, under its new name.
    ndl_build *build; // NULL if it keeps its nodes.
} ndl_slot;

typedef struct ndl_merged_animation {
    ndl_animation_def def;
    const char *path; // NULL for one of the game's.
    const ndl_name *frames;
    uint32_t frame_count;
} ndl_merged_animation;

typedef struct ndl_merged_switch {
    ndl_switch_def def;
    const char *path; // Likewise.
} ndl_merged_switch;

typedef struct ndl_merger {
    ndl_merged result;
    ndl_merge_options options;
    ndl_error *err, clash; // The first of `clash_count`; the others were given as warnings.
    uint32_t clash_count;
    ndl_arena arena;
    ndl_buffer file;
    const char **paths;

    ndl_stack *game; // The IWAD alone. This and the next two are NULL if none was found.
    const ndl_wad *iwad;
    ndl_assets *game_assets;
    ndl_game_identity identity;
    ndl_defs *defs;

    ndl_merge_source *sources;
    uint32_t source_count;
    ndl_slot *slots;
    uint32_t slot_count;
    ndl_resources resources[NDL_RESOURCE_KINDS];
    ndl_merged_animation *animations;
    ndl_merged_switch *switches;
    uint32_t animation_count, switch_count;
    bool has_animated, has_switches; // An input has that lump.
} ndl_merger;

// Whether the target looks things up as the original does.
static inline bool ndl_merges_for_dos(const ndl_merger *m)
{
    ndl_target target = m->result.target;
    return target == NDL_TARGET_VANILLA || (target > NDL_TARGET_MBF21 && target < NDL_TARGET_UDMF);
}

// ---- resources.c ----

void ndl_merge_warn(const ndl_merger *m, const char *format, ...) NDL_PRINTF(2, 3);

// Returns NDL_OK, so that all clashes come to light in one run. The first fails the merge later.
ndl_status ndl_merge_clash(ndl_merger *m, const char *what, const char *name, const char *first,
                           const char *second);

// NULL if there is none.
ndl_resource *ndl_find_resource(const ndl_merger *m, ndl_resource_kind kind, ndl_name name);

// The one of that name, which is added if there is none.
ndl_resource *ndl_resource_named(ndl_merger *m, ndl_resource_kind kind, ndl_name name);

NDL_NODISCARD ndl_status ndl_merge_lump(ndl_merger *m, ndl_resource_kind kind, ndl_name name,
                                        ndl_bytes bytes, const char *path);

// Reads a file, as a lump that others of its name give way to.
NDL_NODISCARD ndl_status ndl_merge_final_lump(ndl_merger *m, ndl_name name, const char *path);

// All the lumps of a source but its maps, what goes with them, and its lists of textures.
NDL_NODISCARD ndl_status ndl_merge_lumps_of(ndl_merger *m, const ndl_merge_source *source);

// The source's own last lump of that name, or NULL.
const ndl_lump *ndl_source_lump(const ndl_merger *m, const ndl_merge_source *source,
                                const char *name);

// ---- slots.c ----

// Takes the source's maps, with their music and their titles' pictures.
NDL_NODISCARD ndl_status ndl_fill_slots(ndl_merger *m, const ndl_merge_source *source);

// Whether a lump of a source for one slot is tied to a map's name.
bool ndl_goes_with_a_slot(const ndl_merger *m, ndl_name name);

// Puts them in order, settles the target, and builds the nodes that it lacks.
NDL_NODISCARD ndl_status ndl_finish_slots(ndl_merger *m);

// ---- textures.c ----

NDL_NODISCARD ndl_status ndl_merge_textures(ndl_merger *m);

// Makes PNAMES and TEXTURE1 of the textures in `order`, in the arena.
NDL_NODISCARD ndl_status ndl_encode_textures(ndl_merger *m, ndl_resource *const *order,
                                             uint32_t count, ndl_bytes *names, ndl_bytes *textures);

// ---- animations.c ----

// Also finds each animation's frames, so the textures and flats must be there.
NDL_NODISCARD ndl_status ndl_merge_animations(ndl_merger *m);

// The wanted resources of a kind, with the frames of each animation together. NULL if memory runs
// out.
ndl_resource **ndl_order_resources(ndl_merger *m, ndl_resource_kind kind, uint32_t *count);

// ANIMATED and SWITCHES, in the arena.
ndl_bytes ndl_encode_animated(ndl_merger *m);
ndl_bytes ndl_encode_switches(ndl_merger *m);

// ---- usage.c ----

// Settles which textures, flats, patches and sprites are written.
void ndl_choose_resources(ndl_merger *m);

// ---- layout.c ----

NDL_NODISCARD ndl_status ndl_write_merged(ndl_merger *m);

#endif
