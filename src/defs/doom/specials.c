// What each linedef special, sector special and boss death does.
#include "base/memory.h"
#include "defs/doom/effects.h"

// Type 40 is often described as lowering the floor too. It never does: the rising ceiling has
// already made the sector busy.
static const ndl_line_special doom_lines[] = {
    [1] = {DR, .effect = {DOOR_RAISE}, .users = NDL_ANYONE},
    [2] = {W1, .effect = {DOOR_OPEN}},
    [3] = {W1, .effect = {DOOR_CLOSE}},
    [4] = {W1, .effect = {DOOR_RAISE}, .users = NDL_ANYONE},
    [5] = {W1, .effect = {FLOOR_UP_TO_CEILING}},
    [6] = {W1, .effect = {FAST_CRUSHER}},
    [7] = {S1, .effect = {STAIRS}},
    [8] = {W1, .effect = {STAIRS}},
    [9] = {S1, .effect = {DONUT}},
    [10] = {W1, .effect = {LIFT}, .users = NDL_ANYONE},
    [11] = {S1, .effect = {JUST(EXIT)}},
    [12] = {W1, .effect = {JUST(BRIGHTEST_LIGHT)}},
    [13] = {W1, .effect = {LIGHT_TO(255)}},
    [14] = {S1, .effect = {PLATFORM_UP_BY(32)}},
    [15] = {S1, .effect = {PLATFORM_UP_BY(24)}},
    [16] = {W1, .effect = {DOOR_CLOSE_A_WHILE}},
    [17] = {W1, .effect = {JUST(STROBE)}},
    [18] = {S1, .effect = {FLOOR_UP_TO_NEXT}},
    [19] = {W1, .effect = {FLOOR_DOWN_TO_HIGHEST}},
    [20] = {S1, .effect = {PLATFORM_UP_TO_NEXT}},
    [21] = {S1, .effect = {LIFT}},
    [22] = {W1, .effect = {PLATFORM_UP_TO_NEXT}},
    [23] = {S1, .effect = {FLOOR_DOWN_TO_LOWEST}},
    [24] = {G1, .effect = {FLOOR_UP_TO_CEILING}},
    [25] = {W1, .effect = {CRUSHER}},
    [26] = {DR, .effect = {DOOR_RAISE}, .key = NDL_KEY_BLUE},
    [27] = {DR, .effect = {DOOR_RAISE}, .key = NDL_KEY_YELLOW},
    [28] = {DR, .effect = {DOOR_RAISE}, .key = NDL_KEY_RED},
    [29] = {S1, .effect = {DOOR_RAISE}},
    [30] = {W1, .effect = {FLOOR_UP_BY_TEXTURE}},
    [31] = {D1, .effect = {DOOR_OPEN}},
    [32] = {D1, .effect = {DOOR_OPEN}, .key = NDL_KEY_BLUE, .users = NDL_ANYONE},
    [33] = {D1, .effect = {DOOR_OPEN}, .key = NDL_KEY_RED, .users = NDL_ANYONE},
    [34] = {D1, .effect = {DOOR_OPEN}, .key = NDL_KEY_YELLOW, .users = NDL_ANYONE},
    [35] = {W1, .effect = {LIGHT_TO(35)}},
    [36] = {W1, .effect = {FAST_FLOOR_DOWN}},
    [37] = {W1, .effect = {FLOOR_DOWN_AND_CHANGE}},
    [38] = {W1, .effect = {FLOOR_DOWN_TO_LOWEST}},
    [39] = {W1, .effect = {JUST(TELEPORT)}, .users = NDL_ANYONE},
    [40] = {W1, .effect = {CEILING_UP}},
    [41] = {S1, .effect = {CEILING_DOWN_TO_FLOOR}},
    [42] = {SR, .effect = {DOOR_CLOSE}},
    [43] = {SR, .effect = {CEILING_DOWN_TO_FLOOR}},
    [44] = {W1, .effect = {CEILING_DOWN_NEARLY}},
    [45] = {SR, .effect = {FLOOR_DOWN_TO_HIGHEST}},
    [46] = {GR, .effect = {DOOR_OPEN}, .users = NDL_ANYONE},
    [47] = {G1, .effect = {PLATFORM_UP_TO_NEXT}},
    [48] = {ALWAYS, .effect = {SCROLL}},
    [49] = {S1, .effect = {CRUSHER}},
    [50] = {S1, .effect = {DOOR_CLOSE}},
    [51] = {S1, .effect = {JUST(SECRET_EXIT)}},
    [52] = {WR, .effect = {JUST(EXIT)}},
    [53] = {W1, .effect = {PERPETUAL_LIFT}},
    [54] = {W1, .effect = {JUST(STOP_LIFT)}},
    [55] = {S1, .effect = {FLOOR_UP_AND_CRUSH}},
    [56] = {W1, .effect = {FLOOR_UP_AND_CRUSH}},
    [57] = {W1, .effect = {JUST(STOP_CRUSHER)}},
    [58] = {W1, .effect = {FLOOR_UP_BY(24)}},
    [59] = {W1, .effect = {FLOOR_UP_24_AND_CHANGE}},
    [60] = {SR, .effect = {FLOOR_DOWN_TO_LOWEST}},
    [61] = {SR, .effect = {DOOR_OPEN}},
    [62] = {SR, .effect = {LIFT}},
    [63] = {SR, .effect = {DOOR_RAISE}},
    [64] = {SR, .effect = {FLOOR_UP_TO_CEILING}},
    [65] = {SR, .effect = {FLOOR_UP_AND_CRUSH}},
    [66] = {SR, .effect = {PLATFORM_UP_BY(24)}},
    [67] = {SR, .effect = {PLATFORM_UP_BY(32)}},
    [68] = {SR, .effect = {PLATFORM_UP_TO_NEXT}},
    [69] = {SR, .effect = {FLOOR_UP_TO_NEXT}},
    [70] = {SR, .effect = {FAST_FLOOR_DOWN}},
    [71] = {S1, .effect = {FAST_FLOOR_DOWN}},
    [72] = {WR, .effect = {CEILING_DOWN_NEARLY}},
    [73] = {WR, .effect = {CRUSHER}},
    [74] = {WR, .effect = {JUST(STOP_CRUSHER)}},
    [75] = {WR, .effect = {DOOR_CLOSE}},
    [76] = {WR, .effect = {DOOR_CLOSE_A_WHILE}},
    [77] = {WR, .effect = {FAST_CRUSHER}},
    [79] = {WR, .effect = {LIGHT_TO(35)}},
    [80] = {WR, .effect = {JUST(BRIGHTEST_LIGHT)}},
    [81] = {WR, .effect = {LIGHT_TO(255)}},
    [82] = {WR, .effect = {FLOOR_DOWN_TO_LOWEST}},
    [83] = {WR, .effect = {FLOOR_DOWN_TO_HIGHEST}},
    [84] = {WR, .effect = {FLOOR_DOWN_AND_CHANGE}},
    [86] = {WR, .effect = {DOOR_OPEN}},
    [87] = {WR, .effect = {PERPETUAL_LIFT}},
    [88] = {WR, .effect = {LIFT}, .users = NDL_ANYONE},
    [89] = {WR, .effect = {JUST(STOP_LIFT)}},
    [90] = {WR, .effect = {DOOR_RAISE}},
    [91] = {WR, .effect = {FLOOR_UP_TO_CEILING}},
    [92] = {WR, .effect = {FLOOR_UP_BY(24)}},
    [93] = {WR, .effect = {FLOOR_UP_24_AND_CHANGE}},
    [94] = {WR, .effect = {FLOOR_UP_AND_CRUSH}},
    [95] = {WR, .effect = {PLATFORM_UP_TO_NEXT}},
    [96] = {WR, .effect = {FLOOR_UP_BY_TEXTURE}},
    [97] = {WR, .effect = {JUST(TELEPORT)}, .users = NDL_ANYONE},
    [98] = {WR, .effect = {FAST_FLOOR_DOWN}},
    [99] = {SR, .effect = {FAST_DOOR_OPEN}, .key = NDL_KEY_BLUE},
    [100] = {W1, .effect = {FAST_STAIRS}},
    [101] = {S1, .effect = {FLOOR_UP_TO_CEILING}},
    [102] = {S1, .effect = {FLOOR_DOWN_TO_HIGHEST}},
    [103] = {S1, .effect = {DOOR_OPEN}},
    [104] = {W1, .effect = {JUST(DIMMEST_LIGHT)}},
    [105] = {WR, .effect = {FAST_DOOR_RAISE}},
    [106] = {WR, .effect = {FAST_DOOR_OPEN}},
    [107] = {WR, .effect = {FAST_DOOR_CLOSE}},
    [108] = {W1, .effect = {FAST_DOOR_RAISE}},
    [109] = {W1, .effect = {FAST_DOOR_OPEN}},
    [110] = {W1, .effect = {FAST_DOOR_CLOSE}},
    [111] = {S1, .effect = {FAST_DOOR_RAISE}},
    [112] = {S1, .effect = {FAST_DOOR_OPEN}},
    [113] = {S1, .effect = {FAST_DOOR_CLOSE}},
    [114] = {SR, .effect = {FAST_DOOR_RAISE}},
    [115] = {SR, .effect = {FAST_DOOR_OPEN}},
    [116] = {SR, .effect = {FAST_DOOR_CLOSE}},
    [117] = {DR, .effect = {FAST_DOOR_RAISE}},
    [118] = {D1, .effect = {FAST_DOOR_OPEN}},
    [119] = {W1, .effect = {FLOOR_UP_TO_NEXT}},
    [120] = {WR, .effect = {FAST_LIFT}},
    [121] = {W1, .effect = {FAST_LIFT}},
    [122] = {S1, .effect = {FAST_LIFT}},
    [123] = {SR, .effect = {FAST_LIFT}},
    [124] = {WR, .effect = {JUST(SECRET_EXIT)}},
    [125] = {W1, .effect = {JUST(TELEPORT)}, .users = NDL_MONSTERS_ONLY},
    [126] = {WR, .effect = {JUST(TELEPORT)}, .users = NDL_MONSTERS_ONLY},
    [127] = {S1, .effect = {FAST_STAIRS}},
    [128] = {WR, .effect = {FLOOR_UP_TO_NEXT}},
    [129] = {WR, .effect = {FAST_FLOOR_UP_TO_NEXT}},
    [130] = {W1, .effect = {FAST_FLOOR_UP_TO_NEXT}},
    [131] = {S1, .effect = {FAST_FLOOR_UP_TO_NEXT}},
    [132] = {SR, .effect = {FAST_FLOOR_UP_TO_NEXT}},
    [133] = {S1, .effect = {FAST_DOOR_OPEN}, .key = NDL_KEY_BLUE},
    [134] = {SR, .effect = {FAST_DOOR_OPEN}, .key = NDL_KEY_RED},
    [135] = {S1, .effect = {FAST_DOOR_OPEN}, .key = NDL_KEY_RED},
    [136] = {SR, .effect = {FAST_DOOR_OPEN}, .key = NDL_KEY_YELLOW},
    [137] = {S1, .effect = {FAST_DOOR_OPEN}, .key = NDL_KEY_YELLOW},
    [138] = {SR, .effect = {LIGHT_TO(255)}},
    [139] = {SR, .effect = {LIGHT_TO(35)}},
    [140] = {S1, .effect = {FLOOR_UP_BY(512)}},
    [141] = {W1, .effect = {SILENT_CRUSHER}},
};

