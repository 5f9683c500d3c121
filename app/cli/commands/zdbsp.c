// nodeline zdbsp: the builder behind ZDBSP's command line, for editors.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/build/options.h"
#include "cli/build/rebuild.h"

// ZDBSP weighs 64 candidates at each node by default. Asking for under half of that asks for speed.
enum { FEW_CANDIDATES = 32 };

// ZDBSP's flags, where the last of -X, -z and -Z counts.
typedef struct flags {
    char packing; // One of those letters, or 0.
    bool gl, gl_only, gl_v5;
} flags;

// Ultimate Doom Builder takes the word "error" for failure, even inside the name of a file or map.
static void NDL_PRINTF(2, 3) say(FILE *stream, const char *format, ...)
{
    cli_safe_text raw;
    va_list args;
    va_start(args, format);
    vsnprintf(raw.text, sizeof raw.text, format, args);
    va_end(args);
    cli_safe_text line = cli_safe(raw.text);
    for (char *at = line.text; *at; at++)
        if (!strncasecmp(at, "error", 5))
            at[3] = '*';
    cli_progress_erase();
    fprintf(stream, "%s\n", line.text);
}

static void warn_of(void *context, const ndl_error *fault)
{
    (void)context;
    say(stderr, "nodeline: warning: %s", fault->message);
}

static void apply_flag(const cli_given *given, flags *f, ndl_build_options *options)
{
    switch (given->option->letter) {
    case 'X':
    case 'z':
    case 'Z':
        f->packing = given->option->letter;
        break;
    case 'x':
        f->gl = f->gl_only = true;
        break;
    case 'g':
    case 'G':
        f->gl = true;
        break;
    case '5':
        f->gl_v5 = true;
        break;
    case 'N':
        options->keep_nodes = true;
        break;
    case 'b':
        options->empty_blockmap = true;
        break;
    case 'r':
        options->reject = NDL_REJECT_EMPTY;
        break;
    case 'R':
        options->reject = NDL_REJECT_ZERO;
        break;
    case 'e':
        options->reject = NDL_REJECT_FULL;
        break;
    case 'E':
        options->reject = NDL_REJECT_KEEP;
        break;
    case 'P':
        options->rules.ignore_polyobjects = true;
        break;
    case 'p':
        options->rules.effort =
            strtol(given->value, NULL, 10) < FEW_CANDIDATES ? NDL_EFFORT_FAST : NDL_EFFORT_NORMAL;
        break;
    default:
        break;
    }
}

static ndl_node_request at_least(ndl_node_format format)
{
    return (ndl_node_request){NDL_CHOICE_AT_LEAST, format};
}

static ndl_build_options translate_flags(const cli_args *args)
{
    ndl_build_options options = {.reject = NDL_REJECT_KEEP,
                                 .udmf_reject = NDL_REJECT_EMPTY,
                                 .on_warning = {.notify = warn_of},
                                 .is_lenient = true};
    flags f = {0};
    for (size_t i = 0; i < args->given_count; i++)
        apply_flag(&args->given[i], &f, &options);

    bool compressed = f.packing == 'z' || f.packing == 'Z';
    options.udmf_nodes = at_least(compressed ? NDL_NODES_ZGLN : NDL_NODES_XGLN);
    if (f.gl_only)
        options.nodes.choice = NDL_CHOICE_NONE;
    else if (f.packing)
        options.nodes = at_least(compressed ? NDL_NODES_ZNOD : NDL_NODES_XNOD);
    if (!f.gl)
        options.gl_nodes.choice = NDL_CHOICE_NONE;
    else if (f.packing && f.packing != 'Z')
        options.gl_nodes = options.udmf_nodes;
    else
        options.gl_nodes = at_least(f.gl_v5 ? NDL_NODES_GL_V5 : NDL_NODES_GL_V2);
    return options;
}

