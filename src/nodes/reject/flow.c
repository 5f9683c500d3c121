// Beams wait in rooms, and the nearest room goes first. By then the beams that parted on the way
// have arrived and been joined again, so the work grows with the rooms seen, not with the routes.
#include "nodes/reject/flow.h"

#include <stdlib.h>

#include "platform/cpu.h"

enum { TENANTS_PER_STEP = 8, WORD_BITS = 64, CACHE_LINE = 64 };

// All that has come into a room from the source. It only grows, so a ring of portals cannot keep
// sight going round.
typedef struct slot {
    _Alignas(CACHE_LINE) ndl_beam beam;
    uint32_t room;
} slot;

struct ndl_sight_flow {
    const ndl_places *places;
    const ndl_sweep *sweeps, *sweep;
    ndl_beam_kernels kernels;
    ndl_arena arena;
    slot *slots;       // The first holds every line.
    char *slot_memory; // Which they lie in.
    size_t slot_count, slot_room;
    uint32_t *slot_of; // For each room, or 0.
    uint64_t *busy;    // A bit for each room whose beam has grown since it was crossed.
    size_t first_busy_word, end_busy_word;
    uint32_t source;
    bool *is_seen; // For each sector.
    uint32_t *seen, seen_count;
    uint32_t *suspects; // Room for the tenants of one room.
    uint64_t steps;
};

static ndl_beam_kernels best_kernels(void)
{
#if NDL_WITH_AVX2
    if (ndl_cpu_has_avx2())
        return ndl_avx2_beams;
#endif
    return ndl_portable_beams;
}

// Vectors that straddle cache lines take twice as long, and realloc does not keep an alignment.
static bool reserve_slots(ndl_sight_flow *f, size_t gates)
{
    if (f->slot_count + gates < f->slot_room)
        return true;
    size_t room = 2 * (f->slot_count + gates);
    char *memory = malloc(room * sizeof(slot) + CACHE_LINE);
    if (!memory)
        return false;
    slot *slots = (slot *)(memory + -(uintptr_t)memory % CACHE_LINE);
    if (f->slots)
        memcpy(slots, f->slots, f->slot_count * sizeof(slot));
    free(f->slot_memory);
    f->slot_memory = memory;
    f->slots = slots;
    f->slot_room = room;
    return true;
}

ndl_sight_flow *ndl_flow_create(const ndl_places *places, const ndl_sweep sweeps[NDL_SWEEPS])
{
    ndl_sight_flow *f = calloc(1, sizeof *f);
    if (!f)
        return NULL;
    uint32_t rooms = sweeps[0].room_count, sectors = places->map->sector_count;
    *f = (ndl_sight_flow){
        .places = places, .sweeps = sweeps, .kernels = best_kernels(), .slot_count = 1};
    f->slot_of = NDL_NEW(&f->arena, uint32_t, rooms);
    f->busy = NDL_NEW(&f->arena, uint64_t, rooms / WORD_BITS + 1);
    f->is_seen = NDL_NEW(&f->arena, bool, sectors);
    f->seen = NDL_NEW(&f->arena, uint32_t, sectors + 1);
    f->suspects = NDL_NEW(&f->arena, uint32_t, sectors);
    if (f->arena.failed || !reserve_slots(f, 0)) {
        ndl_flow_free(f);
        return NULL;
    }
    f->kernels.fill(&f->slots->beam);
    return f;
}

void ndl_flow_free(ndl_sight_flow *flow)
{
    if (!flow)
        return;
    ndl_arena_free(&flow->arena);
    free(flow->slot_memory);
    free(flow);
}

static void see(ndl_sight_flow *f, uint32_t sector)
{
    f->seen[f->seen_count] = sector;
    f->seen_count += !f->is_seen[sector];
    f->is_seen[sector] = true;
}

// Puts the part of a beam that goes through a portal in the room beyond. The slots must have room
// for one more.
static inline void send(ndl_sight_flow *f, const ndl_beam *beam, const ndl_gate *portal)
{
    uint32_t room = portal->room;
    const ndl_room *beyond = &f->sweep->rooms[room];
    if (beyond->owner == f->source) // All that leaves it is sent out at the start.
        return;
    if (beyond->is_dead_end) {
        if (!f->is_seen[beyond->owner] && f->kernels.meets(beam, &portal->opening))
            see(f, beyond->owner);
        return;
    }
    slot *spare = &f->slots[f->slot_count];
    spare->beam.used = 0;
    spare->room = room;
    uint32_t old = f->slot_of[room], index = old ? old : (uint32_t)f->slot_count;
    f->slot_of[room] = index;
    f->slot_count += !old;
    // Nothing waits for the answer, so that the next portal can be started at once.
    uint64_t has_grown = f->kernels.pass(beam, &portal->opening, &f->slots[index].beam);
    f->busy[room / WORD_BITS] |= has_grown << room % WORD_BITS;
    f->first_busy_word = NDL_MIN(f->first_busy_word, room / WORD_BITS);
    f->end_busy_word = NDL_MAX(f->end_busy_word, room / WORD_BITS + 1);
}

static bool takes_an_exit(ndl_sight_flow *f, const ndl_beam *beam, const ndl_tenant *tenant)
{
    for (uint32_t i = tenant->first_exit; i < tenant[1].first_exit; i++, f->steps++)
        if (f->kernels.meets(beam, &f->sweep->exits[i].opening))
            return true;
    return false;
}

// Each test makes a shorter list for the next, which saves branching on its result.
static void see_tenants(ndl_sight_flow *f, const ndl_beam *beam, const ndl_room *room)
{
    const ndl_tenant *tenants = f->sweep->tenants;
    uint32_t *list = f->suspects, unseen = 0, near = 0;
    for (uint32_t i = room->first_tenant; i < room[1].first_tenant; i++) {
        list[unseen] = i;
        unseen += !f->is_seen[tenants[i].sector];
    }
    for (uint32_t i = 0; i < unseen; i++) {
        const ndl_tenant *tenant = &tenants[list[near] = list[i]];
        near += f->kernels.may_meet(beam, tenant->left, tenant->right);
    }
    for (uint32_t i = 0; i < near; i++)
        if (takes_an_exit(f, beam, &tenants[list[i]]))
            see(f, tenants[list[i]].sector);
}

// Notes what a room's beam sees there, and sends it on.
static bool cross_room(ndl_sight_flow *f, uint32_t number)
{
    const ndl_sweep *sweep = f->sweep;
    const ndl_room *room = &sweep->rooms[number];
    uint32_t portals = room[1].first_portal - room->first_portal;
    if (!reserve_slots(f, portals))
        return false;
    const ndl_beam *beam = &f->slots[f->slot_of[number]].beam;
    if (room->owner != NDL_NONE)
        see(f, room->owner);
    see_tenants(f, beam, room);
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
    for (uint32_t i = own->starts[f->source]; i < own->starts[f->source + 1]; i++) {
        const ndl_tenant *tenant = &sweep->tenants[own->items[i]];
        if (!reserve_slots(f, tenant[1].first_exit - tenant->first_exit))
            return false;
        for (uint32_t k = tenant->first_exit; k < tenant[1].first_exit; k++)
            if (sweep->exits[k].room != NDL_NONE)
                send(f, &f->slots->beam, &sweep->exits[k]);
    }
    return true;
}

// Goes on until no beam grows. Past the limit of steps, beams are dropped.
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
        if (f->steps <= most_steps && !cross_room(f, room))
            return false;
    }
    while (f->slot_count > 1)
        f->slot_of[f->slots[--f->slot_count].room] = 0;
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
