// Making a course, step by step.
#include "playtest/course.h"

#include <stdlib.h>

#include "base/error.h"
#include "defs/boom/specials.h"

enum { NODE_COST = 4000 }; // Measured, in units of work.

uint32_t ndl_add_trigger(ndl_bot_course *c, ndl_bot_trigger trigger)
{
    if (!NDL_RESERVE(c->triggers, c->trigger_room, c->trigger_count + 1)) {
        c->arena.failed = true;
        return NDL_NONE;
    }
    c->triggers[c->trigger_count] = trigger;
    return c->trigger_count++;
}

void ndl_add_way(ndl_bot_course *c, ndl_way way)
{
    enum { MOST_WAYS = 1 << 20 };
    if (c->way_count < MOST_WAYS && NDL_RESERVE(c->ways, c->way_room, c->way_count + 1))
        c->ways[c->way_count++] = way;
    else
        c->arena.failed = true;
}

void ndl_add_spot(ndl_bot_course *c, uint32_t trigger, ndl_way spot)
{
    spot.cluster = c->nav.nodes[spot.node].cluster;
    spot.target = c->cluster_count + trigger;
    spot.line = c->triggers[trigger].act == NDL_ACT_USE ? spot.line : NDL_NONE;
    if (!c->triggers[trigger].spot_count++)
        c->triggers[trigger].first_spot = c->way_count;
    ndl_add_way(c, spot);
}

static bool is_doll(const ndl_bot_course *c, const ndl_object *object)
{
    return object->player != NDL_NONE && object != ndl_bot_body(c->start);
}

static void describe_things(ndl_bot_course *c)
{
    uint32_t count;
    const ndl_object *objects = ndl_world_objects(ndl_game_world(c->start), &count);
    bool has_height = ndl_body_has(c->start, NDL_RAVEN_OVER_UNDER);
    ndl_nav_thing *things = NDL_NEW(&c->arena, ndl_nav_thing, count);
    for (const ndl_object *o = objects; things && o < objects + count; o++) {
        if (o->slot_use != NDL_SLOT_LIVE || !(o->flags & NDL_FLAG_SOLID) ||
            o->flags & NDL_FLAG_NO_BLOCKMAP || ndl_is_live_monster(o) ||
            o == ndl_bot_body(c->start))
            continue;
        things[c->nav.thing_count++] = (ndl_nav_thing){
            ndl_vec_at(o), (float)o->radius / NDL_UNIT, has_height ? ndl_to_units(o->z) : -NDL_FAR,
            has_height ? ndl_to_units(o->z) + ndl_to_units(o->height) : NDL_FAR,
            .can_be_shot = o->flags & NDL_FLAG_SHOOTABLE && !is_doll(c, o)};
    }
    c->nav.things = things;

    // Roughly, with the room that a copy keeps for more objects.
    c->game_bytes = (2 * count + 256) * (uint32_t)sizeof *objects + 64 * c->map->sector_count +
                    16 * c->map->line_count;
}

static bool matters_underfoot(const ndl_bot_course *c, uint32_t sector)
{
    ndl_sector_special special = ndl_decode_sector(c->start, c->map->sectors[sector].special);
    return special.damage || special.is_secret;
}

static void describe_lines(ndl_bot_course *c)
{
    const ndl_map *map = c->map;
    const ndl_profile *profile = ndl_bot_profile(c->start);
    ndl_nav_line *lines = NDL_NEW(&c->arena, ndl_nav_line, map->line_count);
    for (uint32_t i = 0; lines && i < map->line_count; i++) {
        const ndl_line *line = &map->lines[i];
        ndl_vertex from = map->vertices[line->vertex[0]], to = map->vertices[line->vertex[1]];
        ndl_nav_line *own = &lines[i];
        own->from = ndl_vec_of(from.x, from.y);
        own->delta = ndl_vec_to(own->from, ndl_vec_of(to.x, to.y));
        own->front = ndl_line_sector(map, line, NDL_FRONT);
        own->back = ndl_line_sector(map, line, NDL_BACK);
        own->blocks = own->back == NDL_NONE || ndl_profile_line_flags(profile, line->flags) &
                                                   (NDL_LINE_BLOCKING | NDL_BOOM_BLOCKS_PLAYERS);
        if (own->blocks || own->front == NDL_NONE)
            continue;
        uint32_t number = c->line_triggers[i];
        if (number != NDL_NONE && c->triggers[number].act == NDL_ACT_CROSS) {
            const ndl_outcome *outcome = &c->outcomes[c->triggers[number].outcome];
            own->rank = outcome->teleports || outcome->exit ? NDL_RANK_DIVERTS
                        : c->triggers[number].repeats       ? NDL_RANK_REPEATS
                                                            : NDL_RANK_ONCE;
        }
        own->divides = own->rank || (own->front != own->back && (matters_underfoot(c, own->front) ||
                                                                 matters_underfoot(c, own->back)));
    }
    c->nav.lines = lines;
}

