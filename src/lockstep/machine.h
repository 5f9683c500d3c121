// Everything in a lockstep machine, and the messages that machines exchange.
#ifndef NDL_LOCKSTEP_MACHINE_H
#define NDL_LOCKSTEP_MACHINE_H

#include "lockstep/link.h"
#include "lockstep/manifest.h"

// The numbers are part of the protocol. Each body is the struct named, or as described.
typedef enum ndl_message {
    // From the host.
    NDL_MESSAGE_CHALLENGE = 1, // An ndl_digest, or nothing if there is no password.
    NDL_MESSAGE_REFUSAL,       // Text.
    NDL_MESSAGE_ROSTER,        // ndl_roster_message. The game starts with one that is full.
    NDL_MESSAGE_TIC,           // ndl_tic_message.
    NDL_MESSAGE_DEPARTURE,     // ndl_departure_message.
    // From a guest.
    NDL_MESSAGE_JOIN,    // ndl_join_message, then an ndl_manifest.
    NDL_MESSAGE_COMMAND, // An ndl_lockstep_command.
    // From either.
    NDL_MESSAGE_HASH, // Four bytes, for each tic in turn.
    NDL_MESSAGE_CHAT, // The speaker's number, which the host fills in, then text.
    NDL_MESSAGE_FAREWELL,
} ndl_message;

// These are all bytes, and are sent as they are.
typedef struct ndl_join_message {
    ndl_digest proof;
    char name[NDL_LOCKSTEP_MAX_NAME + 1];
    uint8_t wishes;
} ndl_join_message;

typedef struct ndl_roster_message {
    uint8_t player, players, joined, wishes;
    ndl_lockstep_terms terms;
    char names[NDL_LOCKSTEP_MAX_PLAYERS][NDL_LOCKSTEP_MAX_NAME + 1];
} ndl_roster_message;

typedef struct ndl_tic_message {
    uint8_t present;
    uint8_t spare; // How many later commands the host already had from the receiver.
    ndl_lockstep_command commands[NDL_LOCKSTEP_MAX_PLAYERS];
} ndl_tic_message;

typedef struct ndl_departure_message {
    uint8_t player, departure;
    uint8_t last_tic[4], desync_tic[4];
} ndl_departure_message;

// Commands, tics and hashes are kept at their number modulo this. Nobody may send a command or a
// tic more than a window past their own hashes, so all that are still needed fit.
enum { NDL_RING = 2 * NDL_LOCKSTEP_WINDOW };

typedef enum ndl_peer_stage {
    NDL_PEER_CLOSED,
    NDL_PEER_STRANGER,
    NDL_PEER_PLAYER,
    NDL_PEER_CLOSING, // It is sent what is left, and what it says is ignored.
} ndl_peer_stage;

// The other end of a link.
typedef struct ndl_peer {
    ndl_peer_stage stage;
    uint64_t since;  // When that stage began.
    uint32_t player; // Its seat at the host.
    ndl_digest challenge;
    uint32_t hashes[NDL_RING];
    uint32_t hash_count, hashes_compared;
    ndl_link link;
} ndl_peer;

// A player, as the host sees it.
typedef struct ndl_seat {
    ndl_peer *peer; // NULL for the host's own, and once it has departed.
    char name[NDL_LOCKSTEP_MAX_NAME + 1];
    uint8_t wishes;
    bool has_departed; // It leaves the game when its commands run out.
    ndl_lockstep_command commands[NDL_RING];
    uint32_t command_count;
    uint64_t delay; // How long it has kept the game waiting, less what it has made up.
    ndl_allowance chat;
} ndl_seat;

// Measures how early our commands are, a second at a time.
typedef struct ndl_pace {
    uint32_t tics, least_spare;
    uint32_t slow_tics; // Still to be lengthened.
} ndl_pace;

struct ndl_lockstep {
    ndl_lockstep_options options; // Without its name and files.
    ndl_lockstep_status status;
    ndl_manifest manifest;
    uint64_t now;       // Milliseconds, without those in which we were not running.
    uint64_t caller_ms; // At the last update.

    ndl_lockstep_tic tics[NDL_RING];
    uint32_t hashes[NDL_RING];
    uint32_t tic_count, present;
    ndl_pace pace;

    ndl_seat seats[NDL_LOCKSTEP_MAX_PLAYERS]; // A guest uses only the first, for its own name.
    ndl_allowance refusals;
    bool has_asked_to_join;
    uint32_t peer_count;
    ndl_peer peers[];
};

static inline bool ndl_is_host(const ndl_lockstep *l)
{
    return l->options.players != 0;
}

// ---- lockstep.c ----

void ndl_peer_enter(ndl_lockstep *l, ndl_peer *peer, ndl_peer_stage stage);

// Says farewell on every link. Only the first reason counts.
void ndl_lockstep_finish(ndl_lockstep *l, ndl_lockstep_end end, const char *format, ...)
    NDL_PRINTF(3, 4);

// Copies a body that must be exactly `size` bytes.
bool ndl_read_whole(ndl_reader *body, void *out, size_t size);

// ---- tics.c ----

void ndl_add_tic(ndl_lockstep *l, const ndl_tic_message *message);
bool ndl_take_hash(ndl_lockstep *l, ndl_peer *peer, ndl_reader *body);

// ---- news.c ----

void ndl_tell_joined(const ndl_lockstep *l, uint32_t player);
void ndl_tell_chat(const ndl_lockstep *l, uint32_t player, const char *text);
void ndl_tell_refused(const ndl_lockstep *l, const char *name, const char *cause);
void ndl_tell_departed(const ndl_lockstep *l, const ndl_departure_message *message);

// Such as "left the game", for a sentence that starts with the player.
void ndl_describe_departure(const ndl_departure_message *message, char *text, size_t size);

// ---- lobby.c, the host before the game ----

void ndl_greet_stranger(ndl_lockstep *l, ndl_peer *peer);
bool ndl_consider_stranger(ndl_lockstep *l, ndl_peer *peer, ndl_reader *body);
void ndl_refuse_version(ndl_lockstep *l, ndl_peer *peer, uint32_t version);
void ndl_vacate_seat(ndl_lockstep *l, uint32_t player);
void ndl_publish_roster(ndl_lockstep *l);

// ---- host.c and guest.c ----

// These return false if the message breaks the protocol.
bool ndl_host_hear(ndl_lockstep *l, ndl_peer *peer, uint8_t kind, ndl_reader *body);
bool ndl_guest_hear(ndl_lockstep *l, uint8_t kind, ndl_reader *body);

// Ends our dealings with a peer. After a desync, its `hashes_compared` is the tic at fault.
void ndl_host_part(ndl_lockstep *l, ndl_peer *peer, ndl_departure why);
void ndl_guest_part(ndl_lockstep *l, ndl_departure why);

void ndl_host_add_command(ndl_lockstep *l, uint32_t player, ndl_lockstep_command command);
void ndl_host_pass_on_chat(ndl_lockstep *l, uint32_t player, ndl_bytes text);
void ndl_host_watch_delays(ndl_lockstep *l, uint64_t elapsed);

static inline void ndl_part(ndl_lockstep *l, ndl_peer *peer, ndl_departure why)
{
    if (ndl_is_host(l))
        ndl_host_part(l, peer, why);
    else
        ndl_guest_part(l, why);
}

// To every peer that is a player.
void ndl_post_to_players(ndl_lockstep *l, ndl_message kind, const void *body, size_t size);

#endif
