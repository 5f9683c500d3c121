#include "map/udmf/fields.h"

#include <math.h>

#include "nodeline/map.h"

// While a thing is read, `stored_flags` has one bit for each of its boolean fields.
enum {
    SKILL_1 = 0x1,
    SKILL_2 = 0x2,
    SKILL_3 = 0x4,
    SKILL_4 = 0x8,
    SKILL_5 = 0x10,
    AMBUSH = 0x20,
    SINGLE = 0x40,
    DEATHMATCH = 0x80,
    COOP = 0x100,
};

enum { DEFAULT_LIGHT = 160, LARGEST_COORDINATE = 32768 };

// clang-format off
#define VALUE(key, type, owner, member) {key, NDL_FIELD_##type, offsetof(owner, member), 0, false}
#define GEOMETRY(key, type, owner, member) {key, NDL_FIELD_##type, offsetof(owner, member), 0, true}
#define FLAG(key, owner, member, bit) {key, NDL_FIELD_FLAG, offsetof(owner, member), bit, false}
#define EXTRA(key, owner, bit) {key, NDL_FIELD_PRESENT, offsetof(owner, extras), bit, false}
// clang-format on

static const ndl_udmf_field vertex_fields[] = {
    GEOMETRY("x", FIXED, ndl_vertex, x),
    GEOMETRY("y", FIXED, ndl_vertex, y),
};

static const ndl_udmf_field line_fields[] = {
    GEOMETRY("v1", INDEX, ndl_line, vertex[0]),
    GEOMETRY("v2", INDEX, ndl_line, vertex[1]),
    GEOMETRY("sidefront", INDEX, ndl_line, side[NDL_FRONT]),
    GEOMETRY("sideback", INDEX, ndl_line, side[NDL_BACK]),
    VALUE("id", ID, ndl_line, tag),
    VALUE("special", INTEGER, ndl_line, special),
    VALUE("arg0", INTEGER, ndl_line, args[0]),
    VALUE("arg1", INTEGER, ndl_line, args[1]),
    VALUE("arg2", INTEGER, ndl_line, args[2]),
    VALUE("arg3", INTEGER, ndl_line, args[3]),
    VALUE("arg4", INTEGER, ndl_line, args[4]),
    FLAG("blocking", ndl_line, flags, NDL_LINE_BLOCKING),
    FLAG("blockmonsters", ndl_line, flags, NDL_LINE_BLOCKS_MONSTERS),
    FLAG("twosided", ndl_line, flags, NDL_LINE_TWO_SIDED),
    FLAG("dontpegtop", ndl_line, flags, NDL_LINE_UPPER_UNPEGGED),
    FLAG("dontpegbottom", ndl_line, flags, NDL_LINE_LOWER_UNPEGGED),
    FLAG("secret", ndl_line, flags, NDL_LINE_SECRET),
    FLAG("blocksound", ndl_line, flags, NDL_LINE_BLOCKS_SOUND),
    FLAG("dontdraw", ndl_line, flags, NDL_LINE_HIDDEN),
    FLAG("mapped", ndl_line, flags, NDL_LINE_MAPPED),
    FLAG("playercross", ndl_line, activation, NDL_ON_PLAYER_CROSS),
    FLAG("playeruse", ndl_line, activation, NDL_ON_PLAYER_USE),
    FLAG("monstercross", ndl_line, activation, NDL_ON_MONSTER_CROSS),
    FLAG("monsteruse", ndl_line, activation, NDL_ON_MONSTER_USE),
    FLAG("impact", ndl_line, activation, NDL_ON_IMPACT),
    FLAG("playerpush", ndl_line, activation, NDL_ON_PLAYER_PUSH),
    FLAG("monsterpush", ndl_line, activation, NDL_ON_MONSTER_PUSH),
    FLAG("missilecross", ndl_line, activation, NDL_ON_MISSILE_CROSS),
    FLAG("anycross", ndl_line, activation, NDL_ON_ANY_CROSS),
    FLAG("playeruseback", ndl_line, activation, NDL_ON_PLAYER_USE_BACK),
    FLAG("damagespecial", ndl_line, activation, NDL_ON_DAMAGE),
    FLAG("deathspecial", ndl_line, activation, NDL_ON_DEATH),
    EXTRA("moreids", ndl_line, NDL_EXTRA_MORE_IDS),
    VALUE("arg0str", NAME, ndl_line, named_arg),
};
_Static_assert(NDL_COUNT(line_fields) <= NDL_MAX_UDMF_FIELDS, "each field has a bit in a mask");

