// A map's playtest in sentences, for the terminal and for the page.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "cli/playtest/playtest_command.h"

enum { MOST_LISTED = 12 };

const char cli_playtest_caveat[] =
    "A demo is a proof. \"Unfinished\" and \"trap\" mean that the search found no way,\n"
    "unless they say \"certain\".";

typedef struct speaker {
    const cli_demo_folder *folder;
    const ndl_playtest_result *result;
    cli_sentence_writer *write;
    void *context;
    char text[1024];
} speaker;

static void add(speaker *s, const char *format, ...) NDL_PRINTF(2, 3);
static void add(speaker *s, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    size_t used = strlen(s->text);
    vsnprintf(s->text + used, sizeof s->text - used, format, args);
    va_end(args);
}

static void say(speaker *s, int depth)
{
    s->write(s->context, depth, s->text, NULL);
    s->text[0] = 0;
}

static void say_with_demo(speaker *s, int depth, cli_demo_kind kind, uint32_t nth)
{
    cli_demo_path path = cli_demo_path_of(s->folder, s->result->name, kind, nth);
    s->write(s->context, depth, s->text, &path);
    s->text[0] = 0;
}

static void add_place(speaker *s, ndl_vertex at)
{
    add(s, "(%d, %d)", at.x / NDL_UNIT, at.y / NDL_UNIT);
}

static void add_time(speaker *s, uint32_t tics)
{
    add(s, "%u:%02u", tics / NDL_TICS_PER_MINUTE, tics / NDL_TICS_PER_SECOND % 60);
}

static void add_manner(speaker *s, const ndl_proof *proof)
{
    if (proof->has_monsters && !s->folder->options->monsters)
        add(s, ", with monsters");
    const char *joint = "; uses ";
    for (ndl_technique technique = 0; technique < NDL_TECHNIQUE_COUNT; technique++) {
        if (proof->techniques >> technique & 1) {
            add(s, "%s%s", joint, ndl_technique_name(technique));
            joint = ", ";
        }
    }
    for (ndl_artifact artifact = 0; artifact < NDL_ARTIFACT_COUNT; artifact++) {
        if (proof->artifacts >> artifact & 1) {
            add(s, "%s%s", joint, ndl_artifact_name(artifact));
            joint = ", ";
        }
    }
    if (proof->is_reused)
        add(s, "; by the last run's demo");
}

static void add_keys(speaker *s, uint32_t keys)
{
    const char *joint = ", holding ";
    for (ndl_key key = NDL_KEY_BLUE; key <= NDL_KEY_RED; key++) {
        if (keys & (NDL_KEYCARD(key) | NDL_SKULL_KEY(key))) {
            add(s, "%sthe %s key", joint, ndl_profile_key_colour(s->result->profile, key));
            joint = " and ";
        }
    }
    if (!keys)
        add(s, ", holding no key");
}

static void describe_exit(speaker *s, const ndl_exit_result *exit, bool is_secret)
{
    const ndl_proof *proof = &exit->proof;
    add(s, "%s: ", is_secret ? "secret exit" : s->result->name.text);
    if (exit->is_finished) {
        add(s, "finished%s in ", exit->is_secret && !is_secret ? " by the secret exit" : "");
        add_time(s, proof->tics);
        add_manner(s, proof);
        say_with_demo(s, is_secret, cli_kind_of_exit(exit, is_secret), 0);
        if (exit->fatal_view_tic) {
            add(s, "at full screen, the view at ");
            add_time(s, exit->fatal_view_tic);
            add(s, " would stop the original, so play it in a port");
            say(s, 1 + is_secret);
        }
        for (ndl_overrun overrun = NDL_OVERRUN_FIRST_FATAL; overrun < NDL_OVERRUN_COUNT;
             overrun++) {
            if (proof->overruns >> overrun & 1) {
                add(s, "the original would stop on the way (%s), so play it in a port",
                    ndl_overrun_name(overrun));
                say(s, 1 + is_secret);
            }
        }
        return;
    }
    if (!exit->obstacle.kind)
        add(s, "unfinished: the search was interrupted");
    else if (!proof->demo.size)
        add(s, "none");
    else
        add(s, exit->is_certain ? "unfinished, and it is certain that there is no way"
                                : "unfinished: the search found no way");
    say(s, is_secret);
    if (!proof->demo.size)
        return;
    if (exit->obstacle.kind > NDL_OBSTACLE_NO_EXIT) {
        add(s, "stopped at ");
        add_place(s, exit->obstacle.at);
        add(s, ": ");
    }
    add(s, "%s", exit->obstacle.text);
    if (exit->obstacle.kind)
        say(s, 1 + is_secret);
    add(s, "got as far as ");
    add_place(s, proof->end);
    add_keys(s, proof->keys);
    add(s, ", with %d%% health", proof->health);
    say_with_demo(s, 1 + is_secret, cli_kind_of_exit(exit, is_secret), 0);
}

