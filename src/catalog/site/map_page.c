// A map's page and pictures, and its card on its file's page.
#include <stdio.h>
#include <string.h>

#include "assets/assets.h"
#include "base/error.h"
#include "base/text.h"
#include "catalog/site/site.h"
#include "nodeline/nodes.h"
#include "nodeline/patches.h"
#include "nodeline/plan.h"
#include "nodeline/profile.h"
#include "platform/paths.h"
#include "report/html.h"

enum { PLAN_WIDTH = 400, PLAN_HEIGHT = 300 };

// The columns of maps_sql. Each of the last two starts three, one for each group of skills.
enum {
    ID,
    NUMBER,
    NAME,
    TARGET,
    UNCHECKED,
    LINEDEFS,
    SECRETS,
    PREVIOUS,
    NEXT,
    MONSTERS,
    ITEMS = MONSTERS + 3
};

static const char maps_sql[] =
    "SELECT id, number, name, target, unchecked, linedefs, secrets,"
    " lag(name) OVER by_number, lead(name) OVER by_number,"
    " monsters_easy, monsters_medium, monsters_hard, items_easy, items_medium, items_hard"
    " FROM maps WHERE file = ? WINDOW by_number AS (ORDER BY number) ORDER BY number";

typedef struct map_page {
    ndl_file_pages *pages;
    sqlite3_stmt *row;
    int64_t id;
    uint32_t number;
    const char *name, *title, *author; // The last two may be NULL.
    ndl_worst_rating rating;
    ndl_map_check result;
    bool has_plan, has_screenshot;
} map_page;

// ---- Pictures ----

// A map may be too damaged or too large to draw, and then goes without.
static ndl_status only_lack_of_memory(ndl_status status, ndl_error *err)
{
    return status == NDL_ERROR_MEMORY ? ndl_out_of_memory(err) : NDL_OK;
}

static ndl_status save_picture(map_page *page, const char *ending, ndl_buffer png, ndl_error *err)
{
    ndl_writer w = {.data = png.data, .size = png.size, .capacity = png.size};
    return ndl_save_file_page(page->pages, page->number, ending, &w, err);
}

static ndl_status draw_plan(map_page *page, ndl_error *err)
{
    ndl_plan_options options = {.format = NDL_PLAN_PNG,
                                .width = PLAN_WIDTH,
                                .height = PLAN_HEIGHT,
                                .hide = 1U << NDL_PLAN_LEGEND | 1U << NDL_PLAN_GRID |
                                        1U << NDL_PLAN_THINGS | 1U << NDL_PLAN_KEYS |
                                        1U << NDL_PLAN_SECRETS | 1U << NDL_PLAN_DOORS,
                                .target = page->result.target};
    ndl_buffer png;
    ndl_status status = ndl_plan_draw(page->result.map, &options, &png, NULL);
    page->has_plan = !status;
    return status ? only_lack_of_memory(status, err) : save_picture(page, "-plan.png", png, err);
}

// Many a player starts facing a door. Turns the view if another way shows far more.
static ndl_status face_the_sights(const ndl_scene *scene, ndl_view *view)
{
    enum { WAYS = 8, TIMES_MORE = 2 };
    ndl_renderer *renderer;
    ndl_status status = ndl_renderer_create(scene, NULL, NULL, &renderer, NULL);
    ndl_view tried = *view;
    for (uint32_t way = 0, best = 0; way < WAYS && !status; way++) {
        ndl_counts counts = {0};
        status = ndl_render_count(renderer, &tried, &counts, NULL);
        uint32_t score = counts.of[NDL_DRAWSEGS] * (way ? 1 : TIMES_MORE);
        if (score > best) {
            best = score;
            *view = tried;
        }
        tried.angle += UINT32_MAX / WAYS + 1;
    }
    ndl_renderer_free(renderer);
    return status;
}

