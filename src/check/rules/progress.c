// Rules on whether a map can be finished. They allow for every trick that the search knows, so
// that what they report is sure.
#include <stdio.h>

#include "check/inspection.h"

#define FAMILY "Finishing"

enum { SKILL_COUNT = 3 };

// What a single player can do on each skill.
typedef struct attempts {
    const ndl_reach *skills[SKILL_COUNT];
    ndl_reach *owned[SKILL_COUNT]; // NULL where an earlier skill's result holds.
    uint32_t placed[SKILL_COUNT];  // The keys that are in the map.
} attempts;

// Of the first key in a set. `exactly` tells a card from a skull.
static ndl_phrase key_name(const ndl_inspection *in, uint32_t keys, bool exactly)
{
    int key = __builtin_ctz(exactly ? keys : ndl_key_colours(keys)) - NDL_KEY_BLUE;
    ndl_phrase name;
    snprintf(name.text, sizeof name.text, "%s %s",
             ndl_profile_key_colour(ndl_profile_of_dialect(in->dialect),
                                    (ndl_key)(NDL_KEY_BLUE + key % NDL_SKULL_SHIFT)),
             !exactly                ? "key"
             : key < NDL_SKULL_SHIFT ? "keycard"
                                     : "skull key");
    return name;
}

// NULL if memory runs out.
static ndl_reach *attempt(ndl_inspection *in, int skill, bool jumps)
{
    ndl_reach_options options = ndl_reach_options_of(in);
    options.skills = 1U << skill;
    options.single_only = options.daring = true;
    options.jumps = jumps;
    ndl_reach *reach;
    in->scratch.failed |= ndl_reach_find(in->map, in->tree, &options, &reach, NULL) != NDL_OK;
    return reach;
}

static bool is_there(const ndl_inspection *in, uint32_t thing, int skill)
{
    return ndl_single_skills(in, thing) >> skill & 1;
}

// On the skills where the exit is out of reach, but for those where jumping gets to it.
static uint32_t stuck_even_jumping(ndl_inspection *in, uint32_t stuck)
{
    for (int skill = 0; skill < SKILL_COUNT && in->target == NDL_TARGET_UDMF; skill++) {
        ndl_reach *reach = stuck >> skill & 1 ? attempt(in, skill, true) : NULL;
        stuck &= reach && reach->exit_reached ? ~(1U << skill) : ~0U;
        ndl_reach_free(reach);
    }
    return stuck;
}

static void check_exit(ndl_inspection *in, const attempts *a)
{
    uint32_t stuck = 0, exit = 0;
    for (int skill = 0; skill < SKILL_COUNT; skill++)
        stuck |= a->skills[skill]->exit_reached ? 0 : 1U << skill;
    while (exit < in->map->line_count && in->lines[exit].role != NDL_ROLE_EXIT)
        exit++;
    if (!in->reach->has_exit) {
        ndl_flag_on(in, ndl_under("no-exit", ndl_on(NDL_OBJECT_MAP, NDL_NONE)),
                    "the map has no exit");
        return;
    }
    uint32_t always = stuck_even_jumping(in, stuck);
    const char *skills = ndl_skills_text(always ? always : stuck),
               *unless = always ? "" : ", unless the port lets players jump or crouch";
    if (stuck && exit < in->map->line_count)
        ndl_flag_on(in, ndl_at_most(ndl_warning_if(!always), ndl_on(NDL_OBJECT_LINEDEF, exit)),
                    "is an exit, but every exit is out of reach %s%s", skills, unless);
    else if (stuck)
        ndl_flag_as(in, ndl_warning_if(!always), "the exit is out of reach %s%s", skills, unless);
}

// A locked door with no key can be scenery, or a way for deathmatch only.
static void check_locks(ndl_inspection *in, const attempts *a)
{
    uint32_t told = 0;
    for (uint32_t i = 0; i < in->map->line_count; i++) {
        const ndl_line_meaning *lock = &in->lines[i];
        uint32_t front = ndl_face_sector(in->map, 2 * i), skills = 0, lacking = 0;
        bool traps = false;
        for (int skill = 0; skill < SKILL_COUNT && lock->keys & ~told && front != NDL_NONE;
             skill++) {
            uint32_t absent = ndl_keys_lacking(lock, a->placed[skill]);
            if (!absent || !a->skills[skill]->sectors[front].reached)
                continue;
            skills |= 1U << skill;
            lacking |= absent;
            traps |= !a->skills[skill]->exit_reached;
        }
        told |= lacking;
        ndl_blame blame = ndl_under("missing-key", ndl_on(NDL_OBJECT_LINEDEF, i));
        if (skills)
            ndl_flag_on(in, ndl_at_most(ndl_note_if(!traps && skills == NDL_ANY_SKILL), blame),
                        "needs the %s, which is missing %s",
                        key_name(in, lacking, lock->tells_skulls).text, ndl_skills_text(skills));
    }
}

