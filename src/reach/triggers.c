// Playing a map in the abstract: whatever a player can touch is set off, until nothing changes.
#include "reach/explorer.h"

enum { PICKUP_RADIUS = 20 };

uint32_t ndl_explorer_thing_area(const ndl_explorer *e, uint32_t thing)
{
    uint32_t area = e->survey->thing_areas[thing];
    if (area != NDL_NONE || !e->tree)
        return area;
    const ndl_thing *t = &e->map->things[thing];
    const ndl_subsector *leaf = &e->tree->subsectors[ndl_tree_locate(e->tree, t->x, t->y)];
    for (uint32_t i = 0; i < leaf->seg_count && area == NDL_NONE; i++) {
        const ndl_seg *seg = &e->tree->segs[leaf->first_seg + i];
        if (seg->line != NDL_NONE)
            area = e->survey->face_areas[2 * seg->line + seg->side];
    }
    return area;
}

void ndl_explorer_place(ndl_explorer *e, ndl_body_kind who, uint32_t thing)
{
    ndl_walker_place(&e->walkers[who], ndl_explorer_thing_area(e, thing));
    ndl_walker_place_body(&e->walkers[who],
                          (ndl_vertex){e->map->things[thing].x, e->map->things[thing].y});
}

// Vanilla: EV_Teleport. Boom: EV_SilentLineTeleport
static void teleport(ndl_explorer *e, ndl_body_kind who, const ndl_line_trigger *t)
{
    uint64_t tag = ndl_tag_key(t->meaning.tag);
    bool to_line = t->meaning.role == NDL_ROLE_LINE_TELEPORT;
    ndl_keyed_run exits = ndl_keyed_find(
        to_line ? e->survey->line_tags : (ndl_keyed_run){e->destinations, e->destination_count},
        tag);
    e->heights.work += exits.count;
    for (const ndl_keyed *exit = exits.at; exit < exits.at + exits.count; exit++) {
        if (!to_line) {
            ndl_explorer_place(e, who, exit->index);
        } else if (exit->index != t->line &&
                   ndl_face_sector(e->map, 2 * exit->index + NDL_BACK) != NDL_NONE) {
            ndl_walker_place(&e->walkers[who], e->survey->face_areas[2 * exit->index + NDL_FRONT]);
            ndl_walker_place(&e->walkers[who], e->survey->face_areas[2 * exit->index + NDL_BACK]);
            ndl_walker_place_body_on(&e->walkers[who], exit->index);
            return; // The game takes the first.
        }
    }
}

void ndl_explorer_activate(ndl_explorer *e, const ndl_line_trigger *t)
{
    if (e->lines[t->line])
        return;
    e->lines[t->line] = e->changed = true;
    if (t->mover != NDL_NONE)
        ndl_mover_activate(&e->heights, &e->movers[t->mover]);
    e->reach->exit_reached |= t->meaning.role == NDL_ROLE_EXIT;
}

static bool is_exposed(const ndl_walker *w, uint32_t face)
{
    const ndl_survey *survey = w->heights->survey;
    uint32_t area = survey->face_areas[face];
    return area != NDL_NONE && (w->areas[area].exposed || survey->areas[area].mixed);
}

static bool can_work(ndl_explorer *e, ndl_body_kind who, const ndl_line_trigger *t)
{
    const ndl_walker *w = &e->walkers[who];
    const uint32_t *ends = e->map->lines[t->line].vertex;
    uint32_t front = 2 * t->line;
    if (ndl_keys_lacking(&t->meaning, e->reach->keys))
        return false;
    // The tests below go along the linedef, cell by cell.
    if (w->touched[t->line] || is_exposed(w, front))
        e->heights.work +=
            (uint64_t)ndl_line_length(e->map, &e->map->lines[t->line]) / NDL_CELL_SIZE;
    // Where missiles cross linedefs as monsters do, such a door can be shot open.
    bool is_for_missiles = e->profile->quirks->missiles_hit_lines && t->mover != NDL_NONE &&
                           t->meaning.users == NDL_ANYONE && t->meaning.trigger == NDL_TRIGGER_WALK;
    switch (is_for_missiles ? NDL_TRIGGER_GUN : t->meaning.trigger) {
    case NDL_TRIGGER_WALK:
        return w->passable[t->line] && ndl_walker_can_cross(w, t->line);
    case NDL_TRIGGER_GUN:
        return who == NDL_THE_PLAYER &&
               (is_exposed(w, front) ||
                (ndl_face_sector(e->map, front + 1) != NDL_NONE && is_exposed(w, front + 1)));
    case NDL_TRIGGER_SWITCH:
    case NDL_TRIGGER_MANUAL:
        return who == NDL_THE_PLAYER && is_exposed(w, front) &&
               ndl_walker_gets_near(w, e->map->vertices[ends[0]], e->map->vertices[ends[1]],
                                    ndl_player_size_of(e->options.target).use_range);
    default:
        return true;
    }
}

