// The inside of a package: a tree of archives, with WADs for leaves.
#ifndef NDL_WAD_PACKAGE_H
#define NDL_WAD_PACKAGE_H

#include "base/memory.h"
#include "nodeline/zip.h"

typedef struct ndl_package_node ndl_package_node;
struct ndl_package_node {
    ndl_package package;
    ndl_arena arena;
    ndl_bytes bytes;
    ndl_buffer owned_bytes; // Empty if they are borrowed.
    ndl_zip *zip;           // NULL for a WAD.
    ndl_wad *wad;           // The WAD itself, an archive's loose files, or NULL.
    ndl_package_node **children;
    uint32_t child_count;
    uint32_t member; // Its place in its parent's zip.
};

#endif
