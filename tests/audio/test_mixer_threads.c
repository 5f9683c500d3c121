#include <pthread.h>
#include <stdatomic.h>

#include "nodeline/audio.h"
#include "support/testing.h"

typedef struct device {
    ndl_mixer *mixer;
    atomic_int loud_buffers;
} device;

enum { BUFFERS = 200 };

static void *mix_until_heard(void *context)
{
    device *d = context;
    while (d->loud_buffers < BUFFERS) {
        int16_t frames[2 * 32] = {0};
        ndl_mixer_mix(d->mixer, frames, 32);
        d->loud_buffers += frames[0] != 0;
    }
    return NULL;
}

TEST(one_thread_mixes_what_another_plays)
{
    uint8_t bytes[4096];
    memset(bytes, 200, sizeof bytes);
    device d = {0};
    ndl_error err;
    assert_ok(ndl_mixer_create(&d.mixer, &err));
    pthread_t thread;
    require(pthread_create(&thread, NULL, mix_until_heard, &d) == 0);
    for (uint64_t i = 0; d.loud_buffers < BUFFERS; i++) {
        ndl_voice voice = {.sample = {bytes, sizeof bytes, 11025, 1, false}, .origin = i % 16};
        assert_true(ndl_mixer_play(d.mixer, &voice));
        ndl_mixer_listen(d.mixer, (ndl_ears){.angle = (ndl_angle)i}, NULL, NULL);
        ndl_mixer_stop(d.mixer, (i + 3) % 16);
    }
    pthread_join(thread, NULL);
    ndl_mixer_free(d.mixer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_thread_mixes_what_another_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