// Another key of its colour will do, and one that opens nothing is an ornament.
static void check_keys(ndl_inspection *in, const attempts *a)
{
    uint32_t needed = 0, told_apart = 0;
    for (uint32_t i = 0; i < in->map->line_count; i++) {
        needed |= ndl_key_colours(in->lines[i].keys);
        told_apart |= in->lines[i].tells_skulls && !in->lines[i].any_key ? in->lines[i].keys : 0;
    }
    for (uint32_t i = 0; i < in->map->thing_count; i++) {
        uint32_t key = in->things[i].role == NDL_IS_KEY ? in->things[i].keys : 0, skills = 0;
        for (int skill = 0; skill < SKILL_COUNT && key; skill++) {
            uint32_t held = a->skills[skill]->keys;
            if (is_there(in, i, skill) &&
                !(key & told_apart ? held & key : ndl_key_colours(held) & ndl_key_colours(key)))
                skills |= 1U << skill;
        }
        ndl_blame blame = ndl_under("key-unreachable", ndl_on(NDL_OBJECT_THING, i));
        if (skills)
            ndl_flag_on(in, ndl_at_most(ndl_note_if(!(ndl_key_colours(key) & needed)), blame),
                        "is the %s, and is out of reach %s",
                        key_name(in, key, key & told_apart).text, ndl_skills_text(skills));
    }
}

// Where the exit is out of reach too, that is the fault to report.
static bool is_playable(const ndl_inspection *in, const ndl_reach *attempt)
{
    return attempt->exit_reached || !in->reach->has_exit;
}

static void check_secrets(ndl_inspection *in, const attempts *a)
{
    for (uint32_t i = 0; i < in->map->sector_count; i++) {
        if (!ndl_sector_meaning_of(in->dialect, in->map->sectors[i].special).secret)
            continue;
        uint32_t skills = 0;
        bool is_entered = false;
        for (int skill = 0; skill < SKILL_COUNT; skill++) {
            if (!a->skills[skill]->sectors[i].stood_on && is_playable(in, a->skills[skill]))
                skills |= 1U << skill;
            is_entered |= a->skills[skill]->sectors[i].reached && skills >> skill & 1;
        }
        if (skills)
            ndl_flag_on(
                in, ndl_under("secret-unreachable", ndl_caused_by(0, ndl_on(NDL_OBJECT_SECTOR, i))),
                "is a secret, and %s %s",
                is_entered ? "its floor is out of reach" : "is out of reach",
                ndl_skills_text(skills));
    }
}

static void check_tallies(ndl_inspection *in, const attempts *a)
{
    for (uint32_t i = 0; i < in->map->thing_count; i++) {
        if (!(in->things[i].flags & (NDL_FLAG_COUNTS_AS_KILL | NDL_FLAG_COUNTS_AS_ITEM)))
            continue;
        uint32_t unkilled = 0, untaken = 0, appears = ndl_single_skills(in, i);
        ndl_monster_fate fate = NDL_MAY_DIE;
        for (int skill = 0; skill < SKILL_COUNT; skill++) {
            const ndl_reach *reach = a->skills[skill];
            if (!(appears >> skill & 1) || !is_playable(in, reach))
                continue;
            unkilled |= reach->fates[i] ? 1U << skill : 0;
            fate = NDL_MAX(fate, reach->fates[i]);
            untaken |= in->things[i].flags & NDL_FLAG_COUNTS_AS_ITEM && !reach->things[i]
                           ? 1U << skill
                           : 0;
        }
        ndl_blame blame = ndl_caused_by(0, ndl_on(NDL_OBJECT_THING, i));
        int32_t type = in->map->things[i].type;
        if (unkilled)
            ndl_flag_on(in, ndl_under("monster-unreachable", blame),
                        "(type %d) %s, so 100%% kills is impossible %s", type,
                        fate == NDL_SEALED_IN ? "is shut in with no way out"
                                              : "is in a closet where nothing wakes it",
                        ndl_skills_text(unkilled));
        if (untaken && in->survey.thing_areas[i] != NDL_NONE)
            ndl_flag_on(in, ndl_under("item-unreachable", blame),
                        "(type %d) is out of reach, so 100%% items is impossible %s", type,
                        ndl_skills_text(untaken));
    }
}

static bool has_boss(const ndl_inspection *in)
{
    for (uint32_t i = 0; i < in->map->thing_count; i++)
        if (in->things[i].powers & NDL_POWER_BOSS_DEATH)
            return true;
    return false;
}

