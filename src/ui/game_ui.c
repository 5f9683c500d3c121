#include "ui/game_ui.h"

#include "base/memory.h"

const ndl_game_ui *ndl_ui_of(ndl_game_id game)
{
    static const ndl_game_ui *const games[] = {
        [NDL_GAME_DOOM] = &ndl_doom_ui, [NDL_GAME_HERETIC] = &ndl_heretic_ui};
    return games[(size_t)game < NDL_COUNT(games) ? game : NDL_GAME_DOOM];
}

const ndl_game_ui *ndl_content_ui(const ndl_content *content)
{
    return ndl_ui_of(ndl_profile_game(ndl_content_profile(content)));
}

const ndl_edition_ui *ndl_content_edition_ui(const ndl_content *content)
{
    return ndl_content_ui(content)->editions[ndl_content_edition(content)];
}
