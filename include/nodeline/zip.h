// Zips and pk3s: their members, and the WADs that they amount to.
//
// In a build without libzip, opening an archive fails with NDL_ERROR_UNSUPPORTED.
#ifndef NODELINE_ZIP_H
#define NODELINE_ZIP_H

#include "nodeline/wad.h"

NDL_BEGIN_DECLS

#define NDL_MAX_ZIP_MEMBERS 200000U
#define NDL_DEFAULT_MAX_EXPANSION ((uint64_t)1 << 30)
#define NDL_MAX_ZIP_NESTING 3 // A zip in a zip in a zip.

bool ndl_zip_is_available(void);

// Whether the bytes start as a zip does.
bool ndl_is_zip(ndl_bytes file);

// Whether the name ends in .zip, .pk3, .ipk3 or .pke, in any case.
bool ndl_is_zip_name(const char *path);

// ---- Members ----

// For one thread at a time.
typedef struct ndl_zip ndl_zip;

typedef struct ndl_zip_member {
    const char *name; // UTF-8, with / between folders. Untrusted: never write to it as a path.
    uint64_t size, packed_size;
    uint32_t crc;
    uint16_t method; // As PKWARE numbers them: 0 stored, 1 shrunk, 6 imploded, 8 deflated.
    int64_t date;    // The decimal digits YYYYMMDDhhmmss, in the packer's time zone.
} ndl_zip_member;

// Reads the directory. `file` is borrowed and must outlive the handle. `path` is only used in
// messages. On failure, sets *out to NULL.
NDL_NODISCARD ndl_status ndl_zip_parse(const char *path, ndl_bytes file, ndl_zip **out,
                                       ndl_error *err);

void ndl_zip_close(ndl_zip *zip);

// In directory order, folders included.
const ndl_zip_member *ndl_zip_members(const ndl_zip *zip, uint32_t *count);

// Expands a member and checks its CRC. A NUL, which `size` leaves out, follows the bytes. One of
// over `max_size` bytes is refused unread. A failure does not affect other members.
NDL_NODISCARD ndl_status ndl_zip_read(ndl_zip *zip, uint32_t index, uint64_t max_size,
                                      ndl_buffer *out, ndl_error *err);

// The same archive, with new bytes for each member whose entry in `contents` has data. Those are
// deflated and keep their dates. The others are copied without being expanded.
NDL_NODISCARD ndl_status ndl_zip_encode(const ndl_zip *zip, const ndl_bytes *contents,
                                        ndl_buffer *out, ndl_error *err);

// ---- Packages ----

// A DeHackEd or BEX patch: a file, a member of an archive, or a DEHACKED lump.
typedef struct ndl_patch_source {
    const char *path; // Of the file or the member. For a lump, "PATH: DEHACKED".
    ndl_bytes bytes;
    const ndl_lump *lump; // Or NULL.
    bool is_member;
} ndl_patch_source;

// What a user's FILE holds: one WAD, or those of an archive. A pk3's loose files make one more,
// which comes first and has markers in place of folders. Threads may share a package.
typedef struct ndl_package {
    const char *path;
    bool is_archive;
    const ndl_wad *const *wads;      // In load order. A member's path is like "maps.zip/one.wad".
    uint32_t wad_count;              // At least 1. In an archive of patches alone, it has no lumps.
    const ndl_patch_source *patches; // An archive's .deh and .bex members, in load order.
    uint32_t patch_count;
} ndl_package;

typedef struct ndl_package_options {
    ndl_listener on_fault; // As in ndl_wad_options. It also hears of members if the next is unset.
    // A member that cannot be used is reported here, under the rule "damaged-member", and left out.
    // With neither listener, or with nothing else in the archive, it fails the whole.
    ndl_listener on_damaged_member;
    uint64_t max_expansion; // For all members, nested ones too. 0: NDL_DEFAULT_MAX_EXPANSION.
    // Map a file that is an IWAD instead of reading it, which is far quicker. The program is then
    // killed if another truncates that file while it is open; replacing it by a rename is safe.
    bool maps_iwads;
} ndl_package_options;

// A path that goes on inside an archive, such as "maps.zip/one.wad", opens that member alone.
// On failure, these set *out to NULL.
NDL_NODISCARD ndl_status ndl_package_open(const char *path, const ndl_package_options *options,
                                          ndl_package **out, ndl_error *err);

// `file` is borrowed and must outlive the handle.
NDL_NODISCARD ndl_status ndl_package_parse(const char *path, ndl_bytes file,
                                           const ndl_package_options *options, ndl_package **out,
                                           ndl_error *err);

void ndl_package_close(ndl_package *package);

// One new WAD with the lumps of all, in load order. It keeps no pointer into the package.
NDL_NODISCARD ndl_status ndl_package_merge(const ndl_package *package, ndl_wad **out,
                                           ndl_error *err);

// The package's file with some WADs replaced. `contents` has an entry for each of `wads`: a whole
// WAD file, or no data to keep it. The WAD of a pk3's loose files cannot be replaced.
NDL_NODISCARD ndl_status ndl_package_encode(const ndl_package *package, const ndl_bytes *contents,
                                            ndl_buffer *out, ndl_error *err);

NDL_END_DECLS

#endif
