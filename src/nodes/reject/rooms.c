// The cuts are undone from the last to the first, wherever that joins two rooms into a convex one.
// A wrong join could only make the table hide less.
#include "nodes/reject/rooms.h"

#define SAME_PLACE 1e-6
#define STRAIGHT 1e-9 // The sine of a turn that is none.

enum { MOST_CORNERS_SEARCHED = 1024 }; // Bounds the time. A room with more may stay in parts.

// The rooms' outlines are rings of the cells' corners.
typedef struct ring_link {
    uint32_t before, after;
} ring_link;

typedef struct joiner {
    const ndl_places *places;
    const ndl_cell_corner *corners;
    ring_link *ring;
    uint32_t *parents;    // Sets of cells.
    uint32_t *any_corner; // For the cell that names each set. NDL_NONE if it is not to be joined.
} joiner;

static bool is_open(const ndl_places *p, const ndl_contact *contact)
{
    return contact->owner == NDL_NONE || p->line_is_clear[contact->owner / 2];
}

static bool same_place(ndl_xy a, ndl_xy b)
{
    return fabs(a.x - b.x) + fabs(a.y - b.y) < SAME_PLACE;
}

// The corner at which a room's side along a cut starts, or NDL_NONE.
static uint32_t side_on(const joiner *j, uint32_t room, uint32_t cut)
{
    uint32_t at = j->any_corner[room];
    for (int i = 0; i < MOST_CORNERS_SEARCHED; i++) {
        if (j->corners[at].cut == cut)
            return at;
        at = j->ring[at].after;
        if (at == j->any_corner[room])
            break;
    }
    return NDL_NONE;
}

// How an outline would turn at `corner`, coming from `before`: 1 to the right, -1 to the left.
static int turn_at(const joiner *j, uint32_t before, uint32_t corner)
{
    ndl_xy a = j->corners[before].at, b = j->corners[corner].at;
    ndl_xy c = j->corners[j->ring[corner].after].at;
    ndl_xy in = {b.x - a.x, b.y - a.y}, out = {c.x - b.x, c.y - b.y};
    double right = in.y * out.x - in.x * out.y;
    double least = STRAIGHT * (fabs(in.x) + fabs(in.y)) * (fabs(out.x) + fabs(out.y));
    return (right > least) - (right < -least);
}

static void join_corners(joiner *j, uint32_t before, uint32_t after)
{
    j->ring[before].after = after;
    j->ring[after].before = before;
}

// Joins two rooms that share the whole of a side, unless a corner would be reflex.
static void try_joining(joiner *j, const uint32_t rooms[2], uint32_t cut)
{
    if (j->any_corner[rooms[0]] == NDL_NONE || j->any_corner[rooms[1]] == NDL_NONE)
        return;
    uint32_t starts[2] = {side_on(j, rooms[0], cut), side_on(j, rooms[1], cut)};
    if (starts[0] == NDL_NONE || starts[1] == NDL_NONE)
        return;
    uint32_t befores[2], ends[2];
    int turns[2];
    for (int k = 0; k < 2; k++) {
        befores[k] = j->ring[starts[k]].before;
        ends[k] = j->ring[starts[!k]].after;
        if (!same_place(j->corners[starts[k]].at, j->corners[ends[k]].at))
            return;
        turns[k] = turn_at(j, befores[k], ends[k]);
        if (turns[k] < 0 || befores[k] == j->ring[starts[k]].after)
            return;
    }
    for (int k = 0; k < 2; k++)
        join_corners(j, befores[k], ends[k]);
    uint32_t kept = befores[0];
    for (int k = 0; k < 2; k++) {
        if (turns[k])
            continue;
        kept = j->ring[ends[k]].before;
        join_corners(j, kept, j->ring[ends[k]].after);
    }
    ndl_merge_sets(j->parents, rooms[0], rooms[1]);
    j->any_corner[ndl_set_of(j->parents, rooms[0])] = kept;
}

