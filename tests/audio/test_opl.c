// OPL music and loop points, with an instrument that is a plain sine.
#include "nodeline/audio.h"
#include "support/allocations.h"
#include "support/testing.h"

#define BYTES(text) ((ndl_bytes){(const uint8_t *)(text), sizeof(text) - 1})

// 100 ticks to a beat of half a second. The track's stated size runs past its end.
#define MIDI(track) BYTES("MThd\0\0\0\6\0\0\0\1\0\x64MTrk\0\0\1\0" track)

enum { RATE = NDL_AUDIO_RATE };

static ndl_bytes sine_bank(void)
{
    static uint8_t bank[8 + 175 * 36];
    static const uint8_t layer[] = {0,    0, 0, 0, 0, 63,           0,   0x21, 0xF0,
                                    0x0F, 0, 0, 0, 0, (uint8_t)-12, 0xFF};
    memcpy(bank + 8 + 4, layer, sizeof layer);
    return (ndl_bytes){bank, sizeof bank};
}

// Two seconds.
static const float *play(ndl_bytes midi, bool is_opl3, bool loops)
{
    static float frames[2 * 2 * RATE];
    ndl_opl_song *song;
    ndl_error err;
    assert_ok(ndl_opl_song_open(midi, sine_bank(), is_opl3, loops, &song, &err));
    ndl_opl_song_render(song, frames, 2 * RATE);
    ndl_opl_song_close(song);
    return frames;
}

// In the left side, in a quarter of a second.
static int cycles_in(const float *frames, size_t quarter)
{
    int count = 0;
    bool is_high = false;
    for (size_t i = quarter * RATE / 4 + 200; i < (quarter + 1) * RATE / 4 + 200 && i < 2 * RATE;
         i++) {
        count += !is_high && frames[2 * i] > 0.01F;
        is_high = frames[2 * i] > (is_high ? -0.01F : 0.01F);
    }
    return count;
}

TEST(notes_have_their_pitch_and_length_through_bends_tempos_and_loops)
{
    const float *frames = play(MIDI("\0\x90\x45\x7F\x32\xE0\0\0\x32\x90\x45\0\0\xFF\x51\3\x03\xD0"
                                    "\x90\x64\x51\x7F\x64\xFF\x2F\0"),
                               false, true);
    static const int hertz[] = {440, 392, 0, 784, 440};
    for (size_t i = 0; i < 5; i++)
        assert_true(abs(4 * cycles_in(frames, i) - hertz[i]) <= 16);
}

TEST(a_song_that_does_not_loop_lets_go_of_its_notes)
{
    const float *frames = play(MIDI("\0\x90\x45\x7F\x32\xFF\x2F\0"), false, false);
    assert_true(cycles_in(frames, 0) > 100);
    assert_int_equal(cycles_in(frames, 2), 0);
}

TEST(only_opl3_is_in_stereo)
{
    ndl_bytes on_the_right = MIDI("\0\xB0\x0A\x7F\0\x90\x45\x7F\x64\xFF\x2F\0");
    assert_true(cycles_in(play(on_the_right, false, false), 0) > 100);
    assert_int_equal(cycles_in(play(on_the_right, true, false), 0), 0);
}

TEST(a_tenth_note_takes_the_voice_of_a_later_channel_on_opl2_only)
{
    // One loud note on channel 5, then nine that cannot be heard on channel 0.
    ndl_bytes crowd = MIDI("\0\x95\x45\x7F\0\x90\1\1\0\2\1\0\3\1\0\4\1\0\5\1\0\6\1\0\7\1\0\x08\1\0"
                           "\x09\1\x64\xFF\x2F\0");
    assert_int_equal(cycles_in(play(crowd, false, false), 0), 0);
    assert_true(cycles_in(play(crowd, true, false), 0) > 100);
}

static ndl_status open_song(void *bank, ndl_error *err)
{
    ndl_opl_song *song;
    ndl_status status =
        ndl_opl_song_open(MIDI("\0\x90\x45\x7F"), *(ndl_bytes *)bank, false, true, &song, err);
    ndl_opl_song_close(song);
    return status;
}

TEST(a_short_genmidi_is_refused_and_failed_allocations_are_survived)
{
    ndl_bytes bank = sine_bank();
    assert_survives_failed_allocations(open_song, &bank);
    bank.size--;
    ndl_error err;
    assert_int_equal(open_song(&bank, &err), NDL_ERROR_DAMAGED);
    assert_contains(err.message, "GENMIDI");
}

TEST(loop_tags_are_read_in_each_spelling_and_bad_ones_give_the_whole_song)
{
    const struct {
        ndl_bytes file;
        ndl_loop_points points;
    } cases[] = {
        {BYTES("\x0D\0\0\0LOOPSTART=500"
               "1\0\0\0"),
         {500, 9000}},
        {BYTES("\x0F\0\0\0loop_start=0:02\x0E\0\0\0LoopLength=100"), {2000, 2100}},
        {BYTES("TXXX\0\0\0\0\0\0\3LOOP_END\0"
               "1.25\0"),
         {0, 1250}},
        {BYTES("\x0E\0\0\0LOOPSTART=9000"), {0, 9000}},
        {BYTES("LOOPEND="), {0, 9000}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ndl_loop_points found = ndl_loop_points_of(cases[i].file, 1000, 9000);
        assert_int_equal(found.start, cases[i].points.start);
        assert_int_equal(found.end, cases[i].points.end);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(notes_have_their_pitch_and_length_through_bends_tempos_and_loops),
        cmocka_unit_test(a_song_that_does_not_loop_lets_go_of_its_notes),
        cmocka_unit_test(only_opl3_is_in_stereo),
        cmocka_unit_test(a_tenth_note_takes_the_voice_of_a_later_channel_on_opl2_only),
        cmocka_unit_test(a_short_genmidi_is_refused_and_failed_allocations_are_survived),
        cmocka_unit_test(loop_tags_are_read_in_each_spelling_and_bad_ones_give_the_whole_song),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
