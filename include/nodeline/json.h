// A streaming JSON writer.
#ifndef NODELINE_JSON_H
#define NODELINE_JSON_H

#include "nodeline/base.h"

NDL_BEGIN_DECLS

// Set `write` and `context`, and zero the rest.
typedef struct ndl_json {
    void (*write)(void *context, const char *text, size_t size);
    void *context;
    bool needs_comma;
} ndl_json;

// In each of these, `key` is the member's name inside an object, and NULL elsewhere.
void ndl_json_object(ndl_json *json, const char *key);
void ndl_json_end_object(ndl_json *json);
void ndl_json_array(ndl_json *json, const char *key);
void ndl_json_end_array(ndl_json *json);
void ndl_json_int(ndl_json *json, const char *key, int64_t value);
void ndl_json_bool(ndl_json *json, const char *key, bool value);
void ndl_json_null(ndl_json *json, const char *key);

// Rounded to `decimals` places, 0 to 9, in any locale. Infinities and NaN become null.
void ndl_json_real(ndl_json *json, const char *key, double value, int decimals);

// NULL becomes null, and bytes that are not UTF-8 are read as Latin-1. `<`, `>` and `&` are
// escaped, so the output is safe inside an HTML script element.
void ndl_json_string(ndl_json *json, const char *key, const char *text);

NDL_END_DECLS

#endif
