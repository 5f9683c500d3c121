// Rules on what playing a map shows. A demo is a proof; its absence only says that none was found.
#include "nodeline/playtest.h"

#include <stdio.h>

#include "check/inspection.h"

#define FAMILY "Playing"

// `what` and `number`, unless that is 0, go into the file's name.
static void attach(ndl_inspection *in, ndl_finding *f, const ndl_proof *proof, const char *what,
                   uint32_t number)
{
    char name[80];
    int length = snprintf(name, sizeof name, "%s-skill%d%s-%s", in->map->name.text,
                          in->playtest->skill ? in->playtest->skill : NDL_SKILL_HARD,
                          in->playtest->monsters ? "-monsters" : "", what);
    length +=
        snprintf(name + length, sizeof name - (size_t)length, number ? "-%u.lmp" : ".lmp", number);
    f->demo = proof->demo;
    f->demo_name = proof->demo.size ? ndl_arena_text(in->arena, name, (size_t)length) : NULL;
}

// To the finding that has just been made, unless it was waived. `before` is the count before that.
static void attach_to_last(ndl_inspection *in, size_t before, const ndl_proof *proof,
                           const char *what, uint32_t number)
{
    if (in->found.count > before)
        attach(in, &in->found.items[before].finding, proof, what, number);
}

// `index` may be NDL_NONE, for any object.
static bool is_flagged(const ndl_inspection *in, const char *rule, uint32_t index)
{
    for (size_t i = 0; i < in->found.count; i++) {
        const ndl_finding *f = &in->found.items[i].finding;
        if ((index == NDL_NONE || f->index == index) && !strcmp(f->rule->id, rule))
            return true;
    }
    return false;
}

static void flag_exit(ndl_inspection *in, const ndl_playtest_result *result)
{
    const ndl_exit_result *exit = &result->exit;
    const ndl_obstacle *obstacle = &exit->obstacle;
    ndl_blame blame = ndl_on(NDL_OBJECT_MAP, NDL_NONE);
    size_t before = in->found.count;
    if (exit->is_finished) {
        uint32_t seconds = exit->proof.tics / NDL_TICS_PER_SECOND;
        ndl_flag_on(in, ndl_under("finished", blame),
                    "a demo finishes it on skill %d, %s monsters, in %u:%02u", result->rules.skill,
                    exit->proof.has_monsters ? "with" : "without", seconds / 60, seconds % 60);
        attach_to_last(in, before, &exit->proof, "exit", 0);
        return;
    }
    if (obstacle->kind == NDL_OBSTACLE_NO_EXIT)
        return;
    // Where the way seems open, the weakness may well be the search's own.
    bool is_doubtful = obstacle->kind >= NDL_OBSTACLE_DEATH;
    blame.most = ndl_note_if(is_flagged(in, "exit-unreachable", NDL_NONE) ||
                             (is_doubtful && !exit->is_certain));
    ndl_flag_on(in, ndl_under("unfinished", ndl_placed(obstacle->at, blame)),
                "play found no way to the exit on skill %d: %s", result->rules.skill,
                obstacle->text);
    attach_to_last(in, before, &exit->proof, "furthest", 0);
}

static void flag_traps(ndl_inspection *in, const ndl_playtest_result *result)
{
    for (uint32_t i = 0; i < result->trap_count; i++) {
        const ndl_trap *trap = &result->traps[i];
        char cause[48] = "";
        if (trap->line != NDL_NONE)
            snprintf(cause, sizeof cause, ", after linedef %u", trap->line);
        size_t before = in->found.count;
        ndl_flag_on(in,
                    ndl_under("trap", ndl_placed(trap->proof.end,
                                                 ndl_on(NDL_OBJECT_SECTOR, trap->proof.sector))),
                    "holds a living player%s, %s", cause,
                    trap->is_certain ? "and has no way out" : "and play found no way on or to die");
        attach_to_last(in, before, &trap->proof, "trap", i + 1);
    }
}

// What the abstract pass has already proved is not said again.
static void flag_tallies(ndl_inspection *in, const ndl_playtest_result *result)
{
    for (const ndl_monster_result *m = result->monsters;
         result->monster_count && m < result->monsters + result->monster_count; m++) {
        if (m->fate < NDL_FATE_SHUT_AWAY || is_flagged(in, "monster-unreachable", m->thing))
            continue;
        ndl_blame blame =
            ndl_under("monster-left", ndl_caused_by(m->fate, ndl_on(NDL_OBJECT_THING, m->thing)));
        blame.most = ndl_note_if(!result->exit.is_finished);
        ndl_flag_on(in, blame, "(%s) %s in play, so 100%% kills may be impossible", m->name,
                    m->fate == NDL_FATE_ASLEEP ? "never woke" : "never came within reach");
    }
    for (uint32_t i = 0; i < result->secret_count; i++) {
        uint32_t sector = result->secrets[i].sector;
        if (result->secrets[i].demo != NDL_NONE || is_flagged(in, "secret-unreachable", sector))
            continue;
        // The survey gives a sector its place.
        in->survey = in->survey.map ? in->survey : ndl_survey_map(&in->scratch, in->map);
        ndl_flag_on(in, ndl_under("secret-missed", ndl_on(NDL_OBJECT_SECTOR, sector)),
                    "is a secret that play did not get into");
    }
}

// ---- Limits ----

