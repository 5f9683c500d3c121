// What a machine does with packets that no well-behaved one sends.
#include <zlib.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/writer.h"
#include "lockstep/machine.h"
#include "lockstep/table.h"
#include "support/testing.h"

static const wire_weather calm = {.delay = 10};

static ndl_link *link_to_host(table *t, uint32_t node)
{
    return &t->players[node].machine->peers[0].link;
}

static void assert_all_play_on(table *t, uint32_t players, uint32_t present)
{
    uint32_t before = t->players[0].status->taken;
    table_run(t, 1000);
    assert_in_range(t->players[0].status->taken - before, 30, 40);
    for (const table_player *p = t->players; p < t->players + players; p++) {
        if (present >> (p - t->players) & 1)
            assert_int_equal(p->present[before + 20], present);
    }
}

static ndl_bytes sealed(uint8_t *packet, size_t size)
{
    size_t body = size - NDL_LINK_CHECKSUM_SIZE;
    ndl_put_32(packet + body, (uint32_t)crc32_z(0, packet, body));
    return (ndl_bytes){packet, size};
}

TEST(junk_and_oversized_packets_are_dropped_and_counted)
{
    static uint8_t packet[65536];
    table *t = table_started(1, calm, 2);
    uint64_t random = 1, count = 0;
    for (uint32_t size = 0; size < sizeof packet; size += 1 + size / 8, count++) {
        for (size_t i = 0; i < size; i++)
            packet[i] = (uint8_t)ndl_random_below(&random, 256);
        memcpy(packet, "NDLN\1", NDL_LINK_GREETING_SIZE);
        if (size > NDL_LOCKSTEP_MAX_PACKET ||
            (size >= NDL_LINK_CHECKSUM_SIZE &&
             size < NDL_LINK_HEADER_SIZE + NDL_LINK_CHECKSUM_SIZE))
            sealed(packet, size);
        ndl_lockstep_receive(t->players[0].machine, 1, (ndl_bytes){packet, size});
        ndl_lockstep_receive(t->players[0].machine, size + 2, (ndl_bytes){packet, size});
        ndl_lockstep_receive(t->players[1].machine, 0, (ndl_bytes){packet, size});
        table_run(t, 10);
    }
    assert_int_equal(t->players[0].status->dropped_packets, 2 * count);
    assert_int_equal(t->players[1].status->dropped_packets, count);
    assert_all_play_on(t, 2, 3);
    table_free(t);
}

static void count_bytes_from_host(void *total, uint32_t from, ndl_bytes packet)
{
    *(size_t *)total += from ? 0 : packet.size;
}

TEST(a_flood_from_strangers_is_dropped_and_not_answered_in_kind)
{
    table *t = table_started(1, calm, 2);
    ndl_lockstep *host = t->players[0].machine;
    static ndl_link stranger;
    uint8_t packet[NDL_LOCKSTEP_MAX_PACKET];
    ndl_bytes bytes = {packet, ndl_link_pack(&stranger, 0, packet)};
    size_t answered = 0, flooded = 0;
    t->wire->tap = count_bytes_from_host;
    t->wire->tap_context = &answered;
    for (uint32_t link = 2; link < NDL_LOCKSTEP_MAX_LINKS; link++)
        ndl_lockstep_link_opened(host, link);
    for (int step = 0; step < 100; step++, table_run(t, 10)) {
        for (uint32_t i = 0; i < 6000; i++, flooded++)
            ndl_lockstep_receive(host, 2 + i % (NDL_LOCKSTEP_MAX_LINKS - 2), bytes);
    }
    assert_true(t->players[0].status->dropped_packets > flooded * 9 / 10);
    assert_true(answered < flooded * bytes.size / 100);
    assert_true(t->players[1].status->taken >= 30);

    table_run(t, NDL_LOCKSTEP_JOINING_TIMEOUTS * NDL_LOCKSTEP_TIMEOUT_MS + 2000);
    for (uint32_t link = 2; link < NDL_LOCKSTEP_MAX_LINKS; link++)
        assert_int_equal(host->peers[link].stage, NDL_PEER_CLOSED);
    assert_all_play_on(t, 2, 3);
    table_free(t);
}

TEST(a_flood_of_chat_is_cut_to_a_trickle)
{
    table *t = table_started(1, calm, 3);
    for (int i = 0; i < 1000; i++, table_run(t, WIRE_STEP_MS))
        ndl_lockstep_say(t->players[1].machine, "#");
    size_t lines = 0;
    for (const char *c = t->wire->nodes[2].news; *c; c++)
        lines += *c == '#';
    assert_in_range(lines, 8, 12);
    assert_all_play_on(t, 3, 7);
    table_free(t);
}

TEST(both_sides_name_another_version_of_the_protocol)
{
    uint8_t packet[NDL_LINK_GREETING_SIZE + NDL_LINK_CHECKSUM_SIZE] = "NDLN\x09";
    table *t = table_new(1, calm);
    table_add(t, 0, (ndl_lockstep_options){.players = 2});
    table_add(t, 1, (ndl_lockstep_options){0});
    ndl_lockstep_receive(t->players[0].machine, 1, sealed(packet, sizeof packet));
    ndl_lockstep_receive(t->players[1].machine, 0, sealed(packet, sizeof packet));
    assert_contains(t->wire->nodes[0].news, "it speaks protocol 9, and the host speaks protocol 2");
    assert_string_equal(t->players[1].status->end_text,
                        "the host speaks protocol 9, and this Nodeline speaks protocol 2");
    table_free(t);
}

