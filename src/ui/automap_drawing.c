// Drawing the automap.
#include <math.h>
#include <stdlib.h>

#include "base/fixed.h"
#include "base/memory.h"
#include "ui/automap.h"

// The palette's entries that the original uses.
enum {
    COLOUR_MANY_KEYS = 4, // This and the next two are ours.
    COLOUR_EXIT = 113,
    COLOUR_SECRET = 251,
    COLOUR_FLOOR_STEP = 64,
    COLOUR_LEVEL_LINE = 96,
    COLOUR_CROSSHAIR = 96,
    COLOUR_UNSEEN = 99,
    COLOUR_GRID = 104,
    COLOUR_THING = 112,
    COLOUR_WALL = 176,
    COLOUR_TELEPORTER = 184,
    COLOUR_PLAYER = 209,
    COLOUR_CEILING_STEP = 231,
    COLOUR_INVISIBLE_PLAYER = 246,
    NOT_DRAWN = -1,
};
static const uint8_t player_colours[NDL_MAX_PLAYERS] = {112, 96, 64, 176};

enum { GRID_STEP = 128, GRID_MARGIN = 8, TELEPORT_ONCE = 39, ROWS_PER_THICKNESS = 360 };

typedef struct stroke {
    ndl_spot from, to;
} stroke;

// Figures face east.
#define ARROW_UNIT (16.0 / 7)
static const stroke arrow[] = {{{-7, 0}, {8, 0}},  {{8, 0}, {4, 2}},    {{8, 0}, {4, -2}},
                               {{-7, 0}, {-9, 2}}, {{-7, 0}, {-9, -2}}, {{-5, 0}, {-7, 2}},
                               {{-5, 0}, {-7, -2}}};
#define TRIANGLE_UNIT 1.6
static const stroke triangle[] = {{{-5, -7}, {10, 0}}, {{10, 0}, {-5, 7}}, {{-5, 7}, {-5, -7}}};

typedef struct plotter {
    ndl_image image;
    ndl_spot corner; // The map's point at the bottom left.
    double scale;    // Pixels to a map unit.
    int32_t thickness;
    ndl_spot pivot, turn; // The second is the cosine and sine by which the map is turned.
} plotter;

static void dot(const plotter *p, int32_t x, int32_t y, uint8_t colour)
{
    for (int32_t row = y; row < y + p->thickness; row++)
        for (int32_t column = x; column < x + p->thickness; column++)
            if ((uint32_t)row < p->image.height && (uint32_t)column < p->image.width)
                p->image.pixels[(size_t)row * p->image.pitch + (size_t)column] = colour;
}

static ndl_spot to_pixel(const plotter *p, ndl_spot spot)
{
    double x = spot.x - p->pivot.x, y = spot.y - p->pivot.y;
    spot = (ndl_spot){p->pivot.x + x * p->turn.x - y * p->turn.y,
                      p->pivot.y + x * p->turn.y + y * p->turn.x};
    return (ndl_spot){floor((spot.x - p->corner.x) * p->scale),
                      p->image.height - floor((spot.y - p->corner.y) * p->scale)};
}

// Takes one step for each pixel along the longer axis, but only where that is within the image.
static void draw_stroke(const plotter *p, stroke line, uint8_t colour)
{
    ndl_spot from = to_pixel(p, line.from), to = to_pixel(p, line.to);
    if (fmax(from.x, to.x) < 0 || fmin(from.x, to.x) >= p->image.width || fmax(from.y, to.y) < 0 ||
        fmin(from.y, to.y) >= p->image.height)
        return;
    int32_t start[2] = {(int32_t)from.x, (int32_t)from.y};
    int32_t span[2] = {(int32_t)to.x - start[0], (int32_t)to.y - start[1]};
    int major = abs(span[1]) >= abs(span[0]), minor = !major;
    int32_t size = (int32_t)(major ? p->image.height : p->image.width),
            end = start[major] + span[major];
    int64_t length = NDL_MAX(abs(span[major]), 1), at[2];
    int64_t last = NDL_MIN(NDL_MAX(start[major], end), size - 1);
    for (at[major] = NDL_MAX(NDL_MIN(start[major], end), 0); at[major] <= last; at[major]++) {
        int64_t aside =
            (2 * llabs(at[major] - start[major]) * abs(span[minor]) + length) / (2 * length);
        at[minor] = start[minor] + (span[minor] < 0 ? -aside : aside);
        dot(p, (int32_t)at[0], (int32_t)at[1], colour);
    }
}

static ndl_spot spot_of(ndl_fixed x, ndl_fixed y)
{
    return (ndl_spot){ndl_to_real(x), ndl_to_real(y)};
}

