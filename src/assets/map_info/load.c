// Finding a stack's UMAPINFO and MUSINFO, and reading the second, which is only a list.
#include <stdlib.h>

#include "assets/map_info/reader.h"
#include "base/error.h"
#include "base/text.h"
#include "platform/typed_text.h"

// A map's name, and then pairs of a number and a lump.
static void read_musinfo(ndl_info_reader *r)
{
    ndl_owned_campaign *owned = r->owned;
    ndl_name map = {{0}};
    while (r->token.kind) {
        ndl_token first = ndl_info_take(r);
        int32_t number;
        if (!ndl_token_number(first, &number)) {
            map = ndl_name_of(first.text);
            continue;
        }
        ndl_token lump = r->token.line == first.line ? ndl_info_take(r) : (ndl_token){.text = ""};
        uint32_t *count = &owned->campaign.song_count;
        if (!map.text[0])
            ndl_info_warn(r, first.line, "a map's name must come before its songs");
        else if (number < 1 || number > NDL_MAX_SONG_NUMBER)
            ndl_info_warn(r, first.line, "songs are numbered from 1 to %d", NDL_MAX_SONG_NUMBER);
        else if (!*lump.text || lump.kind == NDL_TOKEN_MARK || strlen(lump.text) > NDL_NAME_LENGTH)
            ndl_info_warn(r, first.line, "song %d needs a lump's name of up to 8 letters", number);
        else if (NDL_RESERVE(owned->songs, owned->song_capacity, *count + 1))
            owned->songs[(*count)++] = (ndl_campaign_song){map, ndl_name_of(lump.text), number};
        else
            owned->arena.failed = true;
    }
}

void ndl_info_read(ndl_info_reader r, const ndl_lump *lump, void (*read)(ndl_info_reader *))
{
    r.lump = lump;
    r.line = 1;
    ndl_buffer text = {0};
    if (lump->bytes.size > NDL_MAX_MAP_INFO_SIZE)
        ndl_info_warn(&r, 1, "it is over the limit of %zu bytes, and is left out",
                      NDL_MAX_MAP_INFO_SIZE);
    else if (ndl_tidy_text(lump->bytes, &text, NULL))
        r.owned->arena.failed = true;
    for (size_t i = 0; i < text.size; i++) // Some tools pad a lump with these.
        text.data[i] = text.data[i] ? text.data[i] : ' ';
    r.at = text.size ? (const char *)text.data : "";
    ndl_info_take(&r);
    read(&r);
    ndl_buffer_free(&text);
}

ndl_status ndl_campaign_load(const ndl_stack *stack, ndl_edition edition, ndl_listener on_warning,
                             ndl_campaign **out, ndl_error *err)
{
    *out = NULL;
    ndl_owned_campaign *owned = calloc(1, sizeof *owned);
    if (!owned)
        return ndl_out_of_memory(err);
    ndl_info_reader reader = {.owned = owned, .edition = edition, .on_warning = on_warning};
    uint32_t count;
    const ndl_wad *const *wads = ndl_stack_wads(stack, &count);
    for (uint32_t w = 0; w < count; w++)
        for (uint32_t i = 0; i < wads[w]->lump_count; i++)
            if (!strcmp(wads[w]->lumps[i].name.text, "UMAPINFO"))
                ndl_info_read(reader, &wads[w]->lumps[i], ndl_read_umapinfo);
    const ndl_lump *songs = ndl_stack_find(stack, NDL_NAMESPACE_GLOBAL, "MUSINFO");
    if (songs)
        ndl_info_read(reader, songs, read_musinfo);
    owned->campaign.episodes = owned->episodes;
    owned->campaign.songs = owned->songs;
    if (owned->arena.failed) {
        ndl_campaign_free(&owned->campaign);
        return ndl_out_of_memory(err);
    }
    *out = &owned->campaign;
    return NDL_OK;
}

void ndl_campaign_free(ndl_campaign *campaign)
{
    ndl_owned_campaign *owned = (ndl_owned_campaign *)campaign;
    if (!owned)
        return;
    free(owned->maps);
    free(owned->songs);
    ndl_arena_free(&owned->arena);
    free(owned);
}
