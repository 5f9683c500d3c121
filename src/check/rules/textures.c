// Rules on the names of textures and flats: missing, unknown or needless.
#include "assets/textures.h"
#include "check/walls.h"

#define FAMILY "Textures"

enum { FLAT_BYTES = 64 * 64 };

// The original takes its first texture for none.
static bool draws_nothing(const ndl_inspection *in, const char *name)
{
    return ndl_names_no_texture(name) || (in->assets && in->target != NDL_TARGET_UDMF &&
                                          !ndl_assets_find_texture(in->assets, name));
}

static int32_t height_of(ndl_part part, const ndl_pose *near, const ndl_pose *far)
{
    ndl_strip strip = ndl_part_strip(part, near, far);
    return strip.top - strip.bottom;
}

static bool has_fake_heights(const ndl_inspection *in, uint32_t sector)
{
    const ndl_sector *s = &in->map->sectors[sector];
    return in->uses[sector].lines[NDL_USE_FAKE_HEIGHTS] != NDL_NONE ||
           s->extras & NDL_EXTRA_SLOPE || (in->dialect == NDL_DIALECT_ZDOOM && s->tag);
}

// The tallest that the part gets as `mover` goes through its poses, wherever the other sector is.
static int32_t height_when_moved(const ndl_inspection *in, ndl_part part, const uint32_t *sectors,
                                 int mover)
{
    const ndl_sector_reach *moving = &in->reach->sectors[sectors[mover]];
    const ndl_sector_reach *other = &in->reach->sectors[sectors[!mover]];
    int32_t tallest = 0;
    for (uint32_t i = 1; i < moving->pose_count; i++) {
        // The other is put wherever it hides most of the part.
        ndl_pose hiding = mover ? (ndl_pose){other->floor.high, other->ceiling.low}
                                : (ndl_pose){other->floor.low, other->ceiling.high};
        int32_t height = mover ? height_of(part, &hiding, &moving->poses[i])
                               : height_of(part, &moving->poses[i], &hiding);
        tallest = NDL_MAX(tallest, height);
    }
    return tallest;
}

// The game fills a gap with the flat from beyond it. A pit that lacks the part all round, under a
// level rim, is how deep water and false ceilings are made.
static bool is_flooded(const ndl_inspection *in, uint32_t face, ndl_part part)
{
    enum { LEAST_FACES = 3, MOST_FACES = 256 };
    const ndl_map *map = in->map;
    const ndl_groups *faces = &in->survey.area_faces;
    const ndl_sector_reach *sectors = in->reach->sectors;
    const ndl_pose *pit = sectors[ndl_face_sector(map, face)].poses;
    int32_t depth = height_of(part, pit, sectors[ndl_face_neighbour(map, face)].poses);
    uint32_t area = in->survey.face_areas[face], rim = 0;
    uint32_t end = NDL_MIN(faces->starts[area + 1], faces->starts[area] + MOST_FACES);
    for (uint32_t i = faces->starts[area]; i < end; i++) {
        uint32_t other = faces->items[i], far = ndl_face_neighbour(map, other);
        uint32_t side = map->lines[other / 2].side[other % 2];
        if (far == NDL_NONE || side == NDL_NONE)
            continue;
        int32_t height = height_of(part, pit, sectors[far].poses);
        bool is_bare = draws_nothing(in, ndl_part_texture(&map->sides[side], part));
        if (height > 0 && is_bare != (height == depth))
            return false;
        rim += height == depth;
    }
    return rim >= LEAST_FACES;
}

// The flat floods a very low step. If it is the same flat, that only shifts a change of light.
static bool is_light_step(const ndl_map *map, const uint32_t *sectors, ndl_part part,
                          int32_t height)
{
    enum { TALLEST = 2 };
    const ndl_sector *a = &map->sectors[sectors[0]], *b = &map->sectors[sectors[1]];
    return height <= TALLEST && !(part == NDL_UPPER ? strcmp(a->ceiling_flat, b->ceiling_flat)
                                                    : strcmp(a->floor_flat, b->floor_flat));
}

