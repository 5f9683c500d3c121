// Adding the files on disk: which have changed, and sharing them among threads.
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/error.h"
#include "catalog/scan/kinds.h"
#include "catalog/scan/scan.h"
#include "nodeline/file.h"
#include "platform/paths.h"

// A zip on disk may expand to NDL_DEFAULT_MAX_EXPANSION, and this many times its own size.
enum { EXPANSION_PER_BYTE = 100 };

enum { FILE_WEIGHT = 4096 }; // On the progress bar, besides its size.

void ndl_set_modified(ndl_origin *origin, int64_t digits)
{
    unsigned time = (unsigned)(digits % 1000000), day = (unsigned)(digits / 1000000 % 100000000);
    ndl_day date = ndl_day_of((int)(day / 10000), (int)(day / 100 % 100), (int)(day % 100));
    if (*date.text)
        snprintf(origin->modified, sizeof origin->modified, "%s %02u:%02u:%02u", date.text,
                 time / 10000 % 100, time / 100 % 100, time % 100);
}

static ndl_day earlier(ndl_day a, ndl_day b)
{
    return *a.text && (!*b.text || strcmp(a.text, b.text) < 0) ? a : b;
}

ndl_day ndl_earliest_day(const ndl_origin *origin)
{
    ndl_day modified = {""};
    memcpy(modified.text, origin->modified, sizeof modified.text - 1);
    return earlier(modified, earlier(origin->text.day, origin->archive_day));
}

static int64_t digits_of(time_t time)
{
    struct tm t;
    if (!gmtime_r(&time, &t) || t.tm_year < 0 || t.tm_year > 1000)
        return 0;
    int64_t day = (t.tm_year + 1900) * 10000 + (t.tm_mon + 1) * 100 + t.tm_mday;
    return day * 1000000 + t.tm_hour * 10000 + t.tm_min * 100 + t.tm_sec;
}

static uint64_t weight_of(const ndl_disk_file *file)
{
    return FILE_WEIGHT + (uint64_t)file->info.st_size;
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
        if (strcmp(text->path, path) != 0 && stat(text->path, &text->info) == 0 &&
            S_ISREG(text->info.st_mode))
            return;
    }
    text->info = (struct stat){0};
}

static ndl_text_note read_text(ndl_scan *scan, const ndl_disk_file *text)
{
    ndl_text_note note = {0};
    ndl_buffer bytes = {0};
    ndl_status status = text->info.st_size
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
    int descriptor = open(file->path, O_RDONLY | O_CLOEXEC);
    ssize_t size = descriptor < 0 ? -1 : read(descriptor, start, sizeof start);
    file->failure = size < 0 ? errno : 0;
    if (descriptor >= 0)
        close(descriptor);
    return size < 0 || ndl_kind_of_file(file->path, (ndl_bytes){start, (size_t)size});
}

static ndl_status read_source(const ndl_disk_file *file, ndl_buffer *bytes, ndl_error *fault)
{
    if (file->failure)
        return NDL_FAIL(fault, NDL_ERROR_IO, "%s", strerror(file->failure));
    if ((uint64_t)file->info.st_size > NDL_MAX_FILE_SIZE)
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
    ndl_source *source = calloc(1, sizeof *source);
    ndl_origin origin = {.path = ndl_decode_name(&arena, file->path),
                         .route = "",
                         .room = NDL_DEFAULT_MAX_EXPANSION +
                                 (uint64_t)file->info.st_size * EXPANSION_PER_BYTE,
                         .weight = weight_of(file)};
    ndl_status status =
        source && origin.path ? read_source(file, &bytes, &fault) : NDL_ERROR_MEMORY;
    if (status == NDL_ERROR_MEMORY) {
        ndl_scan_goes_on(scan, status, NULL);
        free(source);
    } else {
        source->last_place = &source->places;
        ndl_set_modified(&origin, digits_of(file->info.st_mtime));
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
        const struct stat *a = &file->info, *b = &text.info;
        snprintf(stamp, sizeof stamp, "%lld %lld.%09ld %lld %lld.%09ld", (long long)a->st_size,
                 (long long)a->st_mtim.tv_sec, a->st_mtim.tv_nsec, (long long)b->st_size,
                 (long long)b->st_mtim.tv_sec, b->st_mtim.tv_nsec);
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
        pthread_mutex_lock(&scan->lock);
        bool walked = scan->walked = !ndl_folder_walk_next(&scan->walk, &file);
        pthread_mutex_unlock(&scan->lock);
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
        struct stat info;
        if (stat(paths[i], &info) != 0)
            return NDL_FAIL(err, NDL_ERROR_IO, "%s: %s", paths[i], strerror(errno));
        if (!S_ISDIR(info.st_mode) && !S_ISREG(info.st_mode))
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
                     .lock = PTHREAD_MUTEX_INITIALIZER,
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
    pthread_mutex_destroy(&scan.lock);
    return status;
}

ndl_status ndl_catalog_add(ndl_catalog *catalog, const char *const *paths, size_t path_count,
                           const ndl_catalog_add_options *options, ndl_catalog_totals *totals,
                           ndl_error *err)
{
    return ndl_scan_paths(catalog, paths, path_count, options, false, totals, err);
}
