#include "walk/strolling.h"

#include <time.h>

#include "ui/settings/names.h"

enum { MOST_MILLISECONDS = 120000 };

const char *stroll_save(sketch s, const char *name)
{
    const char *path = sketch_save(&s, name);
    sketch_free(&s);
    return path;
}

void stroll_open(stroll *s, const char *path)
{
    s->path = path;
    ndl_walk_options options = {.files = &s->path,
                                .file_count = 1,
                                .iwad = studio_iwad(),
                                .search = {.effort = 10, .threads = 2}};
    ndl_error err;
    assert_ok(ndl_walk_open(&options, &s->walk, &err));
    s->state = ndl_walk_state_of(s->walk);
}

void stroll_wait(stroll *s, int frames)
{
    ndl_error err;
    for (int i = 0; i < frames; i++)
        assert_ok(ndl_walk_update(s->walk, 0.02, &err));
}

void stroll_hold(stroll *s, const char *key, int frames)
{
    ndl_walk_input(s->walk, &(ndl_input){.kind = NDL_INPUT_PRESS, .which = ndl_keycode_named(key)});
    stroll_wait(s, frames);
    ndl_walk_input(s->walk,
                   &(ndl_input){.kind = NDL_INPUT_RELEASE, .which = ndl_keycode_named(key)});
}

void stroll_tap(stroll *s, const char *key)
{
    stroll_hold(s, key, 0);
}

const char *stroll_await_news(stroll *s)
{
    uint32_t heard = s->state->news_count;
    for (int waited = 0; s->state->news_count == heard; waited++) {
        require(waited < MOST_MILLISECONDS);
        stroll_wait(s, 1);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    return s->state->news;
}
