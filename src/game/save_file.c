// The files of saved games. docs/playing.md has the format.
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/reader.h"
#include "base/writer.h"
#include "nodeline/file.h"
#include "nodeline/save.h"
#include "platform/folders.h"
#include "platform/input.h"
#include "platform/paths.h"

enum { MAGIC_SIZE = 8, TITLE_AT = MAGIC_SIZE + 4, WAD_NAME_SIZE = 64, CHECKSUM_SIZE = 4 };
static const char magic[MAGIC_SIZE] = "NDLSAVE";

typedef struct wad_mark {
    char name[WAD_NAME_SIZE];
    uint32_t size, checksum;
} wad_mark;

static uint32_t checksum_of(const uint8_t *data, size_t size)
{
    return (uint32_t)crc32_z(0, data, size);
}

static wad_mark mark_of(const ndl_wad *wad)
{
    wad_mark mark = {.size = (uint32_t)wad->file.size,
                     .checksum = checksum_of(wad->file.data, wad->file.size)};
    snprintf(mark.name, sizeof mark.name, "%s", ndl_last_name(wad->path));
    return mark;
}

static void write_wads(ndl_writer *w, const ndl_stack *stack)
{
    uint32_t count;
    const ndl_wad *const *wads = ndl_stack_wads(stack, &count);
    ndl_write_32(w, count);
    for (uint32_t i = 0; i < count; i++) {
        wad_mark mark = mark_of(wads[i]);
        ndl_write_bytes(w, mark.name, sizeof mark.name);
        ndl_write_32(w, mark.size);
        ndl_write_32(w, mark.checksum);
    }
}

static uint32_t line_count_of(const ndl_game *game)
{
    return ndl_world_map(ndl_game_world(game))->line_count;
}

ndl_status ndl_save_write(const char *path, const ndl_content *content, const ndl_saved *saved,
                          ndl_error *err)
{
    ndl_buffer game, file;
    ndl_status status = ndl_game_save(saved->game, &game, err);
    if (status)
        return status;
    char title[NDL_SAVE_TITLE_SIZE] = "";
    memcpy(title, saved->title, strnlen(saved->title, sizeof title - 1));
    ndl_writer w = {0};
    ndl_write_bytes(&w, magic, sizeof magic);
    ndl_write_32(&w, NDL_SAVE_FORMAT);
    ndl_write_bytes(&w, title, sizeof title);
    write_wads(&w, ndl_content_stack(content));
    ndl_write_32(&w, (int64_t)game.size);
    ndl_write_bytes(&w, game.data, game.size);
    for (uint32_t i = 0, count = line_count_of(saved->game); i < count; i++)
        ndl_write_8(&w, saved->seen_lines && saved->seen_lines[i]);
    ndl_write_32(&w, w.failed ? 0 : checksum_of(w.data, w.size));
    ndl_buffer_free(&game);
    status = ndl_writer_finish(&w, &file, err);
    if (status)
        return status;
    ndl_make_folders_for(path);
    status = ndl_file_write(path, ndl_buffer_bytes(file), err);
    ndl_buffer_free(&file);
    return status;
}

// Leaves the reader at the title, and without the checksum.
static ndl_status unwrap(ndl_reader *r, ndl_error *err)
{
    if (!ndl_starts_with(r->bytes, magic, sizeof magic) ||
        r->bytes.size < TITLE_AT + NDL_SAVE_TITLE_SIZE + CHECKSUM_SIZE)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it is not one of Nodeline's saved games");
    uint32_t format = ndl_u32_at(r->bytes.data + MAGIC_SIZE);
    if (format != NDL_SAVE_FORMAT)
        return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED, "its format is %u, and this version reads %d",
                        format, NDL_SAVE_FORMAT);
    r->pos = TITLE_AT;
    r->bytes.size -= CHECKSUM_SIZE;
    if (checksum_of(r->bytes.data, r->bytes.size) != ndl_u32_at(r->bytes.data + r->bytes.size))
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it is damaged: its checksum is wrong");
    return NDL_OK;
}