#define STROBE(tics) .lighting = NDL_LIGHTING_STROBE, .dark_tics = (tics)

static const ndl_sector_special doom_sectors[] = {
    [1] = {"light blinks at random", .lighting = NDL_LIGHTING_BLINK},
    [2] = {"fast strobe", STROBE(FAST_STROBE_TICS)},
    [3] = {"slow strobe", STROBE(SLOW_STROBE_TICS)},
    [4] = {"fast strobe and 20% damage", STROBE(FAST_STROBE_TICS), .damage = 20, .leak = 5},
    [5] = {"10% damage", .damage = 10},
    [7] = {"5% damage", .damage = 5},
    [8] = {"light glows", .lighting = NDL_LIGHTING_GLOW},
    [9] = {"secret", .is_secret = true},
    [10] = {"door closes after 30 seconds", .door_delay = SECONDS(30), .door = {DOOR_CLOSE}},
    [11] = {"20% damage, then exit", .damage = 20, .ends_level = true},
    [12] = {"slow strobe, in step", STROBE(SLOW_STROBE_TICS), .in_step = true},
    [13] = {"fast strobe, in step", STROBE(FAST_STROBE_TICS), .in_step = true},
    [14] = {"door opens after 5 minutes", .door_delay = SECONDS(300), .door = {DOOR_RAISE}},
    [16] = {"20% damage", .damage = 20, .leak = 5},
    [17] = {"light flickers like fire", .lighting = NDL_LIGHTING_FIRE},
};

