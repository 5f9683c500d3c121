// The pages at the top of the site. The index is a script's, as a page on disk can fetch nothing.
#include "catalog/site/site.h"
#include "nodeline/json.h"
#include "report/html.h"

extern const ndl_bytes ndl_site_style, ndl_site_script, ndl_site_terms;

// Each column is a member of a row in files.js, under its name.
static const char row_sql[] =
    "SELECT o.sha1, o.md5, o.name, o.title, o.author, o.date, o.kind, o.size, o.reason,"
    " nullif(o.status, 'ok') AS status, count(m.id) AS maps, min(m.game) AS game,"
    " sum(m.linedefs) AS linedefs, sum(m.monsters_hard) AS monsters,"
    " ifnull(sum(m.errors), 0) + (SELECT count(*) FROM findings"
    "   WHERE file = o.id AND map IS NULL AND severity = 'error') AS errors,"
    " (SELECT count(*) - 1 FROM places WHERE file = o.id) AS copies,"
    " (SELECT rating FROM maps JOIN ratings ON map = id WHERE file = o.id"
    "   ORDER BY estimated, 1.0 * peak / maximum DESC) AS rating,"
    " (SELECT min(estimated) FROM maps JOIN ratings ON map = id WHERE file = o.id) AS estimated,"
    " o.description, group_concat(m.name, ' ') AS names,"
    " (SELECT group_concat(name, ' ') FROM (SELECT DISTINCT name FROM places"
    "   WHERE file = o.id AND name != o.name ORDER BY name LIMIT 20)) AS aliases,"
    " (SELECT group_concat(DISTINCT rule) FROM findings"
    "   WHERE file = o.id AND severity != 'note') AS rules"
    " FROM overview o LEFT JOIN maps m ON m.file = o.id WHERE o.id = ?";

static const char unread_sql[] =
    "SELECT name, date, status, reason, CAST(substr(CAST(path AS BLOB), ? + 1) AS TEXT) AS aliases"
    " FROM places WHERE file IS NULL ORDER BY path, route";

// Leaves the row's object open. What is NULL or 0 is left out.
static void begin_row(ndl_json *json, sqlite3_stmt *row)
{
    ndl_json_object(json, NULL);
    for (int i = 0; i < sqlite3_column_count(row); i++) {
        const char *name = sqlite3_column_name(row, i);
        if (name && sqlite3_column_type(row, i) == SQLITE_TEXT)
            ndl_json_string(json, name, ndl_sql_text(row, i));
        else if (name && sqlite3_column_int64(row, i))
            ndl_json_int(json, name, sqlite3_column_int64(row, i));
    }
}

static void write_rows(ndl_writer *w, const ndl_site *site, ndl_catalog *catalog,
                       const ndl_site_file *files, size_t count)
{
    ndl_json json = {.write = ndl_write_json_text, .context = w};
    ndl_write_text(w, "const FILES = ");
    ndl_json_array(&json, NULL);
    for (const ndl_site_file *file = files; file < files + count; file++) {
        sqlite3_stmt *row = NDL_QUERY(catalog, row_sql, SQL_INT(file->id));
        while (ndl_sql_row(catalog, row)) {
            begin_row(&json, row);
            if (file->outcome.cover != NDL_NONE)
                ndl_json_int(&json, "cover", file->outcome.cover);
            if (file->outcome.cover_has_screenshot)
                ndl_json_int(&json, "screenshot", 1);
            if (file->outcome.map_titles)
                ndl_json_string(&json, "titles", file->outcome.map_titles);
            if (file->outcome.relatives)
                ndl_json_int(&json, "relatives", file->outcome.relatives);
            ndl_json_end_object(&json);
        }
    }
    sqlite3_stmt *row = NDL_QUERY(catalog, unread_sql, SQL_INT(site->common_length));
    while (ndl_sql_row(catalog, row)) {
        begin_row(&json, row);
        ndl_json_end_object(&json);
    }
    ndl_json_end_array(&json);
    ndl_write_text(w, ";\n");
}

static void write_index(ndl_writer *w, const ndl_site *site)
{
    ndl_begin_page(w, site, "", NULL);
    ndl_write_text(w, "<section class=\"index\"></section>\n"
                      "<noscript><p>The index needs JavaScript.</p></noscript>\n"
                      "<script src=\"files.js\"></script>\n");
    ndl_end_page(w, "");
}

static void write_terms(ndl_writer *w, const ndl_site *site)
{
    ndl_begin_page(w, site, "", "Terms");
    ndl_write_text(w, "<article class=\"terms\">\n");
    ndl_write_bytes(w, ndl_site_terms.data, ndl_site_terms.size);
    for (uint32_t i = 0; i < ndl_rule_count(); i++) {
        const ndl_rule *rule = ndl_rule_at(i);
        if (i == 0 || strcmp(rule->family, ndl_rule_at(i - 1)->family) != 0) {
            ndl_write_text(w, i ? "</dl>" : "");
            ndl_markup(w, "<h4>%s</h4><dl>\n", rule->family);
        }
        ndl_markup(
            w,
            "<dt id=\"rule-%s\" class=\"%s\"><code>%s</code> <span class=\"severity\">%s</span>"
            "</dt><dd>",
            rule->id, ndl_severity_name(rule->severity), rule->id,
            ndl_severity_name(rule->severity));
        ndl_markup_prose(w, rule->summary);
        ndl_markup(w, " ");
        ndl_markup_prose(w, rule->symptom);
        ndl_markup(w, "</dd>\n");
    }
    ndl_write_text(w, "</dl></article>\n");
    ndl_end_page(w, "");
}

static ndl_status save_both(const ndl_site *site, const char *name, ndl_bytes of_report,
                            ndl_bytes of_site, ndl_error *err)
{
    ndl_writer w = {0};
    ndl_write_bytes(&w, of_report.data, of_report.size);
    ndl_write_bytes(&w, of_site.data, of_site.size);
    return ndl_save_page(site, name, &w, err);
}

ndl_status ndl_write_fixed_pages(const ndl_site *site, ndl_error *err)
{
    ndl_status status = save_both(site, NDL_SITE_STYLE, ndl_html_style, ndl_site_style, err);
    if (!status)
        status = save_both(site, "nodeline.js", ndl_html_script, ndl_site_script, err);
    if (status)
        return status;
    ndl_writer w = {0};
    write_terms(&w, site);
    return ndl_save_page(site, "terms.html", &w, err);
}

ndl_status ndl_write_index(const ndl_site *site, ndl_catalog *catalog, const ndl_site_file *files,
                           size_t count, ndl_error *err)
{
    ndl_writer w = {0};
    write_rows(&w, site, catalog, files, count);
    ndl_status status = ndl_sql_status(catalog, err);
    if (!status)
        status = ndl_save_page(site, "files.js", &w, err);
    ndl_writer_free(&w);
    if (status)
        return status;
    write_index(&w, site);
    return ndl_save_page(site, "index.html", &w, err);
}
