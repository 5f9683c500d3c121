#include "game/save_wads.h"

#include <stdio.h>
#include <zlib.h>

#include "base/error.h"
#include "base/text.h"
#include "nodeline/save.h"
#include "platform/folders.h"
#include "platform/paths.h"

enum { WAD_NAME_SIZE = 64, LONGEST_FOLDER_STEM = 32 };

typedef struct wad_mark {
    char name[WAD_NAME_SIZE];
    uint32_t size, checksum;
} wad_mark;

static uint32_t add_bytes(uint32_t checksum, const void *data, size_t size)
{
    return size ? (uint32_t)crc32_z(checksum, data, size) : checksum;
}

static uint32_t add_number(uint32_t checksum, int64_t number)
{
    uint8_t bytes[4];
    ndl_put_32(bytes, number);
    return add_bytes(checksum, bytes, sizeof bytes);
}

static uint32_t add_name(uint32_t checksum, ndl_name name)
{
    return add_bytes(checksum, name.text, strlen(name.text) + 1);
}

// Some floors rise by the height of a texture. Patches and UMAPINFO are compared by what they say.
static bool changes_play(const ndl_lump *lump)
{
    return lump->map || !strcmp(lump->name.text, "TEXTURE1") ||
           !strcmp(lump->name.text, "TEXTURE2");
}

static bool matters(const ndl_wad *wad)
{
    return wad->map_count || ndl_wad_find(wad, "TEXTURE1") || ndl_wad_find(wad, "TEXTURE2");
}

// Format 1 knew a WAD by the whole file.
static wad_mark mark_of(const ndl_wad *wad, uint32_t format)
{
    wad_mark mark = {0};
    snprintf(mark.name, sizeof mark.name, "%s", ndl_last_name(wad->path));
    if (format == 1) {
        mark.size = (uint32_t)wad->file.size;
        mark.checksum = add_bytes(0, wad->file.data, wad->file.size);
        return mark;
    }
    for (const ndl_lump *lump = wad->lumps; lump < wad->lumps + wad->lump_count; lump++) {
        if (!changes_play(lump))
            continue;
        mark.size += (uint32_t)lump->bytes.size;
        mark.checksum =
            add_bytes(add_name(mark.checksum, lump->name), lump->bytes.data, lump->bytes.size);
    }
    return mark;
}

// An entry that only gives a map its name, music or pictures adds nothing.
static uint32_t checksum_of_campaign(const ndl_campaign *campaign)
{
    uint32_t total = 0;
    for (const ndl_campaign_map *m = campaign->maps; m < campaign->maps + campaign->map_count;
         m++) {
        if (!m->next.text[0] && !m->next_secret.text[0] && !m->ending && !m->skips_intermission &&
            !m->has_boss_actions)
            continue;
        uint32_t sum = add_name(add_name(add_name(0, m->map), m->next), m->next_secret);
        sum =
            add_number(add_number(sum, m->ending), 2 * m->skips_intermission + m->has_boss_actions);
        for (const ndl_boss_action *a = m->boss_actions; a < m->boss_actions + m->boss_action_count;
             a++)
            sum = add_number(add_number(add_number(sum, a->type), a->special), a->tag);
        total += sum;
    }
    return total;
}

void ndl_write_save_wads(ndl_writer *w, const ndl_content *content)
{
    uint32_t count, needed = 0;
    const ndl_wad *const *wads = ndl_stack_wads(ndl_content_stack(content), &count);
    for (uint32_t i = 0; i < count; i++)
        needed += matters(wads[i]);
    ndl_write_32(w, needed);
    for (uint32_t i = 0; i < count; i++) {
        if (!matters(wads[i]))
            continue;
        wad_mark mark = mark_of(wads[i], NDL_SAVE_FORMAT);
        ndl_write_bytes(w, mark.name, sizeof mark.name);
        ndl_write_32(w, mark.size);
        ndl_write_32(w, mark.checksum);
    }
    ndl_write_32(w, checksum_of_campaign(ndl_content_campaign(content)));
}

