// The inside of a package: a tree of archives, with WADs for leaves.
#ifndef NDL_WAD_PACKAGE_H
#define NDL_WAD_PACKAGE_H

#include "base/memory.h"
#include "nodeline/zip.h"
#include "wad/zip/layout.h"

typedef struct ndl_package_node ndl_package_node;
struct ndl_package_node {
    ndl_package package;
    ndl_arena arena;
    ndl_bytes bytes;
    ndl_buffer owned_bytes; // Empty if they are borrowed.
    bool is_mapped;
    ndl_zip *zip; // NULL for a WAD.
    ndl_wad *wad; // The WAD itself, an archive's loose files, or NULL.
    ndl_package_node **children;
    uint32_t child_count;
    ndl_patch_source *patches; // Its own members.
    uint32_t patch_count;
    uint32_t member; // Its place in its parent's zip.
};

// Shared by an archive and all those inside it.
typedef struct ndl_unpacking {
    ndl_wad_options wad_options;
    ndl_listener on_damaged_member;
    uint64_t room; // How many more bytes may be expanded.
    const char *archive;
    bool maps_iwads;
} ndl_unpacking;

// `member` may be NULL. NULL if memory runs out.
ndl_package_node *ndl_package_new_node(const char *path, const char *member);

// Even a member that proves damaged uses up room, as expanding it took the time.
ndl_status ndl_package_expand(ndl_unpacking *work, ndl_zip *zip, const ndl_member_use *use,
                              ndl_buffer *out, ndl_error *err);

// Opens the node's bytes. `depth` counts the archives round it.
ndl_status ndl_package_fill_node(ndl_unpacking *work, ndl_package_node *node, int depth,
                                 ndl_error *err);

#endif
