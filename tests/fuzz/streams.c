// Targets for compressed data, sound and the text files that users type.
#include <stdlib.h>

#include "base/reader.h"
#include "fuzz/targets.h"
#include "nodeline/audio.h"
#include "nodeline/map_info.h"
#include "nodeline/merge.h"
#include "nodeline/settings.h"
#include "nodeline/views.h"
#include "nodeline/waivers.h"
#include "wad/zip/legacy.h"

static bool expand(ndl_bytes input, bool imploded)
{
    ndl_reader r = {.bytes = input};
    size_t size = ndl_read_u16(&r);
    uint8_t variant = imploded ? ndl_read_u8(&r) : 0;
    if (r.overrun || !size)
        return false;
    ndl_bytes packed = {input.data + r.pos, input.size - r.pos};
    ndl_buffer out = {malloc(size), size};
    bool accepted =
        out.data &&
        (imploded ? ndl_explode(packed, (ndl_implode_variant){variant & 1, variant & 2}, out)
                  : ndl_unshrink(packed, out));
    ndl_buffer_free(&out);
    return accepted;
}

bool fuzz_implode(ndl_bytes input)
{
    return expand(input, true);
}

bool fuzz_shrink(ndl_bytes input)
{
    return expand(input, false);
}

bool fuzz_music(ndl_bytes input)
{
    // The input is also the instruments.
    enum { FRAMES = 2048 };
    uint8_t bank[8 + 175 * 36];
    for (size_t i = 0; i < sizeof bank; i++)
        bank[i] = input.size ? input.data[i % input.size] : 0;
    ndl_loop_points loop = ndl_loop_points_of(input, NDL_AUDIO_RATE, 100000);
    if (loop.start >= loop.end || loop.end > 100000)
        abort();
    ndl_opl_song *song;
    if (ndl_opl_song_open(input, (ndl_bytes){bank, sizeof bank}, input.size % 2, true, &song, NULL))
        return false;
    float frames[2 * FRAMES];
    ndl_opl_song_render(song, frames, FRAMES);
    ndl_opl_song_close(song);
    return true;
}

bool fuzz_sound(ndl_bytes input)
{
    enum { FRAMES = 1024 };
    ndl_voice voice = {.is_placed = true, .x = 300 * NDL_UNIT};
    ndl_mixer *mixer;
    if (!ndl_sample_open(input, &voice.sample) || ndl_mixer_create(&mixer, NULL))
        return false;
    int16_t frames[2 * FRAMES] = {0};
    ndl_mixer_play(mixer, &voice);
    ndl_mixer_mix(mixer, frames, FRAMES);
    ndl_mixer_free(mixer);
    return true;
}

bool fuzz_map_info(ndl_bytes input)
{
    const ndl_lump lumps[] = {ndl_lump_of("UMAPINFO", input), ndl_lump_of("MUSINFO", input)};
    ndl_buffer file = {0};
    ndl_wad *wad = NULL;
    ndl_stack *stack = NULL;
    ndl_campaign *campaign = NULL;
    bool accepted =
        !ndl_wad_encode(false, lumps, 2, &file, NULL) &&
        !ndl_wad_parse("input", ndl_buffer_bytes(file), NULL, &wad, NULL) &&
        !ndl_stack_of(wad, NULL, 0, &stack, NULL) &&
        !ndl_campaign_load(stack, NDL_EDITION_DOOM2, (ndl_listener){0}, &campaign, NULL) &&
        campaign->map_count + campaign->song_count > 0;
    ndl_campaign_free(campaign);
    ndl_stack_close(stack);
    ndl_wad_close(wad);
    ndl_buffer_free(&file);
    return accepted;
}

bool fuzz_text(ndl_bytes input)
{
    ndl_waivers *waivers = NULL;
    ndl_view_table views = {0};
    ndl_settings settings = ndl_settings_default();
    ndl_error err;
    bool accepted = !ndl_waivers_parse("input", input, &waivers, &err);
    accepted |= !ndl_view_table_parse("input", input, &views, &err);
    accepted |= !ndl_settings_parse("input", input, &settings, &err);
    ndl_merge_options *manifest;
    accepted |= !ndl_merge_manifest_parse("project/input", input, &manifest, &err);
    ndl_merge_manifest_free(manifest);
    ndl_waivers_free(waivers);
    ndl_view_table_free(&views);
    return accepted;
}
