// What all the pages are written with.
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "catalog/site/site.h"
#include "nodeline/file.h"
#include "platform/paths.h"
#include "report/html.h"

static void write_with_commas(ndl_writer *w, unsigned long long value)
{
    if (value >= 1000)
        write_with_commas(w, value / 1000);
    ndl_write_format(w, value >= 1000 ? ",%03llu" : "%llu", value % 1000);
}

void ndl_markup(ndl_writer *w, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    for (const char *mark; (mark = strchr(format, '%')); format = mark + (mark[1] == 'l' ? 4 : 2)) {
        ndl_write_bytes(w, format, (size_t)(mark - format));
        if (mark[1] == 's') {
            const char *text = va_arg(args, const char *);
            ndl_html_text(w, text ? text : "");
        } else if (mark[1] == 'u') {
            ndl_write_format(w, "%u", va_arg(args, unsigned));
        } else if (mark[1] == 'l') {
            write_with_commas(w, (unsigned long long)va_arg(args, long long));
        } else {
            ndl_write_8(w, mark[1]);
        }
    }
    va_end(args);
    ndl_write_text(w, format);
}

void ndl_markup_lines(ndl_writer *w, const char *text)
{
    ndl_arena arena = {0};
    char *copy = ndl_arena_text(&arena, text, strlen(text));
    w->failed |= !copy;
    for (char *part = copy; part && *part;) {
        char *end = part + strcspn(part, "\n\t"), blank = *end;
        *end = 0;
        ndl_html_text(w, part);
        ndl_write_bytes(w, &blank, blank != 0);
        part = end + (blank != 0);
    }
    ndl_arena_free(&arena);
}

void ndl_markup_byline(ndl_writer *w, const char *title, const char *author)
{
    ndl_markup(w, "<p class=\"byline\">%s%s%s</p>", title,
               !author ? ""
               : title ? " \xC2\xB7 by "
                       : "by ",
               author);
}

void ndl_markup_prose(ndl_writer *w, const char *text)
{
    ndl_arena arena = {0};
    char *part = ndl_arena_text(&arena, text, strlen(text)), *end;
    w->failed |= !part;
    for (bool is_code = false; part; is_code = !is_code, part = end) {
        if ((end = strchr(part, '`')))
            *end++ = '\0';
        ndl_markup(w, is_code ? "<code>%s</code>" : "%s", part);
    }
    ndl_arena_free(&arena);
}

void ndl_markup_count(ndl_writer *w, sqlite3_stmt *row, int column, const char *tone)
{
    if (ndl_sql_is_null(row, column))
        ndl_markup(w, "<td class=\"number none\">&ndash;</td>");
    else
        ndl_markup(w, "<td class=\"number %s\">%lld</td>", ndl_sql_u32(row, column) ? tone : "none",
                   sqlite3_column_int64(row, column));
}

void ndl_markup_size(ndl_writer *w, int64_t size)
{
    if (size < 1000)
        ndl_markup(w, "%u bytes", (unsigned)size);
    else if (size < 999500)
        ndl_markup(w, "%u kB", (unsigned)(size + 500) / 1000);
    else
        ndl_markup(w, "%u.%u MB", (unsigned)((size + 50000) / 1000000),
                   (unsigned)((size + 50000) / 100000 % 10));
}

typedef struct page_name {
    char text[NDL_SHA1_DIGITS + 48];
} page_name;

// A catalogue may come from anyone, so nothing but a digit of its hashes gets into a path.
static page_name name_of_page(const char *sha1, uint32_t map, const char *ending)
{
    char digits[NDL_SHA1_DIGITS + 1], number[16] = "";
    snprintf(digits, sizeof digits, "%s", ndl_is_sha1(sha1) ? sha1 : "00");
    if (map != NDL_NONE)
        snprintf(number, sizeof number, "-%u", map);
    page_name name;
    snprintf(name.text, sizeof name.text, "files/%.2s/%s%s%.12s", digits, digits, number, ending);
    return name;
}

void ndl_markup_link(ndl_writer *w, const char *sha1, uint32_t map)
{
    ndl_markup(w, "<a href=\"" NDL_FROM_FILES "%s\">", name_of_page(sha1, map, ".html").text);
}

void ndl_begin_page(ndl_writer *w, const ndl_site *site, const char *root, const char *name)
{
    ndl_markup(w,
               "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
               "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
               "img-src 'self' file: data:; style-src 'self' file: 'unsafe-inline'; "
               "script-src 'self' file:\">\n"
               "<title>%s%s%s</title>\n<link rel=\"icon\" href=\"data:,\">\n"
               "<link rel=\"stylesheet\" href=\"%s" NDL_SITE_STYLE "\">\n</head>\n"
               "<body class=\"site\">\n<header class=\"masthead\">"
               "<h1><a href=\"%sindex.html\">%s</a></h1><nav><a href=\"%sindex.html\">Files</a>"
               "<a href=\"%sterms.html\">Terms</a></nav></header>\n<main>\n",
               name ? name : "", name ? " - " : "", site->title, root, root, site->title, root,
               root);
}

void ndl_end_page(ndl_writer *w, const char *root)
{
    ndl_markup(w,
               "</main>\n<footer class=\"brand\">Catalogued with Nodeline %s</footer>\n"
               "<script src=\"%snodeline.js\"></script>\n</body>\n</html>\n",
               ndl_version(), root);
}

// A page that has not changed keeps its date, so that uploading the site again is quick.
static bool is_already(const char *path, ndl_bytes bytes)
{
    ndl_file_info info;
    ndl_buffer old = {0};
    bool same = !ndl_file_info_of(path, &info) && info.size == bytes.size &&
                ndl_file_read(path, bytes.size, &old, NULL) == NDL_OK && old.size == bytes.size &&
                !memcmp(old.data, bytes.data, bytes.size);
    ndl_buffer_free(&old);
    return same;
}

ndl_status ndl_save_page(const ndl_site *site, const char *name, ndl_writer *w, ndl_error *err)
{
    ndl_arena arena = {0};
    ndl_buffer page = {0};
    char *path = (char *)ndl_join(&arena, site->folder, '/', name);
    w->failed |= !path;
    ndl_status status = ndl_writer_finish(w, &page, err);
    for (char *slash = status ? NULL : path + strlen(site->folder);
         !status && (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        status = ndl_make_folder(path, err);
        *slash = '/';
    }
    if (!status && !is_already(path, ndl_buffer_bytes(page)))
        status = ndl_file_write(path, ndl_buffer_bytes(page), err);
    ndl_buffer_free(&page);
    ndl_arena_free(&arena);
    return status;
}

ndl_status ndl_save_file_page(const ndl_file_pages *pages, uint32_t map, const char *ending,
                              ndl_writer *w, ndl_error *err)
{
    ndl_status status = ndl_sql_status(pages->catalog, err);
    w->failed |= pages->arena.failed;
    if (!status)
        return ndl_save_page(pages->site, name_of_page(pages->sha1, map, ending).text, w, err);
    ndl_writer_free(w);
    return status;
}
