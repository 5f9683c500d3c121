// Real games on the simulated network: prediction, sounds, departures, desyncs and recording.
#include "base/hash.h"
#include "game/game.h"
#include "lockstep/wire.h"
#include "netgame/netgame.h"
#include "sim/actors/players.h"
#include "support/allocations.h"
#include "support/sketch.h"
#include "support/testing.h"

enum { PLAYERS = 3, TIC_MS = 28, RUN = 50, EXIT_LINE = 52, FIRST_START = 1, DEATHMATCH_START = 11 };

static const wire_weather slow = {.delay = 50};
static const wire_weather rough = {.loss = 10, .duplication = 10, .delay = 25, .jitter = 50};

typedef struct gamer {
    ndl_netgame *netgame;
    const ndl_lockstep_status *status;
    const ndl_game *shown;
    uint32_t shots_fired, shots_heard; // By its own pistol, in the true game and in the events.
} gamer;

typedef struct party {
    ndl_stack *stack;
    ndl_content *content;
    wire *wire;
    gamer gamers[PLAYERS];
} party;

// A hall with the players in a row, facing east and an exit.
static void load_hall(party *p)
{
    sketch s = sketch_new();
    int hall = sketch_sector(&s, 0, 128);
    sketch_box(&s, (point){0, 0}, (point){2048, 512}, hall, NO_SECTOR);
    int exit = sketch_line(&s, (point){1900, 500}, (point){1900, 12}, hall, hall);
    s.map.lines[exit].special = EXIT_LINE;
    for (int i = 0; i < NDL_MAX_PLAYERS; i++) {
        sketch_thing(&s, (point){64, 64 + 128 * i}, FIRST_START + i);
        sketch_thing(&s, (point){256 + 128 * i, 256}, DEATHMATCH_START);
    }
    const char *path = sketch_save(&s, "hall.wad");
    sketch_free(&s);
    ndl_error err;
    ndl_stack_options options = {.iwad = freedoom_path("freedm")};
    assert_ok(ndl_stack_open(&path, 1, &options, &p->stack, &err));
    assert_ok(ndl_content_load(p->stack, NULL, &p->content, &err));
}

// Only the last player records.
static party gather(wire_weather weather, ndl_rules rules, bool records)
{
    party p = {0};
    load_hall(&p);
    p.wire = wire_new(1, weather);
    for (uint32_t i = 0; i < PLAYERS; i++) {
        ndl_netgame_options options = {.lockstep = wire_options(p.wire, i),
                                       .rules = i ? (ndl_rules){0} : rules,
                                       .records = records && i == PLAYERS - 1};
        options.lockstep.players = i ? 0 : PLAYERS;
        gamer *g = &p.gamers[i];
        ndl_error err;
        assert_ok(ndl_netgame_create(p.content, &options, &g->netgame, &err));
        p.wire->nodes[i].machine = ndl_netgame_lockstep(g->netgame);
        g->status = ndl_lockstep_status_of(p.wire->nodes[i].machine);
        for (int step = 0; step < 500; step++)
            wire_step(p.wire);
    }
    return p;
}

static void disperse(party *p)
{
    for (size_t i = 0; i < PLAYERS; i++)
        ndl_netgame_free(p->gamers[i].netgame);
    free(p->wire);
    ndl_content_free(p->content);
    ndl_stack_close(p->stack);
}

static const ndl_object *body_in(const ndl_game *game, uint32_t player)
{
    uint32_t count;
    return &ndl_world_objects(&game->world, &count)[ndl_world_player(&game->world, player)->body];
}

static uint32_t count_shots(const gamer *g, const ndl_game *game, const ndl_event *events,
                            uint32_t count)
{
    uint32_t shots = 0, body = ndl_world_player(&game->world, g->status->player)->body;
    for (const ndl_event *e = events; e < events + count; e++)
        shots += e->kind == NDL_EVENT_SOUND && e->value == NDL_SOUND_PISTOL && e->object == body;
    return shots;
}

static void on_tic(void *context, const ndl_game *game)
{
    gamer *g = context;
    uint32_t count;
    const ndl_event *events = ndl_world_events(&game->world, &count);
    g->shots_fired += count_shots(g, game, events, count);
}

