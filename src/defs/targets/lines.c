// Linedef specials in the dialects that are close to Doom's. Heretic's and Strife's numbers are
// those of the Eureka editor's game definitions.
#include "defs/targets/rows.h"

static const ndl_role effect_roles[] = {
    [NDL_EFFECT_DOOR] = NDL_ROLE_DOOR,
    [NDL_EFFECT_CEILING] = NDL_ROLE_CEILING,
    [NDL_EFFECT_FLOOR] = NDL_ROLE_FLOOR,
    [NDL_EFFECT_LIFT] = NDL_ROLE_LIFT,
    [NDL_EFFECT_STAIRS] = NDL_ROLE_STAIRS,
    [NDL_EFFECT_DONUT] = NDL_ROLE_DONUT,
    [NDL_EFFECT_STOP_LIFT] = NDL_ROLE_ADJUST,
    [NDL_EFFECT_STOP_CRUSHER] = NDL_ROLE_ADJUST,
    [NDL_EFFECT_LIGHT] = NDL_ROLE_ADJUST,
    [NDL_EFFECT_BRIGHTEST_LIGHT] = NDL_ROLE_ADJUST,
    [NDL_EFFECT_DIMMEST_LIGHT] = NDL_ROLE_ADJUST,
    [NDL_EFFECT_STROBE] = NDL_ROLE_ADJUST,
    [NDL_EFFECT_TELEPORT] = NDL_ROLE_TELEPORT,
    [NDL_EFFECT_EXIT] = NDL_ROLE_EXIT,
    [NDL_EFFECT_SECRET_EXIT] = NDL_ROLE_EXIT,
    [NDL_EFFECT_SCROLL] = NDL_ROLE_SCROLL,
};

static const ndl_goal height_goals[] = {
    [NDL_HEIGHT_OWN_FLOOR] = {.pick = NDL_PICK_OWN, .of = NDL_FLOOR},
    [NDL_HEIGHT_LOWEST_FLOOR] = {.pick = NDL_PICK_LOWEST, .of = NDL_FLOOR, .counts_own = true},
    [NDL_HEIGHT_HIGHEST_FLOOR] = {.pick = NDL_PICK_HIGHEST, .of = NDL_FLOOR},
    [NDL_HEIGHT_OVER_HIGHEST_FLOOR] = {.pick = NDL_PICK_HIGHEST, .of = NDL_FLOOR},
    [NDL_HEIGHT_NEXT_FLOOR] = {.pick = NDL_PICK_NEXT, .of = NDL_FLOOR},
    [NDL_HEIGHT_LOWEST_CEILING] = {.pick = NDL_PICK_LOWEST, .of = NDL_CEILING},
    [NDL_HEIGHT_LOWEST_CEILING_HERE] = {.pick = NDL_PICK_LOWEST,
                                        .of = NDL_CEILING,
                                        .counts_own = true},
    [NDL_HEIGHT_HIGHEST_CEILING] = {.pick = NDL_PICK_HIGHEST, .of = NDL_CEILING},
    [NDL_HEIGHT_SHORTEST_TEXTURE] = {.pick = NDL_PICK_ANYWHERE, .of = NDL_FLOOR},
};

ndl_line_meaning ndl_meaning_of_effect(const ndl_effect *effect)
{
    ndl_line_meaning meaning = {.role = effect_roles[effect->kind], .motion = effect->motion};
    if (!ndl_role_moves(meaning.role))
        return meaning;
    ndl_goal *goal = &meaning.goals[meaning.role <= NDL_ROLE_CEILING ? NDL_CEILING : NDL_FLOOR];
    *goal = height_goals[effect->target];
    goal->direction = effect->direction;
    goal->offset = effect->offset;
    return meaning;
}

ndl_line_meaning ndl_doom_line(int32_t special)
{
    const ndl_line_special *row = ndl_line_special_of(NDL_SPECIALS_DOOM, special);
    if (!row)
        return (ndl_line_meaning){0};
    ndl_line_meaning meaning = ndl_meaning_of_effect(&row->effect);
    meaning.trigger = row->trigger;
    meaning.repeats = row->repeats;
    meaning.users = row->users;
    meaning.keys = row->key ? NDL_KEY_BIT(row->key) : 0;
    return meaning;
}

static ndl_line_meaning heretic_line(int32_t special)
{
    enum { LAST = 107 };
    // Where the games differ, the special of Doom's that does the same.
    static const uint8_t as_in_doom[LAST + 1] = {
        [99] = 48, [100] = 105, [105] = 124, [106] = 100, [107] = 127};
    if (special < 0 || special > LAST)
        return (ndl_line_meaning){0};
    return ndl_doom_line(as_in_doom[special] ? as_in_doom[special] : special);
}

static ndl_line_meaning strife_line(int32_t special)
{
    enum { DOOM_SCROLLER = 48, DOOM_LAST = 141, LAST = 235 };
    static const ndl_number_range scrollers[] = {{142, 143}, {149, 149}};
    static const ndl_number_range changed[] = {{40, 40}, {58, 58}, {92, 92}, {DOOM_LAST + 1, LAST}};
    if (NDL_IN_RANGES(scrollers, special))
        return ndl_doom_line(DOOM_SCROLLER);
    if (NDL_IN_RANGES(changed, special))
        return (ndl_line_meaning){ROLE(OTHER)};
    ndl_line_meaning meaning = ndl_doom_line(special);
    meaning.keys = 0; // They are inventory, which a player may bring from another map.
    return meaning;
}

static ndl_line_meaning look_up(ndl_dialect dialect, int32_t special, const int32_t *args)
{
    switch (dialect) {
    case NDL_DIALECT_DOOM:
        return ndl_doom_line(special);
    case NDL_DIALECT_BOOM:
        return ndl_boom_line(special);
    case NDL_DIALECT_MBF21:
        return ndl_mbf21_line(special);
    case NDL_DIALECT_HERETIC:
        return heretic_line(special);
    case NDL_DIALECT_STRIFE:
        return strife_line(special);
    default:
        return ndl_hexen_line(special, args);
    }
}

ndl_line_meaning ndl_line_meaning_of(ndl_dialect dialect, int32_t special, int32_t tag,
                                     const int32_t *args)
{
    if (!special)
        return (ndl_line_meaning){0};
    ndl_line_meaning meaning = look_up(dialect, special, args);
    meaning.tag = ndl_dialect_has_args(dialect) ? args[0] : tag;
    // In ZDoom any special with no tag acts on the sector behind its linedef; in Hexen, a door.
    if (!meaning.tag && (dialect == NDL_DIALECT_ZDOOM
                             ? ndl_acts_by_tag(&meaning)
                             : dialect == NDL_DIALECT_HEXEN && meaning.role == NDL_ROLE_DOOR))
        meaning.trigger = NDL_TRIGGER_MANUAL;
    if (dialect == NDL_DIALECT_ZDOOM && !meaning.role)
        meaning.role = NDL_ROLE_OTHER;
    return meaning;
}

bool ndl_in_ranges(const ndl_number_range *ranges, size_t count, int32_t number)
{
    for (size_t i = 0; i < count; i++)
        if (number >= ranges[i].first && number <= ranges[i].last)
            return true;
    return false;
}
