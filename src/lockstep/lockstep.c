// A machine's life, and its links: what hosts and guests have in common.
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "lockstep/machine.h"

enum {
    LINGER_MS = 2000, // For a farewell to be acknowledged.
    // A longer gap between updates is our own stall, which must not time the others out.
    LONGEST_STEP_MS = 500,
};

static ndl_status check_options(const ndl_lockstep_options *options, ndl_error *err)
{
    if (!options || !options->transport.send || !options->transport.close)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "a network game needs a transport");
    if (!options->password.prove != !options->password.make_challenge)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "a password needs both of its functions");
    if (options->players == 1 || options->players > NDL_LOCKSTEP_MAX_PLAYERS)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "a network game has 2 to %d players, not %u",
                        NDL_LOCKSTEP_MAX_PLAYERS, options->players);
    if (options->file_count > NDL_LOCKSTEP_MAX_FILES)
        return NDL_FAIL(err, NDL_ERROR_LIMIT,
                        "a network game can have %d WADs and patches, and this has %zu",
                        NDL_LOCKSTEP_MAX_FILES, options->file_count);
    return NDL_OK;
}

ndl_status ndl_lockstep_create(const ndl_lockstep_options *options, ndl_lockstep **out,
                               ndl_error *err)
{
    *out = NULL;
    ndl_status status = check_options(options, err);
    if (status)
        return status;
    uint32_t peer_count = options->players ? NDL_LOCKSTEP_MAX_LINKS : 1;
    ndl_lockstep *l = *out = calloc(1, sizeof *l + peer_count * sizeof *l->peers);
    if (!l)
        return ndl_out_of_memory(err);
    l->options = *options;
    l->options.name = NULL;
    l->options.files = NULL;
    l->options.timeout_ms = options->timeout_ms ? options->timeout_ms : NDL_LOCKSTEP_TIMEOUT_MS;
    l->peer_count = peer_count;
    ndl_manifest_fill(&l->manifest, options);
    ndl_copy_plain_text(l->seats[0].name, sizeof l->seats[0].name,
                        options->name ? options->name : "", SIZE_MAX);
    l->seats[0].wishes = options->wishes;
    if (ndl_is_host(l)) {
        l->status = (ndl_lockstep_status){.stage = NDL_LOCKSTEP_LOBBY,
                                          .players = options->players,
                                          .joined = 1,
                                          .terms = options->terms};
        ndl_publish_roster(l);
    } else {
        ndl_peer_enter(l, l->peers, NDL_PEER_STRANGER);
    }
    return NDL_OK;
}

void ndl_lockstep_free(ndl_lockstep *lockstep)
{
    free(lockstep);
}

const ndl_lockstep_status *ndl_lockstep_status_of(const ndl_lockstep *lockstep)
{
    return &lockstep->status;
}

void ndl_peer_enter(ndl_lockstep *l, ndl_peer *peer, ndl_peer_stage stage)
{
    peer->stage = stage;
    peer->since = l->now;
}

static bool is_heeded(const ndl_peer *peer)
{
    return peer->stage == NDL_PEER_STRANGER || peer->stage == NDL_PEER_PLAYER;
}

void ndl_post_to_players(ndl_lockstep *l, ndl_message kind, const void *body, size_t size)
{
    for (ndl_peer *peer = l->peers; peer < l->peers + l->peer_count; peer++) {
        if (peer->stage == NDL_PEER_PLAYER)
            ndl_link_post(&peer->link, (uint8_t)kind, body, size);
    }
}

bool ndl_read_whole(ndl_reader *body, void *out, size_t size)
{
    if (body->bytes.size != size)
        return false;
    memcpy(out, body->bytes.data, size);
    return true;
}

void ndl_lockstep_finish(ndl_lockstep *l, ndl_lockstep_end end, const char *format, ...)
{
    if (l->status.end)
        return;
    va_list args;
    va_start(args, format);
    vsnprintf(l->status.end_text, sizeof l->status.end_text, format, args);
    va_end(args);
    l->status.end = end;
    l->status.stage = NDL_LOCKSTEP_ENDING;
    for (ndl_peer *peer = l->peers; peer < l->peers + l->peer_count; peer++) {
        if (is_heeded(peer)) {
            ndl_link_post(&peer->link, NDL_MESSAGE_FAREWELL, NULL, 0);
            ndl_peer_enter(l, peer, NDL_PEER_CLOSING);
        }
    }
}

void ndl_lockstep_leave(ndl_lockstep *lockstep)
{
    ndl_lockstep_finish(lockstep, NDL_END_LEFT, "you left the game");
}

void ndl_lockstep_say(ndl_lockstep *l, const char *text)
{
    char body[1 + NDL_LOCKSTEP_MAX_CHAT + 1] = {0}, *line = body + 1;
    ndl_copy_plain_text(line, sizeof body - 1, text, SIZE_MAX);
    if (l->status.end || !line[0])
        return;
    if (ndl_is_host(l))
        ndl_host_pass_on_chat(l, 0, (ndl_bytes){(const uint8_t *)line, strlen(line)});
    else
        ndl_post_to_players(l, NDL_MESSAGE_CHAT, body, 1 + strlen(line));
}