static void on_events(void *context, const ndl_game *game, const ndl_event *events, uint32_t count)
{
    gamer *g = context;
    g->shots_heard += count_shots(g, game, events, count);
}

// NULL gives no commands, so that the true games catch up.
static void run_tic(party *p, const ndl_command *commands)
{
    for (int ms = 0; ms < TIC_MS; ms += WIRE_STEP_MS)
        wire_step(p->wire);
    for (size_t i = 0; i < PLAYERS; i++) {
        gamer *g = &p->gamers[i];
        const ndl_netgame_observer observer = {on_tic, on_events, g};
        ndl_error err;
        if (commands)
            ndl_netgame_submit(g->netgame, commands[i]);
        assert_ok(ndl_netgame_advance(g->netgame, observer, &err));
        assert_ok(ndl_netgame_predict(g->netgame, observer, &g->shown, &err));
    }
}

static void run_tics(party *p, const ndl_command *commands, int count)
{
    while (count--)
        run_tic(p, commands);
}

static void run_at_random(party *p, uint64_t seed, int count)
{
    while (count--) {
        ndl_command commands[PLAYERS];
        for (ndl_command *c = commands; c < commands + PLAYERS; c++) {
            c->forward = (int8_t)((int)ndl_random_below(&seed, 2 * RUN) - RUN);
            c->right = (int8_t)((int)ndl_random_below(&seed, 2 * RUN) - RUN);
            c->turn = (int16_t)ndl_random_below(&seed, 2000);
            c->buttons = (uint8_t)ndl_random_below(&seed, 4);
        }
        run_tic(p, commands);
    }
}

static void assert_same_games(const ndl_game *a, const ndl_game *b)
{
    ndl_buffer first, second;
    ndl_error err;
    assert_ok(ndl_game_save(a, &first, &err));
    assert_ok(ndl_game_save(b, &second, &err));
    assert_int_equal(first.size, second.size);
    assert_true(memcmp(first.data, second.data, first.size) == 0);
    ndl_buffer_free(&first);
    ndl_buffer_free(&second);
}

static const ndl_command idle[PLAYERS];

TEST(our_movement_shows_at_once_at_100_ms_and_then_comes_true)
{
    party p = gather(slow, (ndl_rules){0}, false);
    const gamer *g = &p.gamers[1];
    run_tics(&p, idle, 20);
    ndl_fixed start = body_in(g->shown, 1)->x;
    run_tic(&p, (ndl_command[PLAYERS]){[1] = {.forward = RUN, .turn = 300}});
    ndl_object predicted = *body_in(g->shown, 1);
    assert_true(predicted.x > start);
    assert_int_equal(predicted.angle, 300 << 16);
    assert_true(g->status->submitted - g->status->taken >= 4);
    assert_int_equal(body_in(ndl_netgame_game(g->netgame), 1)->x, start);

    run_tics(&p, NULL, 20);
    assert_ptr_equal(g->shown, ndl_netgame_game(g->netgame));
    assert_int_equal(body_in(g->shown, 1)->x, predicted.x);
    disperse(&p);
}

TEST(a_wrong_guess_about_another_player_is_corrected)
{
    party p = gather(slow, (ndl_rules){0}, false);
    const ndl_command running[PLAYERS] = {[2] = {.forward = RUN}};
    run_tics(&p, running, 20);
    run_tics(&p, idle, 3);
    ndl_fixed guess = body_in(p.gamers[1].shown, 2)->x, truth = body_in(p.gamers[2].shown, 2)->x;
    assert_true(guess > truth);
    run_tics(&p, idle, 10);
    assert_int_equal(body_in(p.gamers[1].shown, 2)->x, body_in(p.gamers[2].shown, 2)->x);
    disperse(&p);
}

TEST(our_shot_is_heard_at_once_and_only_once)
{
    party p = gather(rough, (ndl_rules){0}, false);
    const gamer *g = &p.gamers[1];
    for (int tic = 0; !g->shots_heard; tic++) {
        require(tic < 100);
        run_tic(&p, (ndl_command[PLAYERS]){[1] = {.buttons = NDL_BUTTON_FIRE}});
    }
    assert_int_equal(g->shots_fired, 0);
    run_at_random(&p, 1, 500);
    run_tics(&p, NULL, 20);
    for (g = p.gamers; g < p.gamers + PLAYERS; g++) {
        assert_true(g->shots_fired > 15);
        assert_int_equal(g->shots_heard, g->shots_fired);
    }
    disperse(&p);
}