// Moves `next` past the WAD that is needed, and past any before it that change nothing.
static ndl_status find_wad(const wad_mark *needed, uint32_t format, const ndl_stack *stack,
                           uint32_t *next, ndl_error *err)
{
    uint32_t count;
    const ndl_wad *const *wads = ndl_stack_wads(stack, &count);
    while (*next < count) {
        const ndl_wad *wad = wads[(*next)++];
        wad_mark mark = mark_of(wad, format);
        if (mark.size == needed->size && mark.checksum == needed->checksum)
            return NDL_OK;
        if (!strcmp(mark.name, needed->name) && (format == 1 || matters(wad)))
            return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "%s has changed since it was saved",
                            mark.name);
        if (matters(wad))
            return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "it needs %s where %s is loaded", needed->name,
                            mark.name);
    }
    return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "it needs %s, which is not loaded", needed->name);
}

ndl_status ndl_compare_save_wads(ndl_reader *r, uint32_t format, const ndl_content *content,
                                 ndl_error *err)
{
    const ndl_stack *stack = ndl_content_stack(content);
    uint32_t next = 0, count;
    for (uint32_t left = ndl_read_u32(r); left > 0; left--) {
        const uint8_t *name = ndl_read_bytes(r, WAD_NAME_SIZE);
        wad_mark needed = {.size = ndl_read_u32(r)};
        needed.checksum = ndl_read_u32(r);
        if (!name || r->overrun)
            return NDL_OK;
        memcpy(needed.name, name, sizeof needed.name - 1);
        ndl_status status = find_wad(&needed, format, stack, &next, err);
        if (status)
            return status;
    }
    for (const ndl_wad *const *wads = ndl_stack_wads(stack, &count); next < count; next++)
        if (matters(wads[next]))
            return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "it was saved without %s",
                            ndl_last_name(wads[next]->path));
    if (format > 1 && ndl_read_u32(r) != checksum_of_campaign(ndl_content_campaign(content)) &&
        !r->overrun)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT,
                        "it was saved under a UMAPINFO with other exits or boss actions");
    return NDL_OK;
}

typedef struct folder_name {
    char stem[LONGEST_FOLDER_STEM + 1], key[10];
} folder_name;

// After the last WAD with maps, in characters that every file system takes.
static folder_name folder_name_of(const ndl_content *content)
{
    uint32_t count, sum = ndl_content_rules_checksum(content);
    const ndl_wad *const *wads = ndl_stack_wads(ndl_content_stack(content), &count);
    const char *file = "";
    for (uint32_t i = 0; i < count; i++) {
        sum = matters(wads[i]) ? add_number(sum, mark_of(wads[i], NDL_SAVE_FORMAT).checksum) : sum;
        file = wads[i]->map_count ? ndl_last_name(wads[i]->path) : file;
    }
    folder_name name = {0};
    for (size_t i = 0; i < LONGEST_FOLDER_STEM && file[i] && file[i] != '.'; i++) {
        char c = ndl_lower(file[i]);
        name.stem[i] = (char)(ndl_is_digit(c) || (c >= 'a' && c <= 'z') ? c : '_');
    }
    snprintf(name.key, sizeof name.key, "-%08x",
             add_number(sum, checksum_of_campaign(ndl_content_campaign(content))));
    return name;
}

void ndl_save_folder(const char *root, const ndl_content *content, char *out, size_t size)
{
    folder_name name = folder_name_of(content);
    snprintf(out, size, "%s/%s%s", root, name.stem, name.key);
    ndl_folder *folder;
    if (ndl_path_may_exist(out) || ndl_folder_open(root, &folder))
        return;
    for (const char *other; (other = ndl_folder_next(folder, NULL));)
        if (strrchr(other, '-') && !strcmp(strrchr(other, '-'), name.key))
            snprintf(out, size, "%s/%s", root, other);
    ndl_folder_close(folder);
}
