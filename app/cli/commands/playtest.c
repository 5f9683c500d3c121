// nodeline playtest: demos that finish maps, or show what is wrong with them.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/playtest/playtest_command.h"
#include "nodeline/file.h"

enum { LONGEST_FOLDER = 4000 };

static bool read_goal(const cli_args *args, const char *word, size_t length, uint32_t *goals)
{
    uint32_t found = length == 3 && !strncmp(word, "all", 3) ? (1U << NDL_GOAL_COUNT) - 1 : 0;
    for (ndl_goal goal = 0; goal < NDL_GOAL_COUNT; goal++) {
        if (strlen(ndl_goal_name(goal)) == length && !strncmp(word, ndl_goal_name(goal), length))
            found = 1U << goal;
    }
    *goals |= found;
    if (!found)
        cli_misuse(
            args,
            "--goal takes exit, secret-exit, secrets, kills, traps, overflows or all, not '%.*s'",
            (int)length, word);
    return found;
}

static bool read_options(const cli_args *args, ndl_playtest_options *options)
{
    int64_t skill = NDL_SKILL_HARD, budget = NDL_DEFAULT_PLAYTEST_BUDGET;
    if (!cli_integer(args, "skill", NDL_SKILL_BABY, NDL_SKILL_NIGHTMARE, &skill) ||
        !cli_integer(args, "budget", 1, NDL_MAX_PLAYTEST_BUDGET, &budget) ||
        !cli_threads(args, &options->threads))
        return false;
    options->skill = (int32_t)skill;
    options->budget = (uint32_t)budget;
    options->monsters = cli_has(args, "monsters");
    options->goals = 1U << NDL_GOAL_EXIT;
    const char *list = cli_text(args, "complevel");
    if (list && !(options->complevel = ndl_complevel_named(list)))
        return !cli_misuse(args, "--complevel takes 2, 3, 4, 9, 11 or 21, not '%s'", list);
    for (size_t nth = 0; (list = cli_nth(args, "goal", nth)); nth++) {
        do {
            size_t length = strcspn(list += strspn(list, ", "), ", ");
            if (!read_goal(args, list, length, &options->goals))
                return false;
            list += length;
        } while (list[strspn(list, ", ")]);
    }
    return true;
}

static void print_sentence(void *context, int depth, const char *text, const cli_demo_path *demo)
{
    (void)context;
    printf("%*s%s\n", 2 * depth, "", cli_safe(text).text);
    if (demo)
        printf("%*s%s\n", 2 * depth + 4, "", cli_safe(demo->text).text);
}

static void print_text(const cli_demo_folder *folder, const ndl_playtest *playtest)
{
    size_t finished = 0;
    bool has_doubts = false;
    for (const ndl_playtest_result *r = playtest->results; r < playtest->results + playtest->count;
         r++) {
        cli_describe_playtest(folder, r, print_sentence, NULL);
        finished += r->exit.is_finished;
        has_doubts |= !r->exit.is_finished || r->trap_count;
    }
    printf("\n%zu of %zu map%s finished on skill %d, %s. Routes: %s\n", finished, playtest->count,
           cli_plural(playtest->count), folder->options->skill,
           folder->options->monsters ? "with monsters" : "without monsters unless needed",
           cli_safe(cli_page_path(folder).text).text);
    if (has_doubts)
        puts(cli_playtest_caveat);
}

// Monsters that merely survived are the search's failing, and not the map's.
static bool has_fault(const ndl_playtest_result *r)
{
    bool found = !r->exit.is_finished || r->trap_count ||
                 (r->secret_exit.proof.demo.size && !r->secret_exit.is_finished);
    for (uint32_t i = 0; i < r->overflow_count; i++)
        found |= r->overflows[i].proof.demo.size > 0;
    for (uint32_t i = 0; i < r->secret_count; i++)
        found |= r->secrets[i].demo == NDL_NONE;
    for (uint32_t i = 0; i < r->monster_count; i++)
        found |= r->monsters[i].fate > NDL_FATE_SURVIVED;
    return found;
}

static int report(const cli_args *args, const cli_demo_folder *folder, const ndl_playtest *playtest)
{
    int status = CLI_OK;
    for (const ndl_playtest_result *r = playtest->results; r < playtest->results + playtest->count;
         r++) {
        if (!cli_write_proofs(folder, r))
            return CLI_UNUSABLE;
        if (r->error.status && r->error.status != NDL_ERROR_CANCELLED)
            status = cli_report(&r->error);
        else if (status == CLI_OK && has_fault(r))
            status = CLI_NO;
    }
    if (!cli_write_playtest_page(folder, playtest))
        return CLI_UNUSABLE;
    if (cli_has(args, "json"))
        cli_print_playtest_json(folder, playtest);
    else
        print_text(folder, playtest);
    return status;
}

