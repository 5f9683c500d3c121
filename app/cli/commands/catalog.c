// nodeline catalog: a database of a whole collection, and a site made from it.
#include <string.h>

#include "cli/catalog/catalog_command.h"

#ifdef NDL_WITH_CATALOG

typedef struct verb {
    const char *name;
    int (*act)(const cli_args *args);
    const char *needs;   // What must follow it, or NULL.
    const char *options; // Those that it takes, each between spaces.
} verb;

static const verb verbs[] = {
    {"add", catalog_add, "a file or folder",
     " db no-limits iwad no-iwad shard again quiet threads json "},
    {"related", catalog_related, NULL, " db threads json "},
    {"search", catalog_search, NULL, " db fts hash rule rating problems json "},
    {"site", catalog_site, NULL, " db output title playable app iwad no-iwad threads json "},
    {"merge", catalog_merge, "the catalogues to copy", " db json "},
};

static bool takes(const verb *v, const char *option)
{
    for (const char *at = v->options; (at = strstr(at + 1, option));)
        if (at[-1] == ' ' && at[strlen(option)] == ' ')
            return true;
    return false;
}

static int run(const cli_args *args)
{
    const verb *v = verbs, *end = verbs + CLI_COUNT(verbs);
    while (v < end && (!args->word_count || strcmp(v->name, args->words[0]) != 0))
        v++;
    if (v == end)
        return cli_misuse(args, "say add, related, search, site or merge first");
    for (size_t i = 0; i < args->given_count; i++)
        if (!takes(v, args->given[i].option->name))
            return cli_misuse(args, "%s does not take --%s", v->name, args->given[i].option->name);
    if (v->needs && args->word_count < 2)
        return cli_misuse(args, "%s needs %s", v->name, v->needs);
    if (!cli_has(args, "db"))
        return cli_misuse(args, "name the catalogue with --db");
    if (cli_has(args, "iwad") && cli_has(args, "no-iwad"))
        return cli_misuse(args, "--iwad and --no-iwad contradict each other");

    cli_args rest = *args;
    rest.words++;
    rest.word_count--;
    return v->act(&rest);
}

#else

static int run(const cli_args *args)
{
    (void)args;
    return cli_fail("this Nodeline was built without SQLite, libmd or xxHash, which the catalogue "
                    "needs");
}

#endif

static const cli_option options[] = {
    {"db", 0, "FILE", "the catalogue; add and merge make it if it is not there"},
    {"no-limits", 0, NULL, "add: rate maps by a rough estimate instead of a search"},
    {"shard", 0, "K/N", "add: only share K of N of the files, from 1/N to N/N"},
    {"again", 0, NULL, "add: examine unchanged files too"},
    {"quiet", 'q', NULL, "add: list only the files with problems"},
    {"iwad", 0, "FILE", "add, site: a game's main WAD; repeat it for several games"},
    {"no-iwad", 0, NULL, "add, site: do not look for any"},
    {"hash", 0, "HEX", "search: a file's MD5 or SHA-1, their start, or a lump's hash"},
    {"rule", 0, "RULE", "search: files and maps with a finding of this rule"},
    {"rating", 0, "RATING", "search: safe, warning, critical, danger, or visplanes=danger"},
    {"problems", 0, NULL, "search: what is damaged or could not be read"},
    {"fts", 0, NULL, "search: the words are a query for SQLite's FTS5"},
    {"output", 'o', "DIR", "site: the folder to write to"},
    {"title", 0, "TEXT", "site: what the collection is called"},
    {"playable", 0, NULL, "site: publish the WADs too, to walk and play in a browser"},
    {"app", 0, "DIR", "site: for that, the built app (default: as for serve)"},
    CLI_OPTION_THREADS,
    CLI_OPTION_JSON,
    {0},
};

const cli_command cli_command_catalog = {
    .name = "catalog",
    .summary = "catalogue a collection, trace copied maps and publish it as a site",
    .usage = "add|related|search|site|merge [ARGUMENTS] --db FILE [OPTIONS]",
    .description =
        "  add PATH...     records the WADs in files, folders and zips, and checks their\n"
        "                  maps; skips what is unchanged, and may be stopped at any time\n"
        "  related [FILE]  lists maps that are copies or versions of one another, and\n"
        "                  shared music, sounds and graphics; with FILE, only its own\n"
        "  search [WORDS]  finds files by their paths and text files, or by the options\n"
        "  site -o DIR     writes a static site that works from disk\n"
        "  merge DB...     copies other catalogues, such as shards, into this one\n"
        "\n"
        "add exits with 1 if it recorded a problem; search and related FILE do if they\n"
        "find nothing.\n",
    .examples = "  nodeline catalog add idgames/ cd-dumps/ --db wads.db\n"
                "  nodeline catalog related suspect.wad --db wads.db\n"
                "  nodeline catalog search castle --rating danger --db wads.db\n"
                "  nodeline catalog site -o site --title 'Shovelware, 1994-1997' --db wads.db\n"
                "  parallel nodeline catalog add idgames/ --shard {}/4 --db {}.db ::: 1 2 3 4\n"
                "  nodeline catalog merge [1-4].db --db wads.db\n",
    .options = options,
    .run = run,
};
