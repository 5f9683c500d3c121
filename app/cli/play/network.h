// `nodeline play --host` and `--join`.
#ifndef CLI_PLAY_NETWORK_H
#define CLI_PLAY_NETWORK_H

#include "cli/play/launch.h"
#include "nodeline/file.h"
#include "nodeline/netgame.h"
#include "play/loop.h"
#include "play/net_secrets.h"
#include "play/net_socket.h"

typedef struct cli_network {
    cli_launch *launch;
    ndl_demo autopilot; // Its name is NULL if there is a window instead.
    play_password password;
    play_socket *socket;
    ndl_netgame *game;
    ndl_lockstep *lockstep;
    const ndl_lockstep_status *status;
    ndl_output *recording, *trace;
    bool has_told_end;
} cli_network;

// ---- network_flags.c ----

bool cli_wants_network(const cli_flags *flags);

// Refuses flags that make no sense together. False after a message.
bool cli_check_network_flags(const cli_flags *flags);

// ---- network.c ----

typedef bool cli_window_runner(cli_launch *launch, play_companion companion);

// Plays a network game with content that is loaded. Returns the exit status.
int cli_play_network(cli_launch *launch, cli_window_runner *run_window);

// ---- network_setup.c ----

// Opens the outputs, and then the socket. False after a message.
bool cli_network_open(cli_network *net);

#endif
