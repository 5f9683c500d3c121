// The headings of Heretic's intermission, and its map of the episode.
#include "defs/heretic/names.h"
#include "game/game.h"
#include "ui/heretic/heretic.h"
#include "ui/words.h"

enum { SCORES, LEFT_MAP, NEXT_MAP, DEPARTURE }; // The stages of ndl_run_timed_intermission.
enum { MAPPED_EPISODES = 3, SECRET_MAP = 9, BLINK = 16 };

// clang-format off
static const int16_t spots[MAPPED_EPISODES][SECRET_MAP][2] = {
    {{172, 78}, {86, 90}, {73, 66}, {159, 95}, {148, 126}, {132, 54}, {131, 74}, {208, 138}, {52, 101}},
    {{218, 57}, {137, 81}, {155, 124}, {171, 68}, {250, 86}, {136, 98}, {203, 90}, {220, 140}, {279, 106}},
    {{86, 99}, {124, 103}, {154, 79}, {202, 83}, {178, 59}, {142, 58}, {219, 66}, {247, 57}, {107, 80}}};
// clang-format on

static ndl_title name_of(const ndl_content *content, int32_t episode, int32_t map)
{
    ndl_campaign_map facts = ndl_level_facts(content, episode, map);
    const char *name = facts.title ? facts.title : ndl_heretic_level_name(content, episode, map);
    ndl_title title = {{0}};
    strncat(title.text, name ? name : facts.map.text, sizeof title.text - 1);
    return title;
}

// Heretic: IN_DrawOldLevel, IN_DrawYAH
static void draw_route(const ndl_canvas *canvas, const ndl_game *game, uint32_t tics)
{
    const ndl_level_status *left = ndl_world_status(ndl_game_world(game));
    const ndl_intermission *screen = ndl_game_intermission(game);
    bool looks_back = game->flow.stage == LEFT_MAP;
    int32_t last = left->map == SECRET_MAP ? screen->next_map - 1 : left->map;
    if (left->episode < 1 || left->episode > MAPPED_EPISODES)
        return;
    for (int32_t map = 1; map <= SECRET_MAP; map++) {
        const int16_t *spot = spots[left->episode - 1][map - 1];
        bool is_done = map <= last || (map == SECRET_MAP && screen->found_secret_level);
        if (looks_back && map == left->map ? !(tics & BLINK) : is_done)
            ndl_canvas_picture(canvas, spot[0], spot[1], "IN_X");
    }
    if (!looks_back && !(tics & BLINK) && screen->next_episode == left->episode &&
        screen->next_map >= 1 && screen->next_map <= SECRET_MAP) {
        const int16_t *spot = spots[left->episode - 1][screen->next_map - 1];
        ndl_canvas_picture(canvas, spot[0], spot[1], "IN_YAH");
    }
}

// Heretic: IN_Drawer
void ndl_draw_heretic_intermission(const ndl_canvas *canvas, const ndl_content *content,
                                   const ndl_game *game, uint32_t player)
{
    const ndl_level_status *left = ndl_world_status(ndl_game_world(game));
    const ndl_intermission *screen = ndl_game_intermission(game);
    ndl_title next = name_of(content, screen->next_episode, screen->next_map);
    uint32_t tics = screen->tics - (game->flow.stage >= DEPARTURE); // That keeps the last picture.
    bool is_travelling = ndl_game_phase(game) == NDL_PHASE_TRAVEL;
    int32_t margin = ndl_canvas_margin(canvas);
    ndl_name page = ndl_lump_name("MAPE%d", left->episode); // Blasphemer's are placeholders.
    if (is_travelling && ndl_canvas_find(canvas, page.text).width >= SCREEN_WIDTH)
        ndl_canvas_page(canvas, page.text);
    else
        ndl_canvas_tile(canvas, -margin, 0, SCREEN_WIDTH + 2 * margin, SCREEN_HEIGHT, "FLOOR16");
    if (is_travelling && game->flow.stage != LEFT_MAP) {
        ndl_canvas_centred(canvas, 10, "Next:");
        ndl_heretic_heading(canvas, 20, next.text, NDL_INK_SHADOWED);
    } else if (is_travelling || ndl_game_rules(game)->mode == NDL_MODE_COOPERATIVE) {
        ndl_heretic_heading(canvas, 3, name_of(content, left->episode, left->map).text,
                            NDL_INK_SHADOWED);
        ndl_canvas_centred(canvas, 25, "Finished");
    }
    if (is_travelling)
        draw_route(canvas, game, tics);
    else
        ndl_draw_heretic_tally(canvas, game, player, tics,
                               left->episode > MAPPED_EPISODES ? next.text : NULL);
}

uint32_t ndl_heretic_intermission_sound(const ndl_game *before, const ndl_game *game)
{
    uint32_t stage = game->flow.stage;
    if (stage == before->flow.stage)
        return stage == SCORES ? ndl_heretic_tally_sound(game, ndl_game_intermission(before)->tics)
                               : NDL_SOUND_NONE;
    return stage == NEXT_MAP ? H_SOUND_PSTOP : stage == DEPARTURE ? H_SOUND_DORCLS : NDL_SOUND_NONE;
}