static void add_number(speaker *s, uint32_t *listed, uint32_t number)
{
    if (*listed <= MOST_LISTED)
        add(s, *listed == MOST_LISTED ? ", ..." : *listed ? ", %u" : " %u", number);
    ++*listed;
}

static void describe_secrets(speaker *s)
{
    const ndl_playtest_result *r = s->result;
    uint32_t entered = 0, listed = 0;
    for (uint32_t i = 0; i < r->secret_count; i++)
        entered += r->secrets[i].demo != NDL_NONE;
    add(s, "secrets: %u of %u entered", entered, r->secret_count);
    say(s, 1);
    for (uint32_t nth = 0; nth <= r->secret_proof_count; nth++, listed = 0) {
        uint32_t demo = nth < r->secret_proof_count ? nth : NDL_NONE;
        add(s, "%s",
            demo == NDL_NONE ? "not entered, as no way was found: sector" : "entered: sector");
        for (uint32_t i = 0; i < r->secret_count; i++) {
            if (r->secrets[i].demo == demo)
                add_number(s, &listed, r->secrets[i].sector);
        }
        if (demo != NDL_NONE)
            say_with_demo(s, 2, CLI_DEMO_SECRETS, demo);
        else if (listed)
            say(s, 2);
    }
    s->text[0] = 0;
}

static void describe_kills(speaker *s)
{
    static const char *const fates[] = {
        [NDL_FATE_SURVIVED] = "not killed, though there seems to be a way",
        [NDL_FATE_SHUT_AWAY] = "out of reach, with no way out",
        [NDL_FATE_ASLEEP] = "out of reach, and never woken to use a teleporter",
    };
    const ndl_playtest_result *r = s->result;
    uint32_t counts[CLI_COUNT(fates)] = {0};
    for (uint32_t i = 0; i < r->monster_count; i++)
        counts[r->monsters[i].fate]++;
    add(s, "kills: %u of %u monster%s killed", counts[NDL_FATE_KILLED], r->monster_count,
        cli_plural(r->monster_count));
    say(s, 1);
    for (uint32_t demo = 0; demo < r->kill_proof_count; demo++) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < r->monster_count; i++)
            count += r->monsters[i].demo == demo;
        add(s, demo ? "%u more in another demo" : "%u in one demo", count);
        say_with_demo(s, 2, CLI_DEMO_KILLS, demo);
    }
    for (ndl_fate fate = NDL_FATE_SURVIVED; fate < CLI_COUNT(fates); fate++) {
        if (!counts[fate])
            continue;
        add(s, "%u %s: thing%s", counts[fate], fates[fate], cli_plural(counts[fate]));
        for (uint32_t i = 0, listed = 0; i < r->monster_count; i++) {
            if (r->monsters[i].fate == fate)
                add_number(s, &listed, r->monsters[i].thing);
        }
        say(s, 2);
    }
}