static ndl_status take_screenshot(map_page *page, ndl_error *err)
{
    const ndl_assets *assets = page->pages->assets;
    ndl_tree_options building = {.rules = {.effort = NDL_EFFORT_FAST}, .threads = 1};
    ndl_snapshot_options options = {NDL_CLASSIC_WIDTH, NDL_CLASSIC_HEIGHT, .threads = 1,
                                    .target = page->result.target};
    ndl_tree *tree = NULL;
    ndl_scene *scene = NULL;
    ndl_image image = {0};
    ndl_buffer png = {0};
    ndl_status status =
        ndl_tree_obtain(page->result.entry, page->result.map, &building, &tree, NULL);
    ndl_scene_options look = {.profile = ndl_profile_for_target(
                                  page->result.target, ndl_identify_stack(assets->stack).edition),
                              .profile_is_a_guess = true};
    if (!status)
        status = ndl_scene_of_map_with(page->result.map, tree, assets, &look, &scene, NULL);
    ndl_view view = status ? (ndl_view){0} : ndl_view_from_start(scene);
    if (!status)
        status = face_the_sights(scene, &view);
    if (!status)
        status = ndl_render_snapshot(scene, assets, &view, &options, &image, NULL, NULL);
    if (!status)
        status = ndl_png_encode(&image, ndl_assets_palette(assets, 0), &png, NULL);
    ndl_image_free(&image);
    ndl_scene_free(scene);
    ndl_tree_free(tree);
    page->has_screenshot = !status;
    return status ? only_lack_of_memory(status, err) : save_picture(page, ".png", png, err);
}

// ---- The page ----

static void write_trail(ndl_writer *w, const map_page *page, uint32_t relatives)
{
    ndl_markup(w, "<nav class=\"trail\" aria-label=\"This file\"><span>");
    ndl_markup_link(w, page->pages->sha1, NDL_NONE);
    ndl_markup(w, "%s</a> / %s</span>", page->pages->name, page->name);
    if (page->result.map)
        ndl_markup_app_links(w, page->pages, page->name, page->result.target);
    if (relatives)
        ndl_markup(w, "<a href=\"#relatives\">%lld relative%s &darr;</a>", (long long)relatives,
                   ndl_plural(relatives));
    if (ndl_sql_text(page->row, PREVIOUS)) {
        ndl_markup_link(w, page->pages->sha1, page->number - 1);
        ndl_markup(w, "&larr; %s</a>", ndl_sql_text(page->row, PREVIOUS));
    }
    if (ndl_sql_text(page->row, NEXT)) {
        ndl_markup_link(w, page->pages->sha1, page->number + 1);
        ndl_markup(w, "%s &rarr;</a>", ndl_sql_text(page->row, NEXT));
    }
    ndl_markup(w, "</nav>\n");
    ndl_markup_byline(w, page->title, page->author);
}

// `defs` may be NULL.
static const char *name_among(const ndl_defs *defs, int32_t type)
{
    for (uint32_t i = 0; defs && i < defs->thing_count; i++)
        if (defs->things[i].map_number == type)
            return defs->things[i].name;
    return NULL;
}

static void write_things(ndl_writer *w, const map_page *page, const char *kind, const char *label,
                         int totals)
{
    ndl_markup(w, "<tbody><tr class=\"total\"><th scope=\"row\">%s</th>", label);
    for (int skill = 0; skill < 3; skill++)
        ndl_markup_count(w, page->row, totals + skill, "");
    ndl_markup(w, "</tr>");
    ndl_catalog *catalog = page->pages->catalog;
    sqlite3_stmt *row = NDL_QUERY(catalog,
                                  "SELECT easy, medium, hard, name, type FROM things"
                                  " WHERE map = ? AND kind = ? ORDER BY hard DESC, type",
                                  SQL_INT(page->id), SQL_TEXT(kind));
    while (ndl_sql_row(catalog, row)) {
        const char *name = ndl_sql_text_or(
            row, 3, name_among(page->pages->heretic_defs, sqlite3_column_int(row, 4)));
        if (name)
            ndl_markup(w, "<tr><td>%s</td>", name);
        else
            ndl_markup(w, "<tr><td>type %u</td>", ndl_sql_u32(row, 4));
        for (int skill = 0; skill < 3; skill++)
            ndl_markup_count(w, row, skill, "");
        ndl_markup(w, "</tr>");
    }
    ndl_markup(w, "</tbody>");
}

