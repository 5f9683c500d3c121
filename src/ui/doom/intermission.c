// The intermission's backdrop, headings and map of the episode.
#include "base/memory.h"
#include "ui/doom/doom.h"
#include "ui/words.h"

enum {
    MAPPED_EPISODES = 3,
    EPISODE_MAPS = 9,
    DOOM2_SECRET_MAP = 31,
    HEADING_Y = 2,
    TALL_NAME = 80,
    FLICKER_FRAMES = 3,
    FLICKER_TICS = 11,
    STEADY_TICS = 10, // The pointer stops blinking this long before the level.
    BLINK_PERIOD = 32,
    BLINK_ON = 20,
};

typedef struct place {
    int32_t x, y;
} place;

// clang-format off
static const place map_places[MAPPED_EPISODES][EPISODE_MAPS] = {
    {{185, 164}, {148, 143}, {69, 122}, {209, 102}, {116, 89}, {166, 55}, {71, 56}, {135, 29}, {71, 24}},
    {{254, 25}, {97, 50}, {188, 64}, {128, 78}, {214, 92}, {133, 130}, {208, 136}, {148, 140}, {235, 158}},
    {{156, 168}, {48, 154}, {174, 95}, {265, 75}, {130, 48}, {279, 23}, {198, 48}, {140, 25}, {281, 136}},
};
static const place first_flickers[] = {
    {224, 104}, {184, 160}, {112, 136}, {72, 112}, {88, 96}, {64, 48}, {192, 40}, {136, 16}, {80, 16}, {64, 24}};
static const place third_flickers[] = {{104, 168}, {40, 136}, {160, 96}, {104, 80}, {120, 32}, {40, 0}};
// clang-format on

typedef struct screen {
    const ndl_canvas *canvas;
    const ndl_intermission *intermission;
    bool is_doom2, is_travelling;
    int32_t episode, map, next_episode;
    ndl_campaign_map left, entered;
} screen;

static void draw_animation(const screen *s, place at, size_t number, uint32_t frame)
{
    ndl_canvas_picture(s->canvas, at.x, at.y,
                       ndl_lump_name("WIA%d%02zu%02u", s->episode - 1, number, frame).text);
}

static void draw_flickers(const screen *s, const place *places, size_t count)
{
    for (size_t i = 0; i < count; i++)
        draw_animation(s, places[i], i,
                       (s->intermission->tics + 7 * (uint32_t)i) / FLICKER_TICS % FLICKER_FRAMES);
}

// In the second episode a tower grows with each level, and a fortress appears for the secret one.
static void draw_tower(const screen *s)
{
    enum { TOWER_AT_SECRET_MAP = 4, FORTRESS = 7 };
    const place tower = {128, 136}, fortress = {192, 144};
    int32_t next = s->intermission->next_map;
    if (next == EPISODE_MAPS && s->is_travelling)
        draw_animation(s, fortress, FORTRESS, FLICKER_FRAMES - 1);
    if (next >= 2 && next <= EPISODE_MAPS)
        draw_animation(s, tower, next == EPISODE_MAPS ? TOWER_AT_SECRET_MAP : (size_t)next - 2, 0);
}

// From UMAPINFO, or empty.
static const char *given_backdrop(const screen *s)
{
    return s->is_travelling && s->entered.enter_picture.text[0] ? s->entered.enter_picture.text
                                                                : s->left.exit_picture.text;
}

static bool has_map(const screen *s)
{
    return !s->is_doom2 && s->episode <= MAPPED_EPISODES && !*given_backdrop(s);
}

static void draw_backdrop(const screen *s)
{
    ndl_canvas_page(s->canvas, has_map(s)           ? ndl_lump_name("WIMAP%d", s->episode - 1).text
                               : *given_backdrop(s) ? given_backdrop(s)
                                                    : "INTERPIC");
    if (has_map(s) && s->episode == 1)
        draw_flickers(s, first_flickers, NDL_COUNT(first_flickers));
    else if (has_map(s) && s->episode == 2)
        draw_tower(s);
    else if (has_map(s))
        draw_flickers(s, third_flickers, NDL_COUNT(third_flickers));
}

// Draws the first of the two pictures that fits on the screen there.
static void mark_map(const screen *s, int32_t map, const char *first, const char *second)
{
    if (map < 1 || map > EPISODE_MAPS)
        return;
    place at = map_places[s->episode - 1][map - 1];
    ndl_picture picture = ndl_canvas_find(s->canvas, first);
    int32_t left = at.x - picture.left, top = at.y - picture.top;
    bool fits = left >= 0 && left + picture.width < SCREEN_WIDTH && top >= 0 &&
                top + picture.height < SCREEN_HEIGHT;
    ndl_canvas_picture(s->canvas, at.x, at.y, fits ? first : second);
}

