// A file's page: what it is, its maps, where it was seen and what it shares.
#include <string.h>

#include "base/error.h"
#include "catalog/site/site.h"

enum { MOST_ROWS = 500 }; // Of a table that could go on and on.

// The columns of file_sql.
enum {
    SHA1,
    MD5,
    NAME,
    SIZE,
    KIND,
    STATUS,
    REASON,
    DATE,
    TITLE,
    AUTHOR,
    DESCRIPTION,
    BODY,
    IWAD,
    COMPANY,
    UNCHECKED,
    GAME,
    KINDS
};

static const char file_sql[] =
    "SELECT o.sha1, o.md5, o.name, o.size, o.kind, o.status, o.reason, o.date, o.title, o.author,"
    " o.description, t.body, o.iwad, o.company, o.unchecked,"
    " (SELECT game FROM maps WHERE file = o.id AND linedefs NOT NULL ORDER BY number),"
    " (SELECT group_concat(DISTINCT format || ' format, for ' || target) FROM maps WHERE file = "
    "o.id)"
    " FROM overview o LEFT JOIN texts t ON t.id = o.text WHERE o.id = ?";

static void write_heading(ndl_writer *w, ndl_file_pages *pages, sqlite3_stmt *file)
{
    ndl_markup(w, "<header class=\"heading\"><div><h2>%s</h2>", pages->name);
    ndl_markup_byline(w, pages->title, pages->author);
    ndl_markup(w, "</div><a class=\"pills\" href=\"" NDL_FROM_FILES "terms.html#rating\">");
    ndl_markup_rating(w, ndl_worst_rating_of(pages, SQL_NULL));
    ndl_markup(w, "</a></header>\n");
    if (ndl_sql_text(file, REASON))
        ndl_markup(w,
                   "<p class=\"panel alert error\"><a class=\"severity\" href=\"" NDL_FROM_FILES
                   "terms.html#%s\">%s</a> %s</p>\n",
                   ndl_sql_text(file, STATUS), ndl_sql_text(file, STATUS),
                   ndl_sql_text(file, REASON));
}

static void write_fact(ndl_writer *w, const char *term, const char *label, const char *value)
{
    if (value)
        ndl_markup(w,
                   "<dt><a href=\"" NDL_FROM_FILES
                   "terms.html#%s\">%s</a></dt><dd class=\"%s\">%s</dd>",
                   term, label, term, value);
}

static ndl_wad_game game_named(const char *name)
{
    ndl_wad_game game = 0;
    while (game < NDL_FOR_COUNT && (!name || strcmp(ndl_wad_game_name(game), name) != 0))
        game++;
    return game;
}

static const char *title_of_game(const char *name)
{
    static const char *const titles[NDL_FOR_COUNT + 1] = {"Doom", "Doom II", "Heretic", "Hexen",
                                                          "Strife"};
    return titles[game_named(name)];
}

static void write_facts(ndl_writer *w, sqlite3_stmt *file)
{
    ndl_markup(w, "<aside class=\"panel\"><dl class=\"record\"><dt>Size</dt><dd>");
    ndl_markup_size(w, sqlite3_column_int64(file, SIZE));
    ndl_markup(w, "</dd>");
    write_fact(w, "date", "Date", ndl_sql_text_or(file, DATE, "not known"));
    write_fact(w, "game", "Game", title_of_game(ndl_sql_text(file, GAME)));
    write_fact(w, "target", "Maps", ndl_sql_text(file, KINDS));
    write_fact(w, "iwad", "Checked with", ndl_sql_text(file, IWAD));
    write_fact(w, "hash", "MD5", ndl_sql_text(file, MD5));
    write_fact(w, "hash", "SHA-1", ndl_sql_text(file, SHA1));
    ndl_markup(w, "</dl></aside>\n");
}

