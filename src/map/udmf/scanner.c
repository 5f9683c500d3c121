#include "map/udmf/scanner.h"

#include <math.h>

#include "base/memory.h"
#include "base/reader.h"

enum { LARGEST_EXPONENT = 9999 };

// Digits after a mantissa reaches this are far below the precision of a map.
#define FULL_MANTISSA 1e17

ndl_scanner ndl_scanner_of(ndl_bytes text)
{
    const char *start = (const char *)text.data;
    size_t mark = ndl_utf8_mark_size(text);
    return (ndl_scanner){
        .start = start, .at = start + mark, .end = start + text.size, .counted_to = start};
}

// A line ends with LF, CR LF or a lone CR.
static bool ends_line(const ndl_scanner *s, const char *at)
{
    return *at == '\n' || (*at == '\r' && (at + 1 == s->end || at[1] != '\n'));
}

uint32_t ndl_scanner_line(ndl_scanner *s, const char *place)
{
    while (s->counted_to < place)
        s->newlines += ends_line(s, s->counted_to++);
    while (s->counted_to > place)
        s->newlines -= ends_line(s, --s->counted_to);
    return s->newlines + 1;
}

bool ndl_skip_comment(ndl_scanner *s)
{
    if (s->end - s->at < 2 || (s->at[1] != '/' && s->at[1] != '*'))
        return false;
    const char *at = s->at + 2;
    if (s->at[1] == '/') {
        while (at < s->end && *at != '\n' && *at != '\r')
            at++;
        s->at = at;
        return true;
    }
    while (s->end - at >= 2 && (at[0] != '*' || at[1] != '/'))
        at++;
    if (s->end - at < 2)
        s->open_comment = s->at;
    s->at = s->open_comment ? s->end : at + 2;
    return true;
}

// A whole number in base 8 or 16.
static bool parse_in_base(const char *at, const char *end, int base, double *number)
{
    *number = 0;
    for (const char *p = at; p < end; p++) {
        char c = ndl_upper(*p);
        int digit = ndl_is_digit(c) ? c - '0' : c >= 'A' ? c - 'A' + 10 : base;
        if (digit >= base)
            return false;
        *number = *number * base + digit;
    }
    return at < end;
}

// What follows the "e".
static bool parse_exponent(const char *at, const char *end, int64_t *exponent)
{
    bool negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    const char *digits = at;
    int size = 0;
    for (; at < end && ndl_is_digit(*at); at++)
        size = NDL_MIN(size * 10 + (*at - '0'), LARGEST_EXPONENT);
    *exponent += negative ? -size : size;
    return at == end && at > digits;
}

static double times_power_of_ten(double value, int64_t exponent)
{
    double power = 1;
    for (int64_t i = exponent < 0 ? -exponent : exponent; i > 0 && isfinite(power); i--)
        power *= 10;
    return exponent < 0 || value == 0 ? value / power : value * power;
}

// strtod would follow the locale's decimal mark.
static bool parse_decimal(const char *at, const char *end, double *number)
{
    int64_t mantissa = 0, exponent = 0;
    bool any_digit = false, after_point = false;
    for (; at < end && (ndl_is_digit(*at) || (*at == '.' && !after_point)); at++) {
        if (*at == '.') {
            after_point = true;
        } else if (mantissa < (int64_t)FULL_MANTISSA) {
            mantissa = mantissa * 10 + (*at - '0');
            exponent -= after_point;
            any_digit = true;
        } else {
            exponent += !after_point;
        }
    }
    if (!any_digit ||
        (at < end && (ndl_upper(*at) != 'E' || !parse_exponent(at + 1, end, &exponent))))
        return false;
    *number = times_power_of_ten((double)mantissa, exponent);
    return true;
}

static bool parse_number(const char *at, const char *end, double *number)
{
    bool negative = *at == '-';
    at += negative || *at == '+';
    bool prefixed = end - at >= 2 && *at == '0';
    bool good =
        prefixed && ndl_upper(at[1]) == 'X'
            ? parse_in_base(at + 2, end, 16, number)
            : (prefixed && parse_in_base(at, end, 8, number)) || parse_decimal(at, end, number);
    if (good && negative)
        *number = -*number;
    return good;
}

static ndl_value_kind scan_string(ndl_scanner *s)
{
    for (const char *at = s->at + 1; at < s->end; at++) {
        if (*at == '"') {
            s->at = at + 1;
            return NDL_VALUE_STRING;
        }
        at += *at == '\\' && at + 1 < s->end;
    }
    s->at = s->end;
    return NDL_VALUE_OPEN_STRING;
}

static bool ends_bare_value(const ndl_scanner *s, const char *at)
{
    char c = *at;
    if (c == '/')
        return at + 1 < s->end && (at[1] == '/' || at[1] == '*');
    return c == ';' || (unsigned char)c <= ' ' || c == '{' || c == '}' || c == '"' || c == '=';
}

static bool spells(const char *at, const char *end, const char *upper_case)
{
    while (at < end && ndl_upper(*at) == *upper_case)
        at++, upper_case++;
    return at == end && !*upper_case;
}

static ndl_value_kind scan_bare_value(ndl_scanner *s, double *number)
{
    const char *start = s->at, *end = start;
    while (end < s->end && !ends_bare_value(s, end))
        end++;
    s->at = end;
    if (start == end)
        return NDL_VALUE_MISSING;
    if (!ndl_is_word_letter(*start))
        return parse_number(start, end, number) ? NDL_VALUE_NUMBER : NDL_VALUE_KEYWORD;
    bool yes = spells(start, end, "TRUE");
    *number = yes;
    return yes || spells(start, end, "FALSE") ? NDL_VALUE_BOOLEAN : NDL_VALUE_KEYWORD;
}

void ndl_scan_any_value(ndl_scanner *s, ndl_value *value)
{
    bool quoted = ndl_scan_peek(s) == '"';
    *value = (ndl_value){.text = s->at};
    value->kind = quoted ? scan_string(s) : scan_bare_value(s, &value->number);
    value->length = (size_t)(s->at - value->text);
}
