// Boom's generalized linedefs, whose numbers are sets of bit fields.
#include "base/memory.h"
#include "defs/boom/specials.h"
#include "defs/doom/effects.h"

static uint32_t field(uint32_t bits, int lowest, int width)
{
    return bits >> lowest & ((1U << width) - 1);
}

static void let_monsters(ndl_line_special *special, bool may)
{
    special->users = may ? NDL_ANYONE : NDL_PLAYERS_ONLY;
}

// Bit 5 says which model a change has or, if there is no change, whether monsters can trigger it.
static void decode_plane(ndl_line_special *special, uint32_t bits, const ndl_height goals[8])
{
    ndl_effect *effect = &special->effect;
    uint32_t goal = field(bits, 7, 3), change = field(bits, 10, 2);
    effect->direction = field(bits, 6, 1) ? 1 : -1;
    effect->target = goals[goal];
    effect->offset = effect->direction * (goal == 6 ? 24 : goal == 7 ? 32 : 0);
    effect->crush = field(bits, 12, 1) ? NDL_CRUSH_THROUGH : NDL_CRUSH_NONE;
    effect->change = change ? (ndl_change)(NDL_CHANGE_ON_ARRIVAL + change) : NDL_CHANGE_NONE;
    effect->has_numeric_model = change && field(bits, 5, 1);
    let_monsters(special, !change && field(bits, 5, 1));
}

static void decode_floor(ndl_line_special *special, uint32_t bits)
{
    const ndl_height goals[] = {NDL_HEIGHT_HIGHEST_FLOOR,
                                NDL_HEIGHT_LOWEST_FLOOR,
                                field(bits, 6, 1) ? NDL_HEIGHT_NEXT_FLOOR
                                                  : NDL_HEIGHT_NEXT_LOWER_FLOOR,
                                NDL_HEIGHT_LOWEST_CEILING,
                                NDL_HEIGHT_OWN_CEILING,
                                NDL_HEIGHT_SHORTEST_TEXTURE,
                                NDL_HEIGHT_OWN_FLOOR,
                                NDL_HEIGHT_OWN_FLOOR};
    decode_plane(special, bits, goals);
}

static void decode_ceiling(ndl_line_special *special, uint32_t bits)
{
    const ndl_height goals[] = {NDL_HEIGHT_HIGHEST_CEILING,
                                NDL_HEIGHT_LOWEST_CEILING,
                                field(bits, 6, 1) ? NDL_HEIGHT_NEXT_CEILING
                                                  : NDL_HEIGHT_NEXT_LOWER_CEILING,
                                NDL_HEIGHT_HIGHEST_FLOOR,
                                NDL_HEIGHT_OWN_FLOOR,
                                NDL_HEIGHT_SHORTEST_UPPER_TEXTURE,
                                NDL_HEIGHT_OWN_CEILING,
                                NDL_HEIGHT_OWN_CEILING};
    decode_plane(special, bits, goals);
}

static void aim_door(ndl_effect *door, bool opens, int32_t wait)
{
    door->direction = opens ? 1 : -1;
    door->target = opens ? NDL_HEIGHT_LOWEST_CEILING : NDL_HEIGHT_OWN_FLOOR;
    door->offset = opens ? -4 : 0;
    door->motion = wait ? NDL_MOTION_RETURN : NDL_MOTION_ONCE;
    door->wait = wait;
    door->is_rapid = door->speed >= 8 * NDL_UNIT;
}

static void decode_door(ndl_line_special *special, uint32_t bits)
{
    static const int32_t waits[] = {SECONDS(1), DOOR_WAIT, 2 * DOOR_WAIT, SECONDS(30)};
    aim_door(&special->effect, !field(bits, 6, 1),
             field(bits, 5, 1) ? 0 : waits[field(bits, 8, 2)]);
    let_monsters(special, field(bits, 7, 1));
}

