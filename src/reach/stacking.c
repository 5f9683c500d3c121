// Games whose things are not infinitely tall: going over them, under them, and from top to top.
#include "base/fixed.h"
#include "reach/explorer.h"

// Nobody can step up on to a thing, but whoever comes from above can cross by it.
void ndl_explorer_add_perch(ndl_explorer *e, uint32_t thing)
{
    ndl_walker *player = &e->walkers[NDL_THE_PLAYER];
    const ndl_thing_meaning *meaning = &e->meanings[thing];
    uint32_t area = ndl_explorer_thing_area(e, thing);
    int64_t height = ndl_from_units(meaning->height);
    if (meaning->is_fixture && area != NDL_NONE && !(meaning->flags & NDL_FLAG_SPAWN_CEILING))
        player->areas[area].perch = NDL_MAX(player->areas[area].perch, height);
    else if (!meaning->is_fixture && e->options.daring) // It may be anywhere.
        player->perch = NDL_MAX(player->perch, height);
}

// The lowest that a floor can be under a box whose middle is in `sector`.
static int64_t lowest_floor(ndl_explorer *e, uint32_t sector, ndl_box box)
{
    int64_t lowest = e->heights.sectors[sector].floor.low;
    ndl_box_search search = ndl_search_boxes(&e->survey->lines, box);
    for (uint32_t line; (line = ndl_next_box(&search)) != NDL_NONE; e->heights.work++)
        for (uint32_t face = 2 * line; face < 2 * line + 2; face++)
            if (ndl_face_sector(e->map, face) != NDL_NONE)
                lowest =
                    NDL_MIN(lowest, e->heights.sectors[ndl_face_sector(e->map, face)].floor.low);
    return lowest;
}

static bool can_pass(ndl_explorer *e, uint32_t thing, ndl_vertex at, int32_t range)
{
    ndl_walker *w = &e->walkers[NDL_THE_PLAYER];
    uint32_t area = ndl_explorer_thing_area(e, thing),
             sector = ndl_sector_of_thing(e->survey, e->tree, thing);
    if (area == NDL_NONE || sector == NDL_NONE)
        return true;
    const ndl_sector_reach *s = &e->heights.sectors[sector];
    bool hangs = e->meanings[thing].flags & NDL_FLAG_SPAWN_CEILING;
    int64_t height = ndl_from_units(e->meanings[thing].height);
    int64_t bottom = hangs ? s->ceiling.high - height : s->floor.high;
    int64_t top = hangs ? s->ceiling.low : s->floor.low + height;
    ndl_box box = ndl_box_at(at.x, at.y);
    return lowest_floor(e, sector, ndl_box_widened(box, range)) + w->height < bottom ||
           (w->areas[area].reached && w->areas[area].air + w->leap > top) ||
           ndl_walker_gets_high(w, box, range, top + 1);
}

void ndl_explorer_pass_things(ndl_explorer *e)
{
    ndl_walker *w = &e->walkers[NDL_THE_PLAYER];
    for (uint32_t i = 0; i < e->map->thing_count; i++, e->heights.work++) {
        bool *passable = &w->passable[e->map->line_count + i];
        ndl_vertex at = {e->map->things[i].x, e->map->things[i].y};
        int32_t range = w->grid->radius + e->meanings[i].radius;
        if (!e->meanings[i].is_fixture || *passable || !can_pass(e, i, at, range))
            continue;
        *passable = e->changed = true;
        ndl_walker_review_cells_near(w, at, at, range);
    }
}
