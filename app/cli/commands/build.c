// nodeline build: nodes, BLOCKMAP and REJECT.
#include <stdlib.h>

#include "cli/build/fitting.h"
#include "cli/build/options.h"
#include "cli/build/summary.h"
#include "cli/paths.h"
#include "cli/scenes.h"

enum { AUTOMATIC = NDL_NODE_FORMAT_COUNT, NO_NODES, CHOICE_COUNT };

typedef struct warning_log {
    ndl_error *warnings;
    size_t count, capacity;
    bool failed;
} warning_log;

static void print_and_log(void *context, const ndl_error *fault)
{
    warning_log *log = context;
    cli_warn("%s", fault->message);
    if (log->count == log->capacity) {
        size_t capacity = 2 * log->capacity + 1;
        ndl_error *grown = realloc(log->warnings, capacity * sizeof *grown);
        log->failed |= !grown;
        if (!grown)
            return;
        log->warnings = grown;
        log->capacity = capacity;
    }
    log->warnings[log->count++] = *fault;
}

static bool read_request(const cli_args *args, const char *name, bool gl_only,
                         ndl_node_request *request)
{
    const char *choices[CHOICE_COUNT] = {
        [AUTOMATIC] = "auto", [NO_NODES] = gl_only ? "none" : NULL};
    for (ndl_node_format format = 0; format < NDL_NODE_FORMAT_COUNT; format++)
        if (!gl_only || ndl_node_format_is_gl(format))
            choices[format] = ndl_node_format_name(format);
    int choice = -1;
    if (!cli_choice(args, name, choices, CHOICE_COUNT, &choice))
        return false;
    if (choice == AUTOMATIC || choice == NO_NODES)
        request->choice = choice == AUTOMATIC ? NDL_CHOICE_AUTO : NDL_CHOICE_NONE;
    else if (choice >= 0)
        *request = (ndl_node_request){NDL_CHOICE_EXACTLY, (ndl_node_format)choice};
    return true;
}

static bool read_node_formats(const cli_args *args, ndl_build_options *options)
{
    ndl_node_request *nodes = &options->nodes, *gl = &options->gl_nodes;
    if (!read_request(args, "nodes", false, nodes) || !read_request(args, "gl-nodes", true, gl))
        return false;
    if (nodes->choice == NDL_CHOICE_EXACTLY && ndl_node_format_is_gl(nodes->format)) {
        if (gl->choice != NDL_CHOICE_DEFAULT) {
            cli_misuse(args, "--nodes %s gives GL nodes alone, so it cannot go with --gl-nodes",
                       ndl_node_format_name(nodes->format));
            return false;
        }
        *gl = *nodes;
        *nodes = (ndl_node_request){.choice = NDL_CHOICE_NONE};
    }
    // A UDMF map has one tree, of the GL kind.
    if (gl->choice == NDL_CHOICE_EXACTLY)
        options->udmf_nodes = *gl;
    else if (nodes->choice == NDL_CHOICE_EXACTLY)
        options->udmf_nodes = *nodes;
    return true;
}

static bool read_options(const cli_args *args, ndl_build_options *options)
{
    static const char *const pickers[] = {[NDL_PICKER_NODELINE] = "nodeline",
                                          [NDL_PICKER_DOOMBSP] = "doombsp",
                                          [NDL_PICKER_DEU] = "deu",
                                          [NDL_PICKER_BSP] = "bsp",
                                          [NDL_PICKER_WARM] = "warm"};
    static const char *const rejects[] = {[NDL_REJECT_FULL] = "full",
                                          [NDL_REJECT_ZERO] = "zero",
                                          [NDL_REJECT_EMPTY] = "empty",
                                          [NDL_REJECT_KEEP] = "keep"};
    int picker = NDL_PICKER_NODELINE, reject = NDL_REJECT_DEFAULT;
    bool good = cli_shared_build_options(args, options) && read_node_formats(args, options) &&
                cli_choice(args, "picker", pickers, CLI_COUNT(pickers), &picker) &&
                cli_choice(args, "reject", rejects, CLI_COUNT(rejects), &reject);
    options->rules.picker = (ndl_picker)picker;
    options->rules.skip_invisible_lines = cli_has(args, "skip-invisible-lines");
    options->reject = options->udmf_reject = (ndl_reject_mode)reject;
    return good;
}

