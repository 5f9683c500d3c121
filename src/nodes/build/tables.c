// A map's BLOCKMAP and REJECT.
#include <stdlib.h>
#include <string.h>

#include "map/loader.h"
#include "nodes/blockmap.h"
#include "nodes/build/job.h"
#include "nodes/reject.h"

ndl_status ndl_job_write_blockmap(ndl_map_job *job)
{
    const ndl_build_options *options = job->shop->options;
    bool is_udmf = job->map->format == NDL_MAP_UDMF; // Its engines all make their own.
    job->fates[NDL_LUMP_BLOCKMAP] = is_udmf ? NDL_LUMP_DROPPED : NDL_LUMP_REPLACED;
    if (is_udmf || options->empty_blockmap)
        return NDL_OK;
    ndl_blockmap_lump lump;
    ndl_status status = ndl_blockmap_build(job->map, &lump, &job->error);
    if (status)
        return status;
    ndl_job_replace(job, NDL_LUMP_BLOCKMAP, lump.bytes);
    job->summary.blockmap_size = lump.bytes.size;
    if (lump.fit == NDL_BLOCKMAP_SIGNED)
        return NDL_OK;
    if (ndl_is_for_dos(options)) {
        job->error = lump.excess;
        return NDL_ERROR_LIMIT;
    }
    const ndl_tree_summary *nodes = &job->summary.nodes;
    if (lump.fit == NDL_BLOCKMAP_TOO_LARGE)
        ndl_job_warn_of_limit(job, &lump.excess,
                              "BLOCKMAP is left empty, for a port to make its own");
    else if (options->keep_nodes || (nodes->is_built && nodes->format == NDL_NODES_VANILLA))
        ndl_job_warn_of_limit(job, &lump.excess, "the map needs a port that reads it as unsigned");
    return NDL_OK;
}

ndl_reject_mode ndl_job_reject_mode(const ndl_map_job *job)
{
    bool is_udmf = job->entry->format == NDL_MAP_UDMF;
    ndl_reject_mode mode = is_udmf ? job->shop->options->udmf_reject : job->shop->options->reject;
    bool has_table = ndl_map_entry_bytes(job->entry, NDL_LUMP_REJECT).size > 0;
    if (mode == NDL_REJECT_DEFAULT)
        return is_udmf && !has_table ? NDL_REJECT_EMPTY : NDL_REJECT_FULL;
    return mode == NDL_REJECT_KEEP && !has_table ? NDL_REJECT_EMPTY : mode;
}

// Starts with as much of `old` as it has room for, and goes on with zeros.
static ndl_status write_padded_table(ndl_map_job *job, ndl_bytes old)
{
    size_t sectors = job->map->sector_count, size = (sectors * sectors + 7) / 8;
    ndl_buffer table = {calloc(size + 1, 1), size};
    if (!table.data)
        return ndl_out_of_memory(&job->error);
    if (old.size)
        memcpy(table.data, old.data, NDL_MIN(old.size, size));
    if (old.size && old.size != size)
        ndl_job_warn(job, "reject-size", "lump", job->entry->lumps[NDL_LUMP_REJECT]->index,
                     "REJECT has %zu bytes and %zu sectors need %zu, so it is %s; it may have been "
                     "made for other sectors",
                     old.size, sectors, size, old.size < size ? "padded" : "cut");
    ndl_job_replace(job, NDL_LUMP_REJECT, table);
    return NDL_OK;
}

static ndl_status write_full_table(ndl_map_job *job, ndl_meter *meter)
{
    ndl_reject_lump lump;
    ndl_status status =
        ndl_reject_build(job->map, job->tree, job->shop->pool, meter, &lump, &job->error);
    if (status)
        return status;
    ndl_job_replace(job, NDL_LUMP_REJECT, lump.bytes);
    if (lump.unfinished_sectors)
        ndl_job_warn(job, "reject-unfinished", "map", NDL_NONE,
                     "to bound the time, REJECT hides less than it could from %u of %u sectors; it "
                     "hides nothing wrongly",
                     lump.unfinished_sectors, job->map->sector_count);
    return NDL_OK;
}

static uint64_t count_rejected(const ndl_writer *table, uint64_t pairs)
{
    uint64_t count = 0;
    for (size_t i = 0; i < pairs / 8; i++)
        count += (uint64_t)__builtin_popcount(table->data[i]);
    for (uint64_t i = pairs / 8 * 8; i < pairs; i++)
        count += table->data[i / 8] >> i % 8 & 1;
    return count;
}

ndl_status ndl_job_write_reject(ndl_map_job *job, ndl_meter *meter)
{
    const ndl_map *map = job->map;
    ndl_reject_mode mode = ndl_job_reject_mode(job);
    job->fates[NDL_LUMP_REJECT] =
        map->format == NDL_MAP_UDMF ? NDL_LUMP_DROPPED : NDL_LUMP_REPLACED;
    if (mode == NDL_REJECT_EMPTY)
        return NDL_OK;
    if (map->sector_count > NDL_MAX_REJECT_SECTORS) {
        ndl_job_warn(job, "reject-limit", "map", NDL_NONE,
                     "%u sectors pass the limit of %u for a REJECT, so the map gets no table",
                     map->sector_count, NDL_MAX_REJECT_SECTORS);
        return NDL_OK;
    }
    ndl_bytes kept =
        mode == NDL_REJECT_KEEP ? ndl_map_entry_bytes(job->entry, NDL_LUMP_REJECT) : (ndl_bytes){0};
    ndl_status status =
        mode == NDL_REJECT_FULL ? write_full_table(job, meter) : write_padded_table(job, kept);
    const ndl_writer *table = &job->lumps[NDL_LUMP_REJECT];
    job->summary.reject_size = table->size;
    if (!status && mode != NDL_REJECT_ZERO)
        job->summary.rejected_pairs =
            count_rejected(table, (uint64_t)map->sector_count * map->sector_count);
    return status;
}
