// Starting again with other files: those dropped on the window, or a game chosen in the menu.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/paths.h"
#include "cli/play/launch.h"

static bool is_among(const char *name, const char *const *names)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names;
}

static bool add(ndl_path_list *words, const char *word)
{
    ndl_error err;
    return !ndl_path_list_add(words, word, &err) || !cli_report(&err);
}

static bool add_flag(ndl_path_list *words, const cli_flag_use *use)
{
    char flag[32];
    snprintf(flag, sizeof flag, "-%s", use->name);
    bool ok = add(words, flag);
    for (size_t i = 0; i < use->count && ok; i++)
        ok = add(words, use->values[i]);
    return ok;
}

// A demo or a patch alone is for what is loaded already. A WAD brings a game that suits it.
static bool keeps_content(const char *iwad, const ndl_path_list *files)
{
    bool has_wad = iwad != NULL;
    for (uint32_t i = 0; i < files->count; i++)
        has_wad |= !cli_has_extension(files->paths[i], ".lmp") &&
                   !cli_has_extension(files->paths[i], ".deh") &&
                   !cli_has_extension(files->paths[i], ".bex");
    return !has_wad;
}

static bool list_words(const cli_launch *old, const char *iwad, const ndl_path_list *files,
                       ndl_path_list *words)
{
    static const char *const lasting[] = {"config",  "savedir",    "shotdir",   "nosound",
                                          "nosfx",   "nomusic",    "nomouse",   "classic",
                                          "threads", "noautoload", "levelstat", NULL};
    static const char *const of_content[] = {"file",      "deh",         "nodeh",
                                             "complevel", "gameversion", NULL};
    bool keeps = keeps_content(iwad, files), ok = add(words, "play");
    iwad = keeps ? ndl_stack_iwad(old->stack)->path : iwad;
    for (const cli_flag_use *use = old->flags.uses; use < old->flags.uses + old->flags.count && ok;
         use++)
        if (is_among(use->name, lasting) || (keeps && is_among(use->name, of_content)))
            ok = add_flag(words, use);
    ok = ok && (!iwad || (add(words, "-iwad") && add(words, iwad)));
    for (uint32_t i = 0; i < files->count && ok; i++)
        ok = add(words, cli_has_extension(files->paths[i], ".lmp") ? "-playdemo" : "-file") &&
             add(words, files->paths[i]);
    return ok;
}

cli_launch *cli_relaunch(const cli_launch *old, const char *iwad, const ndl_path_list *files)
{
    cli_launch *launch = calloc(1, sizeof *launch);
    if (!launch) {
        cli_fail("out of memory");
        return NULL;
    }
    ndl_path_list words = {0};
    bool ok = list_words(old, iwad, files, &words) &&
              cli_parse_flags((int)words.count, words.paths, &launch->flags) &&
              cli_launch_content(launch) && cli_launch_session(launch) && cli_launch_start(launch);
    ndl_path_list_free(&words);
    if (!ok) {
        cli_launch_free(launch);
        free(launch);
        return NULL;
    }
    launch->settings = old->settings;
    launch->stored = old->stored;
    launch->forced = old->forced;
    return launch;
}
