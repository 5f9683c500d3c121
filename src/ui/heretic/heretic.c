// The table of Heretic's screens and sounds.
#include "ui/heretic/heretic.h"

#include "defs/heretic/names.h"

static uint32_t at_once(uint32_t sound)
{
    static const uint8_t unlimited[] = {H_SOUND_GNTFUL, H_SOUND_GNTHIT, H_SOUND_GNTPOW,
                                        H_SOUND_GNTACT, H_SOUND_GNTUSE, H_SOUND_PHOHIT,
                                        H_SOUND_NEWPOD, H_SOUND_PODEXP};
    static const uint8_t single[] = {H_SOUND_PHOPOW, H_SOUND_SPLASH,  H_SOUND_RESPAWN,
                                     H_SOUND_CHAT,   H_SOUND_ARTIUSE, H_SOUND_GFRAG};
    return memchr(unlimited, (int)sound, sizeof unlimited)                      ? 0
           : memchr(single, (int)sound, sizeof single) || sound >= H_SOUND_WIND ? 1
                                                                                : 2;
}

// clang-format off
#define LOOP(interlude) { \
    {"TITLE", 210, .music = "MUS_TITL"}, {"TITLE", 140, .overlay = {"ADVISOR", 4, 160}}, \
    {.lump = "DEMO1"}, {"CREDIT", .tics = 200}, {.lump = "DEMO2"}, {interlude, .tics = 200}, \
    {.lump = "DEMO3"}, {0}}
#define MUSIC "MUS_INTR", "MUS_CPTD"
#define HELP "HELP1", "HELP2", "CREDIT"

static const ndl_title_step shareware_loop[] = LOOP("ORDER"), loop[] = LOOP("CREDIT");

static const ndl_edition_ui shareware = {shareware_loop, "FLOOR04", MUSIC, 3, {HELP, "ORDER"}};
static const ndl_edition_ui registered = {loop, "FLAT513", MUSIC, 3, {HELP}};
static const ndl_edition_ui extended = {loop, "FLAT513", MUSIC, 5, {HELP}};

static const ndl_cheat_code cheats[] = {
    {"", "quicken", .change = NDL_CHEAT_GOD},
    {"", "kitty", .change = NDL_CHEAT_NO_CLIP},
    {"", "rambo", .change = NDL_CHEAT_ARSENAL},
    {"", "skel", .change = NDL_CHEAT_KEYS},
    {"", "ponce", .change = NDL_CHEAT_HEALTH},
    {"", "shazam", .change = NDL_CHEAT_TOME},
    {"", "cockadoodledoo", .change = NDL_CHEAT_CHICKEN},
    {"", "massacre", .change = NDL_CHEAT_MASSACRE},
    {"", "iddqd", .change = NDL_CHEAT_DEATH},
    {"", "idkfa", .change = NDL_CHEAT_DISARM},
    {"", "gimme", NDL_CODE_PROMPTS, .prompt = "TXT_CHEATARTIFACTS1"},
    {"", "gimme", NDL_CODE_PROMPTS, .arguments = "a", .prompt = "TXT_CHEATARTIFACTS2"},
    {"", "gimme", NDL_CODE_GIVES_ARTIFACTS, .arguments = "a9", .prompt = "TXT_CHEATARTIFACTSFAIL"},
    {"", "ravmap", .effect = NDL_CODE_REVEALS_MAP},
    {"", "engage", NDL_CODE_WARPS, .arguments = "99"},
    {0},
};

const ndl_game_ui ndl_heretic_ui = {
    .editions = {&shareware, &registered, &extended},
    .small_font = &ndl_heretic_small_font, .story_font = &ndl_heretic_story_font,
    .has_raw_pages = true,
    .status_bar_top = HERETIC_BAR_TOP,
    .status = &ndl_heretic_status,
    .border = {"BORD", .thickness = 4, .piece = 16, .height_step = 1},
    .centres_messages = true, .message_y = 1, .hud_y = 28,
    .pause = {"PAUSED", .x = 160, .y = 5, .shared_y = 70},
    .player_colours = {220, 144, 155, 197},
    .automap = &ndl_heretic_automap, .light_automap = &ndl_heretic_light_automap,
    .menus = &ndl_heretic_menus,
    .draw_intermission = ndl_draw_heretic_intermission,
    .intermission_sound = ndl_heretic_intermission_sound,
    .story_x = 20, .story_y = 5, .story_line_height = 9,
    .ending = ndl_heretic_ending,
    .level_name = ndl_heretic_level_name, .episode_name = ndl_heretic_episode_name,
    .words = ndl_heretic_words,
    .cheats = cheats, .cheats_need_life = true,
    .control_count = NDL_CONTROL_LAND + 1,
    .sounds = {
        .cues = {[NDL_CUE_OPEN] = H_SOUND_DORCLS, [NDL_CUE_BACK] = H_SOUND_SWITCH,
                 [NDL_CUE_CLOSE] = H_SOUND_DORCLS, [NDL_CUE_MOVE] = H_SOUND_SWITCH,
                 [NDL_CUE_CHOOSE] = H_SOUND_DORCLS, [NDL_CUE_ADJUST] = H_SOUND_KEYUP,
                 [NDL_CUE_REFUSE] = H_SOUND_PLROOF, [NDL_CUE_SECRET] = H_SOUND_CHAT,
                 [NDL_CUE_CHAT] = H_SOUND_CHAT},
        .curve = "SNDCURVE", .at_once = at_once, .varies_pitch = true, .players_overlap = true},
};
// clang-format on
