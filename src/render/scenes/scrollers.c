// The scrollers that run by themselves, for a scene with no game behind it.
#include <math.h>

#include "base/fixed.h"
#include "base/groups.h"
#include "render/scenes/scenes.h"

enum {
    EXTENT_SHIFT = 5, // A linedef 32 units long scrolls by one unit a tic.
    OFFSET_SHARE = 8, // MBF21's tagged scrollers go at an eighth of their offsets.
    ALONG_WALLS = 0,  // In place of NDL_SCROLL_WALLS, where the rate is not a direction on the map.
};

typedef struct rate {
    ndl_fixed x, y;
} rate;

typedef struct lister {
    ndl_scene *scene;
    // What each tagged linedef scrolls and its tag, with the number of its rate. Once they are
    // sorted, the first of each key has the sum.
    ndl_keyed *tagged;
    rate *rates;
    uint32_t tagged_count;
    ndl_steady_scroller *scrollers;
    uint32_t count;
} lister;

static uint64_t key_of(uint32_t what, int32_t tag)
{
    return (uint64_t)what << 32 | (uint32_t)tag;
}

static void scroll(lister *l, ndl_fixed *x, ndl_fixed *y, rate by)
{
    if (by.x || by.y)
        l->scrollers[l->count++] = (ndl_steady_scroller){x, y, by.x, by.y};
}

static void scroll_side(lister *l, const ndl_line *line, rate by)
{
    ndl_scene_side *side = &l->scene->sides[line->side[NDL_FRONT]];
    scroll(l, &side->x_offset, &side->y_offset, by);
}

static rate extent_of(const ndl_map *map, const ndl_line *line)
{
    ndl_vertex from = map->vertices[line->vertex[0]], to = map->vertices[line->vertex[1]];
    return (rate){ndl_sub(to.x, from.x), ndl_sub(to.y, from.y)};
}

// Boom: P_SpawnScrollers
static rate rate_of(const ndl_map *map, const ndl_line *line, const ndl_effect *effect)
{
    const ndl_side *side = &map->sides[line->side[NDL_FRONT]];
    int32_t share = effect->scrolls & NDL_SCROLL_WALLS ? OFFSET_SHARE : 1;
    if (effect->scrolls & NDL_SCROLL_BY_OFFSETS)
        return (rate){ndl_sub(0, side->x_offset) / share, side->y_offset / share};
    if (!effect->scrolls)
        return (rate){effect->speed, 0};
    rate extent = extent_of(map, line);
    return (rate){extent.x >> EXTENT_SHIFT, extent.y >> EXTENT_SHIFT};
}

// What a direction on the map does to a wall: along it sideways, and across it up or down.
// Boom: Add_WallScroller
static rate on_wall(const ndl_map *map, const ndl_line *wall, rate by)
{
    rate extent = extent_of(map, wall);
    double length = fmax(hypot(extent.x, extent.y), 1), x = extent.x / length,
           y = extent.y / length;
    return (rate){(ndl_fixed)llrint(-by.x * x - by.y * y), (ndl_fixed)llrint(by.y * x - by.x * y)};
}

static void read_line(lister *l, const ndl_line *line, const ndl_effect *effect)
{
    rate by = rate_of(l->scene->map, line, effect);
    uint32_t what = effect->scrolls & (NDL_SCROLL_CEILING | NDL_SCROLL_FLOOR | NDL_SCROLL_WALLS);
    bool by_offsets = effect->scrolls & NDL_SCROLL_BY_OFFSETS;
    if (!what) {
        if (by_offsets || !effect->scrolls)
            scroll_side(l, line, by);
        return;
    }
    l->rates[l->tagged_count] = by;
    l->tagged[l->tagged_count] =
        (ndl_keyed){key_of(by_offsets ? ALONG_WALLS : what, line->tag), l->tagged_count};
    l->tagged_count++;
    // It has its own tag, but does not scroll itself.
    rate own = by_offsets ? by : on_wall(l->scene->map, line, by);
    if (what == NDL_SCROLL_WALLS)
        scroll_side(l, line, (rate){-own.x, -own.y});
}

static void add_up_rates(lister *l)
{
    ndl_sort_keyed(l->tagged, l->tagged_count);
    for (uint32_t i = l->tagged_count; i-- > 1;) {
        rate *sum = &l->rates[l->tagged[i - 1].index], more = l->rates[l->tagged[i].index];
        if (l->tagged[i - 1].key == l->tagged[i].key)
            *sum = (rate){ndl_add(sum->x, more.x), ndl_add(sum->y, more.y)};
    }
}

static rate rate_for(const lister *l, uint32_t what, int32_t tag)
{
    ndl_keyed_run run =
        ndl_keyed_find((ndl_keyed_run){l->tagged, l->tagged_count}, key_of(what, tag));
    return run.count ? l->rates[run.at->index] : (rate){0};
}

static void scroll_plane(lister *l, ndl_plane_effects *plane, rate by)
{
    scroll(l, &plane->x_offset, &plane->y_offset, (rate){-by.x, by.y});
}

static void scroll_tagged(lister *l)
{
    const ndl_map *map = l->scene->map;
    for (uint32_t i = 0; i < map->sector_count; i++) {
        ndl_sector_effects *effects = &l->scene->effects[i];
        scroll_plane(l, &effects->floor, rate_for(l, NDL_SCROLL_FLOOR, map->sectors[i].tag));
        scroll_plane(l, &effects->ceiling, rate_for(l, NDL_SCROLL_CEILING, map->sectors[i].tag));
    }
    for (const ndl_line *line = map->lines; line < map->lines + map->line_count; line++) {
        rate turned = on_wall(map, line, rate_for(l, NDL_SCROLL_WALLS, line->tag));
        rate along = rate_for(l, ALONG_WALLS, line->tag);
        if (line->side[NDL_FRONT] != NDL_NONE)
            scroll_side(l, line, (rate){turned.x + along.x, turned.y + along.y});
    }
}

const ndl_steady_scroller *ndl_steady_scrollers(ndl_arena *arena, ndl_scene *scene,
                                                const ndl_profile *profile, uint32_t *count)
{
    const ndl_map *map = scene->map;
    size_t most = 2 * ((size_t)map->line_count + map->sector_count);
    lister l = {.scene = scene,
                .tagged = NDL_NEW(arena, ndl_keyed, map->line_count),
                .rates = NDL_NEW(arena, rate, map->line_count),
                .scrollers = NDL_NEW(arena, ndl_steady_scroller, most)};
    *count = 0;
    if (arena->failed || map->format != NDL_MAP_DOOM)
        return NULL;
    if (!profile)
        profile = ndl_profile_of(NDL_GAME_DOOM, NDL_EDITION_DOOM2, NDL_COMPLEVEL_VANILLA);
    for (const ndl_line *line = map->lines; line < map->lines + map->line_count; line++) {
        if (!line->special || line->side[NDL_FRONT] == NDL_NONE)
            continue;
        ndl_effect effect = ndl_profile_line_special(profile, line->special).effect;
        if (effect.kind == NDL_EFFECT_SCROLL && effect.control == NDL_CONTROL_STEADY)
            read_line(&l, line, &effect);
    }
    add_up_rates(&l);
    if (scene->effects)
        scroll_tagged(&l);
    *count = l.count;
    return l.scrollers;
}
