// The host in play: it alone decides what each tic holds, and so when a player is gone.
#include "base/memory.h"
#include "base/writer.h"
#include "lockstep/machine.h"

enum {
    CHAT_INTERVAL_MS = 500,
    CHAT_BURST = 8,
    // Each command makes up for two tics of waiting, so a player who sends nothing is dropped after
    // the timeout, and one who goes at less than half speed is dropped in the end.
    CREDIT_PER_COMMAND_MS = 57,
};

// False if somebody's command is still to come.
static bool gather_tic(const ndl_lockstep *l, ndl_tic_message *tic)
{
    *tic = (ndl_tic_message){0};
    for (uint32_t i = 0; i < l->status.players; i++) {
        const ndl_seat *seat = &l->seats[i];
        if (seat->command_count > l->tic_count) {
            tic->present |= (uint8_t)(1U << i);
            tic->commands[i] = seat->commands[l->tic_count % NDL_RING];
        } else if (!seat->has_departed) {
            return false;
        }
    }
    return true;
}

static void publish_tics(ndl_lockstep *l)
{
    for (ndl_tic_message tic; gather_tic(l, &tic);) {
        for (const ndl_seat *seat = l->seats + 1; seat < l->seats + l->status.players; seat++) {
            tic.spare = (uint8_t)(seat->command_count - l->tic_count - 1);
            if (seat->peer)
                ndl_link_post(&seat->peer->link, NDL_MESSAGE_TIC, &tic, sizeof tic);
        }
        tic.spare = (uint8_t)(l->seats[0].command_count - l->tic_count - 1);
        ndl_add_tic(l, &tic);
    }
}

void ndl_host_add_command(ndl_lockstep *l, uint32_t player, ndl_lockstep_command command)
{
    ndl_seat *seat = &l->seats[player];
    seat->commands[seat->command_count++ % NDL_RING] = command;
    seat->delay -= NDL_MIN(seat->delay, CREDIT_PER_COMMAND_MS);
    publish_tics(l);
}

void ndl_host_watch_delays(ndl_lockstep *l, uint64_t elapsed)
{
    bool is_waiting = l->seats[0].command_count > l->tic_count;
    for (ndl_seat *seat = l->seats + 1; seat < l->seats + l->status.players; seat++) {
        if (!is_waiting || !seat->peer || seat->command_count > l->tic_count)
            continue;
        seat->delay += elapsed;
        if (seat->delay <= l->options.timeout_ms)
            continue;
        bool is_silent = l->now - seat->peer->link.heard_at > l->options.timeout_ms / 2;
        ndl_host_part(l, seat->peer, is_silent ? NDL_DEPARTURE_LOST : NDL_DEPARTURE_STALLED);
        return;
    }
}

void ndl_host_part(ndl_lockstep *l, ndl_peer *peer, ndl_departure why)
{
    if (peer->stage != NDL_PEER_PLAYER) {
        ndl_peer_enter(l, peer, NDL_PEER_CLOSING);
        return;
    }
    ndl_seat *seat = &l->seats[peer->player];
    ndl_departure_message message = {.player = (uint8_t)peer->player, .departure = (uint8_t)why};
    ndl_put_32(message.last_tic, seat->command_count);
    ndl_put_32(message.desync_tic, why == NDL_DEPARTURE_DESYNC ? peer->hashes_compared : 0);
    ndl_post_to_players(l, NDL_MESSAGE_DEPARTURE, &message, sizeof message);
    ndl_peer_enter(l, peer, NDL_PEER_CLOSING);
    ndl_tell_departed(l, &message);
    seat->peer = NULL;
    seat->has_departed = true;
    if (l->status.has_started)
        publish_tics(l);
    else
        ndl_vacate_seat(l, peer->player);
}

void ndl_host_pass_on_chat(ndl_lockstep *l, uint32_t player, ndl_bytes text)
{
    if (!ndl_allowance_spend(&l->seats[player].chat, l->now, CHAT_INTERVAL_MS, CHAT_BURST))
        return;
    char body[1 + NDL_LOCKSTEP_MAX_CHAT + 1] = {(char)player}, *line = body + 1;
    ndl_copy_plain_text(line, sizeof body - 1, text.data, text.size);
    ndl_post_to_players(l, NDL_MESSAGE_CHAT, body, 1 + strlen(line));
    ndl_tell_chat(l, player, line);
}

static bool take_command(ndl_lockstep *l, const ndl_peer *peer, ndl_reader *body)
{
    ndl_lockstep_command command;
    if (!l->status.has_started || !ndl_read_whole(body, &command, sizeof command) ||
        l->seats[peer->player].command_count - peer->hash_count >= NDL_LOCKSTEP_WINDOW)
        return false;
    ndl_host_add_command(l, peer->player, command);
    return true;
}

bool ndl_host_hear(ndl_lockstep *l, ndl_peer *peer, uint8_t kind, ndl_reader *body)
{
    if (peer->stage == NDL_PEER_STRANGER)
        return kind == NDL_MESSAGE_JOIN && ndl_consider_stranger(l, peer, body);
    if (kind == NDL_MESSAGE_COMMAND)
        return take_command(l, peer, body);
    if (kind == NDL_MESSAGE_HASH)
        return ndl_take_hash(l, peer, body);
    if (kind != NDL_MESSAGE_CHAT || !body->bytes.size)
        return false;
    ndl_host_pass_on_chat(l, peer->player, (ndl_bytes){body->bytes.data + 1, body->bytes.size - 1});
    return true;
}
