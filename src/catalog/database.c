#include "catalog/database.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

enum {
    APPLICATION_ID = 0x4E444C43, // "NDLC"
    BUSY_MILLISECONDS = 10000,
};

const char *ndl_keep_text(ndl_arena *arena, const char *text)
{
    return text ? ndl_arena_text(arena, text, strlen(text)) : NULL;
}

void ndl_sql_fail(ndl_catalog *catalog, ndl_status status, const char *cause)
{
    if (!catalog->failure.status)
        ndl_describe(&catalog->failure, status, "%s: %s", catalog->path, cause);
}

// Returns whether `code` is a success.
static bool succeeded(ndl_catalog *catalog, int code)
{
    const char *cause = sqlite3_errmsg(catalog->db);
    switch (code) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
        return true;
    case SQLITE_NOMEM:
        ndl_sql_fail(catalog, NDL_ERROR_MEMORY, cause);
        break;
    case SQLITE_BUSY:
        ndl_sql_fail(catalog, NDL_ERROR_IO,
                     "another program is using it; to add in parallel, give each shard a "
                     "catalogue of its own and merge them");
        break;
    case SQLITE_NOTADB:
        ndl_sql_fail(catalog, NDL_ERROR_DAMAGED, "not a Nodeline catalogue");
        break;
    default:
        ndl_sql_fail(catalog, code == SQLITE_CORRUPT ? NDL_ERROR_DAMAGED : NDL_ERROR_IO, cause);
    }
    return false;
}

static sqlite3_stmt *prepare(ndl_catalog *catalog, const char *sql)
{
    for (size_t i = 0; i < catalog->statement_count; i++)
        if (catalog->statements[i].sql == sql)
            return catalog->statements[i].prepared;
    sqlite3_stmt *prepared = NULL;
    if (!NDL_RESERVE(catalog->statements, catalog->statement_capacity,
                     catalog->statement_count + 1))
        ndl_sql_fail(catalog, NDL_ERROR_MEMORY, "out of memory");
    else if (succeeded(catalog, sqlite3_prepare_v2(catalog->db, sql, -1, &prepared, NULL)))
        catalog->statements[catalog->statement_count++] = (ndl_statement){sql, prepared};
    return prepared;
}

static int bind(sqlite3_stmt *query, int place, const ndl_sql_value *value)
{
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(query, place, value->number);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(query, place, value->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(query, place, value->data, -1, SQLITE_STATIC);
    case SQLITE_BLOB:
        return sqlite3_bind_blob64(query, place, value->data, (uint64_t)value->number,
                                   SQLITE_STATIC);
    default:
        return sqlite3_bind_null(query, place);
    }
}

sqlite3_stmt *ndl_sql_bind(ndl_catalog *catalog, const char *sql, const ndl_sql_value *values)
{
    sqlite3_stmt *query = catalog->failure.status ? NULL : prepare(catalog, sql);
    if (!query)
        return NULL;
    sqlite3_reset(query);
    for (int i = 0; values && i < sqlite3_bind_parameter_count(query); i++)
        if (!succeeded(catalog, bind(query, i + 1, &values[i])))
            return NULL;
    return query;
}

bool ndl_sql_row(ndl_catalog *catalog, sqlite3_stmt *query)
{
    if (!query)
        return false;
    int code = catalog->failure.status ? SQLITE_DONE : sqlite3_step(query);
    if (code == SQLITE_ROW)
        return true;
    succeeded(catalog, code);
    sqlite3_reset(query);
    return false;
}

int64_t ndl_sql_number(ndl_catalog *catalog, sqlite3_stmt *query)
{
    int64_t number = 0;
    while (ndl_sql_row(catalog, query))
        number = sqlite3_column_int64(query, 0);
    return number;
}

void ndl_sql_script(ndl_catalog *catalog, const char *sql)
{
    if (!catalog->failure.status)
        succeeded(catalog, sqlite3_exec(catalog->db, sql, NULL, NULL, NULL));
}

ndl_status ndl_sql_status(ndl_catalog *catalog, ndl_error *err)
{
    ndl_status status = catalog->failure.status;
    if (!status)
        return NDL_OK;
    if (err)
        *err = catalog->failure;
    catalog->failure.status = NDL_OK;
    for (size_t i = 0; i < catalog->statement_count; i++)
        sqlite3_reset(catalog->statements[i].prepared);
    if (catalog->db && !sqlite3_get_autocommit(catalog->db))
        sqlite3_exec(catalog->db, "ROLLBACK", NULL, NULL, NULL);
    return status;
}

// ---- Opening ----

