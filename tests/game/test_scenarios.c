// The scenario demos stay in step with the original, also across copies and saves.
#include <zlib.h>

#include "base/reader.h"
#include "game/playing.h"

enum { LEAST_SCENARIOS = 120, HANDOVER_PERIOD = 97 };

// Swaps a game for one that should be the same.
typedef ndl_game *handover(const scenario *s, ndl_game *game);

static uint32_t crc_of_text(uint32_t crc, const char *text)
{
    return (uint32_t)crc32(crc, (const uint8_t *)text, (unsigned)strlen(text));
}

static void assert_in_step(scenario *s, handover *swap)
{
    ndl_buffer expected = read_file(scenario_path(s->name, ".rows"));
    ndl_reader rows = {.bytes = ndl_buffer_bytes(expected)};
    ndl_game *game = start_game(s->table, s->demo.rules);
    uint32_t crc = crc_of_text(0, NDL_TRACE_HEADER);
    for (uint32_t tic = 1; tic <= s->demo.tic_count; tic++) {
        play_to(game, &s->demo, tic);
        if (swap && tic % HANDOVER_PERIOD == 0)
            game = swap(s, game);
        if (ndl_game_phase(game) != NDL_PHASE_LEVEL)
            continue;
        ndl_trace_row row = ndl_trace_row_of(game);
        if (ndl_read_u16(&rows) != (uint16_t)crc_of_text(0, row.text) || rows.overrun)
            fail_test(__FILE__, __LINE__, "%s first differs on tic %u:\n%s%s", s->name, tic,
                      NDL_TRACE_HEADER, row.text);
        crc = crc_of_text(crc, row.text);
    }
    assert_int_equal(crc, s->crc);
    ndl_game_free(game);
    ndl_buffer_free(&expected);
    close_scenario(s);
}

TEST(every_scenario_matches_the_original_on_every_tic)
{
    size_t count = 0;
    for (scenario s; open_nth_scenario(count, &s); count++)
        assert_in_step(&s, NULL);
    assert_true(count >= LEAST_SCENARIOS);
}

static ndl_game *through_a_save(const scenario *s, ndl_game *game)
{
    ndl_buffer saved;
    ndl_error err;
    assert_ok(ndl_game_save(game, &saved, &err));
    ndl_game_free(game);
    assert_ok(ndl_game_restore(s->table.content, ndl_buffer_bytes(saved), (ndl_listener){0}, &game,
                               &err));
    ndl_buffer_free(&saved);
    return game;
}

// The original runs on with other commands first, as a prediction would.
static ndl_game *through_a_copy(const scenario *s, ndl_game *game)
{
    (void)s;
    ndl_game *copy;
    ndl_error err;
    assert_ok(ndl_game_copy(game, &copy, &err));
    hold(game, (ndl_command){.forward = RUN_SPEED, .buttons = NDL_BUTTON_FIRE}, 10);
    assert_ok(ndl_game_assign(game, copy, &err));
    ndl_game_free(copy);
    return game;
}

static void assert_survive(handover *swap)
{
    static const char *const names[] = {
        "zoo-altdeath-stale", "zoo-pause-stale", "exits-map14",    "exits-coop",
        "exits-e1",           "brain-easy",      "hoard-altdeath", "switch-doors",
        "walk-lifts",         "crushers",        "friends-c11",    "belts-controlled-c11",
        "point-pushers-c9",   "stairs-c11",      "torque-c11",     "boss-brain-c11",
        "text-c11",           "dsdhacked-c21",   "elevators-c9",   "ice-c9"};
    for (size_t i = 0; i < NDL_COUNT(names); i++) {
        scenario s;
        open_scenario(names[i], &s);
        assert_in_step(&s, swap);
    }
}

TEST(a_game_restored_in_mid_demo_continues_identically)
{
    assert_survive(through_a_save);
}

TEST(a_game_rewound_to_a_copy_continues_identically)
{
    assert_survive(through_a_copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scenario_matches_the_original_on_every_tic),
        cmocka_unit_test(a_game_restored_in_mid_demo_continues_identically),
        cmocka_unit_test(a_game_rewound_to_a_copy_continues_identically),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}
