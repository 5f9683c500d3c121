#include "lockstep/link.h"

#include <zlib.h>

#include "base/memory.h"
#include "base/writer.h"

static const char MAGIC[4] = {'N', 'D', 'L', 'N'};

enum {
    MESSAGE_HEADER_SIZE = 3, // Its kind, and the size of its body.
    MOST_PAYLOAD = NDL_LOCKSTEP_MAX_PACKET - NDL_LINK_HEADER_SIZE - NDL_LINK_CHECKSUM_SIZE,
    NEWS_INTERVAL = 4,
    RESEND_INTERVAL = 15,
    KEEPALIVE_INTERVAL = 100,
    FLOOD_INTERVAL = 1, // Four times the rate at which anybody sends.
    FLOOD_BURST = 256,
};

bool ndl_allowance_spend(ndl_allowance *allowance, uint64_t now, uint32_t interval, uint32_t burst)
{
    uint64_t full_at = NDL_MAX(allowance->full_at, now) + interval;
    if (full_at - now > (uint64_t)interval * burst)
        return false;
    allowance->full_at = full_at;
    return true;
}

void ndl_link_post(ndl_link *link, uint8_t kind, const void *body, size_t size)
{
    link->overflowed |= MESSAGE_HEADER_SIZE + size > NDL_LINK_CAPACITY - link->outbox_size;
    if (link->overflowed)
        return;
    uint8_t *message = link->outbox + link->outbox_size;
    message[0] = kind;
    ndl_put_16(message + 1, (int64_t)size);
    if (size)
        memcpy(message + MESSAGE_HEADER_SIZE, body, size);
    link->outbox_size += MESSAGE_HEADER_SIZE + size;
    link->has_news = true;
}

bool ndl_link_is_due(const ndl_link *link, uint64_t now)
{
    uint64_t interval = link->has_news      ? NEWS_INTERVAL
                        : link->outbox_size ? RESEND_INTERVAL
                                            : KEEPALIVE_INTERVAL;
    return now - link->sent_at >= interval;
}

size_t ndl_link_pack(ndl_link *link, uint64_t now, uint8_t packet[NDL_LOCKSTEP_MAX_PACKET])
{
    size_t payload = NDL_MIN(link->outbox_size, MOST_PAYLOAD),
           size = NDL_LINK_HEADER_SIZE + payload;
    memcpy(packet, MAGIC, sizeof MAGIC);
    ndl_put_16(packet + sizeof MAGIC, NDL_LOCKSTEP_PROTOCOL);
    ndl_put_32(packet + NDL_LINK_GREETING_SIZE, link->received);
    ndl_put_32(packet + NDL_LINK_GREETING_SIZE + 4, link->acknowledged);
    memcpy(packet + NDL_LINK_HEADER_SIZE, link->outbox, payload);
    ndl_put_32(packet + size, (uint32_t)crc32_z(0, packet, size));
    link->has_news = false;
    link->sent_at = now;
    return size + NDL_LINK_CHECKSUM_SIZE;
}

// An old acknowledgement wraps round to a huge count, and is ignored like an impossible one.
static void take_acknowledgement(ndl_link *link, uint32_t offset)
{
    uint32_t count = offset - link->acknowledged;
    if (count > link->outbox_size)
        return;
    link->outbox_size -= count;
    memmove(link->outbox, link->outbox + count, link->outbox_size);
    link->acknowledged = offset;
}

static void take_payload(ndl_link *link, uint32_t offset, ndl_bytes payload)
{
    link->inbox_size -= link->inbox_read;
    memmove(link->inbox, link->inbox + link->inbox_read, link->inbox_size);
    link->inbox_read = 0;

    link->has_news |= payload.size > 0;
    uint32_t known = link->received - offset;
    if (known >= payload.size)
        return;
    size_t count = NDL_MIN(payload.size - known, NDL_LINK_CAPACITY - link->inbox_size);
    memcpy(link->inbox + link->inbox_size, payload.data + known, count);
    link->inbox_size += count;
    link->received += (uint32_t)count;
}

// The allowance is spent last, so that junk cannot crowd out good packets.
ndl_arrival ndl_link_unpack(ndl_link *link, uint64_t now, ndl_bytes packet, uint32_t *version)
{
    if (packet.size < NDL_LINK_GREETING_SIZE + NDL_LINK_CHECKSUM_SIZE ||
        packet.size > NDL_LOCKSTEP_MAX_PACKET || !ndl_starts_with(packet, MAGIC, sizeof MAGIC))
        return NDL_ARRIVAL_DROPPED;
    packet.size -= NDL_LINK_CHECKSUM_SIZE;
    if (crc32_z(0, packet.data, packet.size) != ndl_u32_at(packet.data + packet.size))
        return NDL_ARRIVAL_DROPPED;
    ndl_reader r = {.bytes = packet, .pos = sizeof MAGIC};
    *version = ndl_read_u16(&r);
    if (*version != NDL_LOCKSTEP_PROTOCOL)
        return NDL_ARRIVAL_OTHER_VERSION;
    uint32_t acknowledgement = ndl_read_u32(&r);
    uint32_t offset = ndl_read_u32(&r);
    if (r.overrun || !ndl_allowance_spend(&link->packets, now, FLOOD_INTERVAL, FLOOD_BURST))
        return NDL_ARRIVAL_DROPPED;
    link->heard_at = now;
    take_acknowledgement(link, acknowledgement);
    take_payload(link, offset, (ndl_bytes){packet.data + r.pos, packet.size - r.pos});
    return NDL_ARRIVAL_TAKEN;
}

bool ndl_link_next(ndl_link *link, uint8_t *kind, ndl_reader *body)
{
    ndl_reader r = {.bytes = {link->inbox, link->inbox_size}, .pos = link->inbox_read};
    *kind = ndl_read_u8(&r);
    uint16_t size = ndl_read_u16(&r);
    *body = (ndl_reader){.bytes = {ndl_read_bytes(&r, size), size}};
    if (!r.overrun)
        link->inbox_read = r.pos;
    return !r.overrun;
}
