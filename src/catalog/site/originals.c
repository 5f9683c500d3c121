// Reading a catalogued file again, for its pictures.
#include <stdlib.h>
#include <string.h>

#include "catalog/scan/kinds.h"
#include "catalog/site/site.h"
#include "nodeline/file.h"

static void keep_levels(ndl_originals *o, uint32_t count)
{
    for (; o->level_count > count; o->level_count--) {
        ndl_zip_close(o->levels[o->level_count - 1].zip);
        o->levels[o->level_count - 1].zip = NULL;
        ndl_buffer_free(&o->levels[o->level_count - 1].bytes);
    }
}

void ndl_originals_close(ndl_originals *originals)
{
    keep_levels(originals, 0);
}

static ndl_status open_source(ndl_originals *o, int64_t source, const char *path)
{
    if (o->level_count && o->source == source)
        return NDL_OK;
    keep_levels(o, 0);
    if (!ndl_is_regular_file(path))
        return NDL_ERROR_IO;
    ndl_status status = ndl_file_read(path, NDL_MAX_FILE_SIZE, &o->levels[0].bytes, NULL);
    o->source = source;
    o->level_count = !status;
    return status;
}

static ndl_status open_member(ndl_originals *o, uint32_t level, uint32_t member)
{
    if (o->level_count > level + 1 && o->levels[level].member == member)
        return NDL_OK;
    keep_levels(o, level + 1);
    ndl_status status = NDL_OK;
    if (!o->levels[level].zip)
        status = ndl_zip_parse("", ndl_zip_proper(ndl_buffer_bytes(o->levels[level].bytes)),
                               &o->levels[level].zip, NULL);
    if (!status)
        status = ndl_zip_read(o->levels[level].zip, member, NDL_DEFAULT_MAX_EXPANSION,
                              &o->levels[level + 1].bytes, NULL);
    o->levels[level].member = member;
    o->level_count += !status;
    return status;
}

ndl_bytes ndl_find_original(ndl_originals *originals, ndl_catalog *catalog, int64_t file,
                            ndl_bytes *archive)
{
    // First the place where it was checked with its company, and then one in the zip that is open.
    sqlite3_stmt *row = NDL_QUERY(
        catalog,
        "SELECT s.id, s.path, p.route, f.sha1 FROM files f JOIN places p ON p.file = f.id"
        " JOIN sources s ON s.id = p.source LEFT JOIN files z ON z.id = p.archive WHERE f.id = ?"
        " ORDER BY z.sha1 = f.company DESC, s.id = ? DESC, p.path",
        SQL_INT(file), SQL_INT(originals->source));
    while (ndl_sql_row(catalog, row)) {
        ndl_status status =
            open_source(originals, sqlite3_column_int64(row, 0), ndl_sql_text_or(row, 1, ""));
        const char *route = ndl_sql_text_or(row, 2, "");
        uint32_t level = 0;
        for (char *end; !status && *route && level < NDL_MAX_ZIP_NESTING; route = end + (*end != 0))
            status = open_member(originals, level++, (uint32_t)strtoul(route, &end, 10));
        if (status == NDL_ERROR_MEMORY)
            ndl_sql_fail(catalog, status, "out of memory");
        ndl_bytes bytes = ndl_buffer_bytes(originals->levels[level].bytes);
        if (!status && !strcmp(ndl_sha1(bytes).hex, ndl_sql_text_or(row, 3, ""))) {
            *archive =
                level ? ndl_buffer_bytes(originals->levels[level - 1].bytes) : (ndl_bytes){0};
            sqlite3_reset(row);
            return bytes;
        }
    }
    return *archive = (ndl_bytes){0};
}
