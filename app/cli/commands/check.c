// nodeline check: what is wrong with a map, where, and how to cure it.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/paths.h"
#include "cli/playtest/playtest_command.h"
#include "nodeline/file.h"
#include "nodeline/findings.h"
#include "nodeline/report.h"
#include "nodeline/waivers.h"

enum { AS_TEXT, AS_JSON, AS_GITHUB, AS_SARIF };

static bool read_format(const cli_args *args, int *format)
{
    static const char *const formats[] = {"text", "json", "github", "sarif"};
    *format = cli_has(args, "json") ? AS_JSON : AS_TEXT;
    if (!cli_choice(args, "format", formats, CLI_COUNT(formats), format))
        return false;
    if (cli_has(args, "json") && *format != AS_JSON)
        return !cli_misuse(args, "--json and --format %s ask for different things",
                           formats[*format]);
    return true;
}

static bool read_complevel(const cli_args *args, int32_t *level)
{
    const char *text = cli_text(args, "complevel");
    if (text && cli_has(args, "target"))
        return !cli_misuse(args, "--target and --complevel both choose the engine; give one");
    *level = text ? (int32_t)ndl_complevel_named(text) : 0;
    return !text || *level ||
           !cli_misuse(args, "--complevel takes 2, 3, 4, 9, 11 or 21, not '%s'", text);
}

static bool read_target(const cli_args *args, ndl_target *target)
{
    const char *names[NDL_TARGET_COUNT];
    for (int i = 0; i < NDL_TARGET_COUNT; i++)
        names[i] = ndl_target_name((ndl_target)i);
    int chosen = NDL_TARGET_AUTO;
    bool is_known = cli_choice(args, "target", names, NDL_TARGET_COUNT, &chosen);
    *target = (ndl_target)chosen;
    return is_known;
}

static int print_text(ndl_status status, ndl_buffer *text, const ndl_error *err)
{
    if (status)
        return cli_report(err);
    fwrite(text->data, 1, text->size, stdout);
    ndl_buffer_free(text);
    return CLI_OK;
}

static int list_rules(int format)
{
    ndl_buffer text;
    ndl_error err;
    if (format != AS_JSON)
        return print_text(ndl_rules_text(&text, &err), &text, &err);
    ndl_json json = cli_json_begin();
    ndl_rules_json(&json);
    cli_json_end(&json);
    return CLI_OK;
}

static void write_out(void *context, const char *text, size_t size)
{
    (void)context;
    fwrite(text, 1, size, stdout);
}

static int print_findings(const cli_args *args, const ndl_check *check, int format)
{
    ndl_findings_options options = {.all = cli_has(args, "all"), .notes = cli_has(args, "notes")};
    ndl_buffer text;
    ndl_error err;
    if (format == AS_TEXT)
        return print_text(ndl_findings_text(check, &options, &text, &err), &text, &err);
    if (format == AS_GITHUB)
        return print_text(ndl_findings_github(check, &options, &text, &err), &text, &err);
    if (format == AS_SARIF) {
        ndl_findings_sarif(check, &options, &(ndl_json){.write = write_out});
        putchar('\n');
        return CLI_OK;
    }
    ndl_json json = cli_json_begin();
    ndl_findings_json(check, &json);
    cli_json_end(&json);
    return CLI_OK;
}

// A file too damaged to open is not in the stack, but is no less the user's.
static bool names_input(const cli_args *args, const ndl_check *check, const char *path)
{
    if (check->stack && cli_would_replace_input(check->stack, path))
        return true;
    for (size_t i = 0; i < args->word_count + args->given_count; i++) {
        const cli_given *given = i < args->word_count ? NULL : &args->given[i - args->word_count];
        const char *input = given ? given->value : args->words[i];
        if (given && strcmp(given->option->name, "waivers") != 0 &&
            strcmp(given->option->name, "baseline") != 0)
            continue;
        if (cli_is_same_file(input, path))
            return cli_fail("%s is an input; name another file for the page", path);
    }
    return false;
}

