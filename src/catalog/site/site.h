// Writing the static site. Each file's pages are made by one thread, with its own connection.
//
// Pages and pictures are named by the SHA-1 of their file, never by anything in it: files/ab/SHA1
// and then .html for the file, and -N.html, -N.png and -N-plan.png for its map number N.
#ifndef NDL_CATALOG_SITE_H
#define NDL_CATALOG_SITE_H

#include <string.h>

#include "base/meter.h"
#include "base/writer.h"
#include "catalog/digest.h"
#include "catalog/games.h"
#include "catalog/lineage/relations.h"
#include "nodeline/assets.h"
#include "nodeline/check.h"
#include "nodeline/map_info.h"
#include "nodeline/patches.h"
#include "platform/folders.h"

// Never changes while pages are written, so threads may share it.
typedef struct ndl_site {
    const char *folder, *title;
    bool is_playable;
    size_t common_length; // How much of every path is the same folders, which are not published.
    ndl_games games;
    ndl_relation_search lineage;
    ndl_groups ends;  // By listed map: 2 * pair where it is the older, and 1 more where the newer.
    ndl_meter *meter; // Asked between maps whether to go on.
} ndl_site;

// ---- originals.c ----

// Reads files again from where they were seen. It keeps the last zips open, so ask for the files of
// one zip together. Start with a zeroed struct.
typedef struct ndl_originals {
    int64_t source;
    struct {
        ndl_buffer bytes;
        ndl_zip *zip;
        uint32_t member; // That the next level is.
    } levels[NDL_MAX_ZIP_NESTING + 1];
    uint32_t level_count;
} ndl_originals;

// The bytes last until the next call, and have no data if the file is at none of its places.
// `archive` gets the zip that holds it, if any. A failure is the catalogue's.
ndl_bytes ndl_find_original(ndl_originals *originals, ndl_catalog *catalog, int64_t file,
                            ndl_bytes *archive);

void ndl_originals_close(ndl_originals *originals);

// ---- markup.c ----

// In `format`, which is markup: %s is text, and is escaped; %u is a number; and %lld is one with
// commas. NULL text is left out.
void ndl_markup(ndl_writer *w, const char *format, ...) NDL_PRINTF(2, 3);

// Text with line breaks and tabs.
void ndl_markup_lines(ndl_writer *w, const char *text);

// Either may be NULL.
void ndl_markup_byline(ndl_writer *w, const char *title, const char *author);

// A sentence of ours, in which backticks mark code.
void ndl_markup_prose(ndl_writer *w, const char *text);

// A table's cell with a column's number, which is a dash if it is NULL. One over 0 has class
// `tone`.
void ndl_markup_count(ndl_writer *w, sqlite3_stmt *row, int column, const char *tone);

// Such as "1.4 MB".
void ndl_markup_size(ndl_writer *w, int64_t size);

#define NDL_FROM_FILES "../../" // From the folder of a file's pages to the site's.

// Opens a link, from one of a file's pages, to a file's page or, unless `map` is NDL_NONE, a map's.
void ndl_markup_link(ndl_writer *w, const char *sha1, uint32_t map);

// `root` leads from the page to the site's folder. `name` may be NULL.
void ndl_begin_page(ndl_writer *w, const ndl_site *site, const char *root, const char *name);
void ndl_end_page(ndl_writer *w, const char *root);

// Writes a file in the site's folder, and frees the writer.
NDL_NODISCARD ndl_status ndl_save_page(const ndl_site *site, const char *name, ndl_writer *w,
                                       ndl_error *err);

// ---- One file's pages ----

// What the index needs to know of them.
typedef struct ndl_file_outcome {
    uint32_t cover; // The first map that has a plan, or NDL_NONE.
    bool cover_has_screenshot, is_missing;
    uint32_t maps, screenshots, relatives;
    char *map_titles; // From malloc, for searching. May be NULL.
} ndl_file_outcome;

