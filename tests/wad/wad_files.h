// Making WADs and zips in test code, and describing what was read from them.
#ifndef TESTS_WAD_FILES_H
#define TESTS_WAD_FILES_H

#include "base/writer.h"
#include "nodeline/zip.h"
#include "support/testing.h"

// Everything that these return lasts until the test program ends.

#define SOURCE_LUMPS "THINGS LINEDEFS SIDEDEFS VERTEXES SECTORS"
#define COMPLETE_GAME "PLAYPAL=p COLORMAP=c"

// Takes the writer's bytes.
ndl_bytes kept_bytes(ndl_writer *writer);

// `lumps` is words: NAME for an empty lump, NAME=TEXT, or NAME#SIZE for that many zeros.
ndl_bytes pwad_of(const char *lumps);
ndl_bytes iwad_of(const char *lumps);
const char *save_bytes(const char *file_name, ndl_bytes bytes);

// The names of the lumps in one namespace, or of the maps, with spaces between. Markers are left
// out.
const char *names_in(const ndl_wad *wad, ndl_namespace space);
const char *map_names(const ndl_wad *wad);

// The bytes as a string, or "(none)" for NULL.
const char *lump_text(const ndl_lump *lump);

enum { ZIP_STORED = 0, ZIP_SHRUNK = 1, ZIP_IMPLODED = 6, ZIP_DEFLATED = 8 };

typedef struct zip_item {
    const char *name;
    ndl_bytes bytes;
    uint16_t method, flags;
    ndl_bytes packed; // If unset, the bytes are stored or deflated here.
    bool wrong_crc;
    uint32_t claimed_size; // If not 0, what the directory says in place of the truth.
} zip_item;

// Every member is dated 1994-12-10 13:45:30.
ndl_bytes zip_of(const zip_item *items, size_t count);
#define ZIP_OF(...)                         \
    zip_of((const zip_item[]){__VA_ARGS__}, \
           sizeof((const zip_item[]){__VA_ARGS__}) / sizeof(zip_item))
#define MEMBER(file_name, contents)                                      \
    {                                                                    \
        .name = (file_name), .bytes = (contents), .method = ZIP_DEFLATED \
    }

// Skips the test in a build without libzip.
void need_zips(void);

#endif
