// Findings as a log in the OASIS Static Analysis Results Interchange Format, version 2.1.0.
#include <stdio.h>

#include "base/fixed.h"
#include "base/hash.h"
#include "base/text.h"
#include "nodeline/findings.h"

static void write_text(ndl_json *json, const char *key, const char *text)
{
    ndl_json_object(json, key);
    ndl_json_string(json, "text", text);
    ndl_json_end_object(json);
}

static void write_tool(ndl_json *json)
{
    ndl_json_object(json, "tool");
    ndl_json_object(json, "driver");
    ndl_json_string(json, "name", "Nodeline");
    ndl_json_string(json, "version", ndl_version());
    ndl_json_array(json, "rules");
    for (uint32_t i = 0, count = ndl_rule_count(); i < count; i++) {
        const ndl_rule *rule = ndl_rule_at(i);
        ndl_json_object(json, NULL);
        ndl_json_string(json, "id", rule->id);
        write_text(json, "shortDescription", rule->summary);
        write_text(json, "fullDescription", rule->symptom);
        write_text(json, "help", rule->cure);
        ndl_json_object(json, "defaultConfiguration");
        ndl_json_string(json, "level", ndl_severity_name(rule->severity));
        ndl_json_end_object(json);
        ndl_json_end_object(json);
    }
    ndl_json_end_array(json);
    ndl_json_end_object(json);
    ndl_json_end_object(json);
}

// A relative path stays one, for the page to find in the repository.
static void write_uri(ndl_json *json, const char *path)
{
    char uri[3 * 4096] = "file://";
    size_t length = path[0] == '/' ? strlen(uri) : 0;
    for (const char *c = strncmp(path, "./", 2) ? path : path + 2; *c && length + 4 < sizeof uri;
         c++) {
        bool is_plain = ndl_is_letter(*c) || ndl_is_digit(*c) || strchr("/-._~", *c);
        length += (size_t)snprintf(uri + length, 4, is_plain ? "%c" : "%%%02X", (uint8_t)*c);
    }
    uri[length] = 0;
    ndl_json_string(json, "uri", uri);
}

// A WAD has no lines, but code-scanning pages insist on one.
static void write_location(ndl_json *json, const ndl_finding *f, const char *file)
{
    ndl_json_object(json, NULL);
    ndl_json_object(json, "physicalLocation");
    ndl_json_object(json, "artifactLocation");
    write_uri(json, file);
    ndl_json_end_object(json);
    ndl_json_object(json, "region");
    ndl_json_int(json, "startLine", f->kind == NDL_OBJECT_TEXT_LINE && !f->map ? f->index : 1);
    ndl_json_end_object(json);
    ndl_json_end_object(json);
    if (f->map) {
        char name[64];
        if (f->index == NDL_NONE)
            snprintf(name, sizeof name, "%s", f->map);
        else
            snprintf(name, sizeof name, "%s/%s %u", f->map, ndl_object_kind_name(f->kind),
                     f->index);
        ndl_json_array(json, "logicalLocations");
        ndl_json_object(json, NULL);
        ndl_json_string(json, "fullyQualifiedName", name);
        ndl_json_end_object(json);
        ndl_json_end_array(json);
    }
    ndl_json_end_object(json);
}

// It goes by place, as a baseline does, so that renumbering opens no new alert.
static void write_fingerprint(ndl_json *json, const ndl_finding *f)
{
    char text[160];
    uint64_t hash = 0;
    for (const char *c = f->message;
         *c && *c != ';' && !(f->has_position && !strncmp(c, " once ", 6)); c++)
        hash = ndl_is_letter(*c) ? ndl_mix(hash + (uint8_t)*c) : hash;
    snprintf(text, sizeof text, "%s:%s:%d,%d:%08x", f->rule->id, f->map ? f->map : "",
             ndl_to_units(f->x), ndl_to_units(f->y), (uint32_t)hash);
    ndl_json_object(json, "partialFingerprints");
    ndl_json_string(json, "place/v1", text);
    ndl_json_end_object(json);
}

static void write_result(ndl_json *json, const ndl_check *check, const ndl_finding *f,
                         const char *file)
{
    char message[4300], place[32] = "", more[40] = "";
    if (f->has_position)
        snprintf(place, sizeof place, " (%d, %d)", ndl_to_units(f->x), ndl_to_units(f->y));
    if (f->repeat_count)
        snprintf(more, sizeof more, " (and %u more like it)", f->repeat_count);
    snprintf(message, sizeof message, "%s%s%s%s%s", f->map ? f->map : "", place, f->map ? ": " : "",
             f->message, more);
    ndl_json_object(json, NULL);
    ndl_json_string(json, "ruleId", f->rule->id);
    ndl_json_string(json, "level", ndl_severity_name(f->severity));
    write_text(json, "message", message);
    ndl_json_array(json, "locations");
    write_location(json, f, file);
    ndl_json_end_array(json);
    write_fingerprint(json, f);
    if (check->has_baseline)
        ndl_json_string(json, "baselineState", f->is_in_baseline ? "unchanged" : "new");
    ndl_json_end_object(json);
}

// Fixed findings are left out: a page closes an alert that is no longer among the results.
void ndl_findings_sarif(const ndl_check *check, const ndl_findings_options *options, ndl_json *json)
{
    ndl_json_object(json, NULL);
    ndl_json_string(json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    ndl_json_string(json, "version", "2.1.0");
    ndl_json_array(json, "runs");
    ndl_json_object(json, NULL);
    write_tool(json);
    ndl_json_array(json, "results");
    for (uint32_t i = 0; i <= check->map_count; i++) {
        const ndl_findings *findings = i ? &check->maps[i - 1].findings : &check->findings;
        const char *archive = i ? check->maps[i - 1].entry->marker->wad->archive : NULL;
        for (uint32_t k = 0; k < findings->count; k++)
            if (findings->items[k].severity || (options && options->notes))
                write_result(json, check, &findings->items[k],
                             archive ? archive : findings->items[k].file);
    }
    ndl_json_end_array(json);
    ndl_json_end_object(json);
    ndl_json_end_array(json);
    ndl_json_end_object(json);
}
