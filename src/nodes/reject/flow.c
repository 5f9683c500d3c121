// Beams wait in rooms, and the nearest room goes first. By then the beams that parted on the way
// have arrived and been joined again, so the work grows with the rooms seen, not with the routes.
#include "nodes/reject/flow.h"

#include <stdlib.h>

// Beams are joined if that adds no more lines than this share, or if a room has too many.
#define JOIN_SLACK 1.1
enum { MOST_BEAMS_IN_ROOM = 8, WORD_BITS = 64 };

// Slot 0 stands for none.
typedef struct slot {
    uint32_t next;
    double area; // Negative until it is needed.
    ndl_beam beam;
} slot;

struct ndl_flow {
    const ndl_places *places;
    const ndl_sweep *sweeps, *sweep;
    ndl_arena arena;
    slot *slots;
    size_t slot_count, slot_room;
    uint32_t free_slots;
    uint32_t *waiting; // For each room, a list of slots.
    uint64_t *busy;    // A bit for each room with any.
    size_t first_busy_word, end_busy_word;
    bool *is_source; // For each room.
    bool *is_seen;   // For each sector.
    uint32_t *seen, seen_count;
    uint64_t steps;
};

ndl_flow *ndl_flow_create(const ndl_places *places, const ndl_sweep sweeps[NDL_SWEEPS])
{
    ndl_flow *f = calloc(1, sizeof *f);
    if (!f)
        return NULL;
    uint32_t rooms = sweeps[0].room_count, sectors = places->map->sector_count;
    *f = (ndl_flow){.places = places, .sweeps = sweeps, .slot_count = 1};
    f->waiting = NDL_NEW(&f->arena, uint32_t, rooms);
    f->busy = NDL_NEW(&f->arena, uint64_t, rooms / WORD_BITS + 1);
    f->is_source = NDL_NEW(&f->arena, bool, rooms);
    f->is_seen = NDL_NEW(&f->arena, bool, sectors);
    f->seen = NDL_NEW(&f->arena, uint32_t, sectors);
    if (!f->arena.failed)
        return f;
    ndl_flow_free(f);
    return NULL;
}

void ndl_flow_free(ndl_flow *flow)
{
    if (!flow)
        return;
    ndl_arena_free(&flow->arena);
    free(flow->slots);
    free(flow);
}

// The slots must have room for one more.
static uint32_t take_slot(ndl_flow *f)
{
    uint32_t taken = f->free_slots;
    if (!taken)
        return (uint32_t)f->slot_count++;
    f->free_slots = f->slots[taken].next;
    return taken;
}

static void release_slot(ndl_flow *f, uint32_t index)
{
    f->slots[index].next = f->free_slots;
    f->free_slots = index;
}

static double area_of(slot *s)
{
    return s->area < 0 ? s->area = ndl_beam_area(&s->beam) : s->area;
}

// Tries to join a new beam to one that waits in a room. The slots must have room for one more.
static bool join_waiting(ndl_flow *f, uint32_t room, uint32_t added)
{
    uint32_t spare = take_slot(f), *best = NULL, count = 0;
    slot *newcomer = &f->slots[added], *joined = &f->slots[spare];
    double least_growth = INFINITY;
    bool is_close = false;
    for (uint32_t *link = &f->waiting[room]; *link && !is_close; link = &f->slots[*link].next) {
        ndl_beam_join(&f->slots[*link].beam, &newcomer->beam, &joined->beam);
        joined->area = ndl_beam_area(&joined->beam);
        double apart = area_of(&f->slots[*link]) + area_of(newcomer);
        is_close = joined->area <= JOIN_SLACK * apart;
        if (is_close || !best || joined->area - apart < least_growth) {
            least_growth = joined->area - apart;
            best = link;
        }
        count++;
    }
    f->steps += count;
    if (!best || (!is_close && count < MOST_BEAMS_IN_ROOM)) {
        release_slot(f, spare);
        return false;
    }
    if (!is_close) {
        ndl_beam_join(&f->slots[*best].beam, &newcomer->beam, &joined->beam);
        joined->area = -1;
    }
    joined->next = f->slots[*best].next;
    release_slot(f, *best);
    release_slot(f, added);
    *best = spare;
    return true;
}

// Puts the part of a beam that goes through a portal in the room beyond. The slots must have room
// for two more.
static void send(ndl_flow *f, const ndl_beam *beam, const ndl_portal *portal)
{
    uint32_t room = portal->room;
    if (f->is_source[room]) // All that leaves the source is sent out at the start.
        return;
    uint32_t index = take_slot(f);
    slot *s = &f->slots[index];
    if (!ndl_beam_pass(beam, portal->left, portal->right, &s->beam)) {
        release_slot(f, index);
        return;
    }
    s->area = -1;
    if (f->waiting[room] && join_waiting(f, room, index))
        return;
    s->next = f->waiting[room];
    f->waiting[room] = index;
    f->busy[room / WORD_BITS] |= (uint64_t)1 << room % WORD_BITS;
    f->first_busy_word = NDL_MIN(f->first_busy_word, room / WORD_BITS);
    f->end_busy_word = NDL_MAX(f->end_busy_word, room / WORD_BITS + 1);
}

