#include "catalog/fingerprints/shape.h"

#include <zlib.h>

#include "base/hash.h"
#include "base/reader.h"
#include "base/writer.h"
#include "catalog/digest.h"

static uint64_t fold(uint64_t hash, int64_t value)
{
    return ndl_mix(hash + (uint64_t)value + 1);
}

static uint64_t fold_name(uint64_t hash, const char *name)
{
    return fold(hash, (int64_t)ndl_quick_hash(name, strlen(name)));
}

static ndl_grid_point spot_of(ndl_vertex vertex)
{
    int64_t x = ((int64_t)vertex.x + NDL_UNIT / 2) >> 16,
            y = ((int64_t)vertex.y + NDL_UNIT / 2) >> 16;
    return (ndl_grid_point){(int16_t)NDL_MIN(x, INT16_MAX), (int16_t)NDL_MIN(y, INT16_MAX)};
}

static ndl_shape_line shape_line(const ndl_map *map, const ndl_line *line)
{
    uint64_t look = 0, setup = fold(fold(fold(0, line->flags), line->special), line->tag);
    for (int i = 0; i < NDL_ARG_COUNT; i++)
        setup = fold(setup, line->args[i]);
    for (int s = NDL_FRONT; s <= NDL_BACK; s++) {
        if (ndl_line_sector(map, line, s) == NDL_NONE)
            continue;
        const ndl_side *side = &map->sides[line->side[s]];
        const ndl_sector *sector = &map->sectors[side->sector];
        const char *const names[] = {side->upper, side->middle, side->lower, sector->floor_flat,
                                     sector->ceiling_flat};
        const int32_t numbers[] = {side->x_offset, side->y_offset,  sector->floor, sector->ceiling,
                                   sector->light,  sector->special, sector->tag};
        uint64_t of_names = 0, of_numbers = 0;
        for (size_t i = 0; i < NDL_COUNT(names); i++)
            of_names = fold_name(of_names, names[i]);
        for (size_t i = 0; i < NDL_COUNT(numbers); i++)
            of_numbers = fold(of_numbers, numbers[i]);
        look += of_names;
        setup += of_numbers;
    }
    return (ndl_shape_line){
        {spot_of(map->vertices[line->vertex[0]]), spot_of(map->vertices[line->vertex[1]])},
        (uint16_t)look,
        (uint16_t)setup};
}

// Node builders drop unused sectors, so only those that linedefs use count: each by the first.
static uint32_t hash_sector_order(ndl_arena *arena, const ndl_map *map)
{
    uint32_t *first_lines = NDL_NEW(arena, uint32_t, map->sector_count), number = 0;
    if (!first_lines)
        return 0;
    for (const ndl_line *line = map->lines; line < map->lines + map->line_count; line++) {
        ndl_vertex start = map->vertices[line->vertex[0]], end = map->vertices[line->vertex[1]];
        if (start.x == end.x && start.y == end.y)
            continue;
        number++;
        for (int side = NDL_FRONT; side <= NDL_BACK; side++) {
            uint32_t sector = ndl_line_sector(map, line, side);
            if (sector != NDL_NONE && !first_lines[sector])
                first_lines[sector] = number;
        }
    }
    uint64_t hash = 0;
    for (uint32_t i = 0; i < map->sector_count; i++)
        hash = first_lines[i] ? fold(hash, first_lines[i]) : hash;
    return (uint32_t)hash;
}

ndl_map_shape ndl_shape_of_map(ndl_arena *arena, const ndl_map *map, const ndl_map_entry *entry)
{
    ndl_shape_line *lines = NDL_NEW(arena, ndl_shape_line, map->line_count);
    ndl_map_shape shape = {.lines = lines, .sector_order = hash_sector_order(arena, map)};
    for (uint32_t i = 0; lines && i < map->line_count; i++) {
        ndl_shape_line line = shape_line(map, &map->lines[i]);
        if (line.ends[0].x != line.ends[1].x || line.ends[0].y != line.ends[1].y)
            lines[shape.line_count++] = line;
    }
    for (const ndl_thing *thing = map->things; thing < map->things + map->thing_count; thing++) {
        uint64_t type = fold(0, thing->type);
        shape.thing_kinds += (uint32_t)fold(type, thing->flags);
        shape.thing_places += (uint32_t)fold(fold(fold(type, thing->x), thing->y), thing->angle);
    }
    uint64_t lumps = 0;
    for (int kind = 0; kind < NDL_MAP_LUMP_COUNT; kind++) {
        ndl_bytes bytes = ndl_map_entry_bytes(entry, (ndl_map_lump)kind);
        lumps = fold(lumps, bytes.size ? (int64_t)ndl_quick_hash(bytes.data, bytes.size) : 0);
    }
    shape.lumps[0] = (uint32_t)lumps;
    shape.lumps[1] = (uint32_t)(lumps >> 32);
    return shape;
}

