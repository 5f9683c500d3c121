// Boom's numbered linedef specials.
#include "base/memory.h"
#include "defs/boom/specials.h"
#include "defs/doom/effects.h"

#define CHANGE JUST(CHANGE), .change = NDL_CHANGE_BOTH
#define CEILING_DOWN_TO(height) JUST(CEILING), DOWN_TO(height, 0), SPEED(1)
#define FLOOR_DOWN_TO_NEXT JUST(FLOOR), DOWN_TO(NEXT_LOWER_FLOOR, 0), SPEED(1)
#define ELEVATOR JUST(ELEVATOR), SPEED(4)
#define SCROLLS(what, how) JUST(SCROLL), .scrolls = (what), .control = NDL_CONTROL_##how

enum { FIRST_OFFSET_SCROLLER = 1024, LAST_OFFSET_SCROLLER = 1026 };

static const ndl_line_special boom_lines[] = {
    [78] = {SR, .effect = {CHANGE, .has_numeric_model = true}},
    [85] = {ALWAYS, .effect = {JUST(SCROLL), SPEED(-1)}},
    [142] = {W1, .effect = {FLOOR_UP_BY(512)}},
    [143] = {W1, .effect = {PLATFORM_UP_BY(24)}},
    [144] = {W1, .effect = {PLATFORM_UP_BY(32)}},
    [145] = {W1, .effect = {CEILING_DOWN_TO_FLOOR}},
    [146] = {W1, .effect = {DONUT}},
    [147] = {WR, .effect = {FLOOR_UP_BY(512)}},
    [148] = {WR, .effect = {PLATFORM_UP_BY(24)}},
    [149] = {WR, .effect = {PLATFORM_UP_BY(32)}},
    [150] = {WR, .effect = {SILENT_CRUSHER}},
    [151] = {WR, .effect = {CEILING_UP}, .second = {FLOOR_DOWN_TO_LOWEST}},
    [152] = {WR, .effect = {CEILING_DOWN_TO_FLOOR}},
    [153] = {W1, .effect = {CHANGE}},
    [154] = {WR, .effect = {CHANGE}},
    [155] = {WR, .effect = {DONUT}},
    [156] = {WR, .effect = {JUST(STROBE)}},
    [157] = {WR, .effect = {JUST(DIMMEST_LIGHT)}},
    [158] = {S1, .effect = {FLOOR_UP_BY_TEXTURE}},
    [159] = {S1, .effect = {FLOOR_DOWN_AND_CHANGE}},
    [160] = {S1, .effect = {FLOOR_UP_24_AND_CHANGE}},
    [161] = {S1, .effect = {FLOOR_UP_BY(24)}},
    [162] = {S1, .effect = {PERPETUAL_LIFT}},
    [163] = {S1, .effect = {JUST(STOP_LIFT)}},
    [164] = {S1, .effect = {FAST_CRUSHER}},
    [165] = {S1, .effect = {SILENT_CRUSHER}},
    [166] = {S1, .effect = {CEILING_UP}, .second = {FLOOR_DOWN_TO_LOWEST},
             .second_is_fallback = true},
    [167] = {S1, .effect = {CEILING_DOWN_NEARLY}},
    [168] = {S1, .effect = {JUST(STOP_CRUSHER)}},
    [169] = {S1, .effect = {JUST(BRIGHTEST_LIGHT)}},
    [170] = {S1, .effect = {LIGHT_TO(35)}},
    [171] = {S1, .effect = {LIGHT_TO(255)}},
    [172] = {S1, .effect = {JUST(STROBE)}},
    [173] = {S1, .effect = {JUST(DIMMEST_LIGHT)}},
    [174] = {S1, .effect = {JUST(TELEPORT)}, .users = NDL_ANYONE},
    [175] = {S1, .effect = {DOOR_CLOSE_A_WHILE}},
    [176] = {SR, .effect = {FLOOR_UP_BY_TEXTURE}},
    [177] = {SR, .effect = {FLOOR_DOWN_AND_CHANGE}},
    [178] = {SR, .effect = {FLOOR_UP_BY(512)}},
    [179] = {SR, .effect = {FLOOR_UP_24_AND_CHANGE}},
    [180] = {SR, .effect = {FLOOR_UP_BY(24)}},
    [181] = {SR, .effect = {PERPETUAL_LIFT}},
    [182] = {SR, .effect = {JUST(STOP_LIFT)}},
    [183] = {SR, .effect = {FAST_CRUSHER}},
    [184] = {SR, .effect = {CRUSHER}},
    [185] = {SR, .effect = {SILENT_CRUSHER}},
    [186] = {SR, .effect = {CEILING_UP}, .second = {FLOOR_DOWN_TO_LOWEST},
             .second_is_fallback = true},
    [187] = {SR, .effect = {CEILING_DOWN_NEARLY}},
    [188] = {SR, .effect = {JUST(STOP_CRUSHER)}},
    [189] = {S1, .effect = {CHANGE}},
    [190] = {SR, .effect = {CHANGE}},
    [191] = {SR, .effect = {DONUT}},
    [192] = {SR, .effect = {JUST(BRIGHTEST_LIGHT)}},
    [193] = {SR, .effect = {JUST(STROBE)}},
    [194] = {SR, .effect = {JUST(DIMMEST_LIGHT)}},
    [195] = {SR, .effect = {JUST(TELEPORT)}, .users = NDL_ANYONE},
    [196] = {SR, .effect = {DOOR_CLOSE_A_WHILE}},
    [197] = {G1, .effect = {JUST(EXIT)}},
    [198] = {G1, .effect = {JUST(SECRET_EXIT)}},
    [199] = {W1, .effect = {CEILING_DOWN_TO(LOWEST_CEILING)}},
    [200] = {W1, .effect = {CEILING_DOWN_TO(HIGHEST_FLOOR)}},
    [201] = {WR, .effect = {CEILING_DOWN_TO(LOWEST_CEILING)}},
    [202] = {WR, .effect = {CEILING_DOWN_TO(HIGHEST_FLOOR)}},
    [203] = {S1, .effect = {CEILING_DOWN_TO(LOWEST_CEILING)}},
    [204] = {S1, .effect = {CEILING_DOWN_TO(HIGHEST_FLOOR)}},
    [205] = {SR, .effect = {CEILING_DOWN_TO(LOWEST_CEILING)}},
    [206] = {SR, .effect = {CEILING_DOWN_TO(HIGHEST_FLOOR)}},
    [207] = {W1, .effect = {JUST(SILENT_TELEPORT)}, .users = NDL_ANYONE},
    [208] = {WR, .effect = {JUST(SILENT_TELEPORT)}, .users = NDL_ANYONE},
    [209] = {S1, .effect = {JUST(SILENT_TELEPORT)}, .users = NDL_ANYONE},
    [210] = {SR, .effect = {JUST(SILENT_TELEPORT)}, .users = NDL_ANYONE},
    [211] = {SR, .effect = {JUST(TOGGLE)}},
    [212] = {WR, .effect = {JUST(TOGGLE)}},
    [213] = {ALWAYS, .effect = {JUST(TRANSFER_FLOOR_LIGHT)}},
    [214] = {ALWAYS, .effect = {SCROLLS(NDL_SCROLL_CEILING, ACCELERATIVE)}},
    [215] = {ALWAYS, .effect = {SCROLLS(NDL_SCROLL_FLOOR, ACCELERATIVE)}},
    [216] = {ALWAYS, .effect = {SCROLLS(NDL_SCROLL_THINGS, ACCELERATIVE)}},
    [217] = {ALWAYS, .effect = {SCROLLS(NDL_SCROLL_FLOOR | NDL_SCROLL_THINGS, ACCELERATIVE)}},
    [218] = {ALWAYS, .effect = {SCROLLS(NDL_SCROLL_WALLS, ACCELERATIVE)}},
    [219] = {W1, .effect = {FLOOR_DOWN_TO_NEXT}},
    [220] = {WR, .effect = {FLOOR_DOWN_TO_NEXT}},
    [221] = {S1, .effect = {FLOOR_DOWN_TO_NEXT}},
    [222] = {SR, .effect = {FLOOR_DOWN_TO_NEXT}},
    [223] = {ALWAYS, .effect = {JUST(FRICTION)}},
    [224] = {ALWAYS, .effect = {JUST(WIND)}},
    [225] = {ALWAYS, .effect = {JUST(CURRENT)}},
    [226] = {ALWAYS, .effect = {JUST(POINT_PUSHER)}},
    [227] = {W1, .effect = {ELEVATOR, UP_TO(NEXT_FLOOR, 0)}},
    [228] = {WR, .effect = {ELEVATOR, UP_TO(NEXT_FLOOR, 0)}},
    [229] = {S1, .effect = {ELEVATOR, UP_TO(NEXT_FLOOR, 0)}},
    [230] = {SR, .effect = {ELEVATOR, UP_TO(NEXT_FLOOR, 0)}},
    [231] = {W1, .effect = {ELEVATOR, DOWN_TO(NEXT_LOWER_FLOOR, 0)}},
    [232] = {WR, .effect = {ELEVATOR, DOWN_TO(NEXT_LOWER_FLOOR, 0)}},
    [233] = {S1, .effect = {ELEVATOR, DOWN_TO(NEXT_LOWER_FLOOR, 0)}},
    [234] = {SR, .effect = {ELEVATOR, DOWN_TO(NEXT_LOWER_FLOOR, 0)}},
    [235] = {W1, .effect = {ELEVATOR, .target = NDL_HEIGHT_FRONT_FLOOR}},
    [236] = {WR, .effect = {ELEVATOR, .target = NDL_HEIGHT_FRONT_FLOOR}},
    [237] = {S1, .effect = {ELEVATOR, .target = NDL_HEIGHT_FRONT_FLOOR}},
    [238] = {SR, .effect = {ELEVATOR, .target = NDL_HEIGHT_FRONT_FLOOR}},
    [239] = {W1, .effect = {CHANGE, .has_numeric_model = true}},
    [240] = {WR, .effect = {CHANGE, .has_numeric_model = true}},
    [241] = {S1, .effect = {CHANGE, .has_numeric_model = true}},
    [242] = {ALWAYS, .effect = {JUST(TRANSFER_HEIGHTS)}},
    [243] = {W1, .effect = {JUST(LINE_TELEPORT)}, .users = NDL_ANYONE},
    [244] = {WR, .effect = {JUST(LINE_TELEPORT)}, .users = NDL_ANYONE},
    [245] = {ALWAYS, .effect = {SCROLLS(NDL_SCROLL_CEILING, DISPLACEMENT)}},
    [246] = {ALWAYS, .effect = {SCROLLS(NDL_SCROLL_FLOOR, DISPLACEMENT)}},
    [247] = {ALWAYS, .effect = {SCROLLS(NDL_SCROLL_THINGS, DISPLACEMENT)}},
    [248] = {ALWAYS, .effect = {SCROLLS(NDL_SCROLL_FLOOR | NDL_SCROLL_THINGS, DISPLACEMENT)}},
    [249] = {ALWAYS, .effect = {SCROLLS(NDL_SCROLL_WALLS, DISPLACEMENT)}},
    [250] = {ALWAYS, .effect = {SCROLLS(NDL_SCROLL_CEILING, STEADY)}},
    [251] = {ALWAYS, .effect = {SCROLLS(NDL_SCROLL_FLOOR, STEADY)}},
    [252] = {ALWAYS, .effect = {SCROLLS(NDL_SCROLL_THINGS, STEADY)}},
    [253] = {ALWAYS, .effect = {SCROLLS(NDL_SCROLL_FLOOR | NDL_SCROLL_THINGS, STEADY)}},
    [254] = {ALWAYS, .effect = {SCROLLS(NDL_SCROLL_WALLS, STEADY)}},
    [255] = {ALWAYS, .effect = {SCROLLS(NDL_SCROLL_BY_OFFSETS, STEADY)}},
    [256] = {WR, .effect = {STAIRS}},
    [257] = {WR, .effect = {FAST_STAIRS}},
    [258] = {SR, .effect = {STAIRS}},
    [259] = {SR, .effect = {FAST_STAIRS}},
    [260] = {ALWAYS, .effect = {JUST(TRANSLUCENT)}},
    [261] = {ALWAYS, .effect = {JUST(TRANSFER_CEILING_LIGHT)}},
    [262] = {W1, .effect = {JUST(LINE_TELEPORT), .is_reversed = true}, .users = NDL_ANYONE},
    [263] = {WR, .effect = {JUST(LINE_TELEPORT), .is_reversed = true}, .users = NDL_ANYONE},
    [264] = {W1, .effect = {JUST(LINE_TELEPORT), .is_reversed = true}, .users = NDL_MONSTERS_ONLY},
    [265] = {WR, .effect = {JUST(LINE_TELEPORT), .is_reversed = true}, .users = NDL_MONSTERS_ONLY},
    [266] = {W1, .effect = {JUST(LINE_TELEPORT)}, .users = NDL_MONSTERS_ONLY},
    [267] = {WR, .effect = {JUST(LINE_TELEPORT)}, .users = NDL_MONSTERS_ONLY},
    [268] = {W1, .effect = {JUST(SILENT_TELEPORT)}, .users = NDL_MONSTERS_ONLY},
    [269] = {WR, .effect = {JUST(SILENT_TELEPORT)}, .users = NDL_MONSTERS_ONLY},
    [271] = {ALWAYS, .effect = {JUST(TRANSFER_SKY)}},
    [272] = {ALWAYS, .effect = {JUST(TRANSFER_SKY), .is_reversed = true}},
};

