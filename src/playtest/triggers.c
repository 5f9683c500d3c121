// Listing all that a player can set off.
#include <stdlib.h>

#include "playtest/course.h"

enum { KEY_SETS = 64 };

uint32_t ndl_trigger_object(const ndl_bot_trigger *trigger, const ndl_game *game)
{
    const ndl_gear *gear = ndl_gear_of(game);
    uint32_t count;
    const ndl_object *objects = ndl_world_objects(ndl_game_world(game), &count);
    const ndl_object *own = &objects[trigger->subject];
    for (uint32_t slot = 1; own->type == gear->mount && own->health <= 0 && slot < count; slot++) {
        if (objects[slot].type == gear->rider && ndl_is_live_monster(&objects[slot]))
            return slot;
    }
    return trigger->subject;
}

static bool object_is_live(const ndl_bot_trigger *trigger, const ndl_game *game)
{
    const ndl_object *object = ndl_bot_object(game, trigger->subject);
    if (object->slot_use != NDL_SLOT_LIVE || object->origin != trigger->origin)
        return false;
    if (trigger->act == NDL_ACT_TOUCH)
        return object->flags & NDL_FLAG_SPECIAL; // An artifact lingers after it is taken.
    return object->health > 0 ||
           (object->type == ndl_gear_of(game)->mount &&
            (object->tics != -1 || ndl_trigger_object(trigger, game) != trigger->subject));
}

bool ndl_trigger_is_live(const ndl_bot_trigger *trigger, const ndl_game *game)
{
    const ndl_world *world = ndl_game_world(game);
    if (trigger->act <= NDL_ACT_SHOOT)
        return ndl_world_line_specials(world)[trigger->subject];
    if (trigger->act == NDL_ACT_ENTER)
        return trigger->exit ||
               ndl_decode_sector(game, ndl_world_sectors(world)[trigger->subject].special)
                   .is_secret;
    return trigger->act >= NDL_ACT_WARP || object_is_live(trigger, game);
}

static ndl_bot_trigger trigger_of(ndl_act act, uint32_t subject, ndl_vec at)
{
    return (ndl_bot_trigger){.act = act,
                             .subject = subject,
                             .outcome = NDL_NONE,
                             .opened_by = UINT64_MAX,
                             .destination = NDL_NONE,
                             .at = at};
}

static uint32_t add_outcome(ndl_bot_course *c, uint32_t trigger)
{
    if (!NDL_RESERVE(c->outcomes, c->outcome_room, c->outcome_count + 1)) {
        c->arena.failed = true;
        return NDL_NONE;
    }
    c->outcomes[c->outcome_count] = (ndl_outcome){.trigger = trigger};
    return c->outcome_count++;
}

static bool only_lights(ndl_effect_kind kind)
{
    return kind == NDL_EFFECT_LIGHT || kind == NDL_EFFECT_BRIGHTEST_LIGHT ||
           kind == NDL_EFFECT_DIMMEST_LIGHT || kind == NDL_EFFECT_STROBE;
}

// Returns a key that is the same for linedefs that do the same, or 0 if it adds no trigger.
static uint64_t add_line(ndl_bot_course *c, uint32_t number)
{
    const ndl_line *line = &c->map->lines[number];
    ndl_line_special special =
        ndl_decode_line(c->start, ndl_world_line_specials(ndl_game_world(c->start))[number]);
    uint32_t back = ndl_line_sector(c->map, line, NDL_BACK);
    bool is_manual = special.trigger == NDL_TRIGGER_MANUAL;
    if (special.trigger == NDL_TRIGGER_NONE || special.trigger == NDL_TRIGGER_ALWAYS ||
        special.users == NDL_MONSTERS_ONLY || only_lights(special.effect.kind) ||
        (is_manual && back == NDL_NONE) || line->side[NDL_FRONT] == NDL_NONE)
        return 0;
    ndl_vertex from = c->map->vertices[line->vertex[0]], to = c->map->vertices[line->vertex[1]];
    ndl_bot_trigger trigger =
        trigger_of(special.trigger == NDL_TRIGGER_WALK  ? NDL_ACT_CROSS
                   : special.trigger == NDL_TRIGGER_GUN ? NDL_ACT_SHOOT
                                                        : NDL_ACT_USE,
                   number, ndl_vec_of(from.x / 2 + to.x / 2, from.y / 2 + to.y / 2));
    trigger.repeats = special.repeats;
    trigger.opened_by = 0;
    for (uint32_t set = 0; set < KEY_SETS; set++)
        trigger.opened_by |= (uint64_t)ndl_keys_open(c->start, &special, set << 1) << set;
    c->line_triggers[number] = ndl_add_trigger(c, trigger);
    // Where a silent teleporter leads depends on its own linedef.
    uint32_t acts_on = special.effect.kind == NDL_EFFECT_LINE_TELEPORT ||
                               special.effect.kind == NDL_EFFECT_SILENT_TELEPORT
                           ? number
                       : is_manual ? back
                                   : (uint32_t)line->tag;
    return (uint64_t)(uint32_t)line->special << 32 | acts_on;
}

// Returns its key, like add_line.
static uint64_t add_object(ndl_bot_course *c, uint32_t slot, const ndl_object *object)
{
    ndl_bot_trigger trigger = trigger_of(NDL_ACT_TOUCH, slot, ndl_vec_at(object));
    trigger.origin = object->origin;
    const ndl_item *item = ndl_item_of(c->start, object);
    if (item && item->kind == NDL_ITEM_KEY)
        trigger.keys = (uint32_t)item->which;
    trigger.tools = item ? ndl_tool_of(c->start, item) : 0;
    c->tools |= trigger.tools;
    if (trigger.keys || trigger.tools) {
        trigger.lasts = true;
        ndl_add_trigger(c, trigger);
    } else if (object->flags & NDL_FLAG_SHOOTABLE && object->player == NDL_NONE) {
        trigger.act = NDL_ACT_KILL;
        ndl_add_trigger(c, trigger);
        return object->type;
    }
    return 0;
}

