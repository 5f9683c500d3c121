// Telling what a file or lump is.
#ifndef NDL_CATALOG_KINDS_H
#define NDL_CATALOG_KINDS_H

#include "nodeline/wad.h"

typedef enum ndl_file_kind {
    NDL_FILE_OTHER,
    NDL_FILE_WAD,
    NDL_FILE_ZIP,
    NDL_FILE_FOREIGN_ARCHIVE, // Such as a RAR, which may hold WADs but is not opened.
} ndl_file_kind;

enum { NDL_SIGNATURE_SIZE = 8 };

// By its first NDL_SIGNATURE_SIZE bytes or, if those say nothing, by its name.
ndl_file_kind ndl_kind_of_file(const char *name, ndl_bytes start);

// Such as "RAR", or NULL.
const char *ndl_foreign_archive_name(const char *name, ndl_bytes start);

// The bytes from where the zip's own offsets count, which is after any program or other header that
// was simply put in front of it.
ndl_bytes ndl_zip_proper(ndl_bytes file);

// "map", "music", "sound", "graphic" or "other".
const char *ndl_kind_of_lump(ndl_namespace space, ndl_bytes bytes);

#endif
