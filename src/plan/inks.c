#include "plan/inks.h"

#include "base/memory.h"

enum {
    DOOR = 0x3DD6C3,
    BLUE = 0x4C8DFF,
    YELLOW = 0xFFD83D,
    RED = 0xFF4747,
    GREEN = 0x22B14C,
    LIFT = 0xA58BFF,
    SECRET = 0xF062D0,
    TELEPORT = 0x7FDBFF,
    GO = 0x5CF07A,
};

#define INK(layer, form, ...)                          \
    {                                                  \
        NDL_PLAN_##layer, NDL_FORM_##form, __VA_ARGS__ \
    }

static const ndl_ink_style styles[NDL_INK_COUNT] = {
    [NDL_INK_FLOOR] = INK(WALLS, AREA, 0x263242, 0, 1, NULL),
    [NDL_INK_SECRET] = INK(SECRETS, AREA, SECRET, 0, 0.4, "Secret"),
    [NDL_INK_LIFT] = INK(DOORS, AREA, LIFT, 0, 0.55, "Lift"),
    [NDL_INK_DOOR] = INK(DOORS, AREA, DOOR, 0, 0.7, "Door"),
    INK(DOORS, AREA, BLUE, 0, 0.9, NULL),
    INK(DOORS, AREA, YELLOW, 0, 0.9, NULL),
    INK(DOORS, AREA, RED, 0, 0.9, NULL),
    INK(DOORS, AREA, GREEN, 0, 0.9, NULL),
    [NDL_INK_SAME_FLOOR] = INK(WALLS, LINE, 0xC5D3E2, 0.7, 0.13, NULL),
    [NDL_INK_STEP] = INK(WALLS, LINE, 0xC5D3E2, 0.8, 0.34, "Step"),
    [NDL_INK_LEDGE] = INK(WALLS, LINE, 0xC5D3E2, 1, 0.68, "Ledge or barrier"),
    [NDL_INK_PARTITION] = INK(PARTITIONS, LINE, 0xFFB454, 0.9, 0.75, "Partition"),
    [NDL_INK_FIRST_PARTITION] = INK(PARTITIONS, LINE, 0xFF6B4A, 1.8, 0.95, "Top partitions"),
    [NDL_INK_WALL] = INK(WALLS, LINE, 0xEDF2F7, 1.5, 1, "Wall"),
    [NDL_INK_SECRET_EDGE] = INK(SECRETS, LINE, SECRET, 1.5, 1, "Secret"),
    [NDL_INK_TRIGGER] = INK(DOORS, LINE, 0xFF9F43, 1, 0.55, "Trigger"),
    [NDL_INK_LIFT_LINE] = INK(DOORS, LINE, LIFT, 1.5, 1, "Lift"),
    [NDL_INK_TELEPORTER] = INK(DOORS, LINE, TELEPORT, 1.8, 1, "Teleporter"),
    [NDL_INK_SWITCH] = INK(DOORS, LINE, 0xFF9F43, 3, 1, "Switch"),
    [NDL_INK_DOOR_LINE] = INK(DOORS, LINE, DOOR, 1.6, 1, "Door"),
    INK(DOORS, LINE, BLUE, 3, 1, "Needs blue key"),
    INK(DOORS, LINE, YELLOW, 3, 1, "Needs yellow key"),
    INK(DOORS, LINE, RED, 3, 1, "Needs red key"),
    INK(DOORS, LINE, GREEN, 3, 1, "Needs green key"),
    [NDL_INK_EXIT] = INK(DOORS, LINE, GO, 4.5, 1, "Exit"),
    [NDL_INK_OTHER_THING] = INK(THINGS, DOT, 0x9AA7B5, 1.2, 0.55, "Other thing"),
    [NDL_INK_AMMO] = INK(THINGS, SQUARE, 0xD9B871, 1.5, 0.9, "Ammunition"),
    [NDL_INK_HEALTH] = INK(THINGS, DOT, 0x8CD9A8, 1.5, 0.9, "Health or power"),
    [NDL_INK_WEAPON] = INK(THINGS, SQUARE, 0xFFF1C9, 3.2, 1, "Weapon"),
    [NDL_INK_MONSTER] = INK(THINGS, DOT, 0xF2766B, 2, 0.85, "Monster"),
    [NDL_INK_DESTINATION] = INK(DOORS, ARROW, TELEPORT, 4, 1, "Destination"),
    [NDL_INK_OTHER_START] = INK(THINGS, ARROW, 0x4FA862, 4, 1, "Multiplayer start"),
    [NDL_INK_START] = INK(THINGS, ARROW, GO, 9, 1, "Player start"),
    [NDL_INK_KEY] = INK(KEYS, DIAMOND, BLUE, 8, 1, "Blue key"),
    INK(KEYS, DIAMOND, YELLOW, 8, 1, "Yellow key"),
    INK(KEYS, DIAMOND, RED, 8, 1, "Red key"),
    INK(KEYS, DIAMOND, GREEN, 8, 1, "Green key"),
    [NDL_INK_ROUTE_EDGE] = INK(WALLS, LINE, NDL_PAPER_COLOUR, 4.6, 0.7, NULL),
    [NDL_INK_ROUTE] = INK(WALLS, LINE, 0x3DF5E0, 2.2, 1, "Route"),
    [NDL_INK_ROUTE_END] = INK(WALLS, DOT, 0x3DF5E0, 7, 1, "End of the route"),
    [NDL_INK_MARK] = INK(WALLS, DOT, 0xFFFFFF, 18, 0.75, "Obstacle"),
    INK(WALLS, SQUARE, 0xFF3B30, 13, 0.9, "Trap"),
    INK(WALLS, DIAMOND, 0xFF8AD8, 13, 0.8, "Overflow"),
};

