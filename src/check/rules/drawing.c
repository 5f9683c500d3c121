// Rules on textures that exist, but that the game draws wrongly where they are.
#include <math.h>

#include "assets/textures.h"
#include "check/walls.h"

#define FAMILY "Drawing of walls"

enum { WALL_ROWS = 128 }; // The original repeats every solid wall's texture after this many.

typedef struct wall {
    uint32_t face;
    ndl_part part;
    const ndl_side *side;
    const ndl_texture *texture;
    const ndl_column_facts *columns;
    int32_t period;              // The texture's width, down to a power of two.
    int32_t first, column_count; // Those of its columns that are on the wall.
} wall;

// Returns false if nothing is drawn there, or nobody sees it.
static bool find_wall(ndl_inspection *in, uint32_t face, ndl_part part, wall *w)
{
    const ndl_line *line = &in->map->lines[face / 2];
    if (!in->assets || line->side[face % 2] == NDL_NONE || !ndl_is_exposed(in, face))
        return false;
    *w = (wall){.face = face, .part = part, .side = &in->map->sides[line->side[face % 2]]};
    uint32_t number = ndl_assets_find_texture(in->assets, ndl_part_texture(w->side, part));
    if (!number || number == NDL_NONE)
        return false;
    w->texture = ndl_assets_texture(in->assets, number);
    for (uint32_t i = 0; i < w->texture->patch_count; i++)
        if (!w->texture->patches[i].lump)
            return false;
    w->columns = ndl_assets_texture_columns(in->assets, number);
    in->scratch.failed |= !w->columns;
    for (w->period = 1; 2 * w->period <= w->texture->width;)
        w->period *= 2;
    bool scrolls = in->lines[face / 2].role == NDL_ROLE_SCROLL && face % 2 == NDL_FRONT;
    w->first = ndl_to_units(w->side->x_offset);
    w->column_count =
        scrolls ? w->period : (int32_t)fmin(ndl_line_length(in->map, line), w->period);
    return w->columns;
}

static int32_t column_at(const wall *w, int32_t step)
{
    return (w->first + step) & (w->period - 1);
}

static void medusa(ndl_inspection *in, uint32_t index)
{
    for (uint32_t face = 2 * index; face < 2 * index + 2; face++) {
        uint32_t near = ndl_face_sector(in->map, face), far = ndl_face_neighbour(in->map, face);
        wall w;
        if (far == NDL_NONE || !find_wall(in, face, NDL_MIDDLE, &w))
            continue;
        const ndl_sector_reach *a = &in->reach->sectors[near], *b = &in->reach->sectors[far];
        if (NDL_MIN(a->ceiling.high, b->ceiling.high) <= NDL_MAX(a->floor.low, b->floor.low))
            continue;
        int32_t step = 0;
        while (step < w.column_count && w.columns[column_at(&w, step)].patch_count < 2)
            step++;
        if (step == w.column_count)
            continue;
        ndl_blame blame =
            ndl_caused_by(ndl_hash_of_name(w.texture->name.text), ndl_on_face(in->map, face));
        ndl_flag_on(in, ndl_at_most(ndl_note_if(!ndl_is_in_sight(in, face)), blame),
                    "has the middle texture %s, whose column %d has %u patches",
                    w.texture->name.text, column_at(&w, step),
                    w.columns[column_at(&w, step)].patch_count);
    }
}

// The texture's row at the top of the strip, before it wraps round.
static int32_t top_row(const ndl_inspection *in, const wall *w, ndl_strip strip,
                       const ndl_pose *near, const ndl_pose *far)
{
    uint32_t flags = in->map->lines[w->face / 2].flags;
    int32_t origin = ndl_to_units(near->ceiling);
    if (w->part == NDL_MIDDLE && flags & NDL_LINE_LOWER_UNPEGGED)
        origin = ndl_to_units(near->floor) + w->texture->height;
    else if (w->part == NDL_UPPER && !(flags & NDL_LINE_UPPER_UNPEGGED))
        origin = ndl_to_units(far->ceiling) + w->texture->height;
    else if (w->part == NDL_LOWER && !(flags & NDL_LINE_LOWER_UNPEGGED))
        origin = ndl_to_units(far->floor);
    return origin + ndl_to_units(w->side->y_offset) - strip.top;
}

// Of the rows that the part shows in any pose of one of its sectors.
typedef struct rows {
    int32_t count; // The most at once.
    int32_t end;   // One past the last, within a repeat.
} rows;

