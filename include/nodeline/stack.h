// A stack of WADs: an IWAD and the files loaded after it. The last lump of a name wins.
#ifndef NODELINE_STACK_H
#define NODELINE_STACK_H

#include "nodeline/zip.h"

NDL_BEGIN_DECLS

// Never changes once opened, so threads may share it. Everything that it returns lasts as long.
typedef struct ndl_stack ndl_stack;

typedef enum ndl_iwad_need {
    NDL_IWAD_REQUIRED, // Look for one that suits the map names, and fail without.
    NDL_IWAD_OPTIONAL, // Look, but go on without.
    NDL_IWAD_UNWANTED, // Do not look.
} ndl_iwad_need;

typedef struct ndl_stack_options {
    // A path, or a file name to look for in the IWAD folders: the current one, DOOMWADDIR,
    // DOOMWADPATH and the XDG doom and games/doom folders. If NULL, and the first file is no
    // complete IWAD itself, `need` decides.
    const char *iwad;
    ndl_iwad_need need;
    const char *map_hint; // Look for an IWAD that suits this name, before those of the files' maps.
    ndl_listener on_fault; // As in ndl_package_options.
    // Hears of what is left out of a zip: a second game and, if `on_fault` is unset, damaged
    // members.
    ndl_listener on_warning;
    // DeHackEd or BEX files, under any names. They follow those among the paths.
    const char *const *patches;
    size_t patch_count;
    bool skip_patch_lumps; // Of the files after the IWAD, as the original would.
    bool skip_iwad_patch_lumps;
    bool maps_iwads; // As in ndl_package_options.
} ndl_stack_options;

// The paths, and the IWAD's, are those that ndl_package_open takes: WADs, zips and pk3s. A path
// that ends in .deh or .bex is a patch.
NDL_NODISCARD ndl_status ndl_stack_open(const char *const *paths, size_t path_count,
                                        const ndl_stack_options *options, ndl_stack **out,
                                        ndl_error *err);

// Stacks WADs that are already open; they are borrowed. `iwad` may be NULL.
NDL_NODISCARD ndl_status ndl_stack_of(const ndl_wad *iwad, const ndl_wad *const *wads,
                                      size_t wad_count, ndl_stack **out, ndl_error *err);

void ndl_stack_close(ndl_stack *stack);

// NULL if there is none.
const ndl_wad *ndl_stack_iwad(const ndl_stack *stack);

// In load order, the IWAD first.
const ndl_wad *const *ndl_stack_wads(const ndl_stack *stack, uint32_t *count);

// In the order in which they apply: every DEHACKED lump, then the patches in archives, then the
// files. patches.h applies them.
const ndl_patch_source *ndl_stack_patches(const ndl_stack *stack, uint32_t *count);

// The last lump of that name, in any case, or NULL. The original has no namespaces, so:
// - the global one finds every lump that is not part of a map;
// - flats and sprites are looked for between their markers first, then outside all markers;
// - a patch is the last of its name that is between patch markers or outside all, or else any lump.
const ndl_lump *ndl_stack_find(const ndl_stack *stack, ndl_namespace space, const char *name);

// The lumps between the markers of one namespace in all the files, merged: one for each name, in
// the order in which the names first appear. An animation is a run of this list.
const ndl_lump *const *ndl_stack_list(const ndl_stack *stack, ndl_namespace space, uint32_t *count);

// The last map of that name, or NULL.
const ndl_map_entry *ndl_stack_find_map(const ndl_stack *stack, const char *name);

// The maps that a command is about: those of the files after the IWAD or, if they have none, the
// IWAD's. One for each name.
const ndl_map_entry *const *ndl_stack_maps(const ndl_stack *stack, uint32_t *count);

// Looks for a WAD, patch or demo as ports do: as named; then in any case, here and in the IWAD
// folders; then with each of `extensions`, which ends with NULL and may be NULL. Returns `out` if
// the search found it, and otherwise `name`.
const char *ndl_find_file(const char *name, const char *const *extensions, char *out, size_t size);

// A zeroed struct is empty.
typedef struct ndl_path_list {
    char **paths;
    uint32_t count;
} ndl_path_list;

// Adds a copy.
NDL_NODISCARD ndl_status ndl_path_list_add(ndl_path_list *list, const char *path, ndl_error *err);
void ndl_path_list_free(ndl_path_list *list);

// Adds the well-known IWADs that are in the IWAD folders, one of each name, the favourite first.
NDL_NODISCARD ndl_status ndl_list_iwads(ndl_path_list *list, ndl_error *err);

// Adds the WADs, zips and patches of a folder, by name. The folder's last name may be in any case,
// and it is no failure if it is not there.
NDL_NODISCARD ndl_status ndl_list_loadable_files(const char *folder, ndl_path_list *list,
                                                 ndl_error *err);

NDL_END_DECLS

#endif