static int build(const cli_args *args, const char *out, ndl_build_options options,
                 const ndl_fit_options *fitting)
{
    warning_log log = {0};
    bool json = cli_has(args, "json");
    options.on_warning = json ? (ndl_listener){print_and_log, &log} : cli_warnings();
    bool is_piped = cli_is_standard_output(out);
    if (json && is_piped)
        return cli_misuse(args, "--json and the output cannot both go to standard output");
    cli_rebuild result;
    int status = cli_rebuild_file(args->words[0], out, options, fitting, &result);
    if (!status && log.failed)
        status = cli_fail("out of memory");
    else if (!status && json)
        cli_print_build_json(&result, out, log.warnings, log.count);
    else if (!status && !is_piped)
        cli_print_build_table(&result, out);
    if (!status && cli_still_overflows(&result))
        status = CLI_NO;
    cli_rebuild_free(&result);
    free(log.warnings);
    return status;
}

// Building in place is usual, but the IWAD and the patches are not the output's to replace.
static bool would_replace_other_input(const cli_args *args, const cli_fitting *fitting,
                                      const char *out)
{
    if (cli_is_same_file(args->words[0], out))
        return false;
    const char *iwad = cli_text(args, "iwad");
    if (iwad && cli_is_same_file(iwad, out))
        return cli_fail("%s is an input, and would be lost; name another output", out);
    return fitting->stack && cli_would_replace_input(fitting->stack, out);
}

static int run(const cli_args *args)
{
    const char *out = cli_text(args, "output");
    if (args->word_count != 1)
        return cli_misuse(args, "name one file to build, not %zu", args->word_count);
    if (!out || !*out)
        return cli_misuse(args, "name the output with -o; it may be the input");
    ndl_build_options options = {0};
    cli_fitting fitting = {0};
    int status = read_options(args, &options) && cli_open_fitting(args, &fitting) &&
                         !would_replace_other_input(args, &fitting, out)
                     ? build(args, out, options, fitting.is_wanted ? &fitting.options : NULL)
                     : CLI_UNUSABLE;
    cli_close_fitting(&fitting);
    free((void *)options.map_names);
    return status;
}

static const cli_option options[] = {
    {"output", 'o', "OUT", "the file to write; it may be IN"},
    CLI_OPTION_MAPS,
    CLI_OPTION_EFFORT,
    {"nodes", 0, "FORMAT", "auto (default), vanilla, deepbsp, xnod, znod; see above"},
    {"gl-nodes", 0, "FORMAT", "GL nodes too: auto, a GL format, or none (default)"},
    {"reject", 0, "MODE", "full (default, except in UDMF), zero, empty or keep"},
    {"picker", 0, "NAME", "a classic splitter rule: doombsp, deu, bsp or warm"},
    {"skip-invisible-lines", 0, NULL, "make no segs for lines that can never be seen"},
    {"fit-limits", 0, NULL, "search for a tree that cures visplane overflows"},
    {"budget", 0, "N", "for that: about N seconds a map on two cores (default: 60)"},
    {"anywhere", 0, NULL, "fit every place with standing room, reachable or not"},
    {"static", 0, NULL, "fit with doors, lifts and floors as the map starts"},
    CLI_OPTION_LIMITS_TARGET,
    {"iwad", 0, "FILE", "for --fit-limits; plain building needs no IWAD"},
    CLI_OPTION_DEH,
    CLI_OPTION_THREADS,
    CLI_OPTION_JSON,
    {0},
};

const cli_command cli_command_build = {
    .name = "build",
    .summary = "build the nodes, BLOCKMAP and REJECT of a WAD's maps",
    .usage = "IN -o OUT [OPTIONS]",
    .description =
        "Builds the Doom, Hexen and UDMF maps of a WAD, zip or pk3. Only built lumps and\n"
        "split vertices change, and OUT is written whole or not at all.\n"
        "\n"
        "'--nodes auto' stays vanilla while the map fits, then says so and writes xnod.\n"
        "'--nodes vanilla' gives what the DOS game loads, or refuses and names the limit.\n"
        "The GL formats are gl2 and gl5 (GL_ lumps), xgln, xgl2 and xgl3, and the\n"
        "compressed zgln, zgl2 and zgl3. Given to --nodes, one is written alone.\n"
        "\n"
        "With --fit-limits, the exit status is 1 if a map still overflows. The best tree\n"
        "that was found is written all the same.\n",
    .examples = "  nodeline build level.wad -o level.wad\n"
                "  nodeline build level.wad -o release.wad --effort best --nodes vanilla\n"
                "  nodeline build episode.wad -o test.wad --map MAP07 --effort fast --reject zero\n"
                "  nodeline build level.wad -o gl.wad --gl-nodes auto\n"
                "  nodeline build level.wad -o level.wad --fit-limits\n",
    .options = options,
    .run = run,
};
