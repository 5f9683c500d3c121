// Messages that arrive once and in order, over packets that may not.
//
// Each way is one stream of bytes. Every packet repeats all that is not yet acknowledged, so a lost
// packet costs the time until the next one, not a round trip.
//
// A packet is little-endian: "NDLN", the version (2 bytes), how much of the other side's stream has
// been received (4), where in ours the payload starts (4), the payload, and the CRC-32 of all that.
// The magic, version and checksum stay in every version. A stream holds messages: a kind (1), a
// size (2) and a body (see machine.h). One that is malformed or out of turn ends the link.
#ifndef NDL_LOCKSTEP_LINK_H
#define NDL_LOCKSTEP_LINK_H

#include "base/reader.h"
#include "nodeline/lockstep.h"

enum {
    NDL_LINK_CAPACITY = 16384,
    NDL_LINK_GREETING_SIZE = 6, // The magic and the version, which every version starts with.
    NDL_LINK_HEADER_SIZE = NDL_LINK_GREETING_SIZE + 8,
    NDL_LINK_CHECKSUM_SIZE = 4,
};

// Allows a burst, and then one for each interval. A zeroed struct has the whole burst left.
typedef struct ndl_allowance {
    uint64_t full_at;
} ndl_allowance;

bool ndl_allowance_spend(ndl_allowance *allowance, uint64_t now, uint32_t interval, uint32_t burst);

// A zeroed struct is a new link. Times are in milliseconds. Offsets in the streams wrap round.
typedef struct ndl_link {
    uint8_t outbox[NDL_LINK_CAPACITY]; // From `acknowledged` on.
    uint8_t inbox[NDL_LINK_CAPACITY];  // Up to `received`.
    size_t outbox_size, inbox_size, inbox_read;
    uint32_t acknowledged, received;
    bool has_news; // Something to say or to acknowledge since the last packet.
    bool overflowed;
    uint64_t sent_at, heard_at;
    ndl_allowance packets;
} ndl_link;

// If there is no room, sets `overflowed`, after which nothing more is posted.
void ndl_link_post(ndl_link *link, uint8_t kind, const void *body, size_t size);

// Writes a packet and returns its size.
size_t ndl_link_pack(ndl_link *link, uint64_t now, uint8_t packet[NDL_LOCKSTEP_MAX_PACKET]);
bool ndl_link_is_due(const ndl_link *link, uint64_t now);

typedef enum ndl_arrival {
    NDL_ARRIVAL_TAKEN,
    NDL_ARRIVAL_DROPPED,
    NDL_ARRIVAL_OTHER_VERSION,
} ndl_arrival;

ndl_arrival ndl_link_unpack(ndl_link *link, uint64_t now, ndl_bytes packet, uint32_t *version);

// The next whole message. Its body lasts until the next packet is unpacked.
bool ndl_link_next(ndl_link *link, uint8_t *kind, ndl_reader *body);

#endif