static bool make_room(ndl_flow *f, uint32_t room)
{
    const ndl_room *rooms = f->sweep->rooms;
    size_t portals = rooms[room + 1].first_portal - rooms[room].first_portal;
    return NDL_RESERVE(f->slots, f->slot_room, f->slot_count + portals + 3);
}

// Notes what a beam sees in a room, and sends it on.
static void cross_room(ndl_flow *f, uint32_t room, const ndl_beam *beam)
{
    const ndl_sweep *sweep = f->sweep;
    ndl_room begin = sweep->rooms[room], end = sweep->rooms[room + 1];
    for (uint32_t i = begin.first_claim; i < end.first_claim; i++) {
        uint32_t sector = sweep->claimants[i];
        if (f->is_seen[sector])
            continue;
        const ndl_claim *claim = &f->places->claims[sweep->claims[i]];
        if (!claim->is_fringe ||
            ndl_beam_nears(beam, ndl_sweep_post(sweep, claim->from),
                           ndl_sweep_post(sweep, claim->to), NDL_SIGHT_ROUNDING)) {
            f->is_seen[sector] = true;
            f->seen[f->seen_count++] = sector;
        }
    }
    for (uint32_t i = begin.first_portal; i < end.first_portal; i++)
        send(f, beam, &sweep->portals[i]);
    f->steps += 1 + end.first_portal - begin.first_portal;
}

// Starts all the lines that cross a cell of the source, or come near enough to one of its edges.
static bool emit(ndl_flow *f, const ndl_claim *claim)
{
    uint32_t room = f->sweep->room_of_cell[claim->cell];
    ndl_beam everything = ndl_beam_everything();
    if (!make_room(f, room))
        return false;
    if (!claim->is_fringe) {
        cross_room(f, room, &everything);
        return true;
    }
    ndl_post ends[] = {ndl_sweep_post(f->sweep, claim->from), ndl_sweep_post(f->sweep, claim->to)};
    for (int left = 0; left < 2; left++) {
        ndl_portal band = {ends[left], ends[!left], room};
        band.left.y += NDL_SIGHT_ROUNDING;
        band.right.y -= NDL_SIGHT_ROUNDING;
        send(f, &everything, &band);
    }
    return true;
}

// Empties every room. Past the limit of steps, beams are dropped.
static bool spread(ndl_flow *f, uint64_t most_steps)
{
    while (f->first_busy_word < f->end_busy_word) {
        uint64_t *word = &f->busy[f->first_busy_word];
        if (!*word) {
            f->first_busy_word++;
            continue;
        }
        uint32_t room = (uint32_t)f->first_busy_word * WORD_BITS + (uint32_t)__builtin_ctzll(*word);
        *word &= *word - 1;
        for (uint32_t index; (index = f->waiting[room]) != 0; release_slot(f, index)) {
            f->waiting[room] = f->slots[index].next;
            if (!make_room(f, room))
                return false;
            if (f->steps <= most_steps)
                cross_room(f, room, &f->slots[index].beam);
        }
    }
    return true;
}

static void mark_source(ndl_flow *f, uint32_t sector, bool is_source)
{
    const ndl_places *p = f->places;
    for (uint32_t i = p->by_sector.starts[sector]; i < p->by_sector.starts[sector + 1]; i++) {
        const ndl_claim *claim = &p->claims[p->by_sector.items[i]];
        if (!claim->is_fringe)
            f->is_source[f->sweep->room_of_cell[claim->cell]] = is_source;
    }
}

bool ndl_flow_run(ndl_flow *f, uint32_t sector, uint64_t most_steps, ndl_sightings *out)
{
    const ndl_places *p = f->places;
    while (f->seen_count)
        f->is_seen[f->seen[--f->seen_count]] = false;
    f->steps = 0;
    for (f->sweep = f->sweeps; f->sweep < f->sweeps + NDL_SWEEPS; f->sweep++) {
        f->first_busy_word = SIZE_MAX;
        f->end_busy_word = 0;
        mark_source(f, sector, true);
        for (uint32_t i = p->by_sector.starts[sector]; i < p->by_sector.starts[sector + 1]; i++)
            if (!emit(f, &p->claims[p->by_sector.items[i]]))
                return false;
        if (!spread(f, most_steps))
            return false;
        mark_source(f, sector, false);
    }
    *out = (ndl_sightings){f->seen, f->seen_count, f->steps, f->steps <= most_steps};
    return true;
}