static ndl_status build_nav(ndl_bot_course *c, ndl_error *err)
{
    describe_lines(c);
    ndl_vec *seeds = NDL_NEW(&c->arena, ndl_vec, c->outcome_count + 1);
    if (c->arena.failed)
        return ndl_out_of_memory(err);
    uint32_t count = 0;
    seeds[count++] = ndl_vec_at(ndl_bot_body(c->start));
    for (uint32_t i = 0; i < c->outcome_count; i++) {
        if (c->outcomes[i].teleports)
            seeds[count++] = c->outcomes[i].arrival;
    }
    c->nav.has_flight = c->tools & NDL_TOOL_WINGS;
    ndl_status status = ndl_nav_build(&c->nav, seeds, count, err);
    c->work += (uint64_t)c->nav.node_count * NODE_COST;
    for (uint32_t i = 0; !status && i < c->trigger_count; i++) {
        ndl_bot_trigger *trigger = &c->triggers[i];
        if (trigger->act == NDL_ACT_WARP)
            trigger->destination = ndl_nav_locate(&c->nav, trigger->at, NULL, 0);
        else if (trigger->outcome != NDL_NONE && c->outcomes[trigger->outcome].teleports)
            trigger->destination =
                ndl_nav_locate(&c->nav, c->outcomes[trigger->outcome].arrival, NULL, 0);
    }
    return status;
}

// With `sectors` NULL, only counts.
static uint32_t list_watchers(ndl_bot_course *c, uint32_t *sectors)
{
    uint32_t count = 0;
    for (uint32_t way = 0; way < c->way_count; way++) {
        const ndl_way_gate *gate = &c->ways[way].gate;
        for (size_t k = 0; gate->kind != NDL_GATE_OPEN && k < NDL_COUNT(gate->footings); k++) {
            if (gate->footings[k] == NDL_NONE)
                continue;
            const ndl_nav_footing *footing = &c->nav.footings[gate->footings[k]];
            for (uint32_t i = 0; sectors && i < footing->mover_count; i++) {
                sectors[count + i] = footing->movers[i];
                c->watched[count + i] = way;
            }
            count += footing->mover_count;
        }
    }
    return count;
}

static void index_ways(ndl_bot_course *c)
{
    uint32_t count = list_watchers(c, NULL);
    uint32_t *groups = calloc(NDL_MAX(count, c->way_count) + 1, sizeof *groups);
    c->watched = NDL_NEW(&c->arena, uint32_t, count);
    c->arena.failed |= !groups;
    if (!c->arena.failed) {
        list_watchers(c, groups);
        c->watchers = ndl_group_items(&c->arena, groups, count, c->map->sector_count);
        for (uint32_t i = 0; i < c->way_count; i++)
            groups[i] = c->ways[i].cluster;
        c->ways_from = ndl_group_items(&c->arena, groups, c->way_count, c->cluster_count);
    }
    free(groups);
}

static ndl_status survey(ndl_bot_course *c, bool every_monster, ndl_error *err)
{
    static void (*const steps[])(ndl_bot_course *) = {ndl_find_clusters, ndl_find_spots,
                                                      ndl_find_jumps, index_ways};
    describe_things(c);
    ndl_find_triggers(c, every_monster);
    if (!ndl_meter_advance(c->meter, 0))
        return ndl_cancelled(err);
    ndl_status status = c->arena.failed ? ndl_out_of_memory(err) : build_nav(c, err);
    for (size_t i = 0; !status && i < NDL_COUNT(steps); i++) {
        steps[i](c);
        if (c->arena.failed || c->nav.arena.failed)
            status = NDL_FAIL(err, NDL_ERROR_LIMIT, "%s: %s: the map is too large to playtest",
                              c->map->path, c->map->name.text);
        else if (!ndl_meter_advance(c->meter, 0))
            status = ndl_cancelled(err);
    }
    return status;
}

ndl_status ndl_course_create(ndl_game *start, bool every_monster, ndl_meter *meter,
                             ndl_bot_course **out, ndl_error *err)
{
    ndl_bot_course *c = *out = calloc(1, sizeof *c);
    if (!c) {
        ndl_game_free(start);
        return ndl_out_of_memory(err);
    }
    c->start = start;
    c->meter = meter;
    c->map = ndl_world_map(ndl_game_world(start));
    c->nav = (ndl_nav){.map = c->map,
                       .tree = ndl_tree_in_play(start),
                       .radius = NDL_BOT_RADIUS,
                       .height = NDL_BOT_HEIGHT};
    ndl_status status = survey(c, every_monster, err);
    if (status) {
        ndl_course_free(c);
        *out = NULL;
    }
    return status;
}

void ndl_course_free(ndl_bot_course *c)
{
    if (!c)
        return;
    for (uint32_t i = 0; i < c->outcome_count; i++)
        free(c->outcomes[i].widenings);
    free(c->outcomes);
    free(c->triggers);
    free(c->ways);
    ndl_nav_free(&c->nav);
    ndl_arena_free(&c->arena);
    ndl_game_free(c->start);
    free(c);
}
