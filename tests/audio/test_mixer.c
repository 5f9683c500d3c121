#include "nodeline/audio.h"
#include "support/testing.h"

enum { SECOND = 11025, FRAMES = 64, NORTH = 0x40000000 };

// A steady level of half the range, so each ear's output is its gain.
static uint8_t steady[SECOND];

typedef struct levels {
    int left, right;
} levels;

static ndl_mixer *new_mixer(void)
{
    ndl_mixer *mixer;
    ndl_error err;
    memset(steady, 192, sizeof steady);
    assert_ok(ndl_mixer_create(&mixer, &err));
    return mixer;
}

static ndl_voice voice_at(uint64_t origin, int x, int y, int priority)
{
    ndl_sample sample = {.data = steady, .length = SECOND, .rate = SECOND, .stride = 1};
    return (ndl_voice){sample, origin, priority, true, .x = x * NDL_UNIT, .y = y * NDL_UNIT};
}

static bool play(ndl_mixer *mixer, uint64_t origin, int x, int y, int priority)
{
    ndl_voice voice = voice_at(origin, x, y, priority);
    return ndl_mixer_play(mixer, &voice);
}

// In 256ths of the sample's own level.
static levels measure(ndl_mixer *mixer)
{
    int16_t frames[2 * FRAMES] = {0};
    ndl_mixer_mix(mixer, frames, FRAMES);
    return (levels){frames[0] / 64, frames[1] / 64};
}

static levels heard_from(ndl_ears ears, int x, int y)
{
    ndl_mixer *mixer = new_mixer();
    ndl_mixer_listen(mixer, ears, NULL, NULL);
    play(mixer, 1, x, y, 64);
    levels heard = measure(mixer);
    ndl_mixer_free(mixer);
    return heard;
}

TEST(a_sound_is_louder_in_the_nearer_ear)
{
    levels ahead = heard_from((ndl_ears){0}, 100, 0), behind = heard_from((ndl_ears){0}, -100, 0);
    levels left = heard_from((ndl_ears){0}, 0, 100), right = heard_from((ndl_ears){0}, 0, -100);
    assert_in_range(ahead.right - ahead.left, 0, 2);
    assert_in_range(behind.right - behind.left, 0, 4);
    assert_in_range(left.left, 207, 211); // (128 +- 96) * 120 / 127
    assert_in_range(left.right, 29, 32);
    assert_in_range(right.right, 209, 212);
    assert_in_range(right.left, 27, 30);
    assert_int_equal(heard_from((ndl_ears){.angle = NORTH}, -100, 0).left, left.left);
}

TEST(loudness_falls_evenly_from_200_units_to_nothing_at_1200)
{
    const int distances[] = {10, 200, 450, 700, 950, 1200, 30000};
    const int expected[] = {120, 120, 90, 60, 30, 0, 0};
    for (size_t i = 0; i < sizeof distances / sizeof *distances; i++)
        assert_int_equal(heard_from((ndl_ears){0}, distances[i], 0).right, expected[i]);
    assert_int_equal(heard_from((ndl_ears){.hears_all = true}, 30000, 0).right, 15);
    assert_int_equal(heard_from((ndl_ears){.x = -32000 * NDL_UNIT}, 32000, 0).right, 0);
}

static void carry_east(void *context, uint64_t origin, ndl_fixed *x, ndl_fixed *y)
{
    *x += (int)origin * *(int *)context * NDL_UNIT;
    *y = 0;
}

TEST(a_sound_follows_its_origin_and_ends_out_of_earshot)
{
    ndl_mixer *mixer = new_mixer();
    play(mixer, 1, 100, 0, 64);
    int step = 600;
    ndl_mixer_listen(mixer, (ndl_ears){0}, carry_east, &step);
    assert_int_equal(measure(mixer).right, 60);
    ndl_mixer_listen(mixer, (ndl_ears){0}, carry_east, &step);
    step = -1200;
    ndl_mixer_listen(mixer, (ndl_ears){0}, carry_east, &step);
    assert_int_equal(measure(mixer).right, 0);
    ndl_mixer_free(mixer);
}

