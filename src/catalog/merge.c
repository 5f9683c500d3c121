// Copying one catalogue into another.

#include "base/error.h"
#include "catalog/database.h"
#include "platform/folders.h"

// Of two examinations of one file, the one that ndl_is_more_thorough prefers is kept. Of two
// readings of one source, the later catalogue's is.
static const char merge_sql[] =
    "BEGIN;"
    "CREATE TEMP TABLE taken (id INTEGER PRIMARY KEY);"
    "INSERT INTO taken SELECT o.id FROM other.files o LEFT JOIN main.files m USING (id)"
    "  WHERE m.id IS NULL OR (o.searched, o.iwad IS NOT NULL, ifnull(o.company, ''))"
    "                      > (m.searched, m.iwad IS NOT NULL, ifnull(m.company, ''));"
    "CREATE TEMP TABLE taken_maps AS SELECT id FROM other.maps WHERE file IN taken;"

    "DELETE FROM main.maps WHERE file IN taken;"
    "DELETE FROM main.findings WHERE file IN taken;"
    "INSERT INTO main.files SELECT * FROM other.files WHERE id IN taken ON CONFLICT DO UPDATE"
    "  SET searched = excluded.searched, iwad = excluded.iwad, company = excluded.company,"
    "    unchecked = excluded.unchecked;"
    "INSERT OR IGNORE INTO main.lumps SELECT * FROM other.lumps WHERE file IN taken;"
    "INSERT INTO main.findings SELECT * FROM other.findings WHERE file IN taken;"
    "INSERT INTO main.maps SELECT * FROM other.maps WHERE id IN taken_maps;"
    "INSERT INTO main.things SELECT * FROM other.things WHERE map IN taken_maps;"
    "INSERT INTO main.ratings SELECT * FROM other.ratings WHERE map IN taken_maps;"
    "INSERT INTO main.shapes SELECT * FROM other.shapes WHERE map IN taken_maps;"
    "INSERT OR IGNORE INTO main.prints SELECT * FROM other.prints;"
    "INSERT OR IGNORE INTO main.texts SELECT * FROM other.texts;"
    "DROP TABLE taken;"
    "DROP TABLE taken_maps;"

    "DELETE FROM main.sources WHERE id IN (SELECT id FROM other.sources);";

static const char places_sql[] =
    "INSERT INTO main.sources SELECT * FROM other.sources;"
    "INSERT INTO main.places SELECT NULL, source, path, name, route, modified, date, file,"
    "  archive, text, status, reason FROM other.places;";

ndl_status ndl_catalog_merge(ndl_catalog *catalog, const char *path, ndl_error *err)
{
    if (ndl_is_same_file(catalog->path, path))
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "%s: cannot merge a catalogue into itself", path);
    ndl_catalog *other;
    ndl_status status = ndl_catalog_open(path, NDL_CATALOG_READ, &other, err);
    ndl_catalog_close(other);
    if (status)
        return status;
    char *name = ndl_sql_file_name(path);
    if (!name)
        return ndl_out_of_memory(err);

    NDL_EXECUTE(catalog, "ATTACH ? AS other", SQL_TEXT(name));
    ndl_sql_script(catalog, merge_sql);
    bool replaced = sqlite3_changes(catalog->db) > 0;
    ndl_sql_script(catalog, places_sql);
    if (replaced)
        ndl_catalog_prune(catalog);
    ndl_sql_script(catalog, "COMMIT");
    status = ndl_sql_status(catalog, err);
    if (status)
        ndl_error_prefix(err, "merging %s", path);
    sqlite3_exec(catalog->db, "DETACH other", NULL, NULL, NULL);
    sqlite3_free(name);
    return status;
}