TEST(a_shot_that_another_players_pause_moves_is_heard_only_once)
{
    for (int pause_at = 0; pause_at < 20; pause_at++) {
        party p = gather(slow, (ndl_rules){0}, false);
        for (int tic = -20; tic < 80; tic++) {
            bool toggles = tic == pause_at || tic == pause_at + 1 + pause_at % 2 * 40;
            run_tic(&p, (ndl_command[PLAYERS]){{.buttons = toggles ? NDL_BUTTON_PAUSE : 0},
                                               {.buttons = NDL_BUTTON_FIRE}});
        }
        run_tics(&p, NULL, 20);
        assert_int_equal(p.gamers[1].shots_heard, p.gamers[1].shots_fired);
        disperse(&p);
    }
}

static ndl_demo recording_of(const gamer *g, ndl_buffer *file)
{
    ndl_demo demo;
    ndl_error err;
    assert_ok(ndl_recorder_encode(ndl_netgame_recording(g->netgame), file, &err));
    assert_ok(ndl_demo_parse("recording", ndl_buffer_bytes(*file), &demo, &err));
    return demo;
}

// The replay has no prediction, so it also shows that prediction left the true games alone.
static void assert_recording_replays(ndl_complevel complevel)
{
    const ndl_rules rules = {
        .mode = NDL_MODE_ALTDEATH, .skill = 4, .fast = true, .complevel = complevel, .seed = 7};
    party p = gather(rough, rules, true);
    run_at_random(&p, 2, 700);
    run_tic(&p, (ndl_command[PLAYERS]){{.forward = INT8_MIN}, {.buttons = NDL_BUTTON_SAVE}});
    run_tics(&p, NULL, 20);
    ndl_buffer file;
    ndl_demo demo = recording_of(&p.gamers[2], &file);
    assert_int_equal(demo.tic_count, 701);
    assert_int_equal(demo.viewpoint, 2);
    assert_int_equal(demo.rules.mode, NDL_MODE_ALTDEATH);
    assert_int_equal(demo.rules.complevel, complevel);
    ndl_game *replay;
    ndl_error err;
    assert_ok(ndl_game_create(p.content, &demo.rules, (ndl_listener){0}, &replay, &err));
    ndl_command commands[NDL_MAX_PLAYERS] = {{0}};
    for (uint32_t tic = 0; tic < demo.tic_count; tic++) {
        ndl_demo_commands(&demo, tic, commands);
        assert_ok(ndl_game_step(replay, commands, &err));
    }
    assert_int_equal(commands[1].buttons, 0);
    for (size_t i = 0; i < PLAYERS; i++)
        assert_same_games(replay, ndl_netgame_game(p.gamers[i].netgame));
    ndl_game_free(replay);
    ndl_buffer_free(&file);
    disperse(&p);
}

TEST(a_recording_replays_to_the_same_game_that_everyone_has)
{
    assert_recording_replays(NDL_COMPLEVEL_VANILLA);
    assert_recording_replays(NDL_COMPLEVEL_BOOM);
    assert_recording_replays(NDL_COMPLEVEL_MBF);
    assert_recording_replays(NDL_COMPLEVEL_MBF21);
}

TEST(the_rest_play_on_when_one_leaves_and_the_recording_ends_there)
{
    party p = gather(rough, (ndl_rules){0}, true);
    run_at_random(&p, 3, 50);
    ndl_lockstep_leave(p.wire->nodes[1].machine);
    run_at_random(&p, 4, 100);
    run_tics(&p, NULL, 20);
    const ndl_game *game = ndl_netgame_game(p.gamers[0].netgame);
    assert_int_equal(ndl_game_tic(game), 150);
    assert_false(ndl_world_player(&game->world, 1)->flags & NDL_PLAYER_PRESENT);
    assert_same_games(game, ndl_netgame_game(p.gamers[2].netgame));
    ndl_buffer file;
    assert_int_equal(recording_of(&p.gamers[2], &file).tic_count, 50);
    ndl_buffer_free(&file);
    disperse(&p);
}

