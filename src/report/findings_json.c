// Findings and rules as JSON.
#include "base/fixed.h"
#include "nodeline/findings.h"
#include "nodeline/limits.h"

enum { POSITION_DECIMALS = 3 };

static void write_index(ndl_json *json, const char *key, uint32_t index)
{
    if (index == NDL_NONE)
        ndl_json_null(json, key);
    else
        ndl_json_int(json, key, index);
}

static void write_coordinate(ndl_json *json, const char *key, bool is_known, ndl_fixed value)
{
    if (!is_known)
        ndl_json_null(json, key);
    else if (value % NDL_UNIT == 0)
        ndl_json_int(json, key, ndl_to_units(value));
    else
        ndl_json_real(json, key, ndl_to_real(value), POSITION_DECIMALS);
}

// What is a finding's own, even among repeats.
static void write_place(ndl_json *json, const ndl_finding *f)
{
    ndl_json_string(json, "kind", ndl_object_kind_name(f->kind));
    write_index(json, "index", f->index);
    write_index(json, "linedef", f->line);
    write_coordinate(json, "x", f->has_position, f->x);
    write_coordinate(json, "y", f->has_position, f->y);
    if (f->has_position && (f->area.left != f->area.right || f->area.bottom != f->area.top)) {
        const ndl_fixed edges[] = {f->area.left, f->area.bottom, f->area.right, f->area.top};
        ndl_json_array(json, "area");
        for (size_t i = 0; i < sizeof edges / sizeof *edges; i++)
            write_coordinate(json, NULL, true, edges[i]);
        ndl_json_end_array(json);
    }
    ndl_json_string(json, "message", f->message);
    if (f->evidence)
        ndl_json_bool(json, "shown_by_demo", f->evidence == NDL_SHOWN_BY_DEMO);
    if (f->demo_name)
        ndl_json_string(json, "demo", f->demo_name);
}

// `status` may be NULL.
static void write_finding(ndl_json *json, const ndl_finding *f, const char *status)
{
    ndl_json_object(json, NULL);
    ndl_json_string(json, "rule", f->rule->id);
    ndl_json_string(json, "severity", ndl_severity_name(f->severity));
    ndl_json_string(json, "file", f->file);
    ndl_json_string(json, "map", f->map);
    write_place(json, f);
    ndl_json_string(json, "symptom", f->rule->symptom);
    ndl_json_string(json, "cure", f->rule->cure);
    if (status)
        ndl_json_string(json, "status", status);
    if (f->repeat_count) {
        ndl_json_array(json, "repeats");
        for (uint32_t i = 0; i < f->repeat_count; i++) {
            ndl_json_object(json, NULL);
            write_place(json, &f->repeats[i]);
            ndl_json_end_object(json);
        }
        ndl_json_end_array(json);
    }
    ndl_json_end_object(json);
}

static void write_findings(ndl_json *json, const ndl_check *check, const ndl_findings *findings)
{
    for (const ndl_finding *f = findings->items; f < findings->items + findings->count; f++)
        write_finding(json, f,
                      !check->has_baseline ? NULL
                      : f->is_in_baseline  ? "remaining"
                                           : "new");
}

static void write_baseline(ndl_json *json, const ndl_check *check)
{
    ndl_json_object(json, "new");
    ndl_json_int(json, "errors", check->new_totals[NDL_SEVERITY_ERROR]);
    ndl_json_int(json, "warnings", check->new_totals[NDL_SEVERITY_WARNING]);
    ndl_json_int(json, "notes", check->new_totals[NDL_SEVERITY_NOTE]);
    ndl_json_end_object(json);
    ndl_json_array(json, "fixed");
    for (uint32_t i = 0; i < check->fixed_count; i++)
        write_finding(json, &check->fixed[i], "fixed");
    ndl_json_end_array(json);
}

static void write_totals(ndl_json *json, const uint32_t *totals, uint32_t waived)
{
    ndl_json_int(json, "errors", totals[NDL_SEVERITY_ERROR]);
    ndl_json_int(json, "warnings", totals[NDL_SEVERITY_WARNING]);
    ndl_json_int(json, "notes", totals[NDL_SEVERITY_NOTE]);
    ndl_json_int(json, "waived", waived);
}

static void write_unchecked(ndl_json *json, const char *const *sentences, uint32_t count)
{
    ndl_json_array(json, "unchecked");
    for (uint32_t i = 0; i < count; i++)
        ndl_json_string(json, NULL, sentences[i]);
    ndl_json_end_array(json);
}

static void write_peaks(ndl_json *json, const ndl_limits *limits)
{
    ndl_json_object(json, "peaks");
    for (int counter = 0; counter < NDL_COUNTER_COUNT; counter++) {
        const ndl_peak *peak = &limits->peaks[counter];
        ndl_json_object(json, ndl_counter_name((ndl_counter)counter));
        ndl_json_int(json, "count", peak->count);
        ndl_json_int(json, "limit", peak->limit);
        ndl_json_string(json, "rating", ndl_rating_name(peak->rating));
        ndl_json_string(json, "arguments", peak->arguments);
        ndl_json_end_object(json);
    }
    ndl_json_end_object(json);
}

void ndl_findings_json(const ndl_check *check, ndl_json *json)
{
    ndl_json_array(json, "findings");
    write_findings(json, check, &check->findings);
    for (uint32_t i = 0; i < check->map_count; i++)
        write_findings(json, check, &check->maps[i].findings);
    ndl_json_end_array(json);

    ndl_json_array(json, "maps");
    for (uint32_t i = 0; i < check->map_count; i++) {
        const ndl_map_check *map = &check->maps[i];
        ndl_json_object(json, NULL);
        ndl_json_string(json, "file", map->entry->marker->wad->path);
        ndl_json_string(json, "map", map->entry->marker->name.text);
        ndl_json_string(json, "target", ndl_target_name(map->target));
        ndl_json_string(json, "target_reason", map->target_reason);
        write_totals(json, map->findings.totals, map->findings.waived);
        write_unchecked(json, map->unchecked, map->unchecked_count);
        if (map->limits)
            write_peaks(json, map->limits);
        ndl_json_end_object(json);
    }
    ndl_json_end_array(json);

    const ndl_wad *iwad = check->stack ? ndl_stack_iwad(check->stack) : NULL;
    ndl_json_string(json, "iwad", iwad ? iwad->path : NULL);
    write_totals(json, check->totals, check->waived);
    write_unchecked(json, check->unchecked, check->unchecked_count);
    if (check->has_baseline)
        write_baseline(json, check);
}

void ndl_rules_json(ndl_json *json)
{
    ndl_json_array(json, "rules");
    for (uint32_t i = 0, count = ndl_rule_count(); i < count; i++) {
        const ndl_rule *rule = ndl_rule_at(i);
        ndl_json_object(json, NULL);
        ndl_json_string(json, "rule", rule->id);
        ndl_json_string(json, "family", rule->family);
        ndl_json_string(json, "severity", ndl_severity_name(rule->severity));
        ndl_json_array(json, "targets");
        for (int target = NDL_TARGET_VANILLA; target < NDL_TARGET_COUNT; target++)
            if (rule->targets & 1U << target)
                ndl_json_string(json, NULL, ndl_target_name((ndl_target)target));
        ndl_json_end_array(json);
        ndl_json_string(json, "summary", rule->summary);
        ndl_json_string(json, "symptom", rule->symptom);
        ndl_json_string(json, "cure", rule->cure);
        ndl_json_end_object(json);
    }
    ndl_json_end_array(json);
}