static void draw_figure(const plotter *p, const stroke *strokes, size_t count, double unit,
                        ndl_view place, uint8_t colour)
{
    double along = unit * ndl_to_real(ndl_cosine(place.angle));
    double across = unit * ndl_to_real(ndl_sine(place.angle));
    ndl_spot at = spot_of(place.x, place.y);
    for (const stroke *s = strokes; s < strokes + count; s++) {
        stroke turned = {
            {at.x + s->from.x * along - s->from.y * across,
             at.y + s->from.x * across + s->from.y * along},
            {at.x + s->to.x * along - s->to.y * across, at.y + s->to.x * across + s->to.y * along}};
        draw_stroke(p, turned, colour);
    }
}

// The lines are those of the usual blockmap, which starts a little outside the map.
static void draw_grid(const plotter *p, const ndl_box *bounds)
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
        draw_stroke(p, (stroke){{x, low.y}, {x, high.y}}, COLOUR_GRID);
    }
    for (int i = (int)ceil((low.y - origin.y) / GRID_STEP); origin.y + i * GRID_STEP < high.y;
         i++) {
        double y = origin.y + i * GRID_STEP;
        draw_stroke(p, (stroke){{low.x, y}, {high.x, y}}, COLOUR_GRID);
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
static int highlight_of(const ndl_world *world, uint32_t index)
{
    static const uint8_t locks[] = {[NDL_KEY_NONE] = COLOUR_MANY_KEYS,
                                    [NDL_KEY_BLUE] = 200,
                                    [NDL_KEY_YELLOW] = 161,
                                    [NDL_KEY_RED] = 174};
    const ndl_map *map = ndl_world_map(world);
    const ndl_line *line = &map->lines[index];
    int32_t number = line->flags & NDL_LINE_SECRET ? 0 : ndl_world_line_specials(world)[index];
    if (number) {
        ndl_line_special special = ndl_profile_line_special(ndl_world_profile(world), number);
        if (special.lock)
            return locks[special.key];
        if (special.effect.kind == NDL_EFFECT_EXIT || special.effect.kind == NDL_EFFECT_SECRET_EXIT)
            return COLOUR_EXIT;
    }
    bool is_secret = is_found_secret(world, ndl_line_sector(map, line, NDL_FRONT)) ||
                     is_found_secret(world, ndl_line_sector(map, line, NDL_BACK));
    return is_secret ? COLOUR_SECRET : NOT_DRAWN;
}

static int colour_of_line(const ndl_automap_view *view, uint32_t index, bool reveals)
{
    const ndl_map *map = ndl_world_map(view->world);
    const ndl_line *line = &map->lines[index];
    if ((line->flags & NDL_LINE_HIDDEN) && !reveals)
        return NOT_DRAWN;
    if (!is_known(view, index, reveals))
        return ndl_world_player(view->world, view->player)->powers[NDL_POWER_MAP] ? COLOUR_UNSEEN
                                                                                  : NOT_DRAWN;
    uint32_t front = ndl_line_sector(map, line, NDL_FRONT);
    uint32_t back = ndl_line_sector(map, line, NDL_BACK);
    if (front == NDL_NONE || back == NDL_NONE)
        return COLOUR_WALL;
    if (ndl_world_line_specials(view->world)[index] == TELEPORT_ONCE)
        return COLOUR_TELEPORTER;
    if (line->flags & NDL_LINE_SECRET)
        return COLOUR_WALL;
    const ndl_sector_state *sectors = ndl_world_sectors(view->world);
    if (sectors[front].floor != sectors[back].floor)
        return COLOUR_FLOOR_STEP;
    if (sectors[front].ceiling != sectors[back].ceiling)
        return COLOUR_CEILING_STEP;
    return reveals ? COLOUR_LEVEL_LINE : NOT_DRAWN;
}

static stroke stroke_of(const ndl_map *map, uint32_t line)
{
    ndl_vertex from = map->vertices[map->lines[line].vertex[0]],
               to = map->vertices[map->lines[line].vertex[1]];
    return (stroke){spot_of(from.x, from.y), spot_of(to.x, to.y)};
}

static void draw_lines(const plotter *p, const ndl_automap_view *view, bool reveals)
{
    const ndl_map *map = ndl_world_map(view->world);
    for (uint32_t i = 0; i < map->line_count; i++) {
        int colour = colour_of_line(view, i, reveals);
        if (colour != NOT_DRAWN)
            draw_stroke(p, stroke_of(map, i), (uint8_t)colour);
    }
    // Walls are red already, so highlights are thicker too.
    plotter thick = *p;
    thick.thickness *= 2;
    for (uint32_t i = 0; i < map->line_count && view->highlights; i++) {
        int colour = is_known(view, i, reveals) ? highlight_of(view->world, i) : NOT_DRAWN;
        if (colour != NOT_DRAWN)
            draw_stroke(colour == COLOUR_SECRET ? p : &thick, stroke_of(map, i), (uint8_t)colour);
    }
}

static ndl_view place_of(const ndl_object *object)
{
    return (ndl_view){.x = object->x, .y = object->y, .angle = object->angle};
}

static void draw_players(const plotter *p, const ndl_automap_view *view)
{
    uint32_t count;
    const ndl_object *objects = ndl_world_objects(view->world, &count);
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        const ndl_player *player = ndl_world_player(view->world, i);
        if (!(player->flags & NDL_PLAYER_PRESENT) || (view->hides_others && i != view->player))
            continue;
        uint8_t colour = !view->is_multiplayer                    ? COLOUR_PLAYER
                         : player->powers[NDL_POWER_INVISIBILITY] ? COLOUR_INVISIBLE_PLAYER
                                                                  : player_colours[i];
        draw_figure(p, arrow, NDL_COUNT(arrow), ARROW_UNIT,
                    i == view->player ? view->eye : place_of(&objects[player->body]), colour);
    }
}

