// Reading a baseline from what `nodeline check --json` wrote, in this or an earlier version.
#include "base/error.h"
#include "check/inspection.h"

#ifdef NDL_WITH_JANSSON
#include <jansson.h>

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static uint32_t index_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_integer(value) ? (uint32_t)json_integer_value(value) : NDL_NONE;
}

static ndl_fixed fixed_of(const json_t *value)
{
    double units = json_number_value(value);
    return (ndl_fixed)(NDL_MAX(INT16_MIN, NDL_MIN(units, INT16_MAX)) * NDL_UNIT);
}

// Fills in what a folded repeat has of its own. False if there is no message.
static bool read_place(const json_t *object, ndl_finding *f, char *message, size_t size)
{
    const json_t *x = json_object_get(object, "x"), *area = json_object_get(object, "area");
    f->kind = ndl_kind_named(text_at(object, "kind"));
    f->index = index_at(object, "index");
    f->line = index_at(object, "linedef");
    f->has_position = json_is_number(x);
    f->x = fixed_of(x);
    f->y = fixed_of(json_object_get(object, "y"));
    f->area = !json_is_array(area)
                  ? ndl_box_at(f->x, f->y)
                  : (ndl_box){fixed_of(json_array_get(area, 0)), fixed_of(json_array_get(area, 1)),
                              fixed_of(json_array_get(area, 2)), fixed_of(json_array_get(area, 3))};
    f->message = text_at(object, "message")
                     ? ndl_printable(message, size, text_at(object, "message"))
                     : NULL;
    return f->message;
}

static bool read_finding(ndl_baseline *baseline, const json_t *object)
{
    const char *rule = text_at(object, "rule"), *severity = text_at(object, "severity");
    ndl_finding f = {.file = text_at(object, "file"), .map = text_at(object, "map")};
    char message[NDL_MESSAGE_SIZE];
    while (severity && f.severity < NDL_SEVERITY_COUNT &&
           strcmp(severity, ndl_severity_name(f.severity)) != 0)
        f.severity++;
    if (!rule || !severity || !f.file || f.severity == NDL_SEVERITY_COUNT)
        return false;
    f.rule = ndl_rule_find(rule); // A later version may have rules that this one lacks.
    const json_t *repeats = json_object_get(object, "repeats");
    for (size_t i = 0; f.rule && i <= json_array_size(repeats); i++) {
        if (!read_place(i ? json_array_get(repeats, i - 1) : object, &f, message, sizeof message))
            return false;
        ndl_baseline_add(baseline, &f);
    }
    return true;
}

ndl_status ndl_baseline_parse(ndl_baseline *baseline, const char *path, ndl_bytes text,
                              ndl_error *err)
{
    json_error_t fault;
    json_t *report = json_loadb((const char *)text.data, text.size, 0, &fault);
    if (!report)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "%s: line %d: %s", path, fault.line, fault.text);
    const json_t *findings = json_object_get(report, "findings");
    ndl_status status = NDL_OK;
    if (index_at(report, "format") != 1 || !json_is_array(findings))
        status = NDL_FAIL(err, NDL_ERROR_UNSUPPORTED,
                          "%s: this is not format 1 of what `nodeline check --json` prints", path);
    for (size_t i = 0; i < json_array_size(findings) && !status; i++)
        if (!read_finding(baseline, json_array_get(findings, i)))
            status =
                NDL_FAIL(err, NDL_ERROR_DAMAGED,
                         "%s: finding %zu lacks its rule, severity, file or message", path, i + 1);
    json_decref(report);
    return !status && baseline->arena.failed ? ndl_out_of_memory(err) : status;
}

#else

ndl_status ndl_baseline_parse(ndl_baseline *baseline, const char *path, ndl_bytes text,
                              ndl_error *err)
{
    (void)baseline;
    (void)text;
    return NDL_FAIL(
        err, NDL_ERROR_UNSUPPORTED,
        "%s: this build has no Jansson, so it reads no JSON; give the older WAD instead", path);
}

#endif
