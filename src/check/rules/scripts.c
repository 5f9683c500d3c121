// Rules on ACS scripts, read from a map's BEHAVIOR lump.
#include "base/reader.h"
#include "base/text.h"
#include "check/inspection.h"

#define FAMILY "Scripts"

enum { HEADER_SIZE = 8, MOST_DEFERRED = 20, KINDS_OF_SCRIPT = 1000 };

typedef struct behavior {
    ndl_keyed *numbers;
    uint32_t count;
    ndl_bytes names;    // ZDoom's SNAM chunk.
    bool is_original;   // In Hexen's own format.
    bool has_libraries; // Whose scripts are not known.
    uint32_t directory;
} behavior;

static void read_numbers(ndl_inspection *in, behavior *b, ndl_bytes table, size_t record_size)
{
    size_t count = table.size / record_size;
    b->numbers = NDL_NEW(&in->scratch, ndl_keyed, count);
    for (b->count = 0; b->numbers && b->count < count; b->count++) {
        const uint8_t *record = table.data + b->count * record_size;
        uint32_t number =
            b->is_original ? ndl_u32_at(record) % KINDS_OF_SCRIPT : ndl_u16_at(record);
        b->numbers[b->count] = (ndl_keyed){number, b->count};
    }
    ndl_sort_keyed(b->numbers, b->count);
}

static void read_chunks(ndl_inspection *in, behavior *b, ndl_reader r, size_t record_size)
{
    bool has_scripts = false;
    while (r.pos < r.bytes.size) {
        const uint8_t *id = ndl_read_bytes(&r, 4);
        uint32_t size = ndl_read_u32(&r);
        ndl_bytes chunk = {ndl_read_bytes(&r, size), size};
        if (r.overrun)
            return;
        if (!memcmp(id, "SPTR", 4) && !has_scripts) {
            has_scripts = true;
            read_numbers(in, b, chunk, record_size);
        }
        if (!memcmp(id, "SNAM", 4))
            b->names = chunk;
        b->has_libraries |= !memcmp(id, "LOAD", 4);
    }
}

static bool hides_chunks(ndl_bytes lump, size_t directory)
{
    return directory >= 2 * HEADER_SIZE && directory <= lump.size &&
           (!memcmp(lump.data + directory - 4, "ACSe", 4) ||
            !memcmp(lump.data + directory - 4, "ACSE", 4));
}

bool ndl_has_zdoom_scripts(ndl_bytes lump)
{
    return lump.size >= HEADER_SIZE && ndl_starts_with(lump, "ACS", 3) &&
           (lump.data[3] == 'E' || lump.data[3] == 'e' ||
            hides_chunks(lump, ndl_u32_at(lump.data + 4)));
}

// ZDoom's compilers can hide their chunks before a directory in Hexen's format. Returns false if
// the lump is in no known format.
static bool read_behavior(ndl_inspection *in, ndl_bytes lump, behavior *b)
{
    enum { ORIGINAL_RECORD = 12, COMPACT_RECORD = 8 };
    if (lump.size < HEADER_SIZE || !ndl_starts_with(lump, "ACS", 3))
        return false;
    size_t at = b->directory = ndl_u32_at(lump.data + 4);
    if (at < HEADER_SIZE || at > lump.size)
        return false;
    if (lump.data[3]) {
        read_chunks(in, b, (ndl_reader){lump, at, false}, ORIGINAL_RECORD);
        return lump.data[3] == 'E' || lump.data[3] == 'e';
    }
    if (hides_chunks(lump, at)) {
        size_t chunks = ndl_u32_at(lump.data + at - HEADER_SIZE);
        ndl_reader r = {{lump.data, at - HEADER_SIZE}, NDL_MIN(chunks, at - HEADER_SIZE), false};
        read_chunks(in, b, r, COMPACT_RECORD);
        return true;
    }
    ndl_reader r = {lump, at, false};
    uint64_t size = (uint64_t)ndl_read_u32(&r) * ORIGINAL_RECORD;
    const uint8_t *table = ndl_read_bytes(&r, size);
    b->is_original = true;
    if (table)
        read_numbers(in, b, (ndl_bytes){table, (size_t)size}, ORIGINAL_RECORD);
    return table;
}

static bool has_name(const behavior *b, const char *name)
{
    ndl_reader r = {.bytes = b->names};
    size_t length = strlen(name) + 1;
    for (uint32_t count = ndl_read_u32(&r); count && !r.overrun; count--) {
        size_t at = ndl_read_u32(&r);
        if (at < b->names.size && length <= b->names.size - at && !b->names.data[at + length - 1] &&
            ndl_equal_ignoring_case((const char *)b->names.data + at, name))
            return true;
    }
    return false;
}

static bool is_for_this_map(const ndl_inspection *in, const int32_t *args)
{
    const char *name = in->map->name.text;
    return !args[1] ||
           (!strncmp(name, "MAP", 3) && args[1] == (name[3] - '0') * 10 + (name[4] - '0'));
}

static void check_call(ndl_inspection *in, const behavior *b, ndl_blame blame, int32_t special,
                       const int32_t *args, const char *name)
{
    if (ndl_line_meaning_of(in->dialect, special, 0, args).role != NDL_ROLE_SCRIPT ||
        !is_for_this_map(in, args))
        return;
    ndl_keyed_run all = {b->numbers, b->count};
    blame.most = ndl_warning_if(!ndl_is_original(in));
    if (name && !has_name(b, name))
        ndl_flag_on(in, blame, "runs the script \"%s\", which BEHAVIOR lacks", name);
    else if (!name && (!b->count || !ndl_keyed_find(all, ndl_tag_key(args[0])).count))
        ndl_flag_on(in, ndl_at_most(NDL_SEVERITY_WARNING, blame),
                    "runs script %d, which BEHAVIOR lacks", args[0]);
}