static void try_trigger(ndl_explorer *e, ndl_line_trigger *t)
{
    bool teleports =
        (t->meaning.role == NDL_ROLE_TELEPORT || t->meaning.role == NDL_ROLE_LINE_TELEPORT) &&
        t->meaning.users != NDL_MONSTERS_ONLY;
    // Monsters are taken to get everywhere.
    if (e->has_monsters && t->meaning.users == NDL_ANYONE && !t->meaning.keys &&
        t->mover != NDL_NONE)
        ndl_explorer_activate(e, t);
    for (uint32_t who = 0; who < e->walker_count; who++) {
        if ((teleports ? t->has_carried[who] : e->lines[t->line]) ||
            !can_work(e, (ndl_body_kind)who, t))
            continue;
        t->has_carried[who] = true;
        ndl_explorer_activate(e, t);
        // Placing a body touches linedefs, so a chain of teleporters would nest without bound.
        t->is_due[who] = teleports;
    }
}

void ndl_explorer_on_line(void *context, uint32_t line)
{
    ndl_explorer *e = context;
    if (e->line_triggers[line] != NDL_NONE)
        try_trigger(e, &e->triggers[e->line_triggers[line]]);
}

void ndl_explorer_on_change(void *context, uint32_t sector)
{
    ndl_explorer *e = context;
    e->changed = true;
    for (uint32_t who = 0; who < e->walker_count; who++)
        ndl_walker_review(&e->walkers[who], sector);
}

// The game picks things up before it tests the move for walls, so a runner grabs through them.
bool ndl_explorer_can_grab(ndl_explorer *e, uint32_t thing)
{
    ndl_vertex at = {e->map->things[thing].x, e->map->things[thing].y};
    uint32_t area = ndl_explorer_thing_area(e, thing),
             sector = ndl_sector_of_thing(e->survey, e->tree, thing);
    if (area == NDL_NONE || sector == NDL_NONE || e->carried[sector])
        return true;
    int32_t range = e->reach->grid.radius + NDL_MAX(e->meanings[thing].radius, PICKUP_RADIUS) +
                    (e->options.daring ? NDL_BLASTED_SPEED / 2 : 0);
    for (ndl_walker *w = e->walkers; w < e->walkers + e->walker_count; w++)
        if (ndl_walker_gets_near(w, at, at, range) &&
            (w->areas[area].reached ||
             ndl_walker_gets_high(w, ndl_box_at(at.x, at.y), range,
                                  e->heights.sectors[sector].floor.low - w->height)))
            return true;
    return false;
}

// Whether anything can get at some doll to hurt it. The dolls' walker has spread through every
// opening from where they stand.
static bool dolls_are_in_danger(ndl_explorer *e)
{
    e->heights.work += e->survey->area_count;
    for (uint32_t i = 0; i < e->survey->area_count; i++)
        if (e->walkers[NDL_THE_DOLLS].areas[i].exposed &&
            (e->dangerous[i] || e->walkers[NDL_THE_PLAYER].areas[i].exposed))
            return true;
    return false;
}

static bool is_pushed(const ndl_explorer *e, uint32_t doll)
{
    enum { NEAR_WRAPPING = -32700 * NDL_UNIT }; // A floor this deep throws what is on it.
    uint32_t sector = ndl_sector_of_thing(e->survey, e->tree, doll);
    if (sector == NDL_NONE || e->carried[sector] ||
        e->heights.sectors[sector].floor.low <= NEAR_WRAPPING)
        return true;
    const ndl_thing *thing = &e->map->things[doll];
    ndl_box_search touched = ndl_search_boxes(
        &e->survey->lines, ndl_box_widened(ndl_box_at(thing->x, thing->y), e->reach->grid.radius));
    for (uint32_t line; (line = ndl_next_box(&touched)) != NDL_NONE;) {
        uint32_t front = ndl_face_sector(e->map, 2 * line),
                 back = ndl_face_sector(e->map, 2 * line + 1);
        if (front != NDL_NONE && back != NDL_NONE && (e->carried[front] || e->carried[back]))
            return true;
    }
    return false;
}