TEST(an_origin_makes_one_sound_at_a_time)
{
    ndl_mixer *mixer = new_mixer();
    play(mixer, 1, 700, 0, 64);
    play(mixer, 1, 950, 0, 64);
    assert_int_equal(measure(mixer).right, 30);
    play(mixer, 2, 700, 0, 64);
    assert_int_equal(measure(mixer).right, 90);
    ndl_mixer_stop(mixer, 1);
    assert_int_equal(measure(mixer).right, 60);
    ndl_mixer_free(mixer);
}

TEST(a_full_mixer_gives_up_the_first_sound_that_matters_no_more)
{
    ndl_mixer *mixer = new_mixer();
    ndl_mixer_configure(mixer, 2, NDL_MAX_VOLUME);
    assert_true(play(mixer, 1, 950, 0, 32));
    assert_true(play(mixer, 2, 700, 0, 98));
    assert_false(play(mixer, 3, 10, 0, 120));
    assert_int_equal(measure(mixer).right, 30 + 60);
    assert_true(play(mixer, 3, 10, 0, 98));
    assert_int_equal(measure(mixer).right, 30 + 120);
    ndl_mixer_free(mixer);
}

TEST(a_sound_lasts_as_long_at_any_rate_and_sums_are_clipped)
{
    ndl_mixer *mixer = new_mixer();
    ndl_voice fast = voice_at(1, 0, 0, 64);
    fast.sample.rate = 2 * SECOND;
    ndl_mixer_play(mixer, &fast);
    int16_t *frames = calloc(2 * NDL_AUDIO_RATE, sizeof *frames);
    require(frames);
    frames[0] = INT16_MAX - 1;
    ndl_mixer_mix(mixer, frames, NDL_AUDIO_RATE);
    assert_int_equal(frames[0], INT16_MAX);
    assert_int_not_equal(frames[NDL_AUDIO_RATE - 2], 0);
    assert_int_equal(frames[NDL_AUDIO_RATE], 0);
    free(frames);
    ndl_mixer_free(mixer);
}

TEST(sound_lumps_are_read_without_their_padding_and_within_their_bytes)
{
    uint8_t lump[8 + 40] = {3, 0, 0x11, 0x2B, 200, 0, 0, 0};
    ndl_sample sample;
    assert_true(ndl_sample_open((ndl_bytes){lump, sizeof lump}, &sample));
    assert_ptr_equal(sample.data, lump + 24);
    assert_int_equal(sample.length, 8);
    assert_int_equal(sample.rate, SECOND);
    for (size_t size = 0; size <= 8 + 32; size++)
        assert_false(ndl_sample_open((ndl_bytes){lump, size}, &sample));
}

TEST(a_wave_file_plays_its_first_channel)
{
    static const char wave[] = "RIFF\0\0\0\0WAVEfmt \20\0\0\0\1\0\2\0\x44\xAC\0\0\0\0\0\0\4\0\20\0"
                               "data\10\0\0\0\0\x40\0\0\0\x40\0\0";
    ndl_voice voice = {0};
    for (size_t size = 0; size < 48; size++)
        assert_false(ndl_sample_open((ndl_bytes){(const uint8_t *)wave, size}, &voice.sample));
    assert_true(
        ndl_sample_open((ndl_bytes){(const uint8_t *)wave, sizeof wave - 1}, &voice.sample));
    assert_int_equal(voice.sample.length, 2);
    ndl_mixer *mixer = new_mixer();
    ndl_mixer_play(mixer, &voice);
    assert_int_equal(measure(mixer).right, 120);
    ndl_mixer_free(mixer);
}

// It falls by one for every ten units.
static ndl_ears ears_with_curve(void)
{
    static uint8_t curve[1000];
    for (size_t i = 0; i < sizeof curve; i++)
        curve[i] = (uint8_t)(127 - i / 10);
    return (ndl_ears){.curve = {curve, sizeof curve}};
}

