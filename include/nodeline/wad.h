// WAD files: their lumps, and where their maps are.
#ifndef NODELINE_WAD_H
#define NODELINE_WAD_H

#include "nodeline/base.h"

NDL_BEGIN_DECLS

#define NDL_MAX_LUMPS 1000000U

// What the markers round a lump make it.
typedef enum ndl_namespace {
    NDL_NAMESPACE_GLOBAL,
    NDL_NAMESPACE_FLATS,    // F_START or FF_START, to F_END or FF_END.
    NDL_NAMESPACE_SPRITES,  // S_START or SS_START, to S_END or SS_END.
    NDL_NAMESPACE_PATCHES,  // P_START or PP_START, to P_END or PP_END.
    NDL_NAMESPACE_TEXTURES, // TX_START to TX_END.
    NDL_NAMESPACE_MAP,      // The lumps of a map, after its marker.
} ndl_namespace;

typedef struct ndl_wad ndl_wad;
struct ndl_map_entry;

typedef struct ndl_lump {
    ndl_name name;
    char stored_name[NDL_NAME_LENGTH]; // As in the directory: any case, and junk after a NUL.
    bool is_marker; // Such as F_START or F1_END. Markers, those of maps too, are global.
    ndl_namespace space;
    uint32_t index; // Its place in `wad`, the file that holds it.
    const ndl_wad *wad;
    const struct ndl_map_entry *map; // That it is the marker or a part of, or NULL.
    ndl_bytes bytes;                 // `data` is never NULL.
} ndl_lump;

// The lumps that make up a map. Those of a binary map are in the standard order.
typedef enum ndl_map_lump {
    NDL_LUMP_THINGS,
    NDL_LUMP_LINEDEFS,
    NDL_LUMP_SIDEDEFS,
    NDL_LUMP_VERTEXES,
    NDL_LUMP_SEGS,
    NDL_LUMP_SSECTORS,
    NDL_LUMP_NODES,
    NDL_LUMP_SECTORS,
    NDL_LUMP_REJECT,
    NDL_LUMP_BLOCKMAP,
    NDL_LUMP_BEHAVIOR,
    NDL_LUMP_SCRIPTS,
    NDL_LUMP_LEAFS, // These three are Doom 64's.
    NDL_LUMP_LIGHTS,
    NDL_LUMP_MACROS,
    NDL_LUMP_TEXTMAP,
    NDL_LUMP_ZNODES,
    NDL_LUMP_ENDMAP,
    NDL_LUMP_GL_MARKER, // GL_ and the map's name, or GL_LEVEL.
    NDL_LUMP_GL_VERT,
    NDL_LUMP_GL_SEGS,
    NDL_LUMP_GL_SSECT,
    NDL_LUMP_GL_NODES,
    NDL_LUMP_GL_PVS,
    NDL_MAP_LUMP_COUNT,
} ndl_map_lump;

typedef enum ndl_map_format {
    NDL_MAP_DOOM, // Also Heretic and Strife.
    NDL_MAP_HEXEN,
    NDL_MAP_UDMF,
    NDL_MAP_DOOM64, // Recognised, and refused.
} ndl_map_format;

// A map in a WAD's directory.
typedef struct ndl_map_entry {
    const ndl_lump *marker;
    ndl_map_format format;
    const ndl_lump *lumps[NDL_MAP_LUMP_COUNT]; // NULL for those that it lacks.
    // One past the index of its last lump, GL lumps aside. Unrelated lumps may lie before that.
    uint32_t end;
} ndl_map_entry;

// Never changes once opened, so threads may share it.
struct ndl_wad {
    const char *path;    // For messages.
    const char *archive; // The path of the outermost zip that holds it, or NULL.
    bool is_iwad;
    ndl_bytes file;
    const ndl_lump *lumps;
    uint32_t lump_count;
    const ndl_map_entry *maps; // In directory order. Two may have one name.
    uint32_t map_count;
};

typedef struct ndl_wad_options {
    // If set, a lump that lies outside the file is reported here and read as empty, instead of
    // failing the whole file.
    ndl_listener on_fault;
} ndl_wad_options;

// On failure, these set *out to NULL.
NDL_NODISCARD ndl_status ndl_wad_open(const char *path, const ndl_wad_options *options,
                                      ndl_wad **out, ndl_error *err);

// `file` is borrowed and must outlive the handle. `path` is only used in messages.
NDL_NODISCARD ndl_status ndl_wad_parse(const char *path, ndl_bytes file,
                                       const ndl_wad_options *options, ndl_wad **out,
                                       ndl_error *err);

void ndl_wad_close(ndl_wad *wad);

// The last lump of that name, in any case and namespace, or NULL.
const ndl_lump *ndl_wad_find(const ndl_wad *wad, const char *name);

// The last map of that name, or NULL.
const ndl_map_entry *ndl_wad_find_map(const ndl_wad *wad, const char *name);

// No bytes if the map lacks the lump.
ndl_bytes ndl_map_entry_bytes(const ndl_map_entry *entry, ndl_map_lump kind);

// Such as "LINEDEFS".
const char *ndl_map_lump_name(ndl_map_lump kind);

// "doom", "hexen", "udmf" or "doom64".
const char *ndl_map_format_name(ndl_map_format format);

// "global", "flats", "sprites", "patches", "textures" or "map".
const char *ndl_namespace_name(ndl_namespace space);

// A lump to be written, with borrowed bytes.
ndl_lump ndl_lump_of(const char *name, ndl_bytes bytes);

// A copy to be written outside its archive. Only the marker of a map that a pk3 renamed differs.
ndl_lump ndl_lump_under_its_name(const ndl_lump *lump);

// Copies a map's marker and lumps, to be written elsewhere, and returns how many they are. `out`
// has room for the lumps from the marker to the map's `end`, and NDL_MAP_LUMP_COUNT more.
uint32_t ndl_copy_map_lumps(const ndl_map_entry *map, ndl_lump *out);

// The lump that starts or ends a PWAD's flats, sprites, patches or textures.
ndl_lump ndl_namespace_marker(ndl_namespace space, bool end);

// These write each lump's `stored_name` and `bytes`. Saving is atomic, and `path` may be the file
// that the lumps came from.
NDL_NODISCARD ndl_status ndl_wad_save(const char *path, bool is_iwad, const ndl_lump *lumps,
                                      uint32_t count, ndl_error *err);
NDL_NODISCARD ndl_status ndl_wad_encode(bool is_iwad, const ndl_lump *lumps, uint32_t count,
                                        ndl_buffer *out, ndl_error *err);

NDL_END_DECLS

#endif
