#include "nodeline/waivers.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/groups.h"
#include "base/hash.h"
#include "base/text.h"
#include "check/found.h"
#include "nodeline/file.h"
#include "platform/typed_text.h"

enum { MOST_WORDS = 4, WORD_SIZE = 48, ANY_KIND = NDL_OBJECT_KIND_COUNT };

struct ndl_waivers {
    ndl_waiver *list;
    ndl_keyed *keys; // A hash of each one's rule, map and object.
    size_t count, capacity;
    char path[];
};

typedef struct parser {
    const char *path;
    ndl_bytes text;
    size_t at;
    uint32_t line;
    ndl_error *err;
} parser;

typedef struct words {
    char text[MOST_WORDS + 1][WORD_SIZE];
    size_t count;
} words;

#define REFUSE(p, ...)                                       \
    (ndl_describe((p)->err, NDL_ERROR_DAMAGED, __VA_ARGS__), \
     ndl_error_prefix((p)->err, "%s: line %u", (p)->path, (p)->line), NDL_ERROR_DAMAGED)

// `map` is empty for any map.
static uint64_t key_of(const ndl_rule *rule, const char *map, int kind, uint32_t index)
{
    uint64_t key = ndl_mix(ndl_mix((uint64_t)kind << 32 | index) + ndl_name_key(ndl_name_of(map)));
    for (const char *c = rule->id; *c; c++)
        key = ndl_mix(key + (uint8_t)*c);
    return key;
}

static bool at_end(const parser *p)
{
    return p->at == p->text.size;
}

// In lower case. A no-break space is a space, and the DOS end of file mark is nothing.
static char next_character(parser *p)
{
    enum { NO_BREAK_SPACE = 0xA0, UTF8_LEAD = 0xC2, DOS_END = 0x1A };
    uint8_t c = p->text.data[p->at++];
    if (c == NO_BREAK_SPACE || c == DOS_END ||
        (c == UTF8_LEAD && !at_end(p) && p->text.data[p->at] == NO_BREAK_SPACE))
        return ' ';
    return ndl_lower((char)(c ? c : '?'));
}

static words read_line(parser *p)
{
    words w = {0};
    size_t length = 0;
    bool in_comment = false;
    p->line++;
    while (!at_end(p)) {
        char c = next_character(p);
        if (c == '\n')
            break;
        in_comment |= c == '#';
        if (in_comment || c == ' ' || c == '\t') {
            length = 0;
            continue;
        }
        if (!length)
            w.count++;
        if (w.count <= MOST_WORDS + 1 && length < WORD_SIZE - 1)
            w.text[w.count - 1][length] = c;
        length++;
    }
    return w;
}

// NDL_NONE unless it is all digits.
static uint32_t number_of(const char *word)
{
    uint64_t value = 0;
    for (const char *c = word; *c; c++) {
        value = value * 10 + (uint64_t)(*c - '0');
        if (!ndl_is_digit(*c) || value >= NDL_NONE)
            return NDL_NONE;
    }
    return *word ? (uint32_t)value : NDL_NONE;
}

static int kind_of(const char *word)
{
    int kind = NDL_OBJECT_LUMP;
    while (kind < ANY_KIND && strcmp(word, ndl_object_kind_name((ndl_object_kind)kind)) != 0)
        kind++;
    return kind;
}

// RULE [MAP] [KIND NUMBER]
static ndl_status read_waiver(parser *p, const words *w, ndl_waiver *waiver)
{
    const ndl_rule *rule = ndl_rule_find(w->text[0]);
    if (!rule)
        return REFUSE(p, "there is no rule '%s'; `nodeline check --list-rules` names them all",
                      w->text[0]);
    if (w->count > MOST_WORDS)
        return REFUSE(p, "'%s' is one word too many; a reason goes after a #", w->text[MOST_WORDS]);
    bool has_map = w->count % 2 == 0, has_object = w->count > 2;
    const char *map = has_map && strcmp(w->text[1], "*") != 0 ? w->text[1] : "";
    if (strlen(map) > NDL_NAME_LENGTH || kind_of(map) != ANY_KIND)
        return REFUSE(p, "'%s' is no map's name; write RULE, or RULE MAP, or RULE MAP KIND NUMBER",
                      map);
    int kind = has_object ? kind_of(w->text[w->count - 2]) : ANY_KIND;
    uint32_t index = has_object ? number_of(w->text[w->count - 1]) : NDL_NONE;
    if (has_object && (kind == ANY_KIND || index == NDL_NONE))
        return REFUSE(p, "'%s %s' is no object; write it as in 'linedef 12' or 'thing 3'",
                      w->text[w->count - 2], w->text[w->count - 1]);
    *waiver = (ndl_waiver){rule, ndl_name_of(map), kind, index, p->line};
    return NDL_OK;
}