static rows rows_shown(const ndl_inspection *in, const wall *w)
{
    uint32_t behind = ndl_face_neighbour(in->map, w->face);
    const ndl_sector_reach *a = &in->reach->sectors[ndl_face_sector(in->map, w->face)];
    const ndl_sector_reach *b = behind == NDL_NONE ? NULL : &in->reach->sectors[behind];
    uint32_t poses = a->pose_count;
    if (b)
        poses = ndl_is_still(a) || ndl_is_still(b) ? NDL_MAX(poses, b->pose_count) : 1;
    rows shown = {0};
    for (uint32_t i = 0; i < poses && !ndl_is_under_sky(in, w->face, w->part); i++) {
        const ndl_pose *near = &a->poses[i < a->pose_count ? i : 0];
        const ndl_pose *far = b ? &b->poses[i < b->pose_count ? i : 0] : NULL;
        ndl_strip strip = ndl_part_strip(w->part, near, far);
        int32_t count = strip.top - strip.bottom;
        if (count <= 0)
            continue;
        int32_t first = top_row(in, w, strip, near, far ? far : near) & (WALL_ROWS - 1);
        shown = (rows){NDL_MAX(shown.count, count),
                       NDL_MAX(shown.end, NDL_MIN(first + count, WALL_ROWS))};
    }
    return shown;
}

static void check_solid_wall(ndl_inspection *in, const wall *w)
{
    const ndl_texture *texture = w->texture;
    const char *part = ndl_part_name(w->part), *name = texture->name.text;
    ndl_blame blame = ndl_caused_by(ndl_hash_of_name(name), ndl_on_face(in->map, w->face));
    rows shown = rows_shown(in, w);
    if (!shown.count)
        return;
    int32_t solid = WALL_ROWS;
    bool has_holes = false, is_composite = true;
    for (int32_t step = 0; step < w->column_count; step++) {
        solid = NDL_MIN(solid, w->columns[column_at(w, step)].solid_rows);
        has_holes |= w->columns[column_at(w, step)].has_holes;
        is_composite &= w->columns[column_at(w, step)].patch_count > 1;
    }
    // Past a composite column lies the next one, and past a patch's a copy of its last pixel.
    blame.most = ndl_note_if(is_composite || shown.end <= solid + 1 || !ndl_is_original(in) ||
                             !ndl_is_in_sight(in, w->face));
    if (has_holes && (shown.end > solid || !ndl_is_original(in)))
        ndl_flag_on(in, ndl_under("see-through-wall", blame),
                    "has the %s texture %s, which has holes", part, name);
    else if (shown.end > solid)
        ndl_flag_on(in, ndl_under("tutti-frutti", blame),
                    "shows its %s texture %s down to row %d, but that has %d", part, name,
                    shown.end, solid);
    if (texture->height > WALL_ROWS && shown.count > WALL_ROWS)
        ndl_flag_on(in, ndl_under("tall-texture", blame),
                    "has the %s texture %s, which is %d rows tall", part, name, texture->height);
    if (texture->width != w->period &&
        ndl_line_length(in->map, &in->map->lines[w->face / 2]) + (w->first & (w->period - 1)) >
            w->period + 1)
        ndl_flag_on(in, ndl_under("texture-width", blame),
                    "has the %s texture %s, which is %d wide but repeats after %d", part, name,
                    texture->width, w->period);
}

static void check_solid_walls(ndl_inspection *in, uint32_t index)
{
    for (uint32_t face = 2 * index; face < 2 * index + 2; face++) {
        bool is_open = ndl_face_neighbour(in->map, face) != NDL_NONE;
        wall w;
        for (ndl_part part = NDL_UPPER; part < NDL_PART_COUNT; part++)
            if (is_open != (part == NDL_MIDDLE) && find_wall(in, face, part, &w))
                check_solid_wall(in, &w);
    }
}

