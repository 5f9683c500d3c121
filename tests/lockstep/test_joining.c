#include <stdio.h>

#include "base/hash.h"
#include "base/memory.h"
#include "lockstep/table.h"
#include "support/allocations.h"
#include "support/testing.h"

static const wire_weather rough = {.loss = 20, .duplication = 10, .delay = 20, .jitter = 40};

TEST(the_game_starts_when_the_last_player_joins)
{
    table *t = table_new(1, rough);
    const ndl_lockstep_status *host =
        table_add(t, 0,
                  (ndl_lockstep_options){.players = 3, .name = "Ada", .terms = {.bytes = {7}}})
            ->status;
    const ndl_lockstep_status *first = table_add(t, 1, (ndl_lockstep_options){.wishes = 4})->status;
    table_run(t, 3 * NDL_LOCKSTEP_TIMEOUT_MS);
    assert_int_equal(host->stage, NDL_LOCKSTEP_LOBBY);
    assert_int_equal(first->stage, NDL_LOCKSTEP_LOBBY);
    assert_int_equal(first->joined, 2);
    assert_int_equal(first->terms.bytes[0], 7);
    assert_int_equal(host->submitted, 0);

    table_add(t, 2, (ndl_lockstep_options){.name = "Bo\x1b[2J with a long name", .wishes = 1});
    table_run(t, 2000);
    for (uint32_t i = 0; i < 3; i++) {
        const ndl_lockstep_status *status = t->players[i].status;
        assert_int_equal(status->stage, NDL_LOCKSTEP_PLAYING);
        assert_int_equal(status->player, i);
        assert_int_equal(status->wishes, 5);
        assert_string_equal(status->names[0], "Ada");
        assert_string_equal(status->names[1], "Indigo");
        assert_string_equal(status->names[2], "Bo?[2J with a l");
        assert_contains(t->wire->nodes[i].news, "joined (3 of 3)");
    }

    const ndl_lockstep_status *late = table_add(t, 3, (ndl_lockstep_options){0})->status;
    table_run(t, 4000);
    assert_int_equal(late->stage, NDL_LOCKSTEP_ENDED);
    assert_string_equal(late->end_text, "the game has already started");
    assert_int_equal(host->stage, NDL_LOCKSTEP_PLAYING);
    table_free(t);
}

TEST(later_players_move_up_when_one_leaves_the_lobby)
{
    table *t = table_new(2, rough);
    table_add(t, 0, (ndl_lockstep_options){.players = 4});
    for (uint32_t node = 1; node < WIRE_NODES - 1; node++) {
        if (node == 3)
            ndl_lockstep_leave(t->players[1].machine);
        table_run(t, 1000);
        table_add(t, node, (ndl_lockstep_options){.wishes = node == 1});
        table_run(t, 2000);
    }
    assert_contains(t->wire->nodes[2].news, "Indigo left the game");
    for (uint32_t node = 2; node < WIRE_NODES - 1; node++) {
        assert_int_equal(t->players[node].status->player, node - 1);
        assert_int_equal(t->players[node].status->wishes, 0);
        assert_int_equal(t->players[node].present[10], 15);
    }
    table_free(t);
}

// Returns why the guest was refused, or "" if it got in.
static const char *try_joining(ndl_lockstep_options host, ndl_lockstep_options guest)
{
    static char text[256];
    table *t = table_new(3, rough);
    host.players = 2;
    table_add(t, 0, host);
    const ndl_lockstep_status *status = table_add(t, 1, guest)->status;
    table_run(t, 5000);
    assert_int_equal(status->end, status->has_started ? NDL_END_NONE : NDL_END_REFUSED);
    assert_int_equal(t->players[0].status->has_started, status->has_started);
    if (guest.file_count)
        assert_contains(t->wire->nodes[0].news, status->end_text);
    snprintf(text, sizeof text, "%s", status->end_text);
    table_free(t);
    return text;
}

TEST(a_mismatch_names_the_file)
{
    const ndl_lockstep_file game = {"/x/game.wad", {{1}}}, map = {"map.wad", {{2}}},
                            patch = {"a.deh", {{3}}}, newer = {"new/map.wad", {{4}}},
                            renamed = {"copy.wad", {{2}}}, odd = {"\x1b.wad", {{5}}};
    const ndl_lockstep_file hosts[] = {game, map, patch};
    const struct {
        ndl_lockstep_file files[4];
        size_t count;
        const char *refusal;
    } cases[] = {
        {{game, map, patch}, 3, ""},
        {{game, renamed, patch}, 3, ""},
        {{game, newer, patch}, 3, "map.wad differs from the host's file of that name"},
        {{odd, map, patch}, 3, "?.wad is loaded where the host has game.wad"},
        {{game, patch}, 2, "map.wad is not loaded, but the host has it"},
        {{game, map}, 2, "a.deh is not loaded, but the host has it"},
        {{game, map, patch, patch}, 4, "a.deh is loaded, but not by the host"},
        {{game, odd, map, patch}, 4, "?.wad is loaded, but not by the host"},
        {{game, patch, map}, 3, "a.deh is loaded too soon: the host has map.wad before it"},
    };
    ndl_lockstep_options host = {.files = hosts, .file_count = NDL_COUNT(hosts)}, guest = host;
    guest.variant = (uint64_t)1 << 40;
    assert_contains(try_joining(host, guest), "game version");
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        guest = (ndl_lockstep_options){.files = cases[i].files, .file_count = cases[i].count};
        assert_string_equal(try_joining(host, guest), cases[i].refusal);
    }
}