static void print_result(const cli_args *args, const cli_rebuild *result)
{
    for (uint32_t b = 0; b < result->build_count; b++) {
        const ndl_build *build = result->builds[b];
        for (const ndl_built_map *map = build->maps; map < build->maps + build->map_count; map++) {
            const ndl_tree_summary *tree = cli_main_tree(map);
            const char *name = map->entry->marker->name.text;
            if (tree->is_built)
                say(stdout, "%s: %s nodes, %u segs, %u subsectors", name,
                    cli_node_formats(map).text, tree->seg_count, tree->subsector_count);
            else
                say(stdout, "%s: nodes kept", name);
        }
    }
    if (!cli_has(args, "no-timing"))
        say(stdout, "Total time: %.3f seconds.", result->seconds);
}

static int run(const cli_args *args)
{
    if (cli_has(args, "version")) {
        printf("nodeline %s, with the command line of ZDBSP 1.19\n", ndl_version());
        return CLI_OK;
    }
    cli_copy_failures_to_output();
    const char *in = cli_text(args, "file"), *out = cli_text(args, "output");
    size_t inputs = args->word_count + (in != NULL);
    if (inputs != 1)
        return cli_misuse(args, "name one WAD to build, not %zu", inputs);

    ndl_build_options options = translate_flags(args);
    cli_rebuild result = {0};
    int status = cli_shared_build_options(args, &options)
                     ? cli_rebuild_file(in ? in : args->words[0], out ? out : "tmp.wad", options,
                                        NULL, &result)
                     : CLI_UNUSABLE;
    if (!status)
        print_result(args, &result);
    cli_rebuild_free(&result);
    free((void *)options.map_names);
    return status;
}

#define IGNORED "accepted and ignored"

static const cli_option options[] = {
    {"output", 'o', "FILE", "the file to write (default: tmp.wad)"},
    {"output-file", 'o', "FILE", "the same"},
    {"file", 'f', "FILE", "another way to name the input"},
    {"map", 'm', "NAME", "only this map; may be repeated"},
    {"no-nodes", 'N', NULL, "leave the nodes as they are"},
    {"gl", 'g', NULL, "GL nodes too"},
    {"gl-matching", 'G', NULL, "the same: both always come from one tree"},
    {"gl-only", 'x', NULL, "GL nodes alone"},
    {"gl-v5", '5', NULL, "GL_ lumps of version 5, not 2"},
    {"extended", 'X', NULL, "XNOD and XGLN nodes"},
    {"compress", 'z', NULL, "ZNOD and ZGLN nodes"},
    {"compress-normal", 'Z', NULL, "ZNOD nodes, and GL_ lumps"},
    {"empty-blockmap", 'b', NULL, "an empty BLOCKMAP"},
    {"no-reject", 'E', NULL, "keep the REJECT (default)"},
    {"empty-reject", 'r', NULL, "an empty REJECT"},
    {"zero-reject", 'R', NULL, "a REJECT of zeros"},
    {"full-reject", 'e', NULL, "a real REJECT"},
    {"partition", 'p', "N", "under 32 means --effort fast"},
    {"no-polyobjs", 'P', NULL, "do not keep the rooms of polyobjects whole"},
    {"no-timing", 't', NULL, "do not print the time taken"},
    {"version", 'V', NULL, "print the version"},
    {"no-prune", 'q', NULL, IGNORED ": nothing is ever pruned"},
    {"warn", 'w', NULL, IGNORED ": warnings are always shown"},
    {"comments", 'c', NULL, IGNORED ": TEXTMAP is never rewritten"},
    {"split-cost", 's', "N", IGNORED},
    {"diagonal-cost", 'd', "N", IGNORED},
    {"view", 'v', NULL, IGNORED},
    {"no-sse", 0, NULL, IGNORED},
    {"no-sse2", 0, NULL, IGNORED},
    CLI_OPTION_EFFORT,
    CLI_OPTION_THREADS,
    {0},
};

const cli_command cli_command_zdbsp = {
    .name = "zdbsp",
    .summary = "build with ZDBSP's command line, for editors",
    .usage = "[OPTIONS] FILE",
    .description =
        "Takes ZDBSP's flags, and writes the formats that it would. The program does the\n"
        "same when it is run through a link or copy called zdbsp.\n",
    .examples = "  nodeline zdbsp -R -o built.wad level.wad\n"
                "  nodeline zdbsp --extended --gl level.wad --output=level.wad\n"
                "  nodeline zdbsp --full-reject --effort best -o release.wad level.wad\n",
    .options = options,
    .run = run,
};
