// What is written over the view: counters, the crosshair and what is under it, news and keys.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "assets/assets.h"
#include "walk/pen.h"
#include "walk/state.h"

enum { MARGIN = 4, GAUGE_WIDTH = 48, CROSSHAIR_ARM = 4, NEWS_LETTERS = 160 };

// The first are those of the ratings.
typedef enum ink { INK_PLAIN = NDL_RATING_DANGER + 1, INK_FAINT, INK_TRACK, INK_COUNT } ink;

static const uint8_t ink_rgb[INK_COUNT][3] = {[NDL_RATING_SAFE] = {110, 240, 100},
                                              [NDL_RATING_WARNING] = {255, 255, 70},
                                              [NDL_RATING_CRITICAL] = {255, 150, 50},
                                              [NDL_RATING_DANGER] = {255, 70, 70},
                                              [INK_PLAIN] = {255, 255, 255},
                                              [INK_FAINT] = {175, 175, 175},
                                              [INK_TRACK] = {60, 60, 60}};

typedef struct overlay {
    const ndl_walk *walk;
    const ndl_scene *scene;
    ndl_pen pen;
    uint8_t inks[INK_COUNT];
    int y;
    bool goes_up; // Each line is written above the last.
} overlay;

NDL_PRINTF(3, 4) static void say(overlay *o, int colour, const char *format, ...)
{
    char text[sizeof o->walk->state.news];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    if (o->goes_up)
        o->y -= ndl_pen_measure(&o->pen, MARGIN, text);
    int below = ndl_pen_write(&o->pen, MARGIN, o->y, o->inks[colour], text);
    if (!o->goes_up)
        o->y = below;
}

static void draw_place(overlay *o)
{
    const ndl_walk_state *state = &o->walk->state;
    char look[32] = "";
    if (state->view.look)
        snprintf(look, sizeof look, " look %d", state->view.look);
    say(o, INK_PLAIN, "%s  %s at %d,%d,%d facing %u%s", o->scene->map->name.text,
        state->is_flying ? "flying" : "walking", ndl_to_units(state->view.x),
        ndl_to_units(state->view.y), ndl_to_units(state->view.z),
        (unsigned)(((uint64_t)state->view.angle * 360 + NDL_ANGLE_180) >> 32) % 360, look);
    static const char *const nodes[] = {[NDL_NODES_FROM_FILE] = "the file's nodes",
                                        [NDL_NODES_MISSING] = "nodes built",
                                        [NDL_NODES_STALE] = "stale nodes rebuilt"};
    say(o, INK_FAINT, "%s's limits, %s", ndl_target_limits_name(o->walk->level->target),
        nodes[state->nodes]);
}

static void draw_counter(overlay *o, ndl_counter counter)
{
    enum { GAUGE_COLUMN = 25, GAUGE_TOP = 3, GAUGE_HEIGHT = 5 };
    uint32_t count = o->walk->state.counts.of[counter], limit = o->walk->state.limits.of[counter];
    ndl_rating rating = ndl_rate(count, limit);
    int x = MARGIN + GAUGE_COLUMN * NDL_PEN_ADVANCE, y = o->y + GAUGE_TOP;
    say(o, (int)rating, "%-10s %6u/%-6u %*s %-8s", ndl_counter_name(counter), count, limit,
        GAUGE_WIDTH / NDL_PEN_ADVANCE, "", ndl_rating_name(rating));
    ndl_pen_fill(&o->pen, x, y, GAUGE_WIDTH, GAUGE_HEIGHT, o->inks[INK_TRACK]);
    ndl_pen_fill(&o->pen, x, y, (int)((uint64_t)NDL_MIN(count, limit) * GAUGE_WIDTH / limit),
                 GAUGE_HEIGHT, o->inks[rating]);
}

static void draw_news(overlay *o)
{
    const ndl_walk *walk = o->walk;
    const ndl_walk_state *state = &walk->state;
    o->y += MARGIN;
    if (state->refusal.status)
        say(o, NDL_RATING_DANGER, "Keeping the old map: %s", state->refusal.message);
    if (state->is_searching)
        say(o, INK_PLAIN, "Searching for the most %s: %u%%", ndl_counter_name(walk->peak),
            atomic_load(&walk->level->search.percent));
    else if (walk->news_seconds > 0 &&
             !(state->refusal.status && strstr(state->news, state->refusal.message)))
        say(o, INK_PLAIN, "%.*s%s", NEWS_LETTERS, state->news,
            strlen(state->news) > NEWS_LETTERS ? "..." : "");
}

