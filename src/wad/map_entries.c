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

bool ndl_is_usual_map_name(ndl_name name)
{
    const char *t = name.text;
    return ndl_is_episode_map_name(name) ||
           (!strncmp(t, "MAP", 3) && ndl_is_digit(t[3]) && ndl_is_digit(t[4]));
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
    return ndl_is_usual_map_name(lump->name);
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

// A BEHAVIOR lump on its own may be a library of scripts, so the sizes of the records decide.
static bool may_resume_with(const ndl_map_entry *map, int kind)
{
    enum { HEXEN_LINE_SIZE = 16, HEXEN_THING_SIZE = 20 };
    if (map->lumps[kind] || kind != NDL_LUMP_BEHAVIOR)
        return !map->lumps[kind] && kind <= NDL_LUMP_BLOCKMAP;
    return ndl_map_entry_bytes(map, NDL_LUMP_LINEDEFS).size % HEXEN_LINE_SIZE == 0 &&
           ndl_map_entry_bytes(map, NDL_LUMP_THINGS).size % HEXEN_THING_SIZE == 0;
}

// Where the map goes on after unrelated lumps, or NDL_NONE.
static uint32_t resumption(const ndl_wad *wad, const ndl_map_entry *map)
{
    for (uint32_t i = map->end; i < wad->lump_count && i <= map->end + MAX_STRAY_LUMPS; i++) {
        int kind = kind_at(wad, i);
        if (kind != UNRELATED)
            return may_resume_with(map, kind) ? i : NDL_NONE;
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

static bool reaches_endmap(const ndl_wad *wad, uint32_t textmap)
{
    for (uint32_t i = textmap + 1; i < wad->lump_count; i++) {
        int kind = kind_at(wad, i);
        if (kind == NDL_LUMP_ENDMAP || kind == NDL_LUMP_TEXTMAP || is_source(kind))
            return kind == NDL_LUMP_ENDMAP;
    }
    return false;
}

// Any lump may come before ENDMAP. Without ENDMAP, the map stops at the first unrelated lump.
static void take_text_map(const ndl_wad *wad, ndl_map_entry *map)
{
    map->format = NDL_MAP_UDMF;
    if (!reaches_endmap(wad, map->end)) {
        map->lumps[NDL_LUMP_TEXTMAP] = &wad->lumps[map->end];
        map->end = take_run(wad, map->end + 1, NDL_LUMP_REJECT, NDL_LUMP_ZNODES, map);
        return;
    }
    for (; !map->lumps[NDL_LUMP_ENDMAP]; map->end++) {
        int kind = kind_at(wad, map->end);
        if (kind != UNRELATED && !map->lumps[kind])
            map->lumps[kind] = &wad->lumps[map->end];
    }
}

// Engines find GL_ and the map's name anywhere in the file. Failing that, and for GL_LEVEL, the
// lumps are those of the map that they follow.
static ndl_map_entry *gl_owner(const ndl_lump *marker, ndl_map_entry *maps, uint32_t count)
{
    enum { MAPS_SEARCHED = 1000 }; // Keeps a huge directory from taking quadratic time.
    for (uint32_t i = count; i-- > 0 && count - i <= MAPS_SEARCHED;)
        if (!strcmp(maps[i].marker->name.text, marker->name.text + 3))
            return &maps[i];
    bool unnamed = ndl_name_is(marker->name, lump_names[NDL_LUMP_GL_MARKER]);
    return count && (unnamed || maps[count - 1].end == marker->index) ? &maps[count - 1] : NULL;
}

static void attach_gl_lumps(const ndl_wad *wad, uint32_t index, ndl_map_entry *maps, uint32_t count)
{
    ndl_map_entry *map = gl_owner(&wad->lumps[index], maps, count);
    if (map && !map->lumps[NDL_LUMP_GL_MARKER]) {
        map->lumps[NDL_LUMP_GL_MARKER] = &wad->lumps[index];
        take_run(wad, index + 1, NDL_LUMP_GL_VERT, NDL_LUMP_GL_PVS, map);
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

// In "MAP01, CREDITS, THINGS" the marker is MAP01. `first` is the first lump that no map has taken.
static uint32_t true_marker(const ndl_wad *wad, uint32_t first, uint32_t index)
{
    if (has_map_name(&wad->lumps[index]) || !wad->lumps[index].bytes.size ||
        kind_at(wad, index + 1) == NDL_LUMP_TEXTMAP)
        return index;
    for (uint32_t i = index; i-- > first && index - i <= MAX_STRAY_LUMPS;)
        if (has_map_name(&wad->lumps[i]))
            return i;
    return index;
}

static void claim(const ndl_map_entry *map, ndl_lump *lump)
{
    lump->space = NDL_NAMESPACE_MAP;
    lump->map = map;
}

static void claim_lumps(const ndl_map_entry *map, ndl_lump *lumps)
{
    lumps[map->marker->index].map = map;
    for (int kind = 0; kind < NDL_MAP_LUMP_COUNT; kind++)
        if (map->lumps[kind])
            claim(map, &lumps[map->lumps[kind]->index]);
    for (uint32_t i = map->marker->index + 1; i < map->end && map->format == NDL_MAP_UDMF; i++)
        claim(map, &lumps[i]);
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
        uint32_t marker = true_marker(wad, count ? maps[count - 1].end : 0, i);
        ndl_map_entry map = {.marker = &lumps[marker], .end = i + 1};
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

uint32_t ndl_copy_map_lumps(const ndl_map_entry *map, ndl_lump *out)
{
    const ndl_lump *lumps = map->marker->wad->lumps;
    uint32_t count = 0;
    for (uint32_t i = map->marker->index; i < map->end; i++)
        if (lumps[i].map == map)
            out[count++] = ndl_lump_under_its_name(&lumps[i]);
    for (int kind = NDL_LUMP_GL_MARKER; kind < NDL_MAP_LUMP_COUNT; kind++)
        if (map->lumps[kind] && map->lumps[kind]->index >= map->end)
            out[count++] = *map->lumps[kind];
    return count;
}