static int save_page(const cli_args *args, const ndl_check *check, const char *path,
                     uint32_t threads)
{
    if (names_input(args, check, path))
        return CLI_UNUSABLE;
    ndl_report_options options = {.files = args->words,
                                  .file_count = args->word_count,
                                  .iwad = cli_text(args, "iwad"),
                                  .threads = threads,
                                  .progress = cli_progress_begin("drawing")};
    ndl_error err;
    ndl_status status = ndl_report_save(path, check, &options, &err);
    cli_progress_end();
    cli_pass_on_interrupt();
    return status ? cli_report(&err) : CLI_OK;
}

// The demos of an earlier run, which the check borrows.
typedef struct old_demos {
    cli_demo_folder folder;
    ndl_playtest_map *maps;
    size_t count;
} old_demos;

static void find_old_demos(void *context, ndl_playtest_map *map)
{
    old_demos *old = context;
    ndl_playtest_map *more = realloc(old->maps, (old->count + 1) * sizeof *more);
    if (!more)
        return;
    cli_read_old_demos(&old->folder, map);
    old->maps = more;
    old->maps[old->count++] = *map;
}

static bool save_demos(cli_demo_folder folder, const ndl_check *check)
{
    ndl_error err;
    folder.stack = check->stack;
    bool saved = !ndl_folder_create(folder.path, &err) || !cli_report(&err);
    for (uint32_t i = 0; i < check->map_count && saved; i++)
        saved = !check->maps[i].playtest || cli_write_proofs(&folder, check->maps[i].playtest);
    return saved;
}

static bool read_playtest(const cli_args *args, ndl_playtest_options *playtest)
{
    enum { LONGEST_FOLDER = 4000 };
    static const char *const details[] = {"demos", "budget", "skill"};
    for (size_t i = 0; i < CLI_COUNT(details); i++)
        if (cli_has(args, details[i]) && !cli_has(args, "playtest"))
            return !cli_misuse(args, "--%s needs --playtest", details[i]);
    const char *folder = cli_text(args, "demos");
    if (folder && (!*folder || strlen(folder) > LONGEST_FOLDER))
        return !cli_misuse(args, "--demos takes the name of a folder");
    int64_t skill = NDL_SKILL_HARD, budget = 0;
    bool is_valid = cli_integer(args, "skill", NDL_SKILL_BABY, NDL_SKILL_NIGHTMARE, &skill) &&
                    cli_integer(args, "budget", 1, NDL_MAX_PLAYTEST_BUDGET, &budget);
    *playtest = (ndl_playtest_options){.skill = (int32_t)skill, .budget = (uint32_t)budget};
    return is_valid;
}

static int check_files(const cli_args *args, ndl_check_options *options, int format)
{
    ndl_check *check;
    ndl_error err;
    old_demos old = {.folder = {cli_text(args, "demos"), options->playtest, NULL}};
    options->find_old_demos = old.folder.path ? find_old_demos : NULL;
    options->context = &old;
    options->progress = cli_progress_begin("checking");
    ndl_status status = ndl_check_files(args->words, args->word_count, options, &check, &err);
    cli_progress_end();
    options->context = NULL;
    for (size_t i = 0; i < old.count; i++)
        cli_free_old_demos(&old.maps[i]);
    free(old.maps);
    cli_pass_on_interrupt();
    if (status)
        return cli_report(&err);
    const char *page = cli_text(args, "html");
    int result =
        page && cli_is_standard_output(page) ? CLI_OK : print_findings(args, check, format);
    if (!result && old.folder.path && !save_demos(old.folder, check))
        result = CLI_UNUSABLE;
    if (page && !result)
        result = save_page(args, check, page, options->threads);
    if (!result && check->new_totals[NDL_SEVERITY_ERROR] +
                       (cli_has(args, "strict") ? check->new_totals[NDL_SEVERITY_WARNING] : 0))
        result = CLI_NO;
    ndl_check_free(check);
    return result;
}

// Puts the values of an option that repeats at `*room`, and moves that past them.
static const char *const *gather(const cli_args *args, const char *name, const char ***room,
                                 size_t *count)
{
    const char **values = *room;
    while ((values[*count] = cli_nth(args, name, *count)))
        ++*count;
    *room += *count;
    return values;
}

