#include "nodeline/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/text.h"

static void put(ndl_json *json, const char *text)
{
    json->write(json->context, text, strlen(text));
}

static void put_quoted(ndl_json *json, const char *text)
{
    put(json, "\"");
    while (*text) {
        uint32_t code;
        size_t length = ndl_utf8_decode(text, &code);
        char escape[12];
        if (code == '"' || code == '\\') {
            put(json, code == '"' ? "\\\"" : "\\\\");
        } else if (!length || ndl_is_control(code) || code == '<' || code == '>' || code == '&') {
            snprintf(escape, sizeof escape, "\\u%04" PRIx32, code);
            put(json, escape);
        } else {
            json->write(json->context, text, length);
        }
        text += length ? length : 1;
    }
    put(json, "\"");
}

static void put_member(ndl_json *json, const char *key, const char *value)
{
    if (json->needs_comma)
        put(json, ",");
    if (key) {
        put_quoted(json, key);
        put(json, ":");
    }
    put(json, value);
    json->needs_comma = true;
}

void ndl_json_object(ndl_json *json, const char *key)
{
    put_member(json, key, "{");
    json->needs_comma = false;
}

void ndl_json_end_object(ndl_json *json)
{
    put(json, "}");
    json->needs_comma = true;
}

void ndl_json_array(ndl_json *json, const char *key)
{
    put_member(json, key, "[");
    json->needs_comma = false;
}

void ndl_json_end_array(ndl_json *json)
{
    put(json, "]");
    json->needs_comma = true;
}

void ndl_json_int(ndl_json *json, const char *key, int64_t value)
{
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, value);
    put_member(json, key, text);
}

void ndl_json_bool(ndl_json *json, const char *key, bool value)
{
    put_member(json, key, value ? "true" : "false");
}

void ndl_json_null(ndl_json *json, const char *key)
{
    put_member(json, key, "null");
}

void ndl_json_real(ndl_json *json, const char *key, double value, int decimals)
{
    if (!isfinite(value)) {
        ndl_json_null(json, key);
        return;
    }
    char text[340]; // The largest double has 309 digits.
    int length = snprintf(text, sizeof text, "%.*f", decimals, value);
    if (decimals > 0) {
        // The locale's decimal mark may be a comma, or longer than a byte.
        size_t mark = strspn(text, "-0123456789");
        text[mark] = '.';
        memmove(text + mark + 1, text + length - decimals, (size_t)decimals + 1);
    }
    put_member(json, key, text);
}

void ndl_json_string(ndl_json *json, const char *key, const char *text)
{
    put_member(json, key, text ? "" : "null");
    if (text)
        put_quoted(json, text);
}
