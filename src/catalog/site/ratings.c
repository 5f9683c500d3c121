// How near maps come to the engine's limits, and whether that was measured or estimated.
#include "catalog/site/site.h"

ndl_worst_rating ndl_worst_rating_of(ndl_file_pages *pages, ndl_sql_value map)
{
    ndl_worst_rating worst = {0};
    sqlite3_stmt *row = NDL_QUERY(pages->catalog,
                                  "SELECT rating, estimated FROM maps JOIN ratings ON map = id"
                                  " WHERE file = ?1 AND id = ifnull(?2, id) ORDER BY estimated, "
                                  "1.0 * peak / maximum DESC LIMIT 1",
                                  SQL_INT(pages->id), map);
    while (ndl_sql_row(pages->catalog, row))
        worst = (ndl_worst_rating){ndl_keep_text(&pages->arena, ndl_sql_text(row, 0)),
                                   ndl_sql_u32(row, 1)};
    return worst;
}

void ndl_markup_rating(ndl_writer *w, ndl_worst_rating rating)
{
    if (rating.name)
        ndl_markup(w, "<span class=\"pill rated-%s\">%s: %s</span>", rating.name,
                   rating.is_estimate ? "Estimated limits" : "Limits", rating.name);
}

void ndl_markup_ratings(ndl_writer *w, ndl_file_pages *pages, int64_t map)
{
    ndl_catalog *catalog = pages->catalog;
    sqlite3_stmt *row =
        NDL_QUERY(catalog,
                  "SELECT counter, rating, peak, maximum, estimated,"
                  " min(100, 100 * peak / maximum) FROM ratings WHERE map = ?"
                  " ORDER BY instr('visplanes drawsegs openings vissprites solidsegs', counter)",
                  SQL_INT(map));
    bool any = false, estimated = false;
    for (; ndl_sql_row(catalog, row); any = true) {
        estimated = ndl_sql_u32(row, 4);
        if (!any)
            ndl_markup(w, "<section class=\"panel limits\"><h3>Engine limits%s</h3>",
                       estimated ? ", estimated" : "");
        ndl_markup(w,
                   "<div class=\"limit rated-%s\"><a href=\"" NDL_FROM_FILES
                   "terms.html#%s\">%s</a>"
                   "<span class=\"dim\">%s<b>%lld</b> / %lld</span><span class=\"rating\">%s</span>"
                   "<span class=\"gauge\"><span style=\"width:%u%%\"></span></span></div>",
                   ndl_sql_text(row, 1), ndl_sql_text(row, 0), ndl_sql_text(row, 0),
                   estimated ? "about " : "", sqlite3_column_int64(row, 2),
                   sqlite3_column_int64(row, 3), ndl_sql_text(row, 1), ndl_sql_u32(row, 5));
    }
    if (any)
        ndl_markup(w,
                   "<p class=\"advice\">%s <a href=\"" NDL_FROM_FILES
                   "terms.html#%s\">What the ratings mean</a></p></section>\n",
                   estimated ? "A rough guess from the linedefs alone. No view was tried."
                             : "The worst that a quick search found, not a proven maximum.",
                   estimated ? "estimate" : "rating");
}
