// What each member of an archive is for, judged by its name.
#ifndef NDL_WAD_ZIP_LAYOUT_H
#define NDL_WAD_ZIP_LAYOUT_H

#include "base/memory.h"
#include "nodeline/zip.h"

typedef enum ndl_member_role {
    NDL_MEMBER_LUMP,    // A loose file of a pk3.
    NDL_MEMBER_PACKAGE, // A WAD or another archive.
    NDL_MEMBER_MAP,     // A WAD in a pk3's maps folder, which gives its name to the map inside.
    NDL_MEMBER_PATCH,   // A .deh or .bex file.
} ndl_member_role;

typedef struct ndl_member_use {
    const char *path;
    uint32_t index; // In the zip.
    ndl_member_role role;
    ndl_namespace space;
    ndl_name name; // The file's, without folder or extension.
} ndl_member_use;

// The members that count, in load order: lumps by namespace, then the rest; each group by name.
// `path` is the archive's. NULL if memory runs out.
ndl_member_use *ndl_lay_out(const ndl_zip *zip, const char *path, ndl_arena *arena,
                            uint32_t *count);

// Whether the name ends in .deh or .bex.
bool ndl_is_patch_name(const char *path);

#endif
