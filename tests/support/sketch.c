#include "support/sketch.h"

#include "base/fixed.h"
#include "base/memory.h"
#include "support/testing.h"

enum { VERTICES, LINES, SIDES, SECTORS, THINGS };

sketch sketch_new(void)
{
    return (sketch){.map = {.name = ndl_name_of("MAP01"), .path = "sketch", .udmf_namespace = ""}};
}

void sketch_free(sketch *s)
{
    free(s->map.vertices);
    free(s->map.lines);
    free(s->map.sides);
    free(s->map.sectors);
    free(s->map.things);
    *s = sketch_new();
}

int sketch_sector(sketch *s, int floor, int ceiling)
{
    ndl_map *map = &s->map;
    require(NDL_RESERVE(map->sectors, s->capacity[SECTORS], map->sector_count + 1));
    map->sectors[map->sector_count] = (ndl_sector){.floor = ndl_from_units(floor),
                                                   .ceiling = ndl_from_units(ceiling),
                                                   .floor_flat = "FLAT1",
                                                   .ceiling_flat = "FLAT1",
                                                   .light = 160};
    return (int)map->sector_count++;
}

int sketch_thing(sketch *s, point at, int type)
{
    ndl_map *map = &s->map;
    require(NDL_RESERVE(map->things, s->capacity[THINGS], map->thing_count + 1));
    map->things[map->thing_count] =
        (ndl_thing){.x = ndl_from_units(at.x),
                    .y = ndl_from_units(at.y),
                    .type = type,
                    .flags = NDL_SPAWN_EASY | NDL_SPAWN_MEDIUM | NDL_SPAWN_HARD};
    return (int)map->thing_count++;
}

static uint32_t vertex_at(sketch *s, point at)
{
    ndl_map *map = &s->map;
    ndl_vertex vertex = {ndl_from_units(at.x), ndl_from_units(at.y)};
    for (uint32_t i = map->vertex_count; i-- > 0;)
        if (map->vertices[i].x == vertex.x && map->vertices[i].y == vertex.y)
            return i;
    require(NDL_RESERVE(map->vertices, s->capacity[VERTICES], map->vertex_count + 1));
    map->vertices[map->vertex_count] = vertex;
    map->line_vertex_count = map->vertex_count + 1;
    return map->vertex_count++;
}

static uint32_t add_side(sketch *s, int sector, bool open)
{
    ndl_map *map = &s->map;
    if (sector == NO_SECTOR)
        return NDL_NONE;
    require(NDL_RESERVE(map->sides, s->capacity[SIDES], map->side_count + 1));
    map->sides[map->side_count] = (ndl_side){.upper = open ? "STARTAN2" : "-",
                                             .middle = open ? "-" : "STARTAN2",
                                             .lower = open ? "STARTAN2" : "-",
                                             .sector = (uint32_t)sector};
    return map->side_count++;
}

int sketch_line(sketch *s, point from, point to, int front, int back)
{
    ndl_map *map = &s->map;
    bool open = front != NO_SECTOR && back != NO_SECTOR;
    ndl_line line = {.flags = open ? NDL_LINE_TWO_SIDED : NDL_LINE_BLOCKING};
    line.vertex[0] = vertex_at(s, from);
    line.vertex[1] = vertex_at(s, to);
    line.side[NDL_FRONT] = add_side(s, front, open);
    line.side[NDL_BACK] = add_side(s, back, open);
    require(NDL_RESERVE(map->lines, s->capacity[LINES], map->line_count + 1));
    map->lines[map->line_count] = line;
    return (int)map->line_count++;
}

int sketch_polygon(sketch *s, const point *corners, size_t count, int inside, int outside)
{
    int first = (int)s->map.line_count;
    for (size_t i = 0; i < count; i++) {
        point from = corners[i], to = corners[(i + 1) % count];
        if (inside == NO_SECTOR)
            sketch_line(s, to, from, outside, NO_SECTOR);
        else
            sketch_line(s, from, to, inside, outside);
    }
    return first;
}

int sketch_box(sketch *s, point low, point high, int inside, int outside)
{
    const point corners[] = {low, {low.x, high.y}, high, {high.x, low.y}};
    return sketch_polygon(s, corners, NDL_COUNT(corners), inside, outside);
}

