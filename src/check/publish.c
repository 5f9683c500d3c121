// Putting findings in order, and folding repeats.
#include <string.h>

#include "base/sort.h"
#include "check/found.h"

enum { LEAST_REPEATS = 3, LEAST_REPEATED_NOTES = 6 };

typedef struct publisher {
    const ndl_found *found;
    const ndl_check_options *options;
    ndl_keyed *order, *alike;
    uint32_t *firsts; // For each place in a group: where its run of `alike` starts, or see below.
    ndl_finding *items, *repeats;
    uint32_t repeat_count;
    ndl_finding_group *groups;
    ndl_findings all;
} publisher;

enum { STANDS_ALONE = -1, IS_FOLDED = -2, OBJECT_BITS = 40 };

// The group, and then the object.
static uint64_t rank(const ndl_finding *f)
{
    uint64_t group = (uint64_t)(NDL_SEVERITY_ERROR - f->severity) << 8 | ndl_rule_number(f->rule);
    return ((group << 1 | f->is_in_baseline) << 8 | f->kind) << 32 | f->index;
}

static const ndl_found_item *item_at(const publisher *p, uint32_t place)
{
    return &p->found->items[p->order[place].index];
}

// Sorts the findings that are not waived, and drops those that are word for word the same.
static uint32_t put_in_order(publisher *p)
{
    uint32_t count = 0, kept = 0;
    for (uint32_t i = 0; i < p->found->count; i++)
        if (!p->found->items[i].is_waived)
            p->order[count++] = (ndl_keyed){rank(&p->found->items[i].finding), i};
    ndl_sort_keyed(p->order, count);
    for (uint32_t i = 0; i < count; i++) {
        const ndl_finding *f = &item_at(p, i)->finding,
                          *last = kept ? &item_at(p, kept - 1)->finding : NULL;
        if (!last || p->order[i].key != p->order[kept - 1].key ||
            strcmp(f->message, last->message) != 0 || strcmp(f->file, last->file) != 0)
            p->order[kept++] = p->order[i];
    }
    return kept;
}

// Returns how many of `alike` it has filled.
static uint32_t find_repeats(publisher *p, uint32_t first, uint32_t end)
{
    bool are_notes = item_at(p, first)->finding.severity == NDL_SEVERITY_NOTE;
    uint32_t count = 0;
    for (uint32_t i = first; i < end; i++) {
        const ndl_found_item *item = item_at(p, i);
        p->firsts[i] = (uint32_t)STANDS_ALONE;
        // One that has a demo stays in view.
        if (!item->finding.demo.size &&
            (are_notes ? p->options->fold_notes : p->options->fold_repeats && item->cause))
            p->alike[count++] = (ndl_keyed){are_notes ? 0 : item->cause, i};
    }
    ndl_sort_keyed(p->alike, count);
    for (uint32_t start = 0, stop = 0; start < count; start = stop) {
        while (stop < count && p->alike[stop].key == p->alike[start].key)
            stop++;
        for (uint32_t i = start;
             i < stop && stop - start >= (are_notes ? LEAST_REPEATED_NOTES : LEAST_REPEATS); i++)
            p->firsts[p->alike[i].index] = i == start ? start : (uint32_t)IS_FOLDED;
    }
    return count;
}

static ndl_finding_group make_group(publisher *p, uint32_t first, uint32_t end)
{
    const ndl_finding *sample = &item_at(p, first)->finding;
    ndl_finding_group group = {sample->rule, sample->severity, &p->items[p->all.count], 0, 0};
    uint32_t alike_count = find_repeats(p, first, end);
    for (uint32_t i = first; i < end; i++) {
        uint32_t start = p->firsts[i];
        if (start == (uint32_t)IS_FOLDED)
            continue;
        ndl_finding *f = &p->items[p->all.count++];
        *f = item_at(p, i)->finding;
        group.count++;
        if (start == (uint32_t)STANDS_ALONE)
            continue;
        f->repeats = &p->repeats[p->repeat_count];
        for (uint32_t k = start + 1; k < alike_count && p->alike[k].key == p->alike[start].key;
             k++, f->repeat_count++)
            p->repeats[p->repeat_count++] = item_at(p, p->alike[k].index)->finding;
    }
    return group;
}

static void make_groups(publisher *p, uint32_t count, uint32_t *new_totals)
{
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count &&
               p->order[end].key >> OBJECT_BITS == p->order[first].key >> OBJECT_BITS)
            end++;
        ndl_finding_group *group = &p->groups[p->all.group_count++];
        *group = make_group(p, first, end);
        // Those past the limit go with the new ones, if there are any.
        uint32_t total = p->found->counts[ndl_rule_number(group->rule)][group->severity];
        if (!first || group[-1].rule != group->rule || group[-1].severity != group->severity)
            group->omitted = total - NDL_MIN(total, NDL_MAX_FINDINGS_PER_RULE);
        p->all.totals[group->severity] += group->count + group->omitted;
        new_totals[group->severity] +=
            group->findings->is_in_baseline ? 0 : group->count + group->omitted;
    }
}

ndl_findings ndl_publish_findings(const ndl_found *found, const ndl_check_options *options,
                                  ndl_arena *arena, uint32_t *new_totals)
{
    size_t group_count = 0;
    for (size_t rule = 0; rule < NDL_MAX_RULES; rule++)
        for (int severity = 0; severity < NDL_SEVERITY_COUNT; severity++)
            group_count += found->counts[rule][severity] ? 2 : 0;
    ndl_arena scratch = {0};
    publisher p = {.found = found,
                   .options = options,
                   .order = NDL_NEW(&scratch, ndl_keyed, found->count),
                   .alike = NDL_NEW(&scratch, ndl_keyed, found->count),
                   .firsts = NDL_NEW(&scratch, uint32_t, found->count),
                   .items = NDL_NEW(arena, ndl_finding, found->count),
                   .repeats =
                       NDL_NEW(arena, ndl_finding,
                               options->fold_repeats || options->fold_notes ? found->count : 0),
                   .groups = NDL_NEW(arena, ndl_finding_group, group_count)};
    p.all = (ndl_findings){.items = p.items, .groups = p.groups, .waived = found->waived};
    arena->failed |= scratch.failed;
    if (!arena->failed)
        make_groups(&p, put_in_order(&p), new_totals);
    ndl_arena_free(&scratch);
    return p.all;
}
