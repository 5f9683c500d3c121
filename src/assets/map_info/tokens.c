#include <stdlib.h>

#include "assets/map_info/reader.h"
#include "base/error.h"
#include "base/text.h"

enum { MOST_WARNINGS = 100 };

#define MARKS "{}=,"

void ndl_info_warn(ndl_info_reader *r, uint32_t line, const char *format, ...)
{
    if (++r->warning_count > MOST_WARNINGS)
        return;
    ndl_error fault;
    va_list args;
    va_start(args, format);
    ndl_vdescribe(&fault, NDL_ERROR_DAMAGED, format, args);
    va_end(args);
    if (r->warning_count == MOST_WARNINGS)
        ndl_describe(&fault, NDL_ERROR_DAMAGED, "further mistakes are not listed");
    ndl_error_prefix(&fault, "%s: %s line %u", r->lump->wad->path, r->lump->name.text, line);
    ndl_error_blame(&fault, "bad-map-info", "lump", r->lump->index);
    ndl_notify(r->on_warning, &fault);
}

static void advance_to(ndl_info_reader *r, const char *end)
{
    for (; r->at < end; r->at++)
        r->line += *r->at == '\n';
}

static bool starts_comment(const char *text)
{
    return text[0] == '/' && (text[1] == '/' || text[1] == '*');
}

static void skip_blanks(ndl_info_reader *r)
{
    while (*r->at && ((uint8_t)*r->at <= ' ' || starts_comment(r->at))) {
        const char *end = r->at + 1;
        if (*r->at == '/' && r->at[1] == '/') {
            end = r->at + strcspn(r->at, "\n");
        } else if (*r->at == '/') {
            end = strstr(r->at + 2, "*/");
            if (!end)
                ndl_info_warn(r, r->line, "a comment is opened and never closed");
            end = end ? end + 2 : r->at + strlen(r->at);
        }
        advance_to(r, end);
    }
}

static const char *read_string(ndl_info_reader *r)
{
    const char *start = r->at + 1, *end = start;
    while (*end && *end != '"')
        end += end[0] == '\\' && end[1] ? 2 : 1;
    if (!*end) { // Taking only its line lets the rest be read.
        ndl_info_warn(r, r->line, "a string is opened and never closed");
        end = start + strcspn(start, "\n");
    }
    char *text = ndl_arena_text(&r->owned->arena, start, (size_t)(end - start)), *out = text;
    for (const char *in = text; text && *in; in++) {
        bool is_escape = in[0] == '\\' && in[1] && strchr("\"\\n", in[1]);
        in += is_escape;
        *out++ = (char)(is_escape && *in == 'n' ? '\n' : *in);
    }
    if (text)
        *out = 0;
    advance_to(r, end + (*end == '"'));
    return text;
}

ndl_token ndl_info_take(ndl_info_reader *r)
{
    ndl_token taken = r->token, *next = &r->token;
    skip_blanks(r);
    *next = (ndl_token){.line = r->line};
    const char *start = r->at;
    if (*start == '"') {
        next->kind = NDL_TOKEN_STRING;
        next->text = read_string(r);
    } else if (*start) {
        next->kind = strchr(MARKS, *r->at++) ? NDL_TOKEN_MARK : NDL_TOKEN_WORD;
        while (next->kind == NDL_TOKEN_WORD && (uint8_t)*r->at > ' ' &&
               !strchr(MARKS "\"", *r->at) && !starts_comment(r->at))
            r->at++;
        next->text = ndl_arena_text(&r->owned->arena, start, (size_t)(r->at - start));
    }
    if (!next->text)
        *next = (ndl_token){NDL_TOKEN_END, "", r->line};
    return taken;
}

bool ndl_info_accept(ndl_info_reader *r, char mark)
{
    bool is_next = r->token.kind == NDL_TOKEN_MARK && *r->token.text == mark;
    if (is_next)
        ndl_info_take(r);
    return is_next;
}

bool ndl_token_is(ndl_token token, const char *word)
{
    return token.kind == NDL_TOKEN_WORD && ndl_equal_ignoring_case(token.text, word);
}

bool ndl_token_number(ndl_token token, int32_t *number)
{
    char *end;
    bool is_hex = token.text[0] == '0' && ndl_upper(token.text[1]) == 'X';
    long long value = strtoll(token.text, &end, is_hex ? 16 : 10);
    if (token.kind != NDL_TOKEN_WORD || *end || value < INT32_MIN || value > INT32_MAX)
        return false;
    *number = (int32_t)value;
    return true;
}
