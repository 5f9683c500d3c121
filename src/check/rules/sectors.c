// Rules on sectors, and on whether their outlines agree with the linedefs' shape.
#include <math.h>

#include "base/text.h"
#include "check/inspection.h"

#define FAMILY "Sectors"

enum { SAFE_EXTENT = INT16_MAX };

static uint32_t face_count(const ndl_inspection *in, uint32_t sector)
{
    return in->survey.sector_faces.starts[sector + 1] - in->survey.sector_faces.starts[sector];
}

static const uint32_t *faces_of(const ndl_inspection *in, uint32_t sector)
{
    return in->survey.sector_faces.items + in->survey.sector_faces.starts[sector];
}

static bool has_one_sector(const ndl_map *map, uint32_t face)
{
    return ndl_face_sector(map, face) == ndl_face_sector(map, face ^ 1);
}

// The sector that encloses a face, where that is not the one that it names. Otherwise NDL_NONE.
static uint32_t rival_of(const ndl_inspection *in, uint32_t face)
{
    uint32_t area = in->survey.face_areas[face];
    uint32_t sector = area == NDL_NONE ? NDL_NONE : in->survey.areas[area].sector;
    return sector == ndl_face_sector(in->map, face) ? NDL_NONE : sector;
}

// `balance` has a zero for each vertex, and is left so. Returns a vertex at which the sector's
// outline stops, or NDL_NONE.
static uint32_t find_gap(const ndl_inspection *in, uint32_t sector, int32_t *balance)
{
    const uint32_t *faces = faces_of(in, sector), *spots = in->survey.spots;
    uint32_t count = face_count(in, sector), gap = NDL_NONE;
    for (uint32_t i = 0; i < count; i++) {
        balance[spots[ndl_face_start(in->map, faces[i])]]++;
        balance[spots[ndl_face_start(in->map, faces[i] ^ 1)]]--;
    }
    for (uint32_t i = 0; i < 2 * count; i++) {
        uint32_t spot = spots[ndl_face_start(in->map, faces[i / 2] ^ i % 2)];
        gap = gap == NDL_NONE && balance[spot] ? spot : gap;
        balance[spot] = 0;
    }
    return gap;
}

// Once for each sector in each area. Marks the sectors whose gaps the findings explain. Where
// linedefs are tangled, that is the fault, and the areas mean little.
static void check_faces(ndl_inspection *in, bool *explained)
{
    const ndl_map *map = in->map;
    ndl_keyed *strays = NDL_NEW(&in->scratch, ndl_keyed, 2 * map->line_count);
    uint32_t count = 0;
    for (uint32_t face = 0; strays && face < 2 * map->line_count; face++) {
        uint32_t sector = ndl_face_sector(map, face), rival = rival_of(in, face);
        if (rival == NDL_NONE || sector == NDL_NONE || has_one_sector(map, face) ||
            in->tangled_areas[in->survey.face_areas[face]])
            continue;
        explained[sector] = explained[rival] = true;
        strays[count++] = (ndl_keyed){(uint64_t)in->survey.face_areas[face] << 32 | sector, face};
    }
    count = ndl_count_alike(strays, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t face = strays[i].index, sector = ndl_face_sector(map, face),
                 rival = rival_of(in, face);
        ndl_blame blame =
            ndl_under("wrong-side-sector", ndl_caused_by(rival, ndl_on_face(map, face)));
        blame.most =
            ndl_note_if(!ndl_is_in_sight(in, face) || !ndl_sectors_differ(map, sector, rival));
        ndl_flag_on(in, blame, "names sector %u but faces sector %u%s", sector, rival,
                    ndl_as_do_others(strays[i].key, "sidedef").text);
    }
}

static bool is_seen(const ndl_inspection *in, uint32_t sector)
{
    for (uint32_t i = 0; i < face_count(in, sector); i++)
        if (ndl_is_in_sight(in, faces_of(in, sector)[i]))
            return true;
    return false;
}

// A sector may be left open on purpose where it meets one that refers to itself.
static bool meets_trick(const ndl_inspection *in, uint32_t sector, const bool *is_trick_area)
{
    for (uint32_t i = 0; i < face_count(in, sector); i++) {
        uint32_t area = in->survey.face_areas[faces_of(in, sector)[i]];
        if (area != NDL_NONE && is_trick_area[area])
            return true;
    }
    return false;
}

static void check_outlines(ndl_inspection *in)
{
    const ndl_map *map = in->map;
    int32_t *balance = NDL_NEW(&in->scratch, int32_t, map->vertex_count);
    bool *explained = NDL_NEW(&in->scratch, bool, map->sector_count);
    bool *is_trick_area = NDL_NEW(&in->scratch, bool, in->survey.area_count);
    if (in->scratch.failed || in->is_damaged)
        return;
    check_faces(in, explained);
    for (uint32_t face = 0; face < 2 * map->line_count; face++)
        if (has_one_sector(map, face) && rival_of(in, face) != NDL_NONE)
            is_trick_area[in->survey.face_areas[face]] = true;
    for (uint32_t i = 0; i < map->sector_count; i++) {
        uint32_t gap = explained[i] ? NDL_NONE : find_gap(in, i, balance);
        if (gap == NDL_NONE)
            continue;
        ndl_blame blame = ndl_placed(map->vertices[gap], ndl_on(NDL_OBJECT_SECTOR, i));
        blame.most = ndl_note_if(!is_seen(in, i) || meets_trick(in, i, is_trick_area));
        ndl_flag_on(in, blame, "is not closed at vertex %u", gap);
    }
}