TEST(a_curve_gives_the_loudness_at_each_distance_and_silence_past_its_end)
{
    assert_in_range(heard_from(ears_with_curve(), 630, 0).right, 59, 61); // 64 * 120 / 128
    assert_in_range(heard_from(ears_with_curve(), 999, 0).right, 25, 27);
    assert_int_equal(heard_from(ears_with_curve(), 1000, 0).right, 0);
}

TEST(with_a_curve_a_near_sound_outweighs_a_greater_one_far_off)
{
    ndl_mixer *mixer = new_mixer();
    ndl_mixer_configure(mixer, 1, NDL_MAX_VOLUME);
    ndl_mixer_listen(mixer, ears_with_curve(), NULL, NULL);
    assert_true(play(mixer, 1, 950, 0, 256 - 80));
    assert_true(play(mixer, 2, 50, 0, 256 - 10));
    assert_false(play(mixer, 3, 950, 0, 256 - 80));
    ndl_mixer_free(mixer);
}

TEST(only_so_many_of_a_kind_play_and_the_farthest_gives_way)
{
    static const int distances[] = {0, 500, 900, 0};
    ndl_mixer *mixer = new_mixer();
    ndl_mixer_configure(mixer, 8, 4);
    ndl_mixer_listen(mixer, ears_with_curve(), NULL, NULL);
    for (size_t i = 0; i < 4; i++) {
        ndl_voice voice = voice_at(1, distances[i], 0, 200);
        voice.kind = 5;
        voice.at_once = 2;
        voice.overlaps = true;
        assert_int_equal(ndl_mixer_play(mixer, &voice), i != 2);
    }
    assert_in_range(measure(mixer).right, 61, 64); // Two of 31.
    ndl_mixer_free(mixer);
}

TEST(an_ambient_sound_is_muffled_and_takes_no_busy_channel)
{
    ndl_mixer *mixer = new_mixer();
    ndl_mixer_configure(mixer, 1, NDL_MAX_VOLUME);
    ndl_voice voice = voice_at(1, 0, 0, 0);
    voice.muffling = 127 - 32;
    voice.is_ambient = voice.overlaps = true;
    assert_true(ndl_mixer_play(mixer, &voice));
    assert_in_range(measure(mixer).right, 29, 32);
    assert_false(ndl_mixer_play(mixer, &voice));
    ndl_mixer_free(mixer);
}

TEST(a_sound_of_twice_the_pitch_lasts_half_as_long)
{
    static int16_t frames[NDL_AUDIO_RATE * 2];
    ndl_mixer *mixer = new_mixer();
    ndl_voice voice = voice_at(1, 0, 0, 0);
    voice.pitch = 127;
    ndl_mixer_play(mixer, &voice);
    ndl_mixer_mix(mixer, frames, NDL_AUDIO_RATE);
    assert_true(frames[NDL_AUDIO_RATE - 20] > 0);
    assert_int_equal(frames[NDL_AUDIO_RATE + 20], 0);
    ndl_mixer_free(mixer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_is_louder_in_the_nearer_ear),
        cmocka_unit_test(loudness_falls_evenly_from_200_units_to_nothing_at_1200),
        cmocka_unit_test(a_sound_follows_its_origin_and_ends_out_of_earshot),
        cmocka_unit_test(an_origin_makes_one_sound_at_a_time),
        cmocka_unit_test(a_full_mixer_gives_up_the_first_sound_that_matters_no_more),
        cmocka_unit_test(a_sound_lasts_as_long_at_any_rate_and_sums_are_clipped),
        cmocka_unit_test(sound_lumps_are_read_without_their_padding_and_within_their_bytes),
        cmocka_unit_test(a_wave_file_plays_its_first_channel),
        cmocka_unit_test(a_curve_gives_the_loudness_at_each_distance_and_silence_past_its_end),
        cmocka_unit_test(with_a_curve_a_near_sound_outweighs_a_greater_one_far_off),
        cmocka_unit_test(only_so_many_of_a_kind_play_and_the_farthest_gives_way),
        cmocka_unit_test(an_ambient_sound_is_muffled_and_takes_no_busy_channel),
        cmocka_unit_test(a_sound_of_twice_the_pitch_lasts_half_as_long),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