// Each row has a label, the SHA-1 that it links to or NULL, and two more cells.
static void write_table(ndl_writer *w, ndl_file_pages *pages, const char *title,
                        const char *const heads[3], const char *sql)
{
    sqlite3_stmt *row =
        NDL_QUERY(pages->catalog, sql, SQL_INT(pages->id), SQL_INT(pages->site->common_length));
    long long count = 0;
    while (ndl_sql_row(pages->catalog, row)) {
        if (!count++)
            ndl_markup(
                w,
                "<section class=\"panel table listing\"><h3>%s</h3><table><thead><tr><th>%s</th>"
                "<th>%s</th><th>%s</th></tr></thead><tbody>\n",
                title, heads[0], heads[1], heads[2]);
        if (count > MOST_ROWS)
            continue;
        bool links = ndl_sql_text(row, 1);
        ndl_markup(w, "<tr><td>");
        if (links)
            ndl_markup_link(w, ndl_sql_text(row, 1), NDL_NONE);
        ndl_markup(w, "%s", ndl_sql_text(row, 0));
        ndl_write_text(w, links ? "</a>" : "");
        ndl_markup(w, "</td><td>%s</td><td>%s</td></tr>\n", ndl_sql_text(row, 2),
                   ndl_sql_text(row, 3));
    }
    if (count > MOST_ROWS)
        ndl_markup(w, "<tr><td class=\"none\" colspan=\"3\">and %lld more</td></tr>",
                   count - MOST_ROWS);
    if (count)
        ndl_markup(w, "</tbody></table></section>\n");
}

#define PUBLISHED_PATH "CAST(substr(CAST(p.path AS BLOB), ?2 + 1) AS TEXT)"

static void write_tables(ndl_writer *w, ndl_file_pages *pages)
{
    write_table(w, pages, "WADs and archives in it", (const char *[]){"Name", "Date", "Holds"},
                "SELECT p.name, f.sha1, min(p.date), ifnull(p.status || ': ' || p.reason,"
                "  (SELECT iif(count(*) = 1, name, nullif(count(*), 0) || ' maps') FROM maps WHERE "
                "file = f.id))"
                " FROM places p LEFT JOIN files f ON f.id = p.file WHERE p.archive = ?"
                " GROUP BY p.name, f.sha1 ORDER BY p.name COLLATE NOCASE, f.sha1");
    write_table(w, pages, "Where it was seen", (const char *[]){"Path", "Modified", ""},
                "SELECT " PUBLISHED_PATH ", z.sha1, p.modified, NULL FROM places p"
                " LEFT JOIN files z ON z.id = p.archive WHERE p.file = ?1"
                " ORDER BY p.date IS NULL, p.date, p.path");
    write_table(
        w, pages, "Music, sounds and graphics that other files have too",
        (const char *[]){"Oldest other file", "Its date", "Lumps"},
        "SELECT o.name, o.sha1, o.date, iif(count(*) > 12, count(*) || ' lumps, such as ' || "
        "min(s.name), group_concat(s.name, ', '))"
        " FROM (SELECT l.name, iif(h.first = l.file, h.second, h.first) AS other"
        "   FROM lumps l JOIN shared_lumps h USING (hash) WHERE l.file = ? ORDER BY l.number) s"
        " JOIN overview o ON o.id = s.other GROUP BY o.id ORDER BY o.date, o.path, o.id");
}

static void write_lumps(ndl_writer *w, ndl_file_pages *pages, bool is_archive)
{
    sqlite3_stmt *row =
        NDL_QUERY(pages->catalog,
                  "SELECT name, kind, size, iif(size, printf('%016x', hash), ''), count(*) OVER ()"
                  " FROM lumps WHERE file = ? ORDER BY number LIMIT ?",
                  SQL_INT(pages->id), SQL_INT(MOST_ROWS));
    long long count = 0;
    while (ndl_sql_row(pages->catalog, row)) {
        if (!count)
            ndl_markup(w,
                       "<details class=\"panel table fold\"><summary>%s <span "
                       "class=\"dim\">%lld</span></summary>"
                       "<table><thead><tr><th>Name</th><th>Kind</th><th "
                       "class=\"number\">Bytes</th><th>Hash</th></tr></thead><tbody>\n",
                       is_archive ? "Other members" : "Lumps",
                       count = sqlite3_column_int64(row, 4));
        ndl_markup(w, "<tr><td>%s</td><td class=\"none\">%s</td>", ndl_sql_text(row, 0),
                   ndl_sql_text(row, 1));
        ndl_markup_count(w, row, 2, "");
        ndl_markup(w, "<td class=\"none hash\">%s</td></tr>\n", ndl_sql_text(row, 3));
    }
    if (count > MOST_ROWS)
        ndl_markup(w, "<tr><td class=\"none\" colspan=\"4\">and %lld more</td></tr>",
                   count - MOST_ROWS);
    if (count)
        ndl_markup(w, "</tbody></table></details>\n");
}

