// The UDMF blocks and fields that a map keeps, and where each goes.
#ifndef NDL_MAP_UDMF_FIELDS_H
#define NDL_MAP_UDMF_FIELDS_H

#include "base/memory.h"
#include "map/udmf/scanner.h"

typedef enum ndl_udmf_kind {
    NDL_UDMF_VERTEX,
    NDL_UDMF_LINEDEF,
    NDL_UDMF_SIDEDEF,
    NDL_UDMF_SECTOR,
    NDL_UDMF_THING,
    NDL_UDMF_KIND_COUNT,
} ndl_udmf_kind;

typedef enum ndl_field_type {
    NDL_FIELD_INTEGER,
    NDL_FIELD_ID,    // An integer whose -1 is kept as 0.
    NDL_FIELD_INDEX, // Negative for none.
    NDL_FIELD_FIXED,
    NDL_FIELD_NAME,
    NDL_FIELD_FLAG,    // True sets `bit`.
    NDL_FIELD_PRESENT, // Any value sets `bit`.
} ndl_field_type;

typedef struct ndl_udmf_field {
    const char *key;
    ndl_field_type type;
    size_t offset; // In the object.
    uint32_t bit;
    bool is_geometry; // A bad value leaves the map's shape unknown.
} ndl_udmf_field;

enum { NDL_MAX_UDMF_FIELDS = 64 };

typedef struct ndl_udmf_block {
    const char *name;
    const ndl_udmf_field *fields;         // Those with no default come first,
    uint32_t field_count, required_count; // and this many are missed if absent.
    const void *defaults;
    size_t size;
} ndl_udmf_block;

extern const ndl_udmf_block ndl_udmf_blocks[NDL_UDMF_KIND_COUNT];

// Returns NULL or, leaving the object alone, what the field takes instead: "a number". Names go in
// `arena`; test it for failure.
const char *ndl_udmf_store(const ndl_udmf_field *field, const ndl_value *value, void *object,
                           ndl_arena *arena);

// Once a block's fields are stored, turns them into their final form.
void ndl_udmf_finish(ndl_udmf_kind kind, void *object);

// A string's contents, without escapes and in upper case. NULL if memory runs out.
char *ndl_udmf_string(const ndl_value *value, ndl_arena *arena);

#endif