static ndl_status malformed(ndl_error *err)
{
    return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it is damaged: its parts do not add up");
}

static ndl_status compare_wad(const wad_mark *needed, const ndl_wad *loaded, ndl_error *err)
{
    if (!loaded)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "it needs %s, which is not loaded", needed->name);
    wad_mark mark = mark_of(loaded);
    if (mark.size == needed->size && mark.checksum == needed->checksum)
        return NDL_OK;
    if (!strcmp(mark.name, needed->name))
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "%s has changed since it was saved", mark.name);
    return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "it needs %s where %s is loaded", needed->name,
                    mark.name);
}

static ndl_status compare_wads(ndl_reader *r, const ndl_stack *stack, ndl_error *err)
{
    uint32_t count, needed_count = ndl_read_u32(r);
    const ndl_wad *const *wads = ndl_stack_wads(stack, &count);
    for (uint32_t i = 0; i < needed_count; i++) {
        const uint8_t *name = ndl_read_bytes(r, WAD_NAME_SIZE);
        wad_mark needed = {.size = ndl_read_u32(r)};
        needed.checksum = ndl_read_u32(r);
        if (!name || r->overrun)
            return malformed(err);
        memcpy(needed.name, name, sizeof needed.name - 1);
        ndl_status status = compare_wad(&needed, i < count ? wads[i] : NULL, err);
        if (status)
            return status;
    }
    if (count > needed_count)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "it was saved without %s",
                        mark_of(wads[needed_count]).name);
    return NDL_OK;
}

static ndl_status read_game(ndl_reader *r, const ndl_content *content, ndl_listener on_warning,
                            ndl_saved *out, ndl_error *err)
{
    ndl_bytes game = {.size = ndl_read_u32(r)};
    game.data = ndl_read_bytes(r, game.size);
    if (!game.data)
        return malformed(err);
    ndl_status status = ndl_game_restore(content, game, on_warning, &out->game, err);
    if (status)
        return status;
    uint32_t count = line_count_of(out->game);
    const uint8_t *seen = ndl_read_bytes(r, count);
    if (!seen)
        return malformed(err);
    out->seen_lines = calloc(count + 1, sizeof *out->seen_lines);
    if (!out->seen_lines)
        return ndl_out_of_memory(err);
    for (uint32_t i = 0; i < count; i++)
        out->seen_lines[i] = seen[i];
    return NDL_OK;
}

ndl_status ndl_save_read(const char *path, const ndl_content *content, ndl_listener on_warning,
                         ndl_saved *out, ndl_error *err)
{
    *out = (ndl_saved){0};
    ndl_buffer file;
    ndl_status status = ndl_file_read(path, NDL_MAX_SAVE_SIZE, &file, err);
    if (status)
        return status;
    ndl_reader r = {.bytes = ndl_buffer_bytes(file)};
    status = unwrap(&r, err);
    if (!status) {
        memcpy(out->title, file.data + TITLE_AT, sizeof out->title - 1);
        r.pos += sizeof out->title;
        status = compare_wads(&r, ndl_content_stack(content), err);
    }
    if (!status)
        status = read_game(&r, content, on_warning, out, err);
    ndl_buffer_free(&file);
    if (status) {
        ndl_error_prefix(err, "%s", path);
        ndl_saved_free(out);
    }
    return status;
}

void ndl_saved_free(ndl_saved *saved)
{
    if (!saved)
        return;
    ndl_game_free(saved->game);
    free(saved->seen_lines);
    *saved = (ndl_saved){0};
}

void ndl_save_title(const char *path, char title[NDL_SAVE_TITLE_SIZE])
{
    char start[TITLE_AT + NDL_SAVE_TITLE_SIZE] = "";
    size_t size = sizeof start - 1;
    bool is_save = !ndl_file_read_start(path, start, &size) && size == sizeof start - 1 &&
                   !memcmp(start, magic, sizeof magic) && start[TITLE_AT];
    snprintf(title, NDL_SAVE_TITLE_SIZE, "%s",
             is_save                    ? start + TITLE_AT
             : ndl_path_may_exist(path) ? "?"
                                        : "");
}
