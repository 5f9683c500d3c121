// ENet makes and ends connections. Lockstep does its own resending, so its packets go unsequenced.
#include "play/net_socket.h"

#ifdef PLAY_WITH_NETWORK

#include <enet/enet.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "play/libraries.h"

enum {
    LINKS_PER_ADDRESS = 8,
    LONGEST_SERVING_MS = 4, // So that a flood cannot hold up the game.
    REDIAL_MS = 2000,       // ENet would wait twice as long after each call that went unanswered.
    CHECKSUM_SIZE = 4,
    LOOPBACK_NETWORK = 127,
};

struct play_socket {
    ENetHost *host; // A link is an index in its peers.
    uint64_t dialled_at;
};

// ENet's own clock is the time of day, which can go back.
static uint64_t steady_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

// Whether a datagram holds only the commands that we use. ENet would keep reliable packets and
// fragments until their predecessors came, in as much memory as the sender liked.
static bool is_plain(const uint8_t *data, size_t size)
{
    const size_t short_header = offsetof(ENetProtocolHeader, sentTime);
    if (size < short_header || size > ENET_HOST_DEFAULT_MTU)
        return false;
    bool is_timed = data[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME;
    size_t at = (is_timed ? sizeof(ENetProtocolHeader) : short_header) + CHECKSUM_SIZE;
    while (at < size) {
        uint8_t command = data[at] & ENET_PROTOCOL_COMMAND_MASK;
        bool is_ours = command == ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED;
        bool is_control = (command >= ENET_PROTOCOL_COMMAND_ACKNOWLEDGE &&
                           command <= ENET_PROTOCOL_COMMAND_PING) ||
                          command == ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT ||
                          command == ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE;
        if (!is_ours && !is_control)
            return false;
        at += enet_protocol_command_size(command);
        if (is_ours && at <= size)
            at += (size_t)(data[at - 2] << 8 | data[at - 1]); // The command ends in its length.
    }
    return at == size;
}

// These return 1 to drop the datagram.
static int screen_for_host(ENetHost *host, ENetEvent *event)
{
    (void)event;
    return !is_plain(host->receivedData, host->receivedDataLength);
}

static int screen_for_guest(ENetHost *host, ENetEvent *event)
{
    const ENetPeer *peer = host->peers;
    return peer->state == ENET_PEER_STATE_DISCONNECTED ||
           host->receivedAddress.host != peer->address.host ||
           host->receivedAddress.port != peer->address.port || screen_for_host(host, event);
}

static bool resolve(const char *name, ENetAddress *address, ndl_error *err)
{
    return (name[0] && enet_address_set_host(address, name) == 0) ||
           play_fail(err, "'%s' is not an IPv4 address, or a name that has one", name);
}

static play_socket *open_socket(const ENetAddress *address, size_t links, ndl_error *err)
{
    play_socket *s = calloc(1, sizeof *s);
    if (s && enet_initialize() == 0)
        s->host = enet_host_create(address, links, 1, 0, 0);
    if (!s || !s->host) {
#ifdef _WIN32
        // Winsock sets no errno, and ENet's tidying up has cleared its own code.
        const char *cause = "it is in use, or the address is not this computer's";
#else
        const char *cause = strerror(errno);
#endif
        char name[sizeof "255.255.255.255"] = "";
        enet_address_get_host_ip(address, name, sizeof name);
        play_fail(err, "cannot use UDP port %u of %s: %s", address->port, name, cause);
        free(s);
        return NULL;
    }
    s->host->maximumPacketSize = NDL_LOCKSTEP_MAX_PACKET;
    s->host->duplicatePeers = LINKS_PER_ADDRESS;
    // It covers a random number that belongs to the connection, so neither damage nor a forged
    // address can pass for ENet's order to disconnect.
    s->host->checksum = enet_crc32;
    s->host->intercept = screen_for_host;
    return s;
}

play_socket *play_socket_listen(const char *local, uint16_t port, ndl_error *err)
{
    ENetAddress address = {ENET_HOST_ANY, port};
    if (local && !resolve(local, &address, err))
        return NULL;
    return open_socket(&address, NDL_LOCKSTEP_MAX_LINKS, err);
}

static bool dial(play_socket *s, ENetAddress address)
{
    enet_peer_reset(s->host->peers);
    s->dialled_at = steady_ms();
    return enet_host_connect(s->host, &address, 1, 0) != NULL;
}

play_socket *play_socket_connect(const char *local, const char *host, uint16_t port, ndl_error *err)
{
    ENetAddress ours = {ENET_HOST_ANY, ENET_PORT_ANY}, theirs = {.port = port};
    if (!resolve(host, &theirs, err) || (local && !resolve(local, &ours, err)))
        return NULL;
    if (!local && ENET_NET_TO_HOST_32(theirs.host) >> 24 == LOOPBACK_NETWORK)
        ours.host = theirs.host;
    play_socket *s = open_socket(&ours, 1, err);
    if (!s)
        return NULL;
    s->host->intercept = screen_for_guest;
    if (dial(s, theirs))
        return s;
    play_fail(err, "out of memory");
    play_socket_close(s);
    return NULL;
}

void play_socket_close(play_socket *s)
{
    if (!s)
        return;
    enet_host_destroy(s->host);
    enet_deinitialize();
    free(s);
}

uint16_t play_socket_port(const play_socket *s)
{
    return s->host->address.port;
}

static void send_packet(void *context, uint32_t link, ndl_bytes bytes)
{
    ENetPeer *peer = &((play_socket *)context)->host->peers[link];
    // ENet would answer uneven delays by discarding packets.
    peer->packetThrottle = peer->packetThrottleLimit = ENET_PEER_PACKET_THROTTLE_SCALE;
    ENetPacket *packet = enet_packet_create(bytes.data, bytes.size, ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet && enet_peer_send(peer, 0, packet) < 0)
        enet_packet_destroy(packet);
}

static void close_link(void *context, uint32_t link)
{
    ENetHost *host = ((play_socket *)context)->host;
    enet_host_flush(host);
    enet_peer_disconnect_now(&host->peers[link], 0);
}

ndl_lockstep_transport play_socket_transport(play_socket *s)
{
    return (ndl_lockstep_transport){send_packet, close_link, s};
}

static void deliver(const ENetEvent *event, ndl_lockstep *lockstep)
{
    uint32_t link = event->peer->incomingPeerID;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        // Only lockstep times links out. ENet would end a working one after a few lost pings.
        enet_peer_timeout(event->peer, 0, UINT32_MAX, UINT32_MAX);
        ndl_lockstep_link_opened(lockstep, link);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        ndl_lockstep_link_closed(lockstep, link);
    } else {
        ndl_lockstep_receive(lockstep, link,
                             (ndl_bytes){event->packet->data, event->packet->dataLength});
        enet_packet_destroy(event->packet);
    }
}

static bool await_datagram(const play_socket *s, uint32_t wait_ms)
{
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    return enet_socket_wait(s->host->socket, &condition, wait_ms) == 0 && condition;
}

void play_socket_serve(play_socket *s, ndl_lockstep *lockstep, uint32_t wait_ms)
{
    if (wait_ms)
        await_datagram(s, wait_ms);
    // ENet also gives up at a datagram that is too long, and after many in a row.
    for (uint64_t start = steady_ms(); steady_ms() - start < LONGEST_SERVING_MS;) {
        ENetEvent event;
        if (enet_host_service(s->host, &event, 0) > 0)
            deliver(&event, lockstep);
        else if (!await_datagram(s, 0))
            break;
    }
    const ENetPeer *first = s->host->peers;
    if (first->state == ENET_PEER_STATE_CONNECTING && steady_ms() - s->dialled_at > REDIAL_MS)
        dial(s, first->address);
    ndl_lockstep_update(lockstep, steady_ms());
    enet_host_flush(s->host);
}

#endif
