// Reading maps in the Doom and Hexen formats.
#include <stdlib.h>

#include "base/error.h"
#include "base/fixed.h"
#include "base/reader.h"
#include "base/text.h"
#include "map/loader.h"

enum {
    VERTEX_SIZE = 4,
    SIDE_SIZE = 30,
    SECTOR_SIZE = 26,
    DOOM_LINE_SIZE = 14,
    HEXEN_LINE_SIZE = 16,
    DOOM_THING_SIZE = 10,
    HEXEN_THING_SIZE = 20,
    NO_SIDE = 0xFFFF,
};

enum { HEXEN_SINGLE = 0x100, HEXEN_COOP = 0x200, HEXEN_DEATHMATCH = 0x400 };
enum { HEXEN_TRIGGER_SHIFT = 10 };

// Set by old editors that filled every unused bit, which then mean nothing.
enum { DOOM_THING_RESERVED = 0x100 };

typedef void decoder(const uint8_t *record, void *object, ndl_arena *arena);

static ndl_fixed units_at(const uint8_t *p)
{
    return ndl_from_units(ndl_i16_at(p));
}

static const char *name_at(const uint8_t *p, ndl_arena *arena)
{
    if (p[0] == '-' && !p[1])
        return "-";
    ndl_name name = ndl_name_of((const char *)p);
    return ndl_arena_text(arena, name.text, NDL_NAME_LENGTH);
}

static uint32_t side_at(const uint8_t *p)
{
    return ndl_u16_at(p) == NO_SIDE ? NDL_NONE : ndl_u16_at(p);
}

static void decode_vertex(const uint8_t *p, void *object, ndl_arena *arena)
{
    (void)arena;
    *(ndl_vertex *)object = (ndl_vertex){units_at(p), units_at(p + 2)};
}

static void decode_side(const uint8_t *p, void *object, ndl_arena *arena)
{
    ndl_side *side = object;
    side->x_offset = units_at(p);
    side->y_offset = units_at(p + 2);
    side->upper = name_at(p + 4, arena);
    side->lower = name_at(p + 12, arena);
    side->middle = name_at(p + 20, arena);
    side->sector = ndl_u16_at(p + 28);
}

static void decode_sector(const uint8_t *p, void *object, ndl_arena *arena)
{
    ndl_sector *sector = object;
    sector->floor = units_at(p);
    sector->ceiling = units_at(p + 2);
    sector->floor_flat = name_at(p + 4, arena);
    sector->ceiling_flat = name_at(p + 12, arena);
    sector->light = ndl_i16_at(p + 20);
    sector->special = ndl_u16_at(p + 22);
    sector->tag = ndl_u16_at(p + 24);
}

static void decode_doom_line(const uint8_t *p, void *object, ndl_arena *arena)
{
    (void)arena;
    *(ndl_line *)object = (ndl_line){.vertex = {ndl_u16_at(p), ndl_u16_at(p + 2)},
                                     .flags = ndl_u16_at(p + 4),
                                     .special = ndl_u16_at(p + 6),
                                     .tag = ndl_u16_at(p + 8),
                                     .side = {side_at(p + 10), side_at(p + 12)}};
}

static uint32_t hexen_activation(uint32_t flags)
{
    // The last two are ZDoom's: use that passes through, and any projectile's touch.
    static const uint32_t triggers[] = {NDL_ON_PLAYER_CROSS,  NDL_ON_PLAYER_USE,
                                        NDL_ON_MONSTER_CROSS, NDL_ON_IMPACT,
                                        NDL_ON_PLAYER_PUSH,   NDL_ON_MISSILE_CROSS,
                                        NDL_ON_PLAYER_USE,    NDL_ON_IMPACT | NDL_ON_MISSILE_CROSS};
    return triggers[(flags >> HEXEN_TRIGGER_SHIFT) % NDL_COUNT(triggers)];
}

static void decode_hexen_line(const uint8_t *p, void *object, ndl_arena *arena)
{
    (void)arena;
    *(ndl_line *)object = (ndl_line){.vertex = {ndl_u16_at(p), ndl_u16_at(p + 2)},
                                     .flags = ndl_u16_at(p + 4),
                                     .special = p[6],
                                     .activation = hexen_activation(ndl_u16_at(p + 4)),
                                     .args = {p[7], p[8], p[9], p[10], p[11]},
                                     .side = {side_at(p + 12), side_at(p + 14)}};
}

static void decode_doom_thing(const uint8_t *p, void *object, ndl_arena *arena)
{
    (void)arena;
    uint32_t stored = ndl_u16_at(p + 8);
    uint32_t last = stored & DOOM_THING_RESERVED ? NDL_SPAWN_NOT_SINGLE : NDL_SPAWN_NOT_COOP;
    *(ndl_thing *)object = (ndl_thing){.x = units_at(p),
                                       .y = units_at(p + 2),
                                       .angle = ndl_i16_at(p + 4),
                                       .type = ndl_i16_at(p + 6),
                                       .flags = stored & (2 * last - 1),
                                       .stored_flags = stored};
}

