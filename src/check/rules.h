// The rule tables. Each family is one file in rules/.
#ifndef NDL_CHECK_RULES_H
#define NDL_CHECK_RULES_H

#include "nodeline/check.h"

typedef struct ndl_inspection ndl_inspection;

typedef struct ndl_rule_row {
    ndl_rule rule;
    // `check` is called for each object of this kind; for files, with the number of each WAD under
    // check. With neither function, a loader or another rule's pass reports this rule.
    ndl_object_kind each;
    // Its object is only the first of many, which an editor may renumber: so a baseline knows the
    // finding by what it says, and not by its place.
    bool names_an_example;
    bool needs_playtest;
    bool needs_search; // It is left out with `no_limits`.
    void (*check)(ndl_inspection *in, uint32_t index);
    void (*check_map)(ndl_inspection *in);
} ndl_rule_row;

#define NDL_MAX_RULES 192

// Each ends with a row that has no id.
extern const ndl_rule_row ndl_file_rules[], ndl_archive_rules[], ndl_resource_rules[],
    ndl_lump_rules[], ndl_patch_rules[], ndl_map_info_rules[], ndl_vertex_rules[], ndl_line_rules[],
    ndl_sector_rules[], ndl_special_rules[], ndl_teleporter_rules[], ndl_thing_rules[],
    ndl_room_rules[], ndl_start_rules[], ndl_texture_rules[], ndl_wall_rules[], ndl_node_rules[],
    ndl_play_limit_rules[], ndl_count_limit_rules[], ndl_view_limit_rules[], ndl_progress_rules[],
    ndl_polyobject_rules[], ndl_script_rules[], ndl_playtest_rules[];

// The families in order, ending with NULL.
extern const ndl_rule_row *const ndl_rule_families[];

static inline const ndl_rule_row *ndl_row_of(const ndl_rule *rule)
{
    return (const ndl_rule_row *)rule;
}

// The number that ndl_rule_at takes.
uint32_t ndl_rule_number(const ndl_rule *rule);

// ---- For writing rows. A file defines FAMILY as its family's name. ----

#define FOR(target) (1U << NDL_TARGET_##target)
#define ORIGINALS (FOR(VANILLA) | FOR(HERETIC) | FOR(HEXEN) | FOR(STRIFE))
#define DOOMS (FOR(VANILLA) | FOR(LIMIT_REMOVING) | FOR(BOOM) | FOR(MBF21))
#define PLAYABLE (DOOMS | FOR(HERETIC))
#define ALL_TARGETS (ORIGINALS | DOOMS | FOR(UDMF))
#define BUT(target) (ALL_TARGETS & ~FOR(target))

#define RULE(id, severity, targets, summary, symptom, cure) \
    .rule = {id, FAMILY, NDL_SEVERITY_##severity, targets, summary, symptom, cure}
#define EACH(kind, function) .each = NDL_OBJECT_##kind, .check = (function)
#define ONCE(function) .each = NDL_OBJECT_MAP, .check_map = (function)
#define BY_EXAMPLE .names_an_example = true
// clang-format off
#define END_OF_RULES {.check = NULL}
// clang-format on

#endif
