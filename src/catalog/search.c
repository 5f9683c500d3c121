// Searching a catalogue. Only constant SQL is put together: what the user typed is bound.
#include <stdlib.h>

#include "base/error.h"
#include "base/text.h"
#include "base/writer.h"
#include "catalog/database.h"
#include "catalog/digest.h"
#include "nodeline/check.h"
#include "nodeline/limits.h"

enum { LEAST_HASH_DIGITS = 6 };

// ?1 words, ?2 a file's hash, ?3 a lump's, ?4 rule, ?5 rating, ?6 counter, ?7 whether only
// problems. A map is joined only if it has the rule and the rating that are asked for.
#define FINDING_SQL(map) \
    "FROM findings x WHERE x.file = p.file AND x.map IS " map " AND x.rule = ?4"
#define RATING_SQL                                                                              \
    "FROM ratings r WHERE r.map = m.id AND r.rating = lower(?5) AND iif(?6 IS NULL, NOT EXISTS" \
    " (SELECT 1 FROM ratings w WHERE w.map = m.id AND w.peak * r.maximum > r.peak * w.maximum"  \
    " AND w.rating != r.rating), r.counter = ?6)"

// clang-format off
static const char search_sql[] =
    "SELECT p.path, p.status, p.reason, f.sha1, f.md5, p.date, t.title, t.author, m.name, coalesce("
    "  (SELECT message || iif(total > 1, ' (and ' || (total - 1) || ' more)', '') " FINDING_SQL("m.id") "),"
    "  (SELECT group_concat(iif(estimated, 'about ', '') || peak || ' of ' || maximum || ' '"
    "     || counter || iif(estimated, ' (estimate)', ''), ', ') " RATING_SQL "),"
    "  (SELECT 'lump ' || name FROM lumps WHERE hash = ?3 AND size > 0 AND file = p.file))"
    " FROM (SELECT p.*, m.id AS map FROM places p JOIN maps m ON m.file = p.file"
    "         WHERE (?4 IS NOT NULL OR ?5 IS NOT NULL)"
    "           AND (?4 IS NULL OR EXISTS (SELECT 1 " FINDING_SQL("m.id") "))"
    "           AND (?5 IS NULL OR EXISTS (SELECT 1 " RATING_SQL "))"
    "       UNION ALL SELECT p.*, NULL FROM places p"
    "         WHERE ?5 IS NULL AND (?4 IS NULL OR EXISTS (SELECT 1 " FINDING_SQL("NULL") "))) p"
    " LEFT JOIN maps m ON m.id = p.map LEFT JOIN files f ON f.id = p.file"
    " LEFT JOIN texts t ON t.id = p.text"
    " WHERE (NOT ?7 OR p.status != 'ok')"
    "   AND (?1 IS NULL OR p.id IN (SELECT rowid FROM words WHERE words MATCH ?1))"
    "   AND (?2 IS NULL OR p.file IN ("
    "     SELECT id FROM files WHERE sha1 BETWEEN lower(?2) AND lower(?2) || 'g'"
    "     UNION SELECT id FROM files WHERE md5 BETWEEN lower(?2) AND lower(?2) || 'g'"
    "     UNION SELECT file FROM lumps WHERE hash = ?3 AND size > 0))"
    " ORDER BY p.path, f.sha1, m.number";
// clang-format on

// Each word becomes a quoted string, so no character has a meaning but a * at its end.
static void write_quoted(ndl_writer *out, const char *words)
{
    static const char blanks[] = " \t\r\n";
    for (size_t length; *(words += strspn(words, blanks)); words += length) {
        length = strcspn(words, blanks);
        ndl_write_text(out, " \"");
        for (size_t i = 0; i < length; i++)
            ndl_write_8(out, words[i] == '"' ? ' ' : words[i]);
        ndl_write_text(out, words[length - 1] == '*' ? "\"*" : "\"");
    }
    ndl_write_text(out, out->size ? "" : "\"\"");
}

static ndl_status check_query(const ndl_catalog_query *query, ndl_error *err)
{
    size_t digits = query->hash ? strspn(query->hash, "0123456789abcdefABCDEF") : 0;
    if (query->hash &&
        (query->hash[digits] || digits < LEAST_HASH_DIGITS || digits > NDL_SHA1_DIGITS))
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "a hash is %d to %d hexadecimal digits, not '%s'",
                        LEAST_HASH_DIGITS, NDL_SHA1_DIGITS, query->hash);
    if (query->rule && !ndl_rule_find(query->rule))
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "there is no rule '%s'", query->rule);
    bool is_rating = !query->rating, is_counter = !query->counter;
    for (ndl_rating rating = 0; rating <= NDL_RATING_DANGER && !is_rating; rating++)
        is_rating = ndl_equal_ignoring_case(query->rating, ndl_rating_name(rating));
    for (ndl_counter counter = 0; counter < NDL_COUNTER_COUNT && !is_counter; counter++)
        is_counter = !strcmp(query->counter, ndl_counter_name(counter));
    if (!is_rating)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT,
                        "a rating is safe, warning, critical or danger, not '%s'", query->rating);
    if (!is_counter)
        return NDL_FAIL(
            err, NDL_ERROR_ARGUMENT,
            "a limit is visplanes, drawsegs, openings, vissprites or solidsegs, not '%s'",
            query->counter);
    return NDL_OK;
}

ndl_status ndl_catalog_search(ndl_catalog *catalog, const ndl_catalog_query *query,
                              void (*on_hit)(void *context, const ndl_catalog_hit *hit),
                              void *context, ndl_error *err)
{
    ndl_writer writer = {0};
    ndl_buffer quoted = {0};
    ndl_status status = check_query(query, err);
    if (!status && query->words && !query->raw) {
        write_quoted(&writer, query->words);
        status = ndl_writer_finish(&writer, &quoted, err);
    }
    if (status)
        return status;
    bool may_be_lump = query->hash && strlen(query->hash) == NDL_LUMP_HASH_DIGITS;
    sqlite3_stmt *row = NDL_QUERY(
        catalog, search_sql, SQL_TEXT(quoted.data ? (const char *)quoted.data : query->words),
        SQL_TEXT(query->hash), SQL_IF(may_be_lump, SQL_INT(strtoull(query->hash, NULL, 16))),
        SQL_TEXT(query->rule), SQL_TEXT(query->rating), SQL_TEXT(query->counter),
        SQL_INT(query->problems));
    while (ndl_sql_row(catalog, row)) {
        ndl_catalog_hit hit = {ndl_sql_text_or(row, 0, ""), ndl_sql_text_or(row, 1, ""),
                               ndl_sql_text(row, 2),        ndl_sql_text(row, 3),
                               ndl_sql_text(row, 4),        ndl_sql_text(row, 5),
                               ndl_sql_text(row, 6),        ndl_sql_text(row, 7),
                               ndl_sql_text(row, 8),        ndl_sql_text(row, 9)};
        on_hit(context, &hit);
    }
    ndl_buffer_free(&quoted);
    return ndl_sql_status(catalog, err);
}
