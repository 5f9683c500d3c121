// Listing what a map holds for its explorer: triggers, movers, starts, keys and destinations.
#include "base/hash.h"
#include "reach/explorer.h"

enum { VILE_JUMP = 136 };

static void mark_tagged(ndl_explorer *e, const ndl_line_meaning *line, bool *marks)
{
    ndl_keyed_run tagged = ndl_keyed_find(e->survey->sector_tags, ndl_tag_key(line->tag));
    for (uint32_t i = 0; i < tagged.count && e->heights.work < e->heights.most_work;
         i++, e->heights.work++)
        marks[tagged.at[i].index] |= ((uint32_t)e->map->sectors[tagged.at[i].index].special &
                                      line->sector_bit) == line->sector_bit;
}

// Boom: P_CheckTag
static bool is_ignored(const ndl_explorer *e, const ndl_line_meaning *line)
{
    bool is_boom = e->options.target == NDL_TARGET_BOOM || e->options.target == NDL_TARGET_MBF21;
    return is_boom && e->options.is_target_sure && !line->tag && line->needs_tag;
}

// Linedefs with the same effect share a mover.
void ndl_explorer_find_triggers(ndl_explorer *e, ndl_keyed *order)
{
    uint32_t moving = 0;
    for (uint32_t i = 0; i < e->map->line_count; i++) {
        const ndl_line *line = &e->map->lines[i];
        e->line_triggers[i] = line->special ? e->trigger_count : NDL_NONE;
        if (!line->special)
            continue;
        ndl_line_trigger *t = &e->triggers[e->trigger_count++];
        *t = (ndl_line_trigger){
            .meaning = ndl_meaning_of_line(e->dialect, e->map, i), .line = i, .mover = NDL_NONE};
        e->reach->has_exit |= t->meaning.role == NDL_ROLE_EXIT;
        if (t->meaning.role == NDL_ROLE_CARRY)
            mark_tagged(e, &t->meaning, e->carried);
        if (t->meaning.changes_flat && t->meaning.tag)
            mark_tagged(e, &t->meaning, e->heights.changes_flat);
        bool is_manual = t->meaning.trigger == NDL_TRIGGER_MANUAL;
        uint32_t object =
            is_manual ? ndl_line_sector(e->map, line, NDL_BACK) : (uint32_t)t->meaning.tag;
        if (!ndl_role_moves(t->meaning.role) || is_ignored(e, &t->meaning) ||
            (is_manual && object == NDL_NONE))
            continue;
        uint64_t key = ndl_mix((uint64_t)(uint32_t)line->special << 32 | object);
        for (int arg = 0; arg < NDL_ARG_COUNT; arg++)
            key = ndl_mix(key + (uint32_t)line->args[arg]);
        order[moving++] = (ndl_keyed){key, e->line_triggers[i]};
    }
    ndl_sort_keyed(order, moving);
    for (uint32_t i = 0; i < moving; i++) {
        ndl_line_trigger *t = &e->triggers[order[i].index];
        uint32_t behind = ndl_face_sector(e->map, 2 * t->line + NDL_BACK);
        if (!i || order[i].key != order[i - 1].key)
            e->movers[e->mover_count++] = (ndl_mover){
                t->meaning, t->meaning.trigger == NDL_TRIGGER_MANUAL ? behind : NDL_NONE, 0};
        t->mover = e->mover_count - 1;
    }
}

static void start_mover(ndl_explorer *e, ndl_line_meaning meaning, uint32_t sector)
{
    e->movers[e->mover_count] = (ndl_mover){meaning, sector, 0};
    ndl_mover_activate(&e->heights, &e->movers[e->mover_count++]);
}

static void run_special(ndl_explorer *e, ndl_line_meaning special)
{
    if (special.role == NDL_ROLE_EXIT)
        e->reach->has_exit = e->reach->exit_reached = true;
    else if (ndl_role_moves(special.role) && special.trigger != NDL_TRIGGER_MANUAL)
        start_mover(e, special, NDL_NONE);
}

size_t ndl_explorer_death_count(const ndl_explorer *e)
{
    return 2 * (size_t)NDL_MIN(e->map->thing_count, e->options.defs->thing_count) +
           (e->options.map_info ? e->options.map_info->boss_action_count : 0);
}

// Once for each type. Every monster is taken to be killable.
static void use_powers(ndl_explorer *e, const ndl_thing_meaning *thing)
{
    enum { OPEN_DOOR = 2, EXIT = 11 };
    ndl_walker *player = &e->walkers[NDL_THE_PLAYER];
    if (thing->powers & NDL_POWER_EXIT)
        run_special(e, ndl_line_meaning_of(NDL_DIALECT_DOOM, EXIT, 0, NULL));
    if (thing->powers & NDL_POWER_KEEN_DOOR)
        run_special(e, ndl_line_meaning_of(NDL_DIALECT_DOOM, OPEN_DOOR, NDL_BOSS_TAG, NULL));
    const ndl_campaign_map *info = e->options.map_info;
    // The original reads no UMAPINFO, so a map that may be for it keeps its usual bosses too.
    if (!info || !info->has_boss_actions || e->options.target <= NDL_TARGET_LIMIT_REMOVING)
        run_special(e, ndl_meaning_of_death(e->dialect, e->map, thing));
    for (uint32_t i = 0; info && i < info->boss_action_count; i++) {
        const ndl_boss_action *action = &info->boss_actions[i];
        if (action->type == thing->type && thing->powers & NDL_POWER_BOSS_DEATH)
            run_special(e, ndl_line_meaning_of(e->dialect, action->special, action->tag, NULL));
    }
    const ndl_boss_trigger *death = ndl_trigger_of_death(e->dialect, e->map, thing);
    e->has_massacre |= thing->powers & NDL_POWER_MASSACRE || (death && death->kills_all);
    e->runs_any_special |= thing->powers & NDL_POWER_ANY_SPECIAL;
    e->has_monsters |= thing->role == NDL_IS_MONSTER || thing->powers & NDL_POWER_SPAWN_MONSTERS;
    // A lone player's eggs can hit only his dolls.
    if (e->options.daring && thing->powers & NDL_POWER_CHICKEN &&
        (!e->options.single_only || e->walker_count > 1))
        player->height = e->options.defs->things[e->profile->def->chicken].height;
    if (e->options.daring && thing->powers & NDL_POWER_VILE_JUMP)
        player->leap = NDL_MAX(player->leap, (int64_t)VILE_JUMP * NDL_UNIT);
}