static ndl_status write_page(ndl_file_pages *pages, sqlite3_stmt *file, ndl_error *err)
{
    ndl_writer w = {0};
    ndl_begin_page(&w, pages->site, NDL_FROM_FILES, pages->name);
    write_heading(&w, pages, file);
    ndl_markup(&w, "<div class=\"columns\"><div class=\"stack\">\n");
    if (ndl_sql_text(file, DESCRIPTION)) {
        ndl_markup(&w, "<p class=\"description lines\">");
        ndl_markup_lines(&w, ndl_sql_text_or(file, DESCRIPTION, ""));
        ndl_markup(&w, "</p>\n");
    }
    if (pages->cards.size) {
        ndl_markup(&w, "<div class=\"cards\">\n");
        ndl_write_bytes(&w, pages->cards.data, pages->cards.size);
        ndl_markup(&w, "</div>\n");
    }
    w.failed |= pages->cards.failed;
    ndl_findings findings = ndl_stored_findings(pages, SQL_NULL);
    ndl_markup_findings(&w, &findings, ndl_sql_text(file, UNCHECKED));
    write_tables(&w, pages);
    if (ndl_sql_text(file, BODY)) {
        ndl_markup(&w, "<details class=\"panel fold\"><summary>Text file</summary><pre>\n");
        ndl_markup_lines(&w, ndl_sql_text_or(file, BODY, ""));
        ndl_markup(&w, "</pre></details>\n");
    }
    write_lumps(&w, pages, !strcmp(ndl_sql_text_or(file, KIND, ""), "zip"));
    ndl_markup(&w, "</div>\n");
    write_facts(&w, file);
    ndl_markup(&w, "</div>\n");
    ndl_end_page(&w, NDL_FROM_FILES);
    return ndl_save_file_page(pages, NDL_NONE, ".html", &w, err);
}

// ---- The file itself ----

typedef struct opened_wad {
    ndl_wad *wad;
    ndl_package *company;
    ndl_stack *stack, *alone;
    ndl_assets *assets;
} opened_wad;

// The IWAD's titles are for its own maps, so the WAD is read without it.
static ndl_status read_names(ndl_file_pages *pages, const ndl_wad *wad, ndl_wad_game game,
                             ndl_stack **alone, ndl_error *err)
{
    const ndl_profile *heretic =
        game == NDL_FOR_HERETIC
            ? ndl_profile_of(NDL_GAME_HERETIC, NDL_EDITION_ULTIMATE, NDL_COMPLEVEL_AUTO)
            : NULL;
    ndl_status status = ndl_stack_of(NULL, &wad, 1, alone, err);
    if (!status)
        status = ndl_campaign_load(*alone, ndl_identify_stack(*alone).edition, (ndl_listener){0},
                                   &pages->campaign, err);
    if (!status && ndl_wad_find(wad, "DEHACKED"))
        status = ndl_stack_defs(*alone, (ndl_listener){0}, &pages->own_defs, err);
    return status || !heretic ? status : ndl_defs_create_for(heretic, &pages->heretic_defs, err);
}

