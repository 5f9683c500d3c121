// How Heretic's automap looks: ink on parchment, with a sword for the player.
#include "base/memory.h"
#include "defs/heretic/names.h"
#include "ui/heretic/heretic.h"

#define FIGURE(strokes)                       \
    {                                         \
        strokes, NDL_COUNT(strokes), 16.0 / 7 \
    }

// clang-format off
static const ndl_map_stroke sword[] = {
    {{-6, 0}, {0, 0}}, {{-6, 1}, {8, 0}}, {{-6, -1}, {8, 0}},                         // The blade,
    {{-6, -2}, {-6, 2}}, {{-7, -2}, {-7, 2}}, {{-7, -2}, {-6, -2}}, {{-7, 2}, {-6, 2}}, // the guard,
    {{-10, 1}, {-10, -1}}, {{-10, 1}, {-7, 1}}, {{-10, -1}, {-7, -1}}};               // the grip.
static const ndl_map_stroke key[] = {
    {{0, 0}, {2, -4}}, {{2, -4}, {4, -4}}, {{4, -4}, {4, 4}}, {{4, 4}, {2, 4}}, {{2, 4}, {0, 0}},
    {{0, 0}, {-8, 0}}, {{-8, 0}, {-8, -4}}, {{-6, 0}, {-6, -2}}};

// The grid's, the exits' and the secrets' colours are ours.
#define COMMON \
    .background = "AUTOPAGE", .level_line = 40, .unseen = 43, .thing = 8, \
    .player = 32, .players = {220, 144, 150, 197}, .invisible_player = 102, \
    .crosshair = NDL_NOT_DRAWN, .exit = 160, .secret = 182, \
    .locks = {[NDL_KEY_BLUE] = 197, [NDL_KEY_YELLOW] = 144, [NDL_KEY_RED] = 220}, \
    .first_door = 26, .last_door = 34, .arrow = FIGURE(sword), .key = FIGURE(key), \
    .key_things = {[NDL_KEY_BLUE] = H_BLUE_KEY, [NDL_KEY_YELLOW] = H_YELLOW_KEY, \
                   [NDL_KEY_RED] = H_GREEN_KEY}, \
    .mark_prefix = "SMALLIN", .title_x = 20, .title_y = 145

const ndl_automap_style ndl_heretic_automap = {
    COMMON,
    .grid = 100,
    .wall = {{96, 97, 98, 99, 100, 101, 102, 103}},
    .teleporter = {{100}},
    .floor_step = {{110, 109, 108, 107, 106, 105, 104, 103}},
    .ceiling_step = {{75, 76, 77, 78, 79, 80, 81, 103}}};

// Dark ink would be lost over the view or on a dark page, and its shades would not blend in.
const ndl_automap_style ndl_heretic_light_automap = {
    COMMON, .grid = 97, .wall = {{110}}, .teleporter = {{110}}, .floor_step = {{102}}, .ceiling_step = {{88}}};
// clang-format on
