// Rules on linedef specials and their tags.
#include "defs/boom/specials.h"
#include "check/inspection.h"

#define FAMILY "Specials and tags"

static void unknown_line_special(ndl_inspection *in, uint32_t index)
{
    const ndl_line *line = &in->map->lines[index];
    // Old editors left junk in the flags, so only a Boom map with no other such bit is suspect.
    uint32_t high_flags = line->flags & ~(uint32_t)(NDL_BOOM_RESERVED - 1);
    if (in->dialect == NDL_DIALECT_BOOM && high_flags &&
        !(high_flags & ~(uint32_t)(NDL_BOOM_BLOCKS_PLAYERS | NDL_BOOM_BLOCKS_LAND_MONSTERS)))
        ndl_flag_on(in, ndl_caused_by(0, ndl_on(NDL_OBJECT_LINEDEF, index)),
                    "has a flag that needs MBF21");
    if (!line->special || in->lines[index].role || !ndl_has_tables(in) ||
        ndl_is_id24_special(in, line->special))
        return;
    ndl_blame blame = ndl_caused_by((uint32_t)line->special, ndl_on(NDL_OBJECT_LINEDEF, index));
    ndl_line_meaning later = in->dialect < NDL_DIALECT_MBF21
                                 ? ndl_meaning_of_line(NDL_DIALECT_MBF21, in->map, index)
                                 : in->lines[index];
    if (later.role)
        ndl_flag_on(in, blame, "has special %d, which needs %s", line->special,
                    ndl_meaning_of_line(NDL_DIALECT_BOOM, in->map, index).role ? "Boom" : "MBF21");
    else
        ndl_flag_on(in, ndl_at_most(ndl_note_if(!later.tag), blame), "has the unknown special %d",
                    line->special);
}

static void unknown_thing_special(ndl_inspection *in, uint32_t index)
{
    const ndl_thing *thing = &in->map->things[index];
    if (thing->special && !ndl_line_meaning_of(in->dialect, thing->special, 0, thing->args).role)
        ndl_flag(in, "has the unknown special %d", thing->special);
}

static void one_sided_door(ndl_inspection *in, uint32_t index)
{
    const ndl_line *line = &in->map->lines[index];
    if (in->lines[index].trigger != NDL_TRIGGER_MANUAL || !ndl_is_wall(line))
        return;
    ndl_severity most = ndl_grade_by_reach(in, NDL_OBJECT_LINEDEF, index);
    ndl_flag_as(in, NDL_MIN(most, ndl_warning_if(!ndl_is_original(in))),
                "has the manual special %d but no sector behind it%s", line->special,
                most == NDL_SEVERITY_ERROR ? ""
                : most                     ? "; only a multiplayer game gets to it"
                                           : "; no player can use it");
}

static void no_activation(ndl_inspection *in, uint32_t index)
{
    const ndl_line *line = &in->map->lines[index];
    const ndl_line_meaning *meaning = &in->lines[index];
    if (!meaning->role || meaning->trigger == NDL_TRIGGER_ALWAYS)
        return;
    if (!ndl_dialect_has_args(in->dialect)) {
        if (meaning->trigger == NDL_TRIGGER_WALK && ndl_is_wall(line))
            ndl_flag_as(in, NDL_SEVERITY_NOTE, "has the walk-over special %d but is a solid wall",
                        line->special);
    } else if (!line->activation && meaning->role != NDL_ROLE_OTHER) {
        // A script may still copy or run the special of a linedef with an id.
        ndl_flag_as(in, ndl_note_if(line->tag > 0), "has special %d but nothing sets it off",
                    line->special);
    }
}

static bool needs_tag(const ndl_line_meaning *meaning)
{
    return ndl_acts_by_tag(meaning) || meaning->role == NDL_ROLE_TELEPORT ||
           meaning->role == NDL_ROLE_LINE_TELEPORT;
}

// Even Boom lets lights, and most teleporters to things, go by tag 0. Boom: P_CheckTag
static bool works_untagged(const ndl_inspection *in, uint32_t index)
{
    const ndl_line_meaning *meaning = &in->lines[index];
    if (ndl_dialect_has_args(in->dialect))
        return in->dialect == NDL_DIALECT_ZDOOM && meaning->role == NDL_ROLE_TELEPORT;
    if (meaning->role == NDL_ROLE_TELEPORT)
        return !meaning->needs_tag && in->has_untagged_destination;
    return meaning->role == NDL_ROLE_ADJUST && meaning->trigger != NDL_TRIGGER_ALWAYS &&
           !meaning->needs_tag &&
           (in->dialect == NDL_DIALECT_BOOM || in->dialect == NDL_DIALECT_MBF21);
}

