// nodeline catalog add and merge.
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/catalog/catalog_command.h"

enum { MOST_SHARDS = 1000000 };

typedef struct listing {
    bool is_json, only_problems;
    ndl_json json;
} listing;

static void print_sighting(void *context, const ndl_sighting *seen)
{
    listing *list = context;
    if (list->only_problems && !seen->reason)
        return;
    cli_progress_erase();
    if (list->is_json) {
        ndl_json_object(&list->json, NULL);
        ndl_json_string(&list->json, "file", seen->path);
        ndl_json_string(&list->json, "status", seen->status);
        ndl_json_string(&list->json, "reason", seen->reason);
        ndl_json_int(&list->json, "maps", seen->map_count);
        ndl_json_end_object(&list->json);
    } else {
        printf("%-11s %s", seen->reason ? seen->status : "added", cli_safe(seen->path).text);
        if (seen->reason)
            printf(": %s", cli_safe(seen->reason).text);
        else if (seen->map_count)
            printf(": %u map%s", seen->map_count, cli_plural(seen->map_count));
        putchar('\n');
    }
    fflush(stdout);
}

static bool read_shard(const cli_args *args, ndl_catalog_add_options *options)
{
    const char *text = cli_text(args, "shard");
    if (!text)
        return true;
    char *end;
    long shard = strtol(text, &end, 10), count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end || shard < 1 || shard > count || count > MOST_SHARDS) {
        cli_misuse(args, "--shard takes K/N, with K from 1 to N, not '%s'", text);
        return false;
    }
    options->shard = (uint32_t)shard;
    options->shard_count = (uint32_t)count;
    return true;
}

// So that a slip of the keyboard leaves no empty catalogue behind.
static bool are_all_there(const cli_args *args)
{
    for (size_t i = 0; i < args->word_count; i++) {
        if (access(args->words[i], F_OK) != 0) {
            cli_fail("%s: %s", args->words[i], strerror(errno));
            return false;
        }
    }
    return true;
}

static void print_totals(listing *list, const ndl_catalog_totals *totals, bool estimated)
{
    if (list->is_json) {
        ndl_json_end_array(&list->json);
        ndl_json_int(&list->json, "recorded", (int64_t)totals->files);
        ndl_json_int(&list->json, "problems", (int64_t)totals->problems);
        ndl_json_int(&list->json, "unchanged", (int64_t)totals->unchanged);
        ndl_json_int(&list->json, "maps_examined", (int64_t)totals->maps);
        ndl_json_int(&list->json, "maps_without_iwad", (int64_t)totals->maps_without_iwad);
        ndl_json_string(&list->json, "ratings", estimated ? "estimate" : "search");
        cli_json_end(&list->json);
        return;
    }
    printf("%" PRIu64 " file%s recorded, %" PRIu64 " with problems; %" PRIu64
           " map%s examined; %" PRIu64 " file%s unchanged.\n",
           totals->files, cli_plural(totals->files), totals->problems, totals->maps,
           cli_plural(totals->maps), totals->unchanged, cli_plural(totals->unchanged));
    if (estimated && totals->maps)
        puts("Their limit ratings are estimates. Add again without --no-limits to search.");
    if (totals->maps_without_iwad)
        printf("%" PRIu64 " map%s had no IWAD, so textures, flats and sprites were not checked. "
               "Add again with --iwad.\n",
               totals->maps_without_iwad, cli_plural(totals->maps_without_iwad));
}

int catalog_add(const cli_args *args)
{
    listing list = {.is_json = cli_has(args, "json"), .only_problems = cli_has(args, "quiet")};
    catalog_iwads iwads = catalog_iwads_named(args);
    ndl_catalog_add_options options = {.no_limits = cli_has(args, "no-limits"),
                                       .again = cli_has(args, "again"),
                                       .iwads = iwads.paths,
                                       .iwad_count = iwads.count,
                                       .no_iwad = cli_has(args, "no-iwad"),
                                       .on_stored = print_sighting,
                                       .context = &list};
    if (!cli_threads(args, &options.threads) || !read_shard(args, &options) || !are_all_there(args))
        return CLI_UNUSABLE;
    ndl_catalog *catalog = catalog_open(args, NDL_CATALOG_WRITE);
    if (!catalog)
        return CLI_UNUSABLE;
    if (list.is_json) {
        list.json = cli_json_begin();
        ndl_json_array(&list.json, "files");
    }
    ndl_catalog_totals totals;
    ndl_error err;
    options.progress = cli_progress_begin("Adding");
    ndl_status status =
        ndl_catalog_add(catalog, args->words, args->word_count, &options, &totals, &err);
    cli_progress_end();
    ndl_catalog_close(catalog);
    if (!status || totals.files || list.is_json)
        print_totals(&list, &totals, options.no_limits);
    fflush(stdout);
    return status ? catalog_report(&err) : totals.problems ? CLI_NO : CLI_OK;
}

int catalog_merge(const cli_args *args)
{
    ndl_catalog *catalog = are_all_there(args) ? catalog_open(args, NDL_CATALOG_WRITE) : NULL;
    if (!catalog)
        return CLI_UNUSABLE;
    ndl_error err;
    ndl_status status = NDL_OK;
    for (size_t i = 0; i < args->word_count && !status; i++)
        status = ndl_catalog_merge(catalog, args->words[i], &err);
    ndl_catalog_close(catalog);
    if (status)
        return cli_report(&err);
    if (cli_has(args, "json")) {
        ndl_json json = cli_json_begin();
        ndl_json_int(&json, "merged", (int64_t)args->word_count);
        cli_json_end(&json);
    } else {
        printf("%zu catalogue%s merged into %s.\n", args->word_count, cli_plural(args->word_count),
               cli_safe(cli_text(args, "db")).text);
    }
    return CLI_OK;
}
