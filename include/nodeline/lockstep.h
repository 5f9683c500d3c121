// Keeping up to four players in step over links that lose, delay, repeat and reorder packets.
//
// This is a state machine without sockets or clocks: the caller brings it packets and the time, and
// sends what it asks. The host gathers each player's command for a tic and passes the whole tic to
// everyone. It knows nothing of the game; netgame.h does.
//
// A machine is for one thread at a time. Its callbacks must not call it.
#ifndef NODELINE_LOCKSTEP_H
#define NODELINE_LOCKSTEP_H

#include "nodeline/base.h"

NDL_BEGIN_DECLS

enum {
    NDL_LOCKSTEP_PROTOCOL = 2,
    NDL_LOCKSTEP_MAX_PLAYERS = 4,
    NDL_LOCKSTEP_MAX_LINKS = 32, // A host's, with those of strangers. A guest has only link 0.
    NDL_LOCKSTEP_MAX_PACKET = 1200,
    NDL_LOCKSTEP_MAX_FILES = 128,
    NDL_LOCKSTEP_MAX_NAME = 15,
    NDL_LOCKSTEP_MAX_CHAT = 80,
    NDL_LOCKSTEP_WINDOW = 32, // How many tics a player's commands may be ahead of its game.
    NDL_LOCKSTEP_TIMEOUT_MS = 10000,
    NDL_LOCKSTEP_JOINING_TIMEOUTS = 3, // Joining may take so many times the timeout.
    NDL_LOCKSTEP_EARLY_SHARE = 8,      // See ndl_lockstep_status.is_early.
};

typedef struct ndl_lockstep ndl_lockstep;

typedef struct ndl_digest {
    uint8_t bytes[32];
} ndl_digest;

// The game decides what these two mean.
typedef struct ndl_lockstep_command {
    uint8_t bytes[5];
    uint8_t more[2];
} ndl_lockstep_command;

typedef struct ndl_lockstep_terms {
    uint8_t bytes[16];
    uint8_t more[112];
} ndl_lockstep_terms;

// ---- Setting up ----

typedef struct ndl_lockstep_transport {
    void (*send)(void *context, uint32_t link, ndl_bytes packet); // It need not arrive.
    void (*close)(void *context, uint32_t link);                  // The link is no longer wanted.
    void *context;
} ndl_lockstep_transport;

// Only a challenge and its proof are sent. A zeroed struct means no password.
typedef struct ndl_lockstep_password {
    ndl_digest (*make_challenge)(void *context); // Unpredictable, and never the same twice.
    ndl_digest (*prove)(void *context, const ndl_digest *challenge); // A MAC keyed by the password.
    void *context;
} ndl_lockstep_password;

typedef struct ndl_lockstep_file {
    const char *path; // Only its last part is sent, and only for messages.
    ndl_digest digest;
} ndl_lockstep_file;

typedef enum ndl_departure {
    NDL_DEPARTURE_LEFT,
    NDL_DEPARTURE_LOST,    // Its link closed or fell silent.
    NDL_DEPARTURE_STALLED, // It kept the others waiting.
    NDL_DEPARTURE_BROKE_PROTOCOL,
    NDL_DEPARTURE_DESYNC,
    NDL_DEPARTURE_COUNT,
} ndl_departure;

typedef enum ndl_lockstep_event_kind {
    NDL_LOCKSTEP_JOINED,
    NDL_LOCKSTEP_DEPARTED,
    NDL_LOCKSTEP_CHAT,    // The speaker hears it too.
    NDL_LOCKSTEP_REFUSED, // Only the host hears of this, and not of every one in a flood.
} ndl_lockstep_event_kind;

typedef struct ndl_lockstep_event {
    ndl_lockstep_event_kind kind;
    uint32_t player;         // NDL_NONE for one who was refused.
    ndl_departure departure; // If it departed,
    uint32_t last_tic;       // and the last tic that it takes part in, counting from 1.
    const char *text;        // A whole sentence in printable ASCII. It lasts only for the call.
} ndl_lockstep_event;

// What the pointers lead to is copied, except for the contexts.
typedef struct ndl_lockstep_options {
    uint32_t players;         // 2 to 4 to host a game that starts with so many. 0 to join one.
    ndl_lockstep_terms terms; // The host's, which every guest is told.
    uint8_t wishes;           // Bits that are gathered from all the players.
    const char *name;         // NULL: the player's colour.
    const ndl_lockstep_file *files; // Everyone must have the same, in the same order,
    size_t file_count;
    uint64_t variant; // and the same number here, for whatever else changes the game.
    ndl_lockstep_password password;
    ndl_lockstep_transport transport;
    void (*on_event)(void *context, const ndl_lockstep_event *event); // May be NULL.
    void *context;
    uint32_t timeout_ms; // 0: NDL_LOCKSTEP_TIMEOUT_MS.
} ndl_lockstep_options;

