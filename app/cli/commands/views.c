// nodeline views: the counts and checksums of a table of views.
#include "nodeline/views.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/scenes.h"
#include "nodeline/file.h"

typedef struct batch {
    const char *path;
    const ndl_stack *stack;
    cli_scenery scenery;
    ndl_view_table table;
    bool draw;
    uint32_t threads;
} batch;

static int compare_rows(const void *left, const void *right)
{
    const ndl_view_row *a = *(ndl_view_row *const *)left, *b = *(ndl_view_row *const *)right;
    int order = memcmp(a->map.text, b->map.text, NDL_NAME_LENGTH);
    return order ? order : (a > b) - (a < b);
}

static bool measure_map(const batch *b, ndl_view_row *const *rows, size_t count)
{
    const ndl_map_entry *entry = ndl_stack_find_map(b->stack, rows[0]->map.text);
    if (!entry)
        return !cli_fail("%s: line %u: there is no map %s", b->path, rows[0]->line,
                         rows[0]->map.text);
    cli_level level;
    ndl_error err;
    bool done = cli_load_level_in(entry, &b->scenery, b->threads, &level);
    if (done &&
        ndl_measure_views(level.scene, b->scenery.assets, rows, count, b->draw, b->threads, &err))
        done = !cli_report(&err);
    cli_free_level(&level);
    return done;
}

// Each map is loaded once, however its rows are scattered.
static bool measure_table(const batch *b)
{
    size_t count = b->table.count;
    ndl_view_row **rows = calloc(count + 1, sizeof *rows);
    if (!rows)
        return !cli_fail("out of memory");
    bool sorted = true, done = true;
    for (size_t i = 0; i < count; i++) {
        rows[i] = &b->table.rows[i];
        sorted &= i == 0 || compare_rows(&rows[i - 1], &rows[i]) < 0;
    }
    if (!sorted)
        qsort(rows, count, sizeof *rows, compare_rows);
    for (size_t first = 0, end = 0; done && first < count; first = end) {
        while (end < count &&
               memcmp(rows[end]->map.text, rows[first]->map.text, NDL_NAME_LENGTH) == 0)
            end++;
        done = measure_map(b, rows + first, end - first);
    }
    free(rows);
    return done;
}

// Writes a tab and a number so that they end at `end`, and returns where they start. printf would
// take a tenth as long as counting the view.
static char *prepend_cell(char *end, int64_t value)
{
    uint64_t size = (uint64_t)(value < 0 ? -value : value);
    do
        *--end = (char)('0' + size % 10);
    while (size /= 10);
    if (value < 0)
        *--end = '-';
    *--end = '\t';
    return end;
}

static void print_text(const batch *b)
{
    printf("map\tx\ty\tz\tangle\tthings%s", b->table.has_look ? "\tlook" : "");
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++)
        printf("\t%s", ndl_counter_name(c));
    puts(b->draw ? "\tcrc32" : "");
    for (size_t i = 0; i < b->table.count; i++) {
        const ndl_view_row *row = &b->table.rows[i];
        const ndl_view *view = &row->view;
        const int64_t cells[] = {view->x / NDL_UNIT, view->y / NDL_UNIT, view->z / NDL_UNIT,
                                 view->angle,        view->things,       view->look};
        char name[4 * NDL_NAME_LENGTH + 1], line[160], *end = line + sizeof line, *start = end;
        for (size_t c = NDL_COUNTER_COUNT; c-- > 0;)
            start = prepend_cell(start, row->counts.of[c]);
        for (size_t c = CLI_COUNT(cells) - !b->table.has_look; c-- > 0;)
            start = prepend_cell(start, cells[c]);
        fputs(ndl_printable(name, sizeof name, row->map.text), stdout);
        fwrite(start, 1, (size_t)(end - start), stdout);
        if (b->draw)
            printf("\t%08x", row->crc32);
        putchar('\n');
    }
}

static void print_json(const batch *b)
{
    ndl_json json = cli_json_begin();
    ndl_json_array(&json, "views");
    for (size_t i = 0; i < b->table.count; i++) {
        const ndl_view_row *row = &b->table.rows[i];
        char crc[sizeof "01234567"];
        snprintf(crc, sizeof crc, "%08x", row->crc32);
        ndl_json_object(&json, NULL);
        ndl_json_string(&json, "map", row->map.text);
        cli_json_view(&json, &row->view);
        cli_json_counts(&json, &row->counts);
        if (b->draw)
            ndl_json_string(&json, "crc32", crc);
        ndl_json_end_object(&json);
    }
    ndl_json_end_array(&json);
    cli_json_end(&json);
}

static bool read_table(batch *b)
{
    ndl_buffer text = {0};
    ndl_error err;
    const char *path = strcmp(b->path, "-") == 0 ? "/dev/stdin" : b->path;
    bool failed = ndl_file_read(path, NDL_MAX_VIEW_TABLE_SIZE, &text, &err) ||
                  ndl_view_table_parse(b->path, ndl_buffer_bytes(text), &b->table, &err);
    ndl_buffer_free(&text);
    return !failed || !cli_report(&err);
}

static int run(const cli_args *args)
{
    batch b = {.path = cli_text(args, "from"), .draw = !cli_has(args, "counts")};
    if (!b.path)
        return cli_misuse(args, "name the table of views with --from VIEWS.tsv");
    if (!cli_threads(args, &b.threads) || !read_table(&b))
        return CLI_UNUSABLE;
    ndl_stack *stack = cli_open_stack(args, args->words, args->word_count, NDL_IWAD_REQUIRED);
    b.stack = stack;
    bool done = stack && cli_load_scenery(NULL, stack, &b.scenery) && measure_table(&b);
    if (done)
        (cli_has(args, "json") ? print_json : print_text)(&b);
    cli_free_scenery(&b.scenery);
    ndl_stack_close(stack);
    ndl_view_table_free(&b.table);
    return done ? CLI_OK : CLI_UNUSABLE;
}

static const cli_option options[] = {
    {"from", 0, "VIEWS.tsv", "the views, or - for standard input"},
    {"counts", 0, NULL, "only count; draw nothing"},
    CLI_OPTION_IWAD,
    CLI_OPTION_DEH,
    CLI_OPTION_THREADS,
    CLI_OPTION_JSON,
    {0},
};

const cli_command cli_command_views = {
    .name = "views",
    .summary = "count and checksum many views at 320x200",
    .usage = "[FILE...] --from VIEWS.tsv [--counts]",
    .description =
        "Reads a table whose header names the columns map, x, y, z, angle and things.\n"
        "x, y and z are whole map units, angle is from 0 to 4294967295, and things is 0\n"
        "or 1. A column look, from -110 to 90, looks down or up as in Heretic. Prints\n"
        "those, then each view's visplanes, drawsegs, openings, vissprites and solidsegs,\n"
        "and the CRC-32 of its pixels. These are always the original's, so Boom's effects\n"
        "are left out.\n",
    .examples = "nodeline views --iwad freedoom2.wad --from views.tsv\n"
                "nodeline views mymap.wad --from views.tsv --counts\n",
    .options = options,
    .run = run,
};
