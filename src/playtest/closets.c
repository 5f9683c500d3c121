// Why a monster may be out of reach. A monster that no run killed is blamed on the map only if,
// with every sector at its most helpful, it can neither be shot where it is nor come out.
#include <string.h>

#include "defs/profile.h"
#include "playtest/tester.h"

static bool is_open(const ndl_bot_course *c, uint32_t line)
{
    ndl_band opening = ndl_line_opening(&c->nav, line, c->range);
    return opening.ceiling > opening.low;
}

// Vanilla: P_RecursiveSound
void ndl_find_player_reach(const ndl_bot *bot, ndl_player_reach *reach)
{
    const ndl_bot_course *c = bot->course;
    uint8_t *marks = reach->loudness;
    for (const ndl_nav_node *node = c->nav.nodes; node < c->nav.nodes + c->nav.node_count; node++) {
        if (node->is_live && bot->outline.cost[node->cluster] != NDL_NONE) {
            reach->is_entered[node->sector] = true;
            marks[node->sector] = 2;
        }
    }
    for (bool has_spread = true; has_spread && ndl_meter_advance(c->meter, 0);) {
        has_spread = false;
        for (uint32_t i = 0; i < 2 * c->map->line_count; i++) {
            const ndl_nav_line *line = &c->nav.lines[i / 2];
            uint32_t flags = c->map->lines[i / 2].flags;
            if (line->front == NDL_NONE || !(flags & NDL_LINE_TWO_SIDED) || !is_open(c, i / 2))
                continue;
            uint32_t from = i % 2 ? line->front : line->back, to = i % 2 ? line->back : line->front;
            uint8_t mark = (uint8_t)(marks[from] - (marks[from] && flags & NDL_LINE_BLOCKS_SOUND));
            has_spread |= mark > marks[to];
            marks[to] = NDL_MAX(marks[to], mark);
        }
    }
}

static bool monster_passes(const ndl_bot_course *c, uint32_t line, const ndl_object *monster)
{
    if (c->nav.lines[line].front == NDL_NONE || c->nav.lines[line].back == NDL_NONE ||
        c->map->lines[line].flags & (NDL_LINE_BLOCKING | NDL_LINE_BLOCKS_MONSTERS))
        return false;
    ndl_band opening = ndl_line_opening(&c->nav, line, c->range);
    return opening.ceiling - opening.low >= ndl_to_units(monster->height);
}

void ndl_mark_closet(const ndl_bot_course *c, const ndl_object *monster, bool *is_inside)
{
    memset(is_inside, 0, c->map->sector_count * sizeof *is_inside);
    is_inside[monster->sector] = true;
    for (bool has_spread = true; has_spread && ndl_meter_advance(c->meter, 0);) {
        has_spread = false;
        for (uint32_t i = 0; i < c->map->line_count; i++) {
            const ndl_nav_line *line = &c->nav.lines[i];
            if (line->front != NDL_NONE && line->back != NDL_NONE &&
                is_inside[line->front] != is_inside[line->back] && monster_passes(c, i, monster))
                is_inside[line->front] = is_inside[line->back] = has_spread = true;
        }
    }
}

const ndl_object *ndl_find_destination(const ndl_bot_course *c, int32_t tag)
{
    uint32_t count;
    const ndl_object *objects = ndl_world_objects(ndl_game_world(c->start), &count);
    for (const ndl_object *o = objects; o < objects + count; o++) {
        if (o->type == ndl_bot_profile(c->start)->roles->destination &&
            c->map->sectors[o->sector].tag == tag)
            return o;
    }
    return NULL;
}

bool ndl_is_way_out(const ndl_bot_course *c, uint32_t number, const ndl_object *monster,
                    const bool *is_inside)
{
    const ndl_line *line = &c->map->lines[number];
    if (!line->special || c->nav.lines[number].front == NDL_NONE ||
        !is_inside[c->nav.lines[number].front])
        return false;
    ndl_line_special special = ndl_decode_line(c->start, line->special);
    ndl_effect_kind kind = special.effect.kind;
    return special.users != NDL_PLAYERS_ONLY &&
           (special.trigger != NDL_TRIGGER_WALK || monster_passes(c, number, monster)) &&
           (kind == NDL_EFFECT_LINE_TELEPORT ||
            ((kind == NDL_EFFECT_TELEPORT || kind == NDL_EFFECT_SILENT_TELEPORT) &&
             ndl_find_destination(c, line->tag)));
}

// Whether something may carry it off or kill it as it sleeps: a conveyor, a crusher, a telefrag.
static bool acts_on_closet(const ndl_bot_course *c, const ndl_line *line, const bool *is_inside)
{
    ndl_effect effect = ndl_decode_line(c->start, line->special).effect;
    if (!(effect.scrolls & NDL_SCROLL_THINGS) && effect.crush == NDL_CRUSH_NONE &&
        effect.kind != NDL_EFFECT_TELEPORT)
        return false;
    for (uint32_t i = 0; i < c->map->sector_count; i++) {
        if (is_inside[i] && c->map->sectors[i].tag == line->tag)
            return true;
    }
    return false;
}

ndl_fate ndl_judge_monster(const ndl_bot *bot, uint32_t trigger, const ndl_player_reach *reach,
                           bool *is_inside)
{
    const ndl_bot_course *c = bot->course;
    if (bot->outline.cost[c->cluster_count + trigger] != NDL_NONE)
        return NDL_FATE_SURVIVED;
    const ndl_object *monster = ndl_bot_object(c->start, c->triggers[trigger].subject);
    ndl_mark_closet(c, monster, is_inside);
    bool can_leave = false;
    for (uint32_t i = 0; i < c->map->sector_count; i++) {
        if (is_inside[i] &&
            (reach->is_entered[i] ||
             ndl_decode_sector(c->start, c->map->sectors[i].special).kills_monsters))
            return NDL_FATE_SURVIVED;
    }
    for (uint32_t i = 0; i < c->map->line_count; i++) {
        if (!c->map->lines[i].special || c->nav.lines[i].front == NDL_NONE)
            continue;
        if (acts_on_closet(c, &c->map->lines[i], is_inside))
            return NDL_FATE_SURVIVED;
        can_leave |= ndl_is_way_out(c, i, monster, is_inside);
    }
    if (!can_leave)
        return NDL_FATE_SHUT_AWAY;
    // Even a deaf monster wakes when it sees the player, and it sees further than he can aim.
    bool may_see = c->triggers[trigger].spot_count;
    return may_see || (reach->loudness[monster->sector] && !(monster->flags & NDL_FLAG_AMBUSH))
               ? NDL_FATE_SURVIVED
               : NDL_FATE_ASLEEP;
}
