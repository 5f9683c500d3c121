// Setting off a linedef's special by crossing, using or shooting it.
#include "defs/boom/specials.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/specials/movers.h"

typedef struct activation {
    ndl_line_special special;
    int32_t *number; // Of the special, which can be changed.
    uint32_t line;
    int32_t tag;
    ndl_object *user;
    const ndl_player *player; // Whose keys and health count, or NULL.
    bool has_player_rights;
    bool is_stray; // The linedef only lends its sides.
} activation;

static activation activation_of(ndl_world *world, uint32_t line, ndl_object *user)
{
    int32_t *number = &world->line_specials.items[line];
    const ndl_player *player = ndl_player_of(world, user);
    return (activation){ndl_profile_line_special(world->profile, *number),
                        number,
                        line,
                        world->level->lines[line].tag,
                        user,
                        player,
                        player != NULL,
                        false};
}

// Boom: P_CheckTag, besides who may do it
static bool is_allowed(const ndl_world *world, const activation *a)
{
    const ndl_line_special *special = &a->special;
    if (special->users == (a->has_player_rights ? NDL_MONSTERS_ONLY : NDL_PLAYERS_ONLY))
        return false;
    if (special->needs_tag && !a->tag &&
        (special->effect.is_generalized || !ndl_is_on(world, NDL_COMP_ZEROTAGS)))
        return false;
    // Secret lines keep monsters from whatever is pressed, but of generalized ones only from doors.
    bool is_kept_secret =
        special->effect.is_generalized
            ? special->effect.kind == NDL_EFFECT_DOOR
            : special->trigger == NDL_TRIGGER_SWITCH || special->trigger == NDL_TRIGGER_MANUAL;
    return a->has_player_rights || !is_kept_secret ||
           !(world->level->lines[a->line].flags & NDL_LINE_SECRET);
}

static bool is_teleport(const ndl_effect *effect)
{
    return effect->kind == NDL_EFFECT_TELEPORT || effect->kind == NDL_EFFECT_SILENT_TELEPORT ||
           effect->kind == NDL_EFFECT_LINE_TELEPORT;
}

// Returns whether it succeeded.
static bool apply(ndl_world *world, const activation *a)
{
    const ndl_effect *effect = &a->special.effect;
    const ndl_level_line *line = &world->level->lines[a->line];
    bool is_manual = a->special.trigger == NDL_TRIGGER_MANUAL;
    ndl_effect_target target = {a->tag, line->front, is_manual ? line->back : NDL_NONE};
    if (is_teleport(effect))
        return a->user &&
               !(world->quirks.raven_state ? ndl_has(world, a->user, NDL_RAVEN_NO_TELEPORT)
                                           : a->user->flags & NDL_FLAG_MISSILE) &&
               ndl_teleport(world, a->user, effect, a->line, a->tag);
    if ((effect->kind == NDL_EFFECT_EXIT || effect->kind == NDL_EFFECT_SECRET_EXIT) && a->player &&
        a->player->health <= 0 && !ndl_is_on(world, NDL_COMP_ZOMBIE))
        return false;
    if (is_manual && line->back == NDL_NONE) {
        ndl_note_overrun(world, NDL_OVERRUN_ONE_SIDED_DOOR);
        return false;
    }
    if (is_manual && !effect->is_generalized) {
        ndl_work_door(world, effect, target, a->has_player_rights);
        return true;
    }
    bool succeeds = ndl_apply_effect(world, effect, target);
    if (!(succeeds && a->special.second_is_fallback))
        succeeds |= ndl_apply_effect(world, &a->special.second, target);
    if (succeeds && effect->is_generalized && effect->kind == NDL_EFFECT_STAIRS && !is_manual)
        *a->number ^= NDL_STAIRS_DIRECTION_BIT;
    return succeeds;
}

static void spend(ndl_world *world, const activation *a)
{
    if (!a->special.repeats)
        *a->number = 0;
    if (!a->is_stray &&
        (a->special.trigger == NDL_TRIGGER_SWITCH || a->special.trigger == NDL_TRIGGER_GUN))
        ndl_flip_switch(world, a->line, a->special.repeats);
}

// Before Boom, a line that is crossed or shot is spent even if nothing comes of it.
static void pass_or_hit(ndl_world *world, const activation *a, ndl_trigger trigger,
                        bool from_behind)
{
    if (a->special.trigger != trigger || !is_allowed(world, a) ||
        !ndl_try_lock(world, a->player, &a->special))
        return;
    bool succeeds = !(from_behind && is_teleport(&a->special.effect)) && apply(world, a);
    if (succeeds || !world->quirks.spends_on_success ||
        (a->special.repeats && !a->special.effect.is_generalized))
        spend(world, a);
}

static bool press(ndl_world *world, const activation *a)
{
    if ((a->special.trigger != NDL_TRIGGER_SWITCH && a->special.trigger != NDL_TRIGGER_MANUAL) ||
        !is_allowed(world, a))
        return false;
    if (ndl_try_lock(world, a->player, &a->special) && apply(world, a))
        spend(world, a);
    return true;
}

// Vanilla: P_CrossSpecialLine
void ndl_cross_line(ndl_world *world, uint32_t line, ndl_object *object, bool from_behind)
{
    if (ndl_def_of(world, object)->crosses_unnoticed)
        return;
    activation a = activation_of(world, line, object);
    pass_or_hit(world, &a, NDL_TRIGGER_WALK, from_behind);
}

// Vanilla: P_ShootSpecialLine
void ndl_shoot_line(ndl_world *world, uint32_t line, ndl_object *shooter)
{
    if (!world->line_specials.items[line])
        return;
    activation a = activation_of(world, line, shooter);
    pass_or_hit(world, &a, NDL_TRIGGER_GUN, false);
}

// Vanilla: P_UseSpecialLine
bool ndl_use_line(ndl_world *world, uint32_t line, ndl_object *user)
{
    activation a = activation_of(world, line, user);
    return press(world, &a);
}

// Both go by a copy of linedef 0. LineEffect tries it as a switch first, and a numbered walk type
// takes that for an answer, so only generalized ones are ever crossed.
bool ndl_run_stray_special(ndl_world *world, ndl_object *object, int32_t special, int32_t tag,
                           bool is_boss)
{
    activation a = {ndl_profile_line_special(world->profile, special),
                    &special,
                    0,
                    tag,
                    object,
                    NULL,
                    true,
                    true};
    const ndl_effect *effect = &a.special.effect;
    if (!world->level->map->line_count ||
        (is_boss && (is_teleport(effect) ||
                     (a.special.trigger == NDL_TRIGGER_MANUAL && !effect->is_generalized))))
        return false;
    if (!press(world, &a) && (is_boss || effect->is_generalized))
        pass_or_hit(world, &a, NDL_TRIGGER_WALK, false);
    return !special;
}