static void draw_sector(overlay *o, int colour, const char *title, uint32_t number)
{
    if (number == NDL_NONE)
        return;
    const ndl_sector *sector = &o->scene->map->sectors[number];
    const ndl_scene_sector *now = &o->scene->sectors[number];
    bool has_moved = now->floor != sector->floor || now->ceiling != sector->ceiling;
    say(o, colour, "%s %u  floor %g %.32s  ceiling %g %.32s  light %d  special %d  tag %d%s", title,
        number, ndl_to_real(now->floor), sector->floor_flat, ndl_to_real(now->ceiling),
        sector->ceiling_flat, sector->light, sector->special, sector->tag,
        has_moved ? "  moved" : "");
}

static void draw_linedef(overlay *o, const ndl_pick *pick)
{
    const ndl_map *map = o->scene->map;
    const ndl_line *line = &map->lines[pick->line];
    char wall[64] = "close by", action[96];
    if (pick->surface < NDL_SURFACE_FLOOR) {
        const ndl_side *side = &map->sides[line->side[pick->side]];
        const char *const parts[][2] = {[NDL_SURFACE_UPPER] = {"upper", side->upper},
                                        [NDL_SURFACE_MIDDLE] = {"middle", side->middle},
                                        [NDL_SURFACE_LOWER] = {"lower", side->lower}};
        snprintf(wall, sizeof wall, "%s %s %.32s", pick->side == NDL_FRONT ? "front" : "back",
                 parts[pick->surface][0], parts[pick->surface][1]);
    }
    const int32_t *args = line->args;
    if (map->format == NDL_MAP_DOOM)
        snprintf(action, sizeof action, "tag %d", line->tag);
    else
        snprintf(action, sizeof action, "args %d,%d,%d,%d,%d  id %d", args[0], args[1], args[2],
                 args[3], args[4], line->tag);
    say(o, INK_PLAIN, "linedef %u  %s  special %d  %s", pick->line, wall, line->special, action);
}

static void draw_crosshair(const overlay *o)
{
    const ndl_pen *pen = &o->pen;
    int x = pen->width / 2, y = (int)(pen->height * (0.5 - o->walk->aim / NDL_CLASSIC_HEIGHT));
    for (int edge = 1; edge >= 0; edge--) {
        uint8_t colour = edge ? pen->paper : o->inks[INK_PLAIN];
        int arm = CROSSHAIR_ARM + edge;
        ndl_pen_fill(pen, x - arm, y - edge, 2 * arm + 1, 2 * edge + 1, colour);
        ndl_pen_fill(pen, x - edge, y - arm, 2 * edge + 1, 2 * arm + 1, colour);
    }
}

// A wide window shows more than the original's screen, and only what that shows is counted.
static void draw_screen_edges(const overlay *o)
{
    const ndl_pen *pen = &o->pen;
    int margin = (int)(o->walk->frame.width - o->walk->screen_width) / 2 / pen->dot;
    const int edges[] = {margin, pen->width - 1 - margin};
    for (size_t i = 0; i < NDL_COUNT(edges) && margin > 0; i++)
        ndl_pen_fill(pen, edges[i], pen->height / 2 - 2 * CROSSHAIR_ARM, 1, 4 * CROSSHAIR_ARM,
                     o->inks[NDL_RATING_WARNING]);
}

static void draw_foot(overlay *o)
{
    const ndl_pick *pick = &o->walk->state.pick;
    o->goes_up = true;
    o->y = o->pen.height - MARGIN;
    if (!o->walk->hides_help) {
        say(o, INK_FAINT,
            "F fly  R/C up/down  E open  V visplanes  B bright  J/1-5 worst  Home start  H hide  "
            "%s",
            o->walk->state.wants_mouse ? "Esc free mouse" : "Esc quit");
        o->y -= MARGIN;
    }
    draw_sector(o, INK_FAINT, "behind", pick->behind);
    draw_sector(o, INK_PLAIN, "sector", pick->sector);
    if (!pick->surface)
        say(o, INK_FAINT, "Nothing under the crosshair");
    else if (pick->line != NDL_NONE)
        draw_linedef(o, pick);
}

void ndl_walk_draw_overlay(const ndl_walk *walk)
{
    const ndl_assets *assets = walk->level->assets;
    overlay o = {walk, walk->level->scene,
                 ndl_pen_for(&walk->frame, ndl_nearest_colour(assets, 0, 0, 0)), .y = MARGIN};
    for (int i = 0; i < INK_COUNT; i++)
        o.inks[i] = ndl_nearest_colour(assets, ink_rgb[i][0], ink_rgb[i][1], ink_rgb[i][2]);
    draw_screen_edges(&o);
    draw_place(&o);
    for (ndl_counter counter = 0; counter < NDL_COUNTER_COUNT; counter++)
        draw_counter(&o, counter);
    draw_news(&o);
    draw_foot(&o);
    draw_crosshair(&o);
}