// What MBF's monsters take for a lift. The list is not quite the one that the effects would give.
static const uint8_t lifts[] = {10,  14,  15,  20,  21,  22,  47,  53,  62,  66,  67,  68,
                                87,  88,  95,  120, 121, 122, 123, 143, 144, 148, 149, 162,
                                163, 181, 182, 211, 227, 228, 231, 232, 235, 236};

// Those that work with tag 0, besides the manual doors.
static const uint16_t tagless[] = {11,  12,  13,  17,  35,  39,  48,  51,  52,  79,
                                   80,  81,  85,  97,  104, 124, 125, 126, 138, 139,
                                   156, 157, 169, 170, 171, 172, 173, 174, 192, 193,
                                   194, 195, 197, 198, 207, 208, 209, 210, 255, 260};

ndl_line_special ndl_boom_line_special(int32_t number)
{
    ndl_line_special special;
    const ndl_line_special *original = ndl_line_special_of(NDL_SPECIALS_DOOM, number);
    if (original)
        special = *original;
    else if ((uint32_t)number < NDL_COUNT(boom_lines))
        special = boom_lines[number];
    else if (number >= FIRST_OFFSET_SCROLLER && number <= LAST_OFFSET_SCROLLER)
        special = (ndl_line_special){
            ALWAYS, .effect = {JUST(SCROLL), .scrolls = NDL_SCROLL_WALLS | NDL_SCROLL_BY_OFFSETS,
                               .control = (ndl_scroll_control)(number - FIRST_OFFSET_SCROLLER)}};
    else
        return ndl_generalized_line_special(number);

    // Boom says whether steps crush, where the original left it to chance.
    if (special.effect.kind == NDL_EFFECT_STAIRS)
        special.effect.crush = special.effect.offset > 8 ? NDL_CRUSH_THROUGH : NDL_CRUSH_NONE;
    special.needs_tag =
        special.trigger != NDL_TRIGGER_NONE && special.trigger != NDL_TRIGGER_MANUAL;
    for (size_t i = 0; i < NDL_COUNT(tagless); i++)
        special.needs_tag &= tagless[i] != number;
    return special;
}

bool ndl_is_taken_for_lift(int32_t number)
{
    for (size_t i = 0; i < NDL_COUNT(lifts); i++) {
        if (lifts[i] == number)
            return true;
    }
    return false;
}
