// The whole page: its frame, and each map's view, which are made in parallel.
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/meter.h"
#include "nodeline/file.h"
#include "nodeline/report.h"
#include "platform/paths.h"
#include "platform/pool.h"
#include "report/page/data.h"

typedef struct map_part {
    ndl_writer html;
    ndl_error err;
    ndl_status status;
} map_part;

typedef struct page_work {
    const ndl_check *check;
    const ndl_report_options *options;
    map_part *parts;
    ndl_meter meter;
} page_work;

static void write_word(ndl_writer *w, const char *text)
{
    char *word = malloc(NDL_SHELL_WORD_SIZE(strlen(text)));
    if (word)
        ndl_write_text(w, ndl_shell_word(word, text));
    w->failed |= !word;
    free(word);
}

static void write_file_argument(ndl_writer *w, const char *path)
{
    path = ndl_without_local_folder(path);
    ndl_write_text(w, path[0] == '-' ? " ./" : " ");
    write_word(w, path);
}

// A map that a later one hides is brought back by naming its WAD once more.
static void write_inputs(ndl_writer *w, const page_work *work, const ndl_map_check *result)
{
    const ndl_map_entry *entry = result->entry;
    const ndl_report_options *options = work->options;
    const ndl_stack *stack = work->check->stack;
    if (options->iwad) {
        ndl_write_text(w, " --iwad ");
        write_word(w, ndl_without_local_folder(options->iwad));
    }
    for (size_t i = 0; i < options->file_count; i++)
        write_file_argument(w, options->files[i]);
    if (entry && stack && ndl_stack_find_map(stack, entry->marker->name.text) != entry)
        write_file_argument(w, entry->marker->wad->path);
    if (result->target > NDL_TARGET_VANILLA)
        ndl_write_format(w, " --target %s", ndl_target_name(result->target));
    ndl_write_8(w, 0);
}

static void write_title(ndl_writer *w, const ndl_check *check, const ndl_report_options *options)
{
    const ndl_wad *iwad = check->stack ? ndl_stack_iwad(check->stack) : NULL;
    for (size_t i = 0; i < options->file_count; i++) {
        ndl_write_text(w, i ? ", " : "");
        ndl_html_text(w, ndl_last_name(options->files[i]));
    }
    if (!options->file_count)
        ndl_html_text(w, iwad ? ndl_last_name(iwad->path) : "Maps");
}

static ndl_status write_opening(ndl_writer *w, const ndl_check *check,
                                const ndl_report_options *options, ndl_error *err)
{
    ndl_write_text(w, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                      "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
                      "<title>");
    write_title(w, check, options);
    ndl_write_text(w, " - Nodeline report</title>\n<style>\n");
    ndl_write_bytes(w, ndl_html_style.data, ndl_html_style.size);
    ndl_write_text(w,
                   "</style>\n</head>\n<body class=\"report\">\n<header class=\"masthead\"><h1>");
    write_title(w, check, options);
    ndl_write_format(w, "</h1><span class=\"brand\">Nodeline %s</span></header>\n", ndl_version());
    ndl_write_text(w, "<noscript><p>This report needs JavaScript. Without <code>--html</code>, "
                      "<code>nodeline check</code> prints the same findings.</p></noscript>\n"
                      "<main>\n<section class=\"overview\">");

    ndl_page_data data = ndl_data_begin(w, err);
    ndl_data_totals(&data, check->totals, check->waived);
    ndl_data_findings(&data, &check->findings);
    ndl_json_array(&data.json, "maps");
    for (uint32_t i = 0; i < check->map_count; i++) {
        ndl_json_object(&data.json, NULL);
        ndl_data_summary(&data, &check->maps[i]);
        ndl_json_end_object(&data.json);
    }
    ndl_json_end_array(&data.json);
    ndl_status status = ndl_data_end(&data);
    ndl_write_text(w, "</section>\n");
    return status;
}

static void make_part(void *context, size_t item, uint32_t worker)
{
    (void)worker;
    page_work *work = context;
    map_part *part = &work->parts[item];
    const ndl_map_check *result = &work->check->maps[item];
    ndl_writer inputs = {0};
    write_inputs(&inputs, work, result);
    ndl_map_view_options view = {work->check->assets, (const char *)inputs.data, .deferred = true};
    if (inputs.failed)
        part->status = ndl_out_of_memory(&part->err);
    else if (ndl_meter_advance(&work->meter, 0))
        part->status = ndl_html_map_view(&part->html, result, &view, &part->err);
    ndl_writer_free(&inputs);
    if (!ndl_meter_advance(&work->meter, 1))
        part->status = ndl_cancelled(&part->err);
}

static ndl_status write_maps(ndl_writer *w, const ndl_check *check,
                             const ndl_report_options *options, ndl_error *err)
{
    page_work work = {.check = check,
                      .options = options,
                      .parts = calloc((size_t)check->map_count + 1, sizeof(map_part)),
                      .meter = {.progress = options->progress, .total = check->map_count}};
    uint32_t count = work.parts ? check->map_count : 0;
    ndl_status status = count == check->map_count ? NDL_OK : ndl_out_of_memory(err);
    ndl_pool *pool = count > 1 ? ndl_pool_create(options->threads) : NULL;
    ndl_pool_for(pool, count, make_part, &work);
    ndl_pool_free(pool);
    for (uint32_t i = 0; i < count; i++) {
        map_part *part = &work.parts[i];
        if (!status && part->status)
            status = ndl_tolerate((ndl_listener){0}, &part->err, err);
        w->failed |= part->html.failed;
        ndl_write_bytes(w, part->html.data, part->html.size);
        ndl_writer_free(&part->html);
    }
    free(work.parts);
    return status;
}

ndl_status ndl_report_encode(const ndl_check *check, const ndl_report_options *options,
                             ndl_buffer *out, ndl_error *err)
{
    *out = (ndl_buffer){0};
    ndl_report_options chosen = options ? *options : (ndl_report_options){0};
    ndl_writer w = {0};
    ndl_status status = write_opening(&w, check, &chosen, err);
    if (!status)
        status = write_maps(&w, check, &chosen, err);
    if (status) {
        ndl_writer_free(&w);
        return status;
    }
    ndl_write_text(&w, "</main>\n<script>\n");
    ndl_write_bytes(&w, ndl_html_script.data, ndl_html_script.size);
    ndl_write_text(&w, "</script>\n</body>\n</html>\n");
    return ndl_writer_finish(&w, out, err);
}

ndl_status ndl_report_save(const char *path, const ndl_check *check,
                           const ndl_report_options *options, ndl_error *err)
{
    ndl_buffer page;
    ndl_status status = ndl_report_encode(check, options, &page, err);
    if (!status)
        status = ndl_file_write(path, ndl_buffer_bytes(page), err);
    ndl_buffer_free(&page);
    return status;
}
