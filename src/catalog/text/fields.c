// Finding the title, author, description and date in a WAD's text file.
#include "base/text.h"
#include "catalog/text/idgames.h"

enum { TITLE, AUTHOR, DESCRIPTION, RELEASED, FIELD_COUNT };
enum {
    MOST_LABEL_BYTES = 40,
    TAB_WIDTH = 8,
    MOST_SHORT_BYTES = 300,
    MOST_DESCRIPTION_BYTES = 8000
};

// Letters only, in upper case. Of those that a file has, the earliest in this list wins.
static const struct {
    const char *label;
    int field;
} labels[] = {
    {"TITLE", TITLE},
    {"LEVELTITLE", TITLE},
    {"WADTITLE", TITLE},
    {"EPISODETITLE", TITLE},
    {"LEVELNAME", TITLE},
    {"MAPNAME", TITLE},
    {"WADNAME", TITLE},
    {"NAME", TITLE},
    {"AUTHOR", AUTHOR},
    {"AUTHORS", AUTHOR},
    {"AUTHORNAME", AUTHOR},
    {"AUTHORSNAME", AUTHOR},
    {"CREATEDBY", AUTHOR},
    {"DESIGNEDBY", AUTHOR},
    {"MADEBY", AUTHOR},
    {"DESIGNER", AUTHOR},
    {"CREATOR", AUTHOR},
    {"BY", AUTHOR},
    {"DESCRIPTION", DESCRIPTION},
    {"LEVELDESCRIPTION", DESCRIPTION},
    {"WADDESCRIPTION", DESCRIPTION},
    {"DISCRIPTION", DESCRIPTION},
    {"STORY", DESCRIPTION},
    {"RELEASEDATE", RELEASED},
    {"DATERELEASED", RELEASED},
    {"DATEOFRELEASE", RELEASED},
    {"RELEASED", RELEASED},
    {"DATEFINISHED", RELEASED},
    {"DATECOMPLETED", RELEASED},
    {"DATE", RELEASED},
};

typedef struct text_line {
    const char *start, *end; // Without the blanks and frames round it.
    const char *next;
    size_t indent;
    const char *value; // What follows its label, or NULL if it has none.
    char label[MOST_LABEL_BYTES + 1];
} text_line;

// The length of a blank, a bar or a box-drawing character, or 0.
static size_t margin_at(const char *text, const char *end)
{
    if (end - text >= 3 && text[0] == '\xE2' && (uint8_t)text[1] >= 0x94 &&
        (uint8_t)text[1] <= 0x96)
        return 3;
    if (end - text >= 2 && !memcmp(text, "\xC2\xA0", 2))
        return 2;
    return text < end && (*text == ' ' || *text == '\t' || *text == '|');
}

// A label ends at a colon, an equals sign, a row of dots or a dash between blanks.
static void find_label(text_line *line)
{
    size_t letters = 0;
    for (const char *c = line->start; c < line->end && c - line->start < MOST_LABEL_BYTES; c++) {
        if (ndl_is_letter(*c)) {
            line->label[letters++] = ndl_upper(*c);
        } else if (letters && (*c == ':' || *c == '=' || !strncmp(c, "..", 2) ||
                               (!strncmp(c, "- ", 2) && (c[-1] == ' ' || c[-1] == '\t')))) {
            c += strspn(c, ". \t");
            line->value = NDL_MIN(c + (*c == ':' || *c == '=' || *c == '-'), line->end);
            return;
        }
    }
}

static text_line read_line(const char *text)
{
    text_line line = {.start = text, .end = text + strcspn(text, "\n")};
    line.next = line.end + (*line.end != 0);
    for (size_t size; (size = margin_at(line.start, line.end)); line.start += size)
        line.indent += *line.start == '\t' ? TAB_WIDTH - line.indent % TAB_WIDTH : 1;
    for (ptrdiff_t size = 1; size <= 3 && line.end - line.start >= size; size++) {
        if (margin_at(line.end - size, line.end) == (size_t)size) {
            line.end -= size;
            size = 0;
        }
    }
    find_label(&line);
    return line;
}

// Such as "=======" or "* Play Information *".
static bool is_divider(const text_line *line)
{
    size_t length = (size_t)(line->end - line->start);
    return length >= 3 &&
           (strspn(line->start, "=-_*~#+") >= 3 || (line->start[0] == '*' && line->end[-1] == '*'));
}

typedef struct field_text {
    char *text;
    size_t size, room;
} field_text;

// Runs of blanks become one space. What does not fit is left out, by whole characters.
static void append(field_text *out, const char *from, const char *end, char separator)
{
    char pending = separator;
    for (const char *c = from; c < end; c++) {
        if (*c == ' ' || *c == '\t') {
            pending = (char)(pending ? pending : ' ');
            continue;
        }
        bool continues_character = (*c & 0xC0) == 0x80;
        if (out->size >= out->room && !continues_character)
            return;
        if (pending && out->size)
            out->text[out->size++] = pending;
        pending = 0;
        out->text[out->size++] = *c;
    }
}

// A value goes on over the lines that are indented further. A description may also have several
// paragraphs, or run on at the margin.
static const char *read_value(ndl_arena *arena, const text_line *first, bool is_long)
{
    enum { SPARE = 8, LEAST_INDENT = 3 };
    field_text out = {.room = is_long ? MOST_DESCRIPTION_BYTES : MOST_SHORT_BYTES};
    if (!(out.text = NDL_NEW(arena, char, out.room + SPARE)))
        return NULL;
    append(&out, first->value ? first->value : first->end, first->end, 0);
    bool after_gap = false;
    for (text_line line = *first; *line.next;) {
        bool is_second = line.next == first->next;
        line = read_line(line.next);
        if (line.start == line.end) {
            after_gap = true;
            continue;
        }
        if (!first->value && is_second && is_divider(&line))
            continue; // A heading's underline.
        bool indented = line.indent >= first->indent + LEAST_INDENT;
        bool goes_on = is_long ? indented || (!line.value && (!after_gap || !out.size))
                               : !after_gap && (indented || (!line.value && !out.size));
        if (!goes_on || (is_divider(&line) && !(is_long && indented)))
            break;
        append(&out, line.start + (*line.start == ':'), line.end, after_gap ? '\n' : ' ');
        after_gap = false;
    }
    return out.size ? out.text : NULL;
}

ndl_idgames ndl_read_idgames(ndl_arena *arena, ndl_bytes file)
{
    const char *body = ndl_decode_text(arena, file), *values[FIELD_COUNT] = {0};
    bool tried[NDL_COUNT(labels)] = {0};
    size_t chosen[FIELD_COUNT] = {0};
    for (text_line line = {.next = body}; body && *line.next;) {
        line = read_line(line.next);
        for (size_t i = 0; *line.label && i < NDL_COUNT(labels); i++) {
            int field = labels[i].field;
            bool is_heading = field == DESCRIPTION && line.end - line.start < MOST_LABEL_BYTES;
            if (tried[i] || !(line.value || is_heading) || (values[field] && chosen[field] < i) ||
                strcmp(line.label, labels[i].label) != 0)
                continue;
            tried[i] = true;
            const char *value = read_value(arena, &line, field == DESCRIPTION);
            if (value) {
                values[field] = value;
                chosen[field] = i;
            }
        }
    }
    return (ndl_idgames){.body = body,
                         .title = values[TITLE],
                         .author = values[AUTHOR],
                         .description = values[DESCRIPTION],
                         .released = values[RELEASED],
                         .day = ndl_latest_day_in(values[RELEASED] ? values[RELEASED] : "")};
}
