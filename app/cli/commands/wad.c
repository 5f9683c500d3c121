// nodeline wad: what a stack of WADs holds.
#include <stdlib.h>
#include <string.h>

#include "cli/paths.h"
#include "cli/wad/wad_command.h"

typedef int action(const wad_request *request);

// `files` and the request's patterns have room for every argument.
static int open_and_act(action *act, wad_request *request, const char **files)
{
    const cli_args *args = request->args;
    size_t file_count = 0;
    for (const char *pattern; (pattern = cli_nth(args, "lump", request->pattern_count));)
        request->patterns[request->pattern_count++] = pattern;
    for (size_t i = 1; i < args->word_count; i++) {
        if (act == wad_which && cli_names_lump(args->words[i]))
            request->patterns[request->pattern_count++] = args->words[i];
        else
            files[file_count++] = args->words[i];
    }
    if (act == wad_which && !request->pattern_count && !cli_has(args, "map"))
        return cli_misuse(args, "which needs a lump's name");

    // Listing or unpacking a PWAD should not bring in a whole game.
    ndl_iwad_need need = file_count && act != wad_which ? NDL_IWAD_UNWANTED : NDL_IWAD_OPTIONAL;
    ndl_stack *stack = cli_open_stack(args, files, file_count, need);
    request->stack = stack;
    if (stack && cli_has(args, "map"))
        request->maps = cli_select_maps(args, stack, &request->map_count);
    int status = stack && (request->maps || !cli_has(args, "map")) ? act(request) : CLI_UNUSABLE;
    free(request->maps);
    ndl_stack_close(stack);
    return status;
}

static int run(const cli_args *args)
{
    const char *verb = args->word_count ? args->words[0] : "";
    static const char *const of_merge[] = {"manifest", "target", "only-used", "omit"};
    if (!strcmp(verb, "merge") && (cli_has(args, "lump") || cli_has(args, "map")))
        return cli_misuse(args, "merge takes a map as SLOT=FILE:MAP, and a lump as NAME=FILE");
    if (!strcmp(verb, "merge"))
        return cli_has(args, "output") ? wad_merge(args) : cli_misuse(args, "merge needs -o");
    for (size_t i = 0; i < CLI_COUNT(of_merge); i++)
        if (cli_has(args, of_merge[i]))
            return cli_misuse(args, "only merge takes --%s", of_merge[i]);
    action *act = !strcmp(verb, "list")      ? wad_list
                  : !strcmp(verb, "extract") ? wad_extract
                  : !strcmp(verb, "which")   ? wad_which
                                             : NULL;
    if (!act)
        return cli_misuse(args, "say list, extract, which or merge first");
    if ((act == wad_extract) != cli_has(args, "output"))
        return cli_misuse(args, act == wad_extract ? "extract needs -o"
                                                   : "only extract and merge take -o");

    size_t most = args->word_count + args->given_count;
    wad_request request = {.args = args, .patterns = calloc(most, sizeof(char *))};
    const char **files = calloc(most, sizeof *files);
    int status =
        files && request.patterns ? open_and_act(act, &request, files) : cli_fail("out of memory");
    free(files);
    free(request.patterns);
    return status;
}

static const cli_option options[] = {
    {"lump", 0, "NAME", "only lumps of this name, with * and ?; may be repeated"},
    CLI_OPTION_MAPS,
    {"output", 'o', "OUT", "a .wad to write; for extract, also a .lmp or a folder"},
    {"iwad", 0, "FILE", "the game's main WAD, to put under the files"},
    {"manifest", 0, "FILE", "merge: a text that lists the inputs"},
    {"target", 0, "ENGINE", "merge: what must load it, as for check (default: by the maps)"},
    {"only-used", 0, NULL, "merge: leave out new textures and flats that nothing uses"},
    {"omit", 0, "NAME", "merge: leave out lumps of this name; may be repeated"},
    CLI_OPTION_JSON,
    {0},
};

const cli_command cli_command_wad = {
    .name = "wad",
    .summary = "list, extract or merge lumps, and show which file supplies a name",
    .usage = "list|extract|which|merge [FILE...] [OPTIONS]",
    .description =
        "FILEs are WADs, zips or pk3s, loaded in order; the last lump of a name wins.\n"
        "Without any, the IWAD is meant.\n"
        "\n"
        "  list     prints each file's lumps: number, name, size and kind\n"
        "  extract  writes lumps and maps to a PWAD, or to a folder laid out like a pk3\n"
        "  which    prints the file that supplies each NAME, then those that it overrides,\n"
        "           looking in the IWAD too; exits with 1 if a name is in none\n"
        "  merge    assembles one WAD. An input is FILE for all of it, SLOT=WAD[:MAP] for\n"
        "           a map with its music and resources, or NAME=FILE for one lump\n",
    .examples = "  nodeline wad list mymap.zip\n"
                "  nodeline wad which mymap.wad textures.wad TEXTURE1 'SKY*'\n"
                "  nodeline wad extract --iwad freedoom2.wad --map MAP01 -o map01.wad\n"
                "  nodeline wad extract mymap.wad --lump 'D_*' -o music\n"
                "  nodeline wad merge MAP01=a.wad MAP02=b.wad pack.wad --only-used -o all.wad\n"
                "  nodeline wad merge --manifest project.txt -o all.wad\n",
    .options = options,
    .run = run,
};