// Only where one wall goes straight on into the next is a seam sure to be unwanted.
static void misaligned_texture(ndl_inspection *in, uint32_t index)
{
    const ndl_map *map = in->map;
    uint32_t next = in->survey.next_faces[2 * index];
    wall a, b;
    if (next == NDL_NONE || next % 2 == NDL_BACK || map->lines[index].side[NDL_BACK] != NDL_NONE ||
        map->lines[next / 2].side[NDL_BACK] != NDL_NONE)
        return;
    const ndl_line *line = &map->lines[index];
    ndl_vertex start = map->vertices[line->vertex[0]], end = map->vertices[line->vertex[1]];
    if (ndl_turn(start, end, map->vertices[map->lines[next / 2].vertex[1]]) != 0 ||
        !find_wall(in, 2 * index, NDL_MIDDLE, &a) || !find_wall(in, next, NDL_MIDDLE, &b) ||
        a.texture != b.texture)
        return;
    int32_t wanted = column_at(&a, (int32_t)lround(ndl_line_length(map, line)));
    int32_t slip = (column_at(&b, 0) - wanted) & (a.period - 1);
    if (slip > 1 && slip < a.period - 1)
        ndl_flag_on(in, ndl_on_face(map, next), "needs an x offset of %d to go on from linedef %u",
                    wanted, index);
}

static bool is_switch(const ndl_inspection *in, const char *name)
{
    const ndl_defs *defs = in->defs;
    for (uint32_t i = 0; i < defs->switch_count && name[0] == 'S'; i++)
        if (ndl_name_is(defs->switches[i].off, name) || ndl_name_is(defs->switches[i].on, name))
            return true;
    return false;
}

// The game changes one texture of the front sidedef: the first that it finds.
static void dead_switch(ndl_inspection *in, uint32_t index)
{
    const ndl_line *line = &in->map->lines[index];
    if (in->lines[index].trigger != NDL_TRIGGER_SWITCH || line->side[NDL_FRONT] == NDL_NONE ||
        ndl_stack_find(in->facts->stack, NDL_NAMESPACE_GLOBAL, "SWITCHES"))
        return;
    const ndl_side *side = &in->map->sides[line->side[NDL_FRONT]];
    bool is_open = ndl_face_neighbour(in->map, 2 * index) != NDL_NONE;
    const char *first = NULL;
    for (ndl_part part = NDL_UPPER; part < NDL_PART_COUNT; part++) {
        const char *name = ndl_part_texture(side, part);
        wall w = {.face = 2 * index, .part = part, .side = side};
        bool shows = part == NDL_MIDDLE ||
                     (is_open && find_wall(in, w.face, part, &w) && rows_shown(in, &w).count);
        bool works = is_switch(in, name);
        if (shows && !works && !strncmp(name, "SW", 2) && (name[2] == '1' || name[2] == '2'))
            ndl_flag(in, "has %s, which is not among the game's switches", name);
        else if (shows && works && first && !strcmp(first, name))
            ndl_flag(in, "has the switch %s twice, and only the upper one changes", name);
        first = first || !works ? first : name;
    }
}

const ndl_rule_row ndl_wall_rules[] = {
    {RULE("medusa", ERROR, ORIGINALS,
          "A two-sided middle texture shows a column that is made of several patches.",
          "It is drawn as coloured streaks, and the game slows to a crawl or crashes.",
          "Use a texture with one patch in each column."),
     EACH(LINEDEF, medusa)},
    {RULE("see-through-wall", WARNING, ALL_TARGETS, "A solid wall has a texture with holes.",
          "The holes are filled with stray pixels, or with black.", "Use a solid texture."),
     EACH(LINEDEF, check_solid_walls)},
    {RULE("tutti-frutti", WARNING, ORIGINALS,
          "A solid wall shows rows past the end of a texture that is under 128 tall.",
          "Those rows are stray pixels.",
          "Use a texture that is 128 tall, or change the wall's offset, pegging or height.")},
    {RULE("tall-texture", NOTE, ORIGINALS, "A solid wall has a texture that is over 128 tall.",
          "It starts again after 128 rows.", "Use a shorter texture, or split the wall.")},
    {RULE("texture-width", NOTE, ORIGINALS, "A wall's texture has a width that is no power of two.",
          "It starts again at the next lower power of two.", "Change the texture's width.")},
    {RULE("misaligned-texture", NOTE, BUT(UDMF),
          "A texture does not line up where one wall goes straight on into the next.",
          "A seam shows.", "Change the x offset."),
     EACH(LINEDEF, misaligned_texture)},
    {RULE("dead-switch", NOTE, DOOMS, "A switch's texture will not change when it is used.",
          "It works, but gives no sign of it.",
          "Use one of the game's switch textures, on one part of the front sidedef."),
     EACH(LINEDEF, dead_switch)},
    END_OF_RULES,
};
