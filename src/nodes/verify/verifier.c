#include "nodes/verify/verifier.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

const char *ndl_fault_type_name(ndl_fault_type type)
{
    static const char *const names[NDL_FAULT_TYPE_COUNT] = {
        [NDL_FAULT_STRUCTURE] = "structure",
        [NDL_FAULT_BOX] = "box",
        [NDL_FAULT_STRAY_SEG] = "stray-seg",
        [NDL_FAULT_UNCOVERED] = "uncovered",
        [NDL_FAULT_WRONG_SIDE] = "wrong-side",
        [NDL_FAULT_NONCONVEX] = "nonconvex",
        [NDL_FAULT_MIXED] = "mixed",
        [NDL_FAULT_WRONG_SECTOR] = "wrong-sector",
        [NDL_FAULT_BARRIER] = "barrier",
        [NDL_FAULT_DRIFT] = "drift",
        [NDL_FAULT_SEG_ANGLE] = "seg-angle",
        [NDL_FAULT_SEG_OFFSET] = "seg-offset",
        [NDL_FAULT_OPEN] = "open",
        [NDL_FAULT_PARTNER] = "partner",
        [NDL_FAULT_BLOCKMAP] = "blockmap",
        [NDL_FAULT_HIDDEN_PAIR] = "hidden-pair",
    };
    return names[type];
}

void ndl_verdict_free(ndl_verdict *verdict)
{
    if (!verdict)
        return;
    free(verdict->faults);
    *verdict = (ndl_verdict){0};
}

ndl_fault ndl_fault_of(ndl_fault_type type, const char *kind, uint32_t index, ndl_xy at,
                       double amount)
{
    return (ndl_fault){.type = type,
                       .kind = kind,
                       .index = index,
                       .line = strcmp(kind, "linedef") == 0 ? index : NDL_NONE,
                       .sector = strcmp(kind, "sector") == 0 ? index : NDL_NONE,
                       .other_sector = NDL_NONE,
                       .at = ndl_vertex_near(at),
                       .to = ndl_vertex_near(at),
                       .amount = amount};
}

void ndl_verifier_report(ndl_verifier *v, ndl_fault fault, const char *format, ...)
{
    if (v->line_faults && strcmp(fault.kind, "linedef") == 0) {
        if (v->line_faults[fault.index] & 1U << fault.type)
            return;
        v->line_faults[fault.index] |= 1U << fault.type;
    }
    ndl_verdict *verdict = v->verdict;
    if (verdict->counts[fault.type]++ >= NDL_MAX_FAULTS_LISTED)
        return;
    if (!NDL_RESERVE(verdict->faults, verdict->capacity, verdict->fault_count + 1)) {
        v->arena.failed = true;
        return;
    }
    va_list args;
    va_start(args, format);
    vsnprintf(fault.text, sizeof fault.text, format, args);
    va_end(args);
    verdict->faults[verdict->fault_count++] = fault;
}

ndl_status ndl_verifier_finish(ndl_verifier *v, ndl_status status, ndl_error *err)
{
    if (!status && v->arena.failed)
        status = ndl_out_of_memory(err);
    ndl_cells_free(&v->cells);
    ndl_arena_free(&v->arena);
    return status;
}

ndl_status ndl_verify_tree(const ndl_map *map, const ndl_tree *tree, ndl_verdict *verdict,
                           ndl_error *err)
{
    static void (*const stages[])(ndl_verifier *) = {ndl_verify_regions, ndl_verify_structure,
                                                     ndl_verify_segs, ndl_verify_leaves};
    ndl_verifier v = {.map = map, .tree = tree, .verdict = verdict};
    v.line_faults = NDL_NEW(&v.arena, uint32_t, map->line_count);
    v.is_doubtful = NDL_NEW(&v.arena, bool, 2 * (size_t)map->line_count);
    v.is_overlapped = NDL_NEW(&v.arena, bool, map->line_count);
    v.leaf_is_formed = NDL_NEW(&v.arena, bool, tree->subsector_count);
    ndl_status status = ndl_cells_make(map, tree, &v.cells, err);
    for (size_t i = 0; i < NDL_COUNT(stages) && !status && !v.arena.failed; i++)
        stages[i](&v);
    return ndl_verifier_finish(&v, status, err);
}
