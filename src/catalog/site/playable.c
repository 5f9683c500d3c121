// The browser's app within a site. All that it needs is in app/, so deleting that folder takes the
// collection's files off the site.
#include <stdio.h>

#include "base/error.h"
#include "base/text.h"
#include "catalog/site/site.h"
#include "nodeline/file.h"
#include "nodeline/json.h"
#include "platform/paths.h"
#include "platform/system.h"

static ndl_status publish(const ndl_site *site, const char *folder, const char *name,
                          ndl_bytes bytes, ndl_error *err)
{
    ndl_file_path path;
    snprintf(path.text, sizeof path.text, "app/%s%s", folder, name);
    ndl_writer w = {0};
    ndl_write_bytes(&w, bytes.data, bytes.size);
    return ndl_save_page(site, path.text, &w, err);
}

static ndl_status copy_file(const ndl_site *site, const char *from, const char *folder,
                            const char *name, ndl_error *err)
{
    ndl_buffer file;
    ndl_status status = ndl_file_read(from, NDL_MAX_FILE_SIZE, &file, err);
    if (!status)
        status = publish(site, folder, name, ndl_buffer_bytes(file), err);
    ndl_buffer_free(&file);
    return status;
}

// `folder` is empty, or ends with a slash.
static ndl_status copy_folder(const ndl_site *site, const char *app, const char *folder,
                              ndl_error *err)
{
    ndl_file_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", app, folder);
    ndl_folder *entries;
    int failure = ndl_folder_open(path.text, &entries);
    if (failure)
        return ndl_system_failure(err, path.text, "list", failure);
    ndl_status status = NDL_OK;
    for (const char *name; !status && (name = ndl_folder_next(entries, &failure));) {
        snprintf(path.text, sizeof path.text, "%s/%s%s", app, folder, name);
        if (ndl_is_regular_file(path.text) && strcmp(name, "site.json") != 0)
            status = copy_file(site, path.text, folder, name, err);
    }
    ndl_folder_close(entries);
    return !status && failure ? ndl_system_failure(err, app, "list", failure) : status;
}

// Only games that are free: the IWADs that the screenshots are taken with may not be.
ndl_status ndl_publish_app(const ndl_site *site, const char *app, ndl_error *err)
{
    static const char *const free_games[] = {"freedoom2.wad", "freedoom1.wad"};
    ndl_status status = copy_folder(site, app, "", err);
    if (!status)
        status = copy_folder(site, app, "licences/", err);
    ndl_writer w = {0};
    ndl_json json = {.write = ndl_write_json_text, .context = &w};
    ndl_json_object(&json, NULL);
    ndl_json_int(&json, "format", 1);
    ndl_json_array(&json, "games");
    for (size_t i = 0; i < NDL_COUNT(free_games) && !status; i++) {
        ndl_file_path found;
        const char *path = ndl_find_file(free_games[i], NULL, found.text, sizeof found.text);
        if (!ndl_is_regular_file(path))
            continue;
        status = copy_file(site, path, "games/", free_games[i], err);
        ndl_json_string(&json, NULL, free_games[i]);
    }
    ndl_json_end_array(&json);
    ndl_json_end_object(&json);
    if (!status)
        return ndl_save_page(site, "app/site.json", &w, err);
    ndl_writer_free(&w);
    return status;
}

static void write_query_value(ndl_writer *w, const char *text)
{
    for (; *text; text++)
        ndl_write_format(
            w, ndl_is_letter(*text) || ndl_is_digit(*text) || *text == '.' ? "%c" : "%%%02X",
            (uint8_t)*text);
}

// A file that several WADs share is there once. Having no extension, it is served as plain bytes.
static ndl_status publish_file(ndl_file_pages *pages, const char *path, ndl_bytes bytes,
                               ndl_error *err)
{
    ndl_sha1_digest name = ndl_sha1(bytes);
    ndl_write_format(&pages->app_query, "file=files/%s&amp;name=", name.hex);
    write_query_value(&pages->app_query, ndl_last_name(path));
    ndl_write_text(&pages->app_query, "&amp;");
    return publish(pages->site, "files/", name.hex, bytes, err);
}

// The WAD that is made of a pk3's loose files has no bytes of its own.
static ndl_status publish_wad(ndl_file_pages *pages, const ndl_wad *wad, ndl_error *err)
{
    if (wad->file.size)
        return publish_file(pages, wad->path, wad->file, err);
    ndl_buffer made;
    ndl_status status = ndl_wad_encode(false, wad->lumps, wad->lump_count, &made, err);
    if (!status)
        status = publish_file(pages, "resources.wad", ndl_buffer_bytes(made), err);
    ndl_buffer_free(&made);
    return status;
}

ndl_status ndl_publish_stack(ndl_file_pages *pages, const ndl_stack *stack, ndl_error *err)
{
    uint32_t wad_count, patch_count;
    const ndl_wad *const *wads = ndl_stack_wads(stack, &wad_count);
    const ndl_patch_source *patches = ndl_stack_patches(stack, &patch_count);
    ndl_status status = NDL_OK;
    for (uint32_t i = 0; i < wad_count && !status; i++)
        if (wads[i] == pages->wad || wads[i] != ndl_stack_iwad(stack))
            status = publish_wad(pages, wads[i], err);
    for (uint32_t i = 0; i < patch_count && !status; i++)
        if (!patches[i].lump)
            status = publish_file(pages, patches[i].path, patches[i].bytes, err);
    return !status && pages->app_query.failed ? ndl_out_of_memory(err) : status;
}

static void write_link(ndl_writer *w, const ndl_file_pages *pages, const char *verb,
                       const char *label, const char *map)
{
    ndl_write_text(w, "<a class=\"chip\" href=\"" NDL_FROM_FILES "app/index.html?");
    ndl_write_bytes(w, pages->app_query.data, pages->app_query.size);
    ndl_write_format(w, "%s=", verb);
    write_query_value(w, map);
    ndl_write_text(w, "#");
    write_query_value(w, map);
    ndl_write_format(w, "\">%s</a>", label);
}

void ndl_markup_app_links(ndl_writer *w, const ndl_file_pages *pages, const char *map,
                          ndl_target target)
{
    if (!pages->app_query.size)
        return;
    write_link(w, pages, "walk", "Walk", map);
    if (target != NDL_TARGET_HEXEN && target != NDL_TARGET_STRIFE && target != NDL_TARGET_UDMF)
        write_link(w, pages, "play", "Play", map);
}
