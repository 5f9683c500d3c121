// `nodeline wad merge`: one WAD from maps and packs of resources.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/paths.h"
#include "cli/wad/wad_command.h"
#include "nodeline/file.h"
#include "nodeline/merge.h"

typedef struct request {
    ndl_merge_options options;
    ndl_merge_options *manifest;
    ndl_merge_input *inputs;
    char **words; // Copies, which are cut at their "=" and ":".
} request;

static bool is_package_name(const char *path)
{
    return cli_has_extension(path, ".wad") || ndl_is_zip_name(path);
}

// FILE, NAME=FILE, SLOT=WAD or SLOT=WAD:MAP.
static ndl_merge_input input_of(char *word)
{
    char *equals = access(word, F_OK) == 0 ? NULL : strchr(word, '=');
    if (!equals && (cli_has_extension(word, ".deh") || cli_has_extension(word, ".bex")))
        return (ndl_merge_input){NDL_MERGE_LUMP, "DEHACKED", .path = word};
    if (!equals)
        return (ndl_merge_input){NDL_MERGE_FILE, .path = word};
    *equals = 0;
    ndl_merge_input input = {NDL_MERGE_MAP, word, .path = equals + 1};
    char *colon = strrchr(equals + 1, ':');
    if (colon && !strpbrk(colon, "./")) {
        *colon = 0;
        input.map = colon + 1;
    }
    if (!is_package_name(input.path))
        input.kind = NDL_MERGE_LUMP;
    return input;
}

static bool read_target(const cli_args *args, ndl_target *target)
{
    const char *names[NDL_TARGET_COUNT];
    for (ndl_target t = 0; t < NDL_TARGET_COUNT; t++)
        names[t] = ndl_target_name(t);
    int choice = (int)*target;
    bool ok = cli_choice(args, "target", names, NDL_TARGET_COUNT, &choice);
    *target = (ndl_target)choice;
    return ok;
}

static bool read_request(const cli_args *args, request *r)
{
    ndl_error err;
    if (cli_has(args, "manifest") &&
        ndl_merge_manifest_read(cli_text(args, "manifest"), &r->manifest, &err))
        return !cli_report(&err);
    if (r->manifest)
        r->options = *r->manifest;
    size_t count = r->options.input_count;
    r->inputs = calloc(count + args->word_count + args->given_count, sizeof *r->inputs);
    r->words = calloc(args->word_count, sizeof *r->words);
    if (!r->inputs || !r->words)
        return !cli_fail("out of memory");
    if (count)
        memcpy(r->inputs, r->options.inputs, count * sizeof *r->inputs);
    for (size_t i = 1; i < args->word_count; i++) {
        if (!(r->words[i] = strdup(args->words[i])))
            return !cli_fail("out of memory");
        r->inputs[count++] = input_of(r->words[i]);
    }
    if (!count)
        return !cli_misuse(args, "merge needs files, or a --manifest");
    for (size_t i = 0; cli_nth(args, "omit", i); i++)
        r->inputs[count++] = (ndl_merge_input){NDL_MERGE_OMIT, .name = cli_nth(args, "omit", i)};
    r->options.inputs = r->inputs;
    r->options.input_count = count;
    r->options.only_used |= cli_has(args, "only-used");
    r->options.on_warning = cli_warnings();
    if (cli_has(args, "iwad"))
        r->options.iwad = cli_text(args, "iwad");
    return read_target(args, &r->options.target);
}

static void print_json(const ndl_merged *merged, const char *out)
{
    ndl_json json = cli_json_begin();
    ndl_json_string(&json, "output", out);
    ndl_json_string(&json, "target", ndl_target_name(merged->target));
    ndl_json_array(&json, "maps");
    for (const ndl_merged_map *map = merged->maps; map < merged->maps + merged->map_count; map++) {
        ndl_json_object(&json, NULL);
        ndl_json_string(&json, "map", map->slot.text);
        ndl_json_string(&json, "file", map->path);
        ndl_json_string(&json, "from", map->old_name.text);
        ndl_json_string(&json, "music", map->music.text[0] ? map->music.text : NULL);
        ndl_json_bool(&json, "built", map->was_built);
        ndl_json_end_object(&json);
    }
    ndl_json_end_array(&json);
    ndl_json_int(&json, "textures", merged->textures);
    ndl_json_int(&json, "patches", merged->patches);
    ndl_json_int(&json, "flats", merged->flats);
    ndl_json_int(&json, "sprites", merged->sprites);
    ndl_json_int(&json, "other_lumps", merged->other_lumps);
    ndl_json_int(&json, "unused", merged->unused);
    cli_json_end(&json);
}

static void print_text(const ndl_merged *m, const char *out)
{
    for (const ndl_merged_map *map = m->maps; map < m->maps + m->map_count; map++)
        printf("%-8s %s %s%s%s%s\n", cli_safe(map->slot.text).text, cli_safe(map->path).text,
               cli_safe(map->old_name.text).text, map->music.text[0] ? ", music as " : "",
               map->music.text, map->was_built ? ", nodes built" : "");
    printf("Wrote %s for %s: %u map%s, %u texture%s, %u patch%s, %u flat%s, %u sprite%s and %u "
           "other lump%s.\n",
           cli_safe(out).text, ndl_target_name(m->target), m->map_count, cli_plural(m->map_count),
           m->textures, cli_plural(m->textures), m->patches, m->patches == 1 ? "" : "es", m->flats,
           cli_plural(m->flats), m->sprites, cli_plural(m->sprites), m->other_lumps,
           cli_plural(m->other_lumps));
    if (m->unused)
        printf("Textures and flats left out because nothing uses them: %u.\n", m->unused);
}

static int save(const cli_args *args, const ndl_merged *merged)
{
    const char *out = cli_text(args, "output");
    bool is_input = cli_has(args, "manifest") && cli_is_same_file(cli_text(args, "manifest"), out);
    for (uint32_t i = 0; i < merged->path_count; i++)
        is_input |= cli_comes_from(merged->paths[i], out);
    if (is_input)
        return cli_fail("%s is an input, and would be lost; name another output", out);
    ndl_error err;
    if (ndl_file_write(out, merged->file, &err))
        return cli_report(&err);
    if (!cli_is_standard_output(out))
        (cli_has(args, "json") ? print_json : print_text)(merged, out);
    return CLI_OK;
}

int wad_merge(const cli_args *args)
{
    request r = {0};
    ndl_merged *merged = NULL;
    int status = CLI_UNUSABLE;
    if (read_request(args, &r)) {
        ndl_error err;
        r.options.progress = cli_progress_begin("Merging");
        ndl_status failure = ndl_merge_wads(&r.options, &merged, &err);
        cli_progress_end();
        status = failure ? cli_report(&err) : save(args, merged);
    }
    ndl_merged_free(merged);
    for (size_t i = 0; r.words && i < args->word_count; i++)
        free(r.words[i]);
    free(r.words);
    free(r.inputs);
    ndl_merge_manifest_free(r.manifest);
    return status;
}
