// Finding the maps in a directory: by the lumps that follow a marker, whatever its name.
#include "base/text.h"
#include "wad/directory.h"

// How many unrelated lumps in a row may interrupt a binary map.
enum { MAX_STRAY_LUMPS = 8, UNRELATED = NDL_MAP_LUMP_COUNT };

static const char lump_names[NDL_MAP_LUMP_COUNT][NDL_NAME_LENGTH + 1] = {
    "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS",    "SSECTORS", "NODES",    "SECTORS",
    "REJECT", "BLOCKMAP", "BEHAVIOR", "SCRIPTS",  "LEAFS",   "LIGHTS",   "MACROS",   "TEXTMAP",
    "ZNODES", "ENDMAP",   "GL_LEVEL", "GL_VERT",  "GL_SEGS", "GL_SSECT", "GL_NODES", "GL_PVS",
};

const char *ndl_map_lump_name(ndl_map_lump kind)
{
    return lump_names[kind];
}

const char *ndl_map_format_name(ndl_map_format format)
{
    static const char *const names[] = {"doom", "hexen", "udmf", "doom64"};
    return names[format];
}

ndl_bytes ndl_map_entry_bytes(const ndl_map_entry *entry, ndl_map_lump kind)
{
    return entry->lumps[kind] ? entry->lumps[kind]->bytes : (ndl_bytes){(const uint8_t *)"", 0};
}

const ndl_map_entry *ndl_wad_find_map(const ndl_wad *wad, const char *name)
{
    for (uint32_t i = wad->map_count; i-- > 0;)
        if (ndl_name_is(wad->maps[i].marker->name, name))
            return &wad->maps[i];
    return NULL;
}

bool ndl_is_episode_map_name(ndl_name name)
{
    const char *t = name.text;
    return t[0] == 'E' && ndl_is_digit(t[1]) && t[2] == 'M' && ndl_is_digit(t[3]);
}

bool ndl_is_numbered_map_name(ndl_name name)
{
    return !strncmp(name.text, "MAP", 3) && ndl_is_digit(name.text[3]) &&
           ndl_is_digit(name.text[4]);
}

static int kind_at(const ndl_wad *wad, uint32_t index)
{
    if (index >= wad->lump_count)
        return UNRELATED;
    for (int kind = 0; kind < NDL_MAP_LUMP_COUNT; kind++)
        if (!memcmp(wad->lumps[index].name.text, lump_names[kind], NDL_NAME_LENGTH))
            return kind;
    return UNRELATED;
}

static bool has_map_name(const ndl_lump *lump)
{
    return ndl_is_episode_map_name(lump->name) || ndl_is_numbered_map_name(lump->name);
}

static bool is_source(int kind)
{
    return kind <= NDL_LUMP_VERTEXES || kind == NDL_LUMP_SECTORS;
}

// Adds the lumps from `start` on while they are of new kinds from `first` to `last`. Returns the
// index after them.
static uint32_t take_run(const ndl_wad *wad, uint32_t start, int first, int last,
                         ndl_map_entry *map)
{
    for (;; start++) {
        int kind = kind_at(wad, start);
        if (kind < first || kind > last || map->lumps[kind])
            return start;
        map->lumps[kind] = &wad->lumps[start];
    }
}

// Where the map goes on after unrelated lumps, or NDL_NONE.
static uint32_t resumption(const ndl_wad *wad, const ndl_map_entry *map)
{
    for (uint32_t i = map->end; i < wad->lump_count && i <= map->end + MAX_STRAY_LUMPS; i++) {
        int kind = kind_at(wad, i);
        if (kind != UNRELATED)
            return kind <= NDL_LUMP_BLOCKMAP && !map->lumps[kind] ? i : NDL_NONE;
        if (has_map_name(&wad->lumps[i]))
            break;
    }
    return NDL_NONE;
}

static void take_binary_map(const ndl_wad *wad, ndl_map_entry *map)
{
    for (uint32_t at = map->end; at != NDL_NONE; at = resumption(wad, map))
        map->end = take_run(wad, at, NDL_LUMP_THINGS, NDL_LUMP_MACROS, map);
    bool doom64 = map->lumps[NDL_LUMP_LEAFS] && map->lumps[NDL_LUMP_LIGHTS];
    bool hexen = map->lumps[NDL_LUMP_BEHAVIOR];
    map->format = doom64 ? NDL_MAP_DOOM64 : hexen ? NDL_MAP_HEXEN : NDL_MAP_DOOM;
}

