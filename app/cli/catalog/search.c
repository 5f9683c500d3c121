// nodeline catalog search.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/catalog/catalog_command.h"

typedef struct listing {
    bool is_json;
    ndl_json json;
    size_t count;
} listing;

static void write_hit(ndl_json *json, const ndl_catalog_hit *hit)
{
    ndl_json_object(json, NULL);
    ndl_json_string(json, "file", hit->path);
    ndl_json_string(json, "map", hit->map);
    ndl_json_string(json, "status", hit->status);
    ndl_json_string(json, "reason", hit->reason);
    ndl_json_string(json, "sha1", hit->sha1);
    ndl_json_string(json, "md5", hit->md5);
    ndl_json_string(json, "date", hit->date);
    ndl_json_string(json, "title", hit->title);
    ndl_json_string(json, "author", hit->author);
    ndl_json_string(json, "detail", hit->detail);
    ndl_json_end_object(json);
}

static void print_part(const char *before, const char *text, const char *after)
{
    if (text)
        printf("%s%s%s", before, cli_safe(text).text, after);
}

static void begin_json(listing *list)
{
    list->json = cli_json_begin();
    ndl_json_array(&list->json, "results");
}

static void list_hit(void *context, const ndl_catalog_hit *hit)
{
    listing *list = context;
    if (!list->count++ && list->is_json)
        begin_json(list);
    if (list->is_json) {
        write_hit(&list->json, hit);
        return;
    }
    print_part("", hit->path, "");
    print_part(" ", hit->map, "");
    print_part(" (", hit->date, ")");
    print_part(" \"", hit->title, "\"");
    print_part(" by ", hit->author, "");
    print_part("\n    ", hit->reason ? hit->status : NULL, ": ");
    print_part("", hit->reason, "");
    print_part("\n    ", hit->detail, "");
    putchar('\n');
}

// The caller frees the result.
static char *join_words(const cli_args *args)
{
    size_t size = 1;
    for (size_t i = 0; i < args->word_count; i++)
        size += strlen(args->words[i]) + 1;
    char *text = calloc(size, 1);
    for (size_t i = 0, used = 0; text && i < args->word_count; i++)
        used += (size_t)snprintf(text + used, size - used, "%s%s", i ? " " : "", args->words[i]);
    return text;
}

int catalog_search(const cli_args *args)
{
    ndl_catalog_query query = {.raw = cli_has(args, "fts"),
                               .hash = cli_text(args, "hash"),
                               .rule = cli_text(args, "rule"),
                               .rating = cli_text(args, "rating"),
                               .problems = cli_has(args, "problems")};
    char counter[32];
    const char *equals = query.rating ? strchr(query.rating, '=') : NULL;
    if (equals) {
        snprintf(counter, sizeof counter, "%.*s", (int)(equals - query.rating), query.rating);
        query.counter = counter;
        query.rating = equals + 1;
    }
    char *words = join_words(args);
    if (!words)
        return cli_fail("out of memory");
    query.words = args->word_count ? words : NULL;
    listing list = {.is_json = cli_has(args, "json")};
    ndl_catalog *catalog = catalog_open(args, NDL_CATALOG_READ);
    ndl_error err;
    int status = !catalog                                                     ? CLI_UNUSABLE
                 : ndl_catalog_search(catalog, &query, list_hit, &list, &err) ? cli_report(&err)
                 : list.count                                                 ? CLI_OK
                                                                              : CLI_NO;
    ndl_catalog_close(catalog);
    free(words);
    if (list.is_json && status == CLI_NO)
        begin_json(&list);
    if (list.is_json && (list.count || status == CLI_NO)) {
        ndl_json_end_array(&list.json);
        cli_json_end(&list.json);
    } else if (status == CLI_NO) {
        fputs("Nothing matches.\n", stderr);
    }
    return status;
}
