#include "network/hosting.h"

#include <stdio.h>

long await_message(running_game *game, const char *text)
{
    for (int turns = 0;; keep_waiting(game, text, &turns)) {
        ndl_buffer messages = read_file(game->messages);
        const char *found = strstr((const char *)messages.data, text);
        long number = found && strchr(found, '\n') ? strtol(found + strlen(text), NULL, 10) : -1;
        ndl_buffer_free(&messages);
        if (number >= 0)
            return number;
    }
}

uint16_t await_port(running_game *host)
{
    return (uint16_t)await_message(host, "on UDP port ");
}

address_text loopback_address(uint16_t port)
{
    address_text address;
    snprintf(address.text, sizeof address.text, "127.0.0.1:%u", port);
    return address;
}
