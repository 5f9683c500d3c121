// Heretic's specials, as they differ from Doom's, and its order of maps.
#include <stdio.h>

#include "base/fixed.h"
#include "base/memory.h"
#include "defs/doom/effects.h"
#include "defs/heretic/tables.h"

enum { FIRST_CURRENT = 20, FIRST_WIND = 40, PAST_WINDS = 52 };
enum { EPISODES = 5, LAST_MAP = 8, SECRET_MAP = 9 };

#define EVEN_STAIRS(units) STEPS(units), SPEED(1)
#define FAST_DROP JUST(FLOOR), DOWN_TO(HIGHEST_FLOOR, 8), SPEED(4)

static const ndl_line_special changed_lines[] = {
    [7] = {S1, .effect = {EVEN_STAIRS(8)}},
    [8] = {W1, .effect = {EVEN_STAIRS(8)}},
    [10] = {W1, .effect = {LIFT}},
    [36] = {W1, .effect = {FAST_DROP}},
    [46] = {GR, .effect = {DOOR_OPEN}},
    [49] = {S1, .effect = {CEILING_DOWN_NEARLY}},
    [52] = {W1, .effect = {JUST(EXIT)}},
    [70] = {SR, .effect = {FAST_DROP}},
    [71] = {S1, .effect = {FAST_DROP}},
    [88] = {WR, .effect = {LIFT}},
    [98] = {WR, .effect = {FAST_DROP}},
    [99] = {ALWAYS, .effect = {JUST(SCROLL), SPEED(-1)}},
    [100] = {WR, .effect = {OPENS, SPEED(6), AND_BACK(DOOR_WAIT)}},
    [105] = {W1, .effect = {JUST(SECRET_EXIT)}},
    [106] = {W1, .effect = {EVEN_STAIRS(16)}},
    [107] = {S1, .effect = {EVEN_STAIRS(16)}},
};

ndl_line_special ndl_heretic_line_special(int32_t number)
{
    const ndl_line_special *doom = ndl_line_special_of(NDL_SPECIALS_DOOM, number);
    if ((uint32_t)number >= NDL_COUNT(changed_lines) || !doom)
        return (ndl_line_special){0};
    return changed_lines[number].trigger ? changed_lines[number] : *doom;
}

static const ndl_sector_special changed_sectors[] = {
    [4] = {"lava, a current and a fast strobe", NDL_LIGHTING_STROBE, FAST_STROBE_TICS, .damage = 5,
           .is_lava = true, .push = 28 * 2048},
    [5] = {"lava", .damage = 5, .is_lava = true},
    [7] = {"sludge", .damage = 4},
    [11] = {.name = "nothing"},
    [15] = {"ice", .is_ice = true},
    [16] = {"hot lava", .damage = 8, .is_lava = true},
};

ndl_sector_special ndl_heretic_sector_special(int32_t number)
{
    static const int32_t strengths[] = {5, 10, 25, 30, 35};
    static const ndl_angle ways[] = {0, NDL_ANGLE_90, NDL_ANGLE_270, NDL_ANGLE_180};
    if (number >= FIRST_CURRENT && number < PAST_WINDS) {
        bool is_wind = number >= FIRST_WIND;
        int32_t place = number - (is_wind ? FIRST_WIND : FIRST_CURRENT), each = is_wind ? 3 : 5;
        return (ndl_sector_special){is_wind ? "wind" : "current", .is_wind = is_wind,
                                    .push = 2048 * strengths[place % each],
                                    .push_angle = ways[place / each]};
    }
    if ((uint32_t)number >= NDL_COUNT(changed_sectors))
        return (ndl_sector_special){0};
    const ndl_sector_special *doom = ndl_sector_special_of(NDL_SPECIALS_DOOM, number);
    return doom && !changed_sectors[number].name ? *doom : changed_sectors[number];
}

// The serpent stands for its rider in maps. Its own frames never ask.
const ndl_boss_trigger *ndl_heretic_boss_trigger(int32_t episode, int32_t map, uint32_t type)
{
#define BOSS(nth, thing)                                                                       \
    {                                                                                          \
        NDL_EDITION_SHAREWARE, NDL_EDITION_ULTIMATE, nth, LAST_MAP, (ndl_thing_type)H_##thing, \
            .tag = 666, .effect = {FLOOR_DOWN_TO_HIGHEST}, .kills_all = (nth) > 1              \
    }
    static const ndl_boss_trigger rows[] = {BOSS(1, LICH),     BOSS(2, MAULOTAUR),
                                            BOSS(3, SORCERER), BOSS(3, SERPENT),
                                            BOSS(4, LICH),     BOSS(5, MAULOTAUR)};
    for (const ndl_boss_trigger *row = rows; row < rows + NDL_COUNT(rows); row++)
        if (row->episode == episode && row->map == map && row->boss == type)
            return row;
    return NULL;
}

void ndl_describe_heretic_map(ndl_campaign_map *row, int32_t episode, int32_t map)
{
    static const int32_t after_secret_map[EPISODES] = {7, 5, 5, 5, 4};
    static const char *const stories[EPISODES] = {"H1TEXT", "H2TEXT", "H3TEXT", "H4TEXT", "H5TEXT"};
    static const char *const backdrops[EPISODES] = {"FLOOR25", "FLATHUH1", "FLTWAWA2", "FLOOR28",
                                                    "FLOOR08"};
    // The episode and the map that each song is named after.
    // clang-format off
    static const uint8_t songs[EPISODES + 1][SECRET_MAP] = {
        {11, 12, 13, 14, 15, 16, 17, 18, 19}, {21, 22, 23, 24, 14, 26, 27, 28, 29},
        {11, 32, 33, 16, 13, 12, 15, 19, 26}, {16, 12, 13, 14, 15, 11, 17, 18, 19},
        {21, 22, 23, 24, 14, 26, 27, 28, 29}, {32, 33, 16, 11, 11, 11, 11, 11, 11}};
    // clang-format on
    uint32_t nth = (uint32_t)(episode - 1) % EPISODES;
    uint8_t song =
        songs[(uint32_t)(episode - 1) % (EPISODES + 1)][(uint32_t)(map - 1) % SECRET_MAP];
    char name[16];
    snprintf(name, sizeof name, "MUS_E%dM%d", song / 10, song % 10);
    row->music = ndl_name_of(name);
    row->sky = ndl_name_of(episode == 2 ? "SKY2" : episode == 3 || episode == 5 ? "SKY3" : "SKY1");
    row->next_secret = ndl_map_name_of(NDL_EDITION_REGISTERED, episode, SECRET_MAP);
    row->next = ndl_map_name_of(NDL_EDITION_REGISTERED, episode,
                                map == SECRET_MAP ? after_secret_map[nth] : map + 1);
    if (map == LAST_MAP) {
        row->story = stories[nth];
        row->story_backdrop = ndl_name_of(backdrops[nth]);
        row->story_music = ndl_name_of("MUS_CPTD");
        row->ending = NDL_ENDING_USUAL;
    }
}