static void draw_things(const plotter *p, const ndl_world *world)
{
    uint32_t count;
    const ndl_object *objects = ndl_world_objects(world, &count);
    for (const ndl_object *object = objects; object < objects + count; object++)
        if (object->slot_use == NDL_SLOT_LIVE && !(object->flags & NDL_FLAG_NO_SECTOR))
            draw_figure(p, triangle, NDL_COUNT(triangle), TRIANGLE_UNIT, place_of(object),
                        COLOUR_THING);
}

static void draw_marks(const ndl_canvas *canvas, const plotter *p, const ndl_automap *automap)
{
    enum { MARK_HEIGHT = 6 };
    for (uint32_t i = 0; i < NDL_MIN(automap->marks_made, NDL_AUTOMAP_MARKS); i++) {
        ndl_spot at = to_pixel(p, automap->marks[i]);
        double x = (at.x - ndl_canvas_x(canvas, 0)) * SCREEN_WIDTH / canvas->screen_width;
        double y = at.y * SCREEN_HEIGHT / canvas->image.height;
        if (at.x >= 0 && at.x < p->image.width && y >= 0 && y <= STATUS_BAR_TOP - MARK_HEIGHT)
            ndl_canvas_picture(canvas, (int32_t)x, (int32_t)y, ndl_lump_name("AMMNUM%u", i).text);
    }
}

void ndl_draw_automap(const ndl_canvas *canvas, const ndl_automap *automap,
                      const ndl_automap_view *view)
{
    int32_t margin = ndl_canvas_margin(canvas);
    if (!view->is_overlay)
        ndl_canvas_fill(canvas, -margin, 0, SCREEN_WIDTH + 2 * margin, STATUS_BAR_TOP,
                        COLOUR_BLACK);
    plotter p = {.image = canvas->image,
                 .scale = automap->shows_all ? ndl_automap_least_scale(automap) : automap->scale,
                 .thickness = (int32_t)NDL_MAX(canvas->image.height / ROWS_PER_THICKNESS, 1),
                 .turn = {1, 0}};
    p.image.height = (uint32_t)ndl_canvas_y(canvas, STATUS_BAR_TOP);
    p.scale *= (double)canvas->screen_width / SCREEN_WIDTH;
    // Moving by whole pixels keeps the lines from shimmering.
    ndl_spot centre = automap->is_free ? automap->centre : spot_of(view->eye.x, view->eye.y);
    p.corner = (ndl_spot){(floor(centre.x * p.scale) - p.image.width / 2.0) / p.scale,
                          (floor(centre.y * p.scale) - p.image.height / 2.0) / p.scale};
    // Panning is by the compass, so it puts north up again.
    if (view->rotates && !automap->is_free) {
        p.pivot = centre;
        p.turn = spot_of(ndl_sine(view->eye.angle), ndl_cosine(view->eye.angle));
    }
    if (automap->has_grid)
        draw_grid(&p, &automap->bounds);
    draw_lines(&p, view, automap->revealed != NDL_REVEAL_NOTHING);
    draw_players(&p, view);
    if (automap->revealed == NDL_REVEAL_THINGS)
        draw_things(&p, view->world);
    dot(&p, (int32_t)p.image.width / 2, (int32_t)p.image.height / 2, COLOUR_CROSSHAIR);
    draw_marks(canvas, &p, automap);
}