// Where no player can stand before a gap, it is often out of sight too.
static void check_gap(ndl_inspection *in, uint32_t face, ndl_part part)
{
    const ndl_map *map = in->map;
    uint32_t sectors[2] = {ndl_face_sector(map, face), ndl_face_neighbour(map, face)};
    const ndl_pose *near = in->reach->sectors[sectors[0]].poses;
    const ndl_pose *far = sectors[1] == NDL_NONE ? NULL : in->reach->sectors[sectors[1]].poses;
    // The sides of one step or pit are one fault.
    ndl_blame blame = ndl_caused_by(sectors[far != NULL], ndl_on_face(map, face));
    if (!far) {
        const ndl_sector_reach *own = &in->reach->sectors[sectors[0]];
        if (part == NDL_MIDDLE && own->ceiling.high > own->floor.low &&
            ndl_face_sector(map, face ^ 1) == NDL_NONE)
            ndl_flag_on(in, blame, "has no middle texture on a solid wall");
        return;
    }
    if (part == NDL_MIDDLE || sectors[0] == sectors[1] || ndl_is_under_sky(in, face, part))
        return;
    bool is_trick = !ndl_is_entered(in, face) || has_fake_heights(in, sectors[0]) ||
                    has_fake_heights(in, sectors[1]) ||
                    (part == NDL_UPPER && ndl_has_sky(in, sectors[0]));
    int32_t height = height_of(part, near, far);
    if (height > 0) {
        blame.most = ndl_note_if(is_trick || is_light_step(map, sectors, part, height) ||
                                 is_flooded(in, face, part));
        ndl_flag_on(in, blame, "has no %s texture on a wall %d units tall", ndl_part_name(part),
                    height);
        return;
    }
    for (int mover = 0; mover < 2 && height <= 0; mover++) {
        height = height_when_moved(in, part, sectors, mover);
        blame = ndl_caused_by(sectors[mover], blame);
        blame.most = ndl_note_if(is_trick || is_light_step(map, sectors, part, height));
        if (height > 0)
            ndl_flag_on(in, blame,
                        "has no %s texture on the %d units that show when sector %u moves",
                        ndl_part_name(part), height, sectors[mover]);
    }
}

static void missing_texture(ndl_inspection *in, uint32_t index)
{
    static const ndl_number_range undrawn[] = {
        {9, 9}, {156, 156}, {181, 182}}; // Horizon, portal, slope, mirror.
    const ndl_line *line = &in->map->lines[index];
    if (in->dialect == NDL_DIALECT_ZDOOM && NDL_IN_RANGES(undrawn, line->special))
        return;
    for (uint32_t face = 2 * index; face < 2 * index + 2; face++) {
        if (line->side[face % 2] == NDL_NONE || !ndl_is_exposed(in, face))
            continue;
        for (ndl_part part = NDL_UPPER; part < NDL_PART_COUNT; part++)
            if (draws_nothing(in, ndl_part_texture(&in->map->sides[line->side[face % 2]], part)))
                check_gap(in, face, part);
    }
}

static void hyphen_texture(ndl_inspection *in, uint32_t index)
{
    for (ndl_part part = NDL_UPPER; part < NDL_PART_COUNT && in->side_lines[index] != NDL_NONE;
         part++) {
        const char *name = ndl_part_texture(&in->map->sides[index], part);
        if (name[0] == '-' && name[1])
            ndl_flag_on(in,
                        ndl_caused_by(ndl_hash_of_name(name), ndl_on(NDL_OBJECT_SIDEDEF, index)),
                        "has the %s texture %s, which counts as none", ndl_part_name(part), name);
    }
}

static bool port_may_know(const ndl_inspection *in, const char *name)
{
    return in->target == NDL_TARGET_UDMF && ndl_zdoom_knows_texture(in->facts, name);
}

