// Reading the demos, WADs and patches that the arguments name.
#include <stdlib.h>
#include <string.h>

#include "cli/demo/demo_command.h"
#include "cli/paths.h"
#include "nodeline/file.h"

enum { LAST_MAP_OF_EPISODE = 9 };

// A file is read only once, since it may be a pipe.
static ndl_status read_demo(demo_batch *batch, size_t word, ndl_demo *demo, ndl_error *err)
{
    const char *name = batch->args->words[word];
    ndl_buffer *file = &batch->files[word];
    const ndl_lump *lump =
        cli_names_lump(name) ? ndl_stack_find(batch->stack, NDL_NAMESPACE_GLOBAL, name) : NULL;
    ndl_status status =
        lump || file->data ? NDL_OK : ndl_file_read(name, NDL_MAX_DEMO_SIZE, file, err);
    return status ? status
                  : ndl_demo_parse(name, lump ? lump->bytes : ndl_buffer_bytes(*file), demo, err);
}

// A demo does not name its game, but only Doom has a second episode.
static const char *map_hint(demo_batch *batch)
{
    for (size_t word = 0; word < batch->args->word_count; word++) {
        ndl_demo demo;
        if (!cli_names_lump(batch->args->words[word]) &&
            read_demo(batch, word, &demo, NULL) == NDL_OK && demo.rules.episode > 1 &&
            demo.rules.map <= LAST_MAP_OF_EPISODE)
            return "E1M1";
    }
    return NULL;
}

// What the options do not name is taken from the first demo's footer.
static bool open_stack(demo_batch *batch)
{
    const cli_args *args = batch->args;
    ndl_demo first = {0};
    if (cli_names_lump(args->words[0]) || read_demo(batch, 0, &first, NULL))
        first = (ndl_demo){0};
    ndl_stack_options options = {.iwad = cli_text(args, "iwad"),
                                 .map_hint = map_hint(batch),
                                 .on_warning = cli_warnings(),
                                 .skip_patch_lumps = cli_has(args, "no-deh-lumps"),
                                 .maps_iwads = true};
    size_t count;
    const char **given_files = cli_values(args, "file", &count), **files = given_files;
    const char **given_patches = cli_values(args, "deh", &options.patch_count);
    demo_found_files *found = malloc(3 * sizeof *found);
    ndl_error err;
    if (!found) {
        cli_fail("out of memory");
    } else if (given_files && given_patches) {
        options.patches = given_patches;
        if (!options.iwad && demo_find_footer_files(&first, "-iwad", &found[0]))
            options.iwad = found[0].list[0];
        if (!count && (count = demo_find_footer_files(&first, "-file", &found[1])))
            files = found[1].list;
        if (!options.patch_count &&
            (options.patch_count = demo_find_footer_files(&first, "-deh", &found[2])))
            options.patches = found[2].list;
        if (ndl_stack_open(files, count, &options, &batch->stack, &err))
            cli_report(&err);
    }
    free(found);
    free(given_files);
    free(given_patches);
    return batch->stack;
}

// Every demo names its own rules, so there is no need to guess any.
static bool load_content(demo_batch *batch, ndl_edition edition, ndl_complevel complevel)
{
    ndl_content_options options = {.has_edition = cli_has(batch->args, "rules"),
                                   .edition = edition,
                                   .on_warning = cli_warnings(),
                                   .complevel = complevel ? complevel : NDL_COMPLEVEL_VANILLA};
    ndl_error err;
    if (ndl_content_load(batch->stack, &options, &batch->content, &err))
        cli_report(&err);
    return batch->content;
}

bool demo_load(const cli_args *args, demo_batch *batch)
{
    *batch = (demo_batch){.args = args,
                          .files = calloc(args->word_count, sizeof *batch->files),
                          .demos = calloc(args->word_count, sizeof *batch->demos),
                          .verdicts = calloc(args->word_count, sizeof *batch->verdicts)};
    if (!batch->files || !batch->demos || !batch->verdicts)
        return !cli_fail("out of memory");
    int edition = 0;
    const char *level_name = cli_text(args, "complevel");
    ndl_complevel complevel = level_name ? ndl_complevel_named(level_name) : NDL_COMPLEVEL_AUTO;
    if (level_name && !complevel)
        return !cli_misuse(args, "--complevel takes 2, 3, 4, 9, 11 or 21, not '%s'", level_name);
    if (!cli_choice(args, "rules", demo_edition_names, CLI_COUNT(demo_edition_names), &edition) ||
        !open_stack(batch) || !load_content(batch, (ndl_edition)edition, complevel))
        return false;
    for (size_t word = 0; word < args->word_count; word++) {
        ndl_error err;
        if (read_demo(batch, word, &batch->demos[batch->count], &err) == NDL_OK)
            batch->count++;
        else if (cli_names_lump(args->words[word]) && err.status == NDL_ERROR_IO)
            cli_fail("%s: there is no such file, nor such a lump in the WADs", args->words[word]);
        else
            cli_report(&err);
    }
    for (size_t i = 0; i < batch->count; i++) {
        demo_settle_complevel(batch, &batch->demos[i], complevel);
        demo_warn_of_missing_files(batch, &batch->demos[i]);
        if (cli_has(args, "solo-net"))
            batch->demos[i].rules.solo_net = true;
    }
    batch->has_refusals = batch->count < args->word_count;
    return batch->count;
}

bool demo_would_replace_input(const demo_batch *batch, const char *path)
{
    bool is_input = false;
    for (size_t i = 0; i < batch->args->word_count; i++)
        is_input |= cli_is_same_file(path, batch->args->words[i]);
    for (size_t i = 0; cli_nth(batch->args, "deh", i); i++)
        is_input |= cli_is_same_file(path, cli_nth(batch->args, "deh", i));
    if (is_input)
        cli_fail("%s is an input, and would be lost; name another output", path);
    return is_input || cli_would_replace_input(batch->stack, path);
}

void demo_free(demo_batch *batch)
{
    for (size_t i = 0; i < batch->count; i++)
        ndl_demo_verdict_free(&batch->verdicts[i]);
    for (size_t i = 0; batch->files && i < batch->args->word_count; i++)
        ndl_buffer_free(&batch->files[i]);
    free(batch->files);
    free(batch->demos);
    free(batch->verdicts);
    ndl_content_free(batch->content);
    ndl_stack_close(batch->stack);
}

void demo_settle_complevel(const demo_batch *batch, ndl_demo *demo, ndl_complevel asked)
{
    ndl_complevel *own = &demo->rules.complevel;
    if (*own == NDL_COMPLEVEL_VANILLA)
        *own =
            ndl_profile_complevel(ndl_profile_of(NDL_GAME_DOOM, ndl_content_edition(batch->content),
                                                 asked < NDL_COMPLEVEL_BOOM ? asked : *own));
    if (asked > NDL_COMPLEVEL_VANILLA && asked != *own)
        cli_warn(
            "%s is played by its own rules, those of %s (complevel %d), and not by --complevel %d",
            demo->name, ndl_complevel_name(*own), (int)*own, (int)asked);
}
