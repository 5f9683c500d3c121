// Tracker music, through libopenmpt.
#include "play/libraries.h"
#include "play/music/track.h"

#ifdef PLAY_WITH_OPENMPT

#include <libopenmpt/libopenmpt.h>

// clang-format off
#define OPENMPT_FUNCTIONS(X) \
    X(openmpt_module_create_from_memory2) X(openmpt_module_destroy) X(openmpt_log_func_silent) \
    X(openmpt_module_set_repeat_count) X(openmpt_module_read_interleaved_float_stereo)
// clang-format on
static struct {
    OPENMPT_FUNCTIONS(PLAY_POINTER)
} library;

static size_t render(void *module, float *frames, size_t count)
{
    return library.openmpt_module_read_interleaved_float_stereo(module, NDL_AUDIO_RATE, count,
                                                                frames);
}

static void close_module(void *module)
{
    library.openmpt_module_destroy(module);
}

bool play_open_module(ndl_bytes lump, bool loops, play_track *track, ndl_error *err)
{
    static const char *const files[] = {
        PLAY_LIBRARY("libopenmpt.so.0", "libopenmpt.dll", "libopenmpt.0.dylib"), NULL};
    static const play_symbol symbols[] = {OPENMPT_FUNCTIONS(PLAY_SYMBOL){0}};
    if (!library.openmpt_module_read_interleaved_float_stereo &&
        !play_load_library(files, symbols, err))
        return false;
    openmpt_module *module = library.openmpt_module_create_from_memory2(
        lump.data, lump.size, library.openmpt_log_func_silent, NULL, NULL, NULL, NULL, NULL, NULL);
    if (!module) {
        play_fail(err, "it is no tracker music");
        err->status = NDL_ERROR_UNSUPPORTED;
        return false;
    }
    library.openmpt_module_set_repeat_count(module, loops ? -1 : 0);
    *track = (play_track){render, close_module, module, 1};
    return true;
}

#else

bool play_open_module(ndl_bytes lump, bool loops, play_track *track, ndl_error *err)
{
    (void)lump, (void)loops, (void)track;
    return play_fail(err,
                     "it may be tracker music, but this nodeline was built without libopenmpt");
}

#endif
