// The checker: what is wrong with a set of WADs and their maps, where, and how to cure it.
#ifndef NODELINE_CHECK_H
#define NODELINE_CHECK_H

#include "nodeline/stack.h"
#include "nodeline/targets.h"
#include "nodeline/tree.h"

NDL_BEGIN_DECLS

struct ndl_assets;
struct ndl_campaign;
struct ndl_defs;
struct ndl_limits;
struct ndl_limits_options;
struct ndl_playtest_map;
struct ndl_playtest_options;
struct ndl_playtest_result;
struct ndl_waivers;

// For one rule and severity in one map, findings past this many are only counted.
#define NDL_MAX_FINDINGS_PER_RULE 1000U

// For each goal of each map; see playtest.h.
#define NDL_CHECK_PLAYTEST_BUDGET 5

typedef enum ndl_severity {
    NDL_SEVERITY_NOTE,    // Harmless, or likely to be meant.
    NDL_SEVERITY_WARNING, // A player can see it, or something does not work.
    NDL_SEVERITY_ERROR,   // The target refuses the map, stops, or cannot finish it.
    NDL_SEVERITY_COUNT,
} ndl_severity;

// "note", "warning" or "error".
const char *ndl_severity_name(ndl_severity severity);

// Rules are constants of the library.
typedef struct ndl_rule {
    const char *id;        // Such as "zero-length". Never renamed.
    const char *family;    // Such as "Linedefs". The rules of a family are numbered together.
    ndl_severity severity; // The worst that it gives. A finding may be milder.
    uint32_t targets;      // Bit 1 << target is set for each target that it applies to.
    const char *summary;   // What it finds. This and the next two are whole sentences.
    const char *symptom;   // What happens in the game.
    const char *cure;
} ndl_rule;

uint32_t ndl_rule_count(void);

// `number` is below the count. Numbers may change between versions.
const ndl_rule *ndl_rule_at(uint32_t number);

// NULL if there is no such rule.
const ndl_rule *ndl_rule_find(const char *id);

typedef enum ndl_object_kind {
    NDL_OBJECT_FILE, // This and the next have no index.
    NDL_OBJECT_MAP,
    NDL_OBJECT_LUMP,
    NDL_OBJECT_VERTEX,
    NDL_OBJECT_LINEDEF,
    NDL_OBJECT_SIDEDEF,
    NDL_OBJECT_SECTOR,
    NDL_OBJECT_THING,
    NDL_OBJECT_SEG,
    NDL_OBJECT_SUBSECTOR,
    NDL_OBJECT_NODE,
    NDL_OBJECT_TEXTURE,   // Numbered through TEXTURE1 and then TEXTURE2.
    NDL_OBJECT_MEMBER,    // Of a zip.
    NDL_OBJECT_TEXT_LINE, // Of TEXTMAP, from 1.
    NDL_OBJECT_KIND_COUNT,
} ndl_object_kind;

// Such as "linedef".
const char *ndl_object_kind_name(ndl_object_kind kind);

// Whether playing the map bore a limit finding out.
typedef enum ndl_evidence {
    NDL_NOT_PLAYED, // Or the finding is not about a limit.
    NDL_SHOWN_BY_DEMO,
    NDL_NOT_SHOWN, // Which does not prove that it cannot happen.
} ndl_evidence;

typedef struct ndl_finding {
    const ndl_rule *rule;
    ndl_severity severity;
    const char *file; // As the caller named it; not escaped.
    const char *map;  // Not escaped. NULL for a finding about a file.
    ndl_object_kind kind;
    uint32_t index; // The number that an editor shows, or NDL_NONE.
    uint32_t line;  // For a linedef or sidedef, the linedef to highlight. Otherwise NDL_NONE.
    bool has_position;
    ndl_fixed x, y;
    const char *message; // Names the object and the cause. Safe to print on a terminal.
    ndl_box area;        // Round the object or the hot spot, if there is a position.
    // Others with the same cause, that are folded into this one and are not listed or counted.
    const struct ndl_finding *repeats;
    uint32_t repeat_count;
    bool is_in_baseline; // It was there before, and no milder.
    ndl_evidence evidence;
    ndl_bytes demo;        // A whole demo file that shows it, or nothing.
    const char *demo_name; // As `nodeline playtest` names it. NULL without a demo.
} ndl_finding;

// The findings of one rule and severity, which lie together in their list. Those that are in the
// baseline make a group of their own, after the new ones.
typedef struct ndl_finding_group {
    const ndl_rule *rule;
    ndl_severity severity;
    const ndl_finding *findings;
    uint32_t count;   // At least 1.
    uint32_t omitted; // How many more there were, past NDL_MAX_FINDINGS_PER_RULE.
} ndl_finding_group;

