// Drawing the automap.
#include <math.h>
#include <stdlib.h>

#include "base/fixed.h"
#include "base/memory.h"
#include "ui/plotter.h"

enum { GRID_STEP = 128, GRID_MARGIN = 8, TELEPORT_ONCE = 39, ROWS_PER_THICKNESS = 360 };
enum { FADE_STEP = 4 }; // On the screen.

static const ndl_map_stroke triangle_strokes[] = {
    {{-5, -7}, {10, 0}}, {{10, 0}, {-5, 7}}, {{-5, 7}, {-5, -7}}};
static const ndl_figure triangle = {triangle_strokes, NDL_COUNT(triangle_strokes), 1.6};

static ndl_spot spot_of(ndl_fixed x, ndl_fixed y)
{
    return (ndl_spot){ndl_to_real(x), ndl_to_real(y)};
}

// The lines are those of the usual blockmap, which starts a little outside the map.
static void draw_grid(const ndl_plotter *p, const ndl_box *bounds, ndl_map_pen pen)
{
    ndl_spot low = p->corner, origin = spot_of(bounds->left, bounds->bottom);
    ndl_spot high = {low.x + p->image.width / p->scale, low.y + p->image.height / p->scale};
    // Turning brings more into view.
    double more = p->turn.x < 1 ? fmax(high.x - low.x, high.y - low.y) / 2 : 0;
    low = (ndl_spot){low.x - more, low.y - more};
    high = (ndl_spot){high.x + more, high.y + more};
    origin = (ndl_spot){origin.x - GRID_MARGIN, origin.y - GRID_MARGIN};
    for (int i = (int)ceil((low.x - origin.x) / GRID_STEP); origin.x + i * GRID_STEP < high.x;
         i++) {
        double x = origin.x + i * GRID_STEP;
        ndl_plot_stroke(p, (ndl_map_stroke){{x, low.y}, {x, high.y}}, pen);
    }
    for (int i = (int)ceil((low.y - origin.y) / GRID_STEP); origin.y + i * GRID_STEP < high.y;
         i++) {
        double y = origin.y + i * GRID_STEP;
        ndl_plot_stroke(p, (ndl_map_stroke){{low.x, y}, {high.x, y}}, pen);
    }
}

static bool is_known(const ndl_automap_view *view, uint32_t index, bool reveals)
{
    uint32_t flags = ndl_world_map(view->world)->lines[index].flags;
    return reveals ||
           (!(flags & NDL_LINE_HIDDEN) && (view->seen_lines[index] || flags & NDL_LINE_MAPPED));
}

static bool is_found_secret(const ndl_world *world, uint32_t sector)
{
    const ndl_profile *profile = ndl_world_profile(world);
    if (sector == NDL_NONE)
        return false;
    int32_t first = ndl_world_map(world)->sectors[sector].special,
            now = ndl_world_sectors(world)[sector].special;
    return first != now && ndl_profile_sector_special(profile, first).is_secret &&
           !ndl_profile_sector_special(profile, now).is_secret;
}

// A line that the mapper has disguised as a wall does not give its special away.
static int highlight_of(const ndl_automap_style *style, const ndl_world *world, uint32_t index)
{
    const ndl_map *map = ndl_world_map(world);
    const ndl_line *line = &map->lines[index];
    int32_t number = line->flags & NDL_LINE_SECRET ? 0 : ndl_world_line_specials(world)[index];
    if (number) {
        ndl_line_special special = ndl_profile_line_special(ndl_world_profile(world), number);
        if (special.lock)
            return style->locks[special.key];
        if (special.effect.kind == NDL_EFFECT_EXIT || special.effect.kind == NDL_EFFECT_SECRET_EXIT)
            return style->exit;
    }
    bool is_secret = is_found_secret(world, ndl_line_sector(map, line, NDL_FRONT)) ||
                     is_found_secret(world, ndl_line_sector(map, line, NDL_BACK));
    return is_secret ? style->secret : NDL_NOT_DRAWN;
}

static bool choose(ndl_map_pen *pen, ndl_map_pen chosen)
{
    *pen = chosen;
    return true;
}