static int64_t ask(ndl_catalog *catalog, const char *sql)
{
    return ndl_sql_number(catalog, ndl_sql_bind(catalog, sql, NULL));
}

static void check_version(ndl_catalog *catalog)
{
    int64_t version = ask(catalog, "PRAGMA user_version");
    if (ask(catalog, "PRAGMA application_id") != APPLICATION_ID)
        ndl_sql_fail(catalog, NDL_ERROR_DAMAGED, "not a Nodeline catalogue");
    else if (version != NDL_CATALOG_VERSION && !catalog->failure.status)
        ndl_describe(&catalog->failure, NDL_ERROR_UNSUPPORTED,
                     "%s: this catalogue is of version %lld, and this Nodeline knows version %d",
                     catalog->path, (long long)version, NDL_CATALOG_VERSION);
}

static void create_if_empty(ndl_catalog *catalog)
{
    ndl_sql_script(catalog, "BEGIN IMMEDIATE");
    if (!ask(catalog, "SELECT count(*) FROM sqlite_schema")) {
        char stamp[80];
        sqlite3_snprintf(sizeof stamp, stamp, "PRAGMA application_id=%d; PRAGMA user_version=%d",
                         APPLICATION_ID, NDL_CATALOG_VERSION);
        ndl_sql_script(catalog, stamp);
        ndl_catalog_create_schema(catalog);
    }
    ndl_sql_script(catalog, "COMMIT");
}

// `name` is SQLite's for the file.
static void connect(ndl_catalog *catalog, const char *name, ndl_catalog_access access)
{
    // A reader too may have to write, to recover after a kill. SQLite allows for read-only media.
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX |
                (access == NDL_CATALOG_WRITE ? SQLITE_OPEN_CREATE : 0);
    int code = sqlite3_open_v2(name, &catalog->db, flags, NULL);
    if (code == SQLITE_CANTOPEN && sqlite3_system_errno(catalog->db))
        ndl_sql_fail(catalog, NDL_ERROR_IO, strerror(sqlite3_system_errno(catalog->db)));
    if (!succeeded(catalog, code))
        return;
    sqlite3_busy_timeout(catalog->db, BUSY_MILLISECONDS);
    ndl_sql_script(catalog, "PRAGMA foreign_keys=ON; PRAGMA cache_size=-16384");
    if (access == NDL_CATALOG_WRITE)
        create_if_empty(catalog);
    check_version(catalog);
    catalog->writes = access == NDL_CATALOG_WRITE && !catalog->failure.status;
    if (catalog->writes)
        ndl_sql_script(catalog, "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
                                "PRAGMA temp.cache_size=-4096");
}

static ndl_status open_named(const char *path, const char *name, ndl_catalog_access access,
                             ndl_catalog **out, ndl_error *err)
{
    ndl_catalog *catalog = name ? calloc(1, sizeof *catalog) : NULL;
    *out = NULL;
    if (!catalog || !(catalog->path = strdup(path))) {
        free(catalog);
        return ndl_out_of_memory(err);
    }
    connect(catalog, name, access);
    ndl_status status = ndl_sql_status(catalog, err);
    if (status)
        ndl_catalog_close(catalog);
    else
        *out = catalog;
    return status;
}

char *ndl_sql_file_name(const char *path)
{
    return sqlite3_mprintf("%s%s", *path == '/' || (*path && path[1] == ':') ? "" : "./", path);
}

ndl_status ndl_catalog_open(const char *path, ndl_catalog_access access, ndl_catalog **out,
                            ndl_error *err)
{
    char *name = ndl_sql_file_name(path);
    ndl_status status = open_named(path, name, access, out, err);
    sqlite3_free(name);
    return status;
}

ndl_status ndl_catalog_open_scratch(ndl_catalog **out, ndl_error *err)
{
    return open_named("the scratch catalogue", ":memory:", NDL_CATALOG_WRITE, out, err);
}

void ndl_catalog_close(ndl_catalog *catalog)
{
    if (!catalog)
        return;
    for (size_t i = 0; i < catalog->statement_count; i++)
        sqlite3_finalize(catalog->statements[i].prepared);
    // Without its log, a catalogue is one file that opens on read-only media. If someone is reading
    // it now, the log stays in use and no harm is done.
    if (catalog->writes)
        sqlite3_exec(catalog->db, "PRAGMA busy_timeout=0; PRAGMA journal_mode=DELETE", NULL, NULL,
                     NULL);
    sqlite3_close(catalog->db);
    free(catalog->statements);
    free(catalog->path);
    free(catalog);
}
