// Following what a game in the background says on its standard error.
#ifndef TESTS_NETWORK_HOSTING_H
#define TESTS_NETWORK_HOSTING_H

#include "play/x_display.h"

// Returns the number that follows the text, if any.
long await_message(running_game *game, const char *text);

// The port that a host with --port 0 was given.
uint16_t await_port(running_game *host);

typedef struct address_text {
    char text[sizeof "127.0.0.1:65535"];
} address_text;

address_text loopback_address(uint16_t port);

#endif