static void join_cells(joiner *j)
{
    const ndl_cells *cells = &j->places->cells;
    for (uint32_t i = 0; i < cells->cell_count; i++) {
        const ndl_cell *cell = &cells->cells[i];
        uint32_t first = cell->first_corner, last = first + cell->corner_count - 1;
        for (uint32_t k = first; k < last; k++)
            join_corners(j, k, k + 1);
        join_corners(j, last, first);
        j->parents[i] = i;
        j->any_corner[i] = cell->is_outermost || j->places->zones[i] == NDL_NONE ? NDL_NONE : first;
    }
    uint32_t pair[2] = {0, 0}, cut = NDL_NONE;
    bool is_clear = false;
    for (uint32_t i = cells->border_count / 2; i-- > 0;) {
        const ndl_contact *c = &cells->contacts[i];
        if (c->cut != cut || ndl_set_of(j->parents, c->cell[0]) != pair[0] ||
            ndl_set_of(j->parents, c->cell[1]) != pair[1]) {
            if (is_clear)
                try_joining(j, pair, cut);
            for (int k = 0; k < 2; k++)
                pair[k] = ndl_set_of(j->parents, c->cell[k]);
            cut = c->cut;
            is_clear = pair[0] != pair[1];
        }
        is_clear &= is_open(j->places, c);
    }
    if (is_clear)
        try_joining(j, pair, cut);
}

static void number_rooms(const joiner *j, ndl_rooms *rooms)
{
    const ndl_places *p = j->places;
    for (uint32_t i = 0; i < p->cells.cell_count; i++) {
        uint32_t first = ndl_set_of(j->parents, i);
        if (p->zones[i] == NDL_NONE) {
            rooms->of_cell[i] = NDL_NONE;
        } else if (first == i) {
            rooms->owners[rooms->count] = p->claims[p->first_whole[i]].sector;
            rooms->of_cell[i] = rooms->count++;
        } else {
            uint32_t *owner = &rooms->owners[rooms->of_cell[i] = rooms->of_cell[first]];
            *owner = ndl_sector_has_cell(p, *owner, i) ? *owner : NDL_NONE;
        }
    }
}

// `keys` has room for two numbers for each contact.
static void find_doorways(const ndl_places *p, ndl_rooms *rooms, uint32_t *keys, ndl_arena *arena)
{
    const ndl_cells *cells = &p->cells;
    const ndl_contact *last = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < cells->border_count / 2; i++) {
        const ndl_contact *c = &cells->contacts[i];
        uint32_t front = rooms->of_cell[c->cell[0]], back = rooms->of_cell[c->cell[1]];
        if (front == back || !is_open(p, c))
            continue;
        const ndl_axis *axis = &cells->cuts[c->cut].axis;
        ndl_doorway *next = &rooms->doorways[count];
        if (last && last->cut == c->cut && next[-1].room[0] == front && next[-1].room[1] == back &&
            fabs(last->high - c->low) < SAME_PLACE) {
            next[-1].to = ndl_axis_point(axis, c->high);
        } else {
            *next = (ndl_doorway){
                ndl_axis_point(axis, c->low), ndl_axis_point(axis, c->high), {front, back}};
            keys[2 * (size_t)count] = front;
            keys[2 * (size_t)count++ + 1] = back;
        }
        last = c;
    }
    rooms->doorways_of = ndl_group_items(arena, keys, 2 * count, rooms->count);
}

// `keys` has room for a number for each claim.
static void group_claims(const ndl_places *p, ndl_rooms *rooms, uint32_t *keys, ndl_arena *arena)
{
    uint32_t count = (uint32_t)p->claim_count;
    for (uint32_t i = 0; i < count; i++)
        keys[i] = rooms->of_cell[p->claims[p->by_sector.items[i]].cell];
    ndl_groups places = ndl_group_items(arena, keys, count, rooms->count);
    uint32_t *claims = NDL_NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count && !arena->failed; i++)
        claims[i] = p->by_sector.items[places.items[i]];
    rooms->claims_of = (ndl_groups){places.starts, claims};
}

ndl_rooms ndl_rooms_find(const ndl_places *places, ndl_arena *arena)
{
    const ndl_cells *cells = &places->cells;
    ndl_rooms rooms = {.of_cell = NDL_NEW(arena, uint32_t, cells->cell_count),
                       .owners = NDL_NEW(arena, uint32_t, cells->cell_count),
                       .doorways = NDL_NEW(arena, ndl_doorway, cells->border_count / 2)};
    ndl_arena scratch = {0};
    joiner j = {places, cells->corners, NDL_NEW(&scratch, ring_link, cells->corner_count),
                NDL_NEW(&scratch, uint32_t, cells->cell_count),
                NDL_NEW(&scratch, uint32_t, cells->cell_count)};
    uint32_t *keys = NDL_NEW(&scratch, uint32_t, NDL_MAX(cells->border_count, places->claim_count));
    arena->failed |= scratch.failed;
    if (!arena->failed) {
        join_cells(&j);
        number_rooms(&j, &rooms);
        find_doorways(places, &rooms, keys, arena);
        group_claims(places, &rooms, keys, arena);
    }
    ndl_arena_free(&scratch);
    return rooms;
}