static void write_details(ndl_writer *w, const map_page *page)
{
    ndl_markup(w, "<div class=\"details\">");
    if (page->has_screenshot)
        ndl_markup(
            w,
            "<section class=\"panel\"><h3>From the start, brightened</h3><div class=\"screen\">"
            "<img src=\"%s-%u.png\" alt=\"The view from the start of %s\"></div></section>\n",
            page->pages->sha1, page->number, page->name);
    ndl_markup_ratings(w, page->pages, page->id);
    if (!ndl_sql_is_null(page->row, LINEDEFS)) {
        ndl_markup(w, "<section class=\"panel table census\" tabindex=\"0\"><table><thead><tr>"
                      "<th><a href=\"" NDL_FROM_FILES "terms.html#skill\">By skill</a></th>"
                      "<th class=\"number\">Easy</th><th class=\"number\">Medium</th>"
                      "<th class=\"number\">Hard</th></tr></thead><tbody><tr class=\"total\">"
                      "<th scope=\"row\">Secrets</th>");
        for (int skill = 0; skill < 3; skill++)
            ndl_markup_count(w, page->row, SECRETS, "");
        ndl_markup(w, "</tr></tbody>");
        write_things(w, page, "monster", "Monsters", MONSTERS);
        write_things(w, page, "item", "Items", ITEMS);
        ndl_markup(w, "</table></section>\n");
    }
    ndl_markup(w, "</div>\n");
}

static ndl_status write_view(ndl_writer *w, map_page *page, ndl_error *err)
{
    if (page->result.entry)
        return ndl_html_map_view(w, &page->result,
                                 &(ndl_map_view_options){.rating = page->rating.name,
                                                         .is_estimate = page->rating.is_estimate},
                                 err);
    ndl_markup(
        w,
        "<header class=\"heading\"><div><h2>%s</h2><p class=\"dim\">Its file was not at hand "
        "when this page was made, so there is only an outline.</p></div></header>"
        "<div class=\"workbench\"><div class=\"panel\">",
        page->name);
    ndl_markup_outline(w, page->pages, page->id);
    ndl_markup(w, "</div>");
    ndl_markup_findings(w, &page->result.findings, ndl_sql_text(page->row, UNCHECKED));
    ndl_markup(w, "</div>\n");
    return NDL_OK;
}

static void write_pill(ndl_writer *w, const char *tone, uint32_t count, const char *noun)
{
    if (count)
        ndl_markup(w, "<span class=\"pill %s\">%lld %s%s</span>", tone, (long long)count, noun,
                   ndl_plural(count));
}

static void write_card(ndl_writer *w, const map_page *page, uint32_t relatives)
{
    const char *sha1 = page->pages->sha1;
    ndl_markup(w, "<a class=\"panel card\" href=\"%s-%u.html\"><span class=\"pair\">", sha1,
               page->number);
    if (page->has_screenshot)
        ndl_markup(w, "<img loading=\"lazy\" src=\"%s-%u.png\" alt=\"\">", sha1, page->number);
    if (page->has_plan)
        ndl_markup(w, "<img loading=\"lazy\" src=\"%s-%u-plan.png\" alt=\"\">", sha1, page->number);
    ndl_markup(w, "</span><span class=\"caption\"><span><b>%s</b> %s</span><span class=\"dim\">",
               page->name, page->title == page->pages->title ? "" : page->title);
    if (ndl_sql_is_null(page->row, LINEDEFS))
        ndl_markup(w, "cannot be loaded");
    else
        ndl_markup(w, "%lld linedefs", sqlite3_column_int64(page->row, LINEDEFS));
    if (ndl_sql_u32(page->row, MONSTERS + 2))
        ndl_markup(w, " &middot; %lld monsters", sqlite3_column_int64(page->row, MONSTERS + 2));
    ndl_markup(w, "</span></span><span class=\"pills\">");
    write_pill(w, "error", page->result.findings.totals[NDL_SEVERITY_ERROR], "error");
    write_pill(w, "warning", page->result.findings.totals[NDL_SEVERITY_WARNING], "warning");
    ndl_markup_rating(w, page->rating);
    write_pill(w, "kin", relatives, "relative");
    ndl_markup(w, "</span></a>\n");
}

