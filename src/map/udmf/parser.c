// Reading a TEXTMAP in one pass, straight into the map's arrays.
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/reader.h"
#include "base/text.h"
#include "map/loader.h"
#include "map/udmf/fields.h"

enum {
    SLOT_COUNT = 256,        // In the hash table of one kind of block.
    OTHER_KEYS_TRACKED = 64, // Repeats of a block's later unknown keys go unnoticed.
    QUOTED_LENGTH = 40,      // The most of a word or value that a message shows.
};

// The objects of one kind, and the means to look up their fields.
typedef struct shelf {
    ndl_word name, keys[NDL_MAX_UDMF_FIELDS];
    uint8_t slots[SLOT_COUNT]; // One more than a field's number, or 0.
    char *objects;
    size_t capacity;
    uint32_t count;
} shelf;

typedef struct parser {
    ndl_loader *loader;
    ndl_scanner scanner;
    shelf shelves[NDL_UDMF_KIND_COUNT];
    ndl_word other_keys[OTHER_KEYS_TRACKED];
} parser;

// The block being read.
typedef struct block {
    const ndl_udmf_block *type;
    const shelf *shelf;
    void *object;
    uint32_t index;
    uint64_t fields_seen;
    uint32_t other_key_count;
    ndl_word repeated; // The first key that came twice.
} block;

static int quoted(size_t length)
{
    return (int)NDL_MIN(length, (size_t)QUOTED_LENGTH);
}

// Describes a fault as "FILE: MAP: TEXTMAP line N: text".
static void NDL_PRINTF(5, 6) describe(parser *p, ndl_error *fault, const char *rule,
                                      const char *place, const char *format, ...)
{
    char text[sizeof fault->message];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    uint32_t line = ndl_scanner_line(&p->scanner, place);
    ndl_map_describe(p->loader->map, fault, NDL_ERROR_DAMAGED, rule, "line", line,
                     "TEXTMAP line %u: %s", line, text);
}

#define BAD_SYNTAX(p, place, ...) \
    (describe(p, (p)->loader->err, "udmf-syntax", place, __VA_ARGS__), NDL_ERROR_DAMAGED)

// Blames the line of `after`, since what is missing belongs there.
static ndl_status expected(parser *p, const char *what, const char *after, size_t length)
{
    ndl_scanner *s = &p->scanner;
    if (s->open_comment)
        return BAD_SYNTAX(p, s->open_comment, "a comment is opened and never ends");
    const char *instead = s->at == s->end         ? ", but the text ends"
                          : (uint8_t)*s->at > '~' ? ", not a character outside ASCII"
                                                  : "";
    return BAD_SYNTAX(p, after, "%s should follow '%.*s'%s", what, quoted(length), after, instead);
}

static ndl_status stray_text(parser *p)
{
    const char *at = p->scanner.at, *end = at;
    while (end < p->scanner.end && (unsigned char)*end > ' ')
        end++;
    return BAD_SYNTAX(p, at, "a name should come here, not '%.*s'", quoted((size_t)(end - at)), at);
}

static ndl_status bad_assignment(parser *p, ndl_word key, const ndl_value *value)
{
    // A string that lacks its closing quote usually runs to the opening quote of the next.
    bool runs_on = value->kind == NDL_VALUE_STRING && memchr(value->text, '\n', value->length);
    if (value->kind == NDL_VALUE_OPEN_STRING || runs_on)
        return BAD_SYNTAX(p, value->text, "a string is opened and never closed");
    if (value->kind == NDL_VALUE_MISSING)
        return expected(p, "a value", key.text, key.length);
    return expected(p, "a semicolon", value->text, value->length);
}

// Reads "= value;".
static inline ndl_status read_assignment(parser *p, ndl_word key, ndl_value *value)
{
    if (!ndl_scan_mark(&p->scanner, '='))
        return expected(p, "'='", key.text, key.length);
    ndl_scan_value(&p->scanner, value);
    if (value->kind == NDL_VALUE_MISSING || !ndl_scan_mark(&p->scanner, ';'))
        return bad_assignment(p, key, value);
    return NDL_OK;
}

static ndl_word word_of(const char *text)
{
    ndl_scanner s = ndl_scanner_of((ndl_bytes){(const uint8_t *)text, strlen(text)});
    return ndl_scan_word(&s);
}