static const ndl_udmf_field side_fields[] = {
    GEOMETRY("sector", INDEX, ndl_side, sector),    VALUE("offsetx", FIXED, ndl_side, x_offset),
    VALUE("offsety", FIXED, ndl_side, y_offset),    VALUE("texturetop", NAME, ndl_side, upper),
    VALUE("texturemiddle", NAME, ndl_side, middle), VALUE("texturebottom", NAME, ndl_side, lower),
};

static const ndl_udmf_field sector_fields[] = {
    VALUE("texturefloor", NAME, ndl_sector, floor_flat),
    VALUE("textureceiling", NAME, ndl_sector, ceiling_flat),
    VALUE("heightfloor", FIXED, ndl_sector, floor),
    VALUE("heightceiling", FIXED, ndl_sector, ceiling),
    VALUE("lightlevel", INTEGER, ndl_sector, light),
    VALUE("special", INTEGER, ndl_sector, special),
    VALUE("id", ID, ndl_sector, tag),
    EXTRA("moreids", ndl_sector, NDL_EXTRA_MORE_IDS),
    EXTRA("floorplane_c", ndl_sector, NDL_EXTRA_SLOPE),
    EXTRA("ceilingplane_c", ndl_sector, NDL_EXTRA_SLOPE),
};

static const ndl_udmf_field thing_fields[] = {
    VALUE("x", FIXED, ndl_thing, x),
    VALUE("y", FIXED, ndl_thing, y),
    VALUE("type", INTEGER, ndl_thing, type),
    VALUE("height", FIXED, ndl_thing, z),
    VALUE("angle", INTEGER, ndl_thing, angle),
    VALUE("id", ID, ndl_thing, id),
    VALUE("special", INTEGER, ndl_thing, special),
    VALUE("arg0", INTEGER, ndl_thing, args[0]),
    VALUE("arg1", INTEGER, ndl_thing, args[1]),
    VALUE("arg2", INTEGER, ndl_thing, args[2]),
    VALUE("arg3", INTEGER, ndl_thing, args[3]),
    VALUE("arg4", INTEGER, ndl_thing, args[4]),
    VALUE("arg0str", NAME, ndl_thing, named_arg),
    FLAG("skill1", ndl_thing, stored_flags, SKILL_1),
    FLAG("skill2", ndl_thing, stored_flags, SKILL_2),
    FLAG("skill3", ndl_thing, stored_flags, SKILL_3),
    FLAG("skill4", ndl_thing, stored_flags, SKILL_4),
    FLAG("skill5", ndl_thing, stored_flags, SKILL_5),
    FLAG("ambush", ndl_thing, stored_flags, AMBUSH),
    FLAG("single", ndl_thing, stored_flags, SINGLE),
    FLAG("dm", ndl_thing, stored_flags, DEATHMATCH),
    FLAG("coop", ndl_thing, stored_flags, COOP),
};

static const ndl_vertex default_vertex = {0};
static const ndl_line default_line = {.vertex = {NDL_NONE, NDL_NONE}, .side = {NDL_NONE, NDL_NONE}};
static const ndl_side default_side = {
    .upper = "-", .middle = "-", .lower = "-", .sector = NDL_NONE};
static const ndl_sector default_sector = {
    .floor_flat = "-", .ceiling_flat = "-", .light = DEFAULT_LIGHT};
static const ndl_thing default_thing = {0};

