// Sharing the work of a REJECT among sectors and threads, and filling in its bits.
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "map/loader.h"
#include "nodes/reject.h"
#include "nodes/reject/flow.h"
#include "nodes/reject/matrix.h"

enum { SECTORS_PER_TASK = 8 };

typedef struct job {
    ndl_places places;
    ndl_rooms rooms;
    ndl_tenancies tenancies;
    ndl_sweep sweeps[NDL_SWEEPS];
    ndl_meter *meter;
    uint32_t sector_count;
    ndl_matrix visible;
    uint32_t *pending, pending_count;
    bool *is_finished;
    uint64_t steps_each;
    _Atomic uint64_t steps;
    _Atomic ndl_status status;
    ndl_sight_flow *flows[NDL_MAX_THREADS];
} job;

static void make_sweep(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    job *j = context;
    if (!ndl_sweep_make(&j->places, &j->rooms, &j->tenancies, index == 1, &j->sweeps[index]))
        j->status = NDL_ERROR_MEMORY;
}

static void look_from_sectors(void *context, size_t task, uint32_t worker)
{
    job *j = context;
    if (!j->flows[worker])
        j->flows[worker] = ndl_flow_create(&j->places, j->sweeps);
    size_t end = NDL_MIN((task + 1) * SECTORS_PER_TASK, j->pending_count);
    for (size_t i = task * SECTORS_PER_TASK; i < end && !j->status; i++) {
        uint32_t sector = j->pending[i];
        ndl_sightings seen;
        if (!j->flows[worker] || !ndl_flow_run(j->flows[worker], sector, j->steps_each, &seen)) {
            j->status = NDL_ERROR_MEMORY;
            return;
        }
        for (uint32_t k = 0; k < seen.count; k++)
            ndl_matrix_set_if(&j->visible, sector, seen.sectors[k], true);
        j->steps += seen.steps;
        j->is_finished[sector] = seen.is_complete;
        if (!ndl_meter_advance(j->meter, seen.is_complete))
            j->status = NDL_ERROR_CANCELLED;
    }
}

static void list_pending(job *j, bool with_intricate)
{
    j->pending_count = 0;
    for (uint32_t i = 0; i < j->sector_count; i++)
        if (!j->is_finished[i] && (with_intricate || !j->places.is_intricate[i]))
            j->pending[j->pending_count++] = i;
}

// Each round divides half of the steps that are left equally among the sectors that still need
// some. Steps are counted, not timed, so the same sectors are finished on any machine.
static void run_rounds(job *j, ndl_pool *pool, uint64_t most_steps)
{
    for (list_pending(j, false); j->pending_count && !j->status; list_pending(j, false)) {
        uint64_t share = (most_steps - NDL_MIN(j->steps, most_steps)) / 2 / j->pending_count;
        if (share <= j->steps_each + j->steps_each / 2)
            break;
        j->steps_each = share;
        ndl_pool_for(pool, (j->pending_count + SECTORS_PER_TASK - 1) / SECTORS_PER_TASK,
                     look_from_sectors, j);
    }
    list_pending(j, true);
}

// Sectors that share a zone are of one family. NULL if memory runs out.
static uint32_t *find_families(ndl_places *p)
{
    uint32_t *families = NDL_NEW(&p->arena, uint32_t, p->map->sector_count);
    uint32_t *members = NDL_NEW(&p->arena, uint32_t, p->cells.cell_count);
    if (p->arena.failed)
        return NULL;
    for (uint32_t i = 0; i < p->map->sector_count; i++)
        families[i] = i;
    for (size_t i = 0; i < p->claim_count; i++)
        members[p->zones[p->claims[i].cell]] = p->claims[i].sector;
    for (size_t i = 0; i < p->claim_count; i++)
        ndl_merge_sets(families, p->claims[i].sector, members[p->zones[p->claims[i].cell]]);
    for (uint32_t i = 0; i < p->map->sector_count; i++)
        families[i] = ndl_set_of(families, i);
    return families;
}

static ndl_status fill_matrix(job *j, ndl_pool *pool, uint64_t most_steps)
{
    j->pending = NDL_NEW(&j->places.arena, uint32_t, j->sector_count);
    j->is_finished = NDL_NEW(&j->places.arena, bool, j->sector_count);
    const uint32_t *families = find_families(&j->places);
    j->rooms = ndl_rooms_find(&j->places, &j->places.arena);
    if (j->places.arena.failed ||
        !ndl_tenancies_find(&j->places, &j->rooms, &j->places.arena, &j->tenancies))
        return NDL_ERROR_MEMORY;
    ndl_pool_for(pool, NDL_SWEEPS, make_sweep, j);
    run_rounds(j, pool, most_steps);
    for (uint32_t i = 0; i < NDL_MAX_THREADS; i++)
        ndl_flow_free(j->flows[i]);
    for (int i = 0; i < NDL_SWEEPS; i++)
        ndl_sweep_free(&j->sweeps[i]);

    // An unfinished sector is hidden only from those that no chain of openings leads to.
    for (uint32_t row = 0; row < j->sector_count && !j->status; row++) {
        ndl_matrix_set_if(&j->visible, row, row, true);
        for (uint32_t column = 0; column < j->sector_count && !j->is_finished[row]; column++)
            ndl_matrix_set_if(&j->visible, row, column, families[column] == families[row]);
    }
    return j->status;
}

ndl_status ndl_reject_build_within(const ndl_map *map, const ndl_tree *tree, uint64_t most_steps,
                                   ndl_pool *pool, ndl_meter *meter, ndl_reject_lump *out,
                                   ndl_error *err)
{
    *out = (ndl_reject_lump){0};
    if (map->sector_count > NDL_MAX_REJECT_SECTORS) {
        ndl_map_describe(map, err, NDL_ERROR_LIMIT, NULL, NULL, NDL_NONE,
                         "a full REJECT is built for up to %u sectors, and the map has %u",
                         NDL_MAX_REJECT_SECTORS, map->sector_count);
        return NDL_ERROR_LIMIT;
    }
    job j = {.meter = meter,
             .sector_count = map->sector_count,
             .visible = ndl_matrix_create(map->sector_count)};
    if (!j.visible.words)
        return ndl_out_of_memory(err);
    ndl_status status = ndl_places_find(map, tree, &j.places, NULL);
    if (status == NDL_ERROR_LIMIT) { // Too tangled to follow, so nothing is hidden.
        memset(j.visible.words, 0xFF, j.visible.size * j.visible.row_words * sizeof(uint64_t));
        j.pending_count = map->sector_count;
        status = NDL_OK;
    } else if (!status) {
        status = fill_matrix(&j, pool, most_steps);
    }
    free(j.tenancies.edges);
    ndl_places_free(&j.places);
    if (!status && !ndl_meter_advance(meter, j.pending_count))
        status = NDL_ERROR_CANCELLED;
    if (status) {
        free(j.visible.words);
        return status == NDL_ERROR_CANCELLED ? ndl_cancelled(err) : ndl_out_of_memory(err);
    }
    *out = (ndl_reject_lump){ndl_matrix_into_reject(j.visible), j.pending_count};
    return NDL_OK;
}

ndl_status ndl_reject_build(const ndl_map *map, const ndl_tree *tree, ndl_pool *pool,
                            ndl_meter *meter, ndl_reject_lump *out, ndl_error *err)
{
    return ndl_reject_build_within(map, tree, NDL_REJECT_STEPS, pool, meter, out, err);
}