// These specials keep the names of colour maps, or colours, in their sidedef.
static bool holds_other_names(const ndl_inspection *in, uint32_t line)
{
    static const ndl_number_range boom[] = {{242, 242}, {260, 260}};
    static const ndl_number_range zdoom[] = {{160, 160}, {190, 190}, {208, 209}};
    int32_t special = line == NDL_NONE ? 0 : in->map->lines[line].special;
    if (in->dialect == NDL_DIALECT_ZDOOM)
        return NDL_IN_RANGES(zdoom, special);
    return (in->dialect == NDL_DIALECT_BOOM || in->dialect == NDL_DIALECT_MBF21) &&
           NDL_IN_RANGES(boom, special);
}

// Once for each name.
static void unknown_textures(ndl_inspection *in)
{
    uint32_t parts = in->assets ? NDL_PART_COUNT * in->map->side_count : 0, count = 0;
    ndl_keyed *unknown = NDL_NEW(&in->scratch, ndl_keyed, parts);
    for (uint32_t i = 0; unknown && i < parts; i++) {
        const char *name =
            ndl_part_texture(&in->map->sides[i / NDL_PART_COUNT], i % NDL_PART_COUNT);
        if (!ndl_names_no_texture(name) && !ndl_is_listed_texture(in->facts, name) &&
            !port_may_know(in, name) && !holds_other_names(in, in->side_lines[i / NDL_PART_COUNT]))
            unknown[count++] = (ndl_keyed){ndl_hash_of_name(name), i};
    }
    count = ndl_count_alike(unknown, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t side = unknown[i].index / NDL_PART_COUNT;
        ndl_part part = unknown[i].index % NDL_PART_COUNT;
        const char *name = ndl_part_texture(&in->map->sides[side], part);
        // Some of MBF21's ports read such pictures, and some do not.
        bool is_picture = ndl_assets_find_texture(in->assets, name) != NDL_NONE;
        bool is_mild =
            in->target == NDL_TARGET_UDMF || (is_picture && in->target == NDL_TARGET_MBF21);
        ndl_flag_on(in, ndl_at_most(ndl_warning_if(is_mild), ndl_on(NDL_OBJECT_SIDEDEF, side)),
                    "has the unknown %s texture %s%s%s", ndl_part_name(part), name,
                    is_picture ? ", which is only between TX_ markers" : "",
                    ndl_as_do_others(unknown[i].key, "wall").text);
    }
}

// Planes are numbered 2 * sector + ndl_plane.
static const char *flat_of(const ndl_map *map, uint32_t plane)
{
    const ndl_sector *sector = &map->sectors[plane / 2];
    return plane % 2 == NDL_FLOOR ? sector->floor_flat : sector->ceiling_flat;
}

static void check_flat(ndl_inspection *in, uint32_t plane, ndl_phrase others)
{
    const char *name = flat_of(in->map, plane),
               *which = plane % 2 == NDL_FLOOR ? "floor" : "ceiling";
    ndl_blame blame = ndl_on(NDL_OBJECT_SECTOR, plane / 2);
    blame.most = ndl_warning_if(in->target == NDL_TARGET_UDMF);
    if (!name[0] || !strcmp(name, "-")) {
        ndl_flag_on(in, ndl_under("missing-flat", blame), "has no %s flat%s", which, others.text);
        return;
    }
    if (!in->assets)
        return;
    const ndl_lump *last = ndl_stack_find(in->facts->stack, NDL_NAMESPACE_GLOBAL, name);
    bool is_flat = ndl_assets_find_flat(in->assets, name) != NDL_NONE;
    bool is_marked =
        is_flat &&
        ndl_stack_find(in->facts->stack, NDL_NAMESPACE_FLATS, name)->space == NDL_NAMESPACE_FLATS;
    // The original's way with markers is a matter for the whole stack: see flat-markers.
    if (is_flat && !is_marked && in->target >= NDL_TARGET_BOOM && in->target <= NDL_TARGET_MBF21 &&
        !ndl_wad_find(last->wad, "F_END"))
        ndl_flag_on(in, blame, "has the %s flat %s, which is outside all flat markers%s", which,
                    name, others.text);
    else if (!is_flat && !port_may_know(in, name))
        ndl_flag_on(in, blame, "has the unknown %s flat %s%s", which, name, others.text);
    else if (is_flat && last && last->space != NDL_NAMESPACE_FLATS &&
             last->bytes.size != FLAT_BYTES)
        ndl_flag_on(in, ndl_under("hidden-flat", blame),
                    "has the %s flat %s, which lump %u of %s hides", which, name, last->index,
                    last->wad->path);
}

