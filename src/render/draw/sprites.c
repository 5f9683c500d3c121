// Drawing sprites from far to near, each after the two-sided middles behind it; then the weapon.
#include <stdlib.h>

#include "map/tree.h"
#include "render/draw/texturing.h"
#include "render/visibility/visibility.h"

enum { UNCLIPPED = -1, FIRST_GREEN = 0x70, FIRST_RAVEN_GREEN = 225, RAMP_LENGTH = 16 };

static int compare_sprites(const void *left, const void *right)
{
    const ndl_sprite *a = left, *b = right;
    if (a->scale != b->scale)
        return a->scale < b->scale ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

// Vanilla: R_SortVisSprites
void ndl_sort_sprites(ndl_draw_list *frame)
{
    if (frame->counts.of[NDL_VISSPRITES])
        qsort(frame->sprites, frame->counts.of[NDL_VISSPRITES], sizeof *frame->sprites,
              compare_sprites);
}

// A ghost's weapon has its sector's light, even if it is bright or a power has fixed the colormap.
static uint32_t shade_of(const ndl_painter *p, const ndl_sprite *sprite, bool is_weapon)
{
    if (is_weapon && sprite->look.translucent && p->frame->scene->has_ghosts)
        return p->frame->projection
            ->wall_shades[ndl_light_band(p, sprite->light)][sprite->nearness];
    return sprite->look.full_bright && !p->options->fixed_colormap
               ? 0
               : ndl_shade(ndl_wall_shading(p, sprite->light), (uint32_t)sprite->nearness);
}

// NULL for fuzz. `spare` is used for a player's colours.
// Vanilla: R_InitTranslationTables, R_DrawTranslatedColumn
static const uint8_t *sprite_colours(ndl_painter *p, const ndl_sprite *sprite, bool is_weapon,
                                     uint8_t spare[NDL_PALETTE_COLOURS])
{
    static const uint8_t ramps[] = {
        [NDL_STYLE_INDIGO] = 0x60,      [NDL_STYLE_BROWN] = 0x40,    [NDL_STYLE_RED] = 0x20,
        [NDL_STYLE_RAVEN_YELLOW] = 114, [NDL_STYLE_RAVEN_RED] = 145, [NDL_STYLE_RAVEN_BLUE] = 190};
    ndl_look look = sprite->look;
    if (look.style == NDL_STYLE_FUZZ)
        return NULL;
    const uint8_t *colours = p->colormap[shade_of(p, sprite, is_weapon)];
    if (look.style >= NDL_COUNT(ramps) || !ramps[look.style])
        return colours;
    ndl_fill_listed(p); // Or they would be lit after the memos were forgotten.
    memcpy(spare, colours, NDL_PALETTE_COLOURS);
    memcpy(spare + (look.style < NDL_STYLE_RAVEN_YELLOW ? FIRST_GREEN : FIRST_RAVEN_GREEN),
           colours + ramps[look.style], RAMP_LENGTH);
    for (size_t i = 0; i < NDL_LIT_COLUMNS; i++)
        p->memos[i].texels = NULL;
    return spare;
}

// Vanilla: R_DrawVisSprite
static void paint_sprite(ndl_painter *p, const ndl_sprite *sprite, ndl_range columns,
                         bool is_weapon)
{
    int32_t rows_up = is_weapon ? p->frame->projection->shear : 0; // Looking does not move it.
    uint8_t spare[NDL_PALETTE_COLOURS];
    ndl_blend_with(p, sprite->look.translucent ? NDL_DEFAULT_TRANMAP : 0);
    ndl_stretch stretch =
        ndl_stretch_of(p->frame->projection, sprite->top, sprite->scale, sprite->v_step,
                       sprite_colours(p, sprite, is_weapon, spare), NDL_PALETTE_COLOURS);
    stretch.top_row -= (int64_t)rows_up * NDL_UNIT;
    stretch.origin += rows_up * stretch.step;
    if (stretch.colours)
        p->dirty = ndl_hull(p->dirty, columns);
    else
        ndl_flush(p);
    if (sprite->picture.bytes.size)
        ndl_paint_picture(p, &stretch, sprite, columns);
    if (stretch.colours == spare)
        ndl_fill_listed(p);
    memset(p->rows + columns.start, UNCLIPPED,
           (size_t)(columns.end - columns.start) * sizeof *p->rows);
}

// Vanilla: R_PointOnSegSide
static bool is_behind(const ndl_draw_list *frame, const ndl_wall *wall, const ndl_sprite *sprite)
{
    bool first = wall->first_scale < sprite->scale, last = wall->last_scale < sprite->scale;
    if (first == last)
        return first;
    const ndl_vertex *vertices = frame->scene->tree->vertices;
    ndl_vertex from = vertices[wall->face->vertex[0]], to = vertices[wall->face->vertex[1]];
    ndl_node line = {
        .x = from.x, .y = from.y, .dx = ndl_sub(to.x, from.x), .dy = ndl_sub(to.y, from.y)};
    return ndl_node_side(&line, sprite->x, sprite->y) == NDL_FRONT;
}

// Four columns' rows. Every processor has registers of this size, or the compiler makes do.
typedef int16_t four_rows __attribute__((vector_size(4 * sizeof(ndl_rows))));

static four_rows four_of(ndl_rows rows)
{
    return (four_rows){rows.start, rows.end, rows.start, rows.end,
                       rows.start, rows.end, rows.start, rows.end};
}

// Sets each edge that is still unclipped: to its window's where `from_window` has all bits set.
static void clip_rows(ndl_rows *rows, const ndl_rows *windows, int32_t count, ndl_rows from_window,
                      ndl_rows otherwise)
{
    four_rows taken = four_of(from_window), given = four_of(otherwise);
    four_rows left = (four_rows){0, 0, -1, -1, -2, -2, -3, -3} + (int16_t)count;
    for (int32_t i = 0; i < count; i += 4, left -= 4) {
        four_rows own, window;
        memcpy(&own, rows + i, sizeof own);
        memcpy(&window, windows + i, sizeof window);
        own &= (window & taken) | given | (own != UNCLIPPED) | (left <= 0);
        memcpy(rows + i, &own, sizeof own);
    }
}

// The furthest wall in front of a sprite has the narrowest window, so the first to clip a column
// decides it. A drop in the floor hides nothing that stands above its edge, and likewise a ceiling.
static void clip_sprite(const ndl_painter *p, const ndl_sprite *sprite, const ndl_wall *wall,
                        ndl_range columns)
{
    const ndl_draw_list *frame = p->frame;
    bool shut_above = wall->parts & (NDL_PART_SOLID | NDL_PART_SHUT_ABOVE);
    bool shut_below = wall->parts & (NDL_PART_SOLID | NDL_PART_SHUT_BELOW);
    bool above = shut_above, below = shut_below;
    if (!(wall->parts & NDL_PART_SOLID)) {
        const ndl_scene_sector *front = &frame->fronts.sectors[wall->sector];
        const ndl_scene_sector *back = &frame->backs.sectors[wall->face->back];
        ndl_fixed top = ndl_add(sprite->top, frame->eye.view.z);
        above |= wall->parts & NDL_PART_HIDES_ABOVE &&
                 !(front->ceiling < back->ceiling && top <= front->ceiling);
        below |= wall->parts & NDL_PART_HIDES_BELOW &&
                 !(front->floor > back->floor && sprite->z >= front->floor);
    }
    ndl_rows from_window = {above && !shut_above ? -1 : 0, below && !shut_below ? -1 : 0};
    ndl_rows otherwise = {!above       ? UNCLIPPED
                          : shut_above ? (int16_t)frame->projection->height
                                       : 0,
                          below ? 0 : UNCLIPPED};
    clip_rows(p->rows + columns.start,
              ndl_wall_runs(frame, wall, NDL_RUN_WINDOW) + (columns.start - wall->columns.start),
              columns.end - columns.start, from_window, otherwise);
}

// Vanilla: R_DrawSprite
static void draw_sprite(ndl_painter *p, const ndl_sprite *sprite)
{
    const ndl_draw_list *frame = p->frame;
    ndl_range columns = ndl_overlap(sprite->columns, p->strip);
    if (columns.start >= columns.end)
        return;
    // Few of the blockers overlap it, and which cannot be predicted.
    ndl_blocker *overlapping = p->blockers + p->blocker_count, *next = overlapping;
    for (const ndl_blocker *blocker = p->blockers; blocker < overlapping; blocker++) {
        *next = *blocker;
        next += (blocker->start < columns.end) & (blocker->end > columns.start);
    }
    while (next > overlapping) {
        next--;
        ndl_range shared = ndl_overlap(columns, (ndl_range){next->start, next->end});
        const ndl_wall *wall = &frame->walls[next->wall];
        if (!is_behind(frame, wall, sprite))
            clip_sprite(p, sprite, wall, shared);
        else if (wall->parts & NDL_PART_MASKED)
            ndl_draw_masked(p, wall, shared);
    }
    paint_sprite(p, sprite, columns, false);
}

static void list_blockers(ndl_painter *p)
{
    const uint32_t blocking = NDL_PART_SOLID | NDL_PART_MASKED | NDL_PART_HIDES_ABOVE |
                              NDL_PART_HIDES_BELOW | NDL_PART_SHUT_ABOVE | NDL_PART_SHUT_BELOW;
    const ndl_wall *walls = p->frame->walls;
    size_t count = 0;
    for (uint32_t i = 0; i < p->frame->counts.of[NDL_DRAWSEGS]; i++) {
        ndl_range shared = ndl_overlap(walls[i].columns, p->strip);
        p->blockers[count] = (ndl_blocker){(int16_t)shared.start, (int16_t)shared.end, i};
        count += (shared.start < shared.end) & !!(walls[i].parts & blocking);
    }
    p->blocker_count = count;
}

// Vanilla: R_DrawMasked, R_DrawPlayerSprites
static void draw_batch(ndl_painter *p, const void *unused)
{
    (void)unused;
    const ndl_draw_list *frame = p->frame;
    p->dirty = NDL_NO_COLUMNS;
    list_blockers(p);
    for (uint32_t i = 0; i < frame->counts.of[NDL_VISSPRITES]; i++)
        draw_sprite(p, &frame->sprites[i]);
    for (size_t i = p->blocker_count; i-- > 0;)
        if (frame->walls[p->blockers[i].wall].parts & NDL_PART_MASKED)
            ndl_draw_masked(p, &frame->walls[p->blockers[i].wall], p->strip);
    for (uint32_t i = 0; i < p->options->weapon_count; i++) {
        ndl_sprite weapon;
        if (!ndl_project_weapon(frame, &p->options->weapons[i], &weapon))
            continue;
        ndl_range columns = ndl_overlap(weapon.columns, p->strip);
        if (columns.start < columns.end)
            paint_sprite(p, &weapon, columns, true);
    }
}

void ndl_draw_sprites(ndl_painter *p)
{
    ndl_paint_in_batches(p, p->strip, draw_batch, NULL);
}
