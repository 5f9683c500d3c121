// Doom's order of maps, with their par times, skies, music and stories.
#include "nodeline/campaign.h"

#include <stdio.h>

#include "base/memory.h"
#include "base/text.h"
#include "defs/heretic/tables.h"
#include "defs/profile.h"

enum { EPISODES = 4, EPISODE_LAST_MAP = 8, EPISODE_SECRET_MAP = 9 };
enum { DOOM2_BRANCH_MAP = 15, DOOM2_LAST_MAP = 30, DOOM2_SECRET_MAP = 31, DOOM2_MAPS = 32 };

// Episode 4 has none of its own: the original reads on into Doom II's.
static const int16_t episode_pars[EPISODES][EPISODE_SECRET_MAP] = {
    {30, 75, 120, 90, 165, 180, 180, 30, 165},
    {90, 90, 90, 120, 90, 360, 240, 30, 170},
    {90, 45, 90, 150, 90, 90, 165, 30, 135},
    {90, 120, 120, 90, 150, 120, 120, 270, 90},
};

static const struct {
    int16_t par;
    const char *music, *story, *secret_story;
} doom2_maps[DOOM2_MAPS] = {
    {30, .music = "D_RUNNIN"},
    {90, .music = "D_STALKS"},
    {120, .music = "D_COUNTD"},
    {120, .music = "D_BETWEE"},
    {90, .music = "D_DOOM"},
    {150, "D_THE_DA", "C1TEXT", "C1TEXT"},
    {120, .music = "D_SHAWN"},
    {120, .music = "D_DDTBLU"},
    {270, .music = "D_IN_CIT"},
    {90, .music = "D_DEAD"},
    {210, "D_STLKS2", "C2TEXT", "C2TEXT"},
    {150, .music = "D_THEDA2"},
    {150, .music = "D_DOOM2"},
    {150, .music = "D_DDTBL2"},
    {210, "D_RUNNI2", NULL, "C5TEXT"},
    {150, .music = "D_DEAD2"},
    {420, .music = "D_STLKS3"},
    {150, .music = "D_ROMERO"},
    {210, .music = "D_SHAWN2"},
    {150, "D_MESSAG", "C3TEXT", "C3TEXT"},
    {240, .music = "D_COUNT2"},
    {150, .music = "D_DDTBL3"},
    {180, .music = "D_AMPIE"},
    {150, .music = "D_THEDA3"},
    {150, .music = "D_ADRIAN"},
    {300, .music = "D_MESSG2"},
    {330, .music = "D_ROMER2"},
    {420, .music = "D_TENSE"},
    {300, .music = "D_SHAWN3"},
    {180, "D_OPENIN", "C4TEXT", "C4TEXT"},
    {120, "D_EVIL", NULL, "C6TEXT"},
    {30, .music = "D_ULTIMA"},
};

ndl_name ndl_map_name_of(ndl_edition edition, int32_t episode, int32_t map)
{
    char text[32];
    if (edition >= NDL_EDITION_DOOM2)
        snprintf(text, sizeof text, "MAP%02d", map);
    else
        snprintf(text, sizeof text, "E%dM%d", episode, map);
    return ndl_name_of(text);
}

static int32_t read_digits(const char **text)
{
    int32_t number = 0;
    for (*text += strcspn(*text, "0123456789"); ndl_is_digit(**text); ++*text)
        number = number * 10 + (**text - '0');
    return number;
}

bool ndl_map_number_of(ndl_edition edition, const char *name, int32_t *episode, int32_t *map)
{
    ndl_name short_name = ndl_name_of(name);
    const char *rest = short_name.text;
    *episode = edition >= NDL_EDITION_DOOM2 ? 1 : read_digits(&rest);
    *map = read_digits(&rest);
    return ndl_name_is(ndl_map_name_of(edition, *episode, *map), name);
}

static void describe_episode_map(ndl_campaign_map *row, ndl_edition edition, int32_t episode,
                                 int32_t map)
{
    static const int32_t after_secret_map[EPISODES] = {4, 6, 7, 3};
    static const char *const endings[EPISODES] = {"E1TEXT", "E2TEXT", "E3TEXT", "E4TEXT"};
    static const char *const skies[EPISODES] = {"SKY1", "SKY2", "SKY3", "SKY4"};
    static const char *const fourth_episode_music[EPISODE_SECRET_MAP] = {
        "E3M4", "E3M2", "E3M3", "E1M5", "E2M7", "E2M4", "E2M6", "E2M5", "E1M9"};
    bool is_known = episode >= 1 && episode <= EPISODES,
         has_row = map >= 1 && map <= EPISODE_SECRET_MAP;
    char music[16];
    snprintf(music, sizeof music, "D_%s",
             episode == EPISODES && has_row ? fourth_episode_music[map - 1] : row->map.text);
    row->music = ndl_name_of(music);
    row->sky = ndl_name_of(skies[is_known ? episode - 1 : 0]);
    row->par_seconds = is_known && has_row ? episode_pars[episode - 1][map - 1] : 0;
    row->next_secret = ndl_map_name_of(edition, episode, EPISODE_SECRET_MAP);
    if (map != EPISODE_SECRET_MAP)
        row->next = ndl_map_name_of(edition, episode, map + 1);
    else if (is_known)
        row->next = ndl_map_name_of(edition, episode, after_secret_map[episode - 1]);
    if (map == EPISODE_LAST_MAP) {
        row->story = row->secret_story = endings[(is_known ? episode : EPISODES) - 1];
        row->ending = NDL_ENDING_USUAL;
    }
}

static void describe_doom2_map(ndl_campaign_map *row, ndl_edition edition, int32_t map)
{
    bool is_secret = map == DOOM2_SECRET_MAP || map == DOOM2_MAPS;
    row->next = ndl_map_name_of(edition, 1, (is_secret ? DOOM2_BRANCH_MAP : map) + 1);
    if (map == DOOM2_BRANCH_MAP || map == DOOM2_SECRET_MAP)
        row->next_secret = ndl_map_name_of(edition, 1, is_secret ? DOOM2_MAPS : DOOM2_SECRET_MAP);
    row->sky = ndl_name_of(map < 12 ? "SKY1" : map < 21 ? "SKY2" : "SKY3");
    row->music = ndl_name_of(doom2_maps[(uint32_t)(map - 1) % DOOM2_MAPS].music);
    row->ending = map == DOOM2_LAST_MAP ? NDL_ENDING_CAST : NDL_ENDING_UNSET;
    if (map >= 1 && map <= DOOM2_MAPS) {
        row->par_seconds = doom2_maps[map - 1].par;
        row->story = doom2_maps[map - 1].story;
        row->secret_story = doom2_maps[map - 1].secret_story;
    }
}

ndl_campaign_map ndl_profile_campaign_map(const ndl_profile *profile, int32_t episode, int32_t map)
{
    ndl_campaign_map row = {.map = ndl_map_name_of(profile->edition, episode, map)};
    if (profile->game == NDL_GAME_HERETIC)
        ndl_describe_heretic_map(&row, episode, map);
    else if (ndl_has_episodes(profile))
        describe_episode_map(&row, profile->edition, episode, map);
    else
        describe_doom2_map(&row, profile->edition, map);
    return row;
}

const ndl_campaign_map *ndl_campaign_find(const ndl_campaign *campaign, const char *map)
{
    for (uint32_t i = 0; campaign && i < campaign->map_count; i++) {
        if (ndl_name_is(campaign->maps[i].map, map))
            return &campaign->maps[i];
    }
    return NULL;
}
