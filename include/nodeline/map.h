// A level as its author made it, validated, in one form for every file format.
#ifndef NODELINE_MAP_H
#define NODELINE_MAP_H

#include "nodeline/defs.h"
#include "nodeline/wad.h"

NDL_BEGIN_DECLS

// The most vertices, linedefs, sidedefs, sectors or things that a map may have, of each.
#define NDL_MAX_MAP_OBJECTS 4000000U

typedef struct ndl_vertex {
    ndl_fixed x, y;
} ndl_vertex;

enum { NDL_FRONT, NDL_BACK }; // The front of a line is on its right.

// What sets off a line's special in Hexen format and UDMF. In Doom format, its number decides.
enum {
    NDL_ON_PLAYER_CROSS = 0x1,
    NDL_ON_PLAYER_USE = 0x2,
    NDL_ON_MONSTER_CROSS = 0x4,
    NDL_ON_IMPACT = 0x8,
    NDL_ON_PLAYER_PUSH = 0x10,
    NDL_ON_MISSILE_CROSS = 0x20,
    NDL_ON_MONSTER_USE = 0x40,
    NDL_ON_MONSTER_PUSH = 0x80,
    NDL_ON_ANY_CROSS = 0x100, // These four are ZDoom's.
    NDL_ON_PLAYER_USE_BACK = 0x200,
    NDL_ON_DAMAGE = 0x400,
    NDL_ON_DEATH = 0x800,
};

// Fields of UDMF ports that an object has, and whose values are not kept.
enum {
    NDL_EXTRA_MORE_IDS = 0x1, // moreids
    NDL_EXTRA_SLOPE = 0x2,    // A floor or ceiling plane.
};

typedef struct ndl_line {
    uint32_t vertex[2]; // Start and end.
    uint32_t side[2];   // Front and back sidedef. Either, or both, may be NDL_NONE.
    uint32_t flags;
    int32_t special;
    int32_t tag; // In UDMF, the line's id, or 0. In Hexen format, 0.
    int32_t args[NDL_ARG_COUNT];
    uint32_t activation;   // NDL_ON_ bits.
    uint32_t extras;       // NDL_EXTRA_ bits.
    const char *named_arg; // UDMF's arg0str in upper case, such as a script's name, or NULL.
} ndl_line;

// Names of textures and flats are in upper case and never NULL. Only UDMF has any over 8 bytes.
typedef struct ndl_side {
    ndl_fixed x_offset, y_offset;
    const char *upper, *middle, *lower;
    uint32_t sector; // Valid if a linedef uses this sidedef; otherwise it may be NDL_NONE.
} ndl_side;

typedef struct ndl_sector {
    ndl_fixed floor, ceiling;
    const char *floor_flat, *ceiling_flat;
    int32_t light, special, tag;
    uint32_t extras; // NDL_EXTRA_ bits.
} ndl_sector;

// Every index that a linedef leads to is in range. Threads may share a map.
typedef struct ndl_map {
    ndl_name name;
    const char *path; // Of its file, for messages.
    ndl_map_format format;
    const char *udmf_namespace; // In lower case; empty for a binary map.

    ndl_vertex *vertices; // As stored, so possibly with those that a node builder added.
    ndl_line *lines;
    ndl_side *sides;
    ndl_sector *sectors;
    ndl_thing *things;
    uint32_t vertex_count, line_count, side_count, sector_count, thing_count;
    uint32_t line_vertex_count; // One more than the highest vertex that a linedef uses.
} ndl_map;

typedef struct ndl_map_options {
    // If set, faults that would fail the load are reported here and made harmless: a linedef with
    // a bad vertex gets no length, and one with a bad sidedef or sector loses that side. Bad UDMF
    // syntax still fails the load.
    ndl_listener on_fault;
    // Oddities that the load goes past in any case, such as a lump that ends in part of a record.
    ndl_listener on_warning;
} ndl_map_options;

// The map keeps no pointer into the WAD.
NDL_NODISCARD ndl_status ndl_map_load(const ndl_map_entry *entry, const ndl_map_options *options,
                                      ndl_map **out, ndl_error *err);

void ndl_map_free(ndl_map *map);

// The sector on one side of a linedef, or NDL_NONE.
static inline uint32_t ndl_line_sector(const ndl_map *map, const ndl_line *line, int side)
{
    return line->side[side] == NDL_NONE ? NDL_NONE : map->sides[line->side[side]].sector;
}

typedef struct ndl_box {
    ndl_fixed left, bottom, right, top;
} ndl_box;

// The box round the linedefs. All zero if there are none.
ndl_box ndl_map_bounds(const ndl_map *map);

NDL_END_DECLS

#endif
