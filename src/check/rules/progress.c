// Rules on whether a map can be finished. They allow for every trick that the search knows, so
// that what they report is sure.
#include "check/inspection.h"

#define FAMILY "Finishing"

enum { SKILL_COUNT = 3 };

// What a single player can do on each skill.
typedef struct attempts {
    ndl_reach *skills[SKILL_COUNT];
    uint32_t placed[SKILL_COUNT]; // The colours of the keys that are in the map.
} attempts;

static const char *colour_name(const ndl_inspection *in, uint32_t keys)
{
    if (keys & NDL_KEY_BIT(NDL_KEY_BLUE))
        return "blue";
    if (keys & NDL_KEY_BIT(NDL_KEY_YELLOW))
        return "yellow";
    return in->dialect == NDL_DIALECT_HERETIC ? "green" : "red";
}

static bool is_there(const ndl_thing *thing, int skill)
{
    return thing->flags & 1U << skill && !(thing->flags & NDL_SPAWN_NOT_SINGLE);
}

static void check_exit(ndl_inspection *in, const attempts *a)
{
    uint32_t stuck = 0, exit = 0;
    for (int skill = 0; skill < SKILL_COUNT; skill++)
        stuck |= a->skills[skill]->exit_reached ? 0 : 1U << skill;
    while (exit < in->map->line_count && in->lines[exit].role != NDL_ROLE_EXIT)
        exit++;
    if (!in->reach->has_exit)
        ndl_flag_on(in, ndl_under("no-exit", ndl_on(NDL_OBJECT_MAP, NDL_NONE)),
                    "the map has no exit");
    else if (stuck && exit < in->map->line_count)
        ndl_flag_on(in, ndl_on(NDL_OBJECT_LINEDEF, exit),
                    "is an exit, but every exit is out of reach %s", ndl_skills_text(stuck));
    else if (stuck)
        ndl_flag(in, "the exit is out of reach %s", ndl_skills_text(stuck));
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
            uint32_t absent = lock->keys & ~a->placed[skill];
            if (!absent || (lock->any_key && absent != lock->keys) ||
                !a->skills[skill]->sectors[front].reached)
                continue;
            skills |= 1U << skill;
            lacking |= absent;
            traps |= !a->skills[skill]->exit_reached;
        }
        told |= lacking;
        ndl_blame blame = ndl_under("missing-key", ndl_on(NDL_OBJECT_LINEDEF, i));
        if (skills)
            ndl_flag_on(in, ndl_at_most(ndl_note_if(!traps && skills == NDL_ANY_SKILL), blame),
                        "needs the %s key, which is missing %s", colour_name(in, lacking),
                        ndl_skills_text(skills));
    }
}

// Another key of its colour will do, and one that opens nothing is an ornament.
static void check_keys(ndl_inspection *in, const attempts *a)
{
    uint32_t needed = 0;
    for (uint32_t i = 0; i < in->map->line_count; i++)
        needed |= in->lines[i].keys;
    for (uint32_t i = 0; i < in->map->thing_count; i++) {
        uint32_t key = in->things[i].role == NDL_IS_KEY ? NDL_KEY_BIT(in->things[i].number) : 0,
                 skills = 0;
        for (int skill = 0; skill < SKILL_COUNT && key; skill++)
            if (is_there(&in->map->things[i], skill) && !(a->skills[skill]->keys & key))
                skills |= 1U << skill;
        ndl_blame blame = ndl_under("key-unreachable", ndl_on(NDL_OBJECT_THING, i));
        if (skills)
            ndl_flag_on(in, ndl_at_most(ndl_note_if(!(key & needed)), blame),
                        "is the %s key, and is out of reach %s", colour_name(in, key),
                        ndl_skills_text(skills));
    }
}

static void check_secrets(ndl_inspection *in, const attempts *a)
{
    for (uint32_t i = 0; i < in->map->sector_count; i++) {
        if (!ndl_sector_meaning_of(in->dialect, in->map->sectors[i].special).secret)
            continue;
        // Where the exit is out of reach too, that is the fault to report.
        uint32_t skills = 0;
        for (int skill = 0; skill < SKILL_COUNT; skill++)
            if (!a->skills[skill]->sectors[i].reached &&
                (a->skills[skill]->exit_reached || !in->reach->has_exit))
                skills |= 1U << skill;
        if (skills)
            ndl_flag_on(in, ndl_under("secret-unreachable", ndl_on(NDL_OBJECT_SECTOR, i)),
                        "is a secret, and is out of reach %s", ndl_skills_text(skills));
    }
}

// What keeps the map from being followed, or NULL.
static const char *obstacle(const ndl_inspection *in)
{
    if (in->target == NDL_TARGET_UDMF || in->dialect > NDL_DIALECT_HERETIC)
        return "this target's scripts and specials are not followed";
    if (in->is_damaged)
        return "its shape could not be worked out";
    if (in->setting->changes_things || in->setting->changes_maps)
        return "a patch or map list may change how it is played";
    for (uint32_t i = 0; i < in->map->thing_count; i++)
        if (in->things[i].role == NDL_IS_PLAYER_START && in->things[i].number == 1)
            return NULL;
    return "player 1 has no start";
}

static void check_progress(ndl_inspection *in)
{
    const char *why_not = obstacle(in);
    attempts a = {0};
    for (int skill = 0; skill < SKILL_COUNT && !why_not && !in->scratch.failed; skill++) {
        ndl_reach_options options = {.target = in->target,
                                     .survey = &in->survey,
                                     .skills = 1U << skill,
                                     .single_only = true,
                                     .daring = true};
        if (ndl_reach_find(in->map, in->tree, &options, &a.skills[skill], NULL))
            in->scratch.failed = true;
        else if (!a.skills[skill]->followed)
            why_not = "its machinery is too intricate";
        for (uint32_t i = 0; i < in->map->thing_count; i++)
            if (in->things[i].role == NDL_IS_KEY && is_there(&in->map->things[i], skill))
                a.placed[skill] |= NDL_KEY_BIT(in->things[i].number);
    }
    if (why_not) {
        ndl_skip(in, "Whether it can be finished was not checked, because %s.", why_not);
    } else if (!in->scratch.failed) {
        check_exit(in, &a);
        check_locks(in, &a);
        check_keys(in, &a);
        check_secrets(in, &a);
    }
    for (int skill = 0; skill < SKILL_COUNT; skill++)
        ndl_reach_free(a.skills[skill]);
}

#define FOLLOWED (DOOMS | FOR(HERETIC))

const ndl_rule_row ndl_progress_rules[] = {
    {RULE("no-exit", NOTE, FOLLOWED, "The map has no exit.",
          "It cannot be finished, which suits only an arena or a last map.", "Add an exit.")},
    {RULE("exit-unreachable", ERROR, ALL_TARGETS, "On some skill, a player can get to no exit.",
          "The map cannot be finished.",
          "Look for a missing key or destination, a step over 24 or an opening under 56."),
     ONCE(check_progress)},
    {RULE("missing-key", WARNING, FOLLOWED, "A lock that a player comes to has no key in the map.",
          "It never opens, except in deathmatch.", "Add the key, flagged for every skill.")},
    {RULE("key-unreachable", WARNING, FOLLOWED, "A player can get no key of one colour.",
          "Its doors never open.", "Move the key, or open a way to it.")},
    {RULE("secret-unreachable", WARNING, FOLLOWED, "A player cannot stand in a secret sector.",
          "Nobody can score 100% of the secrets.", "Open a way into it, or clear its special.")},
    END_OF_RULES,
};