// Sorted by severity, worst first, then by rule and object.
typedef struct ndl_findings {
    const ndl_finding *items;
    const ndl_finding_group *groups;
    uint32_t count, group_count;
    uint32_t totals[NDL_SEVERITY_COUNT]; // With those omitted, and without those waived.
    uint32_t waived;
} ndl_findings;

typedef struct ndl_map_check {
    const ndl_map_entry *entry;
    const ndl_map *map;              // NULL if it could not be loaded.
    const ndl_tree *tree;            // Its own nodes or else new ones. NULL if none can be built.
    const struct ndl_limits *limits; // See limits.h. NULL if there was no search.
    ndl_target target;               // Never NDL_TARGET_AUTO.
    const char *target_reason;       // Such as "it has 47 Boom specials".
    ndl_findings findings;
    const char *const *unchecked; // What could not be checked and why, a sentence each.
    uint32_t unchecked_count;
    const struct ndl_defs *defs;                // The target's, with the patches. NULL if `map` is.
    const struct ndl_campaign *campaign;        // Its stack's UMAPINFO, if the target reads that.
    const struct ndl_playtest_result *playtest; // See playtest.h. NULL if it was not played.
} ndl_map_check;

// Owns everything that it leads to, but for a stack that the caller gave. Never changes, so threads
// may share it.
typedef struct ndl_check {
    const ndl_stack *stack;          // NULL if no file could be opened.
    const struct ndl_assets *assets; // See assets.h. NULL without an IWAD.
    ndl_findings findings;           // About the files, rather than one map.
    const char *const *unchecked;    // As for a map, but about the files.
    uint32_t unchecked_count;
    const ndl_map_check *maps;
    uint32_t map_count;
    uint32_t totals[NDL_SEVERITY_COUNT]; // Of the files and all the maps.
    uint32_t waived;

    bool has_baseline;
    uint32_t new_totals[NDL_SEVERITY_COUNT]; // The part of `totals` that is not in the baseline.
    const ndl_finding *fixed;                // The baseline's findings that are gone.
    uint32_t fixed_count;
} ndl_check;

typedef struct ndl_check_options {
    ndl_target target;
    bool
        multiplayer; // What only a multiplayer game meets, such as a missing start, counts in full.
    bool no_limits;  // Leave out the search for the worst views.
    // How to search; see limits.h. The checker sets the target, threads and progress.
    const struct ndl_limits_options *limits;
    const struct ndl_waivers *waivers; // See waivers.h.
    const char *const *map_names;      // With none, the files' maps or, with no files, the IWAD's.
    size_t map_name_count;
    const char *iwad; // For ndl_check_files, as in ndl_stack_options.
    uint32_t threads; // 0: one for each core. The result is the same on any number.
    ndl_progress progress;

    const char *const *patches; // For ndl_check_files, as in ndl_stack_options.
    size_t patch_count;
    int32_t complevel; // Unless 0, an ndl_complevel that stands in for the COMPLVL lump.
    bool maps_iwad;    // As `maps_iwads` there.
    bool fold_repeats; // Three or more errors or warnings with one cause become one finding.
    bool fold_notes;   // So do six or more notes of one rule.
    // For ndl_check_files: what to compare with. Either one file that ndl_findings_json wrote, or
    // older versions of the files. One older file alone is loaded after the files that have no
    // maps.
    const char *const *baselines;
    size_t baseline_count;
    // If set, each map is played too; see playtest.h. The checker sets the rules, threads and
    // progress, and by default seeks every goal but the secret exit, on a small budget.
    const struct ndl_playtest_options *playtest;
    // If set, it is called for each map that is to be played, and may set the map's `old_demos`.
    // Those must last until the check returns.
    void (*find_old_demos)(void *context, struct ndl_playtest_map *map);
    void *context;
} ndl_check_options;

// Damage is a finding, not a failure. These fail if a file cannot be read at all, a named map is
// not there, memory runs out or the work is cancelled; *out is then NULL.
NDL_NODISCARD ndl_status ndl_check_files(const char *const *paths, size_t path_count,
                                         const ndl_check_options *options, ndl_check **out,
                                         ndl_error *err);

// `stack` is borrowed and must outlive the result. Several threads may check one stack at a time.
NDL_NODISCARD ndl_status ndl_check_stack(const ndl_stack *stack, const ndl_check_options *options,
                                         ndl_check **out, ndl_error *err);

void ndl_check_free(ndl_check *check);

NDL_END_DECLS

#endif
