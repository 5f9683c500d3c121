// The intermission's scores: for one player, for co-op and for deathmatch.
#include <stdlib.h>

#include "base/memory.h"
#include "ui/doom/doom.h"

#define FONT "WINUM"
#define OWN_FACE "STFST01"

enum { PLAYER_STEP = 33, NUMBER_DROP = 10, MINUS_WIDTH = 8, MOST_FRAGS = 99 };

static int32_t width_of(const ndl_canvas *canvas, const char *name)
{
    return ndl_canvas_find(canvas, name).width;
}

static void draw_signed(const ndl_canvas *canvas, int32_t right, int32_t y, int32_t number,
                        int digits)
{
    int32_t left = ndl_canvas_number(canvas, right, y, FONT, (uint32_t)llabs(number), digits);
    if (number < 0)
        ndl_canvas_picture(canvas, left - MINUS_WIDTH, y, "WIMINUS");
}

// A negative value, here and for a time, is one that has not been counted yet.
static void draw_share(const ndl_canvas *canvas, int32_t x, int32_t y, int32_t percent)
{
    if (percent < 0)
        return;
    ndl_canvas_picture(canvas, x, y, "WIPCNT");
    draw_signed(canvas, x, y, percent, 1);
}

static void draw_time(const ndl_canvas *canvas, int32_t right, int32_t y, int32_t seconds)
{
    enum { MINUTE = 60, HOUR = 3600 };
    if (seconds >= HOUR) {
        ndl_canvas_picture(canvas, right - width_of(canvas, "WISUCKS"), y, "WISUCKS");
    } else if (seconds >= 0) {
        int32_t colon = ndl_canvas_number(canvas, right, y, FONT, (uint32_t)seconds % MINUTE, 2) -
                        width_of(canvas, "WICOLON");
        ndl_canvas_picture(canvas, colon, y, "WICOLON");
        ndl_canvas_number(canvas, colon, y, FONT, (uint32_t)seconds / MINUTE,
                          seconds < MINUTE ? 0 : 2);
    }
}

static void draw_alone(const ndl_canvas *canvas, const ndl_tally *tally, bool has_par)
{
    enum { INSET = 50, TOP = 50, TIME_INSET = 16, TIME_Y = 168, MIDDLE = SCREEN_WIDTH / 2 };
    static const char *const labels[] = {"WIOSTK", "WIOSTI", "WISCRT2"};
    const int32_t shares[] = {tally->kills[0], tally->items[0], tally->secrets[0]};
    int32_t step = ndl_canvas_find(canvas, FONT "0").height * 3 / 2, y = TOP;
    for (size_t i = 0; i < NDL_COUNT(labels); i++, y += step) {
        ndl_canvas_picture(canvas, INSET, y, labels[i]);
        draw_share(canvas, SCREEN_WIDTH - INSET, y, shares[i]);
    }
    ndl_canvas_picture(canvas, TIME_INSET, TIME_Y, "WITIME");
    draw_time(canvas, MIDDLE - TIME_INSET, TIME_Y, tally->seconds);
    if (has_par) {
        ndl_canvas_picture(canvas, MIDDLE + TIME_INSET, TIME_Y, "WIPAR");
        draw_time(canvas, SCREEN_WIDTH - TIME_INSET, TIME_Y, tally->par_seconds);
    }
}

static bool is_present(const ndl_game *game, uint32_t player)
{
    return ndl_world_player(ndl_game_world(game), player)->flags & NDL_PLAYER_PRESENT;
}

// A square of the player's colour, which starts `halves` half widths left of x. `face` may be NULL.
static void draw_badge(const ndl_canvas *canvas, int32_t x, int32_t y, uint32_t player, int halves,
                       const char *face)
{
    ndl_picture badge = ndl_canvas_find(canvas, ndl_lump_name("STPB%u", player).text);
    x -= badge.width * halves / 2;
    ndl_canvas_draw(canvas, x, y, &badge, false);
    if (face)
        ndl_canvas_picture(canvas, x, y, face);
}