TEST(the_layout_of_packets_and_messages_is_version_2)
{
    static ndl_link link = {.acknowledged = 0x0201, .received = 0x0403};
    const uint8_t expected[] = {'N', 'D', 'L', 'N', 2, 0, 3, 4, 0, 0, 1, 2, 0, 0, 9, 2, 0, 0, 'a'};
    uint8_t packet[NDL_LOCKSTEP_MAX_PACKET];
    ndl_link_post(&link, NDL_MESSAGE_CHAT, "\0a", 2);
    assert_int_equal(ndl_link_pack(&link, 0, packet), sizeof expected + NDL_LINK_CHECKSUM_SIZE);
    assert_memory_equal(packet, expected, sizeof expected);
    assert_int_equal(sizeof(ndl_join_message), 49);
    assert_int_equal(sizeof(ndl_manifest), 9 + NDL_LOCKSTEP_MAX_FILES * 96);
    assert_int_equal(sizeof(ndl_roster_message), 196);
    assert_int_equal(sizeof(ndl_tic_message), 30);
    assert_int_equal(sizeof(ndl_departure_message), 10);
}

TEST(a_player_who_breaks_the_protocol_is_dropped)
{
    const struct {
        uint8_t kind;
        size_t size, times;
    } cases[] = {
        {0, 0, 1},
        {NDL_MESSAGE_TIC, sizeof(ndl_tic_message), 1},
        {NDL_MESSAGE_JOIN, sizeof(ndl_join_message) + 9, 1},
        {NDL_MESSAGE_COMMAND, sizeof(ndl_lockstep_command) - 1, 1},
        {NDL_MESSAGE_COMMAND, sizeof(ndl_lockstep_command), NDL_LOCKSTEP_WINDOW + 1},
        {NDL_MESSAGE_HASH, 4, 3}, // More than there have been tics.
        {NDL_MESSAGE_CHAT, 0, 1},
    };
    const uint8_t zeroes[128] = {0};
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        table *t = table_started(i, calm, 3);
        t->players[0].tic_us = t->players[2].tic_us = 0;
        for (size_t time = 0; time < cases[i].times; time++)
            ndl_link_post(link_to_host(t, 2), cases[i].kind, zeroes, cases[i].size);
        for (int step = 0; step < 50; step++)
            wire_step(t->wire);
        assert_contains(t->wire->nodes[1].news, "Brown sent a message that makes no sense");
        assert_int_equal(t->players[2].status->end, NDL_END_DROPPED);
        assert_int_equal(t->players[1].status->stage, NDL_LOCKSTEP_PLAYING);
        table_free(t);
    }
}

static void post_nonsense(ndl_link *link, uint64_t *random)
{
    static const size_t sizes[] = {0, 1, 4, 5, 10, 22, 32, 58, 84, 154, 300, 13000};
    static uint8_t body[13000];
    size_t size = sizes[ndl_random_below(random, NDL_COUNT(sizes))];
    uint32_t bound = ndl_random_below(random, 4) ? 5 : 256; // Small numbers pass more checks.
    for (size_t i = 0; i < size; i++)
        body[i] = (uint8_t)ndl_random_below(random, bound);
    ndl_link_post(link, (uint8_t)ndl_random_below(random, NDL_MESSAGE_FAREWELL + 2), body, size);
}

static void take_all(const table_player *p)
{
    ndl_lockstep_submit(p->machine, (ndl_lockstep_command){0});
    while (ndl_lockstep_peek(p->machine))
        ndl_lockstep_take(p->machine, 0);
    const ndl_lockstep_status *status = p->status;
    require(status->taken <= status->submitted && status->joined <= status->players &&
            status->players <= NDL_LOCKSTEP_MAX_PLAYERS && status->player <= status->joined);
}

// Node 1 and the host tell each other nonsense at any stage. Node 2 must never notice.
TEST(nonsense_in_sound_packets_harms_only_its_own_link)
{
    uint32_t ended = 0;
    for (uint64_t seed = 0; seed < 1500; seed++) {
        table *t = table_new(seed, (wire_weather){0});
        for (uint32_t node = 0; node < 3; node++)
            table_add(t, node, (ndl_lockstep_options){.players = node ? 0 : 3 + seed % 2});
        uint64_t random = seed;
        ndl_link *link = seed % 3 ? &t->players[0].machine->peers[1].link : link_to_host(t, 1);
        for (uint32_t step = 0, first = ndl_random_below(&random, 20); step < 60; step++) {
            if (step >= first && step < first + 3)
                post_nonsense(link, &random);
            wire_step(t->wire);
            for (uint32_t node = 0; node < 3; node++)
                take_all(&t->players[node]);
        }
        ended += t->players[1].status->end != NDL_END_NONE;
        assert_int_equal(t->players[0].status->end, NDL_END_NONE);
        assert_int_equal(t->players[2].status->end, NDL_END_NONE);
        for (const char *c = t->wire->nodes[1].news; *c; c++)
            assert_true(*c == '\n' || (*c >= ' ' && *c <= '~'));
        table_free(t);
    }
    assert_true(ended > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(junk_and_oversized_packets_are_dropped_and_counted),
        cmocka_unit_test(a_flood_from_strangers_is_dropped_and_not_answered_in_kind),
        cmocka_unit_test(a_flood_of_chat_is_cut_to_a_trickle),
        cmocka_unit_test(both_sides_name_another_version_of_the_protocol),
        cmocka_unit_test(the_layout_of_packets_and_messages_is_version_2),
        cmocka_unit_test(a_player_who_breaks_the_protocol_is_dropped),
        cmocka_unit_test(nonsense_in_sound_packets_harms_only_its_own_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