// ---- As stored ----
//
// Six 32-bit numbers, then six deflated columns of 16-bit numbers: how far each line starts from
// the end of the last, in x and y; how far it goes; its look; and its setup.

enum { HEADER_NUMBERS = 6, HEADER_SIZE = 4 * HEADER_NUMBERS, COLUMNS = 6, LINE_SIZE = 2 * COLUMNS };

ndl_bytes ndl_shape_pack(ndl_arena *arena, const ndl_map_shape *shape)
{
    size_t count = shape->line_count;
    uLongf size = compressBound((uLong)(count * LINE_SIZE));
    uint8_t *plain = ndl_arena_alloc(arena, count, LINE_SIZE);
    uint8_t *packed = NDL_NEW(arena, uint8_t, HEADER_SIZE + size);
    if (!plain || !packed)
        return (ndl_bytes){0};
    ndl_grid_point last = {0};
    for (size_t i = 0; i < count; i++) {
        const ndl_shape_line *line = &shape->lines[i];
        ndl_grid_point start = line->ends[0], end = line->ends[1];
        const int values[COLUMNS] = {start.x - last.x, start.y - last.y, end.x - start.x,
                                     end.y - start.y,  line->look,       line->setup};
        for (size_t column = 0; column < COLUMNS; column++)
            ndl_put_16(plain + 2 * (column * count + i), values[column]);
        last = end;
    }
    const uint32_t header[HEADER_NUMBERS] = {shape->line_count,   shape->lumps[0],
                                             shape->lumps[1],     shape->thing_kinds,
                                             shape->thing_places, shape->sector_order};
    for (size_t i = 0; i < HEADER_NUMBERS; i++)
        ndl_put_32(packed + 4 * i, header[i]);
    if (compress2(packed + HEADER_SIZE, &size, plain, (uLong)(count * LINE_SIZE), Z_BEST_SPEED) !=
        Z_OK)
        arena->failed = true;
    return (ndl_bytes){packed, HEADER_SIZE + size};
}

static ndl_status unpack(ndl_arena *arena, ndl_bytes packed, ndl_map_shape *shape)
{
    if (packed.size < HEADER_SIZE || ndl_u32_at(packed.data) > NDL_MAX_MAP_OBJECTS)
        return NDL_ERROR_DAMAGED;
    uint32_t header[HEADER_NUMBERS];
    for (size_t i = 0; i < HEADER_NUMBERS; i++)
        header[i] = ndl_u32_at(packed.data + 4 * i);
    size_t count = header[0];
    uLongf size = (uLongf)(count * LINE_SIZE);
    uint8_t *plain = NDL_NEW(arena, uint8_t, size);
    ndl_shape_line *lines = NDL_NEW(arena, ndl_shape_line, count);
    int code = plain && lines ? uncompress(plain, &size, packed.data + HEADER_SIZE,
                                           (uLong)(packed.size - HEADER_SIZE))
                              : Z_MEM_ERROR;
    if (code != Z_OK || size != count * LINE_SIZE)
        return code == Z_MEM_ERROR ? NDL_ERROR_MEMORY : NDL_ERROR_DAMAGED;
    ndl_grid_point last = {0};
    for (size_t i = 0; i < count; i++) {
        uint16_t values[COLUMNS];
        for (size_t column = 0; column < COLUMNS; column++)
            values[column] = ndl_u16_at(plain + 2 * (column * count + i));
        ndl_grid_point start = {(int16_t)(last.x + values[0]), (int16_t)(last.y + values[1])};
        last = (ndl_grid_point){(int16_t)(start.x + values[2]), (int16_t)(start.y + values[3])};
        lines[i] = (ndl_shape_line){{start, last}, values[4], values[5]};
    }
    *shape =
        (ndl_map_shape){lines, header[0], {header[1], header[2]}, header[3], header[4], header[5]};
    return NDL_OK;
}

ndl_map_shape ndl_shape_fetch(ndl_arena *arena, ndl_catalog *catalog, int64_t map)
{
    ndl_map_shape shape = {0};
    sqlite3_stmt *row = NDL_QUERY(catalog, "SELECT shape FROM shapes WHERE map = ?", SQL_INT(map));
    while (ndl_sql_row(catalog, row)) {
        ndl_bytes packed = {.data = sqlite3_column_blob(row, 0)};
        packed.size = (size_t)sqlite3_column_bytes(row, 0);
        ndl_status status = unpack(arena, packed, &shape);
        if (status)
            ndl_sql_fail(catalog, status,
                         status == NDL_ERROR_MEMORY ? "out of memory" : "a map's shape is damaged");
    }
    return shape;
}
