// Games on several threads do not interfere.
#include "game/playing.h"
#include "platform/pool.h"

enum { THREADS = 4, FORK_TIC = 200, LAST_TIC = 1200 };

typedef struct race {
    const ndl_demo *demo;
    const ndl_game *start;
    ndl_game *games[THREADS];
    ndl_status statuses[THREADS];
} race;

static void run_copy(void *context, size_t item, uint32_t worker)
{
    (void)worker;
    race *r = context;
    ndl_status status = ndl_game_copy(r->start, &r->games[item], NULL);
    for (uint32_t tic = FORK_TIC; tic < LAST_TIC && !status; tic++) {
        ndl_command commands[NDL_MAX_PLAYERS];
        ndl_demo_commands(r->demo, tic, commands);
        status = ndl_game_step(r->games[item], commands, NULL);
    }
    r->statuses[item] = status;
}

static void assert_copies_agree(const char *name)
{
    scenario s;
    open_scenario(name, &s);
    ndl_game *game = start_game(s.table, s.demo.rules);
    play_to(game, &s.demo, FORK_TIC);
    race r = {.demo = &s.demo, .start = game};
    ndl_pool *pool = ndl_pool_create(THREADS);
    ndl_pool_for(pool, THREADS, run_copy, &r);
    ndl_pool_free(pool);

    play_to(game, &s.demo, LAST_TIC);
    for (size_t i = 0; i < THREADS; i++) {
        assert_int_equal(r.statuses[i], NDL_OK);
        assert_true(games_are_equal(game, r.games[i]));
        ndl_game_free(r.games[i]);
    }
    ndl_game_free(game);
    close_scenario(&s);
}

TEST(copies_that_share_a_level_play_alike_on_several_threads)
{
    assert_copies_agree("zoo");
    assert_copies_agree("exits-map01");
}

// The fast one would spoil the others if games shared their definitions.
TEST(different_demos_give_the_same_verdicts_in_parallel)
{
    scenario s;
    open_scenario("zoo", &s);
    ndl_demo demos[THREADS] = {s.demo, s.demo, s.demo, s.demo};
    demos[1].rules.fast = true;
    demos[2].rules.skill = NDL_SKILL_BABY;
    ndl_demo_verdict together[THREADS], alone[THREADS];
    ndl_demos_play(s.table.content, demos, THREADS, &(ndl_playback_options){.threads = THREADS},
                   together);
    ndl_demos_play(s.table.content, demos, THREADS, &(ndl_playback_options){.threads = 1}, alone);
    assert_int_not_equal(together[0].objects, together[1].objects);
    assert_int_equal(together[0].objects, together[3].objects);
    for (size_t i = 0; i < THREADS; i++) {
        assert_int_equal(together[i].tics, s.demo.tic_count);
        assert_int_equal(together[i].objects, alone[i].objects);
        ndl_demo_verdict_free(&together[i]);
        ndl_demo_verdict_free(&alone[i]);
    }
    close_scenario(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_that_share_a_level_play_alike_on_several_threads),
        cmocka_unit_test(different_demos_give_the_same_verdicts_in_parallel),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}
