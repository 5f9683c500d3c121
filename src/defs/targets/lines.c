// What linedef specials mean to a checker. Those of the games that are played come from the
// profiles' decoders; Strife's numbers are those of the Eureka editor's game definitions.
#include "defs/boom/specials.h"
#include "defs/defs.h"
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
    [NDL_EFFECT_ELEVATOR] = NDL_ROLE_FLOOR,
    [NDL_EFFECT_TOGGLE] = NDL_ROLE_LIFT,
    [NDL_EFFECT_CHANGE] = NDL_ROLE_ADJUST,
    [NDL_EFFECT_SILENT_TELEPORT] = NDL_ROLE_TELEPORT,
    [NDL_EFFECT_LINE_TELEPORT] = NDL_ROLE_LINE_TELEPORT,
    [NDL_EFFECT_FRICTION] = NDL_ROLE_ADJUST,
    [NDL_EFFECT_WIND] = NDL_ROLE_CARRY,
    [NDL_EFFECT_CURRENT] = NDL_ROLE_CARRY,
    [NDL_EFFECT_POINT_PUSHER] = NDL_ROLE_CARRY,
    [NDL_EFFECT_TRANSFER_HEIGHTS] = NDL_ROLE_FAKE_HEIGHTS,
    [NDL_EFFECT_TRANSFER_FLOOR_LIGHT] = NDL_ROLE_ADJUST,
    [NDL_EFFECT_TRANSFER_CEILING_LIGHT] = NDL_ROLE_ADJUST,
    [NDL_EFFECT_TRANSFER_SKY] = NDL_ROLE_ADJUST,
    [NDL_EFFECT_TRANSLUCENT] = NDL_ROLE_OTHER,
};

static const ndl_plane_goal height_goals[] = {
    [NDL_HEIGHT_OWN_FLOOR] = {.source = NDL_FROM_OWN, .of = NDL_FLOOR},
    [NDL_HEIGHT_LOWEST_FLOOR] = {.source = NDL_FROM_LOWEST, .of = NDL_FLOOR, .counts_own = true},
    [NDL_HEIGHT_HIGHEST_FLOOR] = {.source = NDL_FROM_HIGHEST, .of = NDL_FLOOR},
    [NDL_HEIGHT_OVER_HIGHEST_FLOOR] = {.source = NDL_FROM_HIGHEST, .of = NDL_FLOOR},
    [NDL_HEIGHT_NEXT_FLOOR] = {.source = NDL_FROM_NEXT, .of = NDL_FLOOR},
    [NDL_HEIGHT_LOWEST_CEILING] = {.source = NDL_FROM_LOWEST, .of = NDL_CEILING},
    [NDL_HEIGHT_LOWEST_CEILING_HERE] = {.source = NDL_FROM_LOWEST,
                                        .of = NDL_CEILING,
                                        .counts_own = true},
    [NDL_HEIGHT_HIGHEST_CEILING] = {.source = NDL_FROM_HIGHEST, .of = NDL_CEILING},
    [NDL_HEIGHT_SHORTEST_TEXTURE] = {.source = NDL_FROM_ANYWHERE, .of = NDL_FLOOR},
    [NDL_HEIGHT_NEXT_LOWER_FLOOR] = {.source = NDL_FROM_NEXT, .of = NDL_FLOOR},
    [NDL_HEIGHT_NEXT_CEILING] = {.source = NDL_FROM_NEXT, .of = NDL_CEILING},
    [NDL_HEIGHT_NEXT_LOWER_CEILING] = {.source = NDL_FROM_NEXT, .of = NDL_CEILING},
    [NDL_HEIGHT_OWN_CEILING] = {.source = NDL_FROM_OWN, .of = NDL_CEILING},
    [NDL_HEIGHT_SHORTEST_UPPER_TEXTURE] = {.source = NDL_FROM_ANYWHERE, .of = NDL_CEILING},
    [NDL_HEIGHT_FRONT_FLOOR] = {.source = NDL_FROM_ANYWHERE, .of = NDL_FLOOR},
};

static ndl_role role_of(const ndl_effect *effect)
{
    if (effect->kind != NDL_EFFECT_SCROLL)
        return effect_roles[effect->kind];
    return effect->scrolls & NDL_SCROLL_THINGS                         ? NDL_ROLE_CARRY
           : effect->scrolls & (NDL_SCROLL_FLOOR | NDL_SCROLL_CEILING) ? NDL_ROLE_ADJUST
           : effect->scrolls & NDL_SCROLL_WALLS                        ? NDL_ROLE_OTHER
                                                                       : NDL_ROLE_SCROLL;
}

ndl_line_meaning ndl_meaning_of_effect(const ndl_effect *effect)
{
    ndl_line_meaning meaning = {
        .role = role_of(effect), .motion = effect->motion, .ignores_flats = effect->ignores_flats};
    meaning.changes_flat = meaning.role > NDL_ROLE_CEILING
                               ? effect->change || meaning.role == NDL_ROLE_DONUT
                               : effect->kind == NDL_EFFECT_CHANGE;
    if (effect->kind >= NDL_EFFECT_FRICTION && effect->kind <= NDL_EFFECT_POINT_PUSHER)
        meaning.sector_bit =
            effect->kind == NDL_EFFECT_FRICTION ? NDL_SECTOR_FRICTION : NDL_SECTOR_PUSHERS;
    if (!ndl_role_moves(meaning.role))
        return meaning;
    ndl_plane_goal *goal =
        &meaning.goals[meaning.role <= NDL_ROLE_CEILING ? NDL_CEILING : NDL_FLOOR];
    *goal =
        height_goals[effect->kind == NDL_EFFECT_TOGGLE ? NDL_HEIGHT_OWN_CEILING : effect->target];
    goal->direction = effect->target == NDL_HEIGHT_FRONT_FLOOR ? 0 : effect->direction;
    goal->offset = effect->offset;
    if (effect->kind == NDL_EFFECT_ELEVATOR)
        meaning.goals[NDL_CEILING] = (ndl_plane_goal)GOAL(goal->direction, ANYWHERE, CEILING, 0);
    return meaning;
}

