#include "ui/story.h"

#include "base/memory.h"
#include "ui/words.h"

enum {
    BUNNY_EPISODE = 3,
    TEXT_INSET = 10,
    LINE_HEIGHT = 11,
    TEXT_DELAY = 10,
    TICS_PER_LETTER = 3,
    READING_TICS = 250,
    SCROLL_START = 230,
    SIGN_START = 1130,
    SHOOTING_START = 1180,
    TICS_PER_SHOT = 5,
    SHOTS = 6,
    SIGN_X = 108,
    SIGN_Y = 68,
};

static const struct backdrop {
    const char *story, *key, *flat; // A patch names another flat under `key`.
} backdrops[] = {
    {"E1TEXT", "BGFLATE1", "FLOOR4_8"}, {"E2TEXT", "BGFLATE2", "SFLR6_1"},
    {"E3TEXT", "BGFLATE3", "MFLR8_4"},  {"E4TEXT", "BGFLATE4", "MFLR8_3"},
    {"C1TEXT", "BGFLAT06", "SLIME16"},  {"C2TEXT", "BGFLAT11", "RROCK14"},
    {"C3TEXT", "BGFLAT20", "RROCK07"},  {"C4TEXT", "BGFLAT30", "RROCK17"},
    {"C5TEXT", "BGFLAT15", "RROCK13"},  {"C6TEXT", "BGFLAT31", "RROCK19"},
};

static const char *flat_behind(const ndl_defs *defs, const char *story)
{
    const struct backdrop *backdrop = backdrops;
    for (size_t i = 0; story && i < NDL_COUNT(backdrops); i++)
        backdrop = strcmp(backdrops[i].story, story) ? backdrop : &backdrops[i];
    const char *patched = ndl_words(defs, backdrop->key);
    return *patched ? patched : backdrop->flat;
}

static const char *text_of(const ndl_content *content, const ndl_game *game)
{
    return ndl_game_story(game) ? ndl_story_text(content, ndl_game_story(game))
                                : ndl_game_story_text(game);
}

int64_t ndl_ending_tics(const ndl_content *content, const ndl_game *game)
{
    if (ndl_game_ending(game) == NDL_ENDING_NONE || ndl_game_ending(game) == NDL_ENDING_CAST)
        return -1;
    int64_t length = (int64_t)strlen(text_of(content, game));
    return ndl_game_intermission(game)->tics -
           (length ? length * TICS_PER_LETTER + READING_TICS + 1 : 0);
}

static int32_t episode_of(const ndl_game *game)
{
    return ndl_world_status(ndl_game_world(game))->episode;
}

bool ndl_ends_with_bunny(const ndl_game *game)
{
    if (ndl_profile_game(ndl_world_profile(ndl_game_world(game))) != NDL_GAME_DOOM)
        return false;
    return ndl_game_ending(game) == NDL_ENDING_BUNNY ||
           (ndl_game_ending(game) == NDL_ENDING_USUAL && episode_of(game) == BUNNY_EPISODE);
}

uint32_t ndl_ending_sound(const ndl_content *content, const ndl_game *game)
{
    int64_t tics = ndl_ending_tics(content, game) - SHOOTING_START;
    bool shoots = tics > 0 && tics <= SHOTS * TICS_PER_SHOT && tics % TICS_PER_SHOT == 0;
    return shoots && ndl_ends_with_bunny(game) ? NDL_SOUND_PISTOL : NDL_SOUND_NONE;
}

static void draw_text(const ndl_canvas *canvas, const char *text, uint32_t tics)
{
    size_t letters = (NDL_MAX(tics, TEXT_DELAY) - TEXT_DELAY) / TICS_PER_LETTER;
    for (int32_t y = TEXT_INSET; *text && y < SCREEN_HEIGHT; y += LINE_HEIGHT) {
        size_t length = strcspn(text, "\n");
        length += text[length] == '\n';
        ndl_canvas_letters(canvas, TEXT_INSET, y, text, letters);
        letters -= NDL_MIN(letters, length);
        text += length;
    }
}

static void draw_scroller(const ndl_canvas *canvas, int64_t tics)
{
    int32_t moved = (int32_t)NDL_MAX(0, NDL_MIN((tics - SCROLL_START) / 2, SCREEN_WIDTH));
    int32_t margin = ndl_canvas_margin(canvas);
    ndl_canvas_picture(canvas, moved - SCREEN_WIDTH, 0, "PFUB2");
    ndl_canvas_picture(canvas, moved, 0, "PFUB1");
    ndl_canvas_fill(canvas, -margin, 0, margin, SCREEN_HEIGHT, COLOUR_BLACK);
    ndl_canvas_fill(canvas, SCREEN_WIDTH, 0, margin, SCREEN_HEIGHT, COLOUR_BLACK);
    int shots = (int)NDL_MAX(0, NDL_MIN((tics - SHOOTING_START) / TICS_PER_SHOT, SHOTS));
    if (tics >= SIGN_START)
        ndl_canvas_picture(canvas, SIGN_X, SIGN_Y, ndl_lump_name("END%d", shots).text);
}

// UMAPINFO may name a picture or a flat.
static void draw_backdrop(const ndl_canvas *canvas, const char *given, const char *story)
{
    int32_t margin = ndl_canvas_margin(canvas);
    const ndl_lump *flat = ndl_stack_find(canvas->stack, NDL_NAMESPACE_FLATS, given);
    if ((!flat || flat->space != NDL_NAMESPACE_FLATS) && ndl_canvas_find(canvas, given).width)
        ndl_canvas_page(canvas, given);
    else
        ndl_canvas_tile(canvas, -margin, 0, SCREEN_WIDTH + 2 * margin, SCREEN_HEIGHT,
                        *given ? given : flat_behind(canvas->defs, story));
}

void ndl_draw_story(const ndl_canvas *canvas, const ndl_content *content, const ndl_game *game)
{
    int64_t ending_tics = ndl_ending_tics(content, game);
    int32_t episode = episode_of(game);
    const ndl_intermission *story = ndl_game_intermission(game);
    ndl_campaign_map facts =
        ndl_level_facts(content, episode, ndl_world_status(ndl_game_world(game))->map);
    if (ending_tics < 0) {
        draw_backdrop(canvas, facts.story_backdrop.text, ndl_game_story(game));
        draw_text(canvas, text_of(content, game),
                  story->shows_whole_story ? UINT32_MAX : story->tics);
    } else if (ndl_ends_with_bunny(game)) {
        draw_scroller(canvas, ending_tics);
    } else if (ndl_game_ending(game) == NDL_ENDING_PICTURE) {
        ndl_canvas_page(canvas, facts.end_picture.text);
    } else if (canvas->game == NDL_GAME_HERETIC) {
        ndl_canvas_page(canvas, episode == BUNNY_EPISODE ? "FINAL2" : "CREDIT");
    } else if (episode == 1) {
        ndl_canvas_page(canvas,
                        ndl_content_edition(content) == NDL_EDITION_ULTIMATE ? "CREDIT" : "HELP2");
    } else {
        ndl_canvas_page(canvas, episode == 2 ? "VICTORY2" : "ENDPIC");
    }
}