static void decode_locked_door(ndl_line_special *special, uint32_t bits)
{
    static const ndl_key colours[] = {NDL_KEY_RED, NDL_KEY_BLUE, NDL_KEY_YELLOW};
    uint32_t key = field(bits, 6, 3);
    bool are_alike = field(bits, 9, 1);
    aim_door(&special->effect, true, field(bits, 5, 1) ? 0 : DOOR_WAIT);
    special->lock = key < 7 ? NDL_LOCK_ONE_OF : are_alike ? NDL_LOCK_EACH_COLOUR : NDL_LOCK_ALL_SIX;
    special->keys = NDL_SIX_KEYS;
    if (key >= 1 && key <= 6) {
        special->key = colours[(key - 1) % 3];
        special->keys = (key <= 3 || are_alike ? NDL_KEYCARD(special->key) : 0) |
                        (key > 3 || are_alike ? NDL_SKULL_KEY(special->key) : 0);
    }
    special->needs_tag &= special->trigger != NDL_TRIGGER_WALK;
}

static void decode_lift(ndl_line_special *special, uint32_t bits)
{
    static const int32_t waits[] = {SECONDS(1), SECONDS(3), SECONDS(5), SECONDS(10)};
    static const ndl_height goals[] = {NDL_HEIGHT_LOWEST_FLOOR, NDL_HEIGHT_NEXT_LOWER_FLOOR,
                                       NDL_HEIGHT_LOWEST_CEILING, NDL_HEIGHT_LOWEST_FLOOR};
    ndl_effect *lift = &special->effect;
    lift->direction = -1;
    lift->target = goals[field(bits, 8, 2)];
    lift->motion = field(bits, 8, 2) == 3 ? NDL_MOTION_PERPETUAL : NDL_MOTION_RETURN;
    lift->wait = waits[field(bits, 6, 2)];
    let_monsters(special, field(bits, 5, 1));
    special->needs_tag &= special->trigger != NDL_TRIGGER_GUN;
}

static void decode_stairs(ndl_line_special *special, uint32_t bits)
{
    static const int32_t steps[] = {4, 8, 16, 24};
    ndl_effect *stairs = &special->effect;
    stairs->speed *= field(bits, 4, 1) ? 2 : 1;
    stairs->direction = bits & NDL_STAIRS_DIRECTION_BIT ? 1 : -1;
    stairs->offset = stairs->direction * steps[field(bits, 6, 2)];
    stairs->ignores_flats = field(bits, 9, 1);
    let_monsters(special, field(bits, 5, 1));
}

static void decode_crusher(ndl_line_special *special, uint32_t bits)
{
    special->effect = (ndl_effect){CRUSHES, .speed = special->effect.speed, .is_generalized = true,
                                   .slows = !field(bits, 4, 1), .silent = field(bits, 6, 1)};
    let_monsters(special, field(bits, 5, 1));
}

static const struct family {
    int32_t base;
    ndl_effect_kind kind;
    ndl_fixed slowest;
    void (*decode)(ndl_line_special *special, uint32_t bits);
} families[] = {
    {0x6000, NDL_EFFECT_FLOOR, NDL_UNIT, decode_floor},
    {0x4000, NDL_EFFECT_CEILING, NDL_UNIT, decode_ceiling},
    {0x3C00, NDL_EFFECT_DOOR, 2 * NDL_UNIT, decode_door},
    {0x3800, NDL_EFFECT_DOOR, 2 * NDL_UNIT, decode_locked_door},
    {0x3400, NDL_EFFECT_LIFT, 2 * NDL_UNIT, decode_lift},
    {0x3000, NDL_EFFECT_STAIRS, NDL_UNIT / 4, decode_stairs},
    {0x2F80, NDL_EFFECT_CEILING, NDL_UNIT, decode_crusher},
};

ndl_line_special ndl_generalized_line_special(int32_t number)
{
    static const ndl_trigger triggers[] = {NDL_TRIGGER_WALK, NDL_TRIGGER_SWITCH, NDL_TRIGGER_GUN,
                                           NDL_TRIGGER_MANUAL};
    for (size_t i = 0; number <= INT16_MAX && i < NDL_COUNT(families); i++) {
        if (number < families[i].base)
            continue;
        uint32_t bits = (uint32_t)(number - families[i].base);
        ndl_line_special special = {.trigger = triggers[field(bits, 1, 2)],
                                    .repeats = field(bits, 0, 1),
                                    .effect = {.kind = families[i].kind,
                                               .speed = families[i].slowest << field(bits, 3, 2),
                                               .is_generalized = true}};
        special.needs_tag = special.trigger != NDL_TRIGGER_MANUAL;
        families[i].decode(&special, bits);
        return special;
    }
    return (ndl_line_special){0};
}