static void meet_thing(ndl_explorer *e, uint32_t index)
{
    const ndl_thing_meaning *thing = &e->meanings[index];
    uint32_t sector = thing->role == NDL_IS_DESTINATION
                          ? ndl_sector_of_thing(e->survey, e->tree, index)
                          : NDL_NONE;
    if (sector != NDL_NONE)
        e->destinations[e->destination_count++] =
            (ndl_keyed){ndl_tag_key(e->map->sectors[sector].tag), index};
    if (thing->role == NDL_IS_KEY || thing->role == NDL_IS_WINGS)
        e->keys[e->key_count++] = index;
    else
        e->reach->keys |= thing->keys; // A patch makes it drop them, wherever it may die.
    if (e->profile->quirks->things_stack && thing->flags & NDL_FLAG_SOLID && !ndl_is_start(thing))
        ndl_explorer_add_perch(e, index);
}

// Whether a thing is in any of the games that are being explored.
static bool has_thing(const ndl_explorer *e, uint32_t thing)
{
    const ndl_thing *t = &e->map->things[thing];
    if (ndl_is_start(&e->meanings[thing]))
        return !e->options.single_only || e->meanings[thing].number == 1;
    return e->options.skills &
           (e->options.single_only ? ndl_skills_of_thing(e->dialect, t, NDL_SPAWN_FOR_SINGLE)
                                   : ndl_skills_in_any_mode(e->dialect, t));
}

// Only what is in every game is in the way, and nothing is in ZDoom.
static bool is_in_the_way(const ndl_explorer *e, uint32_t thing)
{
    uint32_t always = e->options.skills, sector = ndl_sector_of_thing(e->survey, e->tree, thing);
    for (ndl_spawn_mode mode = 0;
         mode <= (e->options.single_only ? NDL_SPAWN_FOR_SINGLE : NDL_SPAWN_FOR_DEATHMATCH); mode++)
        always &= ndl_skills_of_thing(e->dialect, &e->map->things[thing], mode);
    return always == e->options.skills && e->options.target != NDL_TARGET_UDMF &&
           (sector == NDL_NONE || !e->carried[sector]);
}

bool ndl_explorer_find_things(ndl_explorer *e, bool *seen)
{
    const ndl_map *map = e->map;
    uint32_t started = 0; // A bit for each player. His last start is his, and the others are dolls.
    for (uint32_t i = map->thing_count; i-- > 0;) {
        const ndl_thing_meaning *thing = &e->meanings[i];
        for (uint32_t who = 0; who < e->walker_count && thing->is_fixture; who++)
            e->walkers[who].passable[map->line_count + i] =
                !is_in_the_way(e, i) || (who == NDL_THE_DOLLS && e->profile->quirks->things_stack);
        uint32_t area = e->survey->thing_areas[i];
        if (area != NDL_NONE && !ndl_is_start(thing))
            e->dangerous[area] |=
                thing->powers || thing->role == NDL_IS_MONSTER || thing->role == NDL_IS_DESTINATION;
        if (!has_thing(e, i))
            continue;
        meet_thing(e, i);
        // Things of other games have no type, so only their monsters are told apart.
        uint32_t type = thing->type                     ? thing->type
                        : thing->role == NDL_IS_MONSTER ? NDL_THING_PLAYER
                                                        : NDL_THING_NONE;
        if (!seen[type] && (type || ndl_is_start(thing))) {
            seen[type] = true;
            use_powers(e, thing);
        }
    }
    for (uint32_t i = map->thing_count; i-- > 0;) {
        const ndl_thing_meaning *thing = &e->meanings[i];
        if (!ndl_is_start(thing) || !has_thing(e, i))
            continue;
        if (thing->number && started >> thing->number & 1 && e->walker_count > 1) {
            e->dolls[e->doll_count++] = i;
            ndl_walker_expose(&e->walkers[NDL_THE_DOLLS], ndl_explorer_thing_area(e, i));
        } else {
            ndl_explorer_place(e, NDL_THE_PLAYER, i);
        }
        started |= 1U << thing->number;
        e->reach->keys |= thing->role == NDL_IS_DEATHMATCH_START ? NDL_SIX_KEYS : 0;
    }
    ndl_sort_keyed(e->destinations, e->destination_count);
    return e->walkers[NDL_THE_PLAYER].waiting;
}

void ndl_explorer_start_timed_doors(ndl_explorer *e)
{
    for (uint32_t i = 0; i < e->map->sector_count; i++) {
        const ndl_effect *door = ndl_sector_meaning_of(e->dialect, e->map->sectors[i].special).door;
        if (door)
            start_mover(e, ndl_meaning_of_effect(door), i);
    }
}
