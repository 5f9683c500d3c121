#include "base/hash.h"
#include "lockstep/table.h"
#include "support/testing.h"

static const wire_weather calm = {.delay = 50};
static const wire_weather rough = {
    .loss = 10, .duplication = 10, .damage = 3, .delay = 25, .jitter = 50};

enum { SEEDS = 12, ALL_FOUR = 15 };

static uint32_t lead_of(const table_player *p)
{
    return p->status->submitted - p->status->taken;
}

TEST(everyone_gets_every_command_through_any_weather)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        uint64_t random = seed;
        wire_weather weather = {0};
        weather.loss = ndl_random_below(&random, 50);
        weather.duplication = ndl_random_below(&random, 50);
        weather.damage = ndl_random_below(&random, 10);
        weather.delay = ndl_random_below(&random, 150);
        weather.jitter = ndl_random_below(&random, 200);
        uint32_t players = 2 + (uint32_t)seed % 3;
        table *t = table_started(seed, weather, players);
        table_run(t, 8000);
        for (const table_player *p = t->players; p < t->players + players; p++) {
            assert_int_equal(p->status->stage, NDL_LOCKSTEP_PLAYING);
            assert_in_range(p->status->taken, 200, 281);
            assert_int_equal(p->present[p->status->taken], (1U << players) - 1);
        }
        table_free(t);
    }
}

TEST(loss_and_jitter_do_not_slow_the_game)
{
    table *t = table_started(1, rough, 4);
    table_run(t, 60000);
    for (const table_player *p = t->players; p < t->players + 4; p++) {
        assert_in_range(p->status->taken, 60 * 35 - 15, 60 * 35);
        assert_in_range(lead_of(p), 1, 10);
    }
    table_free(t);
}

TEST(players_who_got_ahead_in_a_stall_fall_back)
{
    table *t = table_started(1, calm, 3);
    t->players[2].tic_us = 0;
    table_run(t, 3000);
    assert_int_equal(lead_of(&t->players[0]), NDL_LOCKSTEP_WINDOW);
    assert_int_equal(lead_of(&t->players[1]), NDL_LOCKSTEP_WINDOW);
    t->players[2].tic_us = TABLE_TIC_US;
    table_run(t, 15000);
    assert_in_range(lead_of(&t->players[0]), 0, 3);
    assert_in_range(lead_of(&t->players[1]), 3, 7);
    assert_in_range(lead_of(&t->players[2]), 3, 7);
    table_free(t);
}

TEST(a_fast_clock_does_not_run_away)
{
    table *t = table_started(1, calm, 2);
    t->players[1].tic_us = TABLE_TIC_US * 98 / 100;
    table_run(t, 60000);
    assert_in_range(lead_of(&t->players[1]), 3, 8);
    table_free(t);
}

// Player 2 is gone after one tic everywhere, and the rest play on. Returns that tic.
static uint32_t assert_dropped_together(table *t, ndl_departure why)
{
    uint32_t last_tic = t->wire->nodes[0].last_departure.last_tic;
    for (uint32_t node = 0; node < 4; node += node == 1 ? 2U : 1U) {
        const table_player *p = &t->players[node];
        const ndl_lockstep_event *event = &t->wire->nodes[node].last_departure;
        assert_int_equal(event->player, 2);
        assert_int_equal(event->departure, why);
        assert_int_equal(event->last_tic, last_tic);
        assert_int_equal(p->status->stage, NDL_LOCKSTEP_PLAYING);
        assert_true(p->status->taken > last_tic + 35);
        for (uint32_t tic = 1; tic <= p->status->taken; tic++)
            assert_int_equal(p->present[tic], tic <= last_tic ? ALL_FOUR : ALL_FOUR - 4);
    }
    return last_tic;
}

TEST(a_player_who_leaves_is_dropped_after_its_last_command)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        table *t = table_started(seed, rough, 4);
        table_run(t, seed * 130);
        ndl_lockstep_leave(t->players[2].machine);
        table_run(t, 3000);
        assert_int_equal(assert_dropped_together(t, NDL_DEPARTURE_LEFT),
                         t->players[2].status->submitted);
        assert_int_equal(t->players[2].status->stage, NDL_LOCKSTEP_ENDED);
        table_free(t);
    }
}

TEST(a_player_who_falls_silent_is_dropped_at_one_tic_everywhere)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        table *t = table_started(seed, rough, 4);
        table_run(t, 1000 + seed * 70);
        t->wire->nodes[2].is_cut_off = true;
        table_run(t, NDL_LOCKSTEP_TIMEOUT_MS + 3000);
        assert_dropped_together(t, NDL_DEPARTURE_LOST);
        assert_string_equal(t->players[2].status->end_text, "the connection to the host was lost");
        table_free(t);
    }
}