static ndl_status open_wad(ndl_file_pages *pages, sqlite3_stmt *file, ndl_originals *originals,
                           opened_wad *out, ndl_error *err)
{
    ndl_bytes archive, bytes = ndl_find_original(originals, pages->catalog, pages->id, &archive);
    pages->outcome.is_missing = !bytes.data;
    if (!bytes.data)
        return NDL_OK;
    ndl_wad_game game = game_named(ndl_sql_text(file, GAME));
    ndl_wad_options options = {.on_fault = {.notify = ndl_ignore_fault}};
    ndl_status status = ndl_wad_parse(pages->name, bytes, &options, &out->wad, err);
    if (!status && archive.data && ndl_sql_text(file, COMPANY))
        status = ndl_open_company("", archive, &out->company, err);
    if (!status)
        status =
            ndl_games_stack(&pages->site->games, game, out->company, out->wad, &out->stack, err);
    if (!status && ndl_stack_iwad(out->stack))
        status = ndl_assets_load(out->stack, (ndl_listener){0}, &out->assets, err);
    if (!status)
        status = read_names(pages, out->wad, game, &out->alone, err);
    pages->wad = out->wad;
    pages->assets = out->assets;
    return !status && pages->site->is_playable ? ndl_publish_stack(pages, out->stack, err) : status;
}

ndl_status ndl_write_file_pages(const ndl_site *site, ndl_catalog *catalog,
                                ndl_originals *originals, int64_t id, ndl_file_outcome *outcome,
                                ndl_error *err)
{
    ndl_file_pages pages = {
        .site = site, .catalog = catalog, .id = id, .outcome = {.cover = NDL_NONE}};
    opened_wad opened = {0};
    ndl_status status = NDL_OK;
    sqlite3_stmt *file = NDL_QUERY(catalog, file_sql, SQL_INT(id));
    if (ndl_sql_row(catalog, file)) {
        pages.sha1 = ndl_keep_text(&pages.arena, ndl_sql_text_or(file, SHA1, ""));
        pages.name = ndl_keep_text(&pages.arena, ndl_sql_text_or(file, NAME, ""));
        pages.title = ndl_keep_text(&pages.arena, ndl_sql_text(file, TITLE));
        pages.author = ndl_keep_text(&pages.arena, ndl_sql_text(file, AUTHOR));
        if (pages.arena.failed)
            status = ndl_out_of_memory(err);
        else if (!ndl_is_sha1(pages.sha1))
            status = NDL_FAIL(err, NDL_ERROR_DAMAGED, "%s: the SHA-1 of %s is damaged",
                              catalog->path, pages.name);
        else if (ndl_sql_number(
                     catalog,
                     NDL_QUERY(catalog, "SELECT count(*) FROM maps WHERE file = ?", SQL_INT(id))))
            status = open_wad(&pages, file, originals, &opened, err);
        if (!status && pages.assets && ndl_identify_stack(opened.stack).game == NDL_TARGET_VANILLA)
            status = ndl_stack_defs(opened.stack, (ndl_listener){0}, &pages.defs, err);
        if (!status)
            status = ndl_write_map_pages(&pages, err);
        if (!status)
            status = write_page(&pages, file, err);
        sqlite3_reset(file);
    }
    ndl_buffer titles = {0};
    if (!status && (pages.map_titles.size || pages.map_titles.failed))
        status = ndl_writer_finish(&pages.map_titles, &titles, err);
    ndl_writer_free(&pages.map_titles);
    *outcome = pages.outcome;
    outcome->map_titles = (char *)titles.data;
    ndl_campaign_free(pages.campaign);
    ndl_defs_free(pages.own_defs);
    ndl_defs_free(pages.heretic_defs);
    ndl_stack_close(opened.alone);
    ndl_wad_close(pages.relative);
    ndl_originals_close(&pages.relative_originals);
    ndl_defs_free(pages.defs);
    ndl_assets_free(opened.assets);
    ndl_stack_close(opened.stack);
    ndl_package_close(opened.company);
    ndl_wad_close(opened.wad);
    ndl_writer_free(&pages.app_query);
    ndl_writer_free(&pages.cards);
    ndl_arena_free(&pages.arena);
    return status ? status : ndl_sql_status(catalog, err);
}