static void missing_tag(ndl_inspection *in, uint32_t index)
{
    const ndl_line_meaning *meaning = &in->lines[index];
    if (meaning->tag || !needs_tag(meaning) || works_untagged(in, index))
        return;
    bool runs_wild = ndl_role_moves(meaning->role) &&
                     (ndl_is_original(in) || in->target == NDL_TARGET_LIMIT_REMOVING);
    bool is_mild = !ndl_is_live(in, index) || meaning->trigger == NDL_TRIGGER_ALWAYS;
    bool is_met =
        runs_wild && (meaning->users != NDL_PLAYERS_ONLY ||
                      ndl_grade_by_reach(in, NDL_OBJECT_LINEDEF, index) == NDL_SEVERITY_ERROR);
    int32_t special = in->map->lines[index].special;
    ndl_blame blame = ndl_caused_by((uint32_t)special, ndl_on(NDL_OBJECT_LINEDEF, index));
    ndl_flag_on(in, ndl_at_most(is_mild ? NDL_SEVERITY_NOTE : ndl_warning_if(!is_met), blame),
                "has special %d, which needs a tag, and tag 0", special);
}

// Such a bit may be left off some of the tagged sectors on purpose, but hardly off all.
static void dead_effect(ndl_inspection *in, uint32_t index)
{
    enum { POINT_PUSH = 226 };
    const ndl_line_meaning *meaning = &in->lines[index];
    ndl_keyed_run tagged = ndl_tagged(in, meaning->tag);
    if (!meaning->sector_bit || !meaning->tag || !tagged.count)
        return;
    int32_t special = in->map->lines[index].special;
    bool has_bit = false, has_source = special != POINT_PUSH, may_change = false;
    for (uint32_t i = 0; i < tagged.count && !(has_bit && has_source); i++) {
        uint32_t sector = tagged.at[i].index;
        has_bit |= (uint32_t)in->map->sectors[sector].special & meaning->sector_bit;
        has_source |= in->uses[sector].pusher != NDL_NONE;
        may_change |= in->uses[sector].lines[NDL_USE_CHANGE] != NDL_NONE;
    }
    if (!has_bit && !may_change)
        ndl_flag(in, "has special %d, but no sector with tag %d has the %s bit, %u, in its special",
                 special, meaning->tag,
                 meaning->sector_bit == NDL_SECTOR_FRICTION ? "friction" : "wind",
                 meaning->sector_bit);
    else if (!has_source)
        ndl_flag(in, "has special %d, but no sector with tag %d has a thing of type 5001 or 5002",
                 special, meaning->tag);
}

static bool has_more_ids(const ndl_map *map)
{
    for (uint32_t i = 0; i < map->sector_count; i++)
        if (map->sectors[i].extras & NDL_EXTRA_MORE_IDS)
            return true;
    return false;
}

// A switch or trigger that only makes a sound or changes its texture is common, and meant.
static void unmatched_tags(ndl_inspection *in)
{
    for (uint32_t i = has_more_ids(in->map) ? NDL_NONE : 0; i < in->map->line_count; i++) {
        const ndl_line_meaning *meaning = &in->lines[i];
        if (!meaning->tag || !ndl_acts_by_tag(meaning) || ndl_tagged(in, meaning->tag).count)
            continue;
        bool is_mild = !ndl_is_live(in, i) || !ndl_role_moves(meaning->role) ||
                       meaning->trigger == NDL_TRIGGER_WALK;
        ndl_flag_on(in,
                    ndl_caused_by((uint32_t)meaning->tag,
                                  ndl_at_most(ndl_note_if(is_mild), ndl_on(NDL_OBJECT_LINEDEF, i))),
                    "has special %d and tag %d, which no sector has", in->map->lines[i].special,
                    meaning->tag);
    }
}

static bool has_boss_action_for(const ndl_inspection *in, int32_t tag)
{
    const ndl_campaign_map *entry = ndl_campaign_find(ndl_campaign_of(in), in->map->name.text);
    for (uint32_t i = 0; entry && i < entry->boss_action_count; i++)
        if (entry->boss_actions[i].tag == tag)
            return true;
    return false;
}

static bool has_boss_for(const ndl_inspection *in, int32_t tag)
{
    for (uint32_t i = 0; i < in->map->thing_count; i++)
        if (in->things[i].powers & NDL_POWER_ANY_SPECIAL ||
            (in->things[i].powers & NDL_POWER_KEEN_DOOR && tag == NDL_BOSS_TAG) ||
            ndl_meaning_of_death(in->dialect, in->map, &in->things[i]).tag == tag)
            return true;
    return false;
}