// Hexen's instructions are 32-bit words, each followed by its operands. The strings come after.
static void check_variables(ndl_inspection *in, const ndl_lump *lump, const behavior *b)
{
    enum { FIRST_ON_VARIABLE = 25, LAST_ON_VARIABLE = 51, INSTRUCTION_COUNT = 102 };
    static const uint8_t operands[INSTRUCTION_COUNT] = {
        [3] = 1,  [4] = 1,  [5] = 1,  [6] = 1,  [7] = 1,  [8] = 1,  [9] = 2,  [10] = 3,
        [11] = 4, [12] = 5, [13] = 6, [52] = 1, [53] = 1, [56] = 1, [58] = 2, [60] = 2,
        [62] = 1, [64] = 1, [66] = 2, [68] = 2, [79] = 1, [82] = 1, [84] = 2};
    static const struct {
        const char *scope;
        uint32_t count;
    } scopes[] = {{"local", 10}, {"map", 32}, {"world", 64}};
    ndl_reader r = {{lump->bytes.data, b->directory}, HEADER_SIZE, false};
    for (uint32_t code; (code = ndl_read_u32(&r)) < INSTRUCTION_COUNT && !r.overrun;) {
        ndl_read_bytes(&r, 4 * (uint64_t)operands[code]);
        if (code < FIRST_ON_VARIABLE || code > LAST_ON_VARIABLE)
            continue;
        uint32_t variable = ndl_read_u32(&r),
                 scope = (code - FIRST_ON_VARIABLE) % NDL_COUNT(scopes);
        if (variable < scopes[scope].count)
            continue;
        ndl_flag_on(in, ndl_under("script-variables", ndl_on_lump(lump)),
                    "a script uses %s variable %u; Hexen has %u", scopes[scope].scope, variable,
                    scopes[scope].count);
        return;
    }
}

static void check_scripts(ndl_inspection *in)
{
    const ndl_map *map = in->map;
    const ndl_lump *lump = in->entry->lumps[NDL_LUMP_BEHAVIOR];
    behavior b = {0};
    if (!ndl_dialect_has_args(in->dialect))
        return;
    // Hexen reads the header of an empty lump too.
    if (lump && (lump->bytes.size || ndl_is_original(in)) &&
        (!read_behavior(in, lump->bytes, &b) || (ndl_is_original(in) && !b.is_original))) {
        ndl_flag_on(in,
                    ndl_under("bad-behavior",
                              ndl_at_most(ndl_warning_if(!ndl_is_original(in)), ndl_on_lump(lump))),
                    "BEHAVIOR is %s",
                    lump->bytes.size ? "not in a format that the target reads" : "empty");
        return;
    }
    if (lump && b.is_original)
        check_variables(in, lump, &b);
    if (b.has_libraries || ndl_stack_find(in->facts->stack, NDL_NAMESPACE_GLOBAL, "LOADACS")) {
        ndl_skip(in, "Unknown scripts were not looked for, because libraries may hold them.");
        return;
    }
    for (uint32_t i = 0; i < map->line_count; i++)
        check_call(in, &b, ndl_on(NDL_OBJECT_LINEDEF, i), map->lines[i].special, map->lines[i].args,
                   map->lines[i].named_arg);
    for (uint32_t i = 0; i < map->thing_count; i++)
        check_call(in, &b, ndl_on(NDL_OBJECT_THING, i), map->things[i].special, map->things[i].args,
                   map->things[i].named_arg);
}

static void deferred_scripts(ndl_inspection *in)
{
    enum { RUN = 80, RUN_LOCKED = 83, BYTE_VALUES = 256 };
    bool *seen = NDL_NEW(&in->scratch, bool, BYTE_VALUES *BYTE_VALUES);
    uint32_t count = 0;
    for (uint32_t i = 0; seen && in->dialect == NDL_DIALECT_HEXEN && i < in->map->line_count; i++) {
        const ndl_line *line = &in->map->lines[i];
        if ((line->special != RUN && line->special != RUN_LOCKED) ||
            is_for_this_map(in, line->args))
            continue;
        bool *call = &seen[(uint8_t)line->args[0] * BYTE_VALUES + (uint8_t)line->args[1]];
        count += !*call;
        *call = true;
    }
    if (count > MOST_DEFERRED)
        ndl_flag(in, "linedefs can defer %u scripts to other maps; the limit is %d", count,
                 MOST_DEFERRED);
}

#define SCRIPTED (FOR(HEXEN) | FOR(UDMF))

const ndl_rule_row ndl_script_rules[] = {
    {RULE("unknown-script", WARNING, SCRIPTED,
          "A special runs a script that the map does not have.", "Only an error message appears.",
          "Correct the number or name, or compile the scripts again."),
     ONCE(check_scripts)},
    {RULE("bad-behavior", ERROR, SCRIPTED,
          "BEHAVIOR is empty, damaged, or compiled for another engine.",
          "No script runs, or the game crashes.", "Compile the scripts again, for this target.")},
    {RULE("script-variables", ERROR, FOR(HEXEN),
          "A script has over 10 local, 32 map or 64 world variables.", "It overwrites memory.",
          "Use fewer variables.")},
    {RULE("deferred-limit", WARNING, FOR(HEXEN), "Over 20 scripts can wait for other maps.",
          "If they all do, the game stops.", "Use world variables instead."),
     ONCE(deferred_scripts)},
    END_OF_RULES,
};