sketch sketch_two_rooms(void)
{
    sketch s = sketch_new();
    int west = sketch_sector(&s, 0, 128), east = sketch_sector(&s, 16, 128);
    sketch_line(&s, (point){256, 0}, (point){0, 0}, west, NO_SECTOR);
    sketch_line(&s, (point){0, 0}, (point){0, 256}, west, NO_SECTOR);
    sketch_line(&s, (point){0, 256}, (point){256, 256}, west, NO_SECTOR);
    sketch_line(&s, (point){256, 256}, (point){256, 0}, west, east);
    sketch_line(&s, (point){256, 256}, (point){512, 256}, east, NO_SECTOR);
    sketch_line(&s, (point){512, 256}, (point){512, 0}, east, NO_SECTOR);
    sketch_line(&s, (point){512, 0}, (point){256, 0}, east, NO_SECTOR);
    sketch_thing(&s, (point){64, 128}, 1);
    return s;
}

static void write_fields(ndl_writer *w, const int64_t *fields, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ndl_write_16(w, fields[i]);
}

#define WRITE_FIELDS(w, ...) \
    write_fields(w, (const int64_t[]){__VA_ARGS__}, NDL_COUNT(((const int64_t[]){__VA_ARGS__})))

static void write_name(ndl_writer *w, const char *name)
{
    ndl_write_bytes(w, ndl_name_of(name).text, NDL_NAME_LENGTH);
}

static void write_records(const ndl_map *map, ndl_writer *lumps)
{
    for (uint32_t i = 0; i < map->thing_count; i++) {
        const ndl_thing *t = &map->things[i];
        WRITE_FIELDS(&lumps[NDL_LUMP_THINGS], ndl_to_units(t->x), ndl_to_units(t->y), t->angle,
                     t->type, t->flags);
    }
    for (uint32_t i = 0; i < map->line_count; i++) {
        const ndl_line *l = &map->lines[i];
        WRITE_FIELDS(&lumps[NDL_LUMP_LINEDEFS], l->vertex[0], l->vertex[1], l->flags, l->special,
                     l->tag, l->side[0], l->side[1]);
    }
    for (uint32_t i = 0; i < map->side_count; i++) {
        const ndl_side *side = &map->sides[i];
        ndl_writer *w = &lumps[NDL_LUMP_SIDEDEFS];
        WRITE_FIELDS(w, ndl_to_units(side->x_offset), ndl_to_units(side->y_offset));
        write_name(w, side->upper);
        write_name(w, side->lower);
        write_name(w, side->middle);
        WRITE_FIELDS(w, side->sector);
    }
    for (uint32_t i = 0; i < map->vertex_count; i++)
        WRITE_FIELDS(&lumps[NDL_LUMP_VERTEXES], ndl_to_units(map->vertices[i].x),
                     ndl_to_units(map->vertices[i].y));
    for (uint32_t i = 0; i < map->sector_count; i++) {
        const ndl_sector *sector = &map->sectors[i];
        ndl_writer *w = &lumps[NDL_LUMP_SECTORS];
        WRITE_FIELDS(w, ndl_to_units(sector->floor), ndl_to_units(sector->ceiling));
        write_name(w, sector->floor_flat);
        write_name(w, sector->ceiling_flat);
        WRITE_FIELDS(w, sector->light, sector->special, sector->tag);
    }
}

ndl_buffer sketch_encode(const sketch *s)
{
    enum { KINDS = NDL_LUMP_BLOCKMAP + 1 };
    ndl_writer writers[KINDS] = {{0}};
    write_records(&s->map, writers);
    ndl_lump lumps[KINDS + 1] = {ndl_lump_of(s->map.name.text, (ndl_bytes){0})};
    for (int kind = 0; kind < KINDS; kind++)
        lumps[kind + 1] = ndl_lump_of(ndl_map_lump_name((ndl_map_lump)kind),
                                      (ndl_bytes){writers[kind].data, writers[kind].size});
    ndl_buffer file;
    ndl_error err;
    assert_ok(ndl_wad_encode(false, lumps, KINDS + 1, &file, &err));
    for (int kind = 0; kind < KINDS; kind++)
        ndl_writer_free(&writers[kind]);
    return file;
}

const char *sketch_save(const sketch *s, const char *file_name)
{
    ndl_buffer file = sketch_encode(s);
    const char *path = scratch_file(file_name, file.data, file.size);
    ndl_buffer_free(&file);
    return path;
}
