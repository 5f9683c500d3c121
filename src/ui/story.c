#include "ui/story.h"

#include "base/memory.h"
#include "ui/words.h"

// UMAPINFO's `endbunny` asks for the ending of this episode.
enum { SCROLLER_EPISODE = 3 };
enum { TEXT_DELAY = 10, TICS_PER_LETTER = 3, READING_TICS = 250 };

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

const ndl_ending_screen *ndl_ending_screen_of(const ndl_content *content, const ndl_game *game)
{
    static const ndl_ending_screen none = {0};
    ndl_ending ending = ndl_game_ending(game);
    if (ending != NDL_ENDING_USUAL && ending != NDL_ENDING_BUNNY)
        return &none;
    return ndl_content_ui(content)->ending(ndl_content_edition(content), ending == NDL_ENDING_BUNNY
                                                                             ? SCROLLER_EPISODE
                                                                             : episode_of(game));
}

static void draw_text(const ndl_canvas *canvas, const char *text, uint32_t tics)
{
    const ndl_game_ui *ui = ndl_ui_of(canvas->game);
    size_t letters = (NDL_MAX(tics, TEXT_DELAY) - TEXT_DELAY) / TICS_PER_LETTER;
    for (int32_t y = ui->story_y; *text && y < SCREEN_HEIGHT; y += ui->story_line_height) {
        size_t length = strcspn(text, "\n");
        length += text[length] == '\n';
        ndl_font_write(canvas, ui->story_font, ui->story_x, y, text, letters);
        letters -= NDL_MIN(letters, length);
        text += length;
    }
}

// UMAPINFO may name a picture or a flat.
static void draw_backdrop(const ndl_canvas *canvas, const char *given, const char *story)
{
    int32_t margin = ndl_canvas_margin(canvas);
    const ndl_lump *flat = ndl_stack_find(canvas->stack, NDL_NAMESPACE_FLATS, given);
    if ((!flat || flat->space != NDL_NAMESPACE_FLATS) &&
        (ndl_canvas_find(canvas, given).width ||
         ndl_canvas_find_raw(canvas, given, SCREEN_HEIGHT).pixels))
        ndl_canvas_page(canvas, given);
    else
        ndl_canvas_tile(canvas, -margin, 0, SCREEN_WIDTH + 2 * margin, SCREEN_HEIGHT,
                        *given ? given : flat_behind(canvas->defs, story));
}

void ndl_draw_story(const ndl_canvas *canvas, const ndl_content *content, const ndl_game *game)
{
    int64_t ending_tics = ndl_ending_tics(content, game);
    const ndl_ending_screen *ending = ndl_ending_screen_of(content, game);
    const ndl_intermission *story = ndl_game_intermission(game);
    ndl_campaign_map facts =
        ndl_level_facts(content, episode_of(game), ndl_world_status(ndl_game_world(game))->map);
    if (ending_tics < 0) {
        draw_backdrop(canvas, facts.story_backdrop.text, ndl_game_story(game));
        draw_text(canvas, text_of(content, game),
                  story->shows_whole_story ? UINT32_MAX : story->tics);
    } else if (ending->draw) {
        ending->draw(canvas, ending_tics);
    } else {
        ndl_canvas_page(canvas, ending->page ? ending->page : facts.end_picture.text);
    }
}