// Any lump may come before ENDMAP. Without ENDMAP, the map stops at its last known lump.
static void take_text_map(const ndl_wad *wad, ndl_map_entry *map)
{
    map->format = NDL_MAP_UDMF;
    for (uint32_t i = map->end; i < wad->lump_count && !map->lumps[NDL_LUMP_ENDMAP]; i++) {
        int kind = kind_at(wad, i);
        if (kind == UNRELATED)
            continue;
        if (map->lumps[kind] || is_source(kind))
            break;
        map->lumps[kind] = &wad->lumps[i];
        map->end = i + 1;
    }
}

// Engines find GL_ and the map's name anywhere in the file; GL_LEVEL follows its map.
static void attach_gl_lumps(const ndl_wad *wad, uint32_t index, ndl_map_entry *maps, uint32_t count)
{
    enum { MAPS_SEARCHED = 1000 }; // Keeps a huge directory from taking quadratic time.
    const ndl_lump *marker = &wad->lumps[index];
    bool unnamed = kind_at(wad, index) == NDL_LUMP_GL_MARKER;
    for (uint32_t i = count; i-- > 0 && count - i <= MAPS_SEARCHED;) {
        if (!unnamed && strcmp(maps[i].marker->name.text, marker->name.text + 3) != 0)
            continue;
        if (!maps[i].lumps[NDL_LUMP_GL_MARKER]) {
            maps[i].lumps[NDL_LUMP_GL_MARKER] = marker;
            take_run(wad, index + 1, NDL_LUMP_GL_VERT, NDL_LUMP_GL_PVS, &maps[i]);
        }
        return;
    }
}

static bool starts_map(const ndl_wad *wad, uint32_t index)
{
    int next = kind_at(wad, index + 1);
    return kind_at(wad, index) == UNRELATED &&
           (next == NDL_LUMP_TEXTMAP || is_source(next) ||
            (next <= NDL_LUMP_BEHAVIOR && has_map_name(&wad->lumps[index])));
}

// A lone lump that happens to be called THINGS or SECTORS makes no map.
static bool is_plausible(const ndl_map_entry *map)
{
    return map->format == NDL_MAP_UDMF || has_map_name(map->marker) ||
           map->end - map->marker->index > 2;
}

static void claim_lumps(const ndl_map_entry *map, ndl_lump *lumps)
{
    lumps[map->marker->index].space = NDL_NAMESPACE_GLOBAL;
    for (int kind = 0; kind < NDL_MAP_LUMP_COUNT; kind++)
        if (map->lumps[kind])
            lumps[map->lumps[kind]->index].space = NDL_NAMESPACE_MAP;
    for (uint32_t i = map->marker->index + 1; i < map->end && map->format == NDL_MAP_UDMF; i++)
        lumps[i].space = NDL_NAMESPACE_MAP;
}

bool ndl_find_maps(ndl_wad *wad, ndl_lump *lumps, ndl_arena *arena)
{
    uint32_t most = 0, count = 0;
    for (uint32_t i = 0; i < wad->lump_count; i++)
        most += starts_map(wad, i);
    ndl_map_entry *maps = NDL_NEW(arena, ndl_map_entry, most);
    if (!maps)
        return false;

    for (uint32_t i = 0; i < wad->lump_count; i++) {
        if (!strncmp(lumps[i].name.text, "GL_", 3) && kind_at(wad, i + 1) == NDL_LUMP_GL_VERT)
            attach_gl_lumps(wad, i, maps, count);
        if (!starts_map(wad, i))
            continue;
        ndl_map_entry map = {.marker = &lumps[i], .end = i + 1};
        if (kind_at(wad, i + 1) == NDL_LUMP_TEXTMAP)
            take_text_map(wad, &map);
        else
            take_binary_map(wad, &map);
        if (is_plausible(&map)) {
            maps[count++] = map;
            i = map.end - 1;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        claim_lumps(&maps[i], lumps);
    wad->maps = maps;
    wad->map_count = count;
    return true;
}
