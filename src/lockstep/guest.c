// A guest, which checks all that the host says before acting on it.
#include "lockstep/machine.h"

void ndl_guest_part(ndl_lockstep *l, ndl_departure why)
{
    if (why == NDL_DEPARTURE_DESYNC) {
        l->status.end = l->status.end == NDL_END_HOST_LEFT ? NDL_END_NONE : l->status.end;
        ndl_lockstep_finish(l, NDL_END_DESYNC, "you went out of sync with the host at tic %u",
                            l->peers->hashes_compared);
    } else if (why == NDL_DEPARTURE_LEFT) {
        ndl_peer_enter(l, l->peers, NDL_PEER_CLOSING); // A farewell needs none in return.
        ndl_lockstep_finish(l, NDL_END_HOST_LEFT, "the host left the game");
    } else if (why == NDL_DEPARTURE_BROKE_PROTOCOL) {
        ndl_lockstep_finish(l, NDL_END_HOST_LOST, "the host sent a message that makes no sense");
    } else {
        ndl_lockstep_finish(l, NDL_END_HOST_LOST, "%s",
                            l->has_asked_to_join ? "the connection to the host was lost"
                                                 : "the host does not answer");
    }
}

static bool answer_challenge(ndl_lockstep *l, ndl_reader *body)
{
    const ndl_lockstep_password *password = &l->options.password;
    ndl_digest challenge;
    bool is_locked = ndl_read_whole(body, &challenge, sizeof challenge);
    if (l->has_asked_to_join || (!is_locked && body->bytes.size))
        return false;
    l->has_asked_to_join = true;
    if (is_locked && !password->prove) {
        ndl_lockstep_finish(l, NDL_END_REFUSED, "the game needs a password");
        return true;
    }
    struct {
        ndl_join_message join;
        ndl_manifest manifest;
    } request = {{.wishes = l->seats[0].wishes}, l->manifest};
    memcpy(request.join.name, l->seats[0].name, sizeof request.join.name);
    if (is_locked)
        request.join.proof = password->prove(password->context, &challenge);
    ndl_link_post(&l->peers->link, NDL_MESSAGE_JOIN, &request,
                  sizeof request.join + ndl_manifest_size(&l->manifest));
    return true;
}

static bool take_refusal(ndl_lockstep *l, const ndl_reader *body)
{
    char cause[sizeof l->status.end_text];
    ndl_copy_plain_text(cause, sizeof cause, body->bytes.data, body->bytes.size);
    ndl_lockstep_finish(l, NDL_END_REFUSED, "%s", cause);
    return true;
}

static bool take_roster(ndl_lockstep *l, ndl_reader *body)
{
    ndl_lockstep_status *status = &l->status;
    ndl_roster_message roster;
    if (!ndl_read_whole(body, &roster, sizeof roster) || status->has_started ||
        !l->has_asked_to_join || roster.players > NDL_LOCKSTEP_MAX_PLAYERS ||
        roster.joined > roster.players || roster.player >= roster.joined || roster.player == 0)
        return false;
    bool has_grown = roster.joined > status->joined;
    status->player = roster.player;
    status->players = roster.players;
    status->joined = roster.joined;
    status->wishes = roster.wishes;
    status->terms = roster.terms;
    for (uint32_t i = 0; i < NDL_LOCKSTEP_MAX_PLAYERS; i++)
        ndl_copy_plain_text(status->names[i], sizeof *status->names, roster.names[i],
                            sizeof *roster.names);
    status->has_started = roster.joined == roster.players;
    status->stage = status->has_started ? NDL_LOCKSTEP_PLAYING : NDL_LOCKSTEP_LOBBY;
    l->present = (1U << roster.players) - 1;
    ndl_peer_enter(l, l->peers, NDL_PEER_PLAYER);
    if (has_grown)
        ndl_tell_joined(l, status->joined - 1);
    return true;
}

static bool take_tic(ndl_lockstep *l, ndl_reader *body)
{
    ndl_tic_message tic;
    uint32_t needed = 1U | 1U << l->status.player;
    if (!ndl_read_whole(body, &tic, sizeof tic) || l->tic_count == l->status.submitted ||
        l->tic_count - l->peers->hash_count >= NDL_LOCKSTEP_WINDOW || (tic.present & ~l->present) ||
        (tic.present & needed) != needed)
        return false;
    ndl_add_tic(l, &tic);
    return true;
}

static bool take_departure(ndl_lockstep *l, ndl_reader *body)
{
    ndl_departure_message message;
    if (!ndl_read_whole(body, &message, sizeof message) || message.player >= l->status.joined ||
        message.departure >= NDL_DEPARTURE_COUNT)
        return false;
    if (message.player != l->status.player) {
        ndl_tell_departed(l, &message);
        return true;
    }
    char phrase[sizeof l->status.end_text];
    ndl_describe_departure(&message, phrase, sizeof phrase);
    bool is_desync = message.departure == NDL_DEPARTURE_DESYNC;
    ndl_lockstep_finish(l, is_desync ? NDL_END_DESYNC : NDL_END_DROPPED, "you %s", phrase);
    return true;
}

static bool take_chat(ndl_lockstep *l, ndl_reader *body)
{
    uint32_t player = ndl_read_u8(body);
    if (body->overrun || player >= l->status.joined)
        return false;
    char line[NDL_LOCKSTEP_MAX_CHAT + 1];
    ndl_copy_plain_text(line, sizeof line, body->bytes.data + 1, body->bytes.size - 1);
    ndl_tell_chat(l, player, line);
    return true;
}

bool ndl_guest_hear(ndl_lockstep *l, uint8_t kind, ndl_reader *body)
{
    switch (kind) {
    case NDL_MESSAGE_CHALLENGE:
        return answer_challenge(l, body);
    case NDL_MESSAGE_REFUSAL:
        return take_refusal(l, body);
    case NDL_MESSAGE_ROSTER:
        return take_roster(l, body);
    case NDL_MESSAGE_TIC:
        return take_tic(l, body);
    case NDL_MESSAGE_DEPARTURE:
        return take_departure(l, body);
    case NDL_MESSAGE_HASH:
        return ndl_take_hash(l, l->peers, body);
    case NDL_MESSAGE_CHAT:
        return take_chat(l, body);
    default:
        return false;
    }
}
