// Beams wait in rooms, and the nearest room goes first. By then the beams that parted on the way
// have arrived and been joined again, so the work grows with the rooms seen, not with the routes.
#include "nodes/reject/flow.h"

#include <stdlib.h>

// Beams are joined if that adds no more lines than this share, or if a room has too many.
#define JOIN_SLACK 1.02
enum { MOST_BEAMS_IN_ROOM = 8, TENANTS_PER_STEP = 8, WORD_BITS = 64 };

// Slot 0 stands for none.
typedef struct slot {
    uint32_t next;
    double area; // Negative until it is needed.
    ndl_beam beam;
} slot;

struct ndl_sight_flow {
    const ndl_places *places;
    const ndl_sweep *sweeps, *sweep;
    ndl_arena arena;
    slot *slots;
    size_t slot_count, slot_room;
    uint32_t free_slots;
    uint32_t *waiting; // For each room, a list of slots.
    uint64_t *busy;    // A bit for each room with any.
    size_t first_busy_word, end_busy_word;
    uint32_t source;
    bool *is_seen; // For each sector.
    uint32_t *seen, seen_count;
    uint64_t steps;
};

ndl_sight_flow *ndl_flow_create(const ndl_places *places, const ndl_sweep sweeps[NDL_SWEEPS])
{
    ndl_sight_flow *f = calloc(1, sizeof *f);
    if (!f)
        return NULL;
    uint32_t rooms = sweeps[0].room_count, sectors = places->map->sector_count;
    *f = (ndl_sight_flow){.places = places, .sweeps = sweeps, .slot_count = 1};
    f->waiting = NDL_NEW(&f->arena, uint32_t, rooms);
    f->busy = NDL_NEW(&f->arena, uint64_t, rooms / WORD_BITS + 1);
    f->is_seen = NDL_NEW(&f->arena, bool, sectors);
    f->seen = NDL_NEW(&f->arena, uint32_t, sectors);
    if (!f->arena.failed)
        return f;
    ndl_flow_free(f);
    return NULL;
}

void ndl_flow_free(ndl_sight_flow *flow)
{
    if (!flow)
        return;
    ndl_arena_free(&flow->arena);
    free(flow->slots);
    free(flow);
}

// The slots must have room for one more.
static uint32_t take_slot(ndl_sight_flow *f)
{
    uint32_t taken = f->free_slots;
    if (!taken)
        return (uint32_t)f->slot_count++;
    f->free_slots = f->slots[taken].next;
    return taken;
}

static void release_slot(ndl_sight_flow *f, uint32_t index)
{
    f->slots[index].next = f->free_slots;
    f->free_slots = index;
}

static double area_of(slot *s)
{
    return s->area < 0 ? s->area = ndl_beam_area(&s->beam) : s->area;
}

// Tries to join a new beam to one that waits in a room. The slots must have room for one more.
static bool join_waiting(ndl_sight_flow *f, uint32_t room, uint32_t added)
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
static void send(ndl_sight_flow *f, const ndl_beam *beam, const ndl_gate *portal)
{
    uint32_t room = portal->room;
    if (f->sweep->rooms[room].owner ==
        f->source) // All that leaves the source is sent out at the start.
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

static bool reserve_slots(ndl_sight_flow *f, size_t gates)
{
    return NDL_RESERVE(f->slots, f->slot_room, f->slot_count + gates + 2);
}

static void see(ndl_sight_flow *f, uint32_t sector)
{
    if (!f->is_seen[sector])
        f->seen[f->seen_count++] = sector;
    f->is_seen[sector] = true;
}

static bool meets_tenant(ndl_sight_flow *f, const ndl_beam *beam, const ndl_tenant *tenant)
{
    if (!ndl_beam_meets(beam, tenant->left, tenant->right))
        return false;
    const ndl_gate *exits = f->sweep->exits;
    for (uint32_t i = tenant->first_exit; i < tenant[1].first_exit; i++, f->steps++)
        if (ndl_beam_meets(beam, exits[i].left, exits[i].right))
            return true;
    return false;
}

// Notes what the beam in a slot sees in a room, and sends it on.
static bool cross_room(ndl_sight_flow *f, const ndl_room *room, uint32_t index)
{
    const ndl_sweep *sweep = f->sweep;
    uint32_t portals = room[1].first_portal - room->first_portal;
    if (!reserve_slots(f, portals))
        return false;
    const ndl_beam *beam = &f->slots[index].beam;
    for (uint32_t i = room->first_tenant; i < room[1].first_tenant; i++)
        if (!f->is_seen[sweep->tenants[i].sector] && meets_tenant(f, beam, &sweep->tenants[i]))
            see(f, sweep->tenants[i].sector);
    for (uint32_t i = room->first_portal; i < room[1].first_portal; i++)
        send(f, beam, &sweep->portals[i]);
    f->steps += 1 + portals + (room[1].first_tenant - room->first_tenant) / TENANTS_PER_STEP;
    return true;
}

// Starts all the lines that leave the source.
static bool emit(ndl_sight_flow *f)
{
    const ndl_sweep *sweep = f->sweep;
    const ndl_groups *own = &sweep->sector_tenants;
    ndl_beam everything = ndl_beam_everything();
    for (uint32_t i = own->starts[f->source]; i < own->starts[f->source + 1]; i++) {
        const ndl_tenant *tenant = &sweep->tenants[own->items[i]];
        if (!reserve_slots(f, tenant[1].first_exit - tenant->first_exit))
            return false;
        for (uint32_t k = tenant->first_exit; k < tenant[1].first_exit; k++)
            if (sweep->exits[k].room != NDL_NONE)
                send(f, &everything, &sweep->exits[k]);
    }
    return true;
}

// Empties every room. Past the limit of steps, beams are dropped.
static bool spread(ndl_sight_flow *f, uint64_t most_steps)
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
            if (f->steps <= most_steps && !cross_room(f, &f->sweep->rooms[room], index))
                return false;
        }
    }
    return true;
}

static void see_sharers(ndl_sight_flow *f)
{
    const ndl_places *p = f->places;
    for (uint32_t i = p->by_sector.starts[f->source]; i < p->by_sector.starts[f->source + 1]; i++) {
        const ndl_claim *own = &p->claims[p->by_sector.items[i]];
        const uint32_t *starts = &p->by_cell.starts[own->cell];
        for (uint32_t k = starts[0]; k < starts[1] && !own->is_fringe; k++)
            see(f, p->claims[p->by_cell.items[k]].sector);
    }
}

bool ndl_flow_run(ndl_sight_flow *f, uint32_t sector, uint64_t most_steps, ndl_sightings *out)
{
    while (f->seen_count)
        f->is_seen[f->seen[--f->seen_count]] = false;
    f->steps = 0;
    f->source = sector;
    see_sharers(f);
    for (f->sweep = f->sweeps; f->sweep < f->sweeps + NDL_SWEEPS; f->sweep++) {
        f->first_busy_word = SIZE_MAX;
        f->end_busy_word = 0;
        if (!emit(f) || !spread(f, most_steps))
            return false;
    }
    *out = (ndl_sightings){f->seen, f->seen_count, f->steps, f->steps <= most_steps};
    return true;
}
