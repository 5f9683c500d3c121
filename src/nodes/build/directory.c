// Laying out the new WAD: built maps in the standard order, and all else as it was.
#include <stdio.h>
#include <string.h>

#include "nodes/build/job.h"

static void copy_lump(ndl_arrangement *l, uint32_t index)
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

static void put_lump(ndl_arrangement *l, const ndl_map_job *job, ndl_map_lump kind)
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
static void put_map(ndl_arrangement *l, const ndl_map_job *job)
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

static bool has_gl_name(const ndl_lump *lump)
{
    return !strncmp(lump->name.text, "GL_", 3);
}

static bool is_gl_data(const ndl_wad *wad, uint32_t index)
{
    for (ndl_map_lump kind = NDL_LUMP_GL_VERT; kind <= NDL_LUMP_GL_PVS; kind++)
        if (index < wad->lump_count && ndl_name_is(wad->lumps[index].name, ndl_map_lump_name(kind)))
            return true;
    return false;
}

// Engines find a GL marker by its name wherever it is, so a second or misplaced one must go too.
static void drop_stale_gl_lumps(ndl_arrangement *l)
{
    const ndl_wad *wad = l->wad;
    for (uint32_t i = 0; i < wad->lump_count; i++) {
        const char *name = wad->lumps[i].name.text;
        if (!has_gl_name(&wad->lumps[i]) || !is_gl_data(wad, i + 1) ||
            ndl_name_index_get(&l->rebuilt, ndl_name_of(name + 3)) == NDL_NONE)
            continue;
        l->is_settled[i] = true;
        while (is_gl_data(wad, i + 1))
            l->is_settled[++i] = true;
    }
}

static void drop_old_lumps(ndl_arrangement *l, const ndl_map_job *job)
{
    for (int kind = 0; kind < NDL_MAP_LUMP_COUNT; kind++)
        if (job->fates[kind] != NDL_LUMP_KEPT && job->entry->lumps[kind])
            l->is_settled[job->entry->lumps[kind]->index] = true;
    if (job->fates[NDL_LUMP_GL_MARKER] != NDL_LUMP_KEPT)
        ndl_name_index_set(&l->rebuilt, job->entry->marker->name, 0);
}

ndl_arrangement ndl_arrangement_create(const ndl_wad *wad, const ndl_map_job *jobs,
                                       uint32_t job_count, ndl_arena *arena)
{
    size_t most = wad->lump_count + (size_t)job_count * NDL_MAP_LUMP_COUNT;
    ndl_arrangement l = {.wad = wad,
                         .next_job = jobs,
                         .end_of_jobs = jobs + job_count,
                         .is_settled = NDL_NEW(arena, bool, wad->lump_count),
                         .rebuilt = ndl_name_index_create(arena, job_count),
                         .lumps = NDL_NEW(arena, ndl_lump, most)};
    for (uint32_t i = 0; i < wad->lump_count; i++)
        l.has_gl_lumps |= has_gl_name(&wad->lumps[i]);
    return l;
}

void ndl_arrange_lumps(ndl_arrangement *layout, const ndl_map_job *unfinished)
{
    bool is_last = unfinished == layout->end_of_jobs;
    // GL lumps may lie anywhere, so any job may decide their fate.
    if (layout->has_gl_lumps && !is_last)
        return;
    for (const ndl_map_job *job = layout->next_job; job < unfinished; job++)
        drop_old_lumps(layout, job);
    if (layout->has_gl_lumps)
        drop_stale_gl_lumps(layout);

    uint32_t end = is_last ? layout->wad->lump_count : unfinished->entry->marker->index;
    for (; layout->next_lump < end; layout->next_lump++) {
        const ndl_map_job *job = layout->next_job;
        bool starts_job = job < unfinished && job->entry->marker->index == layout->next_lump;
        if (starts_job && !job->is_skipped)
            put_map(layout, job);
        else
            copy_lump(layout, layout->next_lump);
        layout->next_job += starts_job;
    }
}

void ndl_arrange_first_text(ndl_arrangement *layout)
{
    if (layout->has_gl_lumps || layout->next_lump)
        return;
    const ndl_map_entry *entry = layout->next_job->entry;
    ndl_arrange_lumps(layout, layout->next_job);
    copy_lump(layout, entry->marker->index);
    if (entry->lumps[NDL_LUMP_TEXTMAP]->index == entry->marker->index + 1)
        copy_lump(layout, entry->marker->index + 1);
}