static void decode_hexen_thing(const uint8_t *p, void *object, ndl_arena *arena)
{
    (void)arena;
    uint32_t stored = ndl_u16_at(p + 12);
    uint32_t flags = stored & (2 * NDL_SPAWN_AMBUSH - 1);
    flags |= stored & HEXEN_SINGLE ? 0 : NDL_SPAWN_NOT_SINGLE;
    flags |= stored & HEXEN_COOP ? 0 : NDL_SPAWN_NOT_COOP;
    flags |= stored & HEXEN_DEATHMATCH ? 0 : NDL_SPAWN_NOT_DEATHMATCH;
    *(ndl_thing *)object = (ndl_thing){.id = ndl_u16_at(p),
                                       .x = units_at(p + 2),
                                       .y = units_at(p + 4),
                                       .z = units_at(p + 6),
                                       .angle = ndl_i16_at(p + 8),
                                       .type = ndl_i16_at(p + 10),
                                       .flags = flags,
                                       .stored_flags = stored,
                                       .special = p[14],
                                       .args = {p[15], p[16], p[17], p[18], p[19]}};
}

static ndl_status check_lump(ndl_loader *loader, ndl_map_lump kind, size_t record_size)
{
    const ndl_lump *lump = loader->entry->lumps[kind];
    const char *name = ndl_map_lump_name(kind);
    ndl_error fault;
    if (!lump) {
        ndl_map_describe(loader->map, &fault, NDL_ERROR_DAMAGED, "missing-lump", "lump",
                         loader->entry->marker->index, "the map has no %s lump", name);
        return ndl_tolerate(loader->options.on_fault, &fault, loader->err);
    }
    if (lump->bytes.size / record_size > NDL_MAX_MAP_OBJECTS) {
        ndl_map_describe(loader->map, loader->err, NDL_ERROR_LIMIT, "map-too-large", "lump",
                         lump->index, "%s has %zu records; the limit is %u", name,
                         lump->bytes.size / record_size, NDL_MAX_MAP_OBJECTS);
        return NDL_ERROR_LIMIT;
    }
    if (lump->bytes.size % record_size) {
        ndl_map_describe(loader->map, &fault, NDL_ERROR_DAMAGED, "partial-record", "lump",
                         lump->index, "%s ends with %zu bytes that make no %zu-byte record", name,
                         lump->bytes.size % record_size, record_size);
        ndl_notify(loader->options.on_warning, &fault);
    }
    return NDL_OK;
}

// Does nothing once `status` is a failure.
static void *read_records(ndl_loader *loader, ndl_map_lump kind, size_t record_size,
                          decoder *decode, size_t object_size, uint32_t *count, ndl_status *status)
{
    if (!*status)
        *status = check_lump(loader, kind, record_size);
    if (*status)
        return NULL;
    ndl_bytes bytes = ndl_map_entry_bytes(loader->entry, kind);
    *count = (uint32_t)(bytes.size / record_size);
    char *objects = calloc(*count + 1, object_size);
    for (size_t i = 0; objects && i < *count; i++)
        decode(bytes.data + i * record_size, objects + i * object_size, loader->arena);
    if (!objects || loader->arena->failed)
        *status = ndl_out_of_memory(loader->err);
    return objects;
}

ndl_status ndl_read_binary_map(ndl_loader *loader)
{
    ndl_map *map = loader->map;
    bool hexen = map->format == NDL_MAP_HEXEN;
    ndl_status status = NDL_OK;
    map->things = read_records(loader, NDL_LUMP_THINGS, hexen ? HEXEN_THING_SIZE : DOOM_THING_SIZE,
                               hexen ? decode_hexen_thing : decode_doom_thing, sizeof(ndl_thing),
                               &map->thing_count, &status);
    map->lines = read_records(loader, NDL_LUMP_LINEDEFS, hexen ? HEXEN_LINE_SIZE : DOOM_LINE_SIZE,
                              hexen ? decode_hexen_line : decode_doom_line, sizeof(ndl_line),
                              &map->line_count, &status);
    map->sides = read_records(loader, NDL_LUMP_SIDEDEFS, SIDE_SIZE, decode_side, sizeof(ndl_side),
                              &map->side_count, &status);
    map->vertices = read_records(loader, NDL_LUMP_VERTEXES, VERTEX_SIZE, decode_vertex,
                                 sizeof(ndl_vertex), &map->vertex_count, &status);
    map->sectors = read_records(loader, NDL_LUMP_SECTORS, SECTOR_SIZE, decode_sector,
                                sizeof(ndl_sector), &map->sector_count, &status);
    return status;
}