// For as long as he likes, since time is not followed.
static void take_flight(ndl_explorer *e)
{
    ndl_walker *player = &e->walkers[NDL_THE_PLAYER];
    for (uint32_t i = 0; i < e->map->sector_count && player->leap < UINT32_MAX; i++)
        ndl_walker_review(player, i);
    player->leap = UINT32_MAX;
    e->reach->flies = true;
}

static void use_things(ndl_explorer *e)
{
    for (const uint32_t *key = e->keys; key < e->keys + e->key_count; key++) {
        if (e->things[*key] || !ndl_explorer_can_grab(e, *key))
            continue;
        e->things[*key] = e->changed = true;
        e->reach->keys |= e->meanings[*key].keys;
        if (e->meanings[*key].role == NDL_IS_WINGS)
            take_flight(e);
    }
    // A doll stays put until it is carried, blown by the wind, shot, bitten or caught in a blast.
    bool in_danger = e->doll_count && dolls_are_in_danger(e);
    for (uint32_t *doll = e->dolls; doll < e->dolls + e->doll_count; doll++) {
        if (*doll == NDL_NONE || !(in_danger || is_pushed(e, *doll)))
            continue;
        ndl_explorer_place(e, NDL_THE_DOLLS, *doll);
        *doll = NDL_NONE;
    }
    e->heights.work += e->key_count + e->doll_count;
}

static void use_lines(ndl_explorer *e)
{
    ndl_heights *h = &e->heights;
    for (ndl_line_trigger *t = e->triggers;
         t < e->triggers + e->trigger_count && h->work < h->most_work; t++, h->work++) {
        try_trigger(e, t);
        for (uint32_t who = 0; who < e->walker_count; who++) {
            if (!t->is_due[who])
                continue;
            t->is_due[who] = false;
            e->changed = true;
            teleport(e, (ndl_body_kind)who, t);
        }
    }
}

// Whether anything that would be reported as out of reach still is.
static bool lacks_something(ndl_explorer *e)
{
    const ndl_walker *player = &e->walkers[NDL_THE_PLAYER];
    bool lacks = e->reach->has_exit && !e->reach->exit_reached;
    for (uint32_t i = 0; i < e->map->thing_count && !lacks; i++)
        lacks =
            (e->meanings[i].role == NDL_IS_KEY || e->meanings[i].flags & NDL_FLAG_COUNTS_AS_ITEM) &&
            !ndl_explorer_can_grab(e, i);
    for (uint32_t i = 0; i < e->map->sector_count && !lacks; i++) {
        ndl_sector_meaning sector = ndl_sector_meaning_of(e->dialect, e->map->sectors[i].special);
        lacks = (sector.secret || sector.exits) && !ndl_walker_stands_in(player, e->tree, i);
    }
    return lacks;
}

static bool has_changed(const ndl_explorer *e)
{
    const ndl_walker *w = e->walkers;
    return e->changed || w[0].has_spread || w[0].waiting || w[1].has_spread || w[1].waiting;
}

// The costlier steps are taken only when the cheaper ones find nothing.
void ndl_explore(ndl_explorer *e)
{
    ndl_heights *h = &e->heights;
    ndl_walker *player = &e->walkers[NDL_THE_PLAYER];
    do {
        for (uint32_t who = 0; who < e->walker_count; who++) {
            ndl_walker_walk(&e->walkers[who]);
            e->walkers[who].has_spread = false;
        }
        e->changed = false;
        use_things(e);
        use_lines(e);
        for (uint32_t i = 0, count = has_changed(e) ? 0 : e->mover_count; i < count; i++)
            if (e->movers[i].activations)
                ndl_mover_repeat(h, &e->movers[i]);
        if (!has_changed(e) && e->profile->quirks->things_stack)
            ndl_explorer_pass_things(e);
        for (uint32_t who = 0; who < e->walker_count && !has_changed(e); who++)
            ndl_walker_jump(&e->walkers[who]);
        if (!has_changed(e) && e->options.daring && lacks_something(e)) {
            ndl_walker_squeeze(player);
            h->work += ndl_grid_size(player->grid) / 2;
        }
    } while (has_changed(e) && h->work < h->most_work);
    e->reach->followed = h->work < h->most_work;
}
