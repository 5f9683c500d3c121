// Commands out, tics in, and the hashes that show whether the games agree.
#include "base/memory.h"
#include "base/writer.h"
#include "lockstep/machine.h"

enum { PACE_PERIOD = 35 };

bool ndl_lockstep_can_submit(const ndl_lockstep *l)
{
    return l->status.stage == NDL_LOCKSTEP_PLAYING &&
           l->status.submitted - l->status.taken < NDL_LOCKSTEP_WINDOW;
}

bool ndl_lockstep_submit(ndl_lockstep *l, ndl_lockstep_command command)
{
    if (!ndl_lockstep_can_submit(l))
        return false;
    l->status.submitted++;
    l->pace.slow_tics -= l->pace.slow_tics > 0;
    l->status.is_early = l->pace.slow_tics > 0;
    if (ndl_is_host(l))
        ndl_host_add_command(l, 0, command);
    else
        ndl_post_to_players(l, NDL_MESSAGE_COMMAND, &command, sizeof command);
    return true;
}

// Gives up half of the lead that went unused for a whole period. The measurement is a round trip
// old, so giving up all of it would overshoot.
static void measure_pace(ndl_pace *pace, uint32_t spare)
{
    pace->least_spare = pace->tics ? NDL_MIN(pace->least_spare, spare) : spare;
    if (++pace->tics == PACE_PERIOD)
        *pace = (ndl_pace){.slow_tics = pace->least_spare / 2 * NDL_LOCKSTEP_EARLY_SHARE};
}

void ndl_add_tic(ndl_lockstep *l, const ndl_tic_message *message)
{
    ndl_lockstep_tic *tic = &l->tics[l->tic_count++ % NDL_RING];
    tic->present = l->present = message->present;
    memcpy(tic->commands, message->commands, sizeof tic->commands);
    measure_pace(&l->pace, message->spare);
}

const ndl_lockstep_tic *ndl_lockstep_peek(const ndl_lockstep *l)
{
    bool is_ready = l->status.taken != l->tic_count && l->status.end != NDL_END_DESYNC;
    return is_ready ? &l->tics[l->status.taken % NDL_RING] : NULL;
}

static void compare_hashes(ndl_lockstep *l, ndl_peer *peer)
{
    while (peer->hashes_compared < NDL_MIN(peer->hash_count, l->status.taken)) {
        uint32_t i = peer->hashes_compared++ % NDL_RING;
        if (peer->hashes[i] != l->hashes[i]) {
            ndl_part(l, peer, NDL_DEPARTURE_DESYNC);
            return;
        }
    }
}

bool ndl_take_hash(ndl_lockstep *l, ndl_peer *peer, ndl_reader *body)
{
    uint8_t hash[4];
    if (!ndl_read_whole(body, hash, sizeof hash) || peer->hash_count == l->tic_count)
        return false;
    peer->hashes[peer->hash_count++ % NDL_RING] = ndl_u32_at(hash);
    compare_hashes(l, peer);
    return true;
}

// A guest goes on comparing after the host has left, for the last tics that it was sent.
void ndl_lockstep_take(ndl_lockstep *l, uint32_t hash)
{
    if (!ndl_lockstep_peek(l))
        return;
    l->hashes[l->status.taken++ % NDL_RING] = hash;
    uint8_t body[4];
    ndl_put_32(body, hash);
    ndl_post_to_players(l, NDL_MESSAGE_HASH, body, sizeof body);
    for (ndl_peer *peer = l->peers; peer < l->peers + l->peer_count; peer++) {
        if (peer->stage == NDL_PEER_PLAYER || !ndl_is_host(l))
            compare_hashes(l, peer);
    }
}