// False if the line is left out.
// Vanilla: AM_drawWalls
static bool find_pen(const ndl_automap_view *view, uint32_t index, bool reveals, ndl_map_pen *pen)
{
    const ndl_automap_style *style = view->style;
    const ndl_map *map = ndl_world_map(view->world);
    const ndl_line *line = &map->lines[index];
    if ((line->flags & NDL_LINE_HIDDEN) && !reveals)
        return false;
    if (!is_known(view, index, reveals))
        return ndl_world_player(view->world, view->player)->powers[NDL_POWER_MAP] &&
               choose(pen, ndl_plain_pen(style->unseen));
    uint32_t front = ndl_line_sector(map, line, NDL_FRONT);
    uint32_t back = ndl_line_sector(map, line, NDL_BACK);
    int32_t number = ndl_world_line_specials(view->world)[index];
    if (front == NDL_NONE || back == NDL_NONE)
        return choose(pen, style->wall);
    if (number == TELEPORT_ONCE)
        return choose(pen, style->teleporter);
    if (line->flags & NDL_LINE_SECRET)
        return choose(pen, style->wall);
    if (number && number >= style->first_door && number <= style->last_door) {
        ndl_line_special door = ndl_profile_line_special(ndl_world_profile(view->world), number);
        return door.lock && choose(pen, ndl_plain_pen(style->locks[door.key]));
    }
    const ndl_sector_state *sectors = ndl_world_sectors(view->world);
    if (sectors[front].floor != sectors[back].floor)
        return choose(pen, style->floor_step);
    if (sectors[front].ceiling != sectors[back].ceiling)
        return choose(pen, style->ceiling_step);
    return reveals && choose(pen, ndl_plain_pen(style->level_line));
}

static ndl_map_stroke stroke_of(const ndl_map *map, uint32_t line)
{
    ndl_vertex from = map->vertices[map->lines[line].vertex[0]],
               to = map->vertices[map->lines[line].vertex[1]];
    return (ndl_map_stroke){spot_of(from.x, from.y), spot_of(to.x, to.y)};
}

static void draw_lines(const ndl_plotter *p, const ndl_automap_view *view, bool reveals)
{
    const ndl_map *map = ndl_world_map(view->world);
    for (uint32_t i = 0; i < map->line_count; i++) {
        ndl_map_pen pen;
        if (find_pen(view, i, reveals, &pen))
            ndl_plot_stroke(p, stroke_of(map, i), pen);
    }
    // Doom's walls are red already, so highlights are thicker too.
    ndl_plotter thick = *p;
    thick.thickness *= 2;
    for (uint32_t i = 0; i < map->line_count && view->highlights; i++) {
        int colour =
            is_known(view, i, reveals) ? highlight_of(view->style, view->world, i) : NDL_NOT_DRAWN;
        if (colour != NDL_NOT_DRAWN)
            ndl_plot_stroke(colour == view->style->secret ? p : &thick, stroke_of(map, i),
                            ndl_plain_pen((uint8_t)colour));
    }
}

static ndl_view place_of(const ndl_object *object)
{
    return (ndl_view){.x = object->x, .y = object->y, .angle = object->angle};
}

static void draw_players(const ndl_plotter *p, const ndl_automap_view *view)
{
    uint32_t count;
    const ndl_object *objects = ndl_world_objects(view->world, &count);
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        const ndl_player *player = ndl_world_player(view->world, i);
        if (!(player->flags & NDL_PLAYER_PRESENT) || (view->hides_others && i != view->player))
            continue;
        uint8_t colour = !view->is_multiplayer                    ? view->style->player
                         : player->powers[NDL_POWER_INVISIBILITY] ? view->style->invisible_player
                                                                  : view->style->players[i];
        ndl_plot_figure(p, &view->style->arrow,
                        i == view->player ? view->eye : place_of(&objects[player->body]), colour);
    }
}

static void draw_things(const ndl_plotter *p, const ndl_automap_view *view, bool shows_all)
{
    const ndl_automap_style *style = view->style;
    bool shows_keys = style->key.count && view->shows_keys;
    uint32_t count;
    const ndl_object *objects = ndl_world_objects(view->world, &count);
    for (const ndl_object *object = objects; object < objects + count; object++) {
        if (object->slot_use != NDL_SLOT_LIVE || object->flags & NDL_FLAG_NO_SECTOR)
            continue;
        if (shows_all)
            ndl_plot_figure(p, &triangle, place_of(object), style->thing);
        for (int key = NDL_KEY_BLUE; shows_keys && key <= NDL_KEY_RED; key++)
            if (object->type == style->key_things[key])
                ndl_plot_figure(p, &style->key, (ndl_view){.x = object->x, .y = object->y},
                                style->locks[key]);
    }
}