#define BEFORE_ULTIMATE NDL_EDITION_SHAREWARE, NDL_EDITION_REGISTERED
#define ULTIMATE NDL_EDITION_ULTIMATE, NDL_EDITION_ULTIMATE
#define SINCE_DOOM2 NDL_EDITION_DOOM2, NDL_EDITION_FINAL

static const ndl_boss_trigger boss_triggers[] = {
    {BEFORE_ULTIMATE, 1, 8, .tag = 666, .effect = {FLOOR_DOWN_TO_LOWEST}},
    {BEFORE_ULTIMATE, 0, 8, .except = NDL_THING_BARON, .effect = {JUST(EXIT)}},
    {ULTIMATE, 1, 8, NDL_THING_BARON, .tag = 666, .effect = {FLOOR_DOWN_TO_LOWEST}},
    {ULTIMATE, 2, 8, NDL_THING_CYBERDEMON, .effect = {JUST(EXIT)}},
    {ULTIMATE, 3, 8, NDL_THING_MASTERMIND, .effect = {JUST(EXIT)}},
    {ULTIMATE, 4, 6, NDL_THING_CYBERDEMON, .tag = 666, .effect = {FAST_DOOR_OPEN}},
    {ULTIMATE, 4, 8, NDL_THING_MASTERMIND, .tag = 666, .effect = {FLOOR_DOWN_TO_LOWEST}},
    {SINCE_DOOM2, 0, 7, NDL_THING_MANCUBUS, .tag = 666, .effect = {FLOOR_DOWN_TO_LOWEST}},
    {SINCE_DOOM2, 0, 7, NDL_THING_ARACHNOTRON, .tag = 667, .effect = {FLOOR_UP_BY_TEXTURE}},
};

const ndl_line_special *ndl_line_special_of(ndl_special_set set, int32_t number)
{
    if (set != NDL_SPECIALS_DOOM || (uint32_t)number >= NDL_COUNT(doom_lines))
        return NULL;
    return doom_lines[number].trigger != NDL_TRIGGER_NONE ? &doom_lines[number] : NULL;
}

const ndl_sector_special *ndl_sector_special_of(ndl_special_set set, int32_t number)
{
    if (set != NDL_SPECIALS_DOOM || (uint32_t)number >= NDL_COUNT(doom_sectors))
        return NULL;
    return doom_sectors[number].name ? &doom_sectors[number] : NULL;
}

const ndl_boss_trigger *ndl_boss_trigger_of(ndl_edition edition, int32_t episode, int32_t map,
                                            ndl_thing_type boss)
{
    for (size_t i = 0; i < NDL_COUNT(boss_triggers); i++) {
        const ndl_boss_trigger *row = &boss_triggers[i];
        bool is_here = edition >= row->first_edition && edition <= row->last_edition &&
                       (!row->episode || row->episode == episode) && row->map == map;
        if (is_here && (row->boss == NDL_THING_NONE ? row->except != boss : row->boss == boss))
            return row;
    }
    return NULL;
}