TEST(one_bullet_too_many_is_a_desync_at_the_next_tic)
{
    party p = gather(rough, (ndl_rules){0}, false);
    run_tics(&p, idle, 40);
    run_tics(&p, NULL, 20);
    ndl_player_at(&p.gamers[1].netgame->game->world, 0)->ammo[0]++;
    run_tics(&p, idle, 40);
    assert_int_equal(p.gamers[1].status->end, NDL_END_DESYNC);
    assert_contains(p.wire->nodes[2].news, "Indigo went out of sync with the host at tic 41\n");
    disperse(&p);
}

TEST(prediction_stops_at_an_exit)
{
    party p = gather(slow, (ndl_rules){0}, false);
    const gamer *g = &p.gamers[1];
    for (int tic = 0; !tic || ndl_game_phase(g->shown) == NDL_PHASE_LEVEL; tic++) {
        require(tic < 300);
        run_tic(&p, (ndl_command[PLAYERS]){[1] = {.forward = RUN}});
        assert_int_equal(ndl_game_phase(g->shown), ndl_game_phase(ndl_netgame_game(g->netgame)));
    }
    disperse(&p);
}

TEST(the_hosts_timer_ends_everyones_level)
{
    party p = gather(rough, (ndl_rules){.mode = NDL_MODE_DEATHMATCH, .time_limit = 300}, false);
    run_tics(&p, idle, 320);
    for (const gamer *g = p.gamers; g < p.gamers + PLAYERS; g++) {
        assert_int_equal(ndl_game_phase(g->shown), NDL_PHASE_TALLY);
        assert_int_equal(ndl_world_status(&g->shown->world)->time, 300);
    }
    disperse(&p);
}

static ndl_status play_briefly(void *context, ndl_error *err)
{
    party *p = context;
    ndl_netgame *games[2] = {NULL, NULL};
    ndl_status status = NDL_OK;
    p->wire->in_flight = 0;
    p->wire->nodes[0].machine = p->wire->nodes[1].machine = NULL;
    for (uint32_t i = 0; i < 2 && !status; i++) {
        ndl_netgame_options options = {.lockstep = wire_options(p->wire, i), .records = true};
        options.lockstep.players = i ? 0 : 2;
        status = ndl_netgame_create(p->content, &options, &games[i], err);
        p->wire->nodes[i].machine = status ? NULL : ndl_netgame_lockstep(games[i]);
    }
    for (uint32_t step = 0; step < 40 && !status; step++) {
        const ndl_game *shown;
        wire_step(p->wire);
        ndl_netgame_submit(games[step % 2], (ndl_command){0});
        status = ndl_netgame_advance(games[step % 2], (ndl_netgame_observer){0}, err);
        if (!status)
            status = ndl_netgame_predict(games[step % 2], (ndl_netgame_observer){0}, &shown, err);
    }
    require(status || ndl_game_tic(ndl_netgame_game(games[1])) > 0);
    ndl_netgame_free(games[0]);
    ndl_netgame_free(games[1]);
    return status;
}

TEST(a_network_game_survives_failed_allocations)
{
    party p = {0};
    load_hall(&p);
    p.wire = wire_new(1, (wire_weather){0});
    assert_survives_failed_allocations(play_briefly, &p);
    disperse(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_movement_shows_at_once_at_100_ms_and_then_comes_true),
        cmocka_unit_test(a_wrong_guess_about_another_player_is_corrected),
        cmocka_unit_test(our_shot_is_heard_at_once_and_only_once),
        cmocka_unit_test(a_shot_that_another_players_pause_moves_is_heard_only_once),
        cmocka_unit_test(a_recording_replays_to_the_same_game_that_everyone_has),
        cmocka_unit_test(the_rest_play_on_when_one_leaves_and_the_recording_ends_there),
        cmocka_unit_test(one_bullet_too_many_is_a_desync_at_the_next_tic),
        cmocka_unit_test(prediction_stops_at_an_exit),
        cmocka_unit_test(the_hosts_timer_ends_everyones_level),
        cmocka_unit_test(a_network_game_survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