// The slot that has the key, or the empty one where it would go.
static inline size_t slot_of(const shelf *s, ndl_word key)
{
    size_t slot = key.hash % SLOT_COUNT;
    while (s->slots[slot] && !ndl_same_word(s->keys[s->slots[slot] - 1], key))
        slot = (slot + 1) % SLOT_COUNT;
    return slot;
}

static bool prepare_shelf(shelf *s, const ndl_udmf_block *type)
{
    s->name = word_of(type->name);
    for (uint32_t i = 0; i < type->field_count; i++) {
        s->keys[i] = word_of(type->fields[i].key);
        s->slots[slot_of(s, s->keys[i])] = (uint8_t)(i + 1);
    }
    return ndl_grow(&s->objects, &s->capacity, 1, type->size);
}

static void note_other_key(parser *p, block *b, ndl_word key)
{
    for (uint32_t i = 0; i < b->other_key_count && !b->repeated.length; i++)
        if (ndl_same_word(p->other_keys[i], key))
            b->repeated = key;
    if (b->other_key_count < OTHER_KEYS_TRACKED)
        p->other_keys[b->other_key_count++] = key;
}

static ndl_status bad_value(parser *p, const block *b, const ndl_udmf_field *field,
                            const ndl_value *value, const char *wanted)
{
    ndl_error fault;
    describe(p, &fault, NULL, value->text, "%s of %s %u should be %s, not %.*s", field->key,
             b->type->name, b->index, wanted, quoted(value->length), value->text);
    ndl_error_blame(&fault, field->is_geometry ? "udmf-geometry" : "udmf-value", b->type->name,
                    b->index);
    if (field->is_geometry)
        return ndl_tolerate(p->loader->options.on_fault, &fault, p->loader->err);
    ndl_notify(p->loader->options.on_warning, &fault);
    return NDL_OK;
}

static ndl_status set_field(parser *p, block *b, ndl_word key, const ndl_value *value)
{
    int number = b->shelf->slots[slot_of(b->shelf, key)] - 1;
    if (number < 0) {
        note_other_key(p, b, key);
        return NDL_OK;
    }
    if (b->fields_seen >> number & 1 && !b->repeated.length)
        b->repeated = key;
    b->fields_seen |= (uint64_t)1 << number;
    const ndl_udmf_field *field = &b->type->fields[number];
    const char *wanted = ndl_udmf_store(field, value, b->object, p->loader->arena);
    return wanted ? bad_value(p, b, field, value, wanted) : NDL_OK;
}

// Reads up to and including the closing brace. `b` is NULL for a block of an unknown kind.
static ndl_status read_fields(parser *p, ndl_word name, block *b)
{
    ndl_scanner *s = &p->scanner;
    for (;;) {
        ndl_word key = ndl_scan_word(s);
        if (key.length) {
            ndl_value value;
            ndl_status status = read_assignment(p, key, &value);
            if (!status && b)
                status = set_field(p, b, key, &value);
            if (status)
                return status;
        } else if (ndl_scan_mark(s, '}')) {
            return NDL_OK;
        } else if (s->at == s->end) {
            return expected(p, "a closing brace", name.text, name.length);
        } else if (!ndl_scan_mark(s, ';')) {
            return stray_text(p);
        }
    }
}

static void warn_about_keys(parser *p, ndl_word name, const block *b)
{
    ndl_listener listener = p->loader->options.on_warning;
    ndl_error fault;
    for (uint32_t i = 0; i < b->type->required_count && listener.notify; i++) {
        if (b->fields_seen >> i & 1)
            continue;
        describe(p, &fault, NULL, name.text, "%s %u lacks %s, which has no default", b->type->name,
                 b->index, b->type->fields[i].key);
        ndl_error_blame(&fault, "udmf-value", b->type->name, b->index);
        ndl_notify(listener, &fault);
    }
    if (b->repeated.length && listener.notify) {
        describe(p, &fault, NULL, b->repeated.text, "%s %u sets %.*s twice; the last value counts",
                 b->type->name, b->index, quoted(b->repeated.length), b->repeated.text);
        ndl_error_blame(&fault, "repeated-key", b->type->name, b->index);
        ndl_notify(listener, &fault);
    }
}