static void draw_cooperative(const ndl_canvas *canvas, const ndl_game *game, uint32_t own)
{
    enum { INSET = 32, TOP = 50, COLUMN_STEP = 64, SHARES = 3 };
    static const char *const labels[] = {"WIOSTK", "WIOSTI", "WIOSTS", "WIFRGS"};
    const ndl_intermission *intermission = ndl_game_intermission(game);
    const ndl_tally *tally = &intermission->shown;
    int32_t left = (intermission->shows_frags ? INSET : 2 * INSET) + width_of(canvas, OWN_FACE) / 2;
    for (int32_t i = 0; i < SHARES + (intermission->shows_frags != 0); i++)
        ndl_canvas_picture(canvas, left + (i + 1) * COLUMN_STEP - width_of(canvas, labels[i]), TOP,
                           labels[i]);
    int32_t y = TOP + ndl_canvas_find(canvas, labels[0]).height;
    for (uint32_t player = 0; player < NDL_MAX_PLAYERS; player++) {
        if (!is_present(game, player))
            continue;
        draw_badge(canvas, left, y, player, 2, player == own ? OWN_FACE : NULL);
        const int32_t shares[] = {tally->kills[player], tally->items[player],
                                  tally->secrets[player]};
        int32_t x = left + COLUMN_STEP - width_of(canvas, "WIPCNT");
        for (size_t i = 0; i < SHARES; i++, x += COLUMN_STEP)
            draw_share(canvas, x, y + NUMBER_DROP, shares[i]);
        if (intermission->shows_frags)
            draw_signed(canvas, x, y + NUMBER_DROP, tally->frags[player], 1);
        y += PLAYER_STEP;
    }
}

static void draw_frags(const ndl_canvas *canvas, int32_t middle, int32_t y, int32_t frags)
{
    draw_signed(canvas, middle + width_of(canvas, FONT "0"), y + NUMBER_DROP,
                NDL_MAX(-MOST_FRAGS, NDL_MIN(frags, MOST_FRAGS)), 2);
}

static void draw_deathmatch(const ndl_canvas *canvas, const ndl_game *game, uint32_t own)
{
    enum { LEFT = 42, TOP = 68, COLUMN_STEP = 40, TOTAL_X = 269, HEAD_Y = TOP - PLAYER_STEP };
    ndl_canvas_picture(canvas, TOTAL_X - width_of(canvas, "WIMSTT") / 2, HEAD_Y + NUMBER_DROP,
                       "WIMSTT");
    ndl_canvas_picture(canvas, 10, 100, "WIKILRS");
    ndl_canvas_picture(canvas, 5, 50, "WIVCTMS");
    for (uint32_t player = 0; player < NDL_MAX_PLAYERS; player++) {
        if (!is_present(game, player))
            continue;
        int32_t y = TOP + (int32_t)player * PLAYER_STEP;
        draw_badge(canvas, LEFT + (int32_t)(player + 1) * COLUMN_STEP, HEAD_Y, player, 1,
                   player == own ? "STFDEAD0" : NULL);
        draw_badge(canvas, LEFT, y, player, 1, player == own ? OWN_FACE : NULL);
        ndl_score counted = {0};
        memcpy(counted.frags, ndl_game_intermission(game)->shown.frag_table[player],
               sizeof counted.frags);
        for (uint32_t victim = 0; victim < NDL_MAX_PLAYERS; victim++)
            if (is_present(game, victim))
                draw_frags(canvas, LEFT + (int32_t)(victim + 1) * COLUMN_STEP, y,
                           counted.frags[victim]);
        draw_frags(canvas, TOTAL_X, y, ndl_frag_total(&counted, player));
    }
}

void ndl_draw_doom_tally(const ndl_canvas *canvas, const ndl_game *game, uint32_t player,
                         bool has_par)
{
    const ndl_rules *rules = ndl_game_rules(game);
    if (rules->mode != NDL_MODE_COOPERATIVE)
        draw_deathmatch(canvas, game, player);
    else if (rules->players != 1)
        draw_cooperative(canvas, game, player);
    else
        draw_alone(canvas, &ndl_game_intermission(game)->shown, has_par);
}