static int run(const cli_args *args)
{
    ndl_check_options options = {.multiplayer = cli_has(args, "multiplayer"),
                                 .no_limits = cli_has(args, "no-limits"),
                                 .iwad = cli_text(args, "iwad"),
                                 .maps_iwad = true,
                                 .fold_repeats = !cli_has(args, "all"),
                                 .fold_notes = !cli_has(args, "all") && !cli_has(args, "notes")};
    int format;
    ndl_playtest_options playtest;
    options.playtest = cli_has(args, "playtest") ? &playtest : NULL;
    if (!read_format(args, &format) || !read_playtest(args, &playtest) ||
        !read_complevel(args, &options.complevel) || !read_target(args, &options.target) ||
        !cli_threads(args, &options.threads))
        return CLI_UNUSABLE;
    if (cli_has(args, "list-rules"))
        return list_rules(format);
    if (cli_nth(args, "waivers", 1))
        return cli_misuse(args, "--waivers takes one file");
    ndl_waivers *waivers = NULL;
    ndl_error err;
    if (cli_has(args, "waivers") && ndl_waivers_load(cli_text(args, "waivers"), &waivers, &err))
        return cli_report(&err);
    const char **names = calloc(args->given_count + 1, sizeof *names);
    if (names) {
        const char **room = names;
        options.map_names = gather(args, "map", &room, &options.map_name_count);
        options.patches = gather(args, "deh", &room, &options.patch_count);
        options.baselines = gather(args, "baseline", &room, &options.baseline_count);
    }
    options.waivers = waivers;
    int result = names ? check_files(args, &options, format) : cli_fail("out of memory");
    free(names);
    ndl_waivers_free(waivers);
    return result;
}

static const cli_option options[] = {
    CLI_OPTION_MAPS,
    {"target", 0, "ENGINE", "the engine to check for (default: what each map implies)"},
    {"complevel", 0, "N", "2, 3, 4, 9, 11 or 21, in place of a COMPLVL lump"},
    {"multiplayer", 0, NULL, "count in full what only co-op or deathmatch meets"},
    {"no-limits", 0, NULL, "leave out the search for the worst views"},
    {"playtest", 0, NULL, "play each map too, for its exit, traps, closets and limits"},
    {"demos", 0, "DIR", "write those demos here, and reuse the ones that still work"},
    {"skill", 0, "N", "the skill to play on (default: 4)"},
    {"budget", 0, "N", "about N seconds of one core for each goal (default: 5)"},
    {"waivers", 0, "FILE", "silence the rules and objects that this file lists"},
    {"baseline", 0, "OLD", "fail only on what is new since this WAD, or this --json"},
    {"strict", 0, NULL, "exit with 1 for warnings too"},
    {"notes", 0, NULL, "list notes, rather than count them"},
    {"all", 0, NULL, "list every finding of a rule, with no repeats folded"},
    {"format", 0, "FORM", "text, json, or for CI github or sarif"},
    {"html", 0, "FILE", "also write a page with maps, heat and the worst views"},
    {"list-rules", 0, NULL, "explain every rule, and check nothing"},
    CLI_OPTION_IWAD,
    CLI_OPTION_DEH,
    CLI_OPTION_THREADS,
    CLI_OPTION_JSON,
    {0},
};

const cli_command cli_command_check = {
    .name = "check",
    .summary = "find where a map will break, and say how to cure it",
    .usage = "[FILE...] [--target ENGINE] [--no-limits] [--html FILE]",
    .description =
        "Checks geometry, textures, things, specials, nodes and the original's limits,\n"
        "and whether each map can be finished. The targets are vanilla, limit-removing,\n"
        "boom, mbf21, heretic, hexen, strife and udmf. Exits with 1 if it finds an error.\n",
    .examples = "nodeline check mymap.wad\n"
                "nodeline check textures.wad mymap.wad --target boom --notes\n"
                "nodeline check --iwad freedoom2.wad --map MAP02 --html report.html\n"
                "nodeline check mymap.wad --waivers waivers.txt --format github\n"
                "nodeline check mymap.wad --playtest --demos demos\n"
                "nodeline check beta2.wad --baseline beta1.wad\n",
    .options = options,
    .run = run,
};