const ndl_profile *ndl_profile_of_dialect(ndl_dialect dialect)
{
    static const ndl_target targets[] = {NDL_TARGET_VANILLA, NDL_TARGET_BOOM, NDL_TARGET_MBF21,
                                         NDL_TARGET_HERETIC};
    return ndl_dialect_is_played(dialect)
               ? ndl_profile_for_target(targets[dialect], NDL_EDITION_DOOM2)
               : NULL;
}

const ndl_game_def *ndl_game_of_dialect(ndl_dialect dialect)
{
    return ndl_profile_of_dialect(ndl_dialect_is_played(dialect) ? dialect : NDL_DIALECT_DOOM)->def;
}

const ndl_defs *ndl_defs_of_dialect(ndl_dialect dialect, const ndl_defs *defs, ndl_defs **own)
{
    const ndl_game_def *game = ndl_game_of_dialect(dialect);
    *own = NULL;
    if (defs && ndl_game_of_defs(defs) == game)
        return defs;
    const ndl_profile *original = ndl_profile_for_target(game->target, NDL_EDITION_DOOM2);
    return ndl_defs_create_for(original, own, NULL) ? NULL : *own;
}

static ndl_line_meaning decoded_line(ndl_dialect dialect, int32_t number)
{
    const ndl_profile *profile = ndl_profile_of_dialect(dialect);
    ndl_line_special special = ndl_profile_line_special(profile, number);
    // DSDA-Doom scrolls by MBF21's offset scrollers at every level, but Boom itself does not.
    bool is_too_new = dialect < NDL_DIALECT_MBF21 &&
                      special.effect.scrolls == (NDL_SCROLL_WALLS | NDL_SCROLL_BY_OFFSETS);
    if (!special.effect.kind || is_too_new)
        return (ndl_line_meaning){0};
    ndl_line_meaning meaning = ndl_meaning_of_effect(&special.effect),
                     second = ndl_meaning_of_effect(&special.second);
    for (ndl_plane plane = NDL_FLOOR; plane <= NDL_CEILING; plane++)
        meaning.goals[plane] =
            meaning.goals[plane].source ? meaning.goals[plane] : second.goals[plane];
    meaning.never_ends = profile->quirks->platforms_stay && meaning.role == NDL_ROLE_LIFT &&
                         special.effect.target == NDL_HEIGHT_NEXT_FLOOR;
    meaning.trigger = special.trigger;
    meaning.repeats = special.repeats;
    meaning.users = special.users;
    meaning.needs_tag = special.needs_tag;
    meaning.any_key = special.lock == NDL_LOCK_ONE_OF;
    uint32_t colours = ndl_key_colours(special.keys);
    meaning.tells_skulls =
        special.lock == NDL_LOCK_ALL_SIX || special.keys != (colours | colours << NDL_SKULL_SHIFT);
    meaning.keys = meaning.tells_skulls ? special.keys : colours;
    return meaning;
}

static ndl_line_meaning doom_line(int32_t special)
{
    return decoded_line(NDL_DIALECT_DOOM, special);
}

static ndl_line_meaning strife_line(int32_t special)
{
    enum { DOOM_SCROLLER = 48, DOOM_LAST = 141, LAST = 235, MOVE_WALL = 666 };
    static const ndl_number_range scrollers[] = {{142, 143}, {149, 149}};
    static const ndl_number_range changed[] = {
        {40, 40}, {58, 58}, {92, 92}, {DOOM_LAST + 1, LAST}, {MOVE_WALL, MOVE_WALL}};
    if (NDL_IN_RANGES(scrollers, special))
        return doom_line(DOOM_SCROLLER);
    if (NDL_IN_RANGES(changed, special))
        return (ndl_line_meaning){ROLE(OTHER)};
    ndl_line_meaning meaning = doom_line(special);
    meaning.keys = 0; // They are inventory, which a player may bring from another map.
    return meaning;
}

static ndl_line_meaning look_up(ndl_dialect dialect, int32_t special, const int32_t *args)
{
    if (ndl_dialect_is_played(dialect))
        return decoded_line(dialect, special);
    return dialect == NDL_DIALECT_STRIFE ? strife_line(special) : ndl_hexen_line(special, args);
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

bool ndl_flags_block(ndl_dialect dialect, uint32_t flags, bool is_player)
{
    uint32_t blocking =
        NDL_LINE_BLOCKING | (is_player ? NDL_BOOM_BLOCKS_PLAYERS
                                       : NDL_LINE_BLOCKS_MONSTERS | NDL_BOOM_BLOCKS_LAND_MONSTERS);
    if (flags & blocking && dialect == NDL_DIALECT_MBF21)
        return ndl_profile_line_flags(ndl_profile_of_dialect(dialect), flags) & blocking;
    return flags & blocking & (NDL_LINE_BLOCKING | NDL_LINE_BLOCKS_MONSTERS);
}

bool ndl_in_ranges(const ndl_number_range *ranges, size_t count, int32_t number)
{
    for (size_t i = 0; i < count; i++)
        if (number >= ranges[i].first && number <= ranges[i].last)
            return true;
    return false;
}
