// Carrying a lockstep machine's packets over UDP, with ENet.
#ifndef PLAY_NET_SOCKET_H
#define PLAY_NET_SOCKET_H

#include "nodeline/lockstep.h"

typedef struct play_socket play_socket;

// Addresses are IPv4 ones or names. If `local` is NULL, a host listens on every address, and a
// guest uses whichever leads to the host. A host's port 0 is any free one. NULL on failure.
play_socket *play_socket_listen(const char *local, uint16_t port, ndl_error *err);
play_socket *play_socket_connect(const char *local, const char *host, uint16_t port,
                                 ndl_error *err);
void play_socket_close(play_socket *socket);

uint16_t play_socket_port(const play_socket *socket);
ndl_lockstep_transport play_socket_transport(play_socket *socket);

// Waits up to `wait_ms` for packets, spends a few milliseconds at most on giving them to the
// machine, and sends its own.
void play_socket_serve(play_socket *socket, ndl_lockstep *lockstep, uint32_t wait_ms);

#endif
