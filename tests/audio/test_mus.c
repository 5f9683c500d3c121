#include "nodeline/audio.h"
#include "support/testing.h"

// clang-format off
static const uint8_t score[] = {
    'M', 'U', 'S', 0x1A, 24, 0, 16, 0, 1, 0, 0, 0, 0, 0, 0, 0,
    0x40, 0, 30,             // Instrument 30.
    0x49, 3, 200,            // Too much volume, on the channel that MIDI keeps for drums.
    0x90, 0xBC, 100, 0x81, 12, // Middle C, then a second's wait.
    0x1F, 35,                // A drum.
    0x20, 129,               // A bend, just up.
    0x10, 62,                // The channel's last velocity again.
    0x30, 11,                // All notes off.
    0x80, 60, 70,            // Release, and half a second.
    0x60,
};
static const uint8_t track[] = {
    0, 0xC0, 30,
    0, 0xBA, 7, 127,
    0, 0x90, 60, 100,
    0x81, 12, 0x99, 35, 127,
    0, 0xE0, 64, 64,
    0, 0x90, 62, 100,
    0, 0xB0, 123, 0,
    0, 0x80, 60, 0,
    70, 0xFF, 0x2F, 0,
};
// clang-format on

enum { TRACK_START = 22 };

TEST(a_score_becomes_one_midi_track_at_140_ticks_a_second)
{
    ndl_buffer midi;
    ndl_error err;
    assert_ok(ndl_music_to_midi((ndl_bytes){score, sizeof score}, &midi, &err));
    assert_int_equal(midi.size, TRACK_START + sizeof track);
    assert_memory_equal(midi.data, "MThd\0\0\0\6\0\0\0\1\0\106MTrk\0\0\0", TRACK_START - 1);
    assert_int_equal(midi.data[TRACK_START - 1], sizeof track);
    assert_memory_equal(midi.data + TRACK_START, track, sizeof track);

    ndl_buffer again;
    assert_ok(ndl_music_to_midi(ndl_buffer_bytes(midi), &again, &err));
    assert_memory_equal(again.data, midi.data, midi.size);
    ndl_buffer_free(&again);
    ndl_buffer_free(&midi);
}

TEST(a_score_that_is_cut_short_keeps_its_whole_events)
{
    for (size_t size = 0; size < sizeof score; size++) {
        ndl_buffer midi;
        ndl_status status = ndl_music_to_midi((ndl_bytes){score, size}, &midi, NULL);
        assert_int_equal(status != NDL_OK, size < 16);
        if (status)
            continue;
        assert_memory_equal(midi.data + midi.size - 3, "\xFF\x2F", 3);
        if (midi.size > TRACK_START + 5)
            assert_memory_equal(midi.data + TRACK_START, track, midi.size - TRACK_START - 5);
        ndl_buffer_free(&midi);
    }
}

TEST(other_music_is_refused_by_name)
{
    ndl_buffer midi;
    ndl_error err;
    assert_int_equal(ndl_music_to_midi((ndl_bytes){(const uint8_t *)"OggS", 4}, &midi, &err),
                     NDL_ERROR_UNSUPPORTED);
    assert_contains(err.message, "neither MUS nor MIDI");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_score_becomes_one_midi_track_at_140_ticks_a_second),
        cmocka_unit_test(a_score_that_is_cut_short_keeps_its_whole_events),
        cmocka_unit_test(other_music_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