// Once for each name.
static void check_flats(ndl_inspection *in)
{
    uint32_t count = 2 * in->map->sector_count;
    ndl_keyed *planes = NDL_NEW(&in->scratch, ndl_keyed, count);
    if (!planes)
        return;
    for (uint32_t i = 0; i < count; i++)
        planes[i] = (ndl_keyed){ndl_hash_of_name(flat_of(in->map, i)), i};
    count = ndl_count_alike(planes, count);
    for (uint32_t i = 0; i < count; i++)
        check_flat(in, planes[i].index, ndl_as_do_others(planes[i].key, "plane"));
}

// A texture may be there only for its height, or to be a switch that is heard.
static void unseen_texture(ndl_inspection *in, uint32_t index)
{
    const ndl_map *map = in->map;
    for (uint32_t face = 2 * index; face < 2 * index + 2 && !map->lines[index].special; face++) {
        uint32_t near = ndl_face_sector(map, face), far = ndl_face_neighbour(map, face);
        if (near == NDL_NONE || far == NDL_NONE || has_fake_heights(in, near) ||
            has_fake_heights(in, far))
            continue;
        const ndl_sector_reach *a = &in->reach->sectors[near], *b = &in->reach->sectors[far];
        const ndl_side *side = &map->sides[map->lines[index].side[face % 2]];
        bool upper = !ndl_names_no_texture(side->upper) && a->ceiling.high <= b->ceiling.low;
        bool lower = !ndl_names_no_texture(side->lower) && a->floor.low >= b->floor.high;
        if (upper || lower)
            ndl_flag_on(in, ndl_on_face(map, face), "has %s that never show%s",
                        upper && lower ? "upper and lower textures"
                        : upper        ? "an upper texture"
                                       : "a lower texture",
                        upper && lower ? "" : "s");
    }
}

#define REFUSES "Most engines stop as they load the map, even if it is never seen."

const ndl_rule_row ndl_texture_rules[] = {
    {RULE("missing-texture", WARNING, ALL_TARGETS,
          "A wall that shows, at the start or once a sector has moved, has no texture.",
          "A hall of mirrors shows, or the floor or ceiling floods the gap.", "Give it a texture."),
     EACH(LINEDEF, missing_texture)},
    {RULE("hyphen-texture", WARNING, ALL_TARGETS, "A texture's name starts with a hyphen.",
          "The game reads it as no texture.", "Remove the hyphen, or the rest of the name."),
     EACH(SIDEDEF, hyphen_texture)},
    {RULE("unknown-texture", ERROR, ALL_TARGETS, "A sidedef names a texture that no WAD defines.",
          REFUSES, "Correct the name, or check with the right IWAD and texture pack."),
     ONCE(unknown_textures), BY_EXAMPLE},
    {RULE("missing-flat", ERROR, ALL_TARGETS, "A floor or ceiling has no flat.", REFUSES,
          "Give it a flat."),
     BY_EXAMPLE},
    {RULE("unknown-flat", ERROR, ALL_TARGETS, "A sector names a flat that no WAD has.", REFUSES,
          "Correct the name, or check with the right IWAD and texture pack."),
     ONCE(check_flats), BY_EXAMPLE},
    {RULE("hidden-flat", WARNING, ORIGINALS, "A later lump that is no flat has a flat's name.",
          "The original looks among all lumps, and draws that one as the floor.",
          "Rename one of them."),
     BY_EXAMPLE},
    {RULE("unseen-texture", NOTE, ALL_TARGETS, "An upper or lower texture can never show.",
          "It is loaded for nothing.", "Remove it."),
     EACH(LINEDEF, unseen_texture)},
    END_OF_RULES,
};
