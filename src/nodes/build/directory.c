// Laying out the new WAD: built maps in the standard order, and all else as it was.
#include <stdio.h>
#include <string.h>

#include "base/name_index.h"
#include "nodes/build/job.h"

typedef struct layout {
    const ndl_wad *wad;
    bool *is_settled; // For each old lump: written already, or dropped.
    ndl_lump *lumps;
    uint32_t count;
} layout;

static void copy_lump(layout *l, uint32_t index)
{
    if (!l->is_settled[index])
        l->lumps[l->count++] = l->wad->lumps[index];
    l->is_settled[index] = true;
}

// GL_LEVEL if the map's name is too long to follow "GL_".
static ndl_name gl_marker_name(const ndl_map_entry *entry)
{
    char name[2 * NDL_NAME_LENGTH];
    int length = snprintf(name, sizeof name, "GL_%s", entry->marker->name.text);
    return ndl_name_of(length <= NDL_NAME_LENGTH ? name : ndl_map_lump_name(NDL_LUMP_GL_MARKER));
}

static void put_lump(layout *l, const ndl_map_job *job, ndl_map_lump kind)
{
    const ndl_lump *old = job->entry->lumps[kind];
    if (job->fates[kind] == NDL_LUMP_KEPT && old)
        copy_lump(l, old->index);
    if (job->fates[kind] != NDL_LUMP_REPLACED)
        return;
    ndl_name name = kind == NDL_LUMP_GL_MARKER ? gl_marker_name(job->entry)
                                               : ndl_name_of(ndl_map_lump_name(kind));
    const ndl_writer *w = &job->lumps[kind];
    ndl_lump *lump = &l->lumps[l->count++];
    *lump = ndl_lump_of(name.text, (ndl_bytes){w->data ? w->data : l->wad->file.data, w->size});
    if (old && ndl_name_is(old->name, name.text))
        memcpy(lump->stored_name, old->stored_name, NDL_NAME_LENGTH);
}

// Any other lump inside the map is still unsettled, and so comes next.
static void put_map(layout *l, const ndl_map_job *job)
{
    copy_lump(l, job->entry->marker->index);
    if (job->entry->format == NDL_MAP_UDMF) {
        put_lump(l, job, NDL_LUMP_TEXTMAP);
        put_lump(l, job, NDL_LUMP_ZNODES);
        put_lump(l, job, NDL_LUMP_REJECT);
        return;
    }
    // Ports look for the lumps that they need at fixed places after the marker.
    for (ndl_map_lump kind = 0; kind < NDL_MAP_LUMP_COUNT; kind++) {
        if (kind <= NDL_LUMP_BLOCKMAP && job->fates[kind] == NDL_LUMP_KEPT &&
            !job->entry->lumps[kind])
            l->lumps[l->count++] =
                ndl_lump_of(ndl_map_lump_name(kind), (ndl_bytes){l->wad->file.data, 0});
        else
            put_lump(l, job, kind);
    }
}

static bool is_gl_data(const ndl_wad *wad, uint32_t index)
{
    for (ndl_map_lump kind = NDL_LUMP_GL_VERT; kind <= NDL_LUMP_GL_PVS; kind++)
        if (index < wad->lump_count && ndl_name_is(wad->lumps[index].name, ndl_map_lump_name(kind)))
            return true;
    return false;
}

// Engines find a GL marker by its name wherever it is, so a second or misplaced one must go too.
static void drop_gl_lumps_of(layout *l, const ndl_name_index *rebuilt)
{
    const ndl_wad *wad = l->wad;
    for (uint32_t i = 0; i < wad->lump_count; i++) {
        const char *name = wad->lumps[i].name.text;
        if (strncmp(name, "GL_", 3) != 0 || !is_gl_data(wad, i + 1) ||
            ndl_name_index_get(rebuilt, ndl_name_of(name + 3)) == NDL_NONE)
            continue;
        l->is_settled[i] = true;
        while (is_gl_data(wad, i + 1))
            l->is_settled[++i] = true;
    }
}

static void drop_old_lumps(layout *l, const ndl_map_job *job, ndl_name_index *rebuilt)
{
    for (int kind = 0; kind < NDL_MAP_LUMP_COUNT; kind++)
        if (job->fates[kind] != NDL_LUMP_KEPT && job->entry->lumps[kind])
            l->is_settled[job->entry->lumps[kind]->index] = true;
    if (job->fates[NDL_LUMP_GL_MARKER] != NDL_LUMP_KEPT)
        ndl_name_index_set(rebuilt, job->entry->marker->name, 0);
}

ndl_lump *ndl_arrange_lumps(const ndl_wad *wad, const ndl_map_job *jobs, uint32_t job_count,
                            ndl_arena *arena, uint32_t *count)
{
    size_t most = wad->lump_count + (size_t)job_count * NDL_MAP_LUMP_COUNT;
    layout l = {.wad = wad,
                .is_settled = NDL_NEW(arena, bool, wad->lump_count),
                .lumps = NDL_NEW(arena, ndl_lump, most)};
    ndl_name_index rebuilt = ndl_name_index_create(arena, job_count);
    if (arena->failed)
        return NULL;
    for (uint32_t i = 0; i < job_count; i++)
        drop_old_lumps(&l, &jobs[i], &rebuilt);
    drop_gl_lumps_of(&l, &rebuilt);

    const ndl_map_job *next = jobs;
    for (uint32_t i = 0; i < wad->lump_count; i++) {
        bool starts_job = next < jobs + job_count && next->entry->marker->index == i;
        if (starts_job && !next->is_skipped)
            put_map(&l, next);
        else
            copy_lump(&l, i);
        next += starts_job;
    }
    *count = l.count;
    return l.lumps;
}