static void describe_traps(speaker *s)
{
    const ndl_playtest_result *r = s->result;
    if (!r->trap_count) {
        add(s, "traps: %s",
            r->exit.is_finished ? "none found" : "not looked for, as the map was not finished");
        say(s, 1);
    }
    for (uint32_t i = 0; i < r->trap_count; i++) {
        const ndl_trap *trap = &r->traps[i];
        add(s, "trap at ");
        add_place(s, trap->proof.end);
        add(s, " in sector %u", trap->proof.sector);
        if (trap->line != NDL_NONE)
            add(s, ", after linedef %u", trap->line);
        add(s, ": %s",
            trap->is_certain ? "a pit with no way out, for certain"
                             : "no way found to finish, or to die");
        add_manner(s, &trap->proof);
        say_with_demo(s, 1, CLI_DEMO_TRAP, i);
    }
}

static void describe_overflows(speaker *s)
{
    const ndl_playtest_result *r = s->result;
    if (!r->overflow_count) {
        add(s, "overflows: %s",
            r->rules.complevel >= NDL_COMPLEVEL_BOOM ? "these rules have no fixed tables"
                                                     : "none found");
        say(s, 1);
    }
    for (uint32_t i = 0; i < r->overflow_count; i++) {
        const ndl_overflow *o = &r->overflows[i];
        add(s, "%s at ", o->name);
        add_place(s, o->proof.demo.size ? o->proof.end : o->at);
        if (!o->proof.demo.size) {
            add(s, ": %u of %u foreseen, but ", o->foreseen, o->limit);
            add(s, o->count ? "play reached only %u" : "no demo got there", o->count);
            say(s, 1);
            continue;
        }
        if (o->counter == NDL_COUNTER_COUNT)
            add(s, ": over %u", o->limit);
        else
            add(s, ": %u of %u at full screen, so %s", o->count, o->limit,
                ndl_overflow_symptom(o->counter));
        add_manner(s, &o->proof);
        say_with_demo(s, 1, CLI_DEMO_OVERFLOW, i);
    }
}

void cli_describe_playtest(const cli_demo_folder *folder, const ndl_playtest_result *r,
                           cli_sentence_writer *write, void *context)
{
    static void (*const parts[NDL_GOAL_COUNT])(speaker *) = {[NDL_GOAL_SECRETS] = describe_secrets,
                                                             [NDL_GOAL_KILLS] = describe_kills,
                                                             [NDL_GOAL_TRAPS] = describe_traps,
                                                             [NDL_GOAL_OVERFLOWS] =
                                                                 describe_overflows};
    const uint32_t found[NDL_GOAL_COUNT] = {[NDL_GOAL_SECRETS] = r->secret_proof_count,
                                            [NDL_GOAL_KILLS] = r->kill_proof_count,
                                            [NDL_GOAL_TRAPS] = r->trap_count,
                                            [NDL_GOAL_OVERFLOWS] = r->overflow_count};
    speaker s = {folder, r, write, context, ""};
    if (!r->exit.proof.demo.size) {
        add(&s, "%s: not played: %s", r->name.text, r->error.message);
        say(&s, 0);
        return;
    }
    describe_exit(&s, &r->exit, false);
    for (ndl_goal goal = 0; goal < NDL_GOAL_COUNT; goal++) {
        bool is_cut = r->cut_short >> goal & 1;
        if (!(folder->options->goals >> goal & 1))
            continue;
        if (goal == NDL_GOAL_SECRET_EXIT &&
            (r->secret_exit.proof.demo.size || r->secret_exit.obstacle.kind))
            describe_exit(&s, &r->secret_exit, true);
        else if (parts[goal] && (!is_cut || !r->error.status || found[goal]))
            parts[goal](&s);
        if (is_cut) {
            add(&s, "%s: cut short; %s", ndl_goal_name(goal),
                r->error.status ? r->error.message : "a larger --budget may find more");
            say(&s, 1);
        }
    }
}