void ndl_lockstep_link_closed(ndl_lockstep *l, uint32_t link)
{
    if (link >= l->peer_count)
        return;
    if (is_heeded(&l->peers[link]))
        ndl_part(l, &l->peers[link], NDL_DEPARTURE_LOST);
    l->peers[link].stage = NDL_PEER_CLOSED;
}

void ndl_lockstep_link_opened(ndl_lockstep *l, uint32_t link)
{
    if (!ndl_is_host(l) || link >= l->peer_count)
        return;
    ndl_lockstep_link_closed(l, link);
    ndl_peer *peer = &l->peers[link];
    memset(peer, 0, sizeof *peer);
    peer->link.heard_at = l->now;
    ndl_greet_stranger(l, peer);
}

static void hear_messages(ndl_lockstep *l, ndl_peer *peer)
{
    uint8_t kind;
    for (ndl_reader body; ndl_link_next(&peer->link, &kind, &body);) {
        if (!is_heeded(peer))
            continue;
        if (kind == NDL_MESSAGE_FAREWELL)
            ndl_part(l, peer, NDL_DEPARTURE_LEFT);
        else if (!(ndl_is_host(l) ? ndl_host_hear(l, peer, kind, &body)
                                  : ndl_guest_hear(l, kind, &body)))
            ndl_part(l, peer, NDL_DEPARTURE_BROKE_PROTOCOL);
    }
}

void ndl_lockstep_receive(ndl_lockstep *l, uint32_t link, ndl_bytes packet)
{
    ndl_peer *peer = link < l->peer_count ? &l->peers[link] : NULL;
    uint32_t version = 0;
    ndl_arrival arrival = peer && peer->stage != NDL_PEER_CLOSED
                              ? ndl_link_unpack(&peer->link, l->now, packet, &version)
                              : NDL_ARRIVAL_DROPPED;
    if (arrival == NDL_ARRIVAL_TAKEN)
        hear_messages(l, peer);
    else if (arrival == NDL_ARRIVAL_DROPPED || peer->stage != NDL_PEER_STRANGER)
        l->status.dropped_packets++;
    else if (ndl_is_host(l))
        ndl_refuse_version(l, peer, version);
    else
        ndl_lockstep_finish(l, NDL_END_REFUSED,
                            "the host speaks protocol %u, and this Nodeline speaks protocol %d",
                            version, NDL_LOCKSTEP_PROTOCOL);
}

// A stranger has only so long to be let in, however much it talks.
static void watch_for_timeout(ndl_lockstep *l, ndl_peer *peer)
{
    bool is_late =
        peer->stage == NDL_PEER_STRANGER
            ? l->now - peer->since > (uint64_t)NDL_LOCKSTEP_JOINING_TIMEOUTS * l->options.timeout_ms
            : l->now - peer->link.heard_at > l->options.timeout_ms;
    if (is_late || peer->link.overflowed)
        ndl_part(l, peer, NDL_DEPARTURE_LOST);
}

static void serve_link(ndl_lockstep *l, uint32_t link)
{
    const ndl_lockstep_transport *transport = &l->options.transport;
    ndl_peer *peer = &l->peers[link];
    if (ndl_link_is_due(&peer->link, l->now)) {
        uint8_t packet[NDL_LOCKSTEP_MAX_PACKET];
        size_t size = ndl_link_pack(&peer->link, l->now, packet);
        transport->send(transport->context, link, (ndl_bytes){packet, size});
    }
    bool is_all_said = !peer->link.outbox_size && !peer->link.has_news;
    if (peer->stage == NDL_PEER_CLOSING && (is_all_said || l->now - peer->since > LINGER_MS)) {
        peer->stage = NDL_PEER_CLOSED;
        transport->close(transport->context, link);
    }
}

void ndl_lockstep_update(ndl_lockstep *l, uint64_t now_ms)
{
    uint64_t elapsed = NDL_MIN(now_ms - l->caller_ms, LONGEST_STEP_MS);
    l->caller_ms = now_ms;
    l->now += elapsed;
    if (ndl_is_host(l) && l->status.stage == NDL_LOCKSTEP_PLAYING)
        ndl_host_watch_delays(l, elapsed);
    bool is_any_open = false;
    for (uint32_t link = 0; link < l->peer_count; link++) {
        ndl_peer *peer = &l->peers[link];
        if (is_heeded(peer))
            watch_for_timeout(l, peer);
        if (peer->stage != NDL_PEER_CLOSED)
            serve_link(l, link);
        is_any_open |= peer->stage != NDL_PEER_CLOSED;
    }
    if (l->status.end && !is_any_open)
        l->status.stage = NDL_LOCKSTEP_ENDED;
}
