// Findings on their way from the rules to the result: waived, compared with a baseline, folded.
#ifndef NDL_CHECK_FOUND_H
#define NDL_CHECK_FOUND_H

#include <stdatomic.h>

#include "base/memory.h"
#include "check/rules.h"
#include "nodeline/waivers.h"

typedef struct ndl_found_item {
    ndl_finding finding;
    uint64_t cause; // Findings of one rule with the same cause are folded. 0: none is like it.
    bool is_waived; // Kept only so that it is not taken for fixed, or found again by play.
} ndl_found_item;

// Of one map, or of the files.
typedef struct ndl_found {
    ndl_found_item *items; // Allocated.
    size_t count, capacity;
    uint32_t counts[NDL_MAX_RULES][NDL_SEVERITY_COUNT]; // Listed or not, but not waived.
    uint32_t waived;
} ndl_found;

// ---- publish.c ----

// Sorts, folds and groups. Adds to `new_totals`. Test the arena for failure.
ndl_findings ndl_publish_findings(const ndl_found *found, const ndl_check_options *options,
                                  ndl_arena *arena, uint32_t *new_totals);

// ---- waivers.c ----

typedef struct ndl_waiver {
    const ndl_rule *rule;
    ndl_name map; // Empty for any.
    int kind;     // An ndl_object_kind, or NDL_OBJECT_KIND_COUNT for any.
    uint32_t index;
    uint32_t line; // Of the file.
} ndl_waiver;

// In the file's order. `waivers` may be NULL.
const ndl_waiver *ndl_waivers_list(const ndl_waivers *waivers, uint32_t *count);
const char *ndl_waivers_path(const ndl_waivers *waivers);

// As ndl_waivers_cover. Sets the flag of each waiver that covers it, unless `used` is NULL.
bool ndl_waivers_apply(const ndl_waivers *waivers, const ndl_finding *finding, atomic_bool *used);

// ---- baseline.c ----

// Earlier findings. A zeroed struct has none.
typedef struct ndl_baseline {
    ndl_finding *findings; // Allocated; their text is in the arena.
    size_t count, capacity;
    ndl_arena arena;
    bool *is_matched;
} ndl_baseline;

// Copies it. Running out of memory fails the arena.
void ndl_baseline_add(ndl_baseline *baseline, const ndl_finding *finding);
void ndl_baseline_free(ndl_baseline *baseline);

// Sets `is_in_baseline` in each list. Test the baseline's arena for failure.
void ndl_baseline_match(ndl_baseline *baseline, ndl_found *const *lists, size_t list_count);

// ---- baseline_json.c ----

// `text` is in UTF-8, and `path` is for messages.
NDL_NODISCARD ndl_status ndl_baseline_parse(ndl_baseline *baseline, const char *path,
                                            ndl_bytes text, ndl_error *err);

#endif
