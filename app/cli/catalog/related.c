// nodeline catalog related.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/catalog/catalog_command.h"

enum { NAMES_LISTED = 8 };

// `what` is "map" or "lump".
static void write_holding(ndl_json *json, const char *key, const ndl_holding *held,
                          const char *what)
{
    ndl_json_object(json, key);
    ndl_json_string(json, "file", held->path);
    ndl_json_string(json, what, held->name);
    ndl_json_int(json, "number", held->number);
    ndl_json_string(json, "sha1", held->sha1);
    ndl_json_string(json, "date", held->date);
    ndl_json_end_object(json);
}

static void write_pair(ndl_json *json, const ndl_relation *pair)
{
    ndl_json_object(json, NULL);
    write_holding(json, "a", &pair->a, "map");
    write_holding(json, "b", &pair->b, "map");
    ndl_json_real(json, "similarity", pair->similarity, 4);
    ndl_json_string(json, "older", pair->a_is_older ? "a" : NULL);
    ndl_json_array(json, "changes");
    for (ndl_difference change = 0; change < NDL_DIFFERENCE_COUNT; change++)
        if (pair->changes & 1U << change)
            ndl_json_string(json, NULL, ndl_difference_name(change));
    ndl_json_end_array(json);
    ndl_json_real(json, "degrees", pair->degrees, 1);
    ndl_json_int(json, "shared_linedefs", pair->shared_lines);
    ndl_json_int(json, "linedefs_of_a", pair->lines_of_a);
    ndl_json_int(json, "linedefs_of_b", pair->lines_of_b);
    ndl_json_end_object(json);
}

static void write_json(const ndl_relations *found)
{
    ndl_json json = cli_json_begin();
    ndl_json_array(&json, "pairs");
    for (size_t i = 0; i < found->pair_count; i++)
        write_pair(&json, &found->pairs[i]);
    ndl_json_end_array(&json);
    ndl_json_array(&json, "lumps");
    for (size_t i = 0; i < found->lump_count; i++) {
        const ndl_shared_lump *lump = &found->lumps[i];
        char hash[17];
        snprintf(hash, sizeof hash, "%016" PRIx64, lump->hash);
        ndl_json_object(&json, NULL);
        ndl_json_string(&json, "kind", lump->kind);
        ndl_json_string(&json, "hash", hash);
        ndl_json_int(&json, "size", (int64_t)lump->size);
        ndl_json_array(&json, "holders");
        for (uint32_t h = 0; h < lump->holder_count; h++)
            write_holding(&json, NULL, &lump->holders[h], "lump");
        ndl_json_end_array(&json);
        ndl_json_end_object(&json);
    }
    ndl_json_end_array(&json);
    cli_json_end(&json);
}

static void print_map(const ndl_holding *map)
{
    printf("%s %s (%s)", cli_safe(map->path).text, cli_safe(map->name).text,
           map->date ? cli_safe(map->date).text : "no date");
}

static void print_pair(const ndl_relation *pair)
{
    printf("  %3d%%  ", (int)floor(pair->similarity * 100));
    print_map(&pair->b);
    printf("\n        %s", pair->a_is_older ? "newer" : "age unknown");
    const char *separator = "; ";
    for (ndl_difference change = 0; change < NDL_DIFFERENCE_COUNT; change++) {
        if (!(pair->changes & 1U << change))
            continue;
        printf("%s%s", separator, ndl_difference_name(change));
        if (change == NDL_COPY_TURNED)
            printf(" %.0f degrees", pair->degrees);
        separator = ", ";
    }
    if (pair->similarity < 1)
        printf("; %u of its %u linedefs are among the other's %u", pair->shared_lines,
               pair->lines_of_b, pair->lines_of_a);
    putchar('\n');
}

static bool have_same_holders(const ndl_shared_lump *a, const ndl_shared_lump *b)
{
    bool same = a->holder_count == b->holder_count;
    for (uint32_t i = 0; same && i < a->holder_count; i++)
        same = !strcmp(a->holders[i].path, b->holders[i].path);
    return same;
}

// All of these have the same holders.
static void print_lumps(const ndl_shared_lump *lumps, size_t count)
{
    static const char *const kinds[] = {"music", "sound", "graphic"};
    putchar('\n');
    for (size_t k = 0; k < CLI_COUNT(kinds); k++) {
        size_t seen = 0;
        for (size_t i = 0; i < count; i++) {
            if (strcmp(lumps[i].kind, kinds[k]) != 0 || seen++ >= NAMES_LISTED)
                continue;
            if (seen == 1)
                printf("Shared %s%s:", kinds[k], k ? "s" : "");
            printf(" %s", cli_safe(lumps[i].holders->name).text);
        }
        if (seen > NAMES_LISTED)
            printf(" and %zu more", seen - NAMES_LISTED);
        if (seen)
            putchar('\n');
    }
    for (const ndl_holding *h = lumps->holders; h < lumps->holders + lumps->holder_count; h++)
        printf("  %s (%s)\n", cli_safe(h->path).text, h->date ? cli_safe(h->date).text : "no date");
}

static void print_text(const ndl_relations *found)
{
    for (size_t i = 0; i < found->pair_count; i++) {
        const ndl_holding *map = &found->pairs[i].a, *last = i ? &found->pairs[i - 1].a : NULL;
        if (!last || last->number != map->number || strcmp(last->path, map->path) != 0) {
            print_map(map);
            putchar('\n');
        }
        print_pair(&found->pairs[i]);
    }
    for (size_t first = 0, end = 0; first < found->lump_count; first = end) {
        while (end < found->lump_count &&
               have_same_holders(&found->lumps[first], &found->lumps[end]))
            end++;
        print_lumps(&found->lumps[first], end - first);
    }
    printf("%s%zu pair%s of related maps, and %zu shared lump%s.\n",
           found->pair_count || found->lump_count ? "\n" : "", found->pair_count,
           cli_plural(found->pair_count), found->lump_count, cli_plural(found->lump_count));
}

int catalog_related(const cli_args *args)
{
    ndl_related_options options = {.file = args->word_count ? args->words[0] : NULL,
                                   .on_warning = cli_warnings()};
    if (args->word_count > 1)
        return cli_misuse(args, "related takes one file or folder at most");
    ndl_catalog *catalog =
        cli_threads(args, &options.threads) ? catalog_open(args, NDL_CATALOG_READ) : NULL;
    if (!catalog)
        return CLI_UNUSABLE;
    ndl_relations *found;
    ndl_error err;
    options.progress = cli_progress_begin("Comparing");
    ndl_status status = ndl_catalog_related(catalog, &options, &found, &err);
    cli_progress_end();
    ndl_catalog_close(catalog);
    if (status)
        return cli_report(&err);
    (cli_has(args, "json") ? write_json : print_text)(found);
    bool is_new = options.file && !found->pair_count && !found->lump_count;
    ndl_relations_free(found);
    return is_new ? CLI_NO : CLI_OK;
}