// The colour at `step` of `last` along evenly spaced stops.
static uint32_t along(const uint32_t *stops, uint32_t stop_count, uint32_t step, uint32_t last)
{
    uint32_t place = step * (stop_count - 1), low = NDL_MIN(place / last, stop_count - 2);
    uint32_t share = place - low * last, colour = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        uint32_t from = stops[low] >> shift & 0xFF, to = stops[low + 1] >> shift & 0xFF;
        colour |= (from * (last - share) + to * share) / last << shift;
    }
    return colour;
}

ndl_ink_style ndl_style_of(ndl_ink ink)
{
    static const uint32_t heights[] = {0x182238, 0x223A55, 0x31566A, 0x526F72, 0x7C8775};
    static const uint32_t tints[NDL_SUBSECTOR_TINTS] = {0x8C4A4A, 0x3F7A6B, 0x8A7440, 0x4F5A99,
                                                        0x5F8244, 0x87497E, 0x3C7391, 0x99603C,
                                                        0x6B4F99, 0x41855A, 0x96506B, 0x66707A};
    if (ink >= NDL_INK_HEIGHT && ink < NDL_INK_SUBSECTOR) {
        uint32_t colour =
            along(heights, NDL_COUNT(heights), ink - NDL_INK_HEIGHT, NDL_HEIGHT_SHADES - 1);
        return (ndl_ink_style)INK(HEIGHTS, AREA, colour, 0, 1, NULL);
    }
    if (ink >= NDL_INK_SUBSECTOR && ink < NDL_INK_SECRET)
        return (ndl_ink_style)INK(SUBSECTORS, AREA, tints[ink - NDL_INK_SUBSECTOR], 0, 1,
                                  ink == NDL_INK_SUBSECTOR ? "Subsector" : NULL);
    return styles[ink];
}

const ndl_mark_shape *ndl_shape_of(ndl_ink_form form)
{
    static const ndl_mark_shape shapes[NDL_FORM_COUNT] = {
        [NDL_FORM_SQUARE] = {4, {{0.9, 0.9}, {0.9, -0.9}, {-0.9, -0.9}, {-0.9, 0.9}}},
        [NDL_FORM_DIAMOND] = {4, {{0.8, 0}, {0, -1.1}, {-0.8, 0}, {0, 1.1}}},
        [NDL_FORM_ARROW] = {4, {{1.2, 0}, {-0.9, -0.9}, {-0.4, 0}, {-0.9, 0.9}}},
    };
    return &shapes[form];
}

// Lightness rises steadily, so the order survives colour blindness and grey print.
uint32_t ndl_heat_colour(uint32_t level)
{
    static const uint32_t stops[] = {0x161B3D, 0x3D1F70, 0x8A2B7A, 0xD9503F, 0xFBB03B};
    enum { OVER_THE_LIMIT = 0xFFFBD6 };
    return level == NDL_HEAT_LEVELS
               ? OVER_THE_LIMIT
               : along(stops, NDL_COUNT(stops), level - 1, NDL_HEAT_LEVELS - 2);
}

const char *ndl_plan_layer_name(ndl_plan_layer layer)
{
    static const char *const names[NDL_PLAN_LAYER_COUNT] = {
        "walls", "grid",   "heights", "doors",      "secrets",
        "keys",  "things", "legend",  "subsectors", "partitions"};
    return names[layer];
}