TEST(a_break_shorter_than_the_timeout_drops_nobody)
{
    table *t = table_started(1, rough, 4);
    for (uint32_t node = 0; node < 4; node++) {
        t->wire->nodes[node].is_cut_off = true;
        table_run(t, NDL_LOCKSTEP_TIMEOUT_MS - 2000);
        t->wire->nodes[node].is_cut_off = false;
        table_run(t, 10000);
    }
    for (const table_player *p = t->players; p < t->players + 4; p++)
        assert_int_equal(p->present[1300], ALL_FOUR);
    table_free(t);
}

TEST(a_player_cannot_stall_the_game_by_holding_back_or_trickling_commands)
{
    const uint32_t tic_us[] = {0, 4000000, 200000};
    for (uint32_t i = 0; i < 3; i++) {
        table *t = table_started(i, rough, 4);
        t->players[2].tic_us = tic_us[i];
        table_run(t, 2 * NDL_LOCKSTEP_TIMEOUT_MS);
        assert_dropped_together(t, NDL_DEPARTURE_STALLED);
        assert_string_equal(t->players[2].status->end_text, "you kept the others waiting too long");
        table_free(t);
    }
}

TEST(a_desync_is_reported_to_everyone_with_its_tic)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        table *t = table_started(seed, rough, 4);
        t->players[2].corrupt_tic = 77;
        table_run(t, 5000);
        assert_dropped_together(t, NDL_DEPARTURE_DESYNC);
        for (uint32_t node = 0; node < 4; node += node == 1 ? 2U : 1U)
            assert_contains(t->wire->nodes[node].news,
                            "Brown went out of sync with the host at tic 77\n");
        assert_int_equal(t->players[2].status->end, NDL_END_DESYNC);
        assert_string_equal(t->players[2].status->end_text,
                            "you went out of sync with the host at tic 77");
        table_free(t);
    }
}

TEST(a_desync_in_the_hosts_last_tic_is_still_reported)
{
    table *t = table_started(1, calm, 2);
    t->players[1].corrupt_tic = 20;
    while (t->players[0].status->taken < 20)
        table_run(t, WIRE_STEP_MS);
    ndl_lockstep_leave(t->players[0].machine);
    table_run(t, 1000);
    assert_string_equal(t->players[1].status->end_text,
                        "you went out of sync with the host at tic 20");
    table_free(t);
}

TEST(when_the_host_goes_the_others_are_told)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        bool is_polite = seed % 2;
        table *t = table_started(seed, rough, 4);
        table_run(t, 1000);
        if (is_polite)
            ndl_lockstep_leave(t->players[0].machine);
        t->wire->nodes[0].is_cut_off = !is_polite;
        table_run(t, is_polite ? 2500 : NDL_LOCKSTEP_TIMEOUT_MS + 2500);
        for (const table_player *p = t->players + 1; p < t->players + 4; p++) {
            assert_int_equal(p->status->stage, NDL_LOCKSTEP_ENDED);
            assert_int_equal(p->status->end, is_polite ? NDL_END_HOST_LEFT : NDL_END_HOST_LOST);
            if (is_polite)
                assert_int_equal(p->status->taken, t->players[0].status->taken);
        }
        table_free(t);
    }
}

TEST(chat_reaches_everyone_once_in_order_and_as_plain_text)
{
    table *t = table_started(1, rough, 3);
    table_run(t, 1000);
    for (uint32_t node = 0; node < 3; node++)
        t->wire->nodes[node].news[0] = '\0';
    ndl_lockstep_say(t->players[0].machine, "hello");
    ndl_lockstep_say(t->players[2].machine, "100%s\n\x1b[1m");
    ndl_lockstep_say(t->players[2].machine, "");
    ndl_lockstep_say(t->players[2].machine, "bye");
    table_run(t, 1000);
    for (uint32_t node = 0; node < 3; node++)
        assert_string_equal(t->wire->nodes[node].news,
                            "Green: hello\nBrown: 100%s??[1m\nBrown: bye\n");
    table_free(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_gets_every_command_through_any_weather),
        cmocka_unit_test(loss_and_jitter_do_not_slow_the_game),
        cmocka_unit_test(players_who_got_ahead_in_a_stall_fall_back),
        cmocka_unit_test(a_fast_clock_does_not_run_away),
        cmocka_unit_test(a_player_who_leaves_is_dropped_after_its_last_command),
        cmocka_unit_test(a_player_who_falls_silent_is_dropped_at_one_tic_everywhere),
        cmocka_unit_test(a_break_shorter_than_the_timeout_drops_nobody),
        cmocka_unit_test(a_player_cannot_stall_the_game_by_holding_back_or_trickling_commands),
        cmocka_unit_test(a_desync_is_reported_to_everyone_with_its_tic),
        cmocka_unit_test(a_desync_in_the_hosts_last_tic_is_still_reported),
        cmocka_unit_test(when_the_host_goes_the_others_are_told),
        cmocka_unit_test(chat_reaches_everyone_once_in_order_and_as_plain_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
