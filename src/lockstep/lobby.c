// The host before the game: letting strangers in, or telling them why not.
#include <stdio.h>

#include "lockstep/machine.h"

enum { REFUSAL_NEWS_INTERVAL_MS = 5000, REFUSAL_NEWS_BURST = 8, LONGEST_REFUSAL = 200 };

void ndl_publish_roster(ndl_lockstep *l)
{
    static const char colours[][NDL_LOCKSTEP_MAX_NAME + 1] = {"Green", "Indigo", "Brown", "Red"};
    ndl_lockstep_status *status = &l->status;
    ndl_roster_message roster = {.players = (uint8_t)status->players,
                                 .joined = (uint8_t)status->joined,
                                 .terms = status->terms};
    for (uint32_t i = 0; i < status->joined; i++) {
        const ndl_seat *seat = &l->seats[i];
        memcpy(roster.names[i], seat->name[0] ? seat->name : colours[i], sizeof seat->name);
        roster.wishes |= seat->wishes;
    }
    memcpy(status->names, roster.names, sizeof roster.names);
    status->wishes = roster.wishes;
    for (roster.player = 1; roster.player < status->joined; roster.player++) {
        ndl_peer *peer = l->seats[roster.player].peer;
        peer->player = roster.player;
        ndl_link_post(&peer->link, NDL_MESSAGE_ROSTER, &roster, sizeof roster);
    }
    if (status->joined == status->players) {
        status->stage = NDL_LOCKSTEP_PLAYING;
        status->has_started = true;
        l->present = (1U << status->players) - 1;
    }
}

// The later players move up, because the original takes a demo without player 2 for a solo one.
void ndl_vacate_seat(ndl_lockstep *l, uint32_t player)
{
    l->status.joined--;
    memmove(&l->seats[player], &l->seats[player + 1],
            (l->status.joined - player) * sizeof *l->seats);
    ndl_publish_roster(l);
}

static void refuse(ndl_lockstep *l, ndl_peer *peer, const char *name, const char *cause)
{
    ndl_link_post(&peer->link, NDL_MESSAGE_REFUSAL, cause, strlen(cause));
    ndl_peer_enter(l, peer, NDL_PEER_CLOSING);
    if (ndl_allowance_spend(&l->refusals, l->now, REFUSAL_NEWS_INTERVAL_MS, REFUSAL_NEWS_BURST))
        ndl_tell_refused(l, name, cause);
}

// It cannot read the refusal, but learns our version from the packets that carry it.
void ndl_refuse_version(ndl_lockstep *l, ndl_peer *peer, uint32_t version)
{
    char cause[LONGEST_REFUSAL];
    snprintf(cause, sizeof cause, "it speaks protocol %u, and the host speaks protocol %d", version,
             NDL_LOCKSTEP_PROTOCOL);
    refuse(l, peer, "", cause);
}

void ndl_greet_stranger(ndl_lockstep *l, ndl_peer *peer)
{
    const ndl_lockstep_password *password = &l->options.password;
    if (l->status.end) {
        ndl_link_post(&peer->link, NDL_MESSAGE_FAREWELL, NULL, 0);
        ndl_peer_enter(l, peer, NDL_PEER_CLOSING);
        return;
    }
    ndl_peer_enter(l, peer, NDL_PEER_STRANGER);
    if (password->prove)
        peer->challenge = password->make_challenge(password->context);
    ndl_link_post(&peer->link, NDL_MESSAGE_CHALLENGE, &peer->challenge,
                  password->prove ? sizeof peer->challenge : 0);
}

// Takes the same time wherever the proof is wrong.
static bool knows_password(const ndl_lockstep *l, const ndl_peer *peer, const ndl_digest *proof)
{
    const ndl_lockstep_password *password = &l->options.password;
    if (!password->prove)
        return true;
    ndl_digest expected = password->prove(password->context, &peer->challenge);
    unsigned difference = 0;
    for (size_t i = 0; i < sizeof expected.bytes; i++)
        difference |= expected.bytes[i] ^ proof->bytes[i];
    return difference == 0;
}

static void admit(ndl_lockstep *l, ndl_peer *peer, const ndl_join_message *join)
{
    ndl_seat *seat = &l->seats[l->status.joined++];
    *seat = (ndl_seat){.peer = peer, .wishes = join->wishes};
    memcpy(seat->name, join->name, sizeof seat->name);
    ndl_peer_enter(l, peer, NDL_PEER_PLAYER);
    ndl_publish_roster(l);
    ndl_tell_joined(l, peer->player);
}

// The password comes first, so that a stranger without it learns nothing about the game.
bool ndl_consider_stranger(ndl_lockstep *l, ndl_peer *peer, ndl_reader *body)
{
    ndl_join_message join;
    ndl_manifest manifest;
    const uint8_t *start = ndl_read_bytes(body, sizeof join);
    if (!start || !ndl_manifest_read(&manifest, body))
        return false;
    memcpy(&join, start, sizeof join);
    ndl_copy_plain_text(join.name, sizeof join.name, join.name, sizeof join.name);

    char mismatch[LONGEST_REFUSAL];
    if (!knows_password(l, peer, &join.proof))
        refuse(l, peer, "", "the password is wrong");
    else if (l->status.has_started)
        refuse(l, peer, join.name, "the game has already started");
    else if (ndl_manifests_differ(&l->manifest, &manifest, mismatch, sizeof mismatch))
        refuse(l, peer, join.name, mismatch);
    else
        admit(l, peer, &join);
    return true;
}