static void draw_marks(const ndl_canvas *canvas, const ndl_plotter *p, const ndl_automap *automap,
                       const char *prefix)
{
    enum { MARK_HEIGHT = 6 };
    for (uint32_t i = 0; i < NDL_MIN(automap->marks_made, NDL_AUTOMAP_MARKS); i++) {
        ndl_spot at = ndl_plotted(p, automap->marks[i]);
        double x = (at.x - ndl_canvas_x(canvas, 0)) * SCREEN_WIDTH / canvas->screen_width;
        double y = at.y * SCREEN_HEIGHT / canvas->image.height;
        if (at.x >= 0 && at.x < p->image.width && y >= 0 && y <= automap->height - MARK_HEIGHT)
            ndl_canvas_picture(canvas, (int32_t)x, (int32_t)y,
                               ndl_lump_name("%s%u", prefix, i).text);
    }
}

static void draw_background(const ndl_canvas *canvas, const ndl_automap *automap, const char *name)
{
    int32_t margin = ndl_canvas_margin(canvas);
    ndl_screen_area area = {-margin, 0, SCREEN_WIDTH + 2 * margin, automap->height};
    ndl_image page =
        name ? ndl_canvas_find_raw(canvas, name, (uint32_t)area.height) : (ndl_image){0};
    if (page.pixels)
        ndl_canvas_repeat(canvas, area, &page, automap->drift_x >> 1, automap->drift_y >> 1);
    else
        ndl_canvas_fill(canvas, area.x, area.y, area.width, area.height, COLOUR_BLACK);
}

static int brightness_of(const ndl_canvas *canvas, uint8_t colour)
{
    const uint8_t *rgb = ndl_assets_palette(canvas->assets, 0)->rgb[colour];
    return (rgb[0] + rgb[1] + rgb[2]) / 3;
}

bool ndl_automap_is_faint(const ndl_canvas *canvas, const ndl_automap *automap,
                          const ndl_automap_style *style)
{
    enum { LEAST_CONTRAST = 32 };
    if (!style->background)
        return false;
    ndl_image page = ndl_canvas_find_raw(canvas, style->background, (uint32_t)automap->height);
    int sum = 0;
    for (size_t x = 0; page.pixels && x < page.width; x++)
        sum += brightness_of(canvas, page.pixels[page.height / 2 * page.pitch + x]);
    return abs(sum / SCREEN_WIDTH - brightness_of(canvas, style->wall.shades[0])) < LEAST_CONTRAST;
}

// Moving by whole pixels keeps the lines from shimmering. The size of one is rounded to 16.16, as
// in the original.
// Vanilla: AM_doFollowPlayer
static double corner_of(double centre, double scale, uint32_t pixels)
{
    double pixel = floor(NDL_UNIT / scale);
    return (floor(centre * scale) * pixel - floor(pixels * pixel / 2)) / NDL_UNIT;
}

void ndl_draw_automap(const ndl_canvas *canvas, const ndl_automap *automap,
                      const ndl_automap_view *view)
{
    const ndl_automap_style *style = view->style;
    if (!view->is_overlay)
        draw_background(canvas, automap, style->background);
    ndl_plotter p = {.image = canvas->image,
                     .scale =
                         automap->shows_all ? ndl_automap_least_scale(automap) : automap->scale,
                     .thickness = (int32_t)NDL_MAX(canvas->image.height / ROWS_PER_THICKNESS, 1),
                     .fade_step = NDL_MAX(ndl_canvas_y(canvas, FADE_STEP), 1),
                     .turn = {1, 0}};
    p.image.height = (uint32_t)ndl_canvas_y(canvas, automap->height);
    p.scale *= (double)canvas->screen_width / SCREEN_WIDTH;
    ndl_spot centre = automap->is_free ? automap->centre : spot_of(view->eye.x, view->eye.y);
    p.corner = (ndl_spot){corner_of(centre.x, p.scale, p.image.width),
                          corner_of(centre.y, p.scale, p.image.height)};
    // Panning is by the compass, so it puts north up again.
    if (view->rotates && !automap->is_free) {
        p.pivot = centre;
        p.turn = spot_of(ndl_sine(view->eye.angle), ndl_cosine(view->eye.angle));
    }
    if (automap->has_grid)
        draw_grid(&p, &automap->bounds, ndl_plain_pen(style->grid));
    draw_lines(&p, view, automap->revealed != NDL_REVEAL_NOTHING);
    draw_players(&p, view);
    draw_things(&p, view, automap->revealed == NDL_REVEAL_THINGS);
    if (style->crosshair != NDL_NOT_DRAWN)
        ndl_plot_dot(&p, (int32_t)p.image.width / 2, (int32_t)p.image.height / 2,
                     (uint8_t)style->crosshair);
    draw_marks(canvas, &p, automap, style->mark_prefix);
}