static const char *const overrun_rules[NDL_OVERRUN_COUNT] = {
    [NDL_OVERRUN_SPECHIT] = "spechit-limit",      [NDL_OVERRUN_INTERCEPTS] = "intercept-limit",
    [NDL_OVERRUN_ALL_GHOSTS] = "intercept-limit", [NDL_OVERRUN_NEIGHBOURS] = "adjoining-limit",
    [NDL_OVERRUN_CEILINGS] = "ceiling-limit",     [NDL_OVERRUN_LIFTS] = "lift-limit",
    [NDL_OVERRUN_BUTTONS] = "button-limit"};

static bool is_among(const char *const *rules, size_t count, const char *rule)
{
    while (count--)
        if (rules[count] && !strcmp(rules[count], rule))
            return true;
    return false;
}

// The finding of a rule that a demo ends nearest to, if it ends near enough. Otherwise NULL.
static ndl_finding *nearest_finding(ndl_inspection *in, const char *rule, ndl_vertex end,
                                    bool is_view)
{
    enum { SLACK = 256 };
    ndl_finding *nearest = NULL;
    double least = 0;
    for (size_t i = 0; i < in->found.count; i++) {
        ndl_finding *f = &in->found.items[i].finding;
        ndl_box near = ndl_box_widened(f->area, SLACK);
        if (strcmp(f->rule->id, rule) != 0 ||
            (is_view &&
             (end.x < near.left || end.x > near.right || end.y < near.bottom || end.y > near.top)))
            continue;
        double distance = ndl_along(end, (ndl_vertex){f->x, f->y}, (ndl_vertex){f->x, f->y});
        if (!nearest || distance < least) {
            nearest = f;
            least = distance;
        }
    }
    return nearest;
}

static void mark_limits(ndl_inspection *in, const ndl_playtest_result *result)
{
    for (size_t i = 0; i < in->found.count; i++) {
        ndl_finding *f = &in->found.items[i].finding;
        if (ndl_row_of(f->rule)->needs_search ||
            is_among(overrun_rules, NDL_OVERRUN_COUNT, f->rule->id))
            f->evidence = NDL_NOT_SHOWN;
    }
    for (uint32_t i = 0; i < result->overflow_count; i++) {
        const ndl_overflow *overflow = &result->overflows[i];
        bool is_view = overflow->counter < NDL_COUNTER_COUNT;
        const char *rule =
            is_view ? ndl_rule_of_counter(overflow->counter)->id : overrun_rules[overflow->overrun];
        if (!overflow->proof.demo.size || !rule)
            continue;
        ndl_finding *f =
            nearest_finding(in, rule, is_view ? overflow->at : overflow->proof.end, is_view);
        size_t before = in->found.count;
        // Play may find what the search did not. Its views are at full screen.
        ndl_blame blame = ndl_at_most(
            ndl_warning_if(is_view),
            ndl_placed(overflow->proof.end, ndl_on(NDL_OBJECT_SECTOR, overflow->proof.sector)));
        if (!f)
            ndl_flag_on(in, ndl_under(rule, blame),
                        "is where a demo overflows the %s, which hold %u", overflow->name,
                        overflow->limit);
        f = in->found.count > before ? &in->found.items[before].finding : f;
        if (f && !f->demo.size) {
            f->evidence = NDL_SHOWN_BY_DEMO;
            attach(in, f, &overflow->proof, "overflow", i + 1);
        }
    }
}

void ndl_flag_playtest(ndl_inspection *in, const ndl_playtest_result *result)
{
    if (result->error.status) {
        in->scratch.failed |= result->error.status == NDL_ERROR_MEMORY;
        ndl_flag_on(in, ndl_under("not-played", ndl_on(NDL_OBJECT_MAP, NDL_NONE)),
                    "it could not be played: %s", result->error.message);
        return;
    }
    if (in->playtest->goals >> NDL_GOAL_OVERFLOWS & 1)
        mark_limits(in, result);
    flag_exit(in, result);
    flag_traps(in, result);
    flag_tallies(in, result);
    if (result->cut_short >> NDL_GOAL_TRAPS & 1)
        ndl_skip(in, "The search for traps ran out of budget.");
}

#define PLAYED .needs_playtest = true

const ndl_rule_row ndl_playtest_rules[] = {
    {RULE("finished", NOTE, PLAYABLE, "With --playtest, a demo gets to the exit.",
          "The map can be finished.", "Nothing needs doing."),
     PLAYED, BY_EXAMPLE},
    {RULE("unfinished", WARNING, PLAYABLE, "With --playtest, no demo gets to the exit.",
          "It may be that no player can either.", "Watch the demo, and look at what stopped it."),
     PLAYED, BY_EXAMPLE},
    {RULE("trap", WARNING, PLAYABLE,
          "With --playtest, a player is left with no way on and no way to die.",
          "The player has to load a saved game.", "Add a way back, or make the place deadly."),
     PLAYED},
    {RULE("monster-left", WARNING, PLAYABLE,
          "With --playtest, a monster never wakes or never comes out.",
          "It may be that nobody can score 100% of the kills.",
          "Look at its closet's sound and its teleporter."),
     PLAYED},
    {RULE("secret-missed", NOTE, PLAYABLE, "With --playtest, no demo enters a secret.",
          "It may be that nobody can score 100% of the secrets.", "Try it by hand."),
     PLAYED},
    {RULE("not-played", WARNING, ALL_TARGETS, "With --playtest, a map cannot be played.",
          "Only the other rules were applied.",
          "Check it by itself, with its IWAD, or leave out --playtest."),
     PLAYED},
    END_OF_RULES,
};
