// nodeline diff: what changed between two versions of a WAD.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "nodeline/diff.h"
#include "nodeline/file.h"

enum { USUAL_EDITS = 8 };

// Git gives a driver the path, then each version's file, hash and mode; for a rename, two more.
enum { GIT_WORDS = 7, GIT_RENAME_WORDS = 9, GIT_OLD_FILE = 1, GIT_NEW_FILE = 4, GIT_NEW_PATH = 7 };

static bool is_from_git(const cli_args *args)
{
    return (args->word_count == GIT_WORDS || args->word_count == GIT_RENAME_WORDS) &&
           !args->words[GIT_WORDS - 1][strspn(args->words[GIT_WORDS - 1], "01234567.")];
}

static int write_page(const ndl_diff *diff, ndl_stack *const *stacks, const char *path)
{
    for (int v = 0; v < NDL_VERSIONS; v++)
        if (stacks[v] && cli_would_replace_input(stacks[v], path))
            return CLI_UNUSABLE;
    ndl_buffer page = {0};
    ndl_error err;
    bool failed =
        ndl_diff_html(diff, &page, &err) || ndl_file_write(path, ndl_buffer_bytes(page), &err);
    ndl_buffer_free(&page);
    return failed ? cli_report(&err) : CLI_OK;
}

static int print(const cli_args *args, const ndl_diff *diff)
{
    if (cli_has(args, "json")) {
        ndl_json json = cli_json_begin();
        ndl_diff_json(diff, &json);
        cli_json_end(&json);
        return CLI_OK;
    }
    ndl_buffer text;
    ndl_error err;
    if (ndl_diff_text(diff, cli_has(args, "all") ? 0 : USUAL_EDITS, &text, &err))
        return cli_report(&err);
    fwrite(text.data, 1, text.size, stdout);
    ndl_buffer_free(&text);
    return CLI_OK;
}

static int compare(const cli_args *args, ndl_stack *const *stacks, ndl_diff_options *options)
{
    ndl_diff *diff;
    ndl_error err;
    options->progress = cli_progress_begin("Comparing");
    ndl_status failure =
        ndl_diff_stacks(stacks[NDL_BEFORE], stacks[NDL_AFTER], options, &diff, &err);
    cli_progress_end();
    if (failure)
        return cli_report(&err);
    const char *page = cli_text(args, "html");
    int status = page ? write_page(diff, stacks, page) : CLI_OK;
    if (!status && !(page && cli_is_standard_output(page)))
        status = print(args, diff);
    // Git takes any other status than 0 for a failure of its driver.
    if (!status && (diff->map_count || diff->lump_count) && !is_from_git(args))
        status = CLI_NO;
    ndl_diff_free(diff);
    return status;
}

static int run(const cli_args *args)
{
    bool is_git = is_from_git(args);
    if (args->word_count != NDL_VERSIONS && !is_git)
        return cli_misuse(args, "name two files, the old and the new, not %zu", args->word_count);
    const char *const *words = args->words;
    const char *files[NDL_VERSIONS] = {words[is_git ? GIT_OLD_FILE : 0],
                                       words[is_git ? GIT_NEW_FILE : 1]};
    ndl_diff_options options = {
        .labels = {words[0], words[!is_git                        ? 1
                                   : args->word_count > GIT_WORDS ? GIT_NEW_PATH
                                                                  : 0]},
        .no_limits = cli_has(args, "no-limits")};
    const char **names = cli_values(args, "map", &options.map_name_count);
    options.map_names = names;
    ndl_stack *stacks[NDL_VERSIONS] = {0};
    bool ok = names && cli_threads(args, &options.threads);
    for (int v = 0; v < NDL_VERSIONS && ok; v++)
        if (strcmp(files[v], "/dev/null") != 0)
            ok = (stacks[v] = cli_open_stack(args, &files[v], 1, NDL_IWAD_OPTIONAL));
    int status = ok ? compare(args, stacks, &options) : CLI_UNUSABLE;
    for (int v = 0; v < NDL_VERSIONS; v++)
        ndl_stack_close(stacks[v]);
    free(names);
    return status;
}

static const cli_option options[] = {
    CLI_OPTION_MAPS,
    {"all", 0, NULL, "list every object and lump, not the first few of each kind"},
    {"no-limits", 0, NULL, "do not search the changed maps for their worst views"},
    {"html", 0, "FILE", "also write a page, with a picture of each map"},
    CLI_OPTION_IWAD,
    CLI_OPTION_DEH,
    CLI_OPTION_THREADS,
    CLI_OPTION_JSON,
    {0},
};

const cli_command cli_command_diff = {
    .name = "diff",
    .summary = "say what changed between two versions of a WAD",
    .usage = "OLD NEW [OPTIONS]",
    .description =
        "Lists the lumps that differ and, in each map, the things, linedefs, sectors and\n"
        "textures, however they are numbered; then monsters, health and ammunition by\n"
        "skill, and how the worst views moved. + is added, - removed, ~ changed and\n"
        "> moved. Exits with 1 if anything differs.\n"
        "\n"
        "It also takes the seven arguments that git gives to a diff driver.\n",
    .examples = "nodeline diff beta1.wad beta2.wad\n"
                "nodeline diff beta1.wad beta2.wad --map MAP07 --all --html map07.html\n",
    .options = options,
    .run = run,
};