TEST(the_longest_list_of_files_is_compared_to_its_end)
{
    ndl_lockstep_file files[NDL_LOCKSTEP_MAX_FILES];
    for (size_t i = 0; i < NDL_COUNT(files); i++)
        files[i] = (ndl_lockstep_file){i + 1 < NDL_COUNT(files) ? "a" : "last", {{(uint8_t)i}}};
    ndl_lockstep_options all = {.files = files, .file_count = NDL_COUNT(files)}, fewer = all;
    fewer.file_count--;
    assert_string_equal(try_joining(all, all), "");
    assert_string_equal(try_joining(fewer, all), "last is loaded, but not by the host");
}

static ndl_digest count_challenges(void *context)
{
    static uint8_t count;
    (void)context;
    return (ndl_digest){{++count}};
}

// Only the last byte depends on the password, so all of a proof must be compared.
static ndl_digest weak_proof(void *password, const ndl_digest *challenge)
{
    return (ndl_digest){{[31] = (uint8_t)(challenge->bytes[0] + *(char *)password)}};
}

static ndl_digest replay_first_proof(void *password, const ndl_digest *challenge)
{
    static ndl_digest first;
    first = first.bytes[31] ? first : weak_proof(password, challenge);
    return first;
}

TEST(only_a_fresh_proof_of_the_password_lets_a_player_in)
{
    const ndl_lockstep_options none = {0},
                               right = {.password = {count_challenges, weak_proof, "a"}},
                               wrong = {.password = {count_challenges, weak_proof, "b"}},
                               replay = {.password = {count_challenges, replay_first_proof, "a"}};
    assert_string_equal(try_joining(right, right), "");
    assert_string_equal(try_joining(none, right), "");
    assert_string_equal(try_joining(right, none), "the game needs a password");
    assert_string_equal(try_joining(right, wrong), "the password is wrong");
    assert_string_equal(try_joining(right, replay), "");
    assert_string_equal(try_joining(right, replay), "the password is wrong");

    ndl_lockstep_options with_file = right;
    with_file.files = &(ndl_lockstep_file){"secret.wad", {{1}}};
    with_file.file_count = 1;
    assert_string_equal(try_joining(with_file, wrong), "the password is wrong");
}

TEST(a_guest_gives_up_on_a_host_that_does_not_answer)
{
    table *t = table_new(4, rough);
    const ndl_lockstep_status *guest = table_add(t, 1, (ndl_lockstep_options){0})->status;
    table_run(t, NDL_LOCKSTEP_JOINING_TIMEOUTS * NDL_LOCKSTEP_TIMEOUT_MS - 100);
    assert_int_equal(guest->stage, NDL_LOCKSTEP_JOINING);
    table_run(t, 3000);
    assert_int_equal(guest->stage, NDL_LOCKSTEP_ENDED);
    assert_string_equal(guest->end_text, "the host does not answer");
    table_free(t);
}

static ndl_status create(void *options, ndl_error *err)
{
    ndl_lockstep *machine;
    ndl_status status = ndl_lockstep_create(options, &machine, err);
    ndl_lockstep_free(machine);
    return status;
}

TEST(bad_options_and_a_lack_of_memory_are_reported)
{
    wire *w = wire_new(0, rough);
    ndl_lockstep_options options = wire_options(w, 0);
    assert_survives_failed_allocations(create, &options);
    assert_int_equal(create(NULL, NULL), NDL_ERROR_ARGUMENT);
    options.file_count = NDL_LOCKSTEP_MAX_FILES + 1;
    assert_int_equal(create(&options, NULL), NDL_ERROR_LIMIT);
    options.players = NDL_LOCKSTEP_MAX_PLAYERS + 1;
    assert_int_equal(create(&options, NULL), NDL_ERROR_ARGUMENT);
    free(w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_game_starts_when_the_last_player_joins),
        cmocka_unit_test(later_players_move_up_when_one_leaves_the_lobby),
        cmocka_unit_test(a_mismatch_names_the_file),
        cmocka_unit_test(the_longest_list_of_files_is_compared_to_its_end),
        cmocka_unit_test(only_a_fresh_proof_of_the_password_lets_a_player_in),
        cmocka_unit_test(a_guest_gives_up_on_a_host_that_does_not_answer),
        cmocka_unit_test(bad_options_and_a_lack_of_memory_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