static void add_sectors(ndl_bot_course *c)
{
    const ndl_world *world = ndl_game_world(c->start);
    for (uint32_t i = 0; i < c->map->sector_count; i++) {
        ndl_sector_special special =
            ndl_decode_sector(c->start, ndl_world_sectors(world)[i].special);
        ndl_vertex centre = ndl_world_sector_centre(world, i);
        ndl_bot_trigger trigger = trigger_of(NDL_ACT_ENTER, i, ndl_vec_of(centre.x, centre.y));
        trigger.exit = special.death == NDL_DEATH_AND_SECRET_EXIT ? NDL_EXIT_HIDDEN
                       : special.ends_level                       ? NDL_EXIT_USUAL
                                                                  : 0;
        if (special.ends_level || special.is_secret)
            ndl_add_trigger(c, trigger);
    }
}

static void list_triggers(ndl_bot_course *c)
{
    uint32_t object_count, count = 0;
    const ndl_object *objects = ndl_world_objects(ndl_game_world(c->start), &object_count);
    ndl_keyed *alike = NDL_NEW(&c->arena, ndl_keyed, c->map->line_count + object_count);
    c->line_triggers = NDL_NEW(&c->arena, uint32_t, c->map->line_count);
    for (uint32_t i = 0; !c->arena.failed && i < c->map->line_count; i++) {
        c->line_triggers[i] = NDL_NONE;
        uint64_t key = add_line(c, i);
        if (key)
            alike[count++] = (ndl_keyed){key, c->trigger_count - 1};
    }
    for (uint32_t i = 0; !c->arena.failed && i < object_count; i++) {
        uint64_t key = objects[i].slot_use == NDL_SLOT_LIVE ? add_object(c, i, &objects[i]) : 0;
        if (key)
            alike[count++] = (ndl_keyed){key, c->trigger_count - 1};
    }
    add_sectors(c);
    if (c->tools & NDL_TOOL_WARP) {
        ndl_bot_trigger warp =
            trigger_of(NDL_ACT_WARP, NDL_NONE, ndl_vec_at(ndl_bot_body(c->start)));
        warp.repeats = true;
        ndl_add_trigger(c, warp);
    }
    if (c->arena.failed)
        return;
    ndl_sort_keyed(alike, count);
    for (uint32_t i = 0, outcome = NDL_NONE; i < count; i++) {
        if (!i || alike[i].key != alike[i - 1].key)
            outcome = add_outcome(c, alike[i].index);
        c->triggers[alike[i].index].outcome = outcome;
    }
}

// Only a boss that stands still is worth a rocket's blast.
static bool may_need_rockets(const ndl_bot_course *c)
{
    for (const ndl_bot_trigger *t = c->triggers; t < c->triggers + c->trigger_count; t++) {
        if (ndl_is_boss(t) && !ndl_def_of_slot(c->start, t->subject)->speed)
            return true;
    }
    return false;
}

static bool is_wanted(const ndl_bot_course *c, const ndl_bot_trigger *t, bool every_monster)
{
    if (t->act != NDL_ACT_KILL)
        return !(t->tools & ~c->tools);
    return c->outcomes[t->outcome].count || t->exit ||
           (every_monster && ndl_bot_object(c->start, t->subject)->flags & NDL_FLAG_COUNTS_AS_KILL);
}

// Those that move a floor which can be sent both up and down for ever.
static void mark_reversible(ndl_bot_course *c)
{
    enum { LOWERED = 1, RAISED = 2 };
    uint8_t *ways = NDL_NEW(&c->arena, uint8_t, c->map->sector_count);
    for (int pass = 0; ways && pass < 2; pass++) {
        for (ndl_bot_trigger *t = c->triggers; t < c->triggers + c->trigger_count; t++) {
            const ndl_outcome *outcome = t->repeats && t->lasts ? &c->outcomes[t->outcome] : NULL;
            ndl_effect effect = ndl_special_of(c, t).effect;
            if (!outcome || effect.motion != NDL_MOTION_ONCE || effect.kind < NDL_EFFECT_FLOOR)
                continue;
            for (uint32_t i = 0; i < outcome->count; i++) {
                uint8_t *way = &ways[outcome->widenings[i].sector];
                *way |= effect.direction > 0 ? RAISED : LOWERED;
                t->is_reversible |= *way == (LOWERED | RAISED);
            }
        }
    }
}

void ndl_find_triggers(ndl_bot_course *c, bool every_monster)
{
    list_triggers(c);
    if (!c->arena.failed)
        ndl_learn_outcomes(c);
    if (c->arena.failed)
        return;
    for (ndl_bot_trigger *t = c->triggers; t < c->triggers + c->trigger_count; t++) {
        if (t->outcome != NDL_NONE) {
            t->exit = c->outcomes[t->outcome].exit;
            t->lasts = c->outcomes[t->outcome].lasts;
        }
    }
    mark_reversible(c);
    if (!may_need_rockets(c))
        c->tools &= ~(uint32_t)NDL_TOOL_LAUNCHER;
    // Linedefs come first and all stay, so their numbers hold.
    uint32_t kept = 0;
    for (uint32_t i = 0; i < c->trigger_count; i++) {
        if (is_wanted(c, &c->triggers[i], every_monster))
            c->triggers[kept++] = c->triggers[i];
    }
    c->trigger_count = c->jumps_start = kept;
}
