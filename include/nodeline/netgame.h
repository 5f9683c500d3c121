// A game for two to four players, kept in step by lockstep.h: the true game, a prediction of it,
// and a recording. It has no sockets. For one thread at a time.
#ifndef NODELINE_NETGAME_H
#define NODELINE_NETGAME_H

#include "nodeline/demo.h"
#include "nodeline/lockstep.h"

NDL_BEGIN_DECLS

typedef struct ndl_netgame ndl_netgame;

typedef struct ndl_netgame_options {
    ndl_lockstep_options lockstep; // Its terms, wishes and variant are filled in.
    ndl_rules rules;               // A host's. `players` is filled in.
    bool records;
    // Of the recording. Without this, everybody's turns are rounded to what a demo holds.
    bool has_fine_turns;
    ndl_listener on_warning;
} ndl_netgame_options;

// The content is borrowed. A host's first level is loaded now, and a guest's when the game starts.
NDL_NODISCARD ndl_status ndl_netgame_create(const ndl_content *content,
                                            const ndl_netgame_options *options, ndl_netgame **out,
                                            ndl_error *err);
void ndl_netgame_free(ndl_netgame *netgame);

// For packets, the time, the status, chat and leaving. Commands and tics go through the netgame.
ndl_lockstep *ndl_netgame_lockstep(ndl_netgame *netgame);

// Gives our command for the next tic. False if the game is not being played, or is too far behind.
bool ndl_netgame_submit(ndl_netgame *netgame, ndl_command command);

// Each function may be NULL.
typedef struct ndl_netgame_observer {
    void (*on_tic)(void *context, const ndl_game *game); // After each step of the true game.
    // What to play and show, with the game that it happened in. Our own player's sounds come as
    // soon as they are predicted, and are then left out when they come true.
    void (*on_events)(void *context, const ndl_game *game, const ndl_event *events, uint32_t count);
    void *context;
} ndl_netgame_observer;

// Steps the true game through the tics that have arrived. After a failure, only leave and free.
NDL_NODISCARD ndl_status ndl_netgame_advance(ndl_netgame *netgame, ndl_netgame_observer observer,
                                             ndl_error *err);

// The true game. NULL until ndl_netgame_advance finds that it has started.
const ndl_game *ndl_netgame_game(const ndl_netgame *netgame);

// The game to show: a copy that has had all our commands, in which the others keep moving as they
// were. It never runs past a level's end, and its scores are the true ones. It lasts until the
// netgame is next changed, and is NULL if the true game is.
NDL_NODISCARD ndl_status ndl_netgame_predict(ndl_netgame *netgame, ndl_netgame_observer observer,
                                             const ndl_game **out, ndl_error *err);

// NULL unless a game has been recorded. A demo cannot say that a player left, so it ends there.
const ndl_recorder *ndl_netgame_recording(const ndl_netgame *netgame);

// Makes a session (session.h) play this game, with a lobby before it and chat. The netgame must
// last for as long as the session is used.
struct ndl_session;
void ndl_netgame_drive(ndl_netgame *netgame, struct ndl_session *session);

NDL_END_DECLS

#endif
