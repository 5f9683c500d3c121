// The order of the maps, their par times and the stories between them.
#include <stdio.h>

#include "game/content.h"

enum {
    EPISODES = 4,
    EPISODE_LAST_MAP = 8,
    DOOM2_LAST_MAP = 30,
    DOOM2_MAPS = 32,
    DOOM2_BRANCH_MAP = 15
};

// Episode 4 has none of its own: the original reads on into Doom II's.
static const int16_t episode_pars[EPISODES][NDL_EPISODE_SECRET_MAP] = {
    {30, 75, 120, 90, 165, 180, 180, 30, 165},
    {90, 90, 90, 120, 90, 360, 240, 30, 170},
    {90, 45, 90, 150, 90, 90, 165, 30, 135},
    {90, 120, 120, 90, 150, 120, 120, 270, 90},
};

static const int16_t doom2_pars[DOOM2_MAPS] = {
    30,  90,  120, 120, 90,  150, 120, 120, 270, 90,  210, 150, 150, 150, 210, 150,
    420, 150, 210, 150, 240, 150, 180, 150, 150, 300, 330, 420, 300, 180, 120, 30};

int32_t ndl_par_seconds(ndl_edition edition, int32_t episode, int32_t map)
{
    if (edition >= NDL_EDITION_DOOM2)
        return map <= DOOM2_MAPS ? doom2_pars[map - 1] : 0;
    return episode <= EPISODES && map <= NDL_EPISODE_SECRET_MAP ? episode_pars[episode - 1][map - 1]
                                                                : 0;
}

int32_t ndl_next_map(ndl_edition edition, int32_t episode, int32_t map, bool by_secret_exit,
                     int32_t stale_next)
{
    static const int32_t after_secret_map[EPISODES] = {4, 6, 7, 3};
    if (edition < NDL_EDITION_DOOM2) {
        if (by_secret_exit)
            return NDL_EPISODE_SECRET_MAP;
        if (map != NDL_EPISODE_SECRET_MAP)
            return map + 1;
        return episode <= EPISODES ? after_secret_map[episode - 1] : stale_next;
    }
    if (!by_secret_exit)
        return map == NDL_DOOM2_SECRET_MAP || map == DOOM2_MAPS ? DOOM2_BRANCH_MAP + 1 : map + 1;
    return map == DOOM2_BRANCH_MAP       ? NDL_DOOM2_SECRET_MAP
           : map == NDL_DOOM2_SECRET_MAP ? DOOM2_MAPS
                                         : stale_next;
}

const char *ndl_story_after(ndl_edition edition, int32_t episode, int32_t map, bool by_secret_exit)
{
    static const char *const endings[EPISODES] = {"E1TEXT", "E2TEXT", "E3TEXT", "E4TEXT"};
    static const struct {
        int32_t map;
        bool needs_secret_exit;
        const char *text;
    } chapters[] = {
        {6, false, "C1TEXT"},
        {11, false, "C2TEXT"},
        {20, false, "C3TEXT"},
        {DOOM2_LAST_MAP, false, "C4TEXT"},
        {DOOM2_BRANCH_MAP, true, "C5TEXT"},
        {NDL_DOOM2_SECRET_MAP, true, "C6TEXT"},
    };
    if (edition < NDL_EDITION_DOOM2)
        return map == EPISODE_LAST_MAP ? endings[NDL_MIN(episode, EPISODES) - 1] : NULL;
    for (size_t i = 0; i < NDL_COUNT(chapters); i++) {
        if (chapters[i].map == map && (by_secret_exit || !chapters[i].needs_secret_exit))
            return chapters[i].text;
    }
    return NULL;
}

bool ndl_is_last_map(ndl_edition edition, int32_t map)
{
    return map == (edition < NDL_EDITION_DOOM2 ? EPISODE_LAST_MAP : DOOM2_LAST_MAP);
}