typedef struct ndl_file_pages {
    const ndl_site *site;
    ndl_catalog *catalog;
    ndl_arena arena;
    int64_t id;
    const char *sha1, *name, *title, *author; // The last two are from its text, or NULL.
    ndl_campaign *campaign;                   // NULL without the WAD.
    ndl_defs *own_defs;                       // Likewise. With its own patches alone.
    ndl_defs *heretic_defs;                   // For the names of things. NULL in other games.
    const ndl_wad *wad;                       // NULL if it is missing, or no WAD.
    const ndl_assets *assets;                 // NULL without an IWAD.
    ndl_defs *defs;                           // NULL unless the game is Doom, and has an IWAD.
    bool has_relative; // The next three are the file of the last one that was compared.
    int64_t relative_file;
    ndl_originals relative_originals;
    ndl_wad *relative;
    ndl_writer app_query; // What names the published files to the app. Empty if there are none.
    ndl_file_outcome outcome;
    ndl_writer cards; // One for each map, for the file's page.
    ndl_writer map_titles;
} ndl_file_pages;

// Saves files/ab/SHA1 and an ending, with `-map` before it unless that is NDL_NONE. In markup.c.
NDL_NODISCARD ndl_status ndl_save_file_page(const ndl_file_pages *pages, uint32_t map,
                                            const char *ending, ndl_writer *w, ndl_error *err);

// In file_page.c. Writes the maps' pages too.
NDL_NODISCARD ndl_status ndl_write_file_pages(const ndl_site *site, ndl_catalog *catalog,
                                              ndl_originals *originals, int64_t file,
                                              ndl_file_outcome *outcome, ndl_error *err);

// In map_page.c.
NDL_NODISCARD ndl_status ndl_write_map_pages(ndl_file_pages *pages, ndl_error *err);

// ---- playable.c ----

// Copies the app from its folder, with Freedoom if that is installed.
NDL_NODISCARD ndl_status ndl_publish_app(const ndl_site *site, const char *app, ndl_error *err);

// Copies the WADs and patches of a stack, but for an IWAD that is only under `pages->wad`.
NDL_NODISCARD ndl_status ndl_publish_stack(ndl_file_pages *pages, const ndl_stack *stack,
                                           ndl_error *err);

// Links to walk and play a map, if its files were published.
void ndl_markup_app_links(ndl_writer *w, const ndl_file_pages *pages, const char *map,
                          ndl_target target);

// ---- ratings.c ----

typedef struct ndl_worst_rating {
    const char *name; // Such as "danger". NULL if there is none.
    bool is_estimate;
} ndl_worst_rating;

// Of one map or, with SQL_NULL, of all the file's. A measured rating goes before any estimate.
ndl_worst_rating ndl_worst_rating_of(ndl_file_pages *pages, ndl_sql_value map);
void ndl_markup_rating(ndl_writer *w, ndl_worst_rating rating);

// The panel of a map's limits.
void ndl_markup_ratings(ndl_writer *w, ndl_file_pages *pages, int64_t map);

// ---- findings.c ----

// Those of a map, or with SQL_NULL those about the file. Test the arena for failure.
ndl_findings ndl_stored_findings(ndl_file_pages *pages, ndl_sql_value map);

// A panel of them that needs no script. `unchecked` may be NULL.
void ndl_markup_findings(ndl_writer *w, const ndl_findings *findings, const char *unchecked);

// ---- relatives.c ----

// A map's relatives, with the closest laid over it. Returns how many it has.
uint32_t ndl_markup_relatives(ndl_writer *w, ndl_file_pages *pages, int64_t map,
                              const ndl_map *loaded);

// A map's linedefs, from the catalogue alone.
void ndl_markup_outline(ndl_writer *w, ndl_file_pages *pages, int64_t map);

// ---- index_page.c ----

typedef struct ndl_site_file {
    int64_t id;
    ndl_file_outcome outcome;
} ndl_site_file;

#define NDL_SITE_STYLE "nodeline.css"

// The style, the script and the page of terms.
NDL_NODISCARD ndl_status ndl_write_fixed_pages(const ndl_site *site, ndl_error *err);

NDL_NODISCARD ndl_status ndl_write_index(const ndl_site *site, ndl_catalog *catalog,
                                         const ndl_site_file *files, size_t count, ndl_error *err);

#endif