static ndl_status read_all(parser *p, ndl_waivers *waivers)
{
    while (!at_end(p)) {
        words w = read_line(p);
        bool is_header = !strcmp(w.text[0], "nodeline-waivers");
        if (is_header && (w.count != 2 || number_of(w.text[1]) != NDL_WAIVERS_FORMAT))
            return REFUSE(p, "this version reads waivers of format %d, not '%s'",
                          NDL_WAIVERS_FORMAT, w.text[w.count > 2 ? 2 : 1]);
        if (is_header || !w.count)
            continue;
        if (!NDL_RESERVE(waivers->list, waivers->capacity, waivers->count + 1))
            return ndl_out_of_memory(p->err);
        ndl_status status = read_waiver(p, &w, &waivers->list[waivers->count++]);
        if (status)
            return status;
    }
    waivers->keys = calloc(waivers->count + 1, sizeof *waivers->keys);
    if (!waivers->keys)
        return ndl_out_of_memory(p->err);
    for (uint32_t i = 0; i < waivers->count; i++) {
        const ndl_waiver *w = &waivers->list[i];
        waivers->keys[i] = (ndl_keyed){key_of(w->rule, w->map.text, w->kind, w->index), i};
    }
    ndl_sort_keyed(waivers->keys, waivers->count);
    return NDL_OK;
}

ndl_status ndl_waivers_parse(const char *path, ndl_bytes text, ndl_waivers **out, ndl_error *err)
{
    *out = NULL;
    ndl_waivers *waivers = calloc(1, sizeof *waivers + strlen(path) + 1);
    if (!waivers)
        return ndl_out_of_memory(err);
    memcpy(waivers->path, path, strlen(path) + 1);
    ndl_buffer tidy;
    ndl_status status = ndl_tidy_text(text, &tidy, err);
    if (!status) {
        parser p = {.path = path, .text = ndl_buffer_bytes(tidy), .err = err};
        status = read_all(&p, waivers);
        ndl_buffer_free(&tidy);
    }
    if (status)
        ndl_waivers_free(waivers);
    else
        *out = waivers;
    return status;
}

ndl_status ndl_waivers_load(const char *path, ndl_waivers **out, ndl_error *err)
{
    *out = NULL;
    ndl_buffer text;
    ndl_status status = ndl_file_read(path, NDL_MAX_WAIVERS_SIZE, &text, err);
    if (status)
        return status;
    status = ndl_waivers_parse(path, ndl_buffer_bytes(text), out, err);
    ndl_buffer_free(&text);
    return status;
}

void ndl_waivers_free(ndl_waivers *waivers)
{
    if (!waivers)
        return;
    free(waivers->list);
    free(waivers->keys);
    free(waivers);
}

const ndl_waiver *ndl_waivers_list(const ndl_waivers *waivers, uint32_t *count)
{
    *count = waivers ? (uint32_t)waivers->count : 0;
    return waivers ? waivers->list : NULL;
}

const char *ndl_waivers_path(const ndl_waivers *waivers)
{
    return waivers->path;
}

bool ndl_waivers_apply(const ndl_waivers *waivers, const ndl_finding *finding, atomic_bool *used)
{
    if (!waivers || !waivers->count)
        return false;
    const int kinds[] = {ANY_KIND, (int)finding->kind, NDL_OBJECT_LINEDEF};
    const uint32_t indices[] = {NDL_NONE, finding->index, finding->line};
    bool covers = false;
    for (size_t i = 0; i < 2 * NDL_COUNT(kinds); i++) {
        const char *map = i % 2 && finding->map ? finding->map : "";
        ndl_keyed_run run =
            ndl_keyed_find((ndl_keyed_run){waivers->keys, (uint32_t)waivers->count},
                           key_of(finding->rule, map, kinds[i / 2], indices[i / 2]));
        covers |= run.count > 0;
        // Lines that say the same are marked together, and so only once.
        for (uint32_t k = 0; used && k < run.count && !used[run.at[run.count - 1].index]; k++)
            used[run.at[k].index] = true;
    }
    return covers;
}

bool ndl_waivers_cover(const ndl_waivers *waivers, const ndl_finding *finding)
{
    return ndl_waivers_apply(waivers, finding, NULL);
}
