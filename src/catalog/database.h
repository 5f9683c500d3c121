// The connection to a catalogue, and running SQL on it.
//
// Failure is sticky: once a statement has failed, the rest do nothing and give no rows. Run
// several, then ask ndl_sql_status.
#ifndef NDL_CATALOG_DATABASE_H
#define NDL_CATALOG_DATABASE_H

#include <sqlite3.h>

#include "base/memory.h"
#include "nodeline/catalog.h"

typedef struct ndl_statement {
    const char *sql;
    sqlite3_stmt *prepared;
} ndl_statement;

struct ndl_catalog {
    sqlite3 *db;
    char *path;
    bool writes;
    ndl_statement *statements; // Found again by the address of their SQL.
    size_t statement_count, statement_capacity;
    ndl_error failure;
};

// An empty catalogue in memory.
NDL_NODISCARD ndl_status ndl_catalog_open_scratch(ndl_catalog **out, ndl_error *err);

// A name that SQLite cannot take for a URI or for ":memory:". Free it with sqlite3_free.
char *ndl_sql_file_name(const char *path);

// This and the next are in schema.c.
void ndl_catalog_create_schema(ndl_catalog *catalog);

// Deletes the files and texts that are at no place any more, with all that hangs on them.
void ndl_catalog_prune(ndl_catalog *catalog);

typedef struct ndl_sql_value {
    int type; // Such as SQLITE_TEXT.
    int64_t number;
    double real;
    const void *data; // Borrowed until the last row has been read. NULL gives SQL's NULL.
} ndl_sql_value;

#define SQL_INT(value) ((ndl_sql_value){.type = SQLITE_INTEGER, .number = (int64_t)(value)})
#define SQL_REAL(value) ((ndl_sql_value){.type = SQLITE_FLOAT, .real = (value)})
#define SQL_TEXT(text) ((ndl_sql_value){.type = SQLITE_TEXT, .data = (text)})
#define SQL_BLOB(bytes) \
    ((ndl_sql_value){.type = SQLITE_BLOB, .data = (bytes).data, .number = (int64_t)(bytes).size})
#define SQL_NULL ((ndl_sql_value){.type = SQLITE_NULL})
#define SQL_IF(condition, value) ((condition) ? (value) : SQL_NULL)

// `sql` is a constant, and there is a value for each of its parameters. NULL after a failure.
sqlite3_stmt *ndl_sql_bind(ndl_catalog *catalog, const char *sql, const ndl_sql_value *values);

#define NDL_QUERY(catalog, sql, ...) \
    ndl_sql_bind(catalog, sql, (const ndl_sql_value[]){__VA_ARGS__})
#define NDL_EXECUTE(catalog, ...) ((void)ndl_sql_number(catalog, NDL_QUERY(catalog, __VA_ARGS__)))

// Steps to the next row. To stop before the last, call sqlite3_reset.
bool ndl_sql_row(ndl_catalog *catalog, sqlite3_stmt *query);

// Runs a query to its end, and returns the first column of its last row, or 0.
int64_t ndl_sql_number(ndl_catalog *catalog, sqlite3_stmt *query);

// Any number of statements without parameters.
void ndl_sql_script(ndl_catalog *catalog, const char *sql);

// Records a failure of the caller's own, unless there is one already.
void ndl_sql_fail(ndl_catalog *catalog, ndl_status status, const char *cause);

// Returns the first failure and forgets it. After one, an open transaction is rolled back.
ndl_status ndl_sql_status(ndl_catalog *catalog, ndl_error *err);

// Lasts until the next row. NULL for SQL's NULL.
static inline const char *ndl_sql_text(sqlite3_stmt *row, int column)
{
    return (const char *)sqlite3_column_text(row, column);
}

static inline const char *ndl_sql_text_or(sqlite3_stmt *row, int column, const char *otherwise)
{
    const char *text = ndl_sql_text(row, column);
    return text ? text : otherwise;
}

static inline uint32_t ndl_sql_u32(sqlite3_stmt *row, int column)
{
    return (uint32_t)sqlite3_column_int64(row, column);
}

static inline bool ndl_sql_is_null(sqlite3_stmt *row, int column)
{
    return sqlite3_column_type(row, column) == SQLITE_NULL;
}

// A copy in the arena. Accepts NULL.
const char *ndl_keep_text(ndl_arena *arena, const char *text);

#endif
