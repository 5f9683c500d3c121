// Cataloguing one file's bytes, wherever they came from.
#include "base/error.h"
#include "catalog/scan/kinds.h"
#include "catalog/scan/scan.h"
#include "platform/paths.h"

static bool is_wanted(void *context, uint64_t done, uint64_t total)
{
    (void)done;
    (void)total;
    ndl_scan *scan = context;
    return !scan->stopped && ndl_meter_advance(&scan->meter, 0);
}

// While there are more files, each core has its own. The last few share the cores among their maps.
static uint32_t threads_to_spare(ndl_scan *scan, uint32_t examining)
{
    ndl_lock(&scan->lock);
    bool walked = scan->walked;
    ndl_unlock(&scan->lock);
    return walked ? NDL_MAX(ndl_pool_size(scan->pool) / examining, 1U) : 1;
}

static void scan_wad(ndl_scan *scan, const ndl_origin *origin, ndl_file_record *record)
{
    ndl_examiner examiner = {.games = &scan->games,
                             .company = origin->company,
                             .company_sha1 = origin->company ? origin->archive->hex : NULL,
                             .searches = !scan->options.no_limits,
                             .shapes_only = scan->shapes_only,
                             .progress = {is_wanted, scan}};
    ndl_error err;
    if (!ndl_scan_goes_on(scan, ndl_glance_at_wad(&examiner, record, &err), &err) ||
        ndl_scan_knows_file(scan, record))
        return;
    examiner.threads = threads_to_spare(scan, ++scan->examining);
    ndl_status status = ndl_examine_wad(&examiner, record, &err);
    scan->examining--;
    if (ndl_scan_goes_on(scan, status, &err))
        ndl_scan_store_file(scan, record);
}

// A self-extracting zip is a program with a zip at its end.
static bool is_self_extracting(ndl_scan *scan, const char *path, ndl_bytes bytes)
{
    if (!ndl_has_extension(path, ".exe"))
        return false;
    ndl_zip *zip;
    ndl_status status = ndl_zip_parse(path, ndl_zip_proper(bytes), &zip, NULL);
    ndl_zip_close(zip);
    ndl_scan_goes_on(scan, status == NDL_ERROR_MEMORY ? status : NDL_OK, NULL);
    return !status;
}

bool ndl_scan_file(ndl_scan *scan, ndl_scan_source *source, const ndl_origin *origin,
                   ndl_bytes bytes)
{
    ndl_file_kind kind = ndl_kind_of_file(origin->path, bytes);
    if (kind == NDL_FILE_OTHER && is_self_extracting(scan, origin->path, bytes))
        kind = NDL_FILE_ZIP;
    if (kind != NDL_FILE_ZIP)
        ndl_meter_advance(&scan->meter, origin->weight);
    if (kind == NDL_FILE_OTHER)
        return false;

    ndl_file_record record = {.bytes = bytes, .sha1 = ndl_sha1(bytes)};
    ndl_origin place = *origin;
    if (kind == NDL_FILE_WAD) {
        scan_wad(scan, origin, &record);
    } else {
        record.md5 = ndl_md5(bytes);
        record.kind = kind == NDL_FILE_ZIP ? "zip" : "other";
        if (kind == NDL_FILE_ZIP)
            ndl_scan_archive(scan, source, &place, &record);
        else
            ndl_describe(&record.fault, NDL_ERROR_UNSUPPORTED,
                         "%s archives are not opened; unpack it first",
                         ndl_foreign_archive_name(origin->path, bytes));
        if (record.kind && ndl_scan_goes_on(scan, NDL_OK, NULL))
            ndl_scan_store_file(scan, &record);
    }
    if (ndl_scan_goes_on(scan, NDL_OK, NULL))
        ndl_scan_note_place(scan, source, &place, record.kind ? &record : NULL, &record.fault);
    ndl_file_record_free(&record);
    return true;
}
