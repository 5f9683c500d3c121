// The files of saved games. docs/playing.md has the format.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <zlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "game/save_wads.h"
#include "nodeline/file.h"
#include "nodeline/save.h"
#include "platform/folders.h"
#include "platform/input.h"

enum {
    MAGIC_SIZE = 8,
    TITLE_AT = MAGIC_SIZE + 4,
    DATE_AT = TITLE_AT + NDL_SAVE_TITLE_SIZE, // Format 1 has neither this nor the picture.
    PICTURE_AT = DATE_AT + 8,
    PICTURE_SIZE = NDL_SAVE_PICTURE_WIDTH * NDL_SAVE_PICTURE_HEIGHT,
    LABEL_SIZE = PICTURE_AT + PICTURE_SIZE,
    CHECKSUM_SIZE = 4
};
static const char magic[MAGIC_SIZE] = "NDLSAVE";

static uint32_t checksum_of(const uint8_t *data, size_t size)
{
    return (uint32_t)crc32_z(0, data, size);
}

// A view that cannot be drawn stays black, since the save is worth more than its picture.
static void write_picture(ndl_writer *w, const ndl_content *content, const ndl_game *game)
{
    ndl_image image = {NDL_PIXELS_INDEXED, NDL_SAVE_PICTURE_WIDTH, NDL_SAVE_PICTURE_HEIGHT,
                       NDL_SAVE_PICTURE_WIDTH, ndl_write_space(w, PICTURE_SIZE)};
    if (!image.pixels)
        return;
    memset(image.pixels, 0, PICTURE_SIZE);
    ndl_render_options options = {image.width, image.height, NDL_PRECISION_FINE,
                                  image.width, image.height, .threads = 1};
    ndl_camera *camera;
    uint32_t player = (uint32_t)__builtin_ctz(ndl_game_rules(game)->players);
    if (ndl_camera_create(content, &options, &camera, NULL) ||
        ndl_camera_draw(camera, game, player, &image, NULL))
        memset(image.pixels, 0, PICTURE_SIZE);
    ndl_camera_free(camera);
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
    int64_t date = time(NULL);
    ndl_write_32(&w, date);
    ndl_write_32(&w, date >> 32);
    write_picture(&w, content, saved->game);
    ndl_write_save_wads(&w, content);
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

// Leaves the reader after the label, and without the checksum.
static ndl_status unwrap(ndl_reader *r, ndl_error *err)
{
    if (!ndl_starts_with(r->bytes, magic, sizeof magic) ||
        r->bytes.size < TITLE_AT + NDL_SAVE_TITLE_SIZE + CHECKSUM_SIZE)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it is not one of Nodeline's saved games");
    uint32_t format = ndl_u32_at(r->bytes.data + MAGIC_SIZE);
    if (format < 1 || format > NDL_SAVE_FORMAT)
        return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED,
                        "its format is %u, and this version reads 1 to %d", format,
                        NDL_SAVE_FORMAT);
    r->bytes.size -= CHECKSUM_SIZE;
    ndl_read_bytes(r, format == 1 ? DATE_AT : LABEL_SIZE);
    if (checksum_of(r->bytes.data, r->bytes.size) != ndl_u32_at(r->bytes.data + r->bytes.size))
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it is damaged: its checksum is wrong");
    return NDL_OK;
}

static ndl_status malformed(ndl_error *err)
{
    return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it is damaged: its parts do not add up");
}

static ndl_status read_game(ndl_reader *r, const ndl_content *content, ndl_listener on_warning,
                            ndl_saved *out, ndl_error *err)
{
    ndl_bytes game = {.size = ndl_read_u32(r)};
    game.data = ndl_read_bytes(r, game.size);
    if (!game.data || r->overrun)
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
        status = ndl_compare_save_wads(&r, ndl_u32_at(file.data + MAGIC_SIZE), content, err);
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

void ndl_save_label_of(const char *path, ndl_save_label *out)
{
    ndl_file_info info;
    ndl_save_title(path, out->title);
    out->date = ndl_file_info_of(path, &info) ? 0 : info.modified;
    uint8_t start[LABEL_SIZE];
    size_t size = sizeof start;
    out->has_picture = !ndl_file_read_start(path, start, &size) && size == sizeof start &&
                       !memcmp(start, magic, sizeof magic) &&
                       ndl_u32_at(start + MAGIC_SIZE) == NDL_SAVE_FORMAT;
    if (!out->has_picture)
        return;
    out->date =
        (int64_t)(ndl_u32_at(start + DATE_AT) | (uint64_t)ndl_u32_at(start + DATE_AT + 4) << 32);
    memcpy(out->picture, start + PICTURE_AT, PICTURE_SIZE);
}
