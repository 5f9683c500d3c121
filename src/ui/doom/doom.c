// The table of Doom's screens and sounds.
#include "ui/doom/doom.h"

#include "base/memory.h"
#include "ui/automap.h"

// clang-format off
#define DEMO(number) {.lump = "DEMO" #number}
#define PAGE(name) {.lump = (name), .tics = 200}
#define TITLE {"TITLEPIC", 170, .music = "D_INTRO"}
#define DOOM2_TITLE {"TITLEPIC", 11 * NDL_TICS_PER_SECOND, .music = "D_DM2TTL"}
#define LOOP(title, interlude) \
    {title, DEMO(1), PAGE("CREDIT"), DEMO(2), interlude, DEMO(3), DEMO(4), {0}}

static const ndl_title_step first_loop[] = LOOP(TITLE, PAGE("HELP2"));
static const ndl_title_step ultimate_loop[] = LOOP(TITLE, PAGE("CREDIT"));
static const ndl_title_step doom2_loop[] = LOOP(DOOM2_TITLE, DOOM2_TITLE);

static const ndl_edition_ui first = {first_loop, "FLOOR7_2", "D_INTER", "D_VICTOR", 4, {"HELP2", "HELP1"}};
static const ndl_edition_ui ultimate = {ultimate_loop, "FLOOR7_2", "D_INTER", "D_VICTOR", 4, {"HELP1"}};
static const ndl_edition_ui doom2 = {doom2_loop, "GRNROCK", "D_DM2INT", "D_READ_M", 0, {"HELP"}};

static const ndl_font font = {"STCFN", 3, '!', .last = '_', .cursor = '_', .space = 4};

static const ndl_map_stroke arrow[] = {
    {{-7, 0}, {8, 0}}, {{8, 0}, {4, 2}}, {{8, 0}, {4, -2}}, {{-7, 0}, {-9, 2}}, {{-7, 0}, {-9, -2}},
    {{-5, 0}, {-7, 2}}, {{-5, 0}, {-7, -2}}};

// The highlights' colours are ours.
static const ndl_automap_style automap = {
    .wall = {{176}}, .teleporter = {{184}}, .floor_step = {{64}}, .ceiling_step = {{231}},
    .level_line = 96, .unseen = 99, .grid = 104, .thing = 112, .crosshair = 96,
    .player = 209, .players = {112, 96, 64, 176}, .invisible_player = 246,
    .exit = 113, .secret = 251,
    .locks = {[NDL_KEY_NONE] = 4, [NDL_KEY_BLUE] = 200, [NDL_KEY_YELLOW] = 161, [NDL_KEY_RED] = 174},
    .arrow = {arrow, NDL_COUNT(arrow), 16.0 / 7},
    .mark_prefix = "AMMNUM", .has_grid_and_marks = true};

static const ndl_cheat_code cheats[] = {
    {"God mode", "iddqd", .change = NDL_CHEAT_GOD},
    {"Ammo & Keys", "idkfa", .change = NDL_CHEAT_ARSENAL_AND_KEYS},
    {"Ammo", "idfa", .change = NDL_CHEAT_ARSENAL},
    {"No Clipping 1", "idspispopd", .change = NDL_CHEAT_NO_CLIP},
    {"No Clipping 2", "idclip", .change = NDL_CHEAT_NO_CLIP},
    {"Chainsaw", "idchoppers", .change = NDL_CHEAT_CHAINSAW},
    {"Invincibility", "idbeholdv", .change = NDL_CHEAT_POWER + NDL_POWER_INVULNERABILITY},
    {"Berserk", "idbeholds", .change = NDL_CHEAT_POWER + NDL_POWER_BERSERK},
    {"Invisibility", "idbeholdi", .change = NDL_CHEAT_POWER + NDL_POWER_INVISIBILITY},
    {"Radiation Suit", "idbeholdr", .change = NDL_CHEAT_POWER + NDL_POWER_SUIT},
    {"Auto-map", "idbeholda", .change = NDL_CHEAT_POWER + NDL_POWER_MAP},
    {"Lite-Amp Goggles", "idbeholdl", .change = NDL_CHEAT_POWER + NDL_POWER_VISOR},
    {"BEHOLD menu", "idbehold", NDL_CODE_PROMPTS, .prompt = "STSTR_BEHOLD"},
    {"Map cheat", "iddt", .effect = NDL_CODE_REVEALS_MAP},
    {"Player Position", "idmypos", .effect = NDL_CODE_SHOWS_POSITION},
    {"Change music", "idmus", NDL_CODE_CHANGES_MUSIC, .arguments = "99"},
    {"Level Warp", "idclev", NDL_CODE_WARPS, .arguments = "99"},
    {0},
};

const ndl_game_ui ndl_doom_ui = {
    .editions = {&first, &first, &ultimate, &doom2, &doom2},
    .small_font = &font, .story_font = &font,
    .has_wipe = true,
    .status_bar_top = STATUS_BAR_TOP,
    .status = &ndl_doom_status,
    .border = {"BRDR_", .thickness = 8, .piece = 8, .height_step = 8},
    .hud_y = 10,
    .pause = {"M_PAUSE", .x = 126, .y = 4},
    .player_colours = {116, 100, 68, 36},
    .automap = &automap, .light_automap = &automap,
    .menus = &ndl_doom_menus,
    .draw_intermission = ndl_draw_doom_intermission,
    .story_x = 10, .story_y = 10, .story_line_height = 11,
    .ending = ndl_doom_ending,
    .level_name = ndl_doom_level_name,
    .cheats = cheats,
    .control_count = NDL_CONTROL_NEXT_LEVEL + 1,
    .saw_hides_fist = true,
    .sounds = {
        .cues = {[NDL_CUE_OPEN] = NDL_SOUND_SWTCHN, [NDL_CUE_BACK] = NDL_SOUND_SWTCHN,
                 [NDL_CUE_CLOSE] = NDL_SOUND_SWTCHX, [NDL_CUE_MOVE] = NDL_SOUND_PSTOP,
                 [NDL_CUE_CHOOSE] = NDL_SOUND_PISTOL, [NDL_CUE_ADJUST] = NDL_SOUND_STNMOV,
                 [NDL_CUE_REFUSE] = NDL_SOUND_OOF, [NDL_CUE_SECRET] = NDL_SOUND_GETPOW,
                 [NDL_CUE_CHAT] = NDL_SOUND_TINK},
        .boss_map = 8},
};
// clang-format on