static ndl_status write_page(map_page *page, ndl_error *err)
{
    ndl_file_pages *pages = page->pages;
    ndl_writer w = {0}, related = {0};
    const char *title = ndl_join(&pages->arena, pages->name, ' ', page->name);
    uint32_t relatives = ndl_markup_relatives(&related, pages, page->id, page->result.map);
    ndl_begin_page(&w, pages->site, NDL_FROM_FILES, title);
    write_trail(&w, page, relatives);
    ndl_status status = pages->arena.failed ? ndl_out_of_memory(err) : write_view(&w, page, err);
    write_details(&w, page);
    ndl_write_bytes(&w, related.data, related.size);
    w.failed |= related.failed;
    ndl_writer_free(&related);
    ndl_end_page(&w, NDL_FROM_FILES);
    write_card(&pages->cards, page, relatives);

    ndl_file_outcome *outcome = &pages->outcome;
    outcome->maps++;
    outcome->screenshots += page->has_screenshot;
    outcome->relatives += relatives;
    if (outcome->cover == NDL_NONE && page->has_plan) {
        outcome->cover = page->number;
        outcome->cover_has_screenshot = page->has_screenshot;
    }
    if (!status)
        return ndl_save_file_page(pages, page->number, ".html", &w, err);
    ndl_writer_free(&w);
    return status;
}

// ---- From the catalogue's row ----

static void read_unchecked(map_page *page)
{
    ndl_arena *arena = &page->pages->arena;
    char *text = (char *)ndl_keep_text(arena, ndl_sql_text_or(page->row, UNCHECKED, ""));
    const char **lines = text ? NDL_NEW(arena, const char *, strlen(text)) : NULL;
    for (char *end; lines && *text; text = end) {
        lines[page->result.unchecked_count++] = text;
        end = text + strcspn(text, "\n");
        if (*end)
            *end++ = 0;
    }
    page->result.unchecked = lines;
}

// By its UMAPINFO or its own patch. Failing those, the file's title and author stand in.
static void find_title(map_page *page)
{
    ndl_file_pages *pages = page->pages;
    const ndl_campaign_map *entry = ndl_campaign_find(pages->campaign, page->name);
    int32_t episode, number;
    char key[24];
    if (ndl_map_number_of(NDL_EDITION_DOOM2, page->name, &episode, &number))
        snprintf(key, sizeof key, "HUSTR_%d", number);
    else
        snprintf(key, sizeof key, "HUSTR_%.8s", page->name);
    page->title = entry && entry->title ? entry->title
                  : pages->own_defs     ? ndl_defs_text(pages->own_defs, NDL_TEXT_NAMED, key)
                                        : NULL;
    if (page->title)
        ndl_write_format(&pages->map_titles, "%s\n", page->title);
    page->title = page->title ? page->title : pages->title;
    page->author = entry && entry->author ? entry->author : pages->author;
}

static ndl_status write_map(ndl_file_pages *pages, sqlite3_stmt *row, ndl_error *err)
{
    map_page page = {pages,
                     row,
                     sqlite3_column_int64(row, ID),
                     ndl_sql_u32(row, NUMBER),
                     ndl_sql_text_or(row, NAME, ""),
                     .result = {.target = NDL_TARGET_VANILLA}};
    for (ndl_target target = NDL_TARGET_VANILLA; target < NDL_TARGET_COUNT; target++)
        if (!strcmp(ndl_sql_text_or(row, TARGET, ""), ndl_target_name(target)))
            page.result.target = target;
    page.result.findings = ndl_stored_findings(pages, SQL_INT(page.id));
    read_unchecked(&page);
    find_title(&page);
    page.rating = ndl_worst_rating_of(pages, SQL_INT(page.id));

    ndl_map *map = NULL;
    ndl_status status = NDL_OK;
    if (pages->wad && page.number < pages->wad->map_count) {
        ndl_map_options options = {.on_fault = {.notify = ndl_ignore_fault}};
        page.result.entry = &pages->wad->maps[page.number];
        status = only_lack_of_memory(ndl_map_load(page.result.entry, &options, &map, NULL), err);
        page.result.map = map;
    }
    if (!status && map)
        status = draw_plan(&page, err);
    if (!status && map && pages->assets)
        status = take_screenshot(&page, err);
    if (!status)
        status = write_page(&page, err);
    ndl_map_free(map);
    return status;
}

ndl_status ndl_write_map_pages(ndl_file_pages *pages, ndl_error *err)
{
    ndl_status status = NDL_OK;
    sqlite3_stmt *row = NDL_QUERY(pages->catalog, maps_sql, SQL_INT(pages->id));
    while (!status && ndl_sql_row(pages->catalog, row))
        status = ndl_meter_advance(pages->site->meter, 0) ? write_map(pages, row, err)
                                                          : ndl_cancelled(err);
    sqlite3_reset(row);
    return status;
}