static void self_referencing(ndl_inspection *in, uint32_t index)
{
    for (uint32_t i = 0; i < face_count(in, index); i++) {
        uint32_t face = faces_of(in, index)[i];
        if (has_one_sector(in->map, face) && rival_of(in, face) != NDL_NONE) {
            ndl_flag(in, "is on both sides of linedef %u, inside sector %u", face / 2,
                     rival_of(in, face));
            return;
        }
    }
}

static void degenerate_sector(ndl_inspection *in, uint32_t index)
{
    const ndl_map *map = in->map;
    uint32_t count = face_count(in, index);
    if (!count || in->is_damaged)
        return;
    ndl_vertex origin = map->vertices[ndl_face_start(map, faces_of(in, index)[0])];
    double extent = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t face = faces_of(in, index)[i];
        extent += fabs(ndl_turn(origin, map->vertices[ndl_face_start(map, face)],
                                map->vertices[ndl_face_start(map, face ^ 1)]));
    }
    if (count < 3)
        ndl_flag(in, "has only %u side%s", count, ndl_plural(count));
    else if (extent == 0)
        ndl_flag(in, "has no area");
}

static void unused_sector(ndl_inspection *in, uint32_t index)
{
    if (!face_count(in, index) && !in->is_damaged)
        ndl_flag(in, "has no linedefs");
}

static void inverted_sector(ndl_inspection *in, uint32_t index)
{
    const ndl_sector *sector = &in->map->sectors[index];
    if (sector->ceiling < sector->floor && face_count(in, index))
        ndl_flag(in, "has its ceiling at %d, below its floor at %d", ndl_to_units(sector->ceiling),
                 ndl_to_units(sector->floor));
}

static void unknown_sector_special(ndl_inspection *in, uint32_t index)
{
    int32_t special = in->map->sectors[index].special;
    if (ndl_sector_meaning_of(in->dialect, special).known || !face_count(in, index) ||
        !ndl_has_tables(in))
        return;
    bool is_fatal = ndl_is_original(in) && in->target != NDL_TARGET_HEXEN;
    ndl_severity most = ndl_grade_by_reach(in, NDL_OBJECT_SECTOR, index);
    bool in_boom =
        in->dialect == NDL_DIALECT_DOOM && ndl_sector_meaning_of(NDL_DIALECT_BOOM, special).known;
    ndl_blame blame = ndl_caused_by((uint32_t)special, ndl_on(NDL_OBJECT_SECTOR, index));
    ndl_flag_on(in, ndl_at_most(NDL_MIN(most, ndl_warning_if(!is_fatal)), blame),
                "has the %s special %d%s", in_boom ? "Boom" : "unknown", special,
                most == NDL_SEVERITY_ERROR ? ""
                : most                     ? ", where only multiplayer games go"
                                           : ", but no player can stand in it");
}

static void map_extent(ndl_inspection *in)
{
    ndl_box box = ndl_map_bounds(in->map);
    int32_t width = ndl_to_units(box.right) - ndl_to_units(box.left);
    int32_t height = ndl_to_units(box.top) - ndl_to_units(box.bottom);
    if (NDL_MAX(width, height) > SAFE_EXTENT)
        ndl_flag(in, "the map is %d by %d units; distances wrap round past %d", width, height,
                 SAFE_EXTENT);
}

const ndl_rule_row ndl_sector_rules[] = {
    {RULE("unclosed-sector", WARNING, ALL_TARGETS, "A sector's outline has a gap.",
          "Its floor and ceiling leak out, and things near the gap may be put in the wrong sector.",
          "Close the outline at that vertex, or add the missing sidedef."),
     ONCE(check_outlines)},
    {RULE("wrong-side-sector", WARNING, ALL_TARGETS,
          "A sidedef names another sector than the one that it faces.",
          "A patch of the wrong floor, ceiling or light shows beside it.",
          "Set its sector, or make the sector again in the editor.")},
    {RULE("self-referencing", NOTE, ALL_TARGETS,
          "A sector is on both sides of linedefs that stand in another.",
          "It is not drawn but can be stood on, which gives deep water and invisible bridges.",
          "If that is not meant, give the outer sides the sector round them."),
     EACH(SECTOR, self_referencing)},
    {RULE("degenerate-sector", NOTE, ALL_TARGETS, "A sector has under three sides, or no area.",
          "It has no floor of its own, though specials still count it as a neighbour.",
          "Unless it is a control sector, delete it."),
     EACH(SECTOR, degenerate_sector)},
    {RULE("unused-sector", NOTE, ALL_TARGETS, "No linedef borders a sector.",
          "It enlarges REJECT and saved games.", "Delete it."),
     EACH(SECTOR, unused_sector)},
    {RULE("ceiling-below-floor", NOTE, ALL_TARGETS, "A sector's ceiling is below its floor.",
          "It acts as a closed door.", "If that is not meant, correct the heights."),
     EACH(SECTOR, inverted_sector)},
    {RULE("unknown-sector-special", ERROR, ALL_TARGETS,
          "The target does not know a sector's special.",
          "The original stops once a player stands on its floor; ports ignore it.",
          "Change the special, or the target."),
     EACH(SECTOR, unknown_sector_special)},
    {RULE("map-extent", WARNING, BUT(UDMF), "The map is wider or taller than 32,767 units.",
          "Distances wrap round, so far walls vanish and collision fails.",
          "Bring the map's parts closer together."),
     ONCE(map_extent)},
    END_OF_RULES,
};
