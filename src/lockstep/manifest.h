// The files that a player has loaded, and how two such lists differ.
#ifndef NDL_LOCKSTEP_MANIFEST_H
#define NDL_LOCKSTEP_MANIFEST_H

#include "base/reader.h"
#include "nodeline/lockstep.h"

// These two are all bytes, and are sent as they are. Text is padded with NULs.
typedef struct ndl_manifest_entry {
    ndl_digest digest;
    char name[64];
} ndl_manifest_entry;

typedef struct ndl_manifest {
    uint8_t variant[8];
    uint8_t count;
    ndl_manifest_entry files[NDL_LOCKSTEP_MAX_FILES]; // Only `count` are sent.
} ndl_manifest;

void ndl_manifest_fill(ndl_manifest *manifest, const ndl_lockstep_options *options);
size_t ndl_manifest_size(const ndl_manifest *manifest);
bool ndl_manifest_read(ndl_manifest *manifest, ndl_reader *r);

// If they differ, names the first file at fault in `text`.
bool ndl_manifests_differ(const ndl_manifest *host, const ndl_manifest *guest, char *text,
                          size_t size);

// Copies up to a NUL or `length` bytes, cuts that to fit, and pads it with NULs. Whatever is not
// printable ASCII becomes a question mark.
void ndl_copy_plain_text(char *out, size_t size, const void *text, size_t length);

#endif