static int play_maps(const cli_args *args, const cli_demo_folder *folder,
                     const ndl_content *content)
{
    size_t count;
    const ndl_map_entry **entries = cli_select_maps(args, folder->stack, &count);
    if (!entries)
        return CLI_UNUSABLE;
    ndl_playtest_map *maps = calloc(count + 1, sizeof *maps);
    ndl_error err;
    int status = CLI_UNUSABLE;
    if (!maps) {
        cli_fail("out of memory");
    } else if (ndl_folder_create(folder->path, &err)) {
        cli_report(&err);
    } else {
        for (size_t i = 0; i < count; i++) {
            maps[i].name = entries[i]->marker->name.text;
            if (cli_has(args, "demos"))
                cli_read_old_demos(folder, &maps[i]);
        }
        ndl_playtest_options options = *folder->options;
        options.progress = cli_progress_begin("Playing");
        ndl_playtest *playtest;
        // After an interrupt there are still the results so far.
        bool has_results =
            !ndl_playtest_run(content, maps, count, &options, &playtest, &err) || playtest;
        cli_progress_end();
        status = has_results ? report(args, folder, playtest) : cli_report(&err);
        ndl_playtest_free(playtest);
        for (size_t i = 0; i < count; i++)
            cli_free_old_demos(&maps[i]);
    }
    free(maps);
    free(entries);
    return status;
}

static int run(const cli_args *args)
{
    ndl_playtest_options options = {0};
    const char *path = cli_has(args, "demos") ? cli_text(args, "demos") : "playtest";
    if (!read_options(args, &options))
        return CLI_UNUSABLE;
    if (!*path || strlen(path) > LONGEST_FOLDER)
        return cli_misuse(args, "--demos takes the name of a folder");
    ndl_stack *stack = cli_open_stack(args, args->words, args->word_count, NDL_IWAD_REQUIRED);
    ndl_content *content = NULL;
    ndl_error err;
    int status = CLI_UNUSABLE;
    if (stack && ndl_content_load(stack,
                                  &(ndl_content_options){.on_warning = cli_warnings(),
                                                         .complevel = options.complevel},
                                  &content, &err))
        cli_report(&err);
    else if (stack)
        status = play_maps(args, &(cli_demo_folder){path, &options, stack}, content);
    ndl_content_free(content);
    ndl_stack_close(stack);
    fflush(stdout);
    cli_pass_on_interrupt();
    return status;
}

static const cli_option options[] = {
    CLI_OPTION_MAPS,
    {"goal", 0, "LIST", "more goals than the exit, parted by commas; see above"},
    {"skill", 0, "N", "1 to 5 (default: 4)"},
    {"monsters", 0, NULL, "play with them (default: only where the way needs them)"},
    {"complevel", 0, "N", "2, 3, 4, 9, 11 or 21 (default: what the files imply)"},
    {"budget", 0, "N", "about N seconds of one core for each goal of a map (default: 60)"},
    {"demos", 0, "DIR", "write here, and reuse the demos that still work (default: playtest)"},
    CLI_OPTION_DEH,
    CLI_OPTION_IWAD,
    CLI_OPTION_THREADS,
    CLI_OPTION_JSON,
    {0},
};

const cli_command cli_command_playtest = {
    .name = "playtest",
    .summary = "play maps from a pistol start, and prove the results with demos",
    .usage = "[FILE...] [--map NAME] [--goal LIST] [--monsters] [--demos DIR]",
    .description =
        "Searches for input that meets each goal, and writes it as a demo:\n"
        "\n"
        "  exit, secret-exit  finish the map, or say what stopped it\n"
        "  traps              get stuck, alive, where the map cannot be finished\n"
        "  overflows          pass a limit of the original's renderer or game\n"
        "  secrets, kills     enter each secret and kill each monster, or list the rest\n"
        "  all                every one of these\n"
        "\n"
        "A demo is a proof; finding none is not. Exits with 1 if a map is unfinished, or\n"
        "another goal finds a fault. Ctrl+C gives the results so far.\n",
    .examples = "nodeline playtest mymap.wad\n"
                "nodeline playtest mymap.wad --goal traps,overflows --demos demos\n"
                "nodeline playtest --iwad freedoom2.wad --map MAP07 --monsters --skill 3\n",
    .options = options,
    .run = run,
};