static ndl_status read_block(parser *p, ndl_word name)
{
    int kind = 0;
    while (kind < NDL_UDMF_KIND_COUNT && !ndl_same_word(p->shelves[kind].name, name))
        kind++;
    if (kind == NDL_UDMF_KIND_COUNT)
        return read_fields(p, name, NULL);

    ndl_loader *loader = p->loader;
    const ndl_udmf_block *type = &ndl_udmf_blocks[kind];
    shelf *s = &p->shelves[kind];
    if (s->count == NDL_MAX_MAP_OBJECTS) {
        ndl_map_describe(loader->map, loader->err, NDL_ERROR_LIMIT, "map-too-large", "lump",
                         loader->entry->lumps[NDL_LUMP_TEXTMAP]->index,
                         "TEXTMAP has more %s blocks than the limit of %u", type->name,
                         NDL_MAX_MAP_OBJECTS);
        return NDL_ERROR_LIMIT;
    }
    if (s->count == s->capacity && !ndl_grow(&s->objects, &s->capacity, s->count + 1, type->size))
        return ndl_out_of_memory(loader->err);
    block b = {
        .type = type, .shelf = s, .object = s->objects + s->count * type->size, .index = s->count};
    s->count++;
    memcpy(b.object, type->defaults, type->size);
    ndl_status status = read_fields(p, name, &b);
    if (status)
        return status;
    ndl_udmf_finish((ndl_udmf_kind)kind, b.object);
    warn_about_keys(p, name, &b);
    return NDL_OK;
}

static ndl_status read_global_field(parser *p, ndl_word key)
{
    if (ndl_scan_peek(&p->scanner) != '=')
        return expected(p, "'=' or '{'", key.text, key.length);
    ndl_value value;
    ndl_status status = read_assignment(p, key, &value);
    if (status || value.kind != NDL_VALUE_STRING || !ndl_same_word(key, word_of("namespace")))
        return status;
    char *name = ndl_udmf_string(&value, p->loader->arena);
    if (!name)
        return ndl_out_of_memory(p->loader->err);
    for (char *c = name; *c; c++)
        *c = ndl_lower(*c);
    p->loader->map->udmf_namespace = name;
    return NDL_OK;
}

static bool is_utf16(ndl_bytes text)
{
    return ndl_starts_with(text, "\xFF\xFE", 2) || ndl_starts_with(text, "\xFE\xFF", 2) ||
           (text.size >= 2 && !text.data[0] != !text.data[1]);
}

static ndl_status read_text(parser *p, ndl_bytes text)
{
    ndl_scanner *s = &p->scanner;
    *s = ndl_scanner_of(text);
    if (is_utf16(text))
        return BAD_SYNTAX(p, s->start,
                          "the text is UTF-16, which no engine reads; save it as UTF-8");
    ndl_status status = NDL_OK;
    while (!status && ndl_scan_peek(s)) {
        ndl_word name = ndl_scan_word(s);
        if (name.length)
            status = ndl_scan_mark(s, '{') ? read_block(p, name) : read_global_field(p, name);
        else if (!ndl_scan_mark(s, ';'))
            status = stray_text(p);
    }
    return !status && s->open_comment ? expected(p, "", s->end, 0) : status;
}

static void *hand_over(shelf *s, uint32_t *count)
{
    *count = s->count;
    return s->objects;
}

ndl_status ndl_read_udmf_map(ndl_loader *loader)
{
    parser p = {.loader = loader};
    bool ready = true;
    for (int kind = 0; kind < NDL_UDMF_KIND_COUNT; kind++)
        ready &= prepare_shelf(&p.shelves[kind], &ndl_udmf_blocks[kind]);
    ndl_status status =
        ready ? read_text(&p, ndl_map_entry_bytes(loader->entry, NDL_LUMP_TEXTMAP)) : NDL_OK;

    ndl_map *map = loader->map;
    map->vertices = hand_over(&p.shelves[NDL_UDMF_VERTEX], &map->vertex_count);
    map->lines = hand_over(&p.shelves[NDL_UDMF_LINEDEF], &map->line_count);
    map->sides = hand_over(&p.shelves[NDL_UDMF_SIDEDEF], &map->side_count);
    map->sectors = hand_over(&p.shelves[NDL_UDMF_SECTOR], &map->sector_count);
    map->things = hand_over(&p.shelves[NDL_UDMF_THING], &map->thing_count);
    return !ready || loader->arena->failed ? ndl_out_of_memory(loader->err) : status;
}