static void draw_route(const screen *s)
{
    const ndl_intermission *intermission = s->intermission;
    int32_t done = s->map == EPISODE_MAPS ? intermission->next_map - 1 : s->map;
    for (int32_t map = 1; map <= EPISODE_MAPS; map++)
        if (map <= done || (map == EPISODE_MAPS && intermission->found_secret_level))
            mark_map(s, map, "WISPLAT", "WISPLAT");
    if (intermission->tics_left <= STEADY_TICS ||
        (intermission->tics_left - STEADY_TICS) % BLINK_PERIOD < BLINK_ON)
        mark_map(s, intermission->next_map, "WIURH0", "WIURH1");
}

static void draw_centred(const screen *s, int32_t y, const ndl_picture *picture)
{
    ndl_canvas_draw(s->canvas, (SCREEN_WIDTH - picture->width) / 2, y, picture, false);
}

static ndl_picture name_picture(const screen *s, const ndl_campaign_map *facts, int32_t map)
{
    ndl_name usual = s->is_doom2 ? ndl_lump_name("CWILV%02d", map - 1)
                                 : ndl_lump_name("WILV%d%d", s->episode - 1, map - 1);
    if (facts->title_picture.text[0])
        return ndl_canvas_find(s->canvas, facts->title_picture.text);
    return facts->title ? (ndl_picture){0} : ndl_canvas_find(s->canvas, usual.text);
}

// A map that UMAPINFO names, but gives no picture, has its name written out. Returns the height.
static int32_t draw_name(const screen *s, int32_t y, const ndl_campaign_map *facts, int32_t map)
{
    enum { LINE_HEIGHT = 10 };
    ndl_picture picture = name_picture(s, facts, map);
    if (picture.width) {
        draw_centred(s, y, &picture);
        return picture.height * 5 / 4;
    }
    ndl_canvas_centred(s->canvas, y, facts->title ? facts->title : facts->map.text);
    if (facts->author)
        ndl_canvas_centred(s->canvas, y + LINE_HEIGHT, facts->author);
    return facts->author ? 2 * LINE_HEIGHT : LINE_HEIGHT;
}

void ndl_draw_doom_intermission(const ndl_canvas *canvas, const ndl_content *content,
                                const ndl_game *game, uint32_t player)
{
    const ndl_level_status *status = ndl_world_status(ndl_game_world(game));
    screen s = {.canvas = canvas,
                .intermission = ndl_game_intermission(game),
                .is_doom2 = ndl_content_edition(content) >= NDL_EDITION_DOOM2,
                .is_travelling = ndl_game_phase(game) == NDL_PHASE_TRAVEL,
                .episode = status->episode,
                .map = status->map,
                .next_episode = ndl_game_intermission(game)->next_episode,
                .left = ndl_level_facts(content, status->episode, status->map)};
    int32_t next = s.intermission->next_map;
    s.entered = ndl_level_facts(content, s.next_episode, next);
    if (s.is_travelling && s.next_episode != s.episode) {
        s.episode = s.next_episode;
        s.map = next - 1;
    }
    draw_backdrop(&s);
    ndl_picture word = ndl_canvas_find(canvas, s.is_travelling ? "WIENTER" : "WIF");
    if (!s.is_travelling) {
        draw_centred(&s, HEADING_Y + draw_name(&s, HEADING_Y, &s.left, s.map), &word);
        ndl_draw_doom_tally(canvas, game, player,
                            s.left.source ? s.intermission->shown.par_seconds != 0
                                          : s.episode <= MAPPED_EPISODES);
        return;
    }
    if (has_map(&s))
        draw_route(&s);
    // The last map has nothing to enter, and Doom II's first secret one is a surprise.
    if ((s.left.source && ndl_game_ending(game) != NDL_ENDING_NONE) ||
        (s.is_doom2 && next == DOOM2_SECRET_MAP && !s.entered.source))
        return;
    draw_centred(&s, HEADING_Y, &word);
    // The original drops the name by its own height, which would push a tall one off the screen.
    int32_t height = name_picture(&s, &s.entered, next).height;
    draw_name(&s, HEADING_Y + (height && height < TALL_NAME ? height : word.height) * 5 / 4,
              &s.entered, next);
}
