// Adding the files on disk: which have changed, and sharing them among threads.
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "catalog/scan/kinds.h"
#include "catalog/scan/scan.h"
#include "nodeline/file.h"
#include "platform/clock.h"
#include "platform/input.h"
#include "platform/paths.h"

// A zip on disk may expand to NDL_DEFAULT_MAX_EXPANSION, and this many times its own size.
enum { EXPANSION_PER_BYTE = 100 };

enum { FILE_WEIGHT = 4096 }; // On the progress bar, besides its size.

static uint64_t weight_of(const ndl_disk_file *file)
{
    return FILE_WEIGHT + file->info.size;
}

// Looks for NAME.txt beside NAME.wad, in the cases that CDs and archives leave. Zeroes `text->info`
// if there is none.
static void find_text(const char *path, ndl_disk_file *text)
{
    size_t name = (size_t)(ndl_last_name(path) - path), stem = (size_t)(ndl_extension(path) - path);
    enum { SAME, LOWER, UPPER, CASES };
    for (int variant = 0; variant < 2 * CASES && stem + sizeof ".txt" <= sizeof text->path;
         variant++) {
        memcpy(text->path, path, stem);
        memcpy(text->path + stem, variant % 2 ? ".TXT" : ".txt", sizeof ".txt");
        for (size_t i = name; i < stem && variant / 2 != SAME; i++)
            if (ndl_is_letter(path[i]))
                text->path[i] = (char)(ndl_upper(path[i]) + (variant / 2 == LOWER ? 'a' - 'A' : 0));
        if (strcmp(text->path, path) != 0 && !ndl_file_info_of(text->path, &text->info) &&
            text->info.type == NDL_FILE_REGULAR)
            return;
    }
    text->info = (ndl_file_info){0};
}

static ndl_text_note read_text(ndl_scan *scan, const ndl_disk_file *text)
{
    ndl_text_note note = {0};
    ndl_buffer bytes = {0};
    ndl_status status = text->info.size
                            ? ndl_file_read(text->path, 4 * NDL_MAX_TEXT_FILE_SIZE, &bytes, NULL)
                            : NDL_ERROR_NOT_FOUND;
    if (!status)
        note = ndl_scan_store_text(scan, ndl_buffer_bytes(bytes), false);
    ndl_scan_goes_on(scan, status == NDL_ERROR_MEMORY ? status : NDL_OK, NULL);
    ndl_buffer_free(&bytes);
    return note;
}

// Most files on a CD are nothing to us, and only their first bytes are read.
static bool may_hold_maps(ndl_disk_file *file)
{
    if (file->failure || ndl_kind_of_file(file->path, (ndl_bytes){(const uint8_t *)"", 0}) ||
        ndl_has_extension(file->path, ".exe"))
        return true;
    uint8_t start[NDL_SIGNATURE_SIZE];
    size_t size = sizeof start;
    file->failure = ndl_file_read_start(file->path, start, &size);
    return file->failure || ndl_kind_of_file(file->path, (ndl_bytes){start, size});
}

static ndl_status read_source(const ndl_disk_file *file, ndl_buffer *bytes, ndl_error *fault)
{
    if (file->failure)
        return NDL_FAIL(fault, NDL_ERROR_IO, "%s", strerror(file->failure));
    if (file->info.size > NDL_MAX_FILE_SIZE)
        return NDL_FAIL(fault, NDL_ERROR_LIMIT, "it is larger than 2 GiB; unpack it first");
    ndl_status status = ndl_file_read(file->path, NDL_MAX_FILE_SIZE, bytes, fault);
    if (status)
        ndl_drop_path(fault, file->path);
    return status;
}

static void scan_source(ndl_scan *scan, const ndl_disk_file *file, const ndl_disk_file *text,
                        const char *stamp)
{
    ndl_arena arena = {0};
    ndl_buffer bytes = {0};
    ndl_error fault;
    ndl_scan_source *source = calloc(1, sizeof *source);
    ndl_origin origin = {.path = ndl_decode_name(&arena, file->path),
                         .route = "",
                         .room = NDL_DEFAULT_MAX_EXPANSION + file->info.size * EXPANSION_PER_BYTE,
                         .weight = weight_of(file)};
    ndl_status status =
        source && origin.path ? read_source(file, &bytes, &fault) : NDL_ERROR_MEMORY;
    if (status == NDL_ERROR_MEMORY) {
        ndl_scan_goes_on(scan, status, NULL);
        free(source);
    } else {
        source->last_place = &source->places;
        ndl_set_modified(&origin, ndl_date_digits(file->info.modified, false));
        origin.text = read_text(scan, text);
        if (status) {
            ndl_scan_note_place(scan, source, &origin, NULL, &fault);
            ndl_meter_advance(&scan->meter, origin.weight);
        } else {
            ndl_scan_file(scan, source, &origin, ndl_buffer_bytes(bytes));
        }
        ndl_scan_end_source(scan, source, file->path, status == NDL_ERROR_IO ? NULL : stamp);
    }
    ndl_buffer_free(&bytes);
    ndl_arena_free(&arena);
}

