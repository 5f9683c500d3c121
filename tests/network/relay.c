#include "network/relay.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "base/hash.h"
#include "support/testing.h"

enum { MOST_GUESTS = 8, MOST_HELD = 2048, LONGEST_PACKET = 1500, LONGEST_JUNK = 9000 };

typedef struct held {
    uint64_t due;
    int socket;
    uint16_t port;
    size_t size;
    uint8_t bytes[LONGEST_PACKET];
} held;

// Socket 0 faces the guests. Each of the others stands for one guest towards the host.
struct relay {
    relay_options options;
    uint64_t random, lost;
    struct pollfd sockets[1 + MOST_GUESTS];
    uint16_t guest_ports[1 + MOST_GUESTS];
    size_t socket_count, held_count;
    held held[MOST_HELD];
};

uint64_t relay_clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static struct sockaddr_in loopback(uint16_t port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static void add_socket(relay *r, uint16_t guest_port)
{
    struct sockaddr_in address = loopback(0);
    int fd = socket(AF_INET, SOCK_DGRAM, 0);
    require(r->socket_count <= MOST_GUESTS && fd >= 0 && fcntl(fd, F_SETFL, O_NONBLOCK) == 0 &&
            fcntl(fd, F_SETFD, FD_CLOEXEC) == 0 &&
            bind(fd, (struct sockaddr *)&address, sizeof address) == 0);
    r->guest_ports[r->socket_count] = guest_port;
    r->sockets[r->socket_count++] = (struct pollfd){.fd = fd, .events = POLLIN};
}

relay *relay_open(relay_options options)
{
    relay *r = calloc(1, sizeof *r);
    require(r);
    r->options = options;
    add_socket(r, 0);
    return r;
}

void relay_close(relay *r)
{
    for (size_t i = 0; i < r->socket_count; i++)
        close(r->sockets[i].fd);
    free(r);
}

uint16_t relay_port(const relay *r)
{
    struct sockaddr_in address = {0};
    socklen_t size = sizeof address;
    require(getsockname(r->sockets[0].fd, (struct sockaddr *)&address, &size) == 0);
    return ntohs(address.sin_port);
}

uint64_t relay_lost(const relay *r)
{
    return r->lost;
}

static int socket_for_guest(relay *r, uint16_t port)
{
    size_t i = 1;
    while (i < r->socket_count && r->guest_ports[i] != port)
        i++;
    if (i == r->socket_count)
        add_socket(r, port);
    return r->sockets[i].fd;
}

static void hold(relay *r, held *packet)
{
    const char *secret = r->options.secret;
    for (size_t i = 0; secret && i + strlen(secret) <= packet->size; i++)
        require(memcmp(packet->bytes + i, secret, strlen(secret)) != 0);
    if (ndl_random_below(&r->random, 100) < r->options.loss || r->held_count == MOST_HELD) {
        r->lost++;
        return;
    }
    packet->due = relay_clock_ms() + r->options.least_delay +
                  ndl_random_below(&r->random, r->options.most_delay - r->options.least_delay + 1);
    r->held[r->held_count++] = *packet;
}

static void receive(relay *r, size_t index)
{
    for (int count = 0; count < MOST_HELD; count++) {
        held packet;
        struct sockaddr_in from = {0};
        socklen_t length = sizeof from;
        ssize_t size = recvfrom(r->sockets[index].fd, packet.bytes, sizeof packet.bytes, 0,
                                (struct sockaddr *)&from, &length);
        if (size < 0)
            return;
        packet.size = (size_t)size;
        packet.socket = index ? r->sockets[0].fd : socket_for_guest(r, ntohs(from.sin_port));
        packet.port = index ? r->guest_ports[index] : r->options.host_port;
        hold(r, &packet);
    }
}

// Junk is the packet cut short, the packet with noise after it, or only noise.
static void release(relay *r, const held *packet)
{
    struct sockaddr_in to = loopback(packet->port);
    sendto(packet->socket, packet->bytes, packet->size, 0, (struct sockaddr *)&to, sizeof to);
    for (uint32_t i = 0; i < r->options.junk; i++) {
        uint8_t junk[LONGEST_JUNK];
        size_t size =
            ndl_random_below(&r->random, i % 4 ? 2 * (uint32_t)packet->size : sizeof junk);
        for (size_t at = 0; at < size; at++)
            junk[at] = i % 3 && at < packet->size ? packet->bytes[at]
                                                  : (uint8_t)ndl_random_below(&r->random, 256);
        sendto(packet->socket, junk, size, 0, (struct sockaddr *)&to, sizeof to);
    }
}

void relay_serve(relay *r)
{
    poll(r->sockets, r->socket_count, 1);
    for (size_t i = 0; i < r->socket_count; i++) {
        if (r->sockets[i].revents)
            receive(r, i);
    }
    uint64_t now = relay_clock_ms();
    for (size_t i = r->held_count; i-- > 0;) {
        if (r->held[i].due <= now) {
            release(r, &r->held[i]);
            r->held[i] = r->held[--r->held_count];
        }
    }
}
