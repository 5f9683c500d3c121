// Recorded music, decoded by the browser while the game goes on. It is silent until then.
#include <string.h>

#include "play/libraries.h"
#include "play/music.h"
#include "play/music/track.h"
#include "web/host.h"

typedef struct recording {
    bool loops;
    uint32_t place;
} recording;

static recording song;

// The browser does not tell the file's own rate, so loop points cannot be used.
static size_t render(void *state, float *frames, size_t count)
{
    recording *r = state;
    uint32_t length = web_recording_length();
    size_t done = 0;
    while (done < count && r->place < length) {
        size_t size = count - done < length - r->place ? count - done : length - r->place;
        web_read_recording(r->place, frames + 2 * done, size);
        done += size;
        r->place += (uint32_t)size;
        r->place = r->loops && r->place == length ? 0 : r->place;
    }
    return done;
}

static bool has_signature(ndl_bytes lump)
{
    static const char *const signatures[] = {"OggS", "fLaC", "RIFF", "ID3", "\xFF"};
    for (size_t i = 0; i < sizeof signatures / sizeof *signatures; i++)
        if (lump.size > 4 && !memcmp(lump.data, signatures[i], strlen(signatures[i])))
            return true;
    return false;
}

bool play_open_recording(ndl_bytes lump, bool loops, play_track *track, ndl_error *err)
{
    if (!has_signature(lump)) {
        play_fail(err, "its format is none that Nodeline knows");
        err->status = NDL_ERROR_UNSUPPORTED;
        return false;
    }
    song = (recording){.loops = loops};
    web_decode_recording(lump.data, lump.size);
    *track = (play_track){.render = render, .state = &song, .gain = 1};
    return true;
}

// An effect is wanted at once, and the browser decodes only in its own time.
static bool refuse_effect(void *context, const ndl_lump *lump, ndl_sample *sample)
{
    (void)sample;
    const play_effects *effects = context;
    ndl_error cause;
    play_fail(&cause, "in a browser, effects must be WAV files or in the original's format");
    if (has_signature(lump->bytes))
        play_warn_of_lump(effects->on_warning, lump, &cause);
    return false;
}

ndl_sample_decoder play_effects_decoder(play_effects *effects)
{
    return (ndl_sample_decoder){refuse_effect, effects};
}

void play_effects_free(play_effects *effects)
{
    (void)effects;
}