static void unused_tags(ndl_inspection *in)
{
    ndl_keyed_run all = in->survey.sector_tags;
    bool is_scripted = !ndl_dialect_is_played(in->dialect) || in->map->format == NDL_MAP_UDMF;
    for (uint32_t i = 0; i < all.count && !is_scripted;
         i += ndl_keyed_find(all, all.at[i].key).count) {
        uint32_t sector = all.at[i].index;
        int32_t tag = in->map->sectors[sector].tag;
        bool is_for_boss = tag == NDL_BOSS_TAG || tag == NDL_SECOND_BOSS_TAG;
        if (!tag || ndl_keyed_find(in->survey.line_tags, all.at[i].key).count ||
            has_boss_action_for(in, tag))
            continue;
        if (!is_for_boss)
            ndl_flag_on(in, ndl_on(NDL_OBJECT_SECTOR, sector), "has tag %d, which no linedef has",
                        tag);
        else if (!in->foreign_actors && !ndl_has_unread_boss_action(in) && !has_boss_for(in, tag))
            ndl_flag_on(in, ndl_under("boss-tag", ndl_on(NDL_OBJECT_SECTOR, sector)),
                        "has tag %d, but no death on %s sets that off", tag, in->map->name.text);
    }
}

static void bad_donut(ndl_inspection *in, uint32_t index)
{
    uint32_t line = in->uses[index].lines[NDL_USE_DONUT];
    if (line == NDL_NONE)
        return;
    ndl_donut donut = ndl_find_donut(&in->survey, index);
    if (donut.ring == NDL_NONE)
        ndl_flag(in, "is the pillar of linedef %u's donut, but its first linedef is one-sided",
                 line);
    else if (donut.model == NDL_NONE)
        ndl_flag(in,
                 "is the pillar of linedef %u's donut, whose ring, sector %u, starts with a "
                 "one-sided linedef",
                 line, donut.ring);
}

#define NOTHING "Nothing happens."

const ndl_rule_row ndl_special_rules[] = {
    {RULE("unknown-line-special", WARNING, ALL_TARGETS,
          "The target does not know a linedef's special or flag.", NOTHING,
          "Change the special, or the target."),
     EACH(LINEDEF, unknown_line_special)},
    {RULE("unknown-thing-special", WARNING, FOR(HEXEN),
          "The target does not know a thing's special.", NOTHING,
          "Change the special, or the target."),
     EACH(THING, unknown_thing_special)},
    {RULE("one-sided-door", ERROR, ALL_TARGETS, "A manual door special is on a one-sided linedef.",
          "The original stops when a player uses it.", "Clear the special."),
     EACH(LINEDEF, one_sided_door)},
    {RULE("no-activation", WARNING, ALL_TARGETS, "Nothing can set off a linedef's special.",
          NOTHING, "Give it a trigger, or move it to a linedef that can be crossed."),
     EACH(LINEDEF, no_activation)},
    {RULE("missing-tag", ERROR, ALL_TARGETS, "A special that needs a tag has none.",
          "The original applies it to every untagged sector, which can wreck the map or stop the "
          "game; Boom ignores it.",
          "Give it a tag, or clear the special."),
     EACH(LINEDEF, missing_tag)},
    {RULE("unmatched-tag", WARNING, ALL_TARGETS, "A special's tag matches no sector.", NOTHING,
          "Tag the sector, or clear the special."),
     ONCE(unmatched_tags)},
    {RULE("dead-effect", WARNING, FOR(BOOM) | FOR(MBF21),
          "Friction, wind or a pusher lacks its sector's bit, or its thing.", NOTHING,
          "Add the bit to the sector's special, or add the thing."),
     EACH(LINEDEF, dead_effect)},
    {RULE("unused-tag", NOTE, ALL_TARGETS, "No linedef has a sector's tag.",
          "The sector never moves.", "Tag a linedef, or clear the tag."),
     ONCE(unused_tags)},
    {RULE("boss-tag", WARNING, ALL_TARGETS, "Tag 666 or 667 is used where no death sets it off.",
          "The sector never moves: only certain monsters on certain maps do that.",
          "Add the right monster, use the right map slot, or use a linedef.")},
    {RULE("bad-donut", WARNING, ORIGINALS, "A donut's ring is missing, or starts one-sided.",
          "Stray memory decides the height of the floor.",
          "Make the first linedef of the pillar, and of the ring, two-sided."),
     EACH(SECTOR, bad_donut)},
    END_OF_RULES,
};