// This makes the only allocations, so no packet can exhaust memory.
NDL_NODISCARD ndl_status ndl_lockstep_create(const ndl_lockstep_options *options,
                                             ndl_lockstep **out, ndl_error *err);
void ndl_lockstep_free(ndl_lockstep *lockstep);

// ---- The network's side ----

// Somebody has connected to the host. A guest's link is open from the start.
void ndl_lockstep_link_opened(ndl_lockstep *lockstep, uint32_t link);
void ndl_lockstep_link_closed(ndl_lockstep *lockstep, uint32_t link);

// Takes any bytes at all.
void ndl_lockstep_receive(ndl_lockstep *lockstep, uint32_t link, ndl_bytes packet);

// Sends, resends and times out. Call it every few milliseconds, with a clock that never goes back.
void ndl_lockstep_update(ndl_lockstep *lockstep, uint64_t now_ms);

// ---- The game's side ----

typedef enum ndl_lockstep_stage {
    NDL_LOCKSTEP_JOINING,
    NDL_LOCKSTEP_LOBBY,
    NDL_LOCKSTEP_PLAYING,
    NDL_LOCKSTEP_ENDING, // Farewells are on their way. Tics that have arrived can still be taken.
    NDL_LOCKSTEP_ENDED,
} ndl_lockstep_stage;

typedef enum ndl_lockstep_end {
    NDL_END_NONE,
    NDL_END_LEFT, // By ndl_lockstep_leave.
    NDL_END_REFUSED,
    NDL_END_HOST_LEFT,
    NDL_END_HOST_LOST,
    NDL_END_DROPPED,
    NDL_END_DESYNC,
} ndl_lockstep_end;

typedef struct ndl_lockstep_status {
    ndl_lockstep_stage stage;
    bool has_started;
    uint32_t player;  // Our number. The host is 0. It can change in the lobby.
    uint32_t players; // How many the game starts with,
    uint32_t joined;  // and how many have come.
    char names[NDL_LOCKSTEP_MAX_PLAYERS][NDL_LOCKSTEP_MAX_NAME + 1];
    ndl_lockstep_terms terms;
    uint8_t wishes;

    uint32_t submitted, taken; // Counts of our commands, and of tics.
    // Our commands come sooner than anybody needs them, which only lengthens prediction. Until this
    // clears, lengthen each tic by one part in NDL_LOCKSTEP_EARLY_SHARE.
    bool is_early;
    uint64_t dropped_packets; // Malformed, oversized or too many.

    ndl_lockstep_end end;
    char end_text[256]; // Why, in printable ASCII.
} ndl_lockstep_status;

// It is kept up to date for as long as the machine lasts.
const ndl_lockstep_status *ndl_lockstep_status_of(const ndl_lockstep *lockstep);

// False unless the game is being played and the window has room.
bool ndl_lockstep_can_submit(const ndl_lockstep *lockstep);

// Gives our command for the next tic, if there is room.
bool ndl_lockstep_submit(ndl_lockstep *lockstep, ndl_lockstep_command command);

typedef struct ndl_lockstep_tic {
    uint32_t present; // A bit for each player. One that is cleared is never set again.
    ndl_lockstep_command commands[NDL_LOCKSTEP_MAX_PLAYERS];
} ndl_lockstep_tic;

// The next tic, or NULL if it has not arrived. Everyone is given the same ones.
const ndl_lockstep_tic *ndl_lockstep_peek(const ndl_lockstep *lockstep);

// Takes that tic, with a hash of the game after it. A guest whose hash is not the host's is
// dropped, and everyone is told the tic.
void ndl_lockstep_take(ndl_lockstep *lockstep, uint32_t hash);

// Sends a line to everyone. After a burst of eight, the host passes on two a second from each.
void ndl_lockstep_say(ndl_lockstep *lockstep, const char *text);

// Tells the others. Keep updating until NDL_LOCKSTEP_ENDED, which takes at most a few seconds.
void ndl_lockstep_leave(ndl_lockstep *lockstep);

NDL_END_DECLS

#endif