static void visit(ndl_scan *scan, ndl_disk_file *file)
{
    if (may_hold_maps(file)) {
        ndl_disk_file text;
        find_text(file->path, &text);
        char stamp[160];
        const ndl_file_info *a = &file->info, *b = &text.info;
        snprintf(stamp, sizeof stamp, "%lld %lld.%09d %lld %lld.%09d", (long long)a->size,
                 (long long)a->modified, a->modified_nanoseconds, (long long)b->size,
                 (long long)b->modified, b->modified_nanoseconds);
        if (!ndl_scan_knows_source(scan, file->path, stamp)) {
            scan_source(scan, file, &text, stamp);
            return;
        }
    }
    ndl_meter_advance(&scan->meter, weight_of(file));
}

static void work(void *context, size_t item, uint32_t worker)
{
    (void)item;
    (void)worker;
    ndl_scan *scan = context;
    ndl_disk_file file;
    while (ndl_scan_goes_on(scan, NDL_OK, NULL)) {
        ndl_lock(&scan->lock);
        bool walked = scan->walked = !ndl_folder_walk_next(&scan->walk, &file);
        ndl_unlock(&scan->lock);
        if (walked)
            break;
        visit(scan, &file);
    }
}

// The files are gone through twice: here only to size the progress bar.
static void weigh(ndl_scan *scan)
{
    ndl_folder_walk walk = scan->walk;
    ndl_disk_file file;
    ndl_progress progress = scan->options.progress;
    while (progress.report && progress.report(progress.context, 0, 0) &&
           ndl_folder_walk_next(&walk, &file))
        scan->meter.total += weight_of(&file);
    ndl_folder_walk_close(&walk);
    scan->meter.progress = progress;
    ndl_meter_advance(&scan->meter, 0);
}

static ndl_status check_request(const char *const *paths, size_t path_count,
                                const ndl_catalog_add_options *options, ndl_error *err)
{
    if (options->shard_count && (options->shard < 1 || options->shard > options->shard_count))
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "there is no shard %u of %u", options->shard,
                        options->shard_count);
    for (size_t i = 0; i < path_count; i++) {
        ndl_file_info info;
        int failure = ndl_file_info_of(paths[i], &info);
        if (failure)
            return NDL_FAIL(err, NDL_ERROR_IO, "%s: %s", paths[i], strerror(failure));
        if (info.type == NDL_FILE_STREAM)
            return NDL_FAIL(err, NDL_ERROR_IO, "%s: neither a file nor a folder", paths[i]);
    }
    return NDL_OK;
}

static ndl_status run(ndl_scan *scan, ndl_error *err)
{
    weigh(scan);
    scan->pool = ndl_pool_create(scan->options.threads);
    ndl_pool_for(scan->pool, ndl_pool_size(scan->pool), work, scan);
    ndl_pool_free(scan->pool);
    ndl_scan_finish(scan);
    ndl_status status = ndl_sql_status(scan->catalog, err);
    if (!status && scan->failure.status)
        status = ndl_tolerate((ndl_listener){0}, &scan->failure, err);
    return !status && scan->meter.cancelled ? ndl_cancelled(err) : status;
}

ndl_status ndl_scan_paths(ndl_catalog *catalog, const char *const *paths, size_t path_count,
                          const ndl_catalog_add_options *options, bool shapes_only,
                          ndl_catalog_totals *totals, ndl_error *err)
{
    ndl_scan scan = {.options = options ? *options : (ndl_catalog_add_options){0},
                     .shapes_only = shapes_only,
                     .lock = NDL_MUTEX_INIT,
                     .catalog = catalog};
    scan.walk = (ndl_folder_walk){.roots = paths,
                                  .root_count = path_count,
                                  .shard = scan.options.shard,
                                  .shard_count = scan.options.shard_count};
    scan.last_uncommitted = &scan.uncommitted;
    ndl_status status = check_request(paths, path_count, &scan.options, err);
    if (!status && !scan.options.no_iwad)
        status = ndl_games_open(scan.options.iwads, scan.options.iwad_count, &scan.games, err);
    if (!status)
        status = run(&scan, err);
    *totals = scan.totals;
    ndl_folder_walk_close(&scan.walk);
    ndl_games_close(&scan.games);
    ndl_mutex_free(&scan.lock);
    return status;
}

ndl_status ndl_catalog_add(ndl_catalog *catalog, const char *const *paths, size_t path_count,
                           const ndl_catalog_add_options *options, ndl_catalog_totals *totals,
                           ndl_error *err)
{
    return ndl_scan_paths(catalog, paths, path_count, options, false, totals, err);
}