// A linedef's or sidedef's missing index is found later, with those that are out of range.
const ndl_udmf_block ndl_udmf_blocks[NDL_UDMF_KIND_COUNT] = {
    {"vertex", vertex_fields, NDL_COUNT(vertex_fields), 2, &default_vertex, sizeof(ndl_vertex)},
    {"linedef", line_fields, NDL_COUNT(line_fields), 0, &default_line, sizeof(ndl_line)},
    {"sidedef", side_fields, NDL_COUNT(side_fields), 0, &default_side, sizeof(ndl_side)},
    {"sector", sector_fields, NDL_COUNT(sector_fields), 2, &default_sector, sizeof(ndl_sector)},
    {"thing", thing_fields, NDL_COUNT(thing_fields), 3, &default_thing, sizeof(ndl_thing)},
};

char *ndl_udmf_string(const ndl_value *value, ndl_arena *arena)
{
    size_t length = value->length - 2, kept = 0;
    char *text = ndl_arena_text(arena, value->text + 1, length);
    if (!text)
        return NULL;
    for (size_t i = 0; i < length; i++) {
        i += text[i] == '\\';
        text[kept++] = ndl_upper(text[i]);
    }
    text[kept] = 0;
    return text;
}

static const char *store_number(ndl_field_type type, double number, int32_t *place)
{
    if (type == NDL_FIELD_FIXED) {
        if (fabs(number) > LARGEST_COORDINATE)
            return "a number from -32768 to 32768";
        int64_t rounded = (int64_t)(number * NDL_UNIT + copysign(0.5, number));
        *place = (ndl_fixed)NDL_MIN(rounded, INT32_MAX);
        return NULL;
    }
    // Colours in arguments use all 32 bits.
    if (number < INT32_MIN || number > (type == NDL_FIELD_INTEGER ? UINT32_MAX : INT32_MAX))
        return "a number of 32 bits";
    int64_t whole = (int64_t)number;
    if (type == NDL_FIELD_INDEX && (double)whole != number)
        return "a whole number";
    *place = type == NDL_FIELD_INDEX               ? (int32_t)NDL_MAX(whole, -1)
             : type == NDL_FIELD_ID && whole == -1 ? 0
                                                   : (int32_t)whole;
    return NULL;
}

const char *ndl_udmf_store(const ndl_udmf_field *field, const ndl_value *value, void *object,
                           ndl_arena *arena)
{
    void *place = (char *)object + field->offset;
    uint32_t *bits = place;
    switch (field->type) {
    case NDL_FIELD_PRESENT:
        *bits |= field->bit;
        return NULL;
    case NDL_FIELD_FLAG:
        if (value->kind != NDL_VALUE_BOOLEAN && value->kind != NDL_VALUE_NUMBER)
            return "true or false";
        *bits = value->number != 0 ? *bits | field->bit : *bits & ~field->bit;
        return NULL;
    case NDL_FIELD_NAME:
        if (value->kind != NDL_VALUE_STRING)
            return "a name in double quotes";
        *(const char **)place = ndl_udmf_string(value, arena);
        return NULL;
    default:
        return value->kind == NDL_VALUE_NUMBER ? store_number(field->type, value->number, place)
                                               : "a number";
    }
}

void ndl_udmf_finish(ndl_udmf_kind kind, void *object)
{
    if (kind != NDL_UDMF_THING)
        return;
    ndl_thing *thing = object;
    uint32_t set = thing->stored_flags;
    thing->stored_flags = 0;
    thing->flags =
        (set & (SKILL_1 | SKILL_2) ? NDL_SPAWN_EASY : 0U) |
        (set & SKILL_3 ? NDL_SPAWN_MEDIUM : 0U) |
        (set & (SKILL_4 | SKILL_5) ? NDL_SPAWN_HARD : 0U) | (set & AMBUSH ? NDL_SPAWN_AMBUSH : 0U) |
        (set & SINGLE ? 0U : NDL_SPAWN_NOT_SINGLE) |
        (set & DEATHMATCH ? 0U : NDL_SPAWN_NOT_DEATHMATCH) | (set & COOP ? 0U : NDL_SPAWN_NOT_COOP);
}
