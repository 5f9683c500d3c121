// The hashes by which files and lumps are known.
#ifndef NDL_CATALOG_DIGEST_H
#define NDL_CATALOG_DIGEST_H

#include "nodeline/base.h"

enum { NDL_SHA1_DIGITS = 40, NDL_LUMP_HASH_DIGITS = 16 };

typedef struct ndl_sha1_digest {
    char hex[NDL_SHA1_DIGITS + 1];
    int64_t id; // The first 15 digits, as a number.
} ndl_sha1_digest;

ndl_sha1_digest ndl_sha1(ndl_bytes bytes);
ndl_sha1_digest ndl_md5(ndl_bytes bytes);

// Whether the text is one, in lower case.
bool ndl_is_sha1(const char *text);

// XXH3, of 64 bits.
uint64_t ndl_quick_hash(const void *data, size_t size);

// The id of a file's map.
int64_t ndl_map_id(int64_t file, uint32_t number);

#endif