// What keeps the map from being followed, or NULL. Ports' lumps count only for a target that may
// read them.
static const char *obstacle(const ndl_inspection *in)
{
    bool has_start = false;
    if (!ndl_dialect_is_played(in->dialect))
        return "this target's scripts and specials are not followed";
    if (in->target == NDL_TARGET_UDMF &&
        (in->facts->scripts || ndl_map_entry_bytes(in->entry, NDL_LUMP_BEHAVIOR).size))
        return "its scripts are not followed";
    if (in->is_damaged)
        return "its shape could not be worked out";
    if (in->foreign_actors)
        return "a port's own definitions of things are not read";
    if (has_boss(in) && ndl_has_unread_boss_action(in))
        return "a MAPINFO gives its bosses something to do";
    for (uint32_t i = 0; i < in->map->line_count && in->facts->is_id24; i++)
        if (ndl_is_id24_special(in, in->map->lines[i].special))
            return "ID24's specials are not followed";
    for (uint32_t i = 0; i < in->map->thing_count; i++) {
        if (in->things[i].powers & NDL_POWER_ANY_SPECIAL)
            return "a patch lets one of its things run specials";
        has_start |= in->things[i].role == NDL_IS_PLAYER_START && in->things[i].number == 1;
    }
    return has_start ? NULL : "player 1 has no start";
}

static void free_attempts(attempts *a)
{
    for (int skill = 0; skill < SKILL_COUNT; skill++)
        ndl_reach_free(a->owned[skill]);
}

// False if the map could not be followed on some skill, or memory ran out.
static bool attempt_all(ndl_inspection *in, bool jumps, attempts *a)
{
    *a = (attempts){0};
    for (int skill = 0; skill < SKILL_COUNT; skill++) {
        if (skill && ndl_reach_is_same_on(in->reach, in->dialect, 1U << (skill - 1), 1U << skill))
            a->skills[skill] = a->skills[skill - 1];
        else
            a->skills[skill] = a->owned[skill] = attempt(in, skill, jumps);
        if (!a->skills[skill] || !a->skills[skill]->followed)
            return false;
        for (uint32_t i = 0; i < in->map->thing_count; i++)
            if (in->things[i].keys && (is_there(in, i, skill) || ndl_is_start(&in->things[i])))
                a->placed[skill] |= in->things[i].keys;
    }
    return true;
}

static void check_progress(ndl_inspection *in)
{
    const char *why_not = obstacle(in);
    attempts a = {0};
    if (!why_not && !attempt_all(in, false, &a))
        why_not = "its moving sectors, or its patched player, could not be followed";
    if (why_not) {
        ndl_skip(in, "Whether it can be finished was not checked, because %s.", why_not);
        free_attempts(&a);
        return;
    }
    check_exit(in, &a);
    check_locks(in, &a);
    // In ZDoom, a jump may be the way to anything else.
    if (in->target == NDL_TARGET_UDMF)
        free_attempts(&a);
    if (in->target != NDL_TARGET_UDMF || attempt_all(in, true, &a)) {
        check_keys(in, &a);
        check_secrets(in, &a);
        check_tallies(in, &a);
    }
    free_attempts(&a);
}

#define FOLLOWED (PLAYABLE | FOR(UDMF))

const ndl_rule_row ndl_progress_rules[] = {
    {RULE("no-exit", NOTE, FOLLOWED, "The map has no exit.",
          "It cannot be finished, which suits only an arena or a last map.", "Add an exit.")},
    {RULE("exit-unreachable", ERROR, ALL_TARGETS, "On some skill, a player can get to no exit.",
          "The map cannot be finished.",
          "Look for a missing key or destination, a step over 24, or a gap under 56 high or 32 "
          "wide."),
     ONCE(check_progress), BY_EXAMPLE},
    {RULE("missing-key", WARNING, FOLLOWED, "A lock that a player comes to has no key in the map.",
          "It never opens, except in deathmatch.", "Add the key, flagged for every skill."),
     BY_EXAMPLE},
    {RULE("key-unreachable", WARNING, FOLLOWED, "A player can get no key of one colour.",
          "Its doors never open.", "Move the key, or open a way to it.")},
    {RULE("secret-unreachable", WARNING, FOLLOWED, "A player cannot stand in a secret sector.",
          "Nobody can score 100% of the secrets.", "Open a way into it, or clear its special.")},
    {RULE("monster-unreachable", WARNING, FOLLOWED,
          "A monster is shut in a closet, or never wakes in one.",
          "Nobody can score 100% of the kills.",
          "Give it a teleporter that it can cross, and let sound in.")},
    {RULE("item-unreachable", WARNING, FOLLOWED, "A player cannot get an item that counts.",
          "Nobody can score 100% of the items.", "Move it, or open a way to it.")},
    END_OF_RULES,
};
