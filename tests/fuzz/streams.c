// Targets for compressed data, sound and the text files that users type.
#include <stdlib.h>

#include "base/reader.h"
#include "fuzz/targets.h"
#include "nodeline/audio.h"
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
    ndl_buffer midi = {0};
    ndl_status status = ndl_music_to_midi(input, &midi, NULL);
    ndl_buffer_free(&midi);
    return !status;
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

bool fuzz_text(ndl_bytes input)
{
    ndl_waivers *waivers = NULL;
    ndl_view_table views = {0};
    ndl_settings settings = ndl_settings_default();
    ndl_error err;
    bool accepted = !ndl_waivers_parse("input", input, &waivers, &err);
    accepted |= !ndl_view_table_parse("input", input, &views, &err);
    accepted |= !ndl_settings_parse("input", input, &settings, &err);
    ndl_waivers_free(waivers);
    ndl_view_table_free(&views);
    return accepted;
}
