// Reading the demos, WADs and patches that the arguments name.
#include <stdlib.h>
#include <string.h>

#include "cli/demo/demo_command.h"
#include "cli/paths.h"
#include "nodeline/file.h"

enum { LAST_MAP_OF_EPISODE = 9 };

// The values of an option that repeats. The caller frees the array. NULL after a message.
static const char **values_of(const cli_args *args, const char *option, size_t *count)
{
    const char **values = calloc(args->given_count + 1, sizeof *values);
    if (!values)
        cli_fail("out of memory");
    for (*count = 0; values && (values[*count] = cli_nth(args, option, *count));)
        ++*count;
    return values;
}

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

static bool open_stack(demo_batch *batch)
{
    size_t count;
    const char **paths = values_of(batch->args, "file", &count);
    ndl_stack_options options = {.iwad = cli_text(batch->args, "iwad"),
                                 .map_hint = map_hint(batch),
                                 .on_warning = cli_warnings()};
    ndl_error err;
    if (paths && ndl_stack_open(paths, count, &options, &batch->stack, &err))
        cli_report(&err);
    free(paths);
    return batch->stack;
}

static bool load_content(demo_batch *batch, ndl_edition edition)
{
    ndl_content_options options = {.skip_patch_lumps = cli_has(batch->args, "no-deh-lumps"),
                                   .has_edition = cli_has(batch->args, "rules"),
                                   .edition = edition,
                                   .on_warning = cli_warnings()};
    const char **paths = values_of(batch->args, "deh", &options.patch_count);
    options.patches = paths;
    ndl_error err;
    if (paths && ndl_content_load(batch->stack, &options, &batch->content, &err))
        cli_report(&err);
    free(paths);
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
    if (!cli_choice(args, "rules", demo_edition_names, CLI_COUNT(demo_edition_names), &edition) ||
        !open_stack(batch) || !load_content(batch, (ndl_edition)edition))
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
